import { adopt } from '../../../browser/page/sheets.js';
import type { Missing } from '../../../offline/blocked/shape.js';
import type { Typeface } from '../../../offline/cdn/typefaces.js';
import { addFallback, fallbacks } from './fonts.js';
import { greyBox } from './grey-box.js';
import { pictureRules } from './pictures.js';

export { doubtful } from './doubt.js';
export { familiesWithoutFont } from './fonts.js';

const MAX_READS = 200;

let dropRules: (() => void) | undefined;

/** Puts fallback fonts and grey boxes where blocked assets would be. Tells which it did. */
export async function fillIn(
  { iconRules, pictureOrigins }: Missing,
  typefaces: [family: string, Typeface | null][],
): Promise<{ fonts: boolean; boxes: boolean }> {
  for (const [family, typeface] of typefaces) await addFallback(family, typeface);
  dropRules?.();
  // Without its font, an icon is a whole word. In a layer, these rules yield to the page's own.
  const icons = iconRules.map((rule) => rule.replace('{', `{content:${greyBox(1, 1)};width:1em;height:1em;`));
  const rules = [...icons, ...pictureRules(pictureOrigins)].filter(Boolean);
  dropRules = rules.length ? adopt(`@layer{${rules.join('')}}`) : undefined;
  return { fonts: fallbacks.size > 0, boxes: rules.length > 0 };
}

/** Each `window.NAME.PROPERTY` in the inline scripts. */
export function readsOfGlobals(): [string, string][] {
  const code = [...document.scripts].map(({ text }) => text).join('\n');
  const reads = [...code.matchAll(/\bwindow\.([\w$]+)\.([\w$]+)/g)].slice(0, MAX_READS);
  return reads.map(([, name = '', property = '']) => [name, property]);
}
