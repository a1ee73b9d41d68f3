// The `css` argument in the page.
import { allRoots, queryDeep } from '../../../browser/page/nodes.js';
import { adopt, sheetOf } from '../../../browser/page/sheets.js';
import type { Probe } from '../probes.js';

interface Added {
  keepLast: () => void;

  /** Also scrolls back whatever its arrival moved. */
  takeOut: () => void;
}

/** On the world's global, since our script is run more than once in a document. */
const state = globalThis as { addedCss?: Added };

/** Skips the transitions that `change` sets off. */
function atOnce<T>(change: () => T): T {
  const transitions = () =>
    allRoots()
      .flatMap((root) => root.getAnimations())
      .filter((animation) => animation instanceof CSSTransition);
  const earlier = new Set(transitions());
  const result = change();

  for (const transition of transitions()) if (!earlier.has(transition)) transition.cancel();
  return result;
}

const offsetOf = ({ scrollLeft: left, scrollTop: top }: Element) => ({ left, top });

/** Adds the sheet, or moves it behind any that the page has adopted since. */
export function add(text: string): void {
  if (state.addedCss) return state.addedCss.keepLast();
  const sheet = sheetOf(text);
  const scrolled = queryDeep('*')
    .map((element) => ({ element, before: offsetOf(element) }))
    .filter(({ before }) => before.left || before.top);
  let drop = atOnce(() => adopt(sheet));
  const keepLast = () => {
    if (document.adoptedStyleSheets.at(-1) !== sheet) drop = atOnce(() => (drop(), adopt(sheet)));
  };

  const offsets = scrolled.map((at) => ({ ...at, after: offsetOf(at.element) }));
  const takeOut = () => {
    const unmoved = offsets.filter(({ element, after }) => JSON.stringify(offsetOf(element)) === JSON.stringify(after));
    atOnce(drop);
    for (const { element, before } of unmoved) element.scrollTo({ ...before, behavior: 'instant' });
  };
  state.addedCss = { keepLast, takeOut };
  // The back-forward cache would keep it beyond the look.
  addEventListener('pagehide', remove);
}

export function remove(): void {
  state.addedCss?.takeOut();
  state.addedCss = undefined;
  removeEventListener('pagehide', remove);
}

/** For each probe, whether the browser drops its part of `text`. */
export function dropped(text: string, probes: Probe[]): boolean[] {
  const read = (css: string) => [...sheetOf(css).cssRules].map(({ cssText }) => cssText).join('\n');
  const whole = read(text);
  return probes.map(
    ({ withIt, withoutIt, topRule }) =>
      read(withIt) === read(withoutIt) || (topRule !== undefined && !whole.includes(read(topRule))),
  );
}
