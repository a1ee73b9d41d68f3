import { intersect, isEmpty, type Rect, widthOf } from '../model/geometry.js';
import { byItsText, type Culprit, culpritOf, whatSticksOut } from './culprit.js';
import type { Clip, Fault, Measured, MeasuredPage, Rule } from './measurements.js';
import { chain, isOutOfFlow, isPageEdge, isSliding, px } from './tree.js';

const TOLERANCE = 0.6;

function fault(culprit: Culprit, past: number, outcome: string): Fault {
  const { node, blame } = culprit;
  const detail = `${whatSticksOut(culprit)} ${px(past)} past the viewport${outcome}`;
  return { kind: 'viewport-overflow', node, detail, size: past, blame };
}

/** What makes the page scroll sideways. */
function scrolling(page: MeasuredPage): Fault[] {
  const pastEdge = (rect: Rect, clip: Clip) => {
    const seen = intersect(rect, clip.rect);
    if (isEmpty(seen) || clip.scroller) return 0;
    return Math.max(0, page.rightToLeft ? -seen.left : seen.right - page.width);
  };
  const isParked = (node: Measured) =>
    (isOutOfFlow(node) || node.moving) && (node.rect.left >= page.width - 1 || node.rect.right <= 1);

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

/** Text, controls and pictures that the viewport's edge cuts through, with no way to scroll to the rest. */
function cutOff(page: MeasuredPage): Fault[] {
  const pastEdge = ({ left, right }: Rect) => Math.max(right - page.width, -left);
  const faults: Fault[] = [];
  for (const node of page.nodes) {
    const clipper = node.innerClip.x;
    if (node.distorted || (clipper && (clipper.elides || !isPageEdge(clipper, page.width)))) continue;
    const isBox = node.role === 'field' || node.role === 'button' || (node.role === 'media' && !clipper);
    const part = (isBox ? [node.rect] : node.lines).find((rect) => pastEdge(rect) > 3);
    if (!part || part.bottom <= node.innerClip.rect.top || part.top >= node.innerClip.rect.bottom) continue;

    const path = chain(node, clipper);
    const fixed = path.some((at) => at.position === 'fixed');
    const onScrollSide = page.rightToLeft ? part.left < 0 : part.right > page.width;
    if (page.scrollsSideways && onScrollSide && !clipper && !fixed) continue;
    const stretched = fixed && page.fixedWidth > page.width + 1 && widthOf(node.pinned?.rect ?? part) > page.width;
    if (stretched) continue;
    const outermost = path.findLast((at) => pastEdge(at.rect) > TOLERANCE);
    const start = outermost ?? node;
    const wholeOffScreen = start.rect.left >= page.width - 1 || start.rect.right <= 1 || part.right < -page.width;
    if (wholeOffScreen || isSliding(node, clipper)) continue;
    // A picture may bleed off the edge by design, and a positioned panel may be a drawer on its way in.
    if (node.role === 'media' && path.some((at) => isOutOfFlow(at) || at.nudge > 0)) continue;
    if (isOutOfFlow(start) && (start.rect.left < 0 || start.rect.left > page.width - 60)) continue;

    const culprit = outermost ? culpritOf(outermost) : byItsText(node);
    faults.push(fault(culprit, pastEdge(outermost?.rect ?? part), ', where it is cut off'));
  }
  return faults;
}

export const viewportOverflow: Rule = (page) => [...(page.scrollsSideways ? scrolling(page) : []), ...cutOff(page)];
