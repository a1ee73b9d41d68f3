// The picture for a file: in one piece and at the device's pixel ratio, which a reply has no room for.
import { type ElementRef, toTop } from '../../browser/tab/frames.js';
import type { Tab } from '../../browser/tab/tab.js';
import type { Call } from '../../util/call.js';
import {
  areaOf,
  grow,
  heightOf,
  intersect,
  isEmpty,
  type Rect,
  ROUNDING,
  shift,
  widthOf,
} from '../../util/geometry.js';
import type { Asked } from '../gatherer.js';
import { type Hold, whileStill } from '../picture/hold.js';
import { keepingHover } from '../picture/hover.js';
import { picturePage } from '../picture/in-page.js';
import type { PictureFile } from './picture-file.js';

/** Chrome paints no more device px than this in one picture. */
const MAX_SIDE = 16_384;
const JPEG_QUALITY = 92;
/** As in the reply's close-up. */
const FOCUS_MARGIN = 24;

async function aroundElement(tab: Tab, hold: Hold, { frame, ref }: ElementRef): Promise<Rect | undefined> {
  for (let { owner } = frame; owner; owner = owner.frame.owner)
    await picturePage(owner.frame.world).rememberScrolling(hold.in(owner.frame.world), owner.ref);
  const inFrame = await picturePage(frame.world).reveal(hold.in(frame.world), ref);
  const box = (await toTop(frame))(inFrame);
  const { view, content } = await picturePage(tab.world()).scroller(false);
  const area = intersect(grow(shift(box, { x: view.left, y: view.top }), FOCUS_MARGIN), content);
  if (isEmpty(area) || widthOf(box) + heightOf(box) === 0) return undefined;
  // Fixed bars are painted where the page is scrolled to, which would be over the top of a tall element.
  if (heightOf(box) > heightOf(view) && !(await picturePage(frame.world).isPinned(ref))) {
    const world = await tab.world();
    await picturePage(world).scrollToShot(hold.in(world), { x: 0, y: 0 }, null, false);
  }
  return area;
}

/** What the look's own pictures show, as base64. */
export function shootFullSize(
  tab: Tab,
  call: Call,
  { viewport, fullPage }: Asked,
  focus: ElementRef | undefined,
  format: PictureFile['format'],
): Promise<string> {
  const most = Math.floor(MAX_SIDE / viewport.scale);
  const fitting = (px: number) => {
    if (px > most) call.aside(`The saved picture ends after ${most} px, the most that Chrome paints at once.`);
    return Math.round(Math.min(px, most));
  };
  const shoot = async (area?: Rect) => {
    const { view, content } = await picturePage(tab.world()).scroller(false);
    // A clip counts from the left edge of a right-to-left page, whose own x is negative there.
    const clip = area && {
      x: area.left - content.left,
      y: area.top - content.top,
      width: fitting(widthOf(area)),
      height: fitting(heightOf(area)),
      scale: 1,
    };
    const captureBeyondViewport = !!area && areaOf(intersect(area, grow(view, ROUNDING))) < areaOf(area);
    const quality = format === 'jpeg' ? JPEG_QUALITY : undefined;
    return (await tab.cdp.send('Page.captureScreenshot', { format, quality, clip, captureBeyondViewport })).data;
  };
  const shootPage = async (hold: Hold) => {
    const world = await tab.world();
    const { content, pane } = await picturePage(world).scroller(true);
    await picturePage(world).scrollToShot(hold.in(world), { x: 0, y: 0 }, pane?.ref ?? null, false);
    if (!pane) return shoot(content);
    // An app shell's pane unrolls in a window that is taller by as much as the pane scrolls.
    await tab.host.resize({ ...viewport, height: fitting(viewport.height + pane.extra) });
    return shoot().finally(() => tab.host.resize());
  };
  if (!focus && !fullPage) return whileStill(tab, () => shoot());
  return keepingHover(tab, call, () =>
    whileStill(tab, async (hold) => (focus ? shoot(await aroundElement(tab, hold, focus)) : shootPage(hold))),
  );
}
