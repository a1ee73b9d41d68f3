import { Tab } from '../browser/tab/tab.js';
import type { Viewport } from '../browser/tab/viewport.js';
import type { PageFinding } from '../diagnose/finding.js';
import { Sieve } from '../report/problems.js';
import type { LastDom } from '../report/shape.js';
import { Tracing } from '../sources/tracing.js';
import { Call } from '../util/call.js';
import type { KeptLook } from './changes/kept-look.js';
import type { Observation } from './observation.js';
import { Hold, whileStill } from './picture/hold.js';
import type { Variation } from './views/names.js';
import type { OtherView } from './views/view.js';

/** What a page knows from the start of its load. */
export type Setting = { viewport: Viewport } | { colorScheme: 'dark' };

/** What a call asks to see. */
export interface Asked {
  readonly viewport: Viewport;
  readonly fullPage: boolean;
  readonly selector?: string;
  readonly screenshot: boolean;
  readonly maxDomChars?: number;
  /** The DOM of the last reply about a live page, and whether this one need hold only what differs from it. */
  readonly lastDom?: LastDom;
  readonly include: readonly string[];
  readonly url: string;
  readonly steps: readonly { action: string }[];
  readonly vary: readonly Variation[];
  readonly also: readonly string[];
  readonly colorScheme: string;
  readonly emulate: readonly string[];
  readonly live: boolean;
}

/** A look's current page, at any point of the look. */
export interface Occasion {
  readonly tab: Tab;
  readonly call: Call;
  readonly request: Asked;
  /** The project's folders. */
  readonly roots: readonly string[];
  /** The reply leaves no finding out. */
  readonly uncut?: boolean;
}

/** A page that has been read and judged, and is held still. */
export interface View extends Occasion {
  readonly observation: Observation;
  readonly findings: readonly PageFinding[];
  /** This look as the history keeps it, and what to compare it with. */
  readonly looks: { now: KeptLook; before?: KeptLook; design?: string; isReference?: boolean };
  /** What the gatherers before this one have read. */
  readonly gathered: readonly Gathered[];
  /** What the `look` steps saw, and the pages of `also`. */
  readonly toured?: readonly OtherView[];
  readonly elsewhere?: Promise<OtherView[]>;
  /** The page as it loads with another setting, if that can be had. `isTold` asks for its picture and its edits. */
  readonly loadedOn?: (setting: Setting, isTold: boolean) => Promise<KeptLook | undefined>;
  readonly tracing: Tracing;
  readonly hold: Hold;
  readonly sieve: Sieve;
  /** Problems will be ignored or accepted, so those after them are wanted too. */
  readonly listsAll: boolean;
  /** No one needs the page after this. */
  readonly isLastUse?: boolean;
}

/** The order of reading. Timings end before anything is done to the page, a resize may leave it changed, and the last can use what the others read. */
export const STAGES = ['timed', 'as seen', 'resizes', 'last'] as const;

/** Work that a look does beside its picture, DOM and findings. Its hooks are in the order in which they are called. */
export interface Gatherer<Data = unknown> {
  /** For the notice that it could not be completed. */
  readonly name: string;
  /** To throw here or in `beforeSteps` ends the look before any step has run. */
  beforeLoad?(occasion: Occasion): Promise<unknown>;
  beforeSteps?(occasion: Occasion): Promise<void> | void;
  /** For each document that is read. */
  beforeRead?(occasion: Occasion & { /** False at a `look` step. */ isFinal: boolean }): Promise<void>;
  amend?(occasion: Occasion, observation: Observation): Promise<Observation>;
  readonly stage?: (typeof STAGES)[number];
  /** It accepts some problems, so it needs those that a reply would have no room for. */
  readonly wantsAll?: boolean;
  /** It knows which findings are new, so it explains them itself. */
  readonly explainsFindings?: boolean;
  /** It takes no picture and measures nothing, so the page need not be held still for it. */
  readonly isLight?: boolean;
  /** It keeps nothing of a view, so it may be called for another. */
  read?(view: View): Promise<Data | undefined>;
  /** However the look ended. */
  afterLook?(occasion: Occasion): Promise<void>;
}

export interface Gathered {
  readonly gatherer: Gatherer;
  /** Nothing if it failed, or had nothing to tell. */
  readonly data: unknown;
}

export const inStages = (gatherers: readonly Gatherer[]): Gatherer[] =>
  STAGES.flatMap((stage) => gatherers.filter((at) => (at.stage ?? 'as seen') === stage));

/** Reads a view with each gatherer in turn. One that fails leaves a gap, and the rest stand. */
export async function gather(
  gatherers: readonly Gatherer[],
  view: Omit<View, 'hold' | 'gathered'>,
): Promise<Gathered[]> {
  const gathered: Gathered[] = [];
  const readers = gatherers.filter((at) => 'read' in at);
  for (const gatherer of readers) {
    const isLastUse = view.isLastUse && gatherer === readers.at(-1);
    const readWith = async (hold: Hold) => gatherer.read?.({ ...view, hold, gathered, isLastUse });
    const read = () => (gatherer.isLight ? readWith(new Hold()) : whileStill(view.tab, readWith));
    gathered.push({ gatherer, data: await view.call.optional(gatherer.name, read) });
  }
  return gathered;
}

export const dataOf = <Data>(gathered: readonly Gathered[], gatherer: Gatherer<Data>): Data | undefined =>
  gathered.find((at) => at.gatherer === gatherer)?.data as Data | undefined;
