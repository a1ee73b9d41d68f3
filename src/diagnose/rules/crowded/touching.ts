// Neighbours with no gap between them.
import type { Corner, Measured, MeasuredPage } from '../../../layout/measurements.js';
import { branch, chain, holds, isControl, isOutOfFlow } from '../../../layout/tree.js';
import { seenRatio, STANDS_OUT } from '../../../util/colour.js';
import { heightOf, intersect, type Rect, ROUNDING, SUBPIXEL, widthOf } from '../../../util/geometry.js';
import { only } from '../../../util/only.js';
import { isBoxedControl, isWhole, shareLine } from '../../controls.js';
import { facing, isIcon, type Item, itemsOf } from '../../extents.js';
import { hasMarker, isRow } from '../../fixes/remedies/rows.js';
import { add, type Remedy } from '../../fixes/remedy.js';
import { byComparison, type Fault, PAINTS } from '../../rule.js';
import { drawsBox } from '../../spills.js';

/** A taller box, in px, is a card, which wants a wider gap. */
const MAX_CHIP = 48;
/** A corner of so many px is rounded. Joined boxes have square ones where they meet. */
export const ROUNDED = 3;

const MAX_CONTROLS = 400;
/** In a row that wraps, the control above is at most so many places back. */
const ROW_OF = 6;
export const MAX_ITEMS = 40;
export const LEADING_PX = 4;

const isRounded = ({ live }: Measured, ...corners: Corner[]) =>
  corners.every((corner) => live.radius(corner) >= ROUNDED);

/** Only boxes whose outline shows all round can be seen to touch. */
export const isOutlined = (node: Measured): boolean => node.edged && (node.solid || !!node.live.border('left'));

const standsOut = ({ solid, backdrop, parent }: Measured) =>
  solid && !!parent && seenRatio(backdrop.colour, parent.backdrop.colour) >= STANDS_OUT;
/** A box that waits for its content, with only a shadow to show for it. */
const isBlank = (node: Measured) => !node.hasContent && node.shadowed && !standsOut(node) && !node.live.border('top');
const popupLayerOf = (node: Measured) => chain(node).find(isOutOfFlow);

/** The side of `a` that `b` lies against. */
export function contactOf(a: Rect, b: Rect): 'bottom' | 'right' | undefined {
  const shared = intersect(a, b);
  if (Math.abs(b.top - a.bottom) <= SUBPIXEL && widthOf(shared) > Math.min(widthOf(a), widthOf(b)) / 2) return 'bottom';
  return Math.abs(b.left - a.right) <= SUBPIXEL && heightOf(shared) > Math.min(heightOf(a), heightOf(b)) / 2
    ? 'right'
    : undefined;
}

function spacing(a: Measured, b: Measured, side: 'bottom' | 'right'): Remedy[] {
  const [holder, item = b] = [chain(b).find((at) => holds(at, a)), branch(b, a).at(-1)];
  const gap = isControl(b) || heightOf(b.rect) <= MAX_CHIP || !drawsBox(b) || isIcon(a) || isIcon(b) ? '8px' : '16px';
  return [
    ...(holder && /flex|grid/.test(holder.display) ? [add(holder, { gap }, 'has no gap')] : []),
    item === holder
      ? add(a, { [`margin-${side}`]: gap }, 'has no margin')
      : add(item, { [side === 'bottom' ? 'margin-top' : 'margin-left']: gap }, 'has no margin'),
  ];
}

/** It keeps a gap from the like control before or after it in its line. */
function isSpacedInRow(item: Measured): boolean {
  const siblings = item.parent?.children ?? [];
  const at = siblings.indexOf(item);
  const mates = [siblings[at - 1], siblings[at + 1]].flatMap((mate) =>
    mate && isBoxedControl(mate) && mate.tag === item.tag && shareLine(mate, item) ? mate : [],
  );
  return mates.length > 0 && mates.every(({ rect }) => widthOf(intersect(rect, item.rect)) <= -LEADING_PX);
}

/** Two boxes that are each rounded where they meet were drawn to stand apart, and so were those of a spaced row that wraps. */
function standApart(page: MeasuredPage, a: Measured, b: Measured, side: 'bottom' | 'right'): boolean {
  // A joined pair that has been turned meets at its outer corners.
  const [wasRight, wasLeft] = [page.unturned?.(a)?.rect, page.unturned?.(b)?.rect];
  if (wasLeft && wasRight && Math.abs(wasRight.left - wasLeft.right) <= ROUNDING) return false;
  if (a.pinned !== b.pinned || popupLayerOf(a) !== popupLayerOf(b) || !isOutlined(a) || !isOutlined(b)) return false;
  // The items of a menu or of a strip of tabs lie end to end.
  const isStrip = [a, b].some((at) => at.role === 'link' || at.live.inBar) && ![a, b].every(standsOut);
  // A featured card stands proud of those that it touches.
  const isFeatured = side === 'right' && !isControl(a) && Math.abs(a.rect.top - b.rect.top) > ROUNDING;
  if (isStrip || isFeatured || (!a.hasText && a.role !== 'field') || a.tag === 'kbd') return false;
  if (side === 'bottom' && a.parent === b.parent && isSpacedInRow(a)) return true;
  return side === 'bottom'
    ? isRounded(a, 'bottom-left', 'bottom-right') && isRounded(b, 'top-left', 'top-right')
    : isRounded(a, 'top-right', 'bottom-right') && isRounded(b, 'top-left', 'bottom-left');
}

