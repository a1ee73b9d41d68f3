// Content that spills from the box that is drawn around it.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import {
  chain,
  holds,
  ink,
  isControl,
  isOutOfFlow,
  isScreenTall,
  overhang,
  px,
  screenOf,
} from '../../../layout/tree.js';
import { channelGap } from '../../../util/colour.js';
import { heightOf, intersect, isEmpty, type Rect, ROUNDING, union, widthOf } from '../../../util/geometry.js';
import { byItsText, culpritOf } from '../../culprit.js';
import { isIcon, scrollerOf } from '../../extents.js';
import { inside } from '../../fixes/remedy.js';
import { isInDialog } from '../../layers.js';
import { byComparison, type Fault } from '../../rule.js';
import { drawnBy, SLIGHT_SPILL } from '../../spills.js';
import { isScrolledTo, MIN_BOX, MIN_UNDRAWN_WIDTH, pastSide, TOLERANCE, UNDRAWN_SLACK } from './sides.js';

/** The box that an element is expected to stay in, and how far its author has moved it on purpose. */
interface Container {
  box: Measured;
  slack: number;
}

function containerInside(node: Measured, outer: Container | undefined): Container | undefined {
  if (!node.parent || node.overflowX !== 'visible' || node.overflowY !== 'visible') return undefined;
  // An undrawn box that itself sticks out does not excuse what it holds.
  const fits = !outer || node.rect.right <= outer.box.rect.right + TOLERANCE;
  // A cell may span rows.
  const isBox =
    !node.inline &&
    node.display !== 'table-row' &&
    (node.edged || (node.strained && fits && widthOf(node.rect) >= MIN_UNDRAWN_WIDTH && node.live.sizedBy));
  return isBox && widthOf(node.rect) >= MIN_BOX.width && heightOf(node.rect) >= MIN_BOX.height
    ? { box: node, slack: node.edged ? 0 : UNDRAWN_SLACK }
    : outer;
}

const standsOut = ({ filled, backdrop, parent, pinned }: Measured) =>
  filled && (backdrop.pictured || !!pinned || !parent || channelGap(backdrop.colour, parent.backdrop.colour) > 0);

/** A line along its top alone, as a footer has, does not show where a box ends. A flat one with no top is a bracket. */
const showsItsEnd = (box: Measured) =>
  box.edged &&
  (standsOut(box) ||
    box.shadowed ||
    (box.live.css('border-bottom-style') !== 'none' &&
      box.live.css('border-bottom-width') !== '0px' &&
      (heightOf(box.rect) >= UNDRAWN_SLACK || !!box.live.border('top'))));

/** How far a thing may pass a box's side unseen: a line below a cell marks no side, and an SVG seldom draws to its edges. */
function unseenOf(node: Measured, box: Measured, side: 'left' | 'right'): number {
  const isMarked = !box.edged || box.filled || box.shadowed || !!box.live.border(side);
  return Math.max(
    isMarked ? 0 : SLIGHT_SPILL - TOLERANCE,
    node.tag === 'svg' && isIcon(node) ? widthOf(node.rect) / 8 : 0,
  );
}

/** It leaves a box that is not drawn, for room that nothing else takes. */
function findsRoom(page: MeasuredPage, box: Measured, drawn: Rect): boolean {
  const frame = chain(box).find((at) => at.edged || at.overflowX !== 'visible');
  const isInTheWay = (at: Measured) =>
    !holds(at, box) &&
    !holds(box, at) &&
    at.pinned === box.pinned &&
    drawnBy(at).some(({ rect }) => !isEmpty(intersect(rect, drawn)));
  return !!frame && frame !== box && overhang(drawn, frame.rect) <= 0 && !inside(page, frame).some(isInTheWay);
}

