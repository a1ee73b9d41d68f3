// The script that the evaluation's server puts first in every page, mutant or not.
import { withoutHasText } from '../../../src/browser/targets/page/has-text.js';
import { type Mutation, type Rect, TRIGGER } from '../mutation.js';
import { type Candidate, candidates, isOnScreen } from './candidates.js';
import { changedBy, type Deletion, find, hasPseudoElement, longhandsOf, pathOf } from './mutate.js';

/** Every load must give the same picture. */
const STILL = `*,::before,::after{transition:none!important;animation-duration:0s!important;animation-delay:0s!important;
  caret-color:transparent!important;scroll-behavior:auto!important;overflow-anchor:none!important}`;
/** A deletion that moves no edge by this many px, and changes no paint, is not worth a picture. */
const LEAST_SHIFT = 12;
const PAINTS = /^(position|z-index|overflow|object-fit|background|color|opacity|visibility|text-overflow)/;
/** How far up from a mutated element its neighbourhood reaches: to its grandparent. */
const NEIGHBOURHOOD = 2;

/** What the view scrolled to. It is brought back after a deletion, which may have moved it. */
let anchor = '';

export function start(scrolledTo: string, mutation?: Mutation): void {
  anchor = scrolledTo;
  let state = 1;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const still = new CSSStyleSheet();
  still.replaceSync(STILL);
  document.adoptedStyleSheets = [still];
  const onKey = ({ key }: KeyboardEvent) => key === TRIGGER.key && mutation && make(find(mutation));
  addEventListener('keydown', onKey, { capture: true });
}

export function toAnchor(): void {
  if (anchor) document.querySelector(anchor)?.scrollIntoView({ block: 'center' });
}

function make(deletion: Deletion): void {
  deletion.apply();
  toAnchor();
}

const EDGES = ['left', 'top', 'right', 'bottom'] as const;
const rectOf = (element: Element): Rect => element.getBoundingClientRect().toJSON() as Rect;

let watched: { element: Element; rect: Rect }[] = [];
let scrolled: { element: Element; left: number; top: number }[] = [];
let listed: Candidate[] = [];
let made: Deletion | undefined;

/** Notes the untouched layout, to compare with and to return to. */
export function remember(): void {
  const elements = [...document.querySelectorAll('html, body, body *')];
  watched = elements
    .filter((element) => isOnScreen(element) && !element.parentElement?.closest('svg'))
    .map((element) => ({ element, rect: rectOf(element) }));
  scrolled = elements
    .filter((element) => element.scrollTop || element.scrollLeft || element === document.scrollingElement)
    .map((element) => ({ element, left: element.scrollLeft, top: element.scrollTop }));
}

const largestShift = (): number =>
  watched.reduce((most, { element, rect }) => {
    const now = element.getBoundingClientRect();
    return element.isConnected ? Math.max(most, ...EDGES.map((edge) => Math.abs(now[edge] - rect[edge]))) : most;
  }, 0);

function putBack(): void {
  made?.undo();
  made = undefined;
  for (const { element, left, top } of scrolled) element.scrollTo(left, top);
}

/** Two frames, in which the page's observers react. */
const painted = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

export function list(): Pick<Candidate, 'mutation' | 'weight' | 'key'>[] {
  listed = candidates();
  return listed.map(({ mutation, weight, key }) => ({ mutation, weight, key }));
}

/** Makes the listed deletion if it may show. One that does not is undone before the page's scripts see it. */
export async function attempt(key: string): Promise<boolean> {
  const candidate = listed.find((at) => at.key === key);
  if (!candidate) return false;
  const { deletion, mutation, properties } = candidate;
  const shown = deletion.elements.filter((element) => isOnScreen(element) && element.checkVisibility());
  made = deletion;
  const changed = changedBy(() => make(deletion), shown, properties.flatMap(longhandsOf));
  const repaints = changed.length > 0 && properties.some((property) => PAINTS.test(property));
  const isUnmeasured = 'selector' in mutation && hasPseudoElement(mutation.selector) && shown.length > 0;
  const mayShow = repaints || isUnmeasured || largestShift() >= LEAST_SHIFT;
  if (mayShow) await painted();
  else putBack();
  return mayShow;
}

/** Undoes the deletion, and says whether the layout is as remembered. */
export async function restore(): Promise<boolean> {
  putBack();
  if (largestShift() >= 1) await painted();
  return largestShift() < 1;
}

/** As in a picture. On a phone, a page that overflows has a layout viewport larger than the screen. */
export function screenRectOf(element: Element): Rect {
  const { left, top, right, bottom } = rectOf(element);
  const [x, y] = [visualViewport?.offsetLeft ?? 0, visualViewport?.offsetTop ?? 0];
  return { left: left - x, top: top - y, right: right - x, bottom: bottom - y };
}

let applied: Element[] = [];

export async function apply(mutation: Mutation): Promise<void> {
  const deletion = (made = find(mutation));
  const isAll = 'class' in mutation || hasPseudoElement(mutation.selector);
  const changed = changedBy(() => make(deletion), deletion.elements, isAll ? [] : longhandsOf(mutation.property));
  applied = isAll ? deletion.elements : changed;
  await painted();
}

export async function addLast(css: string): Promise<void> {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
  await painted();
  toAnchor();
  await painted();
}

export interface Place {
  path: string;
  /** To the nearest element that the deletion applied to. */
  relation: 'same' | 'inside' | 'near' | 'far';
  /** Where it is, and where it was if that was on the screen. */
  rects: Rect[];
}

export function placeOf(element: Element): Place {
  const above = (from: Element, levels: number): Element =>
    levels && from.parentElement ? above(from.parentElement, levels - 1) : from;
  const isPage = (at: Element) => at === document.body || at === document.documentElement;
  const relation = applied.includes(element)
    ? 'same'
    : applied.some((at) => !isPage(at) && at.contains(element))
      ? 'inside'
      : applied.some((at) => above(at, NEIGHBOURHOOD).contains(element))
        ? 'near'
        : 'far';
  const before = watched.filter((at) => at.element === element).map(({ rect }) => rect);
  return { path: pathOf(element), relation, rects: [screenRectOf(element), ...before] };
}

/** A finding's selector, which may have `:has-text()`, as Puppeteer can read it. */
export const plain = (selector: string): string => withoutHasText(selector, document);
