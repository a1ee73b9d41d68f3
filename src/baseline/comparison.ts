import type { PageFinding } from '../findings/finding.js';
import { withoutSentences } from '../fixes/sentences.js';
import type { Judged, Reading, Rider } from '../look/rider.js';
import { asCode, inFull, writeOut } from '../report/draft.js';
import { foldAlike } from '../report/fold.js';
import { type Problem, problemOf } from '../report/problems.js';
import { readStyles } from '../sections/changes/read-styles.js';
import { LensError } from '../util/errors.js';
import { EVERYWHERE, intersect, isEmpty, toBox, toRect } from '../util/geometry.js';
import { BUDGET, LOAD } from '../util/limits.js';
import { createMasker, type Masker } from '../util/mask.js';
import { findCauses } from './causes.js';
import { browserOf, type Conditions, differences, familiesIn, measureFonts } from './conditions.js';
import { type Identified, sectionProblems } from './element-problems.js';
import { type Elements, toStored, shareOfTextKept } from './elements.js';
import { listsOf, listsWith, withLists, type Entry, type StoredProblem } from './format.js';
import { type Key, shortHash } from './key.js';
import { type Compared, compareScreens, forReport, type Shown } from './pictures.js';
import { compareProblems, distinctLines } from './problems.js';
import { MAX_SCREENS, type Screen, takeScreens } from './screens.js';
import { withoutOrigins } from './steady.js';
import type { Store } from './store.js';

/** A selector, its finding's detail and the other element's selector. */
const MAX_MESSAGE = 2 * BUDGET.selector + BUDGET.text;

export interface Setup {
  store: Store;
  key: Key;
  list?: string;
  /** Absent only when the page is being stored for the first time. */
  before?: Entry;
  update: boolean;
  masks: string[];
  clock?: number;
  withPictures: boolean;
}

export interface Verdict {
  problems: (Problem & { accepted?: true })[];
  fixed: StoredProblem[];
  changedPercent?: number;
  /** The problems that the entry lacks. */
  news: Pick<Problem, 'kind' | 'message'>[];
  /** Under `--update`, the entry that gives way, and the share of its texts that the page still has. */
  replaces?: { file: string; textKept: number };
  /** Whether an update wrote anything. */
  wrote: boolean;
  notices: string[];
}

interface Seen {
  screens: Screen[];
  compared?: Compared;
  conditions: Conditions;
  /** Read only when they are needed. */
  elements?: Elements;
  causes: Problem[];
  notices: string[];
}

/** A problem as it is told, and as it is stored. */
interface Known {
  problem: Problem;
  stored: StoredProblem;
}

function masked(problem: Problem, masker: Masker): Problem {
  const { message, selector, source, rule, fix } = problem;
  const texts = {
    selector: asCode(selector),
    source: asCode(source, BUDGET.url),
    rule: asCode(rule),
    fix: asCode(fix),
  };
  // The selector is masked as code, where a password that is a plain word is there by chance.
  const start = selector ? message.indexOf(selector) + selector.length : 0;
  const parts = writeOut<string[]>(
    [asCode(message.slice(0, start)), inFull(message.slice(start), MAX_MESSAGE)],
    masker,
  );
  return { ...problem, ...writeOut<Partial<Problem>>(texts, masker), message: parts.join('') };
}

function know({ problem, element, foundBy, unlisted }: Identified, masker: Masker): Known {
  const { category, kind, message, source } = problem;
  const code = (text: string) => withoutOrigins(masker.code(text));
  const identity = element && {
    ...element,
    label: element.label && code(element.label),
    name: code(element.name),
    place: code(element.place),
    // It may be the text of a script, and is only ever compared.
    content: shortHash(withoutOrigins(masker.text(element.content))),
  };
  const words = {
    message: withoutOrigins(kind ? withoutSentences(message) : message),
    source: source && withoutOrigins(source),
  };
  return { problem, stored: { category, foundBy, kind, ...words, element: identity, unlisted } };
}

