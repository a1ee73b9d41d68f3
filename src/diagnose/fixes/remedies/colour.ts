// For text that has the colour of what is behind it.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { chain, contrastOn, holds, isControl, isMostlyDark, isOutOfFlow, perPage } from '../../../layout/tree.js';
import {
  blend,
  chromaOf,
  isAccent,
  isDark,
  luminance,
  luminanceRatio,
  type Rgb,
  SHADE,
  toHex,
} from '../../../util/colour.js';
import { areaOf } from '../../../util/geometry.js';
import { groupBy } from '../../../util/group-by.js';
import { isIcon } from '../../extents.js';
import type { Fault } from '../../rule.js';
import { wrongThemeAround } from '../../syntax-theme.js';
import { add, originOf, type Remedy, replace } from '../remedy.js';
import { darkTwin } from './dark-twin.js';

/** WCAG's least contrast for body text. */
const READABLE = 4.5;
/** Text under this ratio was not chosen for the background that it is on. */
const PALE = 2.5;
/** Text under this ratio was meant for the other theme. */
const QUIET = 1.3;
/** A dark sidebar may hold a few things with a background of their own. */
const MOSTLY = 0.7;
/** So many steps lie between a colour and white or black. */
const TINTS = 10;
const MAX_TEXTS = 50;
/** So few texts are a logo or a label, and not what a surface holds. */
const LOGO_TEXTS = 2;
const MAX_SELECTORS = 4;
const FALLBACKS: Rgb[] = [
  [17, 17, 17],
  [255, 255, 255],
];

const commonestFirst = (colours: Rgb[]) =>
  [...groupBy(colours, toHex).values()].sort((a, b) => b.length - a.length).map(([colour]) => colour);

/** The page's own colours, so that a fix looks as if it belonged. */
const paletteOf = perPage(({ nodes }) => ({
  text: commonestFirst(
    nodes.flatMap(({ colour, text }) => (text && colour?.[3] === 1 ? [blend(colour, [0, 0, 0])] : [])),
  ),
  fill: commonestFirst(nodes.flatMap(({ solid, backdrop }) => (solid && !backdrop.pictured ? [backdrop.colour] : []))),
}));

const textsIn = ({ nodes }: MeasuredPage, { index, end }: Measured) =>
  nodes.slice(index, end).filter(({ text, colour }) => text && colour);

/** A background on which all the text that lies directly on `surface` can be read. */
export function fill(
  page: MeasuredPage,
  surface: Measured,
  texts = textsIn(page, surface).filter(({ backdrop }) => backdrop === surface.backdrop),
): Remedy {
  const readableOn = (colour: Rgb) => texts.filter((text) => contrastOn(text, colour) >= READABLE).length;
  // A bar or a menu takes the page's own background, if its text was chosen for that.
  const behind = surface.backdrop.colour;
  const isLayer = !surface.filled && (surface.pinned === surface || isOutOfFlow(surface));
  const [best = behind] = [...paletteOf(page).fill, ...FALLBACKS].toSorted((a, b) => readableOn(b) - readableOn(a));
  const value = toHex(isLayer && texts.every((text) => contrastOn(text, behind) >= PALE) ? behind : best);
  return surface.filled
    ? replace(surface, 'background-color', value)
    : add(surface, { 'background-color': value }, 'has no background of its own');
}

/** The boxes around `node` whose text was all coloured for a background that they do not have, innermost first. */
function bareBoxes(page: MeasuredPage, node: Measured): Measured[] {
  const { backdrop } = node;
  const isBare = (box: Measured) => {
    const all = textsIn(page, box);
    const pale = all.filter((text) => text.backdrop === backdrop && contrastOn(text, backdrop.colour) < PALE);
    return pale.length >= all.length * MOSTLY;
  };
  return chain(node, backdrop.owner).filter((box) => box.parent && !box.inline && isBare(box));
}

/** A grey that was chosen for this light background, and is only too pale. */
function isMeantQuiet(node: Measured): boolean {
  const behind = node.backdrop.colour;
  const text = blend(node.colour ?? [0, 0, 0, 0], behind);
  return !isDark(behind) && luminance(text) < luminance(behind) && contrastOn(node, behind) >= QUIET;
}

/** The red of an error, or the colour of a name, says something. It is paled or deepened until it can be read, which no theme has a name for. */
function keepingHue(node: Measured, own: Rgb): Remedy[] {
  const behind = node.backdrop.colour;
  const [red, green, blue] = isDark(behind) ? [255, 255, 255] : [0, 0, 0];
  const shades = Array.from({ length: TINTS }, (_, step) => blend([red, green, blue, step / TINTS], own));
  const shade = shades.find((at) => luminanceRatio(at, behind) >= READABLE) ?? own;
  return [{ ...replace(originOf(node, 'color'), 'color', toHex(shade)), isMeasured: true }];
}

