import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MARKER } from '../../src/offline/vendor/cache.js';
import { page, useHarness, withInspector } from '../support/harness.js';
import { writeFiles } from '../support/registry.js';

const top = mkdtempSync(join(tmpdir(), 'monorepo-'));
const [root, cache] = [join(top, 'apps/web'), join(top, 'cache')];
const h = useHarness({ root, 'vendor-dir': cache });
afterAll(() => rmSync(top, { recursive: true }));

const packageAt = (folder, version, files) =>
  writeFiles(folder, { 'package.json': JSON.stringify({ version }), ...files });
const cached = (name, version, files) => packageAt(join(cache, 'packages', name, version), version, files);

beforeAll(() => {
  const store = join(top, 'node_modules/.pnpm/linked@1.0.0/node_modules/linked');
  packageAt(store, '1.0.0', { 'a.js': 'linked' });
  packageAt(join(top, 'node_modules/hoisted'), '1.0.0', { 'a.js': 'hoisted' });
  packageAt(join(top, 'apps/api'), '1.0.0', { '.env': 'secret' });
  mkdirSync(join(root, 'node_modules'), { recursive: true });
  symlinkSync(store, join(root, 'node_modules/linked'));
  symlinkSync(join(top, 'apps/api'), join(root, 'node_modules/api'));

  writeFiles(cache, {
    'cache.json': JSON.stringify(MARKER),
    'choices/moved/@latest': '3.0.0',
    'choices/three/@0.128': '0.128.0',
    'choices/moved/@%3C3': '2.0.0',
    'choices/@fontsource/lora/@latest': '5.0.0',
    'packages/broken/1.0.0/package.json': '',
  });
  cached('hoisted', '1.0.0', { 'a.js': 'cached 1' });
  cached('hoisted', '2.0.0', { 'a.js': 'cached 2' });
  cached('moved', '3.0.0', {});
  cached('mathjs', '12.4.0', { 'lib/browser/math.js': 'math', 'dist/math.min.js': 'a stub' });
  cached('three', '0.128.0', { 'build/three.js': 'three', 'examples/js/Controls.js': 'not on cdnjs' });
  cached('moved', '2.0.0', { 'old.js': 'old' });
  cached('jquery', '3.7.1', { 'jquery.js': 'for Node', 'dist/jquery.js': 'window.loaded = 1' });
  cached('bootstrap', '4.5.2', { 'dist/css/bootstrap.css': 'p { order: 3 }' });
  cached('@fontsource/lora', '5.0.0', {
    '700.css': "@font-face { font-family: 'Lora'; src: url(./files/bold.woff2) }",
    '400.css': 'not asked for',
    'files/bold.woff2': 'font',
  });
});

const FILE = 'https://fonts.gstatic.com/fontsource/@fontsource/lora@5.0.0/files/bold.woff2';

