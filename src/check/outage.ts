// Tells a page that has changed from an app that is down, or has signed us out. `--update` stores only the first. Pure.
import type { FailedRequest } from '../browser/record/exchange.js';
import { withoutOrigins } from '../compare/steady.js';
import { isWalled, speaksOfSignIn } from '../look/detour.js';
import type { Outcome } from '../look/pipeline.js';
import { findMock } from '../offline/mocks.js';
import { problemOf } from '../report/problems.js';
import { describeRequest } from '../report/wording.js';
import { LensError } from '../util/errors.js';
import type { BaselineVerdict } from './baseline/comparison.js';
import { SIGN_IN_AGAIN } from './coverage.js';
import type { Page } from './plan.js';

/** What a proxy answers for a server that is down, or still starting. */
export const NO_SERVER = [502, 503, 504];
const SIGNED_OUT = 401;
const FORBIDDEN = 403;
/** With less of its stored text than this share, a page is another one. */
const SAME_PAGE = 0.5;
const MEND = 'Mend the app, and run this again.';

const isOutage = ({ status = 0, failure }: FailedRequest) =>
  status === SIGNED_OUT || NO_SERVER.includes(status) || failure.includes('CONNECTION_REFUSED');

/** Unlike a missing file, this is seldom a change that anyone made to the page. */
const isRefusal = ({ status = 0 }: FailedRequest) => status >= 500 || status === FORBIDDEN;

/** Why a look must not be stored, if it must not. What the entry already has is as its user meant it. */
export function whyUnfit(
  { options }: Page,
  { report, look }: Outcome,
  verdict: BaselineVerdict,
): LensError | undefined {
  const { summary, overlay, failedRequests } = report;
  const { introduced: news, replaces } = verdict;
  const unfit = (cause: string, nextStep: string) =>
    new LensError(
      'NOT_A_PAGE',
      `The page was not stored: ${cause}.`,
      `${nextStep} If that state is meant, mock it in a scenario${replaces ? `, or delete ${replaces.file}` : ''}.`,
    );
  const isNew = (message: string) => news.some((problem) => problem.message === withoutOrigins(message));
  const isMocked = ({ method, url }: FailedRequest) => findMock(options.mocks ?? [], method, url) !== undefined;

  for (const request of failedRequests.filter((at) => !isMocked(at) && isNew(describeRequest(at)))) {
    const nextStep = request.status === SIGNED_OUT ? SIGN_IN_AGAIN : MEND;
    const isThePage = request.status === summary.status && summary.url.replace(/#.*/s, '') === request.url;
    if (isThePage && (replaces || isOutage(request))) return unfit(`it answered HTTP ${summary.status}`, nextStep);
    if (replaces && (isOutage(request) || isRefusal(request)))
      return unfit(`one of its requests now fails with ${request.failure}`, nextStep);
  }
  // Whatever follows from a mocked failure is the state that the scenario is for.
  if (failedRequests.some(isMocked)) return undefined;
  if (overlay && isNew(problemOf.overlay(overlay).message)) return unfit("it shows a dev server's error overlay", MEND);
  if (!replaces) return undefined;
  if (news.some(({ kind }) => kind === 'blank-page')) return unfit('it is now blank', MEND);
  const asksToSignIn = isWalled(look.observation) || (look.observation.asksForPassword && !speaksOfSignIn(options.url));
  if (asksToSignIn && replaces.textKept < SAME_PAGE)
    return unfit('it now shows a sign-in form in place of its content', SIGN_IN_AGAIN);
}
