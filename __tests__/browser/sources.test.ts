import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { transformSync } from 'esbuild';
import { serve } from '../../scripts/lib/serve.js';
import { startVite } from '../../scripts/lib/vite.js';
import { INTERACT_ARGUMENTS } from '../../src/look/request.js';
import { eventually, newInspector, page, status, useHarness, withInspector } from '../support/harness.js';

const CHECK_OUT = { steps: [{ action: 'click', target: 'button' }] };
const isOverflow = ({ kind }) => kind === 'viewport-overflow';

function useVite(fixture) {
  let vite, inspector;
  beforeAll(async () => {
    vite = await startVite(fixture);
    inspector = newInspector({ root: vite.root });
  });
  afterAll(() => Promise.all([inspector.close(), vite.stop()]));
  const look = async (args = {}) =>
    (await inspector.look(INTERACT_ARGUMENTS, { url: vite.url, viewport: 'mobile', screenshot: false, ...args }))
      .report;
  /** Saves a file, and waits until Vite serves it anew. */
  async function edit(file, change) {
    const served = async () => (await fetch(`${vite.url.replace('localhost', '127.0.0.1')}/${file}`)).text();
    const [path, before] = [join(vite.root, file), await served()];
    const text = change(readFileSync(path, 'utf8'));
    // Vite's watcher drops a save that follows another too closely.
    await eventually(async () => {
      if ((await served()) !== before) return true;
      writeFileSync(path, text);
      await new Promise((resolve) => setTimeout(resolve, 150));
    });
  }
  const write = (file, text) => writeFileSync(join(vite.root, file), text);
  return { look, edit, write, focus: async (selector) => (await look({ selector })).focus };
}

describe('React on Vite', () => {
  const { look, edit, write, focus } = useVite('vite-react');

  test('a finding has its element and its rule, and a healthy page no overlay', async () => {
    const { findings, overlay } = await look();
    expect(findings).toMatchObject([
      { source: 'src/App.jsx:13:7', usedAt: 'src/main.jsx:8:5', rule: 'src/app.css:6 .banner { width: 640px }' },
    ]);
    expect(overlay).toBeUndefined();
  });

  test('an element made in a callback, and one that React did not make', async () => {
    expect(await focus('li')).toMatchObject({ source: 'src/App.jsx:16:75', usedAt: 'src/main.jsx:8:5' });
    expect((await focus('#root')).source).toBe('index.html:9:5');
  });

  test("an error has the app's frames only", async () => {
    expect((await look(CHECK_OUT)).uncaughtPageErrors).toEqual([
      'TypeError: plants.checkout is not a function\n    at onClick (src/App.jsx:20:37)',
    ]);
  });

  test('an abridged DOM says where each file begins', async () => {
    write(
      'src/Rows.jsx',
      `export const Rows = () => <ol>{Array.from({ length: 900 }, (_, at) => <li key={at}>Delivery number {at}</li>)}</ol>;`,
    );
    await edit(
      'src/App.jsx',
      (text) => `${text.replace('</main>', '<Rows /></main>')}\nimport { Rows } from './Rows.jsx';`,
    );
    expect((await look()).simplifiedDOM).toMatch(/<!-- src\/App.jsx --><main>.*<!-- src\/Rows.jsx --><ol>/);
    await edit('src/App.jsx', (text) => text.replace('<Rows />', ''));
  });

  test("React's own warning is not put down to a library file", async () => {
    await edit('src/App.jsx', (text) => text.replace(' key={name}', ''));
    const [{ text, location }] = (await look()).consoleLogs;
    expect(text).toMatch(/unique "key"[^]*`App`/);
    expect(location).toMatch(/^src\/App\.jsx:16:\d+$/);
  });

  test('a rule in an imported stylesheet, nested, has its own file and line', async () => {
    write('src/list.css', 'ul {\n  cursor: default;\n\n  & > li {\n    color: green;\n  }\n}\n');
    await edit('src/app.css', (text) => `@import './list.css'; ${text}`);
    expect((await focus('li')).rules).toEqual(['src/list.css:4 ul > li { color: green }']);
  });

  test('a byte order mark and CRLF move no line', async () => {
    for (const file of ['src/App.jsx', 'src/app.css'])
      await edit(file, (text) => `\ufeff\n${text}`.replaceAll('\n', '\r\n'));
    expect((await look()).findings).toMatchObject([
      { source: 'src/App.jsx:14:7', rule: 'src/app.css:7 .banner { width: 640px }' },
    ]);
  });

  test('a missing import is an overlay, and stays out of the DOM', async () => {
    await edit('src/App.jsx', () => `// Plants\n\nexport { App } from './Gone.jsx';\n`);
    const { overlay, simplifiedDOM, findings } = await look();
    expect(overlay).toEqual({
      tool: 'vite',
      message: expect.stringContaining('Failed to resolve import "./Gone.jsx"'),
      source: 'src/App.jsx:3:21',
    });
    expect(simplifiedDOM).not.toMatch(/overlay|Gone/);
    expect(findings).toBeUndefined();
  });

  test('a syntax error is an overlay with its place', async () => {
    await edit('src/App.jsx', () => `export function App() {\n  return <p>{1 +}</p>;\n}\n`);
    expect((await look()).overlay).toMatchObject({ tool: 'vite', source: 'src/App.jsx:2:17' });
  });
});

