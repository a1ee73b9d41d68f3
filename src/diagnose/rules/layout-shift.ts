import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, holds, px, rowMates } from '../../layout/tree.js';
import { heightOf, ROUNDING } from '../../util/geometry.js';
import { add, isSet, type Remedy, wholePx } from '../fixes/remedy.js';
import { barEdge, barsOf, splashOf } from '../layers.js';
import { defineRule, type Fault } from '../rule.js';

/** An item lies within so many levels of its row. */
const ROW_DEPTH = 4;
const RATIOS = ['1 / 1', '4 / 3', '3 / 2', '16 / 9', '2 / 1', '3 / 4', '2 / 3'];

/** It keeps its height with nothing in it. */
const hasRoom = (node: Measured) =>
  node.role === 'media'
    ? /^[\d.]/.test(node.live.css('aspect-ratio'))
    : parseFloat(node.live.css('min-height')) >= heightOf(node.rect) - ROUNDING;

function reserveRoom({ node }: Fault, { shifts }: MeasuredPage): Remedy[] {
  if (shifts?.some((shift) => shift.node === node && shift.hasArrived)) return [];
  if (node.role !== 'media')
    return [
      {
        ...add(node, { 'min-height': wholePx(heightOf(node.rect)) }, 'keeps no room for what comes late'),
        isMeasured: true,
      },
    ];
  // A ratio gives a height only to what has a width before it loads.
  const { width = 0, height = 1 } = (isSet(node, 'width') && node.live.stretch?.from) || {};
  const isIt = (ratio: string) =>
    Math.abs(ratio.split('/').reduce((a, b, at) => (at ? a / Number(b) : Number(b)), 0) - width / height) < 0.005;
  return width
    ? [add(node, { 'aspect-ratio': RATIOS.find(isIt) ?? `${width} / ${height}` }, 'has no height until it has loaded')]
    : [];
}

/** It fills the screen, or fills much of it and has pushed only its pager or a footer. */
function isMainContent(page: MeasuredPage, node: Measured, by: number): boolean {
  if (by >= page.height && node.role !== 'media') return true;
  const isBelow = (at: Measured) => at.lines.length > 0 && !at.pinned && at.rect.top >= node.rect.bottom - ROUNDING;
  const own = page.nodes.slice(node.index, node.end).filter(({ lines }) => lines.length);
  return by >= page.height / 3 && own.length > 2 * page.nodes.slice(node.end).filter(isBelow).length;
}

/** The page's own content has come into its frame or behind a loading screen, or a side bar has unfolded the menu of this page. */
const isPartOfLoading = (page: MeasuredPage, node: Measured, by: number) =>
  isMainContent(page, node, by) ||
  !holds(splashOf(page) ?? node, node) ||
  node.live.popup === 'menu' ||
  barsOf(page).some((bar) => holds(bar, node) && barEdge(page, bar) === 'side');

/** It has joined a row that is as tall without it, so something else has pushed. */
const hasJoinedRow = (node: Measured) =>
  chain(node)
    .slice(0, ROW_DEPTH)
    .some(
      (at) =>
        heightOf(at.rect) < 2 * heightOf(node.rect) &&
        rowMates(at).some((mate) => mate.hasContent && heightOf(mate.rect) >= heightOf(node.rect) - ROUNDING),
    );

/** Content that jumped with no input. */
export const layoutShift = defineRule({
  kind: 'layout-shift',
  category: 'behaviour',
  scope: 'element',
  variesWithWidth: false,
  isEvent: true,
  dependsOnTiming: true,
  find: (page) =>
    (page.shifts ?? [])
      .filter(
        ({ node, by, hasArrived }) =>
          (hasArrived ? !hasJoinedRow(node) : !hasRoom(node)) && !isPartOfLoading(page, node, by),
      )
      .map(({ node, by, hasArrived }) => ({
        node,
        detail: `it ${hasArrived ? 'arrived' : 'grew'} after the page was shown, and pushed what is below it ${px(by)} down`,
        size: by,
      })),
  remedies: reserveRoom,
});
