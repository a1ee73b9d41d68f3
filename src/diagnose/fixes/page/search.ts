// Chooses, of a rule's remedies, the first that works, unless a later one cures more.
import { rootOf } from '../../../browser/page/nodes.js';
import { elementOf, refOf } from '../../../browser/page/refs.js';
import { selectorOf } from '../../../browser/page/selector.js';
import type { Measured } from '../../../layout/measurements.js';
import { branch, chain, holds, isOutOfFlow } from '../../../layout/tree.js';
import { heightOf, widthOf } from '../../../util/geometry.js';
import { groupBy } from '../../../util/group-by.js';
import { patientOf } from '../../edits/page/patient.js';
import { coloursOf } from '../../edits/page/colour-names.js';
import type { Verdict } from '../../judge.js';
import { ruleOf } from '../../rules/index.js';
import type { Diagnosis, Lost } from '../diagnosis.js';
import { swellsFurther } from '../harm.js';
import { isRow } from '../remedies/rows.js';
import { followDirection } from '../remedies/sides.js';
import { nodesOf, type Remedy, replace } from '../remedy.js';
import type { Effect, Laboratory } from './laboratory.js';
import { forEverything, spellings } from './write-css.js';

const MAX_REMEDIES = 60;
/** For one fault, so that a hopeless one leaves time for the next. */
const MAX_WHOLE_TRIALS = 10;
/** For all faults: so many elements may be measured, in no fewer and no more trials than these. */
const WORK = { elements: 30_000, least: 3, most: 45 };
const MAX_PATIENTS = 12;

/** A remedy that leaves this much less strain in its box, as a share and in lines, has found the deeper cause. */
const RELIEF = { share: 0.15, lines: 3 };
/** In px, about a line. */
const LINE = 16;

export interface Cure extends Diagnosis, Pick<Effect, 'cured'>, Partial<Omit<Effect, 'cured'>> {
  /** All that its fix applies to. */
  changed?: Measured[];
  /** It has no fix, but this new layout of a whole box would take the fault away. */
  reflow?: Remedy;
  /** The row that its fix breaks. */
  row?: Measured;
}

/** Of two rows, one in the other, the one to break is the one that leaves the outer lower. */
function isNeater({ row, rectOf }: Cure, than: Cure): boolean {
  if (!row || !rectOf || !than.row || !than.rectOf) return false;
  const outer = holds(row, than.row) ? row : than.row;
  return heightOf(than.rectOf(outer)) - heightOf(rectOf(outer)) > LINE;
}

function isBetter(cure: Cure, than: Cure, box: Measured, wanted: Verdict[]): boolean {
  const count = ({ cured }: Cure) => wanted.filter((fault) => cured.includes(fault)).length;
  if (count(cure) !== count(than)) return count(cure) > count(than);
  // Of two values for one declaration, the first is the smaller change.
  if (cure.blames && JSON.stringify(cure.blames) === JSON.stringify(than.blames)) return false;
  const [own, other] = [cure.strainIn?.(box) ?? 0, than.strainIn?.(box) ?? 0];
  return other - own >= Math.max(RELIEF.lines, other * RELIEF.share) || (own <= other && isNeater(cure, than));
}

/** The same remedy for the siblings that have or hold the same fault too, where no selector that they share has reached them. */
function forItsLikes(remedy: Remedy, fault: Verdict, others: Verdict[], { cured }: Effect): Remedy[] {
  const { node } = remedy;
  const depth = chain(fault.node).indexOf(node);
  const likes = others.flatMap((at) => {
    const like = at.detail === fault.detail && !cured.includes(at) ? chain(at.node)[depth] : undefined;
    return like && like !== node && like.parent === node.parent && like.name === node.name ? like : [];
  });
  return !remedy.also && likes.length ? [{ ...remedy, also: [...new Set(likes)].slice(0, MAX_PATIENTS) }] : [];
}

export const hasChanged = (property: string): string => `has changed its ${property}`;

const keyOf = ({ node, set, also, needs }: Remedy) =>
  JSON.stringify([node.index, set, also?.length, needs?.node.index, needs?.set]);

