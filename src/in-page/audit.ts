import type Axe from 'axe-core';
import { BUDGET } from '../model/limits.js';
import type { PageApi } from '../model/page-api.js';
import { OVERLAYS } from './dom.js';
import { elementOf, refOf } from './refs.js';
import { selectorOf } from './selector.js';

/** Evaluated into this world beforehand. */
declare const axe: typeof Axe;

const IMPACTS = ['critical', 'serious', 'moderate', 'minor'];

export const audit: PageApi['audit'] = async (within) => {
  const { violations } = await axe.run(
    { include: [within === null ? document.documentElement : elementOf(within)], exclude: [OVERLAYS] },
    // Preloading would make requests of its own, and frames would need a copy of axe each.
    { resultTypes: ['violations'], elementRef: true, selectors: false, preload: false, iframes: false },
  );
  return violations
    .map(({ id, impact, help, nodes }) => ({ id, impact: impact ?? 'minor', help, nodes }))
    .sort((a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact))
    .map(({ nodes, ...violation }) => {
      const elements = nodes.slice(0, BUDGET.violationSelectors).flatMap(({ element }) => element ?? []);
      return { ...violation, selectors: elements.map(selectorOf), refs: elements.map(refOf), total: nodes.length };
    });
};
