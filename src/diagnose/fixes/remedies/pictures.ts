// For pictures that are drawn at their own size, however little room there is.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { blockOf, chain, isOutOfFlow, overhang } from '../../../layout/tree.js';
import { heightOf, ROUNDING, widthOf } from '../../../util/geometry.js';
import { popupAround } from '../../layers.js';
import type { Fault } from '../../rule.js';
import { add, inside, isRigid, isSet, type Remedy, upFrom } from '../remedy.js';
import { widestFirst } from './width.js';

const MAX_PICTURES = 3;
const MAX_ALIKE = 11;
/** A picture that takes more than this share of its row leaves nothing for the text beside it. */
const DOMINANT_SHARE = 0.5;
/** A logo or an avatar that is this many times as tall as the line beside it was meant to be smaller. */
const OUTSIZED = 4;

const isUnsized = (node: Measured) => ['width', 'height', 'max-height'].every((name) => !isSet(node, name));

/** A picture in a bar or a menu, or a round one, beside a few words. */
function isOutsizedIcon(page: MeasuredPage, picture: Measured): boolean {
  if (
    picture.tag !== 'img' ||
    !(picture.live.round || picture.live.inBar || picture.pinned || popupAround(page, picture))
  )
    return false;
  const row = upFrom(picture.parent)
    .slice(0, 2)
    .find(({ hasText }) => hasText);
  const [line] = row ? inside(page, row).flatMap(({ lines }) => lines) : [];
  const isBeside = line !== undefined && line.top < picture.rect.bottom && line.bottom > picture.rect.top;
  return (
    isBeside &&
    !chain(picture, row).some(isOutOfFlow) &&
    heightOf(picture.rect) > heightOf(line) * OUTSIZED &&
    isUnsized(picture)
  );
}

function picturesNear({ node, other }: Fault, page: MeasuredPage): Measured[] {
  const near = [node, other, node.parent, node.parent?.parent].flatMap((at) => (at ? inside(page, at) : []));
  return widestFirst([...new Set(near)].filter(({ role }) => role === 'media'));
}

export const shrinkIcons = (fault: Fault, page: MeasuredPage): Remedy[] =>
  picturesNear(fault, page)
    .filter((at) => isOutsizedIcon(page, at))
    .slice(0, MAX_PICTURES)
    .map((at) => add(at, { height: '2em' }, 'has no size, so it is as large as its file'));

const outgrowsRoom = ({ rect, parent }: Measured) => !!parent && overhang(rect, blockOf(parent).rect) > ROUNDING;

export function limitPictures(fault: Fault, page: MeasuredPage): Remedy[] {
  const { node } = fault;
  const isTooWide = (at: Measured) =>
    (outgrowsRoom(at) || widthOf(at.rect) > widthOf(node.rect) * DOMINANT_SHARE) && !isSet(at, 'max-width');
  const limit = (at: Measured): Remedy => ({
    ...add(
      at,
      { 'max-width': '100%', ...(isSet(at, 'height') && at.tag !== 'iframe' && { height: 'auto' }) },
      'has no max-width, so it keeps its width in any space',
    ),
    blames: at.live.sizedBy && { node: at, property: at.live.sizedBy },
  });
  const isTooTall = (at: Measured) =>
    at.parent && heightOf(at.rect) > heightOf(blockOf(at.parent).rect) + ROUNDING && !isSet(at, 'max-height');
  // A formula that is scaled down cannot be read.
  const pictures = picturesNear(fault, page).filter(({ parent }) => !parent || !isRigid(parent));
  return [
    ...shrinkIcons(fault, page),
    ...pictures
      .filter(isTooWide)
      .slice(0, MAX_PICTURES)
      .flatMap((at) => {
        const also = page.nodes
          .filter((like) => like !== at && like.name === at.name && outgrowsRoom(like))
          .slice(0, MAX_ALIKE);
        return [...(also.length ? [{ ...limit(at), also }] : []), limit(at)];
      }),
    ...pictures
      .filter(isTooTall)
      .slice(0, MAX_PICTURES)
      .map((at) => add(at, { 'max-height': '100%' }, 'has no max-height, so it outgrows its box')),
  ];
}
