// For what was moved to the wrong place, or is cut by the box that it is in.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { blockOf, branch, GUTTER, isOutOfFlow } from '../../../layout/tree.js';
import { heightOf, widthOf } from '../../../util/geometry.js';
import { fillsScreen, MIN_SIDEBAR_SCREEN } from '../../layers.js';
import type { Fault } from '../../rule.js';
import { add, inside, isSet, onlyToConfirm, originOf, type Remedy, replace, undo, upFrom, wholePx } from '../remedy.js';
import { idleInsets } from './missing.js';

const SIDES = ['top', 'right', 'bottom', 'left'];
const LEVELS = 3;
/** In px. */
const MIN_INDENT = 64;
/** A dialog keeps a margin, so that it can be seen to be one. */
const [MOST_OF_SCREEN, HALF_OF_SCREEN] = [90, 50];
/** The share of its width that a text may give up, and the px that it then keeps from its neighbour. */
const [MAX_KEPT, CLEARANCE] = [0.4, 4];

/** Turns off what pulls, pushes or shifts an element from its place in the flow. */
export function putBack(node: Measured): Remedy[] {
  const pulls = SIDES.map((side) => `margin-${side}`).filter((name) => node.live.css(name).startsWith('-'));
  // A shift beside insets belongs to a position, which is the thing to restore.
  if (isOutOfFlow(node) || idleInsets(node).length) return [];
  const offsets = node.position === 'relative' ? SIDES : [];
  return undo(node, ...pulls, ...offsets, 'transform', 'translate');
}

export const putBackAround = ({ node, other }: Fault): Remedy[] =>
  [...upFrom(node).slice(0, LEVELS), ...upFrom(other).slice(0, LEVELS)].filter(({ nudge }) => nudge).flatMap(putBack);

/** A margin that made room for a side bar, or indented a desktop's text, and pushes as far on a phone. */
export const dropIndent = ({ node }: Fault, { width }: MeasuredPage): Remedy[] =>
  (width < MIN_SIDEBAR_SCREEN ? upFrom(node) : [])
    .filter((at) => !isOutOfFlow(at) && /^[\d.]+px$/.test(at.live.css('margin-left')))
    .filter((at) => parseFloat(at.live.css('margin-left')) >= MIN_INDENT && !isSet(at, 'margin-right'))
    .flatMap((at) => undo(at, 'margin-left'));

/** A first line that hangs further than its box has room for. */
export function dropHanging({ node, other = node }: Fault, page: MeasuredPage): Remedy[] {
  const hangs = ({ live }: Measured) => live.css('text-indent').startsWith('-');
  const starts = hangs(other) ? inside(page, node).filter((at) => hangs(at) && originOf(at, 'text-indent') === at) : [];
  const [first, ...also] = starts.filter(({ name }) => name === originOf(other, 'text-indent').name);
  return first ? [{ ...replace(first, 'text-indent', '0'), also }] : [];
}

/** The box that places a node. A layer as large as the screen only centres its dialog. */
const placedBoxOf = (page: MeasuredPage, node: Measured) =>
  upFrom(node)
    .slice(0, LEVELS)
    .find((at) => isOutOfFlow(at) && !(at !== node && fillsScreen(page, at)));

/** A positioned box that runs off one side is hung from the other, or moved in to the edge. */
export function pullInside({ node }: Fault, page: MeasuredPage): Remedy[] {
  const [box, { width }] = [placedBoxOf(page, node), page];
  if (!box) return node.role === 'popup' ? undo(node, 'min-width', 'width') : [];
  const [near, far] = box.rect.left + box.rect.right > width ? ['right', 'left'] : ['left', 'right'];
  const hang = isSet(box, far)
    ? replace(box, far, 'auto', { [near]: '0' })
    : isSet(box, near)
      ? replace(box, near, '0')
      : add(box, { [near]: '0' }, `is not held at its ${near}`);
  const narrow = add(box, { 'max-width': `${MOST_OF_SCREEN}vw` }, 'has no max-width to keep it on the screen');
  return widthOf(box.rect) > width ? [...undo(box, 'min-width'), narrow] : [hang];
}

