import { blend, isDark, luminanceRatio, type Rgb } from '../util/colour.js';
import { areaOf, grow, heightOf, intersect, middleOf, type Rect, ROUNDING, widthOf } from '../util/geometry.js';
import { memoize } from '../util/memoize.js';
import { plural } from '../util/text.js';
import type { Backdrop, Clip, Measured, MeasuredPage } from './measurements.js';

/** The share of a line box, above and below, that ordinary type leaves empty. */
export const LEADING = 0.22;
/** Enough siblings to tell a row from a stack. */
const ROW_SAMPLE = 12;
/** Like boxes in a row that are narrower than this are buttons or icons, not slides. */
const MIN_SLIDE_WIDTH = 60;
/** A slide lies within this many levels of its carousel: a viewport, a track and the slide. */
const SLIDE_DEPTH = 3;

/** Two boxes that share this much of their area differ only by a border. */
const SAME_BOX_SHARE = 0.95;
/** A grid's negative margins reach this many px, so a smaller displacement is no sign of intent. */
export const GUTTER = 16;
/** So many characters of an element's own text are measured. */
export const KEPT_TEXT = 400;

export const px = (value: number): string => `${Math.max(1, Math.round(value))} px`;
export const isOutOfFlow = (node: Measured): boolean => node.position === 'absolute' || node.position === 'fixed';
export const isControl = ({ role }: Measured): boolean => role === 'field' || role === 'button' || role === 'link';
export const holds = (outer: Measured, inner: Measured): boolean =>
  outer.index <= inner.index && inner.index < outer.end;

/** From `node` up to, but without, `top`. */
export function chain(node: Measured, top?: Measured): Measured[] {
  const nodes: Measured[] = [];
  for (let at: Measured | undefined = node; at && at !== top; at = at.parent) nodes.push(at);
  return nodes;
}

/** Its z-index, or 0. */
export const levelOf = ({ live }: Measured): number => Number(live.css('z-index')) || 0;

/** The box whose lines its text stands in. */
export const blockOf = (node: Measured): Measured => chain(node).find(({ inline }) => !inline) ?? node;

/** A link, a name or a piece of code among the words of a paragraph or of a list's item. */
export function isInSentence(node: Measured): boolean {
  const { tag, text } = blockOf(node);
  return node.inline && /^(p|li|dd)$/.test(tag) && !!text;
}

/** The table's cell that it lies in, below `top`. */
export const cellOf = (node: Measured, top?: Measured): Measured | undefined =>
  chain(node, top).find(({ tag }) => tag === 'td');

/** The ancestors of `node`, itself included, that do not hold `other`. */
export const branch = (node: Measured, other: Measured): Measured[] => chain(node).filter((at) => !holds(at, other));

/** The part of a line box that the glyphs are sure to fill. */
export const ink = (line: Rect): Rect => grow(line, 0, -heightOf(line) * LEADING);

/** How far `inner` reaches out of `outer`, on its worst side. */
export const overhang = (inner: Rect, outer: Rect): number =>
  Math.max(outer.left - inner.left, outer.top - inner.top, inner.right - outer.right, inner.bottom - outer.bottom);

function sideBySide(a: Measured, b: Measured): boolean {
  const shared = intersect(a.rect, b.rect);
  return heightOf(shared) > 0 && widthOf(shared) <= ROUNDING;
}

/** A few of the in-flow siblings that stand beside `node`. */
export function rowMates(node: Measured): Measured[] {
  const siblings = node.parent?.children.slice(0, ROW_SAMPLE) ?? [];
  return siblings.filter((other) => other !== node && !isOutOfFlow(other) && sideBySide(node, other));
}

/** It was placed at the start of its tile, and only the length of its words takes it past the end. */
function isLongCaption({ text, children, rect, opacity, live }: Measured, tile: Measured): boolean {
  const startsInside = overhang({ ...rect, right: rect.left }, tile.rect) <= 0 && rect.left < middleOf(tile.rect).x;
  return !!text && !children.length && opacity === 1 && startsInside && !live.anchors.right;
}

