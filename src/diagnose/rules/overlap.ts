import { Grid } from '../../layout/grid.js';
import type { Clip, Measured, MeasuredPage } from '../../layout/measurements.js';
import {
  blockOf,
  branch,
  chain,
  GUTTER,
  holds,
  ink,
  isOutOfFlow,
  onShow,
  overhang,
  px,
  sameBox,
} from '../../layout/tree.js';
import {
  areaOf,
  heightOf,
  intersect,
  isEmpty,
  middleOf,
  type Rect,
  ROUNDING,
  union,
  widthOf,
} from '../../util/geometry.js';
import { isBackgroundControl, isPictureControl, LABEL_DEPTH } from '../controls.js';
import { outlineOf } from '../extents.js';
import { forCollision } from '../fixes/remedies/index.js';
import { barsOf, isBackdrop, modalOf, movingPaneOf, pinOf, popupAround, staysUnder } from '../layers.js';
import { paintersOverText } from '../painters.js';
import { piledChips, pilesOf } from '../piles.js';
import { byComparison, defineRule, type Fault } from '../rule.js';
import { isSheer, seeThroughLayers } from '../see-through.js';
import { type Drawn, drawnBy, drawsBox, spillsOf } from '../spills.js';

/** In px. Less takes no ink from a letter. */
const MIN_INTRUSION = 3;
/** Keeps a page of piled-up text from costing quadratic time. */
const MAX_PAIRS = 2000;
/** A filled label up to this size is a badge, which is meant to lie on other things. */
const BADGE = { width: 120, height: 36 };
/** Joined buttons share a border and italics lean, by up to this many px. */
const MIN_SHARED = 5;
/** Tight line spacing lets ascenders meet descenders, over this share of a line and at least these px. */
const LINE_GRAZE = { share: 0.25, px: 2 };
/** Fewer signs than this are an icon or a counter. */
const MIN_TEXT = 3;
/** Type that is so many times taller than the text on it, or so faint, is a watermark. */
const WATERMARK = { ratio: 4, opacity: 0.2 };
/** A control with this share of its area inside another was set there. */
const INSET_SHARE = 0.85;
/** How far, in px, a box must be left before it counts as outgrown. */
const OUTGROWN = 2;

/** A picture up to this many px is an icon, and one this faint is a watermark. */
const ICON = { side: 48, opacity: 0.4 };

const MAX_HANDLE = 20;

const TEXTS_MEET = 'its text and the other are drawn on each other';

type Part = Omit<Drawn, 'isText'>;

const isDisplaced = (node: Measured) => isOutOfFlow(node) || node.nudge > 0;
const isBadge = (node: Measured) => heightOf(node.rect) <= BADGE.height && widthOf(node.rect) <= BADGE.width;

