// What an edit has taken from the page, among which is the cause of any finding that is new.
import type { Ref } from '../../browser/page/refs.js';
import type { ElementChange } from '../../compare/elements.js';
import type { TreeNode } from '../../compare/tree.js';
import type { Losses } from '../../diagnose/fixes/cases.js';
import type { Lost } from '../../diagnose/fixes/diagnosis.js';
import { isPseudo } from '../../layout/elements.js';
import type { Box } from '../../util/geometry.js';
import { groupBy } from '../../util/group-by.js';
import { CUT_MARK } from '../../util/text.js';

const MAX_LOSSES = 400;

/** One declaration that an element had. */
export interface Loss {
  node: TreeNode;
  property: string;
  /** Nothing for an element that is gone. */
  value?: string;
  /** The classes that came or went. */
  classes: string[];
  box?: Box;
}

export const wordsOf = (text = ''): string[] => text.match(/(?:\[[^\s\]]*\]|[^\s"'`<>])+/g) ?? [];
export const eitherOf = (a: string[], b: string[]): string[] => [
  ...a.filter((at) => !b.includes(at)),
  ...b.filter((at) => !a.includes(at)),
];

export function lossesIn(changes: readonly ElementChange[]): Loss[] {
  const losses = changes.flatMap(({ before, after, styles, alike }): Loss | Loss[] => {
    const lone = !before || !after ? (before ?? after) : undefined;
    if (lone) return { node: lone, property: 'display', value: lone === after ? 'none' : undefined, classes: [] };
    const classes = eitherOf(wordsOf(before?.classes), wordsOf(after?.classes));
    // It is not read of a box that shows its overflow, so no change tells of it.
    const hadEllipsis = before?.style?.['text-overflow'] === 'ellipsis' && !after?.style?.['text-overflow'];
    const lost = hadEllipsis ? [...styles, { property: 'text-overflow', before: 'ellipsis' }] : styles;
    return [after ?? [], alike].flat().flatMap((node) => {
      const box = node === after ? before?.box : undefined;
      return lost.map(({ property, before: value }) => ({ node, property, value, classes, box }));
    });
  });
  return losses.slice(0, MAX_LOSSES);
}

/** Those that a trial can give back. */
export function byElement(losses: readonly Loss[]): Lost[] {
  const whole = losses.filter(({ node, value }) => !isPseudo(node) && value?.endsWith(CUT_MARK) === false);
  return [...groupBy(whole, ({ node }) => node.ref)].map(([ref, own]) => ({
    ref,
    box: own[0].box,
    set: Object.fromEntries(own.map(({ property, value = '' }) => [property, value])),
  }));
}

/** `isNew` tells the findings that the earlier state lacked. */
export function lostIn(changes: readonly ElementChange[], isNew: Losses['isNew']): Losses {
  const losses = lossesIn(changes.filter(({ before, after }) => before && after));
  // Another use of a component had classes of its own, and has lost the same ones.
  const earlier = losses.map(({ node, classes }): [Ref, string[]] => [
    node.ref,
    eitherOf(wordsOf(node.classes), classes),
  ]);
  return { lost: byElement(losses), classes: new Map(earlier), isNew };
}
