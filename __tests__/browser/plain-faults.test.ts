// Faults that one look shows, each beside its sound twin.
import { readFileSync } from 'node:fs';
import {
  BARE_DIALOG,
  bareDialog,
  CARD,
  DARK,
  grid,
  html,
  ICON,
  inDark,
  list,
  PHOTO,
  SIZE,
  SWITCH,
  table,
  TABLE,
  times,
  useSmallPages,
} from '../support/small-pages.js';

const { h, faultsAt } = useSmallPages();

test.each([
  [
    'misaligned #x',
    `<b id="x">${ICON} Orders</b>`,
    '#x { display: flex; gap: 8px; line-height: 36px }',
    '#x { align-items: center }',
  ],
  [
    'misaligned #x',
    `<p>Due</p><div id="x">${ICON}</div>`,
    '#x { display: flex; align-items: center; width: 40px; height: 40px; border-radius: 50%; background: #cde }',
    '#x { justify-content: center }',
  ],
  [
    'misaligned #x',
    `<div class="row" id="x">${times(4, () => '<button>Go</button>')}</div>`,
    'button:last-child { margin-top: 6px }',
    'button:last-child { margin: 0 }',
  ],
  [
    'misaligned #x',
    times(4, (at) => `<p class="c" ${at === 2 ? 'id="x"' : ''}>Order</p>`),
    `${CARD} #x { margin-left: 8px }`,
    '#x { margin-left: 0 }',
  ],
  [
    'container-overflow #x',
    `<div id="x"><div class="row"><b>Rows</b><ul class="row">${times(6, (at) => `<li><a href="/${at}">Page ${at}</a>`)}</ul></div></div>`,
    '#x { width: 300px; overflow: hidden; border: 1px solid } ul { margin: 0; padding: 0; list-style: none } a { display: block; width: 56px }',
    'ul { flex-wrap: wrap }',
  ],
  [
    'misaligned #x',
    '<ul><li>Design</li> <li id="x">Customer request</li></ul>',
    'ul { width: 150px; padding: 0 } li { display: inline; border: 1px solid; background: #cde }',
    'li { display: inline-block }',
  ],
  [
    'covered-control #x',
    '<header><a href="/">Logs</a></header><h1>Orders</h1><div class="find"><input id="x" autofocus></div>',
    'header { position: fixed; z-index: 2; inset: 0 0 auto; height: 60px; background: #eee } h1 { margin-top: 90px } .find { position: fixed; top: 8px; right: 8px }',
    '.find { z-index: 3 }',
  ],
  [
    'clipped-popup #x',
    `<main><h1>Orders</h1></main><div id="x" role="menu">${times(16, (at) => `<p>Column ${at}</p>`)}</div>`,
    'body { margin: 0 } main { height: 100vh; overflow-y: auto } #x { position: absolute; top: 60px; right: 9px; background: #eee }',
    '#x { max-height: 300px; overflow-y: auto }',
  ],
  [
    'crowded #x',
    '<div class="row"><button>On</button><p id="x">If it is on, we ask you for a code as you sign in, so it is of no use to a thief</p></div>',
    '#x { width: 76px }',
    '#x { width: auto }',
  ],
  ['misaligned #x', inDark('<input id="x">'), DARK, 'input { background: #223 }'],
  [
    'misaligned #x',
    inDark('<header id="x"><button>Menu</button></header>'),
    `${DARK} header { position: fixed; inset: 0 0 auto; padding: 12px; background: #fff } h1 { margin-top: 80px } button { color: #111 }`,
    'header { background: #223 }',
  ],
  [
    'crowded #x',
    `<ul id="x">${times(3, (at) => `<li><a href="/">Page ${at}</a>`)}</ul>`,
    '#x { display: flex } a { padding: 0 8px }',
    '#x { list-style: none }',
  ],
  [
    'crowded #x',
    '<h1 id="x">Upgrading your pipeline by applying the guide</h1>',
    'body { line-height: 24px } h1 { width: 300px }',
    'h1 { line-height: 0.85 }',
  ],
  [
    'misaligned #x',
    '<p><a href="/">Ferns</a> <a id="x" href="/">Watering in the shade</a></p>',
    'p { width: 150px; line-height: 2 } a { border: 1px solid }',
    'a { display: inline-block }',
  ],
  [
    'unmirrored #x',
    '<pre id="x"><code>water(ferns);</code></pre>',
    'body { direction: rtl }',
    'pre { direction: ltr }',
  ],
  [
    'misaligned #x',
    '<div class="tabs">npm</div><div id="x">npm install</div>',
    'div { padding: 9px; background: #dde } .tabs { border-radius: 8px 8px 0 0 } #x { margin-top: 8px; border-radius: 0 0 8px 8px }',
    '#x { margin: 0 }',
  ],
  [
    'misaligned #x',
    `<figure><img id="x" alt="Ann" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='64' height='64'/%3E"></figure>`,
    'figure { position: relative; width: 64px; height: 64px; border-radius: 50%; box-shadow: 0 1px 4px } img { position: absolute; margin: 16px 0; border-radius: 50% }',
    'img { margin: 0 }',
  ],
  [
    'broken-image #x',
    '<h1>Theme</h1><svg id="x" width="20" height="20"><use href="#moon"/></svg><svg width="20" height="20"><use href="#sun"/></svg><svg style="display: none"><symbol id="sun"><path d="M0 0h20v20z"/></symbol></svg>',
    '',
    '#x { display: none }',
  ],
  [
    'viewport-overflow #x',
    '<h1>Tasks</h1><div id="x" class="row"><input style="flex: 1"></div>',
    'body { overflow-x: hidden } #x { min-width: 900px }',
    '#x { min-width: 0 }',
  ],
  [
    'collapsed #x',
    '<h1>Chat</h1><div class="row"><input id="x" placeholder="Write a message"><button>Send</button></div>',
    '.row { width: 74px } #x { flex: 1; min-width: 0; padding: 0; border: 0; background: none }',
    '.row { width: auto }',
  ],
  [
    'crowded #x',
    '<h1>Sign in</h1><form><button id="x">Sign in</button></form>',
    'body { margin: 0; text-align: center } #x { width: 100% }',
    'form { padding: 0 16px }',
  ],
  [
    'misaligned #x',
    '<div class="c" id="x"><h2>Orders</h2><p>Three are due</p></div>',
    `${CARD} .c { padding: 0 } p { margin: 12px } h2 { margin: 0; padding: 12px; background: #cde }`,
    '#x { overflow: hidden }',
  ],
  [
    'misaligned #x',
    '<aside><nav id="x"><a href="/">Home</a></nav></aside>',
    'aside { position: fixed; inset: 0 auto 0 0; width: 150px } nav { padding: 20px; background: #123 } a { color: #fff }',
    'nav { box-sizing: border-box; height: 100% }',
  ],
  ['crowded #x', '<div class="c">Due</div><div class="c" id="x">Paid</div>', CARD, '#x { margin-top: 8px }'],
  ['crowded #x', '<div class="c" id="x">Three are due</div>', `${CARD} .c { padding: 9px 0 }`, '.c { padding: 9px }'],
  [
    'clipped-text #x',
    '<p id="x">Paying guests</p>',
    '#x { overflow: hidden; font-size: 30px; line-height: 22px }',
    '#x { line-height: 1.5 }',
  ],
  [
    'container-overflow #x',
    `<div class="pane"><div class="row"><div id="x" class="row">${times(9, () => '<button>Page</button>')}</div></div></div>`,
    '.pane { width: 300px; margin-left: 250px; overflow: auto } .row { justify-content: end }',
    '.row { flex-wrap: wrap }',
  ],
  [
    'misaligned #x',
    '<label id="x"><p>Drop files here</p></label>',
    '#x { padding: 9px; border: 2px dashed }',
    '#x { display: block }',
  ],
  [
    'invisible-text #x',
    `<button>Filter ${ICON.replace('<svg', '<svg id="x" fill="currentColor"')}</button>`,
    'svg { color: #fff; vertical-align: middle } button { background: #fff }',
    'svg { color: #333 }',
  ],
  [
    'clipped-text #x',
    '<svg width="400" height="200"><foreignObject x="20" y="20" width="120" height="60"><p id="x">customer_billing_history</p></foreignObject></svg>',
    '#x { overflow: hidden }',
    '#x { text-overflow: ellipsis }',
  ],

  [
    'covered-text #x',
    '<header>Orders</header><div style="top: 10px; left: 90px"><div id="x" class="ui-tooltip">Reload the list</div></div>',
    'header { position: fixed; inset: 0 0 auto; z-index: 9; height: 60px; background: #eee } div[style] { position: absolute } #x { color: #fff; background: #222 }',
    'div[style] { z-index: 10 }',
  ],
  [
    'overlap #x',
    '<nav><p id="x">All of the orders that are due</p><p>Paid orders</p></nav>',
    'nav { width: 120px; height: 300px; overflow: auto; mask-image: linear-gradient(#000 90%, #0000) } p { height: 24px; margin: 0 }',
    'p { height: auto }',
  ],
  ['invisible-text #x', inDark('<p id="x">Paid</p>'), `${DARK} #x { color: #303a4a }`, '#x { color: #789 }'],
  ['invisible-text #x', '<p id="x">Page 2</p>', '#x { color: #778; background: #dc3545 }', '#x { color: #fff }'],
  [
    'misaligned #x',
    grid('warehouse_stock_reconciliation_nightly'),
    '.g { display: grid; grid-template-columns: 1fr 1fr 1fr }',
    '.g { grid-template-columns: 340px 1fr 1fr }',
  ],
  ['misaligned #x', table, `${TABLE} .n { text-align: right; width: 40% }`, '#x { text-align: right }'],
  ['misaligned #y', table, `${TABLE} .r0 { background: #cde } #y { background: #fff }`, '#y { background: none }'],
  [
    'misaligned #x',
    '<div class="row"><input id="x"><button>Go</button></div>',
    '#x { height: 28px }',
    '#x { height: 36px }',
  ],
  ['misaligned #x', '<button id="x">Save</button>', '#x { padding-top: 11px }', '#x { padding-top: 0 }'],
  [
    'crowded #x',
    '<div class="row"><button>Cancel</button><button id="x">Save</button></div>',
    '.row { gap: 0 }',
    'button:first-child { border-radius: 6px 0 0 6px }',
  ],
  ['crowded #x', '<button id="x">1000</button>', '#x { width: 36px; padding: 0 }', '#x { width: 56px }'],
  ['crowded #x', '<p id="x">Deliveries</p>', '#x { width: 50px; overflow-wrap: anywhere }', '#x { width: 150px }'],
  [
    'stray-scrollbar #x',
    '<div id="x"><p>All orders</p></div>',
    '#x { height: 24px; overflow-x: auto } p { margin: 0 0 3px }',
    '#x { scrollbar-width: none }',
  ],
  [
    'stray-scrollbar #x',
    `<h1>Orders</h1><div id="x">${times(30, () => '<p>Order</p>')}</div>`,
    'body, h1 { margin: 0 } #x { height: 100vh; overflow: auto }',
    '#x { height: 400px }',
  ],
  [
    'clipped-text #x',
    list,
    '.pane { height: 400px; overflow: hidden } #x { height: 100%; overflow: auto }',
    '#x { height: 280px }',
  ],
  [
    'container-overflow #x',
    '<div class="card"><div id="x">Outstanding invoices of this quarter</div></div>',
    '.card { width: 150px; border: 1px solid } #x { width: 300px; overflow: hidden }',
    '#x { width: auto }',
  ],
  [
    'container-overflow #x',
    '<p>On</p><div class="s"><div id="x"></div></div>',
    `${SWITCH} #x { translate: 42px }`,
    '#x { translate: 22px }',
  ],
  [
    'invisible-text #x',
    '<select id="x"><option>Calm<option>Deep</select>',
    'body { background: #123 } select { color: #fff; background: none }',
    'option { background: #123 }',
  ],
  [
    'container-overflow #x',
    `<div id="x"><div>${times(16, () => '<p>Field</p>')}</div></div>`,
    '#x { display: flex; align-items: center; height: 100vh }',
    '#x { height: auto }',
  ],
  [
    'viewport-overflow #x',
    '<nav><a href="/">Home</a></nav><div><p id="x">All of the orders that are due this week, and those that were due in the week before</p></div>',
    'body { margin: 0 } nav { position: fixed; inset: 0 auto 0 0; width: 200px; background: #eee } #x { width: 600px; margin-left: 200px }',
    'div { overflow: hidden }',
  ],
  [
    'overlap #x',
    `<nav id="x"><a href="/">Home</a><a href="/">About us</a></nav><main>${times(3, () => '<p>All of the orders</p>')}</main>`,
    '#x { position: absolute; top: 24px; display: grid; gap: 16px; width: 300px }',
    '#x { background: #eee }',
  ],
  [
    'invisible-text #x',
    inDark('<header><div></div><b id="x">Fern shop</b></header>'),
    `${DARK} header { position: fixed; inset: auto 0 0; padding: 9px } header div { position: absolute; inset: 0; z-index: -1; background: #eee }`,
    'header div { background: #223 }',
  ],
  [
    'clipped-text #x',
    '<textarea id="x">One\nTwo\nThree\nFour\nFive</textarea>',
    '#x { overflow: hidden }',
    '#x { overflow: auto }',
  ],
  [
    'clipped-text #x',
    `<div class="drawer"><nav>${ICON}<p id="x">Deliveries</p></nav></div>`,
    '.drawer { overflow: hidden } nav { position: fixed } #x { width: 50px; overflow: hidden }',
    '#x { width: auto }',
  ],
  [
    'clipped-text #x',
    '<div id="x"><p>Deliveries to the islands</p></div>',
    '#x { width: 90px; overflow: hidden } p { width: 150px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }',
    'p { width: auto }',
  ],
  [
    'misaligned #x',
    '<p>Orders</p><dialog id="x"><p>Sort them?</p></dialog><script>x.showModal()</script>',
    'dialog { margin: 0 }',
    'dialog { margin: auto }',
  ],
  ['misaligned #x', inDark('<b id="x">Paid</b>'), `${DARK} #x { color: #bbb; background: #fff }`, '#x { color: #111 }'],
  [
    'container-overflow #x',
    '<div class="c row"><div id="x"><p>Deliveries to the islands</p></div></div>',
    `${CARD} .c { width: 120px } p { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }`,
    '#x { min-width: 0 }',
  ],
  [
    'overlap #x',
    '<div><b id="x">notes.txt</b><p>Water the ferns</p></div>',
    'div { position: relative } p { margin: 0 } #x { position: absolute; inset: 0 0 auto; background: #0001 }',
    '#x { position: static }',
  ],
  ['broken-text #x', '<p id="x">&lt;b>Ferns&lt;/b> are in</p>', '', '#x { font-family: monospace }'],
  ['broken-text #x', '<p id="x">Ferns &amp;amp; palms</p>', '', '#x { font-family: monospace }'],
  [
    'clipped-popup #x',
    bareDialog(times(200, () => '<p>Setting</p>')),
    BARE_DIALOG,
    '#x { max-height: 80vh; overflow: auto }',
  ],
  [
    'covered-control header',
    `<header><a href="/">Home</a></header>${bareDialog('')}`,
    `${BARE_DIALOG} header { position: fixed; inset: 0 0 auto; z-index: 20; padding: 9px; background: #eee }`,
    'header { z-index: 1 }',
  ],
  [
    'container-overflow #x',
    '<main><h1>Orders</h1><div><p id="x">Due</p></div></main>',
    'main { width: 300px; height: 400px; overflow-y: auto } #x { width: 400px; background: #cde }',
    'div { overflow-x: auto }',
  ],
  [
    'container-overflow #x',
    `<div class="row"><div id="x">${ICON.replaceAll('20', '40')}</div><p>${'Ferns like shade. '.repeat(9)}</p></div>`,
    '#x { height: 40px; overflow: hidden }',
    '#x { flex: none }',
  ],
  [
    'container-overflow #x',
    '<p>Reply</p><div id="x"><textarea rows="6"></textarea></div>',
    '#x { height: 40px; overflow: hidden }',
    '#x { height: auto }',
  ],
  [
    'crowded #x',
    `<p id="x">${'Maidenhair prefers indirect sunlight. '.repeat(6)}</p>`,
    '#x { word-break: break-all }',
    '#x { word-break: normal }',
  ],
  [
    'container-overflow #x',
    '<div id="x"><div class="row"><button>Ferns</button><button style="margin-left: 99px">Palms</button></div></div>',
    '#x { width: 150px; overflow: hidden } button:last-child { padding: 0 20px }',
    '#x { width: auto }',
  ],
  [
    'covered-text #x',
    '<h3 id="x">Water the ferns</h3>',
    '#x { position: relative } #x::before { content: "1"; position: absolute; width: 28px; background: #cde }',
    '#x::before { z-index: -1 }',
  ],
  [
    'clipped-text #x',
    `<p id="x">${'Ferns like shade. '.repeat(20)}</p>`,
    '#x { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; padding: 14px }',
    '#x { padding: 0 }',
  ],
  ['broken-text #x', '<h1 id="x">Caf%C3%A9</h1>', '', '#x { font-family: monospace }'],
  [
    'container-overflow #x',
    `<aside id="x">${times(16, () => '<p>Tag</p>')}</aside>`,
    '#x { width: 200px; max-height: 100vh; background: #cde }',
    '#x { overflow: auto }',
  ],
  [
    'viewport-overflow #x',
    '<p>Orders</p><aside id="x"><p>All that is on this page</p></aside>',
    '#x { position: fixed; inset: 60px auto 0 500px; width: 300px; overflow: auto }',
    '#x { left: 300px }',
  ],
  ['invisible-text #x', '<p id="x">Shipping is free</p>', '#x { color: #d7d7d7 }', '#x { color: #999 }'],
  ['broken-text #x', '<p>Returns <b id="x">$NaN</b></p>', '#x { font-family: monospace }', '#x { display: none }'],
  [
    'clipped-popup #x',
    '<div class="veil"><div role="dialog" aria-modal="true"><p>Move</p><button aria-expanded="true" aria-controls="x">Group</button><p>To</p></div></div><ul id="x" role="listbox"><li>Family<li>Work</ul>',
    '.veil { position: fixed; inset: 0; z-index: 9; background: #0007 } [role=dialog] { margin: 50px; padding: 20px 20px 90px; background: #fff } #x { position: fixed; top: 160px; left: 80px; z-index: 1; background: #eee }',
    '#x { z-index: 10 }',
  ],
  [
    'invisible-text #x',
    inDark(
      '<svg id="x" width="300" height="120"><rect x="60" width="40" height="90" fill="#58f"/><text x="60" y="110">March</text></svg>',
    ),
    `${DARK} text { fill: #1a1a2a }`,
    'text { fill: #ccd }',
  ],
  [
    'invisible-text #x',
    '<p id="x">Mail delivery is delayed</p>',
    '#x { padding: 20px; color: #b1b8c0; background: #f8a306 }',
    '#x { color: #111 }',
  ],
  [
    'invisible-text #x',
    inDark('<button id="x" aria-label="Close"></button>'),
    `${DARK} #x { width: 36px; border: 0; background: url("data:image/svg+xml,%3csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16' fill='%23000'%3e%3cpath d='M0 0h16v16z'/%3e%3c/svg%3e") center / 16px no-repeat }`,
    '#x { filter: invert(1) }',
  ],
  [
    'crowded #x',
    `<div id="x"><p>${'Ferns like shade. '.repeat(6)}</p></div>`,
    '#x { padding: 40px 180px }',
    '#x { padding: 40px }',
  ],
  [
    'container-overflow #x',
    '<p>Budget</p><div class="track"><div id="x"></div></div>',
    '.track { width: 200px; height: 6px; background: #ddd } #x { width: 130%; height: 100%; background: #26e }',
    '#x { width: 80% }',
  ],
  [
    'misaligned #x',
    `<button id="x">${ICON} Download the report</button>`,
    '#x { height: auto } svg { display: block }',
    'svg { margin: auto }',
  ],
  [
    'collapsed #x',
    `<div class="app"><nav><a href="/">Orders</a></nav><main id="x">${times(3, () => '<p class="c">$1,234,567,890,000</p>')}</main></div>`,
    `${CARD} body { margin: 0 } .app { display: flex; height: 100vh } nav { flex: none; width: 470px } main { flex: 1; min-width: 0 }`,
    'nav { width: 170px }',
  ],
  [
    'misaligned #x',
    inDark(`<table><tr><td id="x">Ferns and moss</td>${times(3, () => '<td>Due</td>')}</tr></table>`),
    `${DARK} td { color: #c0c8d0; background: #fff }`,
    'td { background: #223 }',
  ],
  [
    'overlap #x',
    '<p>Add this</p><div><header><span id="x">The workflow that builds the site and publishes it</span></header><p>name: deploy the whole site</p></div>',
    'div { margin-top: 60px } header { position: sticky; top: 0; width: 200px; height: 24px } #x { position: absolute; left: 0; width: 160px } header { z-index: 1 } div p { position: relative; height: 80px; margin: 0; overflow: auto; background: #eef }',
    '#x { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }',
  ],
  [
    'covered-text #x',
    '<p>Add this</p><div><header>Bash</header><p id="x">git commit the theme</p><p>hugo server</p><p>hugo build</p></div>',
    'div { margin-top: 60px; overflow: hidden } header { position: sticky; top: 24px; background: #cde } div p { margin: 0 }',
    'header { top: 0 }',
  ],
  [
    'clipped-popup #x',
    `<header><nav><ul><li><a href="/">Posts</a><ul id="x">${times(30, (at) => `<li><a href="/">Year ${at}</a>`)}</ul></ul></nav></header><main></main>`,
    'body { margin: 0 } header { position: sticky; top: 0; background: #eee } ul { margin: 0; list-style: none } main { height: 3000px } #x { position: absolute; transform: translateY(8px); background: #fff; box-shadow: 0 1px 4px #888 }',
    '#x { max-height: 60vh; overflow: auto }',
  ],
  [
    'crowded #x',
    '<div class="row"><span>How the search index is built</span><span id="x">04-14</span></div>',
    '.row { width: 200px } span:first-child { flex: none; width: 168px }',
    '.row { width: 300px }',
  ],
  [
    'crowded #x',
    '<aside><p id="x">The theme reads its options from the file when the pages are made</p></aside><p>Set once</p>',
    'aside { float: right; width: 70px }',
    'aside { width: 300px }',
  ],
  [
    'container-overflow #x',
    `<main><h1>Downloads</h1><p id="x">Its sum is ${'9f86d081'.repeat(12)}</p></main>`,
    'body { margin: 0 } main { height: 100vh; overflow: auto }',
    '#x { overflow-wrap: break-word }',
  ],
  [
    'clipped-text #x',
    '<div id="x"><div>Ubuntu desktop image for 64-bit computers</div></div>',
    '#x { width: 200px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }',
    '#x div { display: inline }',
  ],
  [
    'container-overflow #x',
    `<main id="x">${PHOTO}<p>Ann Fern</p></main>`,
    'main { margin-top: 120px; border: 1px solid; overflow-x: hidden } img { display: block; width: 100px; height: 100px; margin-top: -50px }',
    'main { overflow-x: clip }',
  ],
  [
    'misaligned #x',
    inDark('<hr id="x"><p>Paid</p>'),
    `${DARK} hr { height: 4px; border: 0; background: #e1e4e8 }`,
    'hr { background: #445 }',
  ],
  [
    'collapsed #x',
    `<div class="row"><div id="x">${times(3, () => '<button>B</button>')}</div></div>`,
    '.row { width: 0; padding: 8px } #x { flex: 1; min-width: 0 } button { display: block; margin: 8px 0 }',
    '.row { width: auto }',
  ],
  [
    'clipped-text #x',
    `<div id="x"><div class="t"><p>${'Files and calendars for all. '.repeat(6)}</p></div></div>`,
    '#x { width: 200px; height: 86px; overflow: hidden } .t { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 9 } p { margin: 0; height: 48px }',
    'p { height: auto } #x { height: auto }',
  ],
  [
    'clipped-text #x',
    `<nav id="x">${times(16, (at) => `<a href="/">Folder ${at}</a>`)}</nav><h1>Files</h1>`,
    'nav { position: fixed; top: 0; left: 0; width: 160px } a { display: block; padding: 8px } h1 { margin-left: 200px }',
    'nav { max-height: 100vh; overflow-y: auto }',
    { width: 900 },
  ],
  ['broken-image #x', '<p>Walk</p><img id="x" alt="A path" src="">', '', '#x { display: none }'],
  [
    'viewport-overflow #x',
    '<script>document.dir = "rtl"</script><a id="x" href="#main">Skip</a><h1>Orders</h1>',
    '#x { position: absolute; left: -9999px }',
    '#x { left: auto; inset-inline-start: -9999px }',
  ],
  [
    'viewport-overflow body',
    '<script>document.dir = "rtl"</script><input type="checkbox"><h1>Orders</h1>',
    'input { position: absolute; left: -9999px; opacity: 0 }',
    'input { left: 0 }',
  ],
  [
    'clipped-popup #x',
    `<p>Orders</p><dialog id="d"><div class="pane"><div id="x"><h2>Edit</h2>${times(18, () => '<p>Title</p>')}</div></div></dialog><script>d.showModal()</script>`,
    'dialog { width: 100%; height: 100%; max-width: none; max-height: none; padding: 0; border: 0; background: #000d } .pane { position: relative; height: 100%; overflow: auto } #x { position: absolute; top: 50%; left: 50%; translate: -50% -50%; width: 300px; background: #fff }',
    '#x { max-height: 90%; overflow: auto }',
  ],
  [
    'overlap #x',
    '<button>More</button><div id="x" role="menu"><p role="menuitem">Export</p></div><div class="rows"><span>Actions: two of two, and more</span></div>',
    '#x { position: absolute; top: 60px; width: 220px; height: 160px; background: #fff; border: 1px solid } .rows { margin-top: 110px } span { position: relative }',
    '#x { z-index: 1 }',
  ],
  [
    'overlap #x',
    '<button>More</button><div class="rows" inert><span>Actions: two of two, and more</span></div><div id="x" role="menu"><p role="menuitem">Export</p></div>',
    '#x { position: absolute; top: 60px; width: 220px; height: 160px; background: #fff; border: 1px solid } .rows { margin-top: 110px } span { position: relative; z-index: 10 }',
    '#x { z-index: 10 }',
  ],
  [
    'container-overflow #x',
    `<main><h1>Retries</h1><pre id="x">${'retry(task); '.repeat(4)}</pre></main>`,
    'main { height: 400px; overflow: auto } pre { width: 300px; padding: 8px; background: #ddd }',
    'pre { overflow-x: auto }',
  ],
  [
    'misaligned #x',
    `<div class="finder"><input value="fern"><button id="x" aria-label="Clear">${ICON}</button></div>`,
    '.finder { position: relative; width: 240px } input { width: 100%; height: 40px } #x { position: absolute; right: 8px; top: 18px; height: 20px; padding: 0; border: 0; background: none } svg { display: block }',
    '#x { top: 10px }',
  ],
  [
    'clipped-text #x',
    '<ul id="x" class="scrollbar-thin"><li>Display unread articles</li></ul>',
    '#x { padding: 4px; overflow: auto; border: 1px solid } li { text-indent: -32px }',
    'li { text-indent: 0 }',
  ],
  [
    'misaligned #x',
    `<p>Press <a href="/">${ICON.replace('<svg', '<svg id="x"')}</a> to edit a page.</p>`,
    'svg { display: block }',
    'svg { display: inline }',
  ],
  [
    'container-overflow #x',
    `<div id="x" class="c"><ul class="row">${times(6, (at) => `<li><button>${at + 1}</button></li>`)}</ul></div>`,
    `${CARD} #x { width: 150px; overflow: hidden } ul { padding: 0; list-style: none }`,
    'ul { flex-wrap: wrap }',
  ],
  [
    'clipped-text #x',
    `<header id="x"><button>Close</button><b>${'Summer at the lake '.repeat(8)}</b></header>`,
    'header { position: fixed; inset: 0 0 auto; height: 40px; display: flex; gap: 8px; align-items: center; padding-right: 200px }',
    'b { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }',
  ],
  ...['placeholder', 'value'].map((text) => [
    'overlap #x',
    `<div class="f"><input ${text}="Your name"><label id="x">Account</label></div>`,
    '.f { position: relative } label { position: absolute; top: 6px; left: 12px }',
    text === 'value' ? 'label { top: -16px }' : '::placeholder { opacity: 0 }',
  ]),
  [
    'overlap #x',
    `<p>${times(4, (at) => `<a href="/" ${at === 2 ? 'id="x"' : ''}>design</a> `)}</p>`,
    'p { width: 170px; line-height: 1.2 } a { padding: 5px 9px; border: 1px solid }',
    'a { display: inline-block }',
  ],
  [
    'clipped-popup #x',
    '<div class="item"><div class="line">Netflix<ul id="x"><li>Edit<li>Clone<li>Delete</ul></div></div>',
    '.item { overflow: hidden; padding: 8px } .line { position: relative } #x { position: absolute; top: 36px; right: 0; margin: 0; overflow: hidden; background: #fff; box-shadow: 0 1px 4px }',
    '.item { overflow: visible }',
  ],
  [
    'clipped-popup #x',
    '<div class="line">Ann<ul id="x" class="context-menu"><li>Profile<li>Sign out<li>About</ul></div>',
    '.line { position: relative } #x { position: absolute; z-index: 9; bottom: 0; right: 0; margin: 0; background: #eee }',
    '#x { bottom: auto }',
  ],
  [
    'container-overflow #x',
    `<div id="x"><div><div class="logo">${PHOTO}</div><p style="height: 500px">Sign up</p></div></div>`,
    '#x { height: 460px; display: flex; align-items: center } img { width: 120px }',
    '#x { height: auto }',
  ],
  [
    'container-overflow #x',
    `<p>Plans</p><div id="x">${PHOTO}<p>Upgrade now</p></div>`,
    '#x { margin-top: 60px; overflow: hidden; border: 1px solid } img { display: block; width: 80px; margin: -40px auto 0 }',
    '#x { overflow: visible }',
  ],
  [
    'stray-scrollbar #x',
    `<div id="x"><table><tr><td>Backup<td>Up<tr><td>${'nightly_export_'.repeat(6)}<td>Down</table></div>`,
    '#x { overflow-x: auto }',
    'td:first-child { overflow-wrap: anywhere }',
  ],
  [
    'crowded #x',
    '<div><div><div><div><p id="x">We scan this folder for songs and read all that they say of who made them</p></div></div></div></div>',
    '#x { width: 70px }',
    '#x { width: auto }',
  ],
  [
    'overlap #x',
    `${times(4, (at) => `<p>Order ${at} is on its way</p>`)}<div id="x">${times(3, (at) => `<p><a href="/">Verse number ${at}</a></p>`)}</div>`,
    '#x { position: fixed; inset: 0 16px; background: #0001 }',
    '#x { background: #eee }',
  ],
  [
    'crowded #x',
    `<p>${times(4, (at) => `<button ${at === 3 ? 'id="x"' : ''}>Save</button>`)}</p>`,
    'p { width: 250px } button { width: 70px; margin-right: 8px }',
    'button { margin-top: 8px }',
  ],
  [
    'viewport-overflow #x',
    '<form id="x"><p>Your name</p><input></form>',
    '#x { position: absolute; left: -21px; width: 400px }',
    '#x { left: 21px }',
  ],
  [
    'viewport-overflow #x',
    `<div id="x"><div class="text">${'The work took most of the spring. '.repeat(9)}</div></div>`,
    '#x { position: fixed; top: 0; left: 0; width: 100%; padding: 24px; overflow: auto; background: #fff } .text { overflow: hidden; text-align: justify }',
    '#x { box-sizing: border-box }',
  ],
  [
    'broken-image #x',
    '<p>Orders <i id="x"></i></p>',
    String.raw`i::before { content: '\f8a1' }`,
    "i::before { content: '>' }",
  ],
  [
    'crowded #x',
    '<h3 id="x">Items</h3>',
    '#x { width: 30px; overflow-wrap: anywhere; hyphens: auto }',
    '#x { width: auto }',
  ],
  [
    'viewport-overflow #x',
    `<div id="x"><div class="row">${times(8, () => '<button>Heading</button>')}</div></div>`,
    'html { overflow-x: hidden } body { margin-right: 0; overflow-x: hidden } #x { width: 800px; overflow: hidden; border: 1px solid } .row { padding: 8px }',
    '#x { width: auto } .row { flex-wrap: wrap }',
  ],
  [
    'overlap #x',
    `<p style="margin: 0">${'Orders that are due today. '.repeat(12)}</p><div id="x"><div><div role="alert">Invalid title<br>A colon is not allowed</div></div></div>`,
    '#x { position: fixed; top: 16px; left: 100px; border: 1px solid }',
    '[role=alert] { background: #fff }',
  ],
  [
    'viewport-overflow #x',
    '<p>Orders</p><div id="x"><p>Choose a theme below</p><button>Close</button></div>',
    '#x { position: fixed; top: 50%; left: 50%; width: 640px; height: 100%; margin-left: -400px; transform: translateY(-50%); background: #ddd }',
    '#x { width: 400px; margin-left: -200px }',
  ],
  [
    'clipped-popup #x',
    '<div class="c"><h2>Lisbon</h2><div class="more"><button autofocus>More</button><ul id="x">' +
      times(9, () => '<li><a href="/">Share</a>') +
      '</ul></div></div>',
    `.c { padding-bottom: 12px; overflow: hidden } .more { position: relative; width: 90px } #x { position: absolute; margin: 0 0 0 -40px; background: #fff; box-shadow: 0 1px 4px }`,
    '.c { overflow: visible; margin-left: 40px }',
  ],
  [
    'covered-text #x',
    '<nav><a href="/">Blog</a></nav><input id="x" placeholder="Search"><p>Tags</p>',
    'nav { position: fixed; inset: 0 0 auto; height: 38px; background: #eee }',
    '#x { margin-top: 40px }',
  ],
  [
    'invisible-text #x',
    inDark('<input id="x" placeholder="Your address">'),
    `${DARK} #x { color: #eee; background: #223 } ::placeholder { color: #212529 }`,
    '::placeholder { color: #aaa }',
  ],
  [
    'invisible-text #x',
    '<button><span id="x"></span> Save</button>',
    '#x::before { content: "\\25a0"; color: #e9e9e9 }',
    '#x::before { color: #333 }',
  ],
  [
    'invisible-text #x',
    `<h2 id="x">Order of the shelf</h2>${times(4, () => '<p>Moby-Dick</p>')}`,
    'body { color: #fff; background: linear-gradient(#556262, #556262) } #x { color: #444 }',
    '#x { color: #fff }',
  ],
  [
    'misaligned #x',
    `<div class="who">${PHOTO.replace('<img', '<img id="x"')}<h2>Ann</h2><p>Monday</p></div>`,
    '.who { text-align: center } img { display: block; width: 80px }',
    'img { margin-inline: auto }',
  ],
  [
    'covered-text #x',
    '<nav><a href="/">Blog</a></nav><h1 id="x">Not found</h1>',
    'nav { position: fixed; inset: 0 0 auto; height: 36px; background: #eee } h1 { margin: 0 }',
    'h1 { margin-top: 40px }',
  ],
  [
    'distorted-image #x',
    `<img id="x" alt="Devices" width="1200" height="800" src="data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="800"><path d="M0 0h1200v800H0z"/></svg>')}">`,
    'img { max-width: 100%; object-fit: contain }',
    'img { height: auto }',
  ],
  [
    'overlap #x',
    '<div class="row"><p id="x">Quarterly planning meetings<br>in May</p><p>360.38 KiB</p></div>',
    '.row { align-items: center; line-height: 19px } #x { white-space: nowrap; margin-right: -60px }',
    '#x { margin-right: 0 }',
  ],
  [
    'container-overflow #x',
    `<section id="x"><div><p>${PHOTO}</p><h1>Handbook</h1></div></section>`,
    'body { margin: 0 } #x { display: flex; align-items: center; height: 200px } img { display: block; height: 146px } p, h1 { margin: 16px 0 0 } h1 { height: 72px }',
    '#x { height: auto }',
  ],
  [
    'clipped-text #x',
    '<p id="x">Debugging AbstractAnnotationConfigDispatcherServlet at start</p>',
    '#x { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; width: 200px; overflow: hidden }',
    '#x { overflow-wrap: break-word }',
  ],
  [
    'container-overflow #x',
    '<aside><input aria-label="Search"><h1><a id="x" href="/">The platform engineering handbook</a></h1></aside>',
    'aside { position: fixed; inset: 0 auto 0 0; width: 260px; overflow: auto } a { white-space: nowrap }',
    'a { white-space: normal }',
  ],
  [
    'misaligned #x',
    '<h2>Upgrading from <a id="x" href="/">2.3</a> to 2.4</h2>',
    'a { display: block }',
    'a { display: inline }',
  ],
  [
    'misaligned #x',
    '<footer><div id="x">Kept by the docs team</div><div id="y">All rights reserved</div></footer>',
    'footer div { max-width: 700px } #y { margin: auto }',
    '#x { margin: auto }',
    { width: 1000 },
  ],
  [
    'crowded #x',
    '<p id="x">Notes from the workshop</p>',
    '#x { width: 56px; overflow-wrap: anywhere }',
    '#x { width: 300px }',
  ],
  [
    'crowded #x',
    '<p id="x">Ask the whole team to review <b>the backup</b> script before Friday and post the result</p>',
    '#x { display: flex; gap: 8px; width: 300px }',
    '#x { display: block }',
  ],
  [
    'distorted-image #x',
    '<h1>Follow us</h1><a href="/"><svg id="x" viewBox="0 0 24 24"><path d="M0 0h24v24z"/></svg></a>',
    '',
    'svg { width: 24px }',
  ],
  [
    'collapsed #x',
    '<main><h1>History</h1><div id="x"><p>The first draft</p></div></main>',
    'main { display: flex; flex-direction: column } #x { flex: 1 auto; height: 0; overflow: auto }',
    'main { height: 400px }',
  ],
  [
    'covered-control #x',
    `<p style="height: 420px; margin: 0">Series</p><button id="x">2</button><div class="tabs">${times(4, () => '<a href="/">Books</a>')}</div>`,
    '.tabs { position: fixed; inset: auto 0 0; height: 64px; display: flex; justify-content: space-around; background: #fff; box-shadow: 0 0 4px #888 }',
    'body { padding-bottom: 64px }',
  ],
  [
    'viewport-overflow #x',
    '<main><h1>Tables</h1><table id="x"><tr><td>shipping_addresses_and_contacts<td>2026_orders_by_region</table></main>',
    'body { min-width: fit-content } main { margin-left: 240px }',
    'main { margin: 0 }',
  ],
  [
    'clipped-text #x',
    '<button id="x">Press here to share files</button>',
    '#x { display: flex; justify-content: center; overflow: hidden; box-sizing: content-box; width: 150px; padding: 0; border: 20px solid #48f; font: 16px sans-serif; white-space: nowrap }',
    '#x { white-space: normal }',
  ],
  [
    'container-overflow #x',
    `<div role="dialog"><div id="x">${times(20, () => '<p>Salary</p>')}</div></div>`,
    '[role=dialog] { position: fixed; inset: 0; overflow: auto; background: #0006 } #x { width: 400px; max-height: 100%; margin: auto; background: #fff }',
    '#x { max-height: none }',
  ],
  [
    'invisible-text #x',
    '<svg id="x" width="300" height="100"><rect width="300" height="100" fill="#cbf"/><text x="20" y="50">Federal tax</text></svg>',
    'text { fill: #bbb }',
    'text { fill: #222 }',
  ],
  [
    'invisible-text #x',
    '<p>Edit</p><button id="x">Done</button>',
    '#x { padding: 8px 14px; border: 0; font-size: 14px; color: #666; background: #b00 }',
    '#x { color: #fff }',
  ],
  ...['thead', 'th'].map((painted) => [
    'overlap #x',
    `<div class="pane"><table><thead id="x"><tr><th>System<th>Agent</thead>${times(30, () => '<tr><td>runner<td><span>0.18.8</span>')}</table></div><script>document.querySelector('.pane').scrollTop = 90</script>`,
    `.pane { height: 300px; overflow: auto } ${TABLE} th, td { height: 30px; padding: 0 } thead { position: sticky; top: 0; z-index: 2 } ${painted} { background: #eee } span { position: relative; z-index: 3 }`,
    'span { z-index: 1 }',
  ]),
  [
    'crowded #x',
    '<div><button>Credit card</button><button>Debit card</button><button id="x">Cheque</button></div>',
    'div { width: 260px; font-size: 0 } button { width: 110px; height: 24px; margin-right: 10px; border-radius: 0; font-size: 14px; vertical-align: top }',
    'button { margin-bottom: 5px }',
  ],
  [
    'collapsed #x',
    `<main><div id="x"><p>flowchart TD</p></div><div class="samples">${times(6, () => '<p>Sample</p>')}</div></main>`,
    'main { display: flex; flex-direction: column; height: 200px } #x { overflow: hidden; border: 2px solid } .samples { flex: none }',
    'main { height: 400px }',
  ],
  [
    'collapsed #x',
    '<div class="chart"></div><div id="x"><table><tr><td>Frankfurt<td>Servers<td>Requests</table></div>',
    '.chart { float: right; width: 520px; height: 200px; background: #cde } #x { overflow: auto }',
    '#x { clear: both }',
  ],
  [
    'covered-text #x',
    '<div class="task"><div id="x">Collect the feedback of the sales and support teams on the second draft of the navigation, and sum it up for the steering group before its meeting on the first Monday of the coming month</div><div class="status"><button>Not started</button></div></div>',
    '.task { position: relative; margin-top: 80px } .status { position: absolute; top: 24px; right: 0 } button { width: 160px; height: 24px; border: 1px solid; background: #eee }',
    '#x { padding-right: 170px }',
  ],
  [
    'clipped-text #x',
    '<select id="x"><option>Captions<option>Video</select>',
    '#x { width: 70px; padding: 0 16px 0 8px; font: inherit; appearance: none }',
    '#x { width: 140px }',
  ],
  [
    'clipped-text #x',
    '<p>State</p><div id="x">ACTIVE</div>',
    '#x { width: 22px; overflow: hidden; text-overflow: ellipsis; font-size: 14px }',
    '#x { width: 44px }',
  ],
  [
    'misaligned #x',
    '<div class="group"><span>Subtitle source</span><input id="x"></div>',
    '.group { display: flex; flex-wrap: wrap; width: 260px } span { padding: 5px 12px; border: 1px solid #666; border-radius: 6px 0 0 6px } #x { width: 200px; border-radius: 0 6px 6px 0 }',
    '.group { width: 400px }',
  ],
  [
    'misaligned #x',
    `<div class="row" id="x">${times(3, (at) => `<section><h2>Court ${at}</h2>${times(4 - at, () => '<p>Aces at ten</p>')}</section>`)}</div>`,
    '#x { align-items: center }',
    '#x { align-items: start }',
  ],
  [
    'collapsed #x',
    `<div class="app"><nav>${times(4, () => '<p><a href="/">Assets</a></p>')}</nav><main id="x"><p>Overview</p></main></div>`,
    '.app { display: grid; grid-template-columns: 500px 1fr; gap: 12px; height: 400px } #x { overflow: auto } #x p { width: 300px }',
    '.app { grid-template-columns: 160px 1fr }',
  ],
  [
    'crowded #x',
    '<p id="x">$49,082.00</p>',
    '#x { width: 56px; word-break: break-all; hyphens: auto }',
    '#x { width: auto }',
  ],
  [
    'container-overflow #x',
    '<header id="x"><b>International Student Beach Volleyball Championship</b></header><p>Finals</p>',
    'body { margin: 0 16px } #x { display: flex; align-items: center; height: 48px } b { width: 180px } p { margin-top: 40px }',
    '#x { height: auto }',
  ],
  [
    'viewport-overflow #x',
    '<div id="x"><h1>Server notes</h1><p>How the nightly backup works</p></div>',
    '#x { position: fixed; inset: 60px 0 0 -90px; overflow: auto }',
    '#x { left: 0 }',
  ],
  [
    'crowded #x',
    '<table><tr><th>Command<th id="x">Default port<tr><td>run<td>80</table>',
    'table { border-collapse: collapse }',
    'th { padding: 0 8px }',
  ],
  [
    'container-overflow #x',
    `<div class="pane"><h1>Settings</h1><p style="height: 300px">Set it to <code id="x">${'example_'.repeat(12)}</code> first.</p></div>`,
    '.pane { overflow-y: auto }',
    'p { overflow-wrap: break-word }',
  ],
  [
    'distorted-image #x',
    '<div class="row"><i id="x"></i><b>Blender Open Movies</b></div>',
    `.row { width: 190px; align-items: center } b { flex: none; width: 174px } #x { width: 16px; height: 16px; background: #000; mask: url("data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'%3E%3Cpath d='M0 0h16v16z'/%3E%3C/svg%3E") }`,
    '.row { width: 300px }',
  ],
  [
    'crowded #x',
    '<div><div id="x">/data<span>65<!-- -->%</span></div></div>',
    'div { float: left } #x { display: flex; justify-content: space-between }',
    '#x { width: 200px }',
  ],
  [
    'misaligned #x',
    '<main>If you use our services, you must abide by what we say in our <a id="x" href="/">privacy policy</a> and understand how we use your data.</main>',
    'main { display: grid }',
    'main { display: block }',
  ],
  [
    'clipped-popup #x',
    '<p>Orders</p><dialog><div id="x"><p>Thank you to all who made this release possible</p></div></dialog><script>document.querySelector("dialog").showModal()</script>',
    'dialog { display: flex; justify-content: center; width: 100%; height: 100%; max-width: none; max-height: none; padding: 0; border: 0; background: #0008 } #x { min-width: 800px; padding: 16px; overflow: auto; background: #fff }',
    '#x { min-width: 0 }',
  ],
  [
    'crowded #x',
    '<p>By signing up you accept our<a id="x" href="/">privacy policy</a>.</p>',
    '',
    '#x { margin-left: 4px }',
  ],
  [
    'broken-text #x',
    '<form><input aria-label="Password"> <button id="x">resetPassword.button.submit</button></form>',
    '',
    '#x { font-family: monospace }',
  ],
  ['broken-text #x', '<p id="x">Bj&#195;&#182;rk is in</p>', '', '#x { font-family: monospace }'],
  [
    'clipped-text #x',
    '<div id="x"><b>Kundenzufriedenheitsumfrage</b></div>',
    '#x { position: relative; width: 160px; height: 90px; overflow: hidden; background: #cde } b { position: absolute; left: 12px; bottom: 12px }',
    'b { overflow-wrap: anywhere }',
  ],
  [
    'clipped-popup #x',
    `<p>Board</p><div style="position: absolute; inset: 0 auto auto 0; transform: translate(200px, -150px)"><div id="x" class="ui popup">${times(8, (at) => `<p>Comment ${at}</p>`)}</div></div>`,
    '#x { background: #eee }',
    '#x { margin-top: 160px }',
  ],
  [
    'covered-text #x',
    '<input aria-label="Search"><div class="autocomplete"><div id="x">alps hiking routes with huts</div></div><aside>Matterhorn</aside><p style="margin-top: 600px">End</p>',
    '.autocomplete { position: absolute; z-index: 5; background: #fff } aside { position: fixed; inset: 56px 0 0 120px; z-index: 9; padding: 60px; background: #ddd }',
    '.autocomplete { z-index: 10 }',
  ],
  [
    'lost-contrast #x',
    '<h1>Sources</h1><p>It must be <a id="x" href="/cors">CORS enabled</a> to load.</p>',
    'body { color: #eee; background: #191b20 }',
    'a { color: #8bf }',
  ],
])('%s, row %#', async (...[fault, body, css, sound, size]) => {
  expect(await faultsAt(h.add(html(body, css)), size)).toEqual([fault]);
  expect(await faultsAt(h.add(html(body, css + sound)), size)).toEqual([]);
});

