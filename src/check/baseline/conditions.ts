// What a picture depends on besides the app, and how to say that it differs.
import type { Tab } from '../../browser/tab/tab.js';
import type { Elements } from '../../layout/elements.js';
import type { Entry } from './format.js';
import { baselinePage } from './in-page.js';

const MAX_FAMILIES = 20;
/** Every machine has these, and most stacks end in one. */
const GENERIC = ['sans-serif', 'serif', 'monospace', 'system-ui'];
/** Widths were rounded. */
const SAME_WIDTH = 1;

export type Conditions = Pick<Entry, 'browser' | 'clock' | 'masks' | 'fonts'>;

/** The major version only: Chrome's patches come weekly, and do not change how it paints. */
export async function browserOf({ cdp }: Tab): Promise<string> {
  const { product } = await cdp.send('Browser.getVersion');
  return `${product.replace('/', ' ').replace(/\..*/, '')} on ${process.platform} ${process.arch}`;
}

export const familiesIn = ({ properties, styleSets }: Elements): string[] => [
  ...new Set([...GENERIC, ...styleSets.flatMap((set) => set[properties.indexOf('font-family')] || [])]),
];

export const measureFonts = (tab: Tab, families: string[]): Promise<Entry['fonts']> =>
  baselinePage(tab.world()).measureFonts(families.slice(0, MAX_FAMILIES));

/** A notice for each difference. */
export function differences(before: Conditions, now: Conditions): string[] {
  const sameFonts = Object.entries(now.fonts).every(
    ([family, width]) => Math.abs(width - (before.fonts[family] ?? width)) <= SAME_WIDTH,
  );
  const browser = /^[\w .-]{1,80}$/.test(before.browser) ? before.browser : 'another browser';
  return [
    before.browser !== now.browser &&
      `The baseline was made with ${browser}, and this is ${now.browser}, which may paint differently.`,
    !sameFonts &&
      "The fonts differ from the baseline's: one is not installed, did not load or was changed. Store and compare on one kind of machine.",
    before.clock !== now.clock && 'The baseline was made with another --clock.',
    before.masks.join('\n') !== now.masks.join('\n') && 'The baseline was made with another --mask.',
  ].filter((notice) => notice !== false);
}
