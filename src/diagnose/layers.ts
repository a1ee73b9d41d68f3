// What lies over the page on purpose: bars that stay, and popups that come and go.
import type { Clip, Measured, MeasuredPage, ScrollRoom } from '../layout/measurements.js';
import { chain, holds, isOutOfFlow, levelOf, perPage, sameBox, screenOf } from '../layout/tree.js';
import {
  areaOf,
  covers,
  EVERYWHERE,
  heightOf,
  intersect,
  middleOf,
  type Rect,
  ROUNDING,
  widthOf,
} from '../util/geometry.js';
import { memoize } from '../util/memoize.js';
import { only } from '../util/only.js';

/** A bar is a band along an edge, by these shares of the screen. */
const BAND = { maxHeight: 1 / 3, minWidth: 1 / 2 };
const SIDEBAR = { minHeight: 0.7, maxWidth: 0.35 };
/** On a narrower screen, in px, a panel at the side is an open drawer. */
export const MIN_SIDEBAR_SCREEN = 700;
/** A floating bar keeps up to this many px from its edge. */
const EDGE_GAP = 24;

/** A popup's role is within this many levels of the box that positions it. */
const POSITIONER_DEPTH = 4;
const MENU_NAME = /(context|dropdown|popup)-?menu|autocomplete|suggestions|typeahead/i;
const MAX_BARS = 20;
const MIN_TABS = 3;
/** In px. */
const MAX_PEEK = 4;

/** As a side bar, a drawer or the pane beside them is. */
export const isPaneTall = (page: MeasuredPage, { rect }: Measured): boolean =>
  heightOf(rect) >= page.height * SIDEBAR.minHeight;

const isBand = (page: MeasuredPage, { rect }: Measured) =>
  heightOf(rect) < page.height * BAND.maxHeight && widthOf(rect) > page.width * BAND.minWidth;

const isHeldAtBottom = (page: MeasuredPage, node: Measured) =>
  node.pinned === node && node.rect.bottom >= screenOf(page).bottom - EDGE_GAP;

/** A phone's tab bar need not say that it is a `nav`. */
const isRowOfLinks = ({ children }: Measured) =>
  children.length >= MIN_TABS && children.every(({ role }) => role === 'link');

export function barEdge(page: MeasuredPage, node: Measured): 'top' | 'bottom' | 'side' | undefined {
  const { rect } = node;
  if (node.position === 'static' || node.position === 'relative' || node.live.popup === 'dialog') return undefined;
  const screen = screenOf(page);
  if (isBand(page, node)) {
    // Much is positioned near the top of a page, so one that scrolls along must say that it is a bar.
    if (rect.top <= (node.pinned ? screen.top : 0) + EDGE_GAP)
      return node.pinned === node || node.live.inBar ? 'top' : undefined;
    // One with buttons asks for an answer and then goes, as a cookie notice does.
    return isHeldAtBottom(page, node) && (node.live.inBar || isRowOfLinks(node)) ? 'bottom' : undefined;
  }
  const isTall = isPaneTall(page, node) && widthOf(rect) <= page.width * SIDEBAR.maxWidth;
  const fromStart = page.rightToLeft ? page.width - rect.right : rect.left;
  const isAtStart = fromStart >= -ROUNDING && fromStart <= EDGE_GAP;
  return isTall && isAtStart && page.width >= MIN_SIDEBAR_SCREEN && node.hasControl ? 'side' : undefined;
}

/** A header whose menu has been unfolded inside it covers the page on purpose. */
const isUnfolded = (page: MeasuredPage, bar: Measured) =>
  barEdge(page, bar) === 'top' &&
  [bar, ...bar.children].some(({ children }) =>
    children.some((at) => at.hasControl && !isOutOfFlow(at) && !at.role && at.live.opened),
  );

/** Headers, footers and sidebars. */
export const barsOf = perPage((page) =>
  page.nodes.filter((node) => node.hasContent && barEdge(page, node) && !isUnfolded(page, node)).slice(0, MAX_BARS),
);

