// For flex rows whose items do not fit side by side.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { chain, holds, isControl, isOutOfFlow, isScreenTall } from '../../../layout/tree.js';
import { heightOf, ROUNDING, widthOf } from '../../../util/geometry.js';
import { only } from '../../../util/only.js';
import { MIN_SIDEBAR_SCREEN, popupAround } from '../../layers.js';
import type { Fault } from '../../rule.js';
import { add, inside, isSet, type Remedy, replace, upFrom, wholePx } from '../remedy.js';

/** A row with this share of a box's width is what makes the box that wide. */
const SPANS = 0.8;
const MAX_ROWS = 4;
/** So many buttons with only an icon or a number are a toolbar or a pager, which nobody stacks. */
const MIN_TOOLS = 3;
/** An item that is so many times wider than another is the one to give way. */
const WIDER = 1.5;
/** In letters. A longer text is meant to wrap. */
const MAX_LABEL = 32;
/** In px. A row of lower items is a toolbar or a record, which nobody makes a column of. */
const MAX_CONTROL = 56;
/** Fewer cells in a row may be a label and its value, which can be stacked. */
export const MIN_FIELDS = 4;
/** A record lies within so many levels of its list. */
const LIST_DEPTH = 4;
/** In px. */
const TOP_ROW = { top: 24, height: 64 };
const SPACING = ['margin-left', 'margin-right', 'padding-left', 'padding-right'];

export const inFlow = (node: Measured): Measured[] => node.children.filter((child) => !isOutOfFlow(child));
/** A bullet or a number hangs before it. */
export const hasMarker = ({ display, overflowX, live }: Measured): boolean =>
  display === 'list-item' &&
  overflowX === 'visible' &&
  live.css('list-style-type') !== 'none' &&
  live.css('list-style-position') === 'outside';

export const isRow = (node?: Measured): boolean =>
  node !== undefined && node.display.includes('flex') && node.live.css('flex-direction').startsWith('row');

/** An app's header, which was given the height of one line and need not be positioned. */
export const isTopRow = (node: Measured): boolean =>
  node.rect.top < TOP_ROW.top &&
  heightOf(node.rect) <= TOP_ROW.height &&
  isRow(node) &&
  /px$/.test(node.live.css('height'));

/** Its items are a few panes, or all cards. */
function holdsBlocks(row: Measured): boolean {
  const isTall = ({ hasText, rect }: Measured) => hasText && heightOf(rect) > MAX_CONTROL;
  return inFlow(row).length < MIN_FIELDS ? inFlow(row).some(isTall) : inFlow(row).every(isTall);
}

/** One of a list's like rows, whose cells keep to the columns of the others. */
function isRecord(page: MeasuredPage, row: Measured): boolean {
  const count = inFlow(row).length;
  const isLike = (at: Measured) =>
    at.name === row.name && inFlow(at).length === count && at.rect.left === row.rect.left;
  const list = count >= MIN_FIELDS && !holdsBlocks(row) ? chain(row).slice(0, LIST_DEPTH).at(-1) : undefined;
  const isCell = (at: Measured) => at.live.sizedBy ?? at.live.css('flex-basis') !== 'auto';
  return !!list && inside(page, list).filter(isLike).length > 2 && inFlow(row).filter(isCell).length >= count / 2;
}

/** Whether its items were written to stand under one another. Those with a share of the width are a grid's columns. */
function isStack(page: MeasuredPage, row: Measured): boolean {
  const items = inFlow(row);
  if (items.every((item) => /%$/.test(item.live.css('width')) || /%$/.test(item.live.css('flex-basis')))) return false;
  // Spare room is shared out across a row.
  const isSpread = items.length > MIN_TOOLS && row.live.css('justify-content').startsWith('space-');
  const hasSpacer = items.some((item) => !item.children.length && item.live.css('flex-grow') !== '0');
  if (isSpread || hasSpacer) return false;
  const isSpaced = (node: Measured) => SPACING.some((name) => isSet(node, name) && node.live.css(name) !== '0px');
  const touch =
    row.live.css('column-gap') === 'normal' && !items.some((at) => [at, ...at.children.slice(0, 1)].some(isSpaced));
  const areBlocks =
    holdsBlocks(row) && items.some((item) => item.children.length > 1) && row.live.css('align-items') !== 'center';
  return touch || areBlocks || (row.hasControl && popupAround(page, row) === row);
}

/** A sidebar belongs beside the content, however little room that leaves. On a phone, a longer page's columns may stack. */
function hasSidebar(page: MeasuredPage, row: Measured): boolean {
  if (!isScreenTall(row, page) || widthOf(row.rect) < page.width * SPANS) return false;
  const isFrame = page.width >= MIN_SIDEBAR_SCREEN || heightOf(row.rect) <= page.height + ROUNDING;
  return inFlow(row).some(
    (item) => item.hasControl && (isFrame || (item.live.sizedBy && widthOf(item.rect) < page.width / 2)),
  );
}

