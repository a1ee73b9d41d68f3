// Tries remedies on the page, and says what each did.
import { lineage, rootOf } from '../../../browser/page/nodes.js';
import { elementOf } from '../../../browser/page/refs.js';
import type { Measured } from '../../../layout/measurements.js';
import { type Device, measure, type Measurement } from '../../../layout/page/measure.js';
import { holds } from '../../../layout/tree.js';
import { type Rect, ROUNDING } from '../../../util/geometry.js';
import { isWhole } from '../../controls.js';
import { judge, type Verdict } from '../../judge.js';
import { judgedNow } from '../../page/judged.js';
import { type FindingKind, ruleOf, RULES } from '../../rules/index.js';
import type { Subject } from '../diagnosis.js';
import { type Aftermath, harmOf, strainIn } from '../harm.js';
import { nodesOf, type Remedy } from '../remedy.js';
import { type Trial, withTrials } from './sandbox.js';
import { forced } from './write-css.js';

/** A parent with more descendants is left out of a quick look, which then has the element alone. */
const QUICK_NODES = 60;
/** A fault that grows by more than this factor is as bad as a new one. */
const WORSE = 1.5;

/** What is worse by comparison. A row may wrap, since that is how most are repaired. */
const NO_REPAIR_BRINGS: FindingKind[] = ['wrapped-label', 'lost-contrast', 'hidden'];

const SAME_AT_ANY_WIDTH = RULES.filter(({ variesWithWidth }) => !variesWithWidth);

/** A suspicion that only pixels could confirm, or that only the sweep could. */
const isDoubtful = ({ patch, onlyIfPassing }: Verdict) => onlyIfPassing ?? patch?.worthScrolling === false;