/** Bands at the bottom that may be there only until they are answered. */
export const noticesOf = perPage((page) =>
  page.nodes
    .filter((node) => isHeldAtBottom(page, node) && node.hasContent && isBand(page, node) && !barEdge(page, node))
    .slice(0, MAX_BARS),
);

export const fillsScreen = (page: MeasuredPage, node: Measured): boolean => covers(node.rect, screenOf(page));

export const isDrawer = (page: MeasuredPage, node: Measured) =>
  isOutOfFlow(node) &&
  [node, ...node.children].some((at) => at.solid && sameBox(at, node)) &&
  node.hasControl &&
  !fillsScreen(page, node) &&
  isPaneTall(page, node) &&
  areaOf(intersect(node.rect, screenOf(page))) >= areaOf(node.rect) / 2;

/** An app that fills the screen may position its backdrop `absolute`. The open drawer beside it tells it from a hero's tint. */
const dimsForDrawer = (page: MeasuredPage, { position, filled, opacity, live, hasContent, parent }: Measured) =>
  position === 'absolute' &&
  filled &&
  !hasContent &&
  live.fillAlpha * opacity < 1 &&
  !!parent &&
  chain(parent)
    .slice(0, POSITIONER_DEPTH)
    .some(({ children }) => children.slice(0, MAX_BARS).some((at) => isDrawer(page, at) || at.live.popup === 'dialog'));

export const isBackdrop = (page: MeasuredPage, node: Measured): boolean =>
  isOutOfFlow(node) &&
  fillsScreen(page, node) &&
  (node.position === 'fixed' ||
    dimsForDrawer(page, node) ||
    page.nodes
      .slice(node.index, Math.min(node.end, node.index + POSITIONER_DEPTH))
      .some(({ isBareDialog }) => isBareDialog));

export const isNamedMenu = ({ solid, name }: Measured): boolean => solid && MENU_NAME.test(name);

/** A card among others, as in a masonry grid, is positioned like a menu but is none. */
function looksLikeMenu(node: Measured): boolean {
  if (!isOutOfFlow(node) || !node.hasText) return false;
  // A pane may be placed to fill its part of the page.
  if (node.parent && !isOutOfFlow(node.parent) && sameBox(node, node.parent)) return false;
  const siblings = node.parent?.children.slice(0, MAX_BARS) ?? [];
  // So is the marker that slides under a strip's tabs.
  const hasTwin = siblings.some(
    (other) =>
      other !== node && (isOutOfFlow(other) ? other.name === node.name : other.hasControl && sameBox(other, node)),
  );
  // One box may place it, and another in that draw it.
  const isRaised = [node, only(node.children)].some((at) => at?.filled && at.shadowed);
  // A card that is moved may be a slide, but a list under a bar's entry has only been nudged into place.
  const maySlide = node.moving && !(node.parent?.tag === 'li' && node.live.inBar);
  const isNamed = isNamedMenu(node) && node.position === 'absolute' && levelOf(node) > 0;
  const isMenu = isNamed || (isRaised && (node.hasControl || node.live.anchors.scripted || node.tag === 'ul'));
  return node.live.opened || (isMenu && !maySlide && !hasTwin);
}

/** A library's tooltip or menu with no role says what it is in its class, and a script places it. */
const isNamedPopup = (node: Measured) =>
  node.solid &&
  node.hasText &&
  /tooltip|popover|popper|popup|dropdown/i.test(node.name) &&
  chain(node)
    .slice(0, POSITIONER_DEPTH)
    .some((at) => isOutOfFlow(at) && at.live.anchors.scripted);

