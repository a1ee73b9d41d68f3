// Decides what a storage state file can do for a page, and words what it cannot. No name or value is ever told.
import { validateLocalUrl } from '../../guard/allowlist.js';
import type { Cookie, StorageState } from '../../project/storage-state.js';
import { plural } from '../../util/text.js';

/** Enough to show which address to use instead. */
const MAX_NAMED = 3;
/** The hosts to which Chrome sends Secure cookies over plain http. */
const LOOPBACK = /(^|\.)localhost$|^127\.|^\[::1\]$/;

export const cookieHost = ({ domain }: Pick<Cookie, 'domain'>): string => domain.replace(/^\./, '');

export const isFresh = ({ expires = Infinity }: Cookie): boolean => expires > Date.now() / 1000;
const isLocal = (url: string) => validateLocalUrl(url).ok;
/** Other browsers allow this. Chrome drops the cookie. */
const isInsecureNone = ({ sameSite, secure }: Cookie) => sameSite === 'None' && !secure;

export function usablePart(state: StorageState): { usable: StorageState; notices: string[] } {
  const local = state.cookies.filter((cookie) => isLocal(`http://${cookieHost(cookie)}`));
  const fresh = local.filter(isFresh);
  const origins = state.origins.filter(({ origin }) => isLocal(origin));
  const foreign = state.cookies.length - local.length;
  const expired = local.length - fresh.length;
  const relaxed = fresh.filter(isInsecureNone).length;

  const notices = [
    !local.length && !origins.length && 'The storage state holds nothing for a local host, so it had no effect.',
    foreign && `Not set: ${plural(foreign, 'saved cookie')} for hosts that are not local.`,
    expired && `The storage state has ${plural(expired, 'expired cookie')}. Save it again if the page wants a login.`,
    relaxed &&
      `Chrome refuses SameSite=None without Secure, so SameSite was left off ${plural(relaxed, 'saved cookie')}. Cross-site requests go without.`,
    origins.some(({ hasDatabases }) => hasDatabases) && "The storage state's IndexedDB data is not loaded.",
  ].filter((notice) => typeof notice === 'string');
  const cookies = fresh.map((cookie) => (isInsecureNone(cookie) ? { ...cookie, sameSite: undefined } : cookie));
  return { usable: { cookies, origins }, notices };
}

function named(places: string[]): string {
  const distinct = [...new Set(places)];
  return distinct.slice(0, MAX_NAMED).join(', ') + (distinct.length > MAX_NAMED ? ' and others' : '');
}

/** Notices for state that is loaded, and that the page at `url` will still not see. */
export function outOfReach(state: StorageState, url: string): string[] {
  const { hostname, origin, protocol } = new URL(url);
  const { cookies, origins } = usablePart(state).usable;
  // To Chrome, localhost is a top-level domain, which cannot share cookies with its subdomains.
  const isShared = ({ domain }: Cookie) => /^\..+\./.test(domain) && hostname.endsWith(domain);
  const own = cookies.filter((cookie) => cookieHost(cookie) === hostname || isShared(cookie));
  const unsent = protocol === 'http:' && !LOOPBACK.test(hostname) ? own.filter(({ secure }) => secure).length : 0;
  const stored = origins.filter(({ local, session }) => local.length || session.length).map((saved) => saved.origin);

  return [
    cookies.length &&
      !own.length &&
      `The storage state has ${plural(cookies.length, 'cookie')} for ${named(cookies.map(cookieHost))} and none for ${hostname}, which is another host to a browser. Use the host that it was saved on, or save it again on this one.`,
    unsent &&
      `The storage state has ${plural(unsent, 'Secure cookie')} for ${hostname}, which Chrome does not send there over http. Use https, or sign in on localhost.`,
    stored.length &&
      !stored.includes(origin) &&
      `The storage state has local or session storage for ${named(stored)} and none for ${origin}. Scheme, host and port must all match.`,
  ].filter((notice) => typeof notice === 'string');
}
