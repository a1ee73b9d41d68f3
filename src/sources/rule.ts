import { posix } from 'node:path';
import { cut } from '../model/text.js';
import { describe, type Origin, type SourceMaps } from './maps.js';
import { pathOf, type Project } from './project.js';
import { findRule, findSameLine, linesOf, unscope } from './search.js';

export interface Declaration {
  name: string;
  value: string;
}

/** A matched CSS rule as it was served. */
export interface ServedRule {
  selector: string;
  /** The selectors that it is nested in, innermost first. */
  parents: string[];
  declarations: Declaration[];
  layers: string[];
  /** Of the selector in the sheet's text, from 1. */
  line: number;
  column: number;
  sheet: {
    text: string;
    /** The sheet's URL, or the document's for a `<style>` written in it. */
    url: string;
    /** Lines of the document above such a `<style>`. */
    offset?: number;
    mapUrl?: string;
    /** Vite's name for the file behind an injected `<style>`. */
    file?: string;
  };
}

export const blockOf = (declarations: Declaration[]): string =>
  `{ ${declarations.map(({ name, value }) => `${name}: ${cut(value, 80)}`).join('; ')} }`;

const IMPORT = /@(?:import|use|forward)\s+(?:url\()?["']([^"':]+)["']/g;
const MAX_IMPORTS = 20;

/** Vite serves a stylesheet with all that it imports as one text. */
async function searchWithImports(
  project: Project,
  entry: Required<Pick<Origin, 'path' | 'text'>>,
  search: (text: string) => number | undefined,
): Promise<Origin | undefined> {
  const files = [entry];
  for (const file of files)
    for (const [, name = ''] of file.text.matchAll(IMPORT)) {
      const base = posix.join(posix.dirname(file.path), name);
      const partial = base.replace(/[^/]*$/, '_$&.scss');
      for (const candidate of posix.extname(base) ? [base] : [`${base}.scss`, partial]) {
        const { path, text } = files.length < MAX_IMPORTS ? await project.find(candidate) : file;
        if (text !== undefined && !files.some((known) => known.path === path)) files.push({ path, text });
      }
    }
  let line = search(files.map(({ text }) => linesOf(text).join('\n')).join('\n'));
  // A rule that is not found may belong to any import, a package among them.
  if (!line) return entry.text.search(IMPORT) < 0 ? { path: entry.path } : undefined;
  for (const { path, text } of files) {
    const { length } = linesOf(text);
    if (line <= length) return { path, line };
    line -= length;
  }
}

/** Webpack heads each part of an extracted stylesheet with its loaders and its file. */
export function extractedFrom(sheet: string, line: number): string | undefined {
  const heading = linesOf(sheet)
    .slice(0, line)
    .findLast((text) => text.startsWith('  !*** css '));
  return heading
    ?.slice('  !*** css '.length)
    .replace(/( \(\d+\))? \*\*\*!$/, '')
    .split('!')
    .at(-1);
}

async function originOf(maps: SourceMaps, rule: ServedRule, selector: string): Promise<Origin | undefined> {
  const { sheet, line, column } = rule;
  const [{ name, value } = { name: '', value: '' }] = rule.declarations;
  const search = (text?: string, path?: string) =>
    text === undefined ? undefined : findRule(text, unscope(selector, path), name, value);

  const mapped = sheet.mapUrl && (await maps.throughMap(sheet.mapUrl, { url: sheet.url, line, column }));
  if (mapped && mapped !== 'library') {
    const written = linesOf(mapped.text ?? '')[(mapped.line ?? 0) - 1] ?? '';
    const lastName = /[\w-]+(?!.*[\w-])/.exec(unscope(selector, mapped.path))?.[0] ?? '';
    const confirmed = mapped.text === undefined || written.includes(lastName) || written.includes('&');
    return { path: mapped.path, line: confirmed ? mapped.line : search(mapped.text, mapped.path) };
  }

  const file = sheet.file ?? extractedFrom(sheet.text, line);
  const source = file ?? sheet.url;
  if (!source) return undefined;
  const { path, text } = await maps.project.find(source);
  if (file)
    return text === undefined ? { path } : searchWithImports(maps.project, { path, text }, (all) => search(all, path));
  const servedLine = line + (sheet.offset ?? 0);
  const served = sheet.offset === undefined ? sheet.text : (await maps.served(sheet.url))?.text;
  const found =
    text === undefined ? undefined : ((served ? findSameLine(text, served, servedLine) : undefined) ?? search(text));
  if (found) return { path, line: found };
  return text === undefined || pathOf(source) !== path ? { path: sheet.url, line: servedLine } : { path };
}

/** A nested selector, written out in full. */
export const unnest = (selector: string, parents: string[]): string =>
  parents.reduce((inner, outer) => {
    const parent = outer.includes(',') ? `:is(${outer})` : outer;
    return inner.includes('&') ? inner.replaceAll('&', () => parent) : `${parent} ${inner}`.trim();
  }, selector);

/** `src/app.css:8 .banner { width: 700px }`, with as much of the place as is certain. */
export async function describeRule(maps: SourceMaps, rule: ServedRule): Promise<string> {
  const selector = unscope(unnest(rule.selector, rule.parents));
  const text = (path?: string) => `${cut(unscope(selector, path), 120)} ${blockOf(rule.declarations)}`;
  const isOneClass = /^\.(?:[\w-]|\\.)+(:[\w-]+)*$/.test(selector);
  if (isOneClass && rule.layers.includes('utilities')) return `utility class ${text()}`;
  const origin = await originOf(maps, rule, unscope(rule.selector));
  if (isOneClass && !origin?.line && rule.sheet.text.includes('--tw-')) return `utility class ${text()}`;
  return origin ? `${describe(origin)} ${text(origin.path)}` : text();
}
