// A change as an edit of a class list. Pure.
import { type ClassRun, spanOfClass } from '../../sources/find-class.js';
import { isScript } from '../../sources/search.js';
import { type Span, type Splice, textIn } from '../../sources/splice.js';
import type { WrittenTag } from '../../sources/written-tags.js';
import { isOfBuild } from '../../util/class-names.js';
import { only } from '../../util/only.js';
import type { Declarations } from '../fixes/remedy.js';
import { bootstrap } from './bootstrap.js';
import { colourClass } from './colours.js';
import type { Change, Placement, Reach } from './placement.js';
import { prefixed, splitVariants, tailwind } from './tailwind.js';
import type { Breakpoint, Utility } from './theme.js';

const DIALECTS = { tailwind, bootstrap };
const IS_COLOUR = /color$/;

function utilityFor(change: Change, replacing?: string): Utility | undefined {
  const { property, value, fix, theme, patient } = change;
  if (fix.colours[property]) return colourClass(change);
  // One class says all that an ellipsis needs.
  const isTruncation = fix.set['text-overflow'] === 'ellipsis' && !fix.isUndo;
  const [name, wanted] = isTruncation ? ['text-overflow', 'ellipsis'] : [property, value];
  const utility =
    theme.framework && DIALECTS[theme.framework].classFor(name, wanted, theme, replacing, patient.classes);
  return utility && (isTruncation ? { ...utility, value } : utility);
}

const fromBreakpoint = ({ theme }: Change, { name }: Breakpoint, utility?: string) =>
  utility && theme.framework && DIALECTS[theme.framework].from(name, utility, theme);

/** A colour that was chosen on a dark page must leave the light one as it is. */
const isForDarkAlone = ({ property, theme }: Change, variants = '') =>
  IS_COLOUR.test(property) && theme.darkVariant === 'on' && !variants.includes('dark:');

