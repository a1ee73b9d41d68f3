import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { ink, isControl, overhang, rowMates } from '../../layout/tree.js';
import { heightOf } from '../../util/geometry.js';
import { isBoxedControl, isWhole, labelOfControl, lineCountOf } from '../controls.js';
import { breakRows } from '../fixes/remedies/rows.js';
import { add } from '../fixes/remedy.js';
import { defineRule, type Fault } from '../rule.js';

function judgeControl(page: MeasuredPage, control: Measured): Fault | undefined {
  const label = labelOfControl(page, control);
  if (!label || lineCountOf(label) < 2 || !isWhole(control)) return undefined;
  // A link in a sentence or in a column wraps as any text does.
  const isInRow = [control, control.parent].some((at) => at && rowMates(at).some(({ hasControl }) => hasControl));
  const isEntry =
    control.role === 'link' &&
    [control.parent, control.parent?.parent].some((at) => at?.tag === 'li' && !rowMates(at).length);
  if ((isEntry || !isBoxedControl(control)) && !(isInRow && control.live.inBar)) return undefined;
  const detail = `its label now takes ${lineCountOf(label)} lines`;
  // A button that stands alone, and has grown with its label, is out of line with nothing.
  const isSlight = !isInRow && label.lines.every((line) => overhang(ink(line), control.rect) <= 0);
  return { node: control, detail, size: heightOf(control.rect), onlyIfPassing: true, isSlight };
}

/** The label of a button, a tab or a bar's link that no longer fits on one line. */
export const wrappedLabel = defineRule({
  kind: 'wrapped-label',
  category: 'polish',
  scope: 'element',
  variesWithWidth: true,
  askedBy: /^white-space$/,
  find: (page) => page.nodes.flatMap((node) => (isControl(node) && judgeControl(page, node)) || []),
  remedies: (fault, page) => [
    ...breakRows(fault, page),
    add(fault.node, { 'white-space': 'nowrap' }, 'lets its label wrap'),
  ],
});
