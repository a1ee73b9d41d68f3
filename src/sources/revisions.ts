// The project's source as it stood at a look, so that an edit since then can be taken back in its own words.
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { type FileKind, scan } from '../project/scan.js';
import { LOAD } from '../util/limits.js';
import { unnest } from '../util/selectors.js';
import { isAuthored } from './authored.js';
import { HOLDS_STYLESHEET, stylesheetOf } from './find-rule.js';
import type { WrittenRule } from './parse/stylesheet.js';
import { Project } from './project.js';
import type { SourceFile } from './search.js';
import { type Span, type Splice, textIn } from './splice.js';

/** By path. A file that has not changed is the same object in each. */
export type Revision = ReadonlyMap<string, SourceFile>;

/** One stretch that differs, with the text that it had. */
export interface Hunk extends Splice {
  /** The whole of its lines, as they are now. */
  lines: Span;
  /** Of the rule that it stands in, of those whose query it is in, and of those that it has added or removed. */
  selectors: string[];
  /** The block whose list of selectors it has changed. */
  block?: string;
}

type Stretch = Omit<Hunk, 'selectors' | 'block'>;

const STYLED: FileKind[] = ['script', 'style', 'template'];
/** A file with more changed lines has been written anew. */
const MAX_CHANGED_LINES = 400;

export class Revisions {
  #known = new Map<string, Promise<SourceFile | undefined>>();
  /** These are too many files to list at each look. */
  #tooLarge?: string;

