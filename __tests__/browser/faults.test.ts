import { readFileSync } from 'node:fs';
import jpeg from 'jpeg-js';
import { measuredFindings, STYLE, WORDS } from '../support/faults.js';
import { page, status, useHarness } from '../support/harness.js';
import { bands } from '../support/pixels.js';

const h = useHarness();
const SMALL = { viewport: 'desktop', width: 1000, height: 700 };
/** A page that starts with `wide` is looked at on a desktop. */
const findingsOf = (body, args = {}) =>
  measuredFindings(h, page(STYLE + body), { ...(body.startsWith('<!--wide-->') && SMALL), ...args });
const wide = (body) => `<!--wide-->${body}`;
const TALL = '<p style="height:3000px">Tall</p>';
const svg = (more, inside = '<circle cx="50" cy="50" r="50"/>') =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100" ${more}>${inside}</svg>`;

beforeAll(() => {
  const photo = (grey) => jpeg.encode({ width: 200, height: 100, data: Buffer.alloc(80_000, grey) }).data;
  Object.assign(h.site.routes, {
    '/dark.jpg': photo(30),
    '/light.jpg': photo(250),
    '/ring.svg': svg('', '<circle cx="50" cy="50" r="48" fill="none" stroke="red"/>'),
    '/badge': status(200, { 'content-type': 'image/svg+xml' }, svg('')),
    '/wave.svg': svg('preserveAspectRatio="none"'),
  });
});

test.each([
  ['buttons-off-the-phone', { viewport: 'mobile' }, ['viewport-overflow .row']],
  ['buttons-off-the-phone', { viewport: 'mobile', width: 400 }, ['viewport-overflow .row']],
  [
    'pale-text-in-drawer',
    { viewport: 'mobile' },
    [/^container-overflow .role="dialog".*span/, /^invisible-text .role="dialog"/].map((fault) =>
      expect.stringMatching(fault),
    ),
  ],
  ['class-with-no-rule', {}, ['unknown-class #late']],
  ['fixed-inside-filter', { viewport: 'mobile' }, ['broken-position .drawer .bar']],
  ['flex-item-will-not-shrink', { viewport: 'mobile' }, ['viewport-overflow .details']],
  ['icon-squashed', { viewport: 'mobile' }, ['distorted-image .icon']],
  ['image-stretched', {}, ['distorted-image .logo']],
  ['map-has-no-height', {}, ['collapsed .map']],
  ['menu-cut-by-scroller', {}, ['clipped-popup .menu .table-wrap']],
  ['menu-cut-by-scroller', { selector: '.menu' }, ['clipped-popup .menu .table-wrap']],
  ['modal-taller-than-screen', { viewport: 'mobile' }, ['clipped-popup .dialog']],
  ['modal-under-backdrop', {}, [expect.stringMatching(/^covered-control .*button.* \.backdrop$/)]],
  ['sticky-does-not-stick', {}, ['broken-position .bar .layout']],
  ['title-under-fixed-header', { viewport: 'mobile' }, ['covered-text h1 header']],
  ['values-leak-into-text', {}, ['#range', '#hello', '#owner', '#due'].map((id) => `broken-text ${id}`)],
  ['white-on-white', { colorScheme: 'dark' }, ['invisible-text p .panel']],
  ['white-on-white', {}, []],
])('%s, %j', async (name, args, expected) => {
  const { findings = [] } = (await h.reply(h.add(readFileSync(`fixtures/faults/${name}.html`)), args)).report;
  expect(findings.map(({ kind, selector, other }) => [kind, selector, other ?? []].flat().join(' '))).toEqual(expected);
});

const HEADER = '<header style="position:fixed;inset:0 0 auto;height:60px;background:#234;color:#fff">Shop</header>';
const SIDEBAR = '<nav style="position:fixed;inset:0 auto 0 0;width:200px;background:#eee"><a href=/a>Home</a></nav>';
const BACKDROP = '<div style="position:fixed;inset:0;background:#0008"></div>';
const LINKS = ['Edit', 'Copy', 'Delete']
  .map((name) => `<a href=/a style="display:block;padding:8px">${name}</a>`)
  .join('');
const menu = (style = '') =>
  `<div id=x role=menu class=abs style="width:120px;background:#fff;box-shadow:0 0 4px;${style}">${LINKS}</div>`;
