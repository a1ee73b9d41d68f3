// Finds the cause and a fix of each finding, by trials in the page.
import pLimit from 'p-limit';
import { deviceOf, type LocalFrame } from '../../browser/tab/frames.js';
import { pageApi } from '../../browser/tab/world.js';
import type { Tracing } from '../../sources/tracing.js';
import type { Call } from '../../util/call.js';
import { groupBy } from '../../util/group-by.js';
import { BUDGET, LOAD, RESERVE, TIME } from '../../util/limits.js';
import { goOnWithout } from '../../util/swallow.js';
import type { Explanation, Frames, PageFinding } from '../finding.js';
import { ruleOf } from '../rules/index.js';
import type { Diagnosis } from './diagnosis.js';
import type * as Api from './page/api.js';
import { inTailwind } from './tailwind.js';

export const fixesPage = pageApi<typeof Api>('fixes');

export const OUT_OF_TIME =
  'Trials ran out of time, so some findings have no rule or fix. Narrow the look with selector.';

export interface Wording {
  tailwind: boolean;
  /** The widths to which the fix is limited, as a media query and as Tailwind's variants. */
  range?: { query: string; variant: string };
}

/** A diagnosis with its rule traced, and its fix as the project would write it. */
export async function explainByTrials(
  tracing: Tracing,
  frame: LocalFrame,
  { blames, because, fix }: Diagnosis,
  { tailwind, range }: Wording,
): Promise<Explanation> {
  const rule = blames && (await tracing.cause({ frame, ref: blames.ref }, blames.property));
  const css = fix && (range ? `@media ${range.query} { ${fix.css} }` : fix.css);
  // A frame has styles of its own, which the page's do not reach. Half a rule is no fix.
  const isGiven = fix && css && !frame.owner && css.length <= BUDGET.fix;
  const replaced = blames && fix?.refs.includes(blames.ref) ? rule : undefined;
  const classes = isGiven && tailwind ? inTailwind(fix, replaced, range?.variant) : undefined;
  return { because, inTailwind: classes, rule, fix: isGiven ? css : undefined };
}

export interface TrialSetting {
  call: Call;
  tracing: Tracing;
  frames: Frames;
  mobile: boolean;
  /** How long the page took to measure, which each trial must do again. */
  measuredInMs: number;
}

/** The explanations of those findings that trials could explainByTrials. They share one budget, in the order given. */
export async function diagnoseFindings(
  { call, tracing, frames, mobile, measuredInMs }: TrialSetting,
  findings: readonly PageFinding[],
): Promise<Map<PageFinding, Explanation>> {
  const explanations = new Map<PageFinding, Explanation>();
  const curable = findings.filter(({ kind }) => ruleOf(kind).remedies !== undefined);
  let left = call.allow(TIME.trials, RESERVE.tracing);
  for (const [at, group] of groupBy(curable, ({ frame = 0 }) => frame)) {
    const [frame, start] = [frames[at] ?? frames[0], performance.now()];
    const subjects = group.map(({ kind, ref }) => ({ kind, ref }));
    const result =
      left > measuredInMs
        ? await fixesPage(frame.world).diagnose(deviceOf(frame, mobile), subjects, left, 1).catch(goOnWithout('trials'))
        : { diagnoses: [], tailwind: false, outOfTime: true };
    left -= performance.now() - start;
    await pLimit(LOAD.parallelLookups).map(group, async (finding, index) => {
      const [diagnosis] = result?.diagnoses[index] ?? [];
      if (result?.outOfTime && !diagnosis?.fix) call.aside(OUT_OF_TIME);
      if (result && diagnosis) explanations.set(finding, await explainByTrials(tracing, frame, diagnosis, result));
    });
  }
  return explanations;
}
