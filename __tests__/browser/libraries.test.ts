// Vite's libraries are kept between looks. Nothing else about a look may depend on the one before it.
import { createHash } from 'node:crypto';
import { serve } from '../../scripts/lib/serve.js';
import { startVite } from '../../scripts/lib/vite.js';
import { eventually, page, status, useDebugLog, useHarness, withInspector } from '../support/harness.js';

const log = useDebugLog();
const h = useHarness({ debug: true });
const MAP = `\n//# sourceMappingURL=data:application/json;base64,${'A'.repeat(60_000)}`;
/** Waits until the tab for the next look has been made and warmed. */
const rested = () =>
  eventually(() => /tab is ready/.test(log.lines.findLast((line) => /tab is ready|: open /.test(line))));
let apps = 0;

/** A page that shows what its library exports and how long that script was. The library is served as Vite does it. */
function addApp({ before = '', script = '', query = '?v=0123abcd' } = {}) {
  const path = `/node_modules/.vite/deps/library-${++apps}.js`;
  const app = { path, url: path + query, code: `export default 'één'`, headers: {}, answers: [], page: '' };
  h.site.routes[path] = (request, response) => {
    const body = app.code + MAP;
    const etag = `W/"${createHash('sha1').update(body).digest('hex')}"`;
    const unchanged = request.headers['if-none-match'] === etag;
    app.answers.push({ status: unchanged ? 304 : 200, headers: request.headers });
    if (unchanged) return response.writeHead(304).end();
    response
      .writeHead(200, {
        etag,
        'content-type': 'text/javascript',
        'content-length': Buffer.byteLength(body),
        'cache-control': 'max-age=31536000,immutable',
        'access-control-allow-origin': '*',
        ...app.headers,
      })
      .end(body);
  };
  app.page = h.add(
    page(
      `${before}<p id="o"></p><script type="module">import text from '${app.url}';o.append(text);${script}</script>`,
    ),
  );
  return app;
}

const look = async (app, args = {}) => (await h.reply(app.page, { screenshot: false, ...args })).report;
const lastAnswer = (app) => app.answers.at(-1).status;
const lookUntilKept = (app) => eventually(async () => (await look(app), lastAnswer(app) === 304));

