// A run as a whole: its totals, and each problem once, however many pages have it.
import { steady } from '../compare/steady.js';
import { groupBy } from '../util/group-by.js';
import { plural } from '../util/text.js';
import { type JudgedProblem, pageOf, type Result, tally } from './problems.js';

export interface Occurrence {
  /** Of the result. */
  index: number;
  result: Result;
  problem: JudgedProblem;
}

export type Standing = 'failing' | 'reported' | 'accepted';

export interface Distinct {
  standing: Standing;
  /** The occurrence that says most. */
  problem: JudgedProblem;
  occurrences: Occurrence[];
  pages: number;
}

export const STANDINGS: Standing[] = ['failing', 'reported', 'accepted'];

export const standing = ({ fails, accepted }: JudgedProblem): Standing =>
  fails ? 'failing' : accepted ? 'accepted' : 'reported';

/** Problems that share one of these are the same. A measure in the message differs by viewport, and a selector by page. */
function keysOf(problem: JudgedProblem): string[] {
  const { category, kind, selector, message, source = '', rule = '' } = problem;
  const start = `${standing(problem)} ${category} ${kind}`;
  if (!kind || !selector) return [`${start} ${steady(message)} ${selector ? '' : steady(source)}`];
  if (category === 'visual' && rule) return [`${standing(problem)} ${category} ${rule}`];
  const detail = category === 'visual' ? message.replace(selector, '').replace(/-?\d+/g, '') : '';
  const cause = `${rule} ${detail}`;
  return [
    `${start} ${selector} ${cause}`,
    ...(source && problem.places?.[0]?.line ? [`${start} ${source} ${cause}`] : []),
  ];
}

/** Failing first, then those on the most pages. */
export function distinctProblems(results: Result[]): Distinct[] {
  const groups = new Map<string, Occurrence[]>();
  for (const [index, result] of results.entries())
    for (const problem of result.problems) {
      const keys = keysOf(problem);
      const group = keys.map((key) => groups.get(key)).find(Boolean) ?? [];
      group.push({ index, result, problem });
      for (const key of keys) if (!groups.has(key)) groups.set(key, group);
    }
  const distinct = [...new Set(groups.values())].flatMap((occurrences) => {
    const { problem } = occurrences.find((at) => at.problem.fix) ?? occurrences[0] ?? {};
    const pages = new Set(occurrences.map(({ result }) => pageOf(result))).size;
    return problem ? { standing: standing(problem), problem, occurrences, pages } : [];
  });
  return distinct.sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) || b.pages - a.pages);
}

/** What the baseline had and the pages no longer have, each once. */
export function fixedProblems(results: Result[]): { message: string; pages: number }[] {
  const fixed = results.flatMap((result) => result.baseline?.fixed.map(({ message }) => ({ message, result })) ?? []);
  return [...groupBy(fixed, ({ message }) => steady(message).replace(/\d+(?= px)/g, '')).values()].map((same) => ({
    message: same[0].message,
    pages: new Set(same.map(({ result }) => pageOf(result))).size,
  }));
}

export function titleOf(kind: Standing, results: Result[]): string {
  if (kind !== 'failing') return kind === 'accepted' ? 'Accepted' : 'Not failing';
  return results.some(({ baseline }) => baseline) ? 'New' : 'Failing';
}

export function totalsOf(results: Result[]): string {
  const { passed, failed, error } = tally(results);
  return `Checked ${results.length}: ${passed} passed, ${failed} failed, ${error} not inspected.`;
}

/** How a page stands to the baseline, in a few words. */
export function standingOf({ baseline, problems }: Result): string {
  const accepted = problems.filter((problem) => problem.accepted).length;
  const state = { compared: '', absent: 'not in the baseline', stored: 'stored', unchanged: 'unchanged' };
  const changed = baseline?.changedPercent && `${baseline.changedPercent}% of pixels differ`;
  return [baseline && state[baseline.state], changed, accepted && `${accepted} accepted`].filter(Boolean).join(', ');
}

export function baselineNotes(results: Result[]): string[] {
  const count = (state: string) => results.filter(({ baseline }) => baseline?.state === state).length;
  const isFailing = results.some(
    ({ baseline, problems }) => baseline && problems.some((at) => at.fails && at.category !== 'steps'),
  );
  return [
    ...new Set(results.flatMap(({ baseline }) => baseline?.notices ?? [])),

    count('absent') > 0 &&
      `The baseline lacks ${plural(count('absent'), 'page')}, so no picture of those was compared.`,
    isFailing && 'To accept what is new, run the same command with --update, and commit the folder.',
  ].filter((note) => note !== false);
}
