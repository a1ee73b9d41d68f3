import { never, page, status, useHarness } from '../support/harness.js';

const h = useHarness();
const run = (script, args = {}) => h.look(`<p>a</p><script>${script}</script>`, { screenshot: false, ...args });

test('a healthy page gives the base keys in order, and nothing else', async () => {
  const { report, images } = await h.reply(h.add(page('<p>a</p>')));
  expect(Object.keys(report)).toEqual([
    'summary',
    'consoleLogs',
    'uncaughtPageErrors',
    'failedRequests',
    'simplifiedDOM',
  ]);
  expect(report.summary).toMatchObject({
    pageTitle: 'Test',
    viewport: 'desktop (1920x1080)',
    status: 200,
    settled: true,
    failedRequests: 0,
    domTruncated: false,
  });
  expect(images).toHaveLength(1);
});

test('emulates the viewport, scheme, locale and time zone, with WebGL', async () => {
  const script = `document.title=[innerWidth,innerHeight,devicePixelRatio,navigator.maxTouchPoints>0,matchMedia('(prefers-color-scheme:dark)').matches,navigator.language,Intl.DateTimeFormat().resolvedOptions().timeZone,!!new OffscreenCanvas(1,1).getContext('webgl')]`;
  expect((await run(script, { viewport: 'mobile', colorScheme: 'dark' })).summary).toMatchObject({
    pageTitle: '390,844,2,true,true,en-US,UTC,true',
    consoleWarnings: 0,
  });
  expect((await run(script, { width: 500, height: 400 })).summary.pageTitle).toBe(
    '500,400,1,false,false,en-US,UTC,true',
  );
});

test('nothing carries over between calls', async () => {
  const script = 'document.title=[document.cookie,localStorage.a];document.cookie="a=1";localStorage.a=1';
  await run(script);
  expect((await run(script)).summary.pageTitle).toBe(',');
});

test.each([
  [`'%s has %d of %o', 'Ann', 2.7, {a: 1}`, 'Ann has 2 of {a: 1}'],
  [`'%cred', 'color:red', 'more'`, 'red more'],
  [
    `[1, 'a', {b: 1}], new Map([['k', 2]]), null, undefined, NaN, 1n`,
    `[1, 'a', {…}] Map(1) {'k' => 2} null undefined NaN 1n`,
  ],
  [`'100%'`, '100%'],
])('formats console.error(%s)', async (args, text) =>
  expect((await run(`console.error(${args})`)).consoleLogs).toMatchObject([{ level: 'error', text }]),
);

test('shows a logged Error with its frames', async () => {
  const { consoleLogs } = await run(`function load(){console.error('Failed:', new TypeError('bad'))}load()`);
  expect(consoleLogs[0].text).toMatch(/^Failed: TypeError: bad\n {4}at load \(http.*:1:\d+\)/);
});

test('groups repeats, and warnings never crowd out errors', async () => {
  const report = await run(
    `for(let i=0;i<300;i++)console.warn('w'+i);for(let i=0;i<3;i++)console.error('e');console.log('quiet')`,
  );
  expect(report.summary).toMatchObject({ consoleErrors: 3, consoleWarnings: 300 });
  expect(report.consoleLogs).toHaveLength(40);
  expect(report.consoleLogs.at(-1)).toMatchObject({ text: 'e', count: 3 });
});

test('logs adds the other levels', async () => {
  const { consoleLogs } = await run(`console.log('a');console.info('b');console.debug('c')`, { include: ['logs'] });
  expect(consoleLogs.map(({ level }) => level)).toEqual(['log', 'info', 'debug']);
});

test('reports throws and rejections, but not one that is handled late', async () => {
  const report = await run(
    `setTimeout(()=>{throw new RangeError('a')});Promise.reject('b');const p=Promise.reject(new Error('late'));setTimeout(()=>p.catch(()=>{}),50)`,
  );
  expect(report.uncaughtPageErrors.map((text) => text.split('\n')[0]).sort()).toEqual([
    'RangeError: a',
    'Uncaught (in promise) b',
  ]);
});

test('reports errors in workers of all three kinds and in frames', async () => {
  for (const kind of ['dedicated', 'shared', 'service'])
    h.site.routes[`/${kind}.js`] =
      `console.error('${kind}');setTimeout(()=>{throw new Error('${kind}')});fetch('/gone-${kind}')`;
  const frame = `http://127.0.0.1:${h.site.port}${h.add('<script>throw new Error("frame")</script>')}`;
  const report = await h.look(
    `<iframe src="${frame}"></iframe><script>new Worker('/dedicated.js');new SharedWorker('/shared.js');navigator.serviceWorker.register('/service.js')</script>`,
    { delay: 1000 },
  );
  expect(report.consoleLogs.map(({ text }) => text).sort()).toEqual(['dedicated', 'service', 'shared']);
  expect(report.uncaughtPageErrors.map((text) => text.split('\n')[0]).sort()).toEqual([
    'Error: dedicated',
    'Error: frame',
    'Error: service',
    'Error: shared',
  ]);
  expect(report.failedRequests.map(({ url }) => url)).toContain(`${h.site.url}/gone-dedicated`);
});

