// Answers the CDNs that turn a package into an ES module: esm.sh, jsDelivr's +esm and their like.
import { answerWith } from '../../browser/answer.js';
import type { Found, Packages } from '../packages.js';
import { specLabel, specOf } from '../vendor/spec.js';
import { ESBUILD } from '../vendor/tools.js';
import { bundle } from './bundle.js';
import type { Lookup } from './lookup.js';
import { type ModuleRoute, parsePackagePath } from './routes.js';

/** Marks the one URL of a module's code. Every other spelling re-exports it, or React would be loaded twice. */
const PINNED = 'pinned';

/** The browser's builds of Node's modules, which these CDNs fill in. Those with no such build are empty. */
const FILLED_IN = new Map(
  Object.entries({
    assert: 'assert@2',
    buffer: 'buffer@6',
    events: 'events@3',
    os: 'os-browserify@0.3',
    path: 'path-browserify@1',
    process: 'process@0.11',
    punycode: 'punycode@2',
    querystring: 'querystring-es3@0.2',
    stream: 'stream-browserify@3',
    string_decoder: 'string_decoder@1',
    url: 'url@0.11',
    util: 'util@0.12',
  }),
);

const listIn = (query: URLSearchParams, name: string) => query.getAll(name).flatMap((list) => list.split(','));
const script = (code: string | Buffer) => answerWith(200, 'text/javascript; charset=utf-8', Buffer.from(code));

function dependenciesOf({ manifest }: Found): Map<string, unknown> {
  const fields = [manifest.dependencies, manifest.peerDependencies];
  return new Map(fields.flatMap((field) => Object.entries(Object(field) as object)));
}

/** The options that change this package's code, in one spelling. */
function optionsFor({ query }: ModuleRoute, found: Found): URLSearchParams {
  const options = new URLSearchParams(['dev', 'module'].filter((name) => query.has(name)).join('&'));
  for (const name of dependenciesOf(found).size ? ['external', 'deps', 'alias'] : []) {
    const others = listIn(query, name).filter((item) => parsePackagePath(item)?.spec.name !== found.name);
    if (others.length) options.set(name, [...new Set(others)].sort().join());
  }
  return options;
}

const urlOf = ({ base, suffix }: ModuleRoute, name: string, range: string, path: string, query: string) =>
  `${base}${encodeURI(specLabel({ name, range }) + path)}${suffix}${query && `?${query}`}`;

/** What an import of another package becomes. One that the page's import map is to resolve stays as it is. */
function linkTo(route: ModuleRoute, found: Found, options: URLSearchParams, imported: string): string | undefined {
  const aliases = listIn(options, 'alias').map((item) => item.split(':'));
  const [from = '', to] = aliases.find(([name]) => `${imported}/`.startsWith(`${name}/`)) ?? [];
  const own = imported.replace(/^node:/, '');
  const filledIn = dependenciesOf(found).has(own) ? undefined : FILLED_IN.get(own);
  const specifier = to ? to + imported.slice(from.length) : (filledIn ?? own);
  const { spec, path = '' } = parsePackagePath(specifier) ?? {};
  if (!spec) return undefined;
  const { name } = spec;
  if (name === found.name) return urlOf(route, name, found.version, path, String(options));
  if (!filledIn && listIn(options, 'external').some((item) => item === '*' || item === name)) return specifier;
  const asked = listIn(options, 'deps').map((item) => parsePackagePath(item)?.spec);
  const range =
    asked.find((other) => other?.name === name)?.range ??
    dependenciesOf(found).get(name) ??
    ((to ?? filledIn) && spec.range);
  if (typeof range !== 'string') return undefined;
  return urlOf(route, name, specOf(name, range) ? range : 'latest', path, String(options));
}

export async function fromModule(packages: Packages, route: ModuleRoute): Promise<Lookup> {
  const { spec, path, query } = route;
  const [found, esbuild] = await Promise.all([packages.forModule(spec), packages.toolFolder(ESBUILD)]);
  if (!found || !esbuild) return { wants: [...(found ? [] : [spec]), ...(esbuild ? [] : [ESBUILD])] };
  const options = optionsFor(route, found);
  const pinned = urlOf(route, found.name, found.version, path, String(new URLSearchParams([...options, [PINNED, '']])));
  const built = await bundle(esbuild, {
    key: pinned,
    source: found,
    path,
    development: options.has('dev'),
    link: (specifier) => linkTo(route, found, options, specifier),
  });
  if (!built)
    return { reason: `${found.name}@${found.version} has no such module, or it cannot be built for a browser` };
  if (query.has(PINNED)) return { from: found.from, answer: script(built.code) };
  const from = JSON.stringify(pinned);
  return { answer: script(`export * from ${from};${built.hasDefault ? `export { default } from ${from};` : ''}`) };
}
