// What is off the middle of its box.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { blockOf, branch, holds, ink, isOutOfFlow, isScreenTall, overhang, px } from '../../../layout/tree.js';
import { channelGap } from '../../../util/colour.js';
import { heightOf, intersect, isEmpty, middleOf, type Rect, ROUNDING, widthOf } from '../../../util/geometry.js';
import { only } from '../../../util/only.js';
import { isBoxedControl, labelOfControl, lineCountOf } from '../../controls.js';
import { contentOf, faceOf, facing, isIcon, itemsOf } from '../../extents.js';
import { add, type Declarations, inside, isSet, type Remedy, replace } from '../../fixes/remedy.js';
import { modalOf } from '../../layers.js';
import { byComparison, editionFor, type Fault } from '../../rule.js';
import { DELIBERATE, NOTICEABLE, SLIGHT, stepOf } from './steps.js';

/** A badge, an avatar or an icon's button is no larger, in px. */
const MAX_TILE = 80;
/** A smaller thing on a field, in px, is a dot or a line. */
const MIN_ICON = 10;
/** A card or a picture that stands alone is at least so wide, in px. */
const MIN_CARD = 160;
/** And a page's column so wide. */
const MIN_COLUMN = 480;
const MAX_SIBLINGS = 40;
/** In letters. Shorter texts may be meant to stand above and below a link. */
const MIN_PASSAGE = 80;

export function centring(box: Measured, set: Declarations): Remedy {
  const display = box.display.startsWith('inline') ? 'inline-flex' : 'flex';
  return add(box, /flex|grid/.test(box.display) ? set : { display, ...set }, 'does not centre what it holds');
}

export function offCentre(page: MeasuredPage, control: Measured): Fault | undefined {
  const label = isBoxedControl(control) ? labelOfControl(page, control) : undefined;
  const [line] = label?.lines ?? [];
  if (!label || !line || lineCountOf(label) > 1 || label.text.length < 2 || heightOf(control.rect) > 3 * heightOf(line))
    return undefined;
  // A dot of a carousel hides its label.
  if (isEmpty(intersect(line, label.innerClip.rect))) return undefined;
  const parts = page.nodes.slice(control.index + 1, control.end);
  if (parts.some((part) => isOutOfFlow(part) || (!holds(part, label) && heightOf(intersect(part.rect, line)) <= 0)))
    return undefined;
  const off = middleOf(line).y - middleOf(control.rect).y;
  // A tab keeps room for its line below, and so is drawn on one side only.
  const hasOwnFill =
    control.filled && channelGap(control.backdrop.colour, (control.parent ?? control).backdrop.colour) > 0;
  if (Math.abs(off) < SLIGHT || (!hasOwnFill && !control.live.border('left'))) return undefined;
  return {
    node: control,
    detail: `its label sits ${px(Math.abs(off))} too ${off > 0 ? 'low' : 'high'}`,
    ...stepOf(Math.abs(off), true),
    remedies: () => [centring(control, { 'align-items': 'center' })],
  };
}

/** A reset has made a button's icon a block, so that it stands above the label's start. A tile would centre it, or keep a gap. */
export function iconAbove(page: MeasuredPage, control: Measured): Fault | undefined {
  const label =
    isBoxedControl(control) && !/flex|grid/.test(control.display) ? labelOfControl(page, control) : undefined;
  const [icon, line] = [control.children[0], label && only(label.lines)];
  if (!line || icon?.tag !== 'svg' || icon.display !== 'block' || !isIcon(icon) || isOutOfFlow(icon)) return undefined;
  const size = Math.abs(middleOf(line).x - middleOf(icon.rect).x);
  const isOnTop = ink(line).top >= icon.rect.bottom && line.top - icon.rect.bottom <= NOTICEABLE;
  if (!isOnTop || size < NOTICEABLE || isSet(icon, 'margin-bottom')) return undefined;
  const remedies = () => [
    add(control, { display: 'inline-flex', 'align-items': 'center', gap: '8px' }, 'stacks its icon, which is a block'),
  ];
  return { node: control, detail: 'its icon stands on a line of its own, above its label', size, remedies };
}