/** Each style that the page has lost, those nearest to the fault first. */
function undoing(lab: Laboratory, { node: subject }: Verdict, lost: Lost[]): Remedy[] {
  const remedies = lost.flatMap(({ ref, set }) => {
    const node = lab.nodeOf(elementOf(ref));
    if (!node) return [];
    const asWritten = (name: string, value: string) =>
      name === 'color' && node.parent?.live.css(name) === value
        ? 'inherit'
        : value.replace(/\b0px\b/g, '0').replace('rgba(0, 0, 0, 0)', 'transparent');
    const each = Object.entries(set).map(([name, value]) => ({
      ...replace(node, name, asWritten(name, value)),
      isUndo: true,
    }));
    const [first, second] = each;
    return first && second
      ? [...each, { ...first, set: Object.fromEntries(each.flatMap((at) => Object.entries(at.set))) }]
      : each;
  });
  const distance = ({ node }: Remedy) => branch(node, subject).length + branch(subject, node).length;
  // One edit to a component changes each of its uses.
  const alike = groupBy(
    remedies.sort((a, b) => distance(a) - distance(b)),
    ({ node, set }) => node.tag + JSON.stringify(set),
  );
  return [...alike.values()].map(([first, ...rest]) => ({
    ...first,
    also: rest.length ? rest.map(({ node }) => node) : undefined,
  }));
}

export class Search {
  /** It stopped before it had tried all that it would have. */
  wasCut = false;
  readonly #mostTrials: number;

  constructor(
    private readonly lab: Laboratory,
    private readonly deadline: number,
    private readonly passOver: string[],
  ) {
    this.#mostTrials = Math.min(WORK.most, Math.max(WORK.least, WORK.elements / lab.before.elements.length));
  }

  get #isOver(): boolean {
    return (this.wasCut ||= this.lab.wholeTrials >= this.#mostTrials || performance.now() > this.deadline);
  }