test.each([
  ['Production: null', ['broken-text #x']],
  ['1.7976931348623157e+308%', ['broken-text #x']],
  ['Total: 0.30000000000000004', ['broken-text #x']],
  ['3m 32.73615240000001s', ['broken-text #x']],
  ['$8.999999999999998', ['broken-text #x']],
  ['Pi is 3.141592653589793', []],
  ['0.00000001 BTC', []],
  ['0.000000000000001 m', []],
  ['1 Jan 0001', ['broken-text #x']],
  ['Created 0001-01-01', ['broken-text #x']],
  ['Invoice 0001 of 1 Jan 2024', []],
  ['The contract is null and void', []],
  ['A mass of 5.97e+24 kg', []],
])('the text %s', async (text, faults) => expect(await faultsAt(h.add(html(`<p id="x">${text}</p>`)))).toEqual(faults));

test("an icon with the outline of its font's box for a missing glyph is not missing", async () => {
  const font = readFileSync('node_modules/@fortawesome/fontawesome-free/webfonts/fa-regular-400.woff2');
  h.site.routes['/icons.woff2'] = font;
  const css = `@font-face { font-family: Icons; src: url(/icons.woff2) } i { font: 16px Icons } #y::before { content: "\\f02e" } #x::before { content: "\\f0c9" }`;
  expect(await faultsAt(h.add(html('<p><i id="y"></i> Keep</p><h2><i id="x"></i> Menu</h2>', css)))).toEqual([
    'broken-image #x',
  ]);
});

