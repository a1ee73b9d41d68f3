// What a person sees of an element, which is seldom its box: a wrapper shows only what it holds.
import type { Measured, MeasuredPage, Side } from '../layout/measurements.js';
import { ink, isOutOfFlow, perPage, sameBox } from '../layout/tree.js';
import type { Rgba } from '../util/colour.js';
import { heightOf, intersect, isEmpty, type Rect, union, widthOf } from '../util/geometry.js';
import { only } from '../util/only.js';
import { drawsBox } from './spills.js';

const MAX_ICON = 48;

/** A small picture, or an empty box that a font or a mask draws in. */
export const isIcon = ({ role, tag, filled, children, lines, rect }: Measured): boolean =>
  (role === 'media' || (!children.length && !lines.length && !role && (tag === 'i' || filled))) &&
  Math.max(widthOf(rect), heightOf(rect)) <= MAX_ICON;

/** The one colour of an SVG's shapes, or that of a font's glyph. */
export const inkOfIcon = ({ tag, live }: Measured): Rgba | undefined =>
  tag === 'svg' ? live.strokeColour : live.iconColour;

const joined = (a?: Rect, b?: Rect) => (a && b ? union(a, b) : (a ?? b));

/** An icon font's glyph stands in a line, which hangs out of a box that was made lower than that. */
function glyphLineOf({ tag, display, filled, rect, live }: Measured): Rect | undefined {
  if (tag !== 'i' || filled || !/^(inline-)?block$/.test(display)) return undefined;
  const line = parseFloat(live.css('line-height'));
  return line > heightOf(rect) ? { ...rect, bottom: rect.top + line } : undefined;
}

const tablesOf = perPage(({ nodes }) => {
  const tables = {
    outline: [] as (Rect | undefined)[],
    content: [] as (Rect | undefined)[],
    face: [] as (Rect | undefined)[],
  };
  const { outline, content, face } = tables;
  for (const list of [outline, content, face]) list.length = nodes.length;
  for (const node of nodes.toReversed()) {
    const { index, parent, rect, lines, role } = node;
    const text = lines.length ? lines.reduce(union) : undefined;
    const isThing = role === 'media' || role === 'field' || isIcon(node);
    const shown = (part?: Rect) => {
      const seen = part && (node.overflowX === 'visible' ? part : intersect(part, rect));
      return seen && !isEmpty(seen) ? seen : undefined;
    };
    content[index] = shown(joined(content[index], text));
    // An icon font's glyph that has a line to itself is as wide as that line.
    const isGlyphLine = node.tag === 'i' && !node.hasContent && heightOf(rect) <= MAX_ICON;
    face[index] = shown(isThing || isGlyphLine ? (glyphLineOf(node) ?? rect) : joined(face[index], text));
    outline[index] = isThing || drawsBox(node) ? shown(rect) : content[index];
    if (!parent || isOutOfFlow(node)) continue;
    content[parent.index] = joined(content[parent.index], outline[index]);
    face[parent.index] = joined(face[parent.index], face[index]);
  }
  return tables;
});

/** Its box if that is drawn, and else what it holds. */
export const outlineOf = (page: MeasuredPage, { index }: Measured): Rect | undefined => tablesOf(page).outline[index];

/** What it holds in its flow. */
export const contentOf = (page: MeasuredPage, { index }: Measured): Rect | undefined => tablesOf(page).content[index];

/** Its texts, pictures and fields, without the boxes around them. */
export const faceOf = (page: MeasuredPage, { index }: Measured): Rect | undefined => tablesOf(page).face[index];

export interface Item {
  node: Measured;
  outline: Rect;
}

/** The children that show in its flow. */
export const itemsOf = (page: MeasuredPage, { children }: Measured): Item[] =>
  children.flatMap((node) => {
    const outline = isOutOfFlow(node) || node.moving ? undefined : outlineOf(page, node);
    return outline ? { node, outline } : [];
  });

/** The box, picture or text that makes one side of an element's outline. */
export function facing(page: MeasuredPage, node: Measured, side: Side): Measured {
  if (drawsBox(node) || isIcon(node)) return node;
  const edge = outlineOf(page, node)?.[side];
  const item = itemsOf(page, node).find(({ outline }) => outline[side] === edge);
  return item ? facing(page, item.node, side) : node;
}

/** The drawn box that an element is, or only wraps. */
export function boxIn(page: MeasuredPage, node: Measured): Measured | undefined {
  if (drawsBox(node)) return node;
  const item = node.lines.length ? undefined : only(itemsOf(page, node));
  return item && boxIn(page, item.node);
}

/** Where a scroller's last line lies once it is scrolled to its end. */
export const endOfText = ({ nodes }: MeasuredPage, scroller: Measured): number =>
  Math.max(
    ...nodes.slice(scroller.index, scroller.end).flatMap(({ lines, innerClip }) => {
      // A scroller inside it brings its own text no further than its own end.
      const inner = innerClip.scroller === scroller ? undefined : innerClip.scroller;
      return lines.slice(-1).map((line) => Math.min(ink(line).bottom, inner?.rect.bottom ?? Infinity));
    }),
  ) - scroller.live.scrollRoom.down;

/** The box itself if it scrolls down, or the one that fills it and does, as under a scrollbar that a library draws. */
export const scrollerOf = (box: Measured): Measured | undefined =>
  [box, ...box.children].find((at) => at.overflowY === 'scroll' && sameBox(at, box));
