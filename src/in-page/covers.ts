// Hit-tests controls to learn what would take their clicks.
import type { Measured } from '../findings/measurements.js';
import { holds, isControl } from '../findings/tree.js';
import { areaOf, heightOf, intersect, isEmpty, type Rect, shift, widthOf } from '../model/geometry.js';
import { elementAt, lineage, matches } from './dom.js';

const MAX_IN_VIEW = 150;
const MAX_SCROLLED = 40;
const MAX_LAYERS = 300;
const MAX_CONTROLS = 2000;
/** The centre, then the middle of each quarter. */
const POINTS = [
  [0.5, 0.5],
  [0.25, 0.3],
  [0.75, 0.3],
  [0.25, 0.7],
  [0.75, 0.7],
] as const;

/** What a click at a viewport point lands on, if that is neither `element` nor a label for it. */
export function coverAtPoint(element: Element, x: number, y: number): Element | undefined {
  const hit = elementAt(x, y);
  if (!hit) return undefined;
  const reaches = (at: Element) => at === element || (at instanceof HTMLLabelElement && at.control === element);
  return lineage(hit).some(reaches) ? undefined : hit;
}

function coverOf(element: Element, area: Rect): Element | undefined {
  const seen = shift(area, { x: -scrollX, y: -scrollY });
  const probe = ([x, y]: readonly [number, number]) =>
    coverAtPoint(element, seen.left + widthOf(seen) * x, seen.top + heightOf(seen) * y);
  const centre = probe(POINTS[0]);
  return centre && POINTS.slice(1).filter(probe).length >= 3 ? centre : undefined;
}

/** The part of a control to test, if all of that part is on show. */
function areaToTest(node: Measured): Rect | undefined {
  const area = node.inline && node.role === 'link' ? (node.lines[0] ?? node.children[0]?.rect) : node.rect;
  if (!area || widthOf(area) < 6 || heightOf(area) < 6 || node.distorted) return undefined;
  let seen = intersect(area, node.clip.rect);
  for (let pane = node.clip.scroller; pane; pane = pane.clip.scroller)
    seen = intersect(seen, intersect(pane.rect, pane.clip.rect));
  return areaOf(seen) >= areaOf(area) * 0.9 ? area : undefined;
}

export function findCovers(nodes: Measured[], elements: Element[]): void {
  const home = { left: scrollX, top: scrollY };
  const view = { ...home, right: scrollX + innerWidth, bottom: scrollY + innerHeight };
  const layers = nodes
    .filter((node) => !node.pinned && (node.position === 'absolute' || node.nudge > 16))
    .slice(0, MAX_LAYERS);
  const tests = nodes
    .filter(isControl)
    .slice(0, MAX_CONTROLS)
    .flatMap((node) => {
      const area = areaToTest(node);
      return area ? [{ node, area, inView: areaOf(intersect(area, view)) >= areaOf(area) - 1 }] : [];
    });
  // Only the viewport can be hit-tested, so the page is scrolled for those that some layer lies over.
  const suspected = ({ node, area }: (typeof tests)[number]) =>
    !node.pinned &&
    layers.some((layer) => !holds(layer, node) && !holds(node, layer) && !isEmpty(intersect(layer.rect, area)));

  for (const { node, area, inView } of [
    ...tests.filter((test) => test.inView).slice(0, MAX_IN_VIEW),
    ...tests.filter((test) => !test.inView && suspected(test)).slice(0, MAX_SCROLLED),
  ]) {
    const element = elements[node.index];
    if (!element) continue;
    if (!inView) scrollTo({ top: area.top - innerHeight / 2, behavior: 'instant' });
    const hit = coverOf(element, area);
    if (!hit || matches(element, ':disabled,[inert],[inert] *,[aria-hidden="true"] *,[tabindex="-1"]')) continue;
    if (getComputedStyle(element).pointerEvents === 'none') continue;
    const cover = standIn(hit, nodes, elements);
    if (cover && (inView || !cover.pinned)) node.cover = cover;
  }
  if (scrollY !== home.top) scrollTo({ ...home, behavior: 'instant' });
}

/** The measurement of `hit`. A transparent one has none, and a picture's parts belong to the picture. */
function standIn(hit: Element, nodes: Measured[], elements: Element[]): Measured | undefined {
  const path = lineage(hit);
  const at = path.findIndex((element) => elements.includes(element));
  const nearest = nodes[elements.indexOf(path[at] ?? hit)];
  if (at <= 0 || !nearest || nearest.role === 'media') return nearest;
  const ghost = path[at - 1];
  // A transparent field or link over a drawn one is how custom controls are made.
  if (!ghost || Number(getComputedStyle(ghost).opacity) >= 0.05 || matches(hit, 'input,select,a,button,label'))
    return undefined;
  const index = nodes.length;
  const blank = {
    children: [],
    lines: [],
    text: '',
    filled: false,
    edged: false,
    hasContent: false,
    hasControl: false,
  };
  const node = { ...nearest, ...blank, index, end: index + 1, parent: nearest, role: undefined, cover: undefined };
  nodes.push(node);
  elements.push(ghost);
  return node;
}
