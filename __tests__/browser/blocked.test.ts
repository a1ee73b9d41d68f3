import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { assess, loggedProblems } from '../../src/check/problems.js';
import { Sieve } from '../../src/report/problems.js';
import { createMasker } from '../../src/util/mask.js';
import { page, useHarness } from '../support/harness.js';

const cache = join(tmpdir(), `no-cache-${process.pid}`);
const h = useHarness({ root: cache, 'vendor-dir': cache });

const sheet = (url) => `<link rel="stylesheet" href="${url}">`;
const font = (family) => sheet(`https://fonts.googleapis.com/css2?family=${family}`);
const CHART = '<script src="https://cdn.jsdelivr.net/npm/chart.js"></script>';
const named = ({ findings = [] }) => findings.map(({ kind, selector }) => `${kind} ${selector}`);
const boxOf = async (html, selector) => (await h.look(html, { selector, screenshot: false })).focus.box.slice(2);

test("an error that follows from a blocked script does not fail check, and the app's own does", async () => {
  const verdict = async (code) => {
    const path = h.add(page(`Text${CHART}<script>new Chart()</script><script>${code}</script>`));
    const outcome = await h.reply(path);
    expect(outcome.report.notices[0]).toContain(`\`vibelens vendor ${h.site.url}${path} --yes --vendor-dir ${cache}\``);
    const criteria = { failOn: ['errors', 'requests', 'layout'], ignore: [] };
    const { problems } = assess(loggedProblems(outcome.look, criteria), criteria, new Sieve([], createMasker([])));
    return problems.flatMap(({ fails, message }) => (fails ? message : []));
  };
  expect(await verdict('')).toEqual([]);
  expect(await verdict('drawChart()')).toEqual(['ReferenceError: drawChart is not defined']);
});

test('a template is held back when its library is blocked, and a leaked value is not', async () => {
  const report = await h.look(
    '<p>Hi {{ name }}</p><p id="own">Total: NaN</p><script src="https://unpkg.com/vue@3"></script>',
  );
  expect([named(report), report.notices.join()]).toEqual([
    ['broken-text #own'],
    expect.stringContaining('Held back 1 finding'),
  ]);
});

test('every live look holds back what the first did, and the stand-ins are added once', async () => {
  const path = h.add(
    page(`${font('Space+Mono')}<p>Hi {{ name }}</p><script src="https://unpkg.com/vue@3"></script>
      <button onclick="document.title=[document.fonts.size,document.adoptedStyleSheets.length]">Count</button>`),
  );
  const look = async () => (await h.reply(path, { live: true, steps: [{ action: 'click', target: 'button' }] })).report;
  const reports = [await look(), await look(), await look()];
  expect(reports.map(named)).toEqual([[], [], []]);
  expect(reports[2].notices.join()).toContain('Held back 1 finding');
  expect(reports[2].summary.pageTitle).toBe(reports[1].summary.pageTitle);
});

test('an icon whose font is blocked is held back', async () => {
  const report =
    await h.look(String.raw`<style>@font-face { font-family: Icons; src: url(https://fonts.invalid/icons.woff2) }
    i::before { font-family: Icons; content: '\f8a1' }</style><p>Orders <i></i></p>`);
  expect([named(report), report.notices.join()]).toEqual([[], expect.stringContaining('Held back 1 finding')]);
});

test('a blocked tracker excuses no blank page', async () => {
  expect(named(await h.look('<script src="https://tracker.invalid/t.js"></script>'))).toEqual(['blank-page body']);
});

test('a page that is blank because it missed a script from any host is held back', async () => {
  const html = '<script src="https://assets.invalid/react.js"></script><script>React.createElement("p")</script>';
  expect(named(await h.look(html))).toEqual([]);
});

test('text that floats over what a blocked library would draw is held back', async () => {
  const text = (id, style) => `<p id="${id}" style="color:#fff;${style}">Drag to orbit</p>`;
  const report = await h.look(`Text${CHART}${text('own', '')}${text('over', 'position:absolute;top:200px')}`);
  expect(named(report)).toEqual(['invisible-text #own']);
});

