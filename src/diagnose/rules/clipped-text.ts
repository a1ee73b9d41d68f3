import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import {
  chain,
  GUTTER,
  holds,
  ink,
  isControl,
  isOutOfFlow,
  isPageEdge,
  isScreenTall,
  isSliding,
  LEADING,
  px,
  screenOf,
  scrollsByScript,
} from '../../layout/tree.js';
import { grow, heightOf, intersect, isEmpty, type Rect, ROUNDING, SUBPIXEL, widthOf } from '../../util/geometry.js';
import { only } from '../../util/only.js';
import { LABEL_DEPTH } from '../controls.js';
import { contentOf, endOfText } from '../extents.js';
import { forTooTall, forTooWide, inTurn } from '../fixes/remedies/index.js';
import { widen } from '../fixes/remedies/width.js';
import { add, inside, originOf, replace, undo, wholePx } from '../fixes/remedy.js';
import { barEdge, barsOf, fillsScreen, isBackdrop, modalOf, popupsOf } from '../layers.js';
import { byComparison, defineRule, type Fault } from '../rule.js';

/** Glyphs have side bearings of about this many px, so a smaller cut takes no ink. */
const TOLERANCE = 2;
/** A single sign is usually an icon. */
const MIN_TEXT = 2;

/** In letters. */
const MAX_CHOICE = 16;
/** In line heights. An ellipsis in so little room leaves one letter. */
const STUMP = { least: 0.7, most: 1.4 };

/** How many lines it shows at most, or 0. */
const clampOf = ({ live }: Measured) => Number(live.css('-webkit-line-clamp')) || 0;

/** An ellipsis ends a box's own lines, and not those of a block in it. A clamp or a fade covers both. */
function endsLinesOf(box: Measured, node: Measured): boolean {
  const child = box.elides ? chain(node, box).at(-1) : undefined;
  const isInBlock = !!child && !child.display.startsWith('inline') && child.display !== 'contents';
  const hasOnlyEllipsis = () => box.live.css('text-overflow') !== 'clip' && !clampOf(box);
  return box.elides && !(isInBlock && hasOnlyEllipsis());
}

/** A clamp ends its last line alone with an ellipsis, and only if more follow. A long word on any other is simply cut. */
function overrunsClamp(box: Measured, lines: Rect[], shown: Rect[]): boolean {
  const unmarked = shown.length < lines.length ? shown.slice(0, -1) : shown;
  return (
    box.elides &&
    unmarked.some(({ right }) => right - box.rect.right > TOLERANCE) &&
    clampOf(box) > 1 &&
    box.live.css('text-overflow') === 'clip'
  );
}

function judgeText(page: MeasuredPage, node: Measured): Fault | undefined {
  const { rect: clip, x, y } = node.innerClip;
  if ((!x && !y) || node.distorted || node.text.length < MIN_TEXT) return undefined;
  const lines = node.lines.map(ink);
  const shown = lines.filter((line) => !isEmpty(grow(intersect(line, clip), -TOLERANCE, 0)));
  // Text with nothing showing was hidden on purpose.
  if (!shown.length) return undefined;

  const isSliced = ({ top, bottom }: Rect) => top < clip.bottom - TOLERANCE && bottom > clip.bottom + TOLERANCE;
  // A clamp draws its ellipsis, though it leaves the cutting to a box around it. That must end where the clamp does.
  const isClamped = (at: Measured, clipper: Measured) =>
    clampOf(at) > 0 &&
    at.rect.bottom - clipper.rect.bottom <= TOLERANCE &&
    !shown.some((line) => line.top >= at.rect.bottom - TOLERANCE && isSliced(line));
  // A teaser ends with a whole line, and a click on it shows the rest.
  const isTeaser = (box: Measured) =>
    box.live.css('cursor') === 'pointer' && !chain(box).some(isControl) && !shown.some(isSliced);
  // An ellipsis that is itself beyond the cut tells nobody that there is more.
  const isElided = (clipper: Measured) =>
    chain(node, clipper.parent).some(
      (at) => (endsLinesOf(at, node) || isClamped(at, clipper)) && at.rect.right - clipper.rect.right <= GUTTER,
    );
  const byAccident = (clipper: Measured) =>
    !isElided(clipper) && !isSliding(node, clipper) && !scrollsByScript(clipper);
  const across = Math.max(...shown.map((line) => Math.max(line.right - clip.right, clip.left - line.left)));
  const down = Math.max(...lines.map((line) => Math.max(line.bottom - clip.bottom, clip.top - line.top)));
  const losesWord = !!x && overrunsClamp(x, lines, shown);
  if (x && across > TOLERANCE && !isPageEdge(x, page.width) && (losesWord || byAccident(x))) {
    const detail = `${px(widthOf(x.rect))} wide, and ${px(across)} of its text is cut off`;
    return {
      node: x,
      other: x === node ? undefined : node,
      detail,
      size: across,
      cutAtSide: true,
      isSlight: losesWord || across <= 2 * TOLERANCE,
    };
  }
  if (y && down > TOLERANCE && byAccident(y) && !isTeaser(y)) {
    const detail = `${px(heightOf(y.rect))} tall, and ${px(down)} of its text is cut off`;
    const remedies = () =>
      chain(node, y)
        .filter((at) => clampOf(at) > 0)
        .map((at) => add(at, { overflow: 'hidden' }, 'has a clamp, and does not hide the lines after it'));
    return {
      node: y,
      other: y === node ? undefined : node,
      detail,
      size: down,
      isSlight: down <= 2 * TOLERANCE,
      remedies,
    };
  }
}

