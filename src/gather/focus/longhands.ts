// A logical property and its physical twin are one property to the cascade.
import type { Declared } from '../../sources/cascade.js';

export interface Writing {
  writingMode: string;
  direction: string;
}

/** A declaration as the page reads it on the element. */
export interface Reading {
  /** With their values, which are '' where a shorthand holds a variable. */
  longhands: [name: string, value: string][];
  /** A variable that it needs and that has no value, with the nearest that has one. */
  unset?: { name: string; nearest?: string };
  /** What its variables make of it, if that is no value of the property. */
  invalid?: string;
}

export interface Longhand extends Declared, Omit<Reading, 'longhands'> {
  /** By physical longhand. */
  values: Map<string, string>;
}

function sidesOf({ writingMode, direction }: Writing): Record<string, string> {
  const isAcross = writingMode === 'horizontal-tb';
  const block = isAcross ? ['top', 'bottom'] : writingMode.endsWith('rl') ? ['right', 'left'] : ['left', 'right'];
  const inline = isAcross ? ['left', 'right'] : ['top', 'bottom'];
  if ((direction === 'rtl') !== (writingMode === 'sideways-lr')) inline.reverse();
  const names = ['block-start', 'block-end', 'inline-start', 'inline-end'];
  return Object.fromEntries([...block, ...inline].map((side, at) => [names[at] ?? '', side]));
}

export function physical(name: string, flow: Writing): string {
  if (name.startsWith('--')) return name;
  const sides = sidesOf(flow);
  const isWide = (axis: string) => (axis === 'inline') === (flow.writingMode === 'horizontal-tb');
  return name
    .replace(/(block|inline)-(start|end)/, (side) => sides[side] ?? side)
    .replace(/^inset-(?=top|right|bottom|left)/, '')
    .replace(/(block|inline)-size$/, (_, axis: string) => (isWide(axis) ? 'width' : 'height'))
    .replace(/(?<=^overflow-|^overscroll-behavior-)(block|inline)$/, (axis) => (isWide(axis) ? 'x' : 'y'))
    .replace(/(?<=^border-)(start|end)-(start|end)(?=-radius)/, (_, block: string, inline: string) => {
      const corner = [sides[`block-${block}`], sides[`inline-${inline}`]];
      return (isWide('inline') ? corner : corner.reverse()).join('-');
    });
}

/** Each declaration with the physical longhands that it sets. */
export function toEntries(declared: readonly Declared[], readings: readonly Reading[], flow: Writing): Longhand[] {
  const entries = declared.map((at, index): Longhand => {
    const { longhands = [], ...rest } = (at.longhands.length ? readings[index] : undefined) ?? {};
    const values = new Map(longhands.map(([name, value]) => [physical(name, flow), value]));
    return { ...at, ...rest, values, longhands: [...values.keys()] };
  });
  const reset = entries.flatMap(({ longhands }) => longhands).filter((at) => !/^(--|direction|unicode-bidi)/.test(at));
  return entries.map((at) => (at.longhands.includes('all') ? { ...at, longhands: [...new Set(reset)] } : at));
}
