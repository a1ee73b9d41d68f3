// Playwright's :has-text(). Each one is rewritten as the places of the elements that hold its text, so that the
// browser's own engine does the rest, inside :not() and :has() too, and the page is not marked.
import { childrenOf, matches } from '../../page/nodes.js';
import { placesIn } from '../../page/places.js';
import { HAS_TEXT, QUOTED, unquoted } from '../has-text.js';
import { holdsText } from './text.js';

type Root = Document | ShadowRoot;

/** The tag, classes and id that stand just before it. */
const SUBJECT = /(?<=^|[\s>+~,(])(?:[a-z][\w-]*)?(?:[.#][a-z_][\w-]*)*$/i;

/** The elements that a `:has-text()` after `before` could be about. The fewer they are, the shorter the rewriting. */
function candidates(before: string, root: Root): Element[] {
  const bare = before.replace(new RegExp(QUOTED, 'gs'), '');
  const isNested = bare.split('(').length > bare.split(')').length;
  const subject = isNested ? SUBJECT.exec(before)?.[0] || '*' : before.replace(/(^|[\s>+~,])$/, '$1*');
  return [...root.querySelectorAll(subject)];
}

/** `selector` as plain CSS, for this root as it is now. */
export function withoutHasText(selector: string, root: Root): string {
  const placeOf = placesIn();
  let [written, from] = ['', 0];
  for (const { 0: whole, 1: given, index } of selector.matchAll(HAS_TEXT)) {
    if (given === undefined) continue;
    written += selector.slice(from, index);
    from = index + whole.length;
    const holds = holdsText(unquoted(given));
    const holders = candidates(written, root).filter((element) => holds(element) && !matches(element, 'head *'));
    // With nothing else to go by, <html> would be the first match of every text.
    const standsAlone = /(^|\s)$/.test(written) && !selector.slice(from).trim();
    const meant = standsAlone ? holders.filter((holder) => ![...childrenOf(holder)].some(holds)) : holders;
    written += `:is(${meant.map(placeOf).join()})`;
  }
  return written + selector.slice(from);
}
