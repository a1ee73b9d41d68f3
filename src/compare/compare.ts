import type { Ref } from '../browser/page/refs.js';
import type { Elements } from '../layout/elements.js';
import { compareElements, type ElementChange } from './elements.js';
import { areTwins } from './identity.js';
import { compareProblems, type KnownProblem, pairProblems, type ProblemChanges } from './problems.js';

/** One state of a page, as a look leaves it in memory or a baseline on disk. */
export interface Snapshot<T extends KnownProblem = KnownProblem> {
  readonly elements: Elements;
  readonly problems: readonly T[];
  /** The faults that were too weak a sign to be problems. Absent if they are not known. */
  readonly weak?: readonly KnownProblem[];
  /** Whether no error or request, and no fault of an element, can be missing from `problems`. */
  readonly hasAll: { lines: boolean; faults: boolean };
}

export interface Difference<T> extends ProblemChanges<T> {
  elements: ElementChange[];
}

/** A problem is fixed only if the later state was read whole, and new only if the earlier one was. */
export function compare<T extends KnownProblem>(
  before: Snapshot<T>,
  after: Snapshot<T>,
  skipped: readonly Ref[] = [],
): Difference<T> {
  const { fixed, introduced } = compareProblems(before.problems, after.problems);
  const isLackedBy =
    ({ hasAll }: Snapshot<T>) =>
    (problem: T) =>
      problem.element ? hasAll.faults : hasAll.lines;
  return {
    elements: compareElements(before.elements, after.elements, skipped),
    fixed: fixed.filter(isLackedBy(after)),
    introduced: introduced.filter(isLackedBy(before)),
  };
}

/** A step has grown if it is so many px, and so many times, larger. */
const GROWTH = { px: 2, times: 1.5 };

const hasGrown = ({ step = 0 }: KnownProblem, { step: old = Infinity }: KnownProblem) =>
  step >= Math.max(old + GROWTH.px, old * GROWTH.times);

/**
 * Of a state's weak faults, those that break a relation which held in `before`. One that `before` has among its
 * problems is still broken unless it has shrunk again, and any other must be an accident.
 */
export function brokenRelations<T extends KnownProblem>(
  before: Pick<Snapshot, 'problems' | 'weak'>,
  weak: readonly T[],
  isAccident: (problem: T) => boolean,
): T[] {
  const { introduced, fixed } = compareProblems(before.weak ?? [], weak);
  // An element whose classes have changed is known by its place or its text alone.
  const isKnown = ({ kind, sign, element: now }: KnownProblem) =>
    fixed.some(
      ({ element, ...old }) =>
        old.kind === kind &&
        old.sign === sign &&
        (element?.place === now?.place || (!!now?.content && element?.content === now.content)),
    );
  // Where twins have come or gone, nothing tells which is which, and those that were there had the sign too.
  const isTwinOfKnown = ({ kind, sign, element: now }: KnownProblem) =>
    (before.weak ?? []).filter(
      ({ element, ...old }) =>
        old.kind === kind &&
        old.sign === sign &&
        element &&
        now &&
        areTwins(element, now) &&
        element.twin[1] !== now.twin[1],
    ).length > 1;
  const worse = pairProblems(before.weak ?? [], weak).flatMap(([now, old]) => (hasGrown(now, old) ? [now as T] : []));
  const fresh = before.weak
    ? [...new Set([...(introduced as T[]).filter((problem) => !isKnown(problem) && !isTwinOfKnown(problem)), ...worse])]
    : [];
  const told = new Map(pairProblems(before.problems, fresh));
  return fresh.filter((problem) => {
    const earlier = told.get(problem);
    return earlier ? !hasGrown(earlier, problem) : isAccident(problem);
  });
}
