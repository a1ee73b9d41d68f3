import { page, slow, status, useHarness, useTimeLimits } from '../support/harness.js';

const h = useHarness({ 'allow-evaluate': true });
useTimeLimits({ target: 1000, settle: 2500 });
const QUIET = { screenshot: false, maxDomChars: 0, viewport: 'mobile' };
const look = (body, steps?, args = {}) => h.look(body, { ...QUIET, steps, ...args });
const click = (target, value?) => ({ action: 'click', target, value });
const found = ({ findings = [] }) => findings.map(({ kind, selector }) => `${kind} ${selector}`);
const TEXT = `<p>${'The hut on the saddle was locked. '.repeat(12)}</p>`;
const later = (code, ms = 400) => `<script>setTimeout(() => { ${code} }, ${ms})</script>`;

describe('dead-page', () => {
  const BACKDROP = '<div id="veil" style="position: fixed; inset: 0; background: #0008"></div>';
  const app = '<main id="app"><h1>Lists</h1><button id="a">Add</button> <a href="#help">Help</a></main>';
  test.each([
    ['pointer-events', '<style>body { pointer-events: none }</style>', 'body', /pointer-events: none$/],
    ['inert', '<script>app.inert = true</script>', '#app', /it is inert$/],

    ['a leftover cover', '<div id="veil" style="position: fixed; inset: 0"></div>', '#veil', /unseen cover/],
    ['a leftover backdrop', BACKDROP, '#veil', /backdrop with nothing on it/],
    [
      'a scroll lock that stayed',
      '<div style="height: 3000px">Rest</div><style>body { pointer-events: none; overflow: hidden }</style>',
      'body',
      /locked against scrolling/,
    ],
  ])('names %s, once', async (_, fault, selector, detail) => {
    const report = await look(app + fault);
    expect(found(report)).toEqual([`dead-page ${selector}`]);
    expect(report.findings[0].detail).toMatch(detail);
  });

  test.each([
    [
      'an open dialog',
      '<script>app.inert = true</script><div role="dialog" style="position: fixed; inset: 200px 20px; background: #fff"><button>Close</button></div>',
    ],
    [
      'an open menu',
      '<style>body { pointer-events: none }</style><div role="menu" style="position: absolute; top: 200px; pointer-events: auto"><div role="menuitem">Rename</div></div>',
    ],
    [
      'a spinner on a backdrop',
      `${BACKDROP}<div style="position: fixed; top: 300px; left: 170px; padding: 16px; border: 3px solid #fff"></div>`,
    ],
    ['a message on a backdrop', `${BACKDROP}<p style="position: relative; z-index: 1; color: #fff">Saving</p>`],
    ['one control that is switched off', '<style>#a { pointer-events: none }</style>'],
  ])('is silent on %s', async (_, extra) => expect(found(await look(app + extra))).toEqual([]));

  test('names a backdrop that has only faded', async () => {
    const report = await look(
      `${app}<div id="veil" style="position: fixed; inset: 0; opacity: 0; background: #000"></div>`,
    );
    expect(found(report)[0]).toBe('dead-page #veil');
  });

  test('a step says what keeps the mouse away', async () => {
    const report = await look(`${app}<style>body { pointer-events: none }</style>`, [click('#a')]);
    expect(report.steps[0].error).toMatch(/body has pointer-events: none/);
  });
});

describe('request-loop', () => {
  const asking = (next) => `<h1>Rounds</h1><script>
    async function load(n = 0) {
      await (await fetch(${next})).text();
      AGAIN;
    }
    load();</script>`;
  beforeAll(() => void (h.site.routes['/rounds'] = slow(5, '[]')));

  test('gives the count and the line that sends it', async () => {
    const report = await look(asking("'/rounds?t=' + Date.now()").replace('AGAIN', 'load()'));
    expect(report.findings).toEqual([
      expect.objectContaining({
        kind: 'request-loop',
        detail: expect.stringMatching(/^GET .*\/rounds.* was sent \d{2,} times/),
        source: expect.stringMatching(/:3(:\d+)?$/),
      }),
    ]);
  });

  test.each([
    ['a poll', "'/rounds'", 'setTimeout(load, 120)'],
    ['pages of results', "'/rounds?page=' + n", 'if (n < 30) load(n + 1)'],
    ['retries that end', "'/rounds'", 'if (n < 12) load(n + 1)'],
  ])('is silent on %s', async (_, url, again) =>
    expect(found(await look(asking(url).replace('AGAIN', again), undefined, { delay: 1500 }))).toEqual([]),
  );
});

