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

/** If one new class alone declares what has changed, that is the cause. Chrome takes longer over a cascade than over two trials. */
function gainedUtility({ ref, classes }: Changed, name: string): { className: string; rule: CssRule } | undefined {
  const gained = classesOf(elementOf(ref)).filter((at) => classes && !classes.includes(at));
  const selectors = gained.map((at) => `.${CSS.escape(at)}`);
  const rules = selectors.length ? allRules().rules.filter(isStyleRule) : [];
  const declares = ({ style, cssText }: CSSStyleRule) =>
    !!style.getPropertyValue(name) || cssText.includes(` ${name}:`);
  const rule = only(rules.filter((at) => selectors.includes(at.selectorText) && declares(at)));
  const value = rule?.style.getPropertyValue(name);
  const isUtility = rule?.parentRule instanceof CSSLayerBlockRule && rule.parentRule.name === 'utilities';
  if (!isUtility || !value) return undefined;
  return {
    className: gained[selectors.indexOf(rule.selectorText)] ?? '',
    rule: { origin: 'utility class', selector: rule.selectorText, declarations: [{ name, value }] },
  };
}

/** The new class that gives each of `properties`. */
export const gainedUtilities = (changed: Changed, properties: string[]): (string | null)[] =>
  properties.map((name) => gainedUtility(changed, name)?.className ?? null);

/** Blames, of the elements that have another `property`, the subject or the nearest around it, or else the first. */
export function blameChange(subject: Ref, changed: Changed[], property: string): Diagnosis {
  const around = lineage(elementOf(subject)).map((element) => changed.find(({ ref }) => elementOf(ref) === element));
  const blamed = around.find((at) => at !== undefined) ?? changed[0] ?? { ref: subject };
  const { ref } = blamed;
  return {
    blames: { ref, property },
    rule: gainedUtility(blamed, property)?.rule,
    because: `${ref === subject ? 'it' : selectorOf(elementOf(ref))} ${hasChanged(property)}`,
  };
}
