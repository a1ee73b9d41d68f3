// Pictures, controls and cards that a box with hidden overflow cuts.
import type { Measured } from '../layout/measurements.js';
import {
  chain,
  GUTTER,
  isControl,
  isOutOfFlow,
  isSliding,
  overhang,
  px,
  rowMates,
  scrollsByScript,
} from '../layout/tree.js';
import { heightOf, intersect, isEmpty, middleOf, ROUNDING, widthOf } from '../util/geometry.js';
import { isWhole } from './controls.js';
import { isRow, keepWidth } from './fixes/remedies/rows.js';
import { replace } from './fixes/remedy.js';
import { byComparison, type Fault } from './rule.js';
import { drawsBox, SLIGHT_SPILL } from './spills.js';

/** A cut of so few px takes a border or a focus ring, and no ink from a letter. */
export const MIN_CUT = 3;
/** An avatar is no taller, in px, and one that keeps less than this share of its width has been squeezed. */
const [MAX_AVATAR, SQUEEZED] = [80, 0.75];

/** No crop means to do this: an avatar is squeezed, or the last controls of a row are pushed out. */
function cutAcross(node: Measured, by: Measured, cut: number): Partial<Fault> | undefined {
  const [width, height] = [widthOf(by.rect), heightOf(by.rect)];
  const isSquare = Math.abs(widthOf(node.rect) - heightOf(node.rect)) <= ROUNDING;
  const mayShrink = () => isRow(by.parent) && by.live.css('flex-shrink') !== '0';
  if (isSquare && height <= MAX_AVATAR && width < height * SQUEEZED && !by.hasText && mayShrink())
    return { remedies: () => [keepWidth(by)] };
  const item = node.parent?.tag === 'li' ? node.parent : node;
  const isInRow = isControl(node) && node.hasText && isRow(item.parent) && rowMates(item).some(isWhole);
  // A strip of tabs that a script slides has a transform, even at rest.
  const maySlide = isSliding(node, by) || chain(node, by).some(({ transformed }) => transformed);
  return isInRow && cut > GUTTER && !maySlide && item.parent !== by ? { direction: 'sideways' } : undefined;
}

/** A field with no box of its own shows only its text. */
function cutDown(node: Measured, cut: number): Partial<Fault> | undefined {
  const height = heightOf(node.rect);
  if (node.role !== 'field' || cut <= height / 4 || cut >= height || !node.live.takesText) return undefined;
  const text = node.edged ? undefined : node.live.typed?.rect;
  return text && overhang(text, node.clip.rect) <= 0 ? undefined : { direction: 'down' };
}

/** A box cuts a picture that was pulled over its top edge. One that hides its overflow only across does so unasked. */
function cutAtStart(node: Measured, by: Measured, cut: number): Fault | undefined {
  const [path, height] = [chain(node, by), heightOf(node.rect)];
  const isPulledUp =
    node.rect.top < by.rect.top && path.some(({ nudge }) => nudge >= cut) && !path.some(({ moving }) => moving);
  // An ornament may be meant to peep in at a corner.
  const isEmblem =
    Math.abs(widthOf(node.rect) - height) + Math.abs(middleOf(node.rect).x - middleOf(by.rect).x) <= 2 * ROUNDING &&
    widthOf(node.rect) < widthOf(by.rect) / 2;
  if (
    node.role !== 'media' ||
    by.overflowX !== 'hidden' ||
    !isPulledUp ||
    (by.overflowY === 'hidden' && !isEmblem) ||
    cut < height / 4 ||
    cut >= height ||
    widthOf(node.rect) >= widthOf(by.rect)
  )
    return undefined;
  const remedies = () => [
    by.overflowY === 'hidden' ? replace(by, 'overflow', 'visible') : replace(by, 'overflow-x', 'clip'),
  ];
  return { node: by, other: node, detail: `it cuts ${px(cut)} off the top of its picture`, size: cut, remedies };
}

/** A picture, a control or a card that a box cuts. That may be its crop, unless it was whole before. */
export function judgeCut(node: Measured): Fault | undefined {
  const { rect, clip, role } = node;
  if ((!clip.x && !clip.y) || isEmpty(rect) || !(drawsBox(node) || isControl(node))) return undefined;
  const shown = intersect(rect, clip.rect);
  const [across, down] = [widthOf(rect) - widthOf(shown), heightOf(rect) - heightOf(shown)];
  const [by, cut, side] = across >= down ? [clip.x, across, widthOf(rect)] : [clip.y, down, heightOf(rect)];
  if (!by || cut <= MIN_CUT) return undefined;
  const atStart = across < down ? cutAtStart(node, by, cut) : undefined;
  if (atStart || (across >= down ? by.overflowX : by.overflowY) !== 'hidden') return atStart;
  const isDecoration = !role && !node.hasContent;
  // An ellipsis stands for what is in its lines, and not for what was placed over them.
  const isElided = by.elides && (across < down || !chain(node, by).some(isOutOfFlow));
  if (isDecoration || isElided || scrollsByScript(by)) return undefined;
  const isPlaced = chain(node, by).some((at) => at.moving || isOutOfFlow(at));
  const plainly = !isPlaced && (across >= down ? cutAcross(node, by, cut) : cutDown(node, cut));
  // Where a bare control ends does not show, and the loss of its label is another rule's.
  if (!plainly && !drawsBox(node)) return undefined;
  const isMild =
    !plainly &&
    (isEmpty(shown) || (role === 'media' && cut < side / 4) || chain(node, by).some(({ moving }) => moving));
  const size = isMild ? 0 : cut;
  const what = role === 'media' ? 'its picture' : isControl(node) ? 'a control' : 'what it holds';
  const detail = `it ${plainly ? '' : 'now '}cuts ${px(cut)} off ${what}`;
  // A pane ends in its padding, and the loss of its last line is another rule's.
  const isEndOfPane =
    !role && across < down && [node, ...node.children].some(({ overflowY }) => overflowY === 'scroll');
  const isSlight = isEndOfPane || (!plainly && cut <= SLIGHT_SPILL);
  return {
    node: by,
    other: node,
    detail,
    size,
    step: size,
    ...byComparison(!!plainly, by.elides ? 14 : undefined),
    isMild,
    isSlight,
    ...plainly,
  };
}
