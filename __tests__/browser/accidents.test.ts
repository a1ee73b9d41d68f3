// Faults that only a comparison with the last look shows.
import jpeg from 'jpeg-js';
import { CARD, DARK, html, ICON, inDark, PHOTO, SIZE, TAB_BAR, times, useSmallPages } from '../support/small-pages.js';

const { h, faultsAt } = useSmallPages();

const BUTTONS = '<div class="row"><button>Cancel</button><button id="x">Save and close</button></div>';
const CARDS = '<div class="row" id="x"><div class="c">One</div><div class="c" id="y">Two</div></div>';
const STACK = '<p class="c">Orders</p><p class="c" id="x">Three are due</p>';
const LONG = '<p style="height: 900px">Orders</p><p id="x">Three are due</p>';
const NOTICE = '<div class="band">You are editing <button>Save</button></div>';
const BAND = '.band { position: fixed; inset: auto 0 0; height: 100px; background: #eee }';
/** The faults after each of these styles in turn. */
async function through(body, base, ...edits) {
  const path = h.add('');
  const seen = [];
  for (const css of edits) {
    h.site.routes[path] = html(body, base + css);
    seen.push(await faultsAt(path));
  }
  return seen;
}

test.each([
  [
    'container-overflow #x',
    `<p id="x">${'a + '.repeat(18)}b</p>`,
    'body { margin-right: 400px }',
    '#x { white-space: nowrap }',
  ],
  [
    'misaligned #x',
    '<p>Orders</p><p>Due</p><div id="x"><input placeholder="Search"></div>',
    '#x { width: 200px; background: #ddd } input { width: 100%; border: 0; background: none }',
    '#x { background: #121212 }',
  ],
  [
    'clipped-text #x',
    '<input id="x" placeholder="Search the documentation">',
    '#x { width: 260px }',
    '#x { width: 120px }',
  ],
  [
    'misaligned #x',
    inDark('<p id="x">Paid</p>'),
    `${DARK} #x { border-top: 1px solid #445 }`,
    '#x { border-color: #e5e7eb }',
  ],
  [
    'clipped-popup #x',
    `<p style="height: 1200px">Orders</p><div class="at"><button>Language</button><div id="x" role="menu">${times(20, (at) => `<p>Tongue ${at}</p>`)}</div></div><script>scrollTo(0, 2000)</script>`,
    '.at { position: relative } #x { position: absolute; bottom: 100%; max-height: 200px; overflow-y: auto; background: #eee }',
    '#x { max-height: none }',
  ],
  [
    'lost-contrast #x',
    inDark('<p id="x">Router</p>'),
    `${DARK} #x { color: #555; filter: invert(1) }`,
    '#x { filter: none }',
  ],
  ['crowded #x', '<div class="c"><ol id="x"><li>Install</li><li>Build</li></ol></div>', CARD, '#x { padding: 0 }'],
  ['stray-wrap #x', BUTTONS, '.row { flex-wrap: wrap; width: 260px }', 'button { padding: 0 30px }'],
  ['wrapped-label #x', BUTTONS, '.row { width: 260px } button { height: auto }', 'button { padding: 0 30px }'],
  [
    'overlap #x',
    '<div><b id="x">notes.txt</b><p>Water the ferns</p></div>',
    'div { position: relative } p { margin: 0; padding-top: 50px } #x { position: absolute; inset: 0 0 auto; height: 48px; background: #0001 }',
    'p { padding-top: 22px }',
  ],
  [
    'crowded #x',
    '<main><div class="c" id="x">Order</div></main>',
    `${CARD} body { margin: 0 } main { padding: 16px } .c { width: 200px }`,
    'main { padding: 16px 0 }',
  ],
  ['lost-contrast #x', '<p id="x">Shipping is free</p>', '', '#x { color: #bbb }'],
  ['lost-contrast #x', '<p id="x">Shipping is free</p>', '', '#x { color: #9ca3af }'],
  [
    'covered-control #x',
    '<header><b>Shop</b></header><div class="editor"><button id="x">Bold</button></div>',
    'header { position: fixed; inset: 0 0 auto; height: 60px; z-index: 5; background: #ddd } .editor { position: fixed; inset: 0; z-index: 9; background: #fff; padding: 9px }',
    '.editor { z-index: 1 }',
  ],
  [
    'stray-scrollbar #x',
    `<div class="pane"><div id="x">${times(30, () => '<p>Message</p>')}</div><input></div>`,
    '.pane { height: 300px; overflow: auto } #x { height: 260px; overflow: auto }',
    '#x { height: 290px }',
  ],
  [
    'misaligned #x',
    '<p>Orders</p><dialog id="x"><p>Sort them?</p></dialog><script>x.showModal()</script>',
    '',
    'dialog { margin-left: 20px }',
  ],
  [
    'covered-control #x',
    '<aside id="x"><a href="/">Home</a></aside><div class="veil"><div role="dialog" aria-modal="true"><p>Sort them?</p></div></div>',
    'aside { position: fixed; inset: 0 auto 0 0; width: 90px; z-index: 5; background: #eee } .veil { position: fixed; inset: 0; z-index: 9; background: #0007 } [role=dialog] { width: 200px; margin: 90px auto; padding: 9px; background: #fff }',
    '.veil { z-index: 2 }',
  ],
  [
    'clipped-popup #x',
    `<p>Orders</p><div class="veil"><div id="x" role="dialog" aria-modal="true"><div>${times(20, () => '<p>Result</p>')}</div><button>Done</button></div></div>`,
    '.veil { position: fixed; inset: 0; overflow: auto; background: #0007 } #x { width: 300px; margin: 40px auto; padding: 9px; background: #fff } #x div { max-height: 300px; overflow: auto }',
    '#x div { max-height: 600px }',
  ],
  ['crowded #x', '<div class="row"><time>11 Oct</time><b id="x">Ferns</b></div>', '', '.row { gap: 2px }'],
  [
    'distorted-image #x',
    `<div class="row">${ICON.replace('<svg', '<svg id="x"')}<p>Ferns</p></div>`,
    'svg { width: 20px; height: 20px } p { margin: 0; flex: none; width: 100px }',
    '.row { width: 122px }',
  ],
  ['lost-contrast #x', '<p id="x">Page 2</p>', '#x { color: #fff; background: #435ebe }', '#x { color: #92929f }'],
  [
    'misaligned #x',
    '<div class="row" id="x"><span>Inbox</span><span id="y">Sent</span></div>',
    '',
    '#y { padding-top: 3px }',
  ],
  ['misaligned #x', STACK, CARD, '#x { margin-left: 24px }'],
  [
    'misaligned #x',
    `<ul>${times(4, (at) => `<li ${at === 2 ? 'id="x"' : ''}>Order`)}</ul>`,
    'li { margin: 12px }',
    '#x { margin-top: 24px }',
  ],
  [
    'misaligned #x',
    '<main><form id="x">Sign in</form></main>',
    '#x { width: 300px; margin: auto }',
    '#x { margin: 0 }',
  ],
  ['misaligned #x', '<p>Name</p><input id="x" value="Ann">', '', '#x { color: #fff; background: #123 }'],
  [
    'crowded #x',
    `<div class="row"><b id="x">${ICON}Orders</b></div>`,
    '#x { display: flex; align-items: center; gap: 8px }',
    '#x { gap: 0 }',
  ],
  ['crowded #x', '<div id="x">Three are due</div>', '#x { padding: 9px; background: #cde }', '#x { padding: 0 }'],
  ['crowded #x', '<div class="row"><b id="x">Profile views</b><i>12</i></div>', '', '.row { width: 100px }'],
  [
    'hidden #x',
    '<h1>Orders</h1><div id="x"><p>None yet</p></div>',
    '#x { padding: 20px; border: 1px solid }',
    'p { display: none }',
  ],
  [
    'lost-contrast #x',
    '<p>Status <b id="x">Paid</b></p>',
    '#x { border-radius: 6px; background: #cde }',
    '#x { background: #fff }',
  ],
  ['lost-contrast #x', '<p>Name</p><input id="x">', '#x { background: #fff }', '#x { border-color: #fff }'],
  [
    'hidden #x',
    '<h1>Orders</h1><nav id="x"><ul><li><a href="/">Home</a></ul></nav>',
    '',
    'ul { visibility: collapse }',
  ],
  [
    'clipped-popup #x',
    `<button>Open</button><div id="x" role="menu">${times(20, () => '<p>Rename</p>')}</div>`,
    '#x { position: absolute; max-height: 300px; overflow: auto; background: #eee }',
    '#x { max-height: none }',
  ],
  [
    'overlap #x',
    '<div class="k"><h2>Outstanding orders</h2><button id="x">Close</button></div>',
    '.k { position: relative } #x { position: absolute; top: 0; right: 0 }',
    '#x { top: 20px; right: 400px }',
  ],
  ['crowded #x', '<h1>Orders</h1><p class="c" id="x">Due</p>', CARD, 'h1, #x { margin: 0; line-height: 1.3 }'],
  ['misaligned #x', STACK, `${CARD} #x { margin-left: 8px }`, '#x { margin-left: 32px }'],
  ['stray-scrollbar #x', '<div id="x"><p>Orders</p></div>', '#x { overflow: auto }', 'p { margin-right: -40px }'],
  [
    'container-overflow #x',
    '<div id="x"><svg width="200" height="60"><path d="M0 0h200v60z"/></svg></div>',
    '#x { width: 220px; overflow: hidden }',
    '#x { width: 80px }',
  ],
  [
    'container-overflow #x',
    '<div id="x"><p>Delete it?</p><div><button>Done</button></div></div>',
    '#x { height: 110px; border: 1px solid } #x div { margin-bottom: -12px }',
    '#x { height: 82px }',
  ],
  [
    'lost-contrast #x',
    '<p>Due</p><svg id="x" width="20" height="20"><path d="M0 0h20v20z" fill="currentColor"/></svg>',
    '',
    '#x { color: #ddd }',
  ],
  [
    'misaligned #x',
    CARDS,
    '.row { align-items: start } .c { padding: 9px; border: 1px solid }',
    '#y { padding: 15px }',
  ],
  [
    'hidden #x',
    '<div class="box"><p>Terms</p><button id="x">Agree</button></div>',
    '.box { height: 120px; overflow: hidden }',
    'p { margin-bottom: 140px }',
  ],
  [
    'clipped-text #x',
    '<p id="x">Outstanding invoices</p>',
    '#x { width: 200px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }',
    '#x { width: 70px }',
  ],
  [
    'broken-position #x',
    '<button>Open</button><ul id="x" role="menu"><li>Rename</ul>',
    '#x { position: absolute; background: #eee }',
    '#x { position: static }',
  ],
  [
    'broken-position #x',
    '<div class="c"><p>Sum</p><button id="x">Copy</button></div>',
    `${CARD} .c { position: relative; width: 200px } #x { position: absolute; top: 4px; right: 4px }`,
    '.c { position: static }',
  ],
  [
    'covered-control #x',
    '<h1>Orders</h1><nav><a id="x" href="/">Home</a></nav><ol><li>Saved <button>Undo</button></li></ol>',
    `${TAB_BAR} ol { position: fixed; inset: auto 16px 72px; margin: 0; padding: 8px; list-style: none; background: #fff; box-shadow: 0 1px 4px #888 }`,
    'ol { bottom: 4px }',
  ],
  [
    'misaligned #x',
    '<p>Expires</p><div id="x"><span><svg width="8" height="8"><circle cx="4" cy="4" r="4"/></svg></span></div>',
    '#x { width: 16px; height: 16px; border: 1px solid; border-radius: 50% } span { position: relative; display: flex; height: 100% } svg { position: absolute; top: 50%; left: 50%; translate: -50% -50% }',
    'span { height: auto }',
  ],
  ['covered-text #x', `${LONG}${NOTICE}`, `${BAND} body { padding-bottom: 120px }`, 'body { padding-bottom: 0 }'],
  [
    'misaligned #x',
    '<main>Three are due</main><footer id="x">Fern Ltd</footer>',
    'body { display: flex; flex-direction: column; margin: 0; padding: 0 16px; min-height: 100vh } main { flex: 1 }',
    'main { flex: none }',
  ],
  [
    'misaligned #x',
    inDark('<p>Paid</p><div id="x"><button>Save</button></div>'),
    `${DARK} #x { position: fixed; inset: auto 0 0; padding: 16px; background: #111c }`,
    '#x { background: #fffa }',
  ],
  [
    'lost-contrast #x',
    '<p class="c">Weeknight kitchen</p><ul role="menu"><li><a id="x" href="/">Mark as read</a></ul>',
    '.c { height: 90px; background: #ddd } ul { position: absolute; top: 40px; margin: 0; padding: 8px; list-style: none; background: #456 } #x { display: block; color: #d8dee9 }',
    '#x { background: #81a1c1 }',
  ],
  [
    'clipped-text #x',
    '<p id="x">Choosing a first telescope</p>',
    '#x { box-sizing: border-box; width: 240px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }',
    '#x { padding-right: 150px }',
  ],
  [
    'lost-contrast #x',
    '<p class="c">Orders</p><div class="veil"></div><div class="modal" role="dialog"><div class="card"><p id="x">Your key</p></div></div>',
    '.c { height: 200px; background: #ddd } .veil, .modal { position: fixed; inset: 0 } .veil { background: #0008 } .card { position: relative; margin: 40px; padding: 9px; background: #fff }',
    '#x { color: #bbb }',
  ],
  ['lost-contrast #x', '<p id="x">laptop.home</p>', '#x { color: #eee; background: #485a4c }', '#x { color: #467fcf }'],
  ['crowded #x', '<p id="x">Office Workstation</p>', '#x { width: 100px }', '#x { word-break: break-all }'],
  [
    'crowded #x',
    '<table><tr><th id="x">Folder state<td>Idle</table>',
    'table { width: 100% } td { text-align: right }',
    '#x { width: 40px }',
  ],
  [
    'misaligned #x',
    '<div class="page"><p>About us</p><footer id="x">Notes, 2025</footer></div>',
    'body { margin: 0 } .page { display: flex; flex-direction: column; min-height: 100vh } p { flex: 1; margin-left: 500px }',
    '.page { min-height: 0 }',
  ],
  [
    'misaligned #x',
    '<p>Pack these:</p><ol id="x"><li>A tent<li>A stove</ol>',
    '',
    'ol { padding: 0; list-style: none }',
  ],
  [
    'crowded #x',
    '<table><tr><td><p><a href="/"><code><span id="x">Client.list_active_versions()</span></code></a></p><td>Returns every version that is switched on for the project, with the newest first</table>',
    '',
    '#x { overflow-wrap: anywhere }',
  ],
  ['lost-contrast #x', '<p>Orders <span id="x"></span></p>', '#x::before { content: "\\25a0" }', '#x { color: #ddd }'],
  [
    'misaligned #x',
    inDark('<div id="x"><div></div></div>'),
    `${DARK} #x { width: 200px; background: #444 } #x div { width: 60px; height: 16px; background: #28e }`,
    '#x { background: #f5f5f5 }',
  ],
  [
    'clipped-popup #x',
    '<p>Log file</p><div id="x" role="tooltip">The name of the log</div>',
    '#x { position: absolute; top: 4px; left: 200px; padding: 20px; color: #fff; background: #333 }',
    '#x { top: -18px }',
  ],
  [
    'lost-contrast #x',
    '<svg id="x" width="300" height="100"><rect width="300" height="100" fill="#fff"/><text x="20" y="50">Federal tax</text></svg>',
    '',
    'text { fill: #bbb }',
  ],
  [
    'distorted-image #x',
    PHOTO.replace('<img', '<img id="x"'),
    'img { width: 64px; height: 64px; object-fit: cover }',
    'img { width: 128px }',
  ],
  [
    'broken-position #x',
    '<div><button>Theme</button><ul id="x" class="dropdown-menu"><li><button>Dark</button></ul></div><p style="margin-top: 90px">Orders</p>',
    '#x { position: absolute; z-index: 9; margin: 4px 0; padding: 8px; list-style: none; width: 120px; border: 1px solid; background: #fff }',
    '#x { position: static }',
  ],
  [
    'overlap #x',
    '<div class="box"><p id="x">Ann is typing</p><p>I can test the installer tonight</p></div>',
    '.box { position: relative; margin-top: 60px } p { margin: 0 } #x { position: absolute; top: -24px; width: 300px; background: #fff }',
    '#x { padding-bottom: 12px }',
  ],
  [
    'container-overflow #x',
    `<div id="x"><a href="/">${PHOTO}</a>Harbour</div>`,
    '#x { position: relative; width: 200px; padding-top: 70px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap } a { position: absolute; top: 0 } img { width: 180px; height: 60px; object-fit: contain }',
    'img { width: 320px }',
  ],
  ['misaligned #x', '<h1>Queues</h1><button id="x">Overview</button>', '', '#x { all: revert }'],
])('%s stands until it is mended, and a page that starts so has none, row %#', async (fault, body, base, edit) => {
  expect(await through(body, base, '', edit, edit, '')).toEqual([[], [fault], [fault], []]);
  expect(await through(body, base, edit, edit)).toEqual([[], []]);
});

