// Texts that run together.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { isInSentence, KEPT_TEXT } from '../../../layout/tree.js';
import { ROUNDING } from '../../../util/geometry.js';
import { only } from '../../../util/only.js';
import { shareLine } from '../../controls.js';
import { itemsOf } from '../../extents.js';
import { add, inside } from '../../fixes/remedy.js';
import { byComparison, type Fault } from '../../rule.js';
import { drawsBox } from '../../spills.js';
import { contactOf, LEADING_PX, MAX_ITEMS } from './touching.js';

/** In a script that parts its words by spaces. */
const LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}]/u;
/** These mark a part of a word. */
const IN_A_WORD = /^(mark|sub|sup|u|ruby)$/;
/** So many letters find a text in its passage. */
const TELLING = 20;

/** A label and its value that were to stand at the two ends of a row, which has no room left between them. */
export function runOnEnds(page: MeasuredPage, row: Measured): Fault | undefined {
  if (!row.display.includes('flex') || row.children.length + row.lines.length !== 2 || row.distorted) return undefined;
  const texts = [row, ...itemsOf(page, row).flatMap(({ node }) => (drawsBox(node) ? [] : node))];
  const [first, second] = texts
    .flatMap(({ lines, innerClip, children }, at) =>
      innerClip.x?.elides || (at && children.length) ? [] : (only(lines) ?? []),
    )
    .sort((a, b) => a.left - b.left);
  if (!first || !second || contactOf(first, second) !== 'right' || row.live.css('justify-content') !== 'space-between')
    return undefined;
  return {
    node: row,
    detail: 'the texts at its two ends run together',
    size: 1,
    isSlight: true,
    remedies: () => [add(row, { gap: '8px' }, 'has no gap')],
  };
}

/** Two cells whose words meet, with no rule between them. A plain table keeps 4 px. */
export function runOnCells(page: MeasuredPage, row: Measured): Fault | undefined {
  if (row.display !== 'table-row' || row.distorted || page.rightToLeft) return undefined;
  const lineIn = (cell: Measured) => {
    const text = only(inside(page, cell).filter(({ lines }) => lines.length));
    return text && /\p{L}{2}/u.test(text.text) && !text.innerClip.x?.elides ? only(text.lines) : undefined;
  };
  const cells = row.children.slice(0, MAX_ITEMS);
  const lines = cells.map(lineIn);
  const meetsTheOneBefore = (cell: Measured, at: number) => {
    const [before, first, second] = [cells[at - 1], lines[at - 1], lines[at]];
    if (!before || !first || !second || !shareLine(before, cell)) return false;
    const gap = second.left - first.right;
    return (
      gap > -ROUNDING &&
      gap < LEADING_PX - ROUNDING &&
      !cell.live.isCode &&
      !cell.live.border('left') &&
      !before.live.border('right')
    );
  };
  const node = cells.find(meetsTheOneBefore);
  if (!node) return undefined;
  const also = cells.filter((cell) => cell !== node);
  return {
    node,
    detail: 'its text runs into that of the cell before it',
    size: 1,
    remedies: () => [{ ...add(node, { 'padding-inline': '8px' }, 'has no padding'), also }],
  };
}

/** An inline element whose first word has joined the one before it, as when JSX drops the space at the end of a line. */
export function lostSpace(holder: Measured): Fault | undefined {
  const parts = holder.children.slice(0, MAX_ITEMS);
  const isJoined = ({ inline, tag, text, lines: [line] }: Measured, at: number) =>
    inline &&
    !!line &&
    !IN_A_WORD.test(tag) &&
    LETTER.test(text.charAt(0)) &&
    [...holder.lines, ...(parts[at - 1]?.lines ?? [])].some((before) => contactOf(before, line) === 'right');
  const joined = holder.distorted ? [] : parts.filter(isJoined);
  if (!joined.length || holder.live.isCode) return undefined;
  const { passage } = holder.live;
  // The same letters may also stand inside another word, and what it touches be a bracket.
  const followsLetter = ({ text }: Measured) => {
    const before = passage.split(text.slice(0, TELLING)).slice(0, -1);
    return before.length > 0 && before.every((part) => LETTER.test(part.slice(-1)));
  };
  const node = passage.length < KEPT_TEXT ? joined.find(followsLetter) : undefined;
  if (!node) return undefined;
  // A brand's name may be in two styles, but a sentence's link starts no word's middle.
  const isPlain = node.role === 'link' && isInSentence(node) && holder.text.includes(' ');
  return {
    node,
    detail: 'its first word runs into the one before it, with no space',
    size: 1,
    saysWhy: true,
    remedies: () => [],
    ...byComparison(isPlain, 13),
  };
}
