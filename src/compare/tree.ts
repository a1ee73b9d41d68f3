// A page's elements as a tree, and which of one tree's nodes are which of another's.
import type { Ref } from '../browser/page/refs.js';
import { type ElementNode, type Elements, isPseudo } from '../layout/elements.js';
import { outlastsEdits } from '../util/class-names.js';
import { groupBy } from '../util/group-by.js';
import { memoize } from '../util/memoize.js';
import { pairUp } from '../util/pair-up.js';
import { type Identified, pairElements } from './identity.js';
import type { Style } from './styles.js';

/** The start of the text in an element, and so many of its children, tell it from its siblings. */
const TELLING = { text: 120, children: 8 };
/** An element is followed into so many new boxes around it. */
const MAX_WRAPPERS = 3;

export interface TreeNode extends Identified, Omit<ElementNode, 'parent' | 'style'> {
  parent?: TreeNode;
  children: TreeNode[];
  style?: Style;
  /** Equal for equal styles. */
  styleKey?: string;
}

export const tagIn = (name: string): string => /^[^#.]*/.exec(name)?.[0] ?? '';

/** What is no box of the document: it has no part in its element's content, and an older baseline lacks it. */
export const isDetail = (node: Pick<ElementNode, 'name'>): boolean => isPseudo(node) || tagIn(node.name) === 'text';

/** What identifies an element among its siblings. */
function lastingPartsOf(name: string) {
  // A class may hold a # too, as Tailwind's `text-[#333]` does.
  const [start = '', ...classes] = name.split('.');
  const [tag = '', id] = start.split('#');
  const label = id && outlastsEdits(id) ? `#${id}` : undefined;
  const lasting = [tag, ...classes.filter(outlastsEdits)].join('.');
  return { label, name: lasting, place: tag };
}

/** The nodes in document order, the root first. */
export function toTree({ nodes, properties, styleSets }: Elements): TreeNode[] {
  const styles = styleSets.map((set) => Object.fromEntries(properties.map((name, at) => [name, set[at] ?? ''])));
  const keys = styleSets.map((set) => set.join('\n'));
  const lasting = memoize(lastingPartsOf);
  const tree: TreeNode[] = [];
  for (const { parent, ref, name, classes, text, box, style, isInFlux } of nodes) {
    const node: TreeNode = {
      ref,
      name,
      classes,
      text,
      box,
      element: { ...lasting(name), content: '', twin: [0, 1] },
      // The row that it is on tells a changed element from another one.
      source: `y ${box[1]}`,
      parent: tree[parent],
      children: [],
      // Its values are neither those that it had nor those that it will have.
      style: isInFlux ? undefined : styles[style],
      styleKey: keys[style],
    };
    node.parent?.children.push(node);
    tree.push(node);
  }
  for (const { text, children, element } of tree.toReversed()) {
    const telling = children.filter((child) => !isDetail(child)).slice(0, TELLING.children);
    element.content = (text + telling.map((child) => child.element.content).join('')).slice(0, TELLING.text);
  }
  return tree;
}

const exactKey = ({ element: { label, name, content }, text }: TreeNode) => `${label} ${name} ${text} ${content}`;

const shapeKey = ({ element: { label, place, content }, text, children }: TreeNode) =>
  `${label} ${place} ${text} ${content} ${children.length}`;

/** The share of their classes that both have. */
function sharedClasses(a: TreeNode, b: TreeNode): number {
  const [own = [], other = []] = [a, b].map(({ element }) => element.name.split('.').slice(1));
  return own.filter((name) => other.includes(name)).length / (new Set([...own, ...other]).size || 1);
}

/** How sure it is, from 0 to 1, that a node is one of `sought`. The edit that wraps an element may also change its classes. */
function likenessTo(sought: TreeNode[]): (node: TreeNode) => number {
  const telling = sought.filter(({ element }) => element.content || element.label);
  const [exact, byShape] = [new Set(telling.map(exactKey)), groupBy(telling, shapeKey)];
  return (node) => {
    const [alike] = byShape.get(shapeKey(node)) ?? [];
    return exact.has(exactKey(node)) ? 1 : alike ? sharedClasses(node, alike) : 0;
  };
}

/** `nodes`, with each that only holds what is sought replaced by what it holds. */
function unwrapped(
  nodes: TreeNode[],
  likeness: (node: TreeNode) => number,
  wrappers: TreeNode[],
  depth = MAX_WRAPPERS,
): TreeNode[] {
  const holdsLiker = (node: TreeNode, than: number, levels: number): boolean =>
    levels > 0 && node.children.some((child) => likeness(child) > than || holdsLiker(child, than, levels - 1));
  return nodes.flatMap((node) => {
    if (node.text || !holdsLiker(node, likeness(node), depth)) return node;
    wrappers.push(node);
    return unwrapped(node.children, likeness, wrappers, depth - 1);
  });
}

export interface Children {
  /** With what each was before, in today's order. */
  kept: Map<TreeNode, TreeNode>;
  added: TreeNode[];
  removed: TreeNode[];
  /** Boxes that came or went around children that stayed. */
  wrappers: { added: TreeNode[]; removed: TreeNode[] };
}

/** How many of `anchors` come before each child, and before all that it holds. */
function gapsIn({ children }: TreeNode, anchors: ReadonlySet<TreeNode>): (node?: TreeNode) => number {
  let passed = 0;
  const gaps = new Map(
    children.map((child) => [child, anchors.has(child) && child.element.content ? passed++ : passed]),
  );
  const gapOf = (node?: TreeNode): number => (node ? (gaps.get(node) ?? gapOf(node.parent)) : 0);
  return gapOf;
}

export function pairChildren(old: TreeNode, now: TreeNode): Children {
  const exact = pairUp(old.children, now.children, [exactKey]);
  const taken = new Set(exact.values());
  const [lost, come] = [old.children.filter((at) => !taken.has(at)), now.children.filter((at) => !exact.has(at))];
  const wrappers: Children['wrappers'] = { added: [], removed: [] };
  const after = unwrapped(come, likenessTo(lost), wrappers.added);
  const before = unwrapped(lost, likenessTo(after), wrappers.removed);
  const [gapWas, gapIs] = [gapsIn(old, taken), gapsIn(now, new Set(exact.keys()))];
  // An item that has left one end of a list is not the one that has come at the other, with new words.
  const isSame = ([node, was]: [TreeNode, TreeNode]) =>
    gapIs(node) === gapWas(was) || !!node.element.label || node.element.content === was.element.content;
  const pairs = new Map([...pairElements(before, after)].filter(isSame));
  const paired = new Set(pairs.values());
  const order = new Map(now.children.map((child, at) => [child, at]));
  const placeOf = (node?: TreeNode): number => (node ? (order.get(node) ?? placeOf(node.parent)) : 0);
  return {
    kept: new Map([...exact, ...pairs].sort(([a], [b]) => placeOf(a) - placeOf(b))),
    added: after.filter((at) => !pairs.has(at)),
    removed: before.filter((at) => !paired.has(at)),
    wrappers,
  };
}

/** Nearest first. */
export const ancestorsOf = ({ parent }: TreeNode): TreeNode[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

export const subtreeOf = (node: TreeNode): TreeNode[] => [node, ...node.children.flatMap(subtreeOf)];

export const withAllInside = (node: TreeNode): Ref[] => subtreeOf(node).map(({ ref }) => ref);