/** The same reset has cut a sentence in two at an icon, or a rule for links or a column of items has at a link. */
export function blockInSentence(page: MeasuredPage, node: Measured): Fault | undefined {
  const { rect, role, parent } = node;
  if (node.display !== 'block' || !parent || (role !== 'media' && role !== 'link')) return undefined;
  const block = blockOf(parent);
  const isItem = role === 'link' && /flex|grid/.test(parent.display);
  if (!block.lines.length || !(isItem || (/^(p|h\d)$/.test(block.tag) && block.display === 'block'))) return undefined;
  const lines = isItem ? block.lines : inside(page, block).flatMap((at) => (holds(node, at) ? [] : at.lines));
  const [above, below] = [lines.findLast(({ top }) => top < rect.top), lines.find(({ top }) => top > rect.top)];
  if (!above || !below || heightOf(rect) > 2 * heightOf(above) || isOutOfFlow(node) || node.live.floated)
    return undefined;
  if (role === 'link' ? node.edged || !node.text : !isIcon(node)) return undefined;
  if (isItem) {
    const isBetween =
      Math.max(rect.top - above.bottom, below.top - rect.bottom) < heightOf(above) && above.bottom <= middleOf(rect).y;
    const detail = `it is an item of its ${parent.display}, so it takes a line of its own in the middle of a text`;
    return isBetween && block.text.length > MIN_PASSAGE
      ? { node, detail, size: heightOf(rect), saysWhy: true }
      : undefined;
  }
  return {
    node,
    detail: 'it is a block, so it takes a line of its own in the middle of a text',
    size: heightOf(rect),
    remedies: () => [replace(node, 'display', 'inline')],
  };
}

/** The one icon or sign of a square or a disc. */
export function offCentreInTile(page: MeasuredPage, tile: Measured): Fault | undefined {
  const { rect } = tile;
  const isTile =
    tile.edged && !tile.inline && widthOf(rect) <= MAX_TILE && Math.abs(widthOf(rect) - heightOf(rect)) <= ROUNDING;
  if (!isTile || tile.role === 'media' || tile.role === 'field' || tile.display === 'table-cell') return undefined;
  const inFlow = contentOf(page, tile);
  // What is positioned may be a badge, unless it was in the middle before.
  const sign = inFlow ?? only(inside(page, tile).filter((at) => at !== tile && isIcon(at)))?.rect;
  if (!sign || (inFlow && overhang(sign, rect) > ROUNDING)) return undefined;
  const [across, down] = [middleOf(sign).x - middleOf(rect).x, middleOf(sign).y - middleOf(rect).y];
  const size = Math.max(Math.abs(across), Math.abs(down));
  if (size < SLIGHT) return undefined;
  const side = Math.abs(across) > Math.abs(down) ? (across > 0 ? 'right' : 'left') : down > 0 ? 'down' : 'up';
  // A font draws its icon anywhere in its line.
  const isExact = facing(page, only(itemsOf(page, tile))?.node ?? tile, 'top').tag !== 'i';
  const wasCentred = !tile.hasText || Math.min(Math.abs(across), Math.abs(down)) < SLIGHT;
  return {
    node: tile,
    detail: `what it holds is ${px(size)} too far ${side} to be in its middle`,
    ...stepOf(
      size,
      isExact &&
        wasCentred &&
        size <= DELIBERATE &&
        (tile.solid || !!tile.live.border('left')) &&
        !!tile.live.radius('top-left'),
    ),
    ...(!inFlow && byComparison(false, 8)),
    remedies: () => [
      centring(tile, { 'justify-content': 'center' }),
      centring(tile, { 'align-items': 'center' }),
      centring(tile, { 'align-items': 'center', 'justify-content': 'center' }),
    ],
  };
}

/** An icon that was placed on a field of one line, as a magnifier or a cross is. */
export function offCentreInField(page: MeasuredPage, field: Measured): Fault[] {
  const { rect, parent } = field;
  if (field.tag !== 'input' || !field.edged || !parent || !field.live.takesText) return [];
  return inside(page, parent).flatMap((icon) => {
    const placed = isIcon(icon) ? branch(icon, field).findLast(isOutOfFlow) : undefined;
    // A stepper's two arrows are in the middle together.
    const [{ x, y }, room] = [middleOf((placed && faceOf(page, placed)) ?? icon.rect), heightOf(rect) / 2];
    const off = y - middleOf(rect).y;
    const isOnIt = x > rect.left && x < rect.right && Math.abs(off) < room && heightOf(icon.rect) >= MIN_ICON;
    if (!placed || !isOnIt || placed.hasText || Math.abs(off) < SLIGHT) return [];
    return {
      node: placed,
      other: field,
      detail: `its icon sits ${px(Math.abs(off))} too ${off > 0 ? 'low' : 'high'} in the field`,
      // A floating label leaves the text, and its icon, in the lower part.
      ...stepOf(Math.abs(off), field.live.css('padding-top') === field.live.css('padding-bottom'), 9),
      remedies: () => [add(placed, { top: '50%', translate: '0 -50%' }, 'is not held at the middle of the field')],
    };
  });
}