test('a heading that a jump leaves under the header, on a page with a skip link', async () => {
  const css = `nav { position: fixed; inset: -40px 0 auto; height: 40px } header { position: sticky; top: 0; height: 60px; background: #eee } p { height: 900px }`;
  const body =
    '<nav><a href="#x">Skip</a></nav><header><a href="/">Docs</a></header><p>Intro</p><h2 id="x">Usage</h2><p>Text</p>';
  expect(await faultsAt(`${h.add(html(body, css))}#x`)).toEqual(['covered-text #x']);
});

test.each(['background: #eee', 'background: #fff9; backdrop-filter: blur(8px)'])(
  'a side column that sticks under a header with %s',
  async (paint) => {
    const body =
      '<header><a href="/">Docs</a></header><main><p>Intro</p><aside><h3 id="x">Contents</h3></aside></main>';
    const css = `header { position: fixed; z-index: 2; inset: 0 0 auto; height: 60px; ${paint} } main { display: flex; gap: 80px; align-items: start; height: 2000px; margin-top: 90px } aside { position: sticky; top: 0 }`;
    const steps = [{ action: 'scroll', value: '600' }];
    const faults = (more) => faultsAt(h.add(html(body, css + more)), { steps });
    expect([await faults(''), await faults('aside { top: 60px }')]).toEqual([['covered-text #x'], []]);
  },
);