test.each([
  ['a text that is indented', '<h1>Orders</h1><p id="x">Three are due</p>', '', '#x { padding-left: 24px }'],
  ['a box that goes to another column', STACK, `${CARD} .c { width: 200px }`, '#x { margin-left: 300px }'],
  [
    'a word that leaves a box nobody sees',
    '<div><p>Recommendations</p></div>',
    'div { width: 300px } p { font-size: 30px }',
    'div { width: 150px }',
  ],
])('%s is no accident', async (_, body, base, edit) => expect(await through(body, base, '', edit)).toEqual([[], []]));

test('a space that an edit drops between two inline texts', async () => {
  const path = h.add(html('<h2><i>get</i> <b id="x">rate</b></h2>'));
  expect(await faultsAt(path)).toEqual([]);
  h.site.routes[path] = html('<h2><i>get</i><b id="x">rate</b></h2>');
  expect(await faultsAt(path)).toEqual(['crowded #x']);
});

test('an empty landmark has lost nothing by coming back into the flow', async () =>
  expect(await through('<p>Orders</p><nav></nav>', '', 'nav { position: absolute }', '')).toEqual([[], []]));

test.each([
  ['card', 120, []],
  ['button', 36, ['stray-wrap #x']],
])('a new %s pushes the last one onto the next line', async (_, height, faults) => {
  const row = (more) =>
    html(
      `<div class="row"><a href="/a">Users</a>${more}<a id="x" href="/b">Settings</a></div>`,
      `.row { flex-wrap: wrap } a { width: 40%; line-height: ${height}px; border: 1px solid }`,
    );
  const path = h.add(row(''));
  await faultsAt(path);
  h.site.routes[path] = row('<a href="/c">Shares</a>');
  expect(await faultsAt(path)).toEqual(faults);
});

