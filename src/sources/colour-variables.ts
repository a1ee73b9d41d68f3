// The Sass and Less variables by which a stylesheet could name a colour.
import { groupBy } from '../util/group-by.js';
import { only } from '../util/only.js';
import { Project } from './project.js';
import type { SourceFile } from './search.js';

const USE = /[$@][a-z][\w-]*/gi;
const DEFINITION = /^([$@][\w-]+) *: *([^;\n]*?)(?: *!default)? *;/gm;

/** By `#rrggbb`. Only those that the file uses already, which it is sure to see, and that have one value in all the project. */
export async function colourVariablesOf(project: Project, file: SourceFile): Promise<Map<string, string>> {
  const used = new Set(file.text.match(USE));
  const sheets = used.size ? await project.ofKind('style') : [];
  const definitions = sheets
    .flatMap(({ text }) => [...text.matchAll(DEFINITION)])
    .filter(([, name = '']) => used.has(name));
  const named = [...groupBy(definitions, ([, name = '']) => name)].flatMap(([name, all]) => {
    const value = only([...new Set(all.map(([, , written = '']) => written.toLowerCase()))]);
    return value?.startsWith('#') ? [[value.replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3'), name] as const] : [];
  });
  // Of several for one colour, the first that is defined is the theme's own.
  return new Map(named.reverse());
}
