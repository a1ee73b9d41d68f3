import { only } from '../util/only.js';
import { IN_SCRIPT } from './in-script.js';
import type { Place } from './place.js';
import type { Project } from './project.js';
import { positionAt } from './search.js';

/** A dev server's `file:line:column`, relative to the project. */
export async function namedPlace(project: Project, given: string): Promise<Place> {
  const [, file = given, ...numbers] = /^(.*?):(\d+)(?::(\d+))?$/.exec(given) ?? [];
  const [line, column] = numbers.map((number) => (number ? Number(number) : undefined));
  const { path, text } = await project.find(file);
  if (!file.endsWith(IN_SCRIPT)) return { path, line, column };
  if (text === undefined || !line) return { path };
  const { blocks } = (await import('./parse/markup.js')).parseMarkup({ path, text });
  const script = only(blocks.filter(({ tag }) => tag === 'script'));
  if (!script) return { path };
  return { path, line: positionAt(text, script.offset).line + line - 1, column: line > 1 ? column : undefined };
}
