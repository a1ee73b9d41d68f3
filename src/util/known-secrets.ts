// Finds given values in a text, in time that grows with the text and not with their number. Pure.
import { type Decoded, unspell } from './spellings.js';
import { CUT_MARK, MASK } from './text.js';

/** Fewer characters than this are in every text by chance. */
export const MIN_SECRET = 4;
/** A shorter secret is masked only as a whole word. */
const MIN_WITHIN_WORD = 8;
/** A longer secret is known by so many characters, even when a cut took its end. */
const TELLING_START = 40;

const REST_OF_VALUE = /[^\s"'<>&;]*/y;
const REST_OF_BASE64 = /[\w+/=-]*/y;
const IN_WORD = /[a-z\d]/i;

/** Also with a number after a dash, as in the `product-12` of a hidden field. */
export const isPlainWord = (secret: string): boolean => /^[a-z][a-z-]{0,14}([_-]\d{1,6})?$/i.test(secret);

/** The characters that base64 gives for `secret` alone, at each of its three offsets, as in `btoa('user:' + secret)`. */
function inBase64(secret: string): string[] {
  const bytes = String.fromCharCode(...new TextEncoder().encode(secret.slice(0, TELLING_START)));
  return [0, 1, 2].flatMap((offset) => {
    const core = btoa(' '.repeat(offset) + bytes).slice(
      Math.ceil((4 * offset) / 3),
      Math.floor((4 * (offset + bytes.length)) / 3),
    );
    return [core.replaceAll('+', ' '), core.replaceAll('+', '-').replaceAll('/', '_')];
  });
}

interface Form {
  whole: string;
  isBase64: boolean;
}

function endOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return from + (pattern.exec(text)?.[0].length ?? 0);
}

export class KnownSecrets {
  /** By their first characters, up to `TELLING_START`. */
  readonly #forms = new Map<string, Form>();
  /** The lengths of those starts, by their first `MIN_SECRET` characters. */
  readonly #lengths = new Map<string, Set<number>>();
  readonly #openings = new Map<string, string[]>();

  constructor(secrets: readonly string[]) {
    for (const secret of secrets) {
      // A secret that holds what looks like an escape reads one way as it is, and another once it is encoded.
      const once = secret.replaceAll('\\', '').replaceAll('+', ' ');
      for (const whole of new Set([secret, once, unspell(secret).text])) this.#add({ whole, isBase64: false });
      if (secret.length < MIN_WITHIN_WORD) continue;
      for (const whole of inBase64(secret)) this.#add({ whole, isBase64: true });
      const opening = secret.slice(0, MIN_WITHIN_WORD);
      const alike = this.#openings.get(opening) ?? [];
      this.#openings.set(opening, alike);
      alike.push(secret);
    }
  }

  mask(text: string): string {
    if (!this.#forms.size) return text;
    const decoded = unspell(text);
    // Both, since a stray percent sign before a secret would take its first characters for an escape.
    const readings: Decoded[] = decoded.text === text ? [decoded] : [decoded, { text, originOf: (at) => at }];
    const spans = readings.flatMap((reading) => this.#spansIn(reading)).sort(([a], [b]) => a - b);
    let [masked, from] = ['', 0];
    for (const [start, end] of spans) {
      if (start >= from) masked += text.slice(from, start) + MASK;
      from = Math.max(from, end);
    }
    const parts = (masked + text.slice(from)).split(CUT_MARK);
    return parts.map((part, at) => (at < parts.length - 1 ? this.#withoutCutSecret(part) : part)).join(CUT_MARK);
  }

  #add(form: Form): void {
    const start = form.whole.slice(0, TELLING_START);
    if (start.length < MIN_SECRET) return;
    this.#forms.set(start, form);
    const key = start.slice(0, MIN_SECRET);
    this.#lengths.set(key, (this.#lengths.get(key) ?? new Set<number>()).add(start.length));
  }

  #spansIn(reading: Decoded): [start: number, end: number][] {
    const { text } = reading;
    const spans: [number, number][] = [];
    for (let at = 0, covered = 0; at + MIN_SECRET <= text.length; at++)
      for (const length of this.#lengths.get(text.slice(at, at + MIN_SECRET)) ?? []) {
        const form = at + length > covered && this.#forms.get(text.slice(at, at + length));
        const end = form && endOfSecret(text, at, form);
        if (!end) continue;
        covered = Math.max(covered, end);
        spans.push([reading.originOf(at), reading.originOf(end)]);
      }
    return spans;
  }

  /** A text that was cut in the page may end in the start of a secret. */
  #withoutCutSecret(part: string): string {
    for (let at = Math.max(0, part.length - TELLING_START); at + MIN_WITHIN_WORD <= part.length; at++) {
      const rest = part.slice(at);
      if (this.#openings.get(rest.slice(0, MIN_WITHIN_WORD))?.some((secret) => secret.startsWith(rest)))
        return part.slice(0, at) + MASK;
    }
    return part;
  }
}

/** Where a secret whose start stands at `at` ends. Nothing if it is there by chance. */
function endOfSecret(text: string, at: number, { whole, isBase64 }: Form): number | undefined {
  const end = at + (text.startsWith(whole, at) ? whole.length : Math.min(whole.length, TELLING_START));
  if (isBase64) return endOf(REST_OF_BASE64, text, end);
  if (whole.length > TELLING_START) return endOf(REST_OF_VALUE, text, end);
  // After a space and a dot or a hash, a plain word is a selector.
  if (isPlainWord(whole) && /^\s[.#]$/.test(text.slice(Math.max(0, at - 2), at))) return undefined;
  const isWithinWord = IN_WORD.test(text[at - 1] ?? '') || IN_WORD.test(text[end] ?? '');
  return whole.length < MIN_WITHIN_WORD && isWithinWord ? undefined : end;
}
