// The parts of an edit that can be taken back, and what that would do. Pure.
import type { ElementChange } from '../../compare/elements.js';
import { ancestorsOf, subtreeOf, type TreeNode } from '../../compare/tree.js';
import type { Reversal } from '../../diagnose/edits/placement.js';
import type { Hunk } from '../../sources/revisions.js';
import { textIn } from '../../sources/splice.js';
import { groupBy } from '../../util/group-by.js';
import { only } from '../../util/only.js';
import { declaredIn, isForNone, isRuleFor, makersOf } from './makers.js';
import { byElement, type Loss, lossesIn, wordsOf } from './since.js';

/** More hunks than these are no single mistake. */
const MAX_HUNKS = 6;

/** In characters. */
const MAX_TAG = 600;
const SHARES_A_ROW = /width|flex/;
const SHOWS_OR_HIDES = /hidden|display|d-none|overflow/;
/** These choose how a box and its items are laid out. */
const OF_MODEL = /^(display|position|flex-direction|grid-template.*)$/;
/** And these are written for that choice. */
const OF_PLACE = /^(margin|inset|top|right|bottom|left|flex|grid|align|justify|place|float|order)/;
/** A colour moves nothing, and a variable may be for any page. */
const OF_OTHER_WORK = /^--|color|background|shadow|radius|opacity|fill|stroke/;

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

const hasNoTag = (hunk: Hunk) => !(textIn(hunk) + hunk.text).includes('<');

/** Where the opening tag starts whose attributes it changes. */
function tagOf(hunk: Hunk): number | undefined {
  const { file, start, selectors } = hunk;
  const [head] = /<\w(?:=>|[^<>])*$/.exec(file.text.slice(Math.max(0, start - MAX_TAG), start)) ?? [];
  return head && !selectors.length && hasNoTag(hunk) ? start - head.length : undefined;
}

/** A tag's classes, its style and its props are lines of one edit, and no look tells which of them did what. */
const shareTag = (a: Hunk, b: Hunk) => a.file === b.file && tagOf(a) !== undefined && tagOf(a) === tagOf(b);

const namesIn = (text: string): string[] => text.match(/[\w-]+/g) ?? [];
const without = (names: string[], others: string[]) => names.filter((name) => !others.includes(name));
const addedBy = (hunk: Hunk) => without(namesIn(textIn(hunk)), namesIn(hunk.text));
const removedBy = (hunk: Hunk) => without(namesIn(hunk.text), namesIn(textIn(hunk)));

/** One of `classes` has moved from a component to its use, or has gone from a tag along with its rule. */
function shareClass(a: Hunk, b: Hunk, classes: string[]): boolean {
  const inBoth = (some: string[], others: string[]) =>
    some.some((name) => others.includes(name) && classes.includes(name));
  const isRuleAndTag = !a.selectors.length !== !b.selectors.length;
  if (isRuleAndTag) return inBoth(removedBy(a), removedBy(b));
  return !a.selectors.length && (inBoth(addedBy(a), removedBy(b)) || inBoth(removedBy(a), addedBy(b)));
}

/** Two rules have given one property the same new value, so that their boxes stay in line. */
const shareValue = (a: Hunk, b: Hunk) =>
  !!a.selectors.length &&
  !!b.selectors.length &&
  declaredIn(a).some((name) => /^(margin|padding)/.test(name) && declaredIn(b).includes(name)) &&
  addedBy(a).some((value) => /^[1-9]/.test(value) && addedBy(b).includes(value));

/** The hunks that were written together with `hunk`. To take back one without them would leave a state that nobody has seen. */
function withCompanions(hunk: Hunk, hunks: Hunk[], madeBy: (some: Hunk[]) => Loss[]): Hunk[] {
  const own = madeBy([hunk]);
  // The columns of one row, or siblings that had one value.
  const isBeside = (loss: Loss) =>
    own.some(
      ({ node, property, value }) =>
        property === loss.property &&
        node.parent === loss.node.parent &&
        (SHARES_A_ROW.test(property) || value === loss.value),
    );
  const laidOutAnew = own
    .filter(({ property, value = 'none' }) => OF_MODEL.test(property) && value !== 'none')
    .flatMap(({ node }) => [node, ...node.children]);
  const placesThem = (other: Hunk) =>
    madeBy([other]).some(({ node, property }) => OF_PLACE.test(property) && laidOutAnew.includes(node)) ||
    (declaredIn(other).some((name) => OF_PLACE.test(name)) && laidOutAnew.some((node) => isRuleFor(other, node)));
  const classes = own.flatMap((loss) => [...wordsOf(loss.node.classes), ...loss.classes]);
  const isOneDecision = (other: Hunk) =>
    shareTag(hunk, other) || shareClass(hunk, other, classes) || shareValue(hunk, other);
  return hunks.filter(
    (other) => other === hunk || isOneDecision(other) || madeBy([other]).some(isBeside) || placesThem(other),
  );
}

