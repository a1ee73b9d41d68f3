import { readFileSync } from 'node:fs';
import { measuredFindings, PHONE, STYLE, WORDS } from '../support/faults.js';
import { page, status, useHarness } from '../support/harness.js';

const h = useHarness({ 'allow-evaluate': true });
const findingsOf = (body, args = {}) => measuredFindings(h, page(STYLE + body), args);
const withoutPlace = (rule) => rule?.replace(/^\S+:\d+ /, '');
const PICTURE = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='600' height='300' preserveAspectRatio='none'><rect width='600' height='300'/></svg>`;

/** What each page's author wanted, in the page's own terms. */
const IS_MENDED = {
  'fixed-inside-filter': `box('.drawer').height >= innerHeight - 1`,
  'flex-item-will-not-shrink': `box('button').right <= screen.width`,
  'icon-squashed': `box('.icon').width === box('.icon').height`,
  'image-stretched': `box('.logo').width === box('.logo').height`,
  'map-has-no-height': `box('.map').height >= box('canvas').height`,
  'menu-cut-by-scroller': `isOnTop('.menu li:last-child a')`,
  'modal-taller-than-screen': `box('.dialog').top >= 0 && box('.dialog').bottom <= innerHeight`,
  'modal-under-backdrop': `isOnTop('.modal button')`,
  'sticky-does-not-stick': `(scrollTo(0, 300), box('.bar').top === 0)`,
  'title-under-fixed-header': `box('h1').top >= box('header').bottom`,
  'white-on-white': `getComputedStyle(find('.panel p')).color !== getComputedStyle(find('.panel')).backgroundColor`,
};

async function isMended(name, html, args) {
  const value = `{
    const find = (selector) => document.querySelector(selector), box = (selector) => find(selector).getBoundingClientRect();
    const isOnTop = (selector) => document.elementFromPoint(box(selector).x + 5, box(selector).bottom - 2) === find(selector);
    ${IS_MENDED[name]} }`;
  return (await h.reply(h.add(html), { ...args, steps: [{ action: 'evaluate', value }] })).report.steps[0].result;
}

test.each([
  [
    'fixed-inside-filter',
    'mobile',
    '.bar { backdrop-filter: blur(8px) }',
    '.bar { backdrop-filter: none }',
    'fixed to',
  ],
  ['flex-item-will-not-shrink', 'mobile', undefined, '.details { min-width: 0 }', 'does not shrink below its content'],
  ['icon-squashed', 'mobile', undefined, '.icon { flex-shrink: 0 }', 'may shrink'],
  ['image-stretched', 'desktop', undefined, '.logo { align-self: flex-start }', 'flex container stretches it'],
  ['map-has-no-height', 'desktop', '.map { height: 100% }', '.map { height: 400px }', 'percentage height'],
  [
    'menu-cut-by-scroller',
    'desktop',
    '.table-wrap { overflow-x: auto }',
    '.table-wrap { overflow: visible }',
    'both axes',
  ],
  ['modal-taller-than-screen', 'mobile', undefined, '.dialog { max-height: 90vh; overflow-y: auto }', 'no max-height'],
  ['modal-under-backdrop', 'desktop', '.sidebar { z-index: 10 }', '.sidebar { z-index: 1041 }', 'stacking context'],
  [
    'sticky-does-not-stick',
    'desktop',
    '.layout { overflow-x: hidden }',
    '.layout { overflow-x: clip }',
    'never scrolls',
  ],
  ['title-under-fixed-header', 'mobile', 'body { padding-top: 56px }', 'body { padding-top: 112px }', 'less room'],
  ['white-on-white', 'desktop', 'body { color: #fff }', '.panel { color: #111111 }', 'no text colour of its own'],
])('%s has its cause named, and a fix that holds on a fresh load', async (name, viewport, rule, fix, cause) => {
  const html = readFileSync(`fixtures/faults/${name}.html`, 'utf8');
  const args = { ...PHONE, viewport, colorScheme: 'dark' };
  const { findings } = (await h.reply(h.add(html), args)).report;
  expect(findings.map((at) => [withoutPlace(at.rule), at.fix, at.detail])).toEqual([
    [rule, fix, expect.stringContaining(cause)],
  ]);
  const mended = `${html}<style>${fix}</style>`;
  expect(await measuredFindings(h, mended, args)).toEqual([]);
  expect([await isMended(name, html, args), await isMended(name, mended, args)]).toEqual([false, true]);
});

test.each([
  [
    'a fixed width is undone',
    '<style>.a{width:700px}</style><p class=a>Wide',
    '.a { width: 700px }',
    '.a { width: auto }',
  ],
  [
    'an inline style is beaten',
    '<p id=x style="width:700px">Wide',
    'inline style { width: 700px }',
    '#x { width: auto !important }',
  ],
  [
    'an inherited value is blamed where it is set',
    `<style>main{white-space:nowrap}</style><main><p>${WORDS}</main>`,
    'main { white-space: nowrap }',
    'main { white-space: normal }',
  ],
  [
    'padding that is added to a width',
    '<style>.a{width:100%;padding:20px;background:#eee}</style><p class=a>Wide',
    undefined,
    '.a { box-sizing: border-box }',
  ],
  ['a picture with no limit', `<img id=x alt=Hill src="${PICTURE}">`, undefined, '#x { max-width: 100% }'],
  ['a long word', `<p id=x>${'long'.repeat(30)}`, undefined, '#x { overflow-wrap: break-word }'],
  [
    'a height that cuts text',
    `<style>.a{height:30px;overflow:hidden}</style><p class=a>${WORDS}`,
    '.a { height: 30px }',
    '.a { height: auto }',
  ],
  [
    'a table gets a scrollbar, when nothing else works',
    `<div id=x><table><tr>${'<td>Unbreakable'.repeat(8)}</table></div>`,
    undefined,
    '#x { overflow-x: auto }',
  ],
  [
    'the items of a list share one fix',
    `<style>.item{width:500px;background:#eee}</style>${'<p class=item>Wide'.repeat(5)}`,
    '.item { width: 500px }',
    '.item { width: auto }',
  ],
  [
    'an item that is styled apart has a fix of its own',
    '<style>.item{width:200px;background:#eee} #x{width:500px}</style><p class=item>Fits<p class=item id=x>Wide',
    '#x { width: 500px }',
    '#x { width: auto }',
  ],
  [
    'a long name in a row gets an ellipsis',
    '<div style="display:flex;width:200px;border:1px solid"><b id=x>customer_subscription_billing_history</b><button>Edit</button></div>',
    undefined,
    '#x { overflow: hidden; text-overflow: ellipsis }',
  ],
  [
    'a row of squeezed icons wraps',
    `<style>#x{display:flex;width:150px}#x a{width:40px;height:40px;border-radius:50%;background:tan}</style><p>Follow</p><div id=x>${'<a href=/></a>'.repeat(6)}</div>`,
    undefined,
    '#x { flex-wrap: wrap }',
  ],
  [
    'an oval keeps the side that was set',
    '<style>#x{height:40px;border-radius:50%;background:tan}</style><div style="width:90px"><div id=x>AB</div></div>',
    undefined,
    '#x { width: 40px }',
  ],
  [
    'several padded boxes get the reset',
    '<style>.a,.b{width:100%;padding:20px;background:#eee}</style><p class=a>Wide<p class=b>Wide too',
    undefined,
    '*, ::before, ::after { box-sizing: border-box }',
  ],
  [
    'an icon with no height is made square',
    `<style>#x{display:inline-block;vertical-align:middle;width:24px;background:url("${PICTURE}")}</style><button>Menu <span id=x></span></button>`,
    undefined,
    '#x { height: 24px }',
  ],
  [
    'a sidebar stays beside its content',
    `<style>.shell{display:flex} nav{width:100px;flex:none;height:100vh} .cut{overflow:hidden;white-space:nowrap;text-overflow:ellipsis}</style><div class=shell><nav><a href=/a>Home</a></nav><main><p class=cut>${WORDS}</p>${`<p>${WORDS}`.repeat(6)}</main></div>`,
    undefined,
    'main { min-width: 0 }',
  ],
  [
    "a bar's stacked items are lined up",
    `<style>nav{height:30px;background:#eee} ul{margin:0}</style><nav><ul>${'<li><a href=/a>Link</a>'.repeat(4)}</ul></nav>`,
    undefined,
    'ul { display: flex; list-style-type: none }',
  ],
  [
    'the dark texts of a dark side bar are recoloured, and not the bar',
    '<style>aside{width:200px;color:#eee;background:#111} header{height:400px} ul{background:#121212} .name{color:#222}</style><p>Due</p><aside><header><p class=name><b style="color:#232323">F</b> Ferns</p></header><ul><li>Orders<li>People<li>Stock</ul></aside>',
    '.name { color: #222 }',
    '.name { color: #eeeeee }',
  ],
  [
    "a divider between a bar's items changes nothing",
    `<style>nav{height:30px;background:#eee} ul{margin:0}</style><nav><ul>${'<li><a href=/a>Link</a></li><div style="height:9px"></div>'.repeat(3)}</ul></nav>`,
    undefined,
    'ul { display: flex; list-style-type: none }',
  ],
  [
    'unlike rows of one class share the fix that two of them need',
    `<style>.line{display:flex} .line>*{flex:none;width:60%;margin:0}</style><div class="line a"><p>One<p>Two</div><section><div class="line b"><p>One<p>Two<p>Three</div></section>`,
    undefined,
    '.line { flex-wrap: wrap }',
  ],
  [
    'a row that alone is too wide has a fix of its own',
    `<style>.line{display:flex} .a>*{flex:none;width:60%}</style><div class="line a"><p>One<p>Two</div><section><div class="line b"><p>One<p>Two</div></section>`,
    undefined,
    '.a { flex-wrap: wrap }',
  ],
  [
    'a badge is held by its row, and not by the words beside it',
    `<style>.row{display:block;padding:12px} .row b{position:absolute;top:12px;right:12px}</style>${['One', 'Two', 'Three'].map((name) => `<a class=row href=/a><span>${name} <b>New ${name}</b></span></a>`).join('')}`,
    undefined,
    '.row { position: relative }',
  ],
  [
    'insets with no position',
    '<style>.dim{position:fixed;inset:0;background:#0008} .a{top:20px;left:20px;z-index:1050;background:#fff} body{overflow:hidden}</style><p style="height:2000px">Page<div class=dim></div><div class=a role=dialog aria-modal=true><p>Sure?</p><button>Yes</button></div>',
    undefined,
    '.a { position: fixed }',
  ],
  [
    'a field of full width with margins',
    '<style>.box{width:300px;border:1px solid}.a{display:block;box-sizing:border-box;width:100%;margin:0 32px}</style><div class=box><input class=a></div>',
    '.a { width: 100% }',
    '.a { width: auto }',
  ],
  [
    'a dialog in a layer that centres it',
    `<div style="position:fixed;inset:0;display:flex;align-items:center;overflow:hidden;background:#0007"><div id=x role=dialog aria-modal=true style="background:#fff;padding:9px">${'<p>Language'.repeat(40)}</div></div>`,
    undefined,
    '#x { max-height: 90vh; overflow-y: auto }',
  ],
  [
    'a table beside a closed drawer',
    `<nav style="position:fixed;top:0;left:-300px"><a href=/>Home</a></nav><div id=x><table><tr>${'<td>Deliveries'.repeat(9)}</table></div>`,
    undefined,
    '#x { overflow-x: auto }',
  ],
  [
    'an unseen layer',
    '<div class=rel><button>Pay now</button><div id=x class=fill></div></div>',
    undefined,
    '#x { pointer-events: none }',
  ],
  [
    'a transition does not hide the result',
    '<style>.a{width:700px;transition:all 5s!important;min-width:700px}</style><p class=a style="width:auto">Wide',
    '.a { min-width: 700px }',
    '.a { min-width: 0 }',
  ],
])('%s', async (_, body, rule, fix) => {
  const [first] = await findingsOf(body);
  expect([withoutPlace(first.rule), first.fix]).toEqual([rule, fix]);
  expect(await findingsOf(`${body}<style>${fix}</style>`)).toEqual([]);
});

