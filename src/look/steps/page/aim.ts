import { clientRect, lineage, matches, nextFrame, screenRect, shownPartOf } from '../../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import { selectorOf } from '../../../browser/page/selector.js';
import { expectHover } from '../../../gather/picture/page/hover.js';
import { coverAtPoint } from '../../../layout/page/covers.js';
import { isClear } from '../../../layout/page/paint.js';
import { overhang } from '../../../layout/tree.js';
import { intersect, isEmpty, middleOf, type Point, type Rect, ROUNDING, toRect } from '../../../util/geometry.js';
import type { Aim } from '../usable.js';
import { fieldFor } from './fields.js';
import { reach } from './reach.js';

function centreOf(element: Element, room: Rect): Point | undefined {
  const parts = [...Element.prototype.getClientRects.call(element)].map((rect) => intersect(rect, room));
  const part = parts.find((rect) => !isEmpty(rect));
  return part && { x: (part.left + part.right) / 2, y: (part.top + part.bottom) / 2 };
}

/** What keeps the mouse from an element, apart from a cover. */
function deafness(element: Element): string | undefined {
  const path = lineage(element);
  const inert = path.findLast((at) => matches(at, '[inert]'));
  const hearing = path.findIndex((at) => getComputedStyle(at).pointerEvents !== 'none');
  const deaf = path.slice(0, hearing < 0 ? undefined : hearing).at(-1);
  return inert ? `${selectorOf(inert)} is inert` : deaf && `${selectorOf(deaf)} has pointer-events: none`;
}

/** A link that is stretched over the card which the element is part of. To click the one is to click the other. */
function isCardsOwnLink(hit: Element, element: Element): boolean {
  const link = hit.closest('a[href],button');
  const isStretched =
    link && [null, '::after', '::before'].some((part) => getComputedStyle(link, part).position === 'absolute');
  const card =
    isStretched &&
    lineage(link)
      .slice(1)
      .find((at) => getComputedStyle(at).position !== 'static');
  return (
    !!card &&
    card.contains(element) &&
    !element.closest('a[href],button,input,select,textarea,label') &&
    isClear(getComputedStyle(hit).backgroundColor)
  );
}

/** Scrolls to an element, and gives the point at which a click would reach it. */
export async function aim(ref: Ref, needsEnabled: boolean, position: Point | null): Promise<Aim> {
  const element = shownPartOf(elementOf(ref));
  if (!element) return { obstacle: 'hidden' };
  const disabled = (at: Element) =>
    matches(at, ':is(button,input,select,textarea,option):disabled,[aria-disabled="true"]');
  if (needsEnabled && [...lineage(element), fieldFor(element)].some(disabled)) return { obstacle: 'disabled' };

  const { width, height } = clientRect(element);
  if (position && (position.x >= width || position.y >= height))
    return { obstacle: 'outside', cover: `${Math.round(width)}x${Math.round(height)}` };
  let cover: Element | undefined;
  // A sticky bar may cover the target at one scroll position and not at another, and a row of slides snaps back from some.
  for (const block of ['nearest', 'center', 'end', 'start'] as const) {
    const { cutBy, room } = reach(element, block, block);
    if (cutBy) return { obstacle: 'cut', cover: selectorOf(cutBy), over: middleOf(room) };
    const before = clientRect(element);
    await nextFrame();
    const after = clientRect(element);
    if (Math.abs(before.x - after.x) + Math.abs(before.y - after.y) > ROUNDING) return { obstacle: 'moving' };
    const spot = position && toRect([after.left + position.x, after.top + position.y, 0, 0]);
    const point = spot ? (overhang(spot, room) <= 0 ? middleOf(spot) : undefined) : centreOf(element, room);
    if (!point) continue;
    const hit = coverAtPoint(element, point.x, point.y);
    // Text or an icon inside a control often lets clicks through to the control.
    const ownControl = hit && lineage(element).includes(hit) && matches(hit, 'a,button,label,summary,[role]');
    if (!hit || ownControl || isCardsOwnLink(hit, element))
      return {
        point: { x: point.x - (visualViewport?.offsetLeft ?? 0), y: point.y - (visualViewport?.offsetTop ?? 0) },
      };
    cover ??= hit;
  }
  // Under an open dialog, the dialog's backdrop is the news.
  const deaf = cover && lineage(element).includes(cover) && deafness(element);
  if (deaf) return { obstacle: 'deaf', cover: deaf };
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
