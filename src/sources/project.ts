import { readdir, realpath } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { addressOf, endingsOf, isAbsolute, isServed, namesInPath, pathOf, routeWithin } from '../project/paths.js';
import { ignoredTest } from '../project/ignored.js';
import { readInside } from '../project/read-inside.js';
import { type FileKind, scan, type Scan } from '../project/scan.js';
import { decodeText } from '../project/text-file.js';
import { LOAD } from '../util/limits.js';
import { memoize } from '../util/memoize.js';
import { only } from '../util/only.js';
import { ifMissing } from '../util/swallow.js';
import { isBuilt } from './authored.js';
import { linesOf, type SourceFile } from './search.js';

export interface ProjectFile {
  /** Relative to its root, with forward slashes. A URL when it is not a file of the project. */
  path: string;
  /** Absent when it is not a file of the project. */
  text?: string;
  isIgnored?: boolean;
}

interface Options {
  /** Addresses at which a dev server serves the top of the app, such as Vite's `base`. */
  bases?: () => string[];
  /** Called when a file is wanted and there is no root to look in. */
  onNoRoot?: () => void;
}

/** The page supplies the names. One bundle's map holds many, so this is more than the scripts that are loaded. */
const MAX_SEARCHES = 200;
/** Deep enough for `frontend` and `apps/shop`. */
const APP_DEPTH = 2;
/** Folders listed in each root, in search of apps. */
const MAX_FOLDERS = 200;

/** Nuxt serves its source folder, and not the top of the app. */
const NUXT_FOLDERS = ['app', 'src', ''];

const HOLDS_STYLES = /\.(s?css|less|svelte|vue)$/;
const CR = 13;

const normalised = (text: string) => linesOf(text.trim()).join('\n');

/** The folders below `root` that hold a package.json. Links are not followed. */
async function appsIn(root: string): Promise<string[]> {
  const [folders, apps] = [[{ path: '', depth: 0 }], [] as string[]];
  for (const { path, depth } of folders)
    for (const entry of (await readdir(join(root, path), { withFileTypes: true }).catch(ifMissing)) ?? []) {
      if (entry.name === 'package.json' && depth > 0) apps.push(path);
      const mayHoldApp = entry.isDirectory() && depth < APP_DEPTH && !/^(\.|node_modules$)/.test(entry.name);
      if (mayHoldApp && folders.length < MAX_FOLDERS)
        folders.push({ path: posix.join(path, entry.name), depth: depth + 1 });
    }
  return apps;
}

class Root {
  readonly #real: Promise<string | undefined>;
  #apps?: Promise<string[]>;
  #isIgnored?: ReturnType<typeof ignoredTest>;

  constructor(private readonly given: string) {
    this.#real = realpath(given).catch(ifMissing);
  }

