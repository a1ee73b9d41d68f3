import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, GUTTER, holds, isControl, isOutOfFlow, overhang, px } from '../../layout/tree.js';
import { areaOf, heightOf, isEmpty, ROUNDING, widthOf } from '../../util/geometry.js';
import { only } from '../../util/only.js';
import { isWhole, LABEL_DEPTH, shareLine } from '../controls.js';
import { giveSize } from '../fixes/remedies/height.js';
import { inTurn } from '../fixes/remedies/index.js';
import { missingAround } from '../fixes/remedies/missing.js';
import { limitPictures } from '../fixes/remedies/pictures.js';
import { breakRows, inFlow, isRow } from '../fixes/remedies/rows.js';
import { fewerColumns } from '../fixes/remedies/columns.js';
import { add, inside } from '../fixes/remedy.js';
import { isPaneTall, MIN_SIDEBAR_SCREEN } from '../layers.js';
import { byComparison, defineRule, type Fault } from '../rule.js';
import { spillsOf } from '../spills.js';

/** Narrower than this, in px, a field shows no whole letter. */
const MIN_TYPING_ROOM = 8;
/** In px. */
const MIN_COLUMN = 80;
/** A word this long on this many lines, with this few letters on each, is a column of letters. */
const CRUSHED = { word: /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}]{5}/u, lines: 4, letters: 3 };

/** A field or a text that has some width, but too little to be read. */
function judgeSliver(node: Measured): Fault | undefined {
  const { rect, lines, text, role } = node;
  if (role === 'field' && !node.distorted && widthOf(rect) < heightOf(rect) * 2) {
    // A bare field with no placeholder is the caret of a library's select.
    const typed = node.edged || node.live.typed?.isPlaceholder ? node.live.typed : undefined;
    if (!typed || typed.text.length < CRUSHED.lines || widthOf(typed.rect) >= MIN_TYPING_ROOM || node.live.sizedBy)
      return undefined;
    return {
      node,
      detail: `${px(widthOf(rect))} wide, which leaves no room for its text`,
      size: heightOf(rect),
    };
  }
  if (lines.length < CRUSHED.lines || node.distorted || node.children.length) return undefined;
  const rows = new Set(lines.map(({ top }) => top)).size;
  if (rows < CRUSHED.lines || text.length > rows * CRUSHED.letters || !CRUSHED.word.test(text)) return undefined;
  if (node.live.sizedBy || (node.inline && node.parent?.live.sizedBy)) return undefined;
  const detail = `${px(widthOf(rect))} wide, so its text is broken into ${rows} lines of a few letters`;
  return { node, detail, size: heightOf(rect) };
}

/** A table's scroller that something beside it has left too narrow for one column. */
function judgeScroller(node: Measured): Fault | undefined {
  const [width, table] = [widthOf(node.rect), only(node.children)];
  if (node.overflowX !== 'scroll' || table?.tag !== 'table' || width >= MIN_COLUMN || node.live.sizedBy)
    return undefined;
  if (widthOf(table.rect) < 2 * MIN_COLUMN || !table.hasText) return undefined;
  return {
    node,
    detail: `${px(width)} wide, which shows next to nothing of its table`,
    size: heightOf(node.rect),
    remedies: () => [add(node, { clear: 'both' }, 'takes only the room that a float leaves')],
  };
}

/** The label of a control that has been narrowed to its icon, as in a folded side bar. */
function isIconOnly(label: Measured): boolean {
  const control = chain(label)
    .slice(1, LABEL_DEPTH + 1)
    .find(isControl);
  if (!control || widthOf(control.rect) > heightOf(control.rect) * 2) return false;
  const showsIcon = (at: Measured): boolean => (at.live.isPicture && !isEmpty(at.rect)) || at.children.some(showsIcon);
  return showsIcon(control);
}

/** Tags with an ellipsis of their own, which take what room a long name has left them. */
function yieldsToName(node: Measured): boolean {
  const isLong = (at: Measured) => at.elides && at.lines.some((line) => line.right >= at.rect.right - GUTTER);
  return (
    node.elides &&
    !node.hasControl &&
    !!node.parent?.children.some((at) => at.index < node.index && isLong(at) && shareLine(at, node))
  );
}

