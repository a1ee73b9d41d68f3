import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { holds, ink, isOutOfFlow, overhang, px, screenOf } from '../../layout/tree.js';
import {
  areaOf,
  EVERYWHERE,
  grow,
  heightOf,
  intersect,
  isEmpty,
  middleOf,
  type Rect,
  ROUNDING,
  union,
  widthOf,
} from '../../util/geometry.js';
import { isWhole } from '../controls.js';
import { MIN_CUT } from '../cuts.js';
import { endOfText, scrollerOf } from '../extents.js';
import { inTurn } from '../fixes/remedies/index.js';
import { missingAround } from '../fixes/remedies/missing.js';
import { fitScreen, pullInside, putBackAround, unclip } from '../fixes/remedies/placement.js';
import { breakRows } from '../fixes/remedies/rows.js';
import { raise } from '../fixes/remedies/stacking.js';
import { makeFit } from '../fixes/remedies/width.js';
import { inside } from '../fixes/remedy.js';
import { barEdge, fillsScreen, isBackdrop, popupsOf } from '../layers.js';
import { byComparison, defineRule, editionFor, type Fault } from '../rule.js';

/** A box that scrolls or clips inside a popup has about this much padding, in px, which may be cut unseen. */
const PADDING = 16;
/** A popup that shows less than this share of itself is closed, unless its button says otherwise. */
const MIN_SHOWN = 0.1;
/** A scroller as tall as this share of the screen is the page, which people do scroll. */
const PANE_SHARE = 0.6;
/** In px. A taller box holds more than a menu's button. */
const MAX_BUTTON = 64;
const SIDES = ['top', 'bottom', 'left', 'right'] as const;

interface Limit {
  rect: Rect;
  /** Absent for the screen. */
  by?: Measured;
}

/** The box around what a popup has to say. */
function messageOf(page: MeasuredPage, popup: Measured): Rect | undefined {
  const parts: Rect[] = [];
  for (let at = popup.index, node; at < popup.end && (node = page.nodes[at]); at++) {
    const isOwnLayer = node !== popup && popupsOf(page).has(node) && isOutOfFlow(node);
    if (isOwnLayer || node.overflowX !== 'visible' || node.overflowY !== 'visible') {
      const inset = node.role ? 0 : Math.min(PADDING, heightOf(node.rect) / 4, widthOf(node.rect) / 4);
      const [box, scroller] = [grow(node.rect, -inset), node.hasText && scrollerOf(node)];
      const bottom = scroller ? Math.min(box.bottom, endOfText(page, scroller)) : box.bottom;
      if (!isOwnLayer && node.hasContent) parts.push({ ...box, bottom });
      at = node.end - 1;
    } else parts.push(...node.lines.map(ink), ...(node.role === 'field' || node.role === 'button' ? [node.rect] : []));
  }
  return parts.length ? parts.reduce(union) : undefined;
}

/** An app fills the screen and scrolls in its panes, so nobody expects the page to scroll for the sake of a popup. */
function stretchesFrame({ nodes, height, scrollRoom }: MeasuredPage, popup: Measured): boolean {
  const isPane = (at: Measured) =>
    at.overflowY === 'scroll' && !at.pinned && heightOf(at.rect) >= height * PANE_SHARE && !holds(popup, at);
  const isAllForPopup = !scrollRoom.up && Math.abs(height + scrollRoom.down - popup.rect.bottom) <= PADDING;
  return isAllForPopup && nodes.some(isPane);
}

