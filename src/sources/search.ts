// Finds a line in source text. Each search answers only when exactly one place fits: a wrong line is worse than none.
import type { Identity } from '../model/page-api.js';
import { escapeRegExp } from '../model/text.js';

export interface Position {
  line: number;
  column: number;
}

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

function positionAt(text: string, offset: number): Position {
  const before = text.slice(0, offset).split('\n');
  return { line: before.length, column: (before.at(-1)?.length ?? 0) + 1 };
}

const only = <T>(list: T[]): T | undefined => (list.length === 1 ? list[0] : undefined);
const blank = (text: string) => text.replace(/[^\n]/g, ' ');

/** Where line number `line` of `served` stands in `source`, which may have lines added or removed. */
export function findSameLine(source: string, served: string, line: number): number | undefined {
  const servedLines = linesOf(served.replace(/^\ufeff/, ''));
  const wanted = servedLines[line - 1];
  if (!wanted?.trim()) return undefined;
  const places = (lines: string[]) => lines.flatMap((text, at) => (text === wanted ? [at + 1] : []));
  const [inSource, inServed] = [places(linesOf(source)), places(servedLines)];
  return inSource.length === inServed.length ? inSource[inServed.indexOf(line)] : undefined;
}

/** The opening tag of an element in HTML, a Vue template or JSX. */
export function findTag(source: string, { tag, attributes }: Identity): Position | undefined {
  const text = source.replace(/<!--[^]*?(-->|$)/g, blank);
  const pattern = new RegExp(`<${escapeRegExp(tag)}(?=[\\s/>])(?:"[^"]*"|'[^']*'|[^>"']){0,2000}`, 'gi');
  const classes = attributes.class?.split(/\s+/) ?? [];
  const candidates = [...text.matchAll(pattern)].flatMap((match) => {
    const written = [...match[0].matchAll(/\s(id|class|className|name|alt|data-test[\w-]*)=(["'])(.*?)\2/gs)];
    const agrees = written.every(([, name = '', , value = '']) =>
      name.startsWith('class')
        ? value.split(/\s+/).every((token) => !token || classes.includes(token))
        : attributes[name] === value,
    );
    const isComputed = /\s(:|v-bind:)(id|class)=|\s(id|class|className)=\{|\sv-bind=|\{\.\.\./.test(match[0]);
    const weight = written.reduce((sum, [, , , value = '']) => sum + value.length, 0);
    return agrees ? [{ offset: match.index, weight, isComputed }] : [];
  });
  const most = Math.max(0, ...candidates.map(({ weight }) => weight));
  // A bare tag that fits says little when the element has a class or an id that the tag does not give it.
  const named = Boolean(attributes.id || attributes.class);
  const best = only(
    candidates.filter(({ weight, isComputed }) => isComputed || (weight === most && (most > 0 || !named))),
  );
  return best && positionAt(text, best.offset);
}

/** A selector as its author wrote it, without what Vue, Svelte and CSS modules add. */
export function unscope(selector: string): string {
  return selector
    .replace(/\[data-v-\w+\]|:where\(\.(svelte|s)-[\w-]+\)|\.svelte-\w+/g, '')
    .replace(/\._([\w-]+?)_[a-z\d]{5}_\d+/g, '.$1')
    .replace(/\.[\w-]+-module__[\w-]{6}__([\w-]+)/g, '.$1');
}

/** The line of the rule with this selector that declares `property`. */
export function findRule(source: string, selector: string, property: string, value: string): number | undefined {
  const text = source.replace(/\/\*[^]*?(\*\/|$)/g, blank);
  const rulesFor = (wanted: string) => {
    const tokens = wanted
      .split(/\s*([>+~])\s*|\s+/)
      .filter(Boolean)
      .map(escapeRegExp);
    const pattern = new RegExp(`(?<=(?:^|[{};,]|<style[^>]{0,80}>)\\s{0,200})${tokens.join('\\s*')}(?=\\s*[,{])`, 'g');
    const declares = new RegExp(`[{;\\s]${escapeRegExp(property)}\\s*:([^;}]*)`);
    return [...text.matchAll(pattern)].flatMap(({ index }) => {
      const open = text.indexOf('{', index);
      const written = declares.exec(/^\{[^{}]*/.exec(text.slice(open, open + 5000))?.[0] ?? '')?.[1];
      return written === undefined ? [] : [{ index, same: written.replace(/\s/g, '') === value.replace(/\s/g, '') }];
    });
  };
  const whole = rulesFor(selector);
  // Under a preprocessor's nesting, only the last part of the selector is written at the rule.
  const nested = () => rulesFor(selector.split(/[\s>+~]+/).at(-1) ?? selector).filter(({ same }) => same);
  const rule = whole.length ? (only(whole) ?? only(whole.filter(({ same }) => same))) : only(nested());
  return rule && positionAt(text, rule.index).line;
}
