// What several rules need to know of a control's looks.
import type { Measured, MeasuredPage } from '../layout/measurements.js';
import { chain, isControl, isOutOfFlow, overhang, sameBox } from '../layout/tree.js';
import { heightOf, intersect, isEmpty, middleOf, ROUNDING } from '../util/geometry.js';
import { only } from '../util/only.js';

/** A longer text is a card's, however it is clicked. */
const MAX_LABEL = 40;
/** A label or a control holds its text within so many levels. */
export const LABEL_DEPTH = 3;

/** A field, or a button or link that is drawn as a box. */
export const isBoxedControl = (node: Measured): boolean =>
  isControl(node) && node.edged && !node.inline && !node.distorted;

/** The one text of a control, if it has just one and that is short. */
export function labelOfControl({ nodes }: MeasuredPage, control: Measured): Measured | undefined {
  if (!control.hasText || control.role === 'field' || control.end - control.index > MAX_LABEL) return undefined;
  const label = only(nodes.slice(control.index, control.end).filter(({ lines }) => lines.length));
  return label && label.text.length <= MAX_LABEL ? label : undefined;
}

/** Runs of one line have the same top, but for a few px. */
export const lineCountOf = ({ lines }: Measured): number =>
  lines.filter((line, at) => !at || line.top >= middleOf(lines[at - 1] ?? line).y).length;

export const shareLine = (a: Measured, b: Measured): boolean => heightOf(intersect(a.rect, b.rect)) > ROUNDING;

/** All of it is inside the boxes that clip it. */
export const isWhole = ({ rect, clip }: Measured): boolean => !isEmpty(rect) && overhang(rect, clip.rect) <= ROUNDING;

/** A button or a link that is only a picture. */
export const isPictureControl = ({ nodes }: MeasuredPage, node: Measured): boolean =>
  !node.hasText && isControl(node) && nodes.slice(node.index, node.end).some(({ tag }) => tag === 'img');

/** One that was laid behind all else of a box, as a banner's is. */
export const isBackgroundControl = (page: MeasuredPage, node: Measured): boolean =>
  chain(node).some((at) => isOutOfFlow(at) && sameBox(at, node) && !!at.parent?.hasText && sameBox(at.parent, at)) &&
  isPictureControl(page, node);
