import { seenFromTop } from '../../browser/tab/frames.js';
import { placeDesign } from '../../compare/design.js';
import {
  areaOf,
  grow,
  heightOf,
  intersect,
  middleOf,
  type Rect,
  ROUNDING,
  shift,
  toRect,
  widthOf,
} from '../../util/geometry.js';
import type { View } from '../gatherer.js';
import { changesPage, diffPictures } from './pictures.js';

/** Text alone makes a page differ from its own picture at another scale by up to this share. */
const LETTERING_PERCENT = 0.2;

/** What a design may be a picture of, likeliest first. */
async function subjectsOf({ tab, request, observation: { focus } }: View, shown: Rect): Promise<[Rect, ...Rect[]]> {
  const { width, height } = request.viewport;
  const page = toRect([0, 0, width, height]);
  // The design of a page starts at its top. One of exactly the screen's size is of the screen, wherever that has scrolled to.
  if (!focus) return request.fullPage ? [page, shown] : [{ ...page, right: widthOf(shown), bottom: 0 }, shown, page];
  const box = toRect((await seenFromTop(tab, focus.frame)).box(await changesPage(focus.frame.world).boxOf(focus.ref)));
  if (areaOf(intersect(box, grow(shown, ROUNDING))) >= areaOf(box) || heightOf(box) > heightOf(shown))
    return [box, shown, page];
  // A pane was scrolled for the close-up, which then has the element in its middle.
  const [from, to] = [middleOf(box), middleOf(shown)];
  return [shift(box, { x: to.x - from.x, y: to.y - from.y }), shown];
}

/** The look's pictures against a design. Undefined, with a notice, when they cannot be compared. */
export async function compareDesign(input: View, design: string, moving: Rect[]) {
  const { tab, call, observation } = input;
  const page = changesPage(tab.world());
  const tiles = observation.pictures.flatMap((picture) => (picture.area ? { ...picture, area: picture.area } : []));
  const [first] = tiles;
  if (!first) return void call.gap('There is no picture of the page to compare with compareWith.');
  const size = await page.holdDesign(design);
  if (!size) return void call.gap('The picture in compareWith is damaged, so nothing was compared. Export it again.');
  const shown = { ...first.area, bottom: tiles.at(-1)?.area.bottom ?? first.area.bottom };
  const subjects = await subjectsOf(input, shown);
  const { rect, fits } = placeDesign(size, subjects);
  const pixels = await diffPictures(await tab.world(), rect, tiles, moving).finally(() => page.releaseDesign());
  const { total, percent } = pixels;
  if (!total) return void call.gap('The picture in compareWith does not reach the part of the page that is shown.');
  const wanted = input.observation.focus ? subjects[0] : shown;
  if (!fits)
    call.aside(
      `compareWith is ${size.width} px wide, which is not 1x, 2x or 3x of ${Math.round(widthOf(subjects[0]))} px, so it was scaled to fit. Set width to the design's.`,
    );
  if (Math.abs(rect.bottom - wanted.bottom) > 2 * ROUNDING)
    call.aside(
      `compareWith ends at y ${Math.round(rect.bottom)} px and what is shown at ${Math.round(wanted.bottom)}. Only the part that both have was compared.`,
    );

  const isRescaled = Math.abs(size.width / widthOf(rect) - first.width / widthOf(first.area)) > 0.01;
  if (isRescaled && percent > 0 && percent < LETTERING_PERCENT)
    call.aside(
      'compareWith is at another scale, where letters fall differently, so small regions in text may be no real difference.',
    );
  return pixels;
}
