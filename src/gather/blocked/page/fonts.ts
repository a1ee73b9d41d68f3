// Gives a blocked typeface a local font of its class, scaled to its width and its line height.
import type { Generic, Typeface } from '../../../offline/cdn/typefaces.js';

/** What macOS, Windows and Linux have. */
const LOCAL: Record<Generic, string[]> = {
  'sans-serif': ['Arial', 'Liberation Sans', 'Arimo', 'Helvetica', 'Noto Sans', 'DejaVu Sans'],
  serif: ['Times New Roman', 'Liberation Serif', 'Tinos', 'Noto Serif', 'DejaVu Serif'],
  monospace: ['Courier New', 'Liberation Mono', 'Cousine', 'Menlo', 'DejaVu Sans Mono'],
};
/** Its characters are as wide on average as those of English text: 0.446 em in Arial. */
const SAMPLE =
  'we can see that most of the people who read a page on the web only scan its first lines for the words they need ';
const SAMPLE_PX = 100;
/** How much smaller the real typeface may set a given text, when its metrics are known and when they are not. */
const LEEWAY = { known: 0.93, unknown: 0.85 };
const MAX_ELEMENTS = 5000;
const ICON_FONT = /icon|awesome|symbol|glyph/i;
const GENERIC = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui|ui-[\w-]+|-apple-system|BlinkMacSystemFont)$/;

export interface Fallback {
  faces: FontFace[];
  /** The same, as small as the real typeface might be. */
  smaller: FontFace[];
}

/** By family, in lower case. */
export const fallbacks = new Map<string, Fallback>();

const unquoted = (name: string) => name.trim().replace(/^["']|["']$/g, '');

const familiesOf = (element: Element): string[] => getComputedStyle(element).fontFamily.split(',').map(unquoted);

const sourceOf = (names: string[], style: string) =>
  names.flatMap((name) => [`local("${name} ${style}")`, ...(style === 'Regular' ? [`local("${name}")`] : [])]).join();

const load = (family: string, source: string, descriptors: object = {}) =>
  new FontFace(family, source, descriptors).load().catch(() => undefined);

/** The width of an average character, in em. */
async function widthOf(source: string): Promise<number | undefined> {
  const face = await load('vibelens-sample', source);
  const context = document.createElement('canvas').getContext('2d');
  if (!face || !context) return undefined;
  document.fonts.add(face);
  context.font = `${SAMPLE_PX}px vibelens-sample`;
  const { width } = context.measureText(SAMPLE);
  document.fonts.delete(face);
  return width / SAMPLE.length / SAMPLE_PX;
}

/** The font stacks in use. */
function stacks(): string[][] {
  const elements = [...document.querySelectorAll('body, body *')].slice(0, MAX_ELEMENTS);
  return [...new Set(elements.map((element) => familiesOf(element).join()))].map((stack) => stack.split(','));
}

function genericFor(family: string): Generic {
  const stack = stacks().find(([first]) => first === family) ?? [];
  const named = /mono|code/i.test(family)
    ? 'monospace'
    : /^(?!.*sans).*(serif|slab)/i.test(family)
      ? 'serif'
      : 'sans-serif';
  return stack.find((name): name is Generic => Object.hasOwn(LOCAL, name)) ?? named;
}

async function facesFor(family: string, typeface: Typeface | null, share: number): Promise<FontFace[]> {
  const names = LOCAL[typeface?.generic ?? genericFor(family)];
  const faces: FontFace[] = [];
  for (const [style, weight, wanted] of [
    ['Regular', '1 599', typeface?.width],
    ['Bold', '600 1000', typeface?.boldWidth],
  ] as const) {
    const source = sourceOf(names, style);
    const scale = wanted ? wanted / ((await widthOf(source)) ?? wanted) : 1;
    // The overrides are scaled by size-adjust too.
    const percent = (length: number) => `${(100 * length) / scale}%`;
    const lines = typeface && {
      ascentOverride: percent(typeface.ascent),
      descentOverride: percent(typeface.descent),
      lineGapOverride: percent(typeface.lineGap),
    };
    const face = await load(family, source, { weight, sizeAdjust: `${100 * scale * share}%`, ...lines });
    if (face) faces.push(face);
  }
  return faces;
}

/** The families that the page declares and has no file for. With `undeclared`, also those that it uses and never declares. */
export function familiesWithoutFont(undeclared: boolean): string[] {
  const having = (status?: string) =>
    new Set(
      [...document.fonts].filter((face) => !status || face.status === status).map(({ family }) => unquoted(family)),
    );
  const [declared, loaded] = [having(), having('loaded')];
  const used = undeclared ? stacks().flatMap(([first]) => (first && !declared.has(first) ? first : [])) : [];
  return [...having('error'), ...used].filter(
    (name) => !loaded.has(name) && !GENERIC.test(name) && !ICON_FONT.test(name),
  );
}

export async function addFallback(family: string, typeface: Typeface | null): Promise<void> {
  if (fallbacks.has(family.toLowerCase()) || /["\\]/.test(family)) return;
  // This machine may have the very typeface.
  if (await load(family, sourceOf([family], 'Regular'))) {
    const isDeclared = [...document.fonts].some((face) => unquoted(face.family) === family);
    if (!isDeclared) return;
  }
  const faces = await facesFor(family, typeface, 1);
  const smaller = await facesFor(family, typeface, typeface ? LEEWAY.known : LEEWAY.unknown);
  fallbacks.set(family.toLowerCase(), { faces, smaller });
  for (const face of faces) document.fonts.add(face);
}
