// Reads text through the ways in which URLs, forms, JSON and HTML write a character. Pure.

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
/** A URL inside a URL is encoded again. */
const BYTE = '%(?:25){0,3}';
const TAIL = `${BYTE}[89ab][\\da-f]`;
const ESCAPE = new RegExp(
  [
    // A form on a page that is not UTF-8 sends what Latin-1 lacks as a character reference.
    '%26%23\\d{1,7}%3B',
    `${BYTE}(?:[cd][\\da-f]${TAIL}|e[\\da-f](?:${TAIL}){2}|f[0-4](?:${TAIL}){3}|[\\da-f]{2})`,
    '&(?:amp;){0,2}(?:#\\d{1,7}|#x[\\da-f]{1,6}|amp|lt|gt|quot|apos);',
    '\\\\{1,4}u[\\da-f]{4}',
    '[\\\\+]',
  ].join('|'),
  'gi',
);

function signOf(escape: string): string {
  const [, hex, point] = /(?:#(x)?|%23)([\da-f]+)(?:;|%3B)$/i.exec(escape) ?? [];
  if (point) return String.fromCodePoint(Math.min(parseInt(point, hex ? 16 : 10), 0x10ffff));
  if (escape.startsWith('&')) return ENTITIES[/(\w+);$/.exec(escape)?.[1]?.toLowerCase() ?? ''] ?? escape;
  if (escape.length === 1) return escape;
  if (escape.startsWith('\\')) return String.fromCharCode(parseInt(escape.slice(-4), 16));
  const bytes = escape
    .split('%')
    .slice(1)
    .map((byte) => parseInt(byte.slice(-2), 16));
  return bytes.length > 1 ? new TextDecoder().decode(Uint8Array.from(bytes)) : String.fromCharCode(bytes[0] ?? 0);
}

/** A text that is the same however it was encoded, and where each of its places is in the original. */
export interface Decoded {
  text: string;
  originOf(at: number): number;
}

/** Backslashes are dropped, and a plus is a space, since neither tells how often it has been encoded. */
export function unspell(given: string): Decoded {
  const origins: number[] = [];
  let [text, from] = ['', 0];
  const copyTo = (end: number) => {
    text += given.slice(from, end);
    while (from < end) origins.push(from++);
  };
  for (const { 0: escape, index } of given.matchAll(ESCAPE)) {
    copyTo(index);
    const sign = signOf(escape).replace('\\', '').replace('+', ' ');
    text += sign;
    for (let unit = 0; unit < sign.length; unit++) origins.push(index);
    from += escape.length;
  }
  if (!from) return { text: given, originOf: (at) => at };
  copyTo(given.length);
  return { text, originOf: (at) => origins[at] ?? given.length };
}
