// A run as a whole: its totals and its notes.
import { steady } from '../compare/steady.js';
import { groupBy } from '../util/group-by.js';
import { plural } from '../util/text.js';
import type { Standing } from './causes.js';
import { pageOf, type Result, tally } from './problems.js';

/** What the baseline had and the pages no longer have, each once. */
export function fixedProblems(results: Result[]): { message: string; pages: string[] }[] {
  const fixed = results.flatMap((result) => result.baseline?.fixed.map(({ message }) => ({ message, result })) ?? []);
  return [...groupBy(fixed, ({ message }) => steady(message).replace(/\d+(?= px)/g, '')).values()].map((same) => ({
    message: same[0].message,
    pages: [...new Set(same.map(({ result }) => pageOf(result)))],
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