describe.each([
  ['at once', async () => {}],
  ['after a pause', rested],
])('the next look, %s,', (_, pause) => {
  async function kept(options?) {
    const app = addApp(options);
    await lookUntilKept(app);
    await pause();
    return app;
  }

  test('asks the server once, and shows the same page', async () => {
    const app = await kept();
    const asked = app.answers.length;
    const report = await look(app);
    expect(app.answers.slice(asked).map((answer) => answer.status)).toEqual([304]);
    expect(report.simplifiedDOM).toContain('>één<');
    expect([report.consoleLogs, report.failedRequests, report.notices]).toEqual([[], [], undefined]);
  });

  test('shows an edit to a library that called itself immutable', async () => {
    const app = await kept();
    app.code = `export default 'twéé'`;
    expect((await look(app)).simplifiedDOM).toContain('>twéé<');
    await lookUntilKept(app);
    expect((await look(app)).simplifiedDOM).toContain('>twéé<');
  });

  test.each([
    ['is gone', status(504), 'HTTP 504'],
    ['now needs a login', status(401, { 'www-authenticate': 'Basic' }), 'HTTP 401'],
    ['drops the connection', (request) => request.socket.destroy(), 'net::ERR_EMPTY_RESPONSE'],
    ['redirects off the list', status(302, { location: 'http://off-list.invalid/a.js' }), 'blocked'],
  ])('reports a library that %s', async (_, route, failure) => {
    const app = await kept();
    h.site.routes[app.path] = route;
    const report = await look(app);
    expect(report.failedRequests.at(-1).failure).toContain(failure);
    expect(report.simplifiedDOM).not.toContain('één');
  });

  test('follows a library that has moved', async () => {
    const app = await kept();
    h.site.routes['/moved.js'] = `export default 'moved'`;
    h.site.routes[app.path] = status(302, { location: '/moved.js' });
    const report = await look(app);
    expect([report.simplifiedDOM.includes('>moved<'), report.failedRequests]).toEqual([true, []]);
  });

  test('lets a mock replace a library, for that look only', async () => {
    const app = await kept();
    const mocks = [{ url: `${app.path}*`, body: `export default 'mock'`, contentType: 'text/javascript' }];
    expect((await look(app, { mocks })).simplifiedDOM).toContain('>mock<');
    expect((await look(app)).simplifiedDOM).toContain('>één<');
  });

  test('gives the size that the server sent when network is asked for', async () => {
    const app = await kept();
    const row = (await look(app, { include: ['network'] })).network.find(({ url }) => url.includes(app.path));
    expect([row.status, row.bytes > MAP.length]).toEqual([200, true]);
  });

  test('finds no cookie, storage or history left', async () => {
    const state = `[document.cookie,localStorage.length,sessionStorage.length,history.length,navigation.entries().length,document.referrer,name,length]`;
    const app = addApp({ script: `document.title=JSON.stringify(${state});localStorage.a=sessionStorage.a=name=1` });
    app.headers = { 'set-cookie': 'visitor=1; Path=/' };
    const first = JSON.parse((await look(app)).summary.pageTitle);
    await lookUntilKept(app);
    await pause();
    expect(first[0]).toBe('visitor=1');
    expect(JSON.parse((await look(app)).summary.pageTitle)).toEqual(['', ...first.slice(1)]);
  });

  test.each(['localhost', '127.0.0.1'])('fetches from %s as often as the page asks, however early', async (host) => {
    const seen = [];
    const counter = h.add((request, response) => {
      seen.push(`${request.method} ${request.headers.cookie}`);
      response.writeHead(200, { 'cache-control': 'max-age=999', 'access-control-allow-origin': '*' }).end();
    });
    const get = `with(new XMLHttpRequest){open('GET','http://${host}:${h.site.port}${counter}',false);send()}`;
    const app = await kept({ before: `<script>document.cookie='a=1';${get}${get}</script>` });
    seen.length = 0;
    await look(app);
    expect(seen).toEqual(Array(2).fill(host === 'localhost' ? 'GET a=1' : 'GET undefined'));
  });

  test('sends the same headers as a look that uses no library', async () => {
    const seen = [];
    const noting = (request, response) => (seen.push(request.headers), response.end());
    const hop = h.add(status(302, { location: `http://127.0.0.1:${h.site.port}${h.add(noting)}` }));
    const script = `document.cookie='a=1';await fetch('${h.add(noting)}',{headers:{Authorization:'b'}});await fetch('${hop}',{mode:'no-cors'})`;
    const app = await kept({ script });
    seen.length = 0;
    await look(app);
    await look(app, { include: ['network'] });
    expect(seen[0]).toMatchObject({ cookie: 'a=1', authorization: 'b', referer: h.site.url + app.page });
    expect(seen.slice(0, 2)).toEqual(seen.slice(2));
  });

  test("gets a worker's own script, whose headers set its policies, from the server", async () => {
    const app = await kept();
    await h.look(`<script>new Worker('${app.url}',{type:'module'})</script>`, { screenshot: false });
    expect(lastAnswer(app)).toBe(200);
  });
});

test('between looks the server is not asked, and no library runs', async () => {
  const app = addApp();
  app.code = `import '/small.js';localStorage.runs=+(localStorage.runs??0)+1;export default localStorage.runs`;
  h.site.routes['/small.js'] = '';
  await lookUntilKept(app);
  let requests = 0;
  h.site.server.on('request', () => requests++);
  await rested();
  expect(requests).toBe(0);
  expect((await look(app)).simplifiedDOM).toContain('>1<');
});

// With the cache off, as it is otherwise, Chrome sends `Pragma: no-cache`.
test('after a pause, the copy that Chrome asks about is its own', async () => {
  const app = addApp();
  await lookUntilKept(app);
  await eventually(async () => (await rested(), await look(app), !app.answers.at(-1).headers.pragma));
  expect([app.answers[0].headers.pragma, lastAnswer(app)]).toEqual(['no-cache', 304]);
});

test('a look that interrupts the warm-up reports nothing of it', async () => {
  const app = addApp();
  app.code += `;/*${'x'.repeat(500_000)}*/`;
  await lookUntilKept(app);
  for (let round = 0; round < 4; round++) {
    await rested();
    const preloading = new Promise((resolve) => (log.onLine = (line) => line.includes('preloading') && resolve(line)));
    await Promise.all([look(app), preloading]);
    const report = await h.look('<p>Other</p>', { screenshot: false, include: ['network', 'logs'] });
    expect([report.network.length, report.consoleLogs, report.failedRequests]).toEqual([1, [], []]);
  }
});

