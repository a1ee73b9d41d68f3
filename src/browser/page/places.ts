import { childrenOf, parentNodeOf } from './nodes.js';

/** Gives selectors that count from the root, for the page as it is now. They cost no search. */
export function placesIn(): (element: Element) => string {
  const known = new Map<Element, string>();
  return function placeOf(element: Element): string {
    if (!known.has(element)) {
      const parent = parentNodeOf(element);
      const siblings = parent instanceof Element ? childrenOf(parent) : (parent as ParentNode).children;
      const above = parent instanceof Element ? `${placeOf(parent)}>` : ':not(*>*)';
      [...siblings].forEach((sibling, at) => known.set(sibling, `${above}:nth-child(${at + 1})`));
    }
    return known.get(element) ?? '';
  };
}