describe('Vue on Vite', () => {
  const { look, edit, focus } = useVite('vite-vue');

  test('a finding has its element and its scoped rule, and a warning its place', async () => {
    expect(await look()).toMatchObject({
      findings: [{ source: 'src/App.vue:15:5', rule: 'src/App.vue:29 .banner { width: 640px }' }],
      consoleLogs: [{ text: 'Stock is low', location: 'src/App.vue:5:9' }],
    });
  });

  test.each([
    ['h1', 'src/App.vue:14:5', undefined],
    ['section', 'src/Card.vue:2:3', 'src/App.vue:16:5'],
    ['section > b', 'src/Card.vue:3:5', 'src/App.vue:16:5'],
    ['section > b + b', 'src/App.vue:17:7', undefined],
    ['.price', 'src/App.vue:18:7', undefined],
  ])('%s was written at %s and used at %s, slots included', async (selector, ...places) => {
    const { source, usedAt } = await focus(selector);
    expect([source, usedAt]).toEqual(places);
  });

  test('a :deep() rule has its line', async () => {
    expect((await focus('.price')).rules).toEqual(['src/Card.vue:9 .card .price { color: maroon }']);
  });

  test("an error has the app's frames only", async () => {
    expect((await look(CHECK_OUT)).uncaughtPageErrors).toEqual([
      'TypeError: plants.checkout is not a function\n    at checkOut (src/App.vue:8:10)',
    ]);
  });

  test('a template error is an overlay', async () => {
    await edit('src/App.vue', (text) => text.replace('</h1>', ''));
    expect((await look()).overlay).toMatchObject({
      message: expect.stringContaining('missing end tag'),
      source: 'src/App.vue:14:5',
    });
  });

  test('a syntax error in a script below the template has its line in the file', async () => {
    await edit('src/App.vue', () => '<template>\n  <p />\n</template>\n<script setup>\ngo(1 2);\n</script>\n');
    expect((await look()).overlay.source).toBe('src/App.vue:5:6');
  });
});

