// Places, rules and findings in words.
import type { FailedRequest } from '../browser/record/exchange.js';
import type { Explanation, PageFinding } from '../diagnose/finding.js';
import type { Traced } from '../sources/diagnostics.js';
import { type CssRule, placeText, type Source } from '../sources/place.js';
import type { SourceEdit } from '../sources/splice.js';
import { BUDGET } from '../util/limits.js';
import { cut } from '../util/text.js';
import { asCode, type Draft, exactly } from './draft.js';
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

/** A finding's detail, with what trials add to it. */
export const detailOf = ({
  detail,
  because,
  isBehindModal,
}: Explanation & Pick<PageFinding, 'detail' | 'isBehindModal'>): string =>
  `${isBehindModal ? 'behind the open dialog: ' : ''}${detail}${because ? `. Cause: ${because}` : ''}`;

/** The keys that a finding and a row of the sweep share. */
export const draftExplanation = ({
  count = 1,
  other,
  source,
  usedAt,
  rule,
  fix,
  edits,
}: Explanation & { other?: string; count?: number }) => ({
  count: count > 1 ? count : undefined,
  other: asCode(other),
  source: asSource(source),
  usedAt: asSource(usedAt),
  rule: asRule(rule),
  fix: asCode(fix, BUDGET.fix),
  edits: edits && exactly(edits),
});

/** `src/Card.tsx:12 "w-96" → "w-full max-w-96"` */
export const describeEdit = (edit: SourceEdit): string =>
  `${edit.file}:${edit.line} ${JSON.stringify(edit.old)} → ${JSON.stringify(edit.new)}`;

export const describeFinding = ({
  kind,
  selector,
  detail,
  other,
  count = 1,
}: Pick<Finding, 'selector' | 'detail' | 'other' | 'count'> & { kind: string }): string =>
  `${kind} ${selector}: ${detail}${count > 1 ? ` (and ${count - 1} more like it)` : ''}${other ? ` (other: ${other})` : ''}`;

export const describeRequest = ({ method, url, failure }: FailedRequest): string => `${method} ${url}: ${failure}`;

export const describeUncaught = ({ text, count }: Traced): string =>
  count > 1 ? text.replace(/$/m, ` (${count} times)`) : text;
