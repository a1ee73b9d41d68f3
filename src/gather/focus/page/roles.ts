// The ancestors that an element is positioned in, scrolled by and stacked in.
import { matches } from '../../../browser/page/nodes.js';
import { BUDGET } from '../../../util/limits.js';
import { cut } from '../../../util/text.js';
import { animationsOn } from './animations.js';
import { boxesAround } from './context.js';

export interface Role {
  role: 'containing block' | 'scroller' | 'stacking context';
  why: string;
  /** The longhands whose rule makes it one, likeliest first. */
  blame: string[];
}

type Reason = Omit<Role, 'role'>;
/** Properties, each with the values that count. */
type Triggers = Record<string, RegExp>;

const SET = /^(?!none$)./;
const FILTERS: Triggers = { filter: SET, 'backdrop-filter': SET, 'will-change': /filter/ };
/** These do not apply to an inline box. */
const TRANSFORMS: Triggers = {
  transform: SET,
  translate: SET,
  rotate: SET,
  scale: SET,
  perspective: SET,
  'transform-style': /preserve-3d/,
  'offset-path': SET,
  contain: /layout|paint|strict|content/,
  'content-visibility': /auto|hidden/,
  'will-change': /transform|translate|rotate|scale|perspective|contain/,
};
const GROUPING: Triggers = {
  position: /fixed|sticky/,
  opacity: /^(?!1$)/,
  isolation: /isolate/,
  'mix-blend-mode': /^(?!normal)/,
  'clip-path': SET,
  'mask-image': SET,
  'view-transition-name': SET,
  'will-change': /opacity|isolation|blend|clip-path|mask/,
};
const IN_TOP_LAYER = ':modal,:popover-open';

function triggered(element: Element, triggers: Triggers): Reason | undefined {
  const declared = Element.prototype.computedStyleMap.call(element);
  const valueOf = (name: string) => String(declared.get(name) ?? '');
  const name = Object.keys(triggers).find((key) => valueOf(key) && triggers[key]?.test(valueOf(key)));
  return name ? { why: `${name}: ${cut(valueOf(name), BUDGET.style)}`, blame: [name] } : undefined;
}

/** An animation counts as the property that it sets, even when it has ended on a value that would not. */
function animating(element: Element, properties: RegExp): Reason | undefined {
  const animation = animationsOn(element).find(({ effect }) =>
    (effect as KeyframeEffect).getKeyframes().some((frame) => Object.keys(frame).some((key) => properties.test(key))),
  );
  return animation && { why: `animation: ${cut(animation.animationName, BUDGET.style)}`, blame: ['animation-name'] };
}

const isInline = (element: Element) => getComputedStyle(element).display === 'inline';

const holdsFixed = (element: Element) =>
  (isInline(element)
    ? undefined
    : (animating(element, /^(transform|translate|rotate|scale)$/) ?? triggered(element, TRANSFORMS))) ??
  (element === document.documentElement ? undefined : triggered(element, FILTERS));

/** The ancestors as far as the top layer, which nothing outside it contains or stacks. */
function reachOf(element: Element): Element[] {
  const line = [element, ...boxesAround(element)];
  const top = line.findIndex((at) => matches(at, IN_TOP_LAYER));
  return line.slice(1, top < 0 ? undefined : top + 1);
}

function first(element: Element, reasonOf: (at: Element) => Reason | undefined): [Element, Reason] | undefined {
  for (const at of reachOf(element)) {
    const reason = reasonOf(at);
    if (reason) return [at, reason];
  }
}

function containingBlock(element: Element): [Element, Reason] | undefined {
  const { position } = getComputedStyle(element);
  if (position === 'fixed') return first(element, holdsFixed);
  if (position === 'absolute')
    return first(element, (at) => triggered(at, { position: /^(?!static)/ }) ?? holdsFixed(at));
  return first(element, (at) => triggered(at, { display: /^(?!inline$|ruby|table-(row|header|footer))/ }));
}

function scrolling(element: Element): Reason | undefined {
  const { documentElement: root, body } = document;
  const { overflow, overflowX, overflowY, display } = getComputedStyle(element);
  // The body's overflow passes to the viewport, unless the root has one of its own.
  const isViewport = element === root || (element === body && getComputedStyle(root).overflow === 'visible');
  if (isViewport || /^(inline$|table-(row|header|footer))/.test(display) || !/hidden|auto|scroll/.test(overflow))
    return undefined;
  const blame = overflowX === 'auto' && overflowY !== 'auto' ? ['overflow-y'] : ['overflow-y', 'overflow-x'];
  return { why: `overflow: ${overflow}`, blame: overflowY === 'auto' && overflowX !== 'auto' ? ['overflow-x'] : blame };
}

/** A box scrolls only what it contains, so a positioned element may pass it by. */
function scroller(element: Element): [Element, Reason] | undefined {
  for (let at = containingBlock(element)?.[0]; at; at = containingBlock(at)?.[0]) {
    const reason = scrolling(at);
    if (reason) return [at, reason];
  }
}

function stacking(element: Element): Reason | undefined {
  if (element === document.documentElement) return undefined;
  if (matches(element, IN_TOP_LAYER)) return { why: 'it is in the top layer', blame: [] };
  const [parent] = boxesAround(element);
  const isItem = parent !== undefined && /flex|grid/.test(getComputedStyle(parent).display);
  const takesIndex = isItem || getComputedStyle(element).position !== 'static';
  return (
    (takesIndex ? triggered(element, { 'z-index': /^(?!auto)/ }) : undefined) ??
    animating(element, /^(opacity|filter|backdropFilter|clipPath)$/) ??
    triggered(element, GROUPING) ??
    holdsFixed(element)
  );
}

/** A role that no ancestor has is the page's own, which is worth saying only of a positioned element. */
export function rolesAround(element: Element): Map<Element, Role[]> {
  const { documentElement: root } = document;
  const isPositioned = getComputedStyle(element).position !== 'static' && element !== root;
  const found: [Role['role'], [Element, Reason] | undefined, string][] = [
    ['containing block', containingBlock(element), 'no ancestor is one, so the viewport is'],
    ['scroller', scroller(element), 'no ancestor that contains it scrolls, so the viewport is the nearest'],
    ['stacking context', first(element, stacking), 'no ancestor makes one, so the page does'],
  ];
  const roles = new Map<Element, Role[]>();
  for (const [role, holder, why] of found) {
    const [at, reason] = holder ?? [root, { why, blame: [] }];
    if (holder || isPositioned) roles.set(at, [...(roles.get(at) ?? []), { role, ...reason }]);
  }
  return roles;
}
