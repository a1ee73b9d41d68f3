import type { Live, Measured } from '../../layout/measurements.js';
import { chain, isOutOfFlow, px, sameBox } from '../../layout/tree.js';
import { heightOf, ROUNDING, type Size, widthOf } from '../../util/geometry.js';
import { inTurn } from '../fixes/remedies/index.js';
import { isRow } from '../fixes/remedies/rows.js';
import { restoreShape } from '../fixes/remedies/shape.js';
import { fewerColumns } from '../fixes/remedies/columns.js';
import { add, isSet, replace, undo, wholePx } from '../fixes/remedy.js';
import { byComparison, defineRule, type Fault } from '../rule.js';

/** People notice a picture that is this many times too wide or too tall, and not much less. */
const NOTICED = 1.2;
/** A box of so many times another shape crops over a third. */
const CROPPED = 1.6;
/** A picture with a shorter side, in px, is a spacer, a rule or a gradient strip, which is made to be stretched. */
const MIN_SIDE = 8;
/** A square that is larger than this many px is a panel rather than an icon or an avatar. */
const MAX_ICON = 160;
/** An SVG keeps its shape and shrinks. Down to this share of its size, that shows only beside the page as it was. */
const SVG_SHRUNK = 0.55;
/** In px. An icon that has shrunk to no less looks as if it were meant so. */
const STILL_CLEAR = 20;
const MAX_INITIALS = 3;
/** In px, where text has been enlarged. */
const MAX_DOT = 20;
/** A picture that is drawn so many times its size shows its pixels. */
const BLURRED = 4;
/** In px, above and below a picture together. */
const MAX_BLANK = 300;
/** A set has so many thumbnails of up to `side` px, within `depth` levels of one box. */
const THUMBNAIL = { side: 100, least: 3, most: 20, depth: 3 };

const sizeOf = ({ width, height }: Size) => `${Math.round(width)} x ${Math.round(height)}`;
const skewOf = (from: Size, to: Size) =>
  Math.max((to.width * from.height) / (to.height * from.width), (to.height * from.width) / (to.width * from.height));

/** One of a set of small swatches of one size, cut for the pictures that do fit it. A square holds a face or a logo, which shows. */
function isInContactSheet(node: Measured): boolean {
  const size = { width: widthOf(node.rect), height: heightOf(node.rect) };
  const [short, long] = [Math.min(size.width, size.height), Math.max(size.width, size.height)];
  if (long > THUMBNAIL.side || long / short < NOTICED) return false;
  const picturesIn = (box: Measured, depth: number): Measured[] =>
    box.tag === 'img'
      ? [box]
      : depth
        ? box.children.slice(0, THUMBNAIL.most).flatMap((at) => picturesIn(at, depth - 1))
        : [];
  const isAlike = ({ rect }: Measured) =>
    Math.abs(widthOf(rect) - size.width) + Math.abs(heightOf(rect) - size.height) <= ROUNDING;
  const set = picturesIn(
    chain(node)
      .slice(0, THUMBNAIL.depth + 1)
      .at(-1) ?? node,
    THUMBNAIL.depth,
  ).filter(isAlike);
  return (
    set.length >= THUMBNAIL.least &&
    set.some(({ live: { stretch } }) => stretch?.fit === 'fill' && skewOf(stretch.from, stretch.to) < NOTICED)
  );
}

/** A picture in its own shape, which is blown up, or has kept its full height on a narrower screen. */
function judgeSize(
  node: Measured,
  { from, to, url = '', alt, heightInTag }: NonNullable<Live['stretch']>,
): Fault | undefined {
  if (!url || Math.min(from.width, from.height) < MIN_SIDE || isOutOfFlow(node)) return undefined;
  const scale = Math.min(to.width / from.width, to.height / from.height);
  const blank = to.height - from.height * scale;
  if (blank > MAX_BLANK && Math.abs(to.height - heightInTag) <= ROUNDING)
    return {
      node,
      detail: `it is narrowed to ${px(to.width)} and keeps its full height, of which ${px(blank)} are blank`,
      size: blank,
      remedies: () => [replace(node, 'height', 'auto')],
    };
  // A drawing is sharp at any size, and a small stand-in is soon replaced.
  if (scale < BLURRED || !alt || /^data:|\.svg\b/.test(url) || node.live.css('image-rendering') !== 'auto')
    return undefined;
  const detail = `a ${sizeOf(from)} picture is now blown up to ${sizeOf(to)} px`;
  return { node, detail, size: scale, ...byComparison(false, 12), remedies: () => undo(node, 'width') };
}

/** A crop is a design, unless the picture was whole before. */
function judgeCrop(node: Measured, skew: number): Fault | undefined {
  if (!(skew >= NOTICED) || skew === Infinity || isOutOfFlow(node)) return undefined;
  return {
    node,
    detail: `its box now has another shape, so object-fit crops ${Math.round(100 - 100 / skew)}% of it`,
    size: skew,
    ...byComparison(false, 12),
    isMild: skew < CROPPED,
    askedBy: ['object-fit', 'aspect-ratio', 'height', 'max-height'],
  };
}

