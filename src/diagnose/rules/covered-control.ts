import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import {
  branch,
  holds,
  isControl,
  isFrosted,
  isOutOfFlow,
  isScreenTall,
  overhang,
  perPage,
  sameBox,
} from '../../layout/tree.js';
import { ROUNDING } from '../../util/geometry.js';
import { groupBy } from '../../util/group-by.js';
import { plural } from '../../util/text.js';
import { isBackgroundControl } from '../controls.js';
import { forCover, inTurn } from '../fixes/remedies/index.js';
import { letClicksThrough, levelAgainst, raise } from '../fixes/remedies/stacking.js';
import { type Remedy, replace } from '../fixes/remedy.js';
import {
  barEdge,
  barsOf,
  isBackdrop,
  isInDialog,
  isShutOut,
  isVeil,
  modalOf,
  popupAround,
  popupsOf,
  shadesOf,
  staysUnder,
} from '../layers.js';
import { byComparison, defineRule, editionFor, type Fault } from '../rule.js';

/** A library's dialogs start at this z-index. To raise one would put it over its own menus, and leave the others as they are. */
const LIBRARY_LEVEL = 1000;

/** A dialog's backdrop lies on top of it, and nothing that could have been opened over it takes clicks. */
function isUnderOwnBackdrop(page: MeasuredPage, control: Measured, cover: Measured): boolean {
  const backdrop = branch(cover, control).find((node) => isBackdrop(page, node));
  return isInDialog(control) && backdrop !== undefined && !backdrop.hasContent && !hasLayerInUse(page);
}

const hasLayerInUse = perPage((page) => page.nodes.some((node) => node.cover === null && popupAround(page, node)));

function isByDesign(page: MeasuredPage, control: Measured, cover: Measured): boolean {
  if (isUnderOwnBackdrop(page, control, cover)) return false;
  if (isBackgroundControl(page, control) && branch(cover, control).some(({ hasText }) => hasText)) return true;
  const [modal, popup] = [modalOf(page), popupAround(page, control)];
  // A modal is meant to cover all controls but its own.
  if (modal?.live.modal && !holds(modal, control)) return true;
  const above = branch(cover, control);
  const bar = above.findLast((node) => barsOf(page).includes(node));
  // What scrolls with the page is not meant to pass over its header.
  const header = barsOf(page).find((at) => holds(at, control) && at.pinned === at && barEdge(page, at) === 'top');
  const isOfPage = (node: Measured) =>
    node.position !== 'fixed' && !popupsOf(page).has(node) && !barsOf(page).includes(node);
  if (header && !modal && page.scrollRoom.up > 0 && !holds(header, cover) && above.every(isOfPage)) return false;
  // No bar is meant to lie on an open dialog.
  if (bar && popup?.live.modal && !holds(popup, bar)) return false;
  // Everything else can be scrolled out from under a bar, but not what starts there.
  if (bar && !modal && !above.some((node) => popupsOf(page).has(node))) {
    const isTuckedAway = !popup && !control.live.hasFocus && branch(control, cover).some(isOutOfFlow);
    return !staysUnder(page, control, control.rect, bar) || isTuckedAway;
  }
  // Nothing of the page is meant to lie on an open menu.
  if (popup && !holds(popup, cover) && !popupAround(page, cover) && !above.some((node) => node.pinned === node))
    return false;
  // Colliding controls are the overlap rule's; a link over a card is how whole cards are made clickable.
  if (above.some((node) => node.role === 'popup' || popupsOf(page).has(node) || isControl(node))) return true;

  const pinned = above.findLast((node) => node.pinned === node || isBackdrop(page, node));
  // An empty layer is a fault, unless it is there to close an open menu when it is clicked.
  if (pinned) return pinned.hasContent || pinned.filled || popupsOf(page).size > 0;
  const drawer = control.pinned;
  // A drawer that waits under the page until the page slides away.
  if (drawer && above.some((node) => node.filled && node.hasContent && overhang(drawer.rect, node.rect) <= ROUNDING))
    return true;
  const below = branch(control, cover);
  // An open panel with controls of its own, or the top one of a stack of slides.
  const isPanel = above.some((node) => (isOutOfFlow(node) || node.shadowed) && node.hasControl && node.filled);
  const isStack = above.some(
    (upper) => upper.hasContent && below.slice(1).some((lower) => sameBox(upper, lower) && isOutOfFlow(lower)),
  );
  // With a spinner or a message on it, a veil says that its box is busy.
  const isBusy = above.some((node) => (isVeil(node) && node.children.length > 0) || shadesOf(page).includes(node));
  return (
    isPanel ||
    isStack ||
    isBusy ||
    above.some((node) => node.hasText && isFrosted(node)) ||
    below.some((node) => node.moving)
  );
}

