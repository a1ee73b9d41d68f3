// From what a tab saw to all that a reply is written from.
import type { FailedRequest } from '../browser/record/exchange.js';
import { Tab } from '../browser/tab/tab.js';
import type { PageFinding } from '../diagnose/finding.js';
import { keptFinding, type KeptLook, problemsToKeep } from '../gather/changes/kept-look.js';
import { briefChanges } from '../gather/changes/section.js';
import { accidentsSince, untoldIn } from '../gather/findings/accidents.js';
import { explainSince, withSources } from '../gather/findings/explain.js';
import { dataOf, gather, type Gathered, type View } from '../gather/gatherer.js';
import type { Observation } from '../gather/observation.js';
import { views } from '../gather/views/section.js';
import { type Problem, problemOf, Sieve } from '../report/problems.js';
import { type Logged, traceDiagnostics, type TracedOverlay } from '../sources/diagnostics.js';
import { untraced } from '../sources/text.js';
import { Tracing } from '../sources/tracing.js';
import { createMasker } from '../util/mask.js';
import type { Visit } from './visit.js';

/** An observation with its places traced to the project and its gatherers read. */
export interface Look extends Logged {
  readonly observation: Observation;
  readonly overlay?: TracedOverlay;
  readonly failedRequests: readonly FailedRequest[];
  readonly findings: readonly PageFinding[];
  readonly gathered: readonly Gathered[];
  /** Exact values to mask wherever they appear. */
  readonly secrets: readonly string[];
  /** How many problems `ignore` took out. */
  readonly ignored: number;
}

type Problems = Omit<Look, 'observation' | 'gathered' | 'secrets' | 'ignored'>;

/** Far down a long list a finding is named by its place alone, where a pattern would name its id or its class. */
function asIgnorable(finding: PageFinding): Problem {
  const { label = '', name, place } = finding.identity;
  return problemOf.finding(finding.selector === place ? { ...finding, selector: `${label}${name} ${place}` } : finding);
}

async function explainedFindings(tab: Tab, visit: Visit, observation: Observation, tracing: Tracing, sieve: Sieve) {
  const { call, request, history, reference, gatherers = [] } = visit;
  const { layout, frames } = observation;
  if (!layout || !frames) return [];
  const before = reference && 'before' in reference ? reference.before : history.last(request, observation);
  // On a live page, steps may have brought about what differs.
  const hasActed = request.live && request.steps.length > 0;
  const found = [...layout.findings, ...(await accidentsSince(tab, before, layout, hasActed))];
  // A pattern may name a source file, so with patterns every finding needs its own.
  const kept = sieve.keep(sieve.isEmpty ? found : await withSources(tracing, frames, found), asIgnorable);
  if (gatherers.some(({ explainsFindings }) => explainsFindings)) return kept;
  const isLastUse = visit.isLastUse && !before && gatherers.every((at) => !('read' in at) || at === briefChanges);
  // No edit of the source could undo what the `css` argument has done.
  return explainSince(
    { tab, call, request, observation, tracing, revision: visit.revision, hasActed, isLastUse },
    kept,
    request.css ? undefined : before,
  );
}

/** The page's problems, each with its place in the project, less those that are ignored. */
async function traceProblems(
  tab: Tab,
  visit: Visit,
  observation: Observation,
  tracing: Tracing,
  sieve: Sieve,
): Promise<Problems> {
  const { call, request } = visit;
  const { diagnostics, overlay, layout } = observation;
  const logged = await traceDiagnostics(
    diagnostics,
    call.signal.aborted ? untraced : tracing.frame,
    request.include.includes('logs'),
  );
  const traced = overlay && { ...overlay, place: await tracing.place(overlay.source) };
  const findings = await call.optional('findings', () => explainedFindings(tab, visit, observation, tracing, sieve));
  return {
    overlay: traced && sieve.keep([traced], problemOf.overlay)[0],
    consoleLogs: sieve.keep(logged.consoleLogs, (entry) =>
      entry.level === 'error' ? problemOf.console(entry) : undefined,
    ),
    uncaughtPageErrors: sieve.keep(logged.uncaughtPageErrors, problemOf.uncaught),
    failedRequests: sieve.keep(diagnostics.failures, problemOf.request),
    findings: findings ?? sieve.keep(layout?.findings ?? [], asIgnorable),
  };
}

/** Puts the look in the history, and gives it with what it is to be compared with. Nothing for a look that nobody will see. */
function keep(
  tab: Tab,
  visit: Visit,
  observation: Observation,
  findings: readonly PageFinding[],
): View['looks'] | undefined {
  const { call, request, history, onKept, reference } = visit;
  const { layout, diagnostics, overlay, focus, pictures } = observation;
  if (!layout || call.cancelled) return undefined;
  const now: KeptLook = {
    elements: layout.elements,
    problems: problemsToKeep(diagnostics, overlay, findings),
    weak: untoldIn(layout, findings)?.map(keptFinding),
    hasAll: { lines: diagnostics.complete, faults: layout.complete },
    selector: focus && request.selector,
    fullPage: request.fullPage,
    isTrial: !!request.css,
    pictures,
    secrets: tab.secrets,
    revision: visit.revision,
    at: Date.now(),
  };
  return onKept
    ? void onKept(now)
    : { now, before: history.swap(request, now, observation), ...reference, isReference: !!reference };
}

export async function judgeObservation(tab: Tab, visit: Visit, observation: Observation): Promise<Look> {
  const { call, roots, gatherers = [] } = visit;
  const tracing = new Tracing(tab, call, roots);
  const sieve = new Sieve(visit.ignore ?? [], createMasker(tab.secrets));
  try {
    const problems = await traceProblems(tab, visit, observation, tracing, sieve);
    const { findings } = problems;
    const looks = keep(tab, visit, observation, findings);
    const listsAll = !sieve.isEmpty || gatherers.some(({ wantsAll }) => wantsAll);
    const gathered = looks
      ? await gather(gatherers, { ...visit, tab, observation, findings, looks, tracing, sieve, listsAll })
      : [];
    // Their tabs must be closed before this look ends.
    await visit.elsewhere;
    const ofOthers = dataOf(gathered, views)?.flatMap((view) => view.secrets ?? []) ?? [];
    const secrets = [...tab.secrets, ...ofOthers, ...(looks?.before?.secrets ?? [])];
    return { ...problems, observation, gathered, secrets, ignored: sieve.ignored };
  } finally {
    await tab.whenRestored(Promise.all([tracing.styles.dispose(), tab.host.resize()]));
  }
}
