// Whether a font has a sign, by drawing it.
import { memoize } from '../../util/memoize.js';

/** No font has it, so each draws its box for a missing glyph. */
const NO_CHARACTER = '\u{10fffd}';
/** In px. */
const SIZE = 24;

const slate = memoize(() => new OffscreenCanvas(2 * SIZE, 2 * SIZE).getContext('2d', { willReadFrequently: true }));

export function lacksGlyph({ fontStyle, fontWeight, fontFamily }: CSSStyleDeclaration, glyph: string): boolean {
  const context = slate(undefined);
  if (!context) return false;
  context.font = `${fontStyle} ${fontWeight} ${SIZE}px ${fontFamily}`;
  const pixelsOf = (sign: string) => {
    context.clearRect(0, 0, 2 * SIZE, 2 * SIZE);
    context.fillText(sign, 0, SIZE);
    return context.getImageData(0, 0, 2 * SIZE, 2 * SIZE).data.join();
  };
  const outlineOf = (sign: string) => {
    const { width, actualBoundingBoxLeft, actualBoundingBoxRight, actualBoundingBoxAscent } = context.measureText(sign);
    return [width, actualBoundingBoxLeft, actualBoundingBoxRight, actualBoundingBoxAscent].join();
  };
  // The outline is quick to tell, but an icon may share it with that box, as a bookmark does in Font Awesome.
  return [outlineOf, pixelsOf].every((of) => of(glyph) === of(NO_CHARACTER));
}
