// `check` passes, stores and removes only what it has seen.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { BUILT_SERVER } from '../../scripts/lib/client.js';
import { serve } from '../../scripts/lib/serve.js';
import { runCheck } from '../support/cli.js';
import { eventually, never, page, status } from '../support/harness.js';

const SLOW = 180_000;
const HTML = { 'content-type': 'text/html' };
const LOGIN = page('<h1>Welcome</h1><input type="password" aria-label="Key">');
const WALL = page('<h1>Sign in to Acme</h1><button>Continue with your company account</button>');
let folder, site;
beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'coverage-'));
  site = await serve({
    '/a': page('<p>Apples</p>'),
    '/b': page('<p>Beans</p>'),
    '/c': page('<p>Chard</p>'),
    '/login': LOGIN,
  });
});
afterEach(() => site.close().then(() => rmSync(folder, { recursive: true })));

const run = (...flags) => runCheck(['--base-url', site.url, '--viewport=400x300', ...flags], folder);
const update = (...flags) => run('--baseline=stored', '--update', ...flags);
const outcomes = ({ results }) => results.map(({ outcome }) => outcome);
function write(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return name;
}
const stored = () =>
  Object.fromEntries(
    readdirSync(join(folder, 'stored')).map((name) => [name, readFileSync(join(folder, 'stored', name), 'latin1')]),
  );
const pages = () =>
  Object.entries(stored()).flatMap(([name, text]) => (name.endsWith('.json') ? JSON.parse(text).page : []));
const links = (...paths) => paths.map((path) => `<p><a href="${path}">Go</a></p>`).join('');

test(
  'a page that was not seen whole does not pass',
  async () => {
    Object.assign(site.routes, {
      '/huge': page(`${'<br>'.repeat(30_001)}<p style="width:900px">Wide</p>`),
      '/deep': page(`${'<div>'.repeat(210)}<p style="width:900px">Wide</p>`),
      '/waiting': page(`<p>Loading</p><script>fetch('/never')</script>`),
      '/never': never,
      '/private': status(302, { location: '/login?next=/private' }),
    });
    const all = await run('/huge', '/deep', '/waiting', '/private', '/login');
    expect([all.code, ...outcomes(all)]).toEqual([2, 'error', 'error', 'error', 'error', 'passed']);
    expect(all.results[3].error.problem).toContain(`Page data: {"redirectedTo":"${site.url}/login?next=/private"}`);
    expect((await run('/deep', '/waiting', '--fail-on=errors', '--wait-for=p')).code).toBe(0);
  },
  SLOW,
);

test(
  'an update stores nothing while the app is down, broken or signed out',
  async () => {
    const api = (body) => page(`${body}<script>fetch('/api')</script>`);
    const sound = { '/a': api('<p>Apples</p>'), '/api': '' };
    Object.assign(site.routes, sound);
    write('urls.txt', '/a\n/b\n/c');
    await update('--urls=urls.txt');
    const before = stored();
    write('urls.txt', '/a\n/b');
    site.routes['/b'] = page('<p>Broad beans</p>');
    const overlay = `<vite-error-overlay><template shadowrootmode="open"><pre class="message-body">Unexpected token</pre></template></vite-error-overlay>`;
    for (const [routes, cause] of [
      [{ '/a': status(502, HTML, 'Bad gateway') }, 'HTTP 502'],
      [{ '/a': status(500, HTML, 'Oops') }, 'HTTP 500'],
      [{ '/a': status(302, { location: '/login' }) }, 'sign-in page'],
      [{ '/a': LOGIN }, 'sign-in form'],
      [{ '/a': WALL }, 'sign-in form'],
      [{ '/api': status(500) }, 'HTTP 500'],
      [{ '/a': page(overlay) }, 'overlay'],
      [{ '/a': page('<div></div>') }, 'blank'],
      [{ '/api': status(503) }, 'HTTP 503'],
    ]) {
      Object.assign(site.routes, sound, routes);
      const { code, results } = await update('--urls=urls.txt');
      expect([code, results[0].error?.problem, results[1].baseline.state]).toEqual([
        2,
        expect.stringContaining(cause),
        'unchanged',
      ]);
      expect(stored()).toEqual(before);
    }
    Object.assign(site.routes, sound);
    expect((await update('--urls=urls.txt')).log).toMatch(/Stored 1.*\nRemoved \/c \(desktop-400x300\)/);
  },
  SLOW,
);

