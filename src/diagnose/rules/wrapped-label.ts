import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { cellOf, ink, isControl, overhang, rowMates } from '../../layout/tree.js';
import { heightOf, ROUNDING } from '../../util/geometry.js';
import { isBoxedControl, isWhole, labelOfControl, lineCountOf } from '../controls.js';
import { breakRows } from '../fixes/remedies/rows.js';
import { add } from '../fixes/remedy.js';
import { defineRule, type Fault } from '../rule.js';

function judgeControl(page: MeasuredPage, control: Measured): Fault | undefined {
  const label = labelOfControl(page, control);
  if (!label || lineCountOf(label) < 2 || !isWhole(control)) return undefined;
  // A link in a sentence or in a column wraps as any text does.
  const mates = [control, control.parent]
    .flatMap((at) => (at ? rowMates(at) : []))
    .filter(({ hasControl }) => hasControl);
  const isInBar = mates.length > 0 && control.live.inBar;
  const isEntry =
    control.role === 'link' &&
    [control.parent, control.parent?.parent].some((at) => at?.tag === 'li' && !rowMates(at).length);
  if ((isEntry || !isBoxedControl(control)) && !isInBar) return undefined;
  // A table's columns give way by wrapping what they hold.
  const isInCell = control.role === 'link' && !!cellOf(control);
  const detail = `its label now takes ${lineCountOf(label)} lines`;
  // A button that has grown with its label, alone or with all of its row, is out of line with nothing.
  const isLevel = mates.every(({ rect }) => Math.abs(heightOf(rect) - heightOf(control.rect)) <= ROUNDING);
  const isSlight = isLevel && !isInBar && label.lines.every((line) => overhang(ink(line), control.rect) <= 0);
  return {
    node: control,
    detail,
    size: heightOf(control.rect),
    onlyIfPassing: true,
    needsSameWidth: isInCell,
    isSlight: isSlight || isInCell,
  };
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
