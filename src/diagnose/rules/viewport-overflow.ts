import type { Clip, Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, GUTTER, isControl, isOutOfFlow, isPageEdge, isSliding, px, rowMates } from '../../layout/tree.js';
import { heightOf, intersect, isEmpty, type Rect, ROUNDING, widthOf } from '../../util/geometry.js';
import { BUDGET } from '../../util/limits.js';
import { plural } from '../../util/text.js';
import { byItsText, type Culprit, culpritOf, describeOverflow } from '../culprit.js';
import { MIN_CUT } from '../cuts.js';
import { forOverflow } from '../fixes/remedies/index.js';
import { isDrawer, isPaneTall, isPulledOut, MIN_SIDEBAR_SCREEN } from '../layers.js';
import { isMeantWide } from '../meant-wide.js';
import { byComparison, defineRule, type Fault } from '../rule.js';

/** Chrome rounds the scrollable width, so less than this many px does not scroll. */
const TOLERANCE = 0.6;

/** A positioned panel that shows no more px than this is a drawer's handle. */
const DRAWER_PEEK = 60;

/** No drawer rests with this share of it on the screen. */
const MOSTLY_IN = 0.75;

/** Type with taller lines, in px, may bleed off the page as a decoration. */
const DISPLAY_TYPE = 80;
/** A taller item of a row, in px, may be a card of a carousel. */
const MAX_ROW_HEIGHT = 72;

/** In px. `left: -9999px` hides a thing only on the side to which a page does not scroll. */
const FAR = 5000;

const isBesideScreen = ({ rect }: Measured, { width }: MeasuredPage) =>
  rect.left >= width - ROUNDING || rect.right <= ROUNDING;

/** It is the end of a row of controls, and no slide or drawer that waits its turn. */
function isPushedOut(node: Measured, page: MeasuredPage): boolean {
  const isItem = (at: Measured) =>
    at.hasControl && heightOf(at.rect) <= MAX_ROW_HEIGHT && widthOf(at.rect) < page.width / 2;
  const isPlaced = (at: Measured) => at.moving || at.nudge > GUTTER;
  if (!isItem(node) || isOutOfFlow(node) || chain(node).some(isPlaced)) return false;
  return rowMates(node).some((mate) => !isBesideScreen(mate, page));
}

/** The page has made way for an open drawer. */
const isPushedAside = ({ rect }: Measured, page: MeasuredPage) =>
  widthOf(rect) <= page.width + ROUNDING &&
  page.nodes.some(
    (at) =>
      Math.min(Math.abs(at.rect.right - rect.left), Math.abs(at.rect.left - rect.right)) <= ROUNDING &&
      isDrawer(page, at),
  );

function fault(culprit: Culprit, past: number, outcome: string): Fault {
  const { node } = culprit;
  const detail = describeOverflow(culprit, `${px(past)} past the viewport${outcome}`);
  return {
    node,
    detail,
    size: past,
    direction: 'sideways',
    pastScreen: true,
    saysWhy: !!culprit.because,
    isSlight: past <= MIN_CUT,
  };
}

/** What makes the page scroll sideways. */
function scrolling(page: MeasuredPage): Fault[] {
  const pastEdge = (rect: Rect, clip: Clip) => {
    const seen = intersect(rect, clip.rect);
    if (isEmpty(seen) || clip.scroller) return 0;
    return Math.max(0, page.rightToLeft ? -seen.left : seen.right - page.width);
  };
  const isParked = (node: Measured) => (isOutOfFlow(node) || node.moving) && isBesideScreen(node, page);

  // Each element answers for what it adds to its parent's overflow.
  const suspects = new Map<Measured, { added: number; fault: Fault }>();
  for (let at = 0, node; (node = page.nodes[at]); at++) {
    if (node.position === 'fixed' || isParked(node)) {
      at = node.end - 1;
      continue;
    }
    const { parent, innerClip } = node;
    const past = pastEdge(node.rect, node.clip);
    const added = past - (parent ? pastEdge(parent.rect, parent.clip) : 0);
    const textPast = Math.max(0, ...node.lines.map((line) => pastEdge(line, innerClip)));
    if (textPast - past > Math.max(TOLERANCE, added))
      suspects.set(node, {
        added: textPast - past,
        fault: fault(byItsText(node), textPast, ''),
      });
    else if (added > TOLERANCE) suspects.set(node, { added, fault: fault(culpritOf(node), past, '') });
  }

  // Of an ancestor and a descendant, only the one that adds more is named.
  const outdone = new Set<Measured>();
  for (const [node, { added }] of suspects)
    for (const ancestor of chain(node).slice(1)) {
      const above = suspects.get(ancestor);
      if (above) outdone.add(above.added >= added ? node : ancestor);
    }
  return [...suspects].filter(([node]) => !outdone.has(node)).map(([, suspect]) => suspect.fault);
}

