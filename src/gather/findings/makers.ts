// Which edits of the source made which changes in the page. Pure.
import { ancestorsOf, tagIn, type TreeNode } from '../../compare/tree.js';
import { runsIn } from '../../sources/find-class.js';
import { unscope } from '../../sources/unscope.js';
import type { Hunk } from '../../sources/revisions.js';
import { isScript } from '../../sources/search.js';
import { textIn } from '../../sources/splice.js';
import { classesIn, isOfCssInJs } from '../../util/class-names.js';
import { longHex, toHex } from '../../util/colour.js';
import { isInherited } from '../../util/inherited.js';
import { eitherOf, type Loss, wordsOf } from './since.js';

const HIDES = /(^|:)(hidden|block|inline|inline-block|flex)$|^(d|hidden|visible|is-hidden)-/;

/** In characters. */
const MAX_TAG = 600;

export const hasNoTag = (hunk: Hunk): boolean => !(textIn(hunk) + hunk.text).includes('<');

/** Where the opening tag starts whose attributes it changes. */
export function tagStartOf(hunk: Hunk): number | undefined {
  const { file, start, selectors } = hunk;
  const [head] = /<\w(?:=>|[^<>])*$/.exec(file.text.slice(Math.max(0, start - MAX_TAG), start)) ?? [];
  return head && !selectors.length && hasNoTag(hunk) ? start - head.length : undefined;
}

const tagAt = (hunk: Hunk) => /^<([\w-]+)/.exec(hunk.file.text.slice(tagStartOf(hunk) ?? hunk.start, hunk.start))?.[1];

/** Equal for a shorthand and its parts. */
const familyOf = (property: string) =>
  property
    .replace(/^(top|right|bottom|left)$/, 'inset')
    .replace(/^(row|column)-gap$/, 'gap')
    .replace(/^(margin|padding|border|background|overflow|flex)-.*/, '$1');

const uncommented = (text: string) => text.replace(/<!--.*?-->|\{\/\*.*?\*\/\}/gs, '');

const changedWords = (hunk: Hunk) =>
  eitherOf(wordsOf(uncommented(textIn(hunk))), wordsOf(uncommented(hunk.text))).filter(
    (word) => !/^class(Name)?=$/.test(word),
  );

