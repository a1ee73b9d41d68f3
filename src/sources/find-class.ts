// Where an element's classes are written, in any language that keeps them in strings. Pure.
import { only } from '../util/only.js';
import type { SourceFile } from './search.js';
import { type Span, textIn } from './splice.js';
import type { WrittenTag } from './written-tags.js';

/** Classes that stand together in one string. */
export interface ClassRun extends Span {
  names: string[];
}

/** A quote, an expression of a template, or markup. Inside Tailwind's brackets these belong to the class. */
const RUN = /(?:\[[^\s\]]*\]|[^"'`{}<>=$]){1,2000}/g;
/** A library such as tailwind-merge drops some of a string's classes. */
const MOSTLY = 0.6;
/** `type="button"` may have the very word of a class. */
const HOLDS_CLASSES = /class|cls|styles?$/i;

/** The runs in a span that are mostly of these classes. */
export function runsIn(span: Span, classes: readonly string[]): ClassRun[] {
  const { file } = span;
  return [...textIn(span).matchAll(RUN)].flatMap(({ 0: run, index }) => {
    const from = span.start + index;
    // In a template it may also stand between two expressions.
    const isInString = /["'`]|^\}\$/.test(`${file.text[from - 1]}${file.text[from + run.length]}`);
    const written = run.match(/\S+/g) ?? [];
    const names = written.filter((name) => classes.includes(name));
    if (!isInString || !names.length || names.length < written.length * MOSTLY) return [];
    const [, attribute] = /([\w-]+)=["']$/.exec(file.text.slice(Math.max(0, from - 40), from)) ?? [];
    if (attribute && !HOLDS_CLASSES.test(attribute)) return [];
    return { file, start: from + run.search(/\S/), end: from + run.trimEnd().length, names };
  });
}

/** After `&&`, or after a ternary's `?` or its first branch. */
const AFTER_CONDITION = /(&&|(?<!\?)\?(\s*(["'`])[^"'`]*\3\s*:)?)\s*["'`]\s*$/;
const LONGEST_BRANCH = 300;

/** It is a key of an object of classes, or follows a condition, and so is given only in some state. */
export function isConditional({ file: { text }, start, end }: Span): boolean {
  const [before, after] = [text.slice(Math.max(0, start - LONGEST_BRANCH), start), text.slice(end, end + 40)];
  return AFTER_CONDITION.test(before) || (/[{,]\s*["']\s*$/.test(before) && /^\s*["']\s*:/.test(after));
}

export const wholeOf = (file: SourceFile): Span => ({ file, start: 0, end: file.text.length });

/** The run that gives an element this class: in one of its tags, the outermost first, or else the only one in their files. */
export function runWith(name: string, tags: readonly WrittenTag[], classes: readonly string[]): ClassRun | undefined {
  const having = (span: Span) => runsIn(span, classes).filter(({ names }) => names.includes(name));
  for (const { span } of tags.toReversed()) {
    const found = span ? having(span) : [];
    if (found.length) return only(found);
  }
  // As in `cva`, or a constant. A string that another tag holds is that tag's.
  const files = [...new Map(tags.map(({ file }) => [file.path, file])).values()];
  const isAttribute = ({ file, start }: Span) =>
    /class(Name)?=\{?["'`]\s*$/.test(file.text.slice(Math.max(0, start - 40), start));
  const isPlaced = tags.every(({ span }) => span);
  return only(files.flatMap((file) => having(wholeOf(file))).filter((run) => !isPlaced || !isAttribute(run)));
}

/** One class of a run. */
export function spanOfClass(run: ClassRun, name: string): Span {
  const start = run.start + ([...textIn(run).matchAll(/\S+/g)].find(([word]) => word === name)?.index ?? 0);
  return { file: run.file, start, end: start + name.length };
}