test('a pale label is no paler for its drawer being open', async () => {
  const drawer =
    '<p>Orders</p><nav style="position: fixed; inset: 0 auto 0 0; width: 200px; padding: 16px"><p>Filters</p></nav>';
  const base = 'body { margin-left: 300px } nav p { color: #bbb } nav { background: #fff }';
  expect(await through(drawer, base, 'nav { translate: -100% }', '')).toEqual([[], []]);
});

test('a pale label is no paler for a new wrapper and new classes', async () => {
  const path = h.add('');
  const cells = (name) =>
    `<svg width="16" height="16"></svg><div class="label quiet ${name}">Memory:</div><div>12%</div>`;
  const css = '.quiet { color: #bbb } .wide { min-width: 64px }';
  for (const rows of [cells('narrow'), `<div class="line">${cells('wide')}</div>`]) {
    h.site.routes[path] = html(`<div class="card">${rows}</div>`, css);
    expect(await faultsAt(path)).toEqual([]);
  }
});

test('a menu that is too wide is also told to be covered', async () => {
  const body = '<div id="x"><a id="y" href="/">Budgets</a></div><p><input placeholder="Time"></p>';
  const css =
    '#x { position: absolute; width: 620px; background: #fff; box-shadow: 0 0 4px } a { display: block; width: 100px } input { position: relative; height: 30px }';
  expect(await faultsAt(h.add(html(body, css)))).toEqual(['viewport-overflow #x', 'covered-control #y']);
});

