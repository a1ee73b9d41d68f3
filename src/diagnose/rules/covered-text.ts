import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import {
  andMoreTexts,
  blockOf,
  branch,
  chain,
  GUTTER,
  holds,
  ink,
  isControl,
  isOpaque,
  isOutOfFlow,
  levelOf,
  onShow,
  overhang,
  px,
  sameBox,
} from '../../layout/tree.js';
import { areaOf, heightOf, intersect, middleOf, type Rect, ROUNDING, widthOf } from '../../util/geometry.js';
import { lineCountOf } from '../controls.js';
import { forCover } from '../fixes/remedies/index.js';
import { add, inside, wholePx } from '../fixes/remedy.js';
import {
  barEdge,
  barsOf,
  fillsScreen,
  isInDialog,
  modalOf,
  movingPaneOf,
  noticesOf,
  pinOf,
  popupAround,
  popupsOf,
  splashOf,
  staysUnder,
} from '../layers.js';
import { paintersOverText } from '../painters.js';
import { byComparison, defineRule, type Fault } from '../rule.js';

/** Fewer signs than this are initials or an icon, as on stacked avatars. */
const MIN_TEXT = 4;
/** Less than this of a line, in px across and as a share of its height, hides no letter. */
const MIN_HIDDEN = { width: 8, height: 0.4 };

/** Such a control is no taller, in px, and no deeper in its row. */
const FIXTURE = { height: 48, depth: 4 };

interface Cover {
  painter: Measured;
  shared: Rect;
  line: Rect;
}

const hidesLetters = ({ shared, line }: Omit<Cover, 'painter'>) =>
  widthOf(shared) >= MIN_HIDDEN.width && heightOf(shared) >= heightOf(line) * MIN_HIDDEN.height;

const hasLevel = (painter: Measured) => chain(painter).some((at) => at.position !== 'static' && levelOf(at) > 0);

/** A small control that always stands in a row or a card, whose running text was left no room for it. */
function isFixtureOn(page: MeasuredPage, panel: Measured, text: Measured): boolean {
  const holder = chain(panel)
    .slice(1, FIXTURE.depth)
    .find((at) => holds(at, text));
  const isSmall = heightOf(panel.rect) <= FIXTURE.height && widthOf(panel.rect) < widthOf(blockOf(text).rect) / 2;
  if (!holder || !isSmall || !panel.hasControl || lineCountOf(text) < 2 || branch(text, panel).some(isOutOfFlow))
    return false;
  // What comes with the pointer or the focus goes again, and a teaser ends under its button.
  const isPassing =
    holder.live.isInUse || panel.live.anchors.scripted || inside(page, panel).some(({ shadowed }) => shadowed);
  return !isPassing && !text.live.isCode && text.lines.every((line) => overhang(ink(line), text.innerClip.rect) <= 0);
}