  async read(roots: readonly string[]): Promise<Revision> {
    // The look's own first messages go out before the folders are listed.
    await setImmediate();
    if (this.#tooLarge === roots.join()) return new Map();
    const [{ files, complete }, project] = [scan(roots), new Project(roots)];
    if (!complete) this.#tooLarge = roots.join();
    let room: number = LOAD.revisionBytes;
    const latest = [...files.values()]
      .filter(({ kind, size }) => STYLED.includes(kind) && size <= LOAD.revisionFileBytes)
      .sort((a, b) => b.changedAt - a.changedAt)
      .slice(0, LOAD.revisionFiles)
      .filter(({ size }) => (room -= size) >= 0);
    const limit = pLimit(LOAD.parallelLookups);
    this.#known = new Map(
      latest.map(({ absolute, changedAt, size }) => {
        const key = `${changedAt} ${size} ${absolute}`;
        return [key, this.#known.get(key) ?? limit(async () => (await project.read([absolute]))[0])];
      }),
    );
    return new Map(
      (await Promise.all(this.#known.values())).flatMap((file) => (file && !file.isIgnored ? [[file.path, file]] : [])),
    );
  }
}

const WORDS = /[^\s"'`;>]+|[^]/g;

/** Without the words that both texts start and end with. */
function narrowed(lines: Span, earlier: string): Stretch {
  const [now = [], old = []] = [textIn(lines), earlier].map((text) => text.match(WORDS) ?? []);
  const shorter = Math.min(now.length, old.length);
  let [head, tail] = [0, 0];
  while (head < shorter && now[head] === old[head]) head++;
  while (head + tail < shorter && now.at(-1 - tail) === old.at(-1 - tail)) tail++;
  const start = lines.start + now.slice(0, head).join('').length;
  const end = lines.end - now.slice(now.length - tail).join('').length;
  return { file: lines.file, start, end, text: old.slice(head, old.length - tail).join(''), lines };
}

const selectorsIn = (rules: WrittenRule[]) => rules.flatMap(({ selectors }) => selectors.flatMap(({ full }) => full));
const rulesOf = async (text: string) => (await stylesheetOf({ path: 'part.scss', text })).rules;

/** Nothing but rules with selectors of their own, so that the rule around them is as it was. */
const WHOLE_RULES = /^\s*$|^[^;{}&@]+\{[^&]*\}\s*$/;

/** For a stretch in a rule's list of selectors: those that came or went, with those nested in them. */
async function ofSelectorList({ file, start, end, text }: Stretch, [from, to]: [number, number]) {
  const [head, tail] = [file.text.slice(Math.min(from, start), start), file.text.slice(end, to)];
  const [now = [], old = []] = await Promise.all(
    [file.text.slice(start, end), text].map(async (own) => selectorsIn(await rulesOf(head + own + tail))),
  );
  const selectors = [...now.filter((at) => !old.includes(at)), ...old.filter((at) => !now.includes(at))];
  return selectors.length ? { selectors, block: tail.slice(tail.indexOf('{')) } : undefined;
}

async function rulesAt(stretch: Stretch): Promise<Pick<Hunk, 'selectors' | 'block'>> {
  const { file, start, end, text } = stretch;
  if (!HOLDS_STYLESHEET.test(file.path)) return { selectors: [] };
  const { rules } = await stylesheetOf(file);
  const next = rules.find(({ range: [from] = [-1] }) => from >= 0 && file.text.indexOf('{', from) >= end)?.range;
  const head = next && !/[{};]/.test(text + file.text.slice(Math.min(next[0], start), Math.max(next[0], end))) && next;
  const ofList = head && (await ofSelectorList(stretch, head));
  if (ofList) return ofList;
  const around = [textIn(stretch), text].every((side) => WHOLE_RULES.test(side))
    ? undefined
    : rules.findLast(({ range: [from, to] = [0, 0] }) => from < start && end < to);
  const governed = rules.filter(({ conditions }) => conditions.some(([from, to]) => from < start && end < to));
  const added = rules.filter(({ range: [from] = [-1] }) => from >= start && from < end);
  // In markup, braces outside a <style> are a template's.
  const before = file.text.slice(0, start);
  const isInSheet =
    /\.(s?css|less)$/.test(file.path) ||
    before.lastIndexOf('<style') > before.lastIndexOf('</style') ||
    text.includes('<style');
  const removed = isInSheet && text.includes('{') ? await rulesOf(text) : [];
  // What is gone was read without the rule that its `&` stands for.
  const inPlace = (own: string) =>
    around && own.startsWith('&') ? selectorsIn([around]).map((outer) => unnest(own, [outer])) : own;
  return {
    selectors: [...selectorsIn([around ?? [], governed, added].flat()), ...selectorsIn(removed).flatMap(inPlace)],
  };
}

const propertyIn = (line = '') => /^\s*([a-z-]+): [^{]*;\s*$/.exec(line)?.[1];

/** In a rule that was written anew, a declaration has nothing to do with the one that stood on its line. */
const areLineByLine = (old: string[], now: string[]) =>
  old.length === now.length && now.every((line, at) => propertyIn(line) === propertyIn(old[at]));

async function hunksOf(earlier: string, file: SourceFile): Promise<Hunk[] | undefined> {
  const { diffArrays } = await import('diff');
  const split = (text: string) => text.split(/(?<=\n)/);
  const parts = diffArrays(split(earlier), split(file.text), { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return undefined;
  const hunks: Stretch[] = [];
  let offset = 0;
  const take = (now: string, old: string) =>
    hunks.push(narrowed({ file, start: offset, end: (offset += now.length) }, old));
  for (const [at, { added, removed, value }] of parts.entries()) {
    const old = parts[at - 1]?.removed ? (parts[at - 1]?.value ?? []) : [];
    if (!added && !removed) offset += value.join('').length;
    else if (removed && !parts[at + 1]?.added) take('', value.join(''));
    else if (added && !areLineByLine(old, value)) take(value.join(''), old.join(''));
    else if (added) value.forEach((line, index) => take(line, old[index] ?? ''));
  }
  const bare = (text: string) => text.replace(/\s+/g, '');
  const real = hunks.filter((hunk) => bare(textIn(hunk)) !== bare(hunk.text));
  return Promise.all(real.map(async (hunk) => ({ ...hunk, ...(await rulesAt(hunk)) })));
}

/** What was edited between two looks. `isAll` is false if some file came, went or was written anew. */
export async function hunksBetween(before: Revision, now: Revision): Promise<{ hunks: Hunk[]; isAll: boolean }> {
  const edited = [...now.values()].filter(({ path, text }) => before.get(path)?.text !== text);
  const each = await Promise.all(
    edited.map(async (file) => {
      const earlier = before.get(file.path);
      return earlier && isAuthored(file) ? hunksOf(earlier.text, file) : undefined;
    }),
  );
  return { hunks: each.flatMap((hunks) => hunks ?? []), isAll: before.size === now.size && each.every(Boolean) };
}
