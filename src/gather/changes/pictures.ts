import { pageApi, World } from '../../browser/tab/world.js';
import type { Shift } from '../../compare/align.js';
import type { Region } from '../../compare/design.js';
import { percentOf } from '../../compare/pixels.js';
import { areaOf, grow, heightOf, project, type Rect, rectOf, ROUNDING, widthOf } from '../../util/geometry.js';
import type { Picture } from '../picture/picture.js';
import type * as Api from './page/api.js';

export const changesPage = pageApi<typeof Api>('changes');

/** Room around a moving box, in px: a little for blur, and up to a share of its size for when it turns. */
const SWAY = { least: 4, most: 40, share: 0.25 };

const withSway = (rect: Rect) =>
  grow(rect, SWAY.least + Math.min(SWAY.most, Math.max(widthOf(rect), heightOf(rect)) * SWAY.share));

export interface PixelDifference {
  percent: number;
  /** How many pixels were compared. */
  total: number;
  /** In page px. */
  regions: Region[];
  shifts: Shift[];
  /** The picture that differs most, with its regions outlined. */
  marked?: Picture;
}

/** A look's pictures against the earlier look's, or against the design that lies at `before`. `moving` areas do not count. */
export async function diffPictures(
  world: World,
  before: readonly Picture[] | Rect,
  after: readonly Picture[],
  moving: Rect[],
): Promise<PixelDifference> {
  const earlier = 'left' in before ? [] : before;
  const lost = earlier.slice(after.length).reduce((sum, picture) => sum + areaOf(rectOf(picture)), 0);
  let [changed, total, most] = [lost, lost, 0];
  let marked: Picture | undefined;
  const [regions, shifts]: [Region[], Shift[]] = [[], []];
  for (const [at, picture] of after.entries()) {
    const whole = rectOf(picture);
    const { area = whole, data, caption } = picture;
    const against = 'left' in before ? project(before, area, whole) : earlier[at]?.data;
    const ignored = moving.map((rect) => project(withSway(rect), area, whole));
    const result =
      against && against !== data
        ? await changesPage(world).diffPicture(data, against, ignored)
        : { changed: against ? 0 : areaOf(whole), total: areaOf(whole), regions: [], shifts: [] };
    changed += result.changed;
    total += result.total;
    regions.push(...result.regions.map((region) => ({ ...region, ...project(region, whole, area) })));
    const scale = heightOf(area) / heightOf(whole);
    for (const { from, by } of result.shifts)
      if (Math.abs(by * scale - (shifts.at(-1)?.by ?? 0)) > ROUNDING)
        shifts.push({ from: area.top + from * scale, by: Math.round(by * scale) });
    if (!result.marked || result.changed <= most) continue;
    most = result.changed;
    marked = {
      ...result.marked,
      caption: `${'left' in before ? 'regions that differ from compareWith' : 'changed regions'} outlined, ${caption}`,
    };
  }
  return { percent: percentOf(changed, total), total, regions, shifts, marked };
}
