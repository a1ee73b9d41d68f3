// What a look says unasked, and what it leaves out.
import { PROBE_KEY } from '../../src/browser/settle/probe-names.js';
import { page, useHarness } from '../support/harness.js';

const h = useHarness({ 'allow-evaluate': true });
let sessions = 0;

/** A live page, and a look at it after running some code there. */
async function open(body, args = {}) {
  const [path, session] = [h.add(page(body)), `s${++sessions}`];
  const look = async (more = {}) => (await h.reply(path, { live: true, session, screenshot: false, ...more })).report;
  const first = await look(args);
  return { first, look, after: (value, more = {}) => look({ steps: [{ action: 'evaluate', value }], ...more }) };
}
const partsOf = ({ simplifiedDOM }) => simplifiedDOM.replace(/^<!-- Only the .*? -->/, '');
const FILLER = `<footer>${'<p>Some other text</p>'.repeat(20)}</footer>`;

describe('the DOM of a live follow-up', () => {
  const LIST = `<h1 id="title">Plants</h1><ul id="list"><li>Fern</li><li>Ivy</li><li>Moss</li></ul>${FILLER}`;
  test.each([
    ['a text', `title.firstChild.data = 'Pots'`, '<!-- #title --><h1 id="title">Pots</h1>'],
    ['a class', `list.className = 'wide'`, '<!-- #list --><ul id="list" class="wide"><!-- 3 kept --></ul>'],
    [
      'a new item',
      `list.children[1].before(Object.assign(document.createElement('li'), { textContent: 'Oak' }))`,
      '<!-- #list --><ul id="list"><!-- 1 kept --><li>Oak</li><!-- 2 kept --></ul>',
    ],
    ['a lost item', 'list.children[0].remove()', '<!-- #list --><ul id="list"><!-- 2 kept --><!-- 1 removed --></ul>'],
    [
      'another order',
      'list.append(list.children[0])',
      '<!-- #list --><ul id="list"><li>Ivy</li><li>Moss</li><li>Fern</li></ul>',
    ],
    [
      'a popup beside another change',
      `title.hidden = true; document.body.append(document.createElement('hr'))`,
      '<!-- body --><body><!-- 3 kept --><hr></body><!-- #title --><h1 id="title" hidden>Plants</h1>',
    ],
  ])('holds only %s', async (_, code, parts) => expect(partsOf(await (await open(LIST)).after(code))).toBe(parts));

  test('says when nothing changed, and is whole when asked for, after a reload, or with another selector', async () => {
    const { first, look, after } = await open(LIST);
    expect((await after('list.innerHTML += ""')).simplifiedDOM).toMatch(/^<!-- The DOM is as in the last look.*-->$/);
    expect((await look({ maxDomChars: 5000 })).simplifiedDOM).toBe(first.simplifiedDOM);
    expect((await look({ steps: [{ action: 'reload' }] })).simplifiedDOM).toBe(first.simplifiedDOM);
    expect((await after(`title.firstChild.data = 'Pots'`, { selector: '#list' })).simplifiedDOM).toContain(
      '<li>Fern</li>',
    );
    expect(partsOf(await look())).toContain('>Pots<');
  });

  test('masks a secret, and lets no selector end its comment', async () => {
    const { after } = await open(
      `<input type="password" value="hunter2-hunter2"><p data-testid="a-->b">x</p><p>y</p>${FILLER}`,
    );
    const parts = partsOf(
      await after(`document.querySelector('p').textContent = document.querySelector('input').value`),
    );
    expect(parts).toMatch(/^<!--((?!-->).)*--><p data-testid="a--&gt;b">\[masked\]<\/p>$/);
  });
});

test('a large DOM is abridged further unless a budget is given', async () => {
  const body = `<p id="radix-_r_1_" class="p-2 md:p-4 hover:p-8 data-[open]:p-1">Row</p>`.repeat(400);
  const [brief, asked] = [
    await h.look(body, { screenshot: false }),
    await h.look(body, { screenshot: false, maxDomChars: 20_000 }),
  ];
  expect([brief.simplifiedDOM.length <= 10_000, asked.simplifiedDOM.length > 10_000]).toEqual([true, true]);
  expect(brief.simplifiedDOM).toMatch(/<p class="p-2 md:p-4">Row.*DOM truncated at 10000 characters/);
  expect(asked.simplifiedDOM).toContain('hover:p-8');
});