test('a button that floats onto a code sample is not out of level with it', async () => {
  const path = h.add('');
  const sample = `<pre>${times(8, () => 'go run hello.go\n')}</pre>`;
  const css = 'pre { margin: 0; background: #eee } button { float: right; position: relative }';
  for (const body of [sample, `<button>Copy</button>${sample}`]) {
    h.site.routes[path] = html(`<div>${body}</div>`, css);
    expect(await faultsAt(path)).toEqual([]);
  }
});

test('a logo that an edit puts against a name is no accident', async () => {
  const path = h.add('');
  for (const logo of ['', ICON]) {
    h.site.routes[path] = html(`<h1><a href="/">${logo}Adminer</a></h1>`);
    expect(await faultsAt(path)).toEqual([]);
  }
});

test('a small picture that an edit has blown up', async () => {
  h.site.routes['/small.jpg'] = jpeg.encode({ width: 48, height: 48, data: Buffer.alloc(9216, 90) }).data;
  const [body, wide] = ['<img id="x" alt="Ann" src="/small.jpg">', 'img { width: 400px }'];
  expect(await through(body, '', '', wide, '')).toEqual([[], ['distorted-image #x'], []]);
  expect(await through(body, '', wide)).toEqual([[]]);
});

test('a new tick box is no field that has lost its outline', async () => {
  const form = (...names) =>
    html(names.map((name) => `<p><input type="checkbox" style="all: revert"> ${name}</p>`).join(''));
  const path = h.add(form('Read', 'Share'));
  await faultsAt(path);
  h.site.routes[path] = form('Read', 'Write', 'Share');
  expect(await faultsAt(path)).toEqual([]);
});

