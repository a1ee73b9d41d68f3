import { nextFrame } from '../../../browser/page/nodes.js';
import type { Device } from '../../../layout/page/measure.js';
import { likenessOf, type Verdict } from '../../judge.js';
import type { Diagnosis, Fix, Lost, Subject } from '../diagnosis.js';
import { Laboratory } from './laboratory.js';
import { type Cure, Search } from './search.js';
import { reconciled } from './together.js';

export { blameChange, gainedUtilities } from './blame.js';

/** A longer task would look like a frozen page. */
const TASK_MS = 1200;

export interface Asking {
  device: Device;
  /** How many diagnoses each subject may get, best first. */
  count: number;
  /** The keys of remedies that are not wanted. */
  passOver: string[];
  /** Only a guard against a page that is far too slow. The search is bounded by a count, so that it ends alike on any machine. */
  ms: number;
}

/** Gives each fault that has none yet its cures, which then stand for all that they cure. */
function* searching(
  search: Search,
  faults: Verdict[],
  found: Map<Verdict, Cure[]>,
  count: number,
  lostBy: Map<Verdict | undefined, Lost[] | undefined>,
) {
  const hopeless = new Set<string>();
  for (const fault of faults) {
    const likeness = likenessOf(fault);
    if (found.has(fault) || hopeless.has(likeness)) continue;
    const cures = search.curesFor(fault, faults, count, lostBy.get(fault));
    found.set(fault, cures);
    const [best] = cures;
    if (!best?.fix) hopeless.add(likeness);
    for (const other of best?.cured ?? [])
      if (best && (found.get(other)?.[0]?.cured.length ?? 0) < best.cured.length)
        found.set(
          other,
          cures.filter(({ cured }) => cured.includes(other)),
        );
    yield;
  }
}

export async function diagnose(subjects: Subject[], { device, count, passOver, ms }: Asking) {
  const deadline = performance.now() + ms;
  const lab = new Laboratory(device);
  const search = new Search(lab, deadline, passOver);
  const faults = subjects.map((subject) => lab.faultOf(subject));
  const found = new Map<Verdict, Cure[]>();
  const lostBy = new Map(faults.map((fault, at) => [fault, subjects[at]?.lost]));
  const work = searching(
    search,
    faults.filter((fault) => !!fault),
    found,
    count,
    lostBy,
  );
  const workAWhile = () => {
    for (const end = performance.now() + TASK_MS; performance.now() < end;) if (work.next().done) return finish();
    return false;
  };
  const finish = () => {
    const chosen = [...found].flatMap(([fault, [cure]]): [Verdict, Cure][] => (cure ? [[fault, cure]] : []));
    // The fixes of a sweep are for other widths.
    if (device !== 'sweep') for (const [fault, cure] of reconciled(lab, chosen)) found.set(fault, [cure]);
    return true;
  };
  while (!lab.session(workAWhile)) await nextFrame();
  const diagnoses = faults.map((fault) =>
    ((fault && found.get(fault)) ?? []).map(({ remedy, blames, because, fix }): Diagnosis => ({
      remedy,
      blames,
      because,
      fix,
    })),
  );
  return { diagnoses, wasCut: search.wasCut };
}

/** At the present width, for as many as `ms` allows: whether each fix cures its subject, or, with none, changes nothing. */
export function holdHere(fixes: { fix: Fix; subject: Subject | null }[], ms: number): boolean[] {
  const deadline = performance.now() + ms;
  if (ms <= 0) return [];
  const lab = new Laboratory('sweep');
  return lab.session(() => {
    return fixes.flatMap(({ fix: { css, selector }, subject }) => {
      if (performance.now() > deadline) return [];
      if (!subject) return lab.changesNothing(css);
      const changed = lab.nodesMatching(selector);
      const fault = lab.faultOf(subject);
      return fault !== undefined && (lab.effectOf(css, changed)?.cured.includes(fault) ?? false);
    });
  });
}
