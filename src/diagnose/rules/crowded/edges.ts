// What lies against the side of its box, or of the screen.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { chain, holds, isControl, isOutOfFlow, screenOf } from '../../../layout/tree.js';
import { luminanceRatio } from '../../../util/colour.js';
import { type Rect, ROUNDING, widthOf } from '../../../util/geometry.js';
import { isBoxedControl, isWhole } from '../../controls.js';
import { hasMarker } from '../../fixes/remedies/rows.js';
import { add } from '../../fixes/remedy.js';
import { byComparison, type Fault, PAINTS } from '../../rule.js';
import { drawsBox } from '../../spills.js';
import { LEAST_PADDING } from './labels.js';
import { ROUNDED } from './touching.js';

/** Texts that keep this many px from an edge show that it has a margin. So many kinds of text must, and so large a share. */
const MARGIN = { px: 8, kinds: 6, share: 0.8 };
const MIN_CARD = 100;
const MAX_BOXES = 100;
/** In px. A bullet or a digit hangs about so far before its item. */
const MARKER_ROOM = 18;
const WORDS = /[\p{L}\d]{2}/u;

type Across = 'left' | 'right';

const isText = (node: Measured) => node.lines.length > 0 && WORDS.test(node.text) && !node.distorted && isWhole(node);

const isPlaced = (at: Measured) => at.moving || isOutOfFlow(at) || at.elides;

/** It wraps, or its box goes on past the side of the screen or of a box that scrolls. */
const mayEndAnywhere = (page: MeasuredPage, text: Measured) =>
  text.lines.length > 1 ||
  (text.clip.scroller?.live.travel?.x ?? 0) > ROUNDING ||
  (text.rect.right > page.width - MIN_CARD && chain(text).some(({ rect }) => rect.right > page.width + ROUNDING));

/** The drawn box whose side a line of text touches, or the body for the screen's. */
function edgeAt(page: MeasuredPage, node: Measured, line: Rect, side: Across): Measured | undefined {
  const isNear = (edge: number) => Math.abs(edge - line[side]) < LEAST_PADDING;
  for (let box: Measured | undefined = node; box?.parent && (box.inline || isNear(box.rect[side])); box = box.parent) {
    const standsOut = box.solid && luminanceRatio(box.backdrop.colour, box.parent.backdrop.colour) > 1.03;
    if (box.edged && !box.inline && (standsOut || box.live.border(side))) return box;
  }
  return !page.scrollsSideways && isNear(side === 'left' ? 0 : page.width) ? page.nodes[0] : undefined;
}

function against(page: MeasuredPage, text: Measured, box: Measured, side: Across): Fault {
  const isScreen = !box.parent;
  const edge = isScreen ? screenOf(page)[side] : box.rect[side];
  const all = page.nodes
    .slice(box.index, box.end)
    .filter((at) => isText(at) && at.rect.right > 0 && at.rect.left < page.width);
  const inset = all.filter(({ lines }) => lines.every((line) => Math.abs(line[side] - edge) >= MARGIN.px));
  const hasMargin =
    new Set(inset.map(({ name }) => name)).size >= MARGIN.kinds && inset.length >= all.length * MARGIN.share;
  const isCard = !isScreen && widthOf(box.rect) >= MIN_CARD && box.live.radius(`top-${side}`) >= ROUNDED;
  const isStart = side === (page.rightToLeft ? 'right' : 'left');
  // The padding belongs on the largest box whose other lines have none either.
  const padded = inset.filter(({ lines }) => lines[0]?.top !== text.lines[0]?.top);
  const bare = chain(text, box).findLast((at) => !at.inline && !padded.some((other) => holds(at, other))) ?? text;
  const node = inset.length ? bare : box;
  return {
    node,
    other: node === box || isScreen ? undefined : box,
    detail: `its text touches the ${side} edge of ${isScreen ? 'the screen' : 'its box'}`,
    size: 1,
    ...byComparison(!isControl(box) && (isStart || isScreen) && (hasMargin || isCard)),
    remedies: () => [add(node, { 'padding-inline': '16px' }, 'has no padding')],
  };
}

/** The first text of each box, and of the screen, that touches its side. */
export function againstEdges(page: MeasuredPage): Fault[] {
  const faults = new Map<Measured, Fault>();
  const [start, end] = page.rightToLeft ? (['right', 'left'] as const) : (['left', 'right'] as const);

  for (const text of page.nodes.filter(isText))
    for (const side of mayEndAnywhere(page, text) ? [start] : [start, end]) {
      const box = faults.size < MAX_BOXES && edgeAt(page, text, text.lines[0] ?? text.rect, side);
      if (box && !faults.has(box) && !text.live.isCode && !chain(text, box).some(isPlaced))
        faults.set(box, against(page, text, box, side));
    }
  return [...faults.values()];
}

/** A rounded card, control or picture that has come to lie against the side of the screen, or of a square panel. */
export function boxAgainstEdge(page: MeasuredPage, node: Measured): Fault | undefined {
  const { parent } = node;
  if (!parent || !drawsBox(node) || !node.hasContent || node.inline || node.distorted || !isWhole(node))
    return undefined;
  for (const side of ['left', 'right'] as const) {
    const box = edgeAt(page, parent, node.rect, side);
    if (!box || chain(node, box).some((at) => isPlaced(at) || at.strained) || box.live.radius(`top-${side}`)) continue;
    if (Math.min(node.live.radius(`top-${side}`), node.live.radius(`bottom-${side}`)) < LEAST_PADDING) continue;
    // A form with no margin on either side. A card or a picture may be meant to span a phone's screen.
    const isPlain = !box.parent && isBoxedControl(node) && widthOf(node.rect) >= page.width - ROUNDING && !node.pinned;
    const detail = `it ${isPlain ? '' : 'now '}touches the ${side} edge of ${box.parent ? 'its panel' : 'the screen'}`;
    return {
      node,
      other: box.parent && box,
      detail,
      size: 0,
      ...byComparison(isPlain, 4),
      askedBy: [...PAINTS, 'border-radius'],
      remedies: () =>
        chain(node)
          .filter(({ tag }) => isPlain && tag === 'form')
          .map((form) => add(form, { 'padding-inline': '16px' }, 'has no padding')),
    };
  }
}

/** A list whose bullets or numbers hang on the side of the box that is drawn around it. */
export function hangingMarkers(page: MeasuredPage, list: Measured): Fault | undefined {
  const [item] = list.children;
  if (item?.display !== 'list-item' || !item.hasText || page.rightToLeft || !hasMarker(item)) return undefined;
  const box = chain(list).find(({ edged, inline, parent }) => edged && !inline && parent);
  if (!box || item.rect.left - box.rect.left > MARKER_ROOM) return undefined;
  return {
    node: list,
    other: box === list ? undefined : box,
    detail: 'its list markers now hang on the edge of its box',
    size: 1,
    ...byComparison(false, 6),
    remedies: () => [add(list, { 'padding-left': '24px' }, 'keeps no room for its markers')],
  };
}
