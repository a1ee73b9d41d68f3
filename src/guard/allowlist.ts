import ipaddr from 'ipaddr.js';
import { ALLOWED_RANGES, contains, LOCAL_NAME, METADATA_ADDRESSES } from './table.js';

export type UrlVerdict = { ok: true; url: string } | { ok: false; reason: string };
export type Refusal = 'syntax' | 'scheme' | 'file' | 'credentials' | 'metadata' | 'address' | 'name';

export const REASONS: Record<Refusal, string> = {
  syntax: 'That is not a valid URL.',
  scheme: 'Only http and https pages can be inspected.',
  file: 'file: URLs are not allowed, only http and https.',
  credentials: 'A URL may not carry credentials.',
  metadata: 'That is a cloud metadata address, which is always refused.',
  address: 'That address is neither loopback nor private.',
  name: 'Only localhost, *.localhost and loopback or private addresses are allowed; no other name is resolved.',
};

/** `hostname` is in the URL parser's canonical form. */
export function refuseHost(hostname: string): Refusal | undefined {
  if (hostname === LOCAL_NAME || hostname.endsWith(`.${LOCAL_NAME}`)) return undefined;
  if (!hostname.startsWith('[') && !ipaddr.IPv4.isValidFourPartDecimal(hostname)) return 'name';
  const address = ipaddr.process(hostname.replace(/^\[|\]$/g, ''));
  if (METADATA_ADDRESSES.some((metadata) => metadata.toString() === address.toString())) return 'metadata';
  return ALLOWED_RANGES.some((range) => contains(range, address)) ? undefined : 'address';
}

function withScheme(input: string): string {
  const port = /^:?(\d{1,5})(?=$|[/?#])/.exec(input);
  // A bare 0 is the address 0.0.0.0 to the URL parser; as a port it would name nothing.
  if (port && Number(port[1]) > 0) return `http://localhost:${input.replace(/^:/, '')}`;
  if (input.startsWith('//')) return `http:${input}`;
  if (input.startsWith('/')) return input;
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(?:$|[/?#]))/i.test(input);
  return hasScheme ? input : `http://${input}`;
}

/** The canonical URL of a page that may be inspected, or why it may not. */
export function judgePage(input: unknown): URL | Refusal {
  if (typeof input !== 'string') return 'syntax';
  const url = URL.parse(withScheme(input.trim()));
  if (!url) return 'syntax';
  if (url.protocol === 'file:') return 'file';
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return 'scheme';
  if (url.username || url.password) return 'credentials';
  return refuseHost(url.hostname) ?? url;
}

/** Whether VibeLens would open this URL. Pure: it resolves no name and never throws. */
export function validateLocalUrl(input: unknown): UrlVerdict {
  const verdict = judgePage(input);
  return typeof verdict === 'string' ? { ok: false, reason: REASONS[verdict] } : { ok: true, url: verdict.href };
}
