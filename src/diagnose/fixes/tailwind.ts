// Says a fix in Tailwind's classes.
import type { CssRule } from '../../sources/place.js';
import { classesIn } from '../../util/class-names.js';
import type { Fix } from './diagnosis.js';
import { NEUTRAL } from './remedy.js';

/** Each property's prefix. An empty one means that the value is the class. */
const PREFIXES: Record<string, string> = {
  width: 'w',
  'min-width': 'min-w',
  'max-width': 'max-w',
  height: 'h',
  'min-height': 'min-h',
  'max-height': 'max-h',
  'z-index': 'z',
  'flex-basis': 'basis',
  'flex-wrap': 'flex',
  'flex-direction': 'flex',
  'white-space': 'whitespace',
  'object-fit': 'object',
  'align-self': 'self',
  'box-sizing': 'box',
  'grid-template-columns': 'grid-cols',
  color: 'text',
  'background-color': 'bg',
  position: '',
  display: '',
  ...Object.fromEntries(
    'top right bottom left overflow overflow-x overflow-y pointer-events transform filter'
      .split(' ')
      .map((name) => [name, name]),
  ),
  ...Object.fromEntries(
    ['margin', 'padding'].flatMap((box) =>
      ['top', 'right', 'bottom', 'left'].map((side) => [`${box}-${side}`, `${box[0]}${side[0]}`]),
    ),
  ),
};
const WORDS: Record<string, string> = { '100%': 'full', column: 'col', 'flex-start': 'start', 'border-box': 'border' };
const WHOLE: Record<string, string> = {
  'flex-shrink: 0': 'shrink-0',
  'flex-shrink: 1': 'shrink',
  'flex-grow: 1': 'grow',
};

export function classFor(property: string, value: string): string {
  const [prefix, bracketed] = [PREFIXES[property], value.replace(/, /g, ',').replace(/ /g, '_')];
  if (prefix === undefined) return WHOLE[`${property}: ${value}`] ?? `[${property}:${bracketed}]`;
  const word = WORDS[value] ?? (/^([a-z-]+|0)$/.test(value) ? value : `[${bracketed}]`);
  return prefix ? `${prefix}-${word}` : word;
}

/** What to do to the element's classes. `rule` is the declaration that the fix replaces, and `variant` limits its widths. */
export function inTailwind(
  { selector, set, important }: Fix,
  rule: CssRule | undefined,
  variant = '',
): string | undefined {
  const blamed = rule?.origin === 'utility class' ? classesIn(rule.selector ?? '')[0] : undefined;
  // A class would lose to whatever else the fix had to beat.
  if (!blamed && (rule !== undefined || important)) return undefined;
  const declarations = Object.entries(set);
  const classes = (prefix: string) => declarations.map(([name, value]) => prefix + classFor(name, value)).join(' ');
  if (!blamed || variant) return `add ${classes(variant)} to ${selector}`;
  const [own = ''] = /^(?:[^:[]+:)*/.exec(blamed) ?? [];
  const isUndone = !own && declarations.every(([name, value]) => NEUTRAL[name] === value);
  return isUndone ? `remove ${blamed} from ${selector}` : `replace ${blamed} with ${classes(own)} on ${selector}`;
}
