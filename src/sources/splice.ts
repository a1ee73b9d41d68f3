// Changes to a file, as text that stands in it exactly once. Pure.
import { groupBy } from '../util/group-by.js';
import { BUDGET } from '../util/limits.js';
import { positionAt, type SourceFile } from './search.js';

/** Replacing `old`, which stands once in `file`, by `new`. */
export interface SourceEdit {
  file: string;
  line: number;
  old: string;
  new: string;
}

/** A stretch of a file's text. */
export interface Span {
  file: SourceFile;
  start: number;
  end: number;
}

/** A span, and what takes its place. */
export interface Splice extends Span {
  text: string;
  /** It adds to a list of words or of lines, as other splices at its place may. These stand before and after them all. */
  brackets?: [open: string, close: string];
  /** What stands between two items of that list, if not a space. */
  joint?: string;
}

export const textIn = ({ file, start, end }: Span): string => file.text.slice(start, end);

const standsOnce = (text: string, part: string) => part.trim() !== '' && text.indexOf(part) === text.lastIndexOf(part);

/** Fewer characters than this would not show a reader where the edit is. */
const LEAST_OLD = 8;

/** Takes in a word at a time, from its own line first and then from the side that `isLeftsTurn` says, until the text stands once. */
function widenedBy(span: Span, isLeftsTurn: (turn: number) => boolean): Span | undefined {
  const { text } = span.file;
  let { start, end } = span;
  for (let turn = 0; end - start <= BUDGET.editOld; turn++) {
    const left = /\S+\s*$/.exec(text.slice(Math.max(0, start - BUDGET.editOld), start))?.[0] ?? '';
    const right = /^\s*\S+/.exec(text.slice(end, end + BUDGET.editOld))?.[0] ?? '';
    const [hasLeft, hasRight] = [left, right].map((word) => word !== '' && !word.includes('\n'));
    const isWhole = end - start >= LEAST_OLD || (!hasLeft && !hasRight);
    if (isWhole && standsOnce(text, text.slice(start, end))) return { ...span, start, end };
    if (!left && !right) break;
    const goesLeft = hasLeft === hasRight ? !right || (left !== '' && isLeftsTurn(turn)) : hasLeft;
    if (goesLeft) start -= left.length;
    else end += right.length;
  }
}

/** The shortest such text. Deep in a page, one side may have nothing but end tags. */
const widened = (span: Span) =>
  [(turn: number) => turn % 2 === 0, () => false, () => true]
    .flatMap((isLeftsTurn) => widenedBy(span, isLeftsTurn) ?? [])
    .sort((a, b) => textIn(a).length - textIn(b).length)[0];

const overlaps = (a: Span, b: Span) => a.file.path === b.file.path && a.start < b.end && b.start < a.end;

/** Whether the texts that would show two sets of splices overlap. */
function meet(some: readonly Splice[], others: readonly Splice[]): boolean {
  const shown = (splices: readonly Splice[]) => splices.flatMap((at) => widened(at) ?? []);
  const theirs = shown(others);
  return shown(some).some((a) => theirs.some((b) => overlaps(a, b)));
}

function editOf(span: Span, splices: Splice[]): SourceEdit {
  const { file, start, end } = span;
  let [text, at] = ['', start];
  for (const splice of splices) [text, at] = [text + file.text.slice(at, splice.start) + splice.text, splice.end];
  const asSaved = (part: string) => (file.hasCrlf ? part.replaceAll('\n', '\r\n') : part);
  const [first = span] = splices;
  const { line } = positionAt(file.text, first.start + Math.max(0, textIn(first).search(/\S/)));
  return { file: file.path, line, old: asSaved(textIn(span)), new: asSaved(text + file.text.slice(at, end)) };
}

/** Each once, with those that add to one list as one. */
export function distinctSplices(splices: readonly Splice[]): Splice[] {
  const groups = groupBy(splices, (at) => JSON.stringify([at.file.path, at.start, at.end, at.brackets ?? at.text]));
  return [...groups.values()].map((group) => {
    const [{ brackets: [open, close] = ['', ''], ...first }] = group;
    const texts = [...new Set(group.map(({ text }) => text))];
    return { ...first, text: open + texts.join(first.text.startsWith('\n') ? '' : (first.joint ?? ' ')) + close };
  });
}

/** Nothing if the splices contradict each other, or one changes nothing or cannot be told in a few words. */
export function toEdits(given: readonly Splice[]): SourceEdit[] | undefined {
  const splices = distinctSplices(given).sort((a, b) => a.file.path.localeCompare(b.file.path) || a.start - b.start);
  if (splices.some((a, at) => splices.slice(0, at).some((b) => overlaps(a, b)))) return undefined;
  const groups: { span: Span; splices: Splice[] }[] = [];
  for (const splice of splices) {
    const [span, last] = [widened(splice), groups.at(-1)];
    if (!span) return undefined;
    if (last && overlaps(last.span, span)) {
      last.span = { ...span, start: Math.min(span.start, last.span.start), end: Math.max(span.end, last.span.end) };
      last.splices.push(splice);
    } else groups.push({ span, splices: [splice] });
  }
  const edits = groups.map(({ span, splices }) => editOf(span, splices));
  return edits.every((edit) => edit.old !== edit.new) && applyCleanly(edits, splices) ? edits : undefined;
}

/** Whether each `old` stands once when its turn comes, from first to last and from last to first. */
function applyCleanly(edits: readonly SourceEdit[], spans: readonly Span[]): boolean {
  const distinct = [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()];
  return [distinct, distinct.toReversed()].every((inTurn) => {
    const texts = new Map(spans.map(({ file }) => [file.path, file.text]));
    return inTurn.every((edit) => {
      const [text, old] = [texts.get(edit.file) ?? '', edit.old.replaceAll('\r', '')];
      texts.set(
        edit.file,
        text.replace(old, () => edit.new.replaceAll('\r', '')),
      );
      return text.includes(old) && standsOnce(text, old);
    });
  });
}

/** The edits of repairs that are all to be applied. Repairs whose edits would meet get the same ones, and of two that contradict each other the first stands. */
export function toJointEdits<Repair>(repairs: ReadonlyMap<Repair, Splice[]>): Map<Repair, SourceEdit[]> {
  let joints: { members: Repair[]; splices: Splice[]; edits: SourceEdit[] }[] = [];
  for (const [repair, own] of repairs) {
    const met = joints.filter(({ splices }) => meet(splices, own));
    const [apart, splices] = [joints.filter((at) => !met.includes(at)), [...met.flatMap((at) => at.splices), ...own]];
    const edits = toEdits(splices);
    const next = edits && [...apart, { members: [...met.flatMap((at) => at.members), repair], splices, edits }];
    if (
      next &&
      applyCleanly(
        next.flatMap((at) => at.edits),
        next.flatMap((at) => at.splices),
      )
    )
      joints = next;
  }
  return new Map(joints.flatMap(({ members, edits }) => members.map((repair) => [repair, edits] as const)));
}
