import { PNG } from 'pngjs';
import { page, slow, useHarness } from '../support/harness.js';

const h = useHarness();
const ARGS = { screenshot: false, maxDomChars: 0, include: ['performance'] };
const measure = async (body, args = {}) => (await h.look(body, { ...ARGS, ...args })).performance;
const script = (code) => `<script src="${h.add(slow(0, code, 'text/javascript'))}"></script>`;
const BUSY = 'for (const end = performance.now() + 200; performance.now() < end; );';

test('a quiet page has its largest paint, and nothing of our own work', async () =>
  expect(
    await measure('<h1 id="top">Orders of the week</h1><p>None</p>', { include: ['performance', 'accessibility'] }),
  ).toMatchObject({
    vitals: { lcp: { selector: '#top' }, cls: 0 },
    shifts: [],
    slow: [],
    chains: [],
  }));

test('names the slow function of the load and of a step, and what was pressed', async () => {
  const code = `function prepare() { ${BUSY} }\nfunction rank() { ${BUSY} }\nprepare();\ngo.onclick = () => { rank(); go.textContent = 'Done' };`;
  const { vitals, slow: functions } = await measure(`<button id="go">Go</button>${script(code)}`, {
    steps: [{ action: 'click', target: '#go' }],
  });
  expect(vitals.slowestInteraction.selector).toBe('#go');
  expect(functions).toMatchObject([
    { function: 'rank', during: 'steps', source: expect.stringMatching(/:2$/) },
    { function: 'prepare', during: 'load', source: expect.stringMatching(/:1$/) },
  ]);
});

test('names what moved the page', async () => {
  const { vitals, shifts } = await measure(
    `<h1>Weather</h1><div id="ad"></div><p>${'Rain is due. '.repeat(900)}</p><script>setTimeout(() => (ad.style.height = '200px'), 400)</script>`,
  );
  expect(shifts).toMatchObject([{ selector: '#ad', px: expect.closeTo(200, -2) }]);
  expect(vitals.cls).toBeGreaterThan(0.02);
});

test.each([
  ['await fetch(A).then((r) => r.text());\nawait fetch(B).then((r) => r.text());', 1],
  ['await Promise.all([A, B].map((url) => fetch(url).then((r) => r.text())));', 0],
])('requests that waited: %s', async (code, count) => {
  const urls = [h.add(slow(250, 'a')), h.add(slow(250, 'b'))];
  const { chains } = await measure(`Orders${script(`(async ([A, B]) => { ${code} })(${JSON.stringify(urls)})`)}`);
  expect(chains).toMatchObject(Array(count).fill({ requests: urls, source: expect.stringMatching(/:2(:\d+)?$/) }));
});

test('names a picture that is far larger than it is shown', async () => {
  const picture = new PNG({ width: 400, height: 400 });
  picture.data.fill(255);
  const url = h.add(slow(0, PNG.sync.write(picture, { deflateLevel: 0 }), 'image/png'));
  const { report } = await h.reply(
    h.add(page(`<img id="small" alt="" width="40" src="${url}"><img alt="" src="${url}">`)),
    ARGS,
  );
  expect(report.performance.pictures).toMatchObject([{ selector: '#small', size: '400x400', shownAt: '40x40' }]);
});
