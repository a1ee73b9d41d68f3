import { serve } from '../../scripts/lib/serve.js';
import { page, useHarness } from '../support/harness.js';

const harness = useHarness();
const BASE = '<style>body { margin: 0; color: #222 }</style>';
const reply = (body, args) => harness.reply(harness.add(page(body, BASE)), args);
const look = async (body, args) => (await reply(body, args)).report;
const red = (more = '') => `<div id="red" style="width: 200px; height: 100px; background: #f00; ${more}"></div>`;

/** A picture's size and the box of its red pixels, as the browser decodes them. */
async function measure({ data }) {
  const script = `
    const image = new Image();
    image.src = 'data:image/jpeg;base64,${data}';
    image.onload = () => {
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      let [left, top, right, bottom] = [width, height, 0, 0];
      for (let at = 0; at < width * height; at++) {
        if (data[4 * at] < 180 || data[4 * at + 1] > 90) continue;
        const [x, y] = [at % width, Math.floor(at / width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
      }
      document.title = JSON.stringify({ width, height, left, top, right, bottom });
      document.body.innerHTML = '<h1>Done</h1>';
    };`;
  const { summary } = await look(`<script>${script}</script>`, { screenshot: false, waitFor: 'h1' });
  return JSON.parse(summary.pageTitle);
}

/** The picture shows the whole red box, and little else. Returns its pixels per CSS px. */
async function expectCrop(images) {
  expect(images).toHaveLength(1);
  const { width, height, left, top, right, bottom } = await measure(images[0]);
  const scale = (right - left) / 200;
  expect(scale).toBeGreaterThan(0.9);
  expect((bottom - top) / scale).toBeCloseTo(100, -1);
  for (const margin of [left, top, width - right, height - bottom]) {
    expect(margin / scale).toBeGreaterThan(4);
    expect(margin / scale).toBeLessThan(80);
  }
  return scale;
}

describe('the picture', () => {
  test.each([
    ['in view', red('margin: 100px'), [100, 100]],
    ['far down', `${red('margin: 3000px 100px')}<p>End</p>`, [100, 3000]],
    ['fixed', `${red('position: fixed; left: 100px; top: 200px')}<p style="height: 3000px">Tall</p>`, [100, 200]],
    [
      'in a scrolling pane',
      `<div style="height: 400px; overflow: auto">${red('margin: 2000px 100px')}</div>`,
      [100, expect.any(Number)],
    ],
    [
      'far down, with smooth scrolling and a sticky header',
      `<style>html { scroll-behavior: smooth }</style><div style="position: sticky; top: 0; height: 80px; background: #00f"></div>${red('margin: 2920px 100px')}<p>End</p>`,
      [100, 3000],
    ],
  ])('is cropped to an element that is %s', async (_, body, corner) => {
    const { report, images } = await reply(body, { selector: '#red' });
    expect(report.focus.box).toEqual([...corner, 200, 100]);
    expect(await expectCrop(images)).toBeCloseTo(1, 1);
  });

  test('on a phone, is at 2x', async () => {
    const { images } = await reply(red('margin: 1500px 90px'), { selector: '#red', viewport: 'mobile' });
    expect(await expectCrop(images)).toBeCloseTo(2, 1);
  });

  test.each([
    ['on screen', 'margin: 1500px 90px'],
    ['past the right edge', 'position: absolute; left: 500px; top: 1500px'],
  ])('on a phone that the page overflows, is cropped to an element %s', async (_, style) => {
    const body = `${red(style)}<div style="width: 800px; height: 3000px"></div>`;
    await expectCrop((await reply(body, { selector: '#red', viewport: 'mobile' })).images);
  });

  test('a hidden element is explained, and a notice says that the picture does not show it', async () => {
    const { focus, notices } = await look(`<p>Plants</p>${red('display: none')}`, { selector: '#red' });
    expect(focus).toMatchObject({ box: [0, 0, 0, 0], styles: { display: 'none' } });
    expect(notices.join()).toMatch(/picture/);
  });

  test('the ancestor that hides an element is named', async () => {
    const body = `<p>Plants</p><nav style="display: none"><ul><li>${red()}</li></ul></nav>`;
    const { focus } = await look(body, { selector: '#red' });
    expect(focus.ancestors).toContainEqual(expect.objectContaining({ selector: 'nav', styles: { display: 'none' } }));
  });
});

