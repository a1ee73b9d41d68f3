// The signs of icon fonts, and whether a font has one.
import { memoize } from '../../util/memoize.js';
import type { Measured } from '../measurements.js';

/** Icon fonts put their glyphs here. U+F8FF is left out: it is Apple's logo, which only a Mac has. */
const PRIVATE_USE = /[\ue000-\uf8fe]/;

/** No font has it, so each draws its box for a missing glyph. */
const NO_CHARACTER = '\u{10fffd}';
/** In px. */
const SIZE = 24;

const slate = memoize(() => new OffscreenCanvas(2 * SIZE, 2 * SIZE).getContext('2d', { willReadFrequently: true }));

function lacksGlyph({ fontStyle, fontWeight, fontFamily }: CSSStyleDeclaration, glyph: string): boolean {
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

/** The style of the sign that an icon font draws in an empty box. */
export function glyphStyleOf(element: Element, { children, text }: Measured): CSSStyleDeclaration | undefined {
  const style = children.length || text ? undefined : getComputedStyle(element, '::before');
  return style && /^"[^\0-~]/.test(style.content) ? style : undefined;
}

export function lostGlyphOf(element: Element, { text }: Measured): string | undefined {
  const style = getComputedStyle(element, PRIVATE_USE.test(text) ? null : '::before');
  const [glyph] = PRIVATE_USE.exec(text) ?? PRIVATE_USE.exec(style.content) ?? [];
  if (!glyph || style.display === 'none' || !Number(style.opacity) || document.fonts.status !== 'loaded')
    return undefined;
  return lacksGlyph(style, glyph) ? glyph : undefined;
}
