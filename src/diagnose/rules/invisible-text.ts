import type { Backdrop, Measured, MeasuredPage } from '../../layout/measurements.js';
import { andMoreTexts, chain, contrastOn, holds, ink, isControl, overhang, screenOf } from '../../layout/tree.js';
import { blend, chromaOf, contrastOf, isDark, type Rgba, toHex } from '../../util/colour.js';
import { areaOf, heightOf, intersect, isEmpty, middleOf, type Rect, toBox } from '../../util/geometry.js';
import { memoize } from '../../util/memoize.js';
import { isWhole } from '../controls.js';
import { inkOfIcon, isIcon } from '../extents.js';
import { recolour } from '../fixes/remedies/colour.js';
import { add, inside } from '../fixes/remedy.js';
import { modalOf, popupAround } from '../layers.js';
import { inkOn, labelsOn, layerOf, liesBehind, paintersOnLayer, paintersOverText } from '../painters.js';
import { defineRule, type Fault } from '../rule.js';
import { wrongThemeAround } from '../syntax-theme.js';

/** Below this ratio text cannot be made out. The palest placeholders that designers choose are just over it. */
const MIN_CONTRAST = 1.46;
/** JPEG's noise adds to what the pixels show, so this much is needed to clear text that its colours condemn. */
const CLEARED_AT = 1.66;
/** JPEG gives thin letters the hue of a vivid background, which makes them brighter than they are. */
const VIVID = { chroma: 150, clearedAt: 2.2 };
/** Smoothing makes thin letters paler than their colour, so pixels alone condemn only below this. */
const CONDEMNED_BELOW = 1.25;
/** In px. Smaller type is in a thumbnail, and larger type that barely shows is a watermark. */
const LINE = { least: 7, most: 80 };
/** Text faded below this is a decoration, or on its way in. */
const FADED = 0.35;
/** Of the texts on one picture, so many show which way it was meant to be read. */
const MOST = { texts: 3, share: 0.75 };
const MAX_PER_CAUSE = 2;
const MAX_UNKNOWN = 40;
const READABLE = /\p{L}.*\p{L}|\p{N}/u;
/** A table greys out its noughts, so that the other figures stand out. */
const NOUGHT = /^\p{Sc}?0[.,]0+$/u;
const DAY = /^([1-9]|[12]\d|3[01])$/;
/** A month has at least so many days, no deeper in its grid than this, and no more elements. */
const MONTH = { days: 28, depth: 6, elements: 300 };
/** An icon is often pale on purpose, as an empty star is, so it must be fainter than text. */
const MIN_ICON_CONTRAST = 1.35;
/** One with no background of its own must be all but gone. */
const MIN_SIDE_ICON_CONTRAST = 1.18;
const MAX_ICONS = 200;
const ICON_DEPTH = 4;

function isBehindModal(page: MeasuredPage, node: Measured): boolean {
  const modal = modalOf(page);
  if (!modal || holds(modal, node) || popupAround(page, node)) return false;
  const layer = layerOf(node);
  return !layer || !liesBehind(page)(layer)(modal);
}

/** A plain box that was laid behind the whole of a line, as a header's background often is. */
function plateUnder(page: MeasuredPage, node: Measured, line: Rect): Backdrop | undefined {
  const painters = [
    ...new Set(
      paintersOverText(page)
        .get(node)
        ?.map(({ painter }) => painter),
    ),
  ];
  const plate = painters.findLast(
    (at) => at.solid && at.pinned === node.pinned && !at.children.length && overhang(line, at.rect) <= 0,
  );
  const { owner } = node.backdrop;
  if (!plate || plate.backdrop.pictured || (owner && !holds(owner, plate))) return undefined;
  const isAlone = painters.every((at) => at === plate || at.pinned !== node.pinned);
  // Each question about the order of painting is slow, and text that is plain on it needs none.
  const isBehind = () =>
    contrastOn(node, plate.backdrop.colour) >= CLEARED_AT || page.layering(plate, node, middleOf(line)) === 'behind';
  return isAlone && isBehind() ? plate.backdrop : undefined;
}

