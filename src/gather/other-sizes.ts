// Lends the page to work at other sizes, and gives it back as it was.
import { askProbe, settle } from '../browser/settle/settle.js';
import { Tab } from '../browser/tab/tab.js';
import type { Viewport } from '../browser/tab/viewport.js';
import { pageApi } from '../browser/tab/world.js';
import type { AtOtherWidths } from '../diagnose/edits/editor.js';
import type { Call } from '../util/call.js';
import { unattended } from '../util/swallow.js';
import type * as Api from './page/api.js';
import { Hold, whileStill } from './picture/hold.js';
import { picturePage } from './picture/in-page.js';

const inPage = pageApi<typeof Api>('gather');

/** Covers the usual debounce of a resize listener. */
const DEBOUNCE_MS = 350;

export async function resizeTo(tab: Tab, viewport: Viewport): Promise<void> {
  await tab.host.resize(viewport);
  await inPage(tab.world()).reachWidth(viewport.width);
}

export const settleAfterResize = (tab: Tab, call: Call): Promise<unknown> =>
  settle(tab, call, DEBOUNCE_MS, 2 * DEBOUNCE_MS);

/** A phone zooms out to what is left of the wider layout, so a script that reads `innerWidth` would keep that. A window tells it the true width first. */
export async function becomeDevice(tab: Tab, call: Call, viewport: Viewport): Promise<void> {
  await resizeTo(tab, viewport);
  if (!viewport.mobile || !(await inPage(tab.world()).isZoomedOut())) return;
  await resizeTo(tab, { ...viewport, mobile: false });
  await settleAfterResize(tab, call);
  await resizeTo(tab, viewport);
}

interface Loan {
  /** The page's scripts hear nothing of it, so they close no menu and make no form anew. */
  sparesScripts: boolean;
  /** The page is closed next, so it need not be laid out again as it was. */
  isLastUse?: boolean;
}

export async function atOtherSizes<T>(
  tab: Tab,
  hold: Hold,
  { sparesScripts, isLastUse }: Loan,
  work: () => Promise<T>,
): Promise<T> {
  const world = await tab.world();
  const [{ cssVisualViewport }, { mobile }] = await Promise.all([
    tab.cdp.send('Page.getLayoutMetrics'),
    tab.host.viewport(),
    inPage(world).keepPlace(hold.in(world), sparesScripts),
  ]);
  const giveBack = async () => {
    await tab.host.resize();
    // A phone that comes back from a desktop's size zooms out to whatever overflows.
    if (mobile) await tab.cdp.send('Emulation.setPageScaleFactor', { pageScaleFactor: cssVisualViewport.scale });
    await unattended(picturePage(world).finishMotion());
    if (sparesScripts) await askProbe(tab, 'hideSize(false)');
  };
  try {
    if (sparesScripts) await askProbe(tab, 'hideSize(true)');
    return await work();
  } finally {
    if (!isLastUse) await giveBack();
  }
}

/** Only the width changes, so that no picture is fetched for another pixel ratio. */
export const atOtherWidthsOf =
  (tab: Tab, viewport: Viewport, isLastUse?: boolean): AtOtherWidths =>
  (work) =>
    whileStill(tab, (hold) =>
      atOtherSizes(tab, hold, { sparesScripts: true, isLastUse }, () =>
        work((width) => resizeTo(tab, { ...viewport, width })),
      ),
    );
