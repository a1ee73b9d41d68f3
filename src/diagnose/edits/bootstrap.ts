// Declarations as the classes of Bootstrap, or of a library that names its own alike, as Vuetify does. Pure.
import type { Dialect } from './theme.js';

/** Classes that say more than the one declaration, and are yet the usual way to say it. */
const IDIOMS: Partial<Record<string, string>> = {
  'overflow-wrap: anywhere': 'text-break',
  'overflow-wrap: break-word': 'text-break',
  'overflow-x: auto': 'table-responsive',
  'overflow-y: auto': 'overflow-auto',
  'text-overflow: ellipsis': 'text-truncate',
  'line-height: normal': 'lh-base',
};
const HANGS_FROM_END = /^(left: auto|right: 0)$/;
const COLUMNS = 12;

export const bootstrap: Dialect = {
  classFor(property, value, { classes, utilities }, replacing = '', own = []) {
    const [column] = /^col-([a-z]+-)?(?=\d+$)/.exec(replacing) ?? [];
    if (column)
      return value.endsWith('%')
        ? { name: column + Math.round((parseFloat(value) * COLUMNS) / 100), value }
        : undefined;
    if (replacing === 'vh-100' && property === 'min-height')
      return classes.includes('min-vh-100') ? { name: 'min-vh-100', value: '100vh' } : undefined;
    const declaration = `${property}: ${value}`;
    const isTurnedMenu = own.includes('dropdown-menu') && HANGS_FROM_END.test(declaration);
    const names = isTurnedMenu
      ? ['dropdown-menu-end', 'dropdown-menu-right']
      : [IDIOMS[declaration], utilities[declaration]];
    const name = names.find((at) => at && classes.includes(at));
    return name ? { name, value } : undefined;
  },
  from(breakpoint, name, { classes }) {
    const wider = name.replace(/^(col|flex|d|[mp][tbsexylr]?|gap|align-\w+)-((sm|md|lg|xl)-)?/, `$1-${breakpoint}-`);
    return wider !== name && classes.includes(wider) ? wider : undefined;
  },
};
