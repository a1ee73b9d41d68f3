import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, isControl, isOutOfFlow } from '../../layout/tree.js';
import {
  blend,
  channelGap,
  chromaOf,
  FAINT,
  isDark,
  luminanceRatio,
  type Rgb,
  seenRatio,
  toHex,
} from '../../util/colour.js';
import { heightOf, isEmpty, toBox, widthOf } from '../../util/geometry.js';
import { isWhole } from '../controls.js';
import { inkOfIcon } from '../extents.js';
import { recolour } from '../fixes/remedies/colour.js';
import { inkOn, labelsOn, paintersOnLayer } from '../painters.js';
import { defineRule, type Fault } from '../rule.js';

/** From the last ratio a thing is plain. Under the first it is too pale for an edit to have meant it. */
const [PALE, PLAIN] = [2.7, 3];

const MAX_ICON = 48;
const LINK_BLUE = '#0000ee';
/** A font's icons are solid shapes, which are seen at less contrast than an SVG's thin lines. */
const FAINT_GLYPH = 1.6;
/** From this ratio, an icon in a vivid colour is seen on any grey. */
const VIVID_ICON = 2;
/** Of 255. Two backgrounds that differ by no more look the same. */
const UNSEEN = 2;

/** Of 255. Orange on white is told apart by its hue, where two greys are not. */
const HUE_APART = 60;

const spread = (channels: readonly number[]) => Math.max(...channels) - Math.min(...channels);

/** A grey has no hue to be told by, but white on a bright colour is a common design. */
const differsInHue = (text: Rgb, behind: Rgb) =>
  spread(text.map((channel, at) => channel - (behind[at] ?? 0))) > HUE_APART &&
  (chromaOf(text) > HUE_APART || Math.min(...text) > 255 - HUE_APART);

/** An icon font's word, which is hidden from screen readers and yet meant to be seen. */
const isGlyph = ({ live }: Measured) => /icon|symbol/i.test(live.css('font-family'));

function judgeNode(page: MeasuredPage, node: Measured): Fault | undefined {
  const isText = node.lines.length > 0 || (node.role === 'field' && node.live.takesText);
  const isIcon = !isText && widthOf(node.rect) <= MAX_ICON && !isEmpty(node.rect);
  const colour = isText ? node.colour : isIcon ? inkOfIcon(node) : undefined;
  if (!colour?.[3]) return undefined;
  const { backdrop } = node;
  const drawnAs = blend(colour, backdrop.colour, node.opacity / (backdrop.owner?.opacity ?? 1));
  const ratio = luminanceRatio(drawnAs, backdrop.colour);
  const isKnown = () =>
    !backdrop.pictured &&
    !paintersOnLayer(page, node).length &&
    isWhole(node) &&
    !chain(node, backdrop.owner).some((at) => isOutOfFlow(at) || at.live.hasPseudoLayer);
  // A dark theme may invert its colours by a filter.
  if (ratio >= PLAIN || chain(node, backdrop.owner).some(({ live }) => live.css('filter') !== 'none')) return undefined;
  const isDisabled = () => chain(node).find(isControl)?.live.muted ?? false;
  const seen = seenRatio(drawnAs, backdrop.colour);
  // On a dark ground, a hue does little for a text that is dim.
  const isLostInDark = isDark(backdrop.colour) && (isDark(drawnAs) || (!isIcon && seen < FAINT));
  const isMild =
    seen >= (!isIcon ? PALE : node.tag === 'svg' ? FAINT : FAINT_GLYPH) ||
    (isIcon && ratio >= VIVID_ICON && chromaOf(drawnAs) > HUE_APART) ||
    (differsInHue(drawnAs, backdrop.colour) && !isLostInDark) ||
    !isKnown() ||
    isDisabled() ||
    (!isIcon && node.live.muted && !isGlyph(node));
  // Nobody chose the browser's own blue for a dark page.
  const isPlain = !isMild && !isIcon && toHex(drawnAs) === LINK_BLUE && isDark(backdrop.colour);
  const detail = `its ${isIcon ? 'icon' : 'text'} is ${isPlain ? "the browser's link colour" : 'now'} ${toHex(drawnAs)} on ${toHex(backdrop.colour)}, a contrast of ${ratio.toFixed(1)} to 1`;
  const patch = isIcon ? undefined : { box: toBox(node.rect), worthScrolling: true };
  return {
    node,
    detail,
    size: 1 / ratio,
    onlyIfPassing: !isPlain || undefined,
    edition: isIcon && node.tag !== 'svg' ? 12 : node.role === 'field' ? 2 : 1,
    needsSameWidth: !isPlain && Math.max(seen, ratio) >= FAINT,
    isMild,
    // A faint icon beside a label takes nothing from it.
    isSlight: isIcon && (chain(node).find(isControl) ?? node.parent)?.hasText,
    patch,
    cause: inkOn(page, node, colour, backdrop),
  };
}

