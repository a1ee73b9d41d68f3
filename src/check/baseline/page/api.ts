import { queryDeep } from '../../../browser/page/nodes.js';
import { type Ref, refOf } from '../../../browser/page/refs.js';
import { surface } from '../../../gather/picture/page/canvas.js';
import { type HoldId, override } from '../../../gather/picture/page/stillness.js';

/** Stored widths are of this line at this size, so neither may change. */
const SAMPLE = { text: 'Sphinx of black quartz, judge my vow 0123456789', size: '100px' };

/** Makes the matches transparent until `hold` is released. Null if a selector does not parse. */
export function mask(hold: HoldId, selectors: string[]): Ref[] | null {
  let elements: Element[];
  try {
    elements = selectors.flatMap((selector) => queryDeep(selector));
  } catch {
    return null;
  }
  // One with `display: contents` has no opacity.
  for (const element of elements) override(hold, element, { opacity: 0, visibility: 'hidden' });
  return elements.map(refOf);
}

/** Leaves out a family whose face the page has not asked for, since measuring would ask for it. */
export function measureFonts(families: string[]): Record<string, number> {
  const context = surface(1, 1);
  const failed = [...document.fonts].filter(({ status }) => status === 'error').map(({ family }) => family);
  const widths = families.flatMap((family) => {
    const font = `${SAMPLE.size} ${family}`;
    if (!CSS.supports('font', font)) return [];
    if (!document.fonts.check(font, SAMPLE.text) && !failed.some((name) => family.includes(name))) return [];
    context.font = font;
    return [[family, Math.round(context.measureText(SAMPLE.text).width)] as const];
  });
  return Object.fromEntries(widths);
}
