// What an element's background does to what lies behind it.
import { blend, type Rgba } from '../../util/colour.js';
import { BUDGET } from '../../util/limits.js';
import { memoize } from '../../util/memoize.js';
import type { Backdrop } from '../measurements.js';

/** Text under a background with this alpha, or more, can no longer be read. */
export const HIDING_ALPHA = 0.8;

const pixel = memoize(() => new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }));

/** A computed colour in any colour space. The canvas converts those that are not plain RGB. */
export const readColour = memoize((css: string): Rgba => {
  const plain = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(css);
  if (plain) return [Number(plain[1]), Number(plain[2]), Number(plain[3]), Number(plain[4] ?? 1)];
  const context = pixel(undefined);
  if (!context) return [0, 0, 0, 0];
  context.clearRect(0, 0, 1, 1);
  context.fillStyle = css;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = context.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
});

export const isClear = (css: string): boolean => readColour(css)[3] === 0;

/** Tailwind's `shadow-none` and `ring-0` compute to shadows with no colour or no size. */
const castsShadow = memoize((shadows: string) =>
  [...shadows.matchAll(/(\w+\([^()]*\))([^,]*)/g)].some(
    ([, colour = '', lengths = '']) => !isClear(colour) && /[1-9]/.test(lengths),
  ),
);

/** The mean of a gradient's stops. */
function gradientColour(image: string): Rgba | undefined {
  const stops = image.includes('url(')
    ? []
    : (image.match(/(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g) ?? []).map(readColour);
  const mean = (channel: number) => stops.reduce((sum, stop) => sum + (stop[channel] ?? 0), 0) / stops.length;
  return stops.length ? [mean(0), mean(1), mean(2), Math.min(...stops.map((stop) => stop[3]))] : undefined;
}

export const UNPAINTED = { filled: false, solid: false, shadowed: false, edged: false };

/** `backdrop` is `behind` itself where the element paints no background, and else a new one with no owner yet. */
export function paintOf(style: CSSStyleDeclaration, behind: Backdrop, opacity: number) {
  const tint = readColour(style.backgroundColor);
  const image = style.backgroundImage;
  const pictured = image !== 'none';
  const shadowed = castsShadow(style.boxShadow);
  const bordered = style.borderWidth !== '0px' && !isClear(style.borderBottomColor);
  if (!tint[3] && !pictured)
    return { filled: false, solid: false, shadowed, edged: shadowed || bordered, backdrop: behind };

  const gradient = pictured ? gradientColour(image) : undefined;
  const flat = blend(tint, behind.colour, opacity);
  const isPhoto = pictured && /\.jpe?g\b/i.test(image.slice(0, BUDGET.url)) && style.backgroundSize === 'cover';
  const solid = Math.max(tint[3], gradient?.[3] ?? 0, Number(isPhoto)) * opacity >= HIDING_ALPHA;
  const backdrop: Backdrop = {
    colour: gradient ? blend(gradient, flat, opacity) : flat,
    pictured: pictured || (behind.pictured && !solid),
  };
  const standsOut = flat.some((channel, at) => channel !== behind.colour[at]);
  return { filled: true, solid, shadowed, edged: pictured || shadowed || bordered || standsOut, backdrop };
}

/** Whether the browser draws its own parts dark, under this `color-scheme`. */
export const isDarkScheme = (scheme: string): boolean =>
  scheme.includes('dark') && (!scheme.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);

/** What lies behind the body: the root's background, else the body's, on the colour scheme's own. */
export function canvasBackdrop(rootStyles: CSSStyleDeclaration[]): Backdrop {
  const isDark = isDarkScheme(rootStyles[0]?.colorScheme ?? '');
  const bare: Backdrop = { colour: isDark ? [18, 18, 18] : [255, 255, 255], pictured: false };
  return rootStyles.map((style) => paintOf(style, bare, 1).backdrop).find((backdrop) => backdrop !== bare) ?? bare;
}

const pixelAt = (share: number, length: number) => Math.min(Math.floor(share * length), length - 1);

/** The alpha of a picture at a point, given as shares of its size. 0 if it cannot be read. */
export function alphaAt(image: HTMLImageElement, across: number, down: number): number {
  if (/\.jpe?g\b/i.test(image.currentSrc.slice(0, BUDGET.url))) return 1;
  // A canvas of its own, since a picture from another origin taints it for good.
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  try {
    context?.drawImage(image, -pixelAt(across, image.width), -pixelAt(down, image.height), image.width, image.height);
    return (context?.getImageData(0, 0, 1, 1).data[3] ?? 0) / 255;
  } catch {
    return 0;
  }
}

/** Whether the browser, or a mark on one of these elements, asks for a dark theme. */
export const wantsDark = (roots: Element[] = [document.documentElement, document.body]): boolean =>
  matchMedia('(prefers-color-scheme: dark)').matches ||
  roots.some(
    (root) =>
      root &&
      [...root.attributes].some(
        ({ name, value }) =>
          /^(class|data-.*)$|theme/.test(name) &&
          /(^|[\s_-])dark(?![:\w])/.test(value) &&
          !/(bg|text|sidebar|navbar)-dark/.test(value),
      ),
  );
