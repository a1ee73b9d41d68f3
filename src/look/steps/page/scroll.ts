import { clientRect, nextFrame, screenRect } from '../../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import { selectorOf } from '../../../browser/page/selector.js';
import { findPane } from '../../../gather/picture/page/scrolling.js';
import { intersect, type Point } from '../../../util/geometry.js';
import { reach } from './reach.js';

/** Scrolling has stopped after `still` frames without it, and is waited for `most` frames at most. */
const FRAMES = { still: 4, most: 60 };
/** At the page's left edge, within this many px, the wheel meets no inner scroller. */
const MARGIN = 8;

/** Gives the selector of a box that hides the element and cannot be scrolled, if there is one. */
export function scrollIntoView(ref: Ref): string | null {
  const { cutBy } = reach(elementOf(ref), 'center');
  return cutBy ? selectorOf(cutBy) : null;
}

/** Where the wheel scrolls the page, or the pane that scrolls in its place. */
export function scrollCentre(): Point {
  const pane = findPane();
  const { left, top, right, bottom } = pane
    ? intersect(clientRect(pane), screenRect())
    : { ...screenRect(), right: MARGIN };
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** A wheel event scrolls on the compositor, some frames after it is acknowledged. */
export async function scrollingStopped(): Promise<void> {
  let stillFrames = 0;
  const moved = () => (stillFrames = 0);
  addEventListener('scroll', moved, true);
  for (let frames = 0; stillFrames++ < FRAMES.still && frames < FRAMES.most; frames++) await nextFrame();
  removeEventListener('scroll', moved, true);
}