function spill(page: MeasuredPage, node: Measured, drawn: Rect, { box, slack }: Container): Fault | undefined {
  const sideways = ({ left, right }: Rect) => Math.max(right - box.rect.right, box.rect.left - left);
  const past = sideways(drawn);
  const side = drawn.right - box.rect.right >= past ? 'right' : 'left';
  if (past > TOLERANCE + slack) {
    // The viewport rule names these, except a picture that is clipped on its way.
    const leavesScreen = drawn.right > page.width + ROUNDING || drawn.left < -ROUNDING;
    const leavesCard = node.role === 'media' && node.clip.x && box.edged && box.rect.right < page.width - TOLERANCE;
    const hasOwnScroller = heightOf((node.innerClip.x ?? box).rect) <= heightOf(box.rect) + 2 * UNDRAWN_SLACK;
    if ((leavesScreen && !leavesCard) || (hasOwnScroller && isScrolledTo(node, /^(pre|code|table)$/))) return undefined;
    const outermost = chain(node, box).findLast((at) => sideways(at.rect) > TOLERANCE + slack);
    const culprit = outermost ? culpritOf(outermost) : byItsText(node);
    return {
      ...pastSide(culprit, box, past, 'container'),
      saysWhy: !!culprit.because,
      isSlight: (past <= SLIGHT_SPILL + slack && !isControl(box)) || findsRoom(page, box, drawn),
      ...byComparison(sideways(intersect(drawn, node.clip.rect)) > TOLERANCE + slack + unseenOf(node, box, side), 8),
    };
  }
  // A wide wrapper as tall as the viewport usually has the page's own background, so its end does not show.
  const below = drawn.bottom - box.rect.bottom;
  const mayBePage = isScreenTall(box, page) && widthOf(box.rect) > page.width / 2;
  const isCard = () => widthOf(box.rect) < page.width - UNDRAWN_SLACK && isInDialog(box);
  if (below <= TOLERANCE || !showsItsEnd(box) || (mayBePage && !isCard())) return undefined;
  // Nobody sees below a fixed box that ends with the screen. Whether a scroller's text is lost there is clipped-text's to say.
  if (scrollerOf(node) && box.pinned?.position === 'fixed' && box.rect.bottom >= screenOf(page).bottom - ROUNDING)
    return undefined;
  const detail = `${px(heightOf(box.rect))} tall, and its content runs ${px(below)} past its bottom edge`;
  return {
    node: box,
    detail,
    size: below,
    direction: 'down',
    isSlight: below <= SLIGHT_SPILL + slack,
    onlyIfPassing: below <= TOLERANCE + slack || undefined,
  };
}

/** The text that a box which hides its overflow still shows. */
function textShownIn({ nodes }: MeasuredPage, box: Measured): Rect | undefined {
  const lines = nodes
    .slice(box.index, box.end)
    .flatMap(({ lines, innerClip }) => lines.map((line) => intersect(intersect(ink(line), innerClip.rect), box.rect)));
  const shown = lines.filter((line) => !isEmpty(line));
  return shown.length ? shown.reduce(union) : undefined;
}

export function findSpills(page: MeasuredPage): Fault[] {
  const inner = new Map<Measured, Container | undefined>();
  const faults: Fault[] = [];
  for (const node of page.nodes) {
    const free = isOutOfFlow(node) || node.moving || node.distorted || !node.parent;
    const inherited = free || !node.parent ? undefined : inner.get(node.parent);
    const outer = inherited && node.nudge ? { ...inherited, slack: inherited.slack + node.nudge } : inherited;
    const own = node.distorted ? undefined : containerInside(node, outer);
    if (own) inner.set(node, own);
    if (!own && !outer) continue;

    const isDrawn = (node.edged && !node.inline) || node.role === 'media' || node.role === 'field';
    const mayShowSpill =
      node.overflowX === 'hidden' &&
      node.hasText &&
      !isDrawn &&
      outer &&
      overhang(node.rect, outer.box.rect) > TOLERANCE;
    const parts: [Rect | undefined, Container | undefined][] = [
      [mayShowSpill ? textShownIn(page, node) : undefined, outer],
      [isDrawn ? node.rect : undefined, outer],
      [node.lines.length ? node.lines.map(ink).reduce(union) : undefined, own],
    ];
    for (const [drawn, container] of parts) {
      const isSeen = drawn && !isEmpty(intersect(drawn, node.clip.rect));
      const fault = isSeen && container && spill(page, node, drawn, container);
      if (fault) faults.push(fault);
    }
  }
  return faults;
}
