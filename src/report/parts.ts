// The keys of a reply between its notices and its DOM, in order, each of which can be written in less room.
import type { Diagnostics } from '../browser/record/diagnostics.js';
import type { FailedRequest } from '../browser/record/exchange.js';
import type { PageFinding } from '../diagnose/finding.js';
import type { Logged, TracedMessage, TracedOverlay } from '../sources/diagnostics.js';
import { BUDGET } from '../util/limits.js';
import { plural } from '../util/text.js';
import { asCode, asEcho, asJson, asShown, type Cuts, type Draft, inFull, upTo } from './draft.js';
import { byCause, foldBlocked } from './fold.js';
import type { BaseReport, ConsoleEntry, Dom, Finding, StepResult, Summary } from './shape.js';
import { asSource, describeUncaught, detailOf, draftExplanation } from './wording.js';

export interface Part {
  key: string;
  draft(cuts: Cuts): unknown;
}

/** All that a reply's text is written from. */
export interface Facts extends Logged {
  readonly observation: Pick<Summary, 'url' | 'status' | 'settled' | 'waitedMs'> & {
    readonly title: string;
    readonly dom?: Dom;
    /** Absent if the page was not measured. */
    readonly layout?: object;
    readonly diagnostics: Pick<Diagnostics, 'counts'>;
    readonly announcements: readonly string[];
  };
  /** A step's `result` is still JSON. */
  readonly steps: readonly (Omit<StepResult, 'result'> & { result?: string })[];
  readonly overlay?: TracedOverlay;
  readonly failedRequests: readonly FailedRequest[];
  readonly findings: readonly PageFinding[];
  readonly sections: readonly Part[];
  readonly pictures: readonly { caption: string; shownTo?: number; wantedTo?: number }[];
  readonly secrets: readonly string[];
}

const LEVELS: ConsoleEntry['level'][] = ['error', 'warning', 'log', 'info', 'debug'];

const unlessEmpty = <T>(list: T[]) => (list.length ? list : undefined);

function counted<T>(name: string, all: readonly T[], max: number, cuts: Cuts): T[] {
  const room = cuts.room(max);
  if (all.length > room) cuts.notice(`${name} is cut to ${plural(room, 'entry', 'entries')}; summary has the totals.`);
  return all.slice(0, room);
}

/** The most severe entries that fit, in the order they were logged. */
function draftConsole(entries: readonly TracedMessage[], cuts: Cuts): Draft<ConsoleEntry[]> {
  const bySeverity = entries.toSorted((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  const kept = new Set(counted('consoleLogs', bySeverity, BUDGET.consoleEntries, cuts));
  return entries
    .filter((entry) => kept.has(entry))
    .map((entry) => ({
      level: asCode(entry.level),
      text: (entry === bySeverity[0] ? inFull : upTo)(entry.text, BUDGET.consoleText),
      location: asSource(entry.place),
      count: entry.count > 1 ? entry.count : undefined,
    }));
}

export function draftFindings(
  findings: readonly PageFinding[],
  cuts: Cuts,
  most: number = BUDGET.findings,
  name = 'findings',
): Draft<Finding[]> | undefined {
  const [folded, room] = [byCause(findings), cuts.room(most)];
  if (folded.length > room) cuts.notice(`${name} shows the worst ${room} of ${folded.length}.`);
  return unlessEmpty(
    folded.slice(0, room).map((finding) => ({
      kind: asCode(finding.kind),
      selector: asCode(finding.selector),
      detail: inFull(detailOf(finding)),
      box: finding.box,
      text: asShown(finding.text, BUDGET.findingText),
      ...draftExplanation(finding),
    })),
  );
}

export function partsOf(look: Facts): Part[] {
  const { pictures, steps, overlay, uncaughtPageErrors, failedRequests } = look;
  const drafts: { [Key in keyof BaseReport]?: (cuts: Cuts) => Draft<BaseReport[Key]> } = {
    images: () => (pictures.length > 1 ? pictures.map(({ caption }) => asCode(caption)) : undefined),
    steps: () =>
      unlessEmpty(
        steps.map((step) => ({
          ...step,
          action: asCode(step.action),
          target: asEcho(step.target),
          error: inFull(step.error),
          focus: asCode(step.focus),
          result: asJson(step.result, BUDGET.stepResult),
        })),
      ),
    overlay: () =>
      overlay && {
        tool: asCode(overlay.tool),
        message: upTo(overlay.message, BUDGET.overlayText),
        source: asSource(overlay.place),
      },
    findings: (cuts) => draftFindings(look.findings, cuts),
    consoleLogs: (cuts) => draftConsole(look.consoleLogs, cuts),
    uncaughtPageErrors: (cuts) =>
      counted('uncaughtPageErrors', uncaughtPageErrors, BUDGET.pageErrors, cuts).map((error, at) =>
        (at ? upTo : inFull)(describeUncaught(error), BUDGET.pageErrorText),
      ),
    failedRequests: (cuts) =>
      counted('failedRequests', foldBlocked(failedRequests), BUDGET.failedRequests, cuts).map((request) => ({
        ...request,
        url: inFull(request.url, BUDGET.url),
        method: asCode(request.method),
        failure: asCode(request.failure),
        body: upTo(request.body, BUDGET.responseBody),
      })),
    // The latest are kept, since they tell how the run ended.
    announcements: (cuts) =>
      unlessEmpty(
        cuts
          .first('announcements', look.observation.announcements?.toReversed() ?? [], BUDGET.announcements)
          .map((text) => asShown(text, BUDGET.announcementText))
          .reverse(),
      ),
  };
  return [...Object.entries(drafts).map(([key, draft]) => ({ key, draft })), ...look.sections];
}