test('each URL gets its file, and none gets one outside its package', async () => {
  const expected = {
    'https://unpkg.com/hoisted@1/a.js': '200 hoisted',
    'https://unpkg.com/hoisted@2/a.js': '200 cached 2',
    'https://unpkg.com/linked/a.js': '200 linked',
    'https://unpkg.com/api/.env': 'blocked',
    'https://unpkg.com/hoisted@2.0.0/typo.js': '404 Not found',
    'https://unpkg.com/hoisted@2.0.0/a.min.js': '404 Not found',
    'https://cdnjs.cloudflare.com/ajax/libs/three.js/r128/three.min.js': '200 three',
    'https://cdnjs.cloudflare.com/ajax/libs/three.js/r128/examples/js/Controls.js': '404 Not found',
    'https://cdnjs.cloudflare.com/ajax/libs/mathjs/12.4.0/math.min.js': '200 math',
    'https://cdnjs.cloudflare.com/ajax/libs/hoisted/2.0.0/a.js': 'blocked',
    'https://unpkg.com/hoisted@2/perhaps-newer.js': 'blocked',
    'https://unpkg.com/moved/old.js': '404 Not found',
    'https://cdn.jsdelivr.net/npm/moved/old.min.js': '200 old',
    'https://unpkg.com/hoisted@2.0.0/..%2f..%2f..%2fcache.json': 'blocked',
    'https://unpkg.com/hoisted@..%2f..%2f/cache.json': 'blocked',
    'https://cdnjs.cloudflare.com/ajax/libs/jquery/3.7.1/..%2f..%2f..%2f..%2fcache.json': 'blocked',
    'https://cdnjs.cloudflare.com/ajax/libs/jquery/3.7.1/jquery.min.js': '200 window.loaded = 1',
    'https://fonts.googleapis.com/css2?family=Lora:wght@700&family=No+Such+Face': `200 @font-face { font-family: 'Lora'; src: url(${FILE}) }`,
    'https://fonts.googleapis.com/css2?family=Lora&family=Inter': 'blocked',
    [FILE]: '200 font',
    'https://unpkg.com/broken@1/a.js': 'blocked',
  };
  const get = `(url) => fetch(url).then(async (r) => r.status + ' ' + (await r.text()).trim(), () => 'blocked')`;
  const { consoleLogs, notices } = await h.look(
    `Text<script>${JSON.stringify(Object.keys(expected))}.forEach(async (url) => console.warn(JSON.stringify([url, await (${get})(url)])))</script>`,
    { screenshot: false },
  );
  expect(Object.fromEntries(consoleLogs.map(({ text }) => JSON.parse(text)))).toEqual(expected);
  expect(notices.join()).toMatch(/got the 404.*1 damaged package/);
});

const HASH = `integrity="sha384-${'A'.repeat(64)}" crossorigin`;

test("a hash does not turn a stand-in away, and still guards the app's own files", async () => {
  h.site.routes['/own.js'] = 'window.own = 1';
  const head = `<link rel="stylesheet" href="https://stackpath.bootstrapcdn.com/bootstrap/4.5.2/css/bootstrap.min.css" ${HASH}>
    <script src="https://code.jquery.com/jquery-3.7.1.min.js" ${HASH}></script><script src="/own.js" ${HASH}></script>`;
  const body = `<p id="p">Text</p><script>const { loaded } = window; onload = () => (document.title = [loaded, getComputedStyle(p).order, window.own])</script>`;
  const { report } = await h.reply(h.add(page(body, head)));
  expect([report.summary.pageTitle, report.failedRequests]).toEqual(['1,3,', []]);
  expect(report.consoleLogs.map(({ text }) => text)).toEqual([expect.stringMatching(/valid digest.*own\.js/)]);
});

test('nor does the hash of a tag that a script adds', async () => {
  const tag = {
    src: 'https://code.jquery.com/jquery-3.7.1.js',
    integrity: `sha384-${'A'.repeat(64)}`,
    crossOrigin: '',
  };
  const report = await h.look(
    `Text<script>const done = (event) => (document.title = [event.type, window.loaded]);
    document.head.append(Object.assign(document.createElement('script'), ${JSON.stringify(tag)}, { onload: done, onerror: done }))</script>`,
  );
  expect([report.summary.pageTitle, report.consoleLogs]).toEqual(['load,1', []]);
});

test('a blocked tag with a hash counts as one request', async () => {
  const head = `<link rel="stylesheet" href="https://unpkg.com/absent/a.css" ${HASH}><script src="https://unpkg.com/absent" ${HASH}></script>`;
  expect((await h.reply(h.add(page('Text', head)))).report.summary.failedRequests).toBe(2);
});

test("with a cache that it cannot read, a look says why and still serves the project's packages", async () => {
  writeFiles(top, { 'later/cache.json': JSON.stringify({ ...MARKER, version: 2 }) });
  const url = h.site.url + h.add(page('Text<script>fetch("https://unpkg.com/linked/a.js")</script>'));
  const { notices } = await withInspector({ root, 'vendor-dir': join(top, 'later') }, (look) => look({ url }));
  expect(notices.join()).toMatch(/1 request from node_modules.*it is of version 2.*Upgrade/);
});