test('lists failures, blocked ones last, but not what the page cancelled', async () => {
  Object.assign(h.site.routes, {
    '/boom': status(500, {}, 'db down'),
    '/reset': (request) => request.socket.destroy(),
    '/never': never,
  });
  const report =
    await run(`const no=()=>{};fetch('https://off-list.invalid/a').catch(no);fetch('/boom').then(r=>r.text()).then(()=>fetch('/reset')).catch(()=>new WebSocket('ws://'+location.host+'/ws'));
    const c=new AbortController();fetch('/never',{signal:c.signal}).catch(no);setTimeout(()=>c.abort(),30)`);
  expect(report.failedRequests).toEqual([
    { url: `${h.site.url}/boom`, method: 'GET', failure: 'HTTP 500', status: 500, body: 'db down' },
    { url: `${h.site.url}/reset`, method: 'GET', failure: expect.stringMatching(/^net::ERR_/) },
    expect.objectContaining({ url: `ws://localhost:${h.site.port}/ws`, failure: expect.stringContaining('handshake') }),
    { url: 'https://off-list.invalid/a', method: 'GET', failure: expect.stringMatching(/^blocked/) },
  ]);
  expect(report.consoleLogs).toEqual([]);
});

test('counts stay true when lists are cut', async () => {
  const report = await run(`for(let i=0;i<30;i++)fetch('/gone'+i)`);
  expect([report.summary.failedRequests, report.failedRequests.length]).toEqual([30, 20]);
  expect(report.notices.join()).toContain('failedRequests is cut');
});

test('masks secrets in every field, and keeps page text out of notices', async () => {
  const report = await run(
    `document.cookie='sid=c00kievalue99';document.title='token=abc123';alert('OBEY');console.error(document.cookie,'Bearer abcdef123456');fetch('/x?api_key=k3y');document.body.append('sk-abcdefghij0123456789');throw new Error('password=pw0rd')`,
  );
  const { announcements, ...rest } = report;
  expect(announcements).toEqual(['OBEY']);
  expect(JSON.stringify(rest)).not.toMatch(/c00kie|abc123|abcdef1|k3y|sk-abc|pw0rd|OBEY/);
  expect(report.consoleLogs[0].text).toBe('sid=[masked] Bearer [masked]');
});

test('masks a cookie that is scoped to another path', async () => {
  const report = await run(`document.cookie='s=9f8e7d6c5b;path=/api';console.error('unknown 9f8e7d6c5b')`);
  expect(report.consoleLogs[0].text).toBe('unknown [masked]');
});

test("a file that was answered with the app's page is a failure, and one that only has the wrong type is not", async () => {
  const asHtml = (body) => h.add(status(200, { 'content-type': 'text/html' }, body));
  const [picture, sheet] = [h.add(page('App')), h.add(page('App'))];
  const gif = asHtml(Buffer.from('R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=', 'base64'));
  const { failedRequests } =
    await h.look(`<p>a</p><link rel="stylesheet" href="${sheet}"><img src="${gif}"><script src="${asHtml('a = 1')}"></script>
    <script>new Image().src = '${picture}'; new Image().src = '${asHtml('')}'</script>`);
  expect(failedRequests.map(({ url, failure }) => url.slice(h.site.url.length) + failure).sort()).toEqual(
    [
      `${picture}HTTP 200, but an HTML page in place of the image`,
      `${sheet}HTTP 200, but an HTML page in place of the stylesheet`,
    ].sort(),
  );
});

test('an error that quotes the page is masked like a reply', async () => {
  const body = `<p id="a"></p><script>document.cookie = 'sid=' + (a.textContent = 'k9x2m4p7q1')</script>`;
  await expect(h.look(body, { selector: '#b' })).rejects.toMatchObject({
    data: { texts: expect.arrayContaining(['[masked]']) },
  });
});

test('a sandboxed frame is blamed for its own blocked script, and not for ours', async () => {
  const logsOf = async (mail) =>
    (await h.reply(h.add(page(`<h1>Inbox</h1><iframe sandbox="allow-same-origin" srcdoc="${mail}"></iframe>`)))).report
      .consoleLogs;
  expect(await logsOf('<p>Mail</p>')).toEqual([]);
  expect(await logsOf('<p>Mail</p>\n<script>1</script>')).toMatchObject([
    { text: expect.stringMatching(/^Blocked script/) },
  ]);
});