/** For a painter that scrolls with the text. */
function isByDesign(page: MeasuredPage, text: Measured, { painter }: Cover): boolean {
  const [above, below] = [branch(painter, text), branch(text, painter)];
  // A library may draw a list's surface on the box around the one that has its role.
  const isPopup = (node: Measured) => node.role === 'popup' || popupsOf(page).has(node);
  const drawsPopup = isOutOfFlow(painter.parent ?? painter) && painter.children.some(isPopup);
  if (drawsPopup || above.some((node) => isPopup(node) || node === splashOf(page))) return true;
  // Nothing of the page is meant to lie on an open menu, unless all of the page does, as on a drawer that waits.
  if (below.some((node) => popupsOf(page).has(node)))
    return isOutOfFlow(painter) && painter.hasText && fillsScreen(page, painter);
  if ([...above, ...below].some((node) => node.moving)) return true;
  // A glow hides nothing.
  if (above.some(({ live }) => /blur\(\d\d/.test(live.css('filter')))) return true;
  // The script that placed it has not heard that we turned the page.
  if (page.unturned && above.some((node) => isOutOfFlow(node) && node.live.anchors.scripted)) return true;
  if (above.some((node) => barEdge(page, node) === 'side')) return false;
  // A label, a tooltip or a panel that was put there; the front of a card; a veil over one whole box.
  const holdsPanel = (at: number) => above.slice(0, at).some(({ filled, hasControl }) => filled && hasControl);
  const isPanel = (node: Measured, at: number) => (node.hasText || node.hasControl) && (node.filled || holdsPanel(at));
  const panel = above.find((node, at) => isOutOfFlow(node) && isPanel(node, at));
  if (panel) return !isFixtureOn(page, panel, text);
  const isStacked = (upper: Measured) => [upper.parent ?? upper, ...below].some((lower) => sameBox(upper, lower));
  if (above.some((node) => isStacked(node) && (isOutOfFlow(node) || node.parent?.display.includes('grid'))))
    return true;
  // A caption or a row of actions that waits behind its picture.
  return below.some((node) => isOutOfFlow(node) && overhang(node.rect, painter.rect) <= ROUNDING);
}

/** A button that floats over the page, as one for "back to top" does, belongs under an open dialog. */
function isLauncherOnDialog(painter: Measured, text: Measured): boolean {
  const { pinned } = painter;
  if (pinned?.position !== 'fixed' || !isControl(painter) || !sameBox(pinned, painter)) return false;
  const dialog = chain(text).findLast(({ live }) => live.popup === 'dialog');
  return !!dialog && !holds(dialog, painter) && hasLevel(painter);
}

/** A field's text is where it is guessed to be. */
const linesOf = ({ role, lines, live }: Measured) => (role === 'field' ? [live.typed?.rect ?? []].flat() : lines);

function coversOf(page: MeasuredPage, node: Measured): Cover[] {
  const pane = movingPaneOf(page, node.innerClip);
  // A table's wrapper scrolls only sideways, which frees nothing from a cover as wide as itself.
  const isHeldUnder = ({ rect, clip }: Measured) =>
    pane !== undefined &&
    movingPaneOf(page, pane.clip) === movingPaneOf(page, clip) &&
    rect.left <= pane.rect.left &&
    rect.right >= pane.rect.right &&
    pane.live.scrollRoom.up + pane.live.scrollRoom.down <= ROUNDING;
  const movesWithIt = ({ painter }: Cover) =>
    pinOf(page, painter) === pinOf(page, node) && (movingPaneOf(page, painter.clip) === pane || isHeldUnder(painter));
  // What scrolls over a fixed banner or footer is a design, and what scrolls over a menu or a header is not.
  const isOnTop = () =>
    popupAround(page, node) ?? barsOf(page).find((bar) => holds(bar, node) && barEdge(page, bar) === 'top');
  // Each question about the order of painting is slow, and a page under a dialog raises hundreds.
  const mayRise = (painter: Measured) => !modalOf(page) || hasLevel(painter);
  // A popup comes and goes where it is, so no scrolling frees it.
  const isOnPopup = ({ painter }: Cover) =>
    !!popupAround(page, node) && !isInDialog(node) && !modalOf(page) && hasLevel(painter);

  const staysOnIt = (cover: Cover) =>
    movesWithIt(cover) ||
    isOnPopup(cover) ||
    (!cover.painter.pinned && node.pinned && isOnTop() && mayRise(cover.painter));

  const inPlace = (paintersOverText(page).get(node) ?? [])
    .filter((cover) => (cover.painter.solid || cover.painter.role === 'media') && hidesLetters(cover))
    .filter((cover) => isLauncherOnDialog(cover.painter, node) || (staysOnIt(cover) && !isByDesign(page, node, cover)));
  if (modalOf(page)) return inPlace;

  const underBars = [...barsOf(page), ...noticesOf(page)].flatMap((bar) => {
    if (holds(bar, node) || node.rect.left >= bar.rect.right || node.rect.right <= bar.rect.left) return [];
    // Letters that have lost their tops are hard to read already.
    const upperHalf = (rect: Rect) => (barEdge(page, bar) === 'top' ? { ...rect, bottom: middleOf(rect).y } : rect);
    const line = linesOf(node)
      .map(ink)
      .find((rect) => staysUnder(page, node, upperHalf(rect), bar));
    const painter = line && [bar, ...bar.children].find((at) => isOpaque(at) && sameBox(at, bar));
    if (!painter) return [];
    // A skip link, or a drawer's heading, waits there on purpose.
    if (!popupAround(page, node) && branch(node, bar).some((at) => isOutOfFlow(at) || at.moving)) return [];
    const shared = intersect(intersect(upperHalf(line), node.innerClip.rect), {
      ...bar.rect,
      top: line.top,
      bottom: line.bottom,
    });
    return [{ painter, shared, line }].filter(hidesLetters);
  });
  return [...underBars, ...inPlace];
}

function nameOfCover(page: MeasuredPage, painter: Measured, layer: Measured): string {
  if (painter.role === 'media') return 'a picture';
  if (layer.pinned !== layer) return 'another element';
  if (isControl(layer)) return 'a floating button';
  return barEdge(page, layer) || noticesOf(page).includes(layer)
    ? 'a bar, at every scroll position'
    : 'a floating panel';
}

function findCoveredText(page: MeasuredPage): Fault[] {
  const [painters, hasBars] = [paintersOverText(page), barsOf(page).length + noticesOf(page).length > 0];
  const byCover = new Map<Measured, { fault: Fault; texts: number }>();
  for (const node of page.nodes) {
    if ((node.text.length < MIN_TEXT && node.role !== 'field') || node.distorted || (!hasBars && !painters.has(node)))
      continue;
    for (const { painter, shared } of coversOf(page, node)) {
      const other =
        branch(painter, node).findLast((at) => isOutOfFlow(at) || at.pinned === at || at.nudge > GUTTER) ?? painter;
      const known = byCover.get(other);
      if (known) known.texts++;
      if (known) break;
      if (node.live.muted || page.layering(painter, node, middleOf(shared)) !== 'hides') continue;
      const what = nameOfCover(page, painter, other);
      const detail = `${px(widthOf(shared))} of its text lies behind ${what}`;
      byCover.set(other, {
        fault: {
          node,
          other,
          intruder: other,
          detail,
          size: areaOf(shared),
          ...byComparison(!noticesOf(page).includes(other), 8),
        },
        texts: 1,
      });
      break;
    }
  }
  return [...byCover.values()].map(({ fault, texts }) => ({
    ...fault,
    detail: fault.detail + andMoreTexts(texts - 1, 'may too'),
  }));
}

/** A gutter or a number that is drawn over the text which it should stand beside. */
function judgeMarker(page: MeasuredPage, host: Measured): Fault[] {
  const marker = host.hasText && !host.distorted ? host.live.marker : undefined;
  if (!marker || !(widthOf(marker.rect) < widthOf(host.rect) / 2)) return [];
  const isAbove = (at: Measured) => at.transformed || (at.position !== 'static' && levelOf(at) >= marker.level);
  for (const node of inside(page, host)) {
    const meetings = node.lines
      .map(ink)
      .map((line) => ({ line, shared: onShow(intersect(line, marker.rect), node.innerClip) }));
    const { shared } = meetings.find(hidesLetters) ?? {};
    if (!shared || chain(node, host).some(isAbove) || node.innerClip.scroller !== host.innerClip.scroller) continue;
    const detail = `${px(widthOf(shared))} of its text lies behind ${node === host ? 'its own ::before' : "an ancestor's ::before"}`;
    return [{ node, other: node === host ? undefined : host, detail, size: areaOf(shared) }];
  }
  return [];
}

/** A jump to a section has left its first line under the header. */
function findCoveredTarget(page: MeasuredPage): Fault[] {
  const { node, room = 0 } = page.target ?? {};
  const [bar] = barsOf(page)
    .filter((at) => at.pinned === at && barEdge(page, at) === 'top')
    .sort((a, b) => b.rect.bottom - a.rect.bottom);
  if (!node || !bar || node.pinned || node.clip.scroller) return [];
  const [top, needed] = [page.scrollRoom.up, bar.rect.bottom - page.scrollRoom.up];
  const [line] = inside(page, node).flatMap(({ lines }) => lines);
  // A script may have scrolled it clear, or a person further.
  const isWhereItLanded = top > 0 && node.rect.top >= top - ROUNDING && line && middleOf(line).y < bar.rect.bottom;
  if (!isWhereItLanded || middleOf(line).y - node.rect.top + room >= needed) return [];
  const remedy = add(node, { 'scroll-margin-top': wholePx(needed) }, 'has no scroll-margin-top');
  const detail = `a jump to it leaves its first line under the ${px(needed)} of a bar`;
  return [{ node, other: bar, detail, size: needed, remedies: () => [remedy] }];
}

/** Text behind something opaque, at every scroll position or where a link leads. */
export const coveredText = defineRule({
  kind: 'covered-text',
  category: 'layout',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  excusesNewcomers: true,
  find: (page) => [
    ...findCoveredText(page),
    ...page.nodes.flatMap((node) => judgeMarker(page, node)),
    ...findCoveredTarget(page),
  ],
  remedies: forCover,
});
