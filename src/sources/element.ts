import { isLibrary, parseStack } from '../browser/record/stack.js';
import { isUrl, pathOf } from '../project/paths.js';
import { only } from '../util/only.js';
import { isAuthored, isBuilt } from './authored.js';
import { findAstroTag } from './find-astro-tag.js';
import { findByClasses } from './find-by-classes.js';
import { findInComponentNamed } from './find-by-name.js';
import { findInTemplate } from './find-in-component.js';
import { findInTemplates } from './find-in-templates.js';
import { findByProps, findMovedTag } from './find-jsx-tag.js';
import { findTag } from './find-tag.js';
import type { Marker, SourceHint, TagIdentity, TagRecord, Unmarked } from './frameworks/framework.js';
import type { Origin, SourceMaps } from './maps.js';
import { barePlace, type ElementSource, type Place } from './place.js';
import type { Project } from './project.js';
import { findSameLine, isScript, positionAt, type SourceFile } from './search.js';
import { isTemplate } from './template-text.js';

/** A place in the project; or code that is not the project's; or no telling which. */
type Whereabouts = Origin | 'library' | 'outside' | 'unknown';

/** Emotion puts its own JSX runtime between the app and React's. */
const JSX_RUNTIME = /^([\w$]+\.)*jsx(s|DEV)?\$?\d*$/;

async function fromStack(maps: SourceMaps, stack: string): Promise<Whereabouts> {
  // The first frame is React's own; the next is whoever wrote the element. On a very large tree React stops recording.
  const frame = stack.includes('UnknownOwner')
    ? undefined
    : parseStack(stack)
        .slice(1)
        .find(({ name = '' }) => !JSX_RUNTIME.test(name));
  if (!frame) return 'unknown';
  const origin = await maps.originOf(frame);
  if (!origin) return 'library';
  if (!isUrl(origin.path)) return origin;
  return origin.line ? 'outside' : 'unknown';
}

async function fromFile(maps: SourceMaps, file: string, record: TagRecord, element: TagIdentity): Promise<Whereabouts> {
  if (isLibrary(file)) return 'library';
  const { path, text } = await maps.project.find(file);
  if (text === undefined) return 'outside';
  const { line, column = 1, written = element, peers, props, content, className } = record;
  const source = { path, text };
  const moved = peers && line ? await findMovedTag(source, written, { line, column }, peers, !props) : undefined;
  if (moved) return { ...source, ...moved };
  // A plugin that prints the code anew leaves no line as it was.
  if (props && peers) return { ...source, ...(await findByProps(source, written, props)) };
  if (props) return (await findByProps(source, written, props)) ?? 'unknown';
  if (className) return findInTemplate(maps.project, source, className, written);
  if (content && line) return { path, ...findAstroTag(text, written.tag, { line, column }, content.hasElements) };
  return { ...source, ...(await findTag(source, written)) };
}

async function placeOf(maps: SourceMaps, record: TagRecord, element: TagIdentity): Promise<Whereabouts> {
  if (record.stack) return fromStack(maps, record.stack);
  // Libraries are built without the records that React 18 reads.
  return record.file ? fromFile(maps, record.file, record, element) : 'outside';
}

const NO_ELEMENT: TagIdentity = { tag: '', attributes: {} };

/** The first of a React element's tags that the project wrote. */
export async function firstOwnTag(maps: SourceMaps, { tags }: SourceHint): Promise<Origin | undefined> {
  for (const record of tags) {
    const place = await placeOf(maps, record, NO_ELEMENT);
    if (place === 'unknown') break;
    if (typeof place === 'object') return place;
  }
}

/** An element that a library's component made belongs to whoever used that component. */
async function fromFramework(maps: SourceMaps, hint: SourceHint, element: TagIdentity): Promise<ElementSource> {
  // The name of a library's component leads nowhere. Those of Radix and Motion tell by their dot.
  let isNameUseful = !hint.component?.includes('.');
  for (const [at, record] of hint.tags.entries()) {
    const place = await placeOf(maps, record, element);
    if (place === 'unknown') break;
    if (place === 'library') isNameUseful = false;
    if (typeof place === 'string') continue;
    const user = hint.tags[at + 1];
    const used = user && (await placeOf(maps, user, element));
    const isElsewhere = typeof used === 'object' && used.path !== place.path;
    return { source: barePlace(place), usedAt: isElsewhere ? barePlace(used) : undefined };
  }
  if (!isNameUseful || !hint.component) return {};
  return {
    source: (await findInComponentNamed(maps.project, hint.component, element)) ?? { component: hint.component },
  };
}

/** The one page of the project's that a build copies to this address. */
async function originalOf(project: Project, pageUrl: string): Promise<SourceFile | undefined> {
  const isOriginal = (file: SourceFile) => `/${file.path}`.endsWith(`/${pathOf(pageUrl)}`) && isAuthored(file);
  return only((await project.ofKind('template')).filter(isOriginal));
}

async function fromHtml(maps: SourceMaps, identity: TagIdentity, pageUrl: string, inPage: Unmarked) {
  const served = await maps.served(pageUrl, true);
  if (!served) return undefined;
  const { path, text, isIgnored } = await maps.project.find(pageUrl, served.text);
  const page = text === undefined || isTemplate({ path, text }) ? undefined : { path, text, isIgnored };
  const inTemplates = () => findInTemplates(maps.project, served.text, identity, inPage.around ?? [], inPage.alike);
  const onSameLine = async (file?: SourceFile) => {
    const position = file && (await findTag({ path: 'served.html', text: served.text }, identity, inPage));
    const line = position && findSameLine(file.text, served.text, position.line);
    return line ? { path: file.path, line, column: position.column } : undefined;
  };
  if (!page || isBuilt(page))
    return (await inTemplates()) ?? (await onSameLine(await originalOf(maps.project, pageUrl))) ?? onSameLine(page);
  const own = await onSameLine(page);
  // What a page that is written out lacks, only a script can have given it.
  const elsewhere = own ? undefined : await inTemplates();
  return elsewhere && isScript(elsewhere.path) ? elsewhere : own;
}

/** The project's own tags that make an element: its own, then the uses of the components around it, outwards. */
export async function* placesOfTags(
  maps: SourceMaps,
  marker: Marker,
  identity: TagIdentity,
  pageUrl: string,
): AsyncGenerator<Place & Pick<TagRecord, 'isRoot'>> {
  if (!('tags' in marker)) return yield* [(await fromHtml(maps, identity, pageUrl, marker)) ?? []].flat();
  const isUnrecorded = marker.tags.every(({ stack, file }) => !stack && !file);
  if (isUnrecorded && marker.component)
    return yield* [(await findInComponentNamed(maps.project, marker.component, identity)) ?? []].flat();
  let hasOwn = false;
  for (const record of marker.tags) {
    const place = await placeOf(maps, record, identity);
    // Where a library uses a component of the project's, the tag around that library gives the component nothing.
    if (place === 'unknown' || (hasOwn && typeof place === 'string')) return;
    if (typeof place === 'string') continue;
    hasOwn = true;
    yield { ...barePlace(place), isRoot: record.isRoot };
  }
}

/** Where an element was written, as exactly as is certain. */
export async function sourceOfElement(
  maps: SourceMaps,
  marker: Marker,
  identity: TagIdentity,
  pageUrl: string,
): Promise<ElementSource> {
  if ('tags' in marker) return fromFramework(maps, marker, identity);
  const source = await fromHtml(maps, identity, pageUrl, marker);
  const run = source ? undefined : await findByClasses(maps.project, identity);
  return { source: run ? { path: run.file.path, ...positionAt(run.file.text, run.start) } : source };
}
