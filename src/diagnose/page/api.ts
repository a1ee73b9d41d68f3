import { clientRect, lineage, matches, OVERLAYS } from '../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../browser/page/refs.js';
import { selectorOf } from '../../browser/page/selector.js';
import type { Measured } from '../../layout/measurements.js';
import { elementsOf } from '../../layout/page/elements.js';
import type { Device } from '../../layout/page/measure.js';
import { LOAD } from '../../util/limits.js';
import type { Layout, PageFinding } from '../finding.js';
import { judgeAnew } from './judged.js';
import { shownText, toFindings } from './to-findings.js';

/** Measures this frame and judges it. With `within`, only the findings that touch that element are given. */
export function readLayout(device: Device, within: Ref | null): Layout {
  const measurement = judgeAnew(device);

  const scope = within === null ? undefined : elementOf(within);
  const inScope = (node?: Measured) => {
    const element = node && measurement.elements[node.index];
    return !scope || (element !== undefined && lineage(element).includes(scope));
  };
  const verdicts = measurement.verdicts.filter(({ node, other }) => inScope(node) || inScope(other));
  const weak = verdicts.filter(({ onlyIfPassing }) => onlyIfPassing);
  const isComparable = !scope && device !== 'frame' && measurement.complete && weak.length <= LOAD.weakFaults;
  return {
    findings: toFindings(
      verdicts.filter(({ onlyIfPassing }) => !onlyIfPassing),
      measurement,
      LOAD.shortSelectors,
    ),
    weak: isComparable ? toFindings(weak, measurement, 0) : undefined,
    elements: elementsOf(measurement, device === 'frame' ? 0 : LOAD.snapshotElements),

    complete: measurement.complete,
  };
}

/** What a weak finding lacks until it is to be told. */
export const namesFor = (
  findings: Pick<PageFinding, 'ref' | 'otherRef'>[],
): Pick<PageFinding, 'selector' | 'other' | 'text'>[] =>
  findings.map(({ ref, otherRef }) => ({
    selector: selectorOf(elementOf(ref)),
    other: otherRef === undefined ? undefined : selectorOf(elementOf(otherRef)),
    text: shownText(elementOf(ref)),
  }));

/** A smaller frame, in px, is a tracker or a helper rather than a page. */
const MIN_FRAME = 40;

/** Whether a frame is on show as part of the app, and lies in `within`. */
export function showsFrame(ref: Ref, within: Ref | null): boolean {
  const frame = elementOf(ref);
  const [{ width, height }, path] = [clientRect(frame), lineage(frame)];
  if (
    Math.min(width, height) < MIN_FRAME ||
    !frame.checkVisibility({ visibilityProperty: true, opacityProperty: true })
  )
    return false;
  return !path.some((at) => matches(at, OVERLAYS)) && (within === null || path.includes(elementOf(within)));
}
