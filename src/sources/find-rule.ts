import { posix } from 'node:path';
import { only } from '../util/only.js';
import type { Stylesheet } from './parse/stylesheet.js';
import type { Project } from './project.js';
import type { SourceFile } from './search.js';

export const HOLDS_STYLESHEET =
  /\.(p?css|scss|less|styl|html?|vue|svelte|astro|php|phtml|erb|twig|ejs|hbs|j2|jinja2?|gohtml|tmpl)$/;

export async function stylesheetOf(file: SourceFile): Promise<Stylesheet> {
  const { parseStyles } = await import('./parse/stylesheet.js');
  return parseStyles(file);
}

export const tidy = (selector: string) => selector.replace(/\s+/g, ' ').replace(/ ?([>+~,]) ?|(\() | (\))/g, '$1$2$3');
export const bare = (value: string) => value.replace(/\s/g, '').replace(/!important$/i, '');
const COMPUTED_VALUE = /[$@]|(theme|v-bind|--\w+)\(/;

interface Candidate {
  path: string;
  line: number;
  text: string;
  /** It declares the very value that was served. */
  same: boolean;
}

/** Under a preprocessor's nesting, only the last part of the selector is written at the rule. */
function nestedRule(candidates: Candidate[], wanted: string): Candidate | undefined {
  const isEnding = (text: string) => wanted.endsWith(text) && /[ >+~]$/.test(wanted.slice(0, -text.length));
  const rule = only(candidates.filter(({ text, same }) => same && isEnding(text)));
  return rule?.text === wanted.split(/[ >+~]/).at(-1) ? rule : undefined;
}

/** The one rule in `files` that has this selector and declares `property`. */
export async function findRule(
  files: SourceFile[],
  selector: string,
  property: string,
  value: string,
): Promise<{ path: string; line: number } | undefined> {
  const sheets = await Promise.all(files.map(async (file) => ({ path: file.path, ...(await stylesheetOf(file)) })));
  // With rules brought in from elsewhere, one here with another value may be a namesake.
  const hasOutsideRules = sheets.some((sheet) => sheet.hasOutsideRules);
  const fitting = sheets.flatMap(({ path, rules }) =>
    rules.flatMap(({ selectors, declarations, mixin }) => {
      const values = declarations.filter(({ name }) => name === property).map((written) => written.value);
      const same = values.some((written) => bare(written) === bare(value));
      const mayDiffer = !hasOutsideRules || values.some((written) => COMPUTED_VALUE.test(written));
      const fits = values.length ? same || mayDiffer : mixin;
      return fits ? selectors.map(({ text, line, full }) => ({ path, line, text: tidy(text), full, same })) : [];
    }),
  );
  const wanted = tidy(selector);
  // A nested rule with this text and another value may be a theme's, beside a library's own.
  const whole = fitting.filter(({ text, full, same }) => (text === wanted && same) || full.map(tidy).includes(wanted));
  const rule = whole.length ? (only(whole) ?? only(whole.filter(({ same }) => same))) : nestedRule(fitting, wanted);
  return rule && { path: rule.path, line: rule.line };
}

const MAX_IMPORTS = 40;

/** The files that an import may mean, in the order that they are tried. */
function importedNames(from: string, name: string): string[] {
  const base = posix.join(posix.dirname(from), name);
  const partial = base.replace(/[^/]*$/, '_$&');
  if (/\.(\w*css|sass|less)$/.test(base)) return [base, partial];
  if (from.endsWith('.less')) return [`${base}.less`];
  return [base, partial, `${base}/_index`, `${base}/index`].map((stem) => `${stem}.scss`);
}

const ALIAS = /^[@~$#]\w*\//;

/** A bundler's alias stands for some folder of the project's, so the rest of the name must tell the file. */
async function importedFile(project: Project, from: string, name: string): Promise<SourceFile | undefined> {
  const sheets = ALIAS.test(name) ? await project.ofKind('style') : undefined;
  for (const path of importedNames(sheets ? posix.basename(from) : from, name.replace(ALIAS, ''))) {
    const found = sheets ? only(sheets.filter((file) => `/${file.path}`.endsWith(`/${path}`))) : await project.at(path);
    if (found) return found;
  }
}

/** A rule in stylesheets that are served as one text with all that they import. Failing its line, its file. */
export async function findWithImports(
  project: Project,
  entries: SourceFile[],
  selector: string,
  property: string,
  value: string,
): Promise<{ path: string; line?: number } | undefined> {
  const files = [...entries];
  const withRules = new Set(entries.map(({ path }) => path));
  let isComplete = true;
  for (const file of files) {
    const { imports, rules } = await stylesheetOf(file);
    if (rules.length) withRules.add(file.path);
    for (const name of imports) {
      const found = files.length < MAX_IMPORTS ? await importedFile(project, file.path, name) : undefined;
      // The rule may be in a package, or in indented Sass, which is not parsed.
      if (!found || found.path.endsWith('.sass')) isComplete = false;
      else if (!files.some(({ path }) => path === found.path)) files.push(found);
    }
  }
  const path = isComplete ? only([...withRules]) : undefined;
  return (await findRule(files, selector, property, value)) ?? (path === undefined ? undefined : { path });
}