test('a dialog that its library wraps in scrollers lies over the drawer that opened it', async () => {
  const card = '<div class="card" role="dialog" aria-modal="true"><p id="x">Description</p><button>Save</button></div>';
  const body = `<div class="veil"></div><aside><button>New chat</button></aside><div class="top"><div class="veil"></div>${'<div class="wrap">'.repeat(4)}${card}`;
  const css = `.veil, .top { position: fixed; inset: 0 } .veil { background: #0006 } aside { position: fixed; inset: 0 auto 0 0; width: 260px; padding: 16px; background: #fff }
      .wrap { position: relative } .card { margin: 120px 20px; padding: 16px; background: #fff } #x { width: 60px; overflow-wrap: anywhere }`;
  expect(await faultsAt(h.add(html(body, css)))).toEqual(['crowded #x']);
});

test('the tokens of a syntax theme for a light page are one finding, with no colour to give each', async () => {
  const code =
    '<pre><span style="color: #008">const</span> <span style="color: #000">total</span> <span style="color: #600">// due</span></pre>';
  const { report } = await h.reply(h.add(html(inDark(code), DARK)), SIZE);
  expect(report.findings).toEqual([expect.objectContaining({ detail: expect.stringContaining('syntax theme') })]);
  expect(report.findings[0].fix).toBeUndefined();
});

