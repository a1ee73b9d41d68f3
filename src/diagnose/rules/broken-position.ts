import type { Measured, MeasuredPage, ScrollRoom } from '../../layout/measurements.js';
import { chain, isOutOfFlow, overhang, px } from '../../layout/tree.js';
import { areaOf, heightOf, isEmpty, ROUNDING, widthOf } from '../../util/geometry.js';
import { unhold } from '../fixes/remedies/placement.js';
import { add } from '../fixes/remedy.js';
import { barEdge, isNamedMenu, isOffScreen, popupsOf } from '../layers.js';
import { byComparison, defineRule, type Fault } from '../rule.js';

/** With less to scroll, in px, nobody notices that something scrolls along. */
const MIN_SCROLL = 100;
/** A site's header starts within this many px of the page's top, and spans this share of its width. */
const HEADER = { top: 100, width: 0.8 };
/** A box within this share of the screen's size stands in for the screen well enough. */
const SCREEN_LIKE = 0.9;

/** In px. A badge or a close button stands less far over an edge. */
const MIN_STRAY = 48;

const scrollable = ({ up, down }: ScrollRoom) => up + down;

function judgeFixed(page: MeasuredPage, node: Measured): Fault | undefined {
  const { holder, anchors } = node.live;
  // A script that places a menu allows for the box that it is measured from.
  if (!holder || anchors.scripted || node.live.popup === 'menu') return undefined;
  const { rect, pinned, overflowX, edged } = holder.node;
  const isWide = widthOf(rect) >= page.width * SCREEN_LIKE;
  const isScreenSized = isWide && Math.abs(heightOf(rect) - page.height) <= page.height * (1 - SCREEN_LIKE);
  // A framed preview holds what is fixed on purpose.
  if (overflowX !== 'visible' && edged && !isWide) return undefined;
  const spans = anchors.top && anchors.bottom;
  const isSqueezed = spans && !isScreenSized && (!pinned || heightOf(rect) < page.height / 2);
  const scrollsAway = !pinned && scrollable(page.scrollRoom) > MIN_SCROLL;
  if (!isSqueezed && !scrollsAway) return undefined;
  const outcome = isSqueezed
    ? `it is ${px(heightOf(node.rect))} tall rather than the screen's height`
    : 'it scrolls away with the page';
  const detail = `fixed to an ancestor with ${holder.declaration} rather than to the screen, so ${outcome}`;
  return { node, other: holder.node, detail, size: areaOf(node.rect) };
}

function judgeSticky(page: MeasuredPage, node: Measured): Fault | undefined {
  const { parent } = node;
  const { holder, anchors } = node.live;
  if (!parent || (!anchors.top && !anchors.bottom)) return undefined;
  const size = areaOf(node.rect);
  if (holder) {
    const box = holder.node;
    const outer = box.clip.scroller?.live.scrollRoom ?? page.scrollRoom;
    // In a box that is all on screen at once, there is nothing to stick through.
    const isScrolledPast = heightOf(box.rect) > page.height && scrollable(outer) > MIN_SCROLL;
    const hasWayToGo = heightOf((/^t[hdr]/.test(node.tag) ? box : parent).rect) - heightOf(node.rect) > MIN_SCROLL;
    if (!isScrolledPast || !hasWayToGo || scrollable(box.live.scrollRoom) > MIN_SCROLL) return undefined;
    const detail = `it does not stick: ${holder.declaration} on an ancestor makes that its scroller, and that never scrolls`;
    // A table that has to scroll sideways gives up its sticky head for that.
    return { node, other: box, detail, size, ...byComparison((box.live.travel?.x ?? 0) <= ROUNDING) };
  }
  const isHeader =
    anchors.top &&
    node.rect.top < HEADER.top &&
    widthOf(node.rect) >= page.width * HEADER.width &&
    barEdge(page, node) === 'top';
  const isTight =
    heightOf(parent.rect) - heightOf(node.rect) <= ROUNDING && !parent.pinned && !/^t[hdr]/.test(node.tag);
  if (!isHeader || !isTight || scrollable(page.scrollRoom) < page.height) return undefined;
  return {
    node,
    other: parent,
    detail: 'it does not stick: it cannot leave its parent, which is no taller than itself',
    size,
  };
}

/** A menu in the flow may be a side bar's. One that used to float has lost its position. */
function judgeMenu(page: MeasuredPage, node: Measured): Fault[] {
  const hasRole = node.role === 'popup' && node.live.popup === 'menu';
  const isMenu = hasRole || (isNamedMenu(node) && !chain(node).slice(0, 2).some(isOutOfFlow));
  if (!isMenu || !node.hasContent || popupsOf(page).has(node)) return [];
  const detail = 'it no longer floats, so it pushes the page as it opens';
  return [{ node, detail, size: heightOf(node.rect), ...byComparison(false, hasRole ? 1 : 13) }];
}

/** What is placed from a box further out may be meant to lie beside the card that it is written in, unless it lay within before. */
function judgeAbsolute(page: MeasuredPage, node: Measured): Fault[] {
  if (node.position !== 'absolute' || !node.hasContent || node.moving || node.role === 'popup') return [];
  const card = chain(node)
    .slice(1)
    .find((at) => at.position !== 'static' || at.transformed || (at.edged && !at.inline));
  if (!card?.parent || card.position !== 'static' || card.transformed || isOffScreen(node, page)) return [];
  const size = overhang(node.rect, card.rect);
  if (size < MIN_STRAY || node.live.anchors.scripted) return [];
  const detail = `it now lies ${px(size)} outside the box that it is written in, which is not positioned`;
  const remedies = () => [add(card, { position: 'relative' }, 'is not positioned')];
  return [{ node, other: card, detail, size, saysWhy: true, remedies, ...byComparison(false, 7) }];
}

/** `fixed` or `sticky` that an ancestor defeats, or `absolute` that has lost its box. */
export const brokenPosition = defineRule({
  kind: 'broken-position',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  explainsInside: true,
  find: (page) => [
    ...page.nodes
      .filter((node) => node.pinned === node && !isEmpty(node.rect) && (node.hasContent || node.filled) && !node.moving)
      .flatMap((node) => (node.position === 'fixed' ? judgeFixed(page, node) : judgeSticky(page, node)) ?? []),
    ...page.nodes.flatMap((node) => [...judgeMenu(page, node), ...judgeAbsolute(page, node)]),
  ],
  remedies: unhold,
});