test("a new notice may lie on the page's last line", async () => {
  const path = h.add(html(LONG, BAND));
  await faultsAt(path);
  h.site.routes[path] = html(LONG + NOTICE, BAND);
  expect(await faultsAt(path)).toEqual([]);
});

test('a label on a layer that its ::before draws has lost no contrast', async () => {
  const layer =
    '#x { position: relative; z-index: 0; color: #fff; background: none } #x::before { content: ""; position: absolute; inset: 0; z-index: -1; background: #15c }';
  expect(await through('<button id="x">Save</button>', '', '', layer)).toEqual([[], []]);
});

test('tags that wrap already may wrap sooner, and a shadow may show that two tabs touch', async () => {
  const tags = `<div class="row">${times(9, () => '<button>Ferns</button>')}</div>`;
  expect(await through(tags, '.row { flex-wrap: wrap }', '.row { width: 400px }', '.row { width: 320px }')).toEqual([
    [],
    [],
  ]);
  const tabs = '<div class="row"><b id="y">Home</b><b class="on">Orders</b></div>';
  expect(
    await through(
      tabs,
      '.row { gap: 0 } b { padding: 8px } .on { background: #cde }',
      '',
      '#y { box-shadow: 0 0 1px }',
    ),
  ).toEqual([[], []]);
});

