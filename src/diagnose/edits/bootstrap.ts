// Declarations as Bootstrap's classes. Pure.
import type { Dialect } from './theme.js';

const CLASSES: Record<string, string> = {
  'width: 100%': 'w-100',
  'width: auto': 'w-auto',
  'max-width: 100%': 'mw-100',
  'height: auto': 'h-auto',
  'height: 100%': 'h-100',
  'white-space: normal': 'text-wrap',
  'white-space: nowrap': 'text-nowrap',
  'overflow-wrap: anywhere': 'text-break',
  'overflow-wrap: break-word': 'text-break',
  'overflow-x: auto': 'table-responsive',
  'overflow-y: auto': 'overflow-auto',
  'pointer-events: none': 'pe-none',
  'align-self: flex-start': 'align-self-start',
  'min-height: 100vh': 'min-vh-100',
  'line-height: normal': 'lh-base',
  'line-height: 1.25': 'lh-sm',
  'text-align: left': 'text-start',
  'text-align: right': 'text-end',
};
/** The value follows the prefix. */
const PREFIXES: Record<string, string> = {
  'flex-wrap': 'flex',
  'flex-direction': 'flex',
  display: 'd',
  'vertical-align': 'align',
  gap: 'gap',
  'row-gap': 'row-gap',
  'padding-inline': 'px',
  'margin-top': 'mt',
  'margin-bottom': 'mb',
  'margin-left': 'ms',
  'margin-right': 'me',
  position: 'position',
  ...Object.fromEntries(
    ['overflow', 'flex-shrink', 'flex-grow', 'object-fit', 'align-items', 'justify-content'].map((name) => [
      name,
      name,
    ]),
  ),
};
/** The steps of its spacing scale. */
const STEPS: Record<string, number> = { '4px': 1, '8px': 2, '16px': 3, '24px': 4 };
const COLUMNS = 12;

export const bootstrap: Dialect = {
  classFor(property, value, { classes }, replacing = '') {
    const [column] = /^col-([a-z]+-)?(?=\d+$)/.exec(replacing) ?? [];
    if (column)
      return value.endsWith('%')
        ? { name: column + Math.round((parseFloat(value) * COLUMNS) / 100), value }
        : undefined;
    const name = CLASSES[`${property}: ${value}`] ?? `${PREFIXES[property]}-${STEPS[value] ?? value}`;
    return classes.includes(name) ? { name, value } : undefined;
  },
  from(breakpoint, name, { classes }) {
    const wider = name.replace(/^(col|flex|d|[mp][tbsexy]?|gap|align-\w+)-((sm|md|lg|xl)-)?/, `$1-${breakpoint}-`);
    return wider !== name && classes.includes(wider) ? wider : undefined;
  },
};
