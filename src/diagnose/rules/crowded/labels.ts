// Text that lacks room.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { blockOf, chain, isOutOfFlow, KEPT_TEXT, px, rowMates } from '../../../layout/tree.js';
import { heightOf, intersect, ROUNDING, widthOf } from '../../../util/geometry.js';
import { isBoxedControl, labelOfControl, lineCountOf } from '../../controls.js';
import { contentOf } from '../../extents.js';
import { add, inside, originOf, replace } from '../../fixes/remedy.js';
import { MIN_SIDEBAR_SCREEN } from '../../layers.js';
import { byComparison, type Fault } from '../../rule.js';
import { isOutlined } from './touching.js';

/** A label that is nearer than this many px to an edge touches it. */
export const LEAST_PADDING = 2;
const PLAIN_WORD = /^\p{Lu}?[\p{Script=Latin}\p{Script=Cyrillic}]{4,14}$/u;
const MIN_HYPHENATED = 8;
/** In px. A wider box has room for any ordinary word. */
const MIN_COLUMN = 160;
const OF_SENTENCE = /^(strong|em|b|code|kbd|mark|a)$/;
/** A date or a number, whose hyphens let it break. */
const FIGURE = /^\d[\d-]{2,8}\d$/;
const AMOUNT = /^\p{Sc}?\d[\d,.]{2,14}\d[%\p{Sc}]?$/u;
/** A longer text is a sentence, which is meant to wrap. */
const MAX_LABEL = 32;
/** A title of so many words may well have one on each line. */
const MAX_TITLE = 5;
/** Text on so many lines, of fewer letters than this, is crushed. */
const CRUSHED = { lines: 3, letters: 12, words: 1.7 };

/** So many such lines are too narrow for a paragraph, however short its words. */
const RIBBON = 8;
/** Type with lines of so many px is meant to have few words on each. */
const HEADLINE = 36;

/** Lines that are nearer than this share of their type's size tangle their letters. */
const TANGLED = 0.9;

const SPANS_SCREEN = 0.8;
/** The share of a box's width on each side. */
const MAX_PADDING = 0.2;
const PROSE_LINES = 3;

const isInTable = (node: Measured) => chain(node).some(({ tag }) => tag === 'table');

export function filledButton(page: MeasuredPage, control: Measured): Fault | undefined {
  const label = labelOfControl(page, control);
  const [line] = label?.lines ?? [];
  if (!label || !line || label.text.length < 2 || !isOutlined(control) || chain(label, control).some(isOutOfFlow))
    return undefined;
  const room = Math.max(line.left - control.rect.left, control.rect.right - line.right);
  if (room >= LEAST_PADDING || control.overflowX !== 'visible' || !control.live.sizedBy) return undefined;
  return {
    node: control,
    detail: `its label is ${px(widthOf(line))} wide, and ${room < 0 ? 'spills from' : 'fills'} its ${px(widthOf(control.rect))}`,
    size: LEAST_PADDING - room,
    remedies: () => [replace(control, 'width', 'auto'), replace(control, 'width', 'auto', { 'padding-inline': '8px' })],
  };
}

/** A long word may be meant to break once, at a hyphen. */
const isHyphenated = (node: Measured) =>
  node.live.css('hyphens') === 'auto' && node.text.length >= MIN_HYPHENATED && lineCountOf(node) === 2;

export function brokenWord(node: Measured): Fault | undefined {
  if (
    node.lines.length < 2 ||
    lineCountOf(node) < 2 ||
    // One letter a line is a label written down a spine.
    lineCountOf(node) >= node.text.length ||
    !(PLAIN_WORD.test(node.text) || AMOUNT.test(node.text) || (FIGURE.test(node.text) && !isInTable(node))) ||
    node.distorted ||
    (isHyphenated(node) && !AMOUNT.test(node.text))
  )
    return undefined;
  if (node.inline && node.parent?.text) return undefined;
  const remedies = FIGURE.test(node.text)
    ? () => [add(node, { 'white-space': 'nowrap' }, 'may break at its hyphen')]
    : undefined;
  return { node, detail: 'its one word is broken over two lines, for want of room', size: 1, remedies };
}

/** A few words in a box so narrow that even ordinary ones are broken. */
export function splitLabel(node: Measured): Fault | undefined {
  const isNarrow = node.lines.length > 2 && widthOf(blockOf(node).rect) < MIN_COLUMN && node.text.includes(' ');
  if (
    !isNarrow ||
    node.distorted ||
    node.innerClip.y?.elides ||
    chain(node).some(({ tag }) => /^(code|pre)$/.test(tag))
  )
    return undefined;
  if (node.live.css('hyphens') === 'auto' || !node.live.splitsWord) return undefined;
  return { node, detail: 'its words are broken over two lines, for want of room', size: node.lines.length };
}

/** A flex or grid box makes an item of each run of its text, and so tears a sentence apart at its emphasis and links. */
export function tornSentence(node: Measured): Fault | undefined {
  const { lines, children, display, live } = node;
  if (lines.length < 2 || !/flex|grid/.test(display) || node.text.split(' ').length <= MAX_TITLE) return undefined;
  const isOfSentence = (at: Measured) => OF_SENTENCE.test(at.tag) && at.hasText && !isOutOfFlow(at);
  const standsBeside = ({ rect }: Measured) => lines.some((line) => heightOf(intersect(line, rect)) > ROUNDING);
  const hasColumns = children.some((at) => isOfSentence(at) && standsBeside(at));
  if (!hasColumns || lineCountOf(node) < 2 || live.css('flex-wrap') !== 'nowrap' || live.textRuns < 2) return undefined;
  return {
    node,
    detail: `its sentence is torn into columns, since each part is an item of its ${display.replace('inline-', '')}`,
    size: lines.length,
    saysWhy: true,
    // With a tick or an icon among them, the words need a box of their own.
    remedies: () => (children.every(isOfSentence) ? [replace(node, 'display', 'block')] : []),
  };
}

