// Writes a remedy as its author would: for all the elements of its kind, and important only if it must be.
import { namesOf } from '../../../browser/page/names.js';
import { classesOf, clientRect, lineage, matches, rootOf, tagOf } from '../../../browser/page/nodes.js';
import { placesIn } from '../../../browser/page/places.js';
import { selectorInRoot } from '../../../browser/page/selector.js';
import { allRules } from '../../../browser/page/style-rules.js';
import { isClear } from '../../../layout/page/paint.js';
import { classesIn, isStable, isUtility } from '../../../util/class-names.js';
import { memoize } from '../../../util/memoize.js';
import { presentValues } from '../../edits/page/patient.js';
import type { Fix } from '../diagnosis.js';
import type { Declarations, Remedy } from '../remedy.js';
import { overriding, type Trial } from './sandbox.js';

interface Spelling extends Pick<Fix, 'selector' | 'css'> {
  /** It reaches unlike elements of one class, which is right only if it cures one of those too. */
  isForFamily?: boolean;
}

/** How far up a name for a list is looked for. */
const LEVELS = 4;
const MAX_NAMES = 6;
const POSITION = /:nth-of-type\(\d+\)/g;

const nameOf = (element?: Element) => element && [tagOf(element), ...classesOf(element).filter(isStable)].join();

const valuesOf = (element: Element, set: Declarations) => Object.values(presentValues(element, set)).join();

/** Equal for like elements that are styled alike in what `set` changes, or that one rule has given the same colours. */
function kindOf(element: Element, set: Declarations): string {
  const { color, backgroundColor, borderTopColor, borderTopWidth } = getComputedStyle(element);
  const parent = lineage(element)[1];
  if (!('color' in set || 'background-color' in set))
    return `${nameOf(element)} ${parent && tagOf(parent)} ${valuesOf(element, set)}`;
  if (!isClear(backgroundColor)) return `${color} ${backgroundColor}`;
  const hasOwnBorder = borderTopWidth !== '0px' && borderTopColor !== color && !isClear(borderTopColor);
  return `${color} ${hasOwnBorder ? `in ${borderTopColor}` : `${nameOf(element)} ${nameOf(parent)}`}`;
}

/** Equal for the variants of one thing, such as the colours of a button, that have gone wrong in the same way. */
function shapeOf(element: Element, set: Declarations): string {
  const { width, height } = clientRect(element);
  return [
    nameOf(lineage(element)[1]),
    tagOf(element),
    valuesOf(element, set),
    Math.round(width),
    Math.round(height),
  ].join();
}