/** A text that has outgrown a bar upwards, where no scrolling reaches. */
function judgeTop(page: MeasuredPage, node: Measured): Fault | undefined {
  const [first, last, bar] = [node.lines[0], node.lines.at(-1), node.pinned];
  if (!first || !last || first === last || bar?.position !== 'fixed' || barEdge(page, bar) !== 'top') return undefined;
  const { top } = screenOf(page);
  const size = top - ink(first).top;
  const isPlaced = (at: Measured) => at.moving || at.nudge > 0 || isOutOfFlow(at);
  if (
    size <= TOLERANCE ||
    ink(last).top < top ||
    bar.rect.top < top ||
    node.innerClip.scroller ||
    chain(node, bar).some(isPlaced)
  )
    return undefined;
  return { node: bar, other: node, detail: `${px(size)} of its text lies above the top of the screen`, size };
}

/** A table whose last columns are cut off whole, so that no cut word gives them away. */
function judgeTable(page: MeasuredPage, table: Measured): Fault | undefined {
  const { x, rect } = table.clip;
  if (
    table.tag !== 'table' ||
    x?.overflowX !== 'hidden' ||
    isPageEdge(x, page.width) ||
    isEmpty(intersect(table.rect, rect))
  )
    return undefined;
  const isLost = (cell: Measured) =>
    cell.tag === 'td' && cell.hasText && widthOf(intersect(contentOf(page, cell) ?? cell.rect, rect)) <= 0;
  // A data grid keeps its head and its sums in tables of one row, which a script slides.
  const rows = new Set(
    inside(page, table)
      .filter(isLost)
      .map(({ parent }) => parent),
  );
  const size = widthOf(table.rect) - widthOf(intersect(table.rect, rect));
  if (rows.size < 2 || size <= GUTTER || isSliding(table, x) || scrollsByScript(x)) return undefined;
  const detail = `${px(widthOf(x.rect))} wide, and ${px(size)} of its table is cut off, with whole columns`;
  return { node: x, other: table, detail, size, cutAtSide: true };
}

/** A line that is as tall as its box allows, and so loses the tails of its letters. */
function judgeTails(node: Measured): Fault | undefined {
  const [line, { rect, y }] = [only(node.lines), node.innerClip];
  if (!line || y?.overflowY !== 'hidden' || line.bottom - rect.bottom < ROUNDING || isEmpty(intersect(ink(line), rect)))
    return undefined;
  const cut = line.bottom - node.live.belowLetters - rect.bottom;
  if (cut < SUBPIXEL || cut > heightOf(line) * LEADING || node.distorted || isSliding(node, y) || scrollsByScript(y))
    return undefined;
  return {
    node: y,
    other: y === node ? undefined : node,
    detail: `it cuts ${px(cut)} off the tails of its letters`,
    size: cut,
    isSlight: true,
    ...byComparison(cut >= TOLERANCE),
    remedies: () => {
      const origin = originOf(node, 'line-height');
      return [
        holds(y, origin)
          ? replace(origin, 'line-height', 'normal')
          : add(y, { 'line-height': 'normal' }, 'inherits a line height that is too low for its type'),
      ];
    },
  };
}

