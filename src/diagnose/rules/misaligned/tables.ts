// Rows that leave their columns.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { px } from '../../../layout/tree.js';
import { toHex } from '../../../util/colour.js';
import { isEmpty, ROUNDING, widthOf } from '../../../util/geometry.js';
import { commonest } from '../../../util/group-by.js';
import { only } from '../../../util/only.js';
import { shareLine } from '../../controls.js';
import { faceOf } from '../../extents.js';
import { inFlow } from '../../fixes/remedies/rows.js';
import { isSet, replace } from '../../fixes/remedy.js';
import type { Fault } from '../../rule.js';
import { NOTICEABLE } from './steps.js';

const TABLE = { rows: 3, columns: 3, sampled: 40 };
const FIGURE = /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u;

export const cellsOf = (row: Measured) => inFlow(row).filter(({ rect }) => !isEmpty(rect));

/** The rows of a list that is laid out as a table: each is a grid or a row of its own, with like cells. */
export function driftingRow(list: Measured): Fault | undefined {
  if (list.children.length <= TABLE.rows) return undefined;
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
  // A toolbar's rows of buttons have no columns to keep.
  if (!row || odd.length * 3 > alike.length || !hasColumns(row) || cellsOf(row).every(({ hasControl }) => hasControl))
    return undefined;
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

export function headingsAcross(page: MeasuredPage, table: Measured): Fault[] {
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
    if (!cell || !line) return { text: '' };
    // A figure may follow a bar or a chart, which then starts the cell.
    const { left, right } = (cell.tag === 'td' && faceOf(page, cell)) || line;
    const lean = left - cell.rect.left - (cell.rect.right - right);
    return {
      text: text?.text ?? '',
      side: Math.abs(lean) < 2 * widthOf(line) ? undefined : lean > 0 ? 'right' : 'left',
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
          remedies: () => [replace(heading, 'text-align', own === 'left' ? 'right' : 'left')],
        }
      : [];
  });
}

/** In a row that has a colour of its own, a cell that keeps the colour of the other rows. */
export function unpaintedCell(row: Measured): Fault | undefined {
  const paint = ({ backdrop }: Measured) => toHex(backdrop.colour);
  const plain = row.parent?.children.find((other) => other !== row && other.children[0] && paint(other) !== paint(row));
  const odd = row.children.filter((cell) => cell.solid && paint(cell) !== paint(row));
  const [cell] = odd;
  // A column without the lines of the others is a gutter beside the table.
  const isGutter = (at: Measured) =>
    !at.live.border('bottom') && row.children.some(({ live }) => live.border('bottom'));
  if (
    !row.filled ||
    !plain ||
    !cell ||
    isGutter(cell) ||
    odd.length * 2 >= row.children.length ||
    !plain.children.every((at) => paint(at) === paint(cell))
  )
    return undefined;
  return { node: cell, other: row, detail: `it stays ${paint(cell)} in a row that is ${paint(row)}`, size: NOTICEABLE };
}
