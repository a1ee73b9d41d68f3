// A page's elements, between a look's form and the stored one. Pure.
import type { Ref } from '../../browser/page/refs.js';
import { withoutOrigins } from '../../compare/steady.js';
import type { ElementNode, Elements } from '../../layout/elements.js';
import type { Masker } from '../../util/mask.js';
import { memoize } from '../../util/memoize.js';
import type { Entry } from './format.js';
import { shortHash } from './key.js';

export type StoredElements = Pick<Entry, 'elements' | 'baseStyle' | 'styles'>;

/** As they may be stored: without secrets or origins, and without the text of what is `masked`. */
export function cleaned({ nodes, styleSets, ...rest }: Elements, masked: readonly Ref[], masker: Masker): Elements {
  const clean = memoize((value: string) => withoutOrigins(masker.code(value)));
  const isMasked: boolean[] = [];
  const cleanNode = (node: ElementNode, at: number) => {
    isMasked[at] = masked.includes(node.ref) || !!isMasked[node.parent];
    return {
      ...node,
      name: clean(node.name),
      text: isMasked[at] || !node.text ? '' : withoutOrigins(masker.text(node.text)),
    };
  };
  return { ...rest, nodes: nodes.map(cleanNode), styleSets: styleSets.map((set) => set.map(clean)) };
}

/** Depths and hashes rather than indexes, so that one more element is one more line. */
export function toStored({ nodes, properties, styleSets }: Elements): StoredElements {
  const all = styleSets.map((set) => properties.map((name, at): [string, string] => [name, set[at] ?? '']));
  // The body's, which most elements inherit.
  const baseStyle = Object.fromEntries(all[(nodes[1] ?? nodes[0])?.style ?? 0] ?? []);
  const own = all.map((style) => Object.fromEntries(style.filter(([name, value]) => value !== baseStyle[name])));
  const ids = own.map((style) => shortHash(JSON.stringify(style)));
  const depths: number[] = [];
  const elements = nodes.map(({ parent, name, text, box, style }, at): StoredElements['elements'][number] => {
    depths[at] = (depths[parent] ?? -1) + 1;
    return [depths[at], name, text, ...box, ids[style] ?? ''];
  });
  return { elements, baseStyle, styles: Object.fromEntries(ids.map((id, at) => [id, own[at] ?? {}])) };
}

/** Each node's ref is its index. */
export function fromStored({ elements, baseStyle, styles }: StoredElements): Elements {
  const properties = Object.keys(baseStyle);
  const ids = new Map(Object.keys(styles).map((id, at) => [id, at]));
  const latestAt: number[] = [];
  const nodes = elements.map(([depth, name, text, x, y, width, height, id], at): ElementNode => {
    latestAt[depth] = at;
    return {
      parent: latestAt[depth - 1] ?? -1,
      ref: at,
      name,
      text,
      box: [x, y, width, height],
      style: ids.get(id) ?? -1,
    };
  });
  const styleSets = Object.values(styles).map((own) => properties.map((name) => own[name] ?? baseStyle[name] ?? ''));
  return { nodes, properties, styleSets, complete: true };
}

export function shareOfTextKept(before: Elements, after: Elements): number {
  const textsOf = ({ nodes }: Elements) => new Set(nodes.flatMap(({ text }) => text || []));
  const [old, now] = [textsOf(before), textsOf(after)];
  return old.size ? [...old].filter((text) => now.has(text)).length / old.size : 1;
}