const isPulled = (margin: string) => margin.startsWith('-');

/** Rows around or inside a fault whose items should wrap, or should never have stood side by side. */
export function breakRows({ node, other }: Fault, page: MeasuredPage): Remedy[] {
  // A negative margin makes items overlap on purpose, as avatars do. A tab's only pulls it onto the line below, and a group's joins two borders.
  const isRigidRow = (at: Measured) =>
    isRow(at) &&
    at.role !== 'button' &&
    !hasSidebar(page, at) &&
    inFlow(at).length > 1 &&
    at.live.css('flex-wrap') === 'nowrap' &&
    !isRecord(page, at) &&
    !inFlow(at)
      .slice(1)
      .every(
        ({ nudge, live }) =>
          nudge > ROUNDING && (isPulled(live.css('margin-left')) || !isPulled(live.css('margin-bottom'))),
      );
  const within = inside(page, node).filter((at) => widthOf(at.rect) >= widthOf(node.rect) * SPANS && isRigidRow(at));
  // A row takes no notice of the menu that hangs from it.
  const popup = popupAround(page, node);
  const around = upFrom(node, other).filter((at) => !popup || holds(popup, at));
  const mostItems = within.toSorted((a, b) => b.children.length - a.children.length).slice(0, MAX_ROWS);
  return [...mostItems, ...around.filter(isRigidRow)].flatMap((row) => {
    // A row that is as wide as its items has no need to wrap.
    const room = row.live.css('width') === 'max-content' ? { width: 'auto' } : undefined;
    const wrap = add(row, { 'flex-wrap': 'wrap', ...room }, 'is a flex row that may not wrap');
    const stack = add(row, { 'flex-direction': 'column' }, 'lays its items side by side, as flex does by default');
    const isTool = (item: Measured) => item.hasControl && inside(page, item).every(({ text }) => /^\d*$/.test(text));
    const isToolbar = inFlow(row).filter(isTool).length >= MIN_TOOLS;
    const isBar = isToolbar || (row.live.inBar && /px$/.test(row.live.css('height')));
    // A fixed bar that grew would lie on the page.
    const mayGrow = /px$/.test(row.live.css('height')) && row.pinned?.position !== 'fixed';
    const taller = mayGrow ? [{ ...wrap, set: { ...wrap.set, height: 'auto' } }] : [];
    return (
      isBar ? [wrap, ...taller] : isStack(page, row) ? [stack, wrap] : [wrap, ...(holdsBlocks(row) ? [stack] : [])]
    ).map((remedy, rank) => ({
      ...remedy,
      reflows: !rank,
    }));
  });
}

/** Tightens a row so that its last item fits. */
export function keepInRow({ other: row }: Fault): Remedy[] {
  if (!row || !isRow(row)) return [];
  const gap = parseFloat(row.live.css('column-gap'));
  return [...(gap ? [replace(row, 'column-gap', wholePx(gap / 2))] : []), replace(row, 'flex-wrap', 'nowrap')];
}

/** The list of a navigation bar, whose items stand under one another and so outgrow it. */
export function lineUp({ node }: Fault, page: MeasuredPage): Remedy[] {
  if (!node.live.inBar || !node.hasControl || widthOf(node.rect) < page.width / 2) return [];
  // A divider is an item too, with nothing in it.
  const entriesOf = (at: Measured) => inFlow(at).filter((item) => item.hasControl || item.children.length || item.text);
  const isStacked = (at: Measured) =>
    at.display === 'block' &&
    entriesOf(at).length > 1 &&
    entriesOf(at).every((item) => !item.inline && only(inside(page, item).filter(isControl)));
  return inside(page, node)
    .filter((at) => isStacked(at) && heightOf(at.rect) > heightOf(node.rect))
    .slice(0, MAX_ROWS)
    .map((at) =>
      add(
        at,
        { display: 'flex', ...(inFlow(at).some(hasMarker) && { 'list-style-type': 'none' }) },
        'stacks its items, as a block does',
      ),
    );
}

export const keepWidth = (item: Measured): Remedy =>
  add(item, { 'flex-shrink': '0' }, 'is a flex item, which may shrink below its content');

/** The lesser item of a row, such as a badge, a date or a brand, keeps its width while a wider one gives way. */
export function holdWidth({ node }: Fault, page: MeasuredPage): Remedy[] {
  const isLesser = (item: Measured) =>
    inFlow(item.parent ?? item).some((mate) => mate.hasText && widthOf(mate.rect) > widthOf(item.rect) * WIDER);
  const isLabel = (item: Measured) => inside(page, item).reduce((sum, { text }) => sum + text.length, 0) <= MAX_LABEL;
  return upFrom(node)
    .slice(0, MAX_ROWS)
    .filter(
      (at) => !isOutOfFlow(at) && isRow(at.parent) && at.live.css('flex-shrink') !== '0' && isLesser(at) && isLabel(at),
    )
    .map(keepWidth);
}
