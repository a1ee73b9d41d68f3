import { findShifts, type Shift, shifted } from '../../../compare/align.js';
import { CELL, Cells } from '../../../compare/cells.js';
import type { Region } from '../../../compare/design.js';
import { comparePixels, type Pixels } from '../../../compare/pixels.js';
import { howUnlike } from '../../../compare/unlike.js';
import { areaOf, intersect, type Rect, rectOf, type Size, toBox } from '../../../util/geometry.js';
import { decode, encode, surface, type Surface } from '../../picture/page/canvas.js';
import type { Encoded } from '../../picture/picture.js';

// Compares pictures in the page, whose codecs decode them.

const OUTLINE = 3;
/** A colour profile comes before the pixels, in so many characters of base64. */
const PROFILE_WITHIN = 400_000;

let design: ImageBitmap | undefined;

/** Null if it cannot be decoded. */
export async function holdDesign(data: string): Promise<Size | null> {
  // Without a profile, a PNG's gamma and chromaticities would move every colour off the value that its designer chose.
  const hasProfile = /iCCP|cICP|ICC_?P/.test(atob(data.slice(0, PROFILE_WITHIN)));
  design = await decode(data, { colorSpaceConversion: hasProfile ? 'default' : 'none' }).catch(() => undefined);
  return design ? { width: design.width, height: design.height } : null;
}

export function releaseDesign(): void {
  design?.close();
  design = undefined;
}

/** Fades what did not change in `context`, and outlines what did. */
function outline(context: Surface, cells: Cells): Encoded {
  for (let y = 0, row = 0; y < context.canvas.height; y += CELL, row++)
    for (let x = 0, column = 0; x < context.canvas.width; x += CELL, column++) {
      context.fillStyle = cells.isChanged(column, row) ? '#f0d' : '#fff9';
      if (!cells.isChanged(column, row)) {
        context.fillRect(x, y, CELL, CELL);
        continue;
      }
      if (!cells.isChanged(column - 1, row)) context.fillRect(x, y, OUTLINE, CELL);
      if (!cells.isChanged(column + 1, row)) context.fillRect(x + CELL - OUTLINE, y, OUTLINE, CELL);
      if (!cells.isChanged(column, row - 1)) context.fillRect(x, y, CELL, OUTLINE);
      if (!cells.isChanged(column, row + 1)) context.fillRect(x, y + CELL - OUTLINE, CELL, OUTLINE);
    }
  return encode(context);
}

/** The design as it would lie on `picture`, which shows where it is transparent or ends. */
function designOn(picture: ImageBitmap, place: Rect): Surface {
  const context = surface(picture.width, picture.height);
  context.drawImage(picture, 0, 0);
  if (design) context.drawImage(design, ...toBox(place));
  return context;
}

/** Compressed as the page's picture is, so that the two blur alike. */
async function blurred({ data, width, height }: Pixels): Promise<ImageBitmap> {
  const context = surface(width, height);
  context.putImageData(new ImageData(Uint8ClampedArray.from(data), width, height), 0, 0);
  return decode(encode(context).data);
}

export interface PictureChange {
  changed: number;
  total: number;
  regions: Region[];
  shifts: Shift[];
  marked?: Encoded;
}

/** `against` is an earlier picture, or where the design lies. Rectangles are in the pixels of `shot`. */
export async function diffPicture(shot: string, against: string | Rect, ignored: Rect[]): Promise<PictureChange> {
  const now = await decode(shot);
  const drawn =
    typeof against === 'string' ? undefined : designOn(now, against).getImageData(0, 0, now.width, now.height);
  const old = await (typeof against === 'string' ? decode(against) : blurred(drawn as Pixels));
  const context = surface(Math.max(old.width, now.width), Math.max(old.height, now.height));
  const whole = rectOf(context.canvas);
  const pixelsOf = (bitmap: ImageBitmap) => {
    context.clearRect(...toBox(whole));
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    return context.getImageData(...toBox(whole));
  };
  const [before, after] = [pixelsOf(old), pixelsOf(now)];
  const shifts = drawn ? findShifts(before, after) : [];
  const inPlace = drawn && shifted(drawn, after, shifts);
  const aligned = inPlace && (shifts.length ? pixelsOf(await blurred(inPlace)) : before);
  const cells = comparePixels(before, after, { aligned, ignored });
  context.putImageData(after, 0, 0);
  // The rows that a shift has put in or taken out have changed too.
  const strips = shifts.reduce((sum, { by }, at) => sum + Math.abs(by - (shifts[at - 1]?.by ?? 0)) * after.width, 0);
  return {
    changed: cells.changed + strips,
    total: areaOf(typeof against === 'string' ? whole : intersect(whole, against)),
    regions: cells.regions().map((rect) => ({ ...rect, unlike: inPlace && howUnlike(inPlace, after, rect) })),
    shifts,
    marked: cells.changed ? outline(context, cells) : undefined,
  };
}
