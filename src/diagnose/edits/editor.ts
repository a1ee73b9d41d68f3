// Turns fixes into edits of the project's source, and keeps those that hold at a phone's, a tablet's and a desktop's width.
import type { Ref } from '../../browser/page/refs.js';
import type { LocalFrame } from '../../browser/tab/frames.js';
import { PRESETS } from '../../browser/tab/viewport.js';
import { pageApi } from '../../browser/tab/world.js';
import type { Device } from '../../layout/page/measure.js';
import type { Declared } from '../../sources/cascade.js';
import { runWith } from '../../sources/find-class.js';
import { applyCleanly, distinctSplices, type SourceEdit, type Span, toEdits } from '../../sources/splice.js';
import { Tracing } from '../../sources/tracing.js';
import { tagByClasses, type WrittenTag } from '../../sources/written-tags.js';
import { memoize } from '../../util/memoize.js';
import type { Fix, Patient, Subject } from '../fixes/diagnosis.js';
import { withOneAttribute } from './in-classes.js';
import type * as Api from './page/api.js';
import { Styling } from './place.js';
import type { Placement, Reversal } from './placement.js';
import type { Breakpoint, Theme } from './theme.js';

const inPage = pageApi<typeof Api>('edits');

/** More places than this are no single repair. */
const MAX_PLACES = 6;
const MAX_REVERSALS = 4;

/** How a fix may be written, best first: a fixed size as a limit, a declaration taken out or said anew. */
const WAYS = ['max-width', 'min-width', 'min-height', 'take out', 'say'] as const;

/** An edit that cures its subjects at the width where they were found. */
export interface Proposal {
  readonly subjects: Subject[];
  readonly placements: Placement[];
  /** Infinity if they were found under a condition, which no breakpoint stands for. */
  readonly width: number;
  readonly isUndo: boolean;
}

/** What other widths have shown of a proposal. */
interface AtOthers {
  /** The first breakpoint from which the page does not need it. */
  soundFrom?: Breakpoint;
  /** What it does where the page is wider and does not need it. */
  isUnwanted?: 'changes' | 'harms';
  isRefused?: boolean;
}

const reachesOf = ({ placements }: Pick<Proposal, 'placements'>) => placements.flatMap(({ reaches }) => reaches);
/** A colour is the same at any width, and so is a return to the very words of before. */
const isSameAtAnyWidth = (proposal: Proposal) =>
  proposal.placements.every(
    ({ isAsBefore, reaches }) =>
      isAsBefore ?? reaches.flatMap(({ set }) => Object.keys(set)).every((name) => name.endsWith('color')),
  );

export class Editor {
  #theme?: Promise<Theme>;
  readonly #tags = new Map<Ref, Promise<WrittenTag[]>>();

  /** `earlier` has the classes that elements had in an earlier look. */
  constructor(
    private readonly tracing: Tracing,
    private readonly frame: LocalFrame,
    private readonly earlier = new Map<Ref, string[]>(),
  ) {}

