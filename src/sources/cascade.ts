// The cascade of one element, from the rules that Chrome matched and put in order.
import type { Protocol } from 'puppeteer-core';
import type { Declaration } from './place.js';

/** A rule, the style attribute, or presentational attributes such as `width`. */
export type Block = Protocol.CSS.RuleMatch | 'inline style' | 'attribute';

export interface Declared {
  source: Block;
  declaration: Declaration;
  important: boolean;
  /** The properties that it sets. None, if the browser could not parse it. */
  longhands: string[];
}

export const SPECIFICITY = { id: 10_000, class: 100, tag: 1 };

export const isBrowsers = (source: Block): boolean => typeof source !== 'string' && source.rule.origin !== 'regular';

/** The selectors of a rule that match, or '' for an attribute. */
export const selectorOfBlock = (source: Block): string =>
  typeof source === 'string'
    ? ''
    : source.matchingSelectors.map((at) => source.rule.selectorList.selectors[at]?.text).join(', ');

/** Of the strongest selector that matches, as one number. */
export function specificityOf(source: Block): number {
  if (typeof source === 'string') return source === 'attribute' ? 0 : Infinity;
  const each = source.matchingSelectors.map((at) => source.rule.selectorList.selectors[at]?.specificity);
  return Math.max(
    0,
    ...each.map(({ a, b, c } = { a: 0, b: 0, c: 0 }) => a * SPECIFICITY.id + b * SPECIFICITY.class + c),
  );
}

const layersOf = (source: Block) => (typeof source === 'string' ? [] : (source.rule.layers ?? []));

/** Undefined outside any layer. */
export const layerName = (source: Block): string | undefined =>
  layersOf(source)
    .map(({ text }) => text || '(anonymous)')
    .join('.') || undefined;

export function inSameLayer(a: Block, b: Block): boolean {
  const [first, second] = [a, b].map((source) => JSON.stringify(layersOf(source).map((at) => at.text || at)));
  return first === second;
}

/** Whether both were written for the same document or shadow root. */
export function inSameTree(a: Block, b: Block): boolean {
  if (typeof a !== 'string' && typeof b !== 'string')
    return a.rule.originTreeScopeNodeId === b.rule.originTreeScopeNodeId;
  return !/:host\S*$|::(slotted|part)\(/.test(selectorOfBlock(a) + selectorOfBlock(b));
}

/** Whether an earlier declaration stands against a later one. Among important ones, layers and trees count in reverse. */
function holds(earlier: Declared, { source, important }: Declared): boolean {
  if (earlier.important !== important) return earlier.important;
  if (isBrowsers(earlier.source) || isBrowsers(source))
    return important === isBrowsers(earlier.source) && !isBrowsers(source);
  // Chrome lists the style attribute last, though `::part()` comes from further out.
  if (source === 'inline style' && selectorOfBlock(earlier.source).includes('::part(')) return !important;
  if (!important) return false;
  return !inSameTree(earlier.source, source) || (source !== 'inline style' && !inSameLayer(earlier.source, source));
}

/** Weakest source first. Of the browser's own declarations, only the important ones: no author can beat those. */
export function declaredIn(matched: Protocol.CSS.GetMatchedStylesForNodeResponse): Declared[] {
  const sources: [Block, Protocol.CSS.CSSStyle | undefined][] = [
    ['attribute', matched.attributesStyle],
    ...(matched.matchedCSSRules ?? [])
      .filter(({ rule }) => !rule.startingStyles?.length)
      .map((match): [Block, Protocol.CSS.CSSStyle] => [match, match.rule.style]),
    ['inline style', matched.inlineStyle],
  ];
  return sources.flatMap(([source, style]) => {
    // Chrome lists the declarations as written, and then again as longhands.
    const written = style?.cssProperties.filter(({ range }) => range) ?? [];
    return (written.length ? written : (style?.cssProperties ?? []))
      .filter(({ disabled, important }) => !disabled && (important || !isBrowsers(source)))
      .map(({ name, value, important = false, parsedOk, longhandProperties }) => {
        const longhands = longhandProperties?.length ? longhandProperties.map((at) => at.name) : [name];
        return { source, declaration: { name, value }, important, longhands: parsedOk === false ? [] : longhands };
      });
  });
}

/** By longhand property, weakest source first. */
export function winnersOf<Entry extends Declared>(declared: readonly Entry[]): Map<string, Entry> {
  const winners = new Map<string, Entry>();
  for (const entry of declared)
    for (const longhand of entry.longhands) {
      const earlier = winners.get(longhand);
      if (earlier && holds(earlier, entry)) continue;
      winners.delete(longhand);
      winners.set(longhand, entry);
    }
  return winners;
}

/** The longhands and logical properties by which a value may have been given. */
const SET_THROUGH: Record<string, string[]> = {
  'white-space': ['text-wrap-mode'],
  // Chrome cannot list the parts of a shorthand that holds a variable.
  'background-color': ['background'],
  'overflow-x': ['overflow-y'],
  width: ['inline-size'],
  height: ['block-size'],
  'min-width': ['min-inline-size'],
  'max-height': ['max-block-size'],
  gap: ['column-gap', 'row-gap'],
  left: ['inset-inline-start'],
  right: ['inset-inline-end'],
};

/** The winners that decide a property, or the parts of a shorthand. The likeliest is first. */
export function winnersFor<Entry>(winners: Map<string, Entry>, property: string): Entry[] {
  const isPart = (name: string) =>
    name.startsWith(`${property}-`) && !/^flex-(wrap|direction)|^overflow-wrap|^color-/.test(name);
  const names = [property, ...(SET_THROUGH[property] ?? []), ...[...winners.keys()].filter(isPart)];
  return [...new Set(names.flatMap((name) => winners.get(name) ?? []))];
}