describe('Svelte on Vite', () => {
  const { look, edit, write, focus } = useVite('vite-svelte');

  test('a finding has its element and its scoped rule, and a warning its place', async () => {
    expect(await look()).toMatchObject({
      findings: [{ source: 'src/App.svelte:12:3', rule: 'src/App.svelte:26 .banner { width: 640px }' }],
      consoleLogs: [{ text: 'Stock is low', location: 'src/App.svelte:3:11' }],
    });
  });

  test('an element in a block, with a rule of two scoped parts', async () => {
    expect(await focus('li')).toMatchObject({
      source: 'src/App.svelte:15:7',
      rules: ['src/App.svelte:22 ul > li { color: green }'],
    });
  });

  test("an error has the app's frames only", async () => {
    expect((await look(CHECK_OUT)).uncaughtPageErrors).toEqual([
      'TypeError: plants.checkout is not a function\n    at HTMLButtonElement.checkOut (src/App.svelte:6:12)',
    ]);
  });

  test("what a component writes in another's snippet is used where that component is", async () => {
    write('src/Frame.svelte', '<script>let { children } = $props();</script>\n<section>{@render children()}</section>');
    write(
      'src/Note.svelte',
      `<script>import Frame from './Frame.svelte';</script>\n<Frame>\n  <small>Due</small>\n</Frame>`,
    );
    await edit('src/App.svelte', (text) =>
      text.replace('<script>', `<script>import Note from './Note.svelte';`).replace('<main>', '<main><Note />'),
    );
    expect(await focus('small')).toMatchObject({ source: 'src/Note.svelte:3:3', usedAt: 'src/App.svelte:10:7' });
  });

  test('a template error is an overlay', async () => {
    await edit('src/App.svelte', (text) => text.replace('{/each}', '{/if}'));
    expect((await look()).overlay).toMatchObject({ tool: 'vite', source: 'src/App.svelte:16:7' });
  });
});

