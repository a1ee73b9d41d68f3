import { elementOf } from '../../../browser/page/refs.js';
import { usesTailwind } from '../../../layout/page/classes.js';
import type { Device } from '../../../layout/page/measure.js';
import type { Verdict } from '../../judge.js';
import type { Diagnosis, Fix, Subject } from '../diagnosis.js';
import { Laboratory } from './laboratory.js';
import { withTrials } from './sandbox.js';
import { type Cure, Search } from './search.js';
import { reconciled } from './together.js';

const faultOf = (lab: Laboratory, { kind, ref }: Subject): Verdict | undefined =>
  lab.verdicts.find((fault) => fault.kind === kind && lab.elementOf(fault.node) === elementOf(ref));

/** For each subject, in `ms` for all, up to `count` diagnoses, best first. */
export function diagnose(device: Device, subjects: Subject[], ms: number, count: number) {
  const deadline = performance.now() + ms;
  return withTrials((trial) => {
    const lab = new Laboratory(trial, device);
    const search = new Search(lab, deadline);
    const faults = subjects.map((subject) => faultOf(lab, subject));
    const known = faults.filter((fault) => fault !== undefined);
    const found = new Map<Verdict, Cure[]>();
    for (const fault of known) {
      if (found.has(fault)) continue;
      const cures = search.curesFor(fault, known, count);
      found.set(fault, cures);
      // One cause is told the same way on all of its findings.
      const [best] = cures;
      for (const other of best?.cured ?? [])
        if (best && (found.get(other)?.[0]?.cured.length ?? 0) < best.cured.length)
          found.set(
            other,
            cures.filter(({ cured }) => cured.includes(other)),
          );
    }
    const chosen = [...found].flatMap(([fault, [cure]]): [Verdict, Cure][] => (cure ? [[fault, cure]] : []));
    const outOfTime = performance.now() + lab.cost > deadline;
    // The fixes of a sweep are for other widths.
    if (device !== 'sweep') for (const [fault, cure] of reconciled(lab, chosen, deadline)) found.set(fault, [cure]);
    const diagnoses = faults.map((fault) =>
      ((fault && found.get(fault)) ?? []).map(({ blames, because, fix }): Diagnosis => ({ blames, because, fix })),
    );
    return { diagnoses, tailwind: usesTailwind(), outOfTime };
  });
}

/** At the present width, for as many as `ms` allows: whether each fix cures its subject, or, with none, changes nothing. */
export function holdHere(fixes: { fix: Fix; subject: Subject | null }[], ms: number): boolean[] {
  const deadline = performance.now() + ms;
  if (ms <= 0) return [];
  return withTrials((trial) => {
    const lab = new Laboratory(trial, 'sweep');
    return fixes.flatMap(({ fix: { css, selector }, subject }) => {
      if (performance.now() > deadline) return [];
      if (!subject) return lab.changesNothing(css);
      const changed = lab.nodesMatching(selector);
      const fault = faultOf(lab, subject);
      return fault !== undefined && (lab.effectOf(css, changed)?.cured.includes(fault) ?? false);
    });
  });
}
