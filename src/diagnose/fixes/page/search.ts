// Chooses, of a rule's remedies, the first that works, unless a later one cures more.
import { rootOf } from '../../../browser/page/nodes.js';
import { refOf } from '../../../browser/page/refs.js';
import { selectorOf } from '../../../browser/page/selector.js';
import type { Measured } from '../../../layout/measurements.js';
import { holds } from '../../../layout/tree.js';
import type { Verdict } from '../../judge.js';
import { ruleOf } from '../../rules/index.js';
import type { Diagnosis } from '../diagnosis.js';
import type { Remedy } from '../remedy.js';
import type { Effect, Laboratory } from './laboratory.js';
import { forEverything, spellings } from './write-css.js';

const MAX_REMEDIES = 60;
/** For one fault, so that a hopeless one leaves time for the next. */
const MAX_WHOLE_TRIALS = 10;

/** A remedy that leaves this much less strain in its box, as a share and in lines, has found the deeper cause. */
const RELIEF = { share: 0.15, lines: 3 };

export interface Cure extends Diagnosis, Pick<Effect, 'cured'>, Partial<Omit<Effect, 'cured'>> {
  /** All that its fix applies to. */
  changed?: Measured[];
}

function isBetter(cure: Cure, than: Cure, box: Measured, wanted: Verdict[]): boolean {
  const count = ({ cured }: Cure) => wanted.filter((fault) => cured.includes(fault)).length;
  if (count(cure) !== count(than)) return count(cure) > count(than);
  const [own, other] = [cure.strainIn?.(box) ?? 0, than.strainIn?.(box) ?? 0];
  return other - own >= Math.max(RELIEF.lines, other * RELIEF.share);
}

const keyOf = ({ node, set, also }: Remedy) => JSON.stringify([node.index, set, also?.length]);

export class Search {
  constructor(
    private readonly lab: Laboratory,
    private readonly deadline: number,
  ) {}

  /** The remedies that work, best first and at most `count`. With none, the cause alone if a trial confirms one. */
  curesFor(fault: Verdict, others: Verdict[], count = 1): Cure[] {
    const { lab } = this;
    const offered = performance.now() < this.deadline && ruleOf(fault.kind).remedies?.(fault, lab.before.page);
    if (!offered || !offered.length) return [];
    const remedies = offered.filter((at, index) => offered.findIndex((first) => keyOf(first) === keyOf(at)) === index);
    const clears = lab.quickTest(fault);
    const cures: Cure[] = [];
    let cause: Cure | undefined;
    let trials = 0;
    for (const remedy of remedies.slice(0, MAX_REMEDIES)) {
      if (performance.now() > this.deadline) break;
      const nodes = [remedy.node, ...(remedy.also ?? [])];
      const mayCureMore = others.some((other) => !cures[0]?.cured.includes(other) && holds(remedy.node, other.node));
      if (
        (cures.length >= count && !mayCureMore && !remedy.reflows) ||
        (!remedy.everywhere && clears?.(nodes, remedy.set) === false)
      )
        continue;
      const elements = nodes.map((node) => lab.elementOf(node));
      if (clears && remedy.blames && !remedy.because) cause ??= { ...this.#causeOf(fault, remedy, clears), cured: [] };
      if (remedy.onlyToConfirm) continue;
      const elsewhere = others.filter((other) => other !== fault && !holds(remedy.node, other.node));
      const troubled = remedy.blames ? [] : elsewhere.map(({ node }) => lab.elementOf(node));
      const written = remedy.everywhere
        ? [forEverything(remedy.set)]
        : spellings(lab.trial, elements, remedy.set, troubled);
      for (const { isForFamily, ...spelling } of written) {
        if (++trials > MAX_WHOLE_TRIALS || performance.now() + lab.cost > this.deadline) break;
        const changed = lab.nodesMatching(spelling.selector, rootOf(lab.elementOf(remedy.node)));
        const effect = lab.effectOf(spelling.css, [...nodes, ...changed]);
        if (!effect?.cured.includes(fault)) continue;
        if (isForFamily && !elsewhere.some((other) => effect.cured.includes(other))) continue;
        // The page's CSS does not reach into a shadow root, so there only the cause is of use.
        const isReached = elements.every((element) => rootOf(element) === document);
        const fix = isReached ? { ...spelling, set: remedy.set, refs: elements.map(refOf) } : undefined;
        const name = fix && !remedy.also && !remedy.everywhere ? fix.selector : undefined;
        const cure = { ...this.#causeOf(fault, remedy, clears, name), fix, changed, ...effect };
        const [best] = cures;
        if (best && isBetter(cure, best, remedy.node, others)) cures.unshift(cure);
        else cures.push(cure);
        break;
      }
    }
    return cures.length ? cures.slice(0, count) : cause ? [cause] : [];
  }

  #causeOf(fault: Verdict, remedy: Remedy, clears: ReturnType<Laboratory['quickTest']>, name?: string): Diagnosis {
    const { lab } = this;
    const { node, blames, because } = remedy;
    const isReplaced =
      blames?.node === node && Object.keys(remedy.set).some((name) => blames.property.startsWith(name));
    const isConfirmed = blames && (isReplaced || clears?.([blames.node], { [blames.property]: 'revert' }));
    const isSaid = fault.saysWhy && node === fault.node;
    return {
      blames: isConfirmed ? { ref: refOf(lab.elementOf(blames.node)), property: blames.property } : undefined,
      because: because && !isSaid ? `${name ?? selectorOf(lab.elementOf(node))} ${because}` : undefined,
    };
  }
}
