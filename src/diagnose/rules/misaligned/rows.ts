// Things side by side that are not level.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { GUTTER, isOutOfFlow, px } from '../../../layout/tree.js';
import {
  heightOf,
  intersect,
  isEmpty,
  middleOf,
  type Rect,
  ROUNDING,
  SUBPIXEL,
  union,
  widthOf,
} from '../../../util/geometry.js';
import { median } from '../../../util/group-by.js';
import { isBoxedControl, lineCountOf, shareLine } from '../../controls.js';
import { boxIn, faceOf, isIcon, itemsOf, outlineOf } from '../../extents.js';
import { isRow } from '../../fixes/remedies/rows.js';
import { add, inside, type Remedy, replace, undo, wholePx } from '../../fixes/remedy.js';
import { byComparison, type Fault } from '../../rule.js';
import { drawsBox } from '../../spills.js';
import { centring } from './centres.js';
import { DELIBERATE, NOTICEABLE, SLIGHT, stepOf } from './steps.js';
import { cellsOf } from './tables.js';

/** A row of single lines is no taller, in px, and none of its icons or fields is. */
const BAR = { height: 100, thing: 48, items: 30 };
/** A larger picture beside a line of text is an avatar, which may hang from the top. */
const MAX_BULLET = 28;
/** In px. */
const MAX_MARK = 10;
/** In px. An avatar or a logo has margins of its own, which hide a smaller step. */
const MIN_PICTURE_STEP = 6;
/** A smaller share of a row's height does not catch the eye. */
const SEEN_SHARE = 0.15;
/** Type that is so many times as tall as a badge's is a figure, from whose top or foot the badge may hang. */
const FIGURE = 1.5;
/** The eye loses a step over a gap of more than so many times its size. */
const SEEN_ACROSS = 20;

const MIN_COLUMNS = 3;

/** A field and its own button, side by side. */
export function shortField(row: Measured): Fault | undefined {
  const [field, button, more] = cellsOf(row);
  if (field?.role !== 'field' || button?.role !== 'button' || more || !isBoxedControl(field) || !isBoxedControl(button))
    return undefined;
  const step = heightOf(button.rect) - heightOf(field.rect);
  const isItsOwn = shareLine(field, button) && Math.abs(button.rect.left - field.rect.right) <= GUTTER;
  if (
    !isItsOwn ||
    Math.abs(step) < NOTICEABLE ||
    Math.abs(step) > DELIBERATE ||
    field.tag === 'textarea' ||
    widthOf(field.rect) < 2 * heightOf(field.rect)
  )
    return undefined;
  // Where the two are centred and apart, each edge is off by half of the step. A small button beside a field is a design.
  const areJoined = button.rect.left - field.rect.right <= ROUNDING;
  const worstEdge = Math.max(
    Math.abs(button.rect.top - field.rect.top),
    Math.abs(button.rect.bottom - field.rect.bottom),
  );
  return {
    node: field,
    other: button,
    detail: `it is ${px(Math.abs(step))} ${step > 0 ? 'shorter' : 'taller'} than its button`,
    size: Math.abs(step),
    ...byComparison(areJoined || (step > 0 && worstEdge >= NOTICEABLE - 1), 9),
    remedies: () => [...undo(field, 'height'), replace(field, 'height', wholePx(heightOf(button.rect)))],
  };
}

/** A float that lies on a block is no neighbour of it. */
const isBeside = (box: Measured, first: Measured) =>
  shareLine(box, first) && (box === first || widthOf(intersect(box.rect, first.rect)) <= GUTTER);

/** Drawn boxes side by side whose edges are not level. Of three or more small ones, the one that differs is at fault. */
export function partedEdges(page: MeasuredPage, row: Measured): Fault | undefined {
  const all = row.children
    .slice(0, BAR.items)
    .flatMap((item) => (isOutOfFlow(item) ? undefined : boxIn(page, item)) ?? []);
  const boxes = all.filter(
    (box) => all[0] && isBeside(box, all[0]) && !box.inline && !isIcon(box) && box.role !== 'media',
  );
  if (boxes.length < 2) return undefined;
  const [top, bottom] = [median(boxes.map(({ rect }) => rect.top)), median(boxes.map(({ rect }) => rect.bottom))];
  const offBy = ({ rect }: Measured) => Math.max(Math.abs(rect.top - top), Math.abs(rect.bottom - bottom));
  const [odd, ...more] = boxes.filter((box) => offBy(box) >= SLIGHT).sort((a, b) => offBy(b) - offBy(a));
  if (!odd) return undefined;
  const size = offBy(odd);
  const isAlone = !more.length && boxes.length > 2 && size <= DELIBERATE && bottom - top <= BAR.thing;
  // A size of its own, such as a switch's, is centred in the row.
  const isShifted = Math.abs(middleOf(odd.rect).y - (top + bottom) / 2) > SLIGHT;
  return {
    node: row,
    other: odd,
    detail: `the edges of its items are not level, by ${px(size)}`,
    ...stepOf(size, isAlone && isShifted && boxes.every(({ hasControl, role }) => hasControl && role === odd.role)),
    remedies: () => [
      ...undo(odd, 'margin-top', 'margin-bottom', 'height'),
      add(odd, { height: '100%' }, 'does not fill its column'),
    ],
  };
}