test(
  'a state that a scenario mocks is stored',
  async () => {
    site.routes['/app'] = page(`<script>fetch('/api').then((r) => r.ok && document.body.append('Fine'))</script>`);
    const scenarios = (code) =>
      write('s.json', [
        { name: 'API', url: '/app', mocks: [{ url: '/api', status: code }] },
        { name: 'Page', url: '/a', mocks: [{ url: '/a', status: code, body: '<p>Back soon</p>' }] },
      ]);
    for (const code of [200, 503]) {
      const { results } = await update('--scenarios', scenarios(code), '--wait-for-server=100');
      expect(results.map(({ baseline }) => baseline?.state)).toEqual(['stored', 'stored']);
    }
  },
  SLOW,
);

test(
  'a list removes only what no other list has, whatever its name',
  async () => {
    await update('--urls', write('shop/urls.txt', '/a\n/b'));
    await update('--urls', write('admin/urls.txt', '/b\n/c'));
    expect(pages()).toEqual(['/a', '/b', '/c']);
    await update('--urls', write('shop/urls.txt', '/a'));
    expect(pages()).toEqual(['/a', '/b', '/c']);
    write('admin/urls.txt', '/c');
    await runCheck(
      ['--base-url', site.url, '--viewport=400x300', '--baseline=../stored', '--update', '--urls=urls.txt'],
      join(folder, 'admin'),
    );
    expect(pages()).toEqual(['/a', '/c']);
  },
  SLOW,
);

test(
  'an entry that knows its list by name alone is kept, and is taken over by the list that has it',
  async () => {
    await update('--urls', write('shop/urls.txt', '/a\n/b'));
    for (const [name, text] of Object.entries(stored()))
      if (name.endsWith('.json')) write(`stored/${name}`, text.replace('../shop/', ''));
    await update('--urls', write('shop/urls.txt', '/a'));
    expect(pages()).toEqual(['/a', '/b']);
    await update('--urls', write('shop/urls.txt', '/c'));
    expect(pages()).toEqual(['/b', '/c']);
  },
  SLOW,
);

test(
  "a scenario does not replace or remove another file's",
  async () => {
    await update(
      '--scenarios',
      write('shop/s.json', [
        { name: 'Home', url: '/a' },
        { name: 'Cart', url: '/b' },
      ]),
    );
    const before = stored();
    const { results } = await update('--scenarios', write('admin/s.json', [{ name: 'Home', url: '/c' }]));
    expect(results[0].error.problem).toContain(`of that name from ${join('shop', 's.json')}`);
    await update('--scenarios', write('admin/s.json', [{ name: 'Users', url: '/c' }]));
    expect(stored()).toMatchObject(before);
  },
  SLOW,
);

test(
  'a signed-out crawl, which sees no link to the private pages, neither passes nor removes them',
  async () => {
    site.routes['/'] = page(links('/a', '/b'));
    await update('--crawl=5');
    const before = stored();
    Object.assign(site.routes, { '/': page(links('/b')), '/a': status(302, { location: '/login' }) });
    expect((await update('--crawl=5')).code).toBe(2);
    expect(stored()).toEqual(before);
    expect((await run('--crawl=5', '--baseline=stored', '--ignore=visible change')).code).toBe(2);
  },
  SLOW,
);

test(
  'a page that asks to sign in passes for a visitor, and not for a user who is meant to be signed in',
  async () => {
    site.routes['/a'] = WALL;
    expect([(await run('/a')).code, (await run('/a', '--header=Authorization: Bearer expired')).code]).toEqual([0, 2]);
  },
  SLOW,
);

test(
  'a page whose link a crawl leaves out stays in the baseline',
  async () => {
    site.routes['/'] = page(links('/a'));
    await update('--crawl=5');
    site.routes['/'] = page('<p><a href="/a">Delete</a></p>');
    await update('--crawl=5');
    expect(pages().sort()).toEqual(['/', '/a']);
  },
  SLOW,
);

test(
  'a stored token that is now known as one is masked, is no news, and goes with an update',
  async () => {
    const token = 'f3a9c1d27b6e4f08a5';
    site.routes['/'] = page(`<p>Text</p><script>console.error('refused ${token}')</script>`);
    await update('/');
    expect(String(Object.values(stored()))).toContain(token);
    write('state.json', { origins: [{ origin: site.url, localStorage: [{ name: 'token', value: token }] }] });
    const compared = await run('/', '--storage-state=state.json', '--baseline=stored');
    await update('/', '--storage-state=state.json');
    expect([compared.code, JSON.stringify([compared, stored()]).includes(token)]).toEqual([0, false]);
  },
  SLOW,
);

