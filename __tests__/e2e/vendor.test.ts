import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUILT_SERVER } from '../../scripts/lib/client.js';
import { TAILWIND_PLUGINS } from '../../src/offline/vendor/tools.js';
import { eventually, page, useHarness } from '../support/harness.js';
import { startRegistry, writeFiles } from '../support/registry.js';

const SLOW = 180_000;
const root = mkdtempSync(join(tmpdir(), 'vendor-'));
const cache = join(root, 'cache');
const trace = join(root, 'ran');
const leavesTrace = `require('fs').writeFileSync(${JSON.stringify(trace)}, '')`;
const h = useHarness({ root, 'vendor-dir': cache });
let registry;

function start(html, ...flags) {
  const env = typeof flags[0] === 'object' ? flags.shift() : {};
  const args = ['vendor', h.site.url + h.add(page(html)), '--root', root, '--vendor-dir', cache, ...flags];
  let child;
  const ended = new Promise((resolve) => {
    child = execFile(
      process.execPath,
      [BUILT_SERVER, ...args],
      { env: { ...registry.env, ...env } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, output: stdout + stderr }),
    );
  });
  return { child, ended };
}
const vendor = (html, ...flags) => start(html, ...flags).ended;
const scripts = (...urls) => urls.map((url) => `<script src="${url}"></script>`).join('');
const titleOf = async (html) => (await h.look(html, { screenshot: false })).summary.pageTitle;

beforeAll(async () => {
  registry = await startRegistry();
  const { publish, mirror } = registry;
  const hooks = Object.fromEntries(['prepare', 'prepack', 'postinstall'].map((name) => [name, 'node hook.js']));
  const widget = (version, tag?) =>
    publish(
      { name: 'widget', version, unpkg: 'dist/widget.js', scripts: hooks, dependencies: { unasked: '1' } },
      { 'dist/widget.js': `document.title='widget ${version}'`, 'hook.js': leavesTrace },
      tag,
    );
  widget('1.0.0');
  widget('2.0.0-rc.1', 'next');
  publish(
    { name: 'core', version: '1.2.0' },
    { 'index.js': 'if (process.env.NODE_ENV) module.exports = require("./real.js")', 'real.js': 'exports.state = {}' },
  );
  publish(
    {
      name: 'view',
      version: '1.0.0',
      exports: { './client': './c.js' },
      peerDependencies: { core: '^1.1.0' },
      dependencies: { deep: '1' },
    },
    { 'c.js': 'exports.state = require("core").state; exports.word = require("deep").word' },
  );
  publish({ name: 'deep', version: '1.0.0', module: 'm.js' }, { 'm.js': 'export const word = "deep"' });
  publish({ name: 'nosy', version: '1.0.0' }, { 'index.js': 'export { default } from "../../../cache.json"' });
  publish(
    { name: 'plot', version: '1.0.0', exports: { '.': './plot.js', './auto': './auto.js' } },
    { 'plot.js': 'export const kinds = []', 'auto.js': 'import { kinds } from "./plot.js"; kinds.push("bar")' },
  );
  publish({ name: 'events', version: '3.0.0' }, { 'index.js': 'exports.word = "events"' });
  publish({ name: 'buffer', version: '6.0.0' }, { 'index.js': 'exports.Buffer = { word: "buffer" }' });
  publish(
    { name: 'nodish', version: '1.0.0', dependencies: { absent: '1' } },
    {
      'index.js': 'exports.words = [require("node:events").word, Buffer.word, require("absent").word, typeof process]',
    },
  );
  mirror('esbuild');
  mirror('tailwindcss-3', [
    'chokidar',
    'sucrase',
    'jiti',
    'fast-glob',
    'micromatch',
    'postcss-import',
    'postcss-load-config',
    'resolve',
  ]);
  for (const [name, version] of Object.entries(TAILWIND_PLUGINS))
    publish(
      { name: `@tailwindcss/${name}`, version, scripts: hooks },
      {
        'index.js': `module.exports = (api) => api.addComponents({ '.${name}': { order: '7' } })`,
        'hook.js': leavesTrace,
      },
    );
  writeFiles(root, { 'evil.js': leavesTrace, 'secret.html': 'w-[777px]' });
}, SLOW);

afterAll(async () => {
  await registry.close();
  rmSync(root, { recursive: true });
});

const WIDGETS = scripts('https://unpkg.com/widget', 'https://cdn.jsdelivr.net/npm/widget@next/dist/widget.min.js');

