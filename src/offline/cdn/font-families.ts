// Reads what a Google Fonts URL asks for, in either of its two syntaxes. Pure.

export interface Family {
  name: string;
  faces: { weight: number; italic: boolean }[];
  /** The axes other than weight and italic, each with its first value or range. */
  axes: Record<string, string>;
  /** It takes a variable font. */
  variable: boolean;
}

const NAME = /^[a-z\d][a-z\d ]{0,60}$/i;
const MAX_FAMILIES = 30;
const MAX_FACES = 40;
const REGULAR = 400;
const BOLD = 700;

export const isIconFamily = (name: string): boolean => /^Material (Icons|Symbols)\b/.test(name);

/** `ital,wght@0,400;1,100..900` */
function byAxes(name: string, tags: string[], tuples: string[]): Family {
  const valuesOf = (tuple = '') => new Map(tuple.split(',').map((value, at) => [tags[at] ?? '', value]));
  const faces = tuples.map(valuesOf).map((values) => ({
    weight: parseInt(values.get('wght') ?? '') || REGULAR,
    italic: values.get('ital') === '1',
  }));
  const others = [...valuesOf(tuples[0])].filter(
    ([tag, value]) => /^(?!ital|wght)[a-z]{4}$/i.test(tag) && /^[\d.-]+$/.test(value),
  );
  const variable =
    others.length > 0 || tuples.some((tuple) => tuple.includes('..')) || faces.some(({ weight }) => weight % 100);
  return { name, faces, axes: Object.fromEntries(others), variable };
}

/** `300,400i,bolditalic` */
function byStyles(name: string, styles: string[]): Family {
  const faces = styles.map((style) => ({
    weight: parseInt(style) || (style.startsWith('b') ? BOLD : REGULAR),
    italic: /i(talic)?$/.test(style),
  }));
  return { name, faces, axes: {}, variable: false };
}

export function familiesAskedIn({ searchParams }: URL): Family[] {
  const entries = searchParams.getAll('family').flatMap((value) => value.split('|'));
  return entries.slice(0, MAX_FAMILIES).flatMap((entry) => {
    const [name = '', styles = ''] = entry.split(':').map((part) => part.trim());
    const [tags = '', tuples] = styles.split('@');
    if (!NAME.test(name)) return [];
    return tuples === undefined
      ? byStyles(name, styles.split(',', MAX_FACES))
      : byAxes(name, tags.split(','), tuples.split(';', MAX_FACES));
  });
}
