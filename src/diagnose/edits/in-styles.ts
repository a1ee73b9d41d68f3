// A change as an edit of a rule or of a `style` attribute. Pure.
import { unscope } from '../../sources/unscope.js';
import { type Span, type Splice, textIn } from '../../sources/splice.js';
import { chromaOf } from '../../util/colour.js';
import { only } from '../../util/only.js';
import { collapse } from '../../util/text.js';
import type { Declarations } from '../fixes/remedy.js';
import type { Change, Placement } from './placement.js';
import type { Breakpoint } from './theme.js';

/** A rule of the project's, and one of its declarations. */
export interface RuleText {
  rule: Span;
  declaration: Span;
  /** As it was served. */
  selector: string;
  /** Those of its list that match. */
  matched: string;
  /** The greatest width at which its media queries hold. */
  upTo?: number;
  /** What its file calls colours. */
  colours?: Map<string, string>;
}

const ROUND_PX = 4;
/** Of 255. A colour whose channels differ by so much is no grey. */
const TINTED = 12;

/** The value as a person would write it. Nothing for a colour that only suits the dark theme. */
export function spelt({ property, value, fix, theme }: Change, place?: RuleText): string | undefined {
  const colour = fix.colours[property];
  const mayBeFixed = !!fix.isUndo || !theme.isDark || /dark/.test(place?.selector ?? '');
  if (colour?.variable && (mayBeFixed || !colour.fixed?.includes(colour.variable))) return `var(${colour.variable})`;
  if (colour && !mayBeFixed) return undefined;
  if (colour) return place?.colours?.get(value) ?? value;
  const isSpacing = !fix.isUndo && /^\d+px$/.test(value) && /margin|padding/.test(property);
  return isSpacing ? `${Math.ceil(parseFloat(value) / ROUND_PX) * ROUND_PX}px` : value;
}

/** The white space before a span, from its line's start if it is first on that line. */
export function spaceBefore({ file, start }: Span): string {
  const space = /\s*$/.exec(file.text.slice(Math.max(0, start - 100), start))?.[0] ?? '';
  return space.includes('\n') ? space.slice(space.lastIndexOf('\n')) : space;
}

const queryFor = (below?: Breakpoint) =>
  below && `@media ${below.name.startsWith('(') ? below.name : `(max-width: ${below.width - 1}px)`}`;

