// The ancestor that takes the screen's place for a fixed or a sticky element.
import { matches } from '../../browser/page/nodes.js';
import { BUDGET } from '../../util/limits.js';
import { cut } from '../../util/text.js';
import type { Live, Measured } from '../measurements.js';
import { elementBehind } from './traits.js';

/** Each of these makes an element the containing block of its fixed descendants, with the values that do. */
const HOLDS_FIXED: Record<string, RegExp> = {
  transform: /^(?!none)/,
  translate: /^(?!none)/,
  rotate: /^(?!none)/,
  scale: /^(?!none)/,
  perspective: /^(?!none)/,
  filter: /^(?!none)/,
  'backdrop-filter': /^(?!none)/,
  contain: /layout|paint|strict|content/,
  'content-visibility': /auto/,
  'will-change': /transform|translate|rotate|scale|perspective|filter/,
};

/** The declaration by which it holds descendants of this position. */
function holdsBy(node: Measured, position: string): string | undefined {
  const style = getComputedStyle(elementBehind(node));
  const written = (name: string) => `${name}: ${cut(node.live.css(name), BUDGET.style)}`;
  if (position === 'fixed') {
    const name = Object.keys(HOLDS_FIXED).find((key) => HOLDS_FIXED[key]?.test(style.getPropertyValue(key)));
    return name && written(name);
  }
  // The body's overflow passes to the viewport, unless the root has one of its own.
  const isViewport = !node.parent && getComputedStyle(document.documentElement).overflow === 'visible';
  if (position !== 'sticky' || isViewport || !/hidden|auto|scroll/.test(style.overflow)) return undefined;
  return written(
    style.overflowX === style.overflowY ? 'overflow' : style.overflowX === 'auto' ? 'overflow-y' : 'overflow-x',
  );
}

export function holderOf(element: Element, { position, parent }: Measured): Live['holder'] {
  if (position === 'fixed' && matches(element, ':modal,:popover-open')) return undefined;
  for (let node = parent; node; node = node.parent) {
    const declaration = holdsBy(node, position);
    if (declaration) return { node, declaration };
  }
}