function limitsOn(page: MeasuredPage, popup: Measured): Limit[] {
  const { clip, pinned } = popup;
  const screen = screenOf(page);
  const limits: Limit[] = [
    { rect: { ...EVERYWHERE, left: clip.rect.left, right: clip.rect.right }, by: clip.x },
    { rect: { ...EVERYWHERE, top: clip.rect.top, bottom: clip.rect.bottom }, by: clip.y },
  ];
  const { scroller } = clip;
  if (scroller) {
    // A box that scrolls only because a menu is open in it gives no sign that it does.
    const fits = (child: Measured) => isOutOfFlow(child) || child.rect.bottom <= scroller.rect.bottom + ROUNDING;
    const isSmall = heightOf(scroller.rect) < page.height * PANE_SHARE;
    if (isSmall && scroller.children.every(fits))
      limits.push({ rect: { ...EVERYWHERE, bottom: scroller.rect.bottom }, by: scroller });
  } else if (pinned?.position === 'fixed' && !pinned.live.holder)
    limits.push({ rect: { ...screen, right: Math.max(page.width, page.fixedWidth) } });
  else {
    // It goes along with a header that sticks, so scrolling shows no more of it.
    const isOfHeader =
      !!pinned &&
      barEdge(page, pinned) === 'top' &&
      !!pinned.parent &&
      pinned.parent.rect.bottom > popup.rect.bottom + page.height / 2;
    const across = page.scrollsSideways
      ? page.rightToLeft
        ? { right: page.width }
        : { left: 0 }
      : { left: 0, right: page.width };
    const endsWithScreen = page.locked || isOfHeader || stretchesFrame(page, popup);
    limits.push({
      rect: { ...EVERYWHERE, ...across, top: 0, bottom: endsWithScreen ? screen.bottom : EVERYWHERE.bottom },
    });
  }
  return limits;
}

/** It opens under a row that clips it. A closed one would fit the box that it slides into, or be clipped by its own entry. */
function hangsFromRow({ rect, clip: { y: box }, parent, moving }: Measured): boolean {
  if (box?.overflowY !== 'hidden' || box === parent || !parent || moving || !isWhole(parent)) return false;
  const isUnderIt = rect.left >= box.rect.left - PADDING && rect.right <= box.rect.right + PADDING;
  return isUnderIt && heightOf(rect) > heightOf(box.rect) && Math.abs(rect.top - box.rect.bottom) <= PADDING;
}

/** Its button has the focus, which is all that opens a menu with no script. One that its own entry clips is closed. */
const isOpenedByFocus = ({ parent, clip, moving }: Measured) =>
  !!parent && !moving && clip.y !== parent && heightOf(parent.rect) <= MAX_BUTTON && parent.live.hasFocus;

function judgePopup(page: MeasuredPage, popup: Measured): Fault | undefined {
  const content = popup.distorted ? undefined : messageOf(page, popup);
  if (!content) return undefined;
  const limits = limitsOn(page, popup);
  const shown = limits.map(({ rect }) => rect).reduce(intersect, popup.rect);
  const isClosed =
    areaOf(shown) < Math.min(areaOf(popup.rect), areaOf(screenOf(page))) * MIN_SHOWN && !popup.live.opened;
  if (isClosed && !hangsFromRow(popup) && !isOpenedByFocus(popup)) return undefined;
  const cutBy = ({ rect }: Limit, side: (typeof SIDES)[number]) =>
    side === 'top' || side === 'left' ? rect[side] - content[side] : content[side] - rect[side];
  const [worst] = limits.toSorted((a, b) => overhang(content, b.rect) - overhang(content, a.rect));
  // A header slides one of its rows away to show another.
  const slides = (side: string) => side === 'top' && barEdge(page, popup) === 'top';
  const sides = worst ? SIDES.filter((side) => cutBy(worst, side) > MIN_CUT && !slides(side)) : [];
  // A sheet that is dragged up from the bottom is meant to be partly below the screen.
  const isSheet = popup.moving && popup.live.popup === 'dialog' && sides.join() === 'bottom' && !worst?.by;
  if (!worst || !sides.length || isSheet) return undefined;
  const lost = sides.map((side) => `${px(cutBy(worst, side))} at the ${side}`).join(' and ');
  const by = worst.by ? 'an ancestor that clips its overflow' : 'the edge of the screen';
  const detail = `${by} cuts off its content by ${lost}`;
  // What hangs from a popup that itself fits is the thing to move.
  const isCut = (at: Measured) => at.hasText && overhang(at.rect, worst.rect) > MIN_CUT;
  const node =
    (!isCut(popup) &&
      inside(page, popup).find((at) => isOutOfFlow(at) && at.clip.y === popup.innerClip.y && isCut(at))) ||
    popup;
  const direction = sides.some((side) => side === 'top' || side === 'bottom') ? undefined : 'sideways';
  return { node, other: worst.by, detail, size: overhang(content, worst.rect), direction };
}

