// Things under or after one another that leave their line, or their spacing.
import type { Measured, MeasuredPage, Side } from '../../../layout/measurements.js';
import { px } from '../../../layout/tree.js';
import { ROUNDING, SUBPIXEL, widthOf } from '../../../util/geometry.js';
import { commonest } from '../../../util/group-by.js';
import { boxIn, faceOf, isIcon, type Item, itemsOf } from '../../extents.js';
import { inside, undo } from '../../fixes/remedy.js';
import { byComparison, type Fault, PAINTS } from '../../rule.js';
import { DELIBERATE, NOTICEABLE, SLIGHT, stepOf } from './steps.js';

const MAX_ITEMS = 40;
/** A larger step, in px, is another column. */
const MAX_INDENT = 64;
/** Narrower boxes, in px, are buttons and tags, which are as wide as their labels. */
const MIN_BLOCK = 160;

const isUnder = (item: Item, above: Item) => item.outline.top >= above.outline.bottom - SLIGHT;

/** Each item that starts beside the line of the one above it, or whose drawn box ends beside that one's. */
export function partedSides(page: MeasuredPage, stack: Measured): Fault[] {
  const items = itemsOf(page, stack)
    .slice(0, MAX_ITEMS)
    .filter(({ node }) => !node.inline);
  const [start, end] = page.rightToLeft ? (['right', 'left'] as const) : (['left', 'right'] as const);
  return items.flatMap((item, at) => {
    const above = items[at - 1];
    if (!above || !isUnder(item, above)) return [];
    const step = (side: Side, from = above) => Math.abs(item.outline[side] - from.outline[side]);
    const boxes = [above, item].map(({ node }) => boxIn(page, node));
    const areBlocks = boxes.every((box) => box && widthOf(box.rect) >= MIN_BLOCK && box.role !== 'button');
    const side = step(start) > ROUNDING || !areBlocks ? start : end;
    const size = step(side);
    if (size < NOTICEABLE) return [];
    const others = items.filter((other) => other !== item);
    const isAlone =
      areBlocks &&
      others.length > 1 &&
      size <= DELIBERATE &&
      others.every(
        (other) => boxIn(page, other.node)?.tag === boxes[1]?.tag && Math.abs(step(side, other) - size) <= SUBPIXEL,
      );
    const isPlain = isAlone && step(side === start ? end : start) <= ROUNDING;
    return {
      node: item.node,
      other: above.node,
      detail: `its ${side} edge is ${px(size)} off the line of what is above it`,
      ...stepOf(size, isPlain),
      ...(!isPlain && { sign: 'side', edition: 11 }),
      // Edits move the start of a text on purpose as often as not.
      isMild: !areBlocks || (side === start && size > MAX_INDENT),
      askedBy: PAINTS,
      remedies: () => undo(item.node, `margin-${side}`, 'width'),
    };
  });
}

/** Of three or more like items, the first whose gap is not that of the others. */
export function unevenGap(page: MeasuredPage, list: Measured): Fault | undefined {
  if (list.children.length < 3 || list.lines.length) return undefined;
  const items = itemsOf(page, list)
    .slice(0, MAX_ITEMS)
    .map(({ node }) => {
      const box = boxIn(page, node);
      return { node, outline: (box && !isIcon(box) ? box : node).rect };
    });
  const [first, second] = items;
  if (!first || !second || items.length < 3 || items.some(({ node }) => node.tag !== first.node.tag)) return undefined;
  const isStack = isUnder(second, first);
  const gaps = items.flatMap((item, at) => {
    const before = items[at - 1];
    if (!before || isUnder(item, before) !== isStack) return [];
    const [own, other] = [item.outline, before.outline];
    return {
      node: item.node,
      before: before.node,
      gap: Math.round(isStack ? own.top - other.bottom : Math.max(own.left - other.right, other.left - own.right)),
    };
  });
  const usual = commonest(gaps.map(({ gap }) => gap)) ?? 0;
  const odd = gaps.find(({ gap }) => Math.abs(gap - usual) >= NOTICEABLE);
  if (!odd) return undefined;
  const size = Math.abs(odd.gap - usual);
  const detail = `the gap before it is ${Math.max(0, odd.gap)} px, where its siblings keep ${usual} px`;
  return {
    node: odd.node,
    other: odd.before,
    detail,
    ...stepOf(size),
    isMild: size > MAX_INDENT || gaps.filter(({ gap }) => gap === usual).length < Math.max(2, gaps.length - 2),
  };
}

/** A list between an article's paragraphs, which a reset has left to read as more of them. */
export function bareList(page: MeasuredPage, list: Measured): Fault | undefined {
  const { parent, children } = list;
  const before = /^[ou]l$/.test(list.tag) ? parent?.children[parent.children.indexOf(list) - 1] : undefined;
  if (before?.tag !== 'p' || children.length < 2 || list.display !== 'block' || list.live.inBar) return undefined;
  const isPlain = (item: Measured) =>
    item.display === 'list-item' &&
    item.live.css('list-style-type') === 'none' &&
    inside(page, item).every((at) => !at.edged && !isIcon(at)) &&
    Math.abs((faceOf(page, item)?.left ?? Infinity) - before.rect.left) <= ROUNDING;
  if (!children.every(isPlain)) return undefined;
  const detail = `its items now have no ${list.tag === 'ol' ? 'numbers' : 'bullets'} and no indent`;
  return { node: list, detail, size: 1, ...byComparison(false, 11) };
}

/** The footer of a short page, which kept to the bottom of the screen. */
export function liftedFooter(page: MeasuredPage, node: Measured): Fault | undefined {
  if (node.tag !== 'footer' || node.pinned || node.clip.scroller || widthOf(node.rect) < page.width / 2)
    return undefined;
  const size = page.height - node.rect.bottom;
  if (Math.abs(size) <= DELIBERATE || page.nodes.slice(node.end).some((at) => at.text && !at.pinned)) return undefined;
  const detail = `it no longer keeps to the bottom of the screen, and has ${px(size)} of nothing below it`;
  // On a longer page it had no need to.
  return { node, detail, size, ...byComparison(false, 9), isMild: size < MAX_INDENT };
}
