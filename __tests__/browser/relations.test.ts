import { readFileSync } from 'node:fs';
import jpeg from 'jpeg-js';
import { page, useHarness } from '../support/harness.js';

const h = useHarness();
const SIZE = { width: 600, height: 500, screenshot: false, maxDomChars: 0 };
const BASE = `body { margin: 16px; font: 16px/1.5 sans-serif }
  button, input { box-sizing: border-box; height: 36px; padding: 0 12px; border: 1px solid #666; border-radius: 6px; background: #eee; font: inherit }
  .row { display: flex; gap: 8px }`;
const html = (body, css = '') => page(body, `<style>${BASE} ${css}</style>`);
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('');

async function faultsAt(path, args = {}) {
  const { report } = await h.reply(path, { ...SIZE, ...args });
  expect(report.summary.findings).toBeDefined();
  return (report.findings ?? []).map(({ kind, selector }) => `${kind} ${selector}`);
}

const grid = (odd) =>
  `<div>${times(5, (at) => `<div class="g" ${at === 2 ? 'id="x"' : ''}><span>${at === 2 ? odd : 'mailer'}</span><span>Core</span><span>West</span></div>`)}</div>`;
const table =
  `<table><tr><th>Name<th id="x">Sum</tr>${times(3, (at) => `<tr class="r${at}"><td ${at ? '' : 'id="y"'}>Fern<td class="n">12.00<td>Due`)}</table>`.replace(
    'Sum</tr>',
    'Sum<th>State</tr>',
  );
const TABLE = 'table { width: 100%; border-collapse: collapse } th { text-align: left }';
const SWITCH =
  '.s { display: flex; align-items: center; width: 44px; height: 24px; padding: 2px; border-radius: 12px; background: #26e } #x { width: 20px; height: 20px; border-radius: 50%; background: #ccc }';
const list = `<div class="pane"><h1>Chats</h1><div id="x">${times(30, (at) => `<p>Person ${at}</p>`)}</div></div>`;

const ICON = '<svg width="20" height="20"><path d="M0 0h20v20z"/></svg>';
const CARD = '.c { padding: 12px; border: 1px solid; border-radius: 10px }';
const PHOTO = `<img alt="Ann" src="data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z"/></svg>')}">`;
const TAB_BAR =
  'nav { position: fixed; inset: auto 0 0; height: 56px; display: flex; justify-content: space-around; align-items: center; background: #eee }';
const DARK = 'body { color: #eee; background: #112 }';
const inDark = (body) => `<script>document.documentElement.className = 'dark'</script><h1>Orders</h1><p>Due</p>${body}`;

const bareDialog = (content) =>
  `<p style="margin-top: 70px">Orders</p><div class="modal"><button class="veil" aria-label="Close"></button><div id="x">${content}<button>Save</button></div></div>`;
const BARE_DIALOG =
  '.modal { position: fixed; inset: 0; z-index: 10; display: grid; place-content: center } .veil { position: absolute; inset: 0; width: 100%; height: 100%; background: #000d } .modal #x { position: relative; width: 300px; padding: 9px; background: #fff }';

describe('in one look', () => {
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
    [
      'misaligned #x',
      inDark('<b id="x">Paid</b>'),
      `${DARK} #x { color: #bbb; background: #fff }`,
      '#x { color: #111 }',
    ],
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
  ])('the text %s', async (text, faults) =>
    expect(await faultsAt(h.add(html(`<p id="x">${text}</p>`)))).toEqual(faults),
  );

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
    const card =
      '<div class="card" role="dialog" aria-modal="true"><p id="x">Description</p><button>Save</button></div>';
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

  test('a menu as large as the screen shuts the page out, as a dialog does', async () => {
    const css =
      '#z { width: 40px; overflow: hidden; white-space: nowrap } nav { position: fixed; inset: 0; z-index: 5; padding: 20px; background: #eee }';
    const { report } = await h.reply(
      h.add(html('<p id="z">Invoice total</p><nav><a href="/">Home</a></nav>', css)),
      SIZE,
    );
    expect(report.findings).toMatchObject([
      { selector: '#z', detail: expect.stringMatching(/^behind the open dialog/) },
    ]);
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
    expect(await faultsAt(h.add(html(body, css)), { steps: [...steps, { action: 'scroll', value: '20' }] })).toEqual(
      [],
    );
  });

  test('a header with no background, once text has been scrolled through it', async () => {
    const body = `<header id="x"><a href="/">Orders</a> <a href="/">People</a></header><main><h1>Welcome</h1></main>`;
    const css =
      'header { position: fixed; inset: 0 0 auto; padding: 16px } main { height: 2000px; padding-top: 200px }';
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
  ])('%s is meant', async (...[, body, css, size]) => expect(await faultsAt(h.add(html(body, css)), size)).toEqual([]));
});

describe('by comparison', () => {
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
    [
      'lost-contrast #x',
      '<p id="x">laptop.home</p>',
      '#x { color: #eee; background: #485a4c }',
      '#x { color: #467fcf }',
    ],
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
    [
      'lost-contrast #x',
      '<p>Orders <span id="x"></span></p>',
      '#x::before { content: "\\25a0" }',
      '#x { color: #ddd }',
    ],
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
});
