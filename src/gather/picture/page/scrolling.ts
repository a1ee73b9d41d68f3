import { clientRect, lineage, plainRect, queryDeep, screenRect, viewportSize } from '../../../browser/page/nodes.js';
import { elementOf, type Ref, refOf } from '../../../browser/page/refs.js';
import { view } from '../../../browser/tab/page/api.js';
import {
  areaOf,
  heightOf,
  intersect,
  isEmpty,
  type Point,
  type Rect,
  ROUNDING,
  shift,
  union,
  widthOf,
} from '../../../util/geometry.js';
import { LOAD } from '../../../util/limits.js';
import { type Flow, flowOf, upright } from '../flow.js';
import type { Scroller } from '../picture.js';
import { carryPopups, isPopup } from './hover.js';
import { finishMotion, type HoldId, onRelease, override } from './stillness.js';

/** A page that scrolls by fewer px than this is an app shell with a stray margin, and scrolls in a pane. */
const SHELL_SLACK = 50;
/** A box that scrolls by fewer px than this only has content that was rounded up. */
const PANE_SLACK = 8;
/** The share of the screen that an app's main pane takes at least, and that a backdrop covers. */
const SCREEN_SHARE = { pane: 0.25, backdrop: 0.9 };

const unpinned = new WeakSet<Element>();

const everything = () => queryDeep('*').slice(0, LOAD.measuredElements);
const screenShare = (element: Element) => areaOf(intersect(clientRect(element), screenRect())) / areaOf(screenRect());

function rememberScroll(hold: HoldId, element: Element | null): void {
  if (!element) return;
  const { scrollLeft: left, scrollTop: top } = element;
  onRelease(hold, () => Element.prototype.scrollTo.bind(element)({ left, top, behavior: 'instant' }));
}

/** Releasing `hold` will scroll the page back, and whatever scrolls around `ref`. */
export function rememberScrolling(hold: HoldId, ref: Ref | null): void {
  for (const ancestor of ref === null ? [] : lineage(elementOf(ref)).slice(1))
    if (ancestor.scrollHeight > ancestor.clientHeight || ancestor.scrollWidth > ancestor.clientWidth)
      rememberScroll(hold, ancestor);
  rememberScroll(hold, document.scrollingElement);
}

/** The largest vertical scroller, if the page itself does not scroll and it takes a good part of the screen. */
export function findPane(): Element | undefined {
  if ((document.scrollingElement ?? document.documentElement).scrollHeight > innerHeight + SHELL_SLACK)
    return undefined;
  return everything()
    .filter((element) => element !== document.scrollingElement && element !== document.documentElement)
    .filter((element) => element.scrollHeight > element.clientHeight + PANE_SLACK)
    .filter((element) => /auto|scroll/.test(getComputedStyle(element).overflowY))
    .filter((element) => screenShare(element) >= SCREEN_SHARE.pane)
    .sort((a, b) => screenShare(b) - screenShare(a))[0];
}

const pageFlow = () => flowOf(getComputedStyle(document.body ?? document.documentElement));

function contentOf({ vertical, fromRight, fromBottom }: Flow, seen: Rect): Rect {
  const root = document.scrollingElement ?? document.documentElement;
  const screen = viewportSize();
  const outermost = [document.documentElement, document.body ?? []].flat();
  const hides = (axis: 'overflowX' | 'overflowY') =>
    outermost.some((at) => /hidden|clip/.test(getComputedStyle(at)[axis]));
  const width = !vertical && hides('overflowX') ? screen.width : Math.max(screen.width, root.scrollWidth);
  // A phone's layout viewport grows in both directions to fit a wide page, and the root's scroll size with it.
  const grown = innerHeight > screen.height + ROUNDING && root.scrollHeight <= innerHeight + ROUNDING;
  const ownHeight = grown ? (document.body ?? root).scrollHeight : root.scrollHeight;
  const height = vertical
    ? Math.max(screen.height, hides('overflowY') ? 0 : ownHeight)
    : Math.max(root.scrollHeight, heightOf(seen));
  const [left, top] = [fromRight ? screen.width - width : 0, fromBottom ? screen.height - height : 0];
  return { left, top, right: left + width, bottom: top + height };
}