test('a dialog under a bar is lifted over its backdrop too', async () => {
  const body = `<style>nav{position:relative;height:80px;z-index:10;background:#fff} .dim{position:fixed;inset:0;z-index:20;background:#0008}
    .a{position:fixed;inset:0} .a div{margin:20px;background:#fff}</style>
    <nav><a href=/a>Home</a></nav><div class=a role=dialog aria-modal=true><div><h2>Delete this order?</h2><p>${WORDS}</div></div><div class=dim></div>`;
  expect((await findingsOf(body)).map(({ fix }) => fix)).toEqual(['.a { z-index: 21 }']);
});

test('a layer that dims the screen is not cured by letting clicks through', async () => {
  const findings = await findingsOf('<button>Pay now</button><div class=abs style="inset:0;background:#0008"></div>');
  expect(findings.map(({ kind }) => kind)).toEqual(['covered-control']);
  expect(findings[0].fix ?? '').not.toContain('pointer-events');
});

test('a menu that scrolls is not cured by moving it off the screen', async () => {
  const [{ kind, fix = '' }] = await findingsOf(
    `<div style="position:fixed;left:0;top:0;transform:translate(300px,99px)"><div role=menu style="width:130px;overflow-y:auto;background:#eee"><a href=/a class=nowrap>All notifications</a></div></div>`,
  );
  expect([kind, fix]).toEqual(['clipped-popup', expect.not.stringMatching(/right: 0|overflow-y/)]);
});

