// A dialog that its author gave no role is known by its looks.
import { covers, type Rect, ROUNDING, widthOf } from '../../util/geometry.js';
import { only } from '../../util/only.js';
import type { Measured, Unfinished } from '../measurements.js';
import { chain, holds, isOutOfFlow, levelOf } from '../tree.js';

const MAX_VEILS = 5;
/** A hero's tint is positioned too, but not lifted so far. */
const MIN_LAYER_LEVEL = 50;

/** The solid box that holds all of a layer's text. */
function cardIn(layer: Measured, screen: Rect): Measured | undefined {
  const parts = layer.children.filter(({ hasText }) => hasText);
  const isOfSolidParts = parts.length > 1 && parts.every(({ solid }) => solid);
  // A card that is far too wide for a phone covers it too.
  const isSheet = covers(layer.rect, screen) && widthOf(layer.rect) <= widthOf(screen) + ROUNDING;
  if ((layer.solid || isOfSolidParts) && layer.hasText && !isSheet) return layer;
  const inner = layer.lines.length ? undefined : only(parts);
  return inner && cardIn(inner, screen);
}

/** Gives that role to a card that stands alone on a layer which dims the page. */
export function markDialogs(nodes: Unfinished[], screen: Rect): void {
  const isScreen = ({ rect }: Measured) => covers(rect, screen);
  // A modal dialog may be only the layer on which its card stands.
  const layers = nodes.filter((at) => at.role === 'popup' && isScreen(at) && at.live.modal && at.live.fillAlpha < 1);
  for (const card of layers.slice(-MAX_VEILS).flatMap((layer) => cardIn(layer, screen) ?? []))
    if (!card.role) Object.assign(card, { role: 'popup', isBareDialog: true });
  const isOnLayer = (at: Measured) =>
    at.pinned?.position === 'fixed'
      ? isOutOfFlow(at) || (at.parent === at.pinned && !at.hasContent)
      : at.position === 'absolute' && at.hasControl && levelOf(at) >= MIN_LAYER_LEVEL;
  const veils = nodes.filter((at) => at.filled && isOnLayer(at) && isScreen(at));
  for (const veil of veils.slice(-MAX_VEILS).filter(({ live, opacity }) => live.fillAlpha * opacity < 1)) {
    const layer = chain(veil).findLast((at) => at.position === 'fixed' && isScreen(at)) ?? veil;
    const siblings = layer.parent?.children ?? [];
    const beside = [1, -1].flatMap((step) => siblings[siblings.indexOf(layer) + step] ?? []);
    // Bootstrap appends its backdrop to the body, wherever the dialog's own layer stands.
    const isOver = (at: Measured) =>
      at.hasControl && isScreen(at) && levelOf(at) > levelOf(layer) && at.live.css('pointer-events') !== 'none';
    const isFixed = (at: Measured) => at.position === 'fixed' && at.hasText;
    const holder = layer.hasText ? layer : (beside.find(isFixed) ?? nodes.findLast((at) => isFixed(at) && isOver(at)));
    const card = holder && cardIn(holder, screen);
    if (!card || card.role || !nodes.some((at) => at.lines.length && !holds(card, at))) continue;
    const isNamed = [...chain(card), ...nodes.slice(card.index, card.end)].some(({ live }) => live.popup === 'dialog');
    if (!isNamed) Object.assign(card, { role: 'popup', isBareDialog: true });
  }
}
