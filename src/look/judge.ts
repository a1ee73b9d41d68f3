import type { Tab } from '../browser/tab/tab.js';
import { explainFindings, withSources } from '../findings/explain.js';
import type { PageFinding } from '../findings/finding.js';
import { whileStill } from '../picture/hold.js';
import type { Picture } from '../picture/picture.js';
import { type Problem, problemOf, Sieve } from '../report/problems.js';
import type { History } from '../sections/changes/history.js';
import type { KeptLook } from '../sections/changes/kept-look.js';
import { problemLines } from '../sections/changes/problems.js';
import type { Reference } from '../sections/changes/reference.js';
import { sectionsFor } from '../sections/index.js';
import type { Section, SectionInput } from '../sections/section.js';
import { traceDiagnostics } from '../sources/diagnostics.js';
import { untraced } from '../sources/text.js';
import { Tracing } from '../sources/tracing.js';
import type { Call } from '../util/call.js';
import { TIME } from '../util/limits.js';
import { createMasker } from '../util/mask.js';
import { unattended } from '../util/swallow.js';
import { within } from '../util/waiting.js';
import type { Look, Observation } from './observation.js';
import { type LookRequest, stateOf } from './request.js';
import type { Rider } from './rider.js';

/** One call, and what it brings to a tab. */
export interface Visit {
  readonly call: Call;
  readonly request: LookRequest;
  /** The project's folders. */
  readonly roots: string[];
  readonly history: Pick<History, 'swap'>;
  /** What `compareWith` names. */
  readonly reference?: Reference;
  /** Takes the look in place of the history, when it is made only for another to be compared with. */
  readonly onKept?: (look: KeptLook) => void;
  /** Patterns for the problems to leave out. */
  readonly ignore?: readonly string[];
  /** The reply goes to no host, so it need not fit one. */
  readonly uncut?: boolean;
  readonly riders?: readonly Rider[];
}

/** Far down a long list a finding is named by its place alone, where a pattern would name its id or its class. */
function asIgnorable(finding: PageFinding): Problem {
  const { label = '', name, place } = finding.identity;
  return problemOf.finding(finding.selector === place ? { ...finding, selector: `${label}${name} ${place}` } : finding);
}

async function explainedFindings(
  { call, request }: Visit,
  { layout, frames }: Observation,
  tracing: Tracing,
  sieve: Sieve,
) {
  if (!layout || !frames) return [];
  // A pattern may name a source file, so with patterns every finding needs its own.
  const all = sieve.isEmpty ? layout.findings : await withSources(tracing, frames, layout.findings);
  return explainFindings(
    { call, tracing, frames, mobile: request.viewport.mobile, measuredInMs: layout.measuredInMs },
    sieve.keep(all, asIgnorable),
  );
}

async function gatherSections(
  given: Omit<SectionInput, 'hold' | 'looks'>,
  looks?: SectionInput['looks'],
): Promise<Look['sections']> {
  const { tab, call, request } = given;
  const asked = sectionsFor(request);
  const gathered = new Map<Section, unknown>();
  if (looks)
    for (const section of asked.toSorted((a, b) => Number(!!a.disturbsPage) - Number(!!b.disturbsPage))) {
      const gather = () => whileStill(tab, (hold) => section.gather({ ...given, looks, hold }));
      gathered.set(section, await call.optional(section.name, gather));
    }
  return asked.map((section) => ({ section, data: gathered.get(section) }));
}

/** Traces what was observed to the project's source, compares it with the past, and gathers the sections. */
export async function judgeObservation(tab: Tab, visit: Visit, observation: Observation): Promise<Omit<Look, 'steps'>> {
  const { call, request, history } = visit;
  const { diagnostics, layout } = observation;
  const tracing = new Tracing(tab, call, visit.roots);
  const sieve = new Sieve(visit.ignore ?? [], createMasker(tab.secrets));
  try {
    const withLogs = request.include.includes('logs');
    const logged = await traceDiagnostics(diagnostics, call.signal.aborted ? untraced : tracing.frame, withLogs);
    const overlay = observation.overlay && {
      ...observation.overlay,
      source: await tracing.place(observation.overlay.source),
    };
    const findings =
      (await call.optional('findings', () => explainedFindings(visit, observation, tracing, sieve))) ??
      sieve.keep(layout?.findings ?? [], asIgnorable);

    const now: KeptLook | undefined = layout && {
      selector: observation.focus && request.selector,
      fullPage: request.fullPage,
      isTrial: !!request.css,
      pictures: observation.pictures,
      layout: { ...layout, findings: sieve.isEmpty ? findings : layout.findings },
      styles: observation.styles,
      problems: problemLines(diagnostics, overlay),
      problemsComplete: diagnostics.complete,
      secrets: tab.secrets,
    };
    // A look that nobody saw must not become the baseline.
    if (now) visit.onKept?.(now);
    const looks =
      call.cancelled || visit.onKept
        ? undefined
        : now && { now, before: history.swap(stateOf(request), now), ...visit.reference };
    // The page that `compareWith` names is not the one that they came for.
    const riders = visit.onKept ? [] : (visit.riders ?? []);
    const reading = { tab, call, request, observation, tracing };
    for (const rider of riders) await call.optional(rider.name, async () => rider.beforeSections?.(reading));
    const listsAll = !sieve.isEmpty || riders.some((rider) => 'afterSections' in rider);
    const sections = await gatherSections({ ...reading, sieve, listsAll }, looks);
    const explain = (some: readonly PageFinding[]) =>
      explainedFindings(visit, { ...observation, layout: layout && { ...layout, findings: some } }, tracing, sieve);
    for (const rider of riders)
      await call.optional(rider.name, async () => rider.afterSections?.({ ...reading, findings, sections, explain }));
    // In the order in which they were taken.
    const pictures = sections
      .toReversed()
      .flatMap(({ section, data }) => (data && section.picturesOf?.(data)) ?? []) as Picture[];

    const problems = {
      overlay: overlay && sieve.keep([overlay], problemOf.overlay)[0],
      consoleLogs: sieve.keep(logged.consoleLogs, problemOf.console),
      uncaughtPageErrors: sieve.keep(logged.uncaughtPageErrors, problemOf.uncaught),
      failedRequests: sieve.keep(diagnostics.failures, problemOf.request),
      findings,
    };

    return {
      ...problems,
      observation,
      sections,
      pictures: [...observation.pictures, ...pictures],
      secrets: [...tab.secrets, ...(looks?.before?.secrets ?? [])],
      ignored: sieve.ignored,
    };
  } finally {
    const tidied = unattended(Promise.all([tracing.styles.dispose(), tab.host.resize()]));
    if (!tab.owned) await within(TIME.close, tidied);
  }
}
