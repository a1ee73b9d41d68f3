// The classes and attributes by which a page's styles know its state.
import { attribute } from '../../../browser/page/nodes.js';
import { allRules } from '../../../browser/page/style-rules.js';

/** Gives the way to put it back. */
export function swapAttribute(element: Element, name: string, value: string): () => void {
  const old = attribute(element, name);
  element.setAttribute(name, value);
  return () => (old === null ? element.removeAttribute(name) : element.setAttribute(name, old));
}

export const allSelectors = (): string =>
  allRules()
    .rules.flatMap((rule) => (rule instanceof CSSStyleRule ? rule.selectorText : []))
    .join();