describe('static pages', () => {
  const outside = mkdtempSync(join(tmpdir(), 'vibelens-sources-'));
  const root = join(outside, 'project');
  mkdirSync(root);
  const harness = useHarness({ root });
  afterAll(() => rmSync(outside, { recursive: true }));

  function save(file, content) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), content);
  }
  const link = (href) => `<link rel="stylesheet" href="${href}">`;
  const ruleOf = async (body) => (await harness.look(body, { viewport: 'mobile' })).findings.find(isOverflow).rule;

  const SOURCE = `type Plant = { name: string };\n\nfunction water(plant?: Plant) {\n  console.error('Dry');\n  return plant!.name;\n}\nwater();\n`;
  const built = transformSync(SOURCE, {
    loader: 'ts',
    sourcefile: '../src/water.ts',
    sourcemap: true,
    minifyWhitespace: true,
  });
  const TRACED = {
    consoleLogs: [{ text: 'Dry', location: 'src/water.ts:4:11' }],
    uncaughtPageErrors: [expect.stringMatching(/\n {4}at water \(src\/water.ts:5:17\)\n {4}at src\/water.ts:7:1$/)],
  };
  function lookAtScript(script, map = built.map) {
    Object.assign(harness.site.routes, { '/dist/app.js': script, '/dist/app.js.map': map });
    return harness.look('<p>Plants</p><script src="/dist/app.js"></script>');
  }
  const MAPPED = `${built.code}//# sourceMappingURL=app.js.map`;

  test.each([
    ['UTF-8', SOURCE],
    ['a byte order mark and CRLF', `\ufeff${SOURCE.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${SOURCE}`, 'utf16le')],
  ])('an external map leads to a source saved with %s', async (_, saved) => {
    save('src/water.ts', saved);
    expect(await lookAtScript(MAPPED)).toMatchObject(TRACED);
  });

  test('a map may be named in a header', async () => {
    const headers = { 'content-type': 'text/javascript', sourcemap: 'app.js.map' };
    expect(await lookAtScript(status(200, headers, built.code))).toMatchObject(TRACED);
  });

  test('a map of several megabytes is read whole', async () => {
    const map = JSON.stringify({ padding: 'é'.repeat(2_000_000), ...JSON.parse(built.map) });
    expect(await lookAtScript(MAPPED, map)).toMatchObject(TRACED);
  });

  test('a stale map gives the line where it now stands, though that was edited', async () => {
    save('src/water.ts', `// New\n${SOURCE.replace('plant!.name', 'plant?.name')}`);
    const { consoleLogs, uncaughtPageErrors } = await lookAtScript(MAPPED);
    expect(consoleLogs[0].location).toBe('src/water.ts:5:11');
    expect(uncaughtPageErrors[0]).toMatch(/at water \(src\/water\.ts:6[:)]/);
  });

  test.each([
    ['is not JSON', '<html>'],
    ['is missing', status(404)],
    ['is too large', JSON.stringify({ ...JSON.parse(built.map), padding: 'x'.repeat(10_000_000) })],
    ['never comes', () => {}],
  ])('when the map %s, the place stays as served', async (_, map) => {
    const { consoleLogs, failedRequests } = await lookAtScript(MAPPED, map);
    expect(consoleLogs[0].location).toBe(`${harness.site.url}/dist/app.js:1:31`);
    expect(failedRequests).toEqual([]);
  });

  test('a map that never comes does not cost the findings their rules', async () => {
    Object.assign(harness.site.routes, { '/dist/app.js': MAPPED, '/dist/app.js.map': () => {} });
    expect(await ruleOf('<p style="width: 700px">Wide</p><script src="/dist/app.js"></script>')).toBe(
      'inline style { width: 700px }',
    );
  });

  test.each(['named', 'redirected to'])('a map off the allowlist is not requested when %s', async (how) => {
    save('src/water.ts', SOURCE);
    const other = await serve({ '/dist/app.js.map': built.map });
    const mapUrl = `${other.url}/dist/app.js.map`;
    Object.assign(harness.site.routes, {
      '/dist/app.js': how === 'named' ? `${built.code}//# sourceMappingURL=${mapUrl}` : MAPPED,
      '/dist/app.js.map': status(302, { location: mapUrl }),
    });
    const path = harness.add(page('<p>Plants</p><script src="/dist/app.js"></script>'));
    try {
      const only = `localhost:${harness.site.port}`;
      const narrowed = await withInspector({ root, only }, (look) => look({ url: harness.site.url + path }));
      expect(narrowed.consoleLogs[0].location).toBe(`${harness.site.url}/dist/app.js:1:31`);
      expect(other.requests).toHaveLength(0);
      expect((await harness.reply(path)).report).toMatchObject(TRACED);
      expect(other.requests).toHaveLength(1);
    } finally {
      await other.close();
    }
  });

  const CSS = '/* Shop */\n\n.wide {\n  width: 700px;\n}\n';

  test.each([
    ['UTF-8', CSS],
    ['a byte order mark and CRLF', `\ufeff${CSS.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${CSS}`, 'utf16le')],
  ])('a stylesheet saved with %s gives its line', async (_, saved) => {
    save('public/shop.css', saved);
    harness.site.routes['/shop.css'] = saved;
    expect(await ruleOf(`${link('/shop.css')}<p class="wide">Wide</p>`)).toBe(
      'public/shop.css:3 .wide { width: 700px }',
    );
  });

  test('a minified stylesheet is traced through its map', async () => {
    save('src/shop.css', CSS);
    const options = { loader: 'css', sourcefile: '../src/shop.css', sourcemap: true, minify: true };
    const { code, map } = transformSync(CSS, options);
    harness.site.routes['/dist/shop.css'] = `${code}/*# sourceMappingURL=shop.css.map */`;
    harness.site.routes['/dist/shop.css.map'] = map;
    expect(await ruleOf(`${link('/dist/shop.css')}<p class="wide">Wide</p>`)).toBe(
      'src/shop.css:3 .wide { width: 700px }',
    );
  });

  test("a nested rule that a map puts on its parent's line is traced to its own", async () => {
    save('src/prose.scss', '.main {\n  a {\n    width: 700px;\n  }\n}\n');
    harness.site.routes['/dist/prose.css'] =
      '.main a{width:700px}a{display:block}/*# sourceMappingURL=prose.css.map */';
    harness.site.routes['/dist/prose.css.map'] = JSON.stringify({
      version: 3,
      sources: ['../src/prose.scss'],
      names: [],
      mappings: 'AAAA',
    });
    expect(await ruleOf(`${link('/dist/prose.css')}<div class="main"><a class="wide">Wide</a></div>`)).toBe(
      'src/prose.scss:2 .main a { width: 700px }',
    );
  });

  test('a symlink is followed inside the root, and not out of it', async () => {
    save('styles/real.css', CSS);
    writeFileSync(join(outside, 'real.css'), CSS);
    symlinkSync(join(root, 'styles/real.css'), join(root, 'in.css'));
    symlinkSync(join(outside, 'real.css'), join(root, 'out.css'));
    harness.site.routes['/in.css'] = harness.site.routes['/out.css'] = '.wide{width:700px}';
    expect(await ruleOf(`${link('/in.css')}<p class="wide">Wide</p>`)).toBe('styles/real.css:3 .wide { width: 700px }');
    expect(await ruleOf(`${link('/out.css')}<p class="wide">Wide</p>`)).toBe(
      `${harness.site.url}/out.css:1 .wide { width: 700px }`,
    );
  });

  test('an element, a style and a script written in the page have their lines', async () => {
    const html = page(
      '\n<p>Narrow</p>\n  <p class="wide">Wide</p>\n<script>\n  console.warn("Dry");\n</script>',
      `\n<style>\n${CSS}</style>`,
    );
    save('shop/index.html', html);
    harness.site.routes['/shop/'] = html;
    const { findings, consoleLogs } = (await harness.reply('/shop/', { viewport: 'mobile' })).report;
    expect(findings.find(isOverflow)).toMatchObject({
      source: 'shop/index.html:10:3',
      rule: 'shop/index.html:5 .wide { width: 700px }',
    });
    expect(consoleLogs).toMatchObject([{ location: 'shop/index.html:12:11' }]);
    expect(harness.site.requests.filter(({ url }) => url === '/shop/')).toHaveLength(1);
  });

  describe('as Astro serves them', () => {
    const CLIENT = '<script type="module" src="/@vite/client"></script>';
    const marks = `data-astro-source-file="${join(root, 'src/pages/a.astro')}" data-astro-source-loc="2:4"`;
    const healthy = page(`<p ${marks}>Second</p>`, CLIENT);
    beforeAll(() => {
      save('src/pages/a.astro', '<p>First</p>\n<p>Second</p>');
      // The toolbar takes the marks off, and the client shows whichever error the server last had.
      harness.site.routes['/@vite/client'] = status(
        200,
        { 'content-type': 'text/javascript' },
        `for (const at of document.querySelectorAll('p')) at.getAttributeNames().forEach((name) => at.removeAttribute(name));
        const overlay = document.createElement('vite-error-overlay');
        overlay.attachShadow({ mode: 'open' }).innerHTML = \`<div style="position: fixed; inset: 0; background: white">
          <h2 id="name">Error</h2><p id="message-content">Dry</p>
          <section id="code"><h2 title="src/pages/a.astro:2:1"></h2></section></div>\`;
        document.body.append(overlay);`,
      );
    });

    test("a healthy page keeps its sources, and another page's overlay is out of its way", async () => {
      harness.site.routes['/healthy'] = healthy;
      const args = { selector: 'body > p', steps: [{ action: 'click', target: 'body > p' }] };
      const { focus, overlay, steps } = (await harness.reply('/healthy', args)).report;
      expect([focus.source, overlay, steps[0].ok]).toEqual(['src/pages/a.astro:2:1', undefined, true]);
    });

    test.each([
      ['/a', { tool: 'astro', message: 'Error: Dry', source: 'src/pages/a.astro:2' }],
      ['/b', { tool: 'astro', message: expect.stringContaining('could not render') }],
    ])('the failed page %s has only an error that may be its own', async (path, overlay) => {
      harness.site.routes[path] = status(500, { 'content-type': 'text/html' }, `<title>Error</title>${CLIENT}`);
      expect((await harness.reply(path)).report.overlay).toEqual(overlay);
    });
  });

  test("Storybook's error panel is an overlay, seen from the manager too", async () => {
    harness.site.routes['/iframe.html'] =
      '<body class="sb-show-errordisplay"><div class="sb-errordisplay sb-wrapper"><h1 id="error-message">Dry</h1></div>';
    const { overlay, simplifiedDOM, notices } = await harness.look(
      '<iframe id="storybook-preview-iframe" src="/iframe.html"></iframe>',
    );
    expect(overlay).toEqual({ tool: 'storybook', message: 'Dry' });
    expect(simplifiedDOM).not.toContain('Dry');
    expect(notices).toContainEqual(expect.stringContaining('/iframe.html?id='));
  });

  test('an element that a script made does not get the line of one like it', async () => {
    const html = page(
      `\n<p>Written</p>\n<script>document.body.append(Object.assign(document.createElement('p'), { textContent: 'Made' }))</script>`,
    );
    save('made.html', html);
    harness.site.routes['/made.html'] = html;
    const { focus } = (await harness.reply('/made.html', { selector: 'text=Made' })).report;
    expect(focus.matches).toBe(1);
    expect(focus.source).toBeUndefined();
  });

  test.each([
    ['<p style="color: red; width: 700px">Wide</p>', 'inline style { width: 700px }'],
    [
      '<style>@layer utilities { .w-\\[700px\\] { width: 700px } }</style><p class="w-[700px]">Wide</p>',
      'utility class .w-\\[700px\\] { width: 700px }',
    ],
    ['<table width="700"><tr><td>Wide</td></tr></table>', 'attribute { width: 700px }'],
  ])('%s is blamed on %s', async (body, rule) => {
    expect(await ruleOf(body)).toBe(rule);
  });
});

