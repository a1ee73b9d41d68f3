import { brokenRelations, compare, type Snapshot } from '../../compare/compare.js';
import { compareElements } from '../../compare/elements.js';
import { compareProblems, distinctLines, type KnownProblem } from '../../compare/problems.js';
import { withoutOrigins } from '../../compare/steady.js';
import type { PageFinding } from '../../diagnose/finding.js';
import { SIGNS_EDITION } from '../../diagnose/rule.js';
import { accidentTest, isByChance, named, withoutEchoes } from '../../gather/findings/accidents.js';
import { explainFindings, withShownSources } from '../../gather/findings/explain.js';
import { lostIn } from '../../gather/findings/since.js';
import { dataOf, type Gathered, type Gatherer, type View } from '../../gather/gatherer.js';
import { sectionProblems } from '../../gather/sections.js';
import type { Elements } from '../../layout/elements.js';
import { findingProblems, maskProblem, type Problem, problemOf } from '../../report/problems.js';
import { LensError } from '../../util/errors.js';
import { EVERYWHERE, intersect, isEmpty, toBox, toRect } from '../../util/geometry.js';
import { LOAD } from '../../util/limits.js';
import { createMasker, type Masker } from '../../util/mask.js';
import { memoize } from '../../util/memoize.js';
import { closeUpsOf } from '../close-ups.js';
import { browserOf, type Conditions, differences, familiesIn, measureFonts } from './conditions.js';
import { cleaned, fromStored, shareOfTextKept, toStored } from './elements.js';
import { type Entry, listsOf, listsWith, withLists } from './format.js';
import { type Key, shortHash } from './key.js';
import { compareScreens, forReport, type ScreenChanges, type Shown } from './pictures.js';
import { MAX_SCREENS, type Screens, takeScreens } from './screens.js';
import { Store } from './store.js';
import { causesIn, unexplainedIn } from './visible-changes.js';

