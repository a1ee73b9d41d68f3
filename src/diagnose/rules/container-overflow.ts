import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import {
  blockOf,
  chain,
  holds,
  ink,
  isControl,
  isInSentence,
  isOutOfFlow,
  isScreenTall,
  isSliding,
  overhang,
  px,
  screenOf,
} from '../../layout/tree.js';
import { channelGap } from '../../util/colour.js';
import { heightOf, intersect, isEmpty, type Rect, ROUNDING, union, widthOf } from '../../util/geometry.js';
import { only } from '../../util/only.js';
import { shareLine } from '../controls.js';
import { byItsText, type Culprit, culpritOf, describeOverflow } from '../culprit.js';
import { judgeCut } from '../cuts.js';
import { isIcon, scrollerOf } from '../extents.js';
import { forOverflow } from '../fixes/remedies/index.js';
import { add, inside, isRigid, undo } from '../fixes/remedy.js';
import { isInDialog } from '../layers.js';
import { byComparison, defineRule, type Fault } from '../rule.js';
import { drawnBy, spillsOf } from '../spills.js';

/** A border or a focus ring may stand this many px proud. */
const TOLERANCE = 3;
/** Nobody sees a small step over an edge that is not drawn. */
const UNDRAWN_SLACK = 16;

/** In px. Less than this is a part of one letter, where text has been enlarged. */
const SLIGHT_SPILL = 12;
/** In px. A text that goes further has plainly left its column. */
const FAR = 160;
/** An undrawn box narrower than this holds an icon or a label, which is expected to stick out. */
const MIN_UNDRAWN_WIDTH = 100;
/** Anything smaller is a rule, a dot or a track rather than a container. */
const MIN_BOX = { width: 16, height: 12 };

/** A switch is no taller, in px. */
const MAX_TRACK = 40;

/** The box that an element is expected to stay in, and how far its author has moved it on purpose. */
interface Container {
  box: Measured;
  slack: number;
}

function containerInside(node: Measured, outer: Container | undefined): Container | undefined {
  if (!node.parent || node.overflowX !== 'visible' || node.overflowY !== 'visible') return undefined;
  // An undrawn box that itself sticks out does not excuse what it holds.
  const fits = !outer || node.rect.right <= outer.box.rect.right + TOLERANCE;
  // A cell may span rows.
  const isBox =
    !node.inline &&
    node.display !== 'table-row' &&
    (node.edged || (node.strained && fits && widthOf(node.rect) >= MIN_UNDRAWN_WIDTH && node.live.sizedBy));
  return isBox && widthOf(node.rect) >= MIN_BOX.width && heightOf(node.rect) >= MIN_BOX.height
    ? { box: node, slack: node.edged ? 0 : UNDRAWN_SLACK }
    : outer;
}

const standsOut = ({ filled, backdrop, parent, pinned }: Measured) =>
  filled && (backdrop.pictured || !!pinned || !parent || channelGap(backdrop.colour, parent.backdrop.colour) > 0);

/** A line along its top alone, as a footer has, does not show where a box ends. A flat one with no top is a bracket. */
const showsItsEnd = (box: Measured) =>
  box.edged &&
  (standsOut(box) ||
    box.shadowed ||
    (box.live.css('border-bottom-style') !== 'none' &&
      box.live.css('border-bottom-width') !== '0px' &&
      (heightOf(box.rect) >= UNDRAWN_SLACK || !!box.live.border('top'))));

/** Lines of code, and a table's columns, are meant to be scrolled to. */
const isScrolledTo = (node: Measured, tags: RegExp) =>
  node.innerClip.x?.overflowX === 'scroll' &&
  chain(isInSentence(node) ? blockOf(node) : node, node.innerClip.x.parent).some(({ tag }) => tags.test(tag));

/** How far a thing may pass a box's side unseen: a line below a cell marks no side, and an SVG seldom draws to its edges. */
function unseenOf(node: Measured, box: Measured, side: 'left' | 'right'): number {
  const isMarked = !box.edged || box.filled || box.shadowed || !!box.live.border(side);
  return Math.max(
    isMarked ? 0 : SLIGHT_SPILL - TOLERANCE,
    node.tag === 'svg' && isIcon(node) ? widthOf(node.rect) / 8 : 0,
  );
}