function judgePicture(node: Measured): Fault | undefined {
  const { stretch } = node.live;
  if (!stretch) return undefined;
  const { from, to, url, alt } = stretch;
  const skew = skewOf(from, to);
  if (stretch.fit === 'cover') return judgeCrop(node, skew);
  if (stretch.fit === 'contain' || skew < NOTICED) return judgeSize(node, stretch);
  if (Math.min(from.width, from.height) < MIN_SIDE || Math.min(to.width, to.height) < ROUNDING) return undefined;
  // A backdrop with no description that fills its box is a texture.
  if (!alt && isOutOfFlow(node) && node.parent && sameBox(node, node.parent)) return undefined;
  if (isInContactSheet(node) || (isOutOfFlow(node) && node.live.css('filter').includes('blur'))) return undefined;
  const detail = `a ${sizeOf(from)} picture is drawn at ${sizeOf(to)} px`;
  const resource = url && (alt || !/^data:image\/svg|\.svg\b/.test(url)) ? url : undefined;
  // A drawing with no description that stretches is a divider or a wave.
  if (url && !resource) return undefined;
  return { node, detail, size: skew, resource };
}

/** An SVG with no size fills its line. One in a box that has a size was meant to fill that. */
function judgeUnsized(node: Measured): Fault | undefined {
  const width = widthOf(node.rect);
  const side = node.tag === 'svg' && width > 2 * MAX_ICON && !isOutOfFlow(node) ? node.live.unsizedIcon : undefined;
  const isFrame = (box: Measured) => sameBox(box, node) && (isSet(box, 'width') || isOutOfFlow(box));
  if (!side || heightOf(node.rect) <= 2 * MAX_ICON || chain(node).slice(1, 3).some(isFrame)) return undefined;
  return {
    node,
    detail: `an icon of ${px(side)} has no width or height, so it is drawn ${px(width)} wide`,
    size: width / side,
    saysWhy: true,
    remedies: () => [add(node, { width: wholePx(side), height: wholePx(side) }, 'has no size')],
  };
}

/** An icon that is a box of one colour behind a mask, as Iconify's are. */
const isStencil = ({ children, text, parent, live }: Measured) =>
  !children.length && !text && !parent?.distorted && live.css('mask-image').startsWith('url(');

function judgeIcon(node: Measured): Fault | undefined {
  const size = { width: widthOf(node.rect), height: heightOf(node.rect) };
  const [short, long] = [Math.min(size.width, size.height), Math.max(size.width, size.height)];
  if (short < ROUNDING || long < MIN_SIDE || long > MAX_ICON || long / short < NOTICED || node.inline) return undefined;
  if (!node.edged && node.tag !== 'img' && node.tag !== 'svg') return undefined;
  const { square } = node.live;
  // Alone in a button, it takes what room the padding leaves.
  const isSizedByBox = node.parent?.children.length === 1 && !node.parent.text && short >= MIN_SIDE;
  const inFlex = node.parent?.display.includes('flex');
  if (square && inFlex && size.width < square) {
    const keepsShape = node.distorted || (node.tag === 'svg' && !node.edged);
    const detail = `${sizeOf({ width: square, height: square })} px, but squeezed to ${sizeOf(size)}: a flex item may shrink below its width`;
    return {
      node,
      detail,
      size: long / short,
      saysWhy: true,
      isSlight: node.tag !== 'img' && (long <= MAX_DOT || (short / long > SVG_SHRUNK && !node.live.round)),
      ...byComparison(
        !keepsShape || (short / long <= SVG_SHRUNK && short < STILL_CLEAR && !isSizedByBox),
        node.distorted ? 13 : 3,
      ),
    };
  }
  const texts = [node, ...node.children].map(({ text }) => text).join('');
  const holdsSign = node.tag === 'img' || node.children.length === 1 || texts !== '';
  if (node.tag === 'svg' || !holdsSign || texts.length > MAX_INITIALS || isOutOfFlow(node) || !node.live.round)
    return undefined;
  return {
    node,
    detail: `a circle is drawn as an oval of ${sizeOf(size)} px`,
    size: long / short,
  };
}

const isUnderItsWidth = ({ rect, live }: Measured) =>
  live.css('width').endsWith('px') && parseFloat(live.css('width')) > widthOf(rect) * NOTICED;

/** A picture or icon drawn out of its own proportions. */
export const distortedImage = defineRule({
  kind: 'distorted-image',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  find: ({ nodes }) =>
    nodes
      .filter(
        (node) =>
          (node.role === 'media' || node.edged) && (!node.distorted || isStencil(node)) && node.brokenSrc === undefined,
      )
      .flatMap(
        (node) =>
          (node.role === 'media' ? (judgePicture(node) ?? judgeUnsized(node)) : undefined) ?? judgeIcon(node) ?? [],
      ),
  remedies: inTurn(restoreShape, fewerColumns),
  // With one side changed it is no square, and the rule no longer knows that it is squeezed.
  isCured: (node) => node.role === 'media' || !isRow(node.parent) || !isUnderItsWidth(node),
  // An SVG keeps its shape in any box, unless it asks not to.
  async confirm({ resource }, witness) {
    const svg = resource && (await witness.svgAt(resource));
    return svg === undefined || /<svg[^>]*preserveAspectRatio\s*=\s*["']none/.test(svg);
  },
});
