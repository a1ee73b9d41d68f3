import type { Measured, MeasuredPage } from '../layout/measurements.js';
import { overhang, px } from '../layout/tree.js';
import { areaOf, heightOf, intersect, isEmpty, middleOf, ROUNDING, widthOf } from '../util/geometry.js';
import { isWhole, lineCountOf } from './controls.js';
import { type Declarations, inside, replace } from './fixes/remedy.js';
import type { Fault } from './rule.js';

/** Anything taller, in px, may be a panel, and the panels of tabs are stacked on purpose. */
const MAX_HEIGHT = 60;
const MAX_CHIPS = 40;
/** Chips that are given their room may then touch. */
const GAPS: Declarations[] = [{}, { 'margin-bottom': '4px' }];
/** In px. Less is a shared border. */
const MIN_SHARED = 3;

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

/** The padding of an inline box takes no room from its line, so chips that wrap lie on those of the line above. */
export function piledChips(page: MeasuredPage, row: Measured): Fault[] {
  if (row.children.length < 2 || row.distorted || /\p{L}/u.test(row.text)) return [];
  const isChip = (at: Measured) =>
    at.inline && at.edged && at.role !== 'media' && heightOf(at.rect) <= MAX_HEIGHT && isWhole(at);
  const isOnOneLine = (chip: Measured) => inside(page, chip).every((at) => lineCountOf(at) < 2);
  const chips = row.children.slice(0, MAX_CHIPS).filter(isChip).filter(isOnOneLine);
  for (const [at, node] of chips.entries()) {
    const sharedWith = ({ rect }: Measured) => intersect(rect, node.rect);
    const isUnder = (above: Measured) =>
      node.rect.top > middleOf(above.rect).y &&
      Math.min(widthOf(sharedWith(above)), heightOf(sharedWith(above))) >= MIN_SHARED;
    const other = chips.slice(0, at).find(isUnder);
    if (!other) continue;
    const detail = `it is inline, so its box lies ${px(heightOf(sharedWith(other)))} over that of the line above`;
    const also = chips.filter((chip) => chip !== node);
    const remedies = () => GAPS.map((gap) => ({ ...replace(node, 'display', 'inline-block', gap), also }));
    return [{ node, other, detail, size: areaOf(sharedWith(other)), saysWhy: true, remedies }];
  }
  return [];
}