  /** The remedies that work, best first and at most `count`. With none, the cause alone if a trial confirms one. */
  curesFor(fault: Verdict, others: Verdict[], count: number, lost: Lost[] = []): Cure[] {
    const { lab } = this;
    if (this.#isOver) return [];
    // What has come of turning the page is cured only by a style that turns with it.
    const isOfTurning = lab.before.page.unturned && fault.kind !== 'unmirrored';
    const proposed = [
      ...undoing(lab, fault, lost),
      ...followDirection(fault, lab.before.page),
      ...(isOfTurning
        ? []
        : [fault.remedies?.() ?? [], ruleOf(fault.kind).remedies?.(fault, lab.before.page) ?? []].flat()),
    ];
    const offered = proposed.filter((remedy) => !this.passOver.includes(keyOf(remedy)));
    if (!offered.length) return [];
    const remedies = offered.filter((at, index) => offered.findIndex((first) => keyOf(first) === keyOf(at)) === index);
    const clears = lab.quickTest(fault);
    const cures: Cure[] = [];
    let cause: Cure | undefined;
    let trials = 0;
    const queue = remedies.slice(0, MAX_REMEDIES);
    for (const remedy of queue) {
      if (cures.length >= count && cures[0]?.fix?.isUndo) break;
      const [nodes, needed] = [nodesOf(remedy), remedy.needs ? nodesOf(remedy.needs) : []];
      const mayCureMore = others.some(
        (other) => !cures[0]?.cured.includes(other) && nodes.some((node) => holds(node, other.node)),
      );
      if (
        (cures.length >= count && !mayCureMore && !remedy.reflows) ||
        (!remedy.everywhere && clears?.(remedy) === false)
      )
        continue;
      const elements = nodes.map((node) => lab.elementOf(node));
      if (clears && remedy.blames && !remedy.because)
        cause ??= {
          ...this.#causeOf(fault, remedy, clears),
          cured: [],
          ...(remedy.reflows && { remedy: keyOf(remedy), reflow: remedy }),
        };
      if (remedy.onlyToConfirm) continue;
      const elsewhere = others.filter((other) => other !== fault && !holds(remedy.node, other.node));
      const troubled = elsewhere
        .filter(({ kind }) => !remedy.blames || kind === fault.kind)
        .map(({ node }) => lab.elementOf(node));
      if (trials >= MAX_WHOLE_TRIALS || this.#isOver) break;
      const written = remedy.everywhere
        ? [forEverything(remedy.set)]
        : spellings(lab.trial, elements, remedy, troubled);
      const [companion] = remedy.needs
        ? spellings(
            lab.trial,
            needed.map((node) => lab.elementOf(node)),
            remedy.needs,
            [],
          )
        : [];
      for (const { isForFamily, selector, css } of written) {
        const spelling = { selector, css: companion ? `${css} ${companion.css}` : css };
        if (++trials > MAX_WHOLE_TRIALS || this.#isOver) break;
        const changed = lab.nodesMatching(spelling.selector, rootOf(lab.elementOf(remedy.node)));
        const effect = lab.effectOf(spelling.css, [...nodes, ...needed, ...changed]);
        // Fewer elements may do less harm, but they cure no more.
        if (!effect) continue;
        if (!effect.cured.includes(fault)) break;
        const was = remedy.isUndo && lost.find(({ ref }) => elementOf(ref) === lab.elementOf(remedy.node))?.box;
        if (was && swellsFurther(was, remedy.node.rect, effect.rectOf(remedy.node))) break;
        if (isForFamily && !elsewhere.some((other) => effect.cured.includes(other))) continue;
        // The page's CSS does not reach into a shadow root, so there only the cause is of use.
        const isReached = elements.every((element) => rootOf(element) === document);
        const fix = isReached ? { ...spelling, ...this.#fixOf(remedy, changed, effect) } : undefined;
        const row = remedy.reflows && isRow(remedy.node) ? remedy.node : undefined;
        const cure = { ...this.#causeOf(fault, remedy, clears), remedy: keyOf(remedy), fix, changed, row, ...effect };
        const [best] = cures;
        if (best && isBetter(cure, best, remedy.node, others)) cures.unshift(cure);
        else cures.push(cure);
        if (!best) queue.splice(queue.indexOf(remedy) + 1, 0, ...forItsLikes(remedy, fault, others, effect));
        break;
      }
    }
    return cures.length ? cures.slice(0, count) : cause ? [cause] : [];
  }

  /** Of the like elements that its CSS reaches, those at a fault need it too, and so do the rest of its list, unless it cuts a text short. */
  #fixOf(
    { node, also = [], set, blames, isUndo, everywhere, isMeasured, needs, className }: Remedy,
    changed: Measured[],
    effect: Effect,
  ) {
    const isAtFault = (at: Measured) =>
      effect.cured.some((fault) => holds(at, fault.node) || holds(fault.node, at)) ||
      (at.parent === node.parent &&
        (!!blames || (at.name === node.name && at.name !== 'div')) &&
        !('text-overflow' in set));
    const nodes = everywhere || isMeasured ? [] : [...new Set([node, ...also, ...changed.filter(isAtFault)])];
    const isBlock = (at: Measured) =>
      /^(block|flex|grid)$/.test(at.display) && at.parent?.display === 'block' && !at.role && !isOutOfFlow(at);
    const patients = nodes.slice(0, MAX_PATIENTS).map((at) => ({
      ...patientOf(this.lab.elementOf(at), set),
      isBlock: isBlock(at),
      floats: isOutOfFlow(at),
      widens: widthOf(effect.rectOf(at)) > widthOf(at.rect),
      isApart: at.parent !== node.parent && !also.includes(at),
    }));
    const needed = needs && {
      set: needs.set,
      patients: nodesOf(needs).map((at) => patientOf(this.lab.elementOf(at), needs.set)),
    };
    return {
      set,
      patients,
      needs: needed,
      isUndo,
      colours: coloursOf(this.lab.elementOf(node), set, className),
    };
  }

  #causeOf(fault: Verdict, remedy: Remedy, clears: ReturnType<Laboratory['quickTest']>): Diagnosis {
    const { lab } = this;
    const { node, blames, isUndo } = remedy;
    const changed = isUndo && blames ? hasChanged(blames.property) : undefined;
    const because =
      remedy.because ?? changed ?? (blames && node !== fault.node ? `has the ${blames.property} to change` : undefined);
    const isReplaced =
      blames?.node === node && Object.keys(remedy.set).some((name) => blames.property.startsWith(name));
    const isConfirmed = blames && (isReplaced || clears?.({ node: blames.node, set: { [blames.property]: 'revert' } }));
    const isSaid = fault.saysWhy && node === fault.node && !isUndo;
    return {
      blames: isConfirmed ? { ref: refOf(lab.elementOf(blames.node)), property: blames.property } : undefined,
      because:
        because && !isSaid ? `${node === fault.node ? 'it' : selectorOf(lab.elementOf(node))} ${because}` : undefined,
    };
  }
}