/** The box that cuts before the screen does, which ends at `edge`. One that itself runs past that cuts nothing there, and a fixed one scrolls nothing into view. */
function clipperBefore(edge: number, box?: Measured): Measured | undefined {
  if (!box || box.elides || (box.rect.right <= edge + MIN_CUT && box.rect.left >= -MIN_CUT)) return box;
  if (box.overflowX === 'scroll') return box.position === 'fixed' ? undefined : box;
  return clipperBefore(edge, box.clip.x);
}

/** Text, controls and pictures that the viewport's edge cuts through, with no way to scroll to the rest. */
function cutOff(page: MeasuredPage): Fault[] {
  const faults: Fault[] = [];
  for (const node of page.nodes) {
    // A phone lays fixed boxes out over whatever overflows, which is the fault to name.
    const edge =
      node.pinned?.position === 'fixed' && !page.rightToLeft ? Math.max(page.width, page.fixedWidth) : page.width;
    const pastEdge = ({ left, right }: Rect) => Math.max(right - edge, -left);
    if (!node.strained && pastEdge(node.rect) <= 0) continue;
    const { x } = node.role === 'field' ? node.clip : node.innerClip;
    const clipper = clipperBefore(edge, x);
    if (node.distorted || (clipper && (clipper.elides || !isPageEdge(clipper, page.width)))) continue;
    const isBox = node.role === 'field' || node.role === 'button' || (node.role === 'media' && !clipper);
    const part = (isBox ? [node.rect] : node.lines).find(
      (rect) => pastEdge(rect) > MIN_CUT && (clipper === x || widthOf(intersect(rect, node.innerClip.rect)) > 0),
    );
    if (!part || part.bottom <= node.innerClip.rect.top || part.top >= node.innerClip.rect.bottom) continue;

    const path = chain(node, clipper);
    const fixed = path.some((at) => at.position === 'fixed');
    const onScrollSide = page.rightToLeft ? part.left < 0 : part.right > page.width;
    if (page.scrollsSideways && onScrollSide && !clipper && !fixed) continue;
    if (fixed && page.rightToLeft && page.fixedWidth > page.width + ROUNDING) continue;
    const outermost = path.findLast((at) => pastEdge(at.rect) > TOLERANCE);
    const start = outermost ?? node;
    const wholeOffScreen = (isBesideScreen(start, page) && !isPushedOut(start, page)) || part.right < -page.width;
    const losesBothSides = start.rect.left < 0 && start.rect.right > page.width;
    const isCentredText = losesBothSides && heightOf(part) < DISPLAY_TYPE && !isBox && !path.some((at) => at.moving);
    if (wholeOffScreen || (isSliding(node, clipper) && !(isCentredText && isOutOfFlow(start)))) continue;
    if (path.some((at) => isPulledOut(page, at)) || (page.width < MIN_SIDEBAR_SCREEN && isPushedAside(start, page)))
      continue;
    // A picture may bleed off the edge by design, and a positioned panel may be a drawer on its way in.
    if (node.role === 'media' && path.some((at) => isOutOfFlow(at) || at.nudge > 0)) continue;
    const isPanel = start.hasControl || isPaneTall(page, start);
    const isMostlyIn = isPanel && start.rect.right > widthOf(start.rect) * MOSTLY_IN;
    const mayBeDrawer = (start.rect.left < 0 && !isMostlyIn) || start.rect.left > page.width - DRAWER_PEEK;
    if (isOutOfFlow(start) && !losesBothSides && mayBeDrawer) continue;

    const culprit = outermost ? culpritOf(outermost) : byItsText(node);
    const isOwnScroller = clipper !== x && x?.overflowX === 'scroll';
    faults.push(fault(culprit, pastEdge((!isOwnScroller && outermost?.rect) || part), ', where it is cut off'));
  }
  return faults;
}

