// Makes one ES module of a package's files. esbuild reads them, and runs none.
import { createRequire, isBuiltin } from 'node:module';
import { join, resolve } from 'node:path';
import { init, parse } from 'cjs-module-lexer';
import type * as Esbuild from 'esbuild';
import { LRUCache } from 'lru-cache';
import { isInside } from '../../project/paths.js';
import { goOnWithout } from '../../util/swallow.js';
import { memoize } from '../../util/memoize.js';
import { readFrom } from '../packages.js';
import type { Package } from '../vendor/cache.js';

export interface Order {
  /** Equal for orders that give equal code from one package. */
  key: string;
  source: Package;
  /** Empty, or what follows the package's name in an import. */
  path: string;
  development: boolean;
  /** What to import in place of another package. Absent for one that this package does not depend on. */
  link: (specifier: string) => string | undefined;
}

export interface Bundle {
  code: Buffer;
  hasDefault: boolean;
}

const KEPT_BYTES = 50_000_000;
const MAX_EXPORTS = 5000;
const ENTRY = 'vibelens:entry';
/** The export by which a converted module gives `require` its original value. */
const ORIGINAL = '"module.exports"';

function linker({ source, path, link }: Order): Esbuild.Plugin {
  const { name, folder, manifest } = source;
  const replaced = (specifier: string) => Object.hasOwn(Object(manifest.browser) as object, specifier);
  return {
    name: 'link',
    setup(build) {
      const inPackage = (specifier: string) =>
        build.resolve(specifier, { kind: 'import-statement', resolveDir: folder, pluginData: 'own' });
      const entryAt = memoize(async (part: string) => {
        const exported = manifest.exports ? await inPackage(name + part) : undefined;
        return exported?.path ? exported : inPackage(`.${part || '/'}`);
      });
      // A part that imports the package's main file shares that one copy with the page, as chart.js/auto does.
      build.onResolve({ filter: /^\./ }, async ({ path: specifier, kind, resolveDir, pluginData }) => {
        if (!path || pluginData === 'own' || kind !== 'import-statement') return undefined;
        const [file, main, entry] = await Promise.all([
          build.resolve(specifier, { kind, resolveDir, pluginData: 'own' }),
          entryAt(''),
          entryAt(path),
        ]);
        return file.path && file.path === main.path && main.path !== entry.path
          ? { path: link(name), external: true }
          : undefined;
      });
      build.onResolve({ filter: /^[^./#]/ }, async ({ path: specifier, kind, namespace, pluginData }) => {
        if (pluginData === 'own') return undefined;
        if (specifier === ENTRY) return entryAt(path);
        if (namespace === 'required' || /^https?:/.test(specifier)) return { path: specifier, external: true };
        if (replaced(specifier)) return undefined;
        const linked = link(specifier);
        if (linked && kind === 'require-call') return { path: linked, namespace: 'required' };
        if (!linked && isBuiltin(specifier)) return { path: specifier, namespace: 'empty' };
        return { path: linked ?? specifier, external: true };
      });
      build.onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: 'module.exports = {}' }));
      build.onLoad({ filter: /^/, namespace: 'required' }, ({ path: url }) => ({
        contents: `import * as all from ${JSON.stringify(url)}; module.exports = all[${ORIGINAL}] ?? { __esModule: true, ...all };`,
      }));
    },
  };
}

/** Code that asks first whether such a global exists does without it. */
function withNodeGlobals(code: string, { link }: Order): string {
  const declarations = Object.entries({ Buffer: ['buffer', 'Buffer'], Process: ['process', 'default'] }).map(
    ([name, [module = '', exported]]) => {
      const variable = `__vibelens${name}`;
      if (!code.includes(variable)) return '';
      return code.includes(`typeof ${variable}`)
        ? `var ${variable}=globalThis.${exported === 'default' ? module : exported};`
        : `import{${exported} as ${variable}}from${JSON.stringify(link(`node:${module}`))};`;
    },
  );
  return declarations.join('') + code;
}

