// Finds the cause, a fix and the edits of each finding, by trials in the page.
import pLimit from 'p-limit';
import type { Ref } from '../../browser/page/refs.js';
import { deviceOf, type LocalFrame } from '../../browser/tab/frames.js';
import type { Viewport } from '../../browser/tab/viewport.js';
import { pageApi } from '../../browser/tab/world.js';
import { Tracing } from '../../sources/tracing.js';
import { Call } from '../../util/call.js';
import { groupBy } from '../../util/group-by.js';
import { BUDGET, LOAD, RESERVE, TIME } from '../../util/limits.js';
import { goOnWithout } from '../../util/swallow.js';
import { type AtOtherWidths, Editor, type Proposal } from '../edits/editor.js';
import type { Reversal } from '../edits/placement.js';
import { Placer } from '../edits/placer.js';
import type { Explanation, Frames, PageFinding } from '../finding.js';
import { ruleOf } from '../rules/index.js';
import type { Diagnosis, Lost } from './diagnosis.js';
import type * as Api from './page/api.js';
import { asProposal, Undoer } from '../edits/undoer.js';
import { only } from '../../util/only.js';

export const fixesPage = pageApi<typeof Api>('fixes');

const CUT_SHORT =
  'The page has more faults than could be tried, so some findings have no rule or fix. Mend the first, or narrow the look with selector.';
/** A remedy that cannot be written in the project gives way to the next, so many times. */
const ROUNDS = 3;
const MAX_EDITED = 8;
/** A length that the browser worked out, and nobody wrote. */
const COMPUTED = /\d\.\d+px/;

/** A diagnosis with its rule traced. `query` limits its fix to some widths. */
export async function explainByTrials(
  tracing: Tracing,
  frame: LocalFrame,
  { remedy, blames, because, fix }: Diagnosis,
  query?: string,
): Promise<Explanation> {
  const rule = blames && (await tracing.cause({ frame, ref: blames.ref }, blames.property));
  const css = fix && (query ? `@media ${query} { ${fix.css} }` : fix.css);
  // A frame has styles of its own, which the page's do not reach. Half a rule is no fix.
  const isGiven = css && !frame.owner && css.length <= BUDGET.fix;
  return { because, rule, fix: isGiven ? css : undefined, curedBy: fix && remedy && `${frame.owner?.ref} ${remedy}` };
}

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
}

export interface Losses {
  lost: Lost[];
  classes: Map<Ref, string[]>;
  reversals?: Reversal[];
  isNew(finding: PageFinding): boolean;
}

/** One cause, with the findings that it explains. */
interface Case {
  findings: PageFinding[];
  diagnosis: Diagnosis;
  proposal?: Proposal;
}

interface Tools {
  placer: Placer;
  editor: Editor;
  undoer: Undoer<PageFinding>;
}

async function casesOf(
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
  return [...groupBy(diagnosed, ({ diagnosis }) => (diagnosis.fix && diagnosis.remedy) || diagnosis).values()].map(
    (group) => ({
      findings: group.map(({ finding }) => finding),
      diagnosis: group[0].diagnosis,
    }),
  );
}

const isAtEdit = ({ placements }: Proposal, reversals: Reversal[]) =>
  placements
    .flatMap((placement) => placement.write() ?? [])
    .some((own) =>
      reversals.some(({ splices }) =>
        splices.some(({ file, start, end }) => file.path === own.file.path && start <= own.end && own.start <= end),
      ),
    );

/** An edit that changed one property is the least that can be taken back, so what that cures needs no search. */
async function casesTakenBack(frame: LocalFrame, undoer: Undoer<PageFinding>): Promise<Case[]> {
  const cases: Case[] = [];
  let open = undoer.fresh;
  for (const reversal of undoer.reversals) {
    const property = only([...new Set(reversal.lost.flatMap(({ set }) => Object.keys(set)))]);
    const cured = property && open.length ? await undoer.curedBy(reversal) : [];
    const findings = open.filter((finding) => cured.includes(finding));
    if (!property || !findings.length) continue;
    open = open.filter((finding) => !cured.includes(finding));
    const changed = reversal.lost.map(({ ref }) => ref);
    const because = await fixesPage(frame.world).sayChanged(findings[0]?.ref ?? null, changed, property);
    cases.push({ findings, diagnosis: { because }, proposal: asProposal(reversal) });
  }
  return cases;
}

