// Backgrounds and borders that do not go with those around them.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import {
  chain,
  contrastOn,
  isMostlyDark,
  isOutOfFlow,
  isScreenTall,
  px,
  rowMates,
  sameBox,
} from '../../../layout/tree.js';
import {
  blend,
  channelGap,
  chromaOf,
  FAINT,
  isDark,
  luminance,
  type Rgb,
  seenRatio,
  STANDS_OUT,
  toHex,
} from '../../../util/colour.js';
import { areaOf, heightOf, intersect, isEmpty, ROUNDING, widthOf } from '../../../util/geometry.js';
import { lineCountOf } from '../../controls.js';
import { contentOf } from '../../extents.js';
import { blendIn, dimLine } from '../../fixes/remedies/colour.js';
import { add, inside, replace } from '../../fixes/remedy.js';
import { barEdge, popupAround } from '../../layers.js';
import { byComparison, type Fault } from '../../rule.js';
import { DELIBERATE, SLIGHT } from './steps.js';

/** Of luminance. Paler than the first is white or nearly so, and darker than the second is a dark theme's surface. */
const [PALE, DEEP] = [0.6, 0.08];
/** A background from this luminance glares in a dark theme, if it takes this share of the screen. */
const GLARING = { luminance: 0.15, share: 0.3 };
const [PALE_LINE, VEILED] = [0.5, 0.3];
const MAX_GREY_CHROMA = 30;
/** In px. A smaller box is a knob, a badge or a chosen tab, which take the opposite colour on purpose. */
const PANEL = { width: 160, height: 48 };
/** As a progress bar's track is. */
const STRIP = { width: 120, height: 6 };
const MIN_FIELD_WIDTH = 16;

/** Under this radius, in px, a square corner does not show. */
const MIN_RADIUS = 6;

const CORNERS = [
  ['top', 'left'],
  ['top', 'right'],
  ['bottom', 'left'],
  ['bottom', 'right'],
] as const;
/** So many px of a bare panel are more than its padding. */
const MIN_BARE = 64;
const ALL_OF_IT = 0.98;
/** Chrome's colour for a button with no styles. */
const BUTTON_FACE = '#efefef';

const behind = (page: MeasuredPage, { parent }: Measured) => parent?.backdrop ?? page.canvas;
const isPale = (colour: Rgb, least = PALE) => luminance(colour) > least && chromaOf(colour) <= MAX_GREY_CHROMA;
const isDeep = (colour: Rgb) => luminance(colour) < DEEP;
const differs = (a: Rgb, b: Rgb) => channelGap(a, b) > 8;
const isPanel = ({ rect }: Measured) => widthOf(rect) >= PANEL.width && heightOf(rect) >= PANEL.height;

/** A tick box or a slider is drawn in any colour. */
const isTextField = (node: Measured) =>
  node.role === 'field' && widthOf(node.rect) >= MIN_FIELD_WIDTH && node.live.takesText;

/** What it holds has backgrounds that leave none of its own to be seen. */
function isPaintedOver({ nodes }: MeasuredPage, node: Measured): boolean {
  const over = nodes.slice(node.index + 1, node.end).filter((at) => at.solid && at.parent?.backdrop === node.backdrop);
  return over.reduce((sum, { rect }) => sum + areaOf(intersect(rect, node.rect)), 0) >= areaOf(node.rect) * ALL_OF_IT;
}

