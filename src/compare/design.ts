// Where a design picture lies on the page, and which elements lie in the regions that differ from it.
import type { Elements } from '../layout/elements.js';
import { areaOf, grow, heightOf, intersect, type Rect, type Size, toRect, widthOf } from '../util/geometry.js';
import { groupBy } from '../util/group-by.js';
import type { Shift } from './align.js';
import { isDetail, toTree, type TreeNode } from './tree.js';
import type { Unlike } from './unlike.js';

/** The pixel ratios that design tools and devices export at. */
const EXPORT_SCALES = [1, 2, 3, 1.5, 4];
/** An export rounds a size by up to this many CSS px. */
const SIZE_SLACK = 1.5;
/** A region reaches this many px past its element, by a shadow or by blur. */
const BLEED = 6;
/** An element with this share of its box in a region is in it. */
const MOSTLY = 0.6;
/** So many elements stand for a region that no single one fits. */
const PER_REGION = 3;

/** The design's place in page px, on the first of `subjects` that it is an export of. Failing that, on the first, fitted to its width. */
export function placeDesign(design: Size, subjects: readonly [Rect, ...Rect[]]): { rect: Rect; fits: boolean } {
  const near = (a: number, b: number) => Math.abs(a - b) <= SIZE_SLACK;
  const placed = ({ left, top }: Rect, scale: number) =>
    toRect([left, top, design.width / scale, design.height / scale]);
  const fitting = subjects.flatMap((subject) =>
    EXPORT_SCALES.filter((scale) => near(design.width / scale, widthOf(subject))).map((scale) => ({ subject, scale })),
  );
  const best = fitting.find(({ subject, scale }) => near(design.height / scale, heightOf(subject))) ?? fitting[0];
  if (best) return { rect: placed(best.subject, best.scale), fits: true };
  return { rect: placed(subjects[0], design.width / Math.max(1, widthOf(subjects[0]))), fits: false };
}

type Placed = TreeNode & { rect: Rect; order: number };

/** The root and the body hold everything, so they tell nothing. */
const isInner = (node?: TreeNode) => !!node?.parent?.parent;

function elementsIn(region: Rect, elements: readonly Placed[]): Placed[] {
  const holders = elements.filter(({ rect }) => areaOf(intersect(grow(rect, BLEED), region)) >= areaOf(region) * 0.99);
  // Of equal boxes the innermost, which comes last.
  const [holder = elements[0]] = holders.sort((a, b) => areaOf(a.rect) - areaOf(b.rect) || b.order - a.order);
  const isInside = (node?: TreeNode) =>
    !!node && isInner(node) && areaOf(intersect(toRect(node.box), region)) > areaOf(toRect(node.box)) * MOSTLY;
  if (holder && isInside(holder)) return [holder];
  const inside = elements.filter((at) => isInside(at) && !isInside(at.parent));
  return inside.length ? inside.slice(0, PER_REGION) : holder ? [holder] : [];
}

export interface Region extends Rect {
  unlike?: Unlike;
}

export interface ElementInRegions {
  node: TreeNode;
  regions: [Region, ...Region[]];
}

/** The first element that a shift moves. */
export function elementsShifted(shifts: readonly Shift[], all: Elements): ElementInRegions[] {
  const drawn = toTree(all).filter((node) => isInner(node) && !isDetail(node) && (node.text || !node.children.length));
  return shifts.flatMap(({ from, by }) => {
    const [node] = drawn
      .filter(({ box: [, y, , height] }) => height > 0 && y + height / 2 >= from)
      .sort((a, b) => a.box[1] - b.box[1] || b.box[2] - a.box[2]);
    return node ? { node, regions: [{ ...toRect(node.box), unlike: { kind: 'shift', by } }] } : [];
  });
}

/** The elements in the regions, largest region first. */
export function elementsAt(regions: readonly Region[], all: Elements): ElementInRegions[] {
  const boxes = toTree(all).filter((node) => node.parent && !isDetail(node));
  const elements = boxes.map((node, order) => ({ ...node, order, rect: toRect(node.box) }));
  const hits = regions
    .toSorted((a, b) => areaOf(b) - areaOf(a))
    .flatMap((region) => elementsIn(region, elements).map((node) => ({ node, region })));
  return [...groupBy(hits, ({ node }) => node)].map(([node, [first, ...others]]) => ({
    node,
    regions: [first.region, ...others.map(({ region }) => region)],
  }));
}
