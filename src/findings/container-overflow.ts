import { heightOf, intersect, isEmpty, type Rect, union, widthOf } from '../model/geometry.js';
import { byItsText, culpritOf, whatSticksOut } from './culprit.js';
import type { Fault, Measured, MeasuredPage, Rule } from './measurements.js';
import { chain, ink, isOutOfFlow, px } from './tree.js';

const TOLERANCE = 3;
/** Nobody sees a small step over an edge that is not drawn. */
const UNDRAWN_SLACK = 16;

/** The box that an element is expected to stay in, and how far its author has moved it on purpose. */
interface Frame {
  box: Measured;
  slack: number;
}

function frameInside(node: Measured, outer: Frame | undefined): Frame | undefined {
  if (!node.parent || node.overflowX !== 'visible' || node.overflowY !== 'visible') return undefined;
  // An undrawn box that itself sticks out does not excuse what it holds.
  const fits = !outer || node.rect.right <= outer.box.rect.right + TOLERANCE;
  const isBox = !node.inline && (node.edged || (node.sizedBy && fits && widthOf(node.rect) >= 100));
  return isBox && widthOf(node.rect) >= 16 && heightOf(node.rect) >= 12
    ? { box: node, slack: node.edged ? 0 : UNDRAWN_SLACK }
    : outer;
}

function judge(page: MeasuredPage, node: Measured, drawn: Rect, { box, slack }: Frame): Fault | undefined {
  const kind = 'container-overflow';
  const sideways = ({ left, right }: Rect) => Math.max(right - box.rect.right, box.rect.left - left);
  const past = sideways(drawn);
  if (past > TOLERANCE + slack) {
    if (drawn.right > page.width + 1 || drawn.left < -1) return undefined; // The viewport rule's to name.
    const outermost = chain(node, box).findLast((at) => sideways(at.rect) > TOLERANCE + slack);
    const culprit = outermost ? culpritOf(outermost) : byItsText(node);
    const own = culprit.node === box;
    const detail = `${whatSticksOut(culprit)} ${px(past)} past ${own ? 'its own' : "its container's"} edge`;
    const blame = own ? [...culprit.blame, 'width', 'max-width'] : culprit.blame;
    return { kind, node: culprit.node, other: own ? undefined : box, detail, size: past, blame };
  }
  // A wrapper as tall as the viewport usually has the page's own background, so its end does not show.
  const below = drawn.bottom - box.rect.bottom;
  if (below <= TOLERANCE + slack || !box.edged || heightOf(box.rect) >= page.height - 1) return undefined;
  const detail = `${px(heightOf(box.rect))} tall, and its content runs ${px(below)} past its bottom edge`;
  return { kind, node: box, detail, size: below, blame: ['max-height', 'height'] };
}

/** In-flow content that visibly spills out of the box drawn around it. */
export const containerOverflow: Rule = (page) => {
  const inner = new Map<Measured, Frame | undefined>();
  const faults: Fault[] = [];
  for (const node of page.nodes) {
    const free = isOutOfFlow(node) || node.moving || node.distorted || !node.parent;
    const inherited = free || !node.parent ? undefined : inner.get(node.parent);
    const outer = inherited && node.nudge ? { ...inherited, slack: inherited.slack + node.nudge } : inherited;
    const own = node.distorted ? undefined : frameInside(node, outer);
    inner.set(node, own);

    const drawsBox = (node.edged && !node.inline) || node.role === 'media' || node.role === 'field';
    const parts: [Rect | undefined, Frame | undefined][] = [
      [drawsBox ? node.rect : undefined, outer],
      [node.lines.length ? node.lines.map(ink).reduce(union) : undefined, own],
    ];
    for (const [drawn, frame] of parts) {
      const fault = drawn && frame && !isEmpty(intersect(drawn, node.clip.rect)) && judge(page, node, drawn, frame);
      if (fault) faults.push(fault);
    }
  }
  return faults;
};