function judgeBox(node: Measured): Fault | undefined {
  const width = widthOf(node.rect);
  const height = heightOf(node.rect);
  const mayBeOnlyBorder = node.edged && node.overflowY !== 'visible' && height < MIN_TYPING_ROOM;
  if (!node.parent || (Math.min(width, height) >= ROUNDING && !mayBeOnlyBorder) || !node.opacity) return undefined;
  // What a clip hides would not be seen at any size.
  if (overhang(node.rect, node.clip.rect) > ROUNDING) return undefined;
  const { withheld } = node.live;
  if (!withheld || (withheld === 'text' && isIconOnly(node))) return undefined;
  const axis = height < ROUNDING || width >= ROUNDING ? 'height' : 'width';
  const detail = `it has no ${axis}, so ${withheld} in it does not show`;
  return { node, detail, size: Math.max(width, height), ...byComparison(axis === 'height' || !yieldsToName(node), 13) };
}

/** A box that was meant to fill its place has got none of it, and what it holds hangs out. */
function judgeFiller(page: MeasuredPage, item: Measured): Fault | undefined {
  if (widthOf(item.rect) >= ROUNDING || !item.hasControl || item.overflowX !== 'visible' || isOutOfFlow(item))
    return undefined;
  const isShown = (at: Measured) => isControl(at) && isWhole(at) && !chain(at, item).some(isOutOfFlow);
  // A box that its author gave no width is an anchor, from which a toolbar may hang.
  const isFiller = !!item.parent && widthOf(item.parent.rect) >= ROUNDING && item.live.css('width') === 'auto';
  if (!isFiller || inside(page, item).filter(isShown).length < 2) return undefined;
  return {
    node: item,
    detail: 'it is meant to fill its place, but has no width, so its controls hang out of it',
    size: heightOf(item.rect),
  };
}

/** A side bar that keeps its width on a phone, and leaves the page less than itself. That explains all that spills there. */
function judgePane(page: MeasuredPage, row: Measured): Fault | undefined {
  if (page.width >= MIN_SIDEBAR_SCREEN || row.children.length < 2 || !isPaneTall(page, row)) return undefined;
  if (!isRow(row) && !row.display.includes('grid')) return undefined;
  const [bar, pane, more] = inFlow(row).filter(({ hasContent }) => hasContent);
  if (!bar?.hasControl || !pane?.hasText || more || !shareLine(bar, pane)) return undefined;
  const [taken, left] = [widthOf(bar.rect), widthOf(pane.rect)];
  const areWholeWidth =
    widthOf(row.rect) >= page.width - 4 * GUTTER && Math.abs(taken + left - widthOf(row.rect)) <= 3 * GUTTER;
  if (left >= taken || left < MIN_TYPING_ROOM || !areWholeWidth) return undefined;
  const mustScroll = left < MIN_COLUMN && (pane.live.travel?.x ?? 0) > left;
  if (!mustScroll && !spillsOf(page).some(({ node }) => holds(pane, node))) return undefined;
  const detail = `it has only ${px(left)} of the screen, since the side bar keeps ${px(taken)}`;
  return { node: pane, other: bar, detail, size: areaOf(pane.rect), saysWhy: true };
}

/** A box with content to show and no width or no height to speak of, which its author did not set to zero. */
export const collapsed = defineRule({
  kind: 'collapsed',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  explainsInside: true,
  find: (page) =>
    page.nodes.flatMap(
      (node) =>
        judgeBox(node) ??
        judgeSliver(node) ??
        judgeScroller(node) ??
        judgeFiller(page, node) ??
        judgePane(page, node) ??
        [],
    ),
  remedies: inTurn(missingAround, limitPictures, giveSize, fewerColumns, breakRows),
  isCured: ({ rect }) => Math.min(widthOf(rect), heightOf(rect)) >= MIN_TYPING_ROOM,
});
