// The tags that make an element, as text that an edit can change.
import { outlastsEdits } from '../util/class-names.js';
import { only } from '../util/only.js';
import { placesOfTags } from './element.js';
import { runsIn, wholeOf } from './find-class.js';
import { tagsOf } from './find-tag.js';
import type { Place } from './place.js';
import { Project } from './project.js';
import { lineOffsets, type SourceFile } from './search.js';
import { type Span, textIn } from './splice.js';

export interface WrittenTag {
  file: SourceFile;
  /** The opening tag, if its place is certain. */
  span?: Span;
  name?: string;
  /** The classes that its component is given reach it. */
  takesClasses: boolean;
}

const NOT_THE_AUTHORS =
  /(^|\/)(node_modules|bower_components|vendors?|dist|build|_site|\.[\w-]+)\/|[.-]min\.\w+$|\.gen(erated)?\./;
/** A licence's banner, a compiler's mark, or a line that no person wrote. */
const MADE_BY_A_TOOL = /\/\*!|sourceMappingURL=|@generated|do not edit|auto-?generated/i;
const LONGEST_RULES = /^(?:[^\n{]*\{){20}/m;

/** Whether the project's author writes this file, rather than a library's or a build. */
export const isAuthored = ({ path, text }: SourceFile): boolean =>
  !NOT_THE_AUTHORS.test(path) && !(path.endsWith('.css') && (MADE_BY_A_TOOL.test(text) || LONGEST_RULES.test(text)));

async function writtenTag(project: Project, { path, line, column }: Place): Promise<WrittenTag | undefined> {
  const file = await project.at(path);
  if (!file || !isAuthored(file)) return undefined;
  const lines = lineOffsets(file.text);
  const [from = Infinity, to = Infinity] = line ? [lines[line - 1], lines[line]] : [];
  const onLine = (await tagsOf(file)).filter(({ offset }) => offset >= from && offset < to);
  const tag = onLine.find(({ offset }) => column && offset === from + column - 1) ?? only(onLine);
  const span = tag && { file, start: tag.offset, end: tag.end };
  const text = span ? textIn(span) : '';
  const isVueRoot = path.endsWith('.vue') && tag?.parent?.name === 'template' && !tag.parent.parent;
  const namesProp = /(?<![\w:-])(className|props\.class|\$attrs)\b(?!=)/.test(text);
  const takesClasses = isVueRoot || namesProp || (text.includes('{...') && !/\bclass(Name)?=/.test(text));
  return { file, span, name: tag?.name, takesClasses };
}

/** An element's own tag, then the uses of components whose classes reach it. */
export async function writtenTags(...[maps, ...element]: Parameters<typeof placesOfTags>): Promise<WrittenTag[]> {
  const tags: WrittenTag[] = [];
  for await (const place of placesOfTags(maps, ...element)) {
    const tag = await writtenTag(maps.project, place);
    // A portal clones what it holds, and so seems to have written it.
    if (tags.length && tag?.name !== undefined && /^(\w*Portal)?$/.test(tag.name)) continue;
    if (tag) tags.push(tag);
    if (!tag?.takesClasses) break;
  }
  return tags;
}

/** Fewer classes than these could be any element's. */
const TELLING_CLASSES = 3;

/** Where no framework tells who wrote an element, the one string in the project that has just its classes does. */
export async function tagByClasses(project: Project, all: readonly string[]): Promise<WrittenTag[]> {
  const classes = [...new Set(all.filter(outlastsEdits))];
  if (classes.length < TELLING_CLASSES) return [];
  const files = (await Promise.all([project.ofKind('script'), project.ofKind('template')])).flat();
  const runs = files
    .filter((file) => isAuthored(file) && classes.every((name) => file.text.includes(name)))
    .flatMap((file) => runsIn(wholeOf(file), classes))
    .filter(
      (run) => new Set(run.names).size === classes.length && textIn(run).split(/\s+/).length === run.names.length,
    );
  const run = only(runs);
  return run ? [{ file: run.file, span: run, takesClasses: false }] : [];
}
