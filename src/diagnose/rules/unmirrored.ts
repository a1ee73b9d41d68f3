import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, holds, ink, isControl, isOutOfFlow, isScreenTall, overhang, screenOf } from '../../layout/tree.js';
import { areaOf, heightOf, intersect, isEmpty, type Rect, ROUNDING, widthOf } from '../../util/geometry.js';
import { isWhole, shareLine } from '../controls.js';
import { mirrored } from '../fixes/remedies/sides.js';
import { add, inside, isCodeSample, originOf, type Remedy, replace } from '../fixes/remedy.js';
import { defineRule, type Fault } from '../rule.js';

/** What is nearer than this many px to the middle looks the same either way. */
const OFF_CENTRE = 24;
/** In a control. Elsewhere an arrow more often shows a trend or a rank. */
const POINTS_SIDEWAYS = /(chevrons?|arrow|caret|angle)[-_]?(left|right)\b/i;
/** A gap of so many px between an icon and its label is meant to be there. */
const GAP = 4;
/** In px. What is taller is a thing of its own, and no part of its box. */
const MAX_PART = 80;
/** In px. A larger drawing in a corner is an ornament. */
const MAX_ICON = 32;
const PAIR_DEPTH = 3;

/** The room that a box leaves in its parent, to its left and to its right. */
const roomOf = (rect: Rect, within: Rect) => ({ left: rect.left - within.left, right: within.right - rect.right });

/** An `auto` margin takes all the room that there is. */
function marginOf({ live }: Measured, side: 'left' | 'right'): number {
  const value = live.css(`margin-${side}`);
  return value === 'auto' ? Infinity : parseFloat(value);
}

function stayed(now: Rect, within: Rect, before: Rect, withinBefore: Rect): boolean {
  const [room, earlier] = [roomOf(now, within), roomOf(before, withinBefore)];
  return (
    Math.abs(room.left - earlier.left) <= ROUNDING &&
    Math.abs(earlier.left - earlier.right) > OFF_CENTRE &&
    Math.abs(room.right - earlier.right) <= ROUNDING
  );
}

/** A side bar does, and so does a box's own button or icon. A toast, a floating button or a card of a collage may lie anywhere. */
function belongsToASide(page: MeasuredPage, node: Measured): boolean {
  const isPlain = node.hasText || (node.hasControl && (node.edged || node.children.length > 0));
  if (isScreenTall(node, page)) return isPlain || node.filled;
  const floats =
    node.position === 'fixed' || (node.parent?.position === 'fixed' && areaOf(node.rect) >= areaOf(node.parent.rect));
  // A picture is not turned, and has no side for its badge.
  const { parent } = node;
  const isItsPicture = (at: Measured) =>
    at.role === 'media' && !holds(node, at) && (overhang(node.rect, at.rect) <= 0 || !parent?.hasText);
  const isOnPicture = parent && inside(page, parent).some(isItsPicture);
  return !floats && !isOnPicture && heightOf(node.rect) <= (isPlain ? MAX_PART : MAX_ICON);
}

/** A bullet or a tick, which belongs at the start of its text. */
function ledText(page: MeasuredPage, node: Measured, text: Measured): boolean {
  const [mark, line] = [page.unturned?.(node)?.rect, page.unturned?.(text)?.line];
  if (!mark || !line || node.hasText || mark.top >= line.bottom || mark.bottom <= line.top) return false;
  return line.left >= mark.right - ROUNDING && line.left - mark.right <= OFF_CENTRE;
}

/** A side bar, a bullet and a box's own button are looked for on their side. A tag, a toolbar or a field's icon may stand on either, unless it is in a text's way. */
function isMinded(page: MeasuredPage, node: Measured, parent: Measured): boolean {
  const around = inside(page, parent).filter((at) => !holds(node, at));
  const field = around.find(({ role }) => role === 'field');
  const isOneButton = inside(page, node).filter(isControl).length === 1 && !field;
  const texts = [...around.flatMap(({ lines }) => lines.map(ink)), ...[field?.live.typed?.rect ?? []].flat()];
  const isBullet = !field && around.some((text) => ledText(page, node, text));
  return (
    isScreenTall(node, page) || isOneButton || isBullet || texts.some((line) => !isEmpty(intersect(line, node.rect)))
  );
}

/** One of two buttons at a carousel's sides, which look the same either way. */
function isOneOfAPair(node: Measured): boolean {
  const { parent } = node;
  if (!parent || !isOutOfFlow(node)) return false;
  const own = roomOf(node.rect, parent.rect);
  const isOpposite = (at: Measured) => {
    const { left, right } = roomOf(at.rect, parent.rect);
    return (
      at !== node && shareLine(at, node) && Math.abs(left - own.right) + Math.abs(right - own.left) <= 2 * ROUNDING
    );
  };
  return parent.children.some(isOpposite);
}

/** A cell that turned alone would part its heading from its figures. */
function withItsTable(page: MeasuredPage, cell: Measured): Remedy[] {
  const isLeftCell = ({ display, live }: Measured) => display === 'table-cell' && live.css('text-align') === 'left';
  const table = isLeftCell(cell) && chain(cell).find(({ tag }) => tag === 'table');
  const also = table ? inside(page, table).filter((at) => at !== cell && isLeftCell(at)) : [];
  return also.length ? [{ ...replace(cell, 'text-align', 'start'), also }] : [];
}

