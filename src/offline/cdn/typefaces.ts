import { createRequire } from 'node:module';

export type Generic = 'sans-serif' | 'serif' | 'monospace';

/** Lengths are in em. A width is that of an average character of English text. */
export interface Typeface {
  generic: Generic;
  width: number;
  boldWidth: number;
  ascent: number;
  descent: number;
  lineGap: number;
}

let table: Map<string, Typeface> | undefined;

/** The class and the metrics of a Google font or a common system font, from a table that the build makes. */
export function typefaceOf(family: string): Typeface | undefined {
  table ??= new Map(createRequire(import.meta.url)('#typefaces') as [string, Typeface][]);
  return table.get(family.toLowerCase().replace(/[^a-z\d]/g, ''));
}