/** Whether `clipper` cuts `node` by design, as a carousel, a marquee or a sliding panel does. */
export function isSliding(node: Measured, clipper: Measured | undefined): boolean {
  const path = chain(node, clipper);
  const isPlacedAcross = (at: Measured) =>
    clipper && isOutOfFlow(at) && overhang(at.rect, clipper.rect) > ROUNDING && !isLongCaption(at, clipper);
  if (path.some((at) => at.moving || isPlacedAcross(at))) return true;
  const isSlide = (at: Measured) =>
    at.tag !== 'td' &&
    at.tag !== 'th' &&
    widthOf(at.rect) >= MIN_SLIDE_WIDTH &&
    rowMates(at).some((mate) => Math.abs(widthOf(mate.rect) - widthOf(at.rect)) < ROUNDING);
  return clipper !== undefined && path.slice(-SLIDE_DEPTH).some(isSlide);
}

/** Whether `clipper` cuts where the viewport does, so that a person cannot tell the two apart. */
export function isPageEdge(clipper: Measured, width: number): boolean {
  // The main pane beside a sidebar counts too.
  return (
    clipper.overflowX === 'hidden' && clipper.rect.left < width / 2 && Math.abs(clipper.rect.right - width) <= ROUNDING
  );
}

export const isScreenTall = ({ rect }: Measured, page: MeasuredPage): boolean =>
  heightOf(rect) >= page.height - ROUNDING;

export const sameBox = (a: Measured, b: Measured): boolean =>
  areaOf(intersect(a.rect, b.rect)) > SAME_BOX_SHARE * Math.max(areaOf(a.rect), areaOf(b.rect));

/** What the screen shows now, in page px. */
export const screenOf = ({ width, height, scrollRoom: { up } }: MeasuredPage): Rect => ({
  left: 0,
  top: up,
  right: width,
  bottom: up + height,
});

/** For what several rules need to know of one page. */
export function perPage<T>(find: (page: MeasuredPage) => T): (page: MeasuredPage) => T {
  const found = new WeakMap<MeasuredPage, T>();
  return (page) => {
    if (!found.has(page)) found.set(page, find(page));
    return found.get(page) as T;
  };
}

export const andMoreTexts = (count: number, rest: string): string =>
  count > 0 ? `, and ${plural(count, 'more text')} ${rest}` : '';

/** The contrast of an element's text on a colour. */
export const contrastOn = ({ colour }: Measured, behind: Rgb): number =>
  colour ? luminanceRatio(blend(colour, behind), behind) : 1;

/** The head or the foot of a data table, which a script keeps in step with its rows. */
function followsRows({ children: [table], parent }: Measured): boolean {
  if (table?.tag !== 'table' || !parent) return false;
  const isRows = (at: Measured): boolean =>
    at.tag === 'table'
      ? at !== table && Math.abs(widthOf(at.rect) - widthOf(table.rect)) <= GUTTER
      : at.children.slice(0, SLIDE_DEPTH).some(isRows);
  return isRows(parent);
}

/** Libraries that draw their own scrollbar hide the overflow, and say so in a class or on a rail. */
export const scrollsByScript = (clipper: Measured): boolean =>
  followsRows(clipper) ||
  // On a box that the browser scrolls, such a class only styles the scrollbar.
  ((clipper.overflowX !== 'scroll' || clipper.overflowY !== 'scroll') &&
    [clipper, ...clipper.children.slice(-3), clipper.parent].some((at) =>
      /\.ps\b|scroll(bar|er|div|box|-?area)/i.test(at?.name ?? ''),
    ));

/** Whether most of the page's text lies on something dark. */
export const isMostlyDark = perPage(({ nodes }) => {
  const texts = nodes.filter(({ lines, colour }) => lines.length && colour);
  const isOnDark = memoize(({ colour }: Backdrop) => isDark(colour));
  return texts.filter(({ backdrop }) => isOnDark(backdrop)).length > texts.length / 2;
});

export const isFrosted = ({ live }: Measured): boolean => live.css('backdrop-filter') !== 'none';

/** No text can be read through its background. */
export const isOpaque = (node: Measured): boolean => node.solid || (node.filled && isFrosted(node));

/** The part of `rect` that a clip leaves on show, with each pane as it is scrolled now. */
export function onShow(rect: Rect, clip: Clip): Rect {
  const [seen, pane] = [intersect(rect, clip.rect), clip.scroller];
  return pane ? onShow(intersect(seen, pane.rect), pane.clip) : seen;
}
