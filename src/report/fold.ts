import type { FailedRequest, RecordedFailure } from '../browser/record/exchange.js';
import { groupBy } from '../util/group-by.js';
import { BUDGET } from '../util/limits.js';
import { plural } from '../util/text.js';

/** Keeps a few of each run of look-alikes, so that a list of fifty cards leaves room for other faults. */
export function foldAlike<T extends { likeness: string }>(items: readonly T[]): (T & { more: number })[] {
  return [...groupBy(items, ({ likeness }) => likeness).values()].flatMap((group) =>
    group.slice(0, BUDGET.alike).map((item, at) => {
      const more = at === BUDGET.alike - 1 ? group.length - BUDGET.alike : 0;
      return { ...item, more };
    }),
  );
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
