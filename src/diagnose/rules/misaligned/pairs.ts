// Two boxes that were drawn to be one.
import type { Corner, Measured, MeasuredPage } from '../../../layout/measurements.js';
import { overhang, px } from '../../../layout/tree.js';
import { heightOf, intersect, ROUNDING, widthOf } from '../../../util/geometry.js';
import { boxIn, facing, itemsOf } from '../../extents.js';
import { isRow } from '../../fixes/remedies/rows.js';
import { replace, undo } from '../../fixes/remedy.js';
import { byComparison, type Fault } from '../../rule.js';
import { DELIBERATE, NOTICEABLE } from './steps.js';

const MAX_ITEMS = 40;
/** A corner of so many px is plainly round. */
const ROUND = 4;

const CORNERS = {
  down: { start: ['top-left', 'top-right'], end: ['bottom-left', 'bottom-right'] },
  across: { start: ['top-left', 'bottom-left'], end: ['top-right', 'bottom-right'] },
} as const;

const hasCorners = ({ live }: Measured, round: readonly Corner[], square: readonly Corner[]) =>
  round.every((corner) => live.radius(corner) >= ROUND) && square.every((corner) => !live.radius(corner));

/** The second half of a joined pair, as a field after its label, that has wrapped under the first. */
function droppedHalf(page: MeasuredPage, row: Measured, first: Measured, second: Measured): Fault | undefined {
  if (second.rect.top < first.rect.bottom - ROUNDING || !isRow(row) || page.rightToLeft) return undefined;
  const [a, b, { start, end }] = [boxIn(page, first), boxIn(page, second), CORNERS.across];
  if (!a || !b || !hasCorners(a, start, end) || !hasCorners(b, end, [])) return undefined;
  return {
    node: b,
    other: a,
    detail: 'it is drawn to join the box before it, and has dropped to the next line',
    size: heightOf(b.rect),
    remedies: () => [replace(row, 'flex-wrap', 'nowrap')],
  };
}

/** The halves of a card or of a field with its button, round outside and square where they face, with a gap between. */
export function partedHalves(page: MeasuredPage, holder: Measured): Fault | undefined {
  const items = itemsOf(page, holder).slice(0, MAX_ITEMS);
  for (const [at, second] of items.entries()) {
    const first = items[at - 1];
    if (!first) continue;
    const shared = intersect(first.outline, second.outline);
    const isStack = heightOf(shared) < 0;
    const [size, side] = isStack ? [-heightOf(shared), widthOf] : [-widthOf(shared), heightOf];
    const isFlush = [first, second].every(({ outline }) => side(outline) - side(shared) <= ROUNDING);
    const dropped = droppedHalf(page, holder, first.node, second.node);
    if (dropped) return dropped;
    if (size < NOTICEABLE || size > 2 * DELIBERATE || !isFlush) continue;
    const [a, b] = [
      facing(page, first.node, isStack ? 'bottom' : 'right'),
      facing(page, second.node, isStack ? 'top' : 'left'),
    ];
    const { start, end } = CORNERS[isStack ? 'down' : 'across'];
    if (!a.edged || !b.edged || !hasCorners(a, start, end) || !hasCorners(b, end, start)) continue;
    return {
      node: b,
      other: a,
      detail: `it is drawn to join the box ${isStack ? 'above' : 'beside'} it, and stands ${px(size)} apart`,
      size,
      ...byComparison(size <= DELIBERATE, 5),
      remedies: () => [
        ...undo(b, isStack ? 'margin-top' : 'margin-left'),
        ...undo(a, isStack ? 'margin-bottom' : 'margin-right'),
      ],
    };
  }
}

/** A picture that has slid off a frame of its own size. A square frame may be set off as an ornament. */
export function offItsFrame(picture: Measured): Fault | undefined {
  const { parent: frame, rect } = picture;
  if (picture.tag !== 'img' || !frame?.edged || frame.inline || frame.overflowX !== 'visible') return undefined;
  const isItsSize = [widthOf, heightOf].every((side) => Math.abs(side(rect) - side(frame.rect)) <= 2 * ROUNDING);
  const size = overhang(rect, frame.rect);
  if (!isItsSize || size < NOTICEABLE) return undefined;
  return {
    node: picture,
    other: frame,
    detail: `it sits ${px(size)} off its frame`,
    size,
    ...byComparison(picture.live.round && frame.live.round, 5),
    remedies: () => undo(picture, 'margin-top', 'margin-left'),
  };
}