/** A calendar fills its first and last week with the days of other months, and pales them. */
function isSpareDay(page: MeasuredPage, node: Measured): boolean {
  const hasMonth = (box: Measured) =>
    inside(page, box).filter((at) => DAY.test(at.text) && contrastOn(at, at.backdrop.colour) >= CLEARED_AT).length >=
    MONTH.days;
  const around = DAY.test(node.text) ? chain(node).slice(1, MONTH.depth) : [];
  return around.some((box) => box.end - box.index <= MONTH.elements && hasMonth(box));
}

/** Nearly all else on its picture is light where it is dark, or the other way round. */
function isOddOneOut({ nodes }: MeasuredPage, node: Measured): boolean {
  const isInDark = ({ colour }: Measured) => !!colour && isDark(blend(colour, node.backdrop.colour));
  const others = nodes.filter((at) => at.lines.length && at.backdrop === node.backdrop && at !== node);
  return (
    others.filter((at) => isInDark(at) !== isInDark(node)).length >= Math.max(MOST.texts, others.length * MOST.share)
  );
}

function findInvisible(page: MeasuredPage): Fault[] {
  const screen = screenOf(page);
  const contrastOver = memoize((backdrop: Backdrop) =>
    memoize((colour: Rgba) => contrastOf(blend(colour, backdrop.colour), backdrop.colour)),
  );
  const counts = new Map<string, number>();
  const faults: Fault[] = [];
  let unknown = 0;
  for (const node of page.nodes) {
    const { colour } = node;
    if (!colour?.[3] || node.opacity < FADED || node.distorted) continue;
    const plate = node.pinned && node.lines[0] && plateUnder(page, node, ink(node.lines[0]));
    const [backdrop, painters] = [plate ?? node.backdrop, plate ? [] : (paintersOverText(page).get(node) ?? [])];
    const isFaint = contrastOver(backdrop)(colour) < MIN_CONTRAST;
    const layer = painters.length ? layerOf(node) : undefined;
    const isOutside = (painter: Measured) => layer !== undefined && !holds(layer, painter);
    if (!isFaint && !backdrop.pictured && painters.every(({ painter }) => isOutside(painter))) continue;

    const typed = node.role === 'field' ? node.live.typed : undefined;
    const [whole] = typed && !typed.isPlaceholder ? [typed.rect] : node.lines;
    if (
      !whole ||
      heightOf(whole) > LINE.most ||
      heightOf(whole) < LINE.least ||
      !READABLE.test(typed?.text ?? node.text) ||
      NOUGHT.test(node.text) ||
      isSpareDay(page, node)
    )
      continue;
    const line = intersect(ink(whole), node.innerClip.rect);
    // Text that is mostly cut away, or behind a modal, is not being read.
    if (areaOf(line) < areaOf(ink(whole)) / 2 || isBehindModal(page, node)) continue;
    const layers = plate ? [] : paintersOnLayer(page, node);
    // Colours decide only where nothing but plain backgrounds lies behind. Elsewhere the picture does, if it is at hand.
    const isKnown = isFaint && !layers.length && !backdrop.pictured;
    const scroller = node.innerClip.scroller?.rect ?? screen;
    if (!isKnown && (overhang(line, intersect(screen, scroller)) > 0 || ++unknown > MAX_UNKNOWN)) continue;
    // A spoiler has its own text's colour as its background.
    if (node.live.muted || (node.inline && node.solid && !node.role && contrastOver(backdrop)(colour) === 1)) continue;
    // What covers text makes it a fault of another kind, and a gradient over it is the fading end of a list.
    const mayCover = ({ painter, shared }: (typeof layers)[number]) => {
      if (painter.pinned !== node.pinned || painter.clip.scroller !== node.clip.scroller) return true;
      const layering = page.layering(painter, node, middleOf(shared)) ?? 'hides';
      return (
        layering === 'hides' || (layering === 'tints' && painter.live.css('background-image').includes('gradient'))
      );
    };
    if (layers.some(mayCover)) continue;

    const cause = inkOn(page, node, colour, backdrop);
    const count = (counts.get(cause) ?? 0) + 1;
    counts.set(cause, count);
    if (isKnown && count > MAX_PER_CAUSE) continue;
    const drawnAs = toHex(blend(colour, backdrop.colour));
    const detail = isKnown
      ? `its text is ${drawnAs} on ${toHex(backdrop.colour)}${wrongThemeAround(page, node) ? ', from a syntax theme for another background' : ''}`
      : `its text is ${drawnAs}, and so is what is painted behind it`;
    const other = backdrop.owner !== node && backdrop.owner?.parent ? backdrop.owner : undefined;
    faults.push({
      node,
      other,
      detail,
      size: areaOf(line),
      cause,
      patch: {
        box: toBox(line),
        worthScrolling: isKnown,
        ...(isKnown
          ? { isOnVivid: chromaOf(backdrop.colour) >= VIVID.chroma }
          : { ink: colour, isOddOneOut: isOddOneOut(page, node) }),
      },
    });
  }
  return faults.map((fault) => {
    const more = fault.patch?.worthScrolling ? (counts.get(fault.cause ?? '') ?? 1) - 1 : 0;
    return { ...fault, detail: fault.detail + andMoreTexts(more, 'on that background too') };
  });
}