test('a dialog is known when its backdrop stands far from it', async () => {
  const css =
    '#z { width: 40px; overflow: hidden; white-space: nowrap } .modal, .veil { position: fixed; inset: 0 } .modal { z-index: 2 } .veil { z-index: 1; background: #0008 } .card { width: 300px; margin: 99px auto; padding: 9px; background: #fff }';
  const body =
    '<div><div class="modal"><div class="card">Name <button>Save</button></div></div></div><p id="z">Invoice total</p><div class="veil"></div>';
  expect((await h.reply(h.add(html(body, css)), SIZE)).report.findings).toMatchObject([
    { selector: '#z', detail: expect.stringMatching(/^behind the open dialog/) },
  ]);
});

test.each(['static', 'fixed'])(
  'a menu as large as the screen shuts out what is %s, as a dialog does',
  async (position) => {
    const css = `#z { position: ${position}; width: 40px; overflow: hidden; white-space: nowrap } nav { position: fixed; inset: 0; z-index: 5; padding: 20px; background: #eee }`;
    const { report } = await h.reply(
      h.add(html('<p id="z">Invoice total</p><nav><a href="/">Home</a></nav>', css)),
      SIZE,
    );
    expect(report.findings).toMatchObject([
      { selector: '#z', detail: expect.stringMatching(/^behind the open dialog/) },
    ]);
  },
);

