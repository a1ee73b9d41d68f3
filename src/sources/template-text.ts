// What server templates have in common: markup, with a program's parts between marks. Pure.
import type { SourceFile } from './search.js';

/** Stands for each character of a program's part. */
export const BLOT = '\ue000';

const PROGRAM = new RegExp(
  [
    // Django's block comment; then Django, Jinja, Twig, Go, Handlebars and Blade; ERB and EJS; PHP; Blade's directives.
    String.raw`\{% *comment[^]*?endcomment *%\}`,
    String.raw`\{\{(?:!?--[^]*?--|[^]*?)\}\}\}?|\{%[^]*?%\}|\{#[^\n]*?#\}|\{!![^]*?!!\}`,
    String.raw`<%[^]*?%>`,
    String.raw`<\?(?:php|=)[^]*?(?:\?>|$)`,
    String.raw`(?<![\w.])@(?:end\w+|else\b|(?:if|elseif|unless|for\w*|class|error|isset|include\w*|checked|selected|disabled|yield|section) ?\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\))`,
  ].join('|'),
  'g',
);

/** The same text, of the same length, with the program's parts blotted out. */
export const literalPartsOf = (text: string): string => text.replace(PROGRAM, (part) => part.replace(/[^\n]/g, BLOT));

export const isTemplate = ({ path, text }: SourceFile): boolean =>
  !/\.(vue|svelte|astro|ng|[cm]?[jt]sx?)$/.test(path) && (/\{%|<%|<\?(php|=)/.test(text) || !/\.html?$/.test(path));
