import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, isControl, isOutOfFlow, isScreenTall, overhang, scrollsByScript } from '../../layout/tree.js';
import { areaOf, heightOf, intersect, isEmpty, ROUNDING, widthOf } from '../../util/geometry.js';
import { isOffScreen, isPulledOut } from '../layers.js';
import { byComparison, defineRule, type Fault } from '../rule.js';

const MAX_CONTROLS = 100;
const LANDMARK = /^(nav|main)$/;
/** A smaller box, in px, is a line, a dot or a swatch. */
const MIN_CARD = { width: 48, height: 20 };

/** A control that lies where nobody can see it or scroll to it. */
function judgeControl(page: MeasuredPage, node: Measured): Fault | undefined {
  const { rect, clip } = node;
  const isCutAway = isEmpty(intersect(rect, clip.rect));
  if (isEmpty(rect) || (!isCutAway && (clip.scroller || !isOffScreen(node, page)))) return undefined;
  const by = isCutAway ? (rect.left >= clip.rect.right || rect.right <= clip.rect.left ? clip.x : clip.y) : undefined;
  // A slide or a drawer is put away on purpose.
  const isMild =
    chain(node, by).some((at) => at.moving || isPulledOut(page, at)) || (by && (by.elides || scrollsByScript(by)));
  const detail = `it is no longer shown: it now lies ${by ? 'outside a box that hides its overflow' : 'beside the screen'}`;
  // Larger text moves the breakpoint at which a side bar becomes a drawer.
  const isSlight = chain(node).some((at) => isOutOfFlow(at) && isScreenTall(at, page) && isOffScreen(at, page));
  return {
    node,
    other: by,
    detail,
    size: areaOf(rect),
    ...byComparison(false, page.scrollsSideways ? 3 : 1),
    isMild,
    isSlight,
  };
}

/** A landmark or a card with nothing to see in it. */
function judgeEmpty(page: MeasuredPage, node: Measured): Fault | undefined {
  const { rect, children } = node;
  if (node.hasContent || children.some(({ filled }) => filled)) return undefined;
  const isAway = isOutOfFlow(node) || isOffScreen(node, page) || overhang(rect, node.clip.rect) > ROUNDING;
  if (LANDMARK.test(node.tag))
    return { node, detail: 'what it held is no longer shown', size: areaOf(rect), ...byComparison(), isMild: isAway };
  if (
    isAway ||
    !node.edged ||
    node.inline ||
    node.backdrop.pictured ||
    Math.min(widthOf(rect), heightOf(rect)) < MIN_CARD.height / 2
  )
    return undefined;
  const isMild = widthOf(rect) < MIN_CARD.width || heightOf(rect) < MIN_CARD.height;
  return {
    node,
    detail: 'what it held is no longer shown: it is an empty box',
    size: areaOf(rect),
    ...byComparison(),
    isMild,
  };
}

/** A control that was shown, and has been pushed out of sight. The sweep tells for itself what a width hides. */
export const hidden = defineRule({
  kind: 'hidden',
  category: 'layout',
  scope: 'element',
  variesWithWidth: false,
  exclusiveGroup: 'placement',
  holdsOffScreen: true,
  askedBy: /^text$/,

  find: (page) => [
    ...page.nodes.flatMap((node) => (isControl(node) && judgeControl(page, node)) || []).slice(0, MAX_CONTROLS),
    ...page.nodes.flatMap((node) => (isControl(node) ? undefined : judgeEmpty(page, node)) ?? []),
  ],
  remedies: () => [],
});