test('utilities that were never built are one finding', async () => {
  const body = times(12, (at) => `<p class="p-${at + 1}">Order</p>`);
  const { report } = await h.reply(h.add(html(body, ':root { --default-font-family: serif }')), SIZE);
  expect(report.findings).toMatchObject([
    { kind: 'unknown-class', detail: expect.stringMatching(/^no rule exists for 12 of/) },
  ]);
  expect(report.summary.findings).toBe(1);
});

test('like items with an id each, and no repair, are one finding', async () => {
  const body = times(4, (at) => `<p id="sum-${'abcd'[at]}" class="sum">Total: NaN</p>`);
  const { report } = await h.reply(h.add(html(body)), SIZE);
  expect(report.findings).toMatchObject([{ kind: 'broken-text', count: 4 }]);
});

test("a row's middle may move by 3 px with its type", async () => {
  const path = h.add('');
  for (const top of [0, 3]) {
    h.site.routes[path] = html(
      `<div class="row">${ICON}<b>Orders</b></div>`,
      `.row { align-items: center } b { position: relative; top: ${top}px }`,
    );
    expect(await faultsAt(path)).toEqual([]);
  }
});

test('behind an open dialog, a fault is named as such and a blemish is left out', async () => {
  const behind = async (css) => {
    const body = `<div class="row"><input id="y"><button>Go</button></div><p id="z">Invoice total</p>${bareDialog('Name')}`;
    return (await h.reply(h.add(html(body, `${BARE_DIALOG} ${css}`)), SIZE)).report.findings;
  };
  expect(await behind('#y { height: 28px }')).toBeUndefined();
  expect(await behind('#z { width: 40px; overflow: hidden; white-space: nowrap }')).toMatchObject([
    { selector: '#z', detail: expect.stringMatching(/^behind the open dialog: /) },
  ]);
});