function pastSide(culprit: Culprit, box: Measured, past: number, boxIs: 'container' | 'parent'): Fault {
  const own = culprit.node === box;
  const detail = describeOverflow(culprit, `${px(past)} past its ${own ? 'own' : `${boxIs}'s`} edge`);
  return { node: culprit.node, other: own ? undefined : box, detail, size: past, direction: 'sideways' };
}

/** It leaves a box that is not drawn, for room that nothing else takes. */
function findsRoom(page: MeasuredPage, box: Measured, drawn: Rect): boolean {
  const frame = chain(box).find((at) => at.edged || at.overflowX !== 'visible');
  const isInTheWay = (at: Measured) =>
    !holds(at, box) &&
    !holds(box, at) &&
    at.pinned === box.pinned &&
    drawnBy(at).some(({ rect }) => !isEmpty(intersect(rect, drawn)));
  return !!frame && frame !== box && overhang(drawn, frame.rect) <= 0 && !inside(page, frame).some(isInTheWay);
}

function spill(page: MeasuredPage, node: Measured, drawn: Rect, { box, slack }: Container): Fault | undefined {
  const sideways = ({ left, right }: Rect) => Math.max(right - box.rect.right, box.rect.left - left);
  const past = sideways(drawn);
  const side = drawn.right - box.rect.right >= past ? 'right' : 'left';
  if (past > TOLERANCE + slack) {
    // The viewport rule names these, except a picture that is clipped on its way.
    const leavesScreen = drawn.right > page.width + ROUNDING || drawn.left < -ROUNDING;
    const leavesCard = node.role === 'media' && node.clip.x && box.edged && box.rect.right < page.width - TOLERANCE;
    const hasOwnScroller = heightOf((node.innerClip.x ?? box).rect) <= heightOf(box.rect) + 2 * UNDRAWN_SLACK;
    if ((leavesScreen && !leavesCard) || (hasOwnScroller && isScrolledTo(node, /^(pre|code|table)$/))) return undefined;
    const outermost = chain(node, box).findLast((at) => sideways(at.rect) > TOLERANCE + slack);
    const culprit = outermost ? culpritOf(outermost) : byItsText(node);
    return {
      ...pastSide(culprit, box, past, 'container'),
      saysWhy: !!culprit.because,
      isSlight: (past <= SLIGHT_SPILL + slack && !isControl(box)) || findsRoom(page, box, drawn),
      ...byComparison(sideways(intersect(drawn, node.clip.rect)) > TOLERANCE + slack + unseenOf(node, box, side), 8),
    };
  }
  // A wide wrapper as tall as the viewport usually has the page's own background, so its end does not show.
  const below = drawn.bottom - box.rect.bottom;
  const mayBePage = isScreenTall(box, page) && widthOf(box.rect) > page.width / 2;
  const isCard = () => widthOf(box.rect) < page.width - UNDRAWN_SLACK && isInDialog(box);
  if (below <= TOLERANCE || !showsItsEnd(box) || (mayBePage && !isCard())) return undefined;
  // Nobody sees below a fixed box that ends with the screen. Whether a scroller's text is lost there is clipped-text's to say.
  if (scrollerOf(node) && box.pinned?.position === 'fixed' && box.rect.bottom >= screenOf(page).bottom - ROUNDING)
    return undefined;
  const detail = `${px(heightOf(box.rect))} tall, and its content runs ${px(below)} past its bottom edge`;
  return {
    node: box,
    detail,
    size: below,
    direction: 'down',
    isSlight: below <= SLIGHT_SPILL + slack,
    onlyIfPassing: below <= TOLERANCE + slack || undefined,
  };
}

/** The text that a box which hides its overflow still shows. */
function textShownIn({ nodes }: MeasuredPage, box: Measured): Rect | undefined {
  const lines = nodes
    .slice(box.index, box.end)
    .flatMap(({ lines, innerClip }) => lines.map((line) => intersect(intersect(ink(line), innerClip.rect), box.rect)));
  const shown = lines.filter((line) => !isEmpty(line));
  return shown.length ? shown.reduce(union) : undefined;
}

/** A switch's knob that has left its track. A knob may be the larger, but its middle stays on the track. */
function judgeKnob(track: Measured): Fault | undefined {
  const knob = only(track.children);
  const [width, height] = [widthOf(track.rect), heightOf(track.rect)];
  if (
    !knob?.filled ||
    !track.edged ||
    track.hasText ||
    height > MAX_TRACK ||
    width < height * 1.4 ||
    width > height * 3
  )
    return undefined;
  const past = Math.max(knob.rect.right - track.rect.right, track.rect.left - knob.rect.left);
  const isKnob =
    Math.abs(widthOf(knob.rect) - heightOf(knob.rect)) <= ROUNDING &&
    heightOf(knob.rect) >= height / 2 &&
    shareLine(knob, track);
  if (!isKnob || past <= widthOf(knob.rect) / 2) return undefined;
  return {
    node: knob,
    other: track,
    detail: `the knob stands ${px(past)} outside its track`,
    size: past,
    direction: 'sideways',
  };
}

/** A thin progress bar that shows more than all. A thicker one spills as any box does. */
function judgeProgress(track: Measured): Fault | undefined {
  const bar = only(track.children);
  const height = heightOf(track.rect);
  if (!bar?.filled || !track.filled || track.overflowX !== 'visible' || height >= MIN_BOX.height || bar.moving)
    return undefined;
  const past = bar.rect.right - track.rect.right;
  const liesOnIt = Math.abs(bar.rect.left - track.rect.left) + Math.abs(heightOf(bar.rect) - height) <= ROUNDING;
  if (!liesOnIt || height < ROUNDING || past <= TOLERANCE || widthOf(track.rect) < MIN_BOX.width) return undefined;
  const remedies = () => [add(bar, { 'max-width': '100%' }, 'has no max-width, so it grows past its track')];
  return {
    node: bar,
    other: track,
    detail: `the bar runs ${px(past)} past its track`,
    size: past,
    direction: 'sideways',
    remedies,
  };
}

function findSpills(page: MeasuredPage): Fault[] {
  const inner = new Map<Measured, Container | undefined>();
  const faults: Fault[] = [];
  for (const node of page.nodes) {
    const free = isOutOfFlow(node) || node.moving || node.distorted || !node.parent;
    const inherited = free || !node.parent ? undefined : inner.get(node.parent);
    const outer = inherited && node.nudge ? { ...inherited, slack: inherited.slack + node.nudge } : inherited;
    const own = node.distorted ? undefined : containerInside(node, outer);
    if (own) inner.set(node, own);
    if (!own && !outer) continue;

    const isDrawn = (node.edged && !node.inline) || node.role === 'media' || node.role === 'field';
    const mayShowSpill =
      node.overflowX === 'hidden' &&
      node.hasText &&
      !isDrawn &&
      outer &&
      overhang(node.rect, outer.box.rect) > TOLERANCE;
    const parts: [Rect | undefined, Container | undefined][] = [
      [mayShowSpill ? textShownIn(page, node) : undefined, outer],
      [isDrawn ? node.rect : undefined, outer],
      [node.lines.length ? node.lines.map(ink).reduce(union) : undefined, own],
    ];
    for (const [drawn, container] of parts) {
      const isSeen = drawn && !isEmpty(intersect(drawn, node.clip.rect));
      const fault = isSeen && container && spill(page, node, drawn, container);
      if (fault) faults.push(fault);
    }
  }
  return faults;
}

/** A pane that stands for the page was given its scrollbar to scroll down. The heading or the search field above what is too wide would slide away with it. */
function isPageSlidSideways(page: MeasuredPage, node: Measured, drawn: Rect, tooWide: Measured): boolean {
  const pane = node.clip.scroller;
  if (!pane || node.clip.x !== pane || pane.overflowX !== 'scroll' || heightOf(pane.rect) < page.height / 2)
    return false;
  const isSample = node.live.isCode && !isInSentence(node);
  if (drawn.right <= pane.rect.right + TOLERANCE || isSliding(node, tooWide.parent) || isSample) return false;
  const isHeading = ({ lines: [line], role, rect, pinned }: Measured) =>
    ((role === 'field' ? rect : line)?.bottom ?? Infinity) <= tooWide.rect.top && pinned === pane.pinned;
  return !!pane.live.travel?.x && page.nodes.slice(pane.index, tooWide.index).some(isHeading);
}

/** A strip or a table is given its scrollbar for what does not fit, and nobody sees a text leave an undrawn box until it meets something or goes far. */
function isUnremarkable(page: MeasuredPage, node: Measured, drawn: Rect, isText: boolean, past: number): boolean {
  const { x: pane } = node.innerClip;
  const slides =
    pane?.overflowX === 'scroll' && Math.max(drawn.right - pane.rect.right, pane.rect.left - drawn.left) > TOLERANCE;
  if (!slides) return isText && past < FAR;
  const texts = inside(page, pane).filter(({ text }) => text);
  const isMadeToScroll = (at: Measured) => at.live.sizedBy === 'min-width' && texts.every((text) => holds(at, text));
  return heightOf(pane.rect) < page.height / 2 || chain(node, pane).some((at) => isRigid(at) || isMadeToScroll(at));
}

/** What leaves a box that is not drawn. That may be the design, unless it fits at other widths. */
function findProtrusions(page: MeasuredPage): Fault[] {
  return spillsOf(page).flatMap(({ node, rect, room, isText }) => {
    const past = Math.max(rect.right - room.right, room.left - rect.left);
    const path = chain(isText ? node : (node.parent ?? node));
    const box = path.find(
      (at) => !at.inline && Math.max(rect.right - at.rect.right, at.rect.left - rect.left) >= past - ROUNDING,
    );
    if (past <= UNDRAWN_SLACK || !box || box.moving || widthOf(box.rect) < MIN_UNDRAWN_WIDTH) return [];
    if (isScrolledTo(node, /^(pre|code)$/)) return [];
    const outermost = chain(node, box).findLast((at) => overhang(at.rect, box.rect) > UNDRAWN_SLACK);
    const culprit = outermost ? culpritOf(outermost) : byItsText(node);
    const fault = pastSide(culprit, box, past, 'parent');
    // A text that may not wrap was meant to be scrolled to.
    const tooWide = outermost ?? (node.live.css('white-space') === 'normal' ? blockOf(node) : undefined);
    return tooWide && isPageSlidSideways(page, node, rect, tooWide)
      ? { ...fault, detail: `${fault.detail}, so that its pane scrolls sideways`, saysWhy: !!culprit.because }
      : {
          ...fault,
          onlyIfPassing: true,
          isMild: isUnremarkable(page, node, rect, isText, past),
          isSlight: overhang(rect, node.clip.rect) <= 0,
        };
  });
}

/** A box that centres what is taller than itself pushes the start of that to where no scrolling reaches. */
function judgeTop(page: MeasuredPage, box: Measured): Fault | undefined {
  const { scroller } = box.innerClip;
  const start = scroller ? scroller.rect.top - scroller.live.scrollRoom.up : 0;
  const item = box.children.find(
    (at) => at.rect.top < box.rect.top - TOLERANCE && !isOutOfFlow(at) && !at.nudge && !at.moving,
  );
  if (!item || !box.display.includes('flex') || box.pinned || box.rect.top < start - ROUNDING) return undefined;
  const isLost = ({ lines: [line], role, rect }: Measured) =>
    (!!line || !!role) && (line ? ink(line) : rect).top < start - TOLERANCE;
  // A reversed column, as of a chat, scrolls upwards.
  if (box.live.css('flex-direction').endsWith('reverse') || !page.nodes.slice(item.index, item.end).some(isLost))
    return undefined;
  const size = start - item.rect.top;
  const detail = `${px(heightOf(box.rect))} tall, and its content starts ${px(size)} above the top, where no scrolling reaches`;
  const remedies = () => [
    ...undo(item, 'min-height'),
    ...(isScreenTall(box, page) ? undo(box, 'height') : []),
    // What cannot scroll would spill from the end instead.
    ...(inside(page, item).some(({ overflowY }) => overflowY === 'scroll')
      ? [add(item, { 'max-height': '100%' }, 'is taller than the box that centres it')]
      : []),
  ];
  return { node: box, other: item, detail, size, direction: 'down', remedies };
}

/** The same across: a row that centres or ends its content, in a pane that cannot scroll back past its start. Text alone is `clipped-text`. */
function judgeStart(page: MeasuredPage, row: Measured): Fault | undefined {
  const { scroller, rect: reach } = row.innerClip;
  if (
    !scroller ||
    !row.strained ||
    page.rightToLeft ||
    !row.display.includes('flex') ||
    row.rect.left < reach.left - ROUNDING
  )
    return undefined;
  const item = row.children.find(
    (at) =>
      (at.hasControl || at.role === 'media') &&
      at.rect.left < reach.left - UNDRAWN_SLACK &&
      !isOutOfFlow(at) &&
      !at.nudge &&
      !at.moving,
  );
  if (!item) return undefined;
  const [size, { node }] = [reach.left - item.rect.left, culpritOf(item)];
  return {
    node,
    other: row,
    detail: `${px(widthOf(node.rect))} wide, and it starts ${px(size)} before the left edge, where no scrolling reaches`,
    size,
    direction: 'sideways',
  };
}

function judgeNode(page: MeasuredPage, node: Measured): Fault | undefined {
  if (node.role === 'media') return judgeCut(node);
  return (
    (node.children.length === 1 ? (judgeKnob(node) ?? judgeProgress(node)) : undefined) ??
    judgeTop(page, node) ??
    judgeStart(page, node) ??
    (node.distorted ? undefined : judgeCut(node))
  );
}

/** In-flow content that visibly spills out of the box drawn around it. */
export const containerOverflow = defineRule({
  kind: 'container-overflow',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  find: (page) => [
    ...findSpills(page),
    ...page.nodes.flatMap((node) => judgeNode(page, node) ?? []),
    ...findProtrusions(page),
  ],
  askedBy: /^(margin|inset|transform|translate|position)$/,
  remedies: forOverflow,
  // On a page that cannot scroll, a box that grows past the screen only moves the loss to its other end.
  isCured: ({ rect, clip }, _, page) =>
    !page.locked || !!clip.scroller || rect.bottom <= screenOf(page).bottom + ROUNDING,
});
