// A menu or a panel through which the page's own text shows.
import type { Measured, MeasuredPage } from '../layout/measurements.js';
import { branch, chain, holds, ink, isFrosted, isOutOfFlow, onShow, overhang, screenOf } from '../layout/tree.js';
import { areaOf, heightOf, intersect, isEmpty, middleOf, type Rect, union, widthOf } from '../util/geometry.js';
import { fill } from './fixes/remedies/colour.js';
import { levelAgainst, raise } from './fixes/remedies/stacking.js';
import { inside } from './fixes/remedy.js';
import { barEdge, barsOf, isInDialog, popupAround, popupsOf } from './layers.js';
import { paintersOverText } from './painters.js';
import type { Fault } from './rule.js';

const MAX_LAYERS = 20;
/** A toast or a menu has its role on one of the first boxes of its layer. */
const ROLE_DEPTH = 4;
const MAX_LINES = 200;
/** Lines that share fewer px across only pass each other. */
const MIN_SHARED = 5;

/** Each question about the order of painting is slow. */
const MAX_ASKED = 4;

interface Line {
  node: Measured;
  rect: Rect;
}

/** Text is read through a background with less alpha. */
const SHEER = 0.25;

export const isSheer = (node: Measured): boolean => !node.filled || (node.live.fillAlpha < SHEER && !isFrosted(node));

function linesOnShow(page: MeasuredPage, node: Measured): Line[] {
  const room = onShow(screenOf(page), node.innerClip);
  const lines = node.text.length > 2 && !node.distorted ? node.lines.map((line) => intersect(line, room)) : [];
  return lines.filter((rect) => !isEmpty(rect)).map((rect) => ({ node, rect }));
}

/** Nothing is painted over it there. */
const isBareAt = (page: MeasuredPage, node: Measured, shared: Rect) =>
  (paintersOverText(page).get(node) ?? []).every(
    ({ painter }) =>
      isEmpty(intersect(painter.rect, shared)) ||
      (painter.filled && isSheer(painter)) ||
      page.layering(painter, node, middleOf(shared)) === 'behind',
  );

const isVeiled = (node: Measured) => node.moving || node.live.hasPseudoLayer || isFrosted(node);

const showsThrough = (page: MeasuredPage, layer: Measured, text: Measured): Fault => ({
  node: layer,
  other: text,
  detail: `it has ${layer.filled ? 'a sheer' : 'no'} background, so ${text.hasText ? "the page's text shows through its own" : 'a picture lies behind its text'}`,
  size: areaOf(layer.rect),
  saysWhy: true,
  remedies: () => [fill(page, layer)],
});

function judgeLayer(page: MeasuredPage, layer: Measured, all: Line[]): Fault | undefined {
  const own = all.filter(({ node }) => holds(layer, node) && chain(node, layer.parent).every(isSheer));
  if (own.length < 2) return undefined;
  const area = own.map(({ rect }) => rect).reduce(union);
  const across = { ...area, left: layer.rect.left, right: layer.rect.right };
  // A toast comes after the app's frame, and lies on it.
  const isOnTop = (node: Measured) =>
    node.index > layer.index && !!node.pinned && chain(node, node.pinned.parent).some(({ solid }) => solid);
  const under = all.filter(
    ({ node, rect }) => !holds(layer, node) && !isOnTop(node) && !isEmpty(intersect(ink(rect), across)),
  );
  if (under.length < 2) return undefined;
  for (const upper of own)
    for (const lower of under) {
      const shared = intersect(ink(upper.rect), lower.rect);
      if (widthOf(shared) < MIN_SHARED || isEmpty(shared) || upper.node.text === lower.node.text) continue;
      if ([...branch(upper.node, lower.node), ...branch(lower.node, upper.node)].some(isVeiled)) return undefined;
      if (!isBareAt(page, lower.node, shared) || !isBareAt(page, upper.node, shared)) return undefined;
      return showsThrough(page, layer, lower.node);
    }
}

