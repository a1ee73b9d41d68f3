import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, GUTTER, holds, isControl, isOutOfFlow, px } from '../../layout/tree.js';
import { toHex } from '../../util/colour.js';
import { heightOf, intersect, isEmpty, middleOf, NOWHERE, ROUNDING, union, widthOf } from '../../util/geometry.js';
import { groupBy } from '../../util/group-by.js';
import { only } from '../../util/only.js';
import { isBoxedControl, labelOfControl, lineCountOf, shareLine } from '../controls.js';
import { inFlow, isRow } from '../fixes/remedies/rows.js';
import { isSet } from '../fixes/remedy.js';
import { defineRule, type Fault } from '../rule.js';

/** A smaller step, in px, is rounding or an optical correction. */
const NOTICEABLE = 4;
/** Controls that differ by more are of two sizes on purpose. */
const MAX_HEIGHT_STEP = 16;
/** A row of single lines is no taller, in px, and holds no more. */
const BAR = { height: 100, content: 48, nodes: 200 };
const TABLE = { rows: 3, columns: 3, sampled: 40 };
const FIGURE = /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u;

const cellsOf = (row: Measured) => inFlow(row).filter(({ rect }) => !isEmpty(rect));
const commonest = <T>(items: T[]): T | undefined =>
  [...groupBy(items, (item) => item).values()].sort((a, b) => b.length - a.length)[0]?.[0];

/** The rows of a list that is laid out as a table: each is a grid or a row of its own, with like cells. */
function driftingRow(list: Measured): Fault | undefined {
  const rows = list.children
    .slice(0, TABLE.sampled)
    .filter((row) => /flex|grid/.test(row.display) && row.children.length >= TABLE.columns);
  const count = commonest(rows.map((row) => cellsOf(row).length)) ?? 0;
  const alike = rows.filter(
    (row) => cellsOf(row).length === count && cellsOf(row).every((cell, _, [first]) => first && shareLine(cell, first)),
  );
  if (
    alike.length <= TABLE.rows ||
    count < TABLE.columns ||
    alike.some(({ rect }) => Math.abs(rect.left - (alike[0]?.rect.left ?? 0)) > ROUNDING)
  )
    return undefined;
  const edgesOf = (row: Measured) => cellsOf(row).map(({ rect }) => Math.round(rect.left));
  const usual =
    commonest(alike.map((row) => edgesOf(row).join()))
      ?.split(',')
      .map(Number) ?? [];
  const driftOf = (row: Measured) => Math.max(...edgesOf(row).map((left, at) => Math.abs(left - (usual[at] ?? 0))));
  const odd = alike.filter((row) => driftOf(row) > ROUNDING);
  const row = odd.find((at) => driftOf(at) > 2 * NOTICEABLE);
  // Cells that are as wide as their text line up only by chance.
  const hasColumns = (at: Measured) =>
    at.display.includes('grid') ||
    cellsOf(at).filter((cell) => cell.live.css('flex-grow') !== '0' || isSet(cell, 'width')).length >= TABLE.columns;
  if (!row || odd.length * 3 > alike.length || !hasColumns(row)) return undefined;
  const tracks = (at?: Measured) => at?.live.css('grid-template-columns');
  if (tracks(row) !== tracks(alike.find((at) => !odd.includes(at)))) return undefined;
  return {
    node: row,
    other: list,
    detail: `its cells stand up to ${px(driftOf(row))} off the columns that the other rows keep`,
    size: driftOf(row),
  };
}

const textsIn = ({ nodes }: MeasuredPage, { index, end }: Measured) =>
  nodes.slice(index, end).filter(({ lines }) => lines.length);

function headingsAcross(page: MeasuredPage, table: Measured): Fault[] {
  const [head, ...rows] = page.nodes
    .slice(table.index, table.end)
    .filter(({ tag }) => tag === 'tr')
    .slice(0, TABLE.sampled);
  const body = rows.filter(({ children }) => children.length === head?.children.length);
  if (!head || body.length < TABLE.rows) return [];
  /** Which side of its cell a text keeps to, if it leaves the other plainly empty. */
  const sideOf = (cell?: Measured) => {
    const text = cell && only(textsIn(page, cell));
    const [line] = text?.lines ?? [];
    const lean = cell && line ? line.left - cell.rect.left - (cell.rect.right - line.right) : 0;
    return {
      text: text?.text ?? '',
      side: Math.abs(lean) < 2 * widthOf(line ?? NOWHERE) ? undefined : lean > 0 ? 'right' : 'left',
    };
  };
  return head.children.flatMap((heading, column) => {
    const [own, cells] = [sideOf(heading).side, body.map(({ children }) => sideOf(children[column]))];
    const isAcross =
      own &&
      heading.tag === 'th' &&
      cells.every(({ text, side }) => side !== own && FIGURE.test(text)) &&
      cells.some(({ side }) => side);
    return isAcross
      ? {
          node: heading,
          detail: `it stands at the ${own} of its column, and its figures at the other side`,
          size: widthOf(heading.rect),
        }
      : [];
  });
}

/** A field and its own button, side by side. */
function shortField(row: Measured): Fault | undefined {
  const [field, button, more] = cellsOf(row);
  if (field?.role !== 'field' || button?.role !== 'button' || more || !isBoxedControl(field) || !isBoxedControl(button))
    return undefined;
  const step = heightOf(button.rect) - heightOf(field.rect);
  const isBeside = shareLine(field, button) && Math.abs(button.rect.left - field.rect.right) <= GUTTER;
  if (
    !isBeside ||
    Math.abs(step) < NOTICEABLE ||
    Math.abs(step) > MAX_HEIGHT_STEP ||
    field.tag === 'textarea' ||
    widthOf(field.rect) < 2 * heightOf(field.rect)
  )
    return undefined;
  return {
    node: field,
    other: button,
    detail: `it is ${px(Math.abs(step))} ${step > 0 ? 'shorter' : 'taller'} than its button`,
    size: Math.abs(step),
  };
}

