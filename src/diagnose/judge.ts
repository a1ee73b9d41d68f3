import type { Measured, MeasuredPage } from '../layout/measurements.js';
import { chain, holds, isOutOfFlow } from '../layout/tree.js';
import { ROUNDING } from '../util/geometry.js';
import { memoize } from '../util/memoize.js';
import { isOffScreen } from './layers.js';
import type { Fault, Rule } from './rule.js';
import { type FindingKind, RULES } from './rules/index.js';

export type Verdict = Fault & { kind: FindingKind };

/** An icon's classes name its glyph, and a list gives each of its items an id. */
const lookOf = ({ tag, name }: Measured) => (/^(svg|i)$/.test(tag) ? tag : name.replace(/^([^#.]+)#[^.]*(?=\.)/, '$1'));

/** Equal for the faults of one kind on elements that look alike. */
export const likenessOf = ({ kind, node }: Pick<Verdict, 'kind' | 'node'>): string =>
  `${kind} ${lookOf(node)}  ${node.parent && lookOf(node.parent)}`;

interface Cause {
  node: Measured;
  direction: Fault['direction'];
  explainsInside?: boolean;
}

/** What sticks out of one box also meets its neighbours and the screen's edge. Those are the same fault. */
function followsFrom({ node, other, intruder, direction, pastScreen }: Fault, cause: Cause): boolean {
  const isInside = holds(cause.node, node);
  if (cause.explainsInside) return true;
  // A menu is meant to meet its neighbours, so its size is not why one of them lies on it.
  if (isInside && isOutOfFlow(cause.node) && cause.direction && intruder && !holds(cause.node, intruder)) return false;
  if (direction && cause.direction && direction !== cause.direction) return false;
  if (node === cause.node && direction && cause.direction) return true;
  const isOtherInside = other
    ? holds(cause.node, other) && !(isInside && other === cause.node)
    : isInside && !pastScreen;
  return isInside !== isOtherInside;
}

/** Parked there, as a skip link is, or a box that a script measures text in. */
const isAbovePage = (node: Measured) => node.rect.top < 0 && node.rect.bottom <= 0 && !node.clip.scroller;

/** A closed player or sheet waits there. A phone that zooms out lays it out further down. */
function isBelowScreen(node: Measured, page: MeasuredPage): boolean {
  const { rect, pinned, clip, live } = node;
  const bottom = page.scrollRoom.up + (page.height * page.fixedWidth) / page.width - ROUNDING;
  if (pinned?.position !== 'fixed' || clip.scroller || rect.top < bottom || pinned.live.holder || live.modal)
    return false;
  const hasSlidAway = (at: Measured) => at.moving && at.rect.top >= bottom;
  return pinned.rect.top > page.scrollRoom.up + page.height / 2 || chain(node, pinned).some(hasSlidAway);
}

const isParked = (node: Measured, page: MeasuredPage) =>
  isOffScreen(node, page) || isAbovePage(node) || isBelowScreen(node, page);

/** Every fault, worst first, the weak ones included. An element has at most one of each kind that counts. */
export function judge(
  page: MeasuredPage,
  { inSweep = false, rules = RULES }: { inSweep?: boolean; rules?: readonly Rule<FindingKind>[] } = {},
): Verdict[] {
  const causes = memoize<string, Map<Measured, Cause[]>>(() => new Map());
  const verdicts: Verdict[] = [];
  for (const rule of rules) {
    const { kind, exclusiveGroup, explainsInside, holdsOffScreen } = rule;
    if (inSweep && !rule.variesWithWidth) continue;
    const namedBy = memoize<Fault['sign'], Map<Measured, Fault>>(() => new Map());
    const known = exclusiveGroup ? causes(exclusiveGroup) : undefined;
    const worstFirst = rule
      .find(page)
      .sort((a, b) => Number(!!a.onlyIfPassing) - Number(!!b.onlyIfPassing) || b.size - a.size);
    for (const fault of worstFirst) {
      const { node, other, intruder = node, direction, onlyIfPassing, needsSameWidth, isMild } = fault;
      if (inSweep && (needsSameWidth || isMild)) continue;
      const named = namedBy(fault.sign);
      // A sign that is recorded apart still yields to a plain fault of its kind.
      const rival = namedBy(undefined).get(node);
      const worse = named.get(node) ?? (rival?.onlyIfPassing ? undefined : rival);
      // It is on record, so that it is no news once the plain fault is mended.
      if (worse && !worse.onlyIfPassing && needsSameWidth) {
        verdicts.push({ ...fault, kind, isMild: true });
        named.set(node, fault);
      }
      if (worse) continue;
      if (!holdsOffScreen && node.parent && isParked(node, page)) {
        // On record, it is no news when it comes into view.
        if (onlyIfPassing && !inSweep) verdicts.push({ ...fault, kind, isMild: true });
        continue;
      }
      const around = known?.size ? [...chain(node), ...(other ? chain(other) : [])] : [];
      if (around.some((at) => known?.get(at)?.some((cause) => followsFrom(fault, cause)))) continue;
      named.set(node, fault);
      if (!onlyIfPassing)
        known?.set(intruder, [...(known.get(intruder) ?? []), { node: intruder, direction, explainsInside }]);
      verdicts.push({ ...fault, kind });
    }
  }
  return verdicts;
}