/** One thing in a row, with the height of its first line if it is text alone. */
interface Part {
  node: Measured;
  face: Rect;
  line?: number;
  /** The same, also in a box of its own. */
  type?: number;
  isOneLine: boolean;
}

function partsOf(page: MeasuredPage, row: Measured): Part[] {
  const parts = itemsOf(page, row).flatMap(({ node }): Part | [] => {
    const face = faceOf(page, node);
    if (!face) return [];
    const within = page.nodes.slice(node.index, node.end);
    const lines = within.flatMap((at) => at.lines);
    const [first] = lines;
    const rows = [...lines, ...within.flatMap(({ role, rect }) => (role === 'field' ? rect : []))];
    const isOneLine =
      heightOf(face) <= BAR.thing &&
      rows.every((row) => !first || (row.top < middleOf(first).y && row.bottom > middleOf(first).y));
    const isText = first && heightOf(face) <= heightOf(first) + SLIGHT && !within.some(drawsBox);
    return { node, face, line: isText ? heightOf(first) : undefined, type: first && heightOf(first), isOneLine };
  });
  const [own] = row.lines;
  return own
    ? [{ node: row, face: row.lines.reduce(union), line: heightOf(own), isOneLine: lineCountOf(row) === 1 }, ...parts]
    : parts;
}

function levelling(row: Measured, odd: Measured): Remedy[] {
  const own = odd === row ? [] : undo(odd, 'margin-top', 'margin-bottom', 'top');
  const centre = (node: Measured) => centring(node, { 'align-items': 'center' });
  const inLine = add(odd, { 'vertical-align': 'middle' }, 'stands on the baseline of its text');
  return [
    ...own,
    ...(/flex|grid/.test(row.display) || odd === row ? [] : [inLine]),
    centre(row),
    ...(odd === row || odd.role === 'media' ? [] : [centre(odd)]),
  ];
}

