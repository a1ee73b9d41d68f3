import { foldAlike, judge } from '../findings/judge.js';
import type { Fault } from '../findings/measurements.js';
import { toBox } from '../model/geometry.js';
import { BUDGET, LOAD } from '../model/limits.js';
import type { PageApi, PageFinding } from '../model/page-api.js';
import { lineage } from './dom.js';
import { measure, type Measurement } from './measure.js';
import { elementOf, refOf } from './refs.js';
import { selectorOf } from './selector.js';

/** Some may yet be dropped, as images that the guard blocked are. */
const SPARE = 2;

let latest: Measurement | undefined;

export const measuredElements = (): Element[] => latest?.elements ?? [];

export function toFindings(faults: Fault[], { elements }: Measurement): PageFinding[] {
  return faults.slice(0, BUDGET.findings * SPARE).flatMap(({ kind, node, other, detail, blame }) => {
    const element = elements[node.index];
    const otherElement = other && elements[other.index];
    if (!element) return [];
    const selector = kind === 'missing-viewport-meta' ? 'head' : selectorOf(element);
    const finding = { kind, selector, detail, box: toBox(node.rect), other: otherElement && selectorOf(otherElement) };
    return [{ ...finding, ref: refOf(element), blame, src: kind === 'broken-image' ? node.brokenSrc : undefined }];
  });
}

export const layout: PageApi['layout'] = (mobile, within) => {
  const measurement = (latest = measure(mobile));
  const scope = within === null ? undefined : elementOf(within);
  const inScope = (index = -1) => {
    const element = measurement.elements[index];
    return !scope || (element !== undefined && lineage(element).includes(scope));
  };
  const faults = foldAlike(
    judge(measurement.page).filter(({ node, other }) => inScope(node.index) || inScope(other?.index)),
  );
  return { findings: toFindings(faults, measurement), total: faults.length, complete: measurement.complete };
};

export const snapshot: PageApi['snapshot'] = () => {
  const nodes = latest?.page.nodes ?? [];
  return {
    nodes: nodes
      .slice(0, LOAD.snapshotElements)
      .map(({ parent, name, text, rect }) => [parent?.index ?? -1, name, text.slice(0, 60), ...toBox(rect)]),
    complete: nodes.length <= LOAD.snapshotElements,
  };
};

export const selectorsAt: PageApi['selectorsAt'] = (indexes) =>
  indexes.map((index) => {
    const element = measuredElements()[index];
    return element ? selectorOf(element) : '';
  });
