// A reply before its strings are masked and cut. A string with no mark is taken for page text, so none passes by oversight.
import { asLensError, LensError } from '../util/errors.js';
import { BUDGET } from '../util/limits.js';
import { createMasker, type Masker } from '../util/mask.js';
import { cut } from '../util/text.js';

/** No text is shortened below this many characters to make room for the rest of a reply. */
const LEAST_TEXT = 40;

interface Traits {
  masked: 'text' | 'shown' | 'code';
  /** Whether it may be cut shorter than its cap when the reply is crowded. */
  yields: boolean;
  isJson?: true;
}

class Marked {
  constructor(
    readonly value: string,
    readonly max: number,
    readonly traits: Traits,
  ) {}
}

export type Draft<T> = T extends string
  ? T | Marked
  : T extends object
    ? { readonly [Key in keyof T]: Draft<T[Key]> }
    : T;

type Marking = <Value extends string | null | undefined>(value: Value, max?: number) => Marked | Exclude<Value, string>;

const marking = (traits: Traits) =>
  ((value: string | null | undefined, max: number = BUDGET.text) =>
    typeof value === 'string' ? new Marked(value, max, traits) : value) as Marking;

/** Page text with a cap of its own. */
export const upTo = marking({ masked: 'text', yields: true });
/** Page text that keeps its whole cap, however crowded the reply is. */
export const inFull = marking({ masked: 'text', yields: false });
/** What the page shows its visitors. */
export const asShown = marking({ masked: 'shown', yields: true });
/** A selector, a path, a rule or one of our own words. */
export const asCode = marking({ masked: 'code', yields: false });
/** Code that the caller gave, and so can do without. */
export const asEcho = marking({ masked: 'code', yields: true });
/** A value of the page's. It is masked as JSON text, in which a key can show that its value is a secret. */
export const asJson = marking({ masked: 'text', yields: true, isJson: true });

class Exact {
  constructor(readonly value: object) {}
}

/** Code that is of no use once it is masked or cut, and is then left out whole. */
export const exactly = <T extends object>(value: T): T => new Exact(value) as unknown as T;

function isUnspoilt(value: unknown, masker: Masker): boolean {
  if (typeof value === 'string') return value.split('\r\n').every((line) => masker.code(line) === line);
  return typeof value !== 'object' || Object.values(value ?? {}).every((item) => isUnspoilt(item, masker));
}

/** The value that `json` holds, or the start of its text if that does not fit or parse. */
function writeJson(json: string, masker: Masker, room: number): unknown {
  try {
    const value: unknown = JSON.parse(json, (_, item: unknown) =>
      typeof item === 'string' ? masker.text(item) : item,
    );
    if (typeof value === 'string') return cut(value, room);
    return JSON.parse(cut(masker.text(JSON.stringify(value)), room));
  } catch {
    return cut(masker.text(json), room);
  }
}

/**
 * Masks and cuts every string, and drops keys with no value. Everything that a caller is told passes through here.
 * Strings that yield get `share` of their caps.
 */
export function writeOut<T>(draft: Draft<T>, masker: Masker, share = 1): T {
  const write = (value: unknown): unknown => {
    if (typeof value === 'string') return write(upTo(value));
    if (value instanceof Exact) return isUnspoilt(value.value, masker) ? value.value : undefined;
    if (value instanceof Marked) {
      const { max, traits } = value;
      const room = traits.yields ? Math.min(max, Math.max(LEAST_TEXT, Math.floor(max * share))) : max;
      if (traits.isJson) return writeJson(value.value, masker, room);
      return cut(masker[traits.masked](value.value), room);
    }
    if (Array.isArray(value)) return value.map(write);
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value).map(([name, item]) => [name, write(item)] as const);
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  };
  return write(draft) as T;
}

/** The same error, masked and capped like a reply. */
export function maskError(error: unknown, secrets: readonly string[] = []): LensError {
  const { code, message, nextStep, data } = asLensError(error);
  const masker = createMasker(secrets);
  // A list is of selectors, but for their texts.
  const entries = Object.entries(data ?? {}).map(
    ([name, value]) =>
      [
        name,
        typeof value === 'string' ? value : value.map((item) => (name === 'texts' ? asShown : asCode)(item)),
      ] as const,
  );
  const written = data && writeOut<typeof data>(Object.fromEntries(entries), masker);
  return new LensError(code, masker.code(message), masker.code(nextStep), written);
}

/** How much of a list there is room for, and how to tell the reader what is left out. */
export interface Cuts {
  /** `max`, or less in a crowded reply. */
  room(max: number): number;
  first<T>(name: string, list: readonly T[], max: number): T[];
  notice(text: string): void;
}
