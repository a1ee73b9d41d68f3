// Which npm package a CDN's URL stands for. Pure.
import { unescape } from 'node:querystring';
import { type Spec, specOf } from '../vendor/spec.js';
import { cdnjsLibrary, type Shelf } from './cdnjs.js';
import { familiesAskedIn, type Family } from './font-families.js';

/** A file of a package that a CDN mirrors under its own name. An empty `path` is the package's default file. */
export interface MirrorRoute {
  kind: 'mirror';
  cdn: 'unpkg' | 'jsdelivr';
  spec: Spec;
  path: string;
}

/** A file that a CDN keeps its own copy of. It is on the first of `shelves` that holds it. */
export interface CopyRoute {
  kind: 'copy';
  spec: Spec;
  file: string;
  shelves: Shelf[];
  /** The CDN has nothing but what these shelves hold. */
  isComplete?: boolean;
}

/** A package that a CDN builds into an ES module. Its URLs read `base`, the package, its path and `suffix`. */
export interface ModuleRoute {
  kind: 'module';
  spec: Spec;
  path: string;
  base: string;
  suffix: string;
  query: URLSearchParams;
}

export type Route =
  | MirrorRoute
  | CopyRoute
  | ModuleRoute
  | { kind: 'fonts'; families: Family[] }
  | { kind: 'tailwind'; plugins: string[] }
  | { kind: 'unknown'; reason: string };

/** Where our stand-in for Google's stylesheets says that the font files are. */
export const FONT_FILES = 'https://fonts.gstatic.com/fontsource/';
/** Where our stand-in for Tailwind's script sends the page's classes. */
export const TAILWIND_COMPILE = 'https://cdn.tailwindcss.com/compile';

/** A module CDN serves these as they are. */
const NO_SCRIPT = /\.(css|json|wasm|woff2?|ttf|svg|png|jpe?g|gif|webp)$/;

export function parsePackagePath(text: string): { spec: Spec; path: string } | undefined {
  const [, name = '', range, path = ''] = /^((?:@[^/@]+\/)?[^/@]+)(?:@([^/]+))?(\/.*)?$/s.exec(text) ?? [];
  const spec = specOf(name, range);
  return spec && { spec, path: path === '/' ? '' : path };
}

function copy(name: string, range: string | undefined, file = '', folders = ['']): Route | undefined {
  const spec = specOf(name, range);
  return spec && { kind: 'copy', spec, file, shelves: folders.map((folder) => ({ folder, holds: () => true })) };
}

function module(base: string, rest: string, query: URLSearchParams, suffix = ''): Route | undefined {
  const found = parsePackagePath(rest);
  if (found && !suffix && (NO_SCRIPT.test(found.path) || query.has('raw')))
    return copy(found.spec.name, found.spec.range, found.path);
  return found && { kind: 'module', ...found, base, suffix, query };
}

function mirror(cdn: MirrorRoute['cdn'], rest: string): Route | undefined {
  const found = parsePackagePath(rest);
  return found && { kind: 'mirror', cdn, ...found };
}

/** `*` leaves every dependency to the import map, and options may follow the version: `react@18&dev/jsx-runtime`. */
function esmSh(rest: string, { origin, searchParams }: URL): Route | undefined {
  const [, star, name = '', options = '', path = ''] = /^(\*?)([^&]*)(&[^/]*)?(.*)$/s.exec(rest) ?? [];
  const query = new URLSearchParams([...searchParams, ...new URLSearchParams(options)]);
  if (star) query.set('external', '*');
  return /^(gh|jsr|pr|node)\/|^(run|tsx|x)$/.test(rest) ? undefined : module(`${origin}/`, name + path, query);
}

function cdnjs([library = '', version = '', file = '']: (string | undefined)[], isComplete = false): Route | undefined {
  const known = cdnjsLibrary(library, version);
  if (!known) return { kind: 'unknown', reason: 'VibeLens does not know which npm package that library is' };
  const spec = specOf(known.name, known.range);
  return spec && { kind: 'copy', spec, file, shelves: known.shelves, isComplete };
}

const withImportMap = (query: URLSearchParams) => new URLSearchParams([...query, ['external', '*']]);