/** What fits only because our browser gives its scrollbar no room. */
function besideScrollbar({ nodes, scrollbar }: MeasuredPage): Fault[] {
  const isLoose = ({ clip, pinned }: Measured) => !clip.x && pinned?.position !== 'fixed';
  return nodes
    .filter(
      (node) =>
        node.ignoresScrollbar &&
        isLoose(node) &&
        !chain(node)
          .slice(1)
          .some((at) => at.ignoresScrollbar),
    )
    .map((node) => ({
      node,
      detail: `${px(widthOf(node.rect))} wide, and vw counts the scrollbar: wherever scrollbars take room, as on Windows, it runs about ${px(scrollbar)} past the viewport. The picture has no scrollbar`,
      size: scrollbar,
      direction: 'sideways',
      isSlight: true,
    }));
}

/** A closed drawer is meant to lie beside the screen, but the page did not scroll to it before. What lies screens away was meant to be out of reach. */
function parked(page: MeasuredPage): Fault[] {
  const pastEdge = ({ rect }: Measured) => (page.rightToLeft ? -rect.left : rect.right - page.width);
  const node = page.nodes.find((at) => pastEdge(at) > TOLERANCE && !at.clip.x && at.pinned?.position !== 'fixed');
  const [[body], size] = [page.nodes, node ? pastEdge(node) : page.scrollWidth - page.width];
  const isFar = size - (node ? widthOf(node.rect) : 0) > FAR;
  if (node)
    return [
      {
        ...fault({ node, byContent: false }, size, `, and the page ${isFar ? '' : 'now '}scrolls sideways`),
        ...byComparison(isFar, page.rightToLeft ? 8 : 2),
      },
    ];
  const detail = `the page scrolls ${px(size)} sideways, to something unseen that is positioned there`;
  return body && isFar ? [{ node: body, detail, size, direction: 'sideways', remedies: () => [] }] : [];
}

/** A row that is pushed a little past the edge may have all of its last controls beyond it. */
function withTrueSize(page: MeasuredPage, fault: Fault): Fault {
  const { node } = fault;
  const showsAll = page.scale < 1 && page.scrollWidth * page.scale <= page.width + ROUNDING;
  if (showsAll && fault.pastScreen)
    return { ...fault, detail: `${fault.detail}, so the phone shrinks the page to ${Math.round(page.scale * 100)}%` };
  const pastEdge = ({ rect }: Measured) => Math.max(rect.right - page.width, -rect.left);
  const { index, end } = isOutOfFlow(node) ? node : (node.parent ?? node);
  const lost = page.nodes
    .slice(index, end)
    .filter(
      (at) =>
        isControl(at) &&
        !at.clip.scroller &&
        pastEdge(at) > widthOf(at.rect) / 2 &&
        heightOf(intersect(at.rect, node.rect)) > 0,
    );
  if (!lost.length || !fault.pastScreen) return fault;
  const size = Math.max(fault.size, ...lost.map(pastEdge));
  return {
    ...fault,
    size,
    detail: `${fault.detail}; with its row, ${plural(lost.length, 'control is', 'controls are')} off the screen, by up to ${px(size)}`,
  };
}

function findOverflow(page: MeasuredPage): Fault[] {
  // In vertical writing the page is meant to scroll sideways.
  if (page.vertical) return [];
  const scrollsAstray = page.scrollsSideways && !isMeantWide(page);
  const faults = [...(scrollsAstray ? scrolling(page) : []), ...cutOff(page), ...besideScrollbar(page)];
  if (scrollsAstray && !faults.length) return parked(page);
  return faults.map((fault, at) => (at < BUDGET.findings ? withTrueSize(page, fault) : fault));
}

/** Something reaches past the side of the viewport. */
export const viewportOverflow = defineRule({
  kind: 'viewport-overflow',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  holdsOffScreen: true,
  find: findOverflow,
  remedies: forOverflow,
  // Pushed further off the screen, it would pass for a drawer.
  isCured: ({ rect, clip }, _, { width }) => !!clip.x || (rect.left > -MIN_CUT && rect.right < width + MIN_CUT),
});
