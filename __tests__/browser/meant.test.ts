// Designs that look like a fault, and are none.
import {
  CARD,
  DARK,
  html,
  ICON,
  inDark,
  PHOTO,
  TAB_BAR,
  table,
  TABLE,
  times,
  useSmallPages,
} from '../support/small-pages.js';

const { h, faultsAt } = useSmallPages();

test.each([
  [
    'a featured plan',
    `<div class="row">${times(3, (at) => `<div class="plan p${at}">Plan</div>`)}</div>`,
    '.row { align-items: center } .plan { padding: 20px; border: 1px solid } .p1 { padding: 40px; background: #cde }',
  ],
  [
    'an icon beside the first of two lines',
    `<div class="row">${ICON}<div><a href="/">Move the archive and keep each of its old addresses</a> (Ready)</div></div>`,
    '.row { width: 300px; line-height: 20px } svg { flex: none }',
  ],
  [
    'a sticky head in a table that scrolls sideways',
    `<div><table><tr><th>Name<th>Sum${times(30, () => '<tr><td>Fern<td>Due')}</table></div>`,
    'div { overflow: auto } table { width: 900px } th { position: sticky; top: 0; text-align: left; background: #eee }',
  ],
  [
    'a table that leaves its wrapper inside a scroller',
    `<div class="c"><div class="wrap"><table>${times(3, () => '<tr><td>Fern<td>Due<td>Paid')}</table></div></div>`,
    '.c { width: 300px; overflow-x: auto } .wrap { width: 100%; background: #eee } td { min-width: 150px }',
  ],
  [
    'a scroller in a scroller whose frame is cut by a hair',
    `<div class="c"><div class="outer"><div class="inner">${times(30, (at) => `<p>Row ${at}</p>`)}</div></div></div>`,
    '.c { height: 200px; overflow: hidden } .outer { height: 204px; overflow: auto } .inner { height: 196px; overflow: auto }',
  ],
  [
    'a dot with a hidden label',
    '<button>Item 1</button>',
    'button { width: 10px; height: 10px; padding: 0; text-indent: 20px; overflow: hidden; white-space: nowrap }',
  ],
  [
    'a badge that hangs from the top of a figure',
    '<div class="row"><b>$24,780</b><i>+49%</i></div>',
    '.row { align-items: flex-start } b { font-size: 30px; line-height: 40px } i { font-size: 13px; line-height: 20px; padding: 0 6px; background: #cfc }',
  ],
  [
    'the fading end of a list',
    '<nav><p>Calendar</p><p>Kanban</p><i></i></nav>',
    'nav { position: relative } p { margin: 0 } i { position: absolute; inset: 0 0 auto; height: 30px; background: linear-gradient(#fff 80%, #fff0) }',
  ],
  [
    "a link's raised arrow",
    '<a href="/">Feedback<svg width="10" height="10"><path d="M0 0h10v10z"/></svg></a>',
    'a { display: block } svg { vertical-align: top }',
  ],
  [
    'a row of avatars that lie on each other',
    `<div class="group">${times(3, () => '<div><i></i></div>')}</div>`,
    '.group { display: flex; width: 60px } .group div + div { margin-left: -12px } i { display: block; width: 45px; height: 45px; border: 2px solid; border-radius: 50%; background: #cde }',
  ],
  [
    "a side bar's scroller whose padding lies below the screen",
    `<aside><h2>Shop</h2><nav>${times(30, (at) => `<p>Page ${at}</p>`)}</nav></aside><main>Orders</main>`,
    'aside { position: fixed; inset: 0 auto 0 0; width: 150px; background: #eef } h2 { height: 70px; margin: 0 } nav { box-sizing: border-box; height: 100%; padding-bottom: 100px; overflow-y: auto; background: #ddf } main { margin-left: 160px }',
  ],
  [
    'a drawer that a margin has pulled out',
    `<div class="row"><nav>${times(20, (at) => `<p><a href="/">A page with a long name, number ${at}</a></p>`)}</nav><main>Orders</main></div>`,
    'nav { flex: none; width: 240px; margin-left: -240px; text-align: right }',
  ],
  [
    'a carousel at its first slide',
    `<section><div class="frame"><div class="track">${times(4, () => '<div><a href="/">Ferns like shade and a little water every morning</a></div>')}</div></div></section>`,
    'body { margin: 0 } section { overflow: hidden } .frame { margin: 0 -8px; overflow: hidden } .track { display: flex; transform: translate3d(0, 0, 0) } .track div { flex: none; width: 308px; text-align: right }',
  ],
  [
    "a quotation's pale bar in a dark theme",
    inDark('<blockquote>Ferns like shade</blockquote>'),
    `${DARK} blockquote { padding: 20px; border: 1px solid #fff; border-left-width: 10px }`,
  ],
  [
    'a label on the bar of a chart',
    '<svg width="300" height="120"><rect width="200" height="40" fill="#138"/><text x="10" y="26" fill="#fff">March</text></svg>',
    '',
  ],
  [
    'icons of a font above their labels',
    `<div class="row">${['All of my favourites', 'Up', 'On'].map((label) => `<button><i></i>${label}</button>`).join('')}</div>`,
    'button { height: auto } i { display: block } i::before { content: "★" }',
  ],
  [
    'text under a glow',
    '<p>Ferns like shade and a little water</p><div></div>',
    'div { position: absolute; top: 0; width: 300px; height: 80px; background: #f0c; filter: blur(400px) }',
  ],
  [
    'a name that is cut short before its picture',
    `<div><p>International Streaming Media</p>${ICON}</div>`,
    'div { position: relative; width: 150px } p { margin: 0; padding-right: 30px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis } svg { position: absolute; top: 2px; right: 0 }',
  ],
  [
    "a heading's link with a line below it",
    '<a href="/">Orders</a>',
    'a { display: block; padding-bottom: 10px; border-bottom: 1px solid; background: #fff }',
  ],
  ['prose about markup', '<p>The tag &lt;b>makes&lt;/b> text bold</p>', ''],
  [
    "a menu's items, with hardly a background",
    `<div>${times(3, () => '<a href="/">Orders</a>')}</div>`,
    'div { background: #f6f6f6 } a { display: block; padding: 6px; border-radius: 4px; background: #fff }',
  ],
  [
    "a board's columns",
    `<main><h1>Tasks</h1><div class="row">${times(4, () => '<p class="c">To do</p>')}</div></main>`,
    `${CARD} main { height: 400px; overflow: auto } .c { flex: none; width: 200px }`,
  ],
  [
    'a sample that is folded',
    `<div class="collapsed"><pre>${'water(ferns);\n'.repeat(9)}</pre><i></i><button>Open</button></div>`,
    'pre { max-height: 50px; overflow: hidden }',
  ],
  ['a dark link, alone on a page', '<a href="/">Ferns</a>', 'a { display: block; color: #eee; background: #112 }'],
  ['an address, and a share in per cent', '<p>See ferns.test/a%20b</p><p>Up 5%20 times</p>', ''],
  ["a user's input that was rightly escaped", '<p>&lt;script>go()&lt;/script> and &lt;b>more&lt;/b></p>', ''],
  [
    'a price with its unit',
    '<div class="row"><b>$29</b><i>a month</i></div>',
    '.row { align-items: baseline } b { font-size: 32px }',
  ],
  [
    'a menu whose background is a box beside it',
    `<header><div></div><nav><a href="/">Home</a><a href="/">About us</a></nav></header>${times(3, () => '<p>All of the orders</p>')}`,
    'header { position: fixed; inset: 0 } header div { position: absolute; inset: 0; background: #eee } nav { position: absolute; inset: 24px 16px auto; display: grid; gap: 16px }',
  ],
  [
    'a menu with no role, over a field',
    '<input><div style="left: 16px; top: 8px"><div class="list"><div>Ascending</div><div>Descending</div></div></div>',
    'div[style] { position: fixed } .list { width: 260px; padding: 8px; background: #fff; box-shadow: 0 1px 4px }',
  ],
  [
    'a list that opens from a select, over the next field',
    '<input><div style="left: 16px; top: 8px"><div>Ascending</div><div>Descending</div></div>',
    'div[style] { position: absolute; width: 260px; padding: 8px; background: #fff; box-shadow: 0 1px 4px }',
  ],
  [
    'a search box that floats from a box with no height',
    '<div class="anchor"><div class="find"><input></div></div><p>All of the orders</p><p>Paid</p>',
    '.anchor { position: sticky; top: 0; height: 0 } .find { padding: 8px; background: #fff; box-shadow: 0 1px 4px }',
  ],
  [
    'a handle on the corner of a button',
    '<p><button>Save</button><button class="handle"></button></p>',
    'p { position: relative; width: fit-content } .handle { position: absolute; top: -8px; right: -8px; width: 17px; height: 17px; padding: 0 }',
  ],
  [
    'a paused game',
    '<main><button>Play the word</button><div><div class="veil">Press any key</div></div></main>',
    'main { position: relative; height: 200px } main > div { position: absolute; inset: 0 } .veil { display: grid; place-items: center; height: 100%; backdrop-filter: blur(4px) }',
  ],
  [
    'an icon that takes the room in its button',
    `<button>${ICON}</button>`,
    'button { display: flex; align-items: center; width: 38px } svg { width: 36px; height: 36px; max-height: none }',
  ],
  [
    'a title beside an icon in a disc',
    `<div class="row"><b>Sales</b><div class="disc">${ICON}</div></div>`,
    '.disc { display: grid; place-items: center; width: 44px; height: 44px; border-radius: 50%; background: #cde }',
  ],
  [
    'a button that reaches into a bare field',
    `<div class="row"><input><button>${ICON}</button></div>`,
    'input, button { border: 0; background: none } button { margin-left: -20px; padding: 8px }',
  ],
  [
    'a full stop at the far end of a line that runs right to left',
    '<p dir="rtl">Free and open.</p>',
    'body { background: linear-gradient(#111, #222) } p { color: #999; font-size: 13px }',
  ],
  [
    'a field under a footer, in a box that only its outer pane scrolls',
    '<main><div><p>Name</p><input><p>More</p></div></main><footer>Made here</footer>',
    'body { margin: 0 } main { height: 100vh; overflow: auto } div { overflow-x: hidden } p { height: 455px; margin: 0 } footer { position: fixed; inset: auto 0 0; height: 50px; background: #eee }',
  ],
  [
    'icons whose unseen buttons overlap',
    `<div class="row">${times(2, () => `<button aria-label="Open">${ICON}</button>`)}</div>`,
    'button { margin: 0 -8px; border: 0; background: none }',
  ],
  [
    'an icon that leaves room in its own box',
    `<button>${ICON.replace('h20', 'h12')}Play all</button>`,
    'button { display: flex; align-items: center }',
  ],
  [
    'an outlined badge in a dark theme',
    inDark('<div>Free licence</div>'),
    `${DARK} div { width: 110px; border: 1px solid }`,
  ],
  [
    "a data table's head, which a script scrolls with its rows",
    `<main>${times(2, (at) => `<div class="d${at}"><table><tr>${times(7, (cell) => `<td>${'Order '.repeat(cell % 3)}Outstanding`)}</table></div>`)}</main>`,
    'main { width: 400px } table { width: 900px; white-space: nowrap } .d0 { overflow: hidden } .d1 { overflow: auto }',
  ],
  ['text in a thumbnail', '<h1>Slides</h1><p>Quarterly figures</p>', 'p { font-size: 2px; color: #eee }'],
  [
    'a long text in a row',
    `<div class="row"><b>Note</b><p>${'Deliveries arrive '.repeat(80)}</p></div>`,
    'p { width: 180px }',
  ],
  [
    'a pale box that dark ones cover',
    inDark('<main><div><button>Save</button></div></main>'),
    `${DARK} main { background: #f0f2f5 } main div { height: 300px; background: #223 } button { color: #111 }`,
  ],
  ['a bright button in a dark theme', inDark('<button>Save the order</button>'), `${DARK} button { color: #111 }`],
  ['a dark section with a white field', '<p>News</p><p>Sign up</p><input>', DARK],
  [
    'the label of a disabled field',
    inDark('<label>Notes</label><input disabled>'),
    `${DARK} label { color: #344054 } input { background: #223 }`,
  ],
  ['a bare page with no margin', `<h1>Orders</h1><ul>${times(20, () => '<li>Order')}</ul>`, 'body { margin: 0 }'],
  [
    'a page that is locked under its menu',
    `<header><a href="/">Home</a></header>${times(30, () => '<p>Order</p>')}`,
    'body { margin: 0; overflow: hidden } header { position: sticky; top: 0; height: 100vh; background: #eee }',
  ],
  [
    'a label that is level with the top of its field',
    '<div class="row"><div style="width: 200px"><label>Name</label></div><div><input></div></div>',
    '.row { align-items: start } input { height: 44px }',
  ],
  [
    'a board whose text happens to end where the screen does',
    `<main><div class="row"><div class="c">${times(8, (at) => `<p class="t${at}">Task ${at}</p>`)}</div><div class="c"><p style="width: 199px; text-align: right">Due today</p></div></div></main>`,
    'body { margin: 0 } main { overflow: hidden } .row { gap: 0; transform: translateX(1px) } .c { flex: none; box-sizing: border-box; width: 380px; padding: 20px }',
  ],
  [
    'a link that wraps, with its words in a span',
    '<p>Styles and support for <a href="/"><span>Jupyter extensions</span></a> and the outputs of cells</p>',
    'p { width: 240px }',
  ],
  [
    'code that is folded behind a button',
    `<div><pre>${times(20, (at) => `print(${at})\n`)}</pre></div><button class="code-expand-btn" aria-label="Unfold">${ICON}</button>`,
    'div { height: 120px; overflow: hidden } pre { overflow: auto }',
  ],
  [
    'a menu that scrolls, with no scrollbar, above its footer',
    `<nav>${times(12, (at) => `<p>Section ${at}</p>`)}</nav><p>Signed in as Ann</p>`,
    'nav { height: 120px; overflow: auto; scrollbar-width: none } p { margin: 0 }',
  ],
  [
    'a cell that spans striped rows',
    '<table><tr><td>Ferns<td rowspan="2">Shade<br>and<br>water<tr><td>Moss</table>',
    'tr:first-child { background: #dde } td { border: 1px solid }',
  ],
  [
    'a chat',
    times(6, (at) => `<div class="row m${at % 2}"><b>Ann</b><span>${'Hello '.repeat(at)}</span><i>Now</i></div>`),
    '.m1 { justify-content: end }',
  ],
  [
    'a clamp that a box around it cuts',
    `<a href="/"><div>${'The path follows the river. '.repeat(12)}</div></a>`,
    'a { display: flex; height: 48px; overflow: hidden } a div { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2 }',
  ],
  [
    'break-all under a clamp of one line',
    '<p>Kenji of the Harbour Cartography Society and its many friends</p>',
    'p { width: 200px; overflow: hidden; word-break: break-all; display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1 }',
  ],
  [
    "a bar's raised main action",
    '<nav><a href="/">Home</a><a href="/">Tasks</a><button>New</button><a href="/">Deals</a><a href="/">More</a></nav>',
    `${TAB_BAR} button { height: 52px; margin-top: -18px; color: #fff; background: #111 }`,
  ],
  [
    "a profile's picture on its banner",
    `<button id="a">${PHOTO}</button><button id="b">${PHOTO}</button>`,
    'button { display: block; height: auto; padding: 0 } img { display: block } #a img { width: 300px; height: 300px } #b { margin: -50px 20px 0 } #b img { width: 100px; height: 100px }',
  ],
  [
    'a heading of two lines over its figures',
    `<table><tr><th>Name<th><div>Charged</div><div>kWh</div></tr>${times(4, () => '<tr><td>Fern<td>8.40')}</table>`,
    'table { width: 100% } th, td { text-align: right }',
  ],
  [
    'code that scrolls out of its own box',
    `<pre><div><code><span>${'retry(task); '.repeat(4)}</span></code></div></pre>`,
    'pre { width: 300px } div { overflow-x: auto } code { display: block; background: #eee; padding: 8px }',
  ],
  [
    "a calendar's pale days of another month",
    `<div class="month">${times(35, (at) => `<div><span ${at > 29 ? 'class="pale"' : ''}>${(at % 30) + 1}</span></div>`)}</div>`,
    '.month { display: grid; grid-template-columns: repeat(7, 32px) } .pale { color: #e4e4e4 }',
  ],
  [
    "an icon on a bracket's line",
    `<div class="bracket"><div>${ICON}</div></div>`,
    '.bracket { display: flex; justify-content: center; align-items: center; width: 200px; height: 13px; border: 1px solid; border-top: 0 } .bracket div { margin-top: 12px; padding: 4px; background: #fff } svg { display: block }',
  ],
  ['a picture that a script is yet to load', '<p>Walk</p><img alt="A path" data-src="/path.png">', ''],
  [
    'a text that leaves a box whose shadow draws nothing',
    `<div><p>${'Three orders are due. '.repeat(4)}</p></div>`,
    'div { width: 300px; height: 40px; box-shadow: 0 0 #0000, 0 0 0 0 #111, 0 1px 2px #0000 } p { margin: 0 }',
  ],
  [
    'a faint label behind code',
    '<div><b>PYTHON</b><p>for attempt in range(attempts): retry(task)</p></div>',
    'div { position: relative } b { position: absolute; left: 0; font-size: 40px; line-height: 1; opacity: 0.1 }',
  ],
  [
    'a teaser that opens on a click',
    `<div>${'Formed in a coastal town. '.repeat(12)}</div>`,
    'div { width: 300px; height: 72px; overflow: hidden; cursor: pointer }',
  ],
  [
    'markup for a browser with no scripts',
    '<p>Load more <noscript><strong>Scripts must be on</strong></noscript></p>',
    'body { direction: rtl } p { overflow: auto }',
  ],
  [
    "a side bar's slide that is scrolled out of it",
    '<aside><div><a href="/">All hosts</a><a href="/">Custom groups</a></div></aside><main><p>Two hosts are running</p></main>',
    'aside { position: fixed; inset: 0 auto 0 0; width: 200px; padding-top: 16px } div { display: flex; overflow: auto } a { flex: 0 0 100% } main { margin-left: 190px }',
    { width: 900 },
  ],
  [
    'a figure after its chart',
    `<table><tr><th>Name<th>Memory</tr>${times(3, () => '<tr><td>Fern<td><div class="row"><svg width="300" height="16"></svg><span>307 MB</span></div>')}</table>`,
    `${TABLE} .row { justify-content: space-between } th + th { width: 400px }`,
  ],
  [
    'a field that is centred beside a lower button',
    '<div class="row"><input><button>Add</button></div>',
    '.row { align-items: center } button { height: 32px }',
  ],
  [
    "a button on its neighbour's bare padding",
    '<div><button class="more">Show more</button><button class="save">Save</button></div>',
    'div { position: relative; width: 160px } .more { width: 120px; padding: 0 40px 0 0; border: 0; background: none; white-space: nowrap } .save { position: absolute; left: 105px; top: 0 }',
  ],
  [
    'a large icon that has shrunk',
    `<div class="row"><svg viewBox="0 0 1 1"><path d="M0 0h1v1z"/></svg><p>Cloud</p></div>`,
    '.row { width: 131px } svg { width: 44px; height: 44px } p { flex: 0 0 100px }',
  ],
  [
    'a title and a button at the two ends of a row',
    '<div class="row"><b>Subscribers</b><button>New</button></div>',
    '.row { justify-content: space-between; align-items: flex-start } button { height: 44px }',
  ],
  [
    'a header that has slid its first row away',
    '<header><div><button aria-expanded="true">Search</button><p><a href="/">Cancel</a></p></div></header>',
    'header { position: fixed; inset: 0 0 auto; height: 56px; background: #eee; box-shadow: 0 0 8px #888 } header > div { margin-top: -56px } p, button { display: flex; gap: 8px; align-items: center; height: 56px; margin: 0 16px }',
  ],
  [
    'an icon on a closed search field',
    `<div><input placeholder="Search titles"><span>${ICON}</span></div>`,
    'div { position: relative } input { width: 60px; padding: 0; border: 0; background: none } input::placeholder { color: transparent } span { position: absolute; left: 8px; top: 8px }',
  ],
  [
    "a cell's text that an ellipsis ends before a float",
    `<div class="cell"><span>${ICON} 1 min 35 sec</span>HTTP GET from the nightly backup job</div>`,
    '.cell { width: 220px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis } span { float: right } svg { vertical-align: middle }',
  ],
  [
    'a bare field that is taller than the box which draws it',
    '<div class="f"><input placeholder="Search"></div>',
    '.f { display: flex; align-items: center; height: 34px; overflow: hidden; border: 1px solid } input { flex: none; height: 54px; border: 0; background: none }',
  ],
  [
    'a menu that waits for its entry to let it out',
    '<div class="line">Netflix<ul><li>Edit<li>Clone<li>Delete</ul></div>',
    '.line { position: relative; overflow: hidden } ul { position: absolute; top: 100%; margin: 0; background: #fff; box-shadow: 0 1px 4px }',
  ],
  [
    "a menu's caret at the foot of its label",
    '<nav><a href="/">Servers <i></i></a></nav>',
    'i { display: inline-block; position: relative; top: 5px; width: 6px; height: 6px; background: #333 }',
  ],
  [
    "a field that shows another's date",
    '<div><input value="2020-01-31"><input class="shown" value="31 January"></div>',
    'div { position: relative; width: 300px } input { width: 260px } .shown { position: absolute; left: 0; width: 100%; pointer-events: none }',
  ],
  [
    'a column that its head has closed',
    `<table><tr><th>Name<th class="off"></tr>${times(3, () => '<tr><td>Fern<td>Completed')}</table>`,
    'table { width: 100%; table-layout: fixed; border-collapse: collapse } th { text-align: left } td, th { padding: 0; overflow: hidden } .off { width: 0 }',
  ],
  [
    'a picture that can be clicked behind a banner',
    `<div class="hero"><div class="back"><button aria-label="Enlarge">${PHOTO}</button></div><div class="front"><h1>Parks</h1><button>Next</button></div></div>`,
    '.hero { position: relative; height: 200px } .back { position: absolute; inset: 0 } .back button, img { display: block; width: 100%; height: 200px; padding: 0; border: 0; object-fit: cover } .front { position: relative; display: flow-root; height: 200px; color: #fff }',
  ],
  [
    'the bar of a drawer that waits under the page',
    '<aside><div class="panels"><a>Contents</a><button disabled>Back</button></div></aside><main>Chapter one</main>',
    'aside, main { position: absolute; inset: 0; background: #fff } aside { width: 300px } main { padding-top: 99px } .panels { position: absolute; width: 100%; background: #ddd; box-shadow: 0 1px 3px }',
  ],
  [
    'a note above a word that is wider than the word',
    '<p>It follows <a href="/"><ruby><strong>GFM</strong><rt>GitHub flavoured Markdown</rt></ruby></a> in all things</p>',
    'ruby { background: #eee } rt { margin: 0 -6px }',
  ],
  [
    'a footnote mark between two close lines',
    '<p>The tides are hard to predict in narrow bays and in shallow <sup>[note 12]</sup> seas alike</p>',
    'p { width: 300px; line-height: 19px } sup { line-height: 0 }',
  ],
  [
    'a long word that a clamp ends with its ellipsis',
    '<p>Debugging AbstractAnnotationConfigDispatcherServlet at start</p>',
    'p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; width: 200px; overflow: hidden }',
  ],
  [
    'a list that goes on below a side bar with the background of the page',
    `<aside>${times(12, () => '<p>Chapter</p>')}</aside>`,
    'aside { width: 200px; height: 300px; border-right: 1px solid; background: #fff }',
  ],
  [
    'an arrow that an offset raises in a link',
    '<p>See <a href="/">the guide <svg width="10" height="14"><path d="M0 0h10v14z"/></svg></a> for more</p>',
    'svg { position: relative; top: -3px }',
  ],
  [
    'a button that is level with a field under its label',
    '<div class="row"><div><label for="f">Mode</label><select id="f"><option>Fast</select></div><button>Save</button></div>',
    '.row { align-items: flex-end; font-size: 12px } label { display: block } select, button { height: 26px }',
  ],
  [
    'an inline fieldset',
    '<fieldset><legend>Limit</legend><div><input aria-label="Rows"></div></fieldset>',
    'fieldset { display: inline }',
  ],
  [
    'a gutter beside a striped table',
    table,
    `${TABLE} .r1 { background: #eee } td { border-bottom: 1px solid } td:first-child { border: 0; background: #fff }`,
  ],
  [
    'a long title under a clamp, beside a picture',
    `<div class="row">${ICON}<p>The long way to a small and very angry red planet</p></div>`,
    'p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; width: 64px; margin: 0; overflow: hidden }',
  ],
  [
    'a label beside its wrapping description',
    '<p><b>Note</b> the backup script runs every night and posts its result</p>',
    'p { display: flex; gap: 8px; width: 300px }',
  ],
  [
    'an icon that fills a frame with a size',
    '<h1>Nothing here</h1><div><svg viewBox="0 0 24 24"><path d="M0 0h24v24z"/></svg></div>',
    'div { width: 400px } svg { display: block }',
  ],
  [
    'a list whose surface is drawn around its role, over a dialog',
    '<div role="dialog"><p>Order by</p><p>Newest first</p></div><div class="place"><div class="face"><div role="listbox"><p>Created</p><p>Updated</p></div></div></div>',
    '[role=dialog] { position: absolute; top: 20px; width: 300px; background: #eee } .place { position: absolute; top: 40px } .face { position: relative; width: 200px; background: #fff }',
  ],
  [
    'a banner that lies on raised text at the foot of the screen',
    `${times(30, () => '<p>Home Assistant</p>')}<div class="banner">You are editing <button>Save</button></div>`,
    'body { padding-bottom: 120px } p { position: relative } .banner { position: fixed; inset: auto 0 0; z-index: 5; height: 100px; background: #fff; box-shadow: 0 0 4px #888 }',
  ],
  [
    'an open menu whose background is on a box inside it',
    '<h1>Table of orders</h1><p>Structure</p><div class="foot"><div class="menu"><a href="/">Import</a> <a href="/">Export</a></div></div>',
    '.foot { position: absolute; top: 20px } .menu { width: 300px; height: 120px; background: #eee }',
  ],
  [
    'a chip whose clear border lies on its label',
    '<span>You are known as:</span><b>Armadillo</b>',
    'b { position: relative; display: inline-block; margin-left: -12px; border: solid transparent; border-width: 0 16px; color: #fff; background: #555 padding-box }',
  ],
  [
    'a pair of keys',
    '<p>Search <span><kbd>Ctrl</kbd><kbd>K</kbd></span></p>',
    'span { display: inline-flex } kbd { padding: 2px 6px; border: 1px solid #888; border-radius: 4px; background: #ddd }',
  ],
  [
    'a shade under a tray, with clear ones on the other panes',
    '<nav><button>Deploy</button><div class="shade"></div></nav><main><button>Zoom</button><div class="shade tint"></div><div class="tray"><button>Done</button></div></main>',
    'body { margin: 0 } nav, main { position: relative } nav { height: 40px } main { height: 460px } .shade { position: absolute; inset: 0 } .tint { background: #0005 } .tray { position: absolute; inset: 0 0 0 300px; background: #fff }',
  ],
  [
    'a button on the last line of a teaser',
    `<div class="teaser"><div>${'The archive moves to its new address. '.repeat(12)}</div><div class="more"><button>Read on</button></div></div>`,
    '.teaser { position: relative; margin-top: 80px } .teaser > :first-child { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 2 } .more { position: absolute; right: 0; bottom: 0 } button { width: 120px; border: 0; background: #fff }',
  ],
  [
    'a select that cuts a long choice',
    '<select><option>Europe, the Middle East and Africa</select>',
    'select { width: 140px; font: inherit }',
  ],
  [
    'a round button that is tucked behind another',
    `<div class="actions"><button class="done">${ICON}</button><button class="more">${ICON}</button></div>`,
    '.actions { display: flex; align-items: end } button { display: grid; place-items: center; padding: 0; border-radius: 50% } .done { position: relative; z-index: 1; width: 50px; height: 50px } .more { position: relative; left: -10px; width: 36px }',
  ],
  [
    'a closed player below the screen',
    '<p>Music</p><div class="player"><canvas width="200" height="35"></canvas></div>',
    '.player { position: fixed; inset: auto 0 -100px; height: 100px } canvas { width: 400px; height: 35px }',
  ],
  [
    'an ellipsis one letter into the last part of a line',
    '<p><b>Grocery shopping</b><span> with Julie and Bill</span></p>',
    'p { width: 170px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap } b { display: inline-block; width: 146px }',
  ],
  [
    'tags that give way to a long name',
    `<div class="row"><b>${'Blender.Open.Movies.'.repeat(6)}</b><span>4k movies</span></div>`,
    'b, span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap } span { flex: 1 }',
  ],
  [
    'an empty box for results under its button',
    '<div><button>Find</button><section></section></div>',
    'section { height: 30px; border-radius: 4px; background: #fff; box-shadow: 0 6px 15px #0002 } button { display: block }',
  ],
  [
    'a dialog whose veil fills its fixed layer',
    '<main><div class="pane"><p>Name of the torrent</p><button>Start</button></div></main><div class="modal"><div class="veil"></div><div class="card"><p>Settings</p><button>Save</button></div></div>',
    'main { position: relative; height: 400px } .pane { position: absolute; inset: 0; z-index: 2; background: #fff; box-shadow: 0 0 2px } .modal { position: fixed; inset: 0; z-index: 100 } .veil { height: 100%; background: #0b1014f2 } .card { position: absolute; inset: 120px; padding: 16px; background: #fff }',
  ],
  [
    'a notice on words that were blurred for it',
    '<div class="box"><p>the order year man real how get form off too school</p><b>Click here to focus</b></div>',
    '.box { position: relative } p { margin: 0; filter: blur(4px) } b { position: absolute; top: 0; left: 40px }',
  ],
  [
    'a name in two styles, and a link in brackets',
    '<p>Made with Vibe<b>Lens</b>, our resource (<a href="/">source</a>)</p>',
    '',
  ],
  [
    'a setting, a host and a file as labels',
    '<p><button>editor.fontSize</button> <button>common.example.org</button> <button>labels.json</button></p>',
    '',
  ],
  [
    "a number field's two arrows",
    `<div class="f"><input value="8"><div class="s">${times(2, () => '<button><svg width="14" height="14"><path d="M0 0h14v14z"/></svg></button>')}</div></div>`,
    '.f { position: relative; width: 200px } input { width: 100% } .s { position: absolute; inset: 0 0 0 auto; display: grid } .s button { display: flex; align-items: center; height: 18px; padding: 0 4px; border: 0; background: none }',
  ],
  [
    'a sheet that has slid out of its layer',
    '<p>Icons</p><div class="layer"><div class="sheet"><p>How to use the icon</p></div></div>',
    '.layer { position: fixed; inset: 0; pointer-events: none } .sheet { position: absolute; inset: auto 0 0; translate: 0 100%; background: #eee } .sheet p { width: 40px; overflow: hidden; white-space: nowrap }',
  ],
  [
    'a whiteboard that is larger than the screen',
    '<nav><button>Pen</button></nav><div><svg width="2000" height="2000"><path d="M0 0h200v200z"/></svg></div>',
    'nav { position: fixed; top: 0 }',
  ],
  [
    "an icon font's glyph that hangs out of its box",
    '<button><i></i>Members</button>',
    'button { line-height: 34px } i { display: inline-block; width: 17px; height: 12px; margin-right: 8px; font-style: normal } i::before { content: "+" }',
  ],
  [
    "a header that is split into a side bar's part and the page's",
    `<header><a href="/">Queues</a><div><button>Menu</button></div></header>`,
    'body { margin: 0 } header { display: flex; height: 82px } a { display: flex; align-items: center; width: 120px; padding: 0 16px; background: #dde } header div { flex: 1; display: flex; align-items: center; padding: 18px 16px 0 }',
  ],
  [
    'NaN in a list of rules about code',
    '<p>Disallow NaN</p><p>Require `const`</p><p>Disallow `var`</p><p>Disallow `with`</p>',
    '',
  ],
  ['a capital before a closing quotation mark', '<p>«IRMÃ» e „groß“</p>', ''],
  [
    'a board of tasks whose lanes run past the screen',
    `<header>Webshop</header><main>${times(5, (at) => `<section><h2>Lane ${at}</h2><button>Add a card</button></section>`)}</main>`,
    'header { position: fixed; top: 0 } main { display: flex; gap: 8px; margin-top: 40px } section { flex: none; width: 272px; background: #eee }',
  ],
  [
    'a closed panel that leaves its border on the screen',
    '<p>Watches</p><div class="panel"><p>Try our extension</p><p>It is free</p><p>and open</p></div>',
    '.panel { position: fixed; top: 50px; left: calc(100% - 2px); width: 200px; height: 40px; border: 1px solid }',
  ],
])('%s is meant', async (...[, body, css, size]) => expect(await faultsAt(h.add(html(body, css)), size)).toEqual([]));