/** A page, or a wrapper as tall as the screen, that hides the rest of its content and cannot be scrolled. */
function findUnreachable(page: MeasuredPage): Fault[] {
  const [body] = page.nodes;
  // A modal, or a menu as large as the screen, stops the page from scrolling for as long as it is open.
  const isOverAll = (at: Measured) =>
    isBackdrop(page, at) || (at.pinned === at && at.hasControl && fillsScreen(page, at));
  const isLocked = page.locked && !modalOf(page) && !popupsOf(page).size && !page.nodes.some(isOverAll);
  const faults = new Map<Measured, Fault>();
  for (const node of page.nodes) {
    const { y, scroller, rect } = node.innerClip;
    const wrapper = y
      ? y.overflowY === 'hidden' && isScreenTall(y, page)
        ? y
        : undefined
      : isLocked && !scroller
        ? body
        : undefined;
    if (!wrapper || node.distorted || node.text.length < MIN_TEXT) continue;
    const past = (node.lines.at(-1)?.top ?? -Infinity) - (y ? rect.bottom : screenOf(page).bottom);
    if (past < 0 || past <= (faults.get(wrapper)?.size ?? 0)) continue;
    // Sections of one screen each are slides, which a script moves between.
    const isSlide = (at: Measured) =>
      isOutOfFlow(at) || at.moving || at.elides || Math.abs(heightOf(at.rect) - page.height) <= ROUNDING;
    const path = chain(node, wrapper);
    if (
      path.some(
        (at) => isSlide(at) && (at.rect.top >= page.height - ROUNDING || !isScreenTall(at, page) || at.moving),
      ) ||
      scrollsByScript(wrapper)
    )
      continue;
    const detail = `it hides its overflow, so text up to ${px(past)} below its end cannot be scrolled to`;
    faults.set(wrapper, { node: wrapper, other: node, detail, size: past });
  }
  return [...faults.values()];
}

/** A fixed side bar that is taller than the screen, and has no scrollbar of its own. */
function judgeSideBar(page: MeasuredPage, bar: Measured): Fault[] {
  if (bar.position !== 'fixed' || bar.pinned !== bar || bar.moving || barEdge(page, bar) !== 'side') return [];
  const isInReach = (at: Measured) => at.innerClip.y ?? chain(at, bar).find((box) => isOutOfFlow(box) || box.moving);
  const last = inside(page, bar).findLast((at) => at.lines.length && at.text.length >= MIN_TEXT && !isInReach(at));
  const size = (last?.lines.at(-1)?.top ?? -Infinity) - screenOf(page).bottom;
  if (size < 0) return [];
  const top = bar.rect.top - screenOf(page).top;
  const set = { 'max-height': top ? `calc(100vh - ${wholePx(top)})` : '100vh', 'overflow-y': 'auto' };
  const detail = `it is fixed and taller than the screen, so text up to ${px(size)} below that cannot be scrolled to`;
  return [
    {
      node: bar,
      other: last,
      detail,
      size,
      remedies: () => [add(bar, { 'overflow-y': 'auto' }, 'does not scroll'), add(bar, set, 'does not scroll')],
    },
  ];
}

/** A scroller whose end lies beyond a box that hides it, so that the last of its content never comes into view. */
function judgeScroller(page: MeasuredPage, node: Measured): Fault | undefined {
  const { clip, rect, pinned } = node;
  const isOnScreenAlone = !clip.scroller && (page.locked || pinned?.position === 'fixed');
  const end = Math.min(clip.rect.bottom, isOnScreenAlone ? screenOf(page).bottom : Infinity);
  if (
    rect.bottom - end <= TOLERANCE ||
    rect.top >= end ||
    (clip.y && (clip.y.elides || isSliding(node, clip.y) || scrollsByScript(clip.y)))
  )
    return undefined;
  if (chain(node).some(({ moving }) => moving) || (!clip.y && (modalOf(page) || popupsOf(page).size))) return undefined;
  const lost = endOfText(page, node) - end;
  const detail = `its end is cut off, so the last ${px(lost)} of its text cannot be scrolled to`;
  return lost > TOLERANCE ? { node, other: clip.y, detail, size: lost } : undefined;
}

/** A field that is meant to grow with its text, and has not. */
function judgeField(node: Measured): Fault | undefined {
  if (node.tag !== 'textarea' || node.overflowY !== 'hidden') return undefined;
  const [{ typed, contentHeight }, height] = [node.live, heightOf(node.rect)];
  const [line, size] = [typed && !typed.isPlaceholder ? heightOf(typed.rect) : Infinity, contentHeight - height];
  const detail = `${px(height)} tall, and ${px(size)} of its text is cut off, with no scrollbar`;
  // The script that sizes it hears of no condition.
  return size > line && height > line && line > TOLERANCE ? { node, detail, size, isSlight: true } : undefined;
}

