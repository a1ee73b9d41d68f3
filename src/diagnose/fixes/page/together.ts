// An assistant applies all the fixes of a reply, so they must work beside one another.
import { holds } from '../../../layout/tree.js';
import { groupBy } from '../../../util/group-by.js';
import type { Verdict } from '../../judge.js';
import type { Laboratory } from './laboratory.js';
import type { Cure } from './search.js';

type Chosen = [Verdict, Cure];

/** A colour that was chosen for a white page is wrong once another fix has put a picture behind it. */
function deferring([fault, cure]: Chosen, all: Chosen[]): Chosen {
  const [, first] = all.find(([, { fix, unsettled }]) => fix && unsettled?.includes(fault)) ?? [];
  if (!first?.fix) return [fault, cure];
  return [
    fault,
    { because: `the fix for ${first.fix.selector} changes what lies behind it, so start there`, cured: [] },
  ];
}

/** In a grid that has too many columns, and no way to have fewer, a fix for one of the things that it crushes is no repair. */
function underReflow(lab: Laboratory, [fault, cure]: Chosen, all: Chosen[]): Chosen {
  const isCause = ({ reflow }: Cure) => !!reflow && holds(reflow.node, fault.node) && !!lab.quickTest(fault)?.(reflow);
  return [fault, (!cure.fix?.isUndo && all.find(([, other]) => isCause(other))?.[1]) || cure];
}

/** The same cures, less the fixes that another undoes or makes harmful. Of two that do not agree, the earlier stays. */
export function reconciled(lab: Laboratory, chosen: Chosen[]): Chosen[] {
  const standing = chosen.map((each) => deferring(underReflow(lab, each, chosen), chosen));
  const fixed = standing.filter(([, { fix }]) => fix);
  const groups = [...groupBy(fixed, ([, { fix }]) => fix?.css).values()];
  const agree = (some: typeof groups) => {
    if (some.length < 2) return true;
    const cures = some.map(([[, cure]]) => cure);
    const changed = cures.flatMap((cure) => cure.changed ?? []);
    const effect = lab.effectOf(cures.map(({ fix }) => fix?.css).join(''), changed);
    return some.flat().every(([fault]) => effect?.cured.includes(fault));
  };
  if (agree(groups)) return standing;
  const kept = groups
    .reduce<typeof groups>((some, next) => (agree([...some, next]) ? [...some, next] : some), [])
    .flat();
  return standing.map((each) => (kept.includes(each) ? each : [each[0], { ...each[1], fix: undefined }]));
}
