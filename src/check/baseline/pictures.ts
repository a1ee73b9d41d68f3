// A page's screens against the stored ones.
import { imageDimensionsFromData } from 'image-dimensions';
import { PNG } from 'pngjs';
import { Tab } from '../../browser/tab/tab.js';
import { comparePixels, percentOf } from '../../compare/pixels.js';
import { picturePage } from '../../gather/picture/in-page.js';
import type { Encoded, Picture } from '../../gather/picture/picture.js';
import { areaOf, project, type Rect, rectOf, type Size, toRect } from '../../util/geometry.js';
import type { Entry } from './format.js';
import type { Screen } from './screens.js';
import { Store } from './store.js';

/** A report shows no picture wider than this many px. */
const REPORT_WIDTH = 1280;
/** Four times the largest screen, so that a file's header cannot ask for all the memory there is. */
const MAX_PIXELS = 4 * 3840 * 3840;
const MARK = [214, 0, 110, 255];

/** A picture for the report. Where it differs from the baseline's, with that one and a PNG of the difference. */
export interface Shown extends Picture {
  change?: { before: Encoded; marks: string };
}

export interface ScreenChanges {
  /** For each of today's screens. */
  isSame: boolean[];
  percent: number;
  /** Where pixels differ, in page px. */
  cells: Rect[];
  /** The first that differs, which is nearest to the cause, with its cells in its own pixels. */
  first?: { at: number; before: Buffer; size: Size; cells: Rect[] };
}

const sizeOf = (png: Buffer): Size =>
  imageDimensionsFromData(new Uint8Array(png.subarray(0, 64))) ?? { width: 0, height: 0 };

/** What lies beyond a smaller picture is transparent, and so differs. */
function decodeAt(png: Buffer, { width, height }: Size): PNG {
  if (width * height > MAX_PIXELS) throw new Error('The picture is too large');
  const picture = PNG.sync.read(png);
  if (picture.width === width && picture.height === height) return picture;
  const larger = new PNG({ width, height });
  PNG.bitblt(picture, larger, 0, 0, picture.width, picture.height, 0, 0);
  return larger;
}

/** A screen that only one side has differs all over. `stored` has a file for each screen that both have. */
export function compareScreens(store: Store, entry: Entry, stored: Buffer[], screens: Screen[]): ScreenChanges {
  const lost = entry.screens.slice(screens.length).map(toRect);
  const changes: ScreenChanges = { isSame: [], percent: 0, cells: lost };
  let changed = lost.length;
  for (const [at, { png, area }] of screens.entries()) {
    const before = stored[at];
    changes.isSame[at] = !!before?.equals(png);
    if (changes.isSame[at]) continue;
    if (!before) {
      changes.cells.push(area);
      changed++;
      continue;
    }
    const [old, now] = [sizeOf(before), sizeOf(png)];
    const size = { width: Math.max(old.width, now.width), height: Math.max(old.height, now.height) };
    let earlier: PNG;
    try {
      earlier = decodeAt(before, size);
    } catch {
      throw store.damagedPicture(entry, at);
    }
    const difference = comparePixels(earlier, decodeAt(png, size));
    const cells = difference.parts();
    changes.isSame[at] = !cells.length;
    changes.cells = changes.cells.concat(cells.map((cell) => project(cell, rectOf(now), area)));
    changed += difference.changed / areaOf(rectOf(size));
    if (cells.length) changes.first ??= { at, before, size, cells };
  }
  return { ...changes, percent: percentOf(changed, screens.length + lost.length) };
}

/** A PNG that is transparent but for the cells. */
function marksOf({ size, cells }: NonNullable<ScreenChanges['first']>): string {
  const marks = new PNG(size);
  const colour = Buffer.from(MARK);
  for (const { left, top, right, bottom } of cells)
    for (let y = top; y < bottom; y++)
      marks.data.fill(colour, 4 * (y * size.width + left), 4 * (y * size.width + right));
  return PNG.sync.write(marks, { filterType: 0 }).toString('base64');
}

export async function forReport(
  tab: Tab,
  screens: Screen[],
  wanted: number[],
  first: ScreenChanges['first'],
): Promise<Shown[]> {
  const toJpeg = (png: Buffer) =>
    picturePage(tab.world()).rescale(png.toString('base64'), Math.min(1, REPORT_WIDTH / sizeOf(png).width));
  const shown: Shown[] = [];
  for (const [at, { png, area }] of screens.entries()) {
    if (!wanted.includes(at)) continue;
    const change = first?.at === at ? { before: await toJpeg(first.before), marks: marksOf(first) } : undefined;
    shown.push({ ...(await toJpeg(png)), area, caption: `screen ${at + 1} of ${screens.length}`, change });
  }
  return shown;
}
