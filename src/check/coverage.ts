// What a look must have done for its page to pass, or to be stored. Nothing else in `check` decides that.
import { isWalled } from '../look/detour.js';
import type { Outcome } from '../look/pipeline.js';
import type { Settings } from '../project/settings.js';
import { LensError } from '../util/errors.js';
import type { Page } from './plan.js';
import type { Criteria } from './problems.js';

export const SEE_MORE = 'Run `vibelens inspect` on it to see more.';
export const SIGN_IN_AGAIN = 'Sign in again, and give the new state with --storage-state or --header.';

export const hasCredentials = ({ headers, storageState }: Settings): boolean =>
  headers.length > 0 || storageState !== undefined;

/** Why nothing that the look found is about this page, if it is not. */
export function whyElsewhere(
  { mayRedirect, options }: Page,
  outcome: Outcome,
  isSignedIn: boolean,
): LensError | undefined {
  const { report, look } = outcome;
  // A visitor's page may well be a sign-in form, and a scenario may sign out.
  const isTurnedAway = isSignedIn && !options.steps?.length && !options.mocks?.length && isWalled(look.observation);
  const detour = isTurnedAway ? 'sign-in' : outcome.detour;
  if (!detour || (detour === 'elsewhere' && mayRedirect)) return undefined;
  const [where, nextStep] =
    detour === 'sign-in'
      ? ['a sign-in page', `${SIGN_IN_AGAIN} To check the sign-in page, give its own URL.`]
      : [
          'another page',
          'If it is for signed-in users, sign in again. If it has moved, give its new URL, and delete any entry that a baseline has for the old one.',
        ];
  return new LensError('BLOCKED_REDIRECT', `The page was not inspected: it led to ${where}.`, nextStep, {
    redirectedTo: report.summary.url,
  });
}

/** Why the look cannot vouch that the page has no further problem, if it cannot. */
export function whyPartial({ options }: Page, { look, gaps }: Outcome, { failOn }: Criteria): LensError | undefined {
  const partial = (problem: string, nextStep = SEE_MORE) => new LensError('TIMEOUT', problem, nextStep);
  const { layout, diagnostics, settled } = look.observation;
  const gap = gaps.find(({ only }) => !only || failOn.includes(only));
  if (gap) return partial(gap.text, gap.only && `${SEE_MORE} To judge the rest, leave ${gap.only} out of --fail-on.`);
  if (failOn.includes('layout') && !layout?.complete) return partial('The page was not measured to its end.');
  if (!diagnostics.complete && failOn.some((category) => category === 'errors' || category === 'requests'))
    return partial('The page had more distinct errors than are recorded, so one could go unseen.');
  // Only the user can tell a long poll from an answer that the page still waits for.
  const userSaysWhen = options.waitFor !== undefined || options.delay !== undefined;
  if (!settled && !userSaysWhen && failOn.length)
    return partial(
      'The page was still loading when it was read.',
      `${SEE_MORE} If it never stops, as with a long poll, say when it is ready with --wait-for or --delay.`,
    );
}