/** A button or link that has one icon for its label. */
function judgeIconLabel(page: MeasuredPage, control: Measured): Fault | undefined {
  const icon = page.nodes[control.end - 1] ?? control;
  const { opacity, rect } = icon;
  // Its own background picture may be the icon.
  const { backdrop } = icon.backdrop.pictured && icon.live.backgroundIconColour ? (icon.parent ?? icon) : icon;
  const isAlone = control.end - control.index === chain(icon, control).length + 1;
  if (!isAlone || backdrop.pictured || opacity < FADED || isEmpty(rect) || overhang(rect, icon.clip.rect) > 0)
    return undefined;
  // With no background of its own it may lie on a picture that is not its ancestor's.
  const hasOwnBackground = backdrop.owner?.solid && holds(control, backdrop.owner);
  const colour = (hasOwnBackground ? icon.live.iconColour : undefined) ?? icon.live.backgroundIconColour;
  if (!colour?.[3] || (icon.live.muted && control.live.muted)) return undefined;
  const drawnAs = blend(colour, backdrop.colour);
  if (contrastOf(drawnAs, backdrop.colour) >= MIN_ICON_CONTRAST) return undefined;
  return {
    node: control,
    detail: `its only label is an icon, which is ${toHex(drawnAs)} on ${toHex(backdrop.colour)}`,
    size: areaOf(rect),
    cause: `icon ${colour.join()} ${control.name}`,
    patch: { box: toBox(rect), worthScrolling: true },
  };
}

function findInvisibleIcons(page: MeasuredPage): Fault[] {
  return page.nodes
    .filter((node) => (node.role === 'button' || node.role === 'link') && !node.hasText)
    .filter((node) => !isBehindModal(page, node))
    .slice(0, MAX_ICONS)
    .flatMap((control) => judgeIconLabel(page, control) ?? []);
}

const mayBeGlyph = ({ tag, hasContent }: Measured) => !hasContent && (tag === 'i' || tag === 'span');

/** An icon in a control, on whatever lies behind that. An unticked box hides its tick like this. */
function judgeIcon(page: MeasuredPage, icon: Measured): Fault | undefined {
  const { backdrop, rect } = icon;
  if ((icon.tag === 'svg' && !isIcon(icon)) || backdrop.pictured || icon.opacity < FADED || !isWhole(icon))
    return undefined;
  const control = chain(icon).slice(0, ICON_DEPTH).find(isControl);
  const colour = control && !control.cover ? inkOfIcon(icon) : undefined;
  const drawnAs = colour?.[3] ? blend(colour, backdrop.colour) : undefined;
  if (!control || !colour || !drawnAs || contrastOf(drawnAs, backdrop.colour) >= MIN_SIDE_ICON_CONTRAST)
    return undefined;
  if (!icon.live.iconColour || control.live.muted || isBehindModal(page, icon)) return undefined;
  return {
    node: icon,
    detail: `its icon is ${toHex(drawnAs)} on ${toHex(backdrop.colour)}`,
    remedies: () =>
      icon.tag !== 'svg' || icon.live.css('fill') === 'none'
        ? []
        : [add(icon, { fill: 'currentColor' }, 'does not take the colour of its text')],
    size: areaOf(rect),
    cause: `icon ${colour.join()} ${control.name}`,
    patch: { box: toBox(rect), worthScrolling: true },
  };
}

