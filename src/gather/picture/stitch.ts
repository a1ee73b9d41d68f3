import type { Tab } from '../../browser/tab/tab.js';
import type { World } from '../../browser/tab/world.js';
import type { Call } from '../../util/call.js';
import { intersect, isEmpty, type Rect, ROUNDING, shift, SUBPIXEL, widthOf } from '../../util/geometry.js';
import { RESERVE, TIME } from '../../util/limits.js';
import { eachScreen, scrollPosition } from './each-screen.js';
import { type Flow, onPage, upright } from './flow.js';
import { picturePage } from './in-page.js';
import type { HoldId } from './page/stillness.js';
import type { Picture, Scroller, Slice } from './picture.js';
import { screenshot } from './screenshot.js';
import { planTiles } from './tiles.js';

/** A page that is wider than this many screens is cut where its lines end. */
const MAX_COLUMNS = 3;
/** Slices of a pane overlap by this many px, so that rounding leaves no seam. */
const SEAM = 2;

/** A page that is being pictured, and may be scrolled for it. */
export interface Sitting {
  readonly tab: Tab;
  readonly call: Call;
  readonly world: World;
  readonly hold: HoldId;
  readonly scroller: Scroller;
  /** Screenshot px for each CSS px. */
  readonly pixelRatio: number;
}

/** The slices that cover an area, and how far down they got. */
interface Coverage {
  slices: Slice[];
  reached: number;
}

export const rows = (rect: Rect, top: number, bottom: number): Rect => ({ ...rect, top, bottom });

/** `area` and how far it got are upright. The slices are the page's own. */
async function slicePage(
  { tab, call, world, hold, scroller }: Sitting,
  area: Rect,
  deadline: number,
): Promise<Coverage> {
  const { flow } = scroller;
  const [start, content] = [upright(flow, scroller.view), upright(flow, scroller.content)];
  const slices: Slice[] = [];
  let y = area.top;
  while (y < area.bottom - SUBPIXEL && (!slices.length || performance.now() < deadline)) {
    let bottom = y;
    for (let x = area.left, column = 0; x < area.right - SUBPIXEL && column < MAX_COLUMNS; column++) {
      const first = !slices.length;
      const inView = first && x >= start.left && y >= start.top && area.bottom <= start.bottom + SUBPIXEL;
      const { view } = inView
        ? scroller
        : await picturePage(world).scrollToShot(
            hold,
            scrollPosition(scroller, { x, y }),
            null,
            !first || y > content.top,
          );
      const part = intersect(upright(flow, view), { ...area, left: x, top: y });
      if (isEmpty(part)) break;
      const place = onPage(flow, part);
      slices.push({ shot: await screenshot(tab, call), view, moves: [{ from: place, to: place }] });
      [x, bottom] = [part.right, part.bottom];
    }
    if (bottom <= y) break;
    y = bottom;
  }
  return { slices, reached: y };
}

/** Covers an app shell as if its scrolling pane were as tall as its content. */
async function slicePane(
  sitting: Sitting,
  area: Rect,
  { rect, extra }: NonNullable<Scroller['pane']>,
  deadline: number,
): Promise<Coverage> {
  const shell = (view: Rect) => {
    const footer = rows(view, rect.bottom, view.bottom);
    return [
      { from: view, to: view },
      // What stands beside the pane goes on as its last row of pixels.
      { from: rows(view, rect.bottom - SEAM, rect.bottom - 1), to: rows(view, rect.bottom, rect.bottom + extra) },
      { from: footer, to: shift(footer, { x: 0, y: extra }) },
    ];
  };
  const slices: Slice[] = [];
  let done = 0;
  for await (const { view, paneTop } of eachScreen(sitting, (length) => length - SEAM, { hidesPinned: true })) {
    const from = rows(rect, rect.bottom - (paneTop - done) - 1, rect.bottom);
    const moves = slices.length ? [{ from, to: shift(from, { x: 0, y: paneTop }) }] : shell(view);
    slices.push({ shot: await screenshot(sitting.tab, sitting.call), view, moves });
    done = paneTop;
    const reached = rect.bottom + done;
    const isCutShort = reached >= area.bottom || performance.now() > deadline;
    if (isCutShort && done < extra - SUBPIXEL) return { slices, reached };
  }
  return { slices, reached: area.bottom };
}

/** Names the side of the page that lies past an upright rectangle's `edge`. */
function past(flow: Flow, rect: Rect, edge: 'right' | 'bottom'): string {
  const { left, top, right, bottom } = onPage(flow, rect);
  if (flow.vertical === (edge === 'bottom'))
    return flow.fromRight ? `left of ${Math.round(left)} px` : `right of ${Math.round(right)} px`;
  return flow.fromBottom ? `above ${Math.round(top)} px` : `below ${Math.round(bottom)} px`;
}

function captionOf({ vertical, fromRight }: Flow, { left, top, right, bottom }: Rect): string {
  const [from, to] = !vertical ? [top, bottom] : fromRight ? [right, left] : [left, right];
  return `from ${vertical ? 'x' : 'y'} ${Math.round(from)} to ${Math.round(to)} px`;
}

/** Pictures part of the page by scrolling through it. Tiles come in reading order. */
export async function shootArea(sitting: Sitting, part: Rect): Promise<Picture[]> {
  const { call, world, scroller, pixelRatio } = sitting;
  const { flow, pane } = scroller;
  const wanted = upright(flow, part);
  const widest = MAX_COLUMNS * widthOf(upright(flow, scroller.view));
  const area = { ...wanted, right: Math.min(wanted.right, wanted.left + widest) };
  if (area.right < wanted.right) call.aside(`The picture leaves out what lies ${past(flow, area, 'right')}.`);
  const { tiles, scale } = planTiles(area, pixelRatio);
  const covered = rows(area, area.top, tiles.at(-1)?.bottom ?? area.top);
  const deadline = performance.now() + call.allow(TIME.scrollShots, RESERVE.pictures);
  const { slices, reached } = pane
    ? await slicePane(sitting, covered, pane, deadline)
    : await slicePage(sitting, covered, deadline);
  if (flow.vertical && reached < wanted.bottom - ROUNDING)
    call.aside(
      `The pictures leave out what lies ${past(flow, rows(area, area.top, reached), 'bottom')}. Use selector to see a part further on.`,
    );
  const areas = tiles.filter(({ top }) => top < reached).map((tile) => onPage(flow, tile));
  const images = await picturePage(world).stitch(areas, scale, slices);
  return areas.flatMap((tile, at) => {
    const image = images[at];
    const extent = !flow.vertical && { shownTo: Math.min(reached, tile.bottom), wantedTo: wanted.bottom };
    return image ? [{ ...image, ...extent, area: tile, caption: captionOf(flow, tile) }] : [];
  });
}
