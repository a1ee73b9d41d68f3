import { areaOf, intersect, type Rect, union } from '../util/geometry.js';

/** JPEG's block size. A difference spreads over its block, and by `BLEED` px of smoothed colour into the next. */
export const CELL = 16;
const BLEED = 1;

const MAX_REGIONS = 200;

/** The pixels that differ between two pictures, by square cell. */
export class Cells {
  readonly #columns: number;
  readonly #rows: number;
  readonly #counts: Uint16Array;
  /** Around the differing pixels of each cell. */
  readonly #bounds: (Rect | undefined)[];

  constructor(width: number, height: number) {
    this.#columns = Math.ceil(width / CELL);
    this.#rows = Math.ceil(height / CELL);
    this.#counts = new Uint16Array(this.#columns * this.#rows);
    this.#bounds = new Array<Rect | undefined>(this.#counts.length);
  }

  get changed(): number {
    return this.#counts.reduce((sum, count) => sum + count, 0);
  }

  add(x: number, y: number): void {
    const cell = Math.floor(y / CELL) * this.#columns + Math.floor(x / CELL);
    this.#counts[cell] = (this.#counts[cell] ?? 0) + 1;
    const pixel = { left: x, top: y, right: x + 1, bottom: y + 1 };
    this.#bounds[cell] = union(this.#bounds[cell] ?? pixel, pixel);
  }

  /** Forgets the cells that touch a mask, and what has only bled from those into the next. */
  clear(masks: Rect[]): void {
    const covered = masks.map(({ left, top, right, bottom }) => ({
      left: Math.floor(left / CELL) * CELL - BLEED,
      top: Math.floor(top / CELL) * CELL - BLEED,
      right: Math.ceil(right / CELL) * CELL + BLEED,
      bottom: Math.ceil(bottom / CELL) * CELL + BLEED,
    }));
    this.#bounds.forEach((bounds, cell) => {
      if (bounds && covered.some((mask) => areaOf(intersect(mask, bounds)) === areaOf(bounds))) this.#counts[cell] = 0;
    });
  }

  /** Around each patch of cells that touch. */
  regions(): Rect[] {
    const unseen = new Set([...this.#counts.keys()].filter((cell) => this.#counts[cell]));
    const regions: Rect[] = [];
    for (const start of unseen) {
      const patch = [start];
      unseen.delete(start);
      for (const cell of patch)
        for (const down of [-1, 0, 1])
          for (const across of [-1, 0, 1]) {
            const [column, next] = [(cell % this.#columns) + across, cell + down * this.#columns + across];
            if (column >= 0 && column < this.#columns && unseen.delete(next)) patch.push(next);
          }
      regions.push(patch.flatMap((cell) => this.#bounds[cell] ?? []).reduce(union));
    }
    return regions.slice(0, MAX_REGIONS);
  }

  isChanged(column: number, row: number): boolean {
    return column >= 0 && column < this.#columns && !!this.#counts[row * this.#columns + column];
  }

  /** Around the pixels that differ in each cell. */
  parts(): Rect[] {
    return this.#bounds.flatMap((bounds, cell) => (bounds && this.#counts[cell] ? bounds : []));
  }
}