export interface BaselineSetup {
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

export interface BaselineVerdict {
  problems: (Problem & { accepted?: true })[];
  fixed: KnownProblem[];
  /** The problems that the entry lacks. */
  introduced: KnownProblem[];
  changedPercent?: number;
  /** The entry that an update replaces, and the share of its texts that the page still has. */
  replaces?: { file: string; textKept: number };
  /** Whether an update wrote anything. */
  wrote: boolean;
  notices: string[];
  pictures: Shown[];
}

/** The page as it was seen, before any section has resized it. */
interface Pictured extends Screens {
  pixels?: ScreenChanges;
  conditions: Conditions;
}

interface Compared {
  old: Snapshot;
  /** The entry shows what is now masked. */
  leaks: boolean;
  now: Snapshot;
  /** Of the elements, with the visible changes. */
  problems: BaselineVerdict['problems'];
  isVisiblyChanged: boolean;
  pictures: Shown[];
}

/** A masked problem as it is stored. */
function toKnown(
  { category, foundBy, kind, message, gist = message, source, element, unlisted }: Problem,
  masker: Masker,
): KnownProblem {
  const code = (text: string) => withoutOrigins(masker.code(text));
  const identity = element && {
    ...element,
    label: element.label && code(element.label),
    name: code(element.name),
    place: code(element.place),
    // It may be the text of a script, and is only ever compared.
    content: shortHash(withoutOrigins(masker.text(element.content))),
  };
  return {
    category,
    foundBy,
    kind,
    message: withoutOrigins(gist),
    source: source && withoutOrigins(source),
    element: identity,
    unlisted,
  };
}

/** It may hold a secret that was not known as one when it was stored. */
const snapshotOf = (entry: Entry | undefined, masker: Masker): Snapshot => ({
  elements: cleaned(fromStored(entry ?? { elements: [], baseStyle: {}, styles: {} }), [], masker),
  problems: entry?.problems.map((problem) => ({ ...problem, message: masker.text(problem.message) })) ?? [],
  weak: entry?.weak,
  hasAll: { lines: true, faults: true },
});

const accepted = (problem: Problem) => ({ ...problem, accepted: true as const });

/** One page against its entry in the baseline. Its gatherers go with the page's look, and `conclude` gives the verdict. */
export class Comparison {
  readonly #name = 'The comparison with the baseline';
  /** A fault of the stored files is kept, since it is no fault of the look. */
  readonly #pictured: Gatherer<Pictured | LensError> = {
    name: this.#name,
    read: (view) =>
      this.#picture(view).catch((error: unknown) =>
        error instanceof LensError ? error : Promise.reject(error as Error),
      ),
  };
  readonly #compared: Gatherer<Compared> = {
    name: this.#name,
    stage: 'last',
    wantsAll: true,
    explainsFindings: true,
    read: (view) => this.#compare(view),
  };
  readonly gatherers = [this.#pictured, this.#compared];

  constructor(private readonly setup: BaselineSetup) {}

  /**
   * Judges the page, and under `--update` stores it. `lines` are its errors, requests and dead links, masked.
   * `wasSought` says whether this run would have found a stored problem. Throws if the look ended too soon.
   */
  async conclude(
    gathered: readonly Gathered[],
    lines: Problem[],
    wasSought: (problem: KnownProblem) => boolean,
  ): Promise<BaselineVerdict> {
    const { store, key, list, before, update } = this.setup;
    const [pictured, compared] = [dataOf(gathered, this.#pictured), dataOf(gathered, this.#compared)];
    if (pictured instanceof LensError) throw pictured;
    if (!pictured || !compared)
      throw new LensError(
        'TIMEOUT',
        `${this.#name} could not be completed.`,
        'Run `vibelens inspect` on it to see more.',
      );

    const [{ pixels, conditions, screens }, { old, now, pictures }] = [pictured, compared];
    const masker = createMasker([]);
    const known = lines.map((line) => toKnown(line, masker));
    const { fixed: gone, introduced } = compareProblems(old.problems, [...known, ...now.problems]);
    const isFixed = (problem: KnownProblem) => wasSought(problem) && (now.hasAll.faults || !problem.element);
    const isNew = (at: number) => !update && introduced.some((problem) => problem === known[at]);
    const drift = before ? differences(before, conditions) : [];
    const standing = {
      problems: [...lines.map((line, at) => (isNew(at) ? line : accepted(line))), ...compared.problems],
      fixed: gone.filter(isFixed),
      introduced,
      changedPercent: pixels?.percent,
      replaces:
        before && update
          ? { file: store.pathOf(key), textKept: shareOfTextKept(old.elements, now.elements) }
          : undefined,
      notices: [...drift, ...limitsOf(pictured, now.elements)],
      pictures,
      wrote: false,
    };
    if (!update) return standing;

    const lists = listsWith(before, list);
    const isAsStored =
      pixels && !compared.isVisiblyChanged && !compared.leaks && ![introduced, standing.fixed, drift].flat().length;
    if (before && isAsStored) {
      if (String(lists) !== String(listsOf(before))) await store.write({ ...before, ...withLists(lists) });
      return standing;
    }
    // What this run did not look for stays accepted.
    const problems = [...distinctLines(known), ...now.problems, ...gone.filter((problem) => !isFixed(problem))];
    await store.write(
      {
        ...key,
        ...withLists(lists),
        ...conditions,
        problems,
        weak: now.weak && [...now.weak],
        signs: SIGNS_EDITION,
        ...toStored(now.elements),
        screens: screens.map(({ area }) => toBox(area)),
      },
      screens.map(({ png }, at) => (pixels?.isSame[at] ? undefined : png)),
    );
    return { ...standing, wrote: true };
  }

  async #picture(view: View): Promise<Pictured> {
    const { store, key, before, update, masks, clock } = this.setup;
    const { tab, looks } = view;
    // An update replaces a picture that it cannot use.
    const unlessReplaced = (error: unknown) => {
      if (!update || !(error instanceof LensError)) throw error;
      return undefined;
    };
    const stored: Buffer[] = [];
    const taken = await takeScreens(view, masks, async (at) => {
      const png = before?.screens[at] && (await store.picture(key, at).catch(unlessReplaced));
      return png && (stored[at] = png);
    });
    const pixels = await Promise.resolve()
      .then(() => before && compareScreens(store, before, stored, taken.screens))
      .catch(unlessReplaced);
    const families = update ? familiesIn(looks.now.elements) : Object.keys(before?.fonts ?? {});
    const [browser, fonts] = await Promise.all([browserOf(tab), measureFonts(tab, families)]);
    const time = clock === undefined ? undefined : new Date(clock).toISOString();
    const masker = createMasker(tab.secrets);
    return {
      ...taken,
      pixels,
      conditions: { browser, fonts, clock: time, masks: masks.map((mask) => masker.code(mask)).sort() },
    };
  }

  async #compare(view: View): Promise<Compared | undefined> {
    const { before, update, withPictures } = this.setup;
    const pictured = dataOf(view.gathered, this.#pictured);
    if (!pictured || pictured instanceof LensError) return undefined;
    const { screens, pixels, masked, isCut } = pictured;
    const masker = createMasker(view.tab.secrets);
    const tell = (problem: Problem) => maskProblem(problem, masker);
    const old = snapshotOf(before, masker);
    const cleanElements = cleaned(view.looks.now.elements, masked, masker);
    const weak = view.observation.layout?.weak?.map((finding) => ({
      ...toKnown(tell(problemOf.finding(finding)), masker),
      message: '',
      step: stepOf(finding),
      sign: finding.sign,
      finding,
    }));
    const isAccident = memoize(() => accidentTest(compareElements(old.elements, cleanElements, masked)));
    const comparable = weak?.filter(({ finding: { edition = 1 } }) => edition <= (before?.signs ?? 1)) ?? [];
    const broken = update ? [] : brokenRelations(old, comparable, ({ finding }) => isAccident(undefined)(finding));
    const accidents = view.sieve.keep(
      await named(
        view.tab,
        withoutEchoes(
          broken.map(({ finding }) => finding),
          view.findings,
        ),
      ),
      problemOf.finding,
    );
    const own = view.findings.filter(({ onlyIfPassing }) => !onlyIfPassing);
    const findings = await withShownSources(view.tracing, view.observation.frames, [...own, ...accidents]);
    const found = [...findings.map(problemOf.finding), ...sectionProblems(view.gathered)].map(tell);
    const { hasAll } = view.looks.now;
    const now = {
      elements: cleanElements,
      weak,
      problems: found.map((problem, at) => ({ ...toKnown(problem, masker), step: stepOf(findings[at]) })),
      hasAll,
    };
    const difference = compare(old, now, masked);
    const leaks = JSON.stringify(old) !== JSON.stringify(snapshotOf(before, createMasker([])));

    const cells = pixels?.cells ?? [];
    const unpictured = isCut ? [{ ...EVERYWHERE, top: screens.at(-1)?.area.bottom ?? 0 }] : [];
    const causes = await causesIn(view, difference.elements, cells.length ? cells : unpictured);
    if (cells.length && !causes.length) causes.push(...(await unexplainedIn(view, now.elements, cells)));

    // Apart, so that a new fault is neither folded into accepted ones nor left unexplained behind them.
    const introduced = new Set(update ? [] : difference.introduced);
    const isNew = (at: number) =>
      introduced.has(now.problems[at] as KnownProblem) && !isByChance(findings[at], difference.elements);
    const fresh = new Set(findings.filter((_, at) => isNew(at)));
    const explained = await explainFindings(
      view,
      findings,
      lostIn(difference.elements, (finding) => fresh.has(finding)),
    );
    const ofKind = (wanted: boolean) => explained.filter((_, at) => isNew(at) === wanted);
    const others = (wanted: boolean) => found.filter((_, at) => at >= findings.length && isNew(at) === wanted);
    const folded = (findings: PageFinding[]) => findingProblems(findings).map((problem) => tell(problem));
    const news = [...folded(ofKind(true)), ...others(true)];
    const visual = causes.map(tell).map((cause) => (update ? accepted(cause) : cause));
    const problems = [...news, ...[...folded(ofKind(false)), ...others(false)].map(accepted), ...visual];

    const isWorthShowing = withPictures && (news.length || cells.length || !before);
    const pictures = isWorthShowing
      ? await forReport(view.tab, screens, screensToShow(pictured, news), pixels?.first)
      : [];
    if (isWorthShowing) pictures.push(...(await closeUpsOf(view, news, pictures)));
    return { old, leaks, now, problems, isVisiblyChanged: causes.length > 0, pictures };
  }
}

const stepOf = (finding?: PageFinding) => finding?.step && Math.round(finding.step);

/** The first that differs, and the one with the first new fault. */
function screensToShow({ screens, pixels }: Pictured, news: Problem[]): number[] {
  const box = news.find((problem) => problem.box)?.box;
  const withFault = box ? screens.findIndex(({ area }) => !isEmpty(intersect(area, toRect(box)))) : -1;
  return [pixels?.first?.at ?? Math.max(0, withFault), withFault];
}

const limitsOf = ({ screens, isCut, pixels }: Pictured, { complete }: Elements): string[] =>
  [
    screens.some(({ isAtRest }) => !isAtRest) &&
      'Part of a page never came to rest, so its picture will differ from run to run. Leave that part out with --mask.',
    isCut && `Below its first ${MAX_SCREENS} screens, a page is compared by its elements and not by its pixels.`,
    (isCut || !!pixels?.percent) &&
      !complete &&
      `Only the first ${LOAD.snapshotElements} elements of a page are compared.`,
  ].filter((notice) => notice !== false);
