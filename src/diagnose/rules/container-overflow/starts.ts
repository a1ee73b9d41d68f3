// Content that starts where no scrolling reaches.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { ink, isOutOfFlow, isScreenTall, px } from '../../../layout/tree.js';
import { heightOf, ROUNDING, widthOf } from '../../../util/geometry.js';
import { culpritOf } from '../../culprit.js';
import { add, inside, undo } from '../../fixes/remedy.js';
import { type Fault } from '../../rule.js';
import { TOLERANCE, UNDRAWN_SLACK } from './sides.js';

/** A box that centres what is taller than itself pushes the start of that to where no scrolling reaches. */
export function judgeTop(page: MeasuredPage, box: Measured): Fault | undefined {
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
export function judgeStart(page: MeasuredPage, row: Measured): Fault | undefined {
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
