import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { serve } from '../../scripts/lib/serve.js';
import { BROWSERS, launchUnguarded } from '../support/escapes.js';
import { page, useHarness, withInspector } from '../support/harness.js';

const folder = mkdtempSync(join(tmpdir(), 'vibelens-design-'));
const root = join(folder, 'project');
mkdirSync(root);
const h = useHarness({ root });
const SIZE = { width: 600, height: 400 };
const shop = (css = '') =>
  page(
    '<h1>Plants</h1><p>Ferns and ivy, delivered by Sunday.</p><button>Buy</button><footer>Since 1990</footer><img src="/gone.png" hidden>',
    `<style>button { width: 120px; height: 40px; border: 0; background: #3b82f6 } footer { margin-top: 500px } ${css}</style>`,
  );
const compare = async (compareWith, args = {}) =>
  (await h.reply(h.add(shop()), { ...SIZE, delay: 0, compareWith, ...args })).report;

beforeAll(async () => {
  const browser = await launchUnguarded(BROWSERS[0]);
  try {
    const tab = await browser.newPage();
    await tab.goto(h.site.url + h.add(shop()));
    await tab.setViewport(SIZE);
    await tab.screenshot({ path: join(root, '1x.png') });
    await tab.screenshot({ path: join(root, 'whole.jpg'), fullPage: true, quality: 90 });
    await tab.setViewport({ ...SIZE, deviceScaleFactor: 2 });
    await tab.screenshot({ path: join(root, '2x.webp') });
    await (await tab.$('button')).screenshot({ path: join(root, 'button.png') });
    await tab.screenshot({ path: join(folder, 'outside.png') });
  } finally {
    await browser.close();
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

/** A PNG with the gamma and the chromaticities that some editors write. */
function withGamma(png) {
  const chunk = (type, ...numbers) => {
    const body = Buffer.alloc(12 + 4 * numbers.length);
    body.writeUInt32BE(4 * numbers.length);
    body.write(type, 4);
    numbers.forEach((number, at) => body.writeUInt32BE(number, 8 + 4 * at));
    body.writeUInt32BE(crc32(body.subarray(4, -4)), body.length - 4);
    return body;
  };
  const added = [chunk('gAMA', 55556), chunk('cHRM', 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)];
  return Buffer.concat([png.subarray(0, 33), ...added, png.subarray(33)]);
}

describe('a picture', () => {
  test.each([
    ['p { margin-top: 30px }', [['p', /^[89] px lower than in the design, from here down$/]]],
    [
      'h1 { font-size: 40px; margin: 21.44px 0 }',
      [
        ['p', /^(9|10) px lower/],
        ['h1', /^other text, size or shape/],
      ],
    ],
    ['button { background: #b91c1c }', [['button', /^#3b82f6 in the design, about #b/]]],
    ['p { visibility: hidden }', [[expect.any(String), /^something is only in the design/]]],
  ])('says how %s differs', async (css, rows) => {
    const { elements } = (await compare('1x.png', { css })).changes;
    expect(elements.map(({ selector, detail }) => [selector, detail])).toEqual(
      rows.map(([selector, detail]) => [selector, expect.stringMatching(detail)]),
    );
  });

  test("a PNG's gamma is no difference, and a narrow space in its name may be typed as a plain one", async () => {
    writeFileSync(join(root, 'Shot 9.41\u202fAM.png'), withGamma(readFileSync(join(root, '1x.png'))));
    expect((await compare('Shot 9.41 AM.png')).changes.changedPercent).toBe(0);
  });
  test.each([
    ['1x.png', {}],
    ['2x.webp', {}],
    ['whole.jpg', { fullPage: true }],
    ['button.png', { selector: 'button' }],
    ['1x.png', { selector: 'button' }],
  ])('%s is like its own page, and not like an edit (%j)', async (file, args) => {
    expect((await compare(file, args)).changes).toEqual({
      baseline: true,
      against: 'compareWith',
      changedPercent: 0,
      elements: [],
    });
    const { changes, images } = await compare(file, { ...args, css: 'button { background: #2563eb }' });
    expect(changes.elements).toEqual([{ change: 'differs', selector: 'button', detail: expect.any(String) }]);
    expect(changes.changedPercent).toBeGreaterThan(0.5);
    expect(images.at(-1)).toMatch(/outlined/);
  });

  test('of another size is compared as far as it goes, with a notice', async () => {
    expect((await compare('whole.jpg')).notices.join()).toMatch(/Only the part that both have/);
    expect((await compare('1x.png', { width: 700 })).notices.join()).toMatch(/scaled to fit/);
  });

  /** The start of a PNG of this size, and no more. */
  const header = (side) => {
    const bytes = Buffer.from('89504e470d0a1a0a0000000d494844520000000000000000080200000000000000', 'hex');
    for (const at of [16, 20]) bytes.writeUInt32BE(side, at);
    return bytes;
  };

  test.each([
    ['../outside.png', () => {}, /outside the project root/],
    ['link.png', (path) => symlinkSync(join(folder, 'outside.png'), path), /outside the project root/],
    ['missing.png', () => {}, /no file/],
    ['text.png', (path) => writeFileSync(path, 'hello'), /not a PNG/],
    ['folder.png', (path) => mkdirSync(path), /not a PNG/],
    ['vast.png', (path) => writeFileSync(path, header(30_000)), /too large/],
    ['heavy.png', (path) => (writeFileSync(path, header(9)), truncateSync(path, 21e6)), /too large/],
  ])('%s is refused', async (name, make, message) => {
    make(join(root, name));
    await expect(compare(name)).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringMatching(message),
    });
  });

  test('that is damaged is not taken for a match', async () => {
    writeFileSync(join(root, 'cut.png'), header(600));
    const { changes, notices } = await compare('cut.png');
    expect([changes, notices.join()]).toEqual([{ baseline: false }, expect.stringMatching(/damaged/)]);
  });
});

describe('a URL', () => {
  let other;
  beforeAll(async () => (other = await serve({ '/': shop('button { background: red }') })));
  afterAll(() => other.close());

  test('stands in for the earlier look, without css, and its port is no news', async () => {
    const { changes } = await compare(`:${other.port}`, { css: 'h1 { color: green }', session: 'a' });
    expect(changes).toMatchObject({
      elements: [
        { change: 'style', selector: 'h1' },
        { change: 'style', selector: 'button', detail: 'background-color: rgb(255, 0, 0) became rgb(59, 130, 246)' },
      ],
      fixed: [],
      introduced: [],
    });
    expect(changes.changedPercent).toBeGreaterThan(1);
  });

  test('passes the same gate as url', async () => {
    const asked = other.requests.length;
    const look = withInspector({ only: new URL(h.site.url).host }, (at) =>
      at({ url: h.site.url, compareWith: other.url }),
    );
    await expect(look).rejects.toMatchObject({ code: 'INVALID_URL' });
    expect(other.requests).toHaveLength(asked);
  });

  test('that fails is named in the error', () =>
    expect(compare(`${other.url}/none`, { selector: 'button' })).rejects.toMatchObject({
      code: 'TARGET_NOT_FOUND',
      message: expect.stringMatching(/^At compareWith/),
    }));
});

test('a step that fails on the other page is told', async () => {
  const compareWith = h.site.url + h.add(page('No field here'));
  const { notices } = await h.look('<input>', { compareWith, steps: [{ action: 'hover', target: 'input' }] });
  expect(notices).toContainEqual(expect.stringContaining('At compareWith: a step failed'));
});
