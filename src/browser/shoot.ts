// Every picture is made of plain viewport screenshots. Taken while scrolling, they show what a person would see,
// and they leave a caller's own emulation alone, which a clipped screenshot does not.
import type { Picture } from '../model/evidence.js';
import { grow, heightOf, intersect, isEmpty, type Rect, shift, widthOf } from '../model/geometry.js';
import { BUDGET, TIME } from '../model/limits.js';
import type { Scroller } from '../model/page-api.js';
import { labelOf, type Viewport } from '../model/request.js';
import { jpegSize, planTiles } from '../model/tiles.js';
import { ignore, until, within } from '../model/waiting.js';
import type { Scene } from './scene.js';
import { settle } from './settle.js';
import type { World } from './world.js';

/** For a screenshot that will be encoded again. */
const INTERIM_QUALITY = 90;
const FOCUS_MARGIN = 24;
const MAX_COLUMNS = 3;

async function screenshot({ tab, call }: Scene, quality: number): Promise<string> {
  const shot = await within(call.allow(TIME.screenshot, 1000), until(tab.signal, tab.host.screenshot(quality)));
  if (!shot) throw new Error('The page did not paint');
  return shot;
}

export async function shootViewport(scene: Scene, viewport: Viewport = scene.request.viewport): Promise<Picture> {
  const oversize = Math.max(viewport.width, viewport.height) * viewport.scale > BUDGET.imageSide;
  const world = await scene.tab.world();
  const [data, { view }] = await Promise.all([
    screenshot(scene, oversize ? INTERIM_QUALITY : BUDGET.imageQuality),
    world.call('scroller', false),
  ]);
  const size = jpegSize(data);
  const factor = BUDGET.imageSide / Math.max(size.width, size.height);
  const image = factor < 1 ? await world.call('rescale', data, factor) : { data, ...size };
  return { ...image, area: view, caption: labelOf(viewport) };
}

function rows(rect: Rect, top: number, bottom: number): Rect {
  return { ...rect, top, bottom };
}

/** Paints `area` by scrolling the page. Returns how far down it got. */
async function stitchPage(scene: Scene, world: World, area: Rect, start: Rect, deadline: number): Promise<number> {
  let y = area.top;
  for (let first = true; y < area.bottom - 0.5 && (first || performance.now() < deadline);) {
    let bottom = y;
    for (let x = area.left, column = 0; x < area.right - 0.5 && column < MAX_COLUMNS; column++, first = false) {
      const inView = first && x >= start.left && y >= start.top && area.bottom <= start.bottom + 0.5;
      const { view } = inView ? { view: start } : await world.call('scrollToShot', { x, y }, false, !first || y > 0);
      const part = intersect(view, { ...area, left: x, top: y });
      if (isEmpty(part)) break;
      await world.call('paint', await screenshot(scene, INTERIM_QUALITY), view, [{ from: part, to: part }]);
      [x, bottom] = [part.right, part.bottom];
    }
    if (bottom <= y) break;
    y = bottom;
  }
  return y;
}

/** Paints an app shell as if its scrolling pane were as tall as its content. */
async function stitchPane(
  scene: Scene,
  world: World,
  area: Rect,
  pane: NonNullable<Scroller['pane']>,
  deadline: number,
): Promise<number> {
  const { rect, extra } = pane;
  const { view } = await world.call('scrollToShot', { x: 0, y: 0 }, true, false);
  const footer = rows(view, rect.bottom, view.bottom);
  await world.call('paint', await screenshot(scene, INTERIM_QUALITY), view, [
    { from: view, to: view },
    // What stands beside the pane goes on as its last row of pixels.
    { from: rows(view, rect.bottom - 2, rect.bottom - 1), to: rows(view, rect.bottom, rect.bottom + extra) },
    { from: footer, to: shift(footer, { x: 0, y: extra }) },
  ]);
  for (let done = 0; done < extra - 0.5;) {
    if (rect.bottom + done >= area.bottom || performance.now() > deadline) return rect.bottom + done;
    const { paneTop } = await world.call('scrollToShot', { x: 0, y: done + heightOf(rect) - 2 }, true, true);
    if (paneTop <= done) break;
    const from = rows(rect, rect.bottom - (paneTop - done) - 1, rect.bottom);
    await world.call('paint', await screenshot(scene, INTERIM_QUALITY), view, [
      { from, to: shift(from, { x: 0, y: paneTop }) },
    ]);
    done = paneTop;
  }
  return area.bottom;
}

