// The tag of an element that a server made from its templates, or a script from its strings. All of them are searched, so includes need no following.
import { isUtility } from '../util/class-names.js';
import { only } from '../util/only.js';
import { collapse } from '../util/text.js';
import { isAuthored, isBuilt } from './authored.js';
import type { TagIdentity } from './frameworks/framework.js';
import type { Tag } from './parse/markup.js';
import type { Place } from './place.js';
import { Project } from './project.js';
import { positionAt, type SourceFile } from './search.js';
import { BLOT } from './template-text.js';

/** Unbalanced tags in the branches of a condition may give a tag other ancestors further out. */
const ANCESTORS = 3;
/** A template is in use if the page holds this share of what it writes out, the rest being in branches not taken. */
const IN_USE = 1 / 3;
const LEAST_PHRASE = 4;
/** With fewer names of its own, on it and around it, a tag could be a library's. */
const LEAST_NAMES = 2;

const literalWords = (value = '') => value.split(/\s+/).filter((word) => word && !word.includes(BLOT));

/** Between two of a program's parts, a class may stand in a branch. */
const certainClasses = (value = '') => literalWords(value.replace(new RegExp(`${BLOT}[^]*${BLOT}`), BLOT));

/** How much of the element the tag writes out, unless it contradicts the element. */
function weightOf({ name, attributes: written }: Tag, { tag, attributes }: TagIdentity): number | undefined {
  const [classes, own] = [literalWords(attributes.class), certainClasses(written.class)];
  const named = ['id', 'name', 'alt', 'href', 'src'].filter(
    (key) => key in attributes && written[key] && !written[key].includes(BLOT),
  );
  const lacksId = !!written.id && !attributes.id;
  if (name.toLowerCase() !== tag || lacksId || own.some((word) => !classes.includes(word))) return undefined;
  if (named.some((key) => written[key] !== attributes[key])) return undefined;
  return [...own, ...named].length;
}

function standsIn({ parent }: Tag, around: TagIdentity[], levels = ANCESTORS): boolean {
  if (!parent || !levels) return true;
  // An include or a block may put other elements between the two.
  const at = around.findIndex((ancestor) => weightOf(parent, ancestor) !== undefined);
  return at >= 0 && standsIn(parent, around.slice(at + 1), levels - 1);
}

const literalText = ({ text }: Tag) => (text?.includes(BLOT) ? undefined : text);

function fits(tag: Tag, element: TagIdentity, around: TagIdentity[]): boolean {
  const text = literalText(tag);
  const saysOtherwise = text !== undefined && collapse(text) !== collapse(element.text ?? '');
  return weightOf(tag, element) !== undefined && !saysOtherwise && standsIn(tag, around);
}

