// Judges a trial by the whole page, since a rule also falls silent when its subject is hidden or moved away.
import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, contrastOn, holds, ink, isOutOfFlow, screenOf } from '../../layout/tree.js';
import {
  areaOf,
  type Box,
  EVERYWHERE,
  heightOf,
  intersect,
  middleOf,
  type Rect,
  ROUNDING,
  widthOf,
} from '../../util/geometry.js';
import { modalOf, popupAround } from '../layers.js';
import { paintersOverText } from '../painters.js';
import { spillsOf } from '../spills.js';
import { isTopRow } from './remedies/rows.js';
import { isRigid } from './remedy.js';

/** Losing more than this share of a text or a picture from view is hiding it. */
const MAX_LOSS = 0.1;
/** A picture or a control that is made smaller than this many px is as good as gone. */
const MIN_SIDE = 12;
/** Text on this many lines, with fewer letters than this on each, has been crushed. */
const CRUSHED = { lines: 3, letters: 6 };
/** Two lines and a gap, as a multiple of one. */
const MAX_GROWTH = 2.4;
/** As a multiple of the height that a box had. */
const SWOLLEN = 1.33;
/** A box that moves sideways or changes its width by more px has jumped. */
const JUMP = 24;

export interface Aftermath {
  before: MeasuredPage;
  after: MeasuredPage;
  /** The same element as it was measured in the trial. */
  now: (node: Measured) => Measured | undefined;
  /** And the other way round. */
  earlier: (node: Measured) => Measured | undefined;
}

/** Text that had this contrast, or more, must keep it. */
const LEGIBLE = 3;

const isThing = ({ role }: Measured) => role === 'media' || role === 'field' || role === 'button';

/** The share of an element's text or box that can be seen, with scrolling. */
function shareShown(page: MeasuredPage, node: Measured, asBox = !node.lines.length): number {
  const [parts, clip] = !asBox ? [node.lines.map(ink), node.innerClip] : [[node.rect], node.clip];
  const across = page.scrollsSideways ? (page.rightToLeft ? { right: page.width } : { left: 0 }) : screenOf(page);
  const onPage: Rect = { ...EVERYWHERE, ...across, top: 0, bottom: EVERYWHERE.bottom };
  const reach = clip.scroller ? EVERYWHERE : node.pinned?.position === 'fixed' ? screenOf(page) : onPage;
  const sum = (rects: Rect[]) => rects.reduce((total, rect) => total + areaOf(rect), 0);
  const share = sum(parts.map((part) => intersect(intersect(part, clip.rect), reach))) / (sum(parts) || 1);
  // Scrolling reaches nothing in a box that is itself out of sight.
  return clip.scroller ? share * shareShown(page, clip.scroller, true) : share;
}

function isHidden({ before, after, now }: Aftermath, node: Measured): boolean {
  const later = now(node);
  if (later && chain(later, later.innerClip.x?.parent).some(({ elides }) => elides)) return false;
  return (later ? shareShown(after, later) : 0) < shareShown(before, node) - MAX_LOSS;
}

/** It was on show across, and now only a scrollbar reaches it. */
function isScrolledAway({ before }: Aftermath, node: Measured, later: Measured): boolean {
  const isAside = ({ rect, clip: { x } }: Measured) =>
    x?.overflowX === 'scroll' && rect.right > x.rect.right + ROUNDING;
  if (!isAside(later) || isAside(node) || chain(later).some(isRigid)) return false;
  return node.rect.left < before.width;
}

function isFaded(node: Measured, later: Measured): boolean {
  const [from, to] = [contrastOn(node, node.backdrop.colour), contrastOn(later, later.backdrop.colour)];
  return !later.backdrop.pictured && to < from && to < LEGIBLE && from >= LEGIBLE;
}

function isCrushed(node: Measured, later: Measured): boolean {
  const side = ({ rect }: Measured) => Math.min(widthOf(rect), heightOf(rect));
  if (isThing(node) && side(later) < MIN_SIDE && side(later) < side(node) - ROUNDING) return true;
  const lines = later.lines.length;
  return lines > node.lines.length && lines >= CRUSHED.lines && later.text.length < lines * CRUSHED.letters;
}

