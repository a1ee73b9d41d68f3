// Names the cause of a finding that an edit is known to have brought.
import { classesOf, lineage } from '../../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import { selectorOf } from '../../../browser/page/selector.js';
import { allRules, isStyleRule } from '../../../browser/page/style-rules.js';
import type { CssRule } from '../../../sources/place.js';
import { only } from '../../../util/only.js';
import type { Diagnosis } from '../diagnosis.js';
import { hasChanged } from './search.js';

/** An element that an edit has restyled, with the classes that it had. */
interface Changed {
  ref: Ref;
  classes?: string[];
}

/** The rules of the utilities that an element has gained. Chrome takes longer over a cascade than over two trials. */
function gainedRules({ ref, classes }: Changed): Map<CSSStyleRule, string> {
  const gained = classesOf(elementOf(ref)).filter((at) => classes && !classes.includes(at));
  const bySelector = new Map(gained.map((at) => [`.${CSS.escape(at)}`, at]));
  const rules = gained.length ? allRules().rules.filter(isStyleRule) : [];
  return new Map(rules.flatMap((rule) => [bySelector.get(rule.selectorText) ?? []].flat().map((name) => [rule, name])));
}

/** If one new class alone declares what has changed, that is the cause. */
function gainedUtility(
  gained: Map<CSSStyleRule, string>,
  name: string,
): { className: string; rule: CssRule } | undefined {
  const declares = ({ style, cssText }: CSSStyleRule) =>
    !!style.getPropertyValue(name) || cssText.includes(` ${name}:`);
  const rule = only([...gained.keys()].filter(declares));
  const value = rule?.style.getPropertyValue(name);
  const isUtility = rule?.parentRule instanceof CSSLayerBlockRule && rule.parentRule.name === 'utilities';
  if (!isUtility || !value) return undefined;
  return {
    className: gained.get(rule) ?? '',
    rule: { origin: 'utility class', selector: rule.selectorText, declarations: [{ name, value }] },
  };
}

/** The new class that gives each of `properties`. */
export function gainedUtilities(changed: Changed, properties: string[]): (string | null)[] {
  const gained = gainedRules(changed);
  return properties.map((name) => gainedUtility(gained, name)?.className ?? null);
}

/** Blames, of the elements that have another `property`, the subject or the nearest around it, or else the first. */
export function blameChange(subject: Ref, changed: Changed[], property: string): Diagnosis {
  const around = lineage(elementOf(subject)).map((element) => changed.find(({ ref }) => elementOf(ref) === element));
  const blamed = around.find((at) => at !== undefined) ?? changed[0] ?? { ref: subject };
  const { ref } = blamed;
  return {
    blames: { ref, property },
    rule: gainedUtility(gainedRules(blamed), property)?.rule,
    because: `${ref === subject ? 'it' : selectorOf(elementOf(ref))} ${hasChanged(property)}`,
  };
}