const nameOf = (node: Measured) =>
  isIcon(node) ? 'icon' : isControl(node) ? 'control' : drawsBox(node) ? 'box' : 'text';

const touch = (a: Measured, b: Measured, side: 'bottom' | 'right', isPlain: boolean): Fault => ({
  node: b,
  other: holds(b, a) && isPlain ? undefined : a,
  detail: holds(b, a)
    ? `its text touches the ${nameOf(a)} beside it, with no gap`
    : `it touches the ${nameOf(a)} ${side === 'bottom' ? 'above' : 'beside'} it, with no gap`,
  size: side === 'bottom' ? widthOf(b.rect) : heightOf(b.rect),
  ...byComparison(isPlain),
  askedBy: PAINTS,
  remedies: () => spacing(a, b, side),
});

/** Each control and those just before it, wherever they were written. */
export function touchingControls(page: MeasuredPage): Fault[] {
  const controls = page.nodes.filter((node) => isBoxedControl(node) && isWhole(node)).slice(0, MAX_CONTROLS);
  const judge = (a: Measured, b: Measured) => {
    const side = contactOf(a.rect, b.rect);
    return side && standApart(page, a, b, side) ? touch(a, b, side, true) : undefined;
  };
  return controls.flatMap((control, at) => {
    const earlier = controls.slice(Math.max(0, at - ROW_OF), at).reverse();
    return earlier.map((other) => judge(other, control) ?? judge(control, other)).find(Boolean) ?? [];
  });
}

/** A heading whose line leaves only its leading above a box. */
function restsOn(page: MeasuredPage, text: Item, box: Item): 'bottom' | undefined {
  const gap = box.outline.top - text.outline.bottom;
  const isNear = gap >= 0 && gap <= LEADING_PX && /^h\d$/.test(text.node.tag);
  return isNear && drawsBox(facing(page, box.node, 'top')) ? 'bottom' : undefined;
}

/** Two texts side by side with less between them than a space. */
function runsOn(page: MeasuredPage, first: Item, second: Item): 'right' | undefined {
  const shared = intersect(first.outline, second.outline);
  const isNear = heightOf(shared) > 0 && widthOf(shared) <= 0 && -widthOf(shared) < LEADING_PX;
  return isNear &&
    nameOf(facing(page, first.node, 'right')) === 'text' &&
    nameOf(facing(page, second.node, 'left')) === 'text'
    ? 'right'
    : undefined;
}

/** The first two neighbours in a box that touch. Lines of text lie on one another by nature. */
export function touchingItems(page: MeasuredPage, holder: Measured): Fault | undefined {
  const count = holder.children.length + Number(holder.lines.length > 0);
  if (count < 2 || holder.distorted || holder.display.startsWith('table')) return undefined;
  const label = only(holder.lines);
  const items = itemsOf(page, holder).slice(0, MAX_ITEMS);
  const icon =
    label &&
    items.find(({ node, outline }) => isIcon(facing(page, node, 'right')) && contactOf(outline, label) === 'right');
  const picture = icon && facing(page, icon.node, 'right');
  // A flex row drops the space that was written between the two.
  if (picture)
    return touch(
      picture,
      holder,
      'right',
      picture.tag === 'svg' &&
        picture.live.emptyAtRight < LEADING_PX &&
        isBoxedControl(holder) &&
        isRow(holder) &&
        holder.text.length > 2,
    );
  for (const [at, second] of items.entries()) {
    const first = items[at - 1];
    const side =
      first &&
      (contactOf(first.outline, second.outline) ?? restsOn(page, first, second) ?? runsOn(page, first, second));
    if (!side) continue;
    const [a, b] = [facing(page, first.node, side), facing(page, second.node, side === 'bottom' ? 'top' : 'left')];
    const areTexts = nameOf(a) === 'text' && nameOf(b) === 'text';
    const isUnseen = [a, b].some(({ role, edged }) => role === 'field' && !edged);
    if (
      isUnseen ||
      isBlank(a) ||
      isBlank(b) ||
      (areTexts && (side === 'bottom' || first.node.inline)) ||
      !isWhole(a) ||
      !isWhole(b)
    )
      continue;
    const isPlain = contactOf(a.rect, b.rect) === side && standApart(page, a, b, side);
    return { ...touch(a, b, side, isPlain), ...byComparison(isPlain, areTexts ? 3 : 2) };
  }
}

/** A list that was made a row, whose bullets now hang over the items before them. */
export function strayMarkers(page: MeasuredPage, list: Measured): Fault | undefined {
  const [first, second] = list.children;
  if (!first || !second?.hasControl || !shareLine(first, second) || page.rightToLeft || !hasMarker(second))
    return undefined;
  const gap = second.rect.left - first.rect.right;
  if (gap < -ROUNDING || gap > 2 * LEADING_PX) return undefined;
  return {
    node: list,
    detail: 'its items stand in a row, and their list markers lie on their neighbours',
    size: 1,
    remedies: () => [add(list, { 'list-style-type': 'none' }, 'keeps the markers of a list')],
  };
}