test('a heading that a jump leaves under the header', async () => {
  const body = `<header><a href="#x">Prices</a></header><main><p>News</p><section id="x"><h2>Prices</h2></section></main>`;
  const css =
    'body, h2 { margin: 0 } header { position: sticky; top: 0; height: 60px; background: #eee } p, section { height: 900px }';
  const steps = [{ action: 'click', target: 'a' }];
  const { findings } = (await h.reply(h.add(html(body, css)), { ...SIZE, steps })).report;
  expect(findings).toMatchObject([{ kind: 'covered-text', selector: '#x', fix: '#x { scroll-margin-top: 60px }' }]);
  expect(await faultsAt(h.add(html(body, css + findings[0].fix)), { steps })).toEqual([]);
  expect(await faultsAt(h.add(html(body, css)), { steps: [...steps, { action: 'scroll', value: '20' }] })).toEqual([]);
});

test.each([
  ['text', '<h1>Welcome</h1>'],
  ['a picture', PHOTO],
])('a header with no background, once %s has been scrolled through it', async (_, content) => {
  const body = `<header id="x"><a href="/">Orders</a> <a href="/">People</a></header><main>${content}</main>`;
  const css = 'header { position: fixed; inset: 0 0 auto; padding: 16px } main { height: 2000px; padding-top: 200px }';
  const faults = (value, more = '') =>
    faultsAt(h.add(html(body, css + more)), { steps: [{ action: 'scroll', value }] });
  expect([await faults('600'), await faults('50'), await faults('600', 'header { background: #fff }')]).toEqual([
    ['overlap #x'],
    [],
    [],
  ]);
});

