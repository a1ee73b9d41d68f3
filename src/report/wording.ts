// Places, rules and findings in words.
import type { FailedRequest } from '../browser/record/exchange.js';
import type { Explanation } from '../diagnose/finding.js';
import type { Traced } from '../sources/diagnostics.js';
import { type CssRule, placeText, type Source } from '../sources/place.js';
import { BUDGET } from '../util/limits.js';
import { cut } from '../util/text.js';
import { asCode, type Draft } from './draft.js';
import type { Finding } from './shape.js';

const MAX_SELECTOR = 120;
const MAX_VALUE = 80;

/** `src/Card.tsx:12:5` */
export const describeSource = (source?: Source): string | undefined =>
  source && ('component' in source ? `<${source.component}> component` : placeText(source));

/** `src/app.css:8 .banner { width: 700px }` */
export function describeRule(rule?: CssRule): string | undefined {
  if (!rule) return undefined;
  const { origin, place, selector, declarations } = rule;
  const block = `{ ${declarations.map(({ name, value }) => `${name}: ${cut(value, MAX_VALUE)}`).join('; ')} }`;
  return [origin, describeSource(place), selector && cut(selector, MAX_SELECTOR), block].filter(Boolean).join(' ');
}

export const asSource = (source?: Source): Draft<string> | undefined => asCode(describeSource(source), BUDGET.url);

export const asRule = <Rule extends CssRule | undefined>(rule: Rule) =>
  asCode(describeRule(rule), BUDGET.rule) as Draft<string> | Extract<Rule, undefined>;

/** A finding's detail, with what trials and folding add to it. */
export function detailOf({
  detail,
  because,
  inTailwind,
  more,
}: Explanation & { detail: string; more?: number }): string {
  const sentences = [detail, because && `Cause: ${because}`, inTailwind && `In Tailwind: ${inTailwind}`];
  return sentences.filter(Boolean).join('. ') + (more ? ` (and ${more} more like it)` : '');
}

/** The keys that a finding and a row of the sweep share. */
export const draftExplanation = ({ other, source, usedAt, rule, fix }: Explanation & { other?: string }) => ({
  other: asCode(other),
  source: asSource(source),
  usedAt: asSource(usedAt),
  rule: asRule(rule),
  fix: asCode(fix, BUDGET.fix),
});

export const describeFinding = ({
  kind,
  selector,
  detail,
  other,
}: Pick<Finding, 'selector' | 'detail' | 'other'> & { kind: string }): string =>
  `${kind} ${selector}: ${detail}${other ? ` (other: ${other})` : ''}`;

export const describeRequest = ({ method, url, failure }: FailedRequest): string => `${method} ${url}: ${failure}`;

export const describeUncaught = ({ text, count }: Traced): string =>
  count > 1 ? text.replace(/$/m, ` (${count} times)`) : text;
