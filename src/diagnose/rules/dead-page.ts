import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, holds, isControl, isOutOfFlow, screenOf } from '../../layout/tree.js';
import { intersect, isEmpty, ROUNDING } from '../../util/geometry.js';
import { letClicksThrough } from '../fixes/remedies/stacking.js';
import { onlyToConfirm, replace } from '../fixes/remedy.js';
import { fillsScreen, modalOf, popupsOf } from '../layers.js';
import { defineRule, type Fault } from '../rule.js';

const MAX_CONTROLS = 60;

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
  return cover && fillsScreen(page, cover) && !cover.filled && !cover.hasContent
    ? [cover, 'it is an unseen cover over the page']
    : undefined;
}

function findDead(page: MeasuredPage): Fault[] {
  const isOnScreen = ({ rect, clip }: Measured) => !isEmpty(intersect(intersect(rect, clip.rect), screenOf(page)));
  const controls = page.nodes.filter((node) => isControl(node) && isOnScreen(node)).slice(0, MAX_CONTROLS);
  const [first] = controls;
  const [node, why] = (first && blockerOf(page, first)) ?? [];
  if (!node || popupsOf(page).size || modalOf(page) || !controls.every((control) => blockerOf(page, control)))
    return [];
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
