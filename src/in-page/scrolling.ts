import { areaOf, intersect, type Rect } from '../model/geometry.js';
import { LOAD } from '../model/limits.js';
import type { PageApi } from '../model/page-api.js';
import { clientRect, lineage, plainRect, queryDeep, screenRect, viewportSize } from './dom.js';
import { elementOf } from './refs.js';
import { finishMotion, onRelease, override } from './stillness.js';

let pane: Element | undefined;
const unpinned = new WeakSet<Element>();

const everything = () => queryDeep('*').slice(0, LOAD.measuredElements);

/** The part of the page that a screenshot shows now. */
function view(): Rect {
  const { pageLeft = scrollX, pageTop = scrollY, width = innerWidth, height = innerHeight } = visualViewport ?? {};
  // A classic scrollbar is in the screenshot, but not in the visual viewport.
  const bars = visualViewport?.scale === 1 && innerWidth - width < 30 && innerHeight - height < 30;
  return {
    left: pageLeft,
    top: pageTop,
    right: pageLeft + (bars ? innerWidth : width),
    bottom: pageTop + (bars ? innerHeight : height),
  };
}

function rememberScroll(element: Element | null | undefined): void {
  if (!element) return;
  const { scrollLeft: left, scrollTop: top } = element;
  onRelease(() => Element.prototype.scrollTo.bind(element)({ left, top, behavior: 'instant' }));
}

/** The largest vertical scroller, if it takes a good part of the screen. */
function findPane(): Element | undefined {
  const size = (element: Element) => areaOf(intersect(clientRect(element), screenRect()));
  return everything()
    .filter((element) => element !== document.scrollingElement && element !== document.documentElement)
    .filter(
      (element) =>
        element.scrollHeight > element.clientHeight + 8 && /auto|scroll/.test(getComputedStyle(element).overflowY),
    )
    .filter((element) => size(element) >= areaOf(screenRect()) * 0.25)
    .sort((a, b) => size(b) - size(a))[0];
}

export const scroller: PageApi['scroller'] = (lookForPane) => {
  const root = document.scrollingElement ?? document.documentElement;
  const { width } = viewportSize();
  const hidesSideways = [document.documentElement, document.body].some(
    (at) => at && /hidden|clip/.test(getComputedStyle(at).overflowX),
  );
  const contentWidth = hidesSideways ? width : Math.max(width, root.scrollWidth);
  const left = getComputedStyle(document.body ?? root).direction === 'rtl' ? width - contentWidth : 0;
  const seen = view();
  const scale = visualViewport?.scale ?? 1;
  pane = lookForPane && root.scrollHeight <= innerHeight + 50 ? findPane() : undefined;
  rememberScroll(root);
  rememberScroll(pane);
  return {
    content: { left, top: 0, right: left + contentWidth, bottom: Math.max(root.scrollHeight, seen.bottom - seen.top) },
    pane: pane && { rect: intersect(clientRect(pane), screenRect()), extra: pane.scrollHeight - pane.clientHeight },
    fitScale: innerWidth > seen.right - seen.left + 1 ? (scale * (seen.right - seen.left)) / innerWidth : undefined,
    view: seen,
    scale,
  };
};

/** Keeps fixed and sticky bars from repeating in every slice. Backdrops stay, as they do for a person. */
function unpin(): void {
  const keep = new Set(pane && lineage(pane));
  for (const element of everything()) {
    const { position } = getComputedStyle(element);
    if ((position !== 'fixed' && position !== 'sticky') || keep.has(element) || unpinned.has(element)) continue;
    unpinned.add(element);
    onRelease(() => unpinned.delete(element));
    if (position === 'sticky') override(element, { top: 'auto', bottom: 'auto' });
    else if (areaOf(intersect(clientRect(element), screenRect())) < areaOf(screenRect()) * 0.9)
      override(element, { opacity: 0 });
  }
}

export const scrollToShot: PageApi['scrollToShot'] = async ({ x, y }, inPane, hidePinned) => {
  if (inPane) pane?.scrollTo({ top: y, behavior: 'instant' });
  else scrollTo({ left: x, top: y, behavior: 'instant' });
  await finishMotion();
  if (hidePinned) unpin();
  return { view: view(), paneTop: pane?.scrollTop ?? 0 };
};

export const reveal: PageApi['reveal'] = async (ref) => {
  const element = elementOf(ref);
  for (const ancestor of lineage(element).slice(1))
    if (ancestor.scrollHeight > ancestor.clientHeight || ancestor.scrollWidth > ancestor.clientWidth)
      rememberScroll(ancestor);
  rememberScroll(document.scrollingElement);
  const { top, bottom, height } = clientRect(element);
  const block = top >= 0 && bottom <= innerHeight ? 'nearest' : height > innerHeight ? 'start' : 'center';
  Element.prototype.scrollIntoView.call(element, { block, inline: 'nearest', behavior: 'instant' });
  await finishMotion();
  // What spills out of the box is often the very thing being asked about.
  const box = plainRect(clientRect(element));
  if (getComputedStyle(element).overflow !== 'visible') return box;
  return {
    ...box,
    right: box.right + Math.max(0, element.scrollWidth - element.clientWidth),
    bottom: box.bottom + Math.max(0, element.scrollHeight - element.clientHeight),
  };
};

export const scrollCentre: PageApi['scrollCentre'] = () => {
  const root = document.scrollingElement;
  const inner = root && root.scrollHeight > innerHeight + 50 ? undefined : findPane();
  const { left, top, right, bottom } = inner
    ? intersect(clientRect(inner), screenRect())
    : { ...screenRect(), right: 8 };
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
};