test("findings that a blocked stylesheet's classes or reset may cure are held back, in the sweep too", async () => {
  const body = `<div class="table-responsive"><p id="wrapped" style="width:900px">Wide</p></div>
    <p id="padded" style="width:100%;padding:20px;background:#eee">Padded</p><p id="own" style="width:700px;background:#eee">Banner</p>`;
  const args = { viewport: 'mobile', screenshot: false };
  expect(named(await h.look(body, args))).toHaveLength(3);
  const report = await h.look(sheet('https://styles.invalid/a.css') + body, { ...args, include: ['responsive'] });
  expect(named(report)).toEqual(['viewport-overflow #own']);
  expect([...new Set(report.responsive.map(({ selector }) => selector))]).toEqual(['#own']);
}, 60_000);

test("a blocked widget's stylesheet holds back only that widget's findings", async () => {
  const wide = (id, classes) => `<p id="${id}" class="${classes}" style="width:900px;background:#eee">Wide</p>`;
  const body = `<style>.own { color: #111 }</style><main class="own group">${wide('own', 'own')}${wide('widget', 'map-pane')}${'<i class="own"></i>'.repeat(200)}</main>`;
  expect(
    named(await h.look(sheet('https://styles.invalid/a.css') + body, { viewport: 'mobile', screenshot: false })),
  ).toEqual(['viewport-overflow #own']);
});

test('a blocked typeface gets a font of its class and size, and only a near miss is held back', async () => {
  const text = 'the quick brown fox jumps over it';
  // Space Mono's characters are 0.612 em wide, and its lines 1.481 em tall.
  const [width, height] = await boxOf(
    `${font('Space+Mono')}<span id="a" style="font:100px 'Space Mono'">iiiiiiiiii</span>`,
    '#a',
  );
  expect([Math.abs(width - 612) < 12, Math.abs(height - 148) < 3]).toEqual([true, true]);
  const box = (id, px) =>
    `<p id="${id}" style="font:40px 'Space Mono';width:${px}px;white-space:nowrap;overflow:hidden">${text}</p>`;
  const report = await h.look(font('Space+Mono') + box('near', 775) + box('far', 400));
  expect([named(report), report.notices.join()]).toEqual([
    ['clipped-text #far'],
    expect.stringContaining('Held back 1'),
  ]);
});

test("a font file that the page's own stylesheet names falls back to its class, not to Times", async () => {
  const style = `<style>@font-face{font-family:'Brand Mono';src:url(https://fonts.invalid/a.woff2)}</style>`;
  const [width] = await boxOf(`${style}<span id="a" style="font:100px 'Brand Mono'">iiiiiiiiii</span>`, '#a');
  expect(Math.round(width / 100)).toBe(6);
});

test('an icon that is a word takes the room of its sign', async () => {
  const html = `${font('Material+Icons')}<span id="a" class="material-icons">account_circle</span>`;
  expect(await boxOf(html, '#a')).toEqual([24, 24]);
});

test.each([
  ['src="https://pictures.invalid/a.jpg" width="300" height="200"', [300, 200]],
  ['src="https://pictures.invalid/a.jpg" style="width:120px;height:90px"', [120, 90]],
  ['src="https://pictures.invalid/a.jpg" width="300" height="200" style="width:600px;height:auto"', [600, 400]],
  ['src="https://pictures.invalid/640x480.jpg"', [640, 480]],
  ['src="https://pictures.invalid/a?w=800&h=200" style="width:400px"', [400, 100]],
])('a blocked <img %s> keeps its size', async (attributes, size) => {
  expect(await boxOf(`<img id="a" alt="A long description of it" ${attributes}>`, '#a')).toEqual(size);
});

test('a step meets the stand-ins that the picture will show', async () => {
  const body = `<img alt="" src="https://pictures.invalid/600x400">`;
  const measure = `<button onclick="document.title = document.images[0].height">Measure</button>`;
  const report = await h.look(measure + body, { steps: [{ action: 'click', target: 'button' }], screenshot: false });
  expect(report.summary.pageTitle).toBe('400');
});