  /** The first way to write a fix that cures `subjects` on the page as it is now, at `width`. */
  async propose(fix: Fix, subjects: Subject[], device: Device, width: number): Promise<Proposal | undefined> {
    // The height that something happened to have is no number to commit.
    const isMagic = !fix.isUndo && /^[\d.]+px$/.test(fix.set['min-height'] ?? '');
    if (!fix.patients.length || isMagic) return undefined;
    const theme = await (this.#theme ??= inPage(this.frame.world).readTheme());
    // Like elements are styled alike, and each question to the browser is slow.
    const declared = new Map<string, Promise<Declared[]>>();
    const styled = memoize((patient: Patient) => {
      const [element, look] = [{ frame: this.frame, ref: patient.ref }, JSON.stringify({ ...patient, ref: 0 })];
      declared.set(look, declared.get(look) ?? this.tracing.styles.declared(element));
      return Promise.all([declared.get(look), this.#tagsOf(patient)]).then(
        ([all = [], tags]) => new Styling(this.tracing, patient.classes, all, tags),
      );
    });
    for (const way of WAYS) {
      const placements = await this.#place(fix, theme, styled, way);
      const splices = placements && distinctSplices(placements.flatMap((placement) => placement.write() ?? []));
      if (!placements || !splices || splices.length > MAX_PLACES || !toEdits(splices)) continue;
      const proposal = { subjects, placements, width, isUndo: !!fix.isUndo };
      if (await this.#cures(proposal, device)) return proposal;
    }
  }

  /** The first of these reversals that cures `subjects`. */
  async takeBack(
    reversals: Reversal[],
    subjects: Subject[],
    device: Device,
    width: number,
  ): Promise<Proposal | undefined> {
    for (const { splices, lost, isAll } of reversals.filter((at) => toEdits(at.splices)).slice(0, MAX_REVERSALS)) {
      const placement = {
        reaches: lost.map((at) => ({ ...at, where: {} })),
        isAsBefore: true as const,
        write: () => splices,
      };
      const proposal = { subjects, placements: [placement], width, isUndo: true };
      if (isAll || (await this.#cures(proposal, device))) return proposal;
    }
  }

  #tagsOf({ ref, classes }: Patient): Promise<WrittenTag[]> {
    const find = async () => {
      const tags = await this.tracing.tags({ frame: this.frame, ref });
      return tags.length ? tags : tagByClasses(this.tracing.project, classes);
    };
    const tags = this.#tags.get(ref) ?? find();
    this.#tags.set(ref, tags);
    return tags;
  }

  async #cures(proposal: Proposal, device: Device): Promise<boolean> {
    const [tried] = await inPage(this.frame.world).tryEdits(
      device,
      [{ reaches: reachesOf(proposal), subjects: proposal.subjects }],
      true,
    );
    return !!tried?.cures;
  }

  /** The edits of those proposals that do no harm at other widths, and that can all be applied. */
  async confirm(proposals: Proposal[], atOtherWidths: AtOtherWidths): Promise<Map<Proposal, SourceEdit[]>> {
    const records = new Map(proposals.map((proposal): [Proposal, AtOthers] => [proposal, {}]));
    const sized = [...records].filter(([proposal]) => !isSameAtAnyWidth(proposal));
    if (sized.length) await atOtherWidths((goTo) => this.#tryWidths(sized, goTo));
    const [confirmed, spans] = [new Map<Proposal, SourceEdit[]>(), [] as Span[]];
    for (const [proposal, { soundFrom, isUnwanted, isRefused }] of records) {
      const written = (below?: Breakpoint) => {
        const each = proposal.placements.map((placement) => placement.write(below));
        return each.every((splices) => !!splices) ? withOneAttribute(distinctSplices(each.flat())) : undefined;
      };
      const staysNarrow = isUnwanted === 'harms' || (isUnwanted && !proposal.isUndo);
      const splices =
        (staysNarrow && soundFrom && written(soundFrom)) || (isUnwanted === 'harms' ? undefined : written());
      const edits = !isRefused && splices && toEdits(splices);
      if (!edits) continue;
      spans.push(...splices);
      if (applyCleanly([...confirmed.values(), edits].flat(), spans)) confirmed.set(proposal, edits);
    }
    return confirmed;
  }

  async #place(
    fix: Fix,
    theme: Theme,
    styled: (patient: Patient) => Promise<Styling>,
    way: (typeof WAYS)[number],
  ): Promise<Placement[] | undefined> {
    const placements: Placement[] = [];
    for (const patient of fix.patients) {
      const tags = await this.#tagsOf(patient);
      const isMadeBy = ({ run }: Placement) =>
        !!run && runWith(run.names[0] ?? '', tags, patient.classes)?.start === run.start;
      if (placements.some(isMadeBy)) continue;
      const styling = await styled(patient);
      const earlier = this.earlier.get(patient.ref);

      for (const [property, value] of Object.entries(fix.set)) {
        const asLimit = way.includes('-') ? way : undefined;
        const isFixedSize =
          value === 'auto' && !fix.isUndo && patient.tag !== 'img' && /^[\d.]+px$/.test(patient.values[property] ?? '');
        const without = way === 'take out' ? styling.without(property, value) : undefined;
        if (asLimit ? !isFixedSize || !asLimit.endsWith(property) : way === 'take out' && without === undefined)
          return undefined;
        if (patient.values[property] === value) continue;
        const change = { patient, property, value, without, asLimit, fix, theme };
        const placement = await styling.place(change, earlier);
        if (!placement) return undefined;
        placements.push(placement);
      }
    }
    return placements.length ? placements : undefined;
  }

  async #tryWidths(records: [Proposal, AtOthers][], goTo: (width: number) => Promise<void>): Promise<void> {
    const { breakpoints = [] } = (await this.#theme) ?? {};
    const [tablet = PRESETS.tablet, ...between] = breakpoints;
    const devices = [{ width: PRESETS.mobile.width }, tablet, { width: PRESETS.desktop.width }];
    for (const stop of [...devices, ...between]) {
      // The breakpoints between are tried only to find the one from which an edit must give way.
      const due = records.filter(([{ width }, { soundFrom, isUnwanted, isRefused }]) => {
        if (isRefused || stop.width === width || (isUnwanted && soundFrom)) return false;
        return devices.includes(stop) || (stop.width > width && !!isUnwanted);
      });
      if (!due.length) continue;
      await goTo(stop.width);
      const tries = due.map(([proposal]) => ({ reaches: reachesOf(proposal), subjects: proposal.subjects }));
      const results = await inPage(this.frame.world).tryEdits('sweep', tries, false);
      for (const [index, [{ width }, record]] of due.entries()) {
        const { isNeeded, changes, harms = true } = results[index] ?? {};
        if (stop.width < width || (isNeeded && !record.soundFrom)) record.isRefused = harms;
        else {
          record.soundFrom ??= breakpoints.find((at) => at === stop);
          record.isUnwanted = harms ? 'harms' : (record.isUnwanted ?? (changes && !isNeeded ? 'changes' : undefined));
        }
      }
    }
  }
}

/** Runs `work` with the page free to be resized, and then puts it back. */
export type AtOtherWidths = (work: (goTo: (width: number) => Promise<void>) => Promise<void>) => Promise<void>;
