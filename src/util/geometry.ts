/** Edges in CSS px. */
export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** `[x, y, width, height]` in CSS px from the page's corner. */
export type Box = [x: number, y: number, width: number, height: number];

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

/** Layout works in fractions of a px, so edges this close are the same edge. */
export const SUBPIXEL = 0.5;
/** Two lengths that were rounded apart differ by up to this many px. */
export const ROUNDING = 1;

export const EVERYWHERE: Rect = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };

export const NOWHERE: Rect = { left: 0, top: 0, right: 0, bottom: 0 };

export const widthOf = (rect: Rect): number => rect.right - rect.left;
export const heightOf = (rect: Rect): number => rect.bottom - rect.top;
export const isEmpty = (rect: Rect): boolean => widthOf(rect) <= 0 || heightOf(rect) <= 0;
export const areaOf = (rect: Rect): number => (isEmpty(rect) ? 0 : widthOf(rect) * heightOf(rect));

export const middleOf = (rect: Rect): Point => ({ x: (rect.left + rect.right) / 2, y: (rect.top + rect.bottom) / 2 });

export function intersect(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function union(a: Rect, b: Rect): Rect {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

export function shift(rect: Rect, { x, y }: Point): Rect {
  return { left: rect.left + x, top: rect.top + y, right: rect.right + x, bottom: rect.bottom + y };
}

export function grow(rect: Rect, x: number, y = x): Rect {
  return { left: rect.left - x, top: rect.top - y, right: rect.right + x, bottom: rect.bottom + y };
}

export function toBox(rect: Rect): Box {
  // `+ 0` turns -0 into 0.
  return [rect.left, rect.top, widthOf(rect), heightOf(rect)].map((value) => Math.round(value) + 0) as Box;
}

export function toRect([x, y, width, height]: Box): Rect {
  return { left: x, top: y, right: x + width, bottom: y + height };
}

/** A rectangle that lies in `from`, where it lies once `from` is stretched onto `to`. */
export function project(rect: Rect, from: Rect, to: Rect): Rect {
  const x = (at: number) => to.left + ((at - from.left) * widthOf(to)) / widthOf(from);
  const y = (at: number) => to.top + ((at - from.top) * heightOf(to)) / heightOf(from);
  return { left: x(rect.left), top: y(rect.top), right: x(rect.right), bottom: y(rect.bottom) };
}

export const rectOf = ({ width, height }: Size): Rect => ({ left: 0, top: 0, right: width, bottom: height });

/** So much of the screen is as good as all of it. */
const WHOLE_SHARE = 0.9;

export const covers = (rect: Rect, screen: Rect): boolean =>
  areaOf(intersect(rect, screen)) >= areaOf(screen) * WHOLE_SHARE;