async function shootArea(
  scene: Scene,
  world: World,
  wanted: Rect,
  scroller: Scroller,
  pixelRatio: number,
): Promise<Picture[]> {
  const area = { ...wanted, right: Math.min(wanted.right, wanted.left + MAX_COLUMNS * widthOf(scroller.view)) };
  if (area.right < wanted.right)
    scene.call.notice(`The picture leaves out what lies right of ${Math.round(area.right)} px.`);
  const { tiles, scale } = planTiles(area, pixelRatio);
  const covered = rows(area, area.top, tiles.at(-1)?.bottom ?? area.top);
  const deadline = performance.now() + scene.call.allow(TIME.scrollShots, 6000);
  await world.call('startTiles', tiles, scale);
  const reached = scroller.pane
    ? await stitchPane(scene, world, covered, scroller.pane, deadline)
    : await stitchPage(scene, world, covered, scroller.view, deadline);
  const images = await world.call('endTiles');
  return tiles.flatMap((tile, at) => {
    const caption = `from y ${Math.round(tile.top)} to ${Math.round(tile.bottom)} px`;
    const image = images[at];
    return image && tile.top < reached
      ? [{ ...image, area: tile, caption, shownTo: Math.min(reached, tile.bottom), wantedTo: wanted.bottom }]
      : [];
  });
}

/** An overflowing phone page scrolls inside a larger layout viewport, whose ends `scrollTo` cannot reach until it is zoomed out. */
async function zoomedOut<T>(
  scene: Scene,
  world: World,
  lookForPane: boolean,
  work: (scroller: Scroller, pixelRatio: number) => Promise<T>,
): Promise<T> {
  const { tab, request } = scene;
  const before = await world.call('scroller', lookForPane);
  const run = (scroller: Scroller) =>
    work(scroller, (request.viewport.scale * request.viewport.width) / widthOf(scroller.view));
  if (!before.fitScale) return run(before);
  try {
    await tab.cdp.send('Emulation.setPageScaleFactor', { pageScaleFactor: before.fitScale });
    await world.call('finishMotion');
    return await run(await world.call('scroller', lookForPane));
  } finally {
    await tab.cdp.send('Emulation.setPageScaleFactor', { pageScaleFactor: before.scale }).catch(ignore);
  }
}

const wholeOf = ({ content, pane }: Scroller) => rows(content, 0, content.bottom + (pane?.extra ?? 0));

/** Scrolls through the page once, so that lazy images load and reveal-on-scroll content appears. */
export async function scrollThrough(scene: Scene): Promise<void> {
  const world = await scene.tab.world();
  const deadline = performance.now() + scene.call.allow(TIME.target);
  await zoomedOut(scene, world, true, async (scroller, pixelRatio) => {
    const { pane, view } = scroller;
    const bottom = planTiles(wholeOf(scroller), pixelRatio).tiles.at(-1)?.bottom ?? 0;
    if (bottom <= heightOf(view) + 1) return;
    const step = heightOf(pane?.rect ?? view) * 0.8;
    for (let y = step; y < bottom && performance.now() < deadline; y += step)
      await world.call('scrollToShot', { x: 0, y }, !!pane, false);
    if (await settle(scene, TIME.horizon, TIME.stalledRequest))
      scene.call.notice('Some content that loads on scrolling had not arrived.');
  });
  await world.call('release');
  await world.call('finishMotion');
}

export async function shootFullPage(scene: Scene): Promise<Picture[]> {
  const world = await scene.tab.world();
  return zoomedOut(scene, world, true, async (scroller, pixelRatio) => {
    const whole = wholeOf(scroller);
    const fits = heightOf(whole) <= heightOf(scroller.view) + 1 && widthOf(whole) <= widthOf(scroller.view) + 1;
    return fits ? [await shootViewport(scene)] : shootArea(scene, world, whole, scroller, pixelRatio);
  });
}

/** `reveal` scrolls the element into view, and gives its box in viewport px. */
export async function shootElement(scene: Scene, reveal: () => Promise<Rect>): Promise<Picture[]> {
  const world = await scene.tab.world();
  return zoomedOut(scene, world, false, async (_, pixelRatio) => {
    const box = await reveal();
    const scroller = await world.call('scroller', false);
    const onPage = shift(box, { x: scroller.view.left, y: scroller.view.top });
    const area = intersect(grow(onPage, FOCUS_MARGIN), scroller.content);
    if (!isEmpty(area) && widthOf(box) + heightOf(box) > 0) return shootArea(scene, world, area, scroller, pixelRatio);
    scene.call.notice('The element is not on show, so the picture is of the viewport.');
    return [await shootViewport(scene)];
  });
}