function isInUse(tags: Tag[], served: string): boolean {
  const phrases = new Set(
    tags.flatMap(({ attributes, text = '' }) =>
      [attributes.id, attributes.class, text].flatMap((value = '') => value.split(BLOT)),
    ),
  );
  const telling = [...phrases]
    .map(collapse)
    .filter((phrase) => phrase.length >= LEAST_PHRASE && !/[&<>'"]/.test(phrase));
  return telling.filter((phrase) => served.includes(phrase)).length >= telling.length * IN_USE;
}

function namesOf(tag?: Tag): number {
  if (!tag) return 0;
  const { id, class: classes } = tag.attributes;
  const own = certainClasses(classes).filter((name) => !isUtility(name));
  return literalWords(id).length * LEAST_NAMES + own.length + namesOf(tag.parent);
}

interface Template {
  file: SourceFile;
  tags: Tag[];
}

/** Where a tag may have been written, and what shows that it is this element's. */
interface Search {
  templates: Template[];
  isOfPage: (tags: Tag[]) => boolean;
  isTelling: (tag: Tag) => boolean;
}

async function templatesWith(project: Project, { tag }: TagIdentity): Promise<Template[]> {
  const { parseMarkup } = await import('./parse/markup.js');
  const files = (await project.ofKind('template')).filter((file) => file.text.includes(`<${tag}`) && !isBuilt(file));
  return files.map((file) => ({ file, tags: parseMarkup(file).tags }));
}

async function literalsWith(project: Project, element: TagIdentity, around: TagIdentity[]): Promise<Template[]> {
  const names = [element, ...around.slice(0, 1)].flatMap(({ attributes }) =>
    literalWords(`${attributes.id ?? ''} ${attributes.class ?? ''}`),
  );
  const mayHoldIt = ({ text }: SourceFile) =>
    text.includes(`<${element.tag}`) && /`\s*</.test(text) && names.some((name) => text.includes(name));
  const files = (await project.ofKind('script')).filter((file) => mayHoldIt(file) && isAuthored(file));
  if (!files.length) return [];
  const { parseLiterals } = await import('./parse/literals.js');
  return files.flatMap((file) => parseLiterals(file).map((tags) => ({ file, tags })));
}

/** A server's page comes from those templates that are in use in it. */
async function amongServed(
  project: Project,
  served: string,
  element: TagIdentity,
  around: TagIdentity[],
): Promise<Search> {
  return {
    templates: [...(await templatesWith(project, element)), ...(await literalsWith(project, element, around))],
    isOfPage: (tags) => isInUse(tags, served),
    isTelling: (tag) =>
      !!weightOf(tag, element) ||
      element.tag === 'body' ||
      literalText(tag) !== undefined ||
      !!tag.parent?.attributes.class,
  };
}

const amongScripts = async (project: Project, element: TagIdentity, around: TagIdentity[]): Promise<Search> => ({
  templates: await literalsWith(project, element, around),
  isOfPage: () => true,
  isTelling: (tag) => namesOf(tag) >= LEAST_NAMES,
});

/** The nearest box around the element that came with an id came without any like it, so a script has put it there. */
function isFilledIn(served: Tag[], alike: Tag[], around: TagIdentity[]): boolean {
  const ids = new Set(served.map(({ attributes }) => attributes.id));
  const id = around.map(({ attributes }) => attributes.id).find((at) => at && ids.has(at));
  const isInside = (tag?: Tag): boolean => !!tag && (tag.attributes.id === id || isInside(tag.parent));
  return id !== undefined && !alike.some(({ parent }) => isInside(parent));
}

export async function findInTemplates(
  project: Project,
  servedText: string,
  element: TagIdentity,
  around: TagIdentity[],
  alike?: number,
): Promise<Place | undefined> {
  const { parseMarkup } = await import('./parse/markup.js');
  const { tags: served } = parseMarkup({ path: 'served.html', text: servedText });
  const written = served.filter((tag) => weightOf(tag, element) !== undefined);
  if (written.length && isFilledIn(served, written, around)) return undefined;
  // Otherwise a script made it, or some that are like it.
  const isServed = written.length >= (alike ?? 1);
  if (!isServed && written.length) return undefined;
  const { templates, isOfPage, isTelling } = await (isServed
    ? amongServed(project, collapse(servedText), element, around)
    : amongScripts(project, element, around));
  const candidates = templates.flatMap(({ file, tags }) => {
    const fitting = tags.filter((tag) => fits(tag, element, around));
    return fitting.length && isOfPage(tags) ? fitting.map((tag) => ({ file, tag })) : [];
  });
  // A script may have added a class, but a tag that gives them all is likelier.
  const whole = candidates.filter(
    ({ tag: { attributes } }) =>
      !!attributes.class?.includes(BLOT) ||
      literalWords(element.attributes.class).length === literalWords(attributes.class).length,
  );
  const found = only(whole.length ? whole : candidates.filter(({ tag }) => tag.attributes.id || tag.attributes.class));
  return found && isTelling(found.tag)
    ? { path: found.file.path, ...positionAt(found.file.text, found.tag.offset) }
    : undefined;
}