function repaint(page: MeasuredPage, node: Measured): Remedy[] {
  const { backdrop } = node;
  const { owner } = backdrop;
  const origin = originOf(node, 'color');
  const own = blend(node.colour ?? [0, 0, 0, 0], backdrop.colour);
  const isLink = chain(node).some(({ role }) => role === 'link');
  if (isAccent(own) && chromaOf(backdrop.colour) < SHADE && !isLink)
    return [...darkTwin(page, origin, 'color'), ...keepingHue(node, own)];
  // What it would inherit comes first, and then the theme's own choice for this background.
  const inherited = origin.parent?.backdrop === backdrop ? [blend(origin.parent.live.textColour, backdrop.colour)] : [];
  const onSame = page.nodes.flatMap((at) =>
    at.text && at.colour?.[3] === 1 && toHex(at.backdrop.colour) === toHex(backdrop.colour)
      ? [blend(at.colour, [0, 0, 0])]
      : [],
  );
  const contrast = (at: Rgb) => luminanceRatio(at, backdrop.colour);
  const readable = [...inherited, ...commonestFirst(onSame), ...paletteOf(page).text, ...FALLBACKS].filter(
    (at) => contrast(at) >= READABLE && !isAccent(at),
  );
  const [colour] = isMeantQuiet(node) ? readable.toSorted((a, b) => contrast(a) - contrast(b)) : readable;
  const set = { color: toHex(colour ?? [0, 0, 0]) };
  const blames = { node: origin, property: 'color' };
  const because = 'has a background but no text colour of its own, so it inherits one that was meant for another';
  const sameColour = page.nodes.filter((at) => at.text && at.backdrop === backdrop && at.colour === node.colour);
  const origins = groupBy(
    sameColour.slice(0, MAX_TEXTS).map((at) => originOf(at, 'color')),
    ({ name }) => name,
  );
  const also = [...origins.values()].map(([first]) => first).filter(({ name }) => name !== origin.name);
  const holder = chain(node).find((at) => sameColour.every((text) => holds(at, text)));
  return [
    ...darkTwin(page, origin, 'color'),
    owner && !holds(owner, origin) ? { node: owner, set, blames, because } : { node: origin, set, blames },
    ...(origin.parent &&
    luminanceRatio(blend(origin.parent.live.textColour, backdrop.colour), backdrop.colour) >= READABLE
      ? [replace(origin, 'color', 'inherit')]
      : []),
    { node: chain(node, owner?.parent).find(isControl) ?? node, set, blames },
    ...(holder && holder !== node && origin !== node ? [{ node: holder, set, blames }] : []),
    ...(also.length && also.length < MAX_SELECTORS ? [{ node: origin, also, set, blames }] : []),
  ];
}

/** A pale surface in a dark theme is wrong, whatever its text. In a light theme a dark one is often meant. */
function blendBack(page: MeasuredPage, surface?: Measured): Remedy[] {
  const around = surface?.parent?.backdrop.colour;
  if (!surface?.solid || !around || chromaOf(surface.backdrop.colour) >= SHADE) return [];
  // A dialog's text may outnumber the page's.
  const isDarkTheme = isMostlyDark(page) || (page.wantsDark && paletteOf(page).fill.filter(isDark).length > 1);
  const isWrong = isDark(around) ? isDarkTheme : hasTextFor(page, surface, around);
  return isWrong && isDark(around) !== isDark(surface.backdrop.colour) ? blendIn(page, surface, around) : [];
}

/** Then it is the odd text that has the wrong colour. */
function suitsMostText(page: MeasuredPage, surface: Measured): boolean {
  const { backdrop } = surface;
  const texts = textsIn(page, surface);
  return texts.filter((text) => contrastOn(text, backdrop.colour) >= PALE).length > texts.length / 2;
}

/** Its texts were given their colours one by one, and each suits `colour` and not the surface. */
function hasTextFor(page: MeasuredPage, surface: Measured, colour: Rgb): boolean {
  const { backdrop } = surface;
  const texts = textsIn(page, surface)
    .filter((text) => isShadeOf(text.backdrop.colour, backdrop.colour))
    .slice(0, MAX_TEXTS);
  const origins = new Set(texts.map((text) => originOf(text, 'color')).filter((origin) => holds(surface, origin)));
  return origins.size > 1 && texts.every((text) => contrastOn(text, colour) > contrastOn(text, backdrop.colour));
}

/** Its colour is what it says. */
const isHighlight = ({ inline, backdrop }: Measured) => inline && chromaOf(backdrop.colour) > SHADE;

