// Declarations as Tailwind's classes. Pure.
import { isLogical } from '../fixes/remedy.js';
import type { Dialect, Theme, Utility } from './theme.js';

const SIDES = ['top', 'right', 'bottom', 'left'];
/** The properties that take a step of the spacing scale. */
const SPACED: Record<string, string> = {
  width: 'w',
  'min-width': 'min-w',
  'max-width': 'max-w',
  height: 'h',
  'min-height': 'min-h',
  'max-height': 'max-h',
  'flex-basis': 'basis',
  gap: 'gap',
  'scroll-margin-top': 'scroll-mt',
  'column-gap': 'gap-x',
  'row-gap': 'gap-y',
  margin: 'm',
  padding: 'p',
  'margin-inline': 'mx',
  'padding-inline': 'px',
  ...Object.fromEntries(
    SIDES.flatMap((side) => [
      [side, side],
      [`margin-${side}`, `m${side[0]}`],
      [`padding-${side}`, `p${side[0]}`],
    ]),
  ),
};
/** The others, by the prefix of their keywords. With an empty one, the keyword is the class. */
const WORDED: Record<string, string> = {
  'z-index': 'z',
  'flex-wrap': 'flex',
  'flex-direction': 'flex',
  'white-space': 'whitespace',
  'object-fit': 'object',
  'align-self': 'self',
  'align-items': 'items',
  'text-align': 'text',

  'justify-content': 'justify',
  'vertical-align': 'align',
  'line-height': 'leading',
  'box-sizing': 'box',
  color: 'text',
  position: '',
  display: '',
  ...Object.fromEntries(
    'overflow overflow-x overflow-y pointer-events transform translate filter'.split(' ').map((name) => [name, name]),
  ),
};
const WORDS: Record<string, string> = {
  '100%': 'full',
  '50%': '1/2',
  column: 'col',
  'flex-start': 'start',
  'border-box': 'border',
  '100vh': 'screen',
  '90vh': '[90vh]',
  '90vw': '[90vw]',
};
const WHOLE: Record<string, string> = {
  'flex-shrink: 0': 'shrink-0',
  'text-overflow: ellipsis': 'truncate',
  'isolation: isolate': 'isolate',
  'line-height: 1.25': 'leading-tight',
  'list-style-type: none': 'list-none',
  'overflow-wrap: break-word': 'break-words',
  'word-break: break-word': 'break-words',
  'fill: currentColor': 'fill-current',
  'flex-shrink: 1': 'shrink',
  'translate: 0 -50%': '-translate-y-1/2',
  'flex-grow: 1': 'grow',
  'aspect-ratio: 1 / 1': 'aspect-square',
  'aspect-ratio: 16 / 9': 'aspect-video',
  'flex: 1 1 0%': 'flex-1',
  'flex: 0 1 auto': 'flex-initial',
  'flex: none': 'flex-none',
};
const BY_DIRECTION: Record<string, string> = { left: 'start', right: 'end', ml: 'ms', mr: 'me', pl: 'ps', pr: 'pe' };
const STEP_PX = 4;
/** Tailwind 3's scale. */
const STEPS = [
  0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60, 64, 72,
  80, 96,
];
const LEVELS = [10, 20, 30, 40, 50];

function onScale(property: string, value: string, { hasAnySpacing }: Theme): Utility | undefined {
  const [, columns] = /^repeat\((\d+), minmax\(0(?:px)?, 1fr\)\)$/.exec(value) ?? [];
  if (columns) return { name: `grid-cols-${columns}`, value };
  if (value === '1fr') return { name: 'grid-cols-1', value: 'repeat(1, minmax(0, 1fr))' };
  const [, span] = /^span (\d+) \/ span \1$/.exec(value) ?? [];
  if (span) return { name: `col-span-${span}`, value };
  if (property === 'aspect-ratio') return { name: `aspect-[${value.replaceAll(' ', '')}]`, value };
  if (property === 'z-index') {
    const level =
      LEVELS.find((at) => at >= Number(value)) ?? (hasAnySpacing ? Math.ceil(Number(value) / 10) * 10 : undefined);
    return level ? { name: `z-${level}`, value: String(level) } : undefined;
  }
  const wanted = /^[\d.]+px$/.test(value) && SPACED[property] ? parseFloat(value) / STEP_PX : undefined;
  if (wanted === undefined) return undefined;
  const step = hasAnySpacing && wanted > 4 ? Math.ceil(wanted) : STEPS.find((at) => at >= wanted);
  return step ? { name: `${SPACED[property]}-${step}`, value: `${step * STEP_PX}px` } : undefined;
}

export const tailwind: Dialect = {
  classFor(property, value, theme, replacing = '') {
    // A size that becomes a limit keeps its spelling.
    const becomesLimit =
      `${SPACED[property]}-`.endsWith(`-${replacing[0]}-`) && /^[wh]-/.test(replacing) && value.endsWith('px');
    if (becomesLimit) return { name: property.slice(0, 4) + replacing, value };
    if (isLogical(property)) {
      const name = replacing.replace(
        /^(-?)(left|right|[mp][lr])-/,
        (_, sign: string, side: string) => `${sign}${BY_DIRECTION[side]}-`,
      );
      return name === replacing ? undefined : { name, value };
    }
    const whole = WHOLE[`${property}: ${value}`];
    if (whole) return { name: whole, value };
    if (property === 'overflow-wrap')
      return value === 'anywhere' ? { name: theme.hasAnySpacing ? 'wrap-anywhere' : 'break-all', value } : undefined;
    const [prefix, word] = [
      SPACED[property] ?? WORDED[property],
      WORDS[value] ?? /^([a-z-]+|0)(?:px)?$/.exec(value)?.[1],
    ];
    if (word === undefined || prefix === undefined) return onScale(property, value, theme);
    return { name: prefix ? `${prefix}-${word}` : word, value };
  },
  from: (breakpoint, name) => `${breakpoint}:${name}`,
};

/** `md:hover:` and `w-[a:b]`. */
export function splitVariants(name: string): [variants: string, utility: string] {
  const [variants = ''] = /^(?:(?:[^:[]|\[[^\]]*\])+:)*/.exec(name) ?? [];
  return [variants, name.slice(variants.length)];
}

/** These classes with the project's prefix, which stands before their variants. */
export const prefixed = (names: string, { prefix }: Theme): string =>
  prefix ? names.replace(/\S+/g, (name) => prefix + name.replace(new RegExp(`(?<=^|:)${prefix}`), '')) : names;
