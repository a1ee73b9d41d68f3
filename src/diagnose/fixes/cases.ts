// Searches the page for the cause and a fix of each finding, and groups those that one fix cures.
import type { Ref } from '../../browser/page/refs.js';
import { deviceOf, type LocalFrame } from '../../browser/tab/frames.js';
import type { Viewport } from '../../browser/tab/viewport.js';
import { pageApi } from '../../browser/tab/world.js';
import type { Span } from '../../sources/splice.js';
import { Tracing } from '../../sources/tracing.js';
import { Call } from '../../util/call.js';
import { groupBy } from '../../util/group-by.js';
import { RESERVE, TIME } from '../../util/limits.js';
import { goOnWithout } from '../../util/swallow.js';
import { type AtOtherWidths, type Proposal } from '../edits/editor.js';
import type { Reversal } from '../edits/placement.js';
import type { Frames, PageFinding } from '../finding.js';
import type { Diagnosis, Lost } from './diagnosis.js';
import type * as Api from './page/api.js';

export const fixesPage = pageApi<typeof Api>('fixes');

const CUT_SHORT =
  'The page has more faults than could be tried, so some findings have no rule or fix. Mend the first, or narrow the look with selector.';

export interface TrialSetting {
  call: Call;
  tracing: Tracing;
  frames: Frames;
  viewport: Viewport;
  atOtherWidths: AtOtherWidths;
  /** Takes off the page a condition under which the findings were found. No edit may harm the plain page. */
  undo?: () => Promise<void>;
  /** What the page has lost since an earlier look, and the findings that are new since then. */
  since?: Losses;
  /** The findings that a reply has room for, given which share a cure. The others need no rule and no edit. */
  shownOf(cures: Map<PageFinding, string | undefined>): PageFinding[];
}

export interface Losses {
  lost: Lost[];
  classes: Map<Ref, string[]>;
  /** What has been edited since, if the source is known as it was. */
  edited?: Span[];
  reversals?: Reversal[];
  isNew(finding: PageFinding): boolean;
}

/** One cause, with the findings that it explains. */
export interface Case {
  findings: PageFinding[];
  diagnosis: Diagnosis;
  proposal?: Proposal;
}

export async function casesOf(
  setting: TrialSetting,
  frame: LocalFrame,
  findings: PageFinding[],
  passOver: string[],
): Promise<Case[]> {
  const { call, viewport, since } = setting;
  const subjects = findings.map((finding) => ({
    kind: finding.kind,
    ref: finding.ref,
    lost: !frame.owner && since?.isNew(finding) ? since.lost : undefined,
  }));
  const asking: Api.Asking = {
    device: deviceOf(frame, viewport.mobile),
    count: 1,
    passOver,
    ms: call.allow(TIME.trials, RESERVE.tracing),
  };
  const result = await fixesPage(frame.world).diagnose(subjects, asking).catch(goOnWithout('trials'));
  const diagnosed = findings.map((finding, at) => ({ finding, diagnosis: result?.diagnoses[at]?.[0] ?? {} }));
  if (result?.wasCut && !passOver.length && result.diagnoses.some(({ length }) => !length)) call.aside(CUT_SHORT);
  return [...groupBy(diagnosed, ({ diagnosis }) => diagnosis.remedy ?? diagnosis).values()].map((group) => ({
    findings: group.map(({ finding }) => finding),
    diagnosis: group[0].diagnosis,
  }));
}
