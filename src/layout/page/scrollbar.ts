// Our browser draws no scrollbar, so what a desktop's would do to `100vw` is worked out.
import { lineage, matches } from '../../browser/page/nodes.js';
import { allRules } from '../../browser/page/style-rules.js';
import { type Rect, ROUNDING, widthOf } from '../../util/geometry.js';
import type { Unfinished } from '../measurements.js';
import { sizedBy } from './traits.js';

/** On Windows and Linux, and on a Mac with a mouse. */
const CLASSIC_WIDTH = 15;
const WIDTHS = ['width', 'min-width', 'inline-size', 'min-inline-size'];
const MAX_CANDIDATES = 50;

export function scrollbarWidth(rootStyles: CSSStyleDeclaration[]): number {
  const root = document.scrollingElement;
  if (!root || root.scrollHeight <= root.clientHeight) return 0;
  if (rootStyles.some((style) => /hidden|clip/.test(style.overflow) || style.scrollbarWidth === 'none')) return 0;
  const isStyledAway = (element: Element | null) => {
    const { display, width } = element ? getComputedStyle(element, '::-webkit-scrollbar') : { display: '', width: '' };
    return display === 'none' || width === '0px';
  };
  return [document.documentElement, document.body].some(isStyledAway) ? 0 : CLASSIC_WIDTH;
}

const usesViewportWidth = (style: CSSStyleDeclaration) =>
  WIDTHS.some((name) => /\d[dsl]?vw/.test(style.getPropertyValue(name)));

function cannotYield(element: Element, rect: Rect): boolean {
  const sized = sizedBy(element, rect);
  if (sized !== 'width') return sized !== undefined;
  const { maxWidth, flexShrink, position } = getComputedStyle(element);
  const parent = getComputedStyle(lineage(element)[1] ?? element);
  const shrinks = parent.display.includes('flex') && parent.flexDirection.startsWith('row') && flexShrink !== '0';
  return !maxWidth.includes('%') && (!shrinks || position === 'absolute');
}

/** Marks the boxes at the page's end edge that would keep their width beside a scrollbar. */
export function markViewportWide(nodes: Unfinished[], elements: Element[], width: number): void {
  const candidates = nodes
    .filter(({ rect, inline }) => !inline && Math.abs(rect.right - width) <= ROUNDING && widthOf(rect) > width / 2)
    .slice(0, MAX_CANDIDATES)
    .flatMap((node) => {
      const element = elements[node.index];
      return element && cannotYield(element, node.rect) ? { node, element } : [];
    });
  // A width that a script measured is in px too, and would fit. Only the rules tell them apart.
  const selectors = (candidates.length ? allRules().rules : []).flatMap((rule) =>
    rule instanceof CSSStyleRule && usesViewportWidth(rule.style) ? rule.selectorText : [],
  );
  for (const { node, element } of candidates)
    node.ignoresScrollbar =
      (element instanceof HTMLElement && usesViewportWidth(element.style)) ||
      selectors.some((selector) => matches(element, selector));
}