/** Writes a rule after another, laid out as that one is. */
function nextRule({ rule }: RuleText, selector: string, declaration: string, query?: string): Splice {
  const outer = /^\n.*/.exec(spaceBefore(rule))?.[0] ?? '\n';
  const inner = /\n[ \t]+/.exec(textIn(rule))?.[0] ?? outer;
  const step = inner.slice(outer.length) || '  ';
  const heads = query ? [query, selector] : [selector];
  const line = (level: number, text: string) => outer + step.repeat(level) + text;
  return {
    ...rule,
    start: rule.end,
    text: line(heads.length, `${declaration};`),
    brackets: [
      `\n${heads.map((head, level) => line(level, `${head} {`)).join('')}`,
      heads
        .map((_, level) => line(level, '}'))
        .reverse()
        .join(''),
    ],
  };
}

export const writtenSelector = ({ rule }: RuleText) => collapse(textIn(rule).split('{', 1)[0] ?? '');

/** A new rule for what has the name `inside` in the elements of another. Scoped styles miss one that `isForeign` to their file. */
export function afterRule(
  changes: Change[],
  place: RuleText,
  inside: string,
  isForeign: boolean,
  host = writtenSelector(place),
): Placement | undefined {
  const [first] = changes;
  const declarations = changes.map((change) => [change.property, spelt(change, place)]);
  if (!first || host.includes(',') || declarations.some(([, value]) => !value)) return undefined;
  const { file } = place.rule;
  const last = place.selector.split(/[ >+~]/).at(-1) ?? '';
  // A module renames classes, and leaves tags as they are.
  const isScoped =
    unscope(last, file) !== last && (file.path.includes('.module.') ? inside.startsWith('.') : isForeign);
  const name = !isScoped
    ? inside
    : last.includes('[data-v-')
      ? `:deep(${inside})`
      : last.includes('[_ng')
        ? `::ng-deep ${inside}`
        : `:global(${inside})`;
  return {
    reaches: [{ ref: first.patient.ref, selector: place.selector, inside, set: first.fix.set, where: {} }],
    write: (below) =>
      declarations.map((pair) => nextRule(place, `${host} ${name}`.trim(), pair.join(': '), queryFor(below))),
  };
}

/** The rule takes its colour and its background from the theme, and the pair may be right in the light one. */
const splitsThemedPair = ({ property, fix, theme }: Change, { rule, declaration, selector }: RuleText) =>
  theme.isDark &&
  !fix.isUndo &&
  !selector.includes('dark') &&
  Object.keys(fix.colours).join() === property &&
  textIn(declaration).includes('var(') &&
  [/(?<![\w-])color: *var\(/, /\bbackground(-color)?: *var\(/].every((each) => each.test(textIn(rule)));

/** A colour for the dark theme alone, where the light one has a tint to keep or no variable suits both. */
function forDarkAlone(change: Change, place: RuleText): Placement | undefined {
  const { property, patient, fix, theme, without } = change;
  const [{ darkScope }, own] = [theme, writtenSelector(place)];
  // Only Vue leaves the start of a scoped selector as it is, and the root cannot stand under itself.
  const isPlain = own === place.selector.replace(/\[data-v-[\w-]+\]/g, '') && !/,|dark|^(html|body|:root)/.test(own);
  if (!darkScope || !theme.isDark || !fix.colours[property] || fix.isUndo || without || !isPlain) return undefined;
  const [red = 0, green = 0, blue = 0] = patient.values[property]?.match(/[\d.]+/g)?.map(Number) ?? [];
  if (spelt(change, place) && chromaOf([red, green, blue]) < TINTED && !splitsThemedPair(change, place))
    return undefined;
  const importance = textIn(place.declaration).includes('!important') ? ' !important' : '';
  const declaration = `${property}: ${spelt(change, { ...place, selector: darkScope })}${importance}`;
  const splice = darkScope.startsWith('@')
    ? nextRule(place, own, declaration, darkScope)
    : nextRule(place, `${darkScope} ${own}`, declaration);
  return {
    reaches: [{ ref: patient.ref, selector: place.selector, set: { [property]: change.value }, where: patient.values }],
    write: () => [splice],
  };
}

/** A rule goes with its only declaration, unless a script or another rule may name it, as in a module or in Sass. */
function removalOf({ rule, declaration }: RuleText): Splice {
  const { text, path } = rule.file;
  const rest = text.slice(rule.start, declaration.start) + text.slice(declaration.end, rule.end);
  const hasOwnLines = spaceBefore(rule).includes('\n') && textIn(rule).includes('\n');
  if (!hasOwnLines || !/^[^{]*\{\s*\}$/.test(rest) || !/(?<!\.module)\.css$/.test(path))
    return { ...declaration, start: declaration.start - spaceBefore(declaration).length, text: '' };
  return { ...rule, start: text.slice(0, rule.start).trimEnd().length, text: '' };
}

/** Changes a rule's declaration if that is the property's own, and else writes a new one after it. */
export function inRule(change: Change, place: RuleText, isItsOwn: boolean): Placement | undefined {
  const inDark = forDarkAlone(change, place);
  if (inDark ?? splitsThemedPair(change, place)) return inDark;
  const { property, without, becomes, patient } = change;
  const { declaration, selector } = place;
  const old = textIn(declaration);
  // A flex item is a block whatever its rule says, and the rule's other elements must stay in their lines.
  const staysInline = /^display: *inline/.test(old) && !change.fix.isUndo;
  const value = spelt(change, place)?.replace(/^(?=flex$|grid$)/, staysInline ? 'inline-' : '');
  const decides = isItsOwn && !/^(@|--)/.test(old);
  const [, end = ''] = /((?:\s*!important)?;?)\s*$/.exec(old) ?? [];
  // A number has no place on a scale of named levels, nor where a variable counts the columns.
  if (decides && /^(z-index|grid-template-columns)$/.test(property) && !change.fix.isUndo && /var\(|[$@]/.test(old))
    return undefined;
  if (value === undefined || (!decides && (becomes || without !== undefined))) return undefined;
  const rest = declaration.file.text.slice(declaration.end, place.rule.end);
  const sharesLine = /^ *[\w-]/.test(rest);
  const space = (!sharesLine && spaceBefore(declaration)) || ' ';
  const fills = becomes === 'max-width' && !patient.isBlock;
  const limit = { [property]: fills ? '100%' : value, [becomes ?? property]: patient.values[property] ?? '' };
  const set = becomes ? limit : { [property]: without ?? (/^[$@]/.test(value) ? change.value : value) };
  // A comment stays on the line of the declaration that it is about.
  const comment =
    old.endsWith(';') && space.includes('\n') ? /^ *(\/\/.*|\/\*.*\*\/ *$)/m.exec(rest.split('\n', 1)[0] ?? '') : null;
  const lineEnd = declaration.end + (comment?.[0].length ?? 0);
  const after = (text: string): Splice => ({
    ...declaration,
    start: lineEnd,
    end: lineEnd,
    text: `${space}${text};`,
    brackets: [old.endsWith(';') ? '' : ';', ''],
    joint: '',
  });
  // The others of a list, as a frame beside a picture or `pre` beside `code`, may not be on show.
  const list = writtenSelector(place).split(', ');
  const isForOthersToo = !decides || (!becomes && list.every((at) => /^\w+$/.test(at)));
  const own =
    isForOthersToo && !change.fix.isUndo && list.length > 1 ? list.find((at) => at === place.matched) : undefined;
  return {
    // A new colour may beat weaker rules, which give others their own.
    reaches: [
      {
        ref: patient.ref,
        selector: own ?? selector,
        set,
        where: property === 'color' && !decides ? {} : patient.values,
      },
    ],
    write(asked) {
      const below = asked && asked.width <= (place.upTo ?? Infinity) - 1 ? asked : undefined;
      if (below ?? own)
        return becomes
          ? undefined
          : [
              nextRule(
                place,
                own ?? writtenSelector(place),
                `${property}: ${value}${end.replace(';', '')}`,
                queryFor(below),
              ),
            ];
      if (becomes)
        return [{ ...declaration, text: `${fills ? `width: 100%;${space}` : ''}${old.replace(property, becomes)}` }];
      if (without !== undefined) return [removalOf(place)];
      return [decides ? { ...declaration, text: `${property}: ${value}${end}` } : after(`${property}: ${value}`)];
    },
  };
}

export const camelOf = (property: string): string =>
  property.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/** A fixed width that becomes the most that its element takes. */
export const asLimit = ({ patient }: Change): Declarations => ({
  width: '100%',
  'max-width': patient.values.width ?? '',
});

/** A placement in the attributes of `tag`, which reaches all that the tag makes. */
export const inTag = ({ patient }: Change, tag: Span, set: Declarations, write: Placement['write']): Placement => ({
  reaches: [{ ref: patient.ref, tagName: patient.tag, classes: patient.classes, set, where: patient.values }],
  tag,
  write,
});

/** Changes a literal declaration in a tag's `style`, be that CSS text or a JSX object. */
export function inStyleAttribute(change: Change, tag: Span): Placement | undefined {
  const { property, becomes } = change;

  const isObject = /style=\{\{|:style=/.test(textIn(tag));
  const pattern = isObject
    ? String.raw`(?<=[{,]\s*)${camelOf(property)}: *(-?[\d.]+|'[^'\n]*'|"[^"\n]*")(?=\s*[,}])`
    : String.raw`(?<=style="(?:[^"]*;)?\s*)${property}: *([^;"{<]+)(?=[;"])`;
  const [found, value] = [only([...textIn(tag).matchAll(new RegExp(pattern, 'g'))]), spelt(change)];
  if (!found || value === undefined || (becomes && becomes !== 'max-width')) return undefined;
  const quote = found[1]?.startsWith('"') ? '"' : "'";
  const written = (name: string, text: string) =>
    isObject ? `${camelOf(name)}: ${quote}${text}${quote}` : `${name}: ${text}`;
  const text = becomes
    ? `${written('width', '100%')}${isObject ? ', maxW' : '; max-w'}${found[0].slice(1)}`
    : written(property, value);
  const start = tag.start + found.index;
  return inTag(change, tag, becomes ? asLimit(change) : { [property]: value }, (below) =>
    below ? undefined : [{ ...tag, start, end: start + found[0].length, text }],
  );
}
