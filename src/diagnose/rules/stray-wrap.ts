import type { Measured } from '../../layout/measurements.js';
import { cellOf, chain, isOutOfFlow } from '../../layout/tree.js';
import { heightOf, intersect, isEmpty, ROUNDING, widthOf } from '../../util/geometry.js';
import { shareLine } from '../controls.js';
import { inFlow, isRow, keepInRow } from '../fixes/remedies/rows.js';
import { defineRule, type Fault } from '../rule.js';

/** Two items are a pair rather than a row, and dozens are a list that is meant to wrap. */
const ITEMS = { least: 3, most: 20 };
/** A taller item, in px, is a card. */
const MAX_ITEM_HEIGHT = 72;
/** An item over this share of the row's width was given a line of its own. */
const OWN_LINE_SHARE = 0.6;

const isApart = (item: Measured, before = item) => widthOf(intersect(item.rect, before.rect)) < -ROUNDING;

function judgeRow(row: Measured): Fault | undefined {
  if (row.children.length < ITEMS.least || row.children.length > ITEMS.most || !row.hasControl) return undefined;
  const items = row.children.filter((child) => !isOutOfFlow(child) && !isEmpty(child.rect));
  const [first, last] = [items[0], items.at(-1)];
  if (!first || !last || items.length < ITEMS.least || last.rect.top < first.rect.bottom - ROUNDING) return undefined;
  const rest = items.slice(0, -1);
  if (!rest.every((item) => shareLine(item, first) && !shareLine(item, last))) return undefined;
  const isItem = (item: Measured) => item.hasControl && heightOf(item.rect) <= MAX_ITEM_HEIGHT;
  const wasPlaced = row.display.includes('grid') || widthOf(last.rect) > widthOf(row.rect) * OWN_LINE_SHARE;
  // Links in a sentence wrap as words do, and tags and chips are meant to.
  if (!items.every(isItem) || wasPlaced || /\p{L}/u.test(row.text)) return undefined;
  // An article's footer holds its tags.
  const isBar = row.live.inBar && !chain(row).some(({ tag }) => tag === 'article');
  if (!isBar && !items.every((item) => item.role === 'button')) return undefined;
  const detail = `it drops alone to a second line, under the ${rest.length} other items of its row`;
  // A footer's links, and labelled buttons that stand apart, are meant to flow onto a narrow screen's next line.
  const mayFlow = isBar
    ? chain(row).some(({ tag }) => tag === 'footer')
    : items.every(({ hasText }) => hasText) && rest.every((item, at) => !at || isApart(item, rest[at - 1]));
  // A table's columns give way by wrapping what they hold.
  const isInCell = !!cellOf(row);
  return {
    node: last,
    other: row,
    detail,
    size: widthOf(last.rect),
    onlyIfPassing: true,
    needsSameWidth: mayFlow || isInCell,
  };
}

/** The first item of a wrapping row that is no longer on its first line. A row that wraps already may do so at any item. */
function judgeAnyRow(row: Measured): Fault[] {
  if (row.children.length < 2 || row.children.length > ITEMS.most || row.text) return [];
  const [first, ...rest] = inFlow(row).filter(({ rect }) => !isEmpty(rect));
  const dropped =
    first && rest.find(({ rect }) => rect.top >= Math.max(first.rect.bottom - ROUNDING, first.rect.top + ROUNDING));
  if (!dropped || row.display.includes('grid')) return [];
  const mayShareLine = row.display.includes('flex')
    ? isRow(row)
    : dropped.display.startsWith('inline-') || dropped.live.floated;
  const detail = 'it has dropped from its row to the next line';
  // Items that each fill the row were stacked on purpose, and an empty one is not missed.
  const isMild =
    (!dropped.hasContent && !dropped.edged) ||
    [first, dropped].every(({ rect }) => widthOf(rect) >= widthOf(row.rect) - ROUNDING);
  if (!mayShareLine) return [];
  const fault = {
    node: dropped,
    other: row,
    detail,
    size: widthOf(dropped.rect),
    onlyIfPassing: true,
    needsSameWidth: true,
    isMild,
    // Cards are meant to flow on as one more comes.
    askedBy: heightOf(dropped.rect) > MAX_ITEM_HEIGHT ? ['children'] : undefined,
  };
  const at = rest.indexOf(dropped);
  const beside = rest.length - at > 1 ? [rest[at - 1], rest[at + 1]] : [];
  return [fault, ...beside.flatMap((node) => (node ? { ...fault, node, isMild: true } : []))];
}

/** One item of a row of controls that drops alone to the next line. */
export const strayWrap = defineRule({
  kind: 'stray-wrap',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  askedBy: /^(display|flex|flex-direction|flex-wrap)$/,
  find: ({ nodes }) => nodes.flatMap((node) => judgeRow(node) ?? judgeAnyRow(node)),
  remedies: keepInRow,
  // It may come back while the next item stays below.
  isCured: (_, row) => !row || !judgeAnyRow(row).length,
});
