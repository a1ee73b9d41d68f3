import { extname } from 'node:path';
import { type AtRule, type ChildNode, type Container, list, type Root, type Rule } from 'postcss';
import less from 'postcss-less';
import parseLeniently from 'postcss-safe-parser';
import { parse as parseScss } from 'postcss-scss';
import { linesOf } from '../search.js';
import { parseMarkup } from './markup.js';
import { oncePerText } from './once.js';

export interface WrittenRule {
  /** `full` has what a nested selector comes to. */
  selectors: { text: string; line: number; full: string[] }[];
  /** `range` counts characters from the start of the file. */
  declarations: { name: string; value: string; range?: [start: number, end: number] }[];
  range?: [start: number, end: number];
  /** Of the heads of the at-rules that it stands in. */
  conditions: [start: number, end: number][];
  /** Its last `@apply`, `@include` or UnoCSS's `--at-apply`, which may declare anything. */
  mixin?: [start: number, end: number];
}

export interface Stylesheet {
  rules: WrittenRule[];
  /** As written, without URLs and built-in modules. */
  imports: string[];
  hasOutsideRules: boolean;
}

/** postcss-less takes quadratic time, half a minute for 1 MB. A longer file is mostly plain CSS, which the others read. */
const MAX_LESS_CHARS = 100_000;

function parse(text: string, lang: string): Root {
  // Otherwise PostCSS reads whatever file a sourceMappingURL comment names.
  const options = { map: false };
  const isLess = lang === 'less' && text.length <= MAX_LESS_CHARS;
  try {
    return (isLess ? less.parse(text, options) : parseScss(text, options)) as Root;
  } catch {
    // A browser reads on past a mistake. Stylus with no braces is no mistake, and would only be misread.
    return parseLeniently(/^styl/.test(lang) ? '' : text, options) as Root;
  }
}

const LITERAL_OR_COMMENT = /(\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\/\*[^]*?\*\/|\/\/.*/g;
const SCOPE_ESCAPE = /:(deep|global|slotted)\(((?:[^()]|\([^()]*\)){0,200})\)/g;

/** Lists within lists multiply, and so does `&&`. */
const MAX_NESTED = 50;
const MAX_SELECTOR = 500;

/** A selector as Sass and Less write it out, which may join it to its parent's as in `&-title`. */
function writtenOut(selector: string, { parent }: Rule | Container): string[] {
  if (!parent || parent.type === 'root') return [selector];
  if (parent.type !== 'rule') return writtenOut(selector, parent as Container);
  const nested = (outer: string) => (selector.includes('&') ? selector.split('&').join(outer) : `${outer} ${selector}`);
  const outers = fullSelectors.get(parent as Rule) ?? [];
  return outers.map(nested);
}

/** Filled in as a sheet is walked, parents first. */
const fullSelectors = new WeakMap<Rule, string[]>();

/** PostCSS gives the line of a selector list, but not of each selector in it. */
function selectorsOf(rule: Rule, linesAbove: number): WrittenRule['selectors'] {
  const written = (rule.raws.selector?.raw ?? rule.selector)
    .replace(LITERAL_OR_COMMENT, (match, literal?: string) => literal ?? match.replace(/[^\n]/g, ''))
    .replace(SCOPE_ESCAPE, (_, name: string, inner: string) => (name === 'deep' ? ` ${inner}` : inner));
  let line = linesAbove + (rule.source?.start?.line ?? 1);
  let rest = written;
  return list.comma(written).map((text) => {
    const at = rest.indexOf(text);
    const own = line + linesOf(rest.slice(0, at)).length - 1;
    line = own + linesOf(text).length - 1;
    rest = rest.slice(at + text.length);
    return { text, line: own, full: writtenOut(text, rule) };
  });
}

/** What a rule holds for its own selector: under a nested `@media` too, but not in a nested rule. */
const contentOf = ({ nodes = [] }: Container): ChildNode[] =>
  nodes.flatMap((node) => (node.type === 'atrule' ? [node, ...contentOf(node)] : node));

const atRulesAround = ({ parent }: Rule | Container): AtRule[] =>
  parent && parent.type !== 'document'
    ? [...(parent.type === 'atrule' ? [parent as AtRule] : []), ...atRulesAround(parent as Container)]
    : [];

function ruleOf(rule: Rule, linesAbove: number, offset: number): WrittenRule {
  const rangeOf = ({ source }: ChildNode): [number, number] => [
    offset + (source?.start?.offset ?? 0),
    offset + (source?.end?.offset ?? 0),
  ];
  const content = contentOf(rule);
  const mixin = content.findLast((node) =>
    node.type === 'atrule'
      ? /^(apply|include)$/.test(node.name)
      : node.type === 'decl' && /^--(at-apply|uno)$/.test(node.prop),
  );
  const selectors = selectorsOf(rule, linesAbove);
  fullSelectors.set(
    rule,
    selectors
      .flatMap(({ full }) => full)
      .filter(({ length }) => length < MAX_SELECTOR)
      .slice(0, MAX_NESTED),
  );
  return {
    selectors,
    range: rangeOf(rule),
    conditions: atRulesAround(rule).map((at) => [rangeOf(at)[0], rangeOf(at.first ?? at)[0]]),
    declarations: content.flatMap((node) =>
      node.type === 'decl' ? { name: node.prop, value: node.value, range: rangeOf(node) } : [],
    ),
    mixin: mixin && rangeOf(mixin),
  };
}

/** The address comes first, but for Less's options in brackets. */
const ADDRESS = /^(?:\([^)]*\)\s*)?(?:url\(\s*)?(?:"([^":]+)"|'([^':]+)'|(?<=url\(\s*)([^\s"':)]+)\s*\))/;

const importsOf = ({ params }: AtRule) =>
  list.comma(params).flatMap((part) => ADDRESS.exec(part)?.slice(1).join('') ?? []);

/** The rules and imports of a stylesheet, or of all the `<style>` blocks in a page or a component. */
export const parseStyles = oncePerText((file): Stylesheet => {
  const lang = extname(file.path).slice(1);
  const markup = /^(\w*css|less|sass|styl)$/.test(lang) ? undefined : parseMarkup(file);
  const blocks = markup?.tags.length
    ? markup.blocks.filter(({ tag }) => tag === 'style')
    : [{ ...file, lang, offset: 0 }];
  const imports = markup?.tags.flatMap(({ name, attributes: { src } }) => (name === 'style' && src) || []) ?? [];
  const sheet: Stylesheet = { rules: [], imports, hasOutsideRules: false };
  for (const { text, lang, offset } of blocks) {
    const linesAbove = linesOf(file.text.slice(0, offset)).length - 1;
    // PostCSS ends a line only at a line feed.
    parse(text.replace(/\r(?!\n)/g, '\n'), lang).walk((node) => {
      if (node.type === 'rule') sheet.rules.push(ruleOf(node, linesAbove, offset));
      if (node.type !== 'atrule') return;
      if (/^(import|use|forward)$/.test(node.name)) sheet.imports.push(...importsOf(node));
      if (/^(import|use|tailwind)$/.test(node.name)) sheet.hasOutsideRules = true;
    });
  }
  return sheet;
});
