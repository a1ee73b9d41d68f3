// The pictures that need scrolling: the whole page, and one element.
import { settle } from '../../browser/settle/settle.js';
import { type ElementRef, toTop } from '../../browser/tab/frames.js';
import type { Tab } from '../../browser/tab/tab.js';
import type { Viewport } from '../../browser/tab/viewport.js';
import type { Call } from '../../util/call.js';
import {
  areaOf,
  EVERYWHERE,
  grow,
  heightOf,
  intersect,
  isEmpty,
  ROUNDING,
  shift,
  widthOf,
} from '../../util/geometry.js';
import { TIME } from '../../util/limits.js';
import { ifGone } from '../../util/swallow.js';
import { eachScreen } from './each-screen.js';
import { upright } from './flow.js';
import { type Hold, whileStill } from './hold.js';
import { picturePage } from './in-page.js';
import type { Picture, Scroller } from './picture.js';
import { shootViewport } from './screenshot.js';
import { rows, shootArea, type Sitting } from './stitch.js';
import { planTiles } from './tiles.js';

/** Room around an element in its close-up, in px. */
const FOCUS_MARGIN = 24;
/** The share of a screen to scroll at a time, so that everything is wholly in view once. */
const SCROLL_STEP = 0.8;

/**
 * Runs `work` on a page that is held still, and scrolls it back afterwards. An overflowing phone page scrolls inside
 * a larger layout viewport, whose ends `scrollTo` cannot reach until it is zoomed out.
 */
function whileScrolling<T>(
  tab: Tab,
  call: Call,
  viewport: Viewport,
  lookForPane: boolean,
  work: (sitting: Sitting, hold: Hold) => Promise<T>,
): Promise<T> {
  return whileStill(tab, async (hold) => {
    const world = await tab.world();
    const page = picturePage(world);
    const run = (scroller: Scroller) => {
      const pixelRatio = (viewport.scale * viewport.width) / widthOf(scroller.view);
      return work({ tab, call, world, hold: hold.in(world), scroller, pixelRatio }, hold);
    };
    const before = await page.scroller(lookForPane);
    if (!before.fitScale) return run(before);
    try {
      await page.rememberScrolling(hold.in(world), null);
      await tab.cdp.send('Emulation.setPageScaleFactor', { pageScaleFactor: before.fitScale });
      await page.finishMotion();
      return await run(await page.scroller(lookForPane));
    } finally {
      await tab.cdp.send('Emulation.setPageScaleFactor', { pageScaleFactor: before.scale }).catch(ifGone);
    }
  });
}

const wholeOf = ({ content, pane }: Scroller) => rows(content, content.top, content.bottom + (pane?.extra ?? 0));

/** Scrolls through the page once, so that lazy images load and reveal-on-scroll content appears. */
export async function scrollThrough(tab: Tab, call: Call, viewport: Viewport): Promise<void> {
  const start = performance.now();
  const deadline = start + call.allow(TIME.target);
  await whileScrolling(tab, call, viewport, true, async (sitting) => {
    const { scroller, pixelRatio } = sitting;
    const { flow } = scroller;
    const [whole, view] = [upright(flow, wholeOf(scroller)), upright(flow, scroller.view)];
    const bottom = planTiles(whole, pixelRatio).tiles.at(-1)?.bottom ?? whole.top;
    if (bottom - whole.top <= heightOf(view) + ROUNDING) return;
    for await (const { offset } of eachScreen(sitting, (length) => length * SCROLL_STEP, { hidesPinned: false }))
      if (whole.top + offset >= bottom || performance.now() > deadline) break;
    // What was pending before, such as a long poll, is not the scrolling's.
    const unsettled = await settle(tab, call, TIME.horizon, TIME.stalledRequest);
    if (unsettled?.requests.some((request) => request.start > start))
      call.gap('Some content that loads on scrolling had not arrived.', 'layout');
  });
  await picturePage(tab.world()).finishMotion();
}

export function shootFullPage(tab: Tab, call: Call, viewport: Viewport): Promise<Picture[]> {
  return whileScrolling(tab, call, viewport, true, async (sitting) => {
    const [whole, { view }] = [wholeOf(sitting.scroller), sitting.scroller];
    const fits = heightOf(whole) <= heightOf(view) + ROUNDING && widthOf(whole) <= widthOf(view) + ROUNDING;
    return fits ? [await shootViewport(tab, call, viewport)] : shootArea(sitting, whole);
  });
}

export function shootElement(tab: Tab, call: Call, viewport: Viewport, { frame, ref }: ElementRef): Promise<Picture[]> {
  return whileScrolling(tab, call, viewport, false, async (sitting, hold) => {
    // Scrolling to an element of a frame scrolls the pages around it too.
    for (let { owner } = frame; owner; owner = owner.frame.owner)
      await picturePage(owner.frame.world).rememberScrolling(hold.in(owner.frame.world), owner.ref);
    const inFrame = await picturePage(frame.world).reveal(hold.in(frame.world), ref);
    const box = (await toTop(frame))(inFrame);
    const [scroller, pinned] = await Promise.all([
      picturePage(sitting.world).scroller(false),
      picturePage(frame.world).isPinned(ref),
    ]);
    const onPage = shift(box, { x: scroller.view.left, y: scroller.view.top });
    // Scrolling for the margin would hide or move a pinned element.
    const inView = areaOf(intersect(onPage, grow(scroller.view, ROUNDING))) >= areaOf(onPage);
    const reach = pinned && inView ? scroller.view : EVERYWHERE;
    const area = intersect(intersect(grow(onPage, FOCUS_MARGIN), scroller.content), reach);
    if (!isEmpty(area) && widthOf(box) + heightOf(box) > 0) return shootArea({ ...sitting, scroller }, area);
    call.aside('The element is not on show, so the picture is of the viewport.');
    return [await shootViewport(tab, call, viewport)];
  });
}
