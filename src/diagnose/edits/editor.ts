// Turns fixes into edits of the project's source, and keeps those that hold at a phone's, a tablet's and a desktop's width.
import type { Ref } from '../../browser/page/refs.js';
import type { LocalFrame } from '../../browser/tab/frames.js';
import { PRESETS } from '../../browser/tab/viewport.js';
import { pageApi } from '../../browser/tab/world.js';
import type { Device } from '../../layout/page/measure.js';
import { distinctSplices, type SourceEdit, type Splice, toEdits, toJointEdits } from '../../sources/splice.js';
import { groupBy } from '../../util/group-by.js';
import type { Fix, Subject } from '../fixes/diagnosis.js';
import { repeatsClass } from './in-classes.js';
import type * as Api from './page/api.js';
import type { Placement } from './placement.js';
import type { Breakpoint } from './theme.js';
import { Placer } from './placer.js';

const inPage = pageApi<typeof Api>('edits');

/** More places than this are no single repair. */
const MAX_PLACES = 6;
/** Of the further elements that an edit seems to cure, so many are traced to see whether its line makes them. */
const MAX_TRACED = 24;

/** An edit that cures its subjects at the width where they were found. */
export interface Proposal {
  readonly subjects: Subject[];
  readonly placements: Placement[];
  /** Infinity if they were found under a condition, which no breakpoint stands for. */
  readonly width: number;
  readonly isUndo: boolean;
  /** It restyles a box that floats, and so is as wide as what it holds. */
  readonly isForPopup?: boolean;
  /** Of an edit that is taken back: every new finding that this cures. */
  readonly cures?: Subject[];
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
const setsAny = (edit: Pick<Proposal, 'placements'>, properties: RegExp) =>
  reachesOf(edit).some(({ set }) => Object.keys(set).some((name) => properties.test(name)));
/** To change one of these where a page does not need it is to give that page another design. */
const LAYS_OUT = /^(grid-(template-columns|column)|flex-(direction|basis)|width|display)$/;
/** If not on this page then on another, a table that scrolls by itself no longer fills its box, and a popup shrinks without its least width. */
const changesElsewhere = (proposal: Proposal) =>
  (setsAny(proposal, /^display$/) && setsAny(proposal, /^overflow-x$/)) ||
  (!!proposal.isForPopup && !proposal.isUndo && setsAny(proposal, /^min-width$/));
/** Room that was measured for a bar at one width is a magic number, if the bar is taller at another. */
const keepsMeasuredRoom = (proposal: Proposal) =>
  !proposal.isUndo && setsAny(proposal, /^(padding|margin)-(top|bottom)$/);
/** A new margin or padding may move so many times the elements that need it. */
const MAX_MOVED = 3;
/** A colour is the same at any width, and so is a return to the very words of before. */
const isSameAtAnyWidth = (proposal: Proposal) =>
  proposal.placements.every(
    ({ isForAllWidths, reaches }) =>
      isForAllWidths ??
      reaches.flatMap(({ set }) => Object.keys(set)).every((name) => /color$|^(fill|isolation)$/.test(name)),
  );

export class Editor {
  constructor(
    private readonly placer: Placer,
    private readonly frame: LocalFrame,
  ) {}

  /**
   * The first way to write a fix that cures the first of `own` on the page as it is now, at `width`. Its subjects are all
   * that it cures, also of `others`.
   */
  async propose(
    fix: Fix,
    own: Subject[],
    others: Subject[],
    device: Device,
    width: number,
  ): Promise<Proposal | undefined> {
    for await (const placements of this.placer.waysToWrite(fix)) {
      const splices = distinctSplices(placements.flatMap((placement) => placement.write() ?? []));
      if (splices.length > MAX_PLACES || !toEdits(splices) || repeatsClass(placements, splices)) continue;
      const [tried] = await this.tried([{ placements, subjects: [...own, ...others] }], device);
      if (!tried?.cured[0]) continue;
      const addsSpace = !fix.isUndo && setsAny({ placements }, /^(margin-(top|right|bottom|left)$|padding)/);
      if (addsSpace && tried.strays > fix.patients.length * MAX_MOVED) continue;
      if (!fix.isUndo && setsAny({ placements }, /^color$/) && tried.meetsOtherGrounds) continue;
      const further = others.flatMap((subject, at) => {
        const through = tried.through[own.length + at];
        return tried.cured[own.length + at] && through !== undefined ? { subject, through } : [];
      });
      const subjects = [...own.filter((_, at) => tried.cured[at]), ...(await this.#reachedOf(further, placements))];
      return {
        subjects,
        placements,
        width,
        isUndo: !!fix.isUndo,
        isForPopup: fix.patients.some(({ floats }) => floats),
      };
    }
  }

  /** Of the subjects that a trial cured, each through one element, those whose element the edit really reaches. */
  async #reachedOf(cured: { subject: Subject; through: Ref }[], placements: Placement[]): Promise<Subject[]> {
    const groups = [...groupBy(cured, ({ through }) => through)].slice(0, MAX_TRACED);
    const reached = await Promise.all(
      groups.map(async ([ref, group]) => ((await this.placer.reaches(placements, ref)) ? group : [])),
    );
    return reached.flat().map(({ subject }) => subject);
  }

  /** What each edit does on the page as it is now. */
  async tried(edits: Pick<Proposal, 'placements' | 'subjects'>[], device: Device): Promise<Api.Tried[]> {
    const tries = edits.map((edit) => ({ reaches: reachesOf(edit), subjects: edit.subjects }));
    return tries.length ? inPage(this.frame.world).tryEdits(device, tries, true) : [];
  }

  /** The edits of those proposals that do no harm at other widths, and that can all be applied. */
  async confirm(proposals: Proposal[], atOtherWidths: AtOtherWidths): Promise<Map<Proposal, SourceEdit[]>> {
    const records = new Map(proposals.map((proposal): [Proposal, AtOthers] => [proposal, {}]));
    const sized = [...records].filter(([proposal]) => !isSameAtAnyWidth(proposal));
    if (sized.length) await atOtherWidths((goTo) => this.#tryWidths(sized, goTo));
    const held = new Map<Proposal, Splice[]>();
    for (const [proposal, { soundFrom, isUnwanted, isRefused }] of records) {
      const written = (below?: Breakpoint) => {
        const each = proposal.placements.map((placement) => placement.write(below));
        return each.every((splices) => !!splices) ? distinctSplices(each.flat()) : undefined;
      };

      const mustGiveWay = isUnwanted === 'harms' || (isUnwanted && !proposal.isUndo && setsAny(proposal, LAYS_OUT));
      const splices = (isUnwanted && soundFrom && written(soundFrom)) || (mustGiveWay ? undefined : written());
      if (splices && !isRefused) held.set(proposal, splices);
    }
    return toJointEdits(held);
  }

  async #tryWidths(records: [Proposal, AtOthers][], goTo: (width: number) => Promise<void>): Promise<void> {
    const { breakpoints } = await this.placer.theme(undefined);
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
      for (const [index, [proposal, record]] of due.entries()) {
        const { width } = proposal;
        const { isNeeded, cured = [], changes: changesHere = false, harms: doesHarm = true } = results[index] ?? {};
        const harms = doesHarm || (cured.includes(false) && keepsMeasuredRoom(proposal));
        const changes = changesHere || changesElsewhere(proposal);
        // No breakpoint could keep what is for a condition from those who are not in it.
        if (width === Infinity) record.isRefused = harms || (changes && !isNeeded);
        else if (stop.width < width || (isNeeded && !record.soundFrom)) record.isRefused = harms;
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
