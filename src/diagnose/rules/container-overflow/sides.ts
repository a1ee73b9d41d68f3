// What passes the side of a box.
import type { Measured } from '../../../layout/measurements.js';
import { blockOf, chain, isInSentence, px } from '../../../layout/tree.js';
import { type Culprit, describeOverflow } from '../../culprit.js';
import { type Fault } from '../../rule.js';

/** A border or a focus ring may stand this many px proud. */
export const TOLERANCE = 3;
/** Nobody sees a small step over an edge that is not drawn. */
export const UNDRAWN_SLACK = 16;

/** An undrawn box narrower than this holds an icon or a label, which is expected to stick out. */
export const MIN_UNDRAWN_WIDTH = 100;
/** Anything smaller is a rule, a dot or a track rather than a container. */
export const MIN_BOX = { width: 16, height: 12 };

/** Lines of code, and a table's columns, are meant to be scrolled to. */
export const isScrolledTo = (node: Measured, tags: RegExp): boolean =>
  node.innerClip.x?.overflowX === 'scroll' &&
  chain(isInSentence(node) ? blockOf(node) : node, node.innerClip.x.parent).some(({ tag }) => tags.test(tag));

export function pastSide(culprit: Culprit, box: Measured, past: number, boxIs: 'container' | 'parent'): Fault {
  const own = culprit.node === box;
  const detail = describeOverflow(culprit, `${px(past)} past its ${own ? 'own' : `${boxIs}'s`} edge`);
  return { node: culprit.node, other: own ? undefined : box, detail, size: past, direction: 'sideways' };
}
