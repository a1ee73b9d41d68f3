import { allRules } from '../../browser/page/style-rules.js';
import { classesIn } from '../../util/class-names.js';

/** Variables that the base styles of Tailwind 2, 3 and 4 and of UnoCSS set. */
const FRAMEWORK_MARKS = [
  '--tw-shadow',
  '--tw-ring-offset-width',
  '--tw-border-style',
  '--default-font-family',
  '--un-shadow',
];

function hasFramework(): boolean {
  const style = getComputedStyle(document.body ?? document.documentElement);
  return FRAMEWORK_MARKS.some((name) => style.getPropertyValue(name));
}

/** A project that gives its utilities a prefix has none of these. */
const UNPREFIXED = '.flex,.grid,.block,.relative,[class^=p-],[class^=px-],[class^=w-],[class^=text-],[class*=" px-"]';

export const usesTailwind = (): boolean => hasFramework() && document.querySelector(UNPREFIXED) !== null;

/** Nuxt's error pages, whose classes the app cannot change. */
const FRAMEWORKS_OWN_PAGE = '#__nuxt > .antialiased.place-content-center:has(.max-w-520px)';

export function definedClasses(): Set<string> | undefined {
  if (!hasFramework() || document.querySelector(FRAMEWORKS_OWN_PAGE)) return undefined;
  const { rules, complete } = allRules();
  // A stylesheet that did not load may hold any rule.
  const links = [...document.querySelectorAll<HTMLLinkElement>('link[rel="stylesheet" i]:not([href*="font" i])')];
  if (!complete || links.some(({ sheet, disabled }) => !sheet && !disabled)) return undefined;
  const classes = new Set<string>();
  for (const rule of rules)
    if (rule instanceof CSSStyleRule) for (const name of classesIn(rule.selectorText)) classes.add(name);
  return classes;
}

/** Tailwind 4 puts its prefix on its variables too, which tells that from a variant. */
export function tailwindPrefix(): string {
  const style = getComputedStyle(document.documentElement);
  const names = document
    .querySelector('[class*=":flex"]')
    ?.getAttribute('class')
    ?.match(/(?<!\S)[a-z]+(?=:)/g);
  const name = names?.find((at) => style.getPropertyValue(`--${at}-spacing`));
  return name ? `${name}:` : '';
}