test.each([
  [
    'an entry that is chosen',
    '<ul><li><a href="/">Ferns</a><li><a href="/">Palms</a></ul>',
    'a { display: block; padding: 0 12px }',
    'li:first-child a { background: #cde }',
  ],
  ['an icon that a filter turns', `<p>${ICON}</p>`, '', 'body { background: #222 } svg { filter: invert(1) }'],
  [
    'a bubble in a chat that widens',
    '<main><p>Hello there, and welcome</p></main>',
    'main { display: flex; width: 260px } p { max-width: 80% }',
    'main { width: auto }',
  ],
  [
    'a cell that gains a line',
    '<table><tr><td>Fern<td>Water it weekly</table>',
    'table { width: 170px }',
    'td { padding: 12px }',
  ],
  [
    'a code sample that comes to scroll',
    `<pre><code>${'sent '.repeat(8)}</code></pre>`,
    'code { display: block; overflow-x: auto }',
    'pre { width: 200px }',
  ],
  ['a pale colour on an emoji', '<p>Due</p><p><b>🎉 🎉</b></p>', '', 'b { color: #bbb }'],
  [
    'a gradient that shows where a box starts',
    '<div class="c">Pads</div><div id="x"><p>Write together</p></div>',
    '.c { border-bottom: 1px solid } p { margin: 0; padding: 40px 40px 400px }',
    '#x { background-image: linear-gradient(#cde, #fff) }',
  ],
  [
    'a square cell whose text has another place',
    '<table><tr><td>Book<td id="x">7</table>',
    'td { box-sizing: border-box; height: 40px; padding: 0; border: 1px solid; text-align: center } #x { width: 60px; padding-right: 8px }',
    '#x { width: 40px }',
  ],
  [
    'a page that grows past the screen',
    `<div id="app">${times(10, () => '<p>Order</p>')}</div>`,
    'body { margin: 0 } #app { height: 100vh; display: flow-root }',
    'p { margin: 28px }',
  ],
  [
    'a picture that is cropped to a new height',
    PHOTO,
    'img { width: 128px; height: 128px; object-fit: cover }',
    'img { height: 64px }',
  ],
  [
    'a faint band behind a label of a chart',
    '<svg width="300" height="100"><rect width="300" height="100" opacity="0.08"/><text x="20" y="50">Federal tax</text></svg>',
    'rect { fill: #fff }',
    'rect { fill: #000 }',
  ],
  [
    'a dialog whose layer is no longer fixed',
    '<h1>Applications</h1><a href="/">Go back</a><div class="layer"><div><form><p>New</p><button>Add</button></form></div></div>',
    '.layer { position: fixed; inset: 0; z-index: 100; display: grid; place-content: center; background: #000b } form { padding: 16px; background: #fff }',
    '.layer { position: absolute }',
  ],
  [
    'a white box that a greyer page brings to light',
    '<main><div><div><section><h1>Order</h1></section><div><p id="x">Has shipped</p></div></div></div></main>',
    'main { background: #fff } section { border-bottom: 1px solid #ccc; background: #eef } h1, p { margin: 0; padding: 8px } #x { background: #fff }',
    'main { background: #f0f0f0 }',
  ],
])('%s is no accident', async (_, body, base, edit) => expect(await through(body, base, '', edit)).toEqual([[], []]));

