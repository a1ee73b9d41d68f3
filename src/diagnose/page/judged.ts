// One measurement serves a look's findings, the doubts about them and their trials, for as long as the page keeps still.
import { allRoots, pageRect } from '../../browser/page/nodes.js';
import { onForget } from '../../browser/page/refs.js';
import { type Device, measure, type Measurement } from '../../layout/page/measure.js';
import { overhang } from '../../layout/tree.js';
import { SUBPIXEL } from '../../util/geometry.js';
import { judge, type Verdict } from '../judge.js';

export interface Judged extends Measurement {
  verdicts: Verdict[];
}

let kept: { view: string; judged: Judged; observer: MutationObserver } | undefined;

const viewOf = (device: Device) => String([device, innerWidth, innerHeight, scrollX, scrollY]);

function forgetJudged(): void {
  kept?.observer.disconnect();
  kept = undefined;
}

export function judgeAnew(device: Device): Judged {
  forgetJudged();

  const measurement = measure(device);
  const verdicts = judge(measurement.page, { inSweep: device === 'sweep' });
  const judged = { ...measurement, verdicts };
  // Nothing asks again about a sound page.
  if (!judged.verdicts.length) return judged;
  onForget(forgetJudged);
  kept = { view: viewOf(device), judged, observer: new MutationObserver(forgetJudged) };
  for (const root of allRoots())
    kept.observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  return judged;
}

/** A picture that loads, or an animation, moves boxes with no change to the DOM. */
const hasMoved = ({ page, elements }: Measurement) =>
  page.nodes.some(({ rect, index }) => {
    const now = pageRect(elements[index] ?? document.body);
    return Math.max(overhang(now, rect), overhang(rect, now)) > SUBPIXEL;
  });

export const judgedNow = (device: Device): Judged =>
  kept?.view === viewOf(device) && !hasMoved(kept.judged) ? kept.judged : judgeAnew(device);
