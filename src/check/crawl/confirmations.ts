import type { Ref } from '../../browser/page/refs.js';
import type { Tab } from '../../browser/tab/tab.js';
import type { World } from '../../browser/tab/world.js';

const ASKS_FIRST = /\b(confirm|swal|Swal\.fire)\s*\(/;
const QUOTED = /(['"`])(.{1,100}?)\1/g;
const MAX_GUARDED = 2000;
const MAX_NAMED = 100;

/** As text, since only the page's own world sees the handlers that React and jQuery keep. */
const guardedLinks = (named: string[]) => `[...document.links].filter((link) => {
  const isNamed = (text) => link.classList.contains(text) || (CSS.supports('selector(' + text + ')') && /[.#[]/.test(text) && link.closest(text));
  if (${JSON.stringify(named)}.some(isNamed)) return true;
  const asks = (handler) => ${ASKS_FIRST}.test(handler);
  const props = link[Object.keys(link).find((key) => key.startsWith('__reactProps$'))];
  for (let at = link; at; at = at.parentNode)
    for (const { handler, selector } of window.jQuery?._data?.(at, 'events')?.click ?? [])
      if (asks(handler) && (selector ? window.jQuery(link).is(selector) : at === link)) return true;
  return asks(props?.onClick);
}).slice(0, ${MAX_GUARDED})`;

/** The elements whose click handlers ask for a confirmation. No handler is run. */
export async function guardedByScript({ cdp }: Tab, world: World): Promise<Set<Ref>> {
  const inPage = async (expression: string) =>
    (await cdp.send('Runtime.evaluate', { expression, objectGroup: 'vibelens-links', silent: true })).result.objectId ??
    '';
  const objectId = await inPage('document');
  const { listeners } = await cdp.send('DOMDebugger.getEventListeners', { objectId, depth: -1, pierce: true });
  const own = listeners.filter(({ type, handler }) => type === 'click' && ASKS_FIRST.test(handler?.description ?? ''));

  // A handler far above its links names them by a selector or a class.
  const named = own.flatMap(({ handler }) =>
    [...(handler?.description ?? '').matchAll(QUOTED)].map(([, , text = '']) => text),
  );
  const { result } = await cdp.send('Runtime.getProperties', {
    objectId: await inPage(guardedLinks(named.slice(0, MAX_NAMED))),
    ownProperties: true,
  });
  const links = result.flatMap(({ value }) => (value?.subtype === 'node' ? value : []));
  const held = await Promise.all(links.map(({ objectId }) => cdp.send('DOM.describeNode', { objectId })));
  const nodes = [...own.slice(0, MAX_GUARDED), ...held.map(({ node }) => node)];
  return new Set(
    await Promise.all(nodes.flatMap(({ backendNodeId }) => (backendNodeId ? world.refOf(backendNodeId) : []))),
  );
}