test('a log that scrolled sideways before is no news with another class and other lines', async () => {
  const log = (name, time) =>
    html(`<h1>Log</h1><pre class="${name}">${time} ${'sent '.repeat(80)}</pre>`, 'pre { overflow-x: auto }');
  const path = h.add(log('log', '11:47'));
  await faultsAt(path);
  h.site.routes[path] = log('log plain', '11:48');
  expect(await faultsAt(path)).toEqual([]);
});

test('what an edit asks for is no accident', async () => {
  expect(
    await through(
      CARDS,
      '.c { padding: 9px; border: 1px solid } #y { padding: 15px }',
      '',
      '.row { align-items: center }',
    ),
  ).toEqual([[], []]);
  expect(await through(BUTTONS, '', '', '.row { flex-direction: column }')).toEqual([[], []]);
  expect(await through(BUTTONS, '.row { flex-wrap: wrap }', '', 'button { width: 100% }')).toEqual([[], []]);
});

test('it is introduced, with a fix that undoes its cause, and then fixed', async () => {
  const path = h.add('');
  const after = async (css) => {
    h.site.routes[path] = html('<p id="x">Shipping is free</p>', css);
    return (await h.reply(path, SIZE)).report;
  };
  await after('#x { color: #333 }');
  const { findings, changes } = await after('#x { color: #bbb }');
  expect([findings[0].fix, changes.introduced]).toEqual([
    '#x { color: rgb(51, 51, 51) }',
    [expect.stringMatching(/^lost-contrast: #x/)],
  ]);
  expect((await after('#x { color: #333 }')).changes.fixed).toEqual([expect.stringMatching(/^lost-contrast: #x/)]);
});

test('a fault that an edit makes far worse is introduced, and one that grows a little is not', async () => {
  const path = h.add('');
  const introduced = [];
  for (const width of [590, 600, 850]) {
    h.site.routes[path] = html('<p id="x">Files</p>', `#x { width: ${width}px; border: 1px solid }`);
    introduced.push((await h.reply(path, SIZE)).report.changes?.introduced?.length ?? 0);
  }
  expect(introduced).toEqual([0, 0, 1]);
});

test('more swatches like those before are no accident, wherever in the list they come', async () => {
  const css = 'section { display: flex } i { width: 30px; height: 30px; background: #26e } i + i { background: #e62 }';
  const themes = (...names) =>
    html(names.map((name) => `<div><section><i></i><i></i></section><p>${name}</p></div>`).join(''), css);
  const path = h.add(themes('Chalk', 'Mint', 'Paper'));
  expect(await faultsAt(path)).toEqual([]);
  h.site.routes[path] = themes('Chalk', 'Lime', 'Mint', 'Paper');
  expect(await faultsAt(path)).toEqual([]);
});