/** Opens the ancestor that cuts a popup. */
export function unclip({ other }: Fault): Remedy[] {
  if (!other) return [];
  const [across, down] = [other.live.css('overflow-x'), other.live.css('overflow-y')];
  const because = 'clips on both axes, as a box does whose overflow is set on either';
  const property = across === 'auto' && down !== 'auto' ? 'overflow-y' : 'overflow-x';
  return [{ node: other, set: { overflow: 'visible' }, blames: { node: other, property }, because }];
}

/** Keeps a dialog or a menu within the screen's height. */
export function fitScreen({ node, direction }: Fault, page: MeasuredPage): Remedy[] {
  if (direction === 'sideways') return [];
  const box = placedBoxOf(page, node) ?? node;
  const limited = (share: number) =>
    add(box, { 'max-height': `${share}vh`, 'overflow-y': 'auto' }, 'has no max-height, so it outgrows the screen');
  return [
    // With no height at all, a native dialog is stretched between its insets.
    ...(heightOf(box.rect) > page.height
      ? undo(box, 'height', 'min-height').filter(({ set }) => box.tag !== 'dialog' || !set.height)
      : []),
    ...(box.rect.top < page.scrollRoom.up && isSet(box, 'top') ? [replace(box, 'top', '0')] : []),
    limited(MOST_OF_SCREEN),
    // One that hangs from its button starts part of the way down.
    limited(HALF_OF_SCREEN),
    add(box, { 'overflow-y': 'auto' }, 'cannot hold its content, and does not scroll'),
  ];
}

/** Turns off what makes an ancestor hold a fixed or sticky element. */
export function unhold({ node, other }: Fault): Remedy[] {
  const { holder } = node.live;
  if (!holder)
    return other
      ? [add(other, { position: 'sticky', top: node.live.css('top') }, 'is the box that has room to stick')]
      : [];
  const [property = ''] = holder.declaration.split(':');
  if (node.position === 'fixed') return undo(holder.node, property);
  const box = holder.node;
  // Unlike hidden, clip makes no scroller.
  const clipped = box.live.css(property) === 'hidden' ? [replace(box, property, 'clip')] : [];
  return [...clipped, { node: box, set: { overflow: 'visible' }, blames: { node: box, property } }];
}

/** That an element is out of the flow can be the cause, but putting it back is a new design. */
export const blamePosition = ({ node, intruder = node }: Fault): Remedy[] =>
  isOutOfFlow(intruder) ? onlyToConfirm(undo(intruder, ...SIDES, 'position')) : [];

/** A text that runs under an icon or a button, which was placed at one side of its box, is kept clear of that. */
export function keepClear({ node, other }: Fault): Remedy[] {
  const pairs = other
    ? ([
        [node, other],
        [other, node],
      ] as const)
    : [];
  return pairs.flatMap(([text, placed]) => {
    const [block, thing] = [blockOf(text), branch(placed, text).findLast(isOutOfFlow)];
    const isLettered = text.lines.length > 0 || text.role === 'field';
    if (!thing || !isLettered || thing.position === 'fixed' || branch(text, placed).some(isOutOfFlow)) return [];
    const [left, right] = [thing.rect.right - block.rect.left, block.rect.right - thing.rect.left];
    const [side, room] = left < right ? ['left', left] : ['right', right];
    const isAtSide = room > 0 && room - widthOf(thing.rect) <= GUTTER;
    if (!isAtSide || room > widthOf(block.rect) * MAX_KEPT) return [];
    return add(
      block,
      { [`padding-${side}`]: wholePx(room + CLEARANCE) },
      `keeps no room for what is placed at its ${side}`,
    );
  });
}
