/** Channels from 0 to 255, and alpha from 0 to 1. */
export type Rgb = readonly [red: number, green: number, blue: number];
export type Rgba = readonly [...Rgb, alpha: number];

export function blend([red, green, blue, alpha]: Rgba, behind: Rgb, opacity = 1): Rgb {
  const mix = (own: number, other: number) => other + (own - other) * alpha * opacity;
  return [mix(red, behind[0]), mix(green, behind[1]), mix(blue, behind[2])];
}

export function luminance([red, green, blue]: Rgb): number {
  const linear = (channel: number) => (channel <= 10.3 ? channel / 3294.6 : ((channel / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

/** Colours of one brightness are still told apart when a channel differs by this much, as red and green are. */
const HUE_APART = 80;
/** About 40° of hue. A JPEG's ringing at the edge of a letter strays by less. */
const OTHER_HUE = 170;

/** WCAG's contrast ratio, from 1 for the same colour. */
export function luminanceRatio(a: Rgb, b: Rgb): number {
  const [first, second] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(first / second, second / first);
}

/** The most that any channel differs by. */
export const channelGap = (a: Rgb, b: Rgb): number =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));

/** From 0 for a grey to 255. */
export const chromaOf = (colour: Rgb): number => Math.max(...colour) - Math.min(...colour);

/** WCAG's ratio flatters two dark colours. So much more stray light is reckoned with as the lighter nears black. */
const GLARE = { least: 0.05, more: 0.04 };

/** How well the eye tells two brightnesses apart, on WCAG's scale. */
export function seenRatio(a: Rgb, b: Rgb): number {
  const [darker, lighter] = [Math.min(luminance(a), luminance(b)), Math.max(luminance(a), luminance(b))];
  const glare = GLARE.least + GLARE.more * (1 - lighter);
  return (lighter + glare) / (darker + glare);
}

/** Its hue at full strength, so that a paler tint is no other colour. */
function pure(colour: Rgb): Rgb {
  const stretch = (channel: number) => (255 * (channel - Math.min(...colour))) / chromaOf(colour);
  return [stretch(colour[0]), stretch(colour[1]), stretch(colour[2])];
}

/** The same, but Infinity for two vivid colours that differ in hue. */
export function contrastOf(a: Rgb, b: Rgb): number {
  const isVivid = Math.min(chromaOf(a), chromaOf(b)) > HUE_APART;
  return isVivid && channelGap(a, b) > HUE_APART && channelGap(pure(a), pure(b)) > OTHER_HUE
    ? Infinity
    : seenRatio(a, b);
}

export const isDark = (colour: Rgb): boolean =>
  luminanceRatio(colour, [255, 255, 255]) > luminanceRatio(colour, [0, 0, 0]);

export const toHex = (colour: Rgb): string =>
  `#${colour.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;

/** One background on another catches the eye from this contrast. */
export const STANDS_OUT = 1.15;

/** Nobody chooses a colour for a text or an icon with less contrast. */
export const FAINT = 2.2;

/** `#abc` as `toHex` would write it. Any other text only loses its capitals. */
export const longHex = (text: string): string => text.toLowerCase().replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');

/** A theme's surfaces and lines differ by less than this in chroma, and its accents by more. */
export const SHADE = 40;

export const isAccent = (colour: Rgb): boolean => chromaOf(colour) > 2 * SHADE;