describe('failed API calls', () => {
  const harness = useHarness();
  const BODY = '{"error":"No such plant","hint":"retry with token=abcd1234efgh5678"}';

  test.each([
    ['reads the body', 'fetch("/api").then((response) => response.text())', {}],
    ['never reads the body', 'fetch("/api")', {}],
    ['reads a no-store body', 'fetch("/api").then((response) => response.text())', { 'cache-control': 'no-store' }],
    ['uses XHR', 'const call = new XMLHttpRequest(); call.open("GET", "/api"); call.send()', {}],
  ])('the body is given, masked, when the page %s', async (_, script, headers) => {
    harness.site.routes['/api'] = status(422, { 'content-type': 'application/json', ...headers }, BODY);
    const { failedRequests } = await harness.look(`<p>Plants</p><script>${script}</script>`);
    expect(failedRequests).toMatchObject([{ failure: 'HTTP 422', body: expect.stringContaining('No such plant') }]);
    expect(failedRequests[0].body).not.toContain('abcd1234');
  });

  // Chrome shows the protocol a no-store body only once the page has read it.
  test('the body is given when the page never reads a no-store body', async () => {
    harness.site.routes['/api'] = status(422, { 'cache-control': 'no-store' }, BODY);
    const { failedRequests } = await harness.look('<p>Plants</p><script>fetch("/api")</script>');
    expect(failedRequests[0].body).toContain('No such plant');
  });

  test.each([
    ['{}', /CORS.*Allow-?Origin/i],
    ['{ method: "PUT" }', /CORS.*preflight/i],
  ])('a CORS failure with %s says why', async (init, reason) => {
    const api = await serve({ '/plants': '[]' });
    const { failedRequests } = await harness
      .look(`<p>Plants</p><script>fetch("${api.url}/plants", ${init}).catch(() => {})</script>`)
      .finally(api.close);
    expect(failedRequests).toMatchObject([{ url: `${api.url}/plants`, failure: expect.stringMatching(reason) }]);
  });
});