/** A dialog that is in the middle of the screen no longer. One as tall as the screen is a drawer. */
export function offCentreOnScreen(page: MeasuredPage, dialog: Measured): Fault | undefined {
  if (dialog.role !== 'popup' || dialog.live.popup !== 'dialog' || !modalOf(page) || isScreenTall(dialog, page))
    return undefined;
  const size = Math.abs(middleOf(dialog.rect).x - page.width / 2);
  if (size < DELIBERATE) return undefined;
  // A reset of all margins leaves a native dialog there.
  const isInCorner =
    dialog.tag === 'dialog' &&
    dialog.rect.left <= ROUNDING &&
    Math.abs(dialog.rect.top - page.scrollRoom.up) <= ROUNDING;
  return {
    node: dialog,
    detail: isInCorner
      ? 'it opens in the top left corner of the screen'
      : `it is no longer in the middle of the screen, by ${px(size)}`,
    size,
    ...byComparison(isInCorner, editionFor(dialog, 3)),
    remedies: () => [add(dialog, { margin: 'auto' }, 'has no auto margin to centre it')],
  };
}

/** What stands alone in a wider box, with more room on one side than on the other. */
export function lopsided(page: MeasuredPage, holder: Measured): Fault | undefined {
  const node = holder.lines.length ? undefined : only(holder.children);
  if (!node?.hasContent || node.inline || isOutOfFlow(node)) return undefined;
  const size = Math.abs(middleOf(node.rect).x - middleOf(holder.rect).x);
  // What is as wide as its content, or floats, has no middle to keep.
  if (size < NOTICEABLE || node.live.floated || !(node.live.sizedBy ?? isSet(node, 'max-width'))) return undefined;
  return {
    node,
    other: holder,
    detail: `it is no longer centred, by ${px(size)}`,
    size,
    ...byComparison(),
    // A field that has filled its column stays at the start as that grows.
    isMild:
      widthOf(node.rect) < MIN_CARD ||
      inside(page, node).some((at) => at.role === 'field' && heightOf(at.rect) >= heightOf(node.rect) / 2) ||
      size < DELIBERATE,
    askedBy: ['width', 'max-width'],
  };
}

/** A block that has the width of the centred column above or below it, and has stayed at the side. */
export function leftOutOfColumn(node: Measured): Fault | undefined {
  const { parent, rect } = node;
  if (!node.hasContent || node.inline || parent?.display !== 'block' || widthOf(rect) < MIN_COLUMN) return undefined;
  const offBy = (at: Measured) => Math.abs(middleOf(at.rect).x - middleOf(parent.rect).x);
  const isInFlow = (at: Measured) => !isOutOfFlow(at) && !at.nudge && !at.live.floated;
  const isColumn = (at: Measured) =>
    at.hasContent && offBy(at) <= ROUNDING && Math.abs(widthOf(at.rect) - widthOf(rect)) <= ROUNDING && isInFlow(at);
  const isAtStart = Math.abs(rect.left - parent.rect.left) <= ROUNDING && offBy(node) > DELIBERATE;
  const other = isAtStart && isInFlow(node) && parent.children.slice(0, MAX_SIBLINGS).find(isColumn);
  if (!other) return undefined;
  return {
    node,
    other,
    detail: `it stays ${px(offBy(node))} to the side of the centred column that it is as wide as`,
    size: offBy(node),
    remedies: () => [add(node, { 'margin-inline': 'auto' }, 'has no auto margin to centre it')],
  };
}

/** `text-align` does not move a picture that is a block, as a reset makes it, so that it stays at the side of a centred stack. */
export function leftOutOfCentre(page: MeasuredPage, picture: Measured): Fault | undefined {
  const { parent, rect } = picture;
  if (picture.role !== 'media' || picture.display !== 'block' || parent?.display !== 'block') return undefined;
  const offBy = (box: Rect) => Math.abs(middleOf(box).x - middleOf(parent.rect).x);
  if (offBy(rect) <= DELIBERATE || isOutOfFlow(picture) || parent.live.css('text-align') !== 'center') return undefined;
  const isPlaced =
    picture.nudge > 0 || picture.live.floated || isSet(picture, page.rightToLeft ? 'margin-right' : 'margin-left');
  const texts = parent.children.flatMap(
    (at) => (at === picture || isOutOfFlow(at) ? undefined : faceOf(page, at)) ?? [],
  );
  const isCentredUnder = (text: Rect) => text.top >= rect.bottom - ROUNDING && offBy(text) < NOTICEABLE;
  if (isPlaced || widthOf(rect) > widthOf(parent.rect) || !texts.length || !texts.every(isCentredUnder))
    return undefined;
  return {
    node: picture,
    detail: `it is a block, so it stays ${px(offBy(rect))} to the side of the centred text under it`,
    size: offBy(rect),
    saysWhy: true,
    remedies: () => [add(picture, { 'margin-inline': 'auto' }, 'has no auto margin to centre it')],
  };
}
