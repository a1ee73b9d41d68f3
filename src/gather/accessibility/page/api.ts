import type Axe from 'axe-core';
import { OVERLAYS, pageRect, queryDeep } from '../../../browser/page/nodes.js';
import { elementOf, type Ref, refOf } from '../../../browser/page/refs.js';
import { selectorOf } from '../../../browser/page/selector.js';
import { createIdentifier } from '../../../layout/page/identity.js';
import { toBox } from '../../../util/geometry.js';
import { LOAD } from '../../../util/limits.js';

/** Too large to bundle for every look, so the section evaluates it into this world with the call to `audit`. */
declare const axe: typeof Axe;

const IMPACTS = ['critical', 'serious', 'moderate', 'minor'];

export const countElements = (): number => document.getElementsByTagName('*').length;

export const devToolPanels = (): Ref[] => queryDeep(OVERLAYS).slice(0, LOAD.targetMatches).map(refOf);

/** The rules that the page breaks, worst first, each with up to `perRule` of its elements. */
export async function audit(within: Ref | null, perRule: number) {
  const { violations } = await axe.run(
    { include: [within === null ? document.documentElement : elementOf(within)], exclude: [OVERLAYS] },
    // Preloading would make requests of its own, and frames would need a copy of axe each.
    { resultTypes: ['violations'], elementRef: true, selectors: false, preload: false, iframes: false },
  );
  const identify = createIdentifier();
  return violations

    .map(({ id, impact, help, nodes }) => {
      const listed = nodes.slice(0, perRule).flatMap(({ element, any, all, none }) => {
        if (!element) return [];
        // Of `any`, one would do. The first says what is measured, such as the colours and their ratio.
        const advice = [...any.slice(0, 1), ...all, ...none].map(({ message }) => message).join('. ');
        return {
          selector: selectorOf(element),
          ref: refOf(element),
          box: toBox(pageRect(element)),
          identity: identify(element),
          advice,
        };
      });
      return { id, impact: String(impact ?? 'minor'), help, listed, unlisted: nodes.length - listed.length };
    })
    .sort((a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact));
}