/** The open menus, tooltips and dialogs. */
export const popupsOf = perPage((page) => {
  const bars = new Set(barsOf(page));
  const floats = (node: Measured) => {
    // A library wraps a modal in its scrollers.
    const positioner = chain(node)
      .slice(0, node.live.modal ? Infinity : POSITIONER_DEPTH)
      .find(isOutOfFlow);
    // A sidebar's list often has the role of a menu.
    return positioner !== undefined && (node.live.popup === 'dialog' || !bars.has(positioner));
  };
  const isPopup = (node: Measured) =>
    node.live.popup ? node.hasContent && floats(node) : looksLikeMenu(node) && !bars.has(node);
  const popups = new Set<Measured>();
  for (const node of page.nodes) {
    const isFound = (node.role === 'popup' || isOutOfFlow(node)) && isPopup(node);
    if (
      isFound ||
      (isNamedPopup(node) &&
        !chain(node).some((at) => popups.has(at)) &&
        !node.children.some(({ role }) => role === 'popup'))
    )
      popups.add(node);
  }
  return popups;
});

export function popupAround(page: MeasuredPage, node: Measured): Measured | undefined {
  const popups = popupsOf(page);
  return popups.size ? chain(node).find((at) => popups.has(at)) : undefined;
}

export const isInDialog = (node: Measured): boolean => chain(node).some(({ live: { popup } }) => popup === 'dialog');

/** The topmost of what shuts the rest of the page out: a modal dialog, or a tinted backdrop. */
export const modalOf = perPage((page) =>
  page.nodes.findLast(
    (node) =>
      (node.role === 'popup' && node.live.modal && node.hasContent) ||
      (node.filled &&
        !node.solid &&
        isBackdrop(page, node) &&
        node.backdrop.pictured === (node.parent?.backdrop.pictured ?? false)),
  ),
);

/** An opaque layer that stands in for all of the page. */
const screenCoverOf = perPage((page) =>
  page.nodes.findLast(
    (node) =>
      node.position === 'fixed' && node.solid && node.hasContent && fillsScreen(page, node) && levelOf(node) > 0,
  ),
);

/** A loading screen. */
export const splashOf = (page: MeasuredPage): Measured | undefined =>
  [screenCoverOf(page)].find((layer) => !layer?.hasControl);

/** A tint over one whole box. */
export const isVeil = (node: Measured): boolean =>
  isOutOfFlow(node) && node.filled && !!node.parent && sameBox(node, node.parent);

/** A backdrop in pieces, one on each of an app's panes, which leaves the pane in use, or a drawer, uncovered. Some may be clear. */
export const shadesOf = perPage((page) => {
  const pieces = page.nodes.filter(
    (node) => isOutOfFlow(node) && !node.solid && !node.hasContent && !node.backdrop.pictured,
  );
  const tints = pieces.filter(isVeil);
  const area = tints.reduce((sum, { rect }) => sum + areaOf(intersect(rect, screenOf(page))), 0);
  const isDrawerOnTint = (node: Measured) =>
    tints.some((tint) => areaOf(intersect(tint.rect, node.rect)) > areaOf(node.rect) / 2) && isDrawer(page, node);
  const isShaded = area >= areaOf(screenOf(page)) / 2 && (tints.length > 1 || page.nodes.some(isDrawerOnTint));
  return isShaded ? pieces : [];
});

const panesAround = ({ scroller }: Clip): Measured[] => (scroller ? [scroller, ...panesAround(scroller.clip)] : []);

/** A sticky box that has reached its place on the screen, and keeps it as the page goes on. */
function isStuck(page: MeasuredPage, { rect, clip, live }: Measured): boolean {
  const { up } = page.scrollRoom;
  return up > 0 && !clip.scroller && Math.abs(rect.top - up - parseFloat(live.css('top'))) <= ROUNDING;
}

/** Whether no scrolling brings `rect`, a part of `node`, out from under `bar`. */
export function staysUnder(page: MeasuredPage, node: Measured, rect: Rect, bar: Measured): boolean {
  const rooms = panesAround(node.innerClip)
    .filter((pane) => bar.pinned ?? !holds(pane, bar))
    .map(({ live }) => live.scrollRoom);
  const isHeld = !!node.pinned && (node.pinned.position === 'fixed' || isStuck(page, node.pinned));
  if (bar.pinned && !isHeld) rooms.push(page.scrollRoom);
  const { y } = middleOf(rect);
  const room = (way: keyof ScrollRoom) => rooms.reduce((sum, at) => sum + at[way], 0);
  const [highest, lowest] = [y - room('down'), y + room('up')];
  const screen = bar.pinned ? screenOf(page) : EVERYWHERE;
  const [top, bottom] = [Math.max(highest, screen.top), Math.min(lowest, screen.bottom)];
  return top <= bottom && top >= bar.rect.top && bottom <= bar.rect.bottom;
}

