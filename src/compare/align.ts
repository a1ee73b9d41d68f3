// Lines a design up with a page, so that one taller heading does not make all below it differ. Pure.
import type { Pixels } from './pixels.js';

/** From this row down, the page shows the design's rows `by` px lower. */
export interface Shift {
  from: number;
  by: number;
}

const COLUMNS = 64;
const BAND = 8;
const MAX_SHIFT = 160;
/** Of 255. Below this, two rows differ only as two renderers do. */
const NOISE = 2;
/** A shift must explain about as much as one word of text. */
const SHIFT_COST = 250;
const DISTANCE_COST = 8;
/** It explains a band only if it leaves less than this share of the difference. */
const MATCH = 0.15;

/** The brightness of each row, in a few columns. */
function profileOf({ data, width, height }: Pixels): Float32Array {
  const profile = new Float32Array(height * COLUMNS);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const at = y * COLUMNS + Math.floor((x * COLUMNS) / width);
      profile[at] = (profile[at] ?? 0) + ((data[4 * (y * width + x) + 1] ?? 0) * COLUMNS) / width;
    }
  return profile;
}

/** The cheapest way down the page, where each band costs what it differs by, and each shift a price. */
export function findShifts(design: Pixels, page: Pixels): Shift[] {
  const [theirs, ours, { height }] = [profileOf(design), profileOf(page), page];
  // Two renderers differ by a px anyway.
  const offsets = Array.from({ length: 2 * MAX_SHIFT + 1 }, (_, at) => at - MAX_SHIFT).filter(
    (by) => Math.abs(by) !== 1,
  );
  const differenceAt = (y: number, column: number, by: number) =>
    Math.max(
      0,
      Math.abs(
        (ours[y * COLUMNS + column] ?? 0) - (theirs[Math.min(height - 1, Math.max(0, y - by)) * COLUMNS + column] ?? 0),
      ) - NOISE,
    );
  const costOf = (top: number, column: number, by: number) => {
    let cost = 0;
    for (let y = top; y < Math.min(height, top + BAND); y++) cost += differenceAt(y, column, by);
    return cost;
  };
  // A flat stretch matches at any offset, so only one with an edge in it can tell.
  const hasEdge = (top: number, column: number) => {
    const rows = Array.from(
      { length: Math.min(BAND, height - top) },
      (_, at) => ours[(top + at) * COLUMNS + column] ?? 0,
    );
    return Math.max(...rows) - Math.min(...rows) > 2 * NOISE;
  };
  let paths = offsets.map((by) => ({ cost: by ? Infinity : 0, shifts: [] as Shift[] }));
  for (let from = 0; from < height; from += BAND) {
    // A side bar stays where it is, so a column may also match as it lies.
    const still = Array.from({ length: COLUMNS }, (_, column) => (hasEdge(from, column) ? costOf(from, column, 0) : 0));
    const whole = still.reduce((sum, own) => sum + own);
    const best = paths.reduce((least, path) => (path.cost < least.cost ? path : least));
    paths = paths.map((path, at) => {
      const by = offsets[at] ?? 0;
      const left = still.reduce((sum, own, column) => sum + (own && Math.min(own, costOf(from, column, by))), 0);
      const cost = left < whole * MATCH ? left : whole;
      // The nearer of two equal matches, in a list of like rows, is the likelier.
      const price = best.cost + SHIFT_COST + DISTANCE_COST * Math.abs(by - (best.shifts.at(-1)?.by ?? 0));
      return path.cost < price
        ? { ...path, cost: path.cost + cost }
        : { cost: price + cost, shifts: [...best.shifts, { from, by }] };
    });
  }
  return paths.reduce((least, path) => (path.cost < least.cost ? path : least)).shifts;
}

/** The design with its rows moved to where the page has them. Where it has none, it shows the page's. */
export function shifted(design: Pixels, page: Pixels, shifts: readonly Shift[]): Pixels {
  const [data, stride] = [Uint8ClampedArray.from(page.data), design.width * 4];
  for (let y = 0; y < design.height; y++) {
    // What has moved down must also leave the rows that it had.
    const own =
      y - (shifts.findLast(({ from, by }, at) => from - Math.max(0, by - (shifts[at - 1]?.by ?? 0)) <= y)?.by ?? 0);
    if (own >= 0 && own < design.height) data.set(design.data.subarray(own * stride, (own + 1) * stride), y * stride);
  }
  return { width: design.width, height: design.height, data };
}
