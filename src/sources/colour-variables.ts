// The Sass and Less variables by which a stylesheet could name a colour.
import { longHex } from '../util/colour.js';
import { groupBy } from '../util/group-by.js';
import { only } from '../util/only.js';
import { Project } from './project.js';
import type { Span } from './splice.js';

/** One that is used through a namespace cannot be written bare. */
const USE = /(?<![\w.])[$@][a-z][\w-]*/gi;
const IS_PREPROCESSED = /\.(scss|less)$|<style[^>]* lang=.(scss|less)/;
const DEFINITION = /^([$@][\w-]+) *: *([^;\n]*?)(?: *!default)? *;/gm;

/** By `#rrggbb`. Only those from a file of which it uses one already, so that it sees them, and with one value in all the project. */
export async function colourVariablesOf(project: Project, { file, start }: Span): Promise<Map<string, string>> {
  const used = new Set([file.path, file.text].some((at) => IS_PREPROCESSED.test(at)) ? file.text.match(USE) : []);
  const sheets = used.size ? await project.ofKind('style') : [];
  const bySheet = sheets.map(({ path, text }) => [
    ...text.slice(0, path === file.path ? start : undefined).matchAll(DEFINITION),
  ]);
  const seen = new Set(
    bySheet
      .filter((own) => own.some(([, name = '']) => used.has(name)))
      .flat()
      .map(([, name]) => name),
  );
  const definitions = bySheet.flat().filter(([, name]) => seen.has(name));
  const named = [...groupBy(definitions, ([, name = '']) => name)].flatMap(([name, all]) => {
    const value = only([...new Set(all.map(([, , written = '']) => longHex(written)))]);
    return value?.startsWith('#') ? [[value, name] as const] : [];
  });
  // Of several for one colour, the first that is defined is the theme's own.
  return new Map(named.reverse());
}
