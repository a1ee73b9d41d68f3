import pLimit from 'p-limit';
import type { ElementRef } from '../../browser/tab/frames.js';
import { compareElements } from '../../compare/elements.js';
import { compareProblems } from '../../compare/problems.js';
import type { Frames, PageFinding } from '../../diagnose/finding.js';
import { type Losses, type TrialSetting } from '../../diagnose/fixes/cases.js';
import { diagnoseFindings } from '../../diagnose/fixes/diagnose.js';
import { ruleOf } from '../../diagnose/rules/index.js';
import { byCause } from '../../report/fold.js';
import { hunksBetween } from '../../sources/revisions.js';
import { traceLocation } from '../../sources/text.js';
import type { Tracing } from '../../sources/tracing.js';
import { groupBy } from '../../util/group-by.js';
import { BUDGET, LOAD } from '../../util/limits.js';
import { keptFinding, type KeptLook } from '../changes/kept-look.js';
import type { Asked, View } from '../gatherer.js';
import type { Observation } from '../observation.js';
import { atOtherWidthsOf } from '../other-sizes.js';
import { reversalsOf } from './reversals.js';
import { lostIn } from './since.js';
import { basisOf, standingExplanations } from './standing.js';

const elementOfFinding = (frames: Frames, { frame = 0, ref }: PageFinding): ElementRef => ({
  frame: frames[frame] ?? frames[0],
  ref,
});

/** The findings with the line that wrote each one's element. Only those in `wanted` are looked up. */
export async function withSources(
  tracing: Tracing,
  frames: Frames | undefined,
  findings: readonly PageFinding[],
  wanted = findings,
): Promise<PageFinding[]> {
  if (!frames) return [...findings];
  const identities = new Set(wanted.map(({ identity }) => identity));
  return pLimit(LOAD.parallelLookups).map(findings, async (finding) => {
    if (finding.sentBy) return { ...finding, source: await traceLocation(tracing.frame, finding.sentBy) };
    const isDue = identities.has(finding.identity) && !finding.source && ruleOf(finding.kind).scope === 'element';
    return isDue ? { ...finding, ...(await tracing.elementAndUse(elementOfFinding(frames, finding))) } : finding;
  });
}

interface Explaining extends Pick<View, 'tab' | 'call' | 'tracing' | 'isLastUse'> {
  request: Pick<Asked, 'viewport'>;
  observation: Pick<Observation, 'frames' | 'layout'>;
  /** Takes off the page a condition under which the findings were found. */
  undo?: () => Promise<void>;
  revision?: KeptLook['revision'];
  /** Steps may have brought about what differs from the earlier look. */
  hasActed?: boolean;
  /** How many causes the reply has room for. */
  room?: number;
}

/** The findings with their causes and repairs, and the source of those that a reply shows. */
export async function explainFindings(
  { tab, call, request: { viewport }, observation: { frames }, tracing, undo, isLastUse, room }: Explaining,
  findings: readonly PageFinding[],
  since?: Losses,
): Promise<PageFinding[]> {
  if (!frames || !findings.length) return [];
  const setting: TrialSetting = {
    call,
    tracing,
    frames,
    viewport,
    since,
    undo,
    atOtherWidths: atOtherWidthsOf(tab, viewport, isLastUse && frames.length === 1),
    shownOf: (cures) =>
      byCause(findings.map((finding) => ({ ...finding, curedBy: cures.get(finding), finding })))
        .slice(0, room)
        .map(({ finding }) => finding),
  };
  // One of each look comes first, and what is new before what was known.
  const firsts = new Set([...groupBy(findings, ({ likeness }) => likeness).values()].map(([first]) => first));
  const urgency = (finding: PageFinding) => Number(since?.isNew(finding) ?? false) * 2 + Number(firsts.has(finding));
  const inUse = findings.filter(({ isBehindModal }) => !isBehindModal);
  const explanations = await diagnoseFindings(
    setting,
    inUse.toSorted((a, b) => urgency(b) - urgency(a)).slice(0, LOAD.shortSelectors),
  );
  const withBasis = async (finding: PageFinding) => {
    const explanation = explanations.get(finding) ?? {};
    return { ...finding, ...explanation, basis: await basisOf(tracing.project, explanation) };
  };
  return withShownSources(tracing, frames, await Promise.all(findings.map(withBasis)));
}

export const withShownSources = (
  tracing: Tracing,
  frames: Frames | undefined,
  findings: readonly PageFinding[],
): Promise<PageFinding[]> => withSources(tracing, frames, findings, byCause(findings).slice(0, BUDGET.findings));

/** The same, with what an earlier look at the page tells: what was tried then, and what has been lost since. */
export async function explainSince(
  view: Explaining,
  findings: readonly PageFinding[],
  before?: KeptLook,
): Promise<PageFinding[]> {
  const {
    tracing,
    observation: { frames, layout },
  } = view;
  if (!before || !layout || !findings.length) return explainFindings(view, findings);
  const changes = compareElements(before.elements, layout.elements);
  const standing = await standingExplanations(
    tracing.project,
    before.problems.flatMap(({ finding }) => finding ?? []),
    findings,
    changes,
  );
  if (standing.size)
    return withShownSources(
      tracing,
      frames,
      findings.map((finding) => ({ ...finding, ...standing.get(finding) })),
    );
  const fresh = new Set(
    compareProblems(before.problems, findings.map(keptFinding)).introduced.map(({ finding }) => finding),
  );
  const [old, now] = fresh.size ? await Promise.all([before.revision, view.revision]) : [];
  const edited = old && now && (await hunksBetween(old, now));
  const reversals = edited ? reversalsOf({ ...edited, isAll: edited.isAll && !view.hasActed }, changes) : [];
  return explainFindings(view, findings, {
    ...lostIn(changes, (finding) => fresh.has(finding)),
    edited: edited?.hunks.map(({ lines }) => lines),
    reversals,
  });
}
