// A page's elements, between a look's form and the stored one. Pure.
import type { Ref } from '../browser/tab/page/refs.js';
import type { SnapshotNode } from '../findings/finding.js';
import { type StyleSnapshot, stylesOf } from '../sections/changes/styles.js';
import type { Masker } from '../util/mask.js';
import { memoize } from '../util/memoize.js';
import type { Entry } from './format.js';
import { shortHash } from './key.js';
import { withoutOrigins } from './steady.js';

export type Elements = Pick<Entry, 'elements' | 'baseStyle' | 'styles'>;

/** Depths and hashes rather than indexes, so that one more element is one more line. What is `masked` keeps no text. */
export function toStored(nodes: readonly SnapshotNode[], read: StyleSnapshot, masked: Ref[], masker: Masker): Elements {
  const clean = memoize((value: string) => withoutOrigins(masker.code(value)));
  const all = stylesOf({ ...read, sets: read.sets.map((set) => set.map(clean)) });
  const baseStyle = { ...all[0] };
  const styles: Elements['styles'] = {};
  const idOf = memoize((style: (typeof all)[number]) => {
    if (!style) return '';
    const own = Object.fromEntries(Object.entries(style).filter(([name, value]) => value !== baseStyle[name]));
    const id = shortHash(JSON.stringify(own));
    styles[id] = own;
    return id;
  });
  const roots = new Set(masked);
  const lineage: { depth: number; isMasked: boolean }[] = [];
  const elements = nodes.map(([parent, ref, name, text, ...box], at): Elements['elements'][number] => {
    const depth = (lineage[parent]?.depth ?? -1) + 1;
    const isMasked = roots.has(ref) || !!lineage[parent]?.isMasked;
    lineage.push({ depth, isMasked });
    return [depth, clean(name), isMasked || !text ? '' : withoutOrigins(masker.text(text)), ...box, idOf(all[at])];
  });
  return { elements, baseStyle, styles };
}

/** Each node's ref is its index. */
export function fromStored({ elements, baseStyle, styles }: Elements): {
  nodes: SnapshotNode[];
  styles: StyleSnapshot;
} {
  const latestAt: number[] = [];
  const nodes = elements.map(([depth, name, text, x, y, width, height], at): SnapshotNode => {
    latestAt[depth] = at;
    return [latestAt[depth - 1] ?? -1, at, name, text, x, y, width, height];
  });
  const properties = Object.keys(baseStyle);
  const ids = new Map(Object.keys(styles).map((id, at) => [id, at]));
  const sets = Object.values(styles).map((own) => properties.map((name) => own[name] ?? baseStyle[name] ?? ''));
  return { nodes, styles: { properties, sets, setOf: elements.map((element) => ids.get(element[7]) ?? -1) } };
}

export function shareOfTextKept(before: Elements, after: Elements): number {
  const textsOf = ({ elements }: Elements) => new Set(elements.flatMap(([, , text]) => text || []));
  const [old, now] = [textsOf(before), textsOf(after)];
  return old.size ? [...old].filter((text) => now.has(text)).length / old.size : 1;
}
