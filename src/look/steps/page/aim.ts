import { clientRect, isVisible, lineage, matches, nextFrame, screenRect } from '../../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import { selectorOf } from '../../../browser/page/selector.js';
import { expectHover } from '../../../gather/picture/page/hover.js';
import { coverAtPoint } from '../../../layout/page/covers.js';
import { intersect, isEmpty, middleOf, type Point, type Rect, ROUNDING } from '../../../util/geometry.js';
import type { Aim } from '../usable.js';
import { fieldFor } from './fields.js';
import { reach } from './reach.js';

function centreOf(element: Element, room: Rect): Point | undefined {
  const parts = [...Element.prototype.getClientRects.call(element)].map((rect) => intersect(rect, room));
  const part = parts.find((rect) => !isEmpty(rect));
  return part && { x: (part.left + part.right) / 2, y: (part.top + part.bottom) / 2 };
}

/** Scrolls to an element, and gives the point at which a click would reach it. */
export async function aim(ref: Ref, needsEnabled: boolean): Promise<Aim> {
  const element = elementOf(ref);
  if (!isVisible(element)) return { obstacle: 'hidden' };
  const disabled = (at: Element) =>
    matches(at, ':is(button,input,select,textarea,option):disabled,[aria-disabled="true"]');
  if (needsEnabled && [...lineage(element), fieldFor(element)].some(disabled)) return { obstacle: 'disabled' };

  let cover: Element | undefined;
  // A sticky bar may cover the target at one scroll position and not at another, and a row of slides snaps back from some.
  for (const block of ['nearest', 'center', 'end', 'start'] as const) {
    const { cutBy, room } = reach(element, block, block);
    if (cutBy) return { obstacle: 'cut', cover: selectorOf(cutBy), over: middleOf(room) };
    const before = clientRect(element);
    await nextFrame();
    const after = clientRect(element);
    if (Math.abs(before.x - after.x) + Math.abs(before.y - after.y) > ROUNDING) return { obstacle: 'moving' };
    const point = centreOf(element, room);
    if (!point) continue;
    const hit = coverAtPoint(element, point.x, point.y);
    // Text or an icon inside a control often lets clicks through to the control.
    const ownControl = hit && lineage(element).includes(hit) && matches(hit, 'a,button,label,summary,[role]');
    if (!hit || ownControl)
      return {
        point: { x: point.x - (visualViewport?.offsetLeft ?? 0), y: point.y - (visualViewport?.offsetTop ?? 0) },
      };
    cover ??= hit;
  }
  return cover ? { obstacle: 'covered', cover: selectorOf(cover) } : { obstacle: 'hidden' };
}

/** The part of an element that is on screen, and not scrolled out of a pane. */
export async function partInView(ref: Ref, mayScroll: boolean): Promise<Rect | null> {
  const element = elementOf(ref);
  if (mayScroll) {
    reach(element, 'center');
    await nextFrame();
  }
  const clips = lineage(element).filter(
    (at) => !matches(at, 'html,body') && getComputedStyle(at).overflow !== 'visible',
  );
  const part = intersect(clientRect(element), screenRect());
  const shown = clips.map(clientRect).reduce(intersect, part);
  if (!isEmpty(shown)) return shown;
  // A fixed or absolute element may escape the ancestors that seem to clip it.
  const { x, y } = middleOf(part);
  return !isEmpty(part) && document.elementsFromPoint(x, y).includes(element) ? part : null;
}

export const beforeHover = (ref: Ref): void => expectHover(elementOf(ref));

/** A point in a frame is carried out by its box, which says nothing of a frame that is rotated, skewed or mirrored. */
export function isTurned(frame: Ref): boolean {
  return lineage(elementOf(frame)).some((at) => {
    const { transform, rotate, scale } = getComputedStyle(at);
    const { a, b, c, d } = new DOMMatrix(transform);
    return !!(b || c || parseFloat(rotate)) || Math.min(a, d) < 0 || scale.includes('-');
  });
}

export function coverAt(frame: Ref, { x, y }: Point): string | null {
  const cover = coverAtPoint(elementOf(frame), x, y);
  return cover ? selectorOf(cover) : null;
}