/** `break-all` is meant for addresses and keys, and splits the words of prose too. */
export function splitProse(node: Measured): Fault | undefined {
  // Under a clamp of one line, it only lets the ellipsis come later.
  const isWrapped = node.lines.filter(({ top }) => top < node.innerClip.rect.bottom - ROUNDING).length > 1;
  if (
    !isWrapped ||
    node.distorted ||
    node.live.css('word-break') !== 'break-all' ||
    node.live.isCode ||
    !node.live.splitsWord
  )
    return undefined;
  return {
    node,
    detail: 'its lines end in the middle of words',
    size: 1,
    ...byComparison(node.text.split(' ').length > MAX_TITLE, 11),
    remedies: () => [replace(originOf(node, 'word-break'), 'word-break', 'break-word')],
  };
}

/** Its table's row leaves half of its width empty, so that no cell had to give way. */
function hasRoomInRow(page: MeasuredPage, node: Measured): boolean {
  const row = chain(node).find(({ tag }) => tag === 'tr');
  const taken = row?.children
    .map((cell) => contentOf(page, cell))
    .reduce((sum, rect) => sum + (rect ? widthOf(rect) : 0), 0);
  return !!row && !!taken && taken < widthOf(row.rect) / 2;
}

/** A short text in a row that takes more than a line, or a longer one that has a word or two on each. */
export function squeezed(page: MeasuredPage, node: Measured): Fault | undefined {
  const count = node.lines.length > 1 ? lineCountOf(node) : 1;
  // A clamp shows only its first lines.
  if (count < 2 || node.distorted || node.innerClip.y?.elides || (node.inline && node.parent?.text)) return undefined;
  // Of a long text only the start is kept, which says nothing of its lines.
  const isCrushed =
    count >= CRUSHED.lines && node.text.length < KEPT_TEXT && node.text.length < count * CRUSHED.letters;
  if (!isCrushed && node.text.length > MAX_LABEL) return undefined;
  // A table's cells give way like this, and in a scroller nothing else can be done.
  const isCell = isInTable(node);
  const hasRowMates = chain(node)
    .slice(0, 4)
    .some((at) => rowMates(at).length || at.live.floated);
  // Short lines that fill their box have wrapped for want of room, whatever stands beside it.
  const fillsBox = node.lines.some((line) => widthOf(line) > widthOf(blockOf(node).rect) / 2);
  const isInRow = hasRowMates || isCell || (isCrushed && count >= RIBBON && fillsBox && !node.live.isCode);
  // A control's label has a kind of its own.
  if (!isInRow || chain(node).slice(0, 3).some(isBoxedControl)) return undefined;
  const words = node.text.split(' ').length;
  const isPlain =
    count > CRUSHED.lines &&
    isCrushed &&
    words > Math.max(count - 1, MAX_TITLE) &&
    (words < count * CRUSHED.words || count >= RIBBON) &&
    !isCell &&
    heightOf(node.lines[0] ?? node.rect) < HEADLINE;
  return {
    node,
    detail: `its text is squeezed onto ${count} lines`,
    size: count,
    ...byComparison(isPlain),
    // Earlier editions looked no further up for a row.
    ...(!hasRowMates && !isPlain && { edition: 11 }),
    isMild: isCell && !isCrushed && words > 1 && !hasRoomInRow(page, node),
  };
}

/** Large type that has inherited the height of a small line. A designer who sets tight lines does so on the text itself. */
export function tangledLines(node: Measured): Fault | undefined {
  const [first, second] = node.lines;
  if (!first || !second || second.top <= first.top || second.top >= first.bottom - ROUNDING) return undefined;
  const [size, height] = [parseFloat(node.live.css('font-size')), node.live.css('line-height')];
  const isTooLow = height.endsWith('px') && parseFloat(height) < size * TANGLED;
  if (!isTooLow || node.distorted || parseFloat(originOf(node, 'line-height').live.css('font-size')) >= size)
    return undefined;
  return {
    node,
    detail: `its lines of ${px(size)} type are ${px(second.top - first.top)} apart, and run into each other`,
    size: node.lines.length,
    remedies: () => [
      add(blockOf(node), { 'line-height': '1.25' }, 'inherits a line height that is too low for its type'),
    ],
  };
}

/** On a phone, padding that was meant for a desktop. */
export function overPadded(page: MeasuredPage, box: Measured): Fault | undefined {
  const width = widthOf(box.rect);
  if (page.width >= MIN_SIDEBAR_SCREEN || !box.hasText || width < page.width * SPANS_SCREEN || width > page.width)
    return undefined;
  const widest = Math.max(...box.lines.map(widthOf), ...box.children.map(({ rect }) => widthOf(rect)));
  if (widest > width * (1 - 2 * MAX_PADDING)) return undefined;
  const [left = 0, right = 0] = ['left', 'right']
    .map((side) => box.live.css(`padding-${side}`))
    .map((value) => (value.endsWith('px') ? parseFloat(value) : 0));
  const isProse = (text: Measured) => lineCountOf(text) >= PROSE_LINES;
  if (Math.min(left, right) < width * MAX_PADDING || !inside(page, box).some(isProse)) return undefined;
  return {
    node: box,
    detail: `its padding leaves its text ${px(width - left - right)} of ${px(width)}`,
    size: left + right,
    saysWhy: true,
    remedies: () => [{ ...replace(box, 'padding-inline', '16px'), blames: { node: box, property: 'padding' } }],
  };
}
