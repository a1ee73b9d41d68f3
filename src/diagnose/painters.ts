import { Grid } from '../layout/grid.js';
import type { Backdrop, Measured, MeasuredPage } from '../layout/measurements.js';
import { chain, holds, ink, isOutOfFlow, overhang, perPage, screenOf } from '../layout/tree.js';
import { blend, type Rgb, type Rgba } from '../util/colour.js';
import { EVERYWHERE, intersect, isEmpty, middleOf, type Rect, ROUNDING } from '../util/geometry.js';
import { memoize } from '../util/memoize.js';
import { wrongThemeAround } from './syntax-theme.js';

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

/** Equal for all text of one colour on one background, and for all code whose syntax theme is the wrong one. */
export const inkOn = (page: MeasuredPage, node: Measured, colour: Rgba, { owner }: Backdrop): string =>
  wrongThemeAround(page, node) ? 'syntax theme' : `${colour.join()} ${owner?.index}`;

/** Whether one box is painted behind a layer, such as a drawer. Each pair is asked about once. */
export const liesBehind = perPage((page) =>
  memoize((layer: Measured) =>
    memoize((box: Measured) => {
      const shared = intersect(intersect(layer.rect, box.rect), layer.pinned ? screenOf(page) : EVERYWHERE);
      return page.layering(box, layer, middleOf(shared)) === 'behind';
    }),
  ),
);

/** The opaque layer that a node lies on, or the card that fills in for a clear one, as a dialog's does. Nothing from outside comes between the two. */
export function layerOf(node: Measured): Measured | undefined {
  let card: Measured | undefined;
  for (const at of chain(node)) {
    if (at.solid) card = at;
    if (card && (at.pinned === at || isOutOfFlow(at))) return card;
  }
}

/** Those of the painters over a text that its own layer does not hide. */
export function paintersOnLayer(page: MeasuredPage, node: Measured) {
  const painters = paintersOverText(page).get(node) ?? [];
  const layer = painters.length ? layerOf(node) : undefined;
  return painters.filter(({ painter }) => !layer || holds(layer, painter) || !liesBehind(page)(layer)(painter));
}

/** The labels that a chart or a diagram shows whole, as they are drawn. */
export const labelsOn = ({ live, rect: box, clip, backdrop }: Measured): { rect: Rect; text: Rgb; behind: Rgb }[] =>
  live.labels.flatMap(({ rect, colour, on }) => {
    const behind = on ? blend(on, backdrop.colour) : backdrop.colour;
    return overhang(rect, intersect(box, clip.rect)) <= ROUNDING ? { rect, text: blend(colour, behind), behind } : [];
  });
