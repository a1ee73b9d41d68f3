// Where two pictures of one size differ.
import pixelmatch from 'pixelmatch';
import type { Point, Rect, Size } from '../util/geometry.js';
import { CELL, Cells } from './cells.js';
import { lenientlyUnlike } from './lenient.js';

/** RGBA, as a canvas and a decoded PNG both give it. */
export interface Pixels extends Size {
  data: Uint8Array | Uint8ClampedArray;
}

/** Of the distance from black to white. Two near whites, such as a card's and its page's, are further apart. */
const COLOUR_THRESHOLD = 0.012;
/** A stray pixel on a curve is no change. A full stop has more than this. */
const LEAST_PIXELS = 3;

/** Anti-aliasing does not count. */
function* visiblyUnlike({ data: a, width, height }: Pixels, { data: b }: Pixels): Generator<Point> {
  const marks = new Uint8Array(a.length);
  if (pixelmatch(a, b, marks, width, height, { threshold: COLOUR_THRESHOLD, diffMask: true }) < LEAST_PIXELS) return;
  for (let at = 0; at < width * height; at++) if (marks[4 * at + 3]) yield { x: at % width, y: Math.floor(at / width) };
}

/** What differs from a design as it lies, and also as it is once `aligned`. */
function* unlikeEither(design: Pixels, aligned: Pixels, page: Pixels): Generator<Point> {
  const cellOf = ({ x, y }: Point) => `${Math.floor(x / CELL)} ${Math.floor(y / CELL)}`;
  const asItLies = aligned === design ? undefined : new Set([...lenientlyUnlike(design, page)].map(cellOf));
  for (const point of lenientlyUnlike(aligned, page)) if (asItLies?.has(cellOf(point)) ?? true) yield point;
}

/** `ignored` are in the pictures' own pixels. With `aligned`, the first is a design by another renderer. */
export function comparePixels(
  before: Pixels,
  after: Pixels,
  { aligned, ignored = [] }: { aligned?: Pixels; ignored?: Rect[] } = {},
): Cells {
  const cells = new Cells(after.width, after.height);
  for (const { x, y } of aligned ? unlikeEither(before, aligned, after) : visiblyUnlike(before, after)) cells.add(x, y);
  cells.clear(ignored);
  return cells;
}

/** Only an unchanged page reads 0. */
export const percentOf = (changed: number, total: number): number =>
  changed && Math.max(0.01, Math.round((10_000 * changed) / total) / 100);