/** The palest label of a chart or a diagram. */
function judgeLabels(svg: Measured): Fault | undefined {
  if (svg.tag !== 'svg' || widthOf(svg.rect) <= MAX_ICON || svg.backdrop.pictured || svg.distorted) return undefined;
  const [palest] = labelsOn(svg).sort((a, b) => luminanceRatio(a.text, a.behind) - luminanceRatio(b.text, b.behind));
  const ratio = palest ? luminanceRatio(palest.text, palest.behind) : Infinity;
  if (!palest || ratio >= PLAIN || chain(svg).some(({ live }) => live.css('filter') !== 'none')) return undefined;
  const { text, behind } = palest;
  return {
    node: svg,
    detail: `a label in it is now ${toHex(text)} on ${toHex(behind)}, a contrast of ${ratio.toFixed(1)} to 1`,
    size: 1 / ratio,
    onlyIfPassing: true,
    edition: 12,
    isMild: ratio >= FAINT || differsInHue(text, behind),
  };
}

/** A field, a card or a badge that has the colour of what is around it, and no line or shadow to show where it ends. */
function judgeBox(node: Measured): Fault | undefined {
  const { parent, backdrop } = node;
  const isField = node.role === 'field';
  // A button may be a ghost, and the browser draws a tick box whatever its styles are.
  if (
    !parent ||
    (node.tag === 'input' && isField && !node.live.takesText) ||
    (!isField && (!node.filled || isControl(node))) ||
    node.shadowed ||
    backdrop.pictured ||
    isEmpty(node.rect)
  )
    return undefined;
  const around = parent.backdrop.colour;
  const blendsIn = (colour: Rgb) => channelGap(colour, around) <= UNSEEN;
  if (!blendsIn(backdrop.colour) || !isWhole(node) || isOutOfFlow(node) || (!isField && !node.live.radius('top-left')))
    return undefined;
  const border = node.live.border('bottom');
  if (border && !blendsIn(blend(border.colour, around))) return undefined;
  const detail = `its box can no longer be told from the ${toHex(around)} around it`;
  return {
    node,
    detail,
    size: 0,
    onlyIfPassing: true,
    // A dark theme may well flatten a card or a strip.
    needsSameWidth: !isField,
    edition: 8,
    isMild: chain(parent)
      .slice(0, 3)
      .some((at) => at.edged && heightOf(at.rect) < 2 * heightOf(node.rect)),
  };
}

/** Text or an icon that was plain, and is now faint. */
export const lostContrast = defineRule({
  kind: 'lost-contrast',
  category: 'polish',
  scope: 'element',
  variesWithWidth: false,

  find: (page) => page.nodes.flatMap((node) => judgeNode(page, node) ?? judgeLabels(node) ?? judgeBox(node) ?? []),
  remedies: (fault, page) => (fault.cause ? recolour(fault, page) : []),
});
