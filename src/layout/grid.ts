import { intersect, isEmpty, type Rect } from '../util/geometry.js';

const CELL_WIDTH = 256;
const CELL_HEIGHT = 64;
const MAX_SPAN = 24;
const MAX_PER_CELL = 48;
/** More cells than any page has across. */
const ROW_STRIDE = 4096;

/** Finds intersecting rectangles in linear time. A crowded cell or a huge rectangle is only partly covered. */
export class Grid<T extends { rect: Rect }> {
  readonly #cells = new Map<number, T[]>();

  constructor(items: T[] = []) {
    for (const item of items) this.add(item);
  }

  add(item: T): void {
    for (const key of cellsOf(item.rect)) {
      const cell = this.#cells.get(key);
      if (!cell) this.#cells.set(key, [item]);
      else if (cell.length < MAX_PER_CELL) cell.push(item);
    }
  }

  meeting(rect: Rect): Set<T> {
    const met = new Set<T>();
    for (const key of this.#cells.size ? cellsOf(rect) : [])
      for (const other of this.#cells.get(key) ?? []) if (!isEmpty(intersect(rect, other.rect))) met.add(other);
    return met;
  }
}

function cellsOf({ left, top, right, bottom }: Rect): number[] {
  const keys: number[] = [];
  const x0 = Math.floor(left / CELL_WIDTH);
  const y0 = Math.floor(top / CELL_HEIGHT);
  for (let y = y0; y * CELL_HEIGHT < bottom && y < y0 + MAX_SPAN; y++)
    for (let x = x0; x * CELL_WIDTH < right && x < x0 + MAX_SPAN; x++) keys.push(y * ROW_STRIDE + x);
  return keys;
}