test('changes comes unasked, in brief and with no picture, once there is an earlier look', async () => {
  const list = (style, more = '') => page(`<style>li{${style}}</style><ul>${'<li>Fern</li>'.repeat(6)}</ul>${more}`);
  const path = h.add(list('', '<script>console.error("old")</script>'));
  expect((await h.reply(path)).report.changes).toBeUndefined();
  h.site.routes[path] = list('width:3000px');
  const { report, images } = await h.reply(path);
  expect(report.changes).toMatchObject({
    baseline: true,
    against: expect.stringMatching(/^the look of \d+ s ago$/),
    elements: [{ change: 'resized', count: 6, detail: expect.stringContaining('width: auto became 3000px') }],
    fixed: ['console error: old'],
    introduced: expect.arrayContaining([expect.stringMatching(/^viewport-overflow/)]),
  });
  expect([images.length, report.summary.findings > 0, report.findings[0].text]).toEqual([
    1,
    true,
    expect.stringMatching(/^Fern/),
  ]);
});

test('mocks last on a live page until they are replaced, and each look says so', async () => {
  h.site.routes['/name'] = 'real';
  const { look } = await open(
    `<p>a</p><script>fetch('/name').then((r) => r.text()).then((name) => document.title = name)</script>`,
    { mocks: [{ url: '/name', body: 'test' }] },
  );
  const steps = [{ action: 'reload' }];
  await look();
  const [kept, dropped] = [await look({ steps }), await look({ steps, mocks: [] })];
  expect(
    [kept, dropped].map(({ summary, notices }) => [summary.pageTitle, String(notices).includes('mocks still answer')]),
  ).toEqual([
    ['test', true],
    ['real', false],
  ]);
});

test('blocked pictures from one host are one row, and their notice is given once', async () => {
  const { first, look } = await open(
    Array.from({ length: 10 }, (_, at) => `<img src="https://avatars.invalid/${at}.png" width="40" height="40">`).join(
      '',
    ),
  );
  expect([first.summary.failedRequests, first.failedRequests.map(({ failure }) => failure)]).toEqual([
    10,
    [expect.stringMatching(/^blocked.*9 more pictures/)],
  ]);
  expect([first, await look()].map(({ notices }) => String(notices).includes('Grey boxes'))).toEqual([true, false]);
});

describe('a quick loop that has outlasted a wait', () => {
  const PENDING = `window[Symbol.for('${PROBE_KEY}')].check(1000)`;
  test.each([
    ['an interval', 'setInterval(() => {}, 300)'],
    ['a chain of timeouts', '(function tick() { setTimeout(tick, 300) })()'],
  ])('is not waited for again, unlike a new one: %s', async (_, loop) => {
    const { after } = await open(`<p>a</p><script>${loop}</script>`);
    expect((await after(PENDING)).steps[0].result).not.toContain('timer');
    expect((await after(`${loop}; ${PENDING}`)).steps[0].result).toContain('timer');
  });

  test('is waited for while it plays out what a step began', async () => {
    const { after } = await open(
      `<p id="o">a</p><script>queue = []; setInterval(() => queue.length && o.append(queue.shift()), 60)</script>`,
    );
    expect((await after(`queue.push(...'Ready')`)).simplifiedDOM).toContain('aReady');
  });

  test('does not hide a debounce that was pending then, and is set again', async () => {
    const { after } = await open(
      `<p id="o">a</p><script>n = 0; function save() { o.textContent = 'Saved ' + ++n } setTimeout(save, 9000); setInterval(() => {}, 300)</script>`,
    );
    expect((await after('setTimeout(save, 400)')).simplifiedDOM).toContain('Saved');
  });
});
