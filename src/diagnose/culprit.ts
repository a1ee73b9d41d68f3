import type { Measured } from '../layout/measurements.js';
import { isOutOfFlow, px, rowMates } from '../layout/tree.js';
import { ROUNDING, SUBPIXEL, widthOf } from '../util/geometry.js';

export interface Culprit {
  node: Measured;
  /** Its content sticks out, while its own box fits. */
  byContent: boolean;
  /** Why, where no declaration says it. */
  because?: string;
}

const MAX_SEARCHED = 200;
/** A child within this many px of its parent's width fills it, but for padding. */
const PADDING_ROOM = 100;
/** One item this many times wider than each of the others, and wider than all of them, is at fault, rather than their row. */
const DOMINANT_RATIO = 1.5;

/** The boxes that are as wide as they are because of what is in them, and those that were stretched to match. */
function wideBoxes(roots: Measured[]): Measured[] {
  const wide = [...roots];
  for (const at of wide)
    for (const child of at.children.slice(0, Math.max(0, MAX_SEARCHED - wide.length)))
      if (!isOutOfFlow(child) && widthOf(child.rect) >= widthOf(at.rect) - PADDING_ROOM && at.overflowX === 'visible')
        wide.push(child);
  return wide;
}

const isFlexOrGrid = (node?: Measured) => node !== undefined && /flex|grid/.test(node.display);

/** What it holds would cut or scroll itself, if only it were made to fit. */
function wouldFit(item: Measured): boolean {
  const main = item.children.filter((at) => !isOutOfFlow(at) && widthOf(at.rect) > widthOf(item.rect) / 2);
  const givesWay = (at: Measured) => at.overflowX !== 'visible' && at.hasContent && at.role !== 'field';
  return item.overflowX === 'visible' && wideBoxes([item, ...main]).some(givesWay);
}

/** A body that grows with its content is as wide as the table that reaches its far side. */
function tableAtEdgeOf(body: Measured): Measured | undefined {
  const reaching = [body];
  for (const at of reaching) {
    if (at.tag === 'table') return at;
    const reaches = (child: Measured) => !isOutOfFlow(child) && child.rect.right >= body.rect.right - PADDING_ROOM;
    if (at.overflowX === 'visible' && reaching.length < MAX_SEARCHED) reaching.push(...at.children.filter(reaches));
  }
}

/** Of a box with no width of its own, what props it open. */
function propOf(node: Measured): Culprit {
  const { parent } = node;
  // One wide item widens a grid's whole column, and the others stretch with it.
  const alike = (at: Measured) =>
    at !== node && !isOutOfFlow(at) && Math.abs(at.rect.right - node.rect.right) <= ROUNDING;
  const column = [
    node,
    ...(parent?.display.includes('grid') ? parent.children.slice(0, MAX_SEARCHED / 4).filter(alike) : []),
  ];
  const wide = wideBoxes(column);
  const widest = (boxes: Measured[]) => boxes.sort((a, b) => widthOf(b.rect) - widthOf(a.rect))[0];
  const prop =
    widest(wide.filter((at) => at.live.sizedBy)) ??
    widest(wide.filter((at) => at.role === 'media' && at.tag !== 'svg'));
  if (prop) return { node: prop, byContent: false };
  if (!parent) return { node: tableAtEdgeOf(node) ?? node, byContent: false };
  if (!isFlexOrGrid(parent)) return { node, byContent: false };

  const runsAcross = (at: Measured) => at.lines.some((line) => widthOf(line) >= widthOf(at.rect) - ROUNDING);
  const item = column.find(wouldFit) ?? column.find((at) => wideBoxes([at]).some(runsAcross));
  // With nothing in them to blame, the grid's own tracks are too wide.
  if (!item && parent?.display.includes('grid')) return { node: parent, byContent: true };
  return unshrinking(item ?? node);
}

const unshrinking = (node: Measured): Culprit => ({
  node,
  byContent: false,
  because: `as a ${node.parent?.display.includes('grid') ? 'grid' : 'flex'} item it does not shrink below its content`,
});

/** Which element to change, given the outermost one whose box sticks out sideways. */
export function culpritOf(node: Measured): Culprit {
  const { parent } = node;
  const { sizedBy } = node.live;
  const tooWide = !parent || widthOf(node.rect) > widthOf(parent.rect) + SUBPIXEL;
  if (isOutOfFlow(node) || node.moving || (node.nudge > 0 && !sizedBy && !(tooWide && isFlexOrGrid(parent))))
    return { node, byContent: false };
  if (tooWide) return !sizedBy && node.tag !== 'table' ? propOf(node) : { node, byContent: false };
  const mates = rowMates(node);
  if (!mates.length) return { node, byContent: false };
  // It may only have been pushed out by a wider item of its row.
  const [first = node, ...others] = [node, ...mates].sort((a, b) => widthOf(b.rect) - widthOf(a.rect));
  const widths = others.map(({ rect }) => widthOf(rect));
  const dominates =
    widthOf(first.rect) >
    Math.max(
      Math.max(...widths) * DOMINANT_RATIO,
      widths.reduce((sum, width) => sum + width),
    );
  if (dominates && first.live.sizedBy) return { node: first, byContent: false };
  if (dominates && isFlexOrGrid(parent) && (wouldFit(first) || widthOf(first.rect) > widthOf(parent.rect)))
    return propOf(first);
  return { node: parent, byContent: true };
}

/** The culprit when it is an element's own text that sticks out. */
export const byItsText = (node: Measured): Culprit => ({ node, byContent: true });

/** A detail. `past` says how far past what. */
export const describeOverflow = ({ node, byContent, because }: Culprit, past: string): string =>
  `${byContent ? 'its content runs' : `${px(widthOf(node.rect))} wide,`} ${past}${because ? `; ${because}` : ''}`;