function judgeNode(page: MeasuredPage, node: Measured): Fault | undefined {
  const {
    parent,
    rect,
    lines: [line],
  } = node;
  const [before, around] = [page.unturned?.(node), parent && page.unturned?.(parent)];
  if (!before || !parent || !around || node.live.css('direction') !== 'rtl' || !isWhole(node)) return undefined;
  // A skip link waits as a sliver until it has the focus.
  if (node.overflowX !== 'visible' && widthOf(rect) <= 2 * ROUNDING) return undefined;
  // The sample itself is at fault for all that is in it.
  if (chain(parent).some(isCodeSample)) return undefined;
  if (!node.hasText && chain(node).slice(0, PAIR_DEPTH).some(isOneOfAPair)) return undefined;
  const fault = (detail: string) => ({ node, detail, size: areaOf(rect) });
  // An expander's arrow says "closed" whichever way it points.
  const leadsSomewhere = () => chain(node).find(isControl)?.live.discloses === false;
  // One that has stayed at its side of the screen still points at what has stayed with it.
  const hasStayed = stayed(rect, screenOf(page), before.rect, screenOf(page));
  if (
    POINTS_SIDEWAYS.test(node.name) &&
    !hasStayed &&
    leadsSomewhere() &&
    node.live.isPicture &&
    turnOf(node) === before.turn &&
    !/(45|90|135)deg/.test(before.turn)
  )
    return fault('it still points the same way');
  // Code runs left to right, and so do its line numbers and its label.
  const isPlaced =
    isOutOfFlow(node) &&
    node.hasContent &&
    belongsToASide(page, node) &&
    !node.live.anchors.scripted &&
    !parent.children.some(({ tag }) => tag === 'pre');
  const [within, withinBefore] =
    node.position === 'fixed' ? [screenOf(page), screenOf(page)] : [parent.rect, around.rect];
  const room = roomOf(rect, within);
  if (isPlaced && stayed(rect, within, before.rect, withinBefore) && isMinded(page, node, parent)) {
    return fault(`it stays at the ${room.left < room.right ? 'left' : 'right'}, where a side is named in its position`);
  }
  const isText =
    line &&
    before.line &&
    !node.inline &&
    node.live.css('text-align') === 'left' &&
    /\p{L}{3}/u.test(node.text) &&
    !node.live.isCode;
  if (isText && before.line && stayed(line, rect, before.line, before.rect)) {
    const origin = originOf(node, 'text-align');
    return {
      ...fault('its text stays at the left, by its text-align'),
      node: origin,
      saysWhy: true,
      // One further in may say the same again.
      remedies: () => [
        ...chain(node, origin.parent)
          .reverse()
          .map((at) => replace(at, 'text-align', 'start')),
        ...withItsTable(page, origin),
      ],
    };
  }
  const next = parent.children[parent.children.indexOf(node) + 1];
  const nextBefore = next && page.unturned?.(next);
  const [from, to] = next ? [nextBefore?.rect, next.rect] : [around.line, parent.lines[0]];
  const touches = from && to && from.left - before.rect.right >= GAP && Math.abs(rect.left - to.right) < ROUNDING;
  // In a sentence, a space parts the words, and it goes where the bidi order puts it.
  const isWord = node.inline && node.hasText;
  // A control with no box of its own keeps its padding between them.
  const isDrawn = node.role === 'media' || node.edged;
  // So does a pane, and a large icon has room around its drawing.
  const hasOwnRoom = () => heightOf(rect) > MAX_PART || (node.role === 'media' && node.live.emptyAtRight >= GAP);
  // A space alone is the bidi order's to place.
  const hasMargin = () => marginOf(node, 'right') + (next ? marginOf(next, 'left') : 0) >= GAP;
  return touches && hasMargin() && !isWord && isDrawn && !hasOwnRoom() && (!next || next.lines.length || next.edged)
    ? {
        ...fault('its margin has stayed on one side, so it touches its neighbour'),
        remedies: () => (next ? mirrored(next, 'margin-left') : []),
      }
    : undefined;
}

/** Code is written left to right in any language, and the bidi order moves its brackets to the wrong end of each line. */
function judgeCode(page: MeasuredPage, node: Measured): Fault[] {
  if (!isCodeSample(node)) return [];
  const texts = inside(page, node).filter(({ text }) => /[a-z]{2}/i.test(text));
  if (!texts.length || texts.some(({ live }) => live.css('direction') === 'ltr')) return [];
  const remedies = () => [add(node, { direction: 'ltr' }, 'has no direction of its own')];
  return [
    {
      node,
      detail: 'its code runs right to left, for want of direction: ltr',
      size: areaOf(node.rect),
      saysWhy: true,
      cause: 'code',
      remedies,
    },
  ];
}

export const turnOf = ({ live }: Measured): string =>
  ['transform', 'rotate', 'scale'].map((name) => live.css(name)).join();

/** A part that does not turn with the page when that is set right to left, or code that does. */
export const unmirrored = defineRule({
  kind: 'unmirrored',
  category: 'polish',
  scope: 'element',
  variesWithWidth: false,
  find: (page) =>
    page.rightToLeft ? page.nodes.flatMap((node) => judgeNode(page, node) ?? judgeCode(page, node)) : [],
  remedies: () => [],
});
