import { serve } from '../../scripts/lib/serve.js';
import { observe } from '../../src/library.js';
import { BROWSERS, launchUnguarded } from '../support/escapes.js';
import { page, useHarness, withInspector } from '../support/harness.js';

const h = useHarness();
const QUICK = { screenshot: false, delay: 0 };
const RED = 'rgb(255, 0, 0)';
const colourAt = async (path, args = {}) =>
  (await h.reply(path, { ...QUICK, selector: 'p', css: 'p { color: red }', ...args })).report.focus.styles.color;
const strict = (html) => (_, response) =>
  response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "default-src 'none'" }).end(html);
const adopt = `const sheet = new CSSStyleSheet(); sheet.replaceSync('p { color: blue }');`;

describe('css', () => {
  test.each([
    ['a style at the end of the body', page('<p>a</p><style>p { color: blue; transition: all 9s }</style>')],
    ['a sheet that the page adopts', page(`<p>a</p><script>${adopt} document.adoptedStyleSheets.push(sheet)</script>`)],
    ['a list that the page replaces', page(`<p>a</p><script>${adopt} document.adoptedStyleSheets = [sheet]</script>`)],
    ['a strict CSP', strict(page('<p>a</p>'))],
  ])('wins against %s', async (_, route) => expect(await colourAt(h.add(route))).toBe(RED));

  test('is there for steps, on each page that they reach', async () => {
    const next = h.add(page('<p>a</p><button hidden onclick="document.title = 1">Go</button>'));
    const steps = [
      { action: 'goto', value: next },
      { action: 'click', target: 'button' },
    ];
    const { report } = await h.reply(h.add(page('a')), { ...QUICK, steps, css: 'button { display: block }' });
    expect(report.summary.pageTitle).toBe('1');
  });

  test('is compared with the look before, and is gone from the next', async () => {
    const path = h.add(page('<p class="wide" style="width: 700px">Wide</p><h1>Title</h1>'));
    const look = async (css?) => (await h.reply(path, { ...QUICK, width: 400, css, include: ['changes'] })).report;
    await look();
    const { changes, notices } = await look('.wide { max-width: 100% } h1 { color: red }');
    expect(changes.fixed).toEqual([expect.stringMatching(/^viewport-overflow: .wide/)]);
    expect(changes.elements).toEqual([
      { change: 'style', selector: 'h1', detail: `color: rgb(0, 0, 0) became ${RED}` },
      { change: 'resized', selector: '.wide', detail: expect.stringMatching(/; max-width: none became 100%$/) },
    ]);
    expect(notices.join()).not.toMatch(/css/);
    expect((await look()).changes).toMatchObject({ elements: [], introduced: [] });
  });

  test('its rules are named as its own', async () => {
    const { focus } = await h.look('<p>a</p>', { ...QUICK, selector: 'p', css: 'p { color: red }' });
    expect(focus.rules).toEqual(['css argument p { color: red }']);
  });

  test.each([
    ['p { colr: red;\n width: 10 px; top: 0 }', /: "colr: red" \(line 1\), "width: 10 px" \(line 2\)\.$/],
    ['p:hovr { color: red } a { top: 0 }', /: "p:hovr" \(line 1\)\.$/],
    ['@media (width > 1px) { p { & b { color: rde } } }', /: "color: rde" \(line 1\)\.$/],
    ['color: red', /"color: red"/],
    ['p { top: 0 }; a { top: 0 }', /: "a" \(line 1\)\.$/],
    ['@import "/a.css"; p { top: 0 }', /cannot use @import/],
    ['p { color: red', /does not parse at line 1/],
    ['p { color red }', /does not parse at line 1/],
  ])('a notice names the mistake in %j', async (css, notice) =>
    expect((await h.look('<p>a</p>', { ...QUICK, css })).notices.join()).toMatch(notice),
  );

  test('sound CSS brings no notice', async () => {
    const css = `@charset "utf-8"; @layer a, b; /* note */ :root { --a: { b: c }; --empty: ; }
      @property --x { syntax: '<length>'; inherits: false; initial-value: 0px }
      @font-face { font-family: f; src: local(Arial) } @keyframes k { from { top: 0 } 50.5% { top: 1px } }
      @supports (top: 0) { p { top: var(--x) !important; > b { top: 0 } @media print { top: 0 } } } a {}`;
    expect((await h.look('<p>a</p>', { ...QUICK, css })).notices).toBeUndefined();
  });

  test('does not reach off the allowlist', async () => {
    let hits = 0;
    const other = await serve({ '/a.png': (_, response) => response.end(String(++hits)) });
    const args = { url: h.site.url + h.add(page('<p>a</p>')), css: `p { background: url(${other.url}/a.png) }` };
    try {
      const { failedRequests } = await withInspector({ only: new URL(h.site.url).host }, (look) => look(args));
      expect([hits, failedRequests[0].failure]).toEqual([0, expect.stringMatching(/^blocked/)]);
      await h.reply('', args);
      expect(hits).toBe(1);
    } finally {
      await other.close();
    }
  });

  test('an observed page is left as it was found', async () => {
    const browser = await launchUnguarded(BROWSERS[0]);
    try {
      const tab = await browser.newPage();
      const observer = await observe(tab);
      await tab.goto(h.site.url + h.add(page('<p style="height: 3000px; transition: all 9s">a</p>')));
      await tab.evaluate('scrollTo(0, 900)');
      const state = () =>
        tab.evaluate(
          `[scrollY, document.adoptedStyleSheets.length, getComputedStyle(document.querySelector('p')).color]`,
        );
      const css = 'p { color: red; height: 9px !important }';
      expect((await observer.capture({ ...QUICK, selector: 'p', css })).report.focus.styles.color).toBe(RED);
      expect(await state()).toEqual([900, 0, 'rgb(0, 0, 0)']);
      await expect(observer.capture({ selector: '.none', css })).rejects.toMatchObject({ code: 'TARGET_NOT_FOUND' });
      expect(await state()).toEqual([900, 0, 'rgb(0, 0, 0)']);
      await tab.reload();
      expect((await state()).slice(1)).toEqual([0, 'rgb(0, 0, 0)']);
    } finally {
      await browser.close();
    }
  });
});

test('a trial is not the look that the next is compared with', async () => {
  const path = h.add(page('<p style="width:3000px">Wide</p>'));
  const fixed = async (args) => (await h.reply(path, { ...QUICK, include: ['changes'], ...args })).report.changes.fixed;
  await fixed();
  expect(await fixed({ css: 'p { max-width: 100% }' })).toHaveLength(1);
  h.site.routes[path] = page('<p>Wide</p>');
  expect(await fixed()).toEqual([expect.stringMatching(/^viewport-overflow/)]);
});
