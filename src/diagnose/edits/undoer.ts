// Takes back the edits since an earlier look. Each is tried once, against all the findings that are new.
import type { Device } from '../../layout/page/measure.js';
import { toEdits } from '../../sources/splice.js';
import type { Subject } from '../fixes/diagnosis.js';
import { type Editor, type Proposal } from './editor.js';
import type { Tried } from './page/api.js';
import type { Placement, Reversal } from './placement.js';

const MAX_REVERSALS = 10;

const placementOf = ({ splices, lost }: Reversal): Placement => ({
  reaches: lost.map((at) => ({ ...at, where: {} })),
  isForAllWidths: true,
  write: () => splices,
});

const curesAll = (cured: (boolean | null)[]) => cured.includes(true) && !cured.includes(false);

export class Undoer<Fresh extends Subject> {
  /** Those that can be written as edits, smallest first. */
  readonly reversals: Reversal[];
  readonly #trials = new Map<Reversal, Pick<Tried, 'cured' | 'fallsShort'>>();

  constructor(
    private readonly editor: Editor,
    private readonly device: Device,
    reversals: Reversal[],
    readonly fresh: Fresh[],
  ) {
    this.reversals = reversals.filter(({ splices }) => toEdits(splices)).slice(0, MAX_REVERSALS);
  }

  /** To try several at once costs little more than one. */
  async tryAll(reversals: Reversal[]): Promise<void> {
    const due = reversals.filter((reversal) => !reversal.isAll && !this.#trials.has(reversal));
    const subjects = this.fresh.map(({ kind, ref }) => ({ kind, ref }));
    const edits = due.map((reversal) => ({ placements: [placementOf(reversal)], subjects }));
    const tried = await this.editor.tried(edits, this.device);
    due.forEach((reversal, at) => this.#trials.set(reversal, tried[at] ?? { cured: [], fallsShort: false }));
  }

  async #cured(reversal: Reversal): Promise<(boolean | null)[]> {
    await this.tryAll([reversal]);
    return this.#trials.get(reversal)?.cured ?? this.fresh.map(() => true);
  }

  async curedBy(reversal: Reversal): Promise<Fresh[]> {
    const cured = await this.#cured(reversal);
    return this.fresh.filter((_, at) => cured[at]);
  }

  /** Of one that has been tried: it leaves an element squeezed, as an ellipsis does that comes back without its room. */
  fallsShort(reversal: Reversal): boolean {
    return !!this.#trials.get(reversal)?.fallsShort;
  }

  async *#curing(reversals: Reversal[], findings: Fresh[]): AsyncGenerator<Reversal> {
    for (const reversal of reversals) {
      const cured = await this.#cured(reversal);
      if (curesAll(findings.map((finding) => cured[this.fresh.indexOf(finding)] ?? null))) yield reversal;
    }
  }

  /** The least of those that hold all of `reversal` and do not fall short, or else itself. */
  async #completed(reversal: Reversal, findings: Fresh[]): Promise<Reversal> {
    const larger = this.reversals.filter(({ splices }) => reversal.splices.every((splice) => splices.includes(splice)));
    for await (const each of this.#curing(larger, findings)) if (!this.fallsShort(each)) return each;
    return reversal;
  }

  /** The first of `reversals` that cures those of `findings` that are new. */
  async takeBack(reversals: Reversal[], findings: Fresh[]): Promise<Proposal | undefined> {
    for await (const first of this.#curing(reversals, findings)) {
      const reversal = this.fallsShort(first) ? await this.#completed(first, findings) : first;
      return { ...asProposal(reversal), cures: await this.curedBy(reversal) };
    }
  }
}

/** A return to the very words of before is tried at no other width, so it needs no subjects. */
export const asProposal = (reversal: Reversal): Proposal => ({
  subjects: [],
  placements: [placementOf(reversal)],
  width: Infinity,
  isUndo: true,
});
