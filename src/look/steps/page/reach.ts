// Brings an element into view as far as a person could. `scrollIntoView` alone also scrolls boxes that hide their overflow.
import { clientRect, lineage, screenRect } from '../../../browser/page/nodes.js';
import { heightOf, intersect, middleOf, type Rect, ROUNDING, widthOf } from '../../../util/geometry.js';

/** A sliver of fewer px tells nobody what is there. */
const MIN_SHOWN = 16;

function showsEnough(whole: Rect, window: Rect): boolean {
  const part = intersect(whole, window);
  return [widthOf, heightOf].every((side) => side(part) >= Math.min(MIN_SHOWN, side(whole) / 2));
}

const hides = (overflow: string) => overflow === 'hidden' || overflow === 'clip';

/** The viewport takes the root's overflow, or else the body's. */
function overflowOf(box: Element): CSSStyleDeclaration {
  const own = getComputedStyle(box);
  return box === document.scrollingElement && own.overflow === 'visible' ? getComputedStyle(document.body ?? box) : own;
}

/** Gives the box that hides the element, if one does, and the part of the screen that the boxes leave for it. */
export function reach(
  element: Element,
  block: ScrollLogicalPosition,
  inline: ScrollLogicalPosition = 'nearest',
): { cutBy?: Element; room: Rect } {
  const boxes = lineage(element)
    .slice(1)
    .map((box) => ({ box, left: box.scrollLeft, top: box.scrollTop, style: overflowOf(box) }));
  Element.prototype.scrollIntoView.call(element, { block, inline, behavior: 'instant' });

  const locked = boxes.filter(({ box, left, top, style }) => {
    const back = {
      left: hides(style.overflowX) && Math.abs(box.scrollLeft - left) >= ROUNDING ? left : undefined,
      top: hides(style.overflowY) && Math.abs(box.scrollTop - top) >= ROUNDING ? top : undefined,
    };
    if (back.left === undefined && back.top === undefined) return false;
    Element.prototype.scrollTo.bind(box)({ ...back, behavior: 'instant' });
    return true;
  });
  const windowOf = (box: Element) => (box === document.scrollingElement ? screenRect() : clientRect(box));
  const cutBy = locked.find(({ box }) => !showsEnough(clientRect(element), windowOf(box)))?.box;
  if (cutBy) turnWheel(element, windowOf(cutBy));
  return { cutBy, room: locked.map(({ box }) => windowOf(box)).reduce(intersect, screenRect()) };
}

/** A library that draws its own scrollbar hides the overflow, and scrolls on the wheel. Only scripts hear this event. */
function turnWheel(element: Element, window: Rect): void {
  const [to, from] = [middleOf(clientRect(element)), middleOf(window)];
  const delta = to.y > window.top && to.y < window.bottom ? { deltaX: to.x - from.x } : { deltaY: to.y - from.y };
  element.dispatchEvent(new WheelEvent('wheel', { ...delta, bubbles: true, cancelable: true, composed: true }));
}
