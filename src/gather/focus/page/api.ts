import { lineage, pageRect } from '../../../browser/page/nodes.js';
import { elementOf, type Ref, refOf } from '../../../browser/page/refs.js';
import { selectorOf } from '../../../browser/page/selector.js';
import { toBox } from '../../../util/geometry.js';
import { BUDGET, LOAD } from '../../../util/limits.js';
import type { Focus } from '../section.js';
import { type Role, rolesAround } from './roles.js';

export { animated } from './animations.js';
export { closedSheets, unmatchedClasses } from './classes.js';
export { contextOf } from './context.js';
export { readDeclarations } from './declarations.js';
export { unapplied } from './unapplied.js';

/** Properties that size, clip or hide what is inside, each with the values that say nothing. */
const CONTAINING: Record<string, RegExp> = {
  position: /^static$/,
  width: /^auto$/,
  height: /^auto$/,
  'min-width': /^(auto|0px)$/,
  'max-width': /^none$/,
  'max-height': /^none$/,
  overflow: /^visible$/,
  'flex-direction': /^row$/,
  'flex-wrap': /^nowrap$/,
  'grid-template-columns': /^none$/,
  transform: /^none$/,
  opacity: /^1$/,
};
const OWN: Record<string, RegExp> = {
  display: /^$/,
  ...CONTAINING,
  'min-height': /^(auto|0px)$/,
  inset: /^(auto|0px)$/,
  'z-index': /^auto$/,
  float: /^none$/,
  'box-sizing': /^content-box$/,
  margin: /^0px$/,
  padding: /^0px$/,
  border: /^(0px|$)/,
  'border-radius': /^0px$/,
  flex: /^0 1 auto$/,
  gap: /^normal$/,
  'justify-content': /^normal$/,
  'align-items': /^normal$/,
  color: /^rgb\(0, 0, 0\)$/,
  'background-color': /^rgba\(0, 0, 0, 0\)$/,
  'font-family': /^"Times New Roman"$/,
  'font-size': /^16px$/,
  'font-weight': /^400$/,
  'line-height': /^normal$/,
  'text-align': /^start$/,
  'white-space': /^normal$/,
  'text-overflow': /^clip$/,
  'object-fit': /^fill$/,
  visibility: /^visible$/,
  'pointer-events': /^auto$/,
};

function stylesOf(element: Element, properties: Record<string, RegExp>): Record<string, string> {
  const resolved = getComputedStyle(element);
  // The typed map keeps `auto` and percentages, which getComputedStyle turns into px.
  const declared = Element.prototype.computedStyleMap.call(element);
  const styles: Record<string, string> = {};
  for (const [name, unremarkable] of Object.entries(properties)) {
    const value = /width|height|columns/.test(name)
      ? String(declared.get(name) ?? '')
      : resolved.getPropertyValue(name);
    if (value && !unremarkable.test(value)) styles[name] = value.slice(0, BUDGET.style);
  }
  return styles;
}

export interface Ancestor extends Omit<Focus['ancestors'][number], 'roles'> {
  ref: Ref;
  roles: Role[];
}

export function explain(ref: Ref): Pick<Focus, 'selector' | 'box' | 'styles'> & { ancestors: Ancestor[] } {
  const element = elementOf(ref);
  const roles = rolesAround(element);
  const all = lineage(element)
    .slice(1, LOAD.domDepth)
    .map((ancestor, distance) => {
      const { display, padding } = getComputedStyle(ancestor);
      const styles = stylesOf(ancestor, CONTAINING);
      const matters = distance === 0 || /flex|grid|table|none/.test(display) || Object.keys(styles).length > 0;
      return { ancestor, matters, styles: { display, ...styles, ...(padding === '0px' ? {} : { padding }) } };
    });
  const nearest = all.filter(({ matters }) => matters).slice(0, BUDGET.focusAncestors);
  const ancestors = all
    .filter((at) => nearest.includes(at) || roles.has(at.ancestor))
    .map(({ ancestor, styles }) => ({
      ref: refOf(ancestor),
      selector: selectorOf(ancestor),
      box: toBox(pageRect(ancestor)),
      styles,
      roles: roles.get(ancestor) ?? [],
    }));
  return { selector: selectorOf(element), box: toBox(pageRect(element)), styles: stylesOf(element, OWN), ancestors };
}