describe('layout-shift', () => {
  const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="600"/>';
  const banner = `top.insertAdjacentHTML('afterend', '<div id="sale" style="height: 120px">Sale</div>')`.replace(
    'top',
    'head',
  );
  const body = `<h1 id="head">Ridge</h1>${TEXT}`;

  test('names a picture with no room, and the ratio that cures it', async () => {
    h.site.routes['/cover.svg'] = slow(400, PICTURE, 'image/svg+xml');
    const report = await look(
      `<style>img { display: block; width: 100% }</style><img id="cover" alt="" src="/cover.svg">${body}`,
    );
    expect(found(report)).toEqual(['layout-shift #cover']);
    expect(report.findings[0]).toMatchObject({
      detail: expect.stringMatching(/grew .* 2\d\d ?px down/),
      fix: expect.stringContaining('aspect-ratio: 4 / 3'),
    });
  });

  test("is silent when the page's own content comes into its frame", async () =>
    expect(found(await look(body + later(banner.replace('120px', '3000px'))))).toEqual([]));

  test('is silent when rows push only their pager', async () => {
    const rows = `head.insertAdjacentHTML('afterend', '<div>${'<p>Order</p>'.repeat(15)}</div>')`;
    const pager = '<div style="height: 200px; background: #eee">Page 1 of 4</div>';
    expect(found(await look(`<h1 id="head">Orders</h1>${pager}${later(rows)}`))).toEqual([]);
  });

  test('is not introduced by a load in which the same element only came later', async () => {
    const path = h.add(page(`${body}<script>${banner}</script>`));
    await h.reply(path, QUIET);
    h.site.routes[path] = page(body + later(banner));
    const { report } = await h.reply(path, QUIET);
    expect([found(report), report.changes.baseline, report.changes.introduced]).toEqual([
      ['layout-shift #sale'],
      true,
      undefined,
    ]);
  });

  test('names what arrived, and not what it pushed', async () => {
    const report = await look(body + later(banner));
    expect(found(report)).toEqual(['layout-shift #sale']);
    expect(report.findings[0].detail).toMatch(/arrived .* 1[23]\d ?px down/);
  });

  test.each(
    [
      [
        'what a click opens',
        `<button onclick="${banner.replaceAll('"', '&quot;')}">More</button>${body}`,
        [click('button')],
      ],
      [
        'a button that joins a row as something else grows',
        `<div id="bar" style="display: flex"><h2 style="margin: 0; height: 40px">Trip</h2></div><p id="gap" style="margin: 0; height: 0"></p>${body}` +
          later(
            `bar.insertAdjacentHTML('beforeend', '<button>Share</button>'); document.styleSheets[0].insertRule('#gap { min-height: 70px }')`,
          ) +
          '<style></style>',
      ],
      [
        'late styles',
        body + later(`document.head.insertAdjacentHTML('beforeend', '<style>h1 { height: 200px }</style>')`),
      ],
      ['room that was kept', `<div id="ad" style="height: 120px"></div>${body}${later('ad.textContent = "Sale"')}`],
      ['content added at the end', body + later(`document.body.insertAdjacentHTML('beforeend', '${TEXT}')`)],
    ].map(([name, html, steps]) => [name, html, steps]),
  )('is silent on %s', async (_, html, steps) => expect(found(await look(html, steps))).toEqual([]));

  test('one that was passed over as the page loaded is not put down to another size', async () => {
    const html =
      `<div id="bar" style="display: flex; flex-wrap: wrap"><h2 style="margin: 0; width: 380px; height: 40px">Trip</h2></div><p id="gap" style="margin: 0; height: 0"></p>${body}<style></style>` +
      later(
        `bar.insertAdjacentHTML('beforeend', '<button style="height: 40px">Share</button>'); document.styleSheets[0].insertRule('#gap { min-height: 70px }')`,
      );
    const report = await look(html, undefined, {
      viewport: 'desktop',
      width: 600,
      height: 600,
      vary: ['mobile'],
      live: true,
    });
    expect([found(report), report.views]).toEqual([[], [{ name: 'mobile' }]]);
  });
});

describe('lost-focus', () => {
  test('names a field that is made anew by each key', async () => {
    const report = await look(
      `<div id="app" oninput="this.innerHTML = '<input id=q aria-label=Find>'"><input id="q" aria-label="Find"></div>`,
      [{ action: 'type', target: '#q', value: 'basil' }],
    );
    expect(found(report)).toEqual(['lost-focus #q']);
  });

  const withDialog = (after) => `<button id="opener" onclick="box.hidden = false; shut.focus()">Rename</button>
    <div id="box" role="dialog" hidden><button id="shut" onclick="box.hidden = true; ${after}">Close</button></div>`;
  test.each([
    ['', ['lost-focus #opener']],
    ["document.getElementById('opener').focus()", []],
  ])('a dialog that closes with "%s"', async (after, expected) =>
    expect(found(await look(withDialog(after), [click('#opener'), click('#shut')]))).toEqual(expected),
  );
});

