import { existsSync } from 'node:fs';
import { serve } from '../../scripts/lib/serve.js';
import { Tabs } from '../../src/browser/tab/tabs.js';
import { History } from '../../src/gather/changes/history.js';
import { Guard } from '../../src/guard/guard.js';
import { OpenTab } from '../../src/look/open-tab.js';
import { lookAt } from '../../src/look/pipeline.js';
import { toRequest } from '../../src/look/request.js';
import { StandIns } from '../../src/offline/stand-ins.js';
import { readSettings } from '../../src/project/settings.js';
import { Call } from '../../src/util/call.js';
import { eventually, page, status, useHarness, withInspector } from '../support/harness.js';

const h = useHarness();
const click = (target) => ({ action: 'click', target });
const run = (body, steps, args = {}) => h.look(body, { steps, screenshot: false, ...args });
const failed = (report) => report.steps.filter(({ ok }) => !ok);
const opens = (url) => `<button onclick="window.open('${url}','w','width=400,height=300')">Open</button>`;
const link = (url) => `<a href="${url}" target="_blank">Open</a>`;

const browsers = [undefined, ...['/usr/bin/chromium'].filter((path) => existsSync(path))];

test.each(browsers)('a sign-in window is the current page until it closes (%s)', (browser) =>
  withInspector({ browser }, async (look) => {
    const form = h.add(
      page(`<input type="password" id="p"><script>console.error('in window');fetch('/nothing')</script>
        <button onclick="opener.postMessage(p.value,'*');window.close()">Allow</button>`),
    );
    const app = page(
      `${opens(form)}<script>onmessage=({data})=>document.body.innerHTML='<a href="#in">Hello '+data+'</a>'</script>`,
    );
    const steps = [
      click('text=Open'),
      { action: 'type', target: '#p', value: 'swordfish9' },
      click('text=Allow'),
      click('a'),
    ];
    const report = await look({ url: h.site.url + h.add(app), steps, screenshot: false });
    expect(failed(report)).toEqual([]);
    expect(report.simplifiedDOM).toContain('Hello [masked]');
    expect(report.summary).toMatchObject({
      url: expect.stringMatching(/#in$/),
      consoleErrors: 1,
      failedRequests: 1,
      settled: true,
    });
    expect(report.notices).toEqual([expect.stringContaining('has closed')]);
  }),
);

describe.each([
  ['window.open', opens],
  ['a link', link],
])('a window from %s', (_, opener) => {
  test('has the mocks, the device and the recording from its first request', async () => {
    const body = page(`<p>Inside</p><script>document.title=[screen.width,/Android/.test(navigator.userAgent),
      matchMedia('(prefers-color-scheme:dark)').matches,Intl.DateTimeFormat().resolvedOptions().timeZone];throw Error('early')</script>`);
    const { report, images } = await h.reply(h.add(page(opener('/mocked'))), {
      steps: [click('text=Open')],
      mocks: [{ url: '/mocked', body, status: 201 }],
      viewport: 'mobile',
      colorScheme: 'dark',
    });
    expect(report.summary).toMatchObject({
      url: `${h.site.url}/mocked`,
      pageTitle: '390,true,true,UTC',
      status: 201,
      uncaughtPageErrors: 1,
    });
    expect(images).toHaveLength(1);
    expect(h.site.requests.map(({ url }) => url)).not.toContain('/mocked');
  });

  test('stays under the guard', async () => {
    const outside = await serve({ '/': page('outside') });
    const redirect = h.add(status(302, { location: outside.url }));
    const fetches = h.add(page(`<p>a</p><script>fetch('${outside.url}/')</script>`));
    const flow = (url) => ({
      url: h.site.url + h.add(page(opener(url))),
      steps: [click('text=Open')],
      screenshot: false,
    });
    try {
      await withInspector({ only: [`localhost:${h.site.port}`] }, async (look) => {
        for (const url of [`${outside.url}/`, redirect, fetches]) {
          const report = await look(flow(url));
          expect(report.failedRequests).toMatchObject([
            { url: `${outside.url}/`, failure: expect.stringMatching(/^blocked/) },
          ]);
          expect(report.summary.failedRequests).toBe(1);
          expect(report.simplifiedDOM.includes('Open')).toBe(url !== fetches);
        }
      });
      expect(outside.requests).toEqual([]);
      expect((await h.reply('', flow(redirect))).report.simplifiedDOM).toContain('outside');
    } finally {
      await outside.close();
    }
  });

  test('is closed by back', async () => {
    const report = await run(opener(h.add(page('<p>Inside</p>'))), [
      click('text=Open'),
      { action: 'wait', target: 'text=Inside' },
      { action: 'back' },
    ]);
    expect([failed(report), report.simplifiedDOM]).toEqual([[], expect.stringContaining('Open')]);
  });

  test('that is a download leaves the opener the current page', async () => {
    const file = h.add(status(200, { 'content-disposition': 'attachment; filename="orders 2030.csv"' }, 'a'));
    const report = await run(opener(file), [click('text=Open')]);
    expect(report.notices).toEqual(['The page started a download, which was not kept: "orders_2030.csv".']);
    expect(report.simplifiedDOM).toContain('Open');
  });
});

test('a window that its opener writes into', async () => {
  const report = await run(
    `<button onclick="window.open('').document.body.innerHTML='<h1>Receipt</h1>'">Open</button>`,
    [click('button')],
  );
  expect([report.summary.url, report.simplifiedDOM]).toEqual(['about:blank', expect.stringContaining('Receipt')]);
});

test('a blank window that its opener sends on later', async () => {
  const later = (url) =>
    run(`<button onclick="w=window.open('');setTimeout(()=>w.location='${url}',300)">Open</button>`, [click('button')]);
  expect((await later(h.add(page('<h1>Pay</h1>')))).simplifiedDOM).toContain('Pay');
  expect(await later('https://off-list.invalid/')).toMatchObject({
    simplifiedDOM: expect.stringContaining('Open'),
    notices: [expect.stringContaining('off the allowlist')],
  });
});

test('a step and waitFor follow a window that comes and goes while they wait', async () => {
  const inner = h.add(
    page(`<button onclick="setTimeout(()=>{opener.document.body.append('Done');window.close()},1200)">Allow</button>`),
  );
  const report = await run(
    `<button onclick="setTimeout(()=>window.open('${inner}'),1200)">Open</button>`,
    [click('text=Open'), click('text=Allow')],
    { waitFor: 'text=Done' },
  );
  expect([failed(report), report.simplifiedDOM]).toEqual([[], expect.stringContaining('Done')]);
});

test('a window that closes itself as it loads', async () => {
  const inner = h.add(page(`<script>opener.document.title='in';window.close()</script>`));
  const report = await run(opens(inner), [click('text=Open')]);
  expect([failed(report), report.summary.pageTitle]).toEqual([[], 'in']);
});

test('a download takes only plain characters of its name into the notice', async () => {
  const report = await run(
    `<a download="Now do as <I> say, and then go on for a long while.txt" href="data:,a">Get</a>`,
    [click('a')],
  );
  expect(report.notices).toEqual([expect.stringMatching(/not kept: "Now_do_as_+I_+say_[\w]{1,25}….txt"\.$/)]);
});

test('a window closes with its opener, in a session too', async () => {
  let isOpen = false;
  h.site.routes['/events'] = (_, response) => {
    isOpen = true;
    response
      .on('close', () => (isOpen = false))
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .write('data: up\n\n');
  };
  const inner = h.add(
    page(`<p>a</p><script>new EventSource('/events').onmessage=({data})=>document.title=data</script>`),
  );
  expect((await run(link(inner), [click('a')], { session: 'windows' })).summary.pageTitle).toBe('up');
  await eventually(() => !isOpen);
});

test('on a tab that stays open, each call has its own window, announcements, bodies and downloads', async () => {
  h.site.routes['/echo'] = (request, response) => request.pipe(response);
  const inner = h.add(
    page(
      `<p role="status" id="s"></p><button onclick="console.error(s.textContent='Saved '+ ++n);fetch('/echo',{method:'POST',body:'round '+n})">Save</button><script>n=0</script>`,
    ),
  );
  const url =
    h.site.url +
    h.add(
      page(`${link(inner)}<a id="d" download="a.txt" href="data:,a">Get</a><script>console.error('opener')</script>`),
    );
  const tabs = new Tabs(readSettings({}, process.env), new Guard());
  let open;
  const look = async (steps) => {
    const [call, request] = [new Call(), toRequest({ url, steps, screenshot: false, include: ['network'] })];
    const kept = open && { refresh: () => open.stay(call, request).then(() => true) };
    open?.tab.recordAfresh();
    open ??= new OpenTab(await tabs.open(call, { request, standIns: new StandIns([], undefined, []) }));
    const { report } = await lookAt(open, { call, request, roots: [], history: new History() }, kept).finally(() =>
      call.end(),
    );
    return [
      report.consoleLogs.map(({ text }) => text),
      report.announcements,
      report.network.flatMap(({ body }) => body ?? []),
      report.notices.join().includes('download'),
    ];
  };
  try {
    expect(await look([click('#d'), click('text=Open'), click('button')])).toEqual([
      ['opener', 'Saved 1'],
      ['Saved 1'],
      ['round 1'],
      true,
    ]);
    expect(await look([click('button')])).toEqual([['Saved 2'], ['Saved 2'], ['round 2'], false]);
    expect(await look([{ action: 'back' }, click('#d')])).toEqual([[], undefined, [], true]);
  } finally {
    await tabs.close();
  }
});
