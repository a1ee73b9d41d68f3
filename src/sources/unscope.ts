// Selectors without the marks that a build gives them. Pure.
import { escapeRegExp } from '../util/text.js';
import type { SourceFile } from './search.js';

const classesOfModule = (text: string) => new Set(text.replace(/["'].*["']/g, '').match(/(?<=\.)[a-z_][\w-]*/gi));

/** A plain name such as `card-title` is a global class, and no module's `card`. */
const MAY_BE_SCOPED = /[A-Z\d]|_|-module/;

/** Each bundler has its own pattern for a module's class, but all have the author's name between a hash and the file's. */
function localNameOf(served: string, module: string, names: Set<string>): string {
  if (names.has(served) || !MAY_BE_SCOPED.test(served)) return served;
  const at = served.search(new RegExp(`(?<![a-zA-Z\\d])${escapeRegExp(module)}(-module|(?=__?[a-zA-Z].*[_-]))`));
  const parts =
    at < 0 ? [served] : [served.slice(at + module.length).replace(/^-module/, ''), served.slice(0, at), served];
  // Of two names at one place, such as `card` and `card-title`, the longer.
  const longestFirst = [...names].sort((a, b) => b.length - a.length).join('|');
  const firstIn = (part: string) => new RegExp(`(?<![a-zA-Z\\d])(${longestFirst})(?![a-zA-Z\\d])`).exec(part)?.[0];
  return parts.map(firstIn).find(Boolean) ?? served;
}

/** A selector as its author wrote it, without what frameworks and CSS modules add. */
export function unscope(selector: string, { path = '', text = '' }: Partial<SourceFile> = {}): string {
  const module = /([^/]+)\.module\.\w+$/.exec(path)?.[1];
  const names = module ? classesOfModule(text) : undefined;
  const plain =
    module && names ? selector.replace(/(?<=\.)[\w-]+/g, (name) => localNameOf(name, module, names)) : selector;
  // In development, Vite's plugin for Svelte 4 adds a class that in any other file could be the author's.
  return (path.endsWith('.svelte') ? plain.replace(/\.s-[\w-]{12}(?![\w)-])/g, '') : plain)
    .replace(/\[data-v-[\w-]+\]|:where\(\.(svelte|s)-[\w-]+\)|\.svelte-\w+/g, '')
    .replace(/(\[_ng(?:content|host)-[\w-]+\]) +/g, '$1 ')
    .replace(/(?<![^\s>+~(])\[_ngcontent-[\w-]+\]/g, '*')
    .replace(/\[_nghost-[\w-]+\]/g, ':host')
    .replace(/\[(_ngcontent|data-astro-cid)-[\w-]+\]|:where\(\.astro-\w{8}\)/g, '')
    .replace(/\._([\w-]+?)_[a-z\d]{5}_\d+/g, '.$1')
    .replace(/\.[\w-]+-module__[\w-]{6}__([\w-]+)/g, '.$1');
}