describe('the explanation', () => {
  const SHOP = `
    <style>
      .shelf { display: flex; max-width: 300px; overflow: hidden }
      p { color: blue; margin: 0; padding: 1px !important }
      .card { width: 50%; color: green; padding: 9px }
      @media (min-width: 5000px) { .card { width: 10px } }
    </style>
    <h1 style="width: 3000px; height: 50px; margin: 0">Elsewhere</h1>
    <section class="shelf"><article><p class="card" style="height: 40px">Fern <img src="/gone.png" alt="Fern"></p></article></section>
    <p class="card">Ivy</p>`;

  test('narrows the DOM and the findings to the first match', async () => {
    const { focus, findings, simplifiedDOM } = await look(SHOP, { selector: '.card' });
    expect(focus.matches).toBe(2);
    expect(findings.map(({ kind }) => kind)).toEqual(['broken-image']);
    expect(simplifiedDOM).toMatch(/^<p class="card".*Fern/);
    expect(simplifiedDOM).not.toMatch(/Ivy|Elsewhere/);
    expect((await look(SHOP, { selector: focus.selector })).focus).toMatchObject({ matches: 1, box: focus.box });
  });

  test('gives the styles, each winning declaration with its line, and the ancestors that matter', async () => {
    const { focus, summary } = await look(SHOP, { selector: '.card' });
    expect(focus.styles).toMatchObject({ width: '50%', height: '40px', color: 'rgb(0, 128, 0)', padding: '1px' });
    expect(focus.styles).not.toHaveProperty('position');
    expect(focus.rules).toEqual([
      'inline style { height: 40px }',
      `${summary.url}:5 .card { width: 50%; color: green }`,
      `${summary.url}:4 p { margin: 0; padding: 1px !important }`,
    ]);
    expect(focus.ancestors).toMatchObject([
      { selector: 'article' },
      { selector: '.shelf', styles: { display: 'flex', 'max-width': '300px', overflow: 'hidden' } },
    ]);
  });

  test.each([
    ['a rule outside any layer', 'p { top: 1px } @layer a { #a { top: 2px } }', 'p { top: 1px }'],
    [
      'the first layer, among important rules',
      '@layer a { p { top: 1px !important } } #a { top: 2px !important }',
      'p { top: 1px !important }',
    ],
    ['the last declaration that parses', 'p { top: 1px; top: 2 px }', 'p { top: 1px }'],
    ['the part of a list that matches', 'h1, p { top: 1px }', 'p { top: 1px }'],
    ['a nested rule, written out', 'body { & > p { top: 1px } }', 'body > p { top: 1px }'],
    ['a media query nested in a rule', 'p { @media (width > 1px) { top: 1px } }', 'p { top: 1px }'],
  ])('the winner is %s', async (_, css, rule) => {
    const { focus, summary } = await look(`<style>${css}</style><p id="a">Fern</p>`, { selector: 'p' });
    expect(focus.rules).toEqual([`${summary.url}:1 ${rule}`]);
  });

  test('no match is TARGET_NOT_FOUND, with the nearest real selectors', async () => {
    await expect(look(SHOP, { selector: '.shelv' })).rejects.toMatchObject({
      code: 'TARGET_NOT_FOUND',
      data: { nearest: expect.arrayContaining(['.shelf']) },
    });
  });
});

describe('shadow roots and frames', () => {
  const SHADOW = `<x-card><template shadowrootmode="open"><style>div { margin: 100px }</style>${red()}</template></x-card>`;

  test.each(['#red', 'x-card >>> #red'])('%s reaches into a shadow root', async (selector) => {
    const { report, images } = await reply(SHADOW, { selector });
    expect(report.focus).toMatchObject({ selector: 'x-card >>> #red', box: [100, 100, 200, 100] });
    expect(report.focus.rules[1]).toMatch(/div \{ margin: 100px \}$/);
    await expectCrop(images);
  });

  describe.each([
    ['the same origin', () => harness.site.url + harness.add(FRAMED)],
    ['another site', () => `http://127.0.0.1:${other.port}/`],
  ])('a frame of %s', (_, source) => {
    const framing = () =>
      `<iframe src="${source()}" style="display: block; margin: 2000px 50px; border: 10px solid; width: 600px; height: 400px"></iframe>`;

    test('has its content in the DOM', async () => {
      expect((await look(framing())).simplifiedDOM).toMatch(/<\/iframe><#frame>.*Framed fern/);
    });

    test.each(['#red', 'iframe >>> #red'])('is reached by %s', async (selector) => {
      const { report, images } = await reply(framing(), { selector });
      expect(report.focus).toMatchObject({ selector: 'iframe >>> #red', box: [160, 2110, 200, 100] });
      expect(report.focus.rules[1]).toMatch(/:2 div \{ margin: 100px \}$/);
      await expectCrop(images);
    });
  });

  const FRAMED = page(`${red()}<p>Framed fern</p>`, `${BASE}\n<style>div { margin: 100px }</style>`);
  let other;
  beforeAll(async () => (other = await serve({ '/': FRAMED })));
  afterAll(() => other.close());
});
