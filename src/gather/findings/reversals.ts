// The parts of an edit that can be taken back, and what that would do. Pure.
import type { ElementChange } from '../../compare/elements.js';
import { ancestorsOf, subtreeOf, type TreeNode } from '../../compare/tree.js';
import type { Reversal } from '../../diagnose/edits/placement.js';
import type { Hunk } from '../../sources/revisions.js';
import { textIn } from '../../sources/splice.js';
import { isStable } from '../../util/class-names.js';
import { groupBy } from '../../util/group-by.js';
import { only } from '../../util/only.js';
import { OF_PAINT, onlyDrops, pairColours, withCompanions } from './companions.js';
import { declaredIn, hasNoTag, isForNone, makersOf, mayDeclare, tagStartOf } from './makers.js';
import { withRequired } from './required.js';
import { byElement, type Loss, lossesIn, wordsOf } from './since.js';

/** More hunks than these are no single mistake. */
const MAX_HUNKS = 6;

const SHOWS_OR_HIDES = /hidden|display|d-none|overflow/;

/** Their hunks have no selectors. */
const UNPARSED = /\.(styl|sass)$/;
const OF_THEME = /(--[\w-]+|colou?r|background) *:/i;

const isOfWords = ({ change }: ElementChange) => change === 'text';
const isOfContent = ({ before, after }: ElementChange) => !before !== !after && !!(before ?? after)?.element.content;

const PICTURE = /<(img|svg|video|picture|iframe)\b/;
/** A picture is content that has no words. */
const bringsPicture = (hunk: Hunk) => PICTURE.test(textIn(hunk)) && !PICTURE.test(hunk.text);

/** The words between its tags. */
const proseIn = (text: string) =>
  wordsOf(text.replace(/^[^<>]*>|<[^<>]*(>|$)/g, ' ')).filter((word) => /^\p{L}+[.,:!?]?$/u.test(word));

function bringContent(hunks: Hunk[]): boolean {
  const earlier = hunks.flatMap(({ text }) => wordsOf(text));
  const bringsWords = (hunk: Hunk) => !hasNoTag(hunk) && proseIn(textIn(hunk)).some((word) => !earlier.includes(word));
  return hunks.some((hunk) => bringsPicture(hunk) || bringsWords(hunk));
}

/** An edit that changed words, or brought or took elements, is more than a style to take back. */
function isOnlyOfStyle(hunk: Hunk, changes: readonly ElementChange[]): boolean {
  const isAboutShowing = SHOWS_OR_HIDES.test(textIn(hunk) + hunk.text) && !textIn(hunk).includes('<');
  return changes.length > 0 && !changes.some(isOfWords) && (isAboutShowing || !changes.some(isOfContent));
}

