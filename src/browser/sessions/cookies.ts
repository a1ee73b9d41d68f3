// Sets cookies, and accounts for each one that Chrome did not store.
import type { CDPSession } from 'puppeteer-core';
import type { Cookie } from '../../project/storage-state.js';
import type { Call } from '../../util/call.js';
import { groupBy } from '../../util/group-by.js';
import { ifRefused } from '../../util/swallow.js';
import { plural } from '../../util/text.js';
import { cookieHost } from './seed.js';

/** Chrome's limit on a name and a value together. */
const MAX_COOKIE_BYTES = 4096;

const identityOf = (cookie: Pick<Cookie, 'name' | 'value' | 'domain'>) =>
  JSON.stringify([cookieHost(cookie), cookie.name, cookie.value]);

function urlOf(cookie: Cookie): string {
  const url = new URL(`https://${cookieHost(cookie)}`);
  url.pathname = cookie.path;
  return url.href;
}

function whyRefused({ name, value }: Cookie): string {
  if (Buffer.byteLength(name + value) > MAX_COOKIE_BYTES) return `over ${MAX_COOKIE_BYTES} bytes`;
  if (/^__(host|secure|http)-/i.test(name)) return 'without the attributes that a __Host- or __Secure- name requires';
  return 'with a malformed name, value or path';
}

export async function writeCookies(cdp: CDPSession, call: Call, cookies: Cookie[]): Promise<void> {
  if (!cookies.length) return;
  // One at a time, because Chrome refuses a whole batch for one bad cookie.
  const answers = await Promise.all(cookies.map((cookie) => cdp.send('Network.setCookie', cookie).catch(ifRefused)));
  // Chrome also drops cookies with no error, so only its store can tell.
  const stored = await cdp.send('Network.getCookies', { urls: [...new Set(cookies.map(urlOf))] });
  const kept = new Set(stored.cookies.map(identityOf));
  const causes = cookies.flatMap((cookie, at) => {
    if (!answers[at]) return whyRefused(cookie);
    return kept.has(identityOf(cookie))
      ? []
      : "replaced by another of the same name, or over Chrome's limit for a host";
  });
  const counts = [...groupBy(causes, (cause) => cause)].map(([cause, { length }]) => `${length} ${cause}`);
  if (counts.length) call.aside(`Chrome did not keep ${plural(causes.length, 'saved cookie')}: ${counts.join('; ')}.`);
}
