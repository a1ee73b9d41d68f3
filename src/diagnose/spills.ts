import type { Clip, Measured } from '../layout/measurements.js';
import { ink, isOutOfFlow, overhang, perPage } from '../layout/tree.js';
import { EVERYWHERE, grow, intersect, isEmpty, type Rect } from '../util/geometry.js';

/** A border, a shadow or an italic letter may stand this many px proud. */
const TOLERANCE = 5;
const MAX_SPILLS = 300;
/** In px. Less than this is a part of one letter, where text has been enlarged. */
export const SLIGHT_SPILL = 12;

/** Something drawn: an element's box, or one of its lines. */
export interface Drawn {
  node: Measured;
  rect: Rect;
  clip: Clip;
  isText: boolean;
}

export const drawsBox = (node: Measured): boolean =>
  (node.edged && (!node.inline || node.lines.length === 1)) || node.role === 'media' || node.role === 'field';

/** What shows of an element's own box and text. */
export function drawnBy(node: Measured): Drawn[] {
  const { clip, innerClip } = node;
  const parts = node.lines.map((line) => ({
    node,
    rect: intersect(ink(line), innerClip.rect),
    clip: innerClip,
    isText: true,
  }));
  if (drawsBox(node)) parts.push({ node, rect: intersect(node.rect, clip.rect), clip, isText: false });
  return parts.filter(({ rect }) => !isEmpty(rect) && rect.right > 0);
}

/** What is drawn in the flow, but outside the `room` that the boxes around it were given. */
export const spillsOf = perPage(({ nodes }) => {
  const rooms: Rect[] = [];
  const spills: (Drawn & { room: Rect })[] = [];
  for (const node of nodes) {
    const { parent } = node;
    const isFree = !parent || isOutOfFlow(node) || node.moving || node.distorted;
    const given = isFree ? EVERYWHERE : (rooms[parent.index] ?? EVERYWHERE);
    const outer = node.nudge ? grow(given, node.nudge) : given;
    // A cell may span rows, and the body is often only as tall as the screen.
    const isRoom =
      parent &&
      !node.inline &&
      !node.distorted &&
      !(node.display.startsWith('table-') && /row|group/.test(node.display));
    const inner = node.innerClip.scroller === node ? EVERYWHERE : isRoom ? intersect(outer, node.rect) : outer;
    rooms[node.index] = inner;
    const mayLeave =
      overhang(node.rect, outer) > TOLERANCE || node.lines.some((line) => overhang(line, inner) > TOLERANCE);
    for (const part of mayLeave && spills.length < MAX_SPILLS ? drawnBy(node) : []) {
      const room = part.isText ? inner : outer;
      if (overhang(part.rect, room) > TOLERANCE) spills.push({ ...part, room });
    }
  }
  return spills;
});