  /** Those of `names` that are files here. */
  async read(names: string[]): Promise<SourceFile[]> {
    const real = await this.#real;
    if (!real) return [];
    const routes = new Set(names.flatMap((name) => routeWithin([this.given, real], name) ?? []));
    const files = await Promise.all([...routes].map((route) => readInside(real, route, LOAD.sourceBytes)));
    const isIgnored = (this.#isIgnored ??= ignoredTest(real));
    // A link and its target are one file.
    const distinct = new Map(files.flatMap((file) => (file ? [[file.path, file.bytes]] : [])));
    return Promise.all(
      [...distinct].map(async ([path, bytes]) => ({
        path,
        text: decodeText(bytes),
        hasCrlf: bytes.includes(CR) || undefined,
        isIgnored: (await isIgnored(path)) || undefined,
      })),
    );
  }

  async readInApps(names: string[]): Promise<SourceFile[]> {
    const apps = await (this.#apps ??= appsIn(this.given));
    return this.read(apps.flatMap((app) => names.map((name) => posix.join(app, name))));
  }
}

/** The folders whose files may be read, and only to find a line. */
export class Project {
  readonly #files = new Map<string, Promise<SourceFile | undefined>>();
  #roots?: Root[];
  #scan?: Scan;

  constructor(
    private readonly folders: readonly string[],
    private readonly options: Options = {},
  ) {}

  get isKnown(): boolean {
    return this.folders.length > 0;
  }

  /** The file behind a dev server's or a bundler's name. `content` is what the server says that it holds. */
  async find(source: string, content?: string): Promise<ProjectFile> {
    const file = await this.#once(`${content?.length} ${source}`, () => this.#search(source, content));
    return file ? { path: file.path, text: file.text, isIgnored: file.isIgnored } : { path: addressOf(source) };
  }

  /** All its files of a kind. None if they are too many to read, since a search of some could find a look-alike. */
  readonly ofKind = memoize((kind: FileKind): Promise<SourceFile[]> => {
    const paths = this.#all(kind);
    return this.read(paths.length <= LOAD.searchedFiles ? paths : []);
  });

  /** Those of `names` that are files in a root. */
  read(names: string[]): Promise<SourceFile[]> {
    return this.#inRoots((root) => root.read(names));
  }

  #all(...wanted: FileKind[]): string[] {
    const { files, complete } = (this.#scan ??= scan(this.folders));
    // So large a script is a bundle.
    const isWanted = (kind: FileKind, size: number) =>
      wanted.includes(kind) && (kind !== 'script' || size <= LOAD.revisionFileBytes);
    return complete
      ? [...files.values()].flatMap(({ kind, path, size }) => (isWanted(kind, size) ? path.slice(1) : []))
      : [];
  }

  /** The file at exactly this path from a root. */
  at(path: string): Promise<SourceFile | undefined> {
    return this.#once(`at ${path}`, async () => (await this.read([path]))[0]);
  }

  async #once(key: string, search: () => Promise<SourceFile | undefined>): Promise<SourceFile | undefined> {
    if (!this.folders.length) this.options.onNoRoot?.();
    if (!this.#files.has(key) && this.#files.size < MAX_SEARCHES) this.#files.set(key, search());
    return this.#files.get(key);
  }

  async #inRoots(read: (root: Root) => Promise<SourceFile[]>): Promise<SourceFile[]> {
    this.#roots ??= this.folders.map((folder) => new Root(folder));
    return (await Promise.all(this.#roots.map(read))).flat();
  }

  async #search(given: string, content?: string): Promise<SourceFile | undefined> {
    const base = this.options.bases?.().find((url) => given.startsWith(url));
    const source = base ? `${new URL(base).origin}/${given.slice(base.length)}` : given;
    const folders = base?.endsWith('/_nuxt/') ? NUXT_FOLDERS : [''];
    const names = namesInPath(source).flatMap((name) =>
      isAbsolute(name) ? name : folders.map((at) => posix.join(at, name)),
    );
    const wanted = content && normalised(content);
    const isSame = ({ text }: SourceFile) => normalised(text) === wanted;
    const named = await this.read(names);
    const sure = wanted ? named.find(isSame) : named[0];
    if (sure) return sure;

    const relative = names.filter((name) => !isAbsolute(name) && !name.startsWith('../'));
    const inApps = () => this.#inRoots((root) => root.readInApps(relative));
    // With no text to compare, a bundler's name for a file says enough, and an address such as / does not.
    if (!wanted) return isServed(source) || isAbsolute(pathOf(source)) ? undefined : only(await inApps());
    // A server such as Django gathers its static files from anywhere, and a bundler names them from its own folder.
    const namesakes = () =>
      this.#all('style', 'script').filter((path) => posix.basename(path) === posix.basename(pathOf(source)));
    const gathered = HOLDS_STYLES.test(pathOf(source)) && !named.length ? await this.read(namesakes()) : [];
    const guesses = [...gathered, ...(await inApps()), ...(await this.read(endingsOf(source)))];
    const copies = [...new Map(guesses.filter(isSame).map((file) => [file.path, file])).values()];
    // A named file whose text differs was edited since, or went through an earlier tool.
    return copies.length ? (only(copies) ?? only(copies.filter((file) => !isBuilt(file)))) : named[0];
  }
}
