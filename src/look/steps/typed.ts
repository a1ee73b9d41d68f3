// Whether typed text arrived. A field may format it, but not lose any. Pure.

import { plural } from '../../util/text.js';

export interface Typed {
  /** What the field held before. */
  before: string;
  /** What it holds, with any others that the keys went on to, as the boxes of a code do. */
  held: string;
  /** The text of the input events. */
  keys: string;
  /** There is no field to read: it has gone, or it takes the keys for an editor. */
  isUnseen: boolean;
  /** The text around the field, if that has changed, as it does when words become chips. */
  beside: string;
  wasReplaced: boolean;
  isNumber: boolean;
  maxLength?: number;
}

/** What no format changes. */
const lettersOf = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

function holdsInOrder(whole: string, part: string): boolean {
  let at = 0;
  return [...part].every((sign) => (at = whole.indexOf(sign, at) + 1) > 0);
}

/** Without its sign, its decimal mark or its `@`, a text says something else. */
const losesMeaning = (value: string, held: string) =>
  [
    [/^-\d[\d.,]*$/, /[-−(]/],
    [/^-?\d+[.,]\d\d?$/, /[.,]/],
    [/^\S+@\S+$/, /@/],
  ].some(([kind, mark]) => kind?.test(value) && !mark?.test(held));

function hasArrived(value: string, { before, held, keys, isUnseen, beside, isNumber, maxLength = Infinity }: Typed) {
  const [wanted, shown] = [lettersOf(value), lettersOf(held)];
  if (!value) return held !== before || !/[^0]/.test(shown);
  if (held === value || (isUnseen && lettersOf(keys) === wanted)) return true;
  const isSameNumber = held.trim() !== '' && Number(held) === Number(value);
  if (isNumber || isSameNumber) return isSameNumber;
  if (held.length === maxLength && value.startsWith(held)) return false;
  const isBullets = held.length === value.length && /^[•●*]+$/.test(held);
  if (isBullets) return true;
  const isDoubled = wanted.length > 1 && shown === wanted.replace(/./gu, '$&$&');
  if (isDoubled || (!beside && losesMeaning(value, held))) return false;
  // A country's code takes the place of a phone number's first zero.
  if (
    wanted
      ? holdsInOrder(shown, held.startsWith('+') ? wanted.replace(/^0(?=.)/, '') : wanted)
      : held.includes(value.trim())
  )
    return true;
  const moved = wanted.endsWith(shown) && wanted.slice(0, wanted.length - shown.length);
  return !!moved && lettersOf(beside).includes(moved);
}

/** Why the step fails, if it does. The text itself is never repeated. */
export function whyLost(value: string, typed: Typed): string | undefined {
  if (hasArrived(value, typed)) return undefined;
  const { held, wasReplaced, isNumber, maxLength } = typed;
  if (!value) return 'The field was not cleared: a script put its text back.';
  const cause = wasReplaced
    ? 'the page replaced it during the typing, so it lost focus'
    : isNumber && Number.isNaN(Number(value))
      ? 'it takes only a number, such as 1234.5'
      : held.length === maxLength
        ? `its maxlength is ${maxLength}`
        : 'a script refused the keys, changed the text or took the focus';
  return `The text did not arrive: the field holds ${plural(held.length, 'character')} for the ${value.length} typed, since ${cause}.`;
}
