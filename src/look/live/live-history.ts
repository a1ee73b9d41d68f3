import type { Diagnostics } from '../../browser/record/diagnostics.js';
import type { Exchange } from '../../browser/record/exchange.js';
import { compareProblems } from '../../compare/problems.js';
import { steady } from '../../compare/steady.js';
import type { KeptLook, KeptProblem } from '../../gather/changes/kept-look.js';
import type { Observation } from '../../gather/observation.js';
import { plural } from '../../util/text.js';
import { stateOf } from '../request.js';
import type { Visit } from '../visit.js';

/** What the page has done since the earlier look. */
export type Since = 'nothing' | 'updated' | 'loaded';

const keyOf = ({ method, url }: Pick<Exchange, 'method' | 'url'>) => `${method} ${steady(url)}`;

/**
 * A live look has only the errors since the last one, so an earlier error's absence does not make it fixed. It is
 * fixed when new code has run without raising it, and a request when it was made again. Overlays and findings are read anew.
 */
function stillStands(since: Since, { exchanges }: Diagnostics): (problem: KeptProblem) => boolean {
  const asked = new Set(exchanges.map(keyOf));
  return ({ request, finding, category }) =>
    since !== 'loaded' &&
    (request ? !asked.has(keyOf(request)) : since === 'nothing' && !finding && category !== 'overlay');
}

/** Keeps a live look, and gives the one before. Those at one path are compared whatever their steps and mocks were. */
export function swapLive(
  { call, request, history }: Visit,
  observation: Observation,
  since: Since,
  now: KeptLook,
): KeptLook | undefined {
  const { url, diagnostics } = observation;
  const place = url.replace(/\?[^#]*/, '').replace(/#(?!!?\/).*/, '');
  const state = stateOf({ ...request, url: place, steps: [], mocks: [] });
  const before = history.swap(state, now, observation);
  if (!before) return undefined;
  const { fixed } = compareProblems(before.problems, now.problems);
  const standing = fixed.filter(stillStands(since, diagnostics));
  // The look is kept again with them, so that they are neither fixed now, nor new when they next come.
  history.swap(state, { ...now, problems: [...standing, ...now.problems] }, observation);
  if (standing.length)
    call.aside(
      `Diagnostics cover the time since the last look. Not repeated here, and not known to be fixed: ${plural(standing.length, 'earlier error, warning or failed request', 'earlier errors, warnings or failed requests')}.`,
    );
  const mayRecur = (problem: KeptProblem) =>
    !problem.finding && problem.category !== 'overlay' && !standing.includes(problem);
  if (request.include.includes('changes') && fixed.some(mayRecur))
    call.aside('An error under fixed has not come again since the edit. If it took a step, repeat that to be sure.');
  return {
    ...before,
    problems: before.problems.filter(({ message }) => !standing.some((at) => steady(at.message) === steady(message))),
  };
}
