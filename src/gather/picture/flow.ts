// Pictures are planned as if every page were written like English: from its top left corner, growing downwards.
import type { Rect } from '../../util/geometry.js';

/** How a page is written. */
export interface Flow {
  /** Its lines are columns, so it grows sideways. */
  vertical: boolean;
  /** It starts at its right edge, and what lies further left has a negative x. */
  fromRight: boolean;
  fromBottom: boolean;
}

export function flowOf({ writingMode, direction }: { writingMode: string; direction: string }): Flow {
  const vertical = /^(vertical|sideways)/.test(writingMode);
  const rtl = direction === 'rtl';
  return {
    vertical,
    fromRight: vertical ? writingMode.endsWith('rl') : rtl,
    fromBottom: vertical && rtl !== (writingMode === 'sideways-lr'),
  };
}

function mirror({ fromRight, fromBottom }: Flow, rect: Rect): Rect {
  return {
    ...rect,
    ...(fromRight && { left: -rect.right, right: -rect.left }),
    ...(fromBottom && { top: -rect.bottom, bottom: -rect.top }),
  };
}

const turn = ({ vertical }: Flow, rect: Rect): Rect =>
  vertical ? { left: rect.top, top: rect.left, right: rect.bottom, bottom: rect.right } : rect;

/** A rectangle of the page, as it would lie in English. */
export const upright = (flow: Flow, rect: Rect): Rect => turn(flow, mirror(flow, rect));

/** Undoes `upright`. */
export const onPage = (flow: Flow, rect: Rect): Rect => mirror(flow, turn(flow, rect));
