import { clientRect, lineage, rootOf, screenRect, shadowOf } from '../../browser/page/nodes.js';
import { heightOf, middleOf, type Point, type Rect } from '../../util/geometry.js';
import type { Measured, MeasuredPage } from '../measurements.js';
import { isOpaque } from '../tree.js';
import { alphaAt, HIDING_ALPHA, isClear } from './paint.js';
import { paddingBoxOf } from './traits.js';

/** Each question may scroll the page and lay it out again. */
const MAX_QUESTIONS = 60;

/** Scrolls a point of `node` to the middle of its panes and of the screen. Gives the point in viewport px. */
function bringIntoView(node: Measured, point: Point, elements: Element[], undo: (() => void)[]): Point {
  const element = elements[node.index];
  const where = () => {
    const { left = 0, top = 0 } = element ? clientRect(element) : {};
    return { x: left + point.x - node.rect.left, y: top + point.y - node.rect.top };
  };
  const centre = (scroller: Element | null | undefined, box: Rect) => {
    const { y } = where();
    if (!scroller || isClearOfBars(box, y)) return;
    const { scrollTop: top } = scroller;
    undo.push(() => scroller.scrollTo({ top, behavior: 'instant' }));
    scroller.scrollTo({ top: top + y - middleOf(box).y, behavior: 'instant' });
  };
  for (let pane = node.innerClip.scroller; pane; pane = pane.clip.scroller) {
    const scroller = elements[pane.index];
    if (scroller) centre(scroller, clientRect(scroller));
  }
  if (node.pinned?.position !== 'fixed') centre(document.scrollingElement, screenRect());
  return where();
}

/** Bars stand at the top and the bottom, so what is in the middle half needs no scrolling. */
const isClearOfBars = (box: Rect, y: number) => Math.abs(y - middleOf(box).y) < heightOf(box) / 4;

/** A background may stop short of a clear border, which then only widens the box for clicks. */
function isInClearBorder(element: Element, { x, y }: Point): boolean {
  const style = getComputedStyle(element);
  const { left, top, right, bottom } = paddingBoxOf(style, clientRect(element));
  const side = x < left ? 'left' : x > right ? 'right' : y < top ? 'top' : y > bottom && 'bottom';
  return !!side && style.backgroundClip !== 'border-box' && isClear(style.getPropertyValue(`border-${side}-color`));
}

function isOpaqueAt(upper: Measured, element: Element, { x, y }: Point): boolean {
  if (isOpaque(upper) || element instanceof HTMLVideoElement) return !isInClearBorder(element, { x, y });
  if (!(element instanceof HTMLImageElement) || !/fill|cover/.test(getComputedStyle(element).objectFit)) return false;
  const box = clientRect(element);
  return alphaAt(element, (x - box.left) / box.width, (y - box.top) / box.height) * upper.opacity >= HIDING_ALPHA;
}

/** A table's rows and their groups paint, but only their cells are hit. */
const standsFor = (hit: Element, element: Element) =>
  hit === element ||
  (hit instanceof HTMLTableCellElement &&
    [hit.parentElement, hit.parentElement?.parentElement].some((at) => at === element));

/** Answers `MeasuredPage.layering` by hit-testing, which follows the order of painting. */
export function paintOrder(elements: Element[]): MeasuredPage['layering'] {
  let questions = 0;
  return (upper, lower, point) => {
    const [above, below] = [elements[upper.index], elements[lower.index]];
    if (!above || !below || ++questions > MAX_QUESTIONS) return undefined;
    const undo: (() => void)[] = [];
    // Hit-testing passes over what takes no clicks. An animation changes that without touching the DOM.
    for (const element of [above, below].filter((at) => getComputedStyle(at).pointerEvents === 'none')) {
      const animation = Element.prototype.animate.call(element, { pointerEvents: ['auto', 'auto'] }, { fill: 'both' });
      undo.push(() => animation.cancel());
    }
    try {
      // Scrolling would part two that meet on the screen now, if only one of them stays there.
      const here = { x: point.x - scrollX, y: point.y - scrollY };
      const isHere = (element: Element) =>
        rootOf(element)
          .elementsFromPoint(here.x, here.y)
          .some((hit) => standsFor(hit, element));
      const meetHere = upper.pinned !== lower.pinned && [above, below].every(isHere);
      const at = meetHere ? here : bringIntoView(lower, point, elements, undo);
      const hits = rootOf(below).elementsFromPoint(at.x, at.y);
      // What lies in another shadow tree is listed as its host.
      const hosts = new Set(lineage(above).filter((element) => shadowOf(element) && !lineage(below).includes(element)));
      const upperAt = hits.findIndex((hit) => standsFor(hit, above) || hosts.has(hit));
      const lowerAt = hits.indexOf(below);
      if (lowerAt < 0) return undefined;
      return upperAt < 0 || upperAt > lowerAt ? 'behind' : isOpaqueAt(upper, above, at) ? 'hides' : 'tints';
    } finally {
      for (const action of undo.reverse()) action();
    }
  };
}