/** Whether `upper` sits on a surface made to lie over other things: a menu, a tooltip, a badge, a slide. */
function isLayer(page: MeasuredPage, upper: Part, lower: Part): boolean {
  const path = branch(upper.node, lower.node);
  if (path.some((node) => node.role === 'popup')) return true;
  if (!path.some((node) => node.position !== 'static' || node.moving)) return false;
  // What a notice lies on may have been blurred for it.
  if (branch(lower.node, upper.node).some(({ live }) => /blur\([1-9]/.test(live.css('filter')))) return true;
  const surface = path.findLast((node) => node.filled && !isEmpty(intersect(node.rect, lower.rect)));
  if (!surface) return false;
  // A surface in the flow may well lie under the text that was placed on it.
  const mayLieUnder = !path.some(isOutOfFlow) && branch(lower.node, upper.node).some(isOutOfFlow);
  if (mayLieUnder && page.layering(surface, lower.node, middleOf(intersect(upper.rect, lower.rect))) === 'behind')
    return false;
  const hidesWhole = areaOf(intersect(surface.rect, lower.rect)) >= areaOf(lower.rect) - ROUNDING && !isSheer(surface);
  return hidesWhole || surface.shadowed || surface.hasControl || isBadge(surface) || !path.some(isDisplaced);
}

/** An ellipsis ends its line where a float in the same box begins. */
const isElidedBefore = ({ node, clip: { x: box } }: Part, other: Part) =>
  !!box?.elides && holds(box, other.node) && branch(other.node, node).some(({ live }) => live.floated);

function textsCollide(page: MeasuredPage, a: Part, b: Part, shared: Rect): boolean {
  const lower = Math.min(heightOf(a.rect), heightOf(b.rect));
  const grazed = Math.max(LINE_GRAZE.px, lower * LINE_GRAZE.share);
  if (widthOf(shared) < MIN_SHARED || heightOf(shared) < grazed) return false;
  // The same words twice are a shadow or an outline.
  if (a.node.text === b.node.text || Math.min(a.node.text.length, b.node.text.length) < MIN_TEXT) return false;
  const [small, large] = heightOf(a.rect) === lower ? [a, b] : [b, a];
  if (
    (heightOf(large.rect) > lower * WATERMARK.ratio || large.node.opacity <= small.node.opacity * WATERMARK.opacity) &&
    [...branch(large.node, small.node), ...branch(small.node, large.node)].some(isOutOfFlow)
  )
    return false;
  return !isLayer(page, a, b) && !isLayer(page, b, a);
}

/** A button with no box of its own shows only its label. */
const shownOf = (page: MeasuredPage, { node, rect }: Part) => (node.edged ? rect : (outlineOf(page, node) ?? rect));

function controlsCollide(page: MeasuredPage, a: Part, b: Part, shared: Rect): boolean {
  if (isEmpty(intersect(shownOf(page, a), shownOf(page, b)))) return false;
  if (Math.min(widthOf(shared), heightOf(shared)) < MIN_SHARED || holds(a.node, b.node) || holds(b.node, a.node))
    return false;
  const [small, large] = areaOf(a.rect) <= areaOf(b.rect) ? [a, b] : [b, a];
  const path = branch(small.node, large.node);
  // A button set inside a field (clear, search, reveal) is by design, and so is a field that shows another's value.
  const areFields = a.node.role === 'field' && b.node.role === 'field';
  const isSetThere = path.some(isDisplaced) || (areFields && isOutOfFlow(large.node));
  if ((areaOf(shared) > areaOf(small.rect) * INSET_SHARE && isSetThere) || isBackgroundControl(page, large.node))
    return false;
  // A profile's picture is pulled up onto its banner.
  if ([small, large].every(({ node }) => isPictureControl(page, node)) && path.some(isDisplaced)) return false;
  // Round buttons are tucked behind one another, as avatars are.
  if (a.node.live.round && b.node.live.round && path.some(isDisplaced)) return false;
  // A field with no box of its own shows only its text, which a button at its end leaves alone.
  if (large.node.role === 'field' && !large.node.edged && !small.node.edged) return false;
  // A handle or a close button sits on the corner of what it belongs to.
  if (isOutOfFlow(small.node) && Math.max(widthOf(small.rect), heightOf(small.rect)) <= MAX_HANDLE) return false;
  const isPanel = (node: Measured) => node.role === 'popup' || (isOutOfFlow(node) && node.filled && !node.role);
  return ![...path, ...branch(large.node, small.node)].some(isPanel);
}

/** The element that takes `part` into `shared` from outside the room that it was given. */
function outgrower(part: Part, other: Part, shared: Rect): Pick<Fault, 'node' | 'direction'> | undefined {
  const room = branch(part.node, other.node).findLast((node) => !node.inline && overhang(shared, node.rect) > OUTGROWN);
  if (!room) return undefined;
  const tooLarge = chain(part.node, room).findLast(
    (node) => node.live.sizedBy && overhang(node.rect, room.rect) > OUTGROWN,
  );
  const isBelow = shared.bottom - room.rect.bottom >= overhang(shared, room.rect);
  return { node: tooLarge ?? room, direction: isBelow ? 'down' : 'sideways' };
}

/** Of two parts in document order, the one that was moved, or else the one that outgrew its place. */
function intruder(a: Part, b: Part, shared: Rect): Pick<Fault, 'node' | 'other' | 'direction'> {
  const suspects = (
    [
      [b, a],
      [a, b],
    ] as const
  ).flatMap(([part, other]) => {
    const path = branch(part.node, other.node);
    const moved = path.find(isOutOfFlow) ?? path.toSorted((x, y) => y.nudge - x.nudge).find(isDisplaced);
    const outgrew = outgrower(part, other, shared);
    const carried =
      outgrew && moved && holds(outgrew.node, moved) && moved.nudge >= overhang(shared, outgrew.node.rect);
    const grown = carried ? undefined : outgrew;
    // A grid's negative gutters are a small nudge on both sides, so the larger displacement wins.
    const weight = moved && isOutOfFlow(moved) ? Number.MAX_VALUE : (moved?.nudge ?? 0);
    return [
      ...(grown ? [{ ...grown, other: other.node, weight: GUTTER }] : []),
      ...(moved ? [{ node: moved, other: other.node, weight }] : []),
    ];
  });
  const [likeliest] = suspects.sort((x, y) => y.weight - x.weight);
  return likeliest ?? { node: a.node, other: b.node };
}

function faultOf(a: Part, b: Part, what: string): Fault {
  const shared = intersect(a.rect, b.rect);
  const { node, other, direction } = intruder(a, b, shared);
  const detail = `${what} over ${Math.round(widthOf(shared))} x ${px(heightOf(shared))}`;
  return { node, other, detail, size: areaOf(shared), direction, isSlight: widthOf(shared) < 2 * MIN_SHARED };
}

/** Two parts that scroll apart meet only for a moment, unless one is in a bar that the other never leaves. */
function stayTogether(page: MeasuredPage, a: Part, b: Part & { room?: Rect }): boolean {
  const { pinned } = a.node;
  // What runs sideways into a sticky column stays in that column.
  const isNextColumn =
    pinned?.position === 'sticky' &&
    !b.node.pinned &&
    b.room !== undefined &&
    (pinned.rect.left >= b.room.right || pinned.rect.right <= b.room.left);
  const isPinnedAlike = pinOf(page, a.node) === pinOf(page, b.node);
  if ((isPinnedAlike || isNextColumn) && movingPaneOf(page, a.clip) === movingPaneOf(page, b.clip)) return true;

  const isUnder = (upper: Part, lower: Part) =>
    !isEmpty(onShow(intersect(a.rect, b.rect), upper.clip)) &&
    barsOf(page).some(
      (bar) =>
        bar.pinned && holds(bar, upper.node) && !lower.node.pinned && staysUnder(page, lower.node, lower.rect, bar),
    );
  return !modalOf(page) && (isUnder(a, b) || isUnder(b, a));
}

/** Tries each of `parts` against those of `grid`. With no grid, against each other. */
function collisions<T extends Part>(
  page: MeasuredPage,
  parts: T[],
  what: string,
  collide: (a: Part, b: T, shared: Rect) => boolean,
  given?: Grid<Part>,
): Fault[] {
  const grid = given ?? new Grid<Part>();
  const faults: Fault[] = [];
  let pairs = 0;
  for (const b of parts) {
    for (const a of grid.meeting(b.rect)) {
      if (a.node === b.node || !stayTogether(page, a, b) || isElidedBefore(a, b) || isElidedBefore(b, a)) continue;
      if (++pairs > MAX_PAIRS) return faults;
      if (collide(a, b, intersect(a.rect, b.rect))) faults.push(faultOf(a, b, what));
    }
    if (!given) grid.add(b);
  }
  return faults;
}

/** Something that outgrew its place lands on a neighbour that stands in its own. */
function spillCollides(neighbour: Part, spill: Part & { room: Rect }, shared: Rect): boolean {
  if (holds(neighbour.node, spill.node) || holds(spill.node, neighbour.node)) return false;
  if (Math.min(widthOf(shared), heightOf(shared)) <= MIN_SHARED || overhang(shared, spill.room) <= MIN_SHARED)
    return false;
  const [own, other] = [branch(spill.node, neighbour.node), branch(neighbour.node, spill.node)];
  const isAnchor = (node: Measured) => node.position !== 'static' && node.live.css('height') === '0px';
  // An avatar's wrapper is as good as its picture.
  const isDrawn = (node: Measured) => drawsBox(node) || sameBox(node, spill.node) || sameBox(node, neighbour.node);
  const wasPlaced = (node: Measured) =>
    isOutOfFlow(node) || isAnchor(node) || node.moving || node.nudge > (isDrawn(node) ? 0 : GUTTER);
  // A chart's box is mostly empty, and often taller than its drawing.
  if (/^(svg|canvas)$/.test(spill.node.tag) && heightOf(shared) < heightOf(spill.node.rect) / 4) return false;
  // A float is meant to reach into the blocks that follow it.
  const flowsPast = own.some(
    (node) => node.live.floated && node.parent && node.rect.bottom > node.parent.rect.bottom + ROUNDING,
  );
  return !own.some(wasPlaced) && !other.some(wasPlaced) && !flowsPast;
}

function iconCollides(page: MeasuredPage, text: Part, icon: Part, shared: Rect): boolean {
  if (widthOf(shared) < MIN_SHARED || heightOf(shared) < heightOf(text.rect) / 2 || holds(icon.node, text.node))
    return false;
  // A count is written on its icon, and a field's text is a few px from where it is guessed to be.
  if (overhang(text.rect, icon.rect) <= MIN_SHARED || !icon.node.live.isPicture) return false;
  return !isLayer(page, icon, text) && !isLayer(page, text, icon);
}

/** A label that floats in its field must leave when that shows a text or a placeholder. */
function labelCollides(page: MeasuredPage, label: Part, typed: Part, shared: Rect): boolean {
  const path = branch(label.node, typed.node);
  const isOnIt = widthOf(shared) >= MIN_SHARED && heightOf(shared) >= heightOf(label.rect) / 2;
  if (!isOnIt || !path.some(({ tag }) => tag === 'label') || path.some(({ solid }) => solid)) return false;
  return (
    label.node.text !== typed.node.live.typed?.text && popupAround(page, label.node) === popupAround(page, typed.node)
  );
}

/** Between two close lines of one text there is no room for another, which meets the tails of one or the heads of the next. */
const gapsIn = ({ lines }: Measured): Rect[] =>
  lines.slice(1).flatMap((line, at) => {
    const [above, below] = [ink(lines[at] ?? line), ink(line)];
    const gap = { ...union(above, below), top: above.bottom, bottom: below.top };
    return !isEmpty(gap) && heightOf(gap) < heightOf(below) ? gap : [];
  });

function findOverlaps(page: MeasuredPage): Fault[] {
  const plain = page.nodes.filter((node) => !node.distorted);
  const visible = (node: Measured, rect: Rect, clip: Clip) => {
    const seen = intersect(rect, clip.rect);
    return isEmpty(seen) || seen.right <= 0 ? [] : [{ node, rect: seen, clip }];
  };
  const boxes = (nodes: Measured[]) => nodes.flatMap((node) => visible(node, node.rect, node.clip));
  const controls = boxes(plain.filter((node) => node.role === 'field' || node.role === 'button'));
  const lines = plain.flatMap((node) => node.lines.flatMap((line) => visible(node, ink(line), node.innerClip)));
  const gaps = plain.flatMap((node) => gapsIn(node).flatMap((gap) => visible(node, gap, node.innerClip)));
  const isIconSized = ({ rect, opacity, children, text }: Measured) =>
    !text && !children.length && Math.max(widthOf(rect), heightOf(rect)) <= ICON.side && opacity >= ICON.opacity;
  const icons = boxes(plain.filter(isIconSized));
  const typed = controls.flatMap(({ node }) => {
    const { rect } = (node.role === 'field' && node.live.typed) || {};
    return rect ? visible(node, rect, node.clip) : [];
  });
  const labels = lines.filter(({ node }) => typed.length && chain(node).slice(0, LABEL_DEPTH).some(isOutOfFlow));
  const spills = spillsOf(page);
  const faults = [
    ...collisions(
      page,
      controls,
      'the two controls collide',
      (a, b, shared) => popupAround(page, a.node) === popupAround(page, b.node) && controlsCollide(page, a, b, shared),
    ),
    ...collisions(page, lines, TEXTS_MEET, (...pair) => textsCollide(page, ...pair)),
    ...collisions(
      page,
      gaps,
      TEXTS_MEET,
      // A text's own footnote marks stand there.
      (line, gap, shared) => !holds(blockOf(gap.node), line.node) && textsCollide(page, line, gap, shared),
      new Grid(gaps.length ? lines : []),
    ),
    ...collisions(
      page,
      typed,
      "a label and its field's text are drawn on each other",
      (...pair) => labelCollides(page, ...pair),
      new Grid(labels),
    ),
    ...(icons.length
      ? collisions(
          page,
          icons,
          'an icon and text are drawn on each other',
          (...pair) => iconCollides(page, ...pair),
          new Grid([...lines, ...typed]),
        )
      : []),
    ...(spills.length
      ? collisions(page, spills, 'it runs into its neighbour', spillCollides, new Grid(plain.flatMap(drawnBy)))
      : []),
  ];
  // The members of a pile also meet one another, which is the same fault.
  const piles = pilesOf(page);
  const piled = new Set(piles.map(({ node }) => node.tag));
  const isPiled = ({ position, parent, tag }: Measured) =>
    position === 'absolute' && parent?.position === 'static' && piled.has(tag);
  return [...piles, ...faults.filter(({ node }) => !isPiled(node))];
}

/** A badge, a button or a picture that was placed across a text. That may be the design, unless the two were apart before. */
function findIntruders(page: MeasuredPage): Fault[] {
  const isLayer = (node: Measured) =>
    !!popupAround(page, node) || node.distorted || (!node.solid && isBackdrop(page, node));
  const isBareLabel = (node: Measured) => node.solid && !node.edged && node.hasText && isOutOfFlow(node);
  // What has all of a line on it, and no words of its own, is that line's background.
  const isAcross = (shared: Rect, line: Rect) => areaOf(shared) < areaOf(line) - ROUNDING;
  return [...paintersOverText(page)].flatMap(([text, meetings]) => {
    const meeting = meetings.find(
      ({ painter, shared, line }) =>
        painter.pinned === text.pinned &&
        painter.clip.scroller === text.clip.scroller &&
        !holds(text, painter) &&
        Math.min(widthOf(shared), heightOf(shared)) >= MIN_INTRUSION &&
        (isAcross(shared, line) || (painter.hasText && isOutOfFlow(painter))) &&
        (painter.edged || painter.role === 'media' || isBareLabel(painter)) &&
        !isLayer(painter),
    );
    if (!meeting || isLayer(text)) return [];
    const { painter, shared, line } = meeting;
    const detail = `it now lies across a text, over ${Math.round(widthOf(shared))} x ${px(heightOf(shared))}`;
    return {
      node: painter,
      other: text,
      detail,
      size: areaOf(shared),
      ...byComparison(false, isBareLabel(painter) ? 13 : isAcross(shared, line) ? 2 : 4),
    };
  });
}

/** Text, controls, pictures and filled boxes that are drawn on each other. */
export const overlap = defineRule({
  kind: 'overlap',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  find: (page) => [
    ...seeThroughLayers(page),
    ...findOverlaps(page),
    ...page.nodes.flatMap((node) => piledChips(page, node)),
    ...findIntruders(page),
  ],
  remedies: (fault, page) => (fault.saysWhy ? [] : forCollision(fault, page)),
});
