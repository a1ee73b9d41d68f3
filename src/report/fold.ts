import type { FailedRequest, RecordedFailure } from '../browser/record/exchange.js';
import type { PageFinding } from '../diagnose/finding.js';
import { ruleOf } from '../diagnose/rules/index.js';
import { groupBy } from '../util/group-by.js';
import { BUDGET } from '../util/limits.js';
import { plural } from '../util/text.js';

type Foldable = Pick<PageFinding, 'kind' | 'other' | 'likeness' | 'detail' | 'curedBy' | 'edits' | 'isBehindModal'>;

/** What one repair cures, or else what one box cannot hold, or what went wrong in the same way on like elements. */
const causeOf = ({ kind, other, edits, curedBy, likeness, detail }: Foldable) =>
  (edits && JSON.stringify(edits)) ??
  curedBy ??
  (kind === 'container-overflow' ? other : undefined) ??
  `${likeness} ${detail.replace(/[\d.]+ (px|lines)/g, '')}`;

/** One finding for each cause, with how many share it. Those behind an open dialog are one, and come last. */
export function byCause<T extends Foldable>(findings: readonly T[]): (T & { count: number })[] {
  const inUse = findings.filter(({ isBehindModal }) => !isBehindModal);
  // Nobody sees a blemish through a backdrop.
  const behind = findings.filter(({ isBehindModal, kind }) => isBehindModal && ruleOf(kind).category !== 'polish');
  // Like boxes that each fail to hold a like part, by just as much, were made by one line.
  const groups = groupBy([...groupBy(inUse, causeOf).values()], (group) => {
    const [{ edits, curedBy, likeness, detail }] = group;
    return edits || curedBy ? group : `${likeness} ${detail}`;
  });
  const causes = [...[...groups.values()].map((same) => same.flat()), behind].flatMap(([first, ...rest]) =>
    first ? { ...first, count: rest.length + 1 } : [],
  );
  // Fifty cards with as many unrepaired faults must leave room for others.
  for (const [, alike] of groupBy(causes, (cause) => cause.curedBy ?? (cause.isBehindModal || cause.likeness)))
    for (const extra of alike.splice(BUDGET.alike)) {
      causes.splice(causes.indexOf(extra), 1);
      (alike.at(-1) ?? alike[0]).count += extra.count;
    }
  return causes;
}

/** Many blocked pictures from one host are one row. Each script and stylesheet says something of its own. */
export function foldBlocked(requests: readonly RecordedFailure[]): FailedRequest[] {
  const likeness = (request: RecordedFailure) => (request.isBlockedPicture ? URL.parse(request.url)?.host : request);
  return [...groupBy(requests, likeness).values()].map(([{ url, method, failure, status, body }, ...others]) => ({
    url,
    method,
    failure: others.length ? `${failure} (and ${plural(others.length, 'more picture')} from this host)` : failure,
    status,
    body,
  }));
}
