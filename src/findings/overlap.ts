import { areaOf, heightOf, intersect, isEmpty, type Rect, widthOf } from '../model/geometry.js';
import { Grid } from './grid.js';
import type { Clip, Fault, Measured, Rule } from './measurements.js';
import { branch, chain, holds, ink, isOutOfFlow, overhang, px } from './tree.js';

const MAX_PAIRS = 2000;
const BLAME = ['margin-top', 'margin-left', 'transform', 'top', 'left', 'right', 'bottom', 'position'];
const SIZE_BLAME = ['white-space', 'max-height', 'height', 'width'];
const GUTTER = 16;

interface Part {
  node: Measured;
  rect: Rect;
  clip: Clip;
}

const isDisplaced = (node: Measured) => isOutOfFlow(node) || node.nudge > 0;
const isBadge = (node: Measured) => heightOf(node.rect) <= 36 && widthOf(node.rect) <= 120;

/** Whether `upper` sits on a surface made to lie over other things: a menu, a tooltip, a badge, a slide. */
function isLayer(upper: Part, lower: Part): boolean {
  const path = branch(upper.node, lower.node);
  if (path.some((node) => node.role === 'popup')) return true;
  if (!path.some((node) => node.position !== 'static' || node.moving)) return false;
  const surface = path.findLast((node) => node.filled && !isEmpty(intersect(node.rect, lower.rect)));
  if (!surface) return false;
  const hidesWhole = areaOf(intersect(surface.rect, lower.rect)) >= areaOf(lower.rect) - 1;
  return hidesWhole || surface.shadowed || surface.hasControl || isBadge(surface) || !path.some(isDisplaced);
}

function textsCollide(a: Part, b: Part, shared: Rect): boolean {
  const lower = Math.min(heightOf(a.rect), heightOf(b.rect));
  if (widthOf(shared) < 5 || heightOf(shared) < Math.max(2, lower * 0.25)) return false;
  // The same words twice are a shadow or an outline; a sign or two is an icon or a counter.
  if (a.node.text === b.node.text || a.node.text.length < 3 || b.node.text.length < 3) return false;
  // Display type placed behind ordinary text is a watermark.
  const [small, large] = heightOf(a.rect) === lower ? [a, b] : [b, a];
  if (
    heightOf(large.rect) > lower * 4 &&
    [...branch(large.node, small.node), ...branch(small.node, large.node)].some(isOutOfFlow)
  )
    return false;
  return !isLayer(a, b) && !isLayer(b, a);
}

function controlsCollide(a: Part, b: Part, shared: Rect): boolean {
  if (widthOf(shared) < 5 || heightOf(shared) < 5 || holds(a.node, b.node) || holds(b.node, a.node)) return false;
  const [small, large] = areaOf(a.rect) <= areaOf(b.rect) ? [a, b] : [b, a];
  const path = branch(small.node, large.node);
  // A button set inside a field (clear, search, reveal) is by design.
  if (areaOf(shared) > areaOf(small.rect) * 0.85 && path.some(isDisplaced)) return false;
  const isPanel = (node: Measured) => node.role === 'popup' || (isOutOfFlow(node) && node.filled && !node.role);
  return ![...path, ...branch(large.node, small.node)].some(isPanel);
}

/** The element that takes `part` into `shared` from outside the room that it was given. */
function escapee(part: Part, other: Part, shared: Rect): Measured | undefined {
  const left = branch(part.node, other.node).findLast((node) => !node.inline && overhang(shared, node.rect) > 2);
  const tooLarge = chain(part.node, left).findLast(
    (node) => left && node.sizedBy && overhang(node.rect, left.rect) > 2,
  );
  return tooLarge ?? left;
}

/** Of two parts in document order, the one that was moved, or else the one that outgrew its place. */
function culpritOf(a: Part, b: Part, shared: Rect): Pick<Fault, 'node' | 'other' | 'blame'> {
  const suspects = (
    [
      [b, a],
      [a, b],
    ] as const
  ).flatMap(([part, other]) => {
    const path = branch(part.node, other.node);
    const moved = path.find(isOutOfFlow) ?? path.toSorted((x, y) => y.nudge - x.nudge).find(isDisplaced);
    const escaped = escapee(part, other, shared);
    const carried = escaped && moved && holds(escaped, moved) && moved.nudge >= overhang(shared, escaped.rect);
    const grown = carried ? undefined : escaped;
    // A grid's negative gutters are a small nudge on both sides, so the larger displacement wins.
    const weight = moved && isOutOfFlow(moved) ? Number.MAX_VALUE : (moved?.nudge ?? 0);
    return [
      ...(grown ? [{ node: grown, other: other.node, blame: SIZE_BLAME, weight: GUTTER }] : []),
      ...(moved ? [{ node: moved, other: other.node, blame: BLAME, weight }] : []),
    ];
  });
  const [likeliest] = suspects.sort((x, y) => y.weight - x.weight);
  return likeliest ?? { node: a.node, other: b.node, blame: SIZE_BLAME };
}

function collisions(parts: Part[], what: string, collide: typeof textsCollide): Fault[] {
  const grid = new Grid<Part>();
  const faults: Fault[] = [];
  let pairs = 0;
  for (const b of parts)
    for (const a of grid.add(b)) {
      if (a.node === b.node || a.node.pinned !== b.node.pinned || a.clip.scroller !== b.clip.scroller) continue;
      if (++pairs > MAX_PAIRS) return faults;
      const shared = intersect(a.rect, b.rect);
      if (!collide(a, b, shared)) continue;
      const { node, other, blame } = culpritOf(a, b, shared);
      const detail = `${what} over ${Math.round(widthOf(shared))} x ${px(heightOf(shared))}`;
      faults.push({ kind: 'overlap', node, other, detail, size: areaOf(shared), blame });
    }
  return faults;
}

/** Text drawn over other text, and form controls that collide. */
export const overlap: Rule = ({ nodes }) => {
  const plain = nodes.filter((node) => !node.distorted);
  const visible = (node: Measured, rect: Rect, clip: Clip) => {
    const seen = intersect(rect, clip.rect);
    return isEmpty(seen) || seen.right <= 0 ? [] : [{ node, rect: seen, clip }];
  };
  const controls = plain
    .filter((node) => node.role === 'field' || node.role === 'button')
    .flatMap((node) => visible(node, node.rect, node.clip));
  const lines = plain.flatMap((node) => node.lines.flatMap((line) => visible(node, ink(line), node.innerClip)));
  return [
    ...collisions(controls, 'the two controls collide', controlsCollide),
    ...collisions(lines, 'its text and the other are drawn on each other', textsCollide),
  ];
};