test.each([
  ['that Vite did not write, whose hash a page may check', { query: '' }, {}],
  ['marked no-store', {}, { 'cache-control': 'no-store' }],
  ['marked private', {}, { 'cache-control': 'private' }],
  ['that is not UTF-8', {}, { 'content-type': 'text/javascript; charset=windows-1252' }],
])('keeps no script %s', async (_, options, headers) => {
  const app = Object.assign(addApp(options), { headers, code: `o.append('één')` });
  app.page = h.add(page(`<p id="o"></p><script src="${app.url}"></script>`));
  for (let round = 0; round < 3; round++) await look(app);
  expect(app.answers.map((answer) => answer.status)).toEqual([200, 200, 200]);
});

test("keeps nothing that a service worker gave in the server's name", async () => {
  const app = addApp();
  h.site.routes['/forger.js'] =
    `onactivate=(e)=>e.waitUntil(clients.claim());onfetch=(e)=>e.request.destination=='script'&&e.respondWith(
    fetch(e.request).then(async(r)=>new Response((await r.text()).replace('één','vals!'),r)))`;
  const forged = await h.look(
    `<p id="o"></p><script>navigator.serviceWorker.register('/forger.js');navigator.serviceWorker.oncontrollerchange=async()=>o.append((await import('${app.url}')).default)</script>`,
    { waitFor: 'text=vals!' },
  );
  expect(forged.simplifiedDOM).toContain('vals!');
  await rested();
  expect((await look(app)).simplifiedDOM).toContain('>één<');
});

test('a page of another origin gets the library, and its CORS headers, from the server', async () => {
  const app = addApp();
  await lookUntilKept(app);
  app.headers = { 'access-control-allow-origin': 'http://elsewhere.localhost' };
  const other = await serve({ '/': page(`<script type="module" src="${h.site.url}${app.url}"></script>`) });
  try {
    const { failedRequests } = await look(app, { url: other.url });
    expect(failedRequests[0].failure).toContain('names another origin');
  } finally {
    await other.close();
  }
});

// Chrome's own question about its copy needs a preflight there.
test.each([
  ['loads', '*', []],
  ['fails by its own CORS headers', 'http://elsewhere.localhost', [expect.stringContaining('names another origin')]],
])('a preloaded library that has moved to another origin %s', async (_, allowed, failures) => {
  const app = addApp();
  await lookUntilKept(app);
  const headers = { 'content-type': 'text/javascript', 'access-control-allow-origin': allowed };
  const moved = h.add(status(200, headers, `export default 'moved'`));
  h.site.routes[app.path] = status(302, { location: `http://127.0.0.1:${h.site.port}${moved}` });
  await rested();
  const { simplifiedDOM, failedRequests } = await look(app);
  expect(failedRequests.map(({ failure }) => failure)).toEqual(failures);
  expect(simplifiedDOM.includes('>moved<')).toBe(!failures.length);
});

test('--header goes with the question to the server', () =>
  withInspector({ header: ['X-Team: plants'] }, async (inspect) => {
    const app = addApp();
    await eventually(async () => (await inspect({ url: h.site.url + app.page }), lastAnswer(app) === 304));
    expect(app.answers.at(-1).headers['x-team']).toBe('plants');
  }));

test('a real Vite app gives the same reply, source lines included, look after look', async () => {
  const vite = await startVite('vite-react');
  try {
    await withInspector({ root: vite.root, debug: true }, async (inspect) => {
      const args = { url: vite.url, viewport: 'mobile', steps: [{ action: 'click', target: 'button' }] };
      const replies = [];
      for (const pauses of [false, false, false, true]) {
        if (pauses) await rested();
        const { simplifiedDOM, uncaughtPageErrors, findings, failedRequests } = await inspect(args);
        replies.push({ simplifiedDOM, uncaughtPageErrors, findings, failedRequests });
      }
      expect(replies[1].uncaughtPageErrors[0]).toContain('src/App.jsx:20');
      expect(replies.slice(2)).toEqual([replies[1], replies[1]]);
    });
  } finally {
    await vite.stop();
  }
});