function offCentre(page: MeasuredPage, control: Measured): Fault | undefined {
  const label = isBoxedControl(control) ? labelOfControl(page, control) : undefined;
  const [line] = label?.lines ?? [];
  if (!label || !line || lineCountOf(label) > 1 || label.text.length < 2 || heightOf(control.rect) > 3 * heightOf(line))
    return undefined;
  // A dot of a carousel hides its label.
  if (isEmpty(intersect(line, label.innerClip.rect))) return undefined;
  const parts = page.nodes.slice(control.index + 1, control.end);
  if (parts.some((part) => isOutOfFlow(part) || (!holds(part, label) && heightOf(intersect(part.rect, line)) <= 0)))
    return undefined;
  const off = middleOf(line).y - middleOf(control.rect).y;
  // A tab keeps room for its line below, and so is drawn on one side only.
  if (Math.abs(off) < NOTICEABLE || (!control.filled && control.live.css('border-left-width') === '0px'))
    return undefined;
  return {
    node: control,
    detail: `its label sits ${px(Math.abs(off))} too ${off > 0 ? 'low' : 'high'}`,
    size: Math.abs(off),
  };
}

/** In a row that has a colour of its own, a cell that keeps the colour of the other rows. */
function unpaintedCell(row: Measured): Fault | undefined {
  const paint = ({ backdrop }: Measured) => toHex(backdrop.colour);
  const plain = row.parent?.children.find((other) => other !== row && other.children[0] && paint(other) !== paint(row));
  const odd = row.children.filter((cell) => cell.solid && paint(cell) !== paint(row));
  const [cell] = odd;
  if (
    !row.filled ||
    !plain ||
    !cell ||
    odd.length * 2 >= row.children.length ||
    !plain.children.every((at) => paint(at) === paint(cell))
  )
    return undefined;
  return { node: cell, other: row, detail: `it stays ${paint(cell)} in a row that is ${paint(row)}`, size: NOTICEABLE };
}

/** Drawn boxes side by side whose edges are not level. */
function partedEdges(row: Measured): Fault | undefined {
  const boxes = cellsOf(row)
    .map((item) => (item.edged ? item : (only(item.children) ?? item)))
    .filter(({ edged, inline }) => edged && !inline);
  const stepOf = (a: Measured, b: Measured) =>
    Math.max(Math.abs(a.rect.top - b.rect.top), Math.abs(a.rect.bottom - b.rect.bottom));
  const [first] = boxes;
  const odd = first && boxes.find((box) => shareLine(box, first) && stepOf(box, first) > ROUNDING);
  if (!odd) return undefined;
  const detail = `the edges of its items are no longer level, by ${px(stepOf(odd, first))}`;
  return {
    node: row,
    other: odd,
    detail,
    size: stepOf(odd, first),
    onlyIfPassing: true,
    needsSameWidth: true,
    isMild: stepOf(odd, first) < NOTICEABLE,
  };
}

/** The one-line items of a bar, whose labels and icons are not at one height. */
function partedMiddles(page: MeasuredPage, row: Measured): Fault | undefined {
  if (heightOf(row.rect) > BAR.height || row.end - row.index > BAR.nodes || !isRow(row)) return undefined;
  const items = cellsOf(row).flatMap((item) => {
    const parts = page.nodes
      .slice(item.index, item.end)
      .filter((at) => (at.lines.length || at.role === 'media' || at.tag === 'i') && !chain(at, row).some(isOutOfFlow))
      .flatMap((at) => (at.lines.length ? at.lines : [at.rect]));
    return parts.length ? { item, shown: parts.reduce(union) } : [];
  });
  const [first] = items;
  if (!first || items.length < 2) return undefined;
  const offBy = ({ shown }: typeof first) => Math.abs(middleOf(shown).y - middleOf(first.shown).y);
  const odd = items.reduce((most, at) => (offBy(at) > offBy(most) ? at : most));
  const size = offBy(odd);
  if (size <= 1.5 * ROUNDING) return undefined;
  const isMild =
    size < NOTICEABLE - ROUNDING ||
    items.some(({ item, shown }) => heightOf(shown) > BAR.content || !shareLine(item, first.item));
  const detail = `its items are no longer at one height, by ${px(size)}`;
  return { node: row, other: odd.item, detail, size, onlyIfPassing: true, needsSameWidth: true, isMild };
}

function judgeNode(page: MeasuredPage, node: Measured): (Fault | undefined)[] {
  if (node.distorted || node.moving) return [];
  if (node.tag === 'table') return headingsAcross(page, node);
  if (node.tag === 'tr') return [unpaintedCell(node)];
  if (isControl(node)) return [offCentre(page, node)];
  return node.children.length > 1
    ? [
        shortField(node) ?? partedEdges(node) ?? partedMiddles(page, node),
        node.children.length > TABLE.rows ? driftingRow(node) : undefined,
      ]
    : [];
}

/** One element breaks a line, a size or a colour that its siblings keep. */
export const misaligned = defineRule({
  kind: 'misaligned',
  category: 'polish',
  scope: 'element',
  variesWithWidth: false,
  askedBy: /^(align-items|display|flex-direction|grid-template-columns)$/,
  find: (page) => page.nodes.flatMap((node) => judgeNode(page, node).filter((fault) => !!fault)),
  remedies: () => [],
});