/** One page against its entry in the baseline. It rides in the page's look, and `conclude` gives the verdict. */
export class Comparison implements Rider {
  readonly name = 'The comparison with the baseline';
  pictures: Shown[] = [];
  #seen?: Seen;
  #ofElements?: { all: StoredProblem[]; told: Verdict['problems']; isWhole: boolean };
  #failure?: LensError;

  constructor(private readonly setup: Setup) {}

  async beforeSections(reading: Reading): Promise<void> {
    this.#seen = this.#ofElements = this.#failure = undefined;
    try {
      this.#seen = await this.#see(reading);
    } catch (error) {
      if (!(error instanceof LensError)) throw error;
      this.#failure = error;
    }
  }

  async afterSections(judged: Judged): Promise<void> {
    const { before, update, withPictures } = this.setup;
    const seen = this.#seen;
    if (!seen) return;
    const masker = createMasker(judged.tab.secrets);
    const tell = (finding: PageFinding) => masked(problemOf.finding(finding), masker);
    const findings = judged.findings.map((finding) => ({
      finding,
      ...know({ problem: tell(finding), element: finding.identity }, masker),
    }));
    const others = (await sectionProblems(judged)).map((at) =>
      know({ ...at, problem: masked(at.problem, masker) }, masker),
    );
    const all = [...findings, ...others].map(({ stored }) => stored);
    const { added } = compareProblems(before?.problems ?? [], all);
    const isNew = ({ stored }: Known) => !update && added.has(stored);

    // Apart, so that a new fault is neither folded into accepted ones nor left unexplained behind them.
    const fresh = findings.filter(isNew).map(({ finding }) => finding);
    const explained = fresh.length && fresh.length < findings.length ? await judged.explain(fresh) : fresh;
    const news = [...foldAlike(explained).map(tell), ...others.filter(isNew).map(({ problem }) => problem)];
    const accepted = [
      ...foldAlike(findings.filter((at) => !isNew(at)).map(({ finding }) => finding)).map(tell),
      ...others.filter((at) => !isNew(at)).map(({ problem }) => problem),
    ];
    const told = [...news, ...accepted.map((problem) => ({ ...problem, accepted: true as const }))];
    this.#ofElements = { all, told, isWhole: !!judged.observation.layout?.complete };

    const { screens, compared } = seen;
    if (!withPictures || !(news.length || compared?.percent || !before)) return;
    const box = news.find((problem) => problem.box)?.box;
    const withFault = box ? screens.findIndex(({ area }) => !isEmpty(intersect(area, toRect(box)))) : -1;
    const wanted = [compared?.first?.at ?? Math.max(0, withFault), withFault];
    this.pictures = await forReport(judged.tab, screens, wanted, compared?.first);
  }

