import { page, useHarness } from '../support/harness.js';
import { bands, decode } from '../support/pixels.js';

const h = useHarness();
const shoot = (body, args) => h.reply(h.add(page(body, '<style>body{margin:0}img{display:block}</style>')), args);
const block = (height, colour, more = '') => `<div style="height:${height};background:${colour};${more}"></div>`;
const sizes = ({ images }) => images.map(decode).map(({ width, height }) => `${width}x${height}`);
const SMALL = { fullPage: true, width: 800, height: 600 };

test.each([
  [{}, '1920x1080'],
  [{ viewport: 'mobile' }, '780x1688'],
  [{ viewport: 'tablet' }, '1390x2000'],
  [{ width: 3840, height: 2160 }, '2000x1125'],
  [{ fullPage: true }, '1920x1080'],
])('%j gives one picture of %s', async (args, size) => expect(sizes(await shoot('<p>a</p>', args))).toEqual([size]));

test('screenshot: false gives none', async () =>
  expect((await shoot('<p>a</p>', { screenshot: false })).images).toEqual([]));

test('100vh is not stretched, and fixed and sticky bars show once', async () => {
  const bars = block('50px', '#00f', 'position:fixed;top:0;width:100%');
  const { images } = await shoot(
    bars + block('100vh', '#f00') + block('40px', '#ff0', 'position:sticky;top:100px') + block('2500px', '#0f0'),
    SMALL,
  );
  expect(bands(images, 800, 400)).toEqual(['b 50', 'r 550', 'rg 40', 'g 2500']);
});

test('lazy images and content that shows only while in view are pictured', async () => {
  h.site.routes['/blue.svg'] =
    '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="200"><rect width="800" height="200" fill="#00f"/></svg>';
  const reveal = `<div id="a" style="height:100px;background:#0f0;opacity:0;transition:opacity 2s"></div><script>new IntersectionObserver(([e])=>a.style.opacity=+e.isIntersecting).observe(a)</script>`;
  const { images } = await shoot(
    block('1300px', '#f00') + reveal + block('6000px', '#f00') + '<img loading="lazy" src="/blue.svg">',
    SMALL,
  );
  expect(bands(images, 800, 400)).toEqual(['r 1300', 'g 100', 'r 6000', 'b 200']);
});

test('an app that scrolls in an inner pane is unrolled', async () => {
  const pane = `<main style="flex:1;overflow:auto">${block('1000px', '#f00')}${block('700px', '#0f0')}</main>`;
  const { images } = await shoot(
    `<div style="display:flex;flex-direction:column;height:100vh">${block('60px', '#00f')}${pane}${block('40px', '#ff0')}</div>`,
    SMALL,
  );
  expect(bands(images, 800, 400)).toEqual(['b 60', 'r 1000', 'g 700', 'rg 40']);
});

test.each([[{ viewport: 'mobile' }], [{ width: 390, height: 600 }]])(
  'a page that overflows sideways is pictured to both ends: %j',
  async (args) => {
    const { images } = await shoot(block('1500px', '#f00', 'width:640px') + block('100px', '#00f', 'width:640px'), {
      ...args,
      fullPage: true,
    });
    expect(bands(images, 640, 620)).toEqual(['r 1500', 'b 100']);
  },
);

test('a noisy 30,000 px page fits, and says what it leaves out', async () => {
  const noise = `<script>const c=document.createElement('canvas');c.width=c.height=997;const x=c.getContext('2d'),d=x.createImageData(997,997);d.data.forEach((_,i)=>d.data[i]=i%4==3?255:Math.random()*256);x.putImageData(d,0,0);document.body.style.background='url('+c.toDataURL()+')'</script>`;
  const reply = await shoot(
    `<div style="height:30000px">${Array.from({ length: 900 }, (_, at) => `<p class="p${at}">${'語'.repeat(90)}</p>`).join('')}</div>${noise}`,
    { fullPage: true, maxDomChars: 100_000 },
  );
  const content = [...reply.images, { text: JSON.stringify(reply.report) }];
  expect(Buffer.byteLength(JSON.stringify(content))).toBeLessThan(900_000);
  expect(reply.images.length).toBeGreaterThan(0);
  for (const { width, height } of reply.images.map(decode)) expect(Math.max(width, height)).toBeLessThanOrEqual(2000);
  expect(reply.report.notices.join()).toMatch(/leave out y \d+ to 3\d{4} px/);
});

test('a tall page is at most six captioned tiles', async () => {
  const { report, images } = await shoot(block('30000px', '#f00'), { fullPage: true });
  expect([images.length, report.images[0], report.images[5]]).toEqual([
    6,
    'from y 0 to 3000 px',
    'from y 15000 to 18000 px',
  ]);
});
