import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { cellOf, chain, GUTTER, isScreenTall, px } from '../../layout/tree.js';
import { heightOf, intersect, ROUNDING, widthOf } from '../../util/geometry.js';
import { isWhole } from '../controls.js';
import { faceOf } from '../extents.js';
import { UNBROKEN } from '../fixes/remedies/width.js';
import { add, inside, isCodeSample } from '../fixes/remedy.js';
import { byComparison, defineRule, type Fault } from '../rule.js';

/** A box that scrolls by so few px holds nothing more to see. One px is rounding, and shows no bar. */
const TRAVEL = { least: 2, most: 6 };
/** A page that scrolls by no more than a header's height, around a pane as tall as the screen, was not meant to. */
const MAX_HEADER = 120;

/** How far the page scrolls, if that is no more than a header's height. */
function slightTravelOf({ scrollRoom: { up, down } }: MeasuredPage): number | undefined {
  return up + down >= TRAVEL.least && up + down <= MAX_HEADER ? up + down : undefined;
}

/** The text of one cell, without which a table would fit its pane. */
function outlierIn(page: MeasuredPage, pane: Measured, travel: number): Measured | undefined {
  const width = ({ lines: [line], innerClip }: Measured) => (line ? widthOf(intersect(line, innerClip.rect)) : 0);
  const texts = inside(page, pane).filter((at) => at.lines.length && at.innerClip.scroller === pane);
  const [widest, ...rest] = texts.toSorted((a, b) => width(b) - width(a));
  const cell = widest && UNBROKEN.test(widest.text) && !widest.live.isCode && cellOf(widest, pane);
  if (!widest || !cell) return undefined;
  const next = rest.find((at) => cellOf(at, pane)?.rect.left === cell.rect.left && cellOf(at, pane) !== cell);
  return next && width(widest) - width(next) >= travel && width(next) < width(widest) / 2 ? widest : undefined;
}

function judgeScroller(page: MeasuredPage, node: Measured): Fault | undefined {
  const travel = node.role === 'field' || !isWhole(node) ? undefined : node.live.travel;
  if (!travel) return undefined;
  const isSlight = (length: number) => length >= TRAVEL.least && length <= TRAVEL.most;
  // A list may happen to be just too long, but one line of content has no reason to scroll down.
  const isStrip = heightOf(node.rect) < MAX_HEADER;
  const axis =
    node.overflowY === 'scroll' && isSlight(travel.y) && isStrip
      ? 'y'
      : node.overflowX === 'scroll' && isSlight(travel.x) && travel.y > TRAVEL.most
        ? 'x'
        : undefined;
  if (axis)
    return {
      node,
      detail: `it has a scrollbar for only ${px(travel[axis])} ${axis === 'y' ? 'down' : 'across'}. The picture shows no scrollbars`,
      size: 1,
      direction: axis === 'y' ? 'down' : 'sideways',
    };
  const outlier = node.overflowX === 'scroll' && travel.x > GUTTER && outlierIn(page, node, travel.x);
  if (outlier)
    return {
      node,
      other: outlier,
      detail: `it scrolls sideways by ${px(travel.x)}, for the one long word of a cell`,
      size: 1,
      isSlight: true,
      remedies: () => [add(outlier, { 'overflow-wrap': 'anywhere' }, 'may not break it')],
    };
  // A code sample has its scrollbar for whatever line may not fit.
  if (node.overflowX === 'scroll' && travel.x >= TRAVEL.least && !chain(node).slice(0, 2).some(isCodeSample))
    return { node, detail: `it now scrolls sideways, by ${px(travel.x)}`, size: 0, ...byComparison() };
  const outer = node.clip.scroller;
  const outerTravel =
    travel.y > TRAVEL.most && outer && heightOf(node.rect) > heightOf(outer.rect) / 2 ? (outer.live.travel?.y ?? 0) : 0;
  if (outerTravel > TRAVEL.most && outerTravel <= MAX_HEADER)
    return {
      node,
      other: outer,
      detail: `it scrolls, and now so does the pane around it, by ${px(outerTravel)}`,
      size: 0,
      ...byComparison(false, 3),
    };
  const pageTravel = slightTravelOf(page);
  const isMainPane =
    node.overflowY === 'scroll' &&
    travel.y > TRAVEL.most &&
    !node.pinned &&
    isScreenTall(node, page) &&
    widthOf(node.rect) > page.width / 2;
  return isMainPane && pageTravel
    ? {
        node,
        detail: `it scrolls, and so does the page around it, by ${px(pageTravel)}: two scrollbars for one content`,
        size: pageTravel,
      }
    : undefined;
}

/** An app that fills the screen, and is a little more than that. */
function judgePage(page: MeasuredPage): Fault[] {
  const travel = slightTravelOf(page);
  // One that its content has outgrown is a page that is simply longer than the screen.
  const isApp = (at: Measured) =>
    Math.abs(heightOf(at.rect) - page.height) <= ROUNDING && (faceOf(page, at)?.bottom ?? 0) <= at.rect.bottom;
  const node = travel && page.nodes.find((at) => at.parent && !at.pinned && isApp(at));
  return travel && node
    ? [
        {
          node,
          detail: `it is as tall as the screen, and the page now scrolls by ${px(travel)}`,
          size: 0,
          ...byComparison(),
        },
      ]
    : [];
}

/** A scroller with only a few px of travel, or one of two that scroll the same content. */
export const strayScrollbar = defineRule({
  kind: 'stray-scrollbar',
  category: 'polish',
  scope: 'element',
  variesWithWidth: false,
  askedBy: /^overflow$/,
  find: (page) => [
    ...page.nodes.flatMap((node) => (node.innerClip.scroller === node && judgeScroller(page, node)) || []),
    ...judgePage(page),
  ],
  remedies: ({ node, direction }) =>
    direction
      ? [
          add(
            node,
            { [direction === 'down' ? 'overflow-y' : 'overflow-x']: 'hidden' },
            'scrolls on both axes, as a box does whose overflow is set on either',
          ),
        ]
      : [],
});
