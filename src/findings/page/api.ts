import { elementOf, type Ref, refOf } from '../../browser/tab/page/refs.js';
import { clientRect, lineage, matches, OVERLAYS } from '../../dom/page/nodes.js';
import { toBox } from '../../util/geometry.js';
import { LOAD } from '../../util/limits.js';
import { cut } from '../../util/text.js';
import type { Layout, Snapshot, SnapshotNode } from '../finding.js';
import { judgeAnew } from './judged.js';
import type { Measured } from '../measurements.js';
import { type Device, type Measurement } from './measure.js';
import { toFindings } from './to-findings.js';

/** Enough of an element's text to see it change. */
const SNAPSHOT_TEXT = 72;

function snapshotOf({ page: { nodes }, elements }: Measurement): Snapshot {
  const toNode = ({ index, parent, name, text, rect }: Measured): SnapshotNode[] => {
    const element = elements[index];
    return element ? [[parent?.index ?? -1, refOf(element), name, cut(text, SNAPSHOT_TEXT), ...toBox(rect)]] : [];
  };
  return {
    nodes: nodes.slice(0, LOAD.snapshotElements).flatMap(toNode),
    complete: nodes.length <= LOAD.snapshotElements,
  };
}

/** Measures this frame and judges it. With `within`, only the findings that touch that element are given. */
export function readLayout(device: Device, within: Ref | null): Layout {
  const measurement = judgeAnew(device);

  const scope = within === null ? undefined : elementOf(within);
  const inScope = (node?: Measured) => {
    const element = node && measurement.elements[node.index];
    return !scope || (element !== undefined && lineage(element).includes(scope));
  };
  const verdicts = measurement.verdicts.filter(({ node, other }) => inScope(node) || inScope(other));
  return {
    findings: toFindings(verdicts, measurement, LOAD.shortSelectors),
    snapshot: snapshotOf(measurement),
    measuredInMs: measurement.ms,
    complete: measurement.complete,
  };
}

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
