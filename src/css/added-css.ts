// The `css` argument: a last stylesheet of the main document, for one look.
import { pageScript } from '../browser/tab/page-scripts.js';
import type { Tab } from '../browser/tab/tab.js';
import { pageApi } from '../browser/tab/world.js';
import type { Call } from '../util/call.js';
import { LensError } from '../util/errors.js';
import { TIME } from '../util/limits.js';
import { unattended } from '../util/swallow.js';
import { within } from '../util/waiting.js';
import { ADDED_CSS_MARK } from './mark.js';
import type * as Api from './page/api.js';

const inPage = pageApi<typeof Api>('css');

/**
 * Adds `css` to the present document and to each later one from its start, so that scripts and steps meet the page
 * as an edit would leave it. Gives the function that takes it out again, there and in the window where the look ended.
 */
export async function addCss(tab: Tab, call: Call, css: string): Promise<(last: Tab) => Promise<void>> {
  if (!tab.owned && (await import('./mistakes.js')).namesOutsideAddress(css))
    throw new LensError(
      'INVALID_ARGUMENT',
      'css holds an address that is not local, and an observed page has no guard to stop it.',
      'Use a local address or a data: URL.',
    );
  const source = `if (self === top) (()=>{${pageScript('world')};bundle.css.add(${JSON.stringify(ADDED_CSS_MARK + css)})})()`;
  const adding = tab.cdp.send('Page.addScriptToEvaluateOnNewDocument', {
    source,
    worldName: 'vibelens',
    runImmediately: true,
  });
  const remove = async (last: Tab) => {
    const removing = adding.then((added) => tab.cdp.send('Page.removeScriptToEvaluateOnNewDocument', added));
    // Each by itself, since a window may have closed.
    await unattended(removing);
    await Promise.all([...new Set([tab, last])].map((at) => unattended(inPage(at.world()).remove())));
  };
  // A page that is too busy to answer still takes its commands in order.
  await within(call.allow(TIME.target), unattended(adding));
  return async (last) => void (await within(TIME.close, unattended(remove(last))));
}

/** Before a document is read: puts `css` last again, and tells of the parts that do not parse. */
export async function confirmCss(tab: Tab, call: Call, css: string): Promise<void> {
  const page = inPage(tab.world());
  const [{ droppedNotice, readCss }] = await Promise.all([import('./mistakes.js'), page.add(ADDED_CSS_MARK + css)]);
  const { probes, malformed } = readCss(css);
  for (const notice of [malformed, droppedNotice(probes, await page.dropped(css, probes))])
    if (notice) call.aside(notice);
}
