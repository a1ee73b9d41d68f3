import { posix } from 'node:path';
import { isLibrary } from '../browser/record/stack.js';
import { isUrl, pathOf } from '../project/paths.js';
import { only } from '../util/only.js';
import { unnest } from '../util/selectors.js';
import { isAuthored, isBuilt } from './authored.js';
import { findInStyles } from './find-in-component.js';
import { bare, findRule, findWithImports, HOLDS_STYLESHEET, stylesheetOf } from './find-rule.js';
import { findStyled } from './find-styled.js';
import type { Origin, SourceMaps } from './maps.js';
import { barePlace, type CssRule, type Declaration } from './place.js';
import { Project } from './project.js';
import { findSameLine, linesOf, type SourceFile } from './search.js';
import type { Span } from './splice.js';
import { unscope } from './unscope.js';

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

const STYLESHEET = /\.p?css$/;
const PREPROCESSED = /\.(scss|less)$/;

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

const IN_OUTPUT_FOLDER = /^((?:[^/]+\/)*?)(?:static|public|assets|css|dist|build)\/(?:[^/]+\/)*([^/]+)\.css$/;

/** The folder of the app that compiles this sheet: it serves it from an output folder, and has a source of the same name. */
async function compilingApp(project: Project, path: string): Promise<string | undefined> {
  const [, app, name] = IN_OUTPUT_FOLDER.exec(path) ?? [];
  if (app === undefined) return undefined;
  const isSource = (at: SourceFile) =>
    at.path.startsWith(app) && PREPROCESSED.test(at.path) && posix.parse(at.path).name === name;
  return (await project.ofKind('style')).some(isSource) ? app : undefined;
}

const lastNameIn = (selector: string) => /[\w-]+(?!.*[\w-])/.exec(selector)?.[0] ?? '';

async function originOf(maps: SourceMaps, rule: ServedRule, selector: string): Promise<Origin | undefined> {
  const { sheet, line, column } = rule;
  const [{ name, value } = { name: '', value: '' }] = rule.declarations;
  const search = (files: SourceFile[]) => findRule(files, unscope(selector, files[0]), name, value);

  const inAnySheet = async (isCandidate: (file: SourceFile) => boolean) => {
    const lastName = lastNameIn(selector.replace(/:[^ ]*$/, ''));
    return search(
      (await maps.project.ofKind('style')).filter((file) => file.text.includes(lastName) && isCandidate(file)),
    );
  };
  const mapped = sheet.mapUrl && (await maps.throughMap(sheet.mapUrl, { url: sheet.url, line, column }));
  if (mapped && mapped !== 'library') {
    const { path, text } = mapped;
    const written = linesOf(text ?? '')[(mapped.line ?? 0) - 1] ?? '';
    const lastName = lastNameIn(unscope(selector, mapped));
    // Sass maps a nested rule to the line of its parent.
    const confirmed = text === undefined || written.split(/[^\w-]+/).includes(lastName) || written.includes('&');
    return confirmed ? { path, line: mapped.line } : ((await search([{ path, text }])) ?? { path });
  }

  const file = sheet.file ?? extractedFrom(sheet.text, line);
  const source = file ?? sheet.url;
  if (!source) return undefined;
  const served = sheet.offset === undefined ? sheet.text : (await maps.served(sheet.url, true))?.text;
  const { path, text, isIgnored } = await maps.project.find(source, file ? undefined : served);
  if (file)
    return text === undefined
      ? { path }
      : findWithImports(maps.project, [{ path, text }], unscope(selector, { path, text }), name, value);
  const app = text === undefined || sheet.offset !== undefined ? undefined : await compilingApp(maps.project, path);
  const inSource =
    app !== undefined && (await inAnySheet((at) => at.path.startsWith(app) && PREPROCESSED.test(at.path)));
  if (inSource) return inSource;
  // Compiled with no map, it has the rules of all that it imports.
  if (PREPROCESSED.test(pathOf(source)))
    return (await inAnySheet(({ path }) => PREPROCESSED.test(path))) ?? { path: sheet.url, line };
  // A site generator or a server's script builds one sheet from its parts, and leaves no map. A part that has another value may be a namesake.
  const isPart = (file: SourceFile) => isAuthored(file) && bare(file.text).includes(`${name}:${bare(value)}`);
  const mayHaveParts = text === undefined || !STYLESHEET.test(path) || isBuilt({ path, text, isIgnored });
  const inPart = mayHaveParts && sheet.offset === undefined && !isLibrary(source) && (await inAnySheet(isPart));
  if (inPart) return inPart;
  const servedLine = line + (sheet.offset ?? 0);
  if (text !== undefined) {
    const sameLine = served && findSameLine(text, served, servedLine);
    const found = sameLine ? { path, line: sameLine } : await search([{ path, text }]);
    if (found) return found;
  }
  const inTemplate =
    text === undefined &&
    sheet.offset !== undefined &&
    (await search((await maps.project.ofKind('template')).filter((file) => file.text.includes('<style'))));
  if (inTemplate) return inTemplate;
  return text === undefined || pathOf(source) !== path ? { path: sheet.url, line: servedLine } : { path };
}

