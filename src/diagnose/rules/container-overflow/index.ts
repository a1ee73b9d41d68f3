import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { screenOf } from '../../../layout/tree.js';
import { ROUNDING } from '../../../util/geometry.js';
import { judgeCut } from '../../cuts.js';
import { forOverflow } from '../../fixes/remedies/index.js';
import { defineRule, type Fault } from '../../rule.js';
import { findSpills } from './drawn.js';
import { findProtrusions, judgeStretched } from './protrusions.js';
import { judgeStart, judgeTop } from './starts.js';
import { judgeKnob, judgeProgress } from './tracks.js';

function judgeNode(page: MeasuredPage, node: Measured): Fault | undefined {
  if (node.role === 'media') return judgeCut(node);
  return (
    (node.children.length === 1 ? (judgeKnob(node) ?? judgeProgress(node)) : undefined) ??
    judgeTop(page, node) ??
    judgeStart(page, node) ??
    judgeStretched(page, node) ??
    (node.distorted ? undefined : judgeCut(node))
  );
}

/** In-flow content that visibly spills out of the box drawn around it. */
export const containerOverflow = defineRule({
  kind: 'container-overflow',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  find: (page) => [
    ...findSpills(page),
    ...page.nodes.flatMap((node) => judgeNode(page, node) ?? []),
    ...findProtrusions(page),
  ],
  askedBy: /^(margin|inset|transform|translate|position)$/,
  remedies: forOverflow,
  // On a page that cannot scroll, a box that grows past the screen only moves the loss to its other end.
  isCured: ({ rect, clip }, _, page) =>
    !page.locked || !!clip.scroller || rect.bottom <= screenOf(page).bottom + ROUNDING,
});
