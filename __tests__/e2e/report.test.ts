import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from '../../scripts/lib/serve.js';
import { ReportFiles } from '../../src/check/files.js';
import { runCheck } from '../support/cli.js';
import { BROWSERS, launchUnguarded } from '../support/escapes.js';
import { page } from '../support/harness.js';
import { writeFiles } from '../support/registry.js';

const SLOW = 180_000;
const folder = mkdtempSync(join(tmpdir(), 'report-'));
let site, browser, tab;
beforeAll(async () => {
  [site, browser] = await Promise.all([serve({}, { folder }), launchUnguarded(BROWSERS[0])]);
  tab = await browser.newPage();
  await tab.setViewport({ width: 1200, height: 700 });
});
afterAll(async () => {
  await Promise.all([site.close(), browser.close()]);
  rmSync(folder, { recursive: true });
});

function shop({ card = '', button = 'navy', script = '', missing = '' }) {
  const body = (name) => `<h1>${name}</h1><button>Buy</button><div style="height: 900px"></div>
    <div class="card"><p>First</p></div><p>Between</p><div class="card"><p>Second</p></div>${missing}<script src="app.js"></script>`;
  writeFiles(folder, {
    ...Object.fromEntries(
      ['a', 'b'].map((name) => [`${name}.html`, page(body(name), '<link rel="stylesheet" href="app.css">')]),
    ),
    'app.css': `button { color: ${button} }\n.card {\n  border: 1px solid;${card}\n}\n`,
    'app.js': script,
    'flows.json': JSON.stringify([{ name: 'Buying', url: '/a.html', steps: [{ action: 'hover', target: 'h1' }] }]),
  });
}
const FLAGS = ['--viewport=400x500', '--full-page', '--baseline=known', '--scenarios=flows.json', '--out=out'];
const check = (...flags) => runCheck(['--base-url', site.url, 'a.html', 'b.html', ...FLAGS, ...flags], folder);
const open = () => tab.goto(`${site.url}/out/report.html`);
const shown = (selector) =>
  tab.$$eval(selector, (all) => all.filter((at) => at.checkVisibility()).map((at) => at.textContent));

test(
  'three edits are three causes, breakage first, everywhere that a run is told',
  async () => {
    shop({ missing: '<script>console.error("Old fault")</script>' });
    expect((await check('--update')).code).toBe(0);
    shop({ card: '\n  min-width: 600px;', button: 'maroon', script: 'console.error("No stock")' });
    const { code, log } = await check('--annotations', '--header', 'X-Key: hunter2-9x');
    const { causes } = JSON.parse(readFileSync(join(folder, 'out/report.json'), 'utf8'));
    expect([code, ...causes.map(({ source, pages, fails }) => [source, pages.length, fails])]).toEqual([
      1,
      ['app.js:1:9', 3, true],
      ['app.css:4', 3, true],
      ['app.css:1', 3, true],
    ]);
    expect(causes[1].edits).toMatchObject([{ file: 'app.css', old: expect.stringContaining('min-width') }]);
    expect(log.match(/^::error file=[\w.]+,line=\d/gm)).toEqual([
      '::error file=app.js,line=1',
      '::error file=app.css,line=4',
      '::error file=app.css,line=1',
    ]);
    expect(log).toContain('New: 3 causes');
  },
  SLOW,
);

test('the report says what it is of and how to accept it, and pictures a fault on a later screen', async () => {
  await open();
  expect((await shown('header')).join()).toMatch(
    /\d{4}-\d\d-\d\d.*baseline known.*vibelens check .* --header '\[masked\]' .*--update/s,
  );
  expect(await shown('h2')).toEqual(['New (3)', 'Fixed (1)', 'Pages (3)']);
  expect(await shown('#page-2 summary')).toEqual([expect.stringContaining('Buying')]);
  expect((await shown('#page-0 .shot')).length).toBeGreaterThan(1);
  expect(
    await tab.$$eval('#page-0 .box', (all) => all.some((box) => getComputedStyle(box).borderRightWidth === '0px')),
  ).toBe(true);
  await tab.click('#page-0 [value=outlines]');
  expect(await shown('#page-0 .box')).toEqual([]);
});

