// Which hunks of an edit are one decision. Pure.
import { ancestorsOf } from '../../compare/tree.js';
import type { Hunk } from '../../sources/revisions.js';
import { textIn } from '../../sources/splice.js';
import { declaredIn, isRuleFor, tagStartOf } from './makers.js';
import { type Loss, wordsOf } from './since.js';

const SHARES_A_ROW = /width|flex/;
/** These choose how a box and its items are laid out. */
const OF_MODEL = /^(display|position|flex-direction|grid-template.*)$/;
/** And these are written for that choice. */
const OF_PLACE = /^(margin|inset|top|right|bottom|left|flex|grid|align|justify|place|float|order)/;

/** A colour moves nothing, and a variable may be for any page. */
export const OF_PAINT = /^--|color|background|shadow|radius|opacity|fill|stroke/;

/** To take it back removes nothing that the edit wrote. */
export const onlyDrops = (hunk: Hunk): boolean =>
  wordsOf(textIn(hunk)).every((word) => wordsOf(hunk.text).includes(word));

const areNear = ({ node: a }: Loss, { node: b }: Loss) => a.parent === b.parent || a.parent === b || b.parent === a;

/** A tag's classes, its style and its props are lines of one edit, and no look tells which of them did what. */
const shareTag = (a: Hunk, b: Hunk) =>
  a.file === b.file && tagStartOf(a) !== undefined && tagStartOf(a) === tagStartOf(b);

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

const gives = (property: RegExp, hunk: Hunk) => property.test(`${textIn(hunk.lines)}\n${hunk.text}`);
const [COLOUR, BACKGROUND] = [/(?<![\w-])(color|box-shadow) *:/, /(?<![\w-])background(-color)? *:/];

/** A box's background, and a colour for its text or its shadow, were chosen for each other. The theme on show may need only one of them back. */
const isInkFor = (surface: Hunk, ink: Hunk) =>
  gives(BACKGROUND, surface) &&
  gives(COLOUR, ink) &&
  surface.file === ink.file &&
  surface.selectors.some((own) => ink.selectors.some((other) => `${other} `.startsWith(`${own} `)));

export const pairColours = (hunks: Hunk[]): boolean => hunks.some((one) => hunks.some((other) => isInkFor(one, other)));

/** One change that a file has again, for a part that this page does not show. */
const isRepeat = (a: Hunk, b: Hunk) =>
  a.file === b.file && !a.selectors.length && a.text === b.text && textIn(a) === textIn(b);

/** The hunks that were written together with `hunk`. To take back one without them would leave a state that nobody has seen. */
export function withCompanions(hunk: Hunk, hunks: Hunk[], madeBy: (some: Hunk[]) => Loss[]): Hunk[] {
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
  // A bar that is fixed has its room made by a box around it.
  const isRoomFor = ({ node, property }: Loss) =>
    /^(margin|padding)/.test(property) &&
    own.some((at) => at.property === 'position' && ancestorsOf(at.node).includes(node));
  // What was dropped beside the fault had held that place together, or has moved to the hunk.
  const isDroppedBeside = (other: Hunk, loss: Loss) =>
    own.some(
      (at) =>
        areNear(at, loss) &&
        (onlyDrops(other)
          ? OF_PAINT.test(at.property) === OF_PAINT.test(loss.property)
          : onlyDrops(hunk) && at.property === loss.property),
    );
  // A scrollbar that comes back alone only hides what else has changed the same box.
  const isUnderScrollbar = ({ node }: Loss) =>
    own.every(({ property }) => property.startsWith('overflow')) && own.some((at) => at.node === node);
  const classes = own.flatMap((loss) => [...wordsOf(loss.node.classes), ...loss.classes]);
  const isOneDecision = (other: Hunk) =>
    shareTag(hunk, other) ||
    shareClass(hunk, other, classes) ||
    shareValue(hunk, other) ||
    isInkFor(hunk, other) ||
    isInkFor(other, hunk) ||
    (isRepeat(hunk, other) && !madeBy([other]).length);
  return hunks.filter(
    (other) =>
      other === hunk ||
      isOneDecision(other) ||
      madeBy([other]).some(
        (loss) => isBeside(loss) || isRoomFor(loss) || isUnderScrollbar(loss) || isDroppedBeside(other, loss),
      ) ||
      placesThem(other),
  );
}
