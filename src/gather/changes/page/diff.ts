import { CELL, Cells } from '../../../compare/cells.js';
import { comparePixels } from '../../../compare/pixels.js';
import { areaOf, intersect, type Rect, rectOf, type Size, toBox } from '../../../util/geometry.js';
import { decode, encode, surface, type Surface } from '../../picture/page/canvas.js';
import type { Encoded } from '../../picture/picture.js';

// Compares pictures in the page, whose codecs decode them.

const OUTLINE = 3;

let design: ImageBitmap | undefined;

/** Null if it cannot be decoded. */
export async function holdDesign(data: string): Promise<Size | null> {
  design = await decode(data).catch(() => undefined);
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

/** The design as it would lie on `picture`, which shows where it is transparent or ends. It is compressed too, to blur alike. */
function designOn(picture: ImageBitmap, place: Rect): string {
  const context = surface(picture.width, picture.height);
  context.drawImage(picture, 0, 0);
  if (design) context.drawImage(design, ...toBox(place));
  return encode(context).data;
}

export interface PictureChange {
  changed: number;
  total: number;
  regions: Rect[];
  marked?: Encoded;
}

/** `against` is an earlier picture, or where the design lies. Rectangles are in the pixels of `shot`. */
export async function diffPicture(shot: string, against: string | Rect, ignored: Rect[]): Promise<PictureChange> {
  const now = await decode(shot);
  const isDesign = typeof against !== 'string';
  const old = await decode(isDesign ? designOn(now, against) : against);
  const context = surface(Math.max(old.width, now.width), Math.max(old.height, now.height));
  const whole = rectOf(context.canvas);
  const pixelsOf = (bitmap: ImageBitmap) => {
    context.clearRect(...toBox(whole));
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    return context.getImageData(...toBox(whole));
  };
  const cells = comparePixels(pixelsOf(old), pixelsOf(now), { isDesign, ignored });
  const { changed } = cells;
  const total = areaOf(isDesign ? intersect(whole, against) : whole);
  return { changed, total, regions: cells.regions(), marked: changed ? outline(context, cells) : undefined };
}
