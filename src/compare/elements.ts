// What changed between two trees: the causes, without what they pushed aside.
import type { Ref } from '../browser/page/refs.js';
import { type Elements, isPseudo } from '../layout/elements.js';
import { type Point, ROUNDING } from '../util/geometry.js';
import { groupBy } from '../util/group-by.js';
import { ownStyleChanges, type StyleChange, type StylePair } from './styles.js';
import { type Children, isDetail, pairChildren, tagIn, toTree, type TreeNode } from './tree.js';

/** So many changes of style are listed before the other kinds. */
const LEADING_STYLES = 8;

export interface ElementChange {
  change: 'added' | 'removed' | 'moved' | 'resized' | 'text' | 'style';
  /** A removed element has only the first, and an added one only the second. */
  before?: TreeNode;
  after?: TreeNode;
  styles: StyleChange[];
  /** How far it moved within its parent. */
  by?: Point;
  /** Other elements with the very same change of style. */
  alike: TreeNode[];
}

/** What is compared, and what has been found so far. */
interface Search {
  skipped: ReadonlySet<Ref>;
  found: Pick<ElementChange, 'change' | 'before' | 'after' | 'by'>[];
  restyled: Map<TreeNode, ElementChange>;
}

const differs = (a: number, b: number) => Math.abs(a - b) > ROUNDING;

/** Nothing in it shows, as in a loading bar that has finished. */
const isFadedOut = ({ style }: TreeNode) => style?.opacity === '0';

/** A box with no area, and nothing in it that has any, comes and goes unseen. */
const hasSubstance = (node: TreeNode): boolean =>
  (node.box[2] > 0 && node.box[3] > 0) || !!node.text || node.children.some(hasSubstance);

/** Whether a box shows, apart from what it holds. */
const draws = ({ style = {} }: TreeNode) =>
  Object.entries(NO_PAINT).some(([property, none]) => (style[property] || none) !== none);
const NO_PAINT = {
  'background-color': 'rgba(0, 0, 0, 0)',
  'background-image': 'none',
  'box-shadow': 'none',
  'border-width': '0px',
};

function firstToMove(old: TreeNode, now: TreeNode, { kept }: Children, { skipped }: Search): Search['found'] {
  for (const [after, before] of kept) {
    const along = (axis: 0 | 1) => after.box[axis] - now.box[axis] - (before.box[axis] - old.box[axis]);
    const by = { x: along(0), y: along(1) };
    if (!skipped.has(after.ref) && !isFadedOut(after) && (differs(by.x, 0) || differs(by.y, 0)))
      return [{ change: 'moved', before, after, by }];
  }
  return [];
}

/** `reflowed` means that an ancestor's new width explains all geometry below it. */
function walk(before: TreeNode, after: TreeNode, reflowed: boolean, search: Search, around?: StylePair): void {
  const { skipped, found, restyled } = search;
  if (skipped.has(after.ref) || (isFadedOut(before) && isFadedOut(after))) return;
  const own = before.style && after.style && ([before.style, after.style] as const);
  const styles = own && before.styleKey !== after.styleKey ? ownStyleChanges(own, around) : [];
  if (styles.length) restyled.set(after, { change: 'style', before, after, styles, alike: [] });
  const start = found.length;
  if (before.text !== after.text) found.push({ change: 'text', before, after });
  // Its box is its element's.
  if (isPseudo(after)) return;

  const children = pairChildren(before, after);
  const { kept, added, removed, wrappers } = children;
  const widened = differs(before.box[2], after.box[2]);
  for (const gone of [...removed.filter(hasSubstance), ...wrappers.removed.filter(draws)])
    found.push({ change: 'removed', before: gone });
  for (const come of [...added.filter(hasSubstance), ...wrappers.added.filter(draws)])
    found.push({ change: 'added', after: come });
  for (const [child, earlier] of kept) walk(earlier, child, reflowed || widened, search, own ?? around);

  const isExplained = () => reflowed || found.length > start;
  if (!isExplained() && !widened) found.push(...firstToMove(before, after, children, search));
  if (!isExplained() && (widened || differs(before.box[3], after.box[3])))
    found.push({ change: 'resized', before, after });
}

/** An element that changed otherwise too has its styles told with that. One edit to many elements is one row. */
function withStyles({ found, restyled }: Search): ElementChange[] {
  const others = found.map((change) => ({
    ...change,
    styles: (change.after && restyled.get(change.after)?.styles) ?? [],
    alike: [],
  }));
  for (const { after } of found) if (after) restyled.delete(after);
  const groups = groupBy(restyled, ([node, { styles }]) => tagIn(node.name) + JSON.stringify(styles));
  const rows = [...groups.values()].map(([[, first], ...rest]) => ({ ...first, alike: rest.map(([node]) => node) }));
  // Neither kind may push all of the other out of a reply.
  return [...rows.slice(0, LEADING_STYLES), ...others, ...rows.slice(LEADING_STYLES)];
}

/** `skipped` are today's elements that are not compared, with all that they hold. */
export function compareElements(before: Elements, after: Elements, skipped: readonly Ref[] = []): ElementChange[] {
  if (before === after) return [];
  const [[old], tree] = [toTree(before), toTree(after)];
  // A baseline that starts at the body has no details either.
  const lacksDetails = tagIn(old?.name ?? '') !== tagIn(tree[0]?.name ?? '');
  if (lacksDetails) for (const node of tree) node.children = node.children.filter((child) => !isDetail(child));
  const now = tree[lacksDetails ? 1 : 0];
  const search: Search = { skipped: new Set(skipped), found: [], restyled: new Map() };
  if (old && now) walk(old, now, false, search);
  return withStyles(search);
}