test('filters hold for headings and for each problem, after Back too, and can be cleared', async () => {
  await open();
  await tab.type('[name=text]', 'stock maroon');
  expect(await shown('.card')).toEqual([]);
  await tab.click('[type=reset]');
  await tab.select('[name=category]', 'errors');
  await tab.select('[name=page]', `${site.url}/b.html`);
  const filtered = async () => [await shown('h2'), (await shown('#page-1 .words li')).length];
  expect(await filtered()).toEqual([['New (1 of 3)', 'Pages (1 of 3)'], 1]);
  await tab.goto(`${site.url}/a.html`);
  await tab.goBack();
  await tab.waitForFunction(() => document.querySelector('[role=status]').textContent);
  expect((await filtered())[0]).toEqual(['New (1 of 3)', 'Pages (1 of 3)']);
  await tab.click('[type=reset]');
  await tab.waitForFunction(() => !document.querySelector('.card[hidden]'));
});

test(
  '--update turns the red run green',
  async () => {
    await check('--update');
    expect((await check()).code).toBe(0);
    await open();
    expect(await shown('h2')).toEqual(['Accepted (2)', 'Pages (3)']);
  },
  SLOW,
);

test('without a baseline, a problem below the first screen has a picture, and one of accessibility a marker and an action', async () => {
  writeFiles(folder, { 'c.html': page('<main><h1>Top</h1><div style="height: 2000px"></div><input></main>') });
  await runCheck([`${site.url}/c.html`, '--fail-on=accessibility', '--out=out'], folder);
  await open();
  expect([(await shown('.shot')).length, (await shown('.shot + .shot .box')).length]).toEqual([2, 1]);
  expect(await shown('.words dt')).toContain('to do');
  const width = () => tab.$eval('.shot img', (image) => image.clientWidth);
  expect(await width()).toBeLessThan(1000);
  await tab.click('[value=large]');
  expect(await width()).toBe(1920);
});

test('a report keeps to its size limits, and says what it leaves out', async () => {
  const problems = Array.from({ length: 301 }, (_, at) => ({
    category: 'errors',
    message: `Fault ${'x'.repeat(at)}`,
    fails: true,
  }));
  const results = ['passed', 'failed'].map((outcome, at) => ({
    url: outcome,
    viewport: 'desktop',
    outcome,
    problems: at ? problems : [],
    notices: [],
    durationMs: 1,
  }));
  const files = await ReportFiles.create(join(folder, 'out'));
  for (const [at, result] of results.entries())
    await files.add(at, result, [{ data: 'A'.repeat(16e6), width: 9, height: 9, caption: '' }]);
  await files.finish(results, [], { date: '' });
  await open();
  expect([(await shown('article')).length, (await shown('#page-1 .shot')).length]).toEqual([300, 1]);
  expect(await tab.$eval('#page-0', (card) => card.textContent)).toContain('no room for these pictures');
});

test(
  'check takes --vary, and a baseline finds a relation that no longer holds, as polish',
  async () => {
    const write = (colour) =>
      writeFiles(folder, {
        'd.html': page(`<p style="color: ${colour}">Shipping is free</p><p style="width: 600px">Sale</p>`),
      });
    const run = async (...flags) =>
      (await runCheck([`${site.url}/d.html`, '--viewport=800x400', ...flags], folder)).results[0].problems;
    write('#333');
    expect(await run('--vary=mobile')).toMatchObject([
      { fails: true, message: expect.stringMatching(/^viewport-overflow .*: under mobile, /) },
    ]);
    await run('--baseline=pale', '--update');
    write('#bbb');
    expect(await run('--baseline=pale')).toMatchObject([
      { category: 'visual', fails: true },
      { category: 'polish', kind: 'lost-contrast', fails: false },
    ]);
    await run('--baseline=pale', '--update');
    expect(await run('--baseline=pale')).toEqual([]);
  },
  SLOW,
);

test('a fault that fails is not folded into one that does not', async () => {
  site.routes['/veil'] = page('<button>Add</button><div style="position: fixed; inset: 0"></div>');
  const { code, results } = await runCheck([`${site.url}/veil`], folder);
  expect([code, results[0].problems.map(({ kind, fails }) => `${kind} ${fails}`)]).toEqual([
    1,
    ['covered-control true', 'dead-page false'],
  ]);
});
