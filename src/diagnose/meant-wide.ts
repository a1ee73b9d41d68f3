// Pages that are meant to be wider than the screen.
import type { Measured, MeasuredPage } from '../layout/measurements.js';
import { chain, GUTTER, holds } from '../layout/tree.js';
import { heightOf, widthOf } from '../util/geometry.js';

/** A board of tasks has so many lanes, each of so many px. */
const LANES = { count: 4, width: 200 };

/** A whiteboard or a map. */
const isCanvas = (page: MeasuredPage, { tag, rect }: Measured) =>
  /^(svg|canvas)$/.test(tag) && widthOf(rect) > page.width && heightOf(rect) > page.height;

function hasLanes({ children, hasControl }: Measured): boolean {
  const [first] = children;
  if (!first || !hasControl || children.length < LANES.count || widthOf(first.rect) < LANES.width) return false;
  return children.every(
    ({ rect }) => rect.top === first.rect.top && Math.abs(widthOf(rect) - widthOf(first.rect)) <= GUTTER,
  );
}

/** Its tools or its header stay on the screen, and all that scrolls is the board. */
function isBoard(page: MeasuredPage): boolean {
  const isFixed = ({ pinned }: Measured) => pinned?.position === 'fixed';
  if (!page.nodes.some((node) => isFixed(node) && node.hasContent)) return false;
  const texts = page.nodes.filter((node) => node.lines.length && !isFixed(node));
  const [first, last] = [texts[0], texts.at(-1)];
  if (!first || !last) return page.nodes.some((node) => isCanvas(page, node));
  const holder = chain(first).find((at) => holds(at, last));
  return !!holder && !page.scrollRoom.down && hasLanes(holder);
}

/** A phone zooms out to the least width that its author gave it. */
const shrinksAsAsked = ({ scale, scrollWidth, nodes: [body] }: MeasuredPage) =>
  scale < 1 && body?.live.sizedBy === 'min-width' && scrollWidth <= widthOf(body.rect) + GUTTER;

export const isMeantWide = (page: MeasuredPage): boolean => shrinksAsAsked(page) || isBoard(page);
