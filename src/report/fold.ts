import { groupBy } from '../util/group-by.js';
import { BUDGET } from '../util/limits.js';

/** Keeps a few of each run of look-alikes, so that a list of fifty cards leaves room for other faults. */
export function foldAlike<T extends { likeness: string }>(items: readonly T[]): (T & { more: number })[] {
  return [...groupBy(items, ({ likeness }) => likeness).values()].flatMap((group) =>
    group.slice(0, BUDGET.alike).map((item, at) => {
      const more = at === BUDGET.alike - 1 ? group.length - BUDGET.alike : 0;
      return { ...item, more };
    }),
  );
}
