// The project's source files.
import { type Dirent, readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { LOAD } from '../util/limits.js';
import { ifMissing } from '../util/swallow.js';

/** Files of any other kind, such as logs and databases, are what a server writes. */
const KINDS = {
  script: /\.([cm]?[jt]sx?|vue|svelte|astro|marko|coffee)$/i,
  style: /\.(css|s[ac]ss|less|styl|pcss)$/i,
  content: /\.(json|mdx?|ya?ml|graphql|gql)$/i,
  media: /\.(svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf)$/i,
  template:
    /\.(x?html?|jinja2?|j2|njk|twig|liquid|hbs|handlebars|mustache|ejs|pug|erb|haml|slim|tm?pl|gohtml|gotmpl|php|phtml)$/i,
  program: /\.(py|rb|go|templ|rs|java|kt|jsp|cs|cshtml|razor|exs?|h?eex|clj[sc]?|elm|toml)$|^\.env\b/i,
};
const NOT_SOURCE = /^(node_modules|__pycache__|site-packages|\.(?!storybook$|vitepress$).*)$/;
/** Deeper in a package, a folder of such a name may be a route. */
const OUTPUT =
  /^(dist|build|out|target|coverage|vendor|venv|tmp|logs?|storage|obj|_build|deps|test-results|var|cache)$/;
/** Tests, notes and lock files shape no page. */
const NOT_OF_A_PAGE =
  /[._](test|spec)\.\w+$|^test_.*\.py$|^(CHANGELOG|CONTRIBUTING|AGENTS|CLAUDE|TODO|NOTES)\.md$|[-.]lock\.\w+$/;

export type FileKind = keyof typeof KINDS;

export interface WatchedFile {
  /** From its root, with a slash before each part. */
  readonly path: string;
  readonly absolute: string;
  readonly kind: FileKind;
}

export interface Scan {
  readonly at: number;
  readonly roots: string;
  readonly files: Map<string, WatchedFile & { changedAt: number; size: number }>;
  /** False when the project has more files than are compared. */
  readonly complete: boolean;
  /** Next has run in it. */
  readonly hasNext: boolean;
}

const NAMES = Object.keys(KINDS) as FileKind[];

export function orMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    return ifMissing(error);
  }
}

/** Synchronous, which is several times faster. Links to folders are not followed. */
export function scan(roots: readonly string[]): Scan {
  const found = { at: Date.now(), roots: roots.join(), files: new Map() as Scan['files'], hasNext: false };
  const folders = roots.map((root) => ({ folder: join(root, '.'), path: '' }));
  let entriesLeft: number = LOAD.projectEntries;
  for (const { folder, path } of folders) {
    const entries: Dirent[] = orMissing(() => readdirSync(folder, { withFileTypes: true })) ?? [];
    if ((entriesLeft -= entries.length) < 0) return { ...found, complete: false };
    const isPackage = !path || entries.some(({ name }) => name === 'package.json');
    for (const entry of entries) {
      const { name } = entry;
      // `join` would take as long as the rest of the scan.
      const absolute = folder + sep + name;
      if (entry.isDirectory()) {
        found.hasNext ||= name === '.next';
        if (!NOT_SOURCE.test(name) && !(isPackage && OUTPUT.test(name)))
          folders.push({ folder: absolute, path: `${path}/${name}` });
        continue;
      }
      const kind = NAMES.find((candidate) => KINDS[candidate].test(name));
      const stats = kind && !NOT_OF_A_PAGE.test(name) && orMissing(() => statSync(absolute));
      if (!stats) continue;
      // Unlike the time of modification, this moves when an older file is put back.
      const { ctimeMs: changedAt, size } = stats;
      const file = { path: `${path}/${name}`, absolute: absolute.replaceAll(sep, '/'), kind, changedAt, size };
      found.files.set(absolute, file);
    }
  }
  return { ...found, complete: true };
}