export function recolour({ node, other, patch }: Fault, page: MeasuredPage): Remedy[] {
  // A chart's labels take their fill from its script, and a list that no picture shows has no text to recolour.
  if (!patch || (node.tag === 'svg' && !isIcon(node))) return [];
  if (wrongThemeAround(page, node)) return blendBack(page, node.backdrop.owner);
  const lettered = node.hasText || node.role === 'field' ? node : (page.nodes[node.end - 1] ?? node);
  const { owner } = lettered.backdrop;
  const layer = chain(lettered, owner).findLast((box) => box.pinned === box || (box.shadowed && isOutOfFlow(box)));
  // Where only pixels showed the fault, only a solid background is known to cure it.
  if (!patch.worthScrolling) return layer && !patch.isOddOneOut ? [fill(page, layer)] : [];
  const blended = blendBack(page, other ?? owner);
  if (other && other !== owner) return [...blended, fill(page, other, [lettered])];
  const bare = bareBoxes(page, lettered);
  const surface = bare.findLast((box) => box === layer || box.shadowed) ?? bare.at(-1);
  // A card's body only fills the card, whose background it is.
  const isLining = surface && owner?.parent && surface !== layer && areaOf(surface.rect) >= areaOf(owner.rect) * MOSTLY;
  // An outlined button is meant to have no background.
  const isOutlined = (box: Measured) => isControl(box) && box.edged && !box.filled;
  const mayChange = (box: Measured) => box !== owner || !(suitsMostText(page, box) || isHighlight(box));
  // Dark text on a dark theme was left over from the light one, and wants no white box.
  const isLeftOver = page.wantsDark && isMostlyDark(page) && isDark(lettered.backdrop.colour);
  const fills = [isLining ? owner : surface, owner?.parent && owner].flatMap((box) =>
    box && !isLeftOver && !isOutlined(box) && mayChange(box) ? fill(page, box) : [],
  );
  // Texts that were each given a pale colour were written for a dark surface.
  const texts = surface ? textsIn(page, surface).slice(0, MAX_TEXTS) : [];
  const origins = new Set(texts.map((at) => originOf(at, 'color')));
  const lacksSurface = surface !== undefined && (surface === layer || (origins.size > 1 && texts.length > LOGO_TEXTS));
  return [
    ...blended,
    ...(lacksSurface ? [...fills, ...repaint(page, lettered)] : [...repaint(page, lettered), ...fills]),
  ];
}

const isShadeOf = (colour: Rgb, of: Rgb) =>
  isDark(colour) === isDark(of) && Math.abs(chromaOf(colour) - chromaOf(of)) < SHADE;

/** For a surface in the other theme's colours: one of this theme's, and a text colour to go with it. */
export function blendIn(page: MeasuredPage, node: Measured, around: Rgb): Remedy[] {
  const fits = (colour: Rgb) => isShadeOf(colour, around);
  const ofSameKind = page.nodes.filter((at) => at.solid && at.tag === node.tag).map(({ backdrop }) => backdrop.colour);
  const value = toHex([...commonestFirst(ofSameKind), around].find(fits) ?? around);
  const color = toHex(
    [...paletteOf(page).text, ...FALLBACKS].find(
      (at) => luminanceRatio(at, around) >= READABLE && chromaOf(at) < SHADE,
    ) ?? around,
  );
  const isLegible = [node, ...textsIn(page, node)].every(
    (text) => !text.colour || text.backdrop !== node.backdrop || contrastOn(text, around) >= READABLE,
  );
  const line = node.live.border('bottom');
  const [dimmed] = line && isDark(around) && !isDark(blend(line.colour, around)) ? dimLine(page, node) : [];
  const sets = [...(dimmed ? [dimmed.set] : []), {}];
  return [
    ...(isLegible ? darkTwin(page, node, 'background-color') : []),
    ...sets.map((border) => replace(node, 'background-color', value, { ...(!isLegible && { color }), ...border })),
  ];
}

/** For a line that was drawn for a white page: the colour of the dark theme's other lines. */
export function dimLine(
  { nodes }: MeasuredPage,
  node: Measured,
  property = 'border-color',
  behind = node.backdrop.colour,
): Remedy[] {
  const others = nodes
    .filter(({ edged }) => edged)
    .slice(0, MAX_TEXTS)
    .flatMap(({ live, backdrop }) => {
      const border = live.border('bottom');
      return border ? [blend(border.colour, backdrop.colour)] : [];
    });
  const [colour = blend([255, 255, 255, 0.15], behind)] = commonestFirst(others.filter((at) => isShadeOf(at, behind)));
  return [replace(node, property, toHex(colour))];
}
