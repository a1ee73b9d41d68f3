// Goes through a page, or the pane that scrolls in its place, a screen at a time.
import type { World } from '../../browser/tab/world.js';
import { heightOf, type Point, type Rect, shift, SUBPIXEL } from '../../util/geometry.js';
import { onPage, upright } from './flow.js';
import { picturePage } from './in-page.js';
import type { HoldId } from './page/stillness.js';
import type { Scroller } from './picture.js';

/** Where to scroll to, for the viewport to start at an upright point. */
export function scrollPosition({ flow, view }: Scroller, { x, y }: Point): Point {
  const screen = upright(flow, view);
  const { left, top } = onPage(flow, shift(screen, { x: x - screen.left, y: y - screen.top }));
  return { x: left, y: top };
}

/** `offset` is how far from the start it has come. `stepOf` is given a screen's length. */
export async function* eachScreen(
  { world, hold, scroller }: { world: World; hold: HoldId; scroller: Scroller },
  stepOf: (length: number) => number,
  { hidesPinned }: { hidesPinned: boolean },
): AsyncGenerator<{ view: Rect; paneTop: number; offset: number }, void, void> {
  const { pane, flow } = scroller;
  const [content, screen] = [upright(flow, scroller.content), upright(flow, scroller.view)];
  const step = Math.max(1, stepOf(heightOf(pane?.rect ?? screen)));
  const last = pane ? pane.extra - SUBPIXEL : heightOf(content) - heightOf(screen) - 1;
  for (let y = 0, reached = -1; reached < 0 || reached < last; y = reached + step) {
    const to = pane ? { x: 0, y } : scrollPosition(scroller, { x: content.left, y: content.top + y });
    const shown = await picturePage(world).scrollToShot(hold, to, pane?.ref ?? null, hidesPinned && y > 0);
    const offset = pane ? shown.paneTop : y;
    if (offset <= reached) return;
    yield { ...shown, offset };
    reached = offset;
  }
}
