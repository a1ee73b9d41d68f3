// A design was drawn by another renderer, often at another scale, so it is compared more leniently than two looks are.
import { areaOf, type Point, type Rect } from '../util/geometry.js';
import { CELL } from './cells.js';
import type { Pixels } from './pixels.js';

/** Of 255. A flat colour that is further off is another colour. */
const FLAT_TOLERANCE = 7;
/** At an edge, smoothing and JPEG move a pixel by up to this share of the contrast around it. */
const EDGE_TOLERANCE = 0.35;
/** JPEG spreads an echo of an edge through its cell, of up to this share of the cell's contrast. */
const ECHO_TOLERANCE = 0.12;
/** A cell with fewer differing pixels holds only noise. */
const MIN_IN_CELL = 4;

/** Whether a channel of a pixel is unlike all that the other picture has within a pixel of it, either way round. */
function standsOut(a: Pixels['data'], b: Pixels['data'], at: number, stride: number, tolerance: number): boolean {
  const inA = a[at] ?? 0;
  const inB = b[at] ?? 0;
  if (Math.abs(inA - inB) <= tolerance) return false;
  let [leastA, mostA, leastB, mostB] = [inA, inA, inB, inB];
  for (let row = at - stride; row <= at + stride; row += stride)
    for (let near = row - 4; near <= row + 4; near += 4) {
      leastA = Math.min(leastA, a[near] ?? inA);
      mostA = Math.max(mostA, a[near] ?? inA);
      leastB = Math.min(leastB, b[near] ?? inB);
      mostB = Math.max(mostB, b[near] ?? inB);
    }
  const beyond = Math.max(inA - mostB, leastB - inA, inB - mostA, leastA - inB);
  return beyond > tolerance + EDGE_TOLERANCE * Math.max(mostA - leastA, mostB - leastB);
}

/** How far a channel may be off in this cell. An echo swings both ways, so a cell that is mostly off one way has another colour. */
function toleranceIn(a: Pixels['data'], b: Pixels['data'], cell: Rect, stride: number): number {
  let contrast = 0;
  for (let channel = 0; channel < 3; channel++) {
    let [leastA, mostA, leastB, mostB, lean] = [255, 0, 255, 0, 0];
    for (let y = cell.top; y < cell.bottom; y++)
      for (let at = y * stride + cell.left * 4 + channel, end = y * stride + cell.right * 4; at < end; at += 4) {
        const inA = a[at] ?? 0;
        const inB = b[at] ?? 0;
        leastA = Math.min(leastA, inA);
        mostA = Math.max(mostA, inA);
        leastB = Math.min(leastB, inB);
        mostB = Math.max(mostB, inB);
        if (Math.abs(inA - inB) > FLAT_TOLERANCE) lean += Math.sign(inA - inB);
      }
    if (Math.abs(lean) > areaOf(cell) / 2) return FLAT_TOLERANCE;
    contrast = Math.max(contrast, Math.min(mostA - leastA, mostB - leastB));
  }
  return FLAT_TOLERANCE + ECHO_TOLERANCE * contrast;
}

/** The pixels that differ by more than smoothing and compression explain. */
export function* lenientlyUnlike({ data: a, width, height }: Pixels, { data: b }: Pixels): Generator<Point> {
  const stride = width * 4;
  for (let top = 0; top < height; top += CELL)
    for (let left = 0; left < width; left += CELL) {
      const cell = { left, top, right: Math.min(width, left + CELL), bottom: Math.min(height, top + CELL) };
      const tolerance = toleranceIn(a, b, cell, stride);
      const differs = (at: number) => standsOut(a, b, at, stride, tolerance);
      const found: Point[] = [];
      for (let y = top; y < cell.bottom; y++)
        for (let x = left, at = y * stride + x * 4; x < cell.right; x++, at += 4)
          if (differs(at) || differs(at + 1) || differs(at + 2)) found.push({ x, y });
      if (found.length >= MIN_IN_CELL) yield* found;
    }
}
