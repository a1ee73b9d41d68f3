// Finds the cause, a fix and the edits of each finding, by trials in the page.
import pLimit from 'p-limit';
import { deviceOf, type LocalFrame } from '../../browser/tab/frames.js';
import { Tracing } from '../../sources/tracing.js';
import { groupBy } from '../../util/group-by.js';
import { BUDGET, LOAD } from '../../util/limits.js';
import { goOnWithout } from '../../util/swallow.js';
import { Editor } from '../edits/editor.js';
import { Placer } from '../edits/placer.js';
import { Undoer } from '../edits/undoer.js';
import type { Explanation, PageFinding } from '../finding.js';
import { ruleOf } from '../rules/index.js';
import { type Case, casesOf, type TrialSetting } from './cases.js';
import type { Diagnosis } from './diagnosis.js';
import { withProposals } from './proposals.js';
import { casesTakenBack, reversalsIn } from './take-back.js';

const cureOf = ({ owner }: LocalFrame, { remedy }: Diagnosis) => remedy && `${owner?.ref} ${remedy}`;

/** A diagnosis with its rule traced. `query` limits its fix to some widths. */
export async function explainByTrials(
  tracing: Tracing,
  frame: LocalFrame,
  diagnosis: Diagnosis,
  query?: string,
): Promise<Explanation> {
  const { blames, because, fix } = diagnosis;
  const rule = diagnosis.rule ?? (blames && (await tracing.cause({ frame, ref: blames.ref }, blames.property)));
  const css = fix && (query ? `@media ${query} { ${fix.css} }` : fix.css);
  // A frame has styles of its own, which the page's do not reach. Half a rule is no fix.
  const isGiven = css && !frame.owner && css.length <= BUDGET.fix;
  return { because, rule, fix: isGiven ? css : undefined, curedBy: cureOf(frame, diagnosis) };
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
    const editor = new Editor(new Placer(tracing, frame, since?.classes), frame);
    const isEditable = !frame.owner && tracing.project.isKnown;
    const fresh = isEditable ? group.filter((finding) => since?.isNew(finding)) : [];
    const reversals = since && fresh.length ? await reversalsIn(frame, since).catch(goOnWithout('edits')) : [];
    const undoer = new Undoer(editor, deviceOf(frame, viewport.mobile), reversals ?? [], fresh);
    const takenBack = (await casesTakenBack(frame, undoer, since?.classes).catch(goOnWithout('edits'))) ?? [];
    const open = group.filter((finding) => !takenBack.some(({ findings }) => findings.includes(finding)));
    const searched = open.length ? await casesOf(setting, frame, open, []) : [];
    const cures = searched.flatMap(({ findings, diagnosis }) =>
      findings.map((finding) => [finding, cureOf(frame, diagnosis)] as const),
    );
    const shown = setting.shownOf(new Map(cures));
    const cases = searched.filter(({ findings }) => findings.some((finding) => shown.includes(finding)));
    for (const [finding, curedBy] of cures) explanations.set(finding, { curedBy });
    const written = isEditable
      ? [...takenBack, ...(await withProposals(setting, { editor, undoer }, cases, open))]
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
