import {
  FlattenMap,
  isIgnored,
  originalPositionFor,
  sourceContentFor,
  type TraceMap,
  traceSegment,
} from '@jridgewell/trace-mapping';
import { type Frame, isLibrary } from '../browser/record/stack.js';
import { isAbsolute, isUrl, isWebUrl } from '../project/paths.js';
import { LOAD } from '../util/limits.js';
import { goOnWithout } from '../util/swallow.js';
import type { StyleOwner } from './frameworks/framework.js';
import { asServed, type Place } from './place.js';
import type { Project, ProjectFile } from './project.js';
import { findEditedLine, findSameLine, linesOf } from './search.js';

/** A script or a stylesheet as it was served. */
export interface ServedFile {
  text: string;
  /** From a header, when the text does not say. */
  mapUrl?: string;
}

/** Loads through the browser, so that the guard covers it. */
export type Loader = (url: string, isPage?: boolean) => Promise<ServedFile | undefined>;

export interface Origin extends Place {
  /** The original source, when it is at hand. */
  text?: string;
}

function mapUrlIn(text: string): string | undefined {
  const at = text.lastIndexOf('# sourceMappingURL=');
  return at < 0 ? undefined : /^[^\s*]+/.exec(text.slice(at + 19))?.[0];
}

function inlineMap(url: string): string {
  const comma = url.indexOf(',');
  const data = url.slice(comma + 1);
  return url.slice(0, comma).endsWith('base64') ? Buffer.from(data, 'base64').toString() : decodeURIComponent(data);
}

/** A source as its map names it. The library's resolving drops the `..` of `webpack://shop/../a.js`. */
const writtenName = (map: TraceMap, source: string): string =>
  (map.sourceRoot ? undefined : map.sources[map.resolvedSources.indexOf(source)]) ?? source;

/** Astro maps a page's script to a copy that it has printed anew. */
const unformatted = (code: string) => code.replace(/[ \t;]/g, '').replaceAll("'", '"');

/** Turns places in served code into places in the project. One instance serves one look. */
export class SourceMaps {
  readonly #served = new Map<string, Promise<ServedFile | undefined>>();
  readonly #maps = new Map<string, Promise<TraceMap | undefined>>();

  constructor(
    private readonly load: Loader,
    readonly project: Project,
    /** Asks the page which code is behind a rule that no file is served for. */
    readonly ownerOfRule?: (selector: string) => Promise<StyleOwner | undefined>,
  ) {}

  served(url: string, isPage = false): Promise<ServedFile | undefined> {
    if (!this.#served.has(url) && this.#served.size < LOAD.sourceFiles)
      this.#served.set(url, this.load(url, isPage).catch(goOnWithout('served text')));
    return this.#served.get(url) ?? Promise.resolve(undefined);
  }

  /** `undefined` for library code. A place that cannot be traced stays a URL, which is true as served. */
  async originOf(frame: Frame): Promise<Origin | undefined> {
    if (isLibrary(frame.url)) return undefined;
    const served = await this.served(frame.url);
    const mapUrl = served && (served.mapUrl ?? mapUrlIn(served.text));
    const mapped = mapUrl && (await this.throughMap(mapUrl, frame, served.text));
    if (mapped === 'library') return undefined;
    if (mapped) return mapped;
    const { path, text } = await this.project.find(frame.url, served?.text);
    const line = served && text !== undefined ? findSameLine(text, served.text, frame.line) : undefined;
    if (line) return { path, line, column: frame.column, text };
    // Evaluated code has no address at which its lines could be looked up.
    return text === undefined || isWebUrl(frame.url) ? asServed(frame) : { path };
  }

  async throughMap(mapUrl: string, frame: Frame, served = ''): Promise<Origin | 'library' | undefined> {
    const key = `${frame.url} ${mapUrl.length} ${mapUrl.slice(-200)}`;
    if (!this.#maps.has(key)) this.#maps.set(key, this.#read(mapUrl, frame.url).catch(goOnWithout('source map')));
    const map = await this.#maps.get(key);
    if (!map || frame.line < 1 || frame.column < 1) return undefined;
    const { source, line, column } = originalPositionFor(map, { line: frame.line, column: frame.column - 1 });
    if (source === null) return undefined;
    const name = writtenName(map, source);
    const base = mapUrl.startsWith('data:') ? frame.url : new URL(mapUrl, frame.url).href;
    const url = isWebUrl(base) && !isUrl(name) && URL.canParse(name, base) ? new URL(name, base).href : name;
    if (isLibrary(isAbsolute(name) ? name : url) || isIgnored(map, source)) return 'library';

    const content = sourceContentFor(map, source) ?? undefined;
    const { path, text } = await this.#fileOf(name, url, content);
    // The map may be stale, or may lead only to the output of an earlier tool.
    const differs =
      text !== undefined &&
      content !== undefined &&
      linesOf(text)[line - 1] !== linesOf(content.replace(/^\ufeff/, ''))[line - 1];
    // Some maps, webpack's among them, hold only the start of an unchanged stretch of code.
    const start = traceSegment(map, frame.line - 1, frame.column - 1)?.[0] ?? 0;
    const skipped = frame.column - 1 - start;
    const stretch = skipped ? (linesOf(served)[frame.line - 1]?.slice(start, frame.column) ?? '') : '';
    const isUnchanged = stretch !== '' && linesOf(content ?? text ?? '')[line - 1]?.startsWith(stretch, column);
    const isLineOnly = skipped > 0 && column === 0;
    const sameLine = differs ? findSameLine(text, content, line) : line;
    const edited = differs && !sameLine && findEditedLine(text, content, line);
    if (edited) {
      const startsAlike = linesOf(text)[edited - 1]?.startsWith(linesOf(content)[line - 1]?.slice(0, column + 1) ?? '');
      return { path, line: edited, column: startsAlike && !skipped ? column + 1 : undefined, text };
    }
    if (differs && !sameLine) return { path, line: findSameLine(unformatted(text), unformatted(content), line), text };
    return {
      path,
      line: sameLine,
      column: isUnchanged ? column + skipped + 1 : isLineOnly ? undefined : column + 1,
      text: text ?? content,
    };
  }

  async #fileOf(name: string, url: string, content?: string): Promise<ProjectFile> {
    if (!isAbsolute(name)) return this.project.find(url, content);
    // Rsbuild and Create React App mean a path on disk, and others one on the server.
    const onDisk = await this.project.find(name, content);
    const onServer = onDisk.text === undefined && /^\/[^/]/.test(name) && (await this.project.find(url, content));
    return onServer && onServer.text !== undefined ? onServer : onDisk;
  }

  async #read(mapUrl: string, base: string): Promise<TraceMap | undefined> {
    const json = mapUrl.startsWith('data:') ? inlineMap(mapUrl) : (await this.served(new URL(mapUrl, base).href))?.text;
    if (!json || json.length > LOAD.sourceBytes) return undefined;
    // Resolving against the map's address here would garble the bundler's own names and absolute paths.
    return new FlattenMap(json.replace(/^\)\]\}'.*\n/, ''));
  }
}
