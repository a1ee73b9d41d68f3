// The `vibelens-baseline` format. People commit these files, so every version that was ever written must stay readable:
// the shapes here are the format's own, and do not follow the types of a look.
import * as z from 'zod';
import { isRecord } from '../../look/argument-types.js';
import { readShape } from '../../project/shape.js';
import { parseJson } from '../../project/text-file.js';

const FORMAT = 'vibelens-baseline';
/** It rises only when an older reader would misjudge a page. Readers skip keys that they do not know. */
const VERSION = 1;

const text = z.string();
const number = z.number();
const count = z.int().min(0);
const style = z.record(text, text);

const problem = z.object({
  category: text,
  /** The optional check that found it. A run without that check knows nothing of it. */
  foundBy: text.optional(),
  kind: text.optional(),
  message: text,
  source: text.optional(),
  /** Its identity, as `pairElements` takes it, but with a hash for its `content`. */
  element: z
    .object({ label: text.optional(), name: text, content: text, twin: z.tuple([count, count]), place: text })
    .optional(),
  /** It stands for so many more elements that break the same accessibility rule. */
  unlisted: count.optional(),
  /** By how many px it is off, or sticks out. */
  step: number.optional(),
});

const entry = z.object({
  /** A path, or `scenario NAME`. With `view`, the key. */
  page: text,
  view: text,
  /** The file or the crawl that named the page, and any others that have it too. It goes when the last has dropped it. */
  list: text.optional(),
  otherLists: z.array(text).optional(),
  browser: text,
  clock: text.optional(),
  masks: z.array(text),
  /** The width of a line of text in each `font-family`, which changes with the font that is really used. */
  fonts: z.record(text, number),
  problems: z.array(problem),
  /** What is a fault only if it is new, such as a label on two lines. Without it, no such thing is reported. */
  weak: z.array(problem.extend({ sign: text.optional() })).optional(),
  /** The edition of the signs that `weak` was made with. Without it, the first. */
  signs: count.optional(),
  /** What each picture shows of the page: x, y, width and height. */
  screens: z.array(z.tuple([number, number, number, number])).min(1),
  /** In document order: depth, name, own text, x, y, width, height, and a key of `styles`. */
  elements: z.array(z.tuple([count, text, text, number, number, number, number, text])),
  baseStyle: style,
  /** Each holds what differs from `baseStyle`. An empty value means that the property does not apply. */
  styles: z.record(text, style),
});

export type Entry = z.output<typeof entry>;

export const listsOf = ({ list, otherLists = [] }: Entry): string[] =>
  list === undefined ? [] : [list, ...otherLists];

export function withLists([list, ...otherLists]: string[]): Pick<Entry, 'list' | 'otherLists'> {
  return { list, otherLists: otherLists.length ? otherLists : undefined };
}

/** An entry's lists once `list` has it too. An entry may know a file by its name alone, which gives way to its path. */
export function listsWith(entry: Entry | undefined, list?: string): string[] {
  const bare = list?.replace(/ under \/.*| \([a-f\d]{8}\)$/s, '').replace(/ \.\.?\/(.*\/)?/s, ' ');
  const known = (entry ? listsOf(entry) : []).map((name) => (list && name === bare ? list : name));
  return [...new Set(list ? [...known, list] : known)];
}

export class NewerFormat extends Error {}

/** Throws an Error whose message is the cause. */
export function parseEntry(file: string): Entry {
  if (/^<{7} /m.test(file)) throw new Error('it has the marks of a merge conflict');
  const json = parseJson(file);
  if (!isRecord(json) || json.format !== FORMAT) throw new Error(`it is not a ${FORMAT} file`);
  if (typeof json.version === 'number' && json.version > VERSION)
    throw new NewerFormat(`it has version ${json.version}, from a newer VibeLens; this one reads up to ${VERSION}`);
  return readShape(entry.extend({ version: z.literal(VERSION) }), json, 'a sound baseline');
}

/** One problem, element or style a line, so that a review shows what changed. */
export function printEntry(given: Entry): string {
  const block = (open: string, lines: string[], close: string) =>
    lines.length ? `${open}\n    ${lines.join(',\n    ')}\n  ${close}` : open + close;
  const print = (value: unknown) => {
    if (Array.isArray(value))
      return block(
        '[',
        value.map((item) => JSON.stringify(item)),
        ']',
      );
    if (!isRecord(value)) return JSON.stringify(value);
    const names = Object.keys(value).sort();
    return block(
      '{',
      names.map((name) => `${JSON.stringify(name)}: ${JSON.stringify(value[name])}`),
      '}',
    );
  };
  // Parsing puts the keys in the schema's order, and leaves out any others.
  const keys = Object.entries({ format: FORMAT, version: VERSION, ...entry.parse(given) });
  return `{\n${keys.flatMap(([name, value]) => (value === undefined ? [] : `  "${name}": ${print(value)}`)).join(',\n')}\n}\n`;
}
