// What a name says about a place on disk, without touching the disk. `platform` lets Windows be tested anywhere.
import native, { type PlatformPath, posix } from 'node:path';

/** Where static files are kept, beside the top of the project. */
const SERVED_FOLDERS = ['', 'public', 'static'];
/** In a monorepo, a bundler's names start at the workspace, above the root. */
const WORKSPACE_FOLDERS = ['', '..', '../..', '../../..'];
/** The name comes from the page, and each of its endings costs a file call. */
const MAX_ENDINGS = 12;

export function isInside(folder: string, path: string, platform: PlatformPath = native): boolean {
  const route = platform.relative(folder, path);
  return route !== '..' && !route.startsWith(`..${platform.sep}`) && !platform.isAbsolute(route);
}

/** The way from `folder` to `path` with forward slashes, if it lies inside. */
export const routeTo = (folder: string, path: string, platform: PlatformPath = native): string | undefined =>
  isInside(folder, path, platform) ? platform.relative(folder, path).replaceAll(platform.sep, '/') : undefined;

/** Desktop hosts start their servers in these folders, whatever the user is working on. */
export const isTopOrHome = (folder: string, home: string, platform: PlatformPath = native): boolean =>
  [platform.parse(folder).root, home].some((other) => platform.relative(other, folder) === '');

export const isUrl = (name: string): boolean => /^[a-z][\w+.-]+:/i.test(name);

export const isWebUrl = (name: string): boolean => /^https?:/.test(name);

/** On any system, since the dev server may run on another. */
export const isAbsolute = (name: string): boolean => native.win32.isAbsolute(name);

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The file path in a dev server's or a bundler's name for a source. Absolute only if it is a path on disk. */
export function pathOf(source: string): string {
  // In a path, # and % are ordinary characters, but bundlers add queries to those too.
  const plain = isUrl(source) ? decode(source.replace(/[?#].*/s, '')) : source.replace(/\?.*/s, '');
  const name = plain.replaceAll('\\', '/');
  const onDisk = /^(?:file:\/\/(?=\/)|file:|https?:\/\/.+?\/@fs)(\/.*)/s.exec(name)?.[1];
  if (onDisk) return onDisk.replace(/^\/(?=[a-z]:)/i, '');
  return name
    .replace(/^https?:\/\/[^/]+\/?/, '')
    .replace(/^(webpack(-internal)?|turbopack):\/\/(@[^/]+\/)?[^/]*\/(\([^)]*\)\/)?/, '')
    .replace(/^(\[project\]\/|\.\/)+/, '');
}

/** A name as a URL, so that no one takes it for a file of the project. */
export function addressOf(source: string): string {
  if (isUrl(source)) return source;
  const path = pathOf(source);
  if (!isAbsolute(path)) return `source:///${path}`;
  return path.startsWith('//') ? `file:${path}` : `file:///${path.replace(/^\//, '')}`;
}

export const isServed = (source: string): boolean => isWebUrl(source) && !isAbsolute(pathOf(source));

/** The paths that `source` may stand for, from the folder of the app. */
export function namesInPath(source: string): string[] {
  const path = pathOf(source);
  if (isAbsolute(path)) return [path];
  // In the maps of Next's Pages Router, a stylesheet's first folder stands where the bundle's name would.
  const first = /^webpack:\/\/([\w-]+)\/(?!\.)/.exec(source)?.[1] ?? [];
  if (!isServed(source)) return [first, WORKSPACE_FOLDERS].flat().map((folder) => posix.join(folder, path));
  const names = /\.\w+$/.test(path) ? [path] : [posix.join(path, 'index.html'), `${path}.html`];
  return SERVED_FOLDERS.flatMap((folder) => names.map((name) => posix.join(folder, name)));
}

/** `source` less its first folders, which may be a container's, another machine's or a proxy's. Longest first. */
export function endingsOf(source: string): string[] {
  const parts = pathOf(source).split('/').filter(Boolean).slice(-MAX_ENDINGS);
  return parts.map((_, at) => parts.slice(at).join('/'));
}

/**
 * The way to `name` from a folder that goes by any of `spellings`, if it lies inside. This comes before any file call:
 * on Windows, even asking about //host/share contacts that host.
 */
export function routeWithin(spellings: string[], name: string, platform: PlatformPath = native): string | undefined {
  if (name.includes('\0')) return undefined;
  return spellings.map((folder) => routeTo(folder, platform.resolve(folder, name), platform)).find(Boolean);
}

/** The path in an address's hash, as a router that needs no server keeps it. */
export const hashRouteOf = (hash: string): string => /^#!?(\/[^?]*)/.exec(hash)?.[1] ?? '';

/** Vite serves its client at the top of the app, which `base` moves. Nothing for any other address. */
export const viteBaseIn = (address: string): string | undefined => /^(.*\/)@vite\/client$/.exec(address)?.[1];
