// A baseline's pictures: lossless, at the device's own size, one for each screen that a person would scroll through.
import type { Ref } from '../../browser/page/refs.js';
import { toTop } from '../../browser/tab/frames.js';
import type { View } from '../../gather/gatherer.js';
import { eachScreen } from '../../gather/picture/each-screen.js';
import { type Hold, whileStill } from '../../gather/picture/hold.js';
import { keepingHover } from '../../gather/picture/hover.js';
import { picturePage } from '../../gather/picture/in-page.js';
import { LensError } from '../../util/errors.js';
import { heightOf, intersect, isEmpty, type Rect, shift, toBox, widthOf } from '../../util/geometry.js';
import { TIME } from '../../util/limits.js';
import { ifRefused } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import { baselinePage } from './in-page.js';

export const MAX_SCREENS = 12;
/** A screen is at rest when it is the same this many ms later. */
const REST_MS = 200;
/** How long a page may take to come to rest, over all of its screens. An animation that counts frames is slow on a busy machine. */
const PATIENCE_MS = 12_000;

export interface Screen {
  png: Buffer;
  /** The part of the page that it shows. */
  area: Rect;
  isAtRest: boolean;
}

export interface Screens {
  screens: Screen[];
  /** The main frame's elements that were left out. */
  masked: Ref[];
  /** Whether the page goes on below the last. */
  isCut: boolean;
}

async function shoot({ tab, call }: View, area?: Rect): Promise<Buffer> {
  const [x, y, width, height] = area ? toBox(area) : [];
  const clip = width && height ? { x: x ?? 0, y: y ?? 0, width, height, scale: 1 } : undefined;
  const sent = tab.cdp.send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true, clip });
  const shot = await within(TIME.screenshot, call.race(sent));
  if (!shot) throw new LensError('TIMEOUT', 'The page did not paint in time.', 'Run `vibelens inspect` on it.');
  return Buffer.from(shot.data, 'base64');
}

async function applyMasks({ observation: { frames } }: View, hold: Hold, masks: string[]): Promise<Ref[]> {
  const [top] = await Promise.all(
    (masks.length && frames ? frames : []).map(({ world }) =>
      baselinePage(world).mask(hold.in(world), masks).catch(ifRefused),
    ),
  );
  if (top === null) throw new LensError('INVALID_ARGUMENT', 'A --mask is not a valid CSS selector.', 'Correct it.');
  return top ?? [];
}

/** Brings each screen into view in turn. `clip` is the part of it to keep. */
async function* areasOf(view: View, hold: Hold): AsyncGenerator<{ area: Rect; clip?: Rect }, void, void> {
  const { tab, request, observation } = view;
  const world = await tab.world();
  const page = picturePage(world);
  if (observation.focus) {
    const { frame, ref } = observation.focus;
    const inFrame = await picturePage(frame.world).reveal(hold.in(frame.world), ref);
    const [box, seen] = [(await toTop(frame))(inFrame), await page.view()];
    const clip = intersect(shift(box, { x: seen.left, y: seen.top }), seen);
    return yield isEmpty(clip) || widthOf(clip) < 1 || heightOf(clip) < 1 ? { area: seen } : { area: clip, clip };
  }
  if (!request.fullPage) return yield { area: await page.view() };
  const scroller = await page.scroller(true);
  // Stored screens go down the page from its scroll origin, however its text runs.
  const down = {
    ...scroller,
    flow: { vertical: false, fromRight: false, fromBottom: false },
    content: { ...scroller.content, left: 0, top: 0 },
  };
  for await (const { view: seen, paneTop } of eachScreen({ world, hold: hold.in(world), scroller: down }, Math.floor, {
    hidesPinned: true,
  }))
    yield { area: shift(seen, { x: 0, y: paneTop }) };
}

/** Takes each screen once it has come to rest, or at once if it is the very file that `stored` gives. */
export function takeScreens(
  view: View,
  masks: string[],
  stored: (at: number) => Promise<Buffer | undefined>,
): Promise<Screens> {
  const { tab, call, request } = view;
  let patience = call.allow(PATIENCE_MS);
  const atRest = async (known?: Buffer, clip?: Rect) => {
    for (let png = await shoot(view, clip); ;) {
      if (known?.equals(png)) return { png, isAtRest: true };
      const start = performance.now();
      await call.sleep(REST_MS);
      const next = await shoot(view, clip);
      if (next.equals(png)) return { png, isAtRest: true };
      if ((patience -= performance.now() - start) < 0) return { png: next, isAtRest: false };
      png = next;
    }
  };
  const take = () =>
    whileStill(tab, async (hold) => {
      const masked = await applyMasks(view, hold, masks);
      const screens: Screen[] = [];
      for await (const { area, clip } of areasOf(view, hold)) {
        if (screens.length === MAX_SCREENS) return { screens, masked, isCut: true };
        // Scrolling may have brought more to mask.
        if (screens.length) await applyMasks(view, hold, masks);
        screens.push({ area, ...(await atRest(await stored(screens.length), clip)) });
      }
      return { screens, masked, isCut: false };
    });
  return request.fullPage || request.selector ? keepingHover(tab, call, take) : take();
}
