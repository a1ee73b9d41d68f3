import { only } from '../util/only.js';
import { firstWordOf } from '../util/text.js';
import type { Position, TagIdentity, Unmarked } from './frameworks/framework.js';
import type { Tag } from './parse/markup.js';
import { isScript, positionAt, type SourceFile } from './search.js';

export async function tagsOf(file: SourceFile): Promise<Tag[]> {
  const jsxTags = async (script: SourceFile) => (await import('./parse/jsx.js')).parseJsx(script);
  if (isScript(file.path)) return jsxTags(file);
  const { tags, blocks } = (await import('./parse/markup.js')).parseMarkup(file);
  const scripts = blocks.filter(({ tag, lang }) => tag === 'script' && /^[jt]sx$/.test(lang));
  const inScripts = scripts.map(async ({ lang, text, offset }) =>
    (await jsxTags({ path: `script.${lang}`, text })).map((tag) => ({
      ...tag,
      offset: offset + tag.offset,
      end: offset + tag.end,
    })),
  );
  return [...tags, ...(await Promise.all(inScripts)).flat()];
}

const IDENTIFYING = /^(id|class|name|alt|data-test[\w-]*)$/;

/** One that is no directive, and so stands on the element as it was written. */
const PLAIN_ATTRIBUTE = /^(?!v-|x-|on|ref$|key$|is$|slot$|classname$)[a-z][a-z\d-]*$/;

/** How well a written tag fits an element's attributes, unless it contradicts them. */
function compare(
  { offset, attributes: written, isComputed, text, parent }: Tag,
  attributes: TagIdentity['attributes'],
) {
  const classes = attributes.class?.split(/\s+/) ?? [];
  const identifying = Object.entries(written).filter(([name]) => IDENTIFYING.test(name));
  const agrees = identifying.every(([name, value]) =>
    name === 'class'
      ? value.split(/\s+/).every((token) => !token || classes.includes(token))
      : attributes[name] === value,
  );
  if (!agrees) return undefined;
  const link = ['src', 'href'].find((name) => name in written);
  return {
    plain: Object.keys(written).filter((name) => PLAIN_ATTRIBUTE.test(name)),
    offset,
    text,
    parent,
    isComputed,
    isRepeated: Object.keys(written).some((name) => /^v-(for|if|else)/.test(name)),
    weight: identifying.reduce((sum, [, value]) => sum + value.length, 0),
    isNamed: isComputed || Boolean(written.id || written.class),
    hasAddress: link !== undefined,
    leadsElsewhere: link !== undefined && attributes[link] !== written[link],
  };
}

const collapsed = (text?: string) => text?.replace(/\s+/g, ' ').trim();

/** Of tags that look alike, the one with this text, if no other could have it. */
export function withText<T extends { text?: string }>(tags: T[], text?: string): T | undefined {
  const tag = only(tags.filter((at) => at.text === undefined || collapsed(at.text) === collapsed(text)));
  return tag?.text === undefined ? undefined : tag;
}

/** Of tags that look alike, the one that has most of an element's attributes, and none that it lacks. */
function withNames<T extends { plain: string[] }>(tags: T[], names: string[]): T | undefined {
  const possible = tags.filter(({ plain }) => plain.every((name) => names.includes(name)));
  const most = Math.max(1, ...possible.map(({ plain }) => plain.length));
  return only(possible.filter(({ plain }) => plain.length === most));
}

type Fit = NonNullable<ReturnType<typeof compare>>;

/** What these hold stands somewhere else in the page. */
const NO_ELEMENT = /[^a-z\d]|^(template|slot|component|transition|teleport|suspense)$/;

/** Of tags that look alike, those in a tag that fits the element's parent, if all the others are in one that does not. */
function withParent(tags: Fit[], around: TagIdentity['parent']): Fit[] {
  if (!around || tags.some(({ parent }) => !parent || NO_ELEMENT.test(parent.name))) return tags;
  return tags.filter(({ parent }) => parent?.name === around.tag && compare(parent, around.attributes));
}

/** Of like siblings that are each written once, the one in the element's place. */
function withPlace(tags: Fit[], among: TagIdentity['among']): Fit | undefined {
  const isFixed = ({ parent, isRepeated, isComputed }: Fit) => parent === tags[0]?.parent && !isRepeated && !isComputed;
  return among?.count === tags.length && tags.every(isFixed) ? tags[among.at] : undefined;
}

/** So many characters of markup may come before an element's first word. */
const MAX_LEAD = 10_000;
const NO_TEXT = /<!--[^]*?-->|<[^>]*>|&#?\w+;/g;

/** Of as many written tags as the page has like elements, the one in the element's turn, unless a script has sorted them. */
function withTurn({ text }: SourceFile, tags: Fit[], { alike, turn }: Unmarked): Fit | undefined {
  const tag = turn && tags.length === alike ? tags[turn.at] : undefined;
  if (!tag || turn?.word === undefined) return tag;
  return firstWordOf(text.slice(tag.offset, tag.offset + MAX_LEAD).replace(NO_TEXT, '')) === turn.word
    ? tag
    : undefined;
}

function inVue(fitting: Fit[], { names, parent, among }: TagIdentity): Fit | undefined {
  const inParent = withParent(fitting, parent);
  return (names && withNames(fitting, names)) ?? only(inParent) ?? withPlace(inParent, among);
}

/**
 * The opening tag of an element in HTML, a Vue template or JSX. When the page holds more elements `alike` than the
 * source has tags for, a script made some, and this may be one of those.
 */
export async function findTag(
  file: SourceFile,
  identity: TagIdentity,
  inPage: Unmarked = {},
): Promise<Position | undefined> {
  const { tag, attributes, aliases = [], text } = identity;
  const candidates = (await tagsOf(file))
    // <Button> is a component.
    .filter(({ name }) => name === tag || name === tag.toUpperCase() || aliases.includes(name))
    .flatMap((written) => compare(written, attributes) ?? []);
  const most = candidates.reduce((max, { weight }) => Math.max(max, weight), 0);
  // A bare tag that fits says little when the element has a class or an id that the tag does not give it.
  const named = Boolean(attributes.id || attributes.class);
  const [alike, count = 1] = [candidates.filter(({ isNamed }) => isNamed === named), inPage.alike];
  if (count > 1 && alike.length < count) return undefined;
  const fitting = candidates.filter(
    ({ weight, isComputed }) => isComputed || (weight === most && (most > 0 || !named)),
  );
  // Bundlers rewrite addresses, so one that differs only breaks a tie, and only against one that is written out.
  const own = fitting.filter(({ leadsElsewhere }) => !leadsElsewhere);
  const inTurn = withTurn(file, alike, inPage);
  const best =
    only(fitting) ??
    (own.every(({ hasAddress }) => hasAddress) ? only(own) : undefined) ??
    withText(fitting, text) ??
    (file.path.endsWith('.vue') ? inVue(fitting, identity) : fitting.find((at) => at === inTurn));
  return best && positionAt(file.text, best.offset);
}

export async function findOnlyTag(file: SourceFile, tag: string): Promise<Position | undefined> {
  const found = only((await tagsOf(file)).filter(({ name }) => name === tag));
  return found && positionAt(file.text, found.offset);
}
