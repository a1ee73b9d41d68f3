import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, holds, isControl, isOutOfFlow, perPage, screenOf } from '../../layout/tree.js';
import { intersect, isEmpty, middleOf, NOWHERE, ROUNDING } from '../../util/geometry.js';
import { memoize } from '../../util/memoize.js';
import { outlineOf } from '../extents.js';
import { letClicksThrough } from '../fixes/remedies/stacking.js';
import { onlyToConfirm, replace } from '../fixes/remedy.js';
import { fillsScreen, isBackdrop, modalOf, popupsOf } from '../layers.js';
import { defineRule, type Fault } from '../rule.js';

const MAX_CONTROLS = 60;

/** A tint with no dialog, picture or spinner above it. */
const isBareBackdrop = perPage((page) =>
  memoize((cover: Measured) => {
    if (cover.solid || cover.children.length || cover.live.hasPseudoLayer) return false;
    const shownOf = (at: Measured) => intersect(outlineOf(page, at) ?? NOWHERE, screenOf(page));
    const layers = page.nodes.filter(
      (at) => !holds(at, cover) && !isEmpty(shownOf(at)) && (isOutOfFlow(at) || at.live.css('z-index') !== 'auto'),
    );
    const orderOn = (at: Measured) => page.layering(cover, at, middleOf(shownOf(at)));
    // A control under it is asked about last, to be sure that the questions had not run out.
    const control = page.nodes.find((at) => at.cover === cover && !isEmpty(shownOf(at)));
    return layers.every((at) => orderOn(at) !== 'behind') && !!control && orderOn(control) === 'tints';
  }),
);

/** What keeps a control from being clicked, with its words. */
function blockerOf(page: MeasuredPage, control: Measured): [node: Measured, why: string] | undefined {
  const inert = chain(control).findLast(({ live }) => live.inert);
  if (inert) return [inert, 'it is inert'];
  if (control.live.css('pointer-events') === 'none') {
    const outermost = chain(control).findLast(
      ({ live }, at, path) =>
        path.slice(0, at).every((inner) => inner.live.css('pointer-events') === 'none') &&
        live.css('pointer-events') === 'none',
    );
    return outermost && outermost !== control ? [outermost, 'it has pointer-events: none'] : undefined;
  }
  const cover = control.cover && chain(control.cover).findLast((at) => isOutOfFlow(at) && !holds(at, control));
  if (!cover || !fillsScreen(page, cover) || cover.hasContent) return undefined;
  if (!cover.filled) return [cover, 'it is an unseen cover over the page'];
  return isBackdrop(page, cover) && isBareBackdrop(page)(cover)
    ? [cover, 'it is a backdrop with nothing on it']
    : undefined;
}

function findDead(page: MeasuredPage): Fault[] {
  if (popupsOf(page).size) return [];
  const isOnScreen = ({ rect, clip }: Measured) => !isEmpty(intersect(intersect(rect, clip.rect), screenOf(page)));
  const controls = page.nodes.filter((node) => isControl(node) && isOnScreen(node)).slice(0, MAX_CONTROLS);
  const [first] = controls;
  const [node, why] = (first && blockerOf(page, first)) ?? [];
  if (!node || (modalOf(page) ?? node) !== node || !controls.every((control) => blockerOf(page, control))) return [];
  // A page that is busy may shut itself for a while, and says so.
  if (page.nodes.some((at) => at.pinned === at && at.hasContent && fillsScreen(page, at) && !at.hasControl)) return [];
  const isLong = page.nodes.some(({ rect, clip }) => !clip.y && rect.bottom > screenOf(page).bottom + ROUNDING);
  const lock = page.locked && isLong ? '. The page is still locked against scrolling too' : '';
  return [{ node, detail: `nothing takes a click, and no dialog is open: ${why}${lock}`, size: 1 }];
}

/** Nothing takes a click, and no dialog is open. */
export const deadPage = defineRule({
  kind: 'dead-page',
  category: 'behaviour',
  scope: 'element',
  variesWithWidth: false,
  find: findDead,
  remedies(fault, page) {
    const { node } = fault;
    // A script has most often left it so, which no style should paper over.
    if (node.live.css('pointer-events') === 'none') return onlyToConfirm([replace(node, 'pointer-events', 'auto')]);
    return node.live.inert ? [] : letClicksThrough({ ...fault, other: node }, page);
  },
});
