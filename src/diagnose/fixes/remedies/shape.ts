// For a picture or an icon that is out of proportion.
import type { Measured } from '../../../layout/measurements.js';
import { heightOf, type Size, widthOf } from '../../../util/geometry.js';
import type { Fault } from '../../rule.js';
import { add, isSet, type Remedy, replace, undo, wholePx } from '../remedy.js';
import { isRow } from './rows.js';

/** Its author chose a box of another shape for it: all of its parent, or a square. */
function isFramed({ live, rect }: Measured, file: Size): boolean {
  const fills = live.css('width') === '100%' && live.css('height') === '100%';
  return fills || ((!!live.square || widthOf(rect) === heightOf(rect)) && file.width !== file.height);
}

export function restoreShape({ node }: Fault): Remedy[] {
  const { parent, rect } = node;
  const { stretch } = node.live;
  const direction = parent?.display.includes('flex') ? parent.live.css('flex-direction') : undefined;
  const crossSide = direction?.startsWith('row') ? 'height' : 'width';
  const stays = add(node, { 'flex-shrink': '0' }, 'is a flex item, which may shrink below its size');
  const unstretched = add(
    node,
    { 'align-self': 'flex-start' },
    `has no ${crossSide} of its own, so its flex container stretches it`,
  );
  // Many icons that are all squeezed need a second line.
  const isAlike = ({ tag, hasText, live }: Measured) =>
    tag === node.tag && !hasText && live.square === node.live.square;
  const isCrowded = parent && isRow(parent) && parent.children.filter(isAlike).length > 2;
  const wraps = isCrowded ? [add(parent, { 'flex-wrap': 'wrap' }, 'is a flex row that may not wrap')] : [];
  const asItem = direction ? [...wraps, stays, ...(isSet(node, crossSide) ? [] : [unstretched])] : [];
  if (!stretch) {
    // The side that its author set is the one to keep, and else the longer.
    const [hasWidth, hasHeight] = [isSet(node, 'width'), isSet(node, 'height')];
    const keepsWidth = hasWidth === hasHeight ? widthOf(rect) > heightOf(rect) : hasWidth;
    const [loose, side] = keepsWidth ? ['height', wholePx(widthOf(rect))] : ['width', wholePx(heightOf(rect))];
    const square = isSet(node, loose) ? replace(node, loose, side) : add(node, { [loose]: side }, `has no ${loose}`);
    return [...asItem, square];
  }
  // Of two fixed sides, the one that a percentage or a limit did not choose is the one to let go.
  const sides =
    isSet(node, 'max-height') || /%$/.test(node.live.css('height')) ? ['width', 'height'] : ['height', 'width'];
  const hasBoth = sides.every((side) => isSet(node, side) || isSet(node, `max-${side}`));
  const fitted = (value: string) =>
    add(node, { 'object-fit': value }, 'has no object-fit, so it is stretched to its box');
  const fits =
    node.tag === 'img'
      ? [fitted(/logo|icon|\.svg/i.test(node.name + stretch.alt + stretch.url) ? 'contain' : 'cover')]
      : [];
  const freed = [...(hasBoth ? undo(node, ...sides) : []), ...asItem];
  return isFramed(node, stretch.from) ? [...fits, ...freed] : [...freed, ...fits];
}