/** A field or a panel in the colours of the other theme. */
export function offTheme(page: MeasuredPage, node: Measured): Fault | undefined {
  if (!node.filled || !node.parent || node.role === 'button' || node.role === 'media') return undefined;
  const [own, around] = [node.backdrop.colour, behind(page, node)];
  const isCell = /^t[dh]$/.test(node.tag);
  // A large table that has stayed white may hold most of the text.
  const isInDark = (isMostlyDark(page) || (isCell && page.wantsDark)) && isDeep(around.colour);
  // White that lets some of the page through comes out grey.
  const isWhite = isInDark && isPale(own, node.solid ? PALE : VEILED) && !node.backdrop.pictured;
  if (!node.solid && !(isWhite && node.hasContent)) return undefined;
  const isBlack = !isMostlyDark(page) && isPale(around.colour) && isDeep(own) && chromaOf(own) <= 2 * MAX_GREY_CHROMA;
  const glares =
    page.wantsDark &&
    luminance(own) > GLARING.luminance &&
    areaOf(node.rect) > page.width * page.height * GLARING.share;
  // A library draws a field on a box around its input.
  const isItsInput = (at: Measured) =>
    isTextField(at) && areaOf(at.rect) >= areaOf(node.rect) / 2 && at.backdrop === node.backdrop;
  const isField = (isWhite || isBlack) && inside(page, node).some(isItsInput);
  // Its text has taken the dark theme's colour, so it was not inverted on purpose.
  const isHalfTurned =
    isWhite &&
    inside(page, node).some(
      (at) => at.backdrop === node.backdrop && at.lines.length && contrastOn(at, own) < FAINT && !at.live.muted,
    );
  const isRule = node.tag === 'hr' && heightOf(node.rect) > ROUNDING;
  const isStrip = !node.role && widthOf(node.rect) >= STRIP.width && heightOf(node.rect) >= STRIP.height;
  const isSurface = isBlack
    ? popupAround(page, node) === node && node.hasControl
    : isPanel(node) || isHalfTurned || isRule;
  const isLarge = glares || ((isWhite || isBlack) && (isField || isSurface));
  if ((!isLarge && !(isWhite && isStrip)) || isPaintedOver(page, node)) return undefined;
  // One card of a row may be featured, and a tooltip or a bubble is inverted so that it stands out.
  const isChosen = () =>
    [node, node.parent].some(
      (at) => at && rowMates(at).some((mate) => Math.abs(widthOf(mate.rect) - widthOf(at.rect)) <= DELIBERATE),
    );
  const isTopBar = barEdge(page, node) === 'top' && node.hasControl && node.live.inBar;
  const isPlain =
    page.wantsDark &&
    isWhite &&
    !around.pictured &&
    (isField ||
      isHalfTurned ||
      isTopBar ||
      isRule ||
      (heightOf(node.rect) >= 2 * PANEL.height &&
        node.hasText &&
        node.hasControl &&
        node.role !== 'link' &&
        !isChosen()));
  return {
    node,
    detail: `its background is ${toHex(own)} in a ${isBlack ? 'light' : 'dark'} theme${glares && !isWhite ? '' : `, on ${toHex(around.colour)}`}`,
    size: areaOf(node.rect),
    ...byComparison(isLarge && isPlain, !isLarge ? 12 : node.solid ? 2 : 9),
    cause: isCell ? `cell ${toHex(own)}` : undefined,
    remedies: () =>
      isRule ? dimLine(page, node, 'background-color', around.colour) : blendIn(page, node, around.colour),
  };
}

/** A line that was drawn for a white page. Many dark themes mean theirs to be bright, so one look cannot tell. */
export function paleBorder(page: MeasuredPage, node: Measured): Fault | undefined {
  if (!node.edged || node.inline || !isMostlyDark(page) || node.role === 'button' || node.role === 'link')
    return undefined;
  const around = behind(page, node);
  if (
    widthOf(node.rect) < PANEL.width / 2 ||
    around.pictured ||
    !isDeep(around.colour) ||
    !isDeep(node.backdrop.colour)
  )
    return undefined;
  const border = node.live.border('bottom') ?? node.live.border('top');
  const colour = border && blend(border.colour, around.colour, node.opacity);
  if (!colour || !isPale(colour, PALE_LINE)) return undefined;
  // A bar down one side, as a quotation has, is meant to stand out.
  if (Math.max(node.live.border('left')?.width ?? 0, node.live.border('right')?.width ?? 0) > 2 * border.width)
    return undefined;
  // An outlined badge is drawn in its text's colour.
  if (
    widthOf(node.rect) < PANEL.width &&
    node.role !== 'field' &&
    !differs(colour, blend(node.live.textColour, around.colour))
  )
    return undefined;
  return {
    node,
    detail: `its border is ${toHex(colour)} in a dark theme, on ${toHex(around.colour)}`,
    size: widthOf(node.rect),
    ...byComparison(),
    remedies: () => dimLine(page, node),
  };
}

/** A background or a picture with square corners, in the round corners of a box that does not clip it. */
export function squareCorner(page: MeasuredPage, node: Measured): Fault | undefined {
  if ((!node.solid && node.tag !== 'img') || node.inline || isEmpty(node.rect)) return undefined;
  for (const [down, across] of CORNERS) {
    const corner = `${down}-${across}` as const;
    const isAtCorner = ({ rect }: Measured) =>
      Math.max(Math.abs(rect[down] - node.rect[down]), Math.abs(rect[across] - node.rect[across])) <= 2 * ROUNDING;
    for (let box = node.parent; box && isAtCorner(box) && box.overflowX === 'visible'; box = box.parent) {
      const isBadge =
        widthOf(node.rect) < widthOf(box.rect) / 2 && heightOf(node.rect) < heightOf(box.rect) / 2 && isOutOfFlow(node);
      const radius = box.edged && !isBadge ? box.live.radius(corner) : 0;
      if (
        radius < MIN_RADIUS ||
        node.live.radius(corner) >= Math.min(radius, widthOf(node.rect), heightOf(node.rect)) / 2
      )
        continue;
      const isSeen =
        node.tag === 'img'
          ? node.live.isOpaqueAt(corner)
          : differs(node.backdrop.colour, behind(page, box).colour) || !!box.live.border(down);
      const holder = box;
      if (isSeen && !chain(box).some((at) => at.overflowX !== 'visible' && isAtCorner(at) && at.live.radius(corner)))
        return {
          node: box,
          other: node,
          detail: `its round ${down} ${across} corner lies under a square one of what it holds`,
          size: radius,
          ...byComparison(
            !sameBox(node, box) &&
              (node.tag === 'img' || seenRatio(node.backdrop.colour, behind(page, box).colour) >= STANDS_OUT),
          ),
          remedies: () => [add(holder, { overflow: 'hidden' }, 'does not clip what it holds')],
        };
    }
  }
}

