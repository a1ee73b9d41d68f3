// Finds a fix for each of the sweep's faults at its narrowest width, and then tries it at the others.
import { topFrame } from '../../browser/tab/frames.js';
import type { Explanation } from '../../diagnose/finding.js';
import { explainByTrials, fixesPage } from '../../diagnose/fixes/diagnose.js';
import type { Diagnosis, Subject } from '../../diagnose/fixes/diagnosis.js';
import { groupBy } from '../../util/group-by.js';
import { RESERVE, TIME } from '../../util/limits.js';
import type { View } from '../gatherer.js';
import { atWidth, responsivePage, settleAfterResize } from './sweep.js';
import { limitTo, widthsToRecheck } from './widths.js';

/** The best fix at one width may fail at another, so a few are kept. */
const CANDIDATES = 3;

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

export async function diagnoseRanges(
  { tab, call, tracing }: View,
  rows: Ranged[],
  sampled: number[],
): Promise<Map<Ranged, Explanation>> {
  const frame = await topFrame(tab);
  const page = fixesPage(frame.world);
  const start = performance.now();
  const budget = call.allow(TIME.sweepTrials, RESERVE.pictures);
  const left = (share = 1) => start + budget * share - performance.now();
  const resize = async (width: number) => {
    await tab.host.resize(atWidth(width));
    await responsivePage(frame.world).reachWidth(width);
  };

  const candidates: Candidate[] = [];
  let [tailwind, wasCut] = [false, false];
  for (const [width, group] of groupBy(rows, ({ fromWidth }) => fromWidth)) {
    // The other half is for trying what is found.
    wasCut ||= left(0.5) <= 0;
    if (left(0.5) <= 0) break;
    await resize(width);
    await settleAfterResize(tab, call);
    const result = await page.diagnose('sweep', group, Math.min(left(0.5), TIME.trials), CANDIDATES);
    tailwind = result.tailwind;
    wasCut ||= result.outOfTime;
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
      // One long task would look like a frozen page.
      Math.min(left(), 2 * TIME.trials),
    );
    wasCut ||= passed.length < due.length;
    for (const [at, { candidate, subject }] of due.entries())
      candidate[subject ? 'holds' : 'isHarmless'] = passed[at] ?? false;
  }
  if (wasCut) call.aside('Trials ran out of time, so some rows of responsive have no rule or fix.');

  const explanations = new Map<Ranged, Explanation>();
  for (const [row, tried] of groupBy(candidates, (candidate) => candidate.row)) {
    const { diagnosis, holds, isHarmless } = tried.find((candidate) => candidate.holds) ?? tried[0];
    const wording = { tailwind, range: isHarmless ? undefined : limitTo(row) };
    const proven = holds ? diagnosis : { ...diagnosis, fix: undefined };
    explanations.set(row, await explainByTrials(tracing, frame, proven, wording));
  }
  return explanations;
}