describe('input', () => {
  const telling = (event, what) => `on${event}="document.title = ${what}"`;
  const ask = (call) => `<button ${telling('click', `String(${call})`)}>Ask</button>`;
  const dialog = (value) => ({ action: 'dialog', value });
  test.each([
    [
      'double-click',
      `<p ${telling('dblclick', 'event.detail')}>Name</p>`,
      [{ action: 'double-click', target: 'p' }],
      '2',
    ],
    [
      'right-click',
      `<p ${telling('contextmenu', 'event.button')}>Name</p>`,
      [{ action: 'right-click', target: 'p' }],
      '2',
    ],
    [
      'a position',
      `<canvas ${telling('click', '[event.offsetX, event.offsetY]')}></canvas>`,
      [click('canvas', '40,25')],
      '40,25',
    ],
    ['a dismissed confirm', ask('confirm()'), [dialog('dismiss'), click('button')], 'false'],
    ['an answer holds once', ask('confirm()'), [dialog('dismiss'), click('button'), click('button')], 'true'],
    ["a prompt's answer", ask('prompt()'), [dialog('Dill'), click('button')], 'Dill'],
    [
      'a card under its own link',
      `<style>a::after { content: ''; position: absolute; inset: 0 }</style>
       <div style="position: relative"><p>Fresh today</p><a href="#" ${telling('click', "'opened'")}>Basil</a></div>`,
      [click('p')],
      'opened',
    ],
    [
      ':has-text() past >>>',
      `<div id="h"></div><script>h.attachShadow({ mode: 'open' }).innerHTML = '<button>No</button><button>Yes</button>';
       h.shadowRoot.addEventListener('click', ({ target }) => (document.title = target.textContent))</script>`,
      [click('#h >>> button:has-text("Yes")')],
      'Yes',
    ],
    [
      'several files',
      `<input type="file" multiple ${telling('change', '[...files].map(({ name }) => name)')}>`,
      [{ action: 'upload', target: 'input', value: 'package.json, README.md' }],
      'package.json,README.md',
    ],
  ])('%s', async (_, body, steps, title) => {
    const report = await look(body, steps);
    expect([report.steps.filter(({ ok }) => !ok), report.summary.pageTitle]).toEqual([[], title]);
  });

  test.each([
    ['<canvas></canvas>', click('canvas', '400,25'), /only 300x150 px/],
    ['<input type="file">', { action: 'upload', target: 'input', value: 'package.json,README.md' }, /only one file/],
  ])('%s refuses what cannot be done', async (body, step, error) =>
    expect((await look(body, [step])).steps[0].error).toMatch(error),
  );

  test('a click takes no value but a position', () =>
    expect(look('<a>Go</a>', [click('a', 'dismiss')])).rejects.toThrow(/no value but a position/));

  test('a press says what has focus', async () => {
    const { steps } = await look('<input id="a"><button id="b">Go</button>', [
      click('#a'),
      { action: 'press', value: 'Tab' },
    ]);
    expect(steps.map(({ focus }) => focus)).toEqual([undefined, '#b']);
  });

  test('timezone holds for one call', async () => {
    const body = '<script>document.title = new Date(0).getHours()</script>Noon';
    const hours = [await look(body, undefined, { timezone: 'asia/tokyo' }), await look(body)];
    expect(hours.map(({ summary }) => summary.pageTitle)).toEqual(['9', '0']);
    await expect(look(body, undefined, { timezone: 'Mars/Base' })).rejects.toThrow(/Europe\/Berlin/);
  });

  test('offline begins once the page has loaded', async () => {
    h.site.routes['/saved'] = status(200);
    const save =
      "fetch('/saved').then(() => 'saved', () => 'failed').then((how) => (document.title = [how, navigator.onLine]))";
    const report = await look(`<button onclick="${save}">Save</button>`, [click('button')], { emulate: ['offline'] });
    expect(report.summary.pageTitle).toBe('failed,false');
  });

  test.each([
    ['navigator.geolocation.getCurrentPosition(() => {}, () => {})', [expect.stringMatching(/asked for geolocation/)]],
    ['Notification.requestPermission()', [expect.stringMatching(/asked for notifications/)]],
    ["navigator.permissions.query({ name: 'geolocation' })", []],
  ])('%s', async (code, notices) => {
    const { report } = await h.reply(h.add(page(`Map<script>${code}</script>`)), QUIET);
    expect(report.notices ?? []).toEqual(notices);
  });
});
