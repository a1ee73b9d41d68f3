import { setTimeout as sleep } from 'node:timers/promises';
import mime from 'mime/lite';
import { type Answer, answerWith } from '../browser/answer.js';
import { TIME } from '../util/limits.js';
import { matchesGlob } from '../util/text.js';

export interface Mock {
  /** A path or a URL; `*` matches anything. */
  url: string;
  status?: number;
  body?: string;
  contentType?: string;
  /** In capitals. Without it, any method matches. */
  method?: string;
  /** The ms for which the answer is kept back. */
  delay?: number;
}

/** A path matches on any origin. The query counts only if the pattern has one. */
export function matchesMock(pattern: string, target: string): boolean {
  const url = URL.parse(target);
  if (!url) return false;
  const paths = [url.pathname + url.search, ...(pattern.includes('?') ? [] : [url.pathname])];
  const forms = paths.flatMap((path) => [path, path.slice(1), url.host + path, url.origin + path]);
  if (url.pathname === '/') forms.push(url.origin);
  const encoded = pattern.replace(/[^!-~]+/gu, (text) => encodeURI(text.replace(/\p{Cs}/gu, '')));
  return forms.some((form) => matchesGlob(encoded, form));
}

export const findMock = (mocks: readonly Mock[], method: string, url: string): Mock | undefined =>
  mocks.find((mock) => (mock.method ?? method.toUpperCase()) === method.toUpperCase() && matchesMock(mock.url, url));

/**
 * Whether a look goes ahead without the answer. Like a timer, a delay is waited for only if it ends within the horizon.
 * A document or a stylesheet is always waited for, since nothing is painted without it.
 */
export function isHeld(mocks: readonly Mock[], request: { method: string; url: string; type: string }): boolean {
  const { method, url, type } = request;
  return !/^(Document|Stylesheet|Preflight)$/.test(type) && (findMock(mocks, method, url)?.delay ?? 0) >= TIME.horizon;
}

function typeOf(body: string, url: string): string {
  try {
    JSON.parse(body);
    return 'application/json';
  } catch {
    return mime.getType(new URL(url).pathname) ?? (body.startsWith('<') ? 'text/html' : 'text/plain');
  }
}

export async function mockAnswer({ status = 200, body = '', contentType, delay }: Mock, url: string): Promise<Answer> {
  if (delay) await sleep(delay, undefined, { ref: false });
  const type = contentType ?? typeOf(body, url);
  return answerWith(status, type.includes('charset') ? type : `${type}; charset=utf-8`, Buffer.from(body));
}
