/** The number by which Node knows an element. */
export type Ref = number;

const elements: Element[] = [];
const refs = new Map<Element, Ref>();

export function refOf(element: Element): Ref {
  const ref = refs.get(element) ?? elements.push(element) - 1;
  refs.set(element, ref);
  return ref;
}

const holders = new Set<() => void>();

/** For whatever else holds elements for the length of a call. */
export const onForget = (forget: () => void): void => void holders.add(forget);

export function forgetRefs(): void {
  for (const forget of holders) forget();
  elements.length = 0;
  refs.clear();
}

export function elementOf(ref: Ref): Element {
  const element = elements[ref];
  if (!element) throw new Error('That element belongs to an earlier document');
  return element;
}