const dialog = (style, inside = `<p>${WORDS}</p><button>Save</button>`) =>
  `<div id=x role=dialog aria-modal=true style="position:fixed;background:#fff;${style}">${inside}</div>`;
const ICON = '<svg width=20 height=20 fill=currentColor><circle cx=9 cy=9 r=9 /></svg>';
const TAILWIND =
  '<style>*{--tw-shadow:0 0 #0000}.p-2{padding:8px}.md\\:p-4,.w-1\\/2,.\\32xl\\:p-8,.w-\\[3\\.5rem\\]{color:inherit}</style>';

// For each kind: faults, then the designs that look like them.
const KINDS = {
  'covered-text': [
    {
      'the head of a table in its wrapper': `<div class=rel style="height:99px;background:#cde"></div><div style="margin-top:-40px;overflow-x:auto"><p id=x>${WORDS}</p></div>`,
      'a title under a header': `${HEADER}<h1 id=x style="margin:10px">Invoices</h1>${TALL}`,
      'text under a sidebar': wide(`${SIDEBAR}<p id=x style="margin-top:50px">${WORDS}</p>`),
      'the last line under a tab bar': `${TALL}<p id=x>The end</p><nav style="position:fixed;inset:auto 0 0;height:60px;background:#eee">Tabs</nav>`,
      'a picture on a paragraph, far down': `${TALL}<div class=rel><p id=x>${WORDS}</p><img class=abs style="top:0;pointer-events:none" src=/dark.jpg></div>${TALL}`,
      'in a pane': `<div style="height:400px;overflow:auto">${TALL}<div class=rel><p id=x>${WORDS}</p><img class=abs style="top:0" src=/dark.jpg></div>${TALL}</div>`,
      'a card pulled over text': `<p id=x>${WORDS}</p><div class=rel style="margin-top:-40px;height:99px;background:#cde"></div>`,
    },
    {
      'a menu behind a loading screen': `${menu('z-index:1')}<div style="position:fixed;inset:0;z-index:9;background:#fff">Loading</div>`,
      'text that scrolls under a header': `${HEADER}<p style="margin-top:70px">${WORDS}</p>${TALL}<script>scrollTo(0,60)</script>`,
      'a header with its menu unfolded': `<nav style="position:fixed;inset:0 0 auto;background:#eee"><button aria-expanded=true>Menu</button><div>${LINKS}</div></nav><h1 style="margin-top:70px">Invoices</h1>`,
      'text on a picture': `<div class=rel><img src=/light.jpg><p class=abs style="top:0">${WORDS}</p></div>`,
      'a picture behind text': `<div class=rel><img class=abs style="z-index:-1" src=/light.jpg><p>${WORDS}</p></div>`,
      'a transparent drawing over text': `<div class=rel><p>${WORDS}</p><img class=abs style="top:-20px" src=/ring.svg></div>`,
      'a caption that waits behind its picture': `<div class=rel><p class=abs>Caption</p><img class=rel src=/dark.jpg></div>`,
      'a drawer on a phone': `${SIDEBAR}<p style="margin-top:50px">${WORDS}</p>`,
      'a drawer with a backdrop': wide(`<p style="margin-top:50px">${WORDS}</p>${BACKDROP}${SIDEBAR}`),
      'a footer that the page uncovers': `<main class=rel style="z-index:1;background:#fff;height:2000px">Top</main><footer style="position:fixed;bottom:0">${WORDS}</footer>`,
      'a chat button': `<p style="position:absolute;bottom:0">${WORDS}</p><button style="position:fixed;bottom:8px;right:8px;height:48px">Chat</button>`,
    },
  ],
  'clipped-popup': [
    {
      'a dialog below a locked page': `<style>body{overflow:hidden}</style>${TALL}${BACKDROP}${dialog('position:static')}`,
      'by a card': `<div class="card hide rel" style="height:60px">${menu()}</div>`,
      'wholly, with its button expanded': `<div class="card hide rel"><button aria-expanded=true>More</button>${menu('top:100%')}</div>`,
      'by the left edge': `<p>Top</p>${menu('left:-30px')}`,
      'a dialog centred by translate': BACKDROP + dialog('width:480px;left:50%;top:50%;translate:-50% -50%'),
      'a dialog shifted above the screen':
        BACKDROP + dialog('top:0;transform:translateY(-100px)', `<p>${WORDS}</p>`.repeat(4)),
      'a dialog whose top no scrolling reaches': `<div style="position:fixed;inset:0;overflow:auto;display:flex;align-items:center"><div id=x role=dialog>${`<p>${WORDS}</p>`.repeat(20)}</div></div>`,
    },
    {
      'a closed drawer behind a busy veil': BACKDROP + dialog('top:0;left:0;transform:translateX(-100%)'),
      'an open menu': `<div class="card rel" style="height:60px">${menu()}</div>`,
      'a closed one': `<div class="card hide rel">Card${menu('top:100%')}</div>`,
      'a menu that scrolls': menu('max-height:60px;overflow:auto'),
      'a menu at the end of a pane that scrolls': `<div class=rel style="height:200px;overflow:auto">${TALL}${menu()}</div>`,
      'a tall dialog that scrolls': dialog('inset:0;overflow:auto', TALL + WORDS),
      'a sheet that is half open': dialog(
        'inset:0;transform:translateY(60%)',
        `<p>Top</p><p style="margin-top:500px">${WORDS}</p>`,
      ),
      'positioned cards in a scroller': `<div class=rel style="height:150px;overflow:auto">${[0, 120].map((top) => `<div class=abs style="top:${top}px;background:#fff;box-shadow:0 0 4px">${LINKS}</div>`).join('')}</div>`,
    },
  ],
  'invisible-text': [
    {
      'in a panel over a backdrop': `<p>${WORDS}</p>${BACKDROP}<aside style="position:fixed;inset:0 0 0 25%;background:#fff"><p id=x style="color:#fafafa">Baker Street</p></aside>`,
      "an icon that is a button's only label": `<button id=x style="color:#fff">${ICON}</button>`,
      'a count': '<p id=x style="color:#fff">3</p>',
      'far down': `${TALL}<p id=x style="color:oklch(0.99 0 0)">${WORDS}</p>`,
      'on a light picture': `<div style="background:url(/light.jpg)"><p id=x style="color:#fff">${WORDS}</p></div>`,
      'on a layer beside it': `<div class=rel><div class=fill style="background:#111"></div><p id=x class=rel>${WORDS}</p></div>`,
      'in a field': `<p>Name</p><input id=x value=Ada style="color:#fff;background:#fff">`,
    },
    {
      'a nought that is greyed out': '<p>12.50</p><p style="color:#e8ecf0">0.00</p>',
      'a bar behind a backdrop': `<header style="position:fixed;inset:0 0 auto;background:#fff;color:#fafafa">Shop</header>${BACKDROP}<p>${WORDS}</p>`,
      'the tick of a box that is not ticked': `<button role=checkbox aria-checked=false style="color:#fff;background:#fff">${ICON}</button>`,
      'an icon with colours of its own': `<button style="color:#fff">${ICON.replace('currentColor', 'red')}</button>`,
      'more text under a menu than can be hit-tested': `<div class=rel>${'<b>Word</b> '.repeat(90)}${menu('top:0;width:100%;height:500px')}</div>`,
      'on a dark picture': `<div class=rel><img src=/dark.jpg><p class=abs style="top:0;color:#fff">Summer sale</p></div>`,
      'on a pseudo-element': `<style>p::before{content:"";position:absolute;inset:0;z-index:-1;background:#000}</style>${TALL}<p class=rel style="color:#fff">${WORDS}</p>`,
      'with an outline': `<p style="color:#fff;text-shadow:0 0 2px #000,0 0 2px #000">${WORDS}</p>`,
      'with a blend mode': `<html style="background:#fff"><p style="color:#fff;mix-blend-mode:difference">${WORDS}</p>`,
      'a gradient as its fill': `<p style="color:#fff;background:linear-gradient(red,blue);background-clip:text;-webkit-text-fill-color:transparent">${WORDS}</p>`,
      'a pale hint': `<p style="color:#ccc">${WORDS}</p>`,
      'a spoiler': `<p>It was <span style="background:#000;color:#000">the butler</span></p>`,
      'a disabled button': `<p>Form</p><button disabled style="color:#eee;background:#fff">Send</button>`,
      'red on green': `<p style="color:#e00;background:#080">${WORDS}</p>`,
    },
  ],
  'distorted-image': [
    {
      'a thumbnail beside a sound picture':
        '<img id=x src=/dark.jpg width=60 height=90 alt=A><img src=/dark.jpg width=180 height=90 alt=B>',
      'a photo with a fixed height': `<img id=x src=/dark.jpg style="width:200px;height:160px">`,
      'a drawing that stretches': `<img id=x alt=Logo src=/wave.svg style="width:200px;height:100px">`,
      'a canvas': `<canvas id=x width=200 height=200 style="width:300px;height:100px"></canvas>`,
      'an SVG icon that shrinks': `<div style="display:flex"><svg id=x width=40 height=40></svg><p>${WORDS} ${WORDS}</p></div>`,
      'an oval avatar': `<div id=x style="width:60px;border-radius:50%;background:#cde;text-align:center">AL</div>`,
    },
    {
      'one of a set of swatches': `<ul>${['/dark.jpg', '/light.jpg', '/wave.svg'].map((src) => `<li><img src=${src} width=80 height=40 alt=Swatch>`).join('')}</ul>`,
      'object-fit': `<img src=/dark.jpg style="width:100px;height:200px;object-fit:cover">`,
      'a little off': `<img src=/dark.jpg style="width:200px;height:108px">`,
      'padding around it': `<img src=/dark.jpg style="padding:40px 0">`,
      'an SVG, which keeps its shape': `<img alt=Build src=/badge style="width:300px;height:100px">`,
      'a wave': `<p>Top</p><img alt="" src=/wave.svg style="width:390px;height:40px">`,
      'a pill': `<span style="display:inline-block;padding:0 20px;border-radius:99px;background:#cde">12</span>`,
    },
  ],
  collapsed: [
    {
      'a field squeezed to its padding':
        '<div class=row><input id=x placeholder=Search style="width:1%;padding:9px"><button>Go</button></div>',
      'a word squeezed to a column of letters': '<p id=x style="width:4%;overflow-wrap:anywhere">Invoices</p>',
      'a hero with no height': `<p>Top</p><div id=x style="background:url(/dark.jpg);height:100%"></div>`,
      'a name with no room left': `<div style="display:flex;width:300px"><b style="flex:none;width:300px">Wide</b><p id=x class="hide nowrap">${WORDS}</p></div>`,
    },
    {
      'a side bar folded to its icons': `<a href=/a style="display:flex;width:20px;padding:6px;gap:8px;overflow:hidden"><span style="flex:none">${ICON}</span><span class="hide nowrap">Dashboard</span></a>`,
      'a search field that opens on focus':
        '<input placeholder=Search style="width:20px;padding:9px;box-sizing:border-box">',
      'a label written down a spine': '<p style="width:10px;word-break:break-all">SECOND</p>',
      'a closed accordion': `<p>Top</p><div class=hide style="height:0">${WORDS}</div><div class=hide style="max-height:0">${WORDS}</div>`,
      'a closed grid track': `<p>Top</p><div style="display:grid;grid-template-rows:0fr"><div class=hide>${WORDS}</div></div>`,
      'inside a closed sidebar': `<p>Top</p><div style="width:0"><div class=hide>${WORDS}</div></div>`,
      'a sprite sheet': `<p>Top</p><svg width=0 height=0><symbol id=a></symbol></svg>`,
      'a wrapper of positioned things': `<div class=rel><p class=abs>${WORDS}</p></div>`,
      'an empty list': `<p>Top</p><ul class=hide></ul>`,
    },
  ],
  'broken-position': [
    {
      'a fixed button in a transformed page': `<main style="transform:translateZ(0)">${TALL}<button id=x style="position:fixed;bottom:0">Chat</button></main>`,
      'sticky under html and body': `<style>html,body{overflow-x:hidden}</style><nav id=x style="position:sticky;top:0">Menu</nav>${TALL}`,
      'sticky in a wrapper of its own height': `<div><nav id=x style="position:sticky;top:0">Menu</nav></div>${TALL}`,
    },
    {
      'sticky where only the body hides overflow': `<style>body{overflow-x:hidden}</style><nav style="position:sticky;top:0">Menu</nav>${TALL}`,
      'sticky under overflow: clip': `<div style="overflow-x:clip"><nav style="position:sticky;top:0">Menu</nav>${TALL}</div>`,
      'sticky in a pane that scrolls': `<div style="height:900px;overflow:auto"><nav style="position:sticky;top:0">Menu</nav>${TALL}</div>${TALL}`,
      'a sticky head of a short table': `<div style="overflow-x:auto"><p style="position:sticky;top:0">Head</p><p style="height:300px">Rows</p></div>${TALL}`,
      "a drawer's close button": `<div style="position:fixed;inset:0;transform:translateX(0)"><button style="position:fixed;top:0">Close</button></div>${TALL}`,
      'a framed preview': `<div class="card hide" style="height:200px;transform:translateZ(0)"><nav style="position:fixed;inset:0">Menu</nav></div>${TALL}`,
    },
  ],
  'broken-text': [
    {
      'a price': '<p id=x>Total: $NaN</p>',
      'a count, in pieces': '<p id=x>Page 1 of<!-- --> undefined</p>',
      'a template': '<h1 id=x>Hello {{ user.name }}</h1>',
      'a field': '<input id=x value=undefined>',
    },
    {
      'a code sample': '<p>It prints <code>[object Object]</code></p><pre>NaN</pre>',
      'prose about programming': '<p>The function gives undefined, and adding one makes NaN.</p>',
      'the English word': '<p>Her role is undefined for now.</p><p>Nan and NaNoWriMo</p>',
      'a quotation': '<p>Why does it say “Invalid Date”?</p>',
      'a hint on templates': '<p>Insert {{name}} to greet each reader.</p>',
      'a validation message': '<p>Invalid date format</p>',
      'reference tables': '<p><code>a</code> <code>b</code> <code>c</code></p><p>undefined</p>',
    },
  ],
  'unknown-class': [
    {
      'a size that does not exist': `${TAILWIND}<p id=x class="p-2 text-2xs">One</p><p class=text-2xs>Two</p>`,
      'a variant': `${TAILWIND}<p id=x class="lg:p-4">One</p>`,
    },
    {
      'on the error page of Nuxt': `${TAILWIND}<div id=__nuxt><div class="antialiased place-content-center"><p class="max-w-520px text-2xs">Not found</p></div></div>`,
      'classes that have rules': `${TAILWIND}<p class="p-2 md:p-4 w-1/2 2xl:p-8 w-[3.5rem]">One</p>`,
      "the app's own names": `${TAILWIND}<p class="group peer dark top-bar order-summary text-block js-item">One</p>`,
      'a page with no utility framework': '<p class="bg-red-200 p-2">One</p>',
    },
  ],
  'viewport-overflow': [
    {
      'a row under an open dialog, on a widened phone': `<div id=x style="width:780px;background:#cde">${WORDS}</div>${dialog('top:99px;left:50%;width:300px;translate:-50%').replace('id=x', '')}`,
      'one wide field of a grid form': `<form style="display:grid;gap:8px;padding:16px"><label>Name</label><div><input id=x style="width:480px"></div><label>${WORDS}</label><textarea></textarea><button class=nowrap>Save</button></form>`,
      'a grid item around a code block': `<div style="display:grid"><p>${WORDS}</p><div id=x><pre style="overflow:auto">${WORDS}</pre></div></div>`,
      'a centred heading': `<div class="rel hide" style="height:99px"><p id=x class="abs nowrap" style="left:50%;transform:translateX(-50%)">${WORDS}</p></div>`,
      'in a shadow root': `<div><template shadowrootmode=open><p id=x style="width:640px">Wide</p></template></div>`,
      'in a frame': `<iframe style="width:300px" srcdoc="<p id=x style='width:640px'>Wide</p>"></iframe>`,
    },
    {
      'screens that wait side by side': `<style>html,body{overflow-x:hidden}</style><div class=row>${'<div style="width:100vw"><button>Next</button></div>'.repeat(3)}</div>`,
      'an empty frame and a hidden one': `<p>Top</p><iframe></iframe><iframe hidden srcdoc="<p style='width:640px'>Wide</p>"></iframe>`,
    },
  ],
  'container-overflow': [
    {
      'a picture that leaves its dialog and the screen': `<div style="position:fixed;inset:0;overflow:hidden auto"><div style="margin:20px;background:#fff"><img id=x src=/dark.jpg width=600></div></div>`,
    },
    {
      'the empty margin of an icon': `<p>${WORDS}</p><div style="width:36px;height:40px;background:#cde"><svg width=40 height=40><circle cx=20 cy=20 r=12 /></svg></div>`,
      "a heading's icon a little past a cell that has only a line below": `<div style="width:60px;border-bottom:1px solid"><div style="width:66px;height:20px;background:#cde"></div></div><p>${WORDS}</p>`,
      'spaces that hang from wrapped code': `<p class=card>Run <code style="white-space:pre-wrap">aaaaaaaa aaaaa${' '.repeat(20)}bbbbbbbbbb</code></p>`,
      'a picture that bleeds off a section': `<div style="overflow:hidden"><div style="background:#cde"><img src=/dark.jpg width=600></div></div>`,
    },
  ],
  'clipped-text': [
    {
      'by a wrapper as tall as the screen': `<div id=x class=hide style="height:100vh">${TALL}<p>${WORDS}</p></div>`,
      "before a scroller's start": `<div id=x class=nowrap style="display:flex;justify-content:center;overflow:auto"><span>${WORDS}</span></div>`,
      'in a scaled box': `<p id=x class="hide nowrap" style="width:120px;transform:scale(.9)">${WORDS}</p>`,
    },
    {
      'a table that scrolls in itself': `<div class=hide style="width:200px"><table style="display:block;width:201px;overflow:auto">${'<tr><td style="min-width:250px">Ann<td>Lee'.repeat(2)}</table></div>`,
      'sections of one screen each': `<div class=hide style="height:100vh">${`<section style="height:100vh">${WORDS}</section>`.repeat(3)}</div>`,
      'a scrollbar drawn by a script': `<div class="hide ps" style="height:100vh">${TALL}<p>${WORDS}</p></div>`,
      'a page that a modal has locked': `<style>body{overflow:hidden}</style>${TALL}<p>${WORDS}</p>${BACKDROP}${dialog('top:0')}`,
    },
  ],
  overlap: [
    {
      'a box that runs into a sticky column': `<div class=row><div style="width:50%"><p id=x style="width:300px;margin:0;height:50px;background:#fcc"></p></div><div style="position:sticky;top:0;width:40%;height:99px;background:#cde"></div></div>`,
      'badges whose rows do not hold them': `<div class=rel>${['', 'id=x'].map((id) => `<p>Inbox <b ${id} class=abs style="top:0;right:0;background:#fcc">9</b></p>`).join('')}</div>`,
      'a picture that runs into the next column': `<div style="display:grid;grid-template-columns:150px 150px"><div><img id=x src=/dark.jpg style="width:200px"></div><div style="background:#cde"></div></div>`,
      "an icon on a field's text": `<div class=rel><input value="Search plants"><svg id=x class=abs style="left:4px;top:2px" width=18 height=18></svg></div>`,
    },
    {
      'texts that a script measures above the page': `<p>${WORDS}</p><span class=abs style="top:-999px">First label</span><span class=abs style="top:-999px">Second label</span>`,
      'badges in their rows': '<p class=rel>Inbox <b class=abs style="top:0;right:0">9</b></p>'.repeat(2),
      'boxes stacked in one grid cell': `<div style="display:grid"><img src=/light.jpg style="grid-area:1/1"><p style="grid-area:1/1">Caption</p></div>`,
      'a float beside a filled quotation': `<p><img src=/dark.jpg style="float:right"></p><blockquote style="background:#eee">Quoted</blockquote>`,
      'an icon in the padding of a field': `<div class=rel><input value=Search style="padding-left:28px"><svg class=abs style="left:4px;top:2px" width=18 height=18></svg></div>`,
    },
  ],
  'covered-control': [
    {
      "a hero's tint": `<div class=rel style="height:600px"><button id=x>Order</button><div class=fill style="background:#8888"></div></div>`,
      "a modal's own button":
        BACKDROP +
        dialog('top:0', '<div class=rel><button id=x>Save</button><div class=fill></div></div>').replace('id=x ', ''),
      'a menu under the next card': `<div class=rel>${menu().replace('id=x ', '').replace('<a ', '<a id=x ')}</div><div class=rel style="height:30px;background:#cde"></div>`,
    },
    {
      'the marker that slides under a tab': `<div class=rel><div class=rel style="z-index:2;width:99px;height:30px"><a href=/a style="display:block;height:30px">App</a></div><div class=abs style="top:0;width:99px;height:30px;background:#fff;box-shadow:0 0 4px"><a href=/a style="display:block;height:30px">-</a></div></div>`,
      'panes that are each shaded while another is in use': `<style>.pane{position:relative;height:300px}</style>${'<div class=pane><button>Deploy</button><div class=fill style="background:#8888"></div></div>'.repeat(2)}<button>Done</button>`,
      'under the absolute backdrop of a drawer': `<div class=fill><button style="margin-left:300px">Search</button><nav class=abs style="inset:0 auto 0 0;width:240px;z-index:2;background:#fff">${LINKS}</nav><div class=fill style="background:#0008"></div></div>`,
      'a dialog under a second one': `${dialog('top:0')}${BACKDROP}${dialog('top:300px')}`,
      'the clear layer that closes a menu': `<button>Buy</button><div style="position:fixed;inset:0"></div>${menu('top:99px')}`,
    },
  ],
};

