import { groupBy } from '../model/group-by.js';
import { blankPage } from './blank-page.js';
import { brokenImage } from './broken-image.js';
import { clippedText } from './clipped-text.js';
import { containerOverflow } from './container-overflow.js';
import { coveredControl } from './covered-control.js';
import type { Fault, Measured, MeasuredPage } from './measurements.js';
import { missingViewportMeta } from './missing-viewport-meta.js';
import { overlap } from './overlap.js';
import { viewportOverflow } from './viewport-overflow.js';

/** Worst kind first. */
const RULES = [
  blankPage,
  missingViewportMeta,
  viewportOverflow,
  coveredControl,
  containerOverflow,
  overlap,
  clippedText,
  brokenImage,
];
const MAX_ALIKE = 3;

/** Parked to one side, as a closed drawer is, where no scrolling reaches. */
function isOffScreen({ rect, clip, pinned }: Measured, page: MeasuredPage): boolean {
  const reachable = pinned ? false : page.scrollsSideways || clip.x?.overflowX === 'scroll';
  const [before, after] = [rect.right <= 0, rect.left >= page.width];
  return page.rightToLeft ? after || (before && !reachable) : before || (after && !reachable);
}

/** Every fault, worst first, each element named once. */
export function judge(page: MeasuredPage): Fault[] {
  const named = new Set<Measured>();
  return RULES.flatMap((rule) => rule(page).sort((a, b) => b.size - a.size)).filter(({ kind, node }) => {
    // These say something else than a layout fault of the same element does.
    if (kind === 'broken-image' || kind === 'missing-viewport-meta') return true;
    if (kind !== 'viewport-overflow' && node.parent && isOffScreen(node, page)) return false;
    return !named.has(node) && named.add(node);
  });
}

/** Keeps a few of each run of look-alikes, so that a list of fifty cards leaves room for other faults. */
export function foldAlike(faults: Fault[]): Fault[] {
  const groups = groupBy(faults, ({ kind, node }) => `${kind} ${node.name} ${node.parent?.name}`);
  return [...groups.values()].flatMap((group) =>
    group.slice(0, MAX_ALIKE).map((fault, at) => {
      const more = at === MAX_ALIKE - 1 ? group.length - MAX_ALIKE : 0;
      return more ? { ...fault, detail: `${fault.detail} (and ${more} more like it)` } : fault;
    }),
  );
}
