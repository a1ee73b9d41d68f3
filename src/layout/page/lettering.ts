// What a text or a field shows, beyond its line boxes.
import { lineage, renderedChildren } from '../../browser/page/nodes.js';
import { blend } from '../../util/colour.js';
import { intersect, middleOf, widthOf } from '../../util/geometry.js';
import { BUDGET } from '../../util/limits.js';
import { memoize } from '../../util/memoize.js';
import { collapse } from '../../util/text.js';
import type { Live, Measured } from '../measurements.js';
import { isClear, isDarkScheme, readColour } from './paint.js';
import { contentBoxOf } from './traits.js';

const MAX_PASSAGE = 600;
const WORD = /(?<=^|\s)\p{Lu}?[\p{Ll}]{2,14}(?=[\s.,!?]|$)/gu;
const TEXT_INPUT = /^(text|search|email|url|tel|number)$/;

const ruler = memoize(() => new OffscreenCanvas(1, 1).getContext('2d'));

export function optionColoursOf(select: Element): Live['optionColours'] {
  const option = select instanceof HTMLSelectElement && !select.disabled && select.options[select.options.length - 1];
  if (!option || select.size > 1 || select.multiple) return undefined;
  const [own, { colorScheme, backgroundColor }] = [getComputedStyle(option), getComputedStyle(select)];
  // The browser draws the list on its own surface, and not on the page.
  const surface = blend(readColour(backgroundColor), isDarkScheme(colorScheme) ? [59, 59, 59] : [255, 255, 255]);
  return { text: readColour(own.color), behind: blend(readColour(own.backgroundColor), surface) };
}

function shownIn(field: Element): { value: string; placeholder: string } | undefined {
  if (field instanceof HTMLSelectElement)
    return field.multiple || field.size > 1
      ? undefined
      : { value: field.selectedOptions[0]?.label ?? '', placeholder: '' };
  const isText =
    field instanceof HTMLTextAreaElement || (field instanceof HTMLInputElement && TEXT_INPUT.test(field.type));
  return isText ? field : undefined;
}

export function typedIn(field: Element, node: Measured): Live['typed'] {
  const shown = shownIn(field);
  if (!shown) return undefined;
  const [{ value, placeholder }, isLine] = [shown, !(field instanceof HTMLTextAreaElement)];
  const text = (value || placeholder).slice(0, BUDGET.textNode).trim();
  const [style, box, context] = [getComputedStyle(field), contentBoxOf(field, node.rect), ruler(undefined)];
  const fromRight = style.direction === 'rtl';
  const isAtStart = ['start', fromRight ? 'right' : 'left'].includes(style.textAlign);
  const { color, opacity, visibility } = value ? style : getComputedStyle(field, '::placeholder');
  if (!text || !context || !isAtStart || isClear(color) || !Number(opacity) || visibility !== 'visible')
    return undefined;
  context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const [indent, size] = [parseFloat(style.textIndent) || 0, parseFloat(style.fontSize)];
  const top = isLine ? middleOf(box).y - size / 2 : box.top;
  const { width } = context.measureText(text);
  const left = fromRight ? box.right - indent - width : box.left + indent;
  const rect = intersect(box, { left, top, right: left + width, bottom: top + size });
  const cut = Math.max(0, indent + width - widthOf(box));
  return { text, rect, cut, isPlaceholder: !value, colour: readColour(color) };
}

export function roomBelowLetters(element: Element, { text }: Measured): number {
  const [{ fontWeight, fontSize, fontFamily, textTransform }, context] = [getComputedStyle(element), ruler(undefined)];
  if (!context) return Infinity;
  context.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const { fontBoundingBoxDescent, actualBoundingBoxDescent } = context.measureText(
    textTransform === 'uppercase' ? text.toUpperCase() : text,
  );
  return fontBoundingBoxDescent - actualBoundingBoxDescent;
}

export function splitsWord(element: Element): boolean {
  const range = new Range();
  for (const text of renderedChildren(element))
    for (const { 0: word, index } of text instanceof Text ? text.substringData(0, MAX_PASSAGE).matchAll(WORD) : []) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) return true;
    }
  return false;
}

export function passageAround(element: Element): string {
  const block = lineage(element).find((at) => !getComputedStyle(at).display.startsWith('inline'));
  return collapse(block instanceof HTMLElement ? block.innerText.slice(0, MAX_PASSAGE) : '');
}

export function countTextRuns(element: Element): number {
  // A framework may leave one run in several nodes.
  const parts = [...renderedChildren(element)].map((at) =>
    at instanceof Element ? '|' : at instanceof Text && /\p{L}/u.test(at.substringData(0, MAX_PASSAGE)) ? 'a' : '',
  );
  return parts.join('').split('|').filter(Boolean).length;
}