async function build(esbuild: typeof Esbuild, order: Order, wrapper?: string) {
  const { folder } = order.source;
  const mode = order.development ? 'development' : 'production';
  const { metafile, outputFiles } = await esbuild.build({
    ...(wrapper
      ? { stdin: { contents: wrapper, resolveDir: folder } }
      : { entryPoints: [{ in: ENTRY, out: 'module' }] }),
    absWorkingDir: folder,
    bundle: true,
    write: false,
    metafile: true,
    format: 'esm',
    platform: 'browser',
    conditions: ['module', mode],
    define: {
      'process.env.NODE_ENV': `"${mode}"`,
      global: 'globalThis',
      Buffer: '__vibelensBuffer',
      process: '__vibelensProcess',
    },
    loader: { '.css': 'empty' },
    minifyWhitespace: true,
    minifySyntax: true,
    tsconfigRaw: {},
    logLevel: 'silent',
    plugins: [linker(order)],
  });
  // A package's own imports, or a link in it, may lead anywhere.
  const files = Object.keys(metafile.inputs).map((input) => input.replace(/^\(disabled\):|^(required|empty):.*/s, ''));
  if (!files.every((file) => isInside(folder, resolve(folder, file))))
    throw new Error('It reaches outside its package');
  const [{ entryPoint = '', exports = [] } = {}] = Object.values(metafile.outputs);
  const code = Buffer.from(withNodeGlobals(outputFiles[0]?.text ?? '', order));
  return { code, hasDefault: exports.includes('default'), entryPoint, inputs: metafile.inputs };
}

/** What a CommonJS file exports, as far as its text tells. */
async function exportsOf(source: Package, entry: string, inputs: Esbuild.Metafile['inputs']): Promise<string[]> {
  await init();
  const [files, texts, names] = [new Set([entry]), [] as string[], [] as string[]];
  for (const file of files) {
    const text = String((await readFrom(source, file)) ?? '');
    const { exports } = parse(text);
    texts.push(text);
    names.push(...exports);
    // The lexer keeps only the last of `if (production) module.exports = require(…) else …`.
    const handedOn = new Set(
      [...text.matchAll(/(?:exports\s*=|exportStar\(|export\()\s*require\(['"]([^'"]+)/g)].map(([, path]) => path),
    );
    for (const { original, path } of inputs[file]?.imports ?? []) if (handedOn.has(original)) files.add(path);
  }
  // A UMD build exports through a variable of its own, so any property that it sets may be an export.
  const properties = () =>
    texts.flatMap((text) => [...text.matchAll(/\.([a-z_$][\w$]*)\s*=[^=]/gi)].map(([, name = '']) => name));
  const isNamed = (name: string) => /^[a-z_$][\w$]*$/i.test(name) && name !== 'default' && name !== '__esModule';
  return [...new Set(names.some(isNamed) ? names : properties())].filter(isNamed).slice(0, MAX_EXPORTS);
}

async function make(toolFolder: string, order: Order): Promise<Bundle> {
  const esbuild = createRequire(join(toolFolder, 'package.json'))('./node_modules/esbuild') as typeof Esbuild;
  const plain = await build(esbuild, order);
  if (plain.inputs[plain.entryPoint]?.format !== 'cjs') return plain;
  const names = await exportsOf(order.source, plain.entryPoint, plain.inputs);
  const wrapper = [
    `const all = require(${JSON.stringify(`./${plain.entryPoint}`)});`,
    `export { all as ${ORIGINAL} };`,
    `export default all?.__esModule && 'default' in all ? all.default : all;`,
    `const read = (name) => { try { return all[name]; } catch {} };`,
    ...names.map((name, at) => `const export${at} = read("${name}"); export { export${at} as ${name} };`),
  ];
  return build(esbuild, order, wrapper.join('\n'));
}

const kept = new LRUCache<string, Bundle, { toolFolder: string; order: Order }>({
  maxSize: KEPT_BYTES,
  sizeCalculation: ({ code }) => code.length + 1,
  ignoreFetchAbort: true,
  async fetchMethod(_key, _stale, { context }) {
    const { code, hasDefault } = await make(context.toolFolder, context.order);
    return { code, hasDefault };
  },
});

export const bundle = (toolFolder: string, order: Order): Promise<Bundle | undefined> =>
  kept.fetch(`${order.source.folder} ${order.key}`, { context: { toolFolder, order } }).catch(goOnWithout('module'));
