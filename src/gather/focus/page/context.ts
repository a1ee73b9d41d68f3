import { lineage, matches, renderedChildren } from '../../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import type { Context } from '../contexts.js';

const OBJECTS = 'img,video,canvas,embed,object,iframe,input[type=image i]';
const REPLACED = `${OBJECTS},svg,math,audio,input,select,textarea,button,progress,meter,fieldset,legend,marquee,br`;
/** A longer text is not laid out again to count its lines. */
const MAX_BALANCED_TEXT = 5000;
const MAX_TABLE_SEARCH = 500;

/** The ancestors that have a box, innermost first. */
export const boxesAround = (element: Element): Element[] =>
  lineage(element)
    .slice(1)
    .filter((at) => getComputedStyle(at).display !== 'contents');

const hasColumns = ({ columnCount, columnWidth }: CSSStyleDeclaration) =>
  columnCount !== 'auto' || columnWidth !== 'auto';
const declared = (element: Element, name: string) => String(Element.prototype.computedStyleMap.call(element).get(name));

function takesContentHeight(box: Element | undefined): boolean {
  if (!box || document.compatMode !== 'CSS1Compat' || matches(box, `${REPLACED},details`)) return false;
  const { display, position, aspectRatio, writingMode } = getComputedStyle(box);
  const [outer] = boxesAround(box);
  // A flex or grid container, or a cell, can give its child a height that counts as set.
  const isStretched = outer !== undefined && /flex|grid|box|table/.test(getComputedStyle(outer).display);
  const isPlain = display === 'block' && aspectRatio === 'auto' && writingMode === 'horizontal-tb';
  return isPlain && !isStretched && !/absolute|fixed/.test(position) && declared(box, 'height') === 'auto';
}

function linesOf(element: Element, { display, whiteSpaceCollapse }: CSSStyleDeclaration): number {
  const [text, ...others] = renderedChildren(element);
  if (!(text instanceof Text) || others.length || text.length > MAX_BALANCED_TEXT) return 0;
  if (display !== 'block' || whiteSpaceCollapse !== 'collapse') return 0;
  const range = new Range();
  range.selectNodeContents(text);
  return new Set([...range.getClientRects()].map(({ top }) => top)).size;
}

function holdsTable(element: Element): boolean {
  const inside = [element];
  for (const at of inside) {
    if (inside.length > MAX_TABLE_SEARCH || getComputedStyle(at).display.includes('table')) return true;
    for (const child of renderedChildren(at)) if (child instanceof Element) inside.push(child);
  }
  return false;
}

/** Null for an element that is not shown, or that SVG or MathML lays out by rules of its own. */
export function contextOf(ref: Ref): Context | null {
  const element = elementOf(ref);
  const style = getComputedStyle(element);
  const around = boxesAround(element);
  const isBoxed = element instanceof HTMLElement || matches(element, 'svg:not(svg *)');
  if (!isBoxed || [element, ...around].some((at) => getComputedStyle(at).display === 'none')) return null;
  const outer = around.map((at) => getComputedStyle(at));
  const isPicture = style.content.includes('url(');
  const sides = ['top', 'right', 'bottom', 'left'];
  return {
    display: style.display,
    position: style.position,
    parentDisplay: outer[0]?.display ?? 'block',
    floated: style.float !== 'none',
    replaced: isPicture || matches(element, REPLACED),
    hasObject: isPicture || matches(element, OBJECTS),
    isNativeSelect: element instanceof HTMLSelectElement && style.lineHeight === 'normal',
    isRoot: element === document.body || element === document.documentElement,
    scrolls: /hidden|auto|scroll/.test(style.overflow),
    overflowsVisibly: style.overflow === 'visible',
    vertical: style.writingMode !== 'horizontal-tb',
    hasColumns: hasColumns(style),
    inColumns: outer.some(hasColumns),
    inGrid: outer.some(({ display }) => display.includes('grid')),
    hasInset: sides.some((side) => declared(element, side) !== 'auto'),
    collapsesBorders: style.borderCollapse === 'collapse',
    holdsTable: holdsTable(element),
    parentHeightIsAuto: takesContentHeight(around[0]),
    lines: linesOf(element, style),
    unbordered:
      style.borderImageSource === 'none'
        ? sides.filter((side) => style.getPropertyValue(`border-${side}-style`) === 'none')
        : [],
  };
}