test(
  'with no --yes it lists what it would install, and neither it nor a look asks the registry',
  async () => {
    const { code, output } = await vendor(WIDGETS);
    expect([code, output]).toEqual([1, expect.stringMatching(/widget@latest[^]*--yes/)]);
    expect([existsSync(cache), registry.site.requests]).toEqual([false, []]);
  },
  SLOW,
);

test(
  'it installs only registry packages, runs no script, and says what failed and what is still blocked',
  async () => {
    const hostile = ['--registry=x', 'widget@file:..', 'widget@1.0.0-a.tgz', 'widget@npm:core', 'widget@$(id)'];
    const urls = [...hostile, 'absent@1'].map((rest) => `https://unpkg.com/${rest}`);
    const { code, output } = await vendor(WIDGETS + scripts(...urls, 'https://other.invalid/a.js'), '--yes');
    expect(output).toMatch(
      /FAILED absent@1: npm failed: .*404[^]*Still blocked:[^]*other\.invalid\/a\.js: no npm package/,
    );
    expect([code, existsSync(trace)]).toEqual([1, false]);
    const asked = registry.site.requests.map(({ url }) => url).filter((url) => !url.startsWith('/tarballs/widget'));
    expect([...new Set(asked)].sort()).toEqual(['/absent', '/widget']);
    expect(readdirSync(cache).sort()).toEqual(['cache.json', 'choices', 'packages']);
    expect(JSON.parse(readFileSync(join(cache, 'cache.json'), 'utf8'))).toEqual({
      format: 'vibelens-vendor-cache',
      version: 1,
    });
    expect(await titleOf(scripts('https://unpkg.com/widget'))).toBe('widget 1.0.0');
    expect(await titleOf(WIDGETS)).toBe('widget 2.0.0-rc.1');
  },
  SLOW,
);

test(
  'an interrupted install leaves the cache as it was',
  async () => {
    const tarball = registry.publish({ name: 'stalls', version: '1.0.0' });
    const { child, ended } = start(scripts('https://unpkg.com/stalls'), '--yes');
    registry.site.routes[tarball] = () => child.kill('SIGINT');
    expect(await ended).toEqual({ code: 130, output: expect.stringContaining('Interrupted') });
    expect(readdirSync(join(cache, 'packages'))).toEqual(['widget']);
    expect(await titleOf(scripts('https://unpkg.com/widget'))).toBe('widget 1.0.0');
  },
  SLOW,
);

test(
  'npm ends when vendor is killed',
  async () => {
    const tarball = registry.publish({ name: 'hangs', version: '1.0.0' });
    const { child, ended } = start(scripts('https://unpkg.com/hangs'), '--yes', '--vendor-dir', join(root, 'killed'));
    let isAsking = false;
    registry.site.routes[tarball] = (_, response) => {
      isAsking = child.kill('SIGKILL');
      response.on('close', () => (isAsking = false));
    };
    await ended;
    expect(child.signalCode).toBe('SIGKILL');
    await eventually(() => !isAsking);
  },
  SLOW,
);

test(
  "a registry in npm's global configuration is used",
  async () => {
    writeFiles(root, { 'prefix/etc/npmrc': `registry=${registry.site.url}` });
    // The proxy keeps a request for any other registry on this machine.
    const env = {
      npm_config_registry: undefined,
      npm_config_globalconfig: undefined,
      PREFIX: join(root, 'prefix'),
      npm_config_https_proxy: registry.site.url,
      npm_config_noproxy: 'localhost',
    };
    const { output } = await vendor(
      scripts('https://unpkg.com/deep'),
      env,
      '--yes',
      '--vendor-dir',
      join(root, 'global'),
    );
    expect(output).toContain('installed deep 1.0.0');
  },
  SLOW,
);

test('behind a sign-in, it says that it saw only that', async () => {
  h.site.routes['/login'] = page('<input type="password" aria-label="Password">');
  const { code, output } = await vendor('<script>location = "/login"</script>', '--yes');
  expect([code, output]).toEqual([1, expect.stringContaining('Only a sign-in page was seen')]);
  expect(output).not.toContain('Nothing is blocked');
});

