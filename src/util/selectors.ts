/** A nested selector, written out in full. */
export const unnest = (selector: string, parents: string[]): string =>
  parents.reduce((inner, outer) => {
    const parent = outer.includes(',') ? `:is(${outer})` : outer;
    return inner.includes('&') ? inner.replaceAll('&', () => parent) : `${parent} ${inner}`.trim();
  }, selector);

/** `li` for `li:not(:where(.raw *))`. */
export function withoutConditions(selector: string): string {
  const shorter = selector.replace(/(?<=[^ >+~]):(not|where|has)\([^()]*\)/g, '');
  return shorter === selector ? selector : withoutConditions(shorter);
}
