import { Parser } from 'htmlparser2';
import { BLOT, isTemplate, literalPartsOf } from '../template-text.js';
import { oncePerText } from './once.js';

export interface Tag {
  /** In the case that it was written in. */
  name: string;
  offset: number;
  /** Of the opening tag. */
  end: number;
  /** Those whose values are written out. */
  attributes: Record<string, string>;
  /** An expression may give it an id or classes. */
  isComputed: boolean;
  /** Its content, if that is only text that is written out. */
  text?: string;
  /** In markup, the tag that it stands in. */
  parent?: Tag;
  /** It is HTML in a script's string. */
  isInString?: boolean;
  /** In JSX, the names of all its attributes, unless some are spread. */
  props?: string[];
}

/** The content of a `<style>` or a `<script>`. */
export interface MarkupBlock {
  tag: 'style' | 'script';
  lang: string;
  text: string;
  offset: number;
}

const BINDING = /^((:|v-bind:)(id|class)|v-bind|\[(attr\.)?(id|class|classname|ngclass)(\..+)?\])$/;

const IS_BOUND = new RegExp(`\\{\\{|${BLOT}`);

/** Defuses what only HTML takes for markup: `<` in `{{ }}` or after Angular's `@if`, and components named like `<Title>`. Offsets stay. */
const asHtml = (template: string) =>
  template
    .replace(/\{\{[^{}]*\}\}|@(?:if|else if|for|switch|case|defer) ?\([^{}]*\{|@let [^;\n]*;/g, (expression) =>
      expression.replaceAll('<', ' '),
    )
    .replace(/(?<=<\/?)[A-Z](?=[a-z])/g, 'X');

/** Svelte and Astro write an expression with no quotes, and it may hold a `>`. */
const IN_BRACES = /(?<=[\w\]]=)\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})+\}/g;
const withQuotes = (text: string) => text.replace(IN_BRACES, ({ length }) => `"${BLOT.repeat(length - 2)}"`);

export function parseHtml(
  text: string,
  dialect: string | undefined,
  start = 0,
): { tags: Tag[]; blocks: MarkupBlock[] } {
  const isComponent = dialect !== undefined;
  let tags: Tag[] = [];
  const blocks: MarkupBlock[] = [];
  let nameEnd = 0;
  let content = { offset: 0, lang: '', type: '' };
  let isInNoscript = false;
  const open: (Tag | undefined)[] = [];
  /** The last tag that was opened, until anything but text follows it. */
  let leaf: { tag: Tag; text: string } | undefined;
  const parser: Parser = new Parser(
    {
      onopentagname: () => (nameEnd = parser.endIndex),
      onopentag(name, attributes, isImplied) {
        leaf = undefined;
        const parent = open.at(-1);
        open.push(parent);
        if (isImplied || isInNoscript) return;
        isInNoscript = name === 'noscript';
        // The parser's own start is too early after an end tag with a space in it.
        const offset = text.lastIndexOf('<', nameEnd - 1);
        const bound = Object.keys(attributes).filter((key) => isComponent && IS_BOUND.test(attributes[key] ?? ''));
        const isComputed = Object.keys(attributes).some((key) => BINDING.test(bound.includes(key) ? `:${key}` : key));
        const literal = Object.fromEntries(Object.entries(attributes).filter(([key]) => !bound.includes(key)));
        const tag = {
          name: text.slice(offset + 1, nameEnd),
          offset: start + offset,
          end: start + parser.endIndex + 1,
          attributes: literal,
          isComputed,
          parent,
        };
        tags.push(tag);
        open[open.length - 1] = tag;
        leaf = { tag, text: '' };
        content = { offset: parser.endIndex + 1, lang: attributes.lang ?? '', type: attributes.type ?? '' };
      },
      ontext(data) {
        if (leaf) leaf.text += data;
      },
      onclosetag(tag, isImplied) {
        open.pop();
        if (leaf?.text.trim() && !leaf.text.includes('{')) leaf.tag.text = leaf.text;
        leaf = undefined;
        if (tag === 'noscript') isInNoscript = false;
        if (isInNoscript || (tag !== 'style' && tag !== 'script')) return;
        const { offset, lang, type } = content;
        const inner = text.slice(offset, isImplied ? parser.endIndex : text.lastIndexOf('</', parser.endIndex));
        if (/template|html/.test(type)) tags = tags.concat(parseHtml(inner, dialect, start + offset).tags);
        else blocks.push({ tag, lang, text: inner, offset: start + offset });
      },
    },
    { recognizeSelfClosing: isComponent },
  );
  parser.end(isComponent ? asHtml(/svelte|astro/.test(dialect) ? withQuotes(text) : text) : text);
  return { tags, blocks };
}

/** The opening tags, styles and scripts of a page or a component. An Angular template goes by `.ng`. */
export const parseMarkup = oncePerText((file) =>
  parseHtml(isTemplate(file) ? literalPartsOf(file.text) : file.text, /\.(vue|svelte|astro|ng)$/.exec(file.path)?.[1]),
);
