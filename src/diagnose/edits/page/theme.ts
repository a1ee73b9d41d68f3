// The project's framework, breakpoints and utilities, as its stylesheets tell them.
import { elementAt, lineage } from '../../../browser/page/nodes.js';
import { allRules, isStyleRule } from '../../../browser/page/style-rules.js';
import { tailwindPrefix, usesTailwind } from '../../../layout/page/classes.js';
import { wantsDark } from '../../../layout/page/paint.js';
import { isUtility } from '../../../util/class-names.js';
import { commonest } from '../../../util/group-by.js';
import { thresholdsIn } from '../../../util/media-widths.js';
import { memoize } from '../../../util/memoize.js';
import type { Breakpoint, Theme } from '../theme.js';

/** A tablet's width is the first that a layout is put back at. */
const NARROWEST_BREAKPOINT = 700;
const USUAL: Record<NonNullable<Theme['framework']> | 'plain', Record<string, number>> = {
  tailwind: { md: 768, lg: 1024, xl: 1280, '2xl': 1536 },
  bootstrap: { md: 768, lg: 992, xl: 1200 },
  plain: { '(max-width: 767px)': 768, '(max-width: 1023px)': 1024 },
};
const MAX_BREAKPOINTS = 4;
const TABLE_SCROLLER = /^table-(responsive|scroll(er)?|wrap(per)?|container)$/;

/** Where a rule starts or stops to hold, by the query around it or, as Tailwind 4 writes it, inside it. */
function edgeOfRule({ parentRule, cssRules }: CSSStyleRule): Omit<Breakpoint, 'name'> | undefined {
  const query = [parentRule, cssRules[0]].find((rule) => rule instanceof CSSMediaRule)?.conditionText ?? '';
  const [[width], holdsBelow] = [thresholdsIn([query]), /max-width|width *</.test(query)];
  return width ? { width: holdsBelow ? Math.floor(width) + 1 : width, holdsBelow } : undefined;
}

function breakpointsOf(framework: Theme['framework'], prefix: string, rules: CSSRule[]): Breakpoint[] {
  const usual = Object.entries(USUAL[framework ?? 'plain']).map(([name, width]): Breakpoint => {
    const starts =
      framework === 'tailwind' ? [`.${CSS.escape(`${prefix}${name}:`)}`] : [`.col-${name}-`, `.d-${name}-`];
    const rule = rules
      .filter(isStyleRule)
      .find(({ selectorText }) => starts.some((start) => selectorText.startsWith(start)));
    return { name, width, ...(rule && edgeOfRule(rule)) };
  });
  // Where a project has turned its breakpoints round, nothing tells the width of one that it does not use.
  const turned = usual.filter(({ holdsBelow }) => holdsBelow);
  if (framework) return turned.length ? turned : usual;
  const widthsBy = (feature: RegExp, past: number) => {
    const queries = rules.flatMap((rule) => (rule instanceof CSSMediaRule && feature.exec(rule.conditionText)) || []);
    return [...new Set(queries)]
      .map((name) => ({ name: past ? name : '', width: Math.floor(thresholdsIn([name])[0] ?? 0) + past }))
      .filter(({ width }) => width >= NARROWEST_BREAKPOINT)
      .sort((a, b) => a.width - b.width);
  };
  const [narrower, wider] = [widthsBy(/\(max-width: [^)]*\)$/, 1), widthsBy(/\(min-width: [^)]*\)$/, 0)];
  const wide = narrower.length ? narrower : wider;
  return wide.length ? wide.slice(0, MAX_BREAKPOINTS) : usual;
}

function darkVariantIn(rules: CSSRule[]): Theme['darkVariant'] {
  const dark = rules.filter(isStyleRule).filter(({ selectorText }) => selectorText.includes('.dark\\:'));
  const isOn = (rule: CSSStyleRule) => {
    // Tailwind 4 nests the condition in the rule.
    const [inner] = rule.cssRules;
    const media = [rule.parentRule, inner].find((at) => at instanceof CSSMediaRule);
    if (media) return /dark/.test(media.conditionText) && matchMedia(media.conditionText).matches;
    return !!document.querySelector(
      inner && isStyleRule(inner) ? inner.selectorText.replace('&', '*') : rule.selectorText,
    );
  };
  return dark.length ? (wantsDark() && dark.some(isOn) ? 'on' : 'off') : undefined;
}

