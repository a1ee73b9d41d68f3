// For a grid or a row of columns that leaves each of them too little room.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { chain } from '../../../layout/tree.js';
import { heightOf, widthOf } from '../../../util/geometry.js';
import { isPaneTall } from '../../layers.js';
import type { Fault } from '../../rule.js';
import { add, type Remedy, replace, SHARES, undo, upFrom, wholePx } from '../remedy.js';
import { inFlow, isRow, MIN_FIELDS } from './rows.js';

/** In px. */
const MAX_CELL = 96;
const WEEK = 7;
/** In px. So wide a page keeps its side bar, whatever lacks room beside that. */
const MIN_DESKTOP = 1024;

/** The items of a grid of `count` equal columns are given half of them, and then all. */
function widenSpans(items: Measured[], count: number): Remedy[] {
  const spanOf = ({ live }: Measured) => Number(/^span (\d+)$/.exec(live.css('grid-column-end'))?.[1] ?? count);
  const narrow = items.filter((item) => spanOf(item) < count);
  // Low items of unlike spans are the cells of a row, which keep to the columns of other rows.
  if (new Set(narrow.map(spanOf)).size > 1 && narrow.every(({ rect }) => heightOf(rect) <= MAX_CELL)) return [];
  const [first, ...also] = narrow;
  const halves = count % 2 || narrow.length <= 2 ? [] : [count / 2];
  return [...halves, count]
    .filter((span) => narrow.every((item) => spanOf(item) < span))
    .flatMap((span, rank) =>
      first ? { ...replace(first, 'grid-column', `span ${span} / span ${span}`), also, reflows: !rank } : [],
    );
}

/** A week's days, or the cells of a record that keep to the columns of its heading or of other records. */
function isTabular(grid: Measured): boolean {
  const tracks = grid.live.css('grid-template-columns');
  const isLike = (other: Measured) => other !== grid && other.live.css('grid-template-columns') === tracks;
  const near = chain(grid).slice(1, 3).flatMap(inFlow);
  const isRecord = inFlow(grid).length >= MIN_FIELDS && /px/.test(tracks) && !tracks.startsWith('repeat');
  return tracks.startsWith(`repeat(${WEEK},`) || (isRecord && [...near, ...near.flatMap(inFlow)].some(isLike));
}

/** A grid of equal columns is given half as many, and then one. Any other takes as many as fit. */
function loosenGrid(page: MeasuredPage, grid: Measured): Remedy[] {
  const [items, tracks] = [inFlow(grid), grid.live.css('grid-template-columns')];
  if (!grid.display.includes('grid') || !items.length || /^(none|1fr|minmax\(0px, 1fr\))$/.test(tracks)) return [];
  const [, repeated, track = '1fr'] = /^repeat\((\d+), (1fr|minmax\(0px, 1fr\))\)$/.exec(tracks) ?? [];
  const count = Number(repeated ?? (/^1fr( 1fr)+$/.test(tracks) ? tracks.split(' ').length : 0));
  // Items that span columns were written for just so many, unless they span all.
  if (items.some(({ live }) => /^(?!span 1$|-1$).*\d/.test(live.css('grid-column-end'))))
    return widenSpans(items, count);
  const isFrame = !count && !tracks.startsWith('repeat') && page.width >= MIN_DESKTOP && isPaneTall(page, grid);
  if (isTabular(grid) || isFrame) return [];
  const columns = (fewer: number) => `repeat(${fewer}, ${track.replace('0px', '0')})`.replace('repeat(1, 1fr)', '1fr');
  const least = wholePx(Math.min(...items.map(({ rect }) => widthOf(rect))));
  const fitting = tracks.includes('auto-fi')
    ? tracks.replace(/minmax\(([\d.]+px)/, 'minmax(min($1, 100%)')
    : `repeat(auto-fit, minmax(min(${least}, 100%), 1fr))`;
  const values = count
    ? [...new Set([Math.ceil(count / 2), 1])].filter((fewer) => fewer < count).map(columns)
    : /^repeat/.test(tracks)
      ? [fitting]
      : ['1fr', fitting];
  return values.map((value, rank) => ({ ...replace(grid, 'grid-template-columns', value), reflows: !rank }));
}

/** Columns with a share of a wrapping row, as a library's grid has them, are given half of it, and then all. */
function widenColumns(column: Measured): Remedy[] {
  const { parent } = column;
  if (!parent || !isRow(parent) || parent.live.css('flex-wrap') !== 'wrap') return [];
  const shareBy = (at: Measured, property: string) =>
    Number(/^(?:calc\()?([\d.]+)%/.exec(at.live.css(property))?.[1] ?? 100);
  const sizing = (at: Measured) =>
    SHARES.filter((property) => shareBy(at, property) > 0 && shareBy(at, property) < 100);
  const [property, ...more] = sizing(column);
  if (!property) return [];
  const also = inFlow(parent).filter((at) => at !== column && sizing(at).includes(property));
  // Two halves and a gap do not fit.
  const hasGap = parseFloat(parent.live.css('column-gap')) > 0;
  return (hasGap ? [100] : [50, 100])
    .filter((wider) => wider > shareBy(column, property))
    .map((wider, rank) => ({
      ...replace(column, property, `${wider}%`, Object.fromEntries(more.map((name) => [name, `${wider}%`]))),
      also: also.length ? also : undefined,
      reflows: !rank,
    }))
    .flatMap((remedy) => [remedy, { ...remedy, needs: add(parent, { 'row-gap': '16px' }, 'has no gap') }]);
}

/** A column that a limit keeps to less than half of its place. */
function unlimit(column: Measured, page: MeasuredPage): Remedy[] {
  const { parent, rect } = column;
  const isStrip = parent && widthOf(rect) < widthOf(parent.rect) / 2 && heightOf(rect) > page.height;
  return isStrip ? undo(column, 'max-width').map((remedy) => ({ ...remedy, reflows: true })) : [];
}

/** For whatever is short of room in a column. */
export const fewerColumns = ({ node }: Fault, page: MeasuredPage): Remedy[] => [
  ...chain(node).flatMap((at) => unlimit(at, page)),
  ...upFrom(node).flatMap((at) => loosenGrid(page, at)),
  ...upFrom(node).flatMap(widenColumns),
];