test('a declaration that is not the cause is not blamed', async () => {
  const [first] = await findingsOf(`<style>.a{width:200px}</style><div class=a><p id=x>${'long'.repeat(30)}</div>`);
  expect(first).toMatchObject({ fix: '#x { overflow-wrap: anywhere }' });
  expect(first.rule).toBeUndefined();
});

test('a change that hides something else is no fix, though it tells the cause', async () => {
  const [first, ...others] = await findingsOf(
    '<style>.a{width:700px;height:40px;overflow:hidden;position:relative}</style><div class=a><b class=abs style="left:600px">Price</b></div>',
  );
  expect([withoutPlace(first.rule), first.fix, others]).toEqual(['.a { width: 700px }', undefined, []]);
});

test('text is not recoloured for a background that another fix replaces', async () => {
  const body = `<style>.hero{position:relative;padding:40px} .art{position:absolute;top:0;left:0;width:100%;background:#123 url("${PICTURE}")}
    h1{position:relative;color:#fff}</style><div class=hero><div class=art></div><h1>Welcome</h1></div>`;
  expect((await findingsOf(body)).map(({ kind, fix, detail }) => [kind, fix ?? detail])).toEqual([
    ['collapsed', '.art { height: 100% }'],
    ['invisible-text', expect.stringContaining('the fix for .art changes what lies behind it')],
  ]);
  expect(await findingsOf(`${body}<style>.art { height: 100% }</style>`)).toEqual([]);
});

