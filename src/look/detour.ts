// Whether a look ended on the page that it was sent to. Pure.
import { findMock, type Mock } from '../stand-ins/mocks.js';
import type { Observation } from './observation.js';
import type { LookRequest } from './request.js';

/** Where a look ended in place of the page that it was sent to. */
export type Detour = 'sign-in' | 'elsewhere';

const SIGN_IN =
  /(?<![a-z])((log|sign)[-_ ]?(in|on)|o?auth(2|enticate|orize)?|sso|saml|sessions?\/new|unauthori[sz]ed|anmelden|connexion)(?![a-z])/i;
/** The answer to such a request tells an app who is signed in. */
const ABOUT_THE_USER = /(?<![a-z])(me|whoami|viewer|users?|sessions?|o?auth|account|profile|token|login)(?![a-z])/i;
const MOVED_FOR_GOOD = [301, 308];
const STAYS_ON_THE_PAGE = /^(scroll|wait|reload)$/;

export const speaksOfSignIn = (text: string): boolean => SIGN_IN.test(text);

/** The path and the hash route. A router or a redirect may add a slash, a query or an anchor to the same page. */
function routeOf(address: string): string {
  const { pathname = '', hash = '' } = URL.parse(address) ?? {};
  const route = /^#!?(\/[^?]*)/.exec(hash)?.[1] ?? '';
  return (pathname.replace(/(\/index)?\.html?$|\/$/, '') + route.replace(/\/$/, '')).toLowerCase();
}

/** Nothing once a step has acted on the page, since it may lead anywhere. */
function destinationOf({ url, steps }: LookRequest): string | undefined {
  const last = steps.findLast(({ action }) => !STAYS_ON_THE_PAGE.test(action));
  if (!last) return url;
  return last.action === 'goto' ? URL.parse(last.value || last.target || '', url)?.href : undefined;
}

const signsOut = ({ url, status = 200 }: Mock) => status >= 400 || ABOUT_THE_USER.test(url);

export function detourOf(
  request: LookRequest,
  { url, title, asksForPassword, diagnostics }: Observation,
): Detour | undefined {
  const asked = destinationOf(request);
  if (!asked || asked === url) return undefined;
  const documents = diagnostics.exchanges.filter(({ type }) => type === 'Document');
  const isServersChoice = documents.some(({ status }) => status >= 300 && status < 400);
  const isMocked = diagnostics.exchanges.some((at) => findMock(request.mocks.filter(signsOut), at.method, at.url));
  if (isMocked && !isServersChoice) return undefined;

  const shown = routeOf(url);
  const isSignIn = speaksOfSignIn(url) || (shown !== routeOf(asked) && (asksForPassword || speaksOfSignIn(title)));
  if (isSignIn) return speaksOfSignIn(asked) ? undefined : 'sign-in';

  let home = routeOf(asked);
  for (const [at, hop] of documents.entries())
    if (MOVED_FOR_GOOD.includes(hop.status) && routeOf(hop.url) === home) home = routeOf(documents[at + 1]?.url ?? url);
  // A section opens on its first page, and a language goes in front of the path.
  return shown.startsWith(home) || shown.endsWith(home) ? undefined : 'elsewhere';
}
