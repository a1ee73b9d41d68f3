// Tags and rules of an Angular component, which are in files that it names or in strings of its own.
import { posix } from 'node:path';
import { findWithImports } from './find-rule.js';
import { findOnlyTag, findTag } from './find-tag.js';
import type { TagIdentity } from './frameworks/framework.js';
import type { Origin } from './maps.js';
import type { Declaration } from './place.js';
import type { Project } from './project.js';
import type { SourceFile } from './search.js';

async function filesOf(project: Project, file: SourceFile, className: string, kind: 'template' | 'style') {
  const { filePartsOf } = await import('./parse/component.js');
  const files = filePartsOf(file, className, kind).map(async (part): Promise<SourceFile | undefined> => {
    if (typeof part === 'string') return project.at(posix.join(posix.dirname(file.path), part));
    // With blanks for what comes before it, a string keeps its lines and columns.
    const blanks = file.text.slice(0, part.start).replace(/[^\r\n]/g, ' ');
    return { path: file.path, text: blanks + file.text.slice(part.start, part.end) };
  });
  return (await Promise.all(files)).flatMap((found) => found ?? []);
}

export async function findInTemplate(
  project: Project,
  file: SourceFile,
  className: string,
  element: TagIdentity,
): Promise<Origin> {
  const [template] = await filesOf(project, file, className, 'template');
  if (!template) return { path: file.path };
  const markup = { path: 'template.ng', text: template.text };
  // Directives add classes to a bare tag, so one that is alone of its name is the one.
  return { path: template.path, ...((await findTag(markup, element)) ?? (await findOnlyTag(markup, element.tag))) };
}

export async function findInStyles(
  project: Project,
  { file, className }: { file: string; className: string },
  selector: string,
  { name, value }: Declaration,
): Promise<Origin | undefined> {
  const { path, text } = await project.find(file);
  const sheets = text === undefined ? [] : await filesOf(project, { path, text }, className, 'style');
  return findWithImports(project, sheets, selector, name, value);
}