export function scroller(lookForPane: boolean): Scroller {
  const flow = pageFlow();
  const seen = view();
  const scale = visualViewport?.scale ?? 1;
  const pane = lookForPane && !flow.vertical ? findPane() : undefined;
  return {
    content: contentOf(flow, seen),
    flow,
    pane: pane && {
      ref: refOf(pane),
      rect: intersect(clientRect(pane), screenRect()),
      extra: pane.scrollHeight - pane.clientHeight,
    },
    fitScale: innerWidth > widthOf(seen) + ROUNDING ? (scale * widthOf(seen)) / innerWidth : undefined,
    view: seen,
    scale,
  };
}

export const isPinned = (ref: Ref): boolean =>
  lineage(elementOf(ref)).some((at) => /fixed|sticky/.test(getComputedStyle(at).position));

/** Keeps fixed and sticky bars from repeating in every slice. Backdrops stay, as they do for a person. */
function unpin(hold: HoldId, pane: Element | undefined): void {
  const keep = new Set(pane && lineage(pane));
  const unstuck = pageFlow().vertical ? { left: 'auto', right: 'auto' } : { top: 'auto', bottom: 'auto' };
  for (const element of everything()) {
    const { position } = getComputedStyle(element);
    if ((position !== 'fixed' && position !== 'sticky') || keep.has(element) || unpinned.has(element)) continue;
    if (isPopup(element)) continue;
    unpinned.add(element);
    onRelease(hold, () => unpinned.delete(element));
    if (position === 'sticky') override(hold, element, unstuck);
    else if (screenShare(element) < SCREEN_SHARE.backdrop) override(hold, element, { opacity: 0 });
  }
}

/** Scrolls the page or its pane, and says what the viewport then shows. */
export async function scrollToShot(
  hold: HoldId,
  { x, y }: Point,
  paneRef: Ref | null,
  hidePinned: boolean,
): Promise<{ view: Rect; paneTop: number }> {
  const pane = paneRef === null ? undefined : elementOf(paneRef);
  rememberScroll(hold, pane ?? document.scrollingElement);
  if (pane) pane.scrollTo({ top: y, behavior: 'instant' });
  else scrollTo({ left: x, top: y, behavior: 'instant' });
  await finishMotion();
  if (hidePinned) unpin(hold, pane);
  carryPopups(hold);
  return { view: view(), paneTop: pane?.scrollTop ?? 0 };
}

/**
 * The boxes that show part of `element` and that a person would not scroll for the rest: those with no scrollbar, and
 * any around a popup. Scrolling them would take the fault out of its own picture.
 */
function cuttersOf(element: Element): Element[] {
  const own = clientRect(element);
  let isPositioned = false;
  return lineage(element).filter((at) => {
    const { overflow, position } = getComputedStyle(at);
    const isInner = at !== element && at !== document.body && at !== document.documentElement;
    const isPane = /auto|scroll/.test(overflow) && (!isPositioned || screenShare(at) >= SCREEN_SHARE.pane);
    isPositioned ||= position === 'absolute';
    return isInner && overflow !== 'visible' && !isPane && !isEmpty(intersect(own, clientRect(at)));
  });
}

/** Scrolls an element into view, and gives its box in viewport px. */
export async function reveal(hold: HoldId, ref: Ref): Promise<Rect> {
  const element = elementOf(ref);
  rememberScrolling(hold, ref);
  const [own, screen] = [upright(pageFlow(), plainRect(clientRect(element))), upright(pageFlow(), screenRect())];
  const inView = own.top >= screen.top && own.bottom <= screen.bottom;
  const block = inView ? 'nearest' : heightOf(own) > heightOf(screen) ? 'start' : 'center';
  const cutters = cuttersOf(element).map((box) => ({ box, left: box.scrollLeft, top: box.scrollTop }));
  Element.prototype.scrollIntoView.call(element, { block, inline: 'nearest', behavior: 'instant' });
  for (const { box, left, top } of cutters) Element.prototype.scrollTo.bind(box)({ left, top, behavior: 'instant' });
  await finishMotion();
  carryPopups(hold);
  // What spills out of the box is often the very thing being asked about.
  const box = plainRect(clientRect(element));
  const style = getComputedStyle(element);
  if (style.overflow !== 'visible') return box;
  const { fromRight, fromBottom } = flowOf(style);
  const x = Math.max(0, element.scrollWidth - element.clientWidth);
  const y = Math.max(0, element.scrollHeight - element.clientHeight);
  return union(box, shift(box, { x: fromRight ? -x : x, y: fromBottom ? -y : y }));
}