/** An edit that is taken back in its own words comes first, unless it would take back more than the fix does. */
async function proposalFor(
  { frames: [frame], viewport, undo }: TrialSetting,
  { editor, undoer }: Tools,
  { findings, diagnosis: { fix } }: Case,
  isFirstTry: boolean,
) {
  const subjects = findings.map(({ kind, ref }) => ({ kind, ref }));
  const where = [subjects, deviceOf(frame, viewport.mobile), undo ? Infinity : viewport.width] as const;
  const reversals = isFirstTry && findings.some((finding) => undoer.fresh.includes(finding)) ? undoer.reversals : [];
  const isNoMore = ({ lost, onlyPutsBack }: Reversal) => {
    const own = lost.filter(({ ref }) => fix?.patients.some((patient) => patient.ref === ref));
    return own.length > 0 && (onlyPutsBack || own.every(({ set }) => Object.keys(set).every((name) => fix?.set[name])));
  };
  const isSayable = fix?.isUndo && !Object.values(fix.set).some((value) => COMPUTED.test(value));
  const exact = isSayable ? reversals.filter(isNoMore) : reversals;
  const taken = await undoer.takeBack(exact, findings);
  if (taken) return taken;
  const own = fix && (isSayable || !fix.isUndo) ? await editor.propose(fix, ...where) : undefined;
  const rest = reversals.filter((at) => !exact.includes(at));
  // An undo that is written away from the edit would only lie on top of it.
  if (own && (!own.isUndo || isAtEdit(own, rest))) return own;
  return (await undoer.takeBack(rest, findings)) ?? own;
}

/** The same cases, or others for the same findings that can be written as edits. */
async function withProposals(setting: TrialSetting, tools: Tools, first: Case[]): Promise<Case[]> {
  const {
    frames: [frame],
    call,
    since,
  } = setting;
  const [written, passOver]: [Case[], string[]] = [[], []];
  const fresh = first.flatMap(({ findings }) => findings).filter((finding) => since?.isNew(finding));
  const mayBeEdited = ({ diagnosis, findings }: Case) =>
    diagnosis.fix ?? findings.some((finding) => since?.isNew(finding));
  for (
    let round = 1, open = first.filter(mayBeEdited).slice(0, MAX_EDITED);
    open.length && call.allow(1, RESERVE.pictures);
    round++
  ) {
    const left: PageFinding[] = [];
    for (const each of open) {
      const { diagnosis } = each;
      if (written.some(({ findings }) => each.findings.every((finding) => findings.includes(finding)))) continue;
      const proposal = await proposalFor(setting, tools, each, round === 1).catch(goOnWithout('edits'));
      const findings = proposal?.isAll ? [...new Set([...each.findings, ...fresh])] : each.findings;
      // A fix that was found by trying is not the repair that taking back an edit makes.
      if (proposal)
        written.push({ findings, diagnosis: proposal.isUndo && !diagnosis.fix?.isUndo ? {} : diagnosis, proposal });
      else if (diagnosis.fix && round < ROUNDS && (tools.placer.hasMetSource || diagnosis.fix.isUndo)) {
        passOver.push(diagnosis.remedy ?? '');
        left.push(...findings);
      }
    }
    // An undo may have no place where a new declaration has one, so the last round is left to those.
    const next = round + 1 < ROUNDS ? setting : { ...setting, since: undefined };
    open = left.length ? await casesOf(next, frame, left, passOver) : [];
  }
  return written;
}

/** The explanations of those findings that trials could explain. They share one budget, in the order given. */
export async function diagnoseFindings(
  setting: TrialSetting,
  findings: readonly PageFinding[],
): Promise<Map<PageFinding, Explanation>> {
  const { tracing, frames, viewport, since } = setting;
  const explanations = new Map<PageFinding, Explanation>();
  const curable = findings.filter((finding) => ruleOf(finding.kind).remedies !== undefined);
  for (const [at, group] of groupBy(curable, ({ frame = 0 }) => frame)) {
    const frame = frames[at] ?? frames[0];
    const explain = (cases: Case[]) =>
      pLimit(LOAD.parallelLookups).map(cases, ({ diagnosis }) => explainByTrials(tracing, frame, diagnosis));
    const placer = new Placer(tracing, frame, since?.classes);
    const editor = new Editor(placer, frame);
    const isEditable = !frame.owner && tracing.project.isKnown;
    const fresh = isEditable ? group.filter((finding) => since?.isNew(finding)) : [];
    const undoer = new Undoer(editor, deviceOf(frame, viewport.mobile), since?.reversals ?? [], fresh);
    const takenBack = (await casesTakenBack(frame, undoer).catch(goOnWithout('edits'))) ?? [];
    const open = group.filter((finding) => !takenBack.some(({ findings }) => findings.includes(finding)));
    const cases = open.length ? await casesOf(setting, frame, open, []) : [];
    const written = isEditable
      ? [...takenBack, ...(await withProposals(setting, { placer, editor, undoer }, cases))]
      : [];
    // Rules are traced at the look's own width.
    const [all, traced] = [[...cases, ...written], await explain([...cases, ...written])];
    if (written.length) await setting.undo?.();
    const edits = await editor
      .confirm(
        written.flatMap(({ proposal }) => proposal ?? []),
        setting.atOtherWidths,
      )
      .catch(goOnWithout('edits'));
    for (const [index, { findings, proposal }] of all.entries())
      for (const finding of !proposal || edits?.has(proposal) ? findings : [])
        explanations.set(finding, { ...traced[index], edits: proposal && edits?.get(proposal) });
  }
  return explanations;
}
