// The changes that a rule proposes for a fault. None is reported before it has been tried.
import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain } from '../../layout/tree.js';
import { isInherited } from '../../util/inherited.js';

export type Declarations = Record<string, string>;

export interface Remedy {
  node: Measured;
  set: Declarations;
  /** It is for every element of the page, as a reset is. `node` is then the body. */
  everywhere?: boolean;
  /** Further elements that need the same declarations. */
  also?: Measured[];
  /** It works only with other declarations on other elements. */
  needs?: Remedy;
  /** The declaration at fault. One that `set` does not replace is confirmed by a trial of its own. */
  blames?: { node: Measured; property: string };
  /** What `node` lacks, as the rest of a sentence that starts with its selector. */
  because?: string;
  /** It lays a whole box out anew. If that leaves the page much less cramped, it is the cause, whatever else works. */
  reflows?: boolean;
  /** It puts back what an earlier look had. */
  isUndo?: boolean;
  /** Its value is one that the page happens to have now, which nobody would commit. */
  isMeasured?: boolean;
  /** The project's class for the colour that it sets, where that is known. */
  className?: string;
  /** It only tells the cause: nobody would want the page left like this. */
  onlyToConfirm?: boolean;
}

/** The value with which each property does nothing. */
export const NEUTRAL: Declarations = {
  ...Object.fromEntries(
    'width height top right bottom left flex-basis z-index grid-column'.split(' ').map((name) => [name, 'auto']),
  ),
  ...Object.fromEntries(
    'max-width max-height transform translate rotate scale perspective filter backdrop-filter contain'
      .split(' ')
      .map((name) => [name, 'none']),
  ),
  ...Object.fromEntries(
    'min-width min-height margin-top margin-right margin-bottom margin-left padding-left padding-right'
      .split(' ')
      .map((name) => [name, '0']),
  ),
  'will-change': 'auto',
  'content-visibility': 'visible',
  'flex-shrink': '1',
  'white-space': 'normal',
  position: 'static',
  overflow: 'visible',
};

/** For each property that names a side, the one that is on that side in a page that runs left to right. */
export const LOGICAL: Partial<Declarations> = {
  left: 'inset-inline-start',
  right: 'inset-inline-end',
  'margin-left': 'margin-inline-start',
  'margin-right': 'margin-inline-end',
  'padding-left': 'padding-inline-start',
  'padding-right': 'padding-inline-end',
};

export const isLogical = (property: string): boolean => Object.values(LOGICAL).includes(property);

/** These give a column its share of a row. */
export const SHARES = ['width', 'max-width', 'flex-basis'];

/** A cause further above its symptom than this many levels is seldom found by trying. */
const REACH = 10;
const MAX_INSIDE = 300;

/** The element on which an inherited value was set. */
export function originOf(node: Measured, property: string): Measured {
  const value = node.live.css(property);
  let origin = node;
  while (isInherited(property) && origin.parent?.live.css(property) === value) origin = origin.parent;
  return origin;
}

export function isSet(node: Measured, property: string): boolean {
  const value = node.live.css(property);
  return value !== 'auto' && value.replace(/^0px$/, '0') !== NEUTRAL[property];
}

export const nodesOf = ({ node, also = [] }: Remedy): Measured[] => [node, ...also];

/** Gives a declaration another value. */
export const replace = (node: Measured, property: string, value: string, more: Declarations = {}): Remedy => ({
  node,
  set: { [property]: value, ...more },
  blames: { node, property },
});

/** Turns off, one at a time, those of `properties` that do something. */
export const undo = (node: Measured, ...properties: string[]): Remedy[] =>
  properties.flatMap((property) => {
    const value = NEUTRAL[property];
    return value && isSet(node, property) ? replace(originOf(node, property), property, value) : [];
  });

export const add = (node: Measured, set: Declarations, because: string): Remedy => ({ node, set, because });

export const onlyToConfirm = (remedies: Remedy[]): Remedy[] =>
  remedies.map((remedy) => ({ ...remedy, onlyToConfirm: true }));

/** These elements and their nearer ancestors, nearest first, each once. */
export function upFrom(...nodes: (Measured | undefined)[]): Measured[] {
  const chains = nodes.map((node) => (node ? chain(node) : []));
  const levels = Array.from({ length: REACH }, (_, level) => chains.flatMap((path) => path[level] ?? []));
  return [...new Set(levels.flat())];
}

/** An element and the first of its descendants. */
export const inside = ({ nodes }: MeasuredPage, { index, end }: Measured): Measured[] =>
  nodes.slice(index, Math.min(end, index + MAX_INSIDE));

export const wholePx = (length: number): string => `${Math.ceil(length)}px`;

/** A table, a code sample or a formula, which has no way to fit but to scroll. */
export const isRigid = ({ tag, name }: Measured): boolean =>
  /^(table|pre|math|mjx-container)$/.test(tag) || name.includes('.katex-display');

/** A `pre` with no `code` in it may hold a message, whose lines may wrap. Pygments writes none, and names the box around. */
export const isCodeSample = ({ tag, children, parent }: Measured): boolean =>
  tag === 'pre' && (children.some((at) => at.tag === 'code') || /\.highlight\b/.test(parent?.name ?? ''));
