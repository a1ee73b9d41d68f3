import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { branch, holds, isControl, isOutOfFlow, overhang, perPage, sameBox } from '../../layout/tree.js';
import { ROUNDING } from '../../util/geometry.js';
import { plural } from '../../util/text.js';
import { forCover, inTurn } from '../fixes/remedies/index.js';
import { letClicksThrough } from '../fixes/remedies/stacking.js';
import { barEdge, barsOf, isBackdrop, isInDialog, modalOf, popupAround, popupsOf, staysUnder } from '../layers.js';
import { defineRule, type Fault } from '../rule.js';

/** A dialog's backdrop lies on top of it, and nothing that could have been opened over it takes clicks. */
function isUnderOwnBackdrop(page: MeasuredPage, control: Measured, cover: Measured): boolean {
  const backdrop = branch(cover, control).find((node) => isBackdrop(page, node));
  return isInDialog(control) && backdrop !== undefined && !backdrop.hasContent && !hasLayerInUse(page);
}

const hasLayerInUse = perPage((page) => page.nodes.some((node) => node.cover === null && popupAround(page, node)));

function isByDesign(page: MeasuredPage, control: Measured, cover: Measured): boolean {
  if (isUnderOwnBackdrop(page, control, cover)) return false;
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
  // Everything else can be scrolled out from under a bar, but not what starts there.
  if (bar && !modal && !above.some((node) => popupsOf(page).has(node)))
    return !staysUnder(page, control, control.rect, bar) || (!popup && branch(control, cover).some(isOutOfFlow));
  // Nothing of the page is meant to lie on an open menu.
  if (popup && !holds(popup, cover) && !popupAround(page, cover) && !above.some((node) => node.pinned === node))
    return false;
  // Colliding controls are the overlap rule's; a link over a card is how whole cards are made clickable.
  if (above.some((node) => node.role === 'popup' || isControl(node))) return true;

  const pinned = above.findLast((node) => node.pinned === node || isBackdrop(page, node));
  // An empty layer is a fault, unless it is there to close an open menu when it is clicked.
  if (pinned) return pinned.hasContent || pinned.filled || popupsOf(page).size > 0;
  const drawer = control.pinned;
  // A drawer that waits under the page until the page slides away.
  if (drawer && above.some((node) => node.filled && node.hasContent && overhang(drawer.rect, node.rect) <= ROUNDING))
    return true;
  const below = branch(control, cover);
  // An open panel with controls of its own, or the top one of a stack of slides.
  const isPanel = above.some((node) => isOutOfFlow(node) && node.hasControl && node.filled);
  const isStack = above.some(
    (upper) => upper.hasContent && below.slice(1).some((lower) => sameBox(upper, lower) && isOutOfFlow(lower)),
  );
  // A tint over one whole box, holding a spinner or a message, says that the box is busy.
  const isVeil = above.some(
    (node) => isOutOfFlow(node) && node.filled && node.children.length > 0 && node.parent && sameBox(node, node.parent),
  );
  return isPanel || isStack || isVeil || below.some((node) => node.moving);
}

function findCovered(page: MeasuredPage): Fault[] {
  const byCover = new Map<Measured, Fault>();
  for (const node of page.nodes) {
    const { cover } = node;
    if (!cover || isByDesign(page, node, cover)) continue;
    const other = branch(cover, node).findLast((at) => isOutOfFlow(at) || at.pinned === at) ?? cover;
    const fault = byCover.get(other) ?? { node, other, intruder: other, detail: '', size: 0 };
    const what = isUnderOwnBackdrop(page, node, cover)
      ? 'the backdrop, which lies over its dialog'
      : holds(other, node)
        ? 'a layer of its ancestor'
        : other.filled || other.hasContent
          ? 'another element'
          : 'an invisible element';
    fault.detail = `clicks on it land on ${what}${fault.size ? `, which covers ${plural(fault.size, 'more control')}` : ''}`;
    fault.size++;
    byCover.set(other, fault);
  }
  return [...byCover.values()];
}

/** A control whose clicks land on something else. */
export const coveredControl = defineRule({
  kind: 'covered-control',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  find: findCovered,
  remedies: inTurn(letClicksThrough, forCover),
  isCured: ({ cover }) => cover === null,
});
