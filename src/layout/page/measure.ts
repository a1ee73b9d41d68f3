import { viewportSize } from '../../browser/page/nodes.js';
import { type Rect, rectOf, shift, SUBPIXEL } from '../../util/geometry.js';
import { memoize } from '../../util/memoize.js';
import type { Measured, MeasuredPage, Unfinished, Unturned } from '../measurements.js';
import { definedClasses } from './classes.js';
import { findCovers } from './covers.js';
import { markDialogs } from './dialogs.js';
import { eventsNow } from './events.js';
import { paintOrder } from './paint-order.js';
import { canvasBackdrop, wantsDark } from './paint.js';
import { markViewportWide, scrollbarWidth } from './scrollbar.js';
import { drawsPseudo } from './traits.js';
import { type Scope, Walk } from './walk.js';

export interface Measurement {
  page: MeasuredPage;
  /** In the order of `page.nodes`. */
  elements: Element[];
  complete: boolean;
}

/** A frame or a sweep stands for no device of its own. */
export type Device = 'phone' | 'desktop' | 'frame' | 'sweep';

/** A page with no content that has more elements than this is not searched further for generated content. */
const MAX_PSEUDO_HOSTS = 500;
/** A page with this many code samples is about code. */
const CODE_SAMPLES = 3;

function markStrained(nodes: Unfinished[], width: number): void {
  const sticksOut = (rect: Rect, of: Rect) => rect.right > of.right + SUBPIXEL || rect.left < of.left - SUBPIXEL;
  for (const node of nodes) {
    const { parent, rect } = node;
    if (parent && (sticksOut(rect, parent.rect) || rect.right > width + SUBPIXEL))
      for (const at of [node, nodes[parent.index] ?? node]) at.strained = true;
    else if (node.lines.some((line) => sticksOut(line, rect))) node.strained = true;
  }
}

/** By element, while we have the page set right to left. */
export const turned: { from?: Map<Element, Unturned> } = {};

function eventsAmong(nodes: Measured[], elements: Element[]): Pick<MeasuredPage, 'shifts' | 'lostFocus'> {
  const [events, nodeOf] = [eventsNow(), (element?: Element) => element && nodes[elements.indexOf(element)]];
  const shifts = [...(events?.shifts ?? [])].flatMap(([element, shift]) => {
    const node = nodeOf(element);
    return node ? { node, ...shift } : [];
  });
  const lost = events?.lostFocus();
  const node = nodeOf(lost?.element);
  return { shifts, lostFocus: lost && node && { node, when: lost.when } };
}

function targetAmong(nodes: Measured[], elements: Element[]): MeasuredPage['target'] {
  const element = location.hash ? document.querySelector(':target') : null;
  const node = element && nodes[elements.indexOf(element)];
  if (!node) return undefined;
  const lengths = [
    getComputedStyle(element).scrollMarginTop,
    getComputedStyle(document.documentElement).scrollPaddingTop,
  ];
  return { node, room: lengths.reduce((sum, length) => sum + (parseFloat(length) || 0), 0) };
}

export function measure(device: Device, scope: Scope = {}): Measurement {
  const { body, documentElement: html } = document;
  const scroller = document.scrollingElement ?? html;
  const { width, height } = viewportSize();
  const rootStyles = [html, body].filter((root) => root).map((root) => getComputedStyle(root));
  const vertical = rootStyles.at(-1)?.writingMode !== 'horizontal-tb';
  const canvas = canvasBackdrop(rootStyles);
  const walk = new Walk(canvas, vertical, scope);
  const { nodes, elements } = walk;
  markStrained(nodes, width);
  markDialogs(nodes, shift(rectOf({ width, height }), { x: scrollX, y: scrollY }));
  findCovers(nodes, elements);
  const scrollbar = device === 'desktop' && !vertical ? scrollbarWidth(rootStyles) : 0;
  if (scrollbar) markViewportWide(nodes, elements, width);

  const hides = (overflow: string) => overflow === 'hidden' || overflow === 'clip';
  // The viewport takes the root's overflow, or else the body's.
  const locked = hides(rootStyles.find((style) => style.overflow !== 'visible')?.overflowY ?? '');
  const classes = memoize(definedClasses);
  const page: MeasuredPage = {
    nodes,
    width,
    height,
    fixedWidth: innerWidth,
    scale: device === 'phone' ? (visualViewport?.scale ?? 1) : 1,
    scrollRoom: { up: scrollY, down: locked ? 0 : Math.max(0, scroller.scrollHeight - height - scrollY) },
    locked,
    scrollsSideways: !rootStyles.some((style) => hides(style.overflowX)) && scroller.scrollWidth > width,
    scrollWidth: scroller.scrollWidth,
    scrollbar,
    vertical,
    rightToLeft: rootStyles.at(-1)?.direction === 'rtl',
    mobile: device === 'phone',
    wantsDark: wantsDark(),
    canvas,
    ...eventsAmong(nodes, elements),
    target: targetAmong(nodes, elements),
    unturned: turned.from && (({ index }) => turned.from?.get(elements[index] ?? html)),
    hasViewportMeta: document.contentType !== 'text/html' || !!document.querySelector('meta[name="viewport" i]'),
    drawsMore:
      !nodes[0]?.hasContent &&
      (!walk.complete ||
        walk.tooDeep ||
        rootStyles.some((style) => style.backgroundImage.includes('url(')) ||
        elements.slice(0, MAX_PSEUDO_HOSTS).some(drawsPseudo)),
    aboutCode: document.contentType !== 'text/html' || document.querySelectorAll('code,pre').length >= CODE_SAMPLES,
    definedClasses: scope.since?.page.definedClasses ?? (() => classes(undefined)),
    layering: paintOrder(elements),
  };
  return { page, elements, complete: walk.complete && !walk.tooDeep };
}