/** A side bar or a page whose background belongs to its content, and ends with that. */
export function shortBackground(page: MeasuredPage, panel: Measured): Fault | undefined {
  const isPage = !panel.parent;
  const bottom = isPage ? Math.max(panel.rect.bottom, page.height) : panel.rect.bottom;
  const content = (isPage || isScreenTall(panel, page)) && contentOf(page, panel);
  if (!content || bottom - content.bottom < MIN_BARE || panel.backdrop.pictured) return undefined;
  const last = page.nodes
    .slice(panel.index + 1, panel.end)
    .find(
      ({ solid, rect }) =>
        solid && Math.abs(rect.bottom - content.bottom) <= ROUNDING && widthOf(rect) >= widthOf(panel.rect) - SLIGHT,
    );
  if (
    !last?.hasContent ||
    isPaintedOver(page, last) ||
    !differs(last.backdrop.colour, panel.backdrop.colour) ||
    last.live.radius('bottom-left')
  )
    return undefined;
  const isAll = heightOf(last.rect) > heightOf(content) / 2 && heightOf(last.rect) > page.height / 5;
  const isOpposite = isDark(last.backdrop.colour) !== isDark(panel.backdrop.colour);
  const isSideBar =
    !isPage && widthOf(panel.rect) < page.width && last.hasControl && heightOf(last.rect) > heightOf(content) / 2;
  return {
    node: last,
    other: isPage ? undefined : panel,
    detail: `its background ends ${px(bottom - content.bottom)} above the end of the ${isPage ? 'screen' : 'panel'}, which is ${toHex(panel.backdrop.colour)} from there`,
    size: bottom - content.bottom,
    // Further down, the room may be that of a footer which shows once it is scrolled to.
    ...byComparison(isOpposite && (isSideBar || (isAll && page.wantsDark && content.bottom < page.height))),
    remedies: () => [
      ...(isPage
        ? []
        : [add(panel, { 'background-color': toHex(last.backdrop.colour) }, 'lacks the background of what it holds')]),
      add(last, { 'min-height': isPage ? '100vh' : '100%' }, 'is only as tall as its content'),
    ],
  };
}

/** An inline element's border goes round its lines, and so falls apart around a block. */
export function brokenBox(node: Measured): Fault | undefined {
  const isBlock = (child: Measured) =>
    !child.display.startsWith('inline') && !isOutOfFlow(child) && !child.live.floated;
  if (!node.inline || !node.edged || node.role === 'media' || !node.children.some(isBlock) || !node.live.border('left'))
    return undefined;
  return {
    node,
    detail: 'it is inline, so its border falls apart around the blocks in it',
    size: areaOf(node.rect),
    saysWhy: true,
    remedies: () => [replace(node, 'display', 'block')],
  };
}

/** A chip in a row of chips, whose outline is torn where its line ends. In a sentence, a code or a key wraps as words do. */
export function splitChip(node: Measured): Fault | undefined {
  const { parent } = node;
  if (
    !node.inline ||
    !node.edged ||
    (node.role !== 'link' && node.tag !== 'li') ||
    lineCountOf(node) < 2 ||
    !parent ||
    /\p{L}/u.test(parent.text)
  )
    return undefined;
  if (!node.live.border('left') || !node.live.border('top')) return undefined;
  return {
    node,
    detail: 'it is inline, so its outline is torn in two where its label wraps',
    size: areaOf(node.rect),
    saysWhy: true,
    remedies: () => [replace(node, 'display', 'inline-block')],
  };
}

/** A button that has lost its styles. Plain pages leave theirs so, which makes it a fault only if it is new. */
export function unstyled(node: Measured): Fault | undefined {
  if (node.role !== 'button' || !node.solid || !node.hasText) return undefined;
  if (toHex(node.backdrop.colour) !== BUTTON_FACE && node.live.css('border-top-style') !== 'outset') return undefined;
  return {
    node,
    detail: 'it has lost its styles, and now looks as the browser draws it',
    size: 0,
    ...byComparison(false, 14),
  };
}