test('of two fixes that each work and together do harm, only the first is given', async () => {
  const body = `<style>.shelf{height:200px;background:#eee} .a,.b{height:30px;overflow:hidden;margin:0;line-height:20px;background:tan} .b{height:50px}</style>
    <div class=shelf><p class=a>${'First<br>'.repeat(7)}</p><p class=b>${'Second<br>'.repeat(6)}</p></div>`;
  const findings = await findingsOf(body);
  expect(findings.map(({ rule, fix }) => [!!rule, fix])).toEqual([
    [true, '.a { height: auto }'],
    [true, undefined],
  ]);
});

test('in a shadow root or a frame, which CSS in the page cannot reach, there is a cause and no fix', async () => {
  const inner = '<style>p{width:700px;background:tan}</style><p>Wide</p>';
  const shadow = `<div><template shadowrootmode=open>${inner}</template></div>`;
  const findings = await findingsOf(`${shadow}<iframe src="${h.add(page(inner))}"></iframe>`);
  expect(findings.map(({ rule, fix }) => [withoutPlace(rule), fix])).toEqual(
    Array(2).fill(['p { width: 700px }', undefined]),
  );
});

test('trials work under a strict CSP', async () => {
  h.site.routes['/wide.css'] = 'p { width: 700px }';
  const headers = { 'content-type': 'text/html', 'content-security-policy': "default-src 'none'; style-src 'self'" };
  const { report } = await h.reply(
    h.add(status(200, headers, page('<p>Wide', '<link rel=stylesheet href=/wide.css>'))),
    PHONE,
  );
  expect([report.findings[0].fix, report.consoleLogs]).toEqual(['p { width: auto }', []]);
});

describe('in the sweep', () => {
  const rowsOf = async (body) =>
    (await h.look(STYLE + body, { ...PHONE, viewport: 'desktop', include: ['responsive'] })).responsive;

  test('a fix that would change other widths is limited to its own', async () => {
    const body = '<style>.a{width:600px;background:tan}</style><p class=a>Wide</p>';
    const [row] = await rowsOf(body);
    expect([withoutPlace(row.rule), row.fix]).toEqual([
      '.a { width: 600px }',
      '@media (max-width: 599px) { .a { width: auto } }',
    ]);
    expect(await rowsOf(`${body}<style>${row.fix}</style>`)).toEqual([]);
  });

  test('one that changes nothing elsewhere has no media query', async () => {
    expect(await rowsOf(`<img id=x alt=Hill src="${PICTURE}">`)).toMatchObject([{ fix: '#x { max-width: 100% }' }]);
  });

  test('one that works at the narrowest width alone is not given', async () => {
    const rows = await rowsOf(
      '<style>.a{width:900px;background:tan} @media (min-width:500px){.a{min-width:900px}}</style><p class=a>Wide</p>',
    );
    expect(rows.map(({ fromWidth, toWidth, fix }) => [fromWidth, toWidth, fix])).toEqual([[320, 899, undefined]]);
  });
});
