// Which hunks must go back with others for the files to stay whole. Pure.
import type { Hunk } from '../../sources/revisions.js';
import { textIn } from '../../sources/splice.js';
import { classesIn } from '../../util/class-names.js';
import { hasNoTag } from './makers.js';
import { wordsOf } from './since.js';

const NEAR_LINES = 3;
const VOID_TAG = /^(br|hr|img|input|link|meta|source)$/;

/** The tags that a text opens, and those that it closes. */
function tagsIn(text: string): { opened: string[]; closed: string[] } {
  const names = (pattern: RegExp) =>
    [...text.matchAll(pattern)].map(([, name = '']) => name).filter((name) => !VOID_TAG.test(name));
  return { opened: names(/<([A-Za-z][\w.-]*)(?![\w.-])(?![^<>]*\/>)/g), closed: names(/<\/([\w.-]+)/g) };
}

const changesTags = (hunk: Hunk) => JSON.stringify(tagsIn(textIn(hunk))) !== JSON.stringify(tagsIn(hunk.text));

/** To take it back alone would open a tag that is not closed, or the other way round. */
function isUnbalanced(hunk: Hunk): boolean {
  const [now, old] = [tagsIn(textIn(hunk)), tagsIn(hunk.text)];
  return [...now.opened, ...old.closed].sort().join() !== [...now.closed, ...old.opened].sort().join();
}

/** To take back `user` brings back a variable that only taking back `other` defines again. */
const needsVariableOf = (user: Hunk, other: Hunk) =>
  (other.text.match(/--[\w-]+(?=:)/g) ?? []).some(
    (name) => !textIn(other).includes(`${name}:`) && user.text.includes(`var(${name})`),
  );

/** To take back `user` brings back a class whose rule only taking back `other` writes again. */
function needsRuleOf(user: Hunk, other: Hunk): boolean {
  const isBroughtBack = (name: string) => wordsOf(user.text).includes(name) && !wordsOf(textIn(user)).includes(name);
  const isRemoved = other.text.includes('{') && !textIn(other).includes('{');
  return !user.selectors.length && isRemoved && other.selectors.flatMap(classesIn).some(isBroughtBack);
}

/** A declaration has gone from one rule to another. */
const movesDeclaration = (a: Hunk, b: Hunk) =>
  !!a.selectors.length && !!b.selectors.length && textIn(a).includes(':') && textIn(a).trim() === b.text.trim();

/** `.menu.open` says when what `.menu` hides is shown. */
const isStateOf = (base: Hunk, state: Hunk): boolean =>
  base.file === state.file &&
  state.selectors.length > 0 &&
  state.selectors.every((own) =>
    base.selectors.some((at) => own.startsWith(at) && /^[.:[]/.test(own.slice(at.length))),
  ) &&
  !textIn(base) === !textIn(state);

/** Of the same markup, so that one without the other would leave a tag open or a part written twice. */
function shareMarkup(a: Hunk, b: Hunk): boolean {
  if (a.file !== b.file || a.selectors.length || b.selectors.length || (hasNoTag(a) && hasNoTag(b))) return false;
  const between = a.file.text.slice(Math.min(a.lines.end, b.lines.end), Math.max(a.lines.start, b.lines.start));
  return (isUnbalanced(a) && isUnbalanced(b)) || (changesTags(a) && between.split('\n').length <= NEAR_LINES);
}

/** `some`, and all that the files need with them to stay whole. */
export function withRequired(some: Hunk[], hunks: Hunk[]): Hunk[] {
  const all = new Set(some);
  for (const hunk of all)
    for (const other of hunks)
      if (
        shareMarkup(hunk, other) ||
        needsVariableOf(hunk, other) ||
        needsRuleOf(hunk, other) ||
        isStateOf(hunk, other) ||
        movesDeclaration(hunk, other) ||
        movesDeclaration(other, hunk)
      )
        all.add(other);
  return hunks.filter((hunk) => all.has(hunk));
}
