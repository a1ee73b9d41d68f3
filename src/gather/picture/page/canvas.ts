// Picture work, done on the browser's own codecs so that Node needs no image library.
import { heightOf, intersect, isEmpty, type Rect, widthOf } from '../../../util/geometry.js';
import { BUDGET } from '../../../util/limits.js';
import type { Encoded, Slice } from '../picture.js';

export type Surface = OffscreenCanvasRenderingContext2D;

export function decode(base64: string, options?: ImageBitmapOptions): Promise<ImageBitmap> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return createImageBitmap(new Blob([bytes]), options);
}

export function surface(width: number, height: number): Surface {
  const side = (length: number) => Math.min(BUDGET.imageSide, Math.max(1, Math.round(length)));
  const context = new OffscreenCanvas(side(width), side(height)).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('The browser gave no canvas');
  context.imageSmoothingQuality = 'medium';
  context.fillStyle = 'white';
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  return context;
}

/** Synchronous, because `convertToBlob` waits for idle time that a busy page may never have. */
export function encode({ canvas }: Surface): Encoded {
  const { width, height } = canvas;
  const element = document.createElementNS('http://www.w3.org/1999/xhtml', 'canvas') as HTMLCanvasElement;
  Object.assign(element, { width, height }).getContext('2d', { willReadFrequently: true })?.drawImage(canvas, 0, 0);
  const url = element.toDataURL('image/jpeg', BUDGET.imageQuality / 100);
  return { data: url.slice(url.indexOf(',') + 1), width, height };
}

/** `rect`, which lies in `frame`, in the whole pixels of an image of that frame. */
function inPixels(rect: Rect, frame: Rect, { width, height }: { width: number; height: number }) {
  const x = (value: number) => Math.round(((value - frame.left) * width) / widthOf(frame));
  const y = (value: number) => Math.round(((value - frame.top) * height) / heightOf(frame));
  const [left, top] = [x(rect.left), y(rect.top)];
  return [left, top, Math.max(1, x(rect.right) - left), Math.max(1, y(rect.bottom) - top)] as const;
}

/** One picture for each of `areas`, painted from the slices. */
export async function stitch(areas: Rect[], scale: number, slices: Slice[]): Promise<Encoded[]> {
  const tiles = areas.map((area) => ({ area, context: surface(widthOf(area) * scale, heightOf(area) * scale) }));
  for (const { shot, view, moves } of slices) {
    const bitmap = await decode(shot);
    for (const { from, to } of moves)
      for (const { area, context } of tiles)
        if (!isEmpty(intersect(area, to)) && !isEmpty(from))
          context.drawImage(bitmap, ...inPixels(from, view, bitmap), ...inPixels(to, area, context.canvas));
    bitmap.close();
  }
  return tiles.map(({ context }) => encode(context));
}

export const rescale = async (data: string, factor: number): Promise<Encoded> => {
  const bitmap = await decode(data);
  const context = surface(bitmap.width * factor, bitmap.height * factor);
  context.drawImage(bitmap, 0, 0, context.canvas.width, context.canvas.height);
  bitmap.close();
  return encode(context);
};