  /**
   * Judges the page, and under `--update` stores it. `lines` are its errors, requests and dead links, masked.
   * `wasSought` says whether this run would have found a stored problem. Throws if the look ended too soon.
   */
  async conclude(lines: Identified[], wasSought: (problem: StoredProblem) => boolean): Promise<Verdict> {
    const { store, key, list, before, update } = this.setup;
    const [seen, ofElements] = [this.#seen, this.#ofElements];
    if (this.#failure) throw this.#failure;
    if (!seen || !ofElements)
      throw new LensError(
        'TIMEOUT',
        `${this.name} could not be completed.`,
        'Run `vibelens inspect` on it to see more.',
      );
    const known = lines.map((line) => know(line, createMasker([])));
    const now = [...distinctLines(known.map(({ stored }) => stored)), ...ofElements.all];
    const { added, gone } = compareProblems(before?.problems ?? [], [
      ...known.map(({ stored }) => stored),
      ...ofElements.all,
    ]);
    const isFixed = (problem: StoredProblem) => wasSought(problem) && (ofElements.isWhole || !problem.element);
    const told = known.map(({ problem, stored }) =>
      !update && added.has(stored) ? problem : { ...problem, accepted: true as const },
    );
    const { compared, conditions, elements, screens, causes } = seen;
    const drift = before ? differences(before, conditions) : [];
    const verdict = {
      problems: [
        ...told,
        ...ofElements.told,
        ...causes.map((cause) => (update ? { ...cause, accepted: true as const } : cause)),
      ],
      fixed: gone.filter(isFixed),
      news: [
        ...known.filter(({ stored }) => added.has(stored)).map(({ problem }) => problem),
        ...ofElements.all.filter((at) => added.has(at)),
      ],
      replaces: before && elements && { file: store.pathOf(key), textKept: shareOfTextKept(before, elements) },
      changedPercent: compared?.percent,
      notices: [...drift, ...seen.notices],
    };

    const isAsStored =
      compared?.percent === 0 && !causes.length && !added.size && !verdict.fixed.length && !drift.length;
    if (!update || !elements) return { ...verdict, wrote: false };
    const lists = listsWith(before, list);
    if (before && isAsStored) {
      if (String(lists) !== String(listsOf(before))) await store.write({ ...before, ...withLists(lists) });
      return { ...verdict, wrote: false };
    }
    // What this run did not look for stays accepted.
    const problems = [...now, ...gone.filter((problem) => !isFixed(problem))];
    const entry = { ...key, ...withLists(lists), ...conditions, problems, ...elements };
    await store.write(
      { ...entry, screens: screens.map(({ area }) => toBox(area)) },
      screens.map(({ png }, at) => (compared?.isSame[at] ? undefined : png)),
    );
    return { ...verdict, wrote: true };
  }

  async #see(reading: Reading): Promise<Seen | undefined> {
    const { store, key, before, update, masks, clock } = this.setup;
    const { tab, observation } = reading;
    const snapshot = observation.layout?.snapshot;
    if (!snapshot) return undefined;

    // An update replaces a picture that it cannot use.
    const unlessReplaced = (error: unknown) => {
      if (!update || !(error instanceof LensError)) throw error;
      return undefined;
    };
    const stored: Buffer[] = [];
    const taken = await takeScreens(reading, masks, async (at) => {
      const png = before?.screens[at] && (await store.picture(key, at).catch(unlessReplaced));
      return png && (stored[at] = png);
    });
    const { screens } = taken;
    let compared: Compared | undefined;
    try {
      compared = before && compareScreens(store, before, stored, screens);
    } catch (error) {
      unlessReplaced(error);
    }

    const masker = createMasker(tab.secrets);
    const readElements = async () =>
      toStored(snapshot.nodes, await readStyles(await tab.world(), snapshot, true), taken.masked, masker);
    const now = update || compared?.percent || taken.isCut ? await readElements() : undefined;
    const refs = snapshot.nodes.map(([, ref]) => ref);
    const isUnpictured = !compared?.percent;
    const below = taken.isCut ? [{ ...EVERYWHERE, top: screens.at(-1)?.area.bottom ?? 0 }] : [];
    const cells = isUnpictured ? below : (compared?.cells ?? []);
    const change = before && now && cells.length && { before, now, refs, masked: taken.masked, cells, isUnpictured };
    const causes = change ? await findCauses(reading, change) : [];
    const families = update && now ? familiesIn(now) : Object.keys(before?.fonts ?? {});
    const [browser, fonts] = await Promise.all([browserOf(tab), measureFonts(tab, families)]);
    const time = clock === undefined ? undefined : new Date(clock).toISOString();
    const notices = [
      screens.some(({ isAtRest }) => !isAtRest) &&
        'Part of a page never came to rest, so its picture will differ from run to run. Leave that part out with --mask.',
      taken.isCut &&
        `Below its first ${MAX_SCREENS} screens, a page is compared by its elements and not by its pixels.`,
      !!change &&
        !snapshot.complete &&
        `Causes are sought among the first ${LOAD.snapshotElements} elements of a page.`,
    ];
    return {
      screens,
      compared,
      elements: now,
      causes: causes.map((cause) => masked(cause, masker)),
      conditions: { browser, fonts, clock: time, masks: masks.map((mask) => masker.code(mask)).sort() },
      notices: notices.filter((notice) => notice !== false),
    };
  }
}
