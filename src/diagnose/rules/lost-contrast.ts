import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, isControl, isOutOfFlow } from '../../layout/tree.js';
import { blend, luminanceRatio, type Rgb, toHex } from '../../util/colour.js';
import { isEmpty, toBox, widthOf } from '../../util/geometry.js';
import { isWhole } from '../controls.js';
import { recolour } from '../fixes/remedies/colour.js';
import { inkOn, paintersOverText } from '../painters.js';
import { defineRule, type Fault } from '../rule.js';

/** Under the first ratio a thing is faint, and from the second it is plain. */
const [FAINT, PLAIN] = [2.2, 3];
const MAX_ICON = 48;

/** Of 255. Orange on white is told apart by its hue, where two greys are not. */
const HUE_APART = 60;

const spread = (channels: number[]) => Math.max(...channels) - Math.min(...channels);

/** A grey has no hue to be told by, but white on a bright colour is a common design. */
const differsInHue = (text: Rgb, behind: Rgb) =>
  spread(text.map((channel, at) => channel - (behind[at] ?? 0))) > HUE_APART &&
  (spread([...text]) > HUE_APART || Math.min(...text) > 255 - HUE_APART);

function judgeNode(page: MeasuredPage, node: Measured): Fault | undefined {
  const isIcon = node.tag === 'svg' && widthOf(node.rect) <= MAX_ICON && !isEmpty(node.rect);
  const colour = isIcon ? node.live.strokeColour : node.lines.length ? node.colour : undefined;
  if (!colour?.[3]) return undefined;
  const { backdrop } = node;
  const drawnAs = blend(colour, backdrop.colour, node.opacity / (backdrop.owner?.opacity ?? 1));
  const ratio = luminanceRatio(drawnAs, backdrop.colour);
  const isKnown = () =>
    !backdrop.pictured &&
    !paintersOverText(page).has(node) &&
    isWhole(node) &&
    !chain(node, backdrop.owner).some(isOutOfFlow);
  if (ratio >= PLAIN) return undefined;
  const isDisabled = () => chain(node).find(isControl)?.live.muted ?? false;
  const isMild =
    ratio >= FAINT ||
    differsInHue(drawnAs, backdrop.colour) ||
    !isKnown() ||
    isDisabled() ||
    (!isIcon && node.live.muted);
  const detail = `its ${isIcon ? 'icon' : 'text'} is now ${toHex(drawnAs)} on ${toHex(backdrop.colour)}, a contrast of ${ratio.toFixed(1)} to 1`;
  const patch = isIcon ? undefined : { box: toBox(node.rect), worthScrolling: true };
  return { node, detail, size: 1 / ratio, onlyIfPassing: true, isMild, patch, cause: inkOn(colour, backdrop) };
}

/** Text or an icon that was plain, and is now faint. */
export const lostContrast = defineRule({
  kind: 'lost-contrast',
  category: 'polish',
  scope: 'element',
  variesWithWidth: false,

  find: (page) => page.nodes.flatMap((node) => judgeNode(page, node) ?? []),
  remedies: recolour,
});
