import { contrastOf, type Rgb } from '../../util/colour.js';

/** A gradient and JPEG's noise change less than this, of 255, from one pixel to the next. */
const MIN_STEP = 12;
/** An edge along this share of the picture parts two backgrounds. */
const LONG_EDGE = 0.85;
/** JPEG spreads an edge over its block. */
const BLOCK = 8;
/** The outline of the smallest letter has more pixels than this. */
const MIN_OUTLINE = 16;

/** Whether RGBA pixels show anything but backgrounds: flat, graded, or side by side. */
export function hasShapes({
  data,
  width,
  height,
}: {
  data: ArrayLike<number>;
  width: number;
  height: number;
}): boolean {
  const differ = (a: number, b: number) => {
    for (let channel = 0; channel < 3; channel++)
      if (Math.abs((data[4 * a + channel] ?? 0) - (data[4 * b + channel] ?? 0)) > MIN_STEP) return true;
    return false;
  };
  const edges: number[] = [];
  const [inRow, inColumn] = [new Uint16Array(height), new Uint16Array(width)];
  for (let y = 1; y < height; y++)
    for (let x = 1, at = y * width + 1; x < width; x++, at++) {
      const [fromAbove, fromLeft] = [differ(at, at - width), differ(at, at - 1)];
      if (fromAbove) inRow[y] = (inRow[y] ?? 0) + 1;
      if (fromLeft) inColumn[x] = (inColumn[x] ?? 0) + 1;
      if (fromAbove || fromLeft) edges.push(at);
    }
  const nearLongEdge = (counts: Uint16Array, length: number) =>
    Array.from(counts, (_, at) =>
      counts.subarray(Math.max(0, at - BLOCK), at + BLOCK + 1).some((count) => count >= length * LONG_EDGE),
    );
  const [rows, columns] = [nearLongEdge(inRow, width), nearLongEdge(inColumn, height)];
  // Many long edges are a pattern, such as the rows of a skeleton.
  if (rows.filter(Boolean).length > height / 4 || columns.filter(Boolean).length > width / 4) return true;
  return edges.filter((at) => !rows[Math.floor(at / width)] && !columns[at % width]).length >= MIN_OUTLINE;
}

/** A stroke's edge is crossed within this many pixels, over which a gradient hardly changes. */
const STROKE_REACH = 3;
/** More than JSON can say with `Infinity`, and than any two colours have. */
const FULL_CONTRAST = 21;

/** The greatest contrast between RGBA pixels that lie close together in a row. */
export function contrastWithin({
  data,
  width,
  height,
}: {
  data: ArrayLike<number>;
  width: number;
  height: number;
}): number {
  const colourAt = (at: number): Rgb => [data[4 * at] ?? 0, data[4 * at + 1] ?? 0, data[4 * at + 2] ?? 0];
  let most = 1;
  for (let y = 0; y < height && most < FULL_CONTRAST; y++)
    for (let at = y * width; at + STROKE_REACH < (y + 1) * width; at++)
      most = Math.max(most, contrastOf(colourAt(at), colourAt(at + STROKE_REACH)));
  return Math.min(most, FULL_CONTRAST);
}