/** One class or one declaration has come, gone or taken the place of another. */
const isOneChange = (hunk: Hunk) =>
  [textIn(hunk), hunk.text].every((text) => /^[\w:/.[\]-]*$|^(style=")?[\w-]+: *[^;\n]+;?"?$/.test(text.trim()));

const reversalOf = (hunks: Hunk[], losses: Loss[], isAll: boolean): Reversal => ({
  splices: hunks,
  lost: byElement(losses),
  isAll,
  isIndivisible: hunks.every((hunk) => onlyDrops(hunk) || isOneChange(hunk)) || pairColours(hunks),
});

/** A flex or grid box makes blocks of its items, so their display has changed with its own. */
function causeOf(loss: Loss, losses: Loss[]): Loss {
  const isOfParent = ({ node, property, value = '' }: Loss) =>
    node === loss.node.parent && property === 'display' && /flex|grid/.test(value);
  return (loss.property === 'display' && losses.find(isOfParent)) || loss;
}

/** Where tags have come or gone, an element may be taken for its former wrapper. It then seems to have classes that no hunk gave it. */
function withoutMispaired(losses: Loss[], hunks: Hunk[]): Loss[] {
  if (hunks.every(hasNoTag)) return losses;
  const written = new Set(hunks.flatMap((hunk) => wordsOf(`${textIn(hunk)} ${hunk.text}`)));
  return losses.filter(({ classes }) => classes.every((name) => written.has(name) || !isStable(name)));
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
export function reversalsOf(
  edit: { hunks: Hunk[]; isAll: boolean },
  changes: readonly ElementChange[],
  all = edit.hunks,
): Reversal[] {
  if (edit.hunks.some(bringsPicture))
    return reversalsOf({ hunks: edit.hunks.filter((hunk) => !bringsPicture(hunk)), isAll: false }, changes, all);
  const [losses, nodes] = [withoutMispaired(lossesIn(changes), edit.hunks), nodesAround(changes)];
  const hunks = edit.hunks.filter((hunk) => !isForNone(hunk, nodes));
  const sole = edit.isAll ? only(hunks) : undefined;
  // It may work by a style that no look records, and then what has changed is only its effect.
  const isTraced = (hunk: Hunk) => losses.some((loss) => makersOf([hunk], causeOf(loss, losses)).length);
  if (sole && isOnlyOfStyle(sole, changes))
    return [reversalOf(withRequired([sole], all), isTraced(sole) ? losses : [], true)];
  // No look records how the shapes in an SVG are painted.
  const paintsShapes = (hunk: Hunk) => /\b(fill|stroke)\s*[=:]/.test(textIn(hunk) + hunk.text);
  if (edit.isAll && !changes.length && hunks.length && hunks.length <= MAX_HUNKS && hunks.every(paintsShapes))
    return [reversalOf(hunks, [], true)];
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
  const namesALoss = (hunk: Hunk) => losses.some(({ property }) => (textIn(hunk.lines) + hunk.text).includes(property));
  // A rule may declare what no look records.
  const isLayoutRule = (hunk: Hunk) =>
    (hunk.selectors.length > 0 || (UNPARSED.test(hunk.file.path) && namesALoss(hunk))) &&
    !declaredIn(hunk).some((name) => OF_PAINT.test(name));
  const isOfThisPage = (hunk: Hunk) =>
    known.includes(hunk) || isLayoutRule(hunk) || losses.some((loss) => mayDeclare(hunk, loss));
  // Props tell nothing of what they do, but all that changed must have come from this one file.
  const areLayoutProps = () =>
    !known.length &&
    hunks.every((hunk) => hunk.file === hunks[0]?.file && tagStartOf(hunk) !== undefined) &&
    !losses.some(({ property }) => OF_PAINT.test(property));
  // A theme's colours are chosen together, and reach the page by variables or by a script.
  const areOfOneTheme = () =>
    hunks.every((hunk) => hunk.file === hunks[0]?.file && OF_THEME.test(textIn(hunk.lines) + hunk.text)) &&
    losses.every(({ property, classes }) => OF_PAINT.test(property) && !classes.length);
  const whole = explainsAll && (hunks.every(isOfThisPage) || areLayoutProps() || areOfOneTheme()) ? hunks : [];
  const parts = known.map((hunk) => withCompanions(hunk, hunks, madeBy));
  const candidates = [...parts, [...new Set(parts.flat())], whole]
    .filter(({ length }) => length <= MAX_HUNKS)
    .map((some) => [some, withRequired(some, all)] as const)
    .flatMap(([some, needed]) => (needed.length > some.length && bringContent(needed) ? [] : [needed]));
  const groups = groupBy(candidates, (some) => some.map((hunk) => all.indexOf(hunk)).join());
  return [...groups.values()]
    .map(([some]) => some)
    .filter(({ length }) => length && length <= MAX_HUNKS)
    .sort((a, b) => a.length - b.length)
    .map((some) => reversalOf(some, madeBy(some), explainsAll && hunks.every((hunk) => some.includes(hunk))));
}
