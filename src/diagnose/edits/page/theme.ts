// The project's own names for things, as its stylesheets tell them.
import { matches } from '../../../browser/page/nodes.js';
import { allRules } from '../../../browser/page/style-rules.js';
import { usesTailwind } from '../../../layout/page/classes.js';
import { readColour } from '../../../layout/page/paint.js';
import { thresholdsIn } from '../../../util/media-widths.js';
import type { Fix } from '../../fixes/diagnosis.js';
import type { Declarations } from '../../fixes/remedy.js';
import type { Breakpoint, Theme } from '../theme.js';

/** A tablet's width is the first that a layout is put back at. */
const NARROWEST_BREAKPOINT = 700;
const USUAL: Record<NonNullable<Theme['framework']> | 'plain', Record<string, number>> = {
  tailwind: { md: 768, lg: 1024, xl: 1280, '2xl': 1536 },
  bootstrap: { md: 768, lg: 992, xl: 1200 },
  plain: { '(max-width: 767px)': 768, '(max-width: 1023px)': 1024 },
};
const MAX_BREAKPOINTS = 4;
const MAX_VARIABLES = 600;

const isStyleRule = (rule: CSSRule) => rule instanceof CSSStyleRule;

/** The width from which a rule holds, by the query around it or, as Tailwind 4 writes it, inside it. */
function widthOfRule({ parentRule, cssRules }: CSSStyleRule): number | undefined {
  const media = [parentRule, cssRules[0]].find((rule) => rule instanceof CSSMediaRule);
  return media && thresholdsIn([media.conditionText])[0];
}

function breakpointsOf(framework: Theme['framework'], rules: CSSRule[]): Breakpoint[] {
  const usual = Object.entries(USUAL[framework ?? 'plain']).map(([name, width]) => {
    const start = framework === 'tailwind' ? `.${CSS.escape(`${name}:`)}` : `.col-${name}-`;
    const rule = rules.filter(isStyleRule).find(({ selectorText }) => selectorText.startsWith(start));
    return { name, width: (rule && widthOfRule(rule)) ?? width };
  });
  if (framework) return usual;
  const queries = rules.flatMap(
    (rule) => (rule instanceof CSSMediaRule && /\(max-width: [^)]*\)$/.exec(rule.conditionText)) || [],
  );
  const own = [...new Set(queries)].map((name) => ({ name, width: Math.floor(thresholdsIn([name])[0] ?? 0) + 1 }));
  const wide = own.filter(({ width }) => width >= NARROWEST_BREAKPOINT).sort((a, b) => a.width - b.width);
  return wide.length ? wide.slice(0, MAX_BREAKPOINTS) : usual;
}

export function readTheme(): Theme {
  const { rules } = allRules();
  const classes = new Set(
    rules
      .filter(isStyleRule)
      .flatMap(({ selectorText }) => (/^\.[\w-]+$/.test(selectorText) ? selectorText.slice(1) : [])),
  );
  const isBootstrap = classes.has('col-md-6') && classes.has('flex-wrap');
  const framework = isBootstrap ? 'bootstrap' : usesTailwind() ? 'tailwind' : undefined;
  const root = document.documentElement;
  return {
    framework,
    breakpoints: breakpointsOf(framework, rules),
    classes: isBootstrap ? [...classes] : [],
    hasAnySpacing: getComputedStyle(root).getPropertyValue('--spacing') !== '',
    isDark:
      matches(root, '.dark,[data-theme*=dark],[data-bs-theme=dark],:has(>body.dark)') ||
      matchMedia('(prefers-color-scheme: dark)').matches,
  };
}

/** A name by its role outlasts a change of theme, so it comes before a shade. */
const rankOf = (name: string) =>
  /-(foreground|body|background)$/.test(name) ? name.length : /\d/.test(name) ? 200 : 100;

/** The utility class and the custom property that give the colour which `set` has, if it has one. */
export function nameOfColour(element: Element, set: Declarations): Fix['colour'] {
  const [property = '', value] = Object.entries(set).find(([name]) => /^(background-)?color$/.test(name)) ?? [];
  if (!value || value === 'inherit') return undefined;
  const [style, wanted] = [getComputedStyle(element), String(readColour(value))];
  const resolved = (text: string) =>
    text.replace(
      /var\((--[\w-]+)(?:, *([^()]*))?\)/g,
      (_, name: string, fallback?: string) => style.getPropertyValue(name) || fallback || '1',
    );
  const isIt = (text: string) => CSS.supports('color', resolved(text)) && String(readColour(resolved(text))) === wanted;
  const best = (names: string[]) => names.sort((a, b) => rankOf(a) - rankOf(b))[0];
  const rules = allRules().rules.filter(isStyleRule);
  const utility = property === 'color' ? /^\.(text-[\w-]+)$/ : /^\.(bg-[\w-]+)$/;
  const classes = rules.flatMap((rule) => {
    const name = utility.exec(rule.selectorText)?.[1];
    return name && isIt(rule.style.getPropertyValue(property)) ? name : [];
  });
  const variables = new Set(
    rules
      .filter(({ selectorText }) => /^(:root|html|body)\b/.test(selectorText))
      .flatMap((rule) => [...rule.style].filter((name) => name.startsWith('--'))),
  );
  return {
    className: best(classes),
    variable: best([...variables].slice(0, MAX_VARIABLES).filter((name) => isIt(`var(${name})`))),
  };
}
