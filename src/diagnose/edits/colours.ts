// A colour as a utility class. Pure.
import type { Change } from './placement.js';
import type { Theme, Utility } from './theme.js';

const WHITE = '#fff';
const VEIL = '#ffffff1a';

/** The classes that each framework always has, for a light and a dark colour. */
const NEUTRALS: Record<NonNullable<Theme['framework']>, Record<string, [light?: Utility, dark?: Utility]>> = {
  tailwind: {
    color: [
      { name: 'text-white', value: WHITE },
      { name: 'text-black', value: '#000' },
    ],
    'background-color': [
      { name: 'bg-white', value: WHITE },
      { name: 'bg-white/10', value: VEIL },
    ],
    'border-color': [undefined, { name: 'border-white/10', value: VEIL }],
  },
  bootstrap: {
    color: [
      { name: 'text-white', value: WHITE },
      { name: 'text-dark', value: '#212529' },
    ],
  },
};

export const colourPrefix = (property: string): string =>
  ({ color: 'text', 'background-color': 'bg' })[property] ?? 'border';

/** A shade stays as it is in the other theme, where a name by its role follows. What comes after a slash is its opacity. */
export const isShade = (name: string): boolean => /^[^/]*(\d|-(white|black|light|dark)(\/|$))/.test(name);

/** The theme's class, then its variable, and else plain white or black. */
export function colourClass({ property, value, fix, theme, patient }: Change): Utility | undefined {
  // The theme's names and its dark variant are not read under a prefix.
  if (theme.prefix) return undefined;
  const { className, variable, fixed = [], isDark, isForAllThemes = false } = fix.colours[property] ?? {};
  const prefix = colourPrefix(property);
  // A fixed colour must not reach the theme that was not looked at.
  const hasOwnDark = patient.classes.some((name) => name.startsWith(`dark:${prefix}-`));
  const mayBeFixed = isForAllThemes || (theme.isDark ? theme.darkVariant === 'on' : !theme.darkVariant || hasOwnDark);
  if (className && (mayBeFixed || !(isShade(className) || fixed.includes(className))))
    return { name: className, value };

  const role = theme.hasAnySpacing ? /^--color-(.+)/.exec(variable ?? '')?.[1] : undefined;
  const follows = !!variable && !fixed.includes(variable) && !(role && isShade(`-${role}`));
  if (theme.framework === 'tailwind' && variable && (mayBeFixed || follows))
    return { name: `${prefix}-${role ?? `[var(${variable})]`}`, value };
  return mayBeFixed ? theme.framework && NEUTRALS[theme.framework][property]?.[Number(isDark)] : undefined;
}