/** A rule in a `<style>` that Angular or a CSS-in-JS library made, in the browser or on the server. */
async function madeByScript(maps: SourceMaps, { sheet, selector, declarations: [first] }: ServedRule) {
  const hasFile = sheet.file !== undefined || (sheet.url !== '' && sheet.offset === undefined);
  const owner = !hasFile && /\.|\[_ng/.test(selector) && first && (await maps.ownerOfRule?.(selector));
  if (!owner) return undefined;
  return 'users' in owner
    ? findStyled(maps, owner.users, owner.selector, first)
    : findInStyles(maps.project, owner, unscope(selector), first);
}

export async function traceRule(maps: SourceMaps, rule: ServedRule): Promise<CssRule> {
  const { declarations, layers, sheet } = rule;
  const served = unnest(rule.selector, rule.parents);
  const selector = unscope(served);
  // A class that a framework has scoped is a component's.
  const isOneClass = /^\.(?:[\w-]|\\.)+(:[\w-]+)*$/.test(served);
  const utility = { origin: 'utility class', selector, declarations } as const;
  if (isOneClass && layers.includes('utilities')) return utility;
  const origin = (await madeByScript(maps, rule)) ?? (await originOf(maps, rule, unscope(rule.selector)));
  if (isOneClass && !origin?.line && /--(tw|un)-/.test(sheet.text)) return utility;
  const module = origin?.path.includes('.module.') ? await maps.project.at(origin.path) : undefined;
  return { selector: unscope(selector, module ?? origin), declarations, place: origin && barePlace(origin) };
}

/** A traced rule in its file's text, with one of its declarations, or the mixin that makes it. Of several of that name, the last is the one that counts. */
export async function writtenRule(
  project: Project,
  { place, declarations: [wanted] }: CssRule,
): Promise<{ rule: Span; declaration: Span } | undefined> {
  const file = place?.line && !isUrl(place.path) && HOLDS_STYLESHEET.test(place.path) && (await project.at(place.path));
  if (!file || !isAuthored(file)) return undefined;
  const compiled =
    /\.css$/.test(file.path) && ['scss', 'less'].map((lang) => project.at(file.path.replace(/css$/, lang)));
  if (compiled && (await Promise.all(compiled)).some(Boolean)) return undefined;
  const spanOf = ([start, end]: [number, number]) => ({ file, start, end });
  const onLine = (await stylesheetOf(file)).rules.filter(({ selectors }) =>
    selectors.some(({ line }) => line === place.line),
  );
  const isExact = ({ name, value }: Declaration) => name === wanted?.name && bare(value) === bare(wanted.value);
  const exact = onLine.filter(({ declarations }) => declarations.some(isExact));
  return only(
    (exact.length ? exact : onLine).flatMap(({ range, declarations, mixin }) => {
      const named = declarations.filter(({ name }) => name === wanted?.name);
      // A rule may also hold the declarations of its nested media queries.
      const own = named.findLast(isExact) ?? only(named);
      // What a mixin with a block declares may hold at some widths alone.
      const written = own?.range ?? (named.length || file.text[(mixin?.[1] ?? 0) - 1] !== ';' ? undefined : mixin);
      return range && written ? { rule: spanOf(range), declaration: spanOf(written) } : [];
    }),
  );
}
