import type { Diagnostics } from '../../browser/record/diagnostics.js';
import type { Exchange } from '../../browser/record/exchange.js';
import { compareProblems } from '../../compare/problems.js';
import { steady } from '../../compare/steady.js';
import { ruleOf } from '../../diagnose/rules/index.js';
import type { KeptLook, KeptProblem } from '../../gather/changes/kept-look.js';
import type { Observation } from '../../gather/observation.js';
import { plural } from '../../util/text.js';
import type { LookHistory } from '../history.js';
import type { LookRequest } from '../request.js';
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
    (request
      ? !asked.has(keyOf(request))
      : finding
        ? ruleOf(finding.kind).isEvent === true
        : since === 'nothing' && category !== 'overlay');
}

/** Live looks at one path are compared whatever their steps and mocks were. */
function asLive(request: LookRequest, { url }: Observation): LookRequest {
  const place = url.replace(/\?[^#]*/, '').replace(/#(?!!?\/).*/, '');
  return { ...request, url: place, steps: [], mocks: [] };
}

/** The history as a live page uses it. `state` says what the page has done since its last look, and since it loaded. */
export const liveHistory = (visit: Visit, state: () => { since: Since; hasBeenUsed: boolean }): LookHistory => ({
  last: (request, observation) => visit.history.last(asLive(request, observation), observation),
  swap(request, now, observation) {
    const { since, hasBeenUsed } = state();
    return swapLive({ ...visit, request }, observation, since, { ...now, hasBeenUsed });
  },
});

function swapLive(
  { call, request, history }: Visit,
  observation: Observation,
  since: Since,
  now: KeptLook,
): KeptLook | undefined {
  const { diagnostics } = observation;
  const state = asLive(request, observation);
  const before = history.swap(state, now, observation);
  if (!before) return undefined;
  const { fixed } = compareProblems(before.problems, now.problems);
  const standing = fixed.filter(stillStands(since, diagnostics));
  // The look is kept again with them, so that they are neither fixed now, nor new when they next come.
  history.swap(state, { ...now, problems: [...standing, ...now.problems] }, observation);
  if (standing.length)
    call.remind(
      `Diagnostics cover the time since the last look. Not repeated here, and not known to be fixed: ${plural(standing.length, 'earlier error, warning or failed request', 'earlier errors, warnings or failed requests')}.`,
    );
  const mayRecur = (problem: KeptProblem) =>
    !problem.finding && problem.category !== 'overlay' && !standing.includes(problem);
  if (request.include.includes('changes') && fixed.some(mayRecur))
    call.aside('An error under fixed has not come again since the edit. If it took a step, repeat that to be sure.');
  return {
    ...before,
    problems: before.problems.filter(
      (problem) =>
        !standing.some((at) => at === problem || (!at.finding && steady(at.message) === steady(problem.message))),
    ),
  };
}