test.each([
  ['thead', '#x'],
  ['th', '#x tr'],
])("a table's sticky %s with no background, once its pane is scrolled", async (part, head) => {
  const body = `<h1>Orders</h1><div id="pane"><table><thead id="x"><tr><th>Customer<th>Amount</thead>${'<tr><td>Ada Lovelace<td>120.00'.repeat(40)}</table></div>`;
  const css = `#pane { width: 300px; height: 200px; overflow: auto } ${part} { position: sticky; top: 0 }`;
  const steps = [{ action: 'scroll', target: '#pane', value: '110' }];
  const faults = (more, args) => faultsAt(h.add(html(body, css + more)), args);
  expect([
    await faults('', { steps }),
    await faults(''),
    await faults(`${part} { background: #fff }`, { steps }),
  ]).toEqual([[`overlap ${head}`], [], []]);
});

test('a sticky cell that passes over the header, once the page is scrolled', async () => {
  const css = (level) =>
    `body { margin: 0 } header { position: sticky; top: 0; z-index: ${level}; padding: 8px; background: #fff } .cell { position: sticky; left: 0; z-index: 5; width: 200px; height: 2000px; background: #eee }`;
  const faults = (level) =>
    faultsAt(h.add(html('<header><button id="x">Menu</button></header><div class="cell"></div>', css(level))), {
      steps: [{ action: 'scroll', value: '300' }],
    });
  expect([await faults(5), await faults(6)]).toEqual([['covered-control #x'], []]);
});

test('a floating button over the text of a dialog', async () => {
  const body = '<div role="dialog"><p id="x">Running workers</p></div><button class="top">Back to top</button>';
  const css = (level) =>
    `[role=dialog] { position: fixed; inset: 40px 100px auto; z-index: 5; padding: 9px; background: #fff; border: 1px solid } .top { position: fixed; top: 60px; left: 130px; z-index: ${level}; box-shadow: 0 2px 6px #888 }`;
  const faults = (level) => faultsAt(h.add(html(body, css(level))));
  expect([await faults(6), (await faults(4)).includes('covered-text #x')]).toEqual([['covered-text #x'], false]);
});

test('a page that a phone shrinks to fit says so, unless its author gave it that width', async () => {
  const details = async (css) => {
    const body = `<meta name="viewport" content="width=device-width"><style>body { margin: 0 } ${css}</style><p id="x" align="right"><button>Share</button></p>`;
    const { report } = await h.reply(h.add(`<!doctype html>${body}`), { viewport: 'mobile', screenshot: false });
    return (report.findings ?? []).map(({ detail }) => detail);
  };
  expect(await details('#x { width: 520px }')).toEqual([
    expect.stringMatching(/130 px past the viewport, so the phone shrinks the page to 75%/),
  ]);
  expect(await details('body { min-width: 520px }')).toEqual([]);
});