/** A field that has become too narrow for its placeholder. */
function judgePlaceholder(node: Measured): Fault | undefined {
  const typed = node.tag === 'input' && !node.distorted ? node.live.typed : undefined;
  if (!typed?.isPlaceholder || typed.cut <= TOLERANCE) return undefined;
  const detail = `${px(typed.cut)} of its placeholder is now cut off`;
  return {
    node,
    detail,
    size: 0,
    cutAtSide: true,
    ...byComparison(false, 6),
    isMild: typed.cut < widthOf(typed.rect) / 4,
  };
}

/** A select that is too narrow for its choice. A long one may be meant to be read in the list. */
function judgeChoice(node: Measured): Fault | undefined {
  const typed = node.tag === 'select' && !node.distorted ? node.live.typed : undefined;
  if (!typed || typed.cut <= 2 * TOLERANCE || node.live.css('text-overflow') !== 'clip') return undefined;
  return {
    node,
    detail: `${px(widthOf(node.rect))} wide, and ${px(typed.cut)} of its choice is cut off`,
    size: typed.cut,
    cutAtSide: true,
    isSlight: true,
    ...byComparison(typed.text.length <= MAX_CHOICE && widthOf(typed.rect) > GUTTER, 12),
  };
}

/** A clamp hides the lines after its last only as far as its padding, where the next one shows. */
function judgeClamp(node: Measured): Fault | undefined {
  const { y, rect } = node.innerClip;
  const most = y?.elides && node.lines.length > 1 && !node.distorted ? clampOf(y) : 0;
  // Few letters reach the top of their ink.
  const peeps = (line: Rect) => rect.bottom - ink(line).top > Math.max(TOLERANCE, heightOf(ink(line)) / 4);
  const tops = new Set(node.lines.filter(peeps).map(({ top }) => top));
  if (!y || !most || tops.size <= most || y.live.css('-webkit-box-orient') !== 'vertical') return undefined;
  return {
    node: y,
    detail: 'the line after its ellipsis shows too',
    size: 1,
    remedies: () => [replace(y, 'padding-bottom', '0'), ...undo(y, 'height', 'min-height')],
  };
}

/** A label that an ellipsis has cut. That is the design, unless it was whole before or next to nothing is left. */
function judgeEllipsis(node: Measured): Fault | undefined {
  const [[line], { x, rect }] = [node.lines, node.innerClip];
  const cut = line && x?.elides ? line.right - rect.right : 0;
  if (!line || !x || cut <= TOLERANCE) return undefined;
  // Other words may stand before it in the box.
  const left = (rect.right - Math.min(line.left, x.rect.left + heightOf(line) / 2)) / heightOf(line);
  // What is placed, as a calendar's event is, takes its width from its data.
  const isPlaced = chain(node)
    .slice(0, LABEL_DEPTH + 1)
    .some(isOutOfFlow);
  if (left > STUMP.least && left < STUMP.most && cut > heightOf(line) / 2 && !isPlaced)
    return {
      node: x,
      other: x === node ? undefined : node,
      detail: `${px(widthOf(x.rect))} wide, so its ellipsis leaves only a letter`,
      size: cut,
      cutAtSide: true,
      isSlight: true,
    };
  const isMild = cut < widthOf(line) / 4;
  const detail = `${px(cut)} of its text is now cut off by an ellipsis`;
  return {
    node,
    detail,
    size: 0,
    cutAtSide: true,
    onlyIfPassing: true,
    needsSameWidth: true,
    // Earlier editions took no notice of its padding.
    edition: line.right - x.rect.right > TOLERANCE ? 1 : 9,
    isMild,
    askedBy: ['text'],
  };
}

/** Text that a box cuts through, with no ellipsis and no way to scroll to the rest. */
export const clippedText = defineRule({
  kind: 'clipped-text',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  askedBy: /^(text-overflow|overflow|white-space|max-width)$/,
  find: (page) => [
    ...page.nodes.flatMap(
      (node) =>
        judgeText(page, node) ??
        judgeTop(page, node) ??
        judgeTable(page, node) ??
        judgeField(node) ??
        judgePlaceholder(node) ??
        judgeChoice(node) ??
        (node.overflowY === 'scroll'
          ? judgeScroller(page, node)
          : (judgeClamp(node) ?? judgeEllipsis(node) ?? judgeTails(node))) ??
        [],
    ),
    ...findUnreachable(page),
    ...barsOf(page).flatMap((bar) => judgeSideBar(page, bar)),
  ],
  remedies: (fault, page) => (fault.cutAtSide ? inTurn(forTooWide, widen) : forTooTall)(fault, page),
});