test(
  'a crawl follows no link that acts, says which it left out, and reads sitemaps as they are saved',
  async () => {
    const sitemap = (path) => `<urlset><url><loc>${path}</loc></url></urlset>`;
    Object.assign(site.routes, {
      '/': page(`${links('/todo/del/4', '/private', '/old')}<p><a href="/x1" onclick="return confirm('Sure?')">Go</a> <a href="/x2" id="b">Go</a>
      <a href="/x3"><img alt="Delete" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>" width="9" height="9"></a> <a href="/x4" id="r">Go</a> <a href="/x5" class="risky">Go</a></p>
      <script>document.addEventListener('click', ({ target }) => target.closest('.risky') && confirm('Sure?'))</script>
      <script>b.addEventListener('click', (event) => confirm('Sure?') || event.preventDefault());
      r.__reactProps$1 = { onClick: () => window.confirm('Sure?') }</script>`),
      '/private': status(302, { location: '/login' }),
      '/old': status(302, { location: '/c' }),
      '/robots.txt': '\ufeffSitemap: /one.xml.gz\r\nSitemap: /two.xml\r\nSitemap: /lost.xml',
      '/one.xml.gz': gzipSync(sitemap('/a')),
      '/two.xml': status(200, { 'content-type': 'text/xml' }, Buffer.from(`\ufeff${sitemap('/b')}`, 'utf16le')),
    });
    const { code, results, log } = await run('--crawl=20');
    expect([code, ...results.map(({ url }) => url.slice(site.url.length)).sort()]).toEqual([
      0,
      '/',
      '/a',
      '/b',
      '/old',
    ]);
    expect(site.requests.filter(({ url }) => /del|x\d/.test(url)).map(({ url }) => url)).toEqual([]);
    expect(log.match(/(?<=left out http:..localhost:\d+)\/[^,]+/g)).toEqual([
      '/todo/del/4',
      '/x1',
      '/x2',
      '/x3',
      '/x4',
      '/x5',

      '/private',
    ]);
    expect(log).toMatch(/The sitemap \S+lost.xml is missing/);
  },
  SLOW,
);

test(
  '--wait-for-server waits before the first step, and repeats none',
  async () => {
    let starting = 2;
    site.routes['/shop'] = (...given) =>
      status(
        starting-- > 0 ? 503 : 200,
        HTML,
        page(starting < 0 ? '<form method="post" action="/order"><button>Order</button></form>' : 'Soon'),
      )(...given);
    site.routes['/order'] = status(503, HTML, page('Try later'));
    const scenario = { name: 'Order', url: '/shop', steps: [{ action: 'click', target: 'button' }] };
    const { code } = await run('--scenarios', write('s.json', [scenario]), '--wait-for-server=100');
    expect([code, site.requests.filter(({ method }) => method === 'POST').length]).toEqual([1, 1]);
  },
  SLOW,
);

test(
  'a token from --storage-state is in no stored file and no report',
  async () => {
    const token = 'f3a9c1d27b6e4f08a5';
    site.routes['/'] = page(
      `<p></p><script>const t = JSON.parse(localStorage.user).key; localStorage.clear(); document.body.append(t); console.error('refused', t); fetch('/for/' + t)</script>`,
    );
    write('state.json', {
      origins: [{ origin: site.url, localStorage: [{ name: 'user', value: JSON.stringify({ key: token }) }] }],
    });
    const { log } = await update('--storage-state=state.json', '--out=report');
    const reports = readdirSync(join(folder, 'report')).map((name) =>
      readFileSync(join(folder, 'report', name), 'utf8'),
    );
    const all = [log, ...reports, ...Object.values(stored())].join();
    expect([all.includes('refused [masked]'), all.includes(token)]).toEqual([true, false]);
  },
  SLOW,
);

test(
  'an --out that cannot be written says so',
  async () => {
    mkdirSync(join(folder, 'report/report.json'), { recursive: true });
    const { code, log } = await run('/a', '--out=report');
    expect([code, log]).toEqual([
      2,
      expect.stringMatching(/\[INVALID_ARGUMENT\]\nProblem: Cannot use --out report: EISDIR/),
    ]);
  },
  SLOW,
);

test(
  'an interrupted run leaves no file of its own',
  async () => {
    site.routes['/never'] = never;
    for (const name of ['tmp', 'stored']) mkdirSync(join(folder, name));
    const args = ['check', `${site.url}/a`, `${site.url}/never`, '--out=report', '--baseline=stored', '--update'];
    const child = execFile(process.execPath, [BUILT_SERVER, ...args], {
      cwd: folder,
      env: { ...process.env, TMPDIR: join(folder, 'tmp') },
    });
    const scratch = () => readdirSync(join(folder, 'tmp')).filter((name) => name.includes('scratch'));
    await eventually(() => scratch().length === 2, 60_000);
    child.kill('SIGINT');
    await new Promise((resolve) => child.on('exit', resolve));
    expect([readdirSync(join(folder, 'report')), stored(), scratch()]).toEqual([[], {}, []]);
  },
  SLOW,
);