describe('modules and Tailwind', () => {
  const MODULES = `<script type="module">
    import { state } from 'https://esm.sh/core@1.2.0';
    import { state as seen, word } from 'https://esm.sh/view/client';
    import { word as again } from 'https://cdn.jsdelivr.net/npm/deep@1/+esm';
    document.title = [state === seen, word, again]</script>`;
  const TAILWIND = scripts('https://cdn.tailwindcss.com/3.0.1?plugins=forms,../../evil');
  let run;

  beforeAll(async () => {
    writeFileSync(join(cache, 'packages/widget/1.0.0/package.json'), '{');
    const nosy = '<script type="module" src="https://esm.sh/nosy"></script>';
    run = await vendor(
      TAILWIND + MODULES.replace(/.*jsdelivr.*/, '') + nosy + scripts('https://unpkg.com/widget'),
      '--yes',
    );
  }, SLOW);

  test('it repeats for dependencies, and repairs a damaged package', async () => {
    expect(run).toEqual({ code: 0, output: expect.stringMatching(/Now the page needs 1 install[^]*deep@1/) });
    expect(await titleOf(scripts('https://unpkg.com/widget'))).toBe('widget 1.0.0');
  });

  test('CommonJS gets named exports, and every spelling of a package gives one copy, whatever else is cached', async () => {
    writeFiles(join(cache, 'packages/core/1.9.0'), {
      'package.json': '{"version":"1.9.0"}',
      'index.js': 'exports.state = {}',
    });
    expect(await titleOf(MODULES)).toBe('true,deep,deep');
  });

  test(
    "a part shares its package's copy, Node's modules are filled in, and an alias holds",
    async () => {
      const html = `<script type="module">import { kinds } from 'https://esm.sh/plot'; import 'https://esm.sh/plot/auto';
        import { words } from 'https://esm.sh/nodish?alias=absent:deep@1'; document.title = [kinds, words]</script>`;
      expect((await vendor(html, '--yes')).code).toBe(0);
      expect(await titleOf(html)).toBe('bar,events,buffer,deep,undefined');
    },
    SLOW,
  );

  test('a package cannot bring in a file from outside itself', () => {
    expect(run.output).toMatch(/Still blocked:\n.*esm\.sh\/nosy: .*cannot be built/);
  });

  test(
    'Tailwind honours the config, its styles, its plugins and later classes, before the page measures',
    async () => {
      const report = await h.look(
        `${TAILWIND}<script>tailwind.config = { theme: { extend: { spacing: { big: '123px' }, colors: { brand: tailwind.colors.red } } } }</script>
      <style type="text/tailwindcss">.card { @apply h-big }</style><p id="p" class="card w-big forms text-brand-500">Text</p>
      <script>const style = getComputedStyle(p), seen = [style.width, style.height, style.order, style.color];
      setTimeout(() => (p.classList.add('pl-[9px]'), setTimeout(() => (document.title = [...seen, style.paddingLeft].join(' ')))))</script>`,
      );
      expect([report.summary.pageTitle, report.failedRequests]).toEqual(['123px 123px 7 rgb(239, 68, 68) 9px', []]);
    },
    SLOW,
  );

  test(
    'nothing in a config or a stylesheet is run or read',
    async () => {
      const [evil, secret] = ['evil.js', 'secret.html'].map((name) => JSON.stringify(join(root, name)));
      const report = await h.look(
        `${TAILWIND}<script>tailwind.config = { content: [${secret}], plugins: [${evil}, () => {}], presets: [{ plugins: [${evil}] }] }</script>
      <style type="text/tailwindcss">@config ${evil}; @import ${secret};</style><p class="w-1">Text</p>
      <script>const css = document.head.lastChild.textContent; document.title = [css.includes('.w-1'), css.includes('777')]</script>`,
      );
      expect([report.summary.pageTitle, existsSync(trace)]).toEqual(['true,false', false]);
      expect(report.notices.join()).toContain('Only its data is used');
    },
    SLOW,
  );

  test(
    "a mistake in the page's Tailwind styles is its error",
    async () => {
      const report = await h.look(`${TAILWIND}<style type="text/tailwindcss">p { @apply nope }</style><p>Text</p>`);
      expect(report.uncaughtPageErrors).toEqual([expect.stringContaining('`nope` class does not exist')]);
    },
    SLOW,
  );
});

test(
  'steps run once, however many rounds the page needs',
  async () => {
    const body = `${scripts('https://unpkg.com/widget@1')}<button onclick="fetch('/ordered', { method: 'POST' })">Order</button>`;
    const { output } = await vendor(
      body,
      '--yes',
      '--vendor-dir',
      join(root, 'other-cache'),
      '--steps',
      '[{"action":"click","target":"button"}]',
    );
    expect([output, h.site.requests.filter(({ url }) => url === '/ordered').length]).toEqual([
      expect.stringContaining('installed widget'),
      1,
    ]);
  },
  SLOW,
);