/** Each pattern is for the host and the decoded path. The first that matches decides. */
const CDNS: [RegExp, (parts: (string | undefined)[], url: URL) => Route | undefined][] = [
  [
    /^cdn\.tailwindcss\.com\/(?:[\d.]*|compile)\/?$/,
    (_, { searchParams }) => ({
      kind: 'tailwind',
      plugins: (searchParams.get('plugins') ?? '').split(',').map((plugin) => plugin.replace(/@.*/s, '').trim()),
    }),
  ],
  [
    /^unpkg\.com\/(.+)/,
    ([rest = ''], { origin, searchParams }) =>
      searchParams.has('module') ? module(`${origin}/`, rest, searchParams) : mirror('unpkg', rest),
  ],
  [
    /^(?:cdn|fastly|gcore)\.jsdelivr\.net\/npm\/(.+?)(\/\+esm)?$/,
    ([rest = '', esm], { origin, searchParams }) =>
      esm ? module(`${origin}/npm/`, rest, searchParams, esm) : mirror('jsdelivr', rest),
  ],
  [/^esm\.sh\/(?:v\d+\/|stable\/)?(.+)/, ([rest = ''], url) => esmSh(rest, url)],
  [
    /^(?:esm\.run|cdn\.skypack\.dev)\/(.+)/,
    ([rest = ''], { origin, searchParams }) => module(`${origin}/`, rest, searchParams),
  ],
  [
    /^ga\.jspm\.io\/npm:(.+)/,
    ([rest = ''], { origin, searchParams }) => module(`${origin}/npm:`, rest, withImportMap(searchParams)),
  ],
  [
    /^(?:cdnjs\.cloudflare\.com|ajax\.googleapis\.com|cdn\.bootcdn\.net)\/ajax\/libs\/([^/]+)\/([^/]+)\/(.+)/,
    (parts, { host }) => cdnjs(parts, host.startsWith('cdnjs.')),
  ],
  [/^(?:stackpath|maxcdn|netdna)\.bootstrapcdn\.com\/([^/]+)\/([^/]+)\/(.+)/, (parts) => cdnjs(parts)],
  [
    /^code\.jquery\.com\/(jquery(?:-migrate)?)-(\d+\.\d+\.\d+)((?:\.slim)?(?:\.min)?\.js)$/,
    ([name = '', version, ending]) => copy(name, version, name + ending, ['dist/']),
  ],
  [/^code\.jquery\.com\/ui\/([^/]+)\/(.+)/, ([version, file]) => cdnjs(['jqueryui', version, file])],
  [/^use\.fontawesome\.com\/releases\/v([^/]+)\/(.+)/, ([version, file]) => cdnjs(['font-awesome', version, file])],
  [
    /^cdn\.datatables\.net\/(\d[^/]*)\/((?:js|css|images)\/.+)/,
    ([version, file = '']) => {
      const theme = /\.(bootstrap[45]?)\./.exec(file)?.[1]?.replace('bootstrap', 'bs');
      const ending = theme ? `-${theme}` : file.startsWith('js/') ? '' : '-dt';
      return copy(`datatables.net${ending}`, version, file);
    },
  ],
  [
    // Plotly stopped moving `latest` at its last version 1.
    /^cdn\.plot\.ly\/plotly-(latest|\d[\d.]*\d)(?:\.min)?\.js$/,
    ([version]) => copy('plotly.js-dist-min', version === 'latest' ? '1.58.5' : version, 'plotly.min.js'),
  ],
  [
    /^d3js\.org\/(d3[a-z-]*)\.v(\d+)((?:\.min)?\.js)$/,
    ([name = '', major, ending]) => copy(name, major, name + ending, ['dist/', 'build/', '']),
  ],
  [
    /^fonts\.googleapis\.com\/(?:css2?|icon)$/,
    (_, url) => {
      const families = familiesAskedIn(url);
      return families.length ? { kind: 'fonts', families } : undefined;
    },
  ],
  [
    /^fonts\.gstatic\.com\/fontsource\/(@fontsource(?:-variable)?\/[^/@]+)@([^/]+)\/(.+)/,
    ([name = '', version, file]) => copy(name, version, file),
  ],
];

export function routeOf(target: string): Route | undefined {
  const url = URL.parse(target);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const place = url.host + unescape(url.pathname);
  for (const [pattern, route] of CDNS) {
    const [whole, ...parts] = pattern.exec(place) ?? [];
    if (whole) return route(parts, url);
  }
}
