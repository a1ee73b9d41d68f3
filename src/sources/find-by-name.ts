// A build may record no places, and still name the component that wrote an element.
import { only } from '../util/only.js';
import { isAuthored } from './authored.js';
import { findTag } from './find-tag.js';
import type { TagIdentity } from './frameworks/framework.js';
import type { Place } from './place.js';
import type { Project } from './project.js';
import { isScript } from './search.js';

/** The element's tag in the one file that defines `component`. A bare tag could be that of a library's namesake. */
export async function findInComponentNamed(
  project: Project,
  component: string,
  element: TagIdentity,
): Promise<Place | undefined> {
  // A bundler numbers a name that it has twice.
  const name = /^([A-Z]\w*?)\d*$/.exec(component)?.[1];
  const { id = '', class: classes = '' } = element.attributes;
  const words = `${id} ${classes}`.match(/\S+/g) ?? [];
  if (!name || !words.length) return undefined;
  const definition = new RegExp(String.raw`\b(function|class|const) ${name}\b`);
  const scripts = await project.ofKind('script');
  const file = only(scripts.filter((at) => isScript(at.path) && isAuthored(at) && definition.test(at.text)));
  const position = file && words.some((word) => file.text.includes(word)) && (await findTag(file, element));
  return position ? { path: file.path, ...position } : undefined;
}
