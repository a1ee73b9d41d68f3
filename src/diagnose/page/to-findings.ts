import { attribute } from '../../browser/page/nodes.js';
import { refOf } from '../../browser/page/refs.js';
import { selectorOf } from '../../browser/page/selector.js';
import { createIdentifier } from '../../layout/page/identity.js';
import type { Measurement } from '../../layout/page/measure.js';
import { toBox } from '../../util/geometry.js';
import { groupBy } from '../../util/group-by.js';
import { BUDGET, LOAD } from '../../util/limits.js';
import { collapse } from '../../util/text.js';
import { identityInDocument, type PageFinding } from '../finding.js';
import { likenessOf, type Verdict } from '../judge.js';
import { isShutOut } from '../layers.js';
import { ruleOf } from '../rules/index.js';

/** Longer than a reply shows, so that a secret in it is masked before it is cut. A field's value is not among it. */
export const shownText = (element: Element) =>
  collapse(
    (element instanceof HTMLSelectElement && element.selectedOptions[0]?.label.slice(0, LOAD.rawText)) ||
      (element instanceof HTMLElement && element.innerText.slice(0, LOAD.rawText)) ||
      attribute(element, 'aria-label') ||
      attribute(element, 'alt') ||
      '',
  ) || undefined;

/** The size of a plain spill or cut at the side is in px too. */
const stepOf = ({ step, size, onlyIfPassing, direction, cutAtSide }: Omit<Verdict, 'node'>) =>
  step ?? (!onlyIfPassing && (direction === 'sideways' || cutAtSide) ? size : undefined);

/**
 * A short selector costs a search of the page, so only `shortSelectors` of the findings get one: first those that a
 * reply could show, and none whose identity is `known`. The rest are named by their place in the tree.
 */
export function toFindings(
  verdicts: Verdict[],
  { elements, page }: Measurement,
  shortSelectors: number,
  known = new Set<string>(),
): PageFinding[] {
  const identify = createIdentifier();
  const found = verdicts.flatMap(({ node, other, ...verdict }) => {
    const element = elements[node.index];
    if (!element) return [];
    return {
      ...verdict,
      element,
      partner: other && elements[other.index],
      box: toBox(node.rect),
      likeness: likenessOf({ kind: verdict.kind, node }),
      isBehindModal: (node.parent && other?.live.popup !== 'dialog' && isShutOut(page, node)) || undefined,
      identity: identify(element),
    };
  });
  const wanting = found.filter((finding) => !known.has(identityInDocument(finding)));
  const unfolded = [...groupBy(wanting, ({ likeness }) => likeness).values()].flatMap((group) =>
    group.slice(0, BUDGET.alike),
  );
  const named = new Set([...new Set([...unfolded, ...wanting])].slice(0, shortSelectors));
  return found.map((finding) => {
    const { kind, element, partner, detail, box, identity, likeness, resource, patch, cause, onlyIfPassing } = finding;
    const name = (at: Element) => (named.has(finding) ? selectorOf(at) : identify(at).place);
    const [selector, other] = [ruleOf(kind).selector ?? name(element), partner && name(partner)];
    return {
      kind,
      selector,
      detail,
      box,
      text: named.has(finding) && !ruleOf(kind).selector ? shownText(element) : undefined,
      other,
      ref: refOf(element),
      otherRef: partner && refOf(partner),
      needsSameWidth: finding.needsSameWidth,
      isMild: finding.isMild,
      isSlight: finding.isSlight,
      askedBy: finding.askedBy,
      step: stepOf(finding),
      sign: finding.sign,
      edition: finding.edition,
      identity,
      likeness,
      isBehindModal: finding.isBehindModal,
      ...{ resource, patch, cause, onlyIfPassing },
    };
  });
}
