import { cut } from '../model/text.js';
import { describe, type Origin, type SourceMaps } from './maps.js';
import { pathOf } from './project.js';
import { findRule, findSameLine, linesOf, unscope } from './search.js';

export interface Declaration {
  name: string;
  value: string;
}

/** A matched CSS rule as it was served. */
export interface ServedRule {
  selector: string;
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

async function originOf(maps: SourceMaps, rule: ServedRule, selector: string): Promise<Origin | undefined> {
  const { sheet, line, column } = rule;
  const [{ name, value } = { name: '', value: '' }] = rule.declarations;
  const search = (text?: string) => (text === undefined ? undefined : findRule(text, selector, name, value));

  const mapped = sheet.mapUrl && (await maps.throughMap(sheet.mapUrl, { url: sheet.url, line, column }));
  if (mapped && mapped !== 'library') {
    const written = linesOf(mapped.text ?? '')[(mapped.line ?? 0) - 1] ?? '';
    const lastName = /[\w-]+(?!.*[\w-])/.exec(selector)?.[0] ?? '';
    const confirmed = mapped.text === undefined || written.includes(lastName) || written.includes('&');
    return { path: mapped.path, line: confirmed ? mapped.line : search(mapped.text) };
  }

  const source = sheet.file ?? sheet.url;
  if (!source) return undefined;
  const { path, text } = await maps.project.find(source);
  if (sheet.file) return { path, line: search(text) };
  const servedLine = line + (sheet.offset ?? 0);
  const served = sheet.offset === undefined ? sheet.text : (await maps.served(sheet.url))?.text;
  const found =
    text === undefined ? undefined : ((served ? findSameLine(text, served, servedLine) : undefined) ?? search(text));
  if (found) return { path, line: found };
  return text === undefined || pathOf(source) !== path ? { path: sheet.url, line: servedLine } : { path };
}

/** `src/app.css:8 .banner { width: 700px }`, with as much of the place as is certain. */
export async function describeRule(maps: SourceMaps, rule: ServedRule): Promise<string> {
  const selector = unscope(rule.selector);
  const text = `${cut(selector, 120)} ${blockOf(rule.declarations)}`;
  const isOneClass = /^\.(?:[\w-]|\\.)+$/.test(selector);
  if (isOneClass && rule.layers.includes('utilities')) return `utility class ${text}`;
  const origin = await originOf(maps, rule, selector);
  if (isOneClass && !origin?.line && rule.sheet.text.includes('--tw-')) return `utility class ${text}`;
  return origin ? `${describe(origin)} ${text}` : text;
}