/** The axes of a chart, or the labels of a diagram, which have kept the other theme's colour. */
function judgeLabels(page: MeasuredPage, svg: Measured): Fault | undefined {
  const { backdrop } = svg;
  if (isIcon(svg) || backdrop.pictured || svg.opacity < FADED || svg.distorted) return undefined;
  const [first, ...more] = labelsOn(svg).filter(
    ({ rect, text, behind }) =>
      contrastOf(text, behind) < MIN_CONTRAST && heightOf(rect) >= LINE.least && heightOf(rect) <= LINE.most,
  );
  if (!first || isBehindModal(page, svg)) return undefined;
  const colours = `${toHex(first.text)} on ${toHex(first.behind)}`;
  return {
    node: svg,
    detail: `a label in it has a fill of ${colours}${andMoreTexts(more.length, 'in it too')}`,
    size: areaOf(first.rect),
    patch: { box: toBox(first.rect), worthScrolling: true },
  };
}

/** A placeholder that has kept the other theme's colour. One under a floating label is hidden on purpose. */
function judgePlaceholder(page: MeasuredPage, field: Measured): Fault[] {
  const { backdrop, parent } = field;
  const typed = field.role === 'field' && !backdrop.pictured && field.opacity >= FADED ? field.live.typed : undefined;
  if (!typed?.isPlaceholder || !READABLE.test(typed.text) || !isWhole(field)) return [];
  const drawnAs = blend(typed.colour, backdrop.colour);
  if (contrastOf(drawnAs, backdrop.colour) >= CONDEMNED_BELOW || field.live.muted || isBehindModal(page, field))
    return [];
  if (parent?.children.some((at) => at.hasText && !isEmpty(intersect(at.rect, field.rect)))) return [];
  const detail = `its ::placeholder is ${toHex(drawnAs)} on ${toHex(backdrop.colour)}`;
  return [{ node: field, detail, size: areaOf(typed.rect), patch: { box: toBox(typed.rect), worthScrolling: true } }];
}

/** The list of a native select, which no picture shows. */
function judgeOptions(node: Measured): Fault[] {
  const { text, behind } = (node.tag === 'select' && node.live.optionColours) || {};
  if (!text?.[3] || !behind || contrastOf(blend(text, behind), behind) >= MIN_CONTRAST) return [];
  const detail = `its options are ${toHex(blend(text, behind))} on ${toHex(behind)}, in the list that opens outside the picture`;
  const set = { 'background-color': toHex(node.backdrop.colour) };
  const remedies = () => [add(node, set, 'has no solid background for its list to take')];
  return [{ node, detail, size: areaOf(node.rect), remedies }];
}

/** Text that is meant to be read and has, near enough, the colour of what is behind it. */
export const invisibleText = defineRule({
  kind: 'invisible-text',
  category: 'layout',
  scope: 'element',
  variesWithWidth: false,
  find: (page) => [
    ...findInvisible(page),
    ...findInvisibleIcons(page),
    ...page.nodes
      .filter(({ tag }) => tag === 'svg')
      .slice(0, MAX_ICONS)
      .flatMap((svg) => judgeIcon(page, svg) ?? judgeLabels(page, svg) ?? []),
    ...page.nodes
      .filter(mayBeGlyph)
      .slice(0, MAX_ICONS)
      .flatMap((glyph) => judgeIcon(page, glyph) ?? []),
    ...page.nodes.flatMap(judgeOptions),
    ...page.nodes.flatMap((node) => judgePlaceholder(page, node)),
  ],
  remedies: recolour,
  // Only pixels show a pseudo-element, an outline or a blend mode.
  async confirm({ patch }, witness) {
    if (!patch) return true;
    // The pixels are then the overlay's.
    if (witness.showsOverlay) return false;
    const isSuspect = patch.worthScrolling || patch.isOddOneOut;
    const limit = patch.isOnVivid ? VIVID.clearedAt : isSuspect ? CLEARED_AT : CONDEMNED_BELOW;
    return ((await witness.contrastInPatch()) ?? Infinity) < limit;
  },
});