/** The labels, icons and fields of a bar or a control, which are not at one height. */
export function partedMiddles(page: MeasuredPage, row: Measured): Fault | undefined {
  const face = faceOf(page, row);
  const count = row.children.length + Number(row.lines.length > 0);
  if (!face || heightOf(face) > BAR.height || count < 2 || count > BAR.items || row.tag === 'tr') return undefined;
  const parts = partsOf(page, row);
  const [first] = parts;
  const isApart = (part: Part) => first && (part === first || widthOf(intersect(part.face, first.face)) <= ROUNDING);
  // Words of several sizes in a sentence share a baseline.
  if (parts.length < 2 || !parts.every(isApart) || (!isRow(row) && parts.every(({ line }) => line))) return undefined;
  const middles = parts.map((part) => middleOf(part.face).y);
  const level =
    parts.length > 2
      ? median(middles)
      : (middles[
          Math.max(
            0,
            parts.findIndex(({ line }) => line),
          )
        ] ?? 0);
  const offBy = (part: Part) => Math.abs(middleOf(part.face).y - level);
  const [odd, ...more] = parts.filter((part) => offBy(part) >= SLIGHT).sort((a, b) => offBy(b) - offBy(a));
  if (!odd) return undefined;
  const rest = parts.filter((part) => part !== odd);
  const isOnLine = rest.some((part) => heightOf(intersect(part.face, odd.face)) > 0);
  const isOfTwoSizes = parts.some(
    ({ line }) => line && (odd.line ? Math.abs(line - odd.line) > SLIGHT : line >= FIGURE * (odd.type ?? Infinity)),
  );
  const isSmall = parts.every(
    ({ face, line, node }) =>
      line !== undefined || heightOf(outlineOf(page, node) ?? face) <= MAX_BULLET || node.hasControl || row.live.inBar,
  );
  // A chart has no line of its own to be compared by.
  const isChart = odd.node.hasContent && !odd.node.hasText && !odd.node.hasControl && widthOf(odd.face) > BAR.thing;
  const apart = Math.min(...rest.map((part) => -widthOf(intersect(part.face, odd.face))));
  const isNear = !isChart && apart <= 2 * DELIBERATE;
  // In a line of text, only an icon has no reason to be raised or lowered, unless it is a mark such as a link's arrow.
  const isPlaced =
    !isRow(row) &&
    (row.children.some(({ live }) => live.floated) ||
      odd.node.hasText ||
      (row.inline && row.role === 'link' && middleOf(odd.face).y < level) ||
      /top|super/.test(odd.node.live.css('vertical-align')));
  // A form may set its labels, in a column of their own, level with the tops of their fields.
  const holdsA = (node: Measured, tag: RegExp) => inside(page, node).some((at) => tag.test(at.tag));
  const isFormRow = () =>
    parts.length === 2 && !isNear && !!first && holdsA(first.node, /^label$/) && holdsA(row, /^(input|select)$/);
  // A bar's main action stands proud in its middle.
  const isFeatured =
    odd === parts[(parts.length - 1) / 2] &&
    odd.node.hasControl &&
    middleOf(odd.face).y < level &&
    inside(page, odd.node).some(({ solid, nudge }) => solid && nudge > 0);
  // A menu's caret may stand at the foot of its label.
  const isMark = !odd.node.hasText && Math.max(widthOf(odd.face), heightOf(odd.face)) <= MAX_MARK;
  const isTucked = rest.some(
    ({ node }) => !isEmpty(intersect(node.rect, odd.node.rect)) && node !== row && node.live.round,
  );
  // A header may be split into a side bar's part and the page's, each with its own middle.
  const isPane = ({ node }: Part) =>
    node !== row && node.filled && heightOf(node.rect) >= heightOf(row.rect) - 2 * ROUNDING;
  const isSplit = parts.length === 2 && apart > GUTTER && parts.some(isPane);
  const isPlain =
    isOnLine &&
    !isSplit &&
    !isMark &&
    !isTucked &&
    !isFeatured &&
    !isPlaced &&
    (offBy(odd) >= MIN_PICTURE_STEP || !inside(page, odd.node).some(({ tag }) => tag === 'img')) &&
    (isNear || (offBy(odd) >= 2 * NOTICEABLE && apart <= offBy(odd) * SEEN_ACROSS)) &&
    !more.length &&
    !isOfTwoSizes &&
    isSmall &&
    offBy(odd) <= DELIBERATE &&
    offBy(odd) >= heightOf(face) * SEEN_SHARE &&
    parts.every(
      ({ isOneLine, node }) => isOneLine && !/^(sup|sub)$/.test(node.tag) && node.live.css('align-self') === 'auto',
    ) &&
    !isFormRow();
  // Any change of type moves a line so far against an icon or a badge, though not against like text.
  const isOfType = offBy(odd) < NOTICEABLE - SUBPIXEL && (isOfTwoSizes || !parts.every(({ line }) => line));
  const way = middleOf(odd.face).y > level ? 'lower' : 'higher';
  return {
    node: row,
    other: odd.node === row ? undefined : odd.node,
    detail: `one of its items sits ${px(offBy(odd))} ${way} than the rest`,
    ...stepOf(offBy(odd), isPlain),
    ...((!isOnLine || isOfType) && { isMild: true }),
    remedies: () => levelling(row, odd.node),
  };
}

/** Like columns with no box of their own, which their row centres, so that each starts at another height. */
export function staggeredColumns(page: MeasuredPage, row: Measured): Fault | undefined {
  const columns = row.children
    .slice(0, BAR.items)
    .filter((at) => at.hasText && heightOf(at.rect) > BAR.height && !isOutOfFlow(at));
  const [first] = columns;
  if (!first || columns.length < MIN_COLUMNS || !isRow(row) || row.live.css('align-items') !== 'center')
    return undefined;
  const heads = columns.flatMap((at) => inside(page, at).find(({ lines }) => lines.length) ?? []);
  const areAlike = (nodes: Measured[]) => nodes.every(({ name }) => name === nodes[0]?.name);
  const isBare = (column: Measured) => shareLine(column, first) && !boxIn(page, column);
  const tops = heads.map(({ rect }) => rect.top);
  const size = Math.max(...tops) - Math.min(...tops);
  if (size <= DELIBERATE || !areAlike(columns) || !areAlike(heads) || !columns.every(isBare)) return undefined;
  return {
    node: row,
    detail: `it centres its columns, so their first lines are up to ${px(size)} apart`,
    size,
    remedies: () => [replace(row, 'align-items', 'flex-start')],
  };
}