/** What opens over the page, or stays while the page scrolls under it, covers other controls from one look to the next. */
function isPassing(page: MeasuredPage, control: Measured, cover: Measured): boolean {
  const scrollsUnder = cover.pinned && cover.pinned !== control.pinned && control.pinned?.position !== 'fixed';
  const popup = popupAround(page, cover);
  // A toast has its place, which is meant to be clear of the bar at the bottom.
  const isToastOnBar = !!popup && !popup.live.popup && !!control.pinned && barEdge(page, control.pinned) === 'bottom';
  return (
    !!modalOf(page) ||
    (!!popup && !isToastOnBar) ||
    (!!scrollsUnder && !!cover.pinned && !isScreenTall(cover.pinned, page))
  );
}

function findCovered(page: MeasuredPage): Fault[] {
  const covered = page.nodes.flatMap((node) => {
    const { cover } = node;
    // Words that run both ways put the pieces of an inline box in another order.
    if (!cover || (cover.inline && holds(cover, node))) return [];
    const isPlain = !isByDesign(page, node, cover);
    const other = branch(cover, node).findLast((at) => isOutOfFlow(at) || at.pinned === at) ?? cover;
    // Controls of one layer that collide are the overlap rule's.
    const isOfOtherLayer = !isControl(cover) || cover.pinned !== node.pinned;
    return isPlain || (isOfOtherLayer && !isPassing(page, node, cover)) ? { node, cover, other, isPlain } : [];
  });
  return [...groupBy(covered, ({ other, isPlain }) => `${other.index} ${isPlain}`).values()].map(
    ([{ node, cover, other, isPlain }, ...more]) => {
      const what = isUnderOwnBackdrop(page, node, cover)
        ? 'the backdrop, which lies over its dialog'
        : holds(other, node)
          ? 'a layer of its ancestor'
          : other.filled || other.hasContent
            ? 'another element'
            : 'an invisible element';
      const detail = `clicks on it ${isPlain ? '' : 'now '}land on ${what}${more.length ? `, which covers ${plural(more.length, 'more control')}` : ''}`;
      return {
        node,
        other,
        intruder: other,
        detail,
        size: more.length + 1,
        ...byComparison(isPlain, popupAround(page, cover) ? 7 : isControl(cover) ? 4 : 3),
      };
    },
  );
}

/** A part of the page that an open dialog's backdrop has left uncovered. A header may be meant to stay above a drawer's. */
function findUncovered(page: MeasuredPage): Fault[] {
  const dialog = [...popupsOf(page)].findLast(({ live }) => live.popup === 'dialog');
  const control = dialog && page.nodes.find((node) => node.cover === null && isShutOut(page, node));
  const node = control && branch(control, dialog).findLast((at) => at.position !== 'static');
  if (!node) return [];
  const backdrop = page.nodes.findLast(
    (at) => at.filled && isBackdrop(page, at) && !holds(at, node) && overhang(control.rect, at.rect) <= 0,
  );
  const isAtSide = dialog.rect.left <= ROUNDING || dialog.rect.right >= page.width - ROUNDING;
  const isPlain =
    !isAtSide &&
    !!backdrop &&
    backdrop.live.css('pointer-events') !== 'none' &&
    barsOf(page).some((bar) => holds(bar, control));
  const withBackdrop = (remedy: Remedy) =>
    backdrop && !holds(remedy.node, backdrop) ? { ...remedy, also: [backdrop] } : remedy;
  return [
    {
      node,
      other: dialog,
      detail: `it ${isPlain ? '' : 'now '}lies above the backdrop of the open dialog`,
      size: Number(isPlain),
      ...byComparison(isPlain, editionFor(dialog, 3)),
      remedies: () => {
        const level = Math.min(levelAgainst(dialog, node), levelAgainst(backdrop ?? dialog, node));
        return level >= LIBRARY_LEVEL && barEdge(page, node)
          ? [replace(node, 'z-index', String(level - 1))]
          : raise({ node: dialog, other: node }, page).map(withBackdrop);
      },
    },
  ];
}

/** A control whose clicks land on something else. */
export const coveredControl = defineRule({
  kind: 'covered-control',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  find: (page) => [...findCovered(page), ...findUncovered(page)],
  remedies: inTurn(letClicksThrough, forCover),
  isCured: (node) => node.cover === null || !isControl(node),
});