describe.each(Object.entries(KINDS))('%s', (kind, [faults, designs]) => {
  test.concurrent.each(Object.entries(faults))('%s', async (_, body) =>
    expect(await findingsOf(body)).toMatchObject([{ kind, selector: expect.stringMatching(/(^|> )#x$/) }]),
  );
  test.concurrent.each(Object.entries(designs))('not %s', async (_, body) =>
    expect(await findingsOf(body)).toEqual([]),
  );
});

describe('the sweep', () => {
  const sweep = async (body) => {
    const { responsive } = await h.look(STYLE + body, { include: ['responsive'], screenshot: false });
    return responsive.map(({ kind, selector, fromWidth, toWidth }) => `${kind} ${selector} ${fromWidth}-${toWidth}`);
  };
  const items = (tag) =>
    [1, 2, 3, 4].map((at) => `<${tag} id=i${at} href=/a style="width:100px">Item</${tag}>`).join('');

  test.concurrent.each([
    [
      'a link that drops from its bar',
      `<nav class=row style="flex-wrap:wrap">${items('a')}</nav>`,
      ['stray-wrap #i4 320-399'],
    ],
    [
      'a bar that a script makes anew at a breakpoint',
      `<div id=app></div><main>Text</main><script>const wide = matchMedia('(min-width:768px)');
(wide.onchange = () => app.innerHTML = wide.matches ? '<aside id=x><a href=/a>Home</a></aside>' : '')()</script>`,
      ['hidden #x 320-767'],
    ],
    ['tags, which are meant to wrap', `<div class=row style="flex-wrap:wrap">${items('a')}</div>`, []],
    ['a row that always wraps', `<nav class=row style="flex-wrap:wrap;width:310px">${items('a')}</nav>`, []],
    [
      'a box that leaves its parent at some widths',
      '<div style="width:40%"><p id=x style="width:200px;background:#cde">Box</p></div>',
      ['container-overflow #x 320-459'],
    ],
  ])('%s', async (_, body, expected) => expect(await sweep(body)).toEqual(expected));
});

// By itself, since Jest refuses the import that a blocked asset brings once a concurrent test has ended.
test('no class is unknown when a stylesheet did not load', async () =>
  expect(
    await findingsOf(`${TAILWIND}<link rel=stylesheet href="https://cdn.invalid/a.css"><p class=bg-red-200>One</p>`),
  ).toEqual([]));

test('looking for covers leaves the page where it was', async () => {
  const body = `<h1>Top</h1>${KINDS['covered-text'][0]['in a pane']}${TALL}<script>setInterval(()=>document.title=scrollY+document.querySelector('div').scrollTop,20)</script>`;
  const path = h.add(page(STYLE + body));
  await h.reply(path, { width: 390 });
  const { report } = await h.reply(path, { width: 390, include: ['changes', 'accessibility'] });
  expect([report.changes.changedPercent, report.accessibility.tree.split('\n')[0]]).toEqual([0, 'document "0"']);
});

test('a close-up shows a cut menu as cut', async () => {
  const body = `<div class="card rel" style="height:100px;overflow:auto"><ul id=x class=abs style="margin:0;top:40px;width:100px;height:200px;background:#f00"></ul></div>`;
  const { images } = await h.reply(h.add(page(STYLE + body)), { selector: '#x' });
  expect(bands(images, 165, 50).filter((band) => band.startsWith('r '))).toEqual(['r 60']);
});
