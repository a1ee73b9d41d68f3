// What an edit has taken from the page, among which is the cause of any finding that is new.
import type { Ref } from '../../browser/page/refs.js';
import type { ElementChange } from '../../compare/elements.js';
import type { TreeNode } from '../../compare/tree.js';
import type { Losses } from '../../diagnose/fixes/diagnose.js';
import { isPseudo } from '../../layout/elements.js';
import { CUT_MARK } from '../../util/text.js';

const MAX_LOST = 200;

const classListOf = (node?: TreeNode): string[] => node?.classes?.match(/\S+/g) ?? [];

/** `isNew` tells the findings that the earlier state lacked. */
export function lostIn(changes: readonly ElementChange[], isNew: Losses['isNew']): Losses {
  const restyled = changes.flatMap(({ before, after, styles, alike }) =>
    after && !isPseudo(after) && styles.length
      ? [after, ...alike].map((node) => ({ node, before, styles, after }))
      : [],
  );
  const lost = restyled.slice(0, MAX_LOST).map(({ node, styles }) => ({
    ref: node.ref,
    set: Object.fromEntries(
      styles.filter(({ before }) => !before.endsWith(CUT_MARK)).map(({ property, before }) => [property, before]),
    ),
  }));
  const classes = restyled.flatMap(({ node, before, after }): [Ref, string[]][] => {
    const [own, old, now] = [classListOf(node), classListOf(before), classListOf(after)];
    // Another use of the component had classes of its own, and has lost the same ones.
    const earlier = [
      ...own.filter((name) => old.includes(name) || !now.includes(name)),
      ...old.filter((name) => !now.includes(name)),
    ];
    return before?.classes === undefined ? [] : [[node.ref, earlier]];
  });
  return { lost, classes: new Map(classes), isNew };
}
