import type { MeasuredPage } from '../../layout/measurements.js';
import { groupBy } from '../../util/group-by.js';
import { memoize } from '../../util/memoize.js';
import { plural } from '../../util/text.js';
import { defineRule, type Fault } from '../rule.js';

const any = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

const AMOUNT = '(?:\\d{1,3}(?:\\.\\d+|/\\d+)?|px)';
const STEP = any('\\d?xs sm md base lg \\d?xl');
const COLOUR = any(`
  [a-zA-Z]*-(?:50|[1-9][05]0) white black undefined null
  (?:primary|secondary|muted|accent|destructive|card|popover)(?:-foreground)? foreground background`);
/** Only a value of the framework's own makes a class its: `top-bar` and `order-summary` are the app's. Nobody misses a dead `leading-1` or `font-regular`. */
const FAMILIES = [
  `${any('[mp][trblxyse]? gap(?:-[xy])? space-[xy] inset(?:-[xy])? translate-[xy]')}-(?:${AMOUNT}|auto)`,
  `${any('(?:min-|max-)?[wh] size basis')}-(?:${AMOUNT}|${STEP}|full|screen|fit)`,
  `${any('z opacity scale rotate line-clamp grid-(?:cols|rows) (?:col|row)-span border(?:-[trblxy])? ring')}-\\d{1,4}`,
  `${any('bg text border(?:-[trblxy])? ring fill stroke from via to divide')}-${COLOUR}(?:/\\d+)?`,
  `${any('text rounded(?:-[trbl]{1,2})? shadow blur backdrop-blur')}-${STEP}`,
  `font-${any('thin light medium semibold bold extrabold black')}`,
  `${any('items justify self')}-${any('start end center between around evenly stretch')}`,
  `flex-${any('row col column wrap nowrap center')}`,
  '[a-z][a-z-]*-\\[[^\\]]+\\]',
];
const UTILITY = new RegExp(`^(?:[^\\s:]+:)*!?-?(?:${FAMILIES.join('|')})!?$`);
/** These ask for what an element mostly has anyway. */
const ASKS_FOR_DEFAULT = /(^|:)(text-md|[mp][trblxyse]?-0)$/;
const MAX_NAMED = 3;
/** So many classes with no rule, and so large a share of the page's utilities, are no slips of the pen. */
const UNBUILT = { classes: 10, share: 0.5 };

function findUnknown(page: MeasuredPage): Fault[] {
  const defined = page.definedClasses();
  if (!defined) return [];
  const isUnknown = memoize((name: string) => !defined.has(name) && UTILITY.test(name) && !ASKS_FOR_DEFAULT.test(name));
  const uses = page.nodes.flatMap((node) => node.live.classes.filter(isUnknown).map((name) => ({ node, name })));
  // A class is one fault, however many elements have it.
  const firstUses = [...groupBy(uses, ({ name }) => name).values()].map((group) => ({
    ...group[0],
    others: group.length - 1,
  }));
  const [first] = firstUses;
  const utilities = () =>
    [...new Set(page.nodes.flatMap(({ live }) => live.classes))].filter((name) => UTILITY.test(name));
  if (first && firstUses.length >= UNBUILT.classes && firstUses.length >= utilities().length * UNBUILT.share) {
    const names = firstUses.slice(0, MAX_NAMED).map(({ name }) => name);
    const detail = `no rule exists for ${firstUses.length} of the page's utilities, such as ${names.join(', ')}: the stylesheet is stale, or its build does not scan their files`;
    return [{ node: first.node, detail, size: firstUses.length }];
  }
  return [...groupBy(firstUses, ({ node }) => node)].map(([node, classes]) => {
    const names = classes.slice(0, MAX_NAMED).map(({ name }) => name);
    const others = Math.max(...classes.map((use) => use.others));
    const detail = `no rule exists for ${names.join(', ')}${others ? `, here or on ${plural(others, 'other element')}` : ''}: misspelt, not in the theme, or put together at run time`;
    return { node, detail, size: classes.length };
  });
}

/** A class in the style of the page's utility framework for which no rule exists. */
export const unknownClass = defineRule({
  kind: 'unknown-class',
  category: 'unknown-class',
  scope: 'element',
  variesWithWidth: false,
  find: findUnknown,
});
