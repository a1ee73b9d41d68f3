// Which edits of the source made which changes in the page, and so what taking each back would do. Pure.
import type { ElementChange } from '../../compare/elements.js';
import { tagIn, type TreeNode } from '../../compare/tree.js';
import type { Reversal } from '../../diagnose/edits/placement.js';
import { runsIn } from '../../sources/find-class.js';
import { unscope } from '../../sources/find-rule.js';
import type { Hunk } from '../../sources/revisions.js';
import { textIn } from '../../sources/splice.js';
import { classesIn } from '../../util/class-names.js';
import { toHex } from '../../util/colour.js';
import { groupBy } from '../../util/group-by.js';
import { isInherited } from '../../util/inherited.js';
import { only } from '../../util/only.js';
import { byElement, eitherOf, type Loss, lossesIn, wordsOf } from './since.js';

/** More hunks than these are no single mistake. */
const MAX_HUNKS = 6;

const SHARES_A_ROW = /width|flex/;

const HIDES = /(^|:)(hidden|block|inline-block|flex)$|^d-/;
const SHOWS_OR_HIDES = /hidden|display|d-none|overflow/;

/** Equal for a shorthand and its parts. */
const familyOf = (property: string) =>
  property
    .replace(/^(top|right|bottom|left)$/, 'inset')
    .replace(/^(row|column)-gap$/, 'gap')
    .replace(/^(margin|padding|border|background|overflow|flex)-.*/, '$1');

function isOfClasses(hunk: Hunk, { node, classes, property }: Loss): boolean {
  const words = eitherOf(wordsOf(textIn(hunk)), wordsOf(hunk.text)).filter((word) => !/^class(Name)?=$/.test(word));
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
  const isItsOwn = (word: string) => classes.includes(word) || (isToggled && HIDES.test(word));
  return isItsLine && (staysInString ? words.some(isItsOwn) : words.length > 0 && words.every(isItsOwn));
}

/** An element's classes as a file would write them. */
function classesFor({ file }: Hunk, node?: TreeNode): string[] {
  const selector = wordsOf(node?.classes).map((name) => `.${name}`);
  return classesIn(unscope(selector.join(''), file.path));
}

/** Whether the rule of a hunk may be for an element: it ends in its class or id, or in its tag under an ancestor's class. */
function isRuleFor(hunk: Hunk, node: TreeNode): boolean {
  const [own, around] = [
    classesFor(hunk, node),
    [node.parent, node.parent?.parent].flatMap((at) => classesFor(hunk, at)),
  ];
  return hunk.selectors.some((selector) => {
    const [subject = '', all] = [selector.split(/[\s>+~]+/).at(-1), classesIn(selector)];
    if (classesIn(subject).length) return classesIn(subject).some((name) => own.includes(name));
    if (subject.startsWith('#')) return node.element.label === /^#[\w-]+/.exec(subject)?.[0];
    return /^\w*/.exec(subject)?.[0] === tagIn(node.name) && (!all.length || all.some((name) => around.includes(name)));
  });
}

function isOfRule(hunk: Hunk, { node, property, value }: Loss): boolean {
  const both = `${textIn(hunk.lines)}\n${hunk.text}`;
  const declared = [...both.matchAll(/(?<![\w$@.-])([a-z-]+) *:/g)].map(([, name = '']) => familyOf(name));
  if (!value || both.includes('<') || !declared.includes(familyOf(property))) return false;
  const heirs = isInherited(property) ? [node, node.parent, node.parent?.parent] : [node];
  return heirs.some((at) => at && isRuleFor(hunk, at));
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
  const old = hunk.text.toLowerCase().replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  return old === toHex([red, green, blue]);
}

const isOfWords = ({ change }: ElementChange) => change === 'text';
const isOfContent = ({ before, after }: ElementChange) => !before !== !after && !!(before ?? after)?.element.content;

/** An edit that changed words, or brought or took elements, is more than a style to take back. */
function isOnlyOfStyle(hunk: Hunk, changes: readonly ElementChange[]): boolean {
  const isAboutShowing = SHOWS_OR_HIDES.test(textIn(hunk) + hunk.text) && !textIn(hunk).includes('<');
  return changes.length > 0 && !changes.some(isOfWords) && (isAboutShowing || !changes.some(isOfContent));
}

function reversalOf(hunks: Hunk[], losses: Loss[], isAll: boolean): Reversal {
  const onlyPutsBack = hunks.every((hunk) => wordsOf(textIn(hunk)).every((word) => wordsOf(hunk.text).includes(word)));
  return { splices: hunks, lost: byElement(losses), isAll, onlyPutsBack };
}

/** The parts of an edit that can be taken back, smallest first. A hunk is left alone unless it is known to have restyled this page. */
export function reversalsOf(
  { hunks, isAll }: { hunks: Hunk[]; isAll: boolean },
  changes: readonly ElementChange[],
): Reversal[] {
  const [losses, sole] = [lossesIn(changes), isAll ? only(hunks) : undefined];
  if (sole && isOnlyOfStyle(sole, changes)) return [reversalOf([sole], losses, true)];
  const makers = new Map(
    losses.map((loss) => {
      const ofRule = only(hunks.filter((hunk) => isOfRule(hunk, loss) || isOfVariable(hunk, loss)));
      return [loss, ofRule ? [ofRule] : hunks.filter((hunk) => isOfClasses(hunk, loss))];
    }),
  );
  const madeBy = (some: Hunk[]) => losses.filter((loss) => makers.get(loss)?.some((hunk) => some.includes(hunk)));
  const known = hunks.filter((hunk) => madeBy([hunk]).length);
  // The columns of one row were changed together, and so were siblings that had one value.
  const withNeighbours = (hunk: Hunk) => {
    const own = madeBy([hunk]);
    const isNear = (loss: Loss) =>
      own.some(
        ({ node, property, value }) =>
          property === loss.property &&
          node.parent === loss.node.parent &&
          (SHARES_A_ROW.test(property) || value === loss.value),
      );
    return known.filter((other) => madeBy([other]).some(isNear));
  };
  // Other data may have brought the fault, and then the earlier look shows nothing.
  const explained = new Set(madeBy(known).map(({ node }) => node));
  const isUnexplained = (change: ElementChange) =>
    isOfWords(change) ||
    (isOfContent(change) && ![change.before, change.after].some((node) => node && explained.has(node)));
  const explainsAll = isAll && !changes.some(isUnexplained);
  const groups = groupBy([...known.map(withNeighbours), known], (some) =>
    some.map((hunk) => hunks.indexOf(hunk)).join(),
  );
  return [...groups.values()]
    .map(([some]) => some)
    .filter(({ length }) => length && length <= MAX_HUNKS)
    .sort((a, b) => a.length - b.length)
    .map((some) => reversalOf(some, madeBy(some), explainsAll && some.length === hunks.length));
}
