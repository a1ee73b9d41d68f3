import { heightOf, type Rect, widthOf } from '../../util/geometry.js';
import { BUDGET } from '../../util/limits.js';

/** Wider than this, hosts scale a picture down before a model sees it. */
const READABLE_WIDTH = 1280;
/** Image px for each CSS px below which body text stops being readable. */
export const LEAST_SCALE = 0.55;

/** How to picture `area`: one image if it stays readable, else tiles from the top. */
export function planTiles(area: Rect, pixelRatio: number): { tiles: Rect[]; scale: number } {
  const side = BUDGET.imageSide;
  const best = Math.min(pixelRatio, side / widthOf(area));
  const readable = Math.min(best, 1, Math.max(LEAST_SCALE, READABLE_WIDTH / widthOf(area)));
  if (heightOf(area) * readable <= side) return { tiles: [area], scale: Math.min(best, side / heightOf(area)) };
  const count = Math.ceil((heightOf(area) * readable) / side);
  const step = count > BUDGET.tiles ? Math.floor(side / readable) : Math.ceil(heightOf(area) / count);
  const tiles = Array.from({ length: Math.min(count, BUDGET.tiles) }, (_, at) => ({
    ...area,
    top: area.top + at * step,
    bottom: Math.min(area.bottom, area.top + (at + 1) * step),
  }));
  return { tiles, scale: readable };
}