/** A flex or grid box makes blocks of its items, so their display has changed with its own. */
function causeOf(loss: Loss, losses: Loss[]): Loss {
  const isOfParent = ({ node, property, value = '' }: Loss) =>
    node === loss.node.parent && property === 'display' && /flex|grid/.test(value);
  return (loss.property === 'display' && losses.find(isOfParent)) || loss;
}

/** All that the page has, and all that it had. */
function nodesAround(changes: readonly ElementChange[]): TreeNode[] {
  const roots = new Set(
    changes.flatMap(({ before, after }) =>
      [before ?? [], after ?? []].flat().map((node) => ancestorsOf(node).at(-1) ?? node),
    ),
  );
  return [...roots].flatMap(subtreeOf);
}

/** The parts of an edit that can be taken back, smallest first. A hunk is left alone unless it is known to be a style of this page. */
export function reversalsOf(edit: { hunks: Hunk[]; isAll: boolean }, changes: readonly ElementChange[]): Reversal[] {
  const [losses, nodes] = [lossesIn(changes), nodesAround(changes)];
  const hunks = edit.hunks.filter((hunk) => !isForNone(hunk, nodes));
  const sole = edit.isAll ? only(hunks) : undefined;
  if (sole && isOnlyOfStyle(sole, changes)) return [reversalOf([sole], losses, true)];
  // A clock or live data changes words, which no stylesheet does. Then a trial must show that the rule is the cause.
  const restyled = losses.filter(({ classes, value }) => !classes.length && value !== undefined);
  if (sole?.selectors.length && hasNoTag(sole) && restyled.length && !changes.some(isOfContent))
    return [reversalOf([sole], restyled, false)];

  const makers = new Map(losses.map((loss) => [loss, makersOf(hunks, causeOf(loss, losses))]));
  const madeBy = (some: Hunk[]) => losses.filter((loss) => makers.get(loss)?.some((hunk) => some.includes(hunk)));
  const known = hunks.filter((hunk) => madeBy([hunk]).length);
  // Other data may have brought the fault, and then the earlier look shows nothing.
  const explained = new Set(madeBy(known).map(({ node }) => node));
  const isUnexplained = (change: ElementChange) =>
    isOfWords(change) ||
    (isOfContent(change) && ![change.before, change.after].some((node) => node && explained.has(node)));
  const explainsAll = edit.isAll && changes.length > 0 && !changes.some(isUnexplained);
  // A rule may declare what no look records.
  const isLayoutRule = (hunk: Hunk) =>
    hunk.selectors.length > 0 && !declaredIn(hunk).some((name) => OF_OTHER_WORK.test(name));
  // Props tell nothing of what they do, but all that changed must have come from this one file.
  const areLayoutProps = () =>
    !known.length &&
    hunks.every((hunk) => hunk.file === hunks[0]?.file && tagOf(hunk) !== undefined) &&
    !losses.some(({ property }) => OF_OTHER_WORK.test(property));
  const whole = explainsAll && (hunks.every(isLayoutRule) || areLayoutProps()) ? hunks : [];
  const parts = known.map((hunk) => withCompanions(hunk, hunks, madeBy));
  const groups = groupBy([...parts, hunks.filter((hunk) => parts.flat().includes(hunk)), whole], (some) =>
    some.map((hunk) => hunks.indexOf(hunk)).join(),
  );
  return [...groups.values()]
    .map(([some]) => some)
    .filter(({ length }) => length && length <= MAX_HUNKS)
    .sort((a, b) => a.length - b.length)
    .map((some) => reversalOf(some, madeBy(some), explainsAll && some.length === hunks.length));
}