const DARK_ROOT = /^(?:html|body|:root)?(?:\.(?:theme-)?dark(?:-mode|-theme)?|\[[\w-]+="dark"\])(?= )/;
const DARK_QUERY = '(prefers-color-scheme: dark)';

function darkScopeIn(rules: CSSRule[]): Theme['darkScope'] {
  const roots = rules.filter(isStyleRule).flatMap(({ selectorText }) => DARK_ROOT.exec(selectorText)?.[0] ?? []);
  const root = commonest(roots.filter(memoize((at: string) => !!document.querySelector(at)?.contains(document.body))));
  const isByQuery = rules.some((rule) => rule instanceof CSSMediaRule && rule.conditionText === DARK_QUERY);
  return root ?? (isByQuery && matchMedia(DARK_QUERY).matches ? `@media ${DARK_QUERY}` : undefined);
}

/** The classes that stand alone in its list of selectors. */
const namesOf = ({ selectorText }: CSSStyleRule) =>
  selectorText.split(', ').flatMap((selector) => /^\.([\w-]+)$/.exec(selector)?.[1] ?? []);
const isInLayer = (rule: CSSRule) => rule.parentRule instanceof CSSLayerBlockRule;

/** A class with a name of the project's own may have one declaration too, and means more than that. */
function utilitiesIn(rules: CSSStyleRule[]): Theme['utilities'] {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const entries = rules.flatMap((rule) => {
    const name = namesOf(rule).find((at) => isUtility(at) || /^[a-z]{2,3}-(vh-)?\d+$/.test(at));
    if (!name || (rule.parentRule && !isInLayer(rule))) return [];
    const declaration = rule.style.cssText
      .replaceAll(' !important', '')
      .replace(/^padding-\w+: (\S+); padding-(?:left|right): \1;$/, 'padding-inline: $1;')
      .replace(/([\d.]+)rem/g, (_, size: string) => `${Number(size) * rem}px`)
      .replace(/\b0px\b/g, '0')
      .slice(0, -1);
    return declaration.includes(';') ? [] : [[declaration, name] as const];
  });
  return Object.fromEntries(entries.reverse());
}

export function readTheme(): Theme {
  const { rules } = allRules();
  const named = rules.filter(isStyleRule).filter((rule) => namesOf(rule).length);
  const classes = new Set(named.flatMap(namesOf));
  const wraps = named.find((rule) => namesOf(rule).includes('flex-wrap'));
  const isBootstrap = !!wraps && (classes.has('col-md-6') || classes.has('d-md-flex'));
  const prefix = isBootstrap ? '' : tailwindPrefix();
  const framework = isBootstrap ? 'bootstrap' : prefix || usesTailwind() ? 'tailwind' : undefined;
  const hasAnySpacing = !!prefix || getComputedStyle(document.documentElement).getPropertyValue('--spacing') !== '';
  const isLayered = isBootstrap ? isInLayer(wraps) : hasAnySpacing;
  return {
    framework,
    prefix,
    breakpoints: breakpointsOf(framework, prefix, rules),
    classes: isBootstrap ? [...classes] : [],
    utilities: isBootstrap ? utilitiesIn(named) : {},
    scroller: named
      .filter((rule) => !rule.parentRule && /auto|scroll/.test(rule.style.overflowX))
      .flatMap(namesOf)
      .find((name) => TABLE_SCROLLER.test(name)),
    winsBy:
      isBootstrap && wraps.style.getPropertyPriority('flex-wrap') ? 'importance' : isLayered ? 'layer' : undefined,
    hasAnySpacing,
    // An app may mark a wrapper of its own, and not the root.
    isDark: wantsDark(lineage(elementAt(innerWidth / 2, innerHeight / 2) ?? document.body)),
    darkScope: darkScopeIn(rules),
    darkVariant: darkVariantIn(rules),
  };
}
