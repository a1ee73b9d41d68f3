import pLimit from 'p-limit';
import type { ElementRef } from '../../browser/tab/frames.js';
import type { Frames, PageFinding } from '../../diagnose/finding.js';
import { diagnoseFindings } from '../../diagnose/fixes/diagnose.js';
import { ruleOf } from '../../diagnose/rules/index.js';
import { foldAlike } from '../../report/fold.js';
import type { Tracing } from '../../sources/tracing.js';
import { BUDGET, LOAD } from '../../util/limits.js';
import type { View } from '../gatherer.js';

const elementOfFinding = (frames: Frames, { frame = 0, ref }: PageFinding): ElementRef => ({
  frame: frames[frame] ?? frames[0],
  ref,
});

/** The findings with the line that wrote each one's element. Only those in `wanted` are looked up. */
export async function withSources(
  tracing: Tracing,
  frames: Frames,
  findings: readonly PageFinding[],
  wanted = findings,
): Promise<PageFinding[]> {
  const identities = new Set(wanted.map(({ identity }) => identity));
  return pLimit(LOAD.parallelLookups).map(findings, async (finding) => {
    const isDue = identities.has(finding.identity) && !finding.source && ruleOf(finding.kind).scope === 'element';
    return isDue ? { ...finding, ...(await tracing.elementAndUse(elementOfFinding(frames, finding))) } : finding;
  });
}

/** The findings with the source, the cause and a fix of those that a reply shows. */
export async function explainFindings(
  { call, request, observation, tracing }: Pick<View, 'call' | 'request' | 'observation' | 'tracing'>,
  findings: readonly PageFinding[],
): Promise<PageFinding[]> {
  const { frames, layout } = observation;
  if (!frames || !layout) return [];
  const setting = { call, tracing, frames, mobile: request.viewport.mobile, measuredInMs: layout.measuredInMs };
  const identities = new Set(
    foldAlike(findings)
      .slice(0, BUDGET.findings)
      .map(({ identity }) => identity),
  );
  const shown = findings.filter(({ identity }) => identities.has(identity));
  const explanations = await diagnoseFindings(setting, shown);
  const explained = findings.map((finding) => ({ ...finding, ...explanations.get(finding) }));
  return withSources(tracing, frames, explained, shown);
}
