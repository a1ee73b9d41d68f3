// Finds a fix for each of the sweep's faults at its narrowest width, and then tries it at the others.
import { topFrame } from '../../browser/tab/frames.js';
import { Editor, type Proposal } from '../../diagnose/edits/editor.js';
import { Placer } from '../../diagnose/edits/placer.js';
import type { PageFinding } from '../../diagnose/finding.js';
import { fixesPage } from '../../diagnose/fixes/cases.js';
import { explainByTrials } from '../../diagnose/fixes/diagnose.js';
import type { Diagnosis, Subject } from '../../diagnose/fixes/diagnosis.js';
import { groupBy } from '../../util/group-by.js';
import { RESERVE, TIME } from '../../util/limits.js';
import { goOnWithout } from '../../util/swallow.js';
import type { View } from '../gatherer.js';
import { resizeTo, settleAfterResize } from '../other-sizes.js';
import { atWidth } from './sweep.js';
import { limitTo, touching, widthsToRecheck } from './widths.js';

/** The best fix at one width may fail at another, so a few are kept. */
const CANDIDATES = 3;
const MAX_DIAGNOSED = 40;
/** One longer task would look like a frozen page. */
const TASK_MS = 2400;

export interface Ranged extends Subject {
  fromWidth: number;
  toWidth: number;
}

interface Candidate {
  row: Ranged;
  diagnosis: Diagnosis;
  /** It has worked at every width of the range so far. */
  holds: boolean;
  /** It has changed nothing at every other width so far. */
  isHarmless: boolean;
}

/** The fix that holds across each row's range, or else only its cause. */
async function diagnoseRanges({ tab, call }: View, rows: Ranged[], sampled: number[]): Promise<Map<Ranged, Candidate>> {
  const frame = await topFrame(tab);
  const page = fixesPage(frame.world);
  const start = performance.now();
  const budget = call.allow(TIME.sweepTrials, RESERVE.pictures);
  const left = (share = 1) => start + budget * share - performance.now();
  const resize = (width: number) => resizeTo(tab, atWidth(width));
  const candidates: Candidate[] = [];
  let wasCut = false;
  for (const [width, group] of groupBy(rows, ({ fromWidth }) => fromWidth)) {
    // The other half is for trying what is found.
    wasCut ||= left(0.5) <= 0;
    if (left(0.5) <= 0) break;
    await resize(width);
    await settleAfterResize(tab, call);
    const subjects = group.map(({ kind, ref }) => ({ kind, ref }));
    const result = await page.diagnose(subjects, { device: 'sweep', count: CANDIDATES, passOver: [], ms: left(0.5) });
    wasCut ||= result.wasCut;
    for (const [at, row] of group.entries())
      for (const diagnosis of result.diagnoses[at] ?? [])
        candidates.push({ row, diagnosis, holds: !!diagnosis.fix, isHarmless: true });
  }

  for (const width of widthsToRecheck(sampled, rows)) {
    const isInside = ({ fromWidth, toWidth }: Ranged) => fromWidth <= width && width <= toWidth;
    const due = candidates.flatMap((candidate) => {
      const { row, diagnosis, holds, isHarmless } = candidate;
      const isOpen = holds && (isInside(row) ? width !== row.fromWidth : isHarmless);
      return isOpen && diagnosis.fix ? { candidate, fix: diagnosis.fix, subject: isInside(row) ? row : null } : [];
    });
    if (!due.length) continue;
    if (left() > 0) await resize(width);
    // What could not be tried counts as failed.
    const passed = await page.holdHere(
      due.map(({ fix, subject }) => ({ fix, subject })),
      Math.min(left(), TASK_MS),
    );
    wasCut ||= passed.length < due.length;
    for (const [at, { candidate, subject }] of due.entries())
      candidate[subject ? 'holds' : 'isHarmless'] = passed[at] ?? false;
  }
  if (wasCut) call.aside('Trials ran out of time, so some rows of responsive have no rule or fix.');

  const best = (tried: [Candidate, ...Candidate[]]) =>
    tried.find(({ holds }) => holds) ?? { ...tried[0], diagnosis: { ...tried[0].diagnosis, fix: undefined } };
  return new Map([...groupBy(candidates, ({ row }) => row)].map(([row, tried]) => [row, best(tried)]));
}

/** The rows with their causes, fixes and edits. Those that one fix cures, in ranges that touch, are one row. */
export async function oneForEachCause<Row extends PageFinding & Ranged & { count: number }>(
  view: View,
  rows: Row[],
  sampled: number[],
): Promise<Row[]> {
  const { tab, call, tracing } = view;
  const [frame, chosen] = [await topFrame(tab), await diagnoseRanges(view, rows.slice(0, MAX_DIAGNOSED), sampled)];
  const causeOf = (row: Row) => chosen.get(row)?.diagnosis.fix?.css ?? row.likeness;
  const runs = [...groupBy(rows, causeOf).values()].flatMap(touching);
  const editor = new Editor(new Placer(tracing, frame), frame);
  const explained: { row: Row; proposal?: Proposal }[] = [];
  for (const { members, fromWidth, toWidth } of runs.sort(
    (a, b) => rows.indexOf(a.members[0]) - rows.indexOf(b.members[0]),
  )) {
    const [first] = members;
    const count = [...new Map(members.map((row) => [row.ref, row.count])).values()].reduce((sum, each) => sum + each);
    const row = { ...first, fromWidth, toWidth, count };
    const diagnosis = call.allow(1, RESERVE.pictures) ? chosen.get(first)?.diagnosis : undefined;
    if (diagnosis) await resizeTo(tab, atWidth(fromWidth));
    const query = members.every((member) => chosen.get(member)?.isHarmless) ? undefined : limitTo(row);
    const proposing =
      diagnosis?.fix &&
      tracing.project.isKnown &&
      editor.propose(diagnosis.fix, [{ kind: row.kind, ref: row.ref }], [], 'sweep', fromWidth);
    const proposal = proposing ? await proposing.catch(goOnWithout('edits')) : undefined;
    explained.push({
      row: { ...row, ...(diagnosis && (await explainByTrials(tracing, frame, diagnosis, query))) },
      proposal,
    });
  }
  const proposals = explained.flatMap(({ proposal }) => proposal ?? []);
  const edits = await editor
    .confirm(proposals, (work) => work((width) => resizeTo(tab, atWidth(width))))
    .catch(goOnWithout('edits'));
  return explained.map(({ row, proposal }) => ({ ...row, edits: proposal && edits?.get(proposal) }));
}