/** What is open over a backdrop. On a narrow screen that may be a drawer with no role. */
const dialogsOf = perPage((page) => {
  if (!modalOf(page)) return [];
  const named = [...popupsOf(page)].filter(({ live }) => live.popup === 'dialog');
  return named.length || page.width >= MIN_SIDEBAR_SCREEN ? named : page.nodes.filter((node) => isDrawer(page, node));
});

/** It is laid out in a page that a menu as large as the screen, as a phone's is, lies over. */
function isUnderSheet(page: MeasuredPage, node: Measured): boolean {
  const sheet = screenCoverOf(page);
  if (!sheet?.hasControl || holds(sheet, node) || holds(node, sheet)) return false;
  const level = Math.min(...chain(sheet).map(levelOf).filter(Boolean));
  return !chain(node).some((at) => at.parent && isOutOfFlow(at) && levelOf(at) >= level);
}

/** Whether an open dialog, with its backdrop, keeps people from this element. */
export function isShutOut(page: MeasuredPage, node: Measured): boolean {
  if (isUnderSheet(page, node)) return true;
  const dialogs = dialogsOf(page);
  const isOfDialog = (dialog: Measured) =>
    holds(node, dialog) || holds(chain(dialog).findLast(isOutOfFlow) ?? dialog, node);
  return dialogs.length > 0 && !dialogs.some(isOfDialog) && !popupAround(page, node);
}

/** Parked to one side, as a closed drawer is, where no scrolling reaches. */
export function isOffScreen(node: Measured, page: MeasuredPage): boolean {
  const { rect, clip, pinned } = node;
  const reachable = pinned ? false : page.scrollsSideways || clip.x?.overflowX === 'scroll';
  // A closed panel may leave its border on the screen.
  const peek = isOutOfFlow(node) || pinned ? Math.min(MAX_PEEK, widthOf(rect) / 10) : 0;
  const [before, after] = [rect.right <= peek, rect.left >= page.width - peek];
  return page.rightToLeft ? after || (before && !reachable) : before || (after && !reachable);
}

/** A closed drawer that a negative margin has pulled out by all of its width. */
export const isPulledOut = (page: MeasuredPage, node: Measured): boolean =>
  node.hasControl &&
  node.nudge >= widthOf(node.rect) - ROUNDING &&
  (node.rect.left > page.width / 2 || node.rect.right < page.width / 2) &&
  isPaneTall(page, node);

/** What keeps a node from scrolling with its neighbours. A header that sticks lies where it was laid out until its pane is scrolled. */
export function pinOf(page: MeasuredPage, { pinned }: Measured): Measured | undefined {
  if (pinned?.position !== 'sticky' || !pinned.parent) return pinned;
  const { top, bottom, left, right } = pinned.live.anchors;
  const { up } = pinned.clip.scroller?.live.scrollRoom ?? page.scrollRoom;
  return top && !bottom && !left && !right && up <= 0 && !barsOf(page).includes(pinned)
    ? pinOf(page, pinned.parent)
    : pinned;
}

/** One that hides its scrollbar tells no travel. */
const isStill = perPage(() =>
  memoize(({ live: { travel } }: Measured) => !!travel && Math.max(travel.x, travel.y) <= ROUNDING),
);

/** The nearest pane that has somewhere to scroll to. Code samples and tables are wrapped in one whether they need it or not. */
export const movingPaneOf = (page: MeasuredPage, clip: Clip): Measured | undefined =>
  panesAround(clip).find((pane) => !isStill(page)(pane));