const signOf = ({ detail }: Verdict) => detail.replace(/[\d.]+|#\w+|now /g, '');

/** All that is left of a plain fault is a weak sign: much less of the same, or another that it had masked. */
const isEased = (fault: Verdict, left: Verdict) =>
  !fault.onlyIfPassing && !!left.needsSameWidth && (left.size < fault.size / 2 || signOf(left) !== signOf(fault));

/** What a harmless trial achieved. */
export interface Effect {
  cured: Verdict[];
  /** Faults that were certain, and that only pixels could now confirm. */
  unsettled: Verdict[];
  /** Of a box, as it was in the trial. */
  strainIn(node: Measured): number;
  /** Its box in the trial. */
  rectOf(node: Measured): Rect;
}

export class Laboratory {
  readonly before: Measurement;
  readonly verdicts: Verdict[];
  /** How many times the whole page has been measured for a trial. */
  wholeTrials = 0;
  readonly #indexOf: Map<Element, number>;
  #trial?: Trial;

  constructor(private readonly device: Device) {
    const judged = judgedNow(device);
    this.before = judged;
    this.verdicts = this.#withEveryKind(judged.verdicts, judged);

    this.#indexOf = new Map(this.before.elements.map((element, at) => [element, at]));
  }

  /** Trials can be made only within this. */
  session<T>(work: () => T): T {
    return withTrials((trial) => {
      this.#trial = trial;
      return work();
    });
  }

  readonly trial: Trial = (css, root, read) => {
    if (!this.#trial) throw new Error('A trial needs a session');
    return this.#trial(css, root, read);
  };

  faultOf({ kind, ref }: Subject): Verdict | undefined {
    return this.verdicts.find(
      (fault) => fault.kind === kind && !fault.isMild && this.elementOf(fault.node) === elementOf(ref),
    );
  }

  nodeOf(element: Element): Measured | undefined {
    return this.before.page.nodes[this.#indexOf.get(element) ?? -1];
  }

  elementOf({ index }: Measured): Element {
    return this.before.elements[index] ?? document.body;
  }

  nodesMatching(selector: string, root: ParentNode = document): Measured[] {
    return [...root.querySelectorAll(selector)].flatMap((element) => this.nodeOf(element) ?? []);
  }

  /**
   * A test of whether some declarations take a fault away, by its own rule and on its own elements alone. That is many
   * times faster than measuring the page. None if the fault does not show in so little of it.
   */
  quickTest(fault: Verdict): ((remedy: Remedy) => boolean) | undefined {
    const part = new Set<Element>();
    for (const node of [fault.node, fault.other ?? fault.node]) {
      const { parent } = node;
      const top = parent && parent.end - parent.index <= QUICK_NODES ? parent : node;
      // Of a box around the fault, only the box itself matters.
      const isAround = node !== fault.node && holds(node, fault.node);
      const end = isAround ? 0 : top.end;
      for (const element of [...lineage(this.elementOf(node)), ...this.before.elements.slice(top.index, end)])
        part.add(element);
    }
    const subject = this.elementOf(fault.node);
    const find = () => {
      const { page, elements } = measure(this.device, { only: part });
      const faults = ruleOf(fault.kind).find(page);
      return faults.filter((at) => !at.onlyIfPassing || fault.onlyIfPassing).map(({ node }) => elements[node.index]);
    };
    const known = find();
    if (!known.length) return undefined;
    const cssOf = (remedy: Remedy): string => {
      const elements = nodesOf(remedy).map((node) => this.elementOf(node));
      return forced(elements, remedy.set) + (remedy.needs ? cssOf(remedy.needs) : '');
    };
    return (remedy) => {
      const left = this.trial(cssOf(remedy), rootOf(this.elementOf(remedy.node)), find);
      return left.length < known.length && left.every((element) => element !== subject && known.includes(element));
    };
  }

  /** What `css` does, or nothing if it does harm or brings a new fault. It was written for `changed`. */
  effectOf(css: string, changed: Measured[]): Effect | undefined {
    this.wholeTrials++;
    return this.trial(css, rootOf(changed[0] ? this.elementOf(changed[0]) : document.body), () => {
      const nodeOf = (element: Element) => this.nodeOf(element);
      const after = measure(this.device, {
        since: { page: this.before.page, nodeOf, restyled: new Set(changed.map((node) => this.elementOf(node))) },
      });
      const outcome = this.#outcome(after);
      const remaining = new Set<Verdict>();
      const [unsettled, broken]: [Verdict[], Measured[]] = [[], []];
      for (const verdict of this.#withEveryKind(judge(after.page, { inSweep: this.device === 'sweep' }), after)) {
        const node = outcome.earlier(verdict.node);
        const known = this.verdicts.find((at) => at.kind === verdict.kind && at.node === node);
        if (known && !isEased(known, verdict)) remaining.add(known);

        if (!known && node && !verdict.isMild && NO_REPAIR_BRINGS.includes(verdict.kind)) broken.push(node);
        if (known && verdict.patch && isDoubtful(verdict) && !isDoubtful(known)) unsettled.push(known);
        // No style breaks a picture or a text, though it may bring one to light.
        if (!ruleOf(verdict.kind).remedies && ruleOf(verdict.kind).scope === 'element') continue;
        // A chart's script draws it anew at its new size, which no trial shows.
        if (verdict.kind === 'distorted-image' && verdict.node.tag === 'canvas') continue;
        // What was out of sight may have had a blemish all along.
        if (!known && node && !isWhole(node) && ruleOf(verdict.kind).category === 'polish') continue;
        if (!isDoubtful(verdict) && (!known || verdict.size > known.size * WORSE + ROUNDING)) return undefined;
      }
      // Faults with one cause are reported as one.
      const causes = new Set([...remaining].map(({ kind, cause }) => `${kind} ${cause}`));
      const cured = this.verdicts.filter((fault) => {
        const [node, other] = [outcome.now(fault.node), fault.other && outcome.now(fault.other)];
        if (!node || remaining.has(fault) || (fault.cause && causes.has(`${fault.kind} ${fault.cause}`))) return false;
        return ruleOf(fault.kind).isCured?.(node, other, after.page) ?? true;
      });
      // The label that was too long may wrap, but no other.
      if (broken.some((node) => !cured.some((fault) => holds(node, fault.node) || holds(fault.node, node))))
        return undefined;
      const involved = [...changed, ...cured.flatMap(({ node, other }) => (other ? [node, other] : [node]))];
      const harm = after.complete ? harmOf(outcome, involved) : 'unknown';
      const now = (node: Measured) => outcome.now(node) ?? node;
      return harm
        ? undefined
        : { cured, unsettled, rectOf: (node) => now(node).rect, strainIn: (node) => strainIn(after.page, now(node)) };
    });
  }

  /** Whether `css` leaves every box and colour as it is. */
  changesNothing(css: string): boolean {
    const drawn = ({ page }: Measurement) =>
      JSON.stringify(page.nodes.map((at) => [at.rect, at.lines, at.innerClip.rect, at.colour, at.backdrop.colour]));
    return this.trial(css, document, () => drawn(measure(this.device))) === drawn(this.before);
  }

  /** The sweep leaves some kinds out, but its fixes may not bring those either. */
  #withEveryKind(verdicts: Verdict[], { page }: Measurement): Verdict[] {
    return this.device === 'sweep' ? [...verdicts, ...judge(page, { rules: SAME_AT_ANY_WIDTH })] : verdicts;
  }

  #outcome(after: Measurement): Aftermath {
    const { page } = this.before;
    const later = new Map(after.elements.map((element, at) => [element, after.page.nodes[at]]));
    return {
      before: page,
      after: after.page,
      now: (node) => later.get(this.elementOf(node)),
      earlier: ({ index }) => page.nodes[this.#indexOf.get(after.elements[index] ?? document.body) ?? -1],
    };
  }
}