/** In JSX, a string that is the whole attribute. A template may merge another attribute into it. */
const isWholeInJsx = ({ file, start }: ClassRun) =>
  /className=["']$/.test(file.text.slice(Math.max(0, start - 11), start));

function reachOf({ patient, inside }: Change, run: ClassRun | undefined, set: Declarations): Reach {
  const { ref, tag, values, classes } = patient;
  const hasNoOthers = run?.names.length === classes.length && isWholeInJsx(run);
  return { ref, tagName: tag, classes: run?.names ?? classes, hasNoOthers, inside, set, where: values };
}

/** The start of a later string in an array, or in a call that joins classes. */
const IN_LIST = /(?:\[|\b(?:cn|cx|clsx|class[nN]ames|twMerge)\()[^()[\]]*(,\s*["'])$/;
/** In characters. */
const MAX_LIST = 400;

/** Takes a class out with the space on one side of it. */
function removal(run: ClassRun, span: Span): Splice {
  const { text } = span.file;
  if (span.end < run.end) return { ...span, end: span.end + text.slice(span.end).search(/\S/), text: '' };
  if (span.start > run.start) return { ...span, start: text.slice(0, span.start).trimEnd().length, text: '' };
  // A string of its own in a list goes with its comma.
  const [, lead] = IN_LIST.exec(text.slice(Math.max(0, span.start - MAX_LIST), span.start)) ?? [];
  if (lead && /^["']\s*[,)\]]/.test(text.slice(span.end, span.end + 40)))
    return { ...span, start: span.start - lead.length, end: span.end + 1, text: '' };
  const attribute = /\s+class(Name)?=["']$/.exec(text.slice(Math.max(0, span.start - 40), span.start))?.[0];
  return attribute && /["']/.test(text[span.end] ?? '')
    ? { ...span, start: span.start - attribute.length, end: span.end + 1, text: '' }
    : { ...span, text: '' };
}

/** What a class is of, without its value. */
const familyOf = (name: string) =>
  splitVariants(name)[1]
    .replace(/^-|^(min|max)-|-(\[.*\]|\(.*\)|[^-]*)$/g, '')
    .replace(/^(text|bg|border|col)-.*/, '$1');

/** The run has just one other width for a column, and that is the same from the narrowest screen up. */
function isSaidBelow(name: string, { names }: ClassRun, replaced: string): boolean {
  const other = only(names.filter((at) => /^col-/.test(at) && at !== replaced));
  return other !== name && other === name.replace(/^col-[a-z]+-/, 'col-');
}

/** Puts the classes of an earlier look in the place of `blamed`. */
export const swapBack = (change: Change, run: ClassRun, blamed: string, former: string): Placement => ({
  run,
  isForAllWidths: true,
  reaches: [reachOf(change, run, { [change.property]: change.value })],
  write: (below) => (below ? undefined : [{ ...spanOfClass(run, blamed), text: former }]),
});

/** Puts another class, or none, in the place of `blamed`. `earlier` are the classes that an earlier look had. */
export function replaceClass(change: Change, run: ClassRun, blamed: string, earlier: string[]): Placement | undefined {
  const { property, value, without, becomes, patient, fix } = change;
  const [variants, utility] = splitVariants(blamed);
  const span = spanOfClass(run, blamed);
  const isLost = (name: string) => !patient.classes.includes(name);
  // It stays if it was there before, under one that has gone.
  const family = earlier.filter((name) => familyOf(name) === familyOf(blamed) && (isLost(name) || name === blamed));
  const former = fix.isUndo && family.some(isLost) && family.join(' ');
  if (isForDarkAlone(change, variants) && !fix.isUndo) return addClass(change, run, blamed);
  // What came with it, as for a wider screen, would beat those that come back.
  const hasCompany = run.names.some(
    (name) => name !== blamed && familyOf(name) === familyOf(blamed) && !earlier.includes(name),
  );
  if (former) return hasCompany ? undefined : swapBack(change, run, blamed, former);

  const limit = { ...change, property: becomes ?? property, value: patient.values[property] ?? '' };
  const wanted = becomes
    ? [...(becomes === 'max-width' ? [{ ...change, value: '100%' }] : []), limit]
    : without === undefined
      ? [change]
      : [];
  // `size-8` is a width and a height, and the other one stays.
  const [size, [own, other]] = [/^size-(.+)/.exec(utility)?.[1], property === 'width' ? 'wh' : 'hw'];
  const utilities = wanted.map((each) => utilityFor(each, size ? `${own}-${size}` : utility));
  if (!utilities.every((each) => !!each)) return undefined;
  const set = wanted.length
    ? Object.fromEntries(wanted.map((each, at) => [each.property, utilities[at]?.value ?? '']))
    : { [property]: without ?? value };
  return {
    run,
    reaches: [reachOf(change, run, { [property]: value, ...set })],
    write(below) {
      if (below?.holdsBelow) return becomes ? undefined : addClass(change, run, blamed)?.write(below);
      const restored = below && fromBreakpoint(change, below, variants.replace(/\b(sm|md|lg|\d?xl):/, '') + utility);
      if (below && !restored) return undefined;
      const text = [
        ...(size ? [`${variants}${other}-${size}`] : []),
        ...utilities.map(({ name }) => variants + name).filter((name) => !isSaidBelow(name, run, blamed)),
        ...(restored ? [restored] : []),
      ].join(' ');
      return [text ? { ...span, text: prefixed(text, change.theme) } : removal(run, span)];
    },
  };
}

function adding(
  change: Change,
  run: ClassRun | undefined,
  writeAsGiven: (names: string) => Splice,
  lost: string[],
): Placement | undefined {
  const { property, patient, fix, inside, theme } = change;
  const write = (names: string) => writeAsGiven(former ? names : prefixed(names, theme));
  const spelt = utilityFor(change);
  const former =
    fix.isUndo && !lost.includes(spelt?.name ?? '') ? only(lost.filter((name) => !isOfBuild(name))) : undefined;
  const utility = former ? { name: former, value: change.value } : spelt;
  const variant = (!former && isForDarkAlone(change) ? 'dark:' : '') + (inside ? `[&_${inside}]:` : '');
  if (!utility) return undefined;
  return {
    reaches: [reachOf(change, run, { [property]: utility.value })],
    write(below) {
      if (!below) return [write(variant + utility.name)];
      if (below.holdsBelow) return [write(`${below.name}:${variant}${utility.name}`)];
      if (inside) return undefined;
      // Once a table has its display back, these do nothing.
      if (fix.set.display && /^(overflow-x|max-width)$/.test(property)) return [write(utility.name)];
      const restored = fromBreakpoint(
        change,
        below,
        utilityFor({ ...change, value: patient.values[property] ?? '' })?.name,
      );
      return restored ? [write(`${utility.name} ${restored}`)] : undefined;
    },
  };
}

/** Adds a class to a run: after `beside`, or last. */
export function addClass(change: Change, run: ClassRun, beside?: string, lost: string[] = []): Placement | undefined {
  const end = beside ? spanOfClass(run, beside).end : run.end;
  const placement = adding(change, run, (names) => ({ file: run.file, start: end, end, text: ` ${names}` }), lost);
  return placement && { ...placement, run };
}

export const isJsx = ({ file, isInString }: WrittenTag): boolean => isScript(file.path) && !isInString;

/** Gives a tag that has no classes its first. */
export function addClassAttribute(change: Change, tag: WrittenTag, lost: string[]): Placement | undefined {
  const { span, name, file } = tag;
  const inTag = (write: (names: string) => Splice) => {
    const placement = adding(change, undefined, write, lost);
    return placement && { ...placement, tag: span };
  };
  const empty = span && /\bclass(Name)?=(?=""|'')./.exec(textIn(span));
  if (empty) {
    const end = span.start + empty.index + empty[0].length;
    return inTag((text) => ({ file, start: end, end, text, brackets: ['', ''] }));
  }
  // Vue merges a `class` with a `:class`.
  if (!span || !name || /(?<!:)\bclass(Name)?=|\{\.\.\./.test(textIn(span))) return undefined;
  const [end, attribute] = [span.start + name.length + 1, isJsx(tag) ? 'className' : 'class'];
  const quote = file.text.includes(`${attribute}='`) ? "'" : '"';
  return inTag((text) => ({ file, start: end, end, text, brackets: [` ${attribute}=${quote}`, quote] }));
}

/** Two properties have each brought back the same class. */
export function repeatsClass(placements: Pick<Placement, 'run'>[], splices: Splice[]): boolean {
  const isIn = (run: Span, { file, start }: Splice) => file === run.file && start >= run.start && start <= run.end;
  return placements.some(({ run }) => {
    const names = splices.flatMap((splice) => (run && isIn(run, splice) && splice.text.match(/\S+/g)) || []);
    return new Set(names).size < names.length;
  });
}
