// Bundles the server, the library and the scripts that run in the page into dist/.
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { typefaceTable } from './typeface-table.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

/** Every feature's `page/api.ts`, under the name of the feature's folder. */
const pageApis = readdirSync('src', { recursive: true })
  .map((path) => /^(?:.*\/)?([\w-]+)\/page\/api\.ts$/.exec(path.replaceAll('\\', '/')))
  .filter(Boolean)
  .map(([path, feature]) => `export * as ${feature} from './${path}';`);
// Each script is evaluated inside a function, so `bundle` stays out of the page's globals.
const inPage = { format: 'iife', globalName: 'bundle', target: 'chrome120', minify: true };

const common = {
  absWorkingDir: process.cwd(),
  bundle: true,
  metafile: true,
  logLevel: 'warning',
  legalComments: 'none',
};
const results = await Promise.all([
  build({
    ...common,
    entryPoints: ['src/index.ts', 'src/library.ts'],
    outdir: 'dist',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    splitting: true,

    minifySyntax: true,
    // Names stay: Puppeteer sends its own functions to the page as text.
    minifyWhitespace: true,
    banner: {
      js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
    },
    // Parts of Puppeteer that load only for BiDi, downloads or its own command line.
    external: ['chromium-bidi', 'proxy-agent', 'yauzl', 'yargs', 'bufferutil', 'utf-8-validate'],
  }),
  build({
    ...common,
    ...inPage,
    stdin: { contents: pageApis.join('\n'), resolveDir: 'src', loader: 'ts' },
    outfile: 'dist/page/world.js',
  }),
  build({
    ...common,
    ...inPage,
    entryPoints: {
      probe: 'src/look/page/before-load.ts',
      markers: 'src/sources/page/markers.ts',
      listener: 'src/gather/announcements/page/listener.ts',
      component: 'src/gather/focus/page/component.ts',
      clock: 'src/check/baseline/page/clock.ts',
      vitals: 'src/gather/performance/page/vitals.ts',
    },
    outdir: 'dist/page',
  }),
  build({
    ...common,
    ...inPage,
    entryPoints: ['src/offline/cdn/page/tailwind-play.ts', 'src/offline/cdn/tailwind-compiler.ts'],
    entryNames: '[name]',
    external: ['node:*'],
    outdir: 'dist/page',
  }),
]);
copyFileSync('node_modules/axe-core/axe.min.js', 'dist/page/axe.js');
writeFileSync('dist/typefaces.json', typefaceTable());
chmodSync('dist/index.js', 0o755);

const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const notices = [...packages, 'node_modules/axe-core', 'node_modules/@capsizecss/metrics'].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  // Puppeteer's packages ship no licence file; TypeScript's is the same Apache-2.0 text.
  const apache = 'node_modules/typescript/LICENSE.txt';
  const paths = texts.map((file) => join(folder, file));
  if (!paths.length && license === 'Apache-2.0' && existsSync(apache)) paths.push(apache);
  return [`${name} ${version} (${license})`, ...paths.map((path) => readFileSync(path, 'utf8'))].join('\n\n');
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n`));

if (!process.argv.includes('--no-types')) {
  const { publicTypes } = await import('./public-types.mjs');
  mkdirSync('dist/types');
  writeFileSync('dist/types/library.d.ts', publicTypes('src/library.ts'));
}
