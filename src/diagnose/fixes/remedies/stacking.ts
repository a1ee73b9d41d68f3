// For what lies under something else.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { branch, chain, holds, isOutOfFlow, levelOf, sameBox } from '../../../layout/tree.js';
import { heightOf } from '../../../util/geometry.js';
import { barEdge, barsOf, fillsScreen, isBackdrop, isInDialog, popupAround } from '../../layers.js';
import type { Fault } from '../../rule.js';
import { add, inside, isSet, type Remedy, replace, undo, wholePx } from '../remedy.js';
import { fill } from './colour.js';

/** Beside a z-index, each of these makes a stacking context. */
const STACKS = ['transform', 'translate', 'scale', 'rotate', 'filter', 'backdrop-filter'];

/** Less room than this, in px, was not kept for a bar. */
const MIN_BAR = 40;

const hasLevel = (node: Measured) =>
  isSet(node, 'z-index') && (node.position !== 'static' || /flex|grid/.test(node.parent?.display ?? ''));
const stacks = (node: Measured) =>
  hasLevel(node) ||
  node.pinned === node ||
  node.live.css('opacity') !== '1' ||
  node.live.css('isolation') === 'isolate' ||
  STACKS.some((name) => isSet(node, name));

/** The z-index with which a node meets another. */
export function levelAgainst(node: Measured, other: Measured): number {
  const context = branch(node, other).findLast(stacks);
  return context ? levelOf(context) : 0;
}

const barAround = (page: MeasuredPage, node: Measured) => barsOf(page).find((bar) => holds(bar, node));

export const layerAround = (page: MeasuredPage, node: Measured): Measured | undefined =>
  popupAround(page, node) ?? barAround(page, node);

function raiseTo(page: MeasuredPage, lower: Measured, upper: Measured, level: string): Remedy[] {
  const layer = layerAround(page, lower) ?? (lower.live.hasFocus ? lower.pinned : undefined);
  const path = branch(lower, upper);
  const hasSurface = path.some(({ solid }) => solid) && upper.role !== 'media';
  if (!layer && ((upper.hasContent && !hasSurface) || upper.pinned === upper)) return [];
  // Only the outermost context competes.
  const context = path.findLast(stacks);
  if (context) {
    // A script moves a popup by the box around it.
    const isItsPlacer = !!layer && isOutOfFlow(context) && (context.moving || sameBox(context, layer));
    const isTrap = !!layer && !holds(layer, context) && !isItsPlacer;
    const because = isTrap ? 'is a stacking context, so a z-index inside it counts only there' : undefined;
    const position = context.position === 'static' ? { position: 'relative' } : undefined;
    const lifted = hasLevel(context)
      ? replace(context, 'z-index', level)
      : add(context, { ...position, 'z-index': level }, 'has no z-index to lift it');
    // A blur or a shadow was put there to be seen.
    const freed = isTrap ? undo(context, 'z-index', ...STACKS.filter((name) => !name.endsWith('filter'))) : [];
    return [...freed, lifted].map((remedy) => ({ ...remedy, because: because ?? remedy.because }));
  }
  // An ancestor's own layer covers all that the ancestor holds.
  const card = holds(upper, lower) ? undefined : path.findLast(({ filled }) => filled);
  const surface = layer && path.includes(layer) ? layer : (card ?? path.at(-1));
  if (!surface) return [];
  if (surface.position !== 'static') return [add(surface, { 'z-index': level }, 'has no z-index to lift it')];
  const because = 'is not positioned, so whatever is gets painted over it';
  return [
    add(surface, { position: 'relative' }, because),
    add(surface, { position: 'relative', 'z-index': level }, because),
  ];
}

/** Paints what is covered over its cover. That repairs a menu, a bar, a card or content under a decoration, and nothing else. */
export function raise({ node, other }: Pick<Fault, 'node' | 'other'>, page: MeasuredPage): Remedy[] {
  // A backdrop is meant to cover the page, and all but its own dialog.
  if (!other || (!popupAround(page, node) && branch(other, node).some((at) => at.filled && isBackdrop(page, at))))
    return [];
  // A side bar starts under the header, which it would hide.
  const isInBarAt = (edge: string, at: Measured) =>
    barsOf(page).some((bar) => holds(bar, at) && barEdge(page, bar) === edge);
  if (!popupAround(page, node) && isInBarAt('side', node) && isInBarAt('top', other)) return [];
  // A bar meets all of the page as it scrolls.
  const rivals = node.pinned ? page.nodes.filter((at) => !at.pinned && at.position !== 'static') : [];
  // A dialog that clears what covers it may still lie under its own backdrop.
  if (isInDialog(node))
    rivals.push(...page.nodes.filter((at) => at.filled && isBackdrop(page, at) && !holds(at, node)));
  const highest = rivals.reduce((most, at) => Math.max(most, levelOf(at)), levelAgainst(node.cover ?? other, node));
  return [...containLevels(page, node, other), ...raiseTo(page, node, other, String(highest + 1))];
}

