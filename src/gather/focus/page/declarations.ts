// What the browser makes of a declaration on one element.
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import { sheetOf } from '../../../browser/page/sheets.js';
import type { Declaration } from '../../../sources/place.js';
import { BUDGET } from '../../../util/limits.js';
import { collapse, cut } from '../../../util/text.js';
import type { Reading, Writing } from '../longhands.js';
import { nearestTo } from './nearest.js';

/** A string, which is passed over, or the start of a `var()` as far as its fallback. */
const VARIABLE = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\bvar\(\s*(--(?:\\.|[^\s,)\\])+)\s*(,?)/gi;

/** Variables come in families with long common names, so only one within so many edits was meant. */
const MAX_SLIP = 3;

/** This also resolves an alias, such as `word-wrap`. */
export function longhandsOf({ name, value }: Declaration): Reading['longhands'] {
  if (name.startsWith('--') || name.toLowerCase() === 'all') return [[name, value]];
  const { style } = sheetOf('*{}').cssRules[0] as CSSStyleRule;
  style.setProperty(name, value);
  // A page in quirks mode takes values that a sheet of ours may not.
  const parses = style.length > 0;
  if (!parses) style.setProperty(name, 'initial');
  return [...style].map((longhand) => [longhand, parses ? style.getPropertyValue(longhand) : '']);
}

function closingBracket(text: string, from: number): number {
  let depth = 1;
  for (const { 0: sign, index } of text.slice(from).matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()]/g)) {
    depth += sign === '(' ? 1 : sign === ')' ? -1 : 0;
    if (!depth) return from + index;
  }
  return text.length;
}

/** `value` with its variables filled in, or the first that is missing. */
function substitute(value: string, styles: StylePropertyMapReadOnly): string | { missing: string } {
  const use = [...value.matchAll(VARIABLE)].find(([, name]) => name);
  if (!use) return value;
  const [start, name = '', hasFallback] = use;
  const end = closingBracket(value, use.index + start.length);
  // Unlike getComputedStyle, this tells an empty value from none.
  const set = styles.get(name.replace(/\\(.)/g, '$1'))?.toString();
  const filled =
    set ?? (hasFallback ? substitute(value.slice(use.index + start.length, end), styles) : { missing: name });
  if (typeof filled !== 'string') return filled;
  const rest = substitute(value.slice(end + 1), styles);
  return typeof rest === 'string' ? `${value.slice(0, use.index)} ${filled} ${rest}` : rest;
}

function read({ name, value: written }: Declaration, styles: StylePropertyMapReadOnly): Reading {
  const value = written.replace(/\/\*[^]*?\*\//g, ' ').replace(/\s*!\s*important\s*$/i, '');
  const longhands = longhandsOf({ name, value });
  // `if()` uses only the variables of the branch that it takes.
  const filled = name.startsWith('--') || /\bif\(/.test(value) ? value : substitute(value, styles);
  if (typeof filled !== 'string') {
    const variables = [...styles.keys()].filter((key) => key.startsWith('--') && key !== filled.missing);
    return { longhands, unset: { name: filled.missing, nearest: nearestTo(filled.missing, variables, MAX_SLIP) } };
  }
  if (filled === value) return { longhands };
  return CSS.supports(name, filled)
    ? { longhands: longhandsOf({ name, value: filled }) }
    : { longhands, invalid: cut(collapse(filled), BUDGET.style) };
}

export function readDeclarations(ref: Ref, declarations: Declaration[]): { readings: Reading[]; flow: Writing } {
  const element = elementOf(ref);
  const styles = Element.prototype.computedStyleMap.call(element);
  const { writingMode, direction } = getComputedStyle(element);
  return { readings: declarations.map((at) => read(at, styles)), flow: { writingMode, direction } };
}
