// Content that leaves a box which is not drawn.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { blockOf, chain, GUTTER, holds, isInSentence, isOutOfFlow, isSliding, overhang } from '../../../layout/tree.js';
import { heightOf, type Rect, ROUNDING, widthOf } from '../../../util/geometry.js';
import { byItsText, culpritOf } from '../../culprit.js';
import { inside, isRigid } from '../../fixes/remedy.js';
import { isInDialog } from '../../layers.js';
import { type Fault } from '../../rule.js';
import { spillsOf } from '../../spills.js';
import { isScrolledTo, MIN_UNDRAWN_WIDTH, pastSide, TOLERANCE, UNDRAWN_SLACK } from './sides.js';

/** In px. A text that goes further has plainly left its column. */
const FAR = 160;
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
export function findProtrusions(page: MeasuredPage): Fault[] {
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

/** One wide item stretches a grid's only column, and with it a dialog's heading and buttons. */
export function judgeStretched(page: MeasuredPage, pane: Measured): Fault | undefined {
  if (pane.overflowX !== 'scroll' || pane.display !== 'grid' || page.rightToLeft) return undefined;
  const items = pane.children.filter((at) => !isOutOfFlow(at));
  const [first] = items;
  const past = first ? first.rect.right - pane.rect.right : 0;
  const isAsWide = ({ rect, live }: Measured) =>
    Math.abs(rect.right - pane.rect.right - past) <= ROUNDING && !live.sizedBy;
  if (!first || items.length < 2 || past <= GUTTER || !items.every(isAsWide)) return undefined;
  // A table that is made of rows is meant to be scrolled.
  if (!isInDialog(pane) || pane.live.css('grid-template-columns') !== 'none') return undefined;
  const culprit = culpritOf(first);
  const fault = pastSide(culprit, pane, past, 'container');
  return { ...fault, detail: `${fault.detail}, so that its dialog scrolls sideways`, saysWhy: !!culprit.because };
}