/** A z-index that was meant for its own neighbours has reached past an open popup. */
function containLevels(page: MeasuredPage, lower: Measured, upper: Measured): Remedy[] {
  const path = branch(upper, lower);
  if (!popupAround(page, lower) || path.some(stacks) || !inside(page, upper).some(hasLevel)) return [];
  return [
    add(upper, { isolation: 'isolate' }, 'is no stacking context, so a z-index inside it counts for the whole page'),
  ];
}

/** An unseen layer need not take clicks. One that dims the screen would go on dimming it, and an empty list or a label is there to be used. */
export const letClicksThrough = ({ other }: Fault, page: MeasuredPage): Remedy[] =>
  other &&
  !/^(ul|ol|label)$/.test(other.tag) &&
  !other.hasContent &&
  !other.hasControl &&
  !other.solid &&
  !(other.filled && fillsScreen(page, other))
    ? [add(other, { 'pointer-events': 'none' }, 'takes the clicks, although it is no control')]
    : [];

/** Starts the content where a header or a sidebar ends. */
export function makeRoomForBar({ node, other }: Fault, page: MeasuredPage): Remedy[] {
  const [bar, content] = [other && barAround(page, other), node];
  const edge = bar && barEdge(page, bar);
  if (!bar || !edge || holds(bar, content) || chain(content).some(isOutOfFlow)) return [];
  const side = edge === 'side' ? (page.rightToLeft ? 'right' : 'left') : edge;
  const top = bar.pinned ? page.scrollRoom.up : 0;
  const room = {
    top: bar.rect.bottom - top,
    bottom: heightOf(bar.rect),
    left: bar.rect.right,
    right: page.width - bar.rect.left,
  }[side];
  const holders = chain(content).reverse();
  // Room that was kept, but too little, is the likelier place.
  const kept = holders.flatMap((at) =>
    [`padding-${side}`, `margin-${side}`]
      .filter((name) => parseFloat(at.live.css(name)) >= MIN_BAR)
      .filter((name) => parseFloat(at.live.css(name)) < room)
      .map((name) => ({
        ...replace(at, name, wholePx(room)),
        because: `keeps less room than the ${wholePx(room)} that the bar takes`,
      })),
  );
  // Padding at the end of a box of a fixed height lies wherever that ends, and not after the content.
  const outgrown =
    edge === 'bottom'
      ? holders.findLast((at) => isSet(at, 'height') && at.rect.bottom < content.rect.bottom)
      : undefined;
  const outermost =
    edge === 'side' ? branch(content, bar).at(-1) : holders[outgrown ? holders.indexOf(outgrown) + 1 : 0];
  const name = `${edge === 'side' ? 'margin' : 'padding'}-${side}`;
  const because = 'keeps no room for the bar, which is out of the flow';
  return [...kept, ...(outermost ? [add(outermost, { [name]: wholePx(room) }, because)] : [])];
}

/** A bar that has grown because its items are stacked. */
export function flattenBar({ other }: Fault, page: MeasuredPage): Remedy[] {
  const bar = other && barAround(page, other);
  if (!bar || barEdge(page, bar) !== 'top') return [];
  return page.nodes
    .slice(bar.index, bar.end)
    .filter((at) => at.display.includes('flex') && at.children.length > 1 && at.live.css('flex-direction') === 'column')
    .slice(0, 2)
    .map((at) => replace(at, 'flex-direction', 'row'));
}

/** A bar or a menu that lets the page show through its own text. */
export function fillLayers({ node, other }: Fault, page: MeasuredPage): Remedy[] {
  const layers = [node, other].flatMap((at) => (at && layerAround(page, at)) ?? []);
  return layers.filter((layer) => !layer.solid && layer.hasText).map((layer) => fill(page, layer));
}
