// Hit-tests controls to learn what would take their clicks.
import { elementAt, lineage, matches, pageRect, tagOf } from '../../browser/page/nodes.js';
import { areaOf, heightOf, intersect, isEmpty, NOWHERE, type Rect, shift, widthOf } from '../../util/geometry.js';
import type { Measured, Unfinished } from '../measurements.js';
import { GUTTER, holds, isControl, onShow } from '../tree.js';
import { toMeasured } from './measured-element.js';
import { UNPAINTED } from './paint.js';
import { isTransparent, shortNameOf } from './traits.js';

const MAX_IN_VIEW = 150;
const MAX_SCROLLED = 40;
const MAX_LAYERS = 300;
const MAX_CONTROLS = 2000;
/** A smaller control, in px, is a hidden input behind a drawn one. */
const MIN_SIDE = 6;
/** The share of a control that must be on show for its points to be tested. */
const MIN_SHOWN = 0.9;
/** Of the four points around the centre, so many must be covered too. */
const MIN_COVERED = 3;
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
  return centre && POINTS.slice(1).filter(probe).length >= MIN_COVERED ? centre : undefined;
}

/** The box around an inline element that wraps is mostly other text's. */
function firstPieceOf({ lines: [line], children: [child] }: Measured): Rect | undefined {
  return line ?? (child?.inline && child.hasText ? firstPieceOf(child) : child?.rect);
}

/** The part of a control to test, if all of that part is on show. */
function areaToTest(node: Measured): Rect | undefined {
  const area = node.inline && node.role === 'link' ? firstPieceOf(node) : node.rect;
  if (!area || Math.min(widthOf(area), heightOf(area)) < MIN_SIDE || node.distorted) return undefined;
  return areaOf(onShow(area, node.clip)) >= areaOf(area) * MIN_SHOWN ? area : undefined;
}

export function findCovers(nodes: Unfinished[], elements: Element[]): void {
  const home = { left: scrollX, top: scrollY };
  const view = { ...home, right: scrollX + innerWidth, bottom: scrollY + innerHeight };
  const layers = nodes
    .filter((node) => !node.pinned && (node.position === 'absolute' || node.nudge > GUTTER))
    .slice(0, MAX_LAYERS);
  // A dialog is often last in the page, and its controls are the ones in use.
  const controls = [
    ...nodes.filter((node) => node.pinned && isControl(node)).reverse(),
    ...nodes.filter((node) => !node.pinned && isControl(node)),
  ];
  const tests = controls.slice(0, MAX_CONTROLS).flatMap((node) => {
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
    if (!hit) node.cover = null;
    if (!hit || matches(element, ':disabled,[inert],[inert] *,[aria-hidden="true"] *,[tabindex="-1"]')) continue;
    if (getComputedStyle(element).pointerEvents === 'none') continue;
    const cover = measurementOf(hit, nodes, elements);
    if (cover && (inView || !cover.pinned)) node.cover = cover;
  }
  if (scrollY !== home.top) scrollTo({ ...home, behavior: 'instant' });
}

/** A picture's parts belong to the picture. A transparent element was passed over, so it is measured now. */
function measurementOf(hit: Element, nodes: Unfinished[], elements: Element[]): Measured | undefined {
  const path = lineage(hit);
  const at = path.findIndex((element) => elements.includes(element));
  const parent = nodes[elements.indexOf(path[at] ?? hit)];
  if (at <= 0 || !parent || parent.role === 'media') return parent;
  const clear = path[at - 1];
  // A transparent field or link over a drawn one is how custom controls are made.
  if (!clear || !isTransparent(getComputedStyle(clear)) || matches(hit, 'input,select,a,button,label'))
    return undefined;
  const tag = tagOf(clear);
  const node = toMeasured({
    element: clear,
    ...{ index: nodes.length, end: nodes.length + 1, parent, children: [] },
    ...{ name: shortNameOf(clear, tag), tag, rect: pageRect(clear), position: getComputedStyle(clear).position },
    // It draws nothing, so nothing of it shows through a clip for the rules to judge.
    ...{ clip: { rect: NOWHERE }, innerClip: { rect: NOWHERE }, overflowX: 'visible', overflowY: 'visible' },
    ...{
      display: 'block',
      inline: false,
      transformed: false,
      nudge: 0,
      moving: false,
      distorted: false,
      pinned: parent.pinned,
    },
    ...{ ...UNPAINTED, opacity: 0, backdrop: parent.backdrop, elides: false },
    ...{ hasControl: false, hasContent: false, hasText: false, text: '', lines: [] },
  });
  if (node.position === 'fixed') node.pinned = node;
  nodes.push(node);
  elements.push(clear);
  return node;
}