/** Text of the page that is painted over an open menu, or over a head that it scrolls under, for want of a level. */
function judgeLevel(page: MeasuredPage, layer: Measured): Fault[] {
  const surfaceAt = (rect: Rect) =>
    inside(page, layer).find((at) => (at === layer || !!layer.pinned) && at.solid && overhang(rect, at.rect) <= 0);
  const isRaised = (at: Measured) => at.position !== 'static';
  const leadOf = (node: Measured) => levelAgainst(node, layer) - levelAgainst(layer, node);
  // No hit test finds what a modal menu has made inert.
  const isOver = ({ node, rect }: Line) => {
    const surface = surfaceAt(rect);
    if (!surface) return false;
    return chain(node).some(({ live }) => live.inert)
      ? leadOf(node) > 0
      : page.layering(surface, node, middleOf(rect)) === 'behind';
  };
  const meetings = page.nodes
    .filter((node) => node.lines.length && !isEmpty(intersect(node.rect, layer.rect)) && !holds(layer, node))
    .filter((node) => !node.pinned && !popupAround(page, node))
    .filter((node) => branch(node, layer).some(isRaised) && !branch(node, layer).some((at) => at.solid && isRaised(at)))
    .flatMap((node) => linesOnShow(page, node).slice(0, 1))
    .map(({ node, rect }) => ({ node, rect: intersect(ink(rect), onShow(layer.rect, layer.clip)) }))
    .filter(({ rect }) => widthOf(rect) >= MIN_SHARED && heightOf(rect) >= MIN_SHARED);
  const over = meetings
    .sort((a, b) => leadOf(b.node) - leadOf(a.node))
    .slice(0, MAX_ASKED)
    .find(isOver);
  if (!over) return [];
  const pair = { node: layer, other: over.node };
  return [
    {
      ...pair,
      detail: "the page's text is painted over it",
      size: areaOf(over.rect),
      remedies: () => raise(pair, page),
    },
  ];
}

/** The head of a table or of a list that sticks. Each cell of a row may do so by itself. */
function stickyHeads(page: MeasuredPage): Measured[] {
  const sticks = ({ position, hasText, live }: Measured) => position === 'sticky' && hasText && live.anchors.top;
  const heads = page.nodes.filter((node) => sticks(node) && !barsOf(page).includes(node));
  return [...new Set(heads.map((node) => (node.tag === 'th' && node.parent) || node))].slice(0, MAX_LAYERS);
}

/** A header may be clear while it lies on the page's first picture, but not once text or a later picture has been scrolled through it. */
function judgeHeader(page: MeasuredPage, bar: Measured): Fault[] {
  const pane = bar.clip.scroller;
  const parts = inside(page, bar);
  const isBare = (node: Measured) =>
    !chain(node, bar.parent).some(({ filled }) => filled) &&
    !paintersOverText(page)
      .get(node)
      ?.some(({ painter }) => painter.pinned);
  const own = parts.filter((node) => node.lines.length && isBare(node)).flatMap((node) => linesOnShow(page, node));
  if (own.length < 2 || parts.some((at) => isVeiled(at) || at.live.css('mix-blend-mode') !== 'normal')) return [];
  const start = pane ? pane.rect.top - pane.live.scrollRoom.up : 0;
  const hasPassed = (line: Rect) =>
    line.top - start > heightOf(bar.rect) &&
    own.some(({ rect }) => line.top < ink(rect).bottom && widthOf(intersect(line, rect)) >= MIN_SHARED);
  const partsOf = (node: Measured) =>
    node.tag === 'img' && !chain(node).some(isOutOfFlow) ? [node.rect] : node.lines.map(ink);
  const passed = page.nodes
    .slice(bar.end)
    .findLast((node) => !node.pinned && node.clip.scroller === pane && partsOf(node).some(hasPassed));
  return passed ? [showsThrough(page, bar, passed)] : [];
}

export function seeThroughLayers(page: MeasuredPage): Fault[] {
  const isOfUse = (node: Measured) =>
    node.hasControl ||
    inside(page, node)
      .slice(0, ROLE_DEPTH)
      .some(({ role }) => role === 'popup');
  const isLayer = (node: Measured) => (isOutOfFlow(node) || node.pinned === node) && node.hasText && isOfUse(node);
  const layers = page.nodes.filter(
    (node) =>
      isLayer(node) && isSheer(node) && !barsOf(page).includes(node) && node.live.css('pointer-events') !== 'none',
  );
  const lines = layers.length ? page.nodes.flatMap((node) => linesOnShow(page, node)).slice(0, MAX_LINES) : [];
  const faults = layers.slice(0, MAX_LAYERS).flatMap((layer) => judgeLayer(page, layer, lines) ?? []);
  const menus = [...popupsOf(page)].slice(0, MAX_LAYERS).filter((menu) => menu.solid && !isInDialog(menu));
  faults.push(...menus.flatMap((menu) => judgeLevel(page, menu)));
  const headers = barsOf(page).filter((bar) => bar.pinned === bar && barEdge(page, bar) === 'top');
  const isScrolled = ({ clip }: Measured) => (clip.scroller?.live ?? page).scrollRoom.up > 0;
  for (const head of [...headers, ...stickyHeads(page)].filter(isScrolled))
    if (!faults.some(({ node }) => node === head)) faults.push(...judgeHeader(page, head), ...judgeLevel(page, head));
  // Of two layers that meet, or of one inside another, the later is the one on top.
  return faults.filter(
    ({ node, other }) =>
      !faults.some((at) => at.node.index > node.index && (holds(node, at.node) || (other && holds(at.node, other)))),
  );
}
