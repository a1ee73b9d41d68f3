// Text that lacks room.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { chain, holds, isControl, isOutOfFlow, px, rowMates } from '../../../layout/tree.js';
import { luminanceRatio } from '../../../util/colour.js';
import { type Rect, widthOf } from '../../../util/geometry.js';
import { isBoxedControl, isWhole, labelOfControl, lineCountOf } from '../../controls.js';
import { add, replace } from '../../fixes/remedy.js';
import { byComparison, type Fault } from '../../rule.js';
import { isOutlined, ROUNDED } from './touching.js';

/** A label that is nearer than this many px to an edge touches it. */
const LEAST_PADDING = 2;
/** Texts that keep this many px from an edge show that it has a margin. So many kinds of text must, and so large a share. */
const MARGIN = { px: 8, kinds: 6, share: 0.8 };
const MIN_CARD = 100;
const WORDS = /[\p{L}\d]{2}/u;
const PLAIN_WORD = /^\p{Lu}?[\p{Script=Latin}\p{Script=Cyrillic}]{4,14}$/u;
/** A longer text is a sentence, which is meant to wrap. */
const MAX_LABEL = 32;
/** A title of so many words may well have one on each line. */
const MAX_TITLE = 5;
/** Text on so many lines, of fewer letters than this, is crushed. */
const CRUSHED = { lines: 3, letters: 12, words: 1.7 };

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

export function brokenWord(node: Measured): Fault | undefined {
  if (
    node.lines.length < 2 ||
    lineCountOf(node) < 2 ||
    // One letter a line is a label written down a spine.
    lineCountOf(node) >= node.text.length ||
    !PLAIN_WORD.test(node.text) ||
    node.distorted ||
    node.live.css('hyphens') === 'auto'
  )
    return undefined;
  return node.inline && node.parent?.text
    ? undefined
    : { node, detail: 'its one word is broken over two lines, for want of room', size: 1 };
}

/** A short text in a row that takes more than a line, or a longer one that has a word or two on each. */
export function squeezed(node: Measured): Fault | undefined {
  const count = node.lines.length > 1 ? lineCountOf(node) : 1;
  if (count < 2 || node.distorted || (node.inline && node.parent?.text)) return undefined;
  const isCrushed = count >= CRUSHED.lines && node.text.length < count * CRUSHED.letters;
  if (!isCrushed && node.text.length > MAX_LABEL) return undefined;
  const isInRow = chain(node)
    .slice(0, 4)
    .some((at) => rowMates(at).length);
  // A control's label has a kind of its own.
  if (!isInRow || chain(node).slice(0, 3).some(isBoxedControl)) return undefined;
  const words = node.text.split(' ').length;
  // A table's cells give way like this in a scroller, where nothing else can be done.
  const isPlain =
    count > CRUSHED.lines &&
    isCrushed &&
    words > Math.max(count - 1, MAX_TITLE) &&
    words < count * CRUSHED.words &&
    !chain(node).some(({ tag }) => tag === 'table');
  return { node, detail: `its text is squeezed onto ${count} lines`, size: count, ...byComparison(isPlain) };
}

/** The drawn box whose side a line of text touches, or the body for the screen's. */
function edgeAt(page: MeasuredPage, node: Measured, line: Rect, side: 'left' | 'right'): Measured | undefined {
  const isNear = (edge: number) => Math.abs(edge - line[side]) < LEAST_PADDING;
  for (let box: Measured | undefined = node; box?.parent && (box.inline || isNear(box.rect[side])); box = box.parent) {
    const standsOut = box.solid && luminanceRatio(box.backdrop.colour, box.parent.backdrop.colour) > 1.03;
    if (box.edged && !box.inline && (standsOut || box.live.border(side))) return box;
  }
  return !page.scrollsSideways && isNear(side === 'left' ? 0 : page.width) ? page.nodes[0] : undefined;
}

/** The first text of each box, and of the screen, that touches its side. */
export function againstEdges(page: MeasuredPage): Fault[] {
  const faults = new Map<Measured, Fault>();
  const texts = page.nodes.filter(
    (node) => node.lines.length && WORDS.test(node.text) && !node.distorted && isWhole(node),
  );
  for (const node of texts)
    // A line that wraps may end anywhere.
    for (const side of node.lines.length > 1
      ? ([page.rightToLeft ? 'right' : 'left'] as const)
      : (['left', 'right'] as const)) {
      const box = edgeAt(page, node, node.lines[0] ?? node.rect, side);
      if (
        !box ||
        faults.has(box) ||
        node.live.isCode ||
        chain(node, box).some((at) => at.moving || isOutOfFlow(at) || at.elides)
      )
        continue;
      const edge = box.parent ? box.rect[side] : side === 'left' ? 0 : page.width;
      const all = texts.filter((text) => holds(box, text) && text.rect.right > 0 && text.rect.left < page.width);
      const inset = all.filter(({ lines }) => lines.every((line) => Math.abs(line[side] - edge) >= MARGIN.px));
      const hasMargin =
        new Set(inset.map(({ name }) => name)).size >= MARGIN.kinds && inset.length >= all.length * MARGIN.share;
      const starts = side === (page.rightToLeft ? 'right' : 'left');
      const holder =
        chain(node, box).findLast(
          (at) =>
            !at.inline &&
            all.every((text) => !holds(at, text) || !inset.includes(text) || text.lines[0]?.top === node.lines[0]?.top),
        ) ?? node;
      const padded = inset.length ? holder : box;
      faults.set(box, {
        node: padded,
        other: padded === box || !box.parent ? undefined : box,
        detail: `its text touches the ${side} edge of ${box.parent ? 'its box' : 'the screen'}`,
        size: 1,
        ...byComparison(
          !isControl(box) &&
            (starts || !box.parent) &&
            (hasMargin || (!!box.parent && widthOf(box.rect) >= MIN_CARD && box.live.radius(`top-${side}`) >= ROUNDED)),
        ),
        remedies: () => [add(padded, { 'padding-inline': '16px' }, 'has no padding')],
      });
    }
  return [...faults.values()];
}
