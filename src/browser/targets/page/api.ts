// CSS and text= targets, and what to suggest when one matches nothing.
import { distance } from 'fastest-levenshtein';
import { BUDGET, LOAD } from '../../../util/limits.js';
import { collapse, cut } from '../../../util/text.js';
import {
  allRoots,
  attribute,
  childrenOf,
  classesOf,
  isVisible,
  lineage,
  matches,
  queryDeep,
  shadowOf,
  tagOf,
} from '../../page/nodes.js';
import { elementOf, type Ref, refOf } from '../../page/refs.js';
import { selectorOf } from '../../page/selector.js';
import { withoutHasText } from './has-text.js';
import { holdsText, labelTextOf, NAMED, nameOf, NO_TEXT, normal } from './text.js';

const CONTROLS =
  'a[href],button,input,select,textarea,summary,label,[role=button],[role=link],[role=tab],[role=menuitem],[role=option]';

/** Visible ones, whole matches and controls first. */
function ranked(found: Element[], wanted: string, textIn: (element: Element) => string): Element[] {
  const rank = (element: Element) =>
    (isVisible(element) ? 0 : 8) +
    (normal(textIn(element)) === normal(wanted) ? 0 : 4) +
    (lineage(element).some((at) => matches(at, CONTROLS)) ? 0 : 2) +
    (textIn(element).includes(collapse(wanted)) ? 0 : 1);
  return found
    .slice(0, 500)
    .map((element) => ({ element, rank: rank(element) }))
    .sort(
      (a, b) =>
        a.rank - b.rank || (a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1),
    )
    .map(({ element }) => element);
}

/** The innermost elements that hold `wanted`. */
function byText(wanted: string): Element[] {
  const needle = normal(wanted);
  const found: Element[] = [];
  const holdsText = (element: Element) =>
    !matches(element, NO_TEXT) &&
    normal(element instanceof HTMLInputElement ? labelTextOf(element) : element.textContent).includes(needle);
  const pending = allRoots().flatMap((root) =>
    [...(root === document ? [document.body ?? []].flat() : root.children)].filter(holdsText),
  );
  for (const element of pending) {
    const inner = [...childrenOf(element)].filter(holdsText);
    // The match may have been in the text of a script.
    const isShown = () =>
      !element.querySelector(NO_TEXT) || normal((element as HTMLElement).innerText ?? '').includes(needle);
    if (!inner.length && isShown()) found.push(element);
    if (pending.length < LOAD.measuredElements) for (const child of inner) pending.push(child);
  }
  for (const input of queryDeep('input[value]')) if (holdsText(input) && !found.includes(input)) found.push(input);
  return found;
}

const textOfTarget = (target: string) => /^text=\s*(["']?)(.+)\1$/s.exec(target)?.[2];

function bySelector(selector: string): Element[] {
  const inRoot = (root: Document | ShadowRoot) => [...root.querySelectorAll(withoutHasText(selector, root))];
  const direct = inRoot(document);
  return direct.length ? direct : allRoots().slice(1).flatMap(inRoot);
}

const byName = (wanted: string) =>
  queryDeep(NAMED).filter((element) => normal(nameOf(element)).includes(normal(wanted)) && isVisible(element));

/** `null` for a selector that does not parse. With `named`, `text=` goes by accessible names. */
export const query = (target: string, named = false): { refs: Ref[]; matches: number } | null => {
  const text = textOfTarget(target);
  try {
    const found = text === undefined ? bySelector(target) : (named ? byName : byText)(text);
    const best = text === undefined ? found : ranked(found, text, named ? nameOf : labelTextOf);
    return { refs: best.slice(0, LOAD.targetMatches).map(refOf), matches: found.length };
  } catch {
    return null;
  }
};

function likeness(wanted: string, actual: string): number {
  if (!actual) return 0;
  const edits = 1 - distance(wanted, actual) / Math.max(wanted.length, actual.length);
  const words = (text: string) => text.split(/[\W_]+/).filter((word) => word.length > 2);
  const shared = words(wanted).filter((word) => actual.includes(word)).length / Math.max(1, words(wanted).length);
  return Math.max(edits, 0.35 * edits + 0.6 * shared);
}

const shownText = (element: Element) =>
  element instanceof HTMLElement && !matches(element, 'input') ? collapse(element.innerText) : labelTextOf(element);

export const nearest = (target: string): { selector: string; text: string }[] => {
  const text = textOfTarget(target) ?? /(?:::-p-text|::-p-aria|:has-text)\(["']?([^"')[]+)/.exec(target)?.[1];
  const wanted = (text ? [text] : (target.match(/[\w-]{2,}/g)?.slice(-3) ?? [])).map((name) =>
    normal(name).slice(0, 80),
  );
  const best = new Map<string, { element: Element; score: number }>();
  for (const element of queryDeep('body *,:host *').slice(0, LOAD.measuredElements)) {
    if (matches(element, NO_TEXT)) continue;
    const isControl = matches(element, CONTROLS);
    const label = isControl || (!childrenOf(element).length && !shadowOf(element)) ? labelTextOf(element) : '';
    const names = [
      attribute(element, 'id'),
      ...classesOf(element),
      attribute(element, 'data-testid'),
      attribute(element, 'name'),
      tagOf(element),
    ];
    const labels = [label, nameOf(element), attribute(element, 'placeholder')];
    for (const candidate of text ? labels : [...names, ...(isControl ? labels : [])]) {
      if (!candidate || best.has(candidate)) continue;
      const actual = normal(candidate).slice(0, 80);
      best.set(candidate, {
        element,
        score: Math.max(0, ...wanted.map((name) => likeness(name, actual))) + (isControl ? 0.03 : 0),
      });
    }
  }
  const likeliest = [...best.values()].sort((a, b) => b.score - a.score).slice(0, 40);
  const elements = [...new Set(likeliest.map(({ element }) => element))];
  const shown = elements.filter(isVisible);
  return (shown.length ? shown : elements).slice(0, BUDGET.nearTargets).map((element) => ({
    selector: selectorOf(element),
    text: cut(shownText(element) || nameOf(element), BUDGET.nearText),
  }));
};

export const isShown = (ref: Ref): boolean => isVisible(elementOf(ref));

export const haveText = (refs: Ref[], text: string): boolean[] => refs.map(elementOf).map(holdsText(text));
