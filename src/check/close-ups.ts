// For the report: a picture of each problem that the page's own pictures do not show.
import type { Gatherer, View } from '../gather/gatherer.js';
import { picturePage } from '../gather/picture/in-page.js';
import type { Picture } from '../gather/picture/picture.js';
import { shootViewport } from '../gather/picture/screenshot.js';
import { sectionProblems } from '../gather/sections.js';
import { findingProblems, type Problem } from '../report/problems.js';
import { type Box, grow, intersect, isEmpty, ROUNDING, shift, toRect } from '../util/geometry.js';
import type { Shown } from './baseline/pictures.js';

const MAX_CLOSE_UPS = 4;

/** `shown` are the parts of the page that have a picture already. */
export async function closeUpsOf(
  { tab, call, request, hold }: View,
  problems: readonly Problem[],
  shown: readonly Shown[],
): Promise<Picture[]> {
  const [world, pictures] = [await tab.world(), [] as Picture[]];
  const isShown = (box: Box) =>
    [...shown, ...pictures].some(({ area }) => area && !isEmpty(intersect(area, grow(toRect(box), ROUNDING))));
  for (const { ref, box } of problems) {
    if (ref === undefined || !box || isShown(box) || pictures.length === MAX_CLOSE_UPS) continue;
    const onScreen = await picturePage(world).reveal(hold.in(world), ref);
    const picture = await shootViewport(tab, call, request.viewport);
    // A pane may have been scrolled, so the picture is placed by the element.
    const area =
      picture.area &&
      shift(picture.area, {
        x: box[0] - onScreen.left - picture.area.left,
        y: box[1] - onScreen.top - picture.area.top,
      });
    pictures.push({ ...picture, area, caption: `further down, at y ${box[1]}` });
  }
  return pictures;
}

export const closeUps: Gatherer<Picture[]> = {
  name: "The report's pictures",
  stage: 'last',
  read: (view) =>
    closeUpsOf(view, [...findingProblems(view.findings), ...sectionProblems(view.gathered)], view.observation.pictures),
};
