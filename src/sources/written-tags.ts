// The tags that make an element, as text that an edit can change.
import { only } from '../util/only.js';
import { isAuthored } from './authored.js';
import { placesOfTags } from './element.js';
import { findByClasses } from './find-by-classes.js';
import { tagsOf } from './find-tag.js';
import type { Tag } from './parse/markup.js';
import type { Place } from './place.js';
import { Project } from './project.js';
import { isScript, lineOffsets, type SourceFile } from './search.js';
import { type Span, textIn } from './splice.js';

export interface WrittenTag {
  file: SourceFile;
  /** The opening tag, if its place is certain. */
  span?: Span;
  name?: string;
  /** The classes that its component is given reach it. */
  takesClasses: boolean;
  /** It uses a library's component, which gives a class to some other element than this one. */
  isAround?: boolean;
  isInString?: boolean;
}

async function writtenTag(project: Project, { path, line, column }: Place): Promise<WrittenTag | undefined> {
  const file = await project.at(path);
  if (!file || !isAuthored(file)) return undefined;
  const lines = lineOffsets(file.text);
  const [from = Infinity, to = Infinity] = line ? [lines[line - 1], lines[line]] : [];
  const isOnLine = ({ offset }: Tag) => offset >= from && offset < to;
  const written = (await tagsOf(file)).filter(isOnLine);
  const onLine =
    written.length || !isScript(path)
      ? written
      : (await import('./parse/literals.js')).parseLiterals(file).flat().filter(isOnLine);
  const tag = onLine.find(({ offset }) => column && offset === from + column - 1) ?? only(onLine);
  const span = tag && { file, start: tag.offset, end: tag.end };
  const text = span ? textIn(span) : '';
  const isVueRoot = path.endsWith('.vue') && tag?.parent?.name === 'template' && !tag.parent.parent;
  const namesProp = /(?<![\w:-])(className|props\.class|\$attrs)\b(?!=)/.test(text);
  const takesClasses = isVueRoot || namesProp || (text.includes('{...') && !/\bclass(Name)?=/.test(text));
  return { file, span, name: tag?.name, takesClasses, isInString: tag?.isInString };
}

/** An element's own tag, then the uses of components whose classes reach it. */
export async function writtenTags(
  ...[maps, marker, identity, pageUrl]: Parameters<typeof placesOfTags>
): Promise<WrittenTag[]> {
  const tags: WrittenTag[] = [];
  for await (const { isRoot, ...place } of placesOfTags(maps, marker, identity, pageUrl)) {
    const tag = await writtenTag(maps.project, place);
    // A portal clones what it holds, and so seems to have written it.
    if (tags.length && tag?.name !== undefined && /^(\w*Portal)?$/.test(tag.name)) continue;
    // A router's link hands its classes to the one element that it makes.
    const makesIt =
      tag?.name?.toLowerCase() === identity.tag || (identity.tag === 'a' && /link$/i.test(tag?.name ?? ''));
    if (tag) tags.push({ ...tag, isAround: !tags.length && !isRoot && !makesIt });
    if (!tag?.takesClasses) break;
  }
  const run = tags.length ? undefined : await findByClasses(maps.project, identity);
  return run ? [{ file: run.file, span: run, takesClasses: false }] : tags;
}
