// Which problems two states of a page share.
import type { ElementIdentity } from '../layout/elements.js';
import { groupBy } from '../util/group-by.js';
import { pairUp } from '../util/pair-up.js';
import { pairElements } from './identity.js';
import { steady } from './steady.js';

/** A problem, by what it is recognised by. One of an element has its `kind` and `element`, and any other only its words. */
export interface KnownProblem {
  category: string;
  /** The optional check that found it. */
  foundBy?: string;
  kind?: string;
  message: string;
  source?: string;
  element?: ElementIdentity;
  /** It stands for so many more elements that break the same accessibility rule. */
  unlisted?: number;
  /** By how many px it is off, or sticks out. */
  step?: number;
  /** Of a weak fault that is recorded apart from the others of its kind. */
  sign?: string;
}

const lineKey = ({ category, message }: KnownProblem) => `${category} ${steady(message)}`;
const lineAndFile = (problem: KnownProblem) => `${lineKey(problem)} ${steady(problem.source ?? '')}`;
const kindOf = ({ foundBy = '', kind = '', sign = '' }: KnownProblem) => `${foundBy} ${kind} ${sign}`;

/** One of each, in an order that does not depend on which came first. */
export function distinctLines<T extends KnownProblem>(problems: readonly T[]): T[] {
  const groups = [...groupBy(problems, lineAndFile)].sort(([a], [b]) => Number(a > b) - Number(a < b));
  return groups.map(([, [first]]) => first);
}

export interface ProblemChanges<T> {
  fixed: T[];
  introduced: T[];
}

/** Errors and requests are the same while their words are. How often one comes depends on timing, so it is no news. */
function compareLines<T extends KnownProblem>(before: T[], after: T[]): ProblemChanges<T> {
  const [old, now] = [distinctLines(before), distinctLines(after)];
  const pairs = pairUp(old, now, [lineAndFile, lineKey]);
  const [known, kept] = [new Set([...pairs.keys()].map(lineAndFile)), new Set(pairs.values())];
  return {
    fixed: before.filter((problem) => old.includes(problem) && !kept.has(problem)),
    introduced: after.filter((problem) => !known.has(lineAndFile(problem))),
  };
}

const total = (problems: readonly KnownProblem[], kind: string) =>
  problems.reduce((sum, problem) => sum + (kindOf(problem) === kind ? (problem.unlisted ?? 1) : 0), 0);

/** The problems of elements that both states have, each as it is and as it was. */
export function pairProblems<T extends KnownProblem>(before: readonly T[], after: readonly T[]): [T, T][] {
  const identified = (problems: readonly T[]) =>
    problems.flatMap((problem) =>
      problem.element ? { ...problem, element: problem.element, kind: kindOf(problem), problem } : [],
    );
  return [...pairElements(identified(before), identified(after))].map(([now, old]) => [now.problem, old.problem]);
}

/** A fault that is so many px, and so many times, larger than it was is as good as new. */
const FAR_WORSE = { px: 48, times: 4 };

const isFarWorse = ([{ step = 0 }, { step: old = Infinity }]: [KnownProblem, KnownProblem]) =>
  step >= Math.max(old + FAR_WORSE.px, old * FAR_WORSE.times);

export function compareProblems<T extends KnownProblem>(before: readonly T[], after: readonly T[]): ProblemChanges<T> {
  const pairs = pairProblems(before, after);
  const paired = new Set(pairs.flat());
  // A problem that was stored without its element is known by its words.
  const wordless = new Set(before.filter(({ element }) => !element).map(lineKey));
  const isLine = (problem: T) =>
    !problem.unlisted && !paired.has(problem) && (!problem.element || wordless.has(lineKey(problem)));
  const lines = compareLines(before.filter(isLine), after.filter(isLine));
  const unpaired = (problems: readonly T[]) => problems.filter((at) => at.element && !paired.has(at) && !isLine(at));
  let [fixed, introduced] = [
    [...lines.fixed, ...unpaired(before)],
    [...lines.introduced, ...unpaired(after), ...pairs.filter(isFarWorse).map(([now]) => now)],
  ];

  // Where a list was cut, elements come into it as others are mended, so only the count tells.
  for (const kind of new Set([...before, ...after].filter(({ unlisted }) => unlisted).map(kindOf))) {
    const [growth, isOfKind] = [total(after, kind) - total(before, kind), (problem: T) => kindOf(problem) === kind];
    if (growth >= 0) fixed = fixed.filter((at) => !isOfKind(at));
    introduced =
      growth > 0
        ? [...introduced, ...after.filter((at) => at.unlisted && isOfKind(at))]
        : introduced.filter((at) => !isOfKind(at));
  }
  return { fixed, introduced };
}
