// The parts of small pages that each show one relation.
import { page, useHarness } from './harness.js';

export const SIZE = { width: 600, height: 500, screenshot: false, maxDomChars: 0 };
export const BASE = `body { margin: 16px; font: 16px/1.5 sans-serif }
  button, input { box-sizing: border-box; height: 36px; padding: 0 12px; border: 1px solid #666; border-radius: 6px; background: #eee; font: inherit }
  .row { display: flex; gap: 8px }`;
export const html = (body, css = '') => page(body, `<style>${BASE} ${css}</style>`);
export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('');

export const grid = (odd) =>
  `<div>${times(5, (at) => `<div class="g" ${at === 2 ? 'id="x"' : ''}><span>${at === 2 ? odd : 'mailer'}</span><span>Core</span><span>West</span></div>`)}</div>`;
export const table =
  `<table><tr><th>Name<th id="x">Sum</tr>${times(3, (at) => `<tr class="r${at}"><td ${at ? '' : 'id="y"'}>Fern<td class="n">12.00<td>Due`)}</table>`.replace(
    'Sum</tr>',
    'Sum<th>State</tr>',
  );
export const TABLE = 'table { width: 100%; border-collapse: collapse } th, td { padding: 4px } th { text-align: left }';
export const SWITCH =
  '.s { display: flex; align-items: center; width: 44px; height: 24px; padding: 2px; border-radius: 12px; background: #26e } #x { width: 20px; height: 20px; border-radius: 50%; background: #ccc }';
export const list = `<div class="pane"><h1>Chats</h1><div id="x">${times(30, (at) => `<p>Person ${at}</p>`)}</div></div>`;

export const ICON = '<svg width="20" height="20"><path d="M0 0h20v20z"/></svg>';
export const CARD = '.c { padding: 12px; border: 1px solid; border-radius: 10px }';
export const PHOTO = `<img alt="Ann" src="data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z"/></svg>')}">`;
export const TAB_BAR =
  'nav { position: fixed; inset: auto 0 0; height: 56px; display: flex; justify-content: space-around; align-items: center; background: #eee }';
export const DARK = 'body { color: #eee; background: #112 }';
export const inDark = (body) =>
  `<script>document.documentElement.className = 'dark'</script><h1>Orders</h1><p>Due</p>${body}`;

export const bareDialog = (content) =>
  `<p style="margin-top: 70px">Orders</p><div class="modal"><button class="veil" aria-label="Close"></button><div id="x">${content}<button>Save</button></div></div>`;
export const BARE_DIALOG =
  '.modal { position: fixed; inset: 0; z-index: 10; display: grid; place-content: center } .veil { position: absolute; inset: 0; width: 100%; height: 100%; background: #000d } .modal #x { position: relative; width: 300px; padding: 9px; background: #fff }';

export function useSmallPages() {
  const h = useHarness();
  async function faultsAt(path, args = {}) {
    const { report } = await h.reply(path, { ...SIZE, ...args });
    expect(report.summary.findings).toBeDefined();
    return (report.findings ?? []).map(({ kind, selector }) => `${kind} ${selector}`);
  }
  return { h, faultsAt };
}
