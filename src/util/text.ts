export const CUT_MARK = '…[truncated]';
export const MASK = '[masked]';

// Controls other than tab and newline, zero-width and bidi formatting, and tag characters. The joiners stay,
// because emoji and several scripts are spelt with them.
const INVISIBLE =
  // eslint-disable-next-line no-control-regex
  /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u00ad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb\u{e0000}-\u{e007f}\p{Cs}]/gu;
// eslint-disable-next-line no-control-regex
const TERMINAL_COLOUR = /\u001b\[[\d;]{0,20}m/g;

export function stripInvisible(text: string): string {
  return text.replace(TERMINAL_COLOUR, '').replace(INVISIBLE, '');
}

export function collapse(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

let graphemes: Intl.Segmenter | undefined;

/** The longest start of `text` that fits `max` and ends on a whole character. */
export function head(text: string, max: number): string {
  if (text.length <= max) return text;
  if (max <= 0) return '';
  if (text.charCodeAt(max) < 0x300 && text.charCodeAt(max - 1) < 0x300) return text.slice(0, max);
  graphemes ??= new Intl.Segmenter();
  return text.slice(0, graphemes.segment(text.slice(0, max + 2)).containing(max)?.index);
}

/** At most `max` characters, the mark included. */
export function cut(text: string, max: number): string {
  return text.length <= max ? text : head(text, max - CUT_MARK.length) + CUT_MARK;
}

export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt' }[sign] ?? 'quot'};`);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** Whether `pattern`, with `*` for anything, matches all of `text`. Linear, unlike the equivalent RegExp. */
export function matchesGlob(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return pattern === text;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

export const firstWordOf = (text: string): string | undefined => /[\p{L}\d]{1,40}/u.exec(text)?.[0];