function isOfClasses(hunk: Hunk, { node, classes, property }: Loss): boolean {
  const words = changedWords(hunk);
  const staysInString = !/["'`<>]/.test(textIn(hunk) + hunk.text);
  const own = wordsOf(node.classes ?? '');
  const isItsLine = !own.length || wordsOf(textIn(hunk.lines)).some((word) => own.includes(word));
  // What has come or gone has no classes to compare, so all that its line has must be its own.
  const isToggled =
    property === 'display' &&
    !classes.length &&
    staysInString &&
    runsIn(hunk.lines, [...own, ...words]).some(
      ({ names }) => own.length > 0 && own.every((name) => names.includes(name) || words.includes(name)),
    );
  const hasLostAll = property === 'display' && !own.length && !textIn(hunk).trim() && tagAt(hunk) === tagIn(node.name);
  const isItsOwn = (word: string) => classes.includes(word) || ((isToggled || hasLostAll) && HIDES.test(word));
  return isItsLine && (staysInString ? words.some(isItsOwn) : words.length > 0 && words.every(isItsOwn));
}

/** An element's classes as a file would write them. */
function classesFor({ file, text }: Hunk, node: TreeNode): string[] {
  const selector = wordsOf(node.classes).map((name) => `.${name}`);
  // A rule that has gone may have been the only one with its class.
  return classesIn(unscope(selector.join(''), { path: file.path, text: `${file.text} ${text}` }));
}

/** Whether the rule of a hunk may be for an element: it ends in its class or id, or in its tag under an ancestor's class. */
export function isRuleFor(hunk: Hunk, node: TreeNode): boolean {
  const own = classesFor(hunk, node);
  const isUnderOneOf = (names: string[]) =>
    ancestorsOf(node).some((at) => classesFor(hunk, at).some((name) => names.includes(name)));
  return hunk.selectors.some((whole) => {
    const selector = whole.replace(/:(not|has)\([^()]*\)/g, '');
    const [subject = '', all] = [selector.split(/[\s>+~]+/).at(-1), classesIn(selector)];
    if (classesIn(subject).length) return classesIn(subject).some((name) => own.includes(name));
    if (subject.startsWith('#')) return node.element.label === /^#[\w-]+/.exec(subject)?.[0];
    return /^\w*/.exec(subject)?.[0] === tagIn(node.name) && (!all.length || isUnderOneOf(all));
  });
}

const bothSidesOf = (hunk: Hunk) => hunk.block ?? `${textIn(hunk.lines)}\n${hunk.text}`;

/** The properties that its lines declare, or did. */
export const declaredIn = (hunk: Hunk): string[] =>
  [...bothSidesOf(hunk).matchAll(/(?<![\w$@.-])([a-z-][a-zA-Z-]*) *:/g)].map(([, name = '']) =>
    name.replace(/[A-Z]/g, '-$&').toLowerCase(),
  );

const declares = (hunk: Hunk, property: string) => declaredIn(hunk).map(familyOf).includes(familyOf(property));

function isOfRule(hunk: Hunk, { node, property, value }: Loss): boolean {
  const both = bothSidesOf(hunk);
  if (!value || (!hunk.block && both.includes('<'))) return false;
  if (!/@(apply|include) /.test(both) && !declares(hunk, property)) return false;
  const heirs = isInherited(property) ? [node, node.parent, node.parent?.parent] : [node];
  return heirs.some((at) => at && isRuleFor(hunk, at));
}

/** Such an element gets another class whenever its styles are edited. */
const isOfStyled = (hunk: Hunk, { classes, property }: Loss) =>
  isScript(hunk.file.path) && classes.some(isOfCssInJs) && declares(hunk, property);

/** It changed the `style` attribute of a tag that has the element's name and classes. */
function isOfAttribute(hunk: Hunk, { node, property, value, classes }: Loss): boolean {
  // A tag may have a line for each attribute, and one for each style.
  const line = textIn({ ...hunk.lines, start: Math.min(hunk.lines.start, tagStartOf(hunk) ?? Infinity) });
  const [tag, ...others] = line.match(/<[A-Za-z][^<>]*/g) ?? [];
  if (!tag || others.length || !value || !/\bstyle=/.test(line + hunk.text) || !declares(hunk, property)) return false;
  const [name, ...words] = wordsOf(tag);
  const own = wordsOf(node.classes);
  // A component hands its style to an element of its own choice.
  if (/^[A-Z]/.test(name ?? '')) return !classes.length;
  return (
    name === tagIn(node.name) &&
    (words.includes('class=') || words.includes('className=') ? own.some((at) => words.includes(at)) : !own.length)
  );
}

/** It gave another value to a variable, which had the very colour that was lost. */
function isOfVariable(hunk: Hunk, { property, value = '' }: Loss): boolean {
  const [, red, green = 0, blue = 0] = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(value)?.map(Number) ?? [];
  if (
    red === undefined ||
    !/color$|^(fill|stroke)$/.test(property) ||
    !/^\s*(--|[$@])[\w-]+ *:/.test(textIn(hunk.lines))
  )
    return false;
  return longHex(hunk.text) === toHex([red, green, blue]);
}

export const mayDeclare = (hunk: Hunk, loss: Loss): boolean =>
  [isOfRule, isOfVariable, isOfStyled, isOfAttribute].some((isOf) => isOf(hunk, loss));

/** The hunks that took a declaration from its element. Of two rules that may have, neither is named. */
export function makersOf(hunks: Hunk[], loss: Loss): Hunk[] {
  const ofRule = hunks.filter((hunk) => mayDeclare(hunk, loss));
  // One rule may be written once for each theme.
  const removed = new Set(ofRule.map(({ text }) => wordsOf(text).join(' ')));
  const rules = new Set(ofRule.map(({ file, selectors }) => `${file.path} ${selectors.join()}`));
  const isOneRule = ofRule.length === 1 || (rules.size === 1 && ofRule.every(({ selectors }) => selectors.length));
  if (isOneRule || (removed.size === 1 && ofRule.every(({ text, block }) => block ?? text.includes('{'))))
    return ofRule;
  const some = hunks.filter((hunk) => isOfClasses(hunk, loss));
  // Two edits may share a class. One that gave the element all its new classes, and no other, is then its own.
  const exact = some.filter((hunk) => !eitherOf(changedWords(hunk), loss.classes).length);
  return exact.length ? exact : some;
}

/** Each selector of its rule needs a class that none of `nodes` has. */
export function isForNone(hunk: Hunk, nodes: TreeNode[]): boolean {
  if (!hunk.selectors.length) return false;
  const present = new Set(nodes.flatMap((node) => classesFor(hunk, node)));
  // A sibling may be one that is not shown, and brackets hold alternatives.
  const lacksClass = (selector: string) =>
    classesIn(selector.replace(/\(.*\)|\S+\s*[+~]/g, '')).some((name) => !present.has(name));
  return hunk.selectors.every(lacksClass);
}
