import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../../scripts/lib/serve.js';
import { startVite } from '../../scripts/lib/vite.js';
import { INTERACT_ARGUMENTS } from '../../src/look/request.js';
import { eventually, newInspector, page, status, useHarness, withInspector } from '../support/harness.js';
import { decode } from '../support/pixels.js';

const root = mkdtempSync(join(tmpdir(), 'live-'));
const h = useHarness({ root });
afterAll(() => rmSync(root, { recursive: true }));

const click = (target) => ({ action: 'click', target });
const type = (target, value) => ({ action: 'type', target, value });
const save = (name, text) => writeFileSync(join(root, name), text);
/** Serves a page that has its file in the project. */
function add(route) {
  const path = h.add(route);
  if (typeof route === 'string') save(`${path}.html`, route);
  return path;
}
/** Changes the page on its server, and saves its file. */
const edit = (path, text) => save(path.includes('.') ? path : `${path}.html`, (h.site.routes[path] = text));
const live = async (path, args = {}) =>
  (await h.reply(path, { live: true, screenshot: false, maxDomChars: 20_000, ...args })).report;
const noticesOf = ({ notices = [] }) => notices.join('\n');
const COUNTER = '<button onclick="this.textContent++">0</button>';

describe('the open page', () => {
  test('keeps its dialog, input and scroll, goes on with steps, and is not the page of other looks', async () => {
    const path = add(
      page(`${COUNTER}<input><dialog>Sure?</dialog><a onclick="document.querySelector('dialog').show()">Open</a>
        <p style="margin-top:3000px" id="end">End</p><script>onscroll=()=>document.title=scrollY>0</script>`),
    );
    await live(path, { steps: [click('button'), type('input', 'fern'), click('a')] });
    await live(path, { steps: [click('button'), { action: 'scroll', target: '#end' }] });
    expect((await h.reply(path, { screenshot: false })).report.simplifiedDOM).toContain('>0<');
    expect((await live(path, { session: 'other' })).simplifiedDOM).toContain('>0<');
    const report = await live(path);
    expect(report.simplifiedDOM).toMatch(/>2<.*value="fern".*<dialog open/);
    expect([report.summary.pageTitle, report.notices]).toEqual(['true', undefined]);
  });

  test('stays for the URL that it has reached, and navigates for another', async () => {
    const [other, path] = [add(page('Other')), add(page(`${COUNTER}<a href="#cart">Cart</a>`))];
    await live(path, { steps: [click('button'), click('a')] });
    expect((await live(path)).summary.url).toMatch(/#cart$/);
    expect((await live(`${path}#cart`)).simplifiedDOM).toContain('>1<');
    expect((await live(other)).simplifiedDOM).toContain('Other');
    expect((await live(path)).simplifiedDOM).toContain('>0<');
  });

  test("trials and a sweep leave a phone's zoom and scroll as they were", async () => {
    const path = add(page(`<p style="width:640px;background:gold">Wide</p><p>${'Some words. '.repeat(900)}</p>`));
    const phone = { viewport: 'mobile', screenshot: true };
    const { findings } = await live(path, { ...phone, steps: [{ action: 'scroll', value: '700' }] });
    expect(findings[0].fix).toBeDefined();
    expect((await live(path, { ...phone, include: ['changes', 'responsive'] })).changes.changedPercent).toBe(0);
    expect((await live(path, { ...phone, include: ['changes'] })).changes.changedPercent).toBe(0);
  });

  test('takes another viewport, scheme and mocks in place, and a sweep leaves it as it was', async () => {
    const path = add(
      page(`${COUNTER}<a onclick="fetch('/plant').then(r=>r.text()).then(t=>this.textContent=t)">Get</a>
        <i onclick="document.title=[innerWidth,matchMedia('(prefers-color-scheme:dark)').matches]">Tell</i>`),
    );
    await live(path, { steps: [click('button')] });
    const changed = { width: 500, colorScheme: 'dark' };
    await live(path, { ...changed, include: ['responsive'] });
    const report = await live(path, {
      ...changed,
      mocks: [{ url: '/plant', body: 'Ivy' }],
      steps: [click('a'), click('i')],
    });
    expect([report.summary.pageTitle, report.simplifiedDOM]).toEqual(['500,true', expect.stringMatching(/>1<.*Ivy/)]);
    expect(noticesOf(await live(path))).toContain('mocks still answer');
    await live(path, { mocks: [] });
  });

  test('a sweep leaves its text, its menu and its focus, though its scripts would drop them at another width', async () => {
    const path = add(
      page(`<div id="app"></div><a onclick="menu.hidden=false">Open</a><p id="menu" hidden>Menu</p><script>
const draw = () => (app.innerHTML = '<input>');
matchMedia('(max-width:700px)').addEventListener('change', draw);
matchMedia('(max-width:600px)').onchange = draw;
new ResizeObserver(draw).observe(menu.previousSibling.parentNode.appendChild(document.createElement('hr')));
addEventListener('resize', () => (menu.hidden = true));
</script><style>@media (max-width:500px){input{display:none}}</style>`),
    );
    const { simplifiedDOM } = await live(path, { steps: [click('a'), type('input', 'fern')] });
    expect(simplifiedDOM).toMatch(/fern.*focused.*id="menu">/);
    await live(path, { include: ['responsive'], screenshot: true });
    expect((await live(path)).simplifiedDOM).toBe(simplifiedDOM);
  });

  test('another device shows what a fresh look on it does', async () => {
    const path = add(readFileSync('fixtures/faults/buttons-off-the-phone.html', 'utf8'));
    for (const viewport of ['mobile', 'tablet', 'mobile']) {
      const [kept, fresh] = [await h.reply(path, { viewport, live: true }), await h.reply(path, { viewport })];
      expect([viewport, kept.images[0].data === fresh.images[0].data]).toEqual([viewport, true]);
    }
  });

  test('a typed password stays masked, however many tokens the page has had', async () => {
    const tokens = `for (let at = 0; at < 3000; at++) document.body.append(Object.assign(document.createElement('input'), { type: 'hidden', value: crypto.randomUUID() }))`;
    const path = add(
      page(
        `<input type="password" onchange="window.typed=value;value=''"><a onclick="console.error(typed, document.body.lastChild.value);document.querySelectorAll('[type=hidden]').forEach((at) => at.value += 1)">Go</a><script>onload = () => { ${tokens} }</script>`,
      ),
    );
    await live(path, { steps: [type('[type=password]', 'correct horse'), click('a')] });
    for (let looks = 0; looks < 3; looks++)
      expect((await live(path, { steps: [click('a')] })).consoleLogs[0].text).toBe('[masked] [masked]');
  });

  test('calls on one page take turns, and an error leaves it open', async () => {
    const path = add(page(COUNTER));
    const reports = await Promise.all([1, 2, 3].map(() => live(path, { steps: [click('button')] })));
    expect(reports.map(({ simplifiedDOM }) => /\d/.exec(simplifiedDOM)[0]).sort()).toEqual(['1', '2', '3']);
    await expect(live(path, { selector: '.none' })).rejects.toMatchObject({ code: 'TARGET_NOT_FOUND' });
    expect(await live(path)).toMatchObject({ simplifiedDOM: expect.stringContaining('>3<') });
  });

  test("shares its session's storage with looks that are not live, and outlasts them", async () => {
    const path = add(
      page(
        `<button onclick="localStorage.n=++this.textContent">0</button><script>document.title=localStorage.n</script>`,
      ),
    );
    await live(path, { session: 's', steps: [click('button')] });
    expect((await h.reply(path, { session: 's', screenshot: false })).report.summary.pageTitle).toBe('1');
    const report = await live(path, { session: 's', steps: [click('button')] });
    expect([report.simplifiedDOM, report.notices]).toEqual([expect.stringContaining('>2<'), undefined]);
  });

  test('a window that a step opened is the page of the next call, until it closes', async () => {
    const signIn = add(page(`<button onclick="opener.document.title='Signed in';window.close()">Allow</button>`));
    const path = add(page(`${COUNTER}<a onclick="window.open('${signIn}')">Sign in</a>`));
    await live(path, { steps: [click('button'), click('a')] });
    expect((await live(path)).simplifiedDOM).toContain('Allow');
    await live(signIn, { steps: [click('button')] });
    const report = await live(path);
    expect([report.summary.pageTitle, report.simplifiedDOM]).toEqual(['Signed in', expect.stringContaining('>1<')]);
    edit(path, page('Moss'));
    expect((await live(path)).simplifiedDOM).toContain('Moss');
  });

  test('a paint with no change to the DOM is in the next picture', async () => {
    let paint;
    h.site.routes['/paint'] = (_, response) => {
      paint = () => response.write('data: go\n\n');
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: \n\n');
    };
    h.site.routes['/painted'] = '';
    const path = add(
      page(`<h1>Hi</h1><canvas></canvas><script>new EventSource('/paint').onmessage=({data})=>{if(!data)return;
        document.querySelector('canvas').getContext('2d').fillRect(0,0,99,99);
        requestAnimationFrame(()=>requestAnimationFrame(()=>navigator.sendBeacon('/painted')))}</script>`),
    );
    const picture = async () => (await h.reply(path, { live: true, width: 400, height: 300 })).images[0].data;
    const before = [await picture(), await picture(), await picture()];
    paint();
    await eventually(() => h.site.requests.some(({ url }) => url === '/painted'));
    expect(before).not.toContain(await picture());
  });
});

describe('diagnostics', () => {
  test('cover the time since the last look, and what was not repeated is not called fixed', async () => {
    const path = add(
      page(`<button onclick="console.error('later')">Go</button><script>fetch('/gone');boom()</script>`),
    );
    expect((await live(path)).summary).toMatchObject({ uncaughtPageErrors: 1, failedRequests: 1 });
    const next = await live(path, { include: ['changes', 'network'], steps: [click('button')] });
    expect(next.summary).toMatchObject({ uncaughtPageErrors: 0, failedRequests: 0, consoleErrors: 1, status: 200 });
    expect(next.changes).toMatchObject({ baseline: true, introduced: ['console error: later'] });
    expect(next.changes.fixed ?? []).toEqual([]);
    expect(noticesOf(next)).toContain('not known to be fixed: 2 earlier');

    edit(path, page('<button>Go</button>'));
    const cured = await live(path, { include: ['changes'] });
    expect(cured.changes.fixed).toHaveLength(3);
  });

  test('a flood in one look does not hide the errors of the next', async () => {
    const flood = `for(let i=0;i<900;i++)reportError(new Error('old'))`;
    const path = add(page(`<button onclick="boom()">Go</button><script>${flood}</script>`));
    await live(path);
    expect((await live(path, { steps: [click('button')] })).uncaughtPageErrors).toEqual([
      expect.stringContaining('boom'),
    ]);
  });
});

describe('with no hot reload', () => {
  const svg = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;

  test('an edit of the HTML, a stylesheet, a script or a picture reloads the page, and says so', async () => {
    const html = (word) =>
      page(
        `${word} é${COUNTER}<img src="/a.svg"><script src="/a.js"></script>`,
        '<link rel="stylesheet" href="/a.css">',
      );
    const tell = (word) =>
      `onload=()=>document.title=['${word}é',document.images[0].width,getComputedStyle(document.body).order]`;
    const path = add(html('Fern'));
    Object.assign(h.site.routes, { '/a.css': 'body{order:1}', '/a.js': tell('a'), '/a.svg': svg(10) });
    await live(path, { steps: [click('button')] });
    expect((await live(path)).notices).toBeUndefined();
    for (const [at, body, shown] of [
      ['/a.css', 'body{order:2}', 'aé,10,2'],
      ['/a.js', tell('b'), 'bé,10,2'],
      ['/a.svg', svg(20), 'bé,20,2'],
      [path, html('Moss'), 'Moss'],
    ]) {
      edit(at, body);
      const report = await live(path);
      expect(report.summary.pageTitle + report.simplifiedDOM).toContain(shown);
      expect(report.notices).toEqual([expect.stringMatching(/It was reloaded, so its state .* is lost/)]);
    }
  });

  test('nothing is sent unless a file that could shape the page was saved, and then one request is', async () => {
    let items = 0;
    const cart = add((_, response) => {
      save('db.json', String(++items));
      save('compiled.css', 'p{}');
      response.setHeader('content-type', 'text/html').end(page(`<h1>Your basket</h1><p>${items}</p>`));
    });
    save('cart.html', page('<h1>Your basket</h1>'));
    await live(add(page(`<a href="${cart}?id=7">Add</a>`)), { steps: [click('a')] });
    // The stylesheet that the server writes is news once.
    await live(`${cart}?id=7`);
    const [before, requests] = [items, h.site.requests.length];
    save('cart.test.js', '');
    save('screenshot.png', '');
    const { notices } = await live(`${cart}?id=7`, { screenshot: true });
    expect([notices, h.site.requests.length]).toEqual([undefined, requests]);
    save('cart.py', '');
    await live(`${cart}?id=7`);
    await live(`${cart}?id=7`);
    expect(items).toBe(before + 1);
  });

  test("every look says so when the root is not the app's", async () => {
    const path = h.add(page('<h1 class="foreign heading">Of another project</h1><button>Nowhere on disk</button>'));
    for (const report of [await live(path), await live(path)])
      expect(noticesOf(report)).toContain('Edits cannot be seen');
  });

  test('a window that a step opened is reloaded after an edit', async () => {
    const opened = add(page('Fern'));
    const path = add(page(`<a href="${opened}" target="_blank">Open</a>`));
    await live(path, { steps: [click('a')] });
    edit(opened, page('Moss'));
    expect((await live(path)).simplifiedDOM).toContain('Moss');
  });

  test('a message that is shown once is no edit', async () => {
    let flash = '';
    const path = add((request, response) => {
      if (request.method === 'POST') {
        flash = '<p>Saved it</p>';
        return response.writeHead(303, { location: path }).end();
      }
      status(
        200,
        { 'content-type': 'text/html' },
        page(`${flash}<form method="post"><button>Go</button></form>`),
      )(request, response);
      flash = '';
    });
    await live(path, { steps: [click('button')] });
    const report = await live(path);
    expect([report.simplifiedDOM, report.notices]).toEqual([expect.stringContaining('Saved it'), undefined]);
  });

  test('a POST is never sent again, by us or by a reload between calls', async () => {
    let posts = 0;
    h.site.routes['/tried'] = '';
    const done = add((request, response) => {
      posts += Number(request.method === 'POST');
      status(
        200,
        { 'content-type': 'text/html' },
        page(`<a onclick="setTimeout(()=>{location.reload();navigator.sendBeacon('/tried')},1200)">Thanks</a>`),
      )(request, response);
    });
    const path = add(page(`<form method="post" action="${done}"><button>Buy</button></form>`));
    await live(path, { steps: [click('button')] });
    expect((await live(path, { steps: [{ action: 'reload' }] })).steps[0].error).toContain('answer to a POST');
    writeFileSync(join(root, 'thanks.html'), 'edited');
    expect(noticesOf(await live(path, { steps: [click('a')] }))).toContain('may be stale');
    await eventually(() => h.site.requests.some(({ url }) => url === '/tried'));
    expect([noticesOf(await live(path)), posts]).toEqual([expect.stringContaining('may be stale'), 1]);
  });

  test('waits for a server that goes on using its cached template for a moment', async () => {
    let newFrom = Infinity;
    const path = add((_, response) =>
      response.setHeader('content-type', 'text/html').end(Date.now() < newFrom ? 'Fern' : 'Moss'),
    );
    await live(path);
    newFrom = Date.now() + 1000;
    save('cached.html', 'Moss');
    expect((await live(path)).simplifiedDOM).toContain('Moss');
  });

  test('waits for a server that restarts after an edit', async () => {
    const site = await serve({ '/': page('Fern') });
    const look = async () => (await h.reply('', { url: site.url, live: true, screenshot: false })).report;
    await look();
    await site.close();
    mkdirSync(join(root, 'app'));
    save('app/views.py', 'edited');
    const restarting = sleep(2500).then(() => serve({ '/': page('Moss') }, { port: site.port }));
    const report = await look().finally(async () => (await restarting).close());
    expect([report.simplifiedDOM, report.failedRequests]).toEqual([expect.stringContaining('Moss'), []]);
  });
});

describe('a page that is lost', () => {
  test('to a fifth is loaded anew, with a notice', async () => {
    const path = add(page(COUNTER));
    for (const session of ['1', '2', '3', '4', '5']) await live(path, { session });
    expect((await live(path, { session: '2' })).notices).toBeUndefined();
    expect(noticesOf(await live(path, { session: '1' }))).toMatch(/only 4 stay open.*is lost/);
  });

  test('with the idle browser is told of, in an error too, and its session lives on', () =>
    withInspector({ 'idle-timeout': '0' }, async (look) => {
      const path = add(
        page(
          `<button onclick="localStorage.n=1;this.id='on'">Go</button><script>document.title=localStorage.n</script>`,
        ),
      );
      const args = { url: h.site.url + path, live: true, session: 'a', screenshot: false };
      await look({ ...args, steps: [click('button')] });
      await expect(look({ ...args, selector: '#on' })).rejects.toThrow(/Nothing on the page.*browser was idle/);
      const report = await look(args);
      expect([report.summary.pageTitle, noticesOf(report)]).toEqual(['1', expect.stringMatching(/idle.*is lost/)]);
    }));

  test('to a loop is not left with its scripts stopped', async () => {
    const path = add(page(`${COUNTER}<a onclick="for(;;)alert()">Loop</a>`));
    await live(path, { steps: [click('a')] });
    const report = await live(path, { steps: [click('button')] });
    expect([report.simplifiedDOM, noticesOf(report)]).toEqual([
      expect.stringContaining('>1<'),
      expect.stringContaining('had to be stopped'),
    ]);
  });
});

test('between calls the page is still under the guard', async () => {
  const [inside, outside] = await Promise.all([serve({ '/tried': '' }), serve({ '/': 'Outside' })]);
  inside.routes['/'] = page(
    `<h1>Inside</h1><script>setTimeout(()=>fetch('${outside.url}').catch(()=>{location='${outside.url}';navigator.sendBeacon('/tried')}),1500)</script>`,
  );
  await withInspector({ only: `localhost:${inside.port}` }, async (look) => {
    const args = { url: inside.url, live: true, screenshot: false };
    await look(args);
    await eventually(() => inside.requests.some(({ url }) => url === '/tried'));
    const report = await look(args);
    expect([report.simplifiedDOM, outside.requests]).toEqual([expect.stringContaining('Inside'), []]);
    expect(report.failedRequests[0].failure).toMatch(/^blocked/);
  }).finally(() => Promise.all([inside.close(), outside.close()]));
});

describe('on Vite', () => {
  let vite, inspector;
  let shades = 0;
  const look = async (args = {}) =>
    (
      await inspector.look(INTERACT_ARGUMENTS, {
        url: vite.url,
        live: true,
        screenshot: false,
        maxDomChars: 20_000,
        ...args,
      })
    ).report;
  const change = (file, from, to) =>
    writeFileSync(join(vite.root, file), readFileSync(join(vite.root, file), 'utf8').replace(from, to));
  beforeAll(async () => {
    vite = await startVite('vite-react');
    inspector = newInspector({ root: vite.root });
    await look({ steps: [type('input', 'Iv')] });
  });
  afterAll(() => Promise.all([inspector.close(), vite.stop()]));

  test('a look sent as a file is saved shows the edit, and keeps the state', async () => {
    for (let round = 0; round < 5; round++) {
      change('src/App.jsx', /<h1>.*</, `<h1>Round ${round}<`);
      const { simplifiedDOM, notices } = await look({ screenshot: true });
      expect([simplifiedDOM, notices]).toEqual([expect.stringMatching(`Round ${round}.*value="Iv"`), undefined]);
    }
    change('src/app.css', '640px', '3000px');
    const { changes, findings } = await look({ include: ['changes'] });
    expect(changes.introduced).toEqual([expect.stringContaining('viewport-overflow')]);
    expect(findings[0]).toMatchObject({ source: 'src/App.jsx:13:7', rule: expect.stringContaining('src/app.css') });
  });

  test.each([0, 5, 15, 25, 40, 80])(
    'the picture is of the page that the DOM is of, when it changes %d ms after an edit',
    async (ms) => {
      const [colour, channels] = [
        ['#f00', 'r'],
        ['#0f0', 'g'],
        ['#00f', 'b'],
      ][shades++ % 3];
      const paint = `setTimeout(() => { document.documentElement.style.background = document.title = '${colour}' }, ${ms});`;
      change('src/App.jsx', /^(setTimeout.*\n)?/, `${paint}\n`);
      const { report, images } = await inspector.look(INTERACT_ARGUMENTS, { url: vite.url, live: true });
      const { height, colourAt } = decode(images[0]);
      expect([report.summary.pageTitle, colourAt(5, height - 5)]).toEqual([colour, channels]);
      change('src/App.jsx', /^setTimeout.*\n/, '');
      await look();
    },
  );

  test('a broken edit shows its overlay or error, which the next edit takes away', async () => {
    change('src/App.jsx', '<h1>', '<h1>{1 +}');
    expect((await look()).overlay.tool).toBe('vite');
    change('src/App.jsx', '{1 +}', '{wilted}');
    const thrown = await look();
    expect([thrown.overlay, thrown.uncaughtPageErrors[0]]).toEqual([
      undefined,
      expect.stringContaining('src/App.jsx:12'),
    ]);
    change('src/App.jsx', '{wilted}', 'Cured ');
    const cured = await look({ include: ['changes'] });
    expect(cured).toMatchObject({
      uncaughtPageErrors: [],
      consoleLogs: [],
      simplifiedDOM: expect.stringContaining('Cured'),
    });
    expect(cured.changes.fixed.join()).toContain('wilted is not defined');
  });

  test('a full reload, an edit of the API, and a file that brought no update, are each told', async () => {
    change('index.html', /<title>.*</, '<title>Edited<');
    const reloaded = await look();
    expect([reloaded.summary.pageTitle, reloaded.notices]).toEqual(['Edited', [expect.stringContaining('is lost')]]);
    writeFileSync(join(vite.root, 'server.js'), '');
    expect(noticesOf(await look())).toContain('It was reloaded');
    writeFileSync(join(vite.root, 'src/unused.js'), '');
    expect(noticesOf(await look())).toContain('no update for 1 saved file');
  });
});