/** A menu that ends below the screen, or starts above it. Scrolling the page may reach it, but it had no need of that before. */
function judgeLength(page: MeasuredPage, popup: Measured): Fault | undefined {
  const [content, screen] = [messageOf(page, popup), screenOf(page)];
  if (!content) return undefined;
  // What is drawn above the top of the page shows as a box with no lid.
  const isFrameCut = popup.solid && popup.rect.top < -MIN_CUT && content.top >= screen.top - MIN_CUT;
  const [below, above] = [content.bottom - screen.bottom, screen.top - (isFrameCut ? popup.rect : content).top];
  const [size, side] = below > MIN_CUT ? [below, 'bottom'] : [above, 'top'];
  const { scroller } = popup.clip;
  const isLayer = scroller?.pinned?.position === 'fixed' && fillsScreen(page, scroller) && side === 'bottom';
  const isOpen = popup.rect.top < screen.bottom && popup.rect.bottom > screen.top && (!scroller || isLayer);
  if (size <= MIN_CUT || !isOpen) return undefined;
  const detail = `it now runs ${px(size)} past the ${side} of the screen${scroller ? '' : ', and does not scroll'}`;
  const edition = side === 'top' ? (isFrameCut ? 12 : 10) : editionFor(popup, scroller ? 3 : 2);
  return { node: popup, detail, size, ...byComparison(false, edition) };
}

/** The page is dimmed and locked for a dialog that lies wholly outside the screen. */
function findLostDialog(page: MeasuredPage): Fault[] {
  const isOnScreen = (node: Measured) => !isEmpty(intersect(node.rect, screenOf(page)));
  const dialogs = page.nodes.filter((node) => node.role === 'popup' && node.hasText && node.live.modal);
  const shown = [...dialogs, ...popupsOf(page)].some(isOnScreen);
  const isDimmed = () => page.nodes.some((node) => node.filled && !node.hasContent && isBackdrop(page, node));
  const node = dialogs.find((dialog) => !dialog.moving && (page.locked || dialog.pinned));
  if (!node || shown || !isDimmed()) return [];
  const detail = 'the page is dimmed for it, but it lies wholly outside the screen';
  return [{ node, detail, size: areaOf(node.rect) }];
}

/** An open list that a dialog, from which it was opened, lies over. */
function findBuried(page: MeasuredPage): Fault[] {
  const popups = [...popupsOf(page)];
  const dialog = page.nodes.findLast(
    (node) => node.role === 'popup' && node.hasContent && node.live.popup === 'dialog',
  );
  return popups.flatMap((list) => {
    if (!dialog || holds(dialog, list) || list.live.popup !== 'menu' || !dialog.live.controls(list)) return [];
    const shared = intersect(list.rect, dialog.rect);
    const surface = page.nodes.slice(dialog.index, dialog.end).find(({ solid }) => solid) ?? dialog;
    if (isEmpty(shared) || page.layering(surface, list, middleOf(shared)) !== 'hides') return [];
    return { node: list, other: dialog, detail: 'it has opened behind its dialog', size: areaOf(shared) };
  });
}

/** The popup itself has room, and what it holds runs out of it. */
const fitContent = (fault: Fault, page: MeasuredPage) =>
  fault.direction && overhang(fault.node.rect, fault.node.clip.rect) <= 0 && fault.node.rect.right <= page.width
    ? makeFit(fault, page)
    : [];

/** An open menu, tooltip or dialog that is cut by an ancestor or the screen. */
export const clippedPopup = defineRule({
  kind: 'clipped-popup',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  explainsInside: true,
  find: (page) => [
    ...findLostDialog(page),
    ...findBuried(page),
    ...[...popupsOf(page)].flatMap((popup) => judgePopup(page, popup) ?? judgeLength(page, popup) ?? []),
  ],
  // To move a list away from the dialog that it lies behind is no repair.
  remedies: (fault, page) =>
    (fault.other?.role === 'popup' && !holds(fault.other, fault.node)
      ? raise
      : inTurn(unclip, missingAround, pullInside, putBackAround, fitScreen, breakRows, fitContent))(fault, page),
  // Beside the screen it would pass for a closed one, and inside a scroller for one that can be scrolled to.
  isCured(popup, _, page) {
    const { left = 0, right = 0 } = messageOf(page, popup) ?? {};
    return (
      (page.scrollsSideways && !popup.pinned) ||
      (left > -MIN_CUT && right < Math.max(page.width, page.fixedWidth) + MIN_CUT)
    );
  },
});
