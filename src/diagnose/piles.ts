import type { Measured, MeasuredPage } from '../layout/measurements.js';
import { overhang } from '../layout/tree.js';
import { areaOf, heightOf, intersect, isEmpty, ROUNDING, widthOf } from '../util/geometry.js';
import type { Fault } from './rule.js';

/** Anything taller, in px, may be a panel, and the panels of tabs are stacked on purpose. */
const MAX_HEIGHT = 60;

/** Badges or arrows of different rows that land on one spot, because their parents do not hold them. */
export function pilesOf({ nodes }: MeasuredPage): Fault[] {
  const firstAt = new Map<string, Measured>();
  const piles = new Map<Measured, Fault>();
  for (const node of nodes) {
    const { rect, parent } = node;
    if (node.position !== 'absolute' || parent?.position !== 'static' || node.distorted) continue;
    const isSmall = heightOf(rect) <= MAX_HEIGHT && Math.min(widthOf(rect), heightOf(rect)) > ROUNDING * 2;
    if (!isSmall || overhang(rect, node.clip.rect) > 0 || rect.right <= 0 || rect.bottom <= 0) continue;
    const spot = `${node.tag} ${Math.round(rect.top)} ${Math.round(rect.right)}`;
    const first = firstAt.get(spot);
    if (!first) firstAt.set(spot, node);
    if (!first?.parent || piles.has(first) || !isEmpty(intersect(first.parent.rect, parent.rect))) continue;
    if (isEmpty(parent.rect) || overhang(rect, parent.rect) < heightOf(rect) || !(node.hasText || node.live.isPicture))
      continue;
    const detail =
      'it has left its parent, which is not positioned, and is drawn on the like element of another parent';
    piles.set(first, { node, other: first, detail, size: areaOf(rect) });
  }
  return [...piles.values()];
}
