import * as z from 'zod';
import { LOAD } from '../util/limits.js';
import { readShape } from './shape.js';
import { type Format, parseJson } from './text-file.js';

export interface Cookie {
  name: string;
  value: string;
  /** With a leading dot when subdomains get the cookie too. */
  domain: string;
  path: string;
  /** Seconds since 1970; absent for a session cookie. */
  expires?: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite?: 'Strict' | 'Lax' | 'None';
}

export interface OriginStorage {
  origin: string;
  local: string[][];
  session: string[][];
  hasDatabases: boolean;
}

export interface StorageState {
  cookies: Cookie[];
  origins: OriginStorage[];
}

const SAME_SITE: Record<string, Cookie['sameSite']> = {
  strict: 'Strict',
  lax: 'Lax',
  none: 'None',
  no_restriction: 'None',
};

/** Some exporters write milliseconds. */
const expiry = (time?: number | null) => (!time || time < 0 ? undefined : time > 1e11 ? time / 1000 : time);

/** wget adds the port, Python adds `.local` to a host with no dot, and curl writes IPv6 without brackets. */
function hostOf(domain: string): string {
  const host = domain
    .replace(/^\./, '')
    .replace(/^(\[.*\]|[^:]*|::1):\d+$/, '$1')
    .replace(/^(localhost|\[.*\])\.local$/, '$1');
  return URL.parse(/^https?:\/\//.test(host) ? host : `http://${host.replace(/^[^[].*:.*/, '[$&]')}`)?.hostname ?? host;
}

function scoped(given: string, subdomains: boolean | undefined): string {
  const domain = given.trim().toLowerCase();
  return ((subdomains ?? domain.startsWith('.')) ? '.' : '') + hostOf(domain);
}

const cookie = z
  .object({
    name: z.string(),
    value: z.string(),
    domain: z.string().nullish(),
    url: z.string().nullish(),
    path: z.string().nullish(),
    expires: z.number().nullish(),
    expirationDate: z.number().nullish(),
    hostOnly: z.boolean().nullish(),
    httpOnly: z.boolean().nullish(),
    secure: z.boolean().nullish(),
    sameSite: z.string().nullish(),
  })
  .refine(({ domain, url }) => domain || URL.canParse(url ?? ''), 'a cookie needs a domain or a url')
  .transform((given): Cookie => ({
    name: given.name,
    value: given.value,
    domain: scoped(
      given.domain || new URL(given.url ?? '').hostname,
      given.hostOnly == null ? undefined : !given.hostOnly,
    ),
    path: given.path || '/',
    expires: expiry(given.expires ?? given.expirationDate),
    httpOnly: given.httpOnly ?? false,
    secure: given.secure ?? false,
    sameSite: SAME_SITE[given.sameSite?.toLowerCase() ?? ''],
  }));

const entries = z.array(
  z.object({ name: z.string(), value: z.string() }).transform(({ name, value }) => [name, value]),
);
const origin = z
  .object({
    origin: z.string().refine((text) => URL.canParse(text), 'expected an origin such as http://localhost:3000'),
    localStorage: entries.default([]),
    sessionStorage: entries.default([]),
    indexedDB: z.array(z.unknown()).default([]),
  })
  .transform((given): OriginStorage => ({
    origin: new URL(given.origin).origin,
    local: given.localStorage,
    session: given.sessionStorage,
    hasDatabases: given.indexedDB.length > 0,
  }));
const state = z
  .object({ cookies: z.array(cookie).optional(), origins: z.array(origin).optional() })
  .refine(({ cookies, origins }) => cookies ?? origins, 'it has neither "cookies" nor "origins"');

function fromJson(json: unknown): StorageState {
  if (Array.isArray(json)) return { cookies: readShape(z.array(cookie), json, 'a list of cookies'), origins: [] };
  const { cookies = [], origins = [] } = readShape(state, json, 'a storage state');
  return { cookies, origins };
}

const TRUE_OR_FALSE = /^(true|false)$/i;

function fieldsOf(line: string): string[] {
  // Editors turn the format's tabs into spaces, and spreadsheets quote every field.
  if (line.includes('\t'))
    return line.replace(/^"(.*)"$/, (_, inner: string) => inner.replaceAll('"\t"', '\t')).split('\t');
  const words = line.split(/ +/);
  return [...words.slice(0, 6), words.slice(6).join(' ')];
}

function fromCookiesTxt(text: string): StorageState {
  const cookies = text.split('\n').flatMap((raw, at): Cookie[] => {
    const fields = fieldsOf(raw.trim()).map((field) => field.trim());
    const [host = '', subdomains = '', path = '', secure = '', expires = '', name, value = ''] = fields;
    if (!host || /^"?#(?!HttpOnly_)/i.test(host)) return [];
    if (name === undefined || fields.length > 7 || !TRUE_OR_FALSE.test(subdomains) || !TRUE_OR_FALSE.test(secure))
      throw new Error(`it is not JSON, and line ${at + 1} is not the seven tab-separated fields of cookies.txt`);
    if (!/^(-?\d+(\.\d+)?)?$/.test(expires))
      throw new Error(`the expiry on line ${at + 1} is not a plain number of seconds`);
    const yes = (flag: string) => flag.toLowerCase() === 'true';
    const domain = scoped(host.replace(/^#HttpOnly_/i, ''), yes(subdomains));
    return [
      {
        name,
        value,
        domain,
        path,
        expires: expiry(Number(expires)),
        httpOnly: host.startsWith('#'),
        secure: yes(secure),
      },
    ];
  });
  return { cookies, origins: [] };
}

export const STORAGE_STATE: Format<StorageState> = {
  flag: '--storage-state',
  maxBytes: LOAD.storageStateBytes,
  nextStep: "Save it again as Playwright's storage state, a JSON list of cookies, or cookies.txt.",
  // A line of cookies.txt may start with an IPv6 address in brackets.
  parse: (text) => (/^\s*(\{|\[(?![\da-f]*:))/i.test(text) ? fromJson(parseJson(text)) : fromCookiesTxt(text)),
};
