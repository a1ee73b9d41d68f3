// Whether a look ended on the page that it was sent to. Pure.
import type { Observation } from '../gather/observation.js';
import { findMock, type Mock } from '../offline/mocks.js';
import { hashRouteOf } from '../project/paths.js';
import type { LookRequest } from './request.js';

/** Where a look ended in place of the page that it was sent to. */
export type Detour = 'sign-in' | 'elsewhere';

const SIGN_IN =
  /(?<![a-z])((log|sign)[-_ ]?(in|on)|o?auth(2|enticate|orize)?|sso|saml|sessions?\/new|unauthori[sz]ed|anmelden|connexion)(?![a-z])/i;
/** The answer to such a request tells an app who is signed in. */
const ABOUT_THE_USER = /(?<![a-z])(me|whoami|viewer|users?|sessions?|o?auth|account|profile|token|login)(?![a-z])/i;
/** The end of a path that stands for another page of its section. */
const ALIAS = /(?<=.)\/(latest|current|stable|index|default)$/;
const MOVED_FOR_GOOD = [301, 308];
const STAYS_ON_THE_PAGE = /^(scroll|wait|reload|look|resize)$/;

export const speaksOfSignIn = (text: string): boolean => SIGN_IN.test(text);

/** The path and the hash route. A router or a redirect may add a slash, a query or an anchor to the same page. */
function routeOf(address: string): string {
  const { pathname = '', hash = '' } = URL.parse(address) ?? {};
  const route = hashRouteOf(hash);
  return (pathname.replace(/(\/index)?\.html?$|\/$/, '') + route.replace(/\/$/, '')).toLowerCase();
}

/** Nothing once a step has acted on the page, since it may lead anywhere. */
function destinationOf({ url, steps }: LookRequest): string | undefined {
  const last = steps.findLast(({ action }) => !STAYS_ON_THE_PAGE.test(action));
  if (!last) return url;
  return last.action === 'goto' ? URL.parse(last.value || last.target || '', url)?.href : undefined;
}

const signsOut = ({ url, status = 200 }: Mock) => status >= 400 || ABOUT_THE_USER.test(url);

/** Whether a page that is not named as a sign-in page shows little but that request. */
export const isWalled = ({ url, prompt }: Observation): boolean => speaksOfSignIn(prompt) && !speaksOfSignIn(url);

export function detourOf(request: LookRequest, observation: Observation): Detour | undefined {
  const { url, title, asksForPassword, diagnostics } = observation;
  const asked = destinationOf(request);
  if (!asked || asked === url) return undefined;
  const documents = diagnostics.exchanges.filter(({ type }) => type === 'Document');
  const isServersChoice = documents.some(({ status }) => status >= 300 && status < 400);
  const isMocked = diagnostics.exchanges.some((at) => findMock(request.mocks.filter(signsOut), at.method, at.url));
  if (isMocked && !isServersChoice) return undefined;

  const shown = routeOf(url);
  // An account's own pages ask for its password too.
  const isItsOwnPart = routeOf(asked) !== '' && routeOf(url.replace(/#.*/s, '')).startsWith(`${routeOf(asked)}/`);
  const looksLikeOne = isWalled(observation) || speaksOfSignIn(title) || (asksForPassword && !isItsOwnPart);
  const isSignIn = speaksOfSignIn(url) || (shown !== routeOf(asked) && looksLikeOne);
  if (isSignIn) return speaksOfSignIn(asked) ? undefined : 'sign-in';

  let home = routeOf(asked);
  for (const [at, hop] of documents.entries())
    if (MOVED_FOR_GOOD.includes(hop.status) && routeOf(hop.url) === home) home = routeOf(documents[at + 1]?.url ?? url);
  // A section opens on its first page, and a language goes in front of the path.
  return shown.startsWith(home.replace(ALIAS, '/')) || shown.endsWith(home) ? undefined : 'elsewhere';
}
