import { Grid } from '../layout/grid.js';
import type { Backdrop, Measured } from '../layout/measurements.js';
import { holds, ink, perPage } from '../layout/tree.js';
import type { Rgba } from '../util/colour.js';
import { intersect, isEmpty, type Rect } from '../util/geometry.js';

/** Whether it paints over what lies behind it. A picture may yet be transparent at any one point. */
const paints = (node: Measured) => (node.filled && !node.inline) || node.role === 'media';

/** For each element with text, the painted boxes that share room with that text and are not its ancestors. */
export const paintersOverText = perPage(({ nodes }) => {
  const seen = nodes.filter(paints).map((node) => ({ node, rect: intersect(node.rect, node.clip.rect) }));
  const grid = new Grid(seen.filter(({ node, rect }) => node.parent && !isEmpty(rect)));
  const found = new Map<Measured, { painter: Measured; shared: Rect; line: Rect }[]>();
  for (const node of seen.length ? nodes : []) {
    const meetings = node.lines.flatMap((whole) => {
      const line = intersect(ink(whole), node.innerClip.rect);
      return [...(isEmpty(line) ? [] : grid.meeting(line))]
        .filter((other) => !holds(other.node, node))
        .map((other) => ({ painter: other.node, shared: intersect(line, other.rect), line }));
    });
    if (meetings.length) found.set(node, meetings);
  }
  return found;
});

/** Equal for all text of one colour on one background. */
export const inkOn = (colour: Rgba, { owner }: Backdrop): string => `${colour.join()} ${owner?.index}`;
