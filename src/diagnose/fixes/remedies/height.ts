// For what is too tall for its place, or has no height at all.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { isOutOfFlow } from '../../../layout/tree.js';
import { heightOf, ROUNDING, widthOf } from '../../../util/geometry.js';
import type { Fault } from '../../rule.js';
import { add, inside, isSet, type Remedy, replace, undo, upFrom, wholePx } from '../remedy.js';
import { isRow } from './rows.js';

/** How many levels up a fixed height is looked for. */
const LEVELS = 3;
/** For a map or a banner whose content has no size to go by. */
const PANEL_HEIGHT = 400;
/** An empty box with a side of up to this many px draws an icon, which is square. */
const MAX_ICON = 160;
/** Nobody would scroll a box of fewer px, or by fewer. */
const [MIN_SCROLLER, MIN_TRAVEL] = [150, 32];

/** Lets the box, or one around it, grow with its content. One that stays on the screen would grow out of reach. */
export const freeHeight = ({ node }: Fault, page: MeasuredPage): Remedy[] =>
  upFrom(node)
    .slice(0, LEVELS)
    .filter((at) => at.role !== 'media' && !(at.pinned === at && heightOf(at.rect) >= page.height - ROUNDING))
    .flatMap((at) => [
      ...undo(at, 'max-height', 'height'),
      ...(at.parent?.display.includes('flex') && at.parent.live.css('flex-direction') === 'column'
        ? [
            /^0/.test(at.live.css('flex-basis'))
              ? replace(at, 'flex', 'none')
              : add(at, { 'flex-shrink': '0' }, 'is a flex item, which may shrink below its height'),
          ]
        : []),
    ]);

/** A box that grows with its content gains nothing while one inside it does not. */
export function freeInnerHeights({ node }: Fault, page: MeasuredPage): Remedy[] {
  const outgrownBy = (property: string) =>
    inside(page, node)
      .filter((at) => at.hasText && !isOutOfFlow(at) && at.role !== 'media' && /px$/.test(at.live.css(property)))
      .filter(({ live, rect }) => live.contentHeight > heightOf(rect) + ROUNDING)
      .slice(0, LEVELS);
  const [outer, ...also] = outgrownBy('height');
  const limited = outgrownBy('max-height').filter(({ overflowY }) => overflowY === 'visible');
  return [
    ...(outer && also.length ? [{ ...replace(outer, 'height', 'auto'), also }] : []),
    ...limited.flatMap((at) => undo(at, 'max-height')),
  ];
}

/** The pane of a column is as tall as what it holds, unless it may shrink. What it holds can then scroll. */
export function shrinkPanes({ node, other }: Fault, page: MeasuredPage): Remedy[] {
  const isTooTall = (at: Measured) =>
    !!at.parent &&
    /flex|grid/.test(at.parent.display) &&
    !isRow(at.parent) &&
    !isOutOfFlow(at) &&
    at.overflowY === 'visible' &&
    at.rect.bottom > at.parent.rect.bottom + ROUNDING &&
    at.live.css('min-height') === 'auto';
  return [...upFrom(node, other), ...inside(page, node)]
    .filter(isTooTall)
    .slice(0, LEVELS)
    .map((at) =>
      add(
        at,
        { 'min-height': '0' },
        `is a ${at.parent?.display.includes('grid') ? 'grid' : 'flex'} item, which does not shrink below its content`,
      ),
    );
}

export function scrollDown({ node, size }: Fault): Remedy[] {
  if (heightOf(node.rect) < MIN_SCROLLER || size < MIN_TRAVEL) return [];
  return node.overflowY === 'hidden' || !node.parent
    ? [replace(node, 'overflow-y', 'auto')]
    : [add(node, { 'overflow-y': 'auto' }, 'cannot hold its content, and does not scroll')];
}

function giveHeight(node: Measured, { nodes }: MeasuredPage): Remedy[] {
  // Its rule is right wherever the column has a height, so only the page at hand is mended.
  if (node.live.css('height') === '0px')
    return [
      { ...add(node, { height: 'auto' }, 'takes the free space of its column, which has no height'), isMeasured: true },
    ];

  const tallest = Math.max(0, ...nodes.slice(node.index + 1, node.end).map(({ rect }) => heightOf(rect)));
  const width = widthOf(node.rect);
  const height = wholePx(node.live.contentHeight || tallest || (width <= MAX_ICON ? width : PANEL_HEIGHT));
  const heights = isOutOfFlow(node) ? ['100%', height] : [height];
  // No number is right for a text.
  const isMeasured = node.live.withheld === 'text';
  if (!/%$/.test(node.live.css('height')))
    return heights.map((value) => ({
      ...add(node, { height: value }, 'has nothing in its flow to give it a height'),
      isMeasured: isMeasured && value === height,
    }));
  const because = 'has a percentage height, which needs a parent with a definite one';
  return [...undo(node, 'height'), { ...replace(node, 'height', height), isMeasured }].map((remedy) => ({
    ...remedy,
    because,
  }));
}

function giveWidth(node: Measured): Remedy[] {
  const height = heightOf(node.rect);
  if (
    !node.children.length &&
    !node.role &&
    node.live.withheld !== 'text' &&
    height <= MAX_ICON &&
    !isSet(node, 'width')
  )
    return [add(node, { width: wholePx(height) }, 'has nothing in it to give it a width')];
  const isItem = node.parent?.display.includes('flex') && !isOutOfFlow(node);
  if (!isItem) return isSet(node, 'width') ? [] : [add(node, { width: '100%' }, 'has nothing to give it a width')];
  return node.role === 'media'
    ? [add(node, { 'flex-shrink': '0' }, 'is a flex item, which may shrink to nothing')]
    : [add(node, { 'flex-grow': '1' }, 'is a flex item that does not grow into the free space')];
}

/** Gives a collapsed box the side that it lacks. */
export const giveSize = ({ node }: Fault, page: MeasuredPage): Remedy[] =>
  heightOf(node.rect) < widthOf(node.rect) ? giveHeight(node, page) : giveWidth(node);