/** A selector for this element and those like it, as the items of a list are. At need it also reaches some that have the `wanted` values. */
function sharedSelector(element: Element, set: Declarations, wanted?: string): string | undefined {
  const [root, kind, shape] = [rootOf(element), kindOf(element, set), shapeOf(element, set)];
  const { telling, looks } = namesOf(element);
  const own = [...telling, ...looks].filter((name) => !/^#|\[(?!role)/.test(name)).slice(0, MAX_NAMES * 2);
  const above = lineage(element)
    .slice(1, LEVELS + 1)
    .filter((at) => rootOf(at) === root)
    .flatMap((at, level) =>
      namesOf(at)
        .telling.slice(0, 2)
        .map((name) => `${name}${level ? ' ' : ' > '}`),
    )
    .filter((name) => !/^(div|span|body|html)\s/.test(name));
  const classes = classesOf(element).filter(isStable).slice(0, MAX_NAMES);
  const path = ownSelector([element]);
  // To restyle a utility by its name alone would restyle all of the app.
  const selectors = [
    ...own.filter((name) => !looks.includes(name)),
    ...above.flatMap((scope) => own.slice(0, MAX_NAMES).map((name) => scope + name)),
    ...(classes.length > 1 ? [`.${classes.join('.')}`] : []),
    path.replace(POSITION, ''),
    // The same column in each row of a table.
    ...[...path.matchAll(POSITION)].map(
      ({ 0: { length }, index }) => path.slice(0, index) + path.slice(index + length),
    ),
  ];
  const isAlike = memoize((other: Element) => kindOf(other, set) === kind || shapeOf(other, set) === shape);
  // A bare tag would also reach what the page shows later.
  const reach = memoize((selector: string) => (/^\w+$/.test(selector) ? [] : [...root.querySelectorAll(selector)]));
  const first = (isHarmless: (other: Element) => boolean) =>
    selectors.find(
      (at) =>
        reach(at).every(isHarmless) &&
        reach(at).filter((other) => isAlike(other) && other.checkVisibility()).length > 1,
    );
  return first(isAlike) ?? first((other) => isAlike(other) || valuesOf(other, set) === wanted);
}

/** The classes of this element whose bearers all lack what it lacks. */
function familiesOf(element: Element, set: Declarations): string[] {
  const stateOf = (at: Element) => `${getComputedStyle(at).display} ${valuesOf(at, set)}`;
  return classesOf(element)
    .filter((name) => isStable(name) && !isUtility(name))
    .map((name) => `.${name}`)
    .filter((selector) =>
      [...rootOf(element).querySelectorAll(selector)].every((other) => stateOf(other) === stateOf(element)),
    );
}

const ruleText = (selector: string, set: Declarations, important = false): string =>
  `${selector} { ${Object.entries(set)
    .map(([name, value]) => `${name}: ${value}${important ? ' !important' : ''}`)
    .join('; ')} }`;

function ownSelector(elements: Element[]): string {
  const each = (element: Element) => {
    const [selector, parent] = [selectorInRoot(element), element.parentElement];
    const isUtilityAlone = /^\w*\.[\w-]+$/.test(selector) && classesIn(selector).every(isUtility);
    return isUtilityAlone && parent ? `${selectorInRoot(parent)} > ${selector}` : selector;
  };
  return elements.map(each).join(', ');
}

/** The author's own name for what is at fault: the selector of the last rule that gives the element this property. */
function declaringSelector(element: Element, property: string): string | undefined {
  const declares = (rule: CSSRule): rule is CSSStyleRule =>
    rule instanceof CSSStyleRule &&
    /^[\w .#>-]+$/.test(rule.selectorText) &&
    (rule.selectorText === 'th' || classesIn(rule.selectorText).some((name) => isStable(name) && !isUtility(name))) &&
    matches(element, rule.selectorText) &&
    rule.style.getPropertyValue(property) !== '';
  return allRules().rules.findLast(declares)?.selectorText;
}

/** For a trial in which the declarations must win, however they will be written. */
export const forced = (elements: Element[], set: Declarations): string =>
  ruleText(overriding(elements.map(placesIn()).join()), set, true);

/** As a reset is written. */
export function forEverything(set: Declarations): Spelling {
  const selector = '*, ::before, ::after';
  return { selector, css: ruleText(selector, set) };
}

/** The ways to write it, widest first. None if the page's own styles cannot be beaten. `troubled` have other faults. */
export function* spellings(
  trial: Trial,
  elements: Element[],
  { set, blames }: Remedy,
  troubled: Element[],
): Generator<Spelling> {
  const [first = document.body, second] = elements;
  const root = rootOf(first);
  const values = () => elements.map((element) => valuesOf(element, set)).join();
  const own = ownSelector(elements);
  const wanted = trial(forced(elements, set), root, values);
  const each = elements.map((element) => sharedSelector(element, set, wanted) ?? ownSelector([element]));
  const shared = [...new Set(each)].join(', ');
  const declaring = blames && blames.property in set ? declaringSelector(first, blames.property) : undefined;
  const missed = troubled.flatMap(lineage).filter((at) => !matches(at, shared));
  // What one rule has done to several elements is mended in that rule's name.
  const relatives = () => (blames ? [declaring ?? []].flat() : familiesOf(first, set));
  const family =
    second || !missed.length ? undefined : relatives().find((selector) => missed.some((at) => matches(at, selector)));
  // An element with a further class of its own is one of a wider family, which its rule would restyle.
  const isOwnRule = (element: Element, selector: string) =>
    matches(element, selector) &&
    classesOf(element).every((name) => !isStable(name) || isUtility(name) || classesIn(selector).includes(name));
  const hasAll = declaring && elements.every((element) => isOwnRule(element, declaring));
  const selectors = new Set([hasAll ? declaring : (family ?? shared), shared, own]);
  // A bare tag loses to a utility, if that is important too.
  if (/^\w+$/.test(own)) selectors.add([own, ...classesOf(first).filter(isStable).slice(-1)].join('.'));
  for (const selector of selectors) {
    const important = [false, true].find((at) => trial(ruleText(selector, set, at), root, values) === wanted);
    // A rule that has to be forced is not the one that decides.
    if (important !== undefined && !(important && selector === declaring && selector !== own))
      yield { selector, css: ruleText(selector, set, important), isForFamily: selector === family && !hasAll };
  }
}