/** Whether text now lies under a box that it did not meet before. Menus and bars are meant to cover things, but not a bar that was moved under them, nor one that they have grown over. */
function coversText({ before, after, earlier }: Aftermath): boolean {
  const isLayer = (node: Measured) => node.pinned ?? chain(node).find((at) => isOutOfFlow(at) && at.hasText);
  return [...paintersOverText(after)].some(([text, meetings]) => {
    const known = earlier(text);
    const met = (known && paintersOverText(before).get(known)) ?? [];
    const wasMovedUnder = !!text.pinned && !!known && Math.abs(known.rect.left - text.rect.left) > JUMP;
    const hasGrownOver = (painter: Measured) =>
      text.pinned?.position === 'fixed' &&
      !modalOf(after) &&
      !popupAround(after, painter) &&
      widthOf(painter.rect) > widthOf((earlier(painter) ?? painter).rect) + JUMP;
    return meetings.some(
      ({ painter, shared }) =>
        !met.some((old) => old.painter === earlier(painter)) &&
        Math.min(widthOf(shared), heightOf(shared)) > ROUNDING * 4 &&
        (wasMovedUnder || !isLayer(painter) || hasGrownOver(painter)) &&
        after.layering(painter, text, middleOf(shared)) === 'hides',
    );
  });
}

function hasJumped({ before, after }: Aftermath, node: Measured, later: Measured): boolean {
  // What a fault had stretched or pushed off the screen is expected to come back.
  const wasDisplaced = chain(node).some(({ rect }) => rect.right > before.width + ROUNDING || rect.left < -ROUNDING);
  if (wasDisplaced || (node.pinned && before.fixedWidth !== after.fixedWidth)) return false;
  const [from, to] = [node.lines[0] ?? node.rect, later.lines[0] ?? later.rect];
  return Math.abs(from.left - to.left) > JUMP || (isThing(node) && Math.abs(widthOf(from) - widthOf(to)) > JUMP);
}

/** A header may take a second line, and no more. */
const hasSwollen = (node: Measured, later = node) =>
  heightOf(later.rect) > heightOf(node.rect) * MAX_GROWTH && isTopRow(node);

/** An edit had made it far taller than it `was`, and to take back a part of that makes it taller still. */
export const swellsFurther = (was: Box, is: Rect, tried: Rect): boolean =>
  heightOf(is) > was[3] * SWOLLEN && heightOf(tried) > heightOf(is) + ROUNDING && widthOf(tried) >= widthOf(is);

/** The box in which an element has neighbours, unless that is the body. A table's columns all share its width. */
function rowOf(node: Measured): Measured {
  const table = chain(node).find(({ display }) => display === 'table');
  if (table?.parent) return table;
  // Text flows around a float.
  const float = chain(node)
    .slice(0, 2)
    .find(({ live }) => live.floated);
  if (float?.parent?.parent) return float.parent;
  const boxes = chain(node).filter((at) => at === node || at.parent);
  return boxes.slice(1).find((at) => at.children.length > 1 || at.text) ?? boxes[1] ?? node;
}

/** What a trial did that no fix may do, if anything. `involved` are the elements that were changed or at fault. */
export function harmOf(
  outcome: Aftermath,
  involved: Measured[],
): 'hides' | 'fades' | 'crushes' | 'moves' | 'covers' | 'swells' | undefined {
  if (involved.some((node) => hasSwollen(node, outcome.now(node)))) return 'swells';
  // The items of one row or one block share its room, so they move together.
  const related = [...new Set(involved.map(rowOf))];
  for (const node of outcome.before.nodes) {
    if (!node.lines.length && !isThing(node)) continue;
    if (isHidden(outcome, node)) return 'hides';
    const later = outcome.now(node);
    if (!later) continue;
    if (isScrolledAway(outcome, node, later)) return 'hides';
    if (isFaded(node, later)) return 'fades';
    if (isCrushed(node, later)) return 'crushes';
    // What is mended in a turned page is meant to change sides.
    if (!outcome.before.unturned && hasJumped(outcome, node, later) && !related.some((box) => holds(box, node)))
      return 'moves';
  }
  return coversText(outcome) ? 'covers' : undefined;
}

/** How cramped a box's content is: its lines of text, with those that stick out or are scrolled aside counted again. */
export function strainIn(page: MeasuredPage, { index, end }: Measured): number {
  const isAside = ({ lines: [line], innerClip: { x } }: Measured) => line && x && line.right > x.rect.right + ROUNDING;
  const texts = page.nodes
    .slice(index, end)
    .reduce((sum, node) => sum + node.lines.length + (isAside(node) ? 1 : 0), 0);
  return texts + spillsOf(page).filter(({ node }) => node.index >= index && node.index < end).length;
}
