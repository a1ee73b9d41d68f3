// What the project calls a colour, as its stylesheets tell.
import { attribute, classesOf, lineage } from '../../../browser/page/nodes.js';
import { allRules, isStyleRule } from '../../../browser/page/style-rules.js';
import { readColour, wantsDark } from '../../../layout/page/paint.js';
import { classesIn } from '../../../util/class-names.js';
import { blend, isAccent, isDark } from '../../../util/colour.js';
import { only } from '../../../util/only.js';
import type { ColourName, Fix } from '../../fixes/diagnosis.js';
import type { Declarations } from '../../fixes/remedy.js';
import { colourPrefix, isShade } from '../colours.js';

const MAX_VARIABLES = 2000;

/** Of three words or more, and not of Tailwind's theme. */
const LONG_NAME = /^--(?!color-)\w+(-\w+){2,}$/;

/** A variable of another role has a colour by chance, and may change without this element. */
const NOT_OF_TEXT = /.{4}-(background|bg)\b|select|hover|focus|active|border|shadow/;
const NOT_OF_A_BOX = /\b(fg|text|foreground)-|-(fg|text|foreground)\b/;
/** Such a one that is black or white in this theme is red in another. */
const OF_STATUS = /warn|danger|error|success|destructive/;

/** A name by its role outlasts a change of theme, so it comes before a shade. */
function rankOf(name: string, property: string): number {
  const role =
    property === 'color'
      ? /text|foreground|body|fg|ink/
      : property === 'border-color'
        ? /border|line/
        : /body-bg|bg|background|surface|card/;
  // Words before the role name a component, as in `--menu-text`, whose colour is not the page's.
  const at = name.replace(/^(text|bg|border)-/, '').search(role);
  return name.length + (at >= 0 ? 4 * at : isShade(name) ? 400 : 200);
}

const isForDark = ({ selectorText, parentRule }: CSSStyleRule) =>
  /dark/.test(parentRule instanceof CSSMediaRule ? parentRule.conditionText + selectorText : selectorText);

/** A library gives each of its widgets variables, as `--toastify-toast-background`, which no rule for this page reads. */
function isOfAbsentPart(name: string, rules: CSSStyleRule[]): boolean {
  if (!LONG_NAME.test(name)) return false;
  const readsIt = new RegExp(String.raw`(^|; )[a-z][^;]*var\(${name}[,)]`);
  return !rules.some(
    ({ style, selectorText }) => readsIt.test(style.cssText) && document.querySelector(`:is(${selectorText})`),
  );
}

/** A utility gives it a shade, and none gives it another in the dark. */
function hasFixedShade(surface: Element): boolean {
  const fills = classesOf(surface).filter((name) => /^(dark:)?bg-/.test(name));
  return fills.some((name) => isShade(name) || name.includes('[#')) && !fills.some((name) => name.startsWith('dark:'));
}

/** On a dark page, whether a class or a variable is given one colour for both themes. With no rule for the dark, there is one theme. */
function fixedNameTest(rules: CSSStyleRule[], property: string): (name: string) => boolean {
  if (!wantsDark() || !rules.some(isForDark)) return () => false;
  const valuesOf = (name: string) =>
    name.startsWith('--')
      ? rules.map(({ style }) => style.getPropertyValue(name))
      : rules.flatMap(({ selectorText, style }) =>
          classesIn(selectorText).includes(name) && !/:(hover|focus)/.test(selectorText)
            ? style.getPropertyValue(property)
            : [],
        );
  const asked = new Map<string, boolean>();
  const isFixed = (name: string): boolean => {
    if (asked.has(name)) return asked.get(name) ?? true;
    asked.set(name, true);
    const value = only([...new Set(valuesOf(name).filter(Boolean))]);
    const parts = [...(value ?? '').matchAll(/var\((--(?![\w-]*opacity)[\w-]+)/g)];
    asked.set(name, !!value && !value.includes('light-dark(') && parts.every(([, part = '']) => isFixed(part)));
    return isFixed(name);
  };
  return isFixed;
}

/** The utility classes and the custom properties that give the colours which `set` has. */
export const coloursOf = (element: Element, set: Declarations, className?: string): Fix['colours'] =>
  Object.fromEntries(
    Object.entries(set).flatMap(([property, value]) =>
      /^(background-|border-)?color$/.test(property) && value !== 'inherit'
        ? [[property, { ...nameOfColour(element, property, value), ...(className && { className }) }]]
        : [],
    ),
  );

function nameOfColour(element: Element, property: string, value: string): ColourName {
  const [style, wanted] = [getComputedStyle(element), String(readColour(value))];
  const resolved = (text: string) =>
    text.replace(
      /var\((--[\w-]+)(?:, *([^()]*))?\)/g,
      (_, name: string, fallback?: string) => style.getPropertyValue(name) || fallback || '1',
    );
  const isIt = (text: string) => {
    const colour = resolved(text);
    // `currentColor` is another colour on each element.
    return (
      !/currentcolor|inherit/i.test(colour) && CSS.supports('color', colour) && String(readColour(colour)) === wanted
    );
  };
  const rules = allRules().rules.filter(isStyleRule);
  const isFixed = fixedNameTest(rules, property);
  const best = (names: string[]) =>
    names.sort((a, b) => Number(isFixed(a)) - Number(isFixed(b)) || rankOf(a, property) - rankOf(b, property))[0];
  const prefix = colourPrefix(property);
  // A dark theme's colour may be in use only with its variant.
  const utility = new RegExp(String.raw`^\.(?:dark\\:)?(${prefix}-[\w-]+)(?:$|:(?:is|where)\(\.dark)`);
  const classes = rules.flatMap((rule) => {
    const name = utility.exec(rule.selectorText)?.[1];
    const { style } = rule.cssRules[0] && isStyleRule(rule.cssRules[0]) ? rule.cssRules[0] : rule;
    // Bootstrap's `text-bg-danger` gives a background too.
    const saysNoMore = () =>
      [...style].every((at) => at.startsWith('--') || at.replace(/-(top|right|bottom|left)/, '') === property);
    return name && saysNoMore() && isIt(style.getPropertyValue(property)) ? name : [];
  });
  const isOfOtherRole = (name: string) =>
    (property === 'color' ? NOT_OF_TEXT : NOT_OF_A_BOX).test(name.replace(/^--(color-)?/, '')) ||
    (OF_STATUS.test(name) && !isAccent(blend(readColour(value), [0, 0, 0])));
  const inherited = [...document.body.computedStyleMap().keys()].filter((name) => /^--(?!tw-|un-)/.test(name));
  const isDarkColour = isDark(blend(readColour(value), [0, 0, 0]));
  const surface = lineage(element).find((at) => readColour(getComputedStyle(at).backgroundColor)[3] > 0);
  // A background that comes from data is the same in every theme, and so must its text be.
  if (
    property === 'color' &&
    /(?<!-)background(-color)?: *(#|rgb|hsl)/.test((surface && attribute(surface, 'style')) ?? '')
  )
    return { isDark: isDarkColour, isForAllThemes: true };
  // A name by its role would turn with the theme, while the background stays.
  if (property === 'color' && surface && hasFixedShade(surface) && rules.some(isForDark))
    return { isDark: isDarkColour, isForAllThemes: true, className: best(classes.filter(isShade)) };
  const className = best(classes);
  const variable = best(
    inherited
      .slice(0, MAX_VARIABLES)
      .filter((name) => !isOfOtherRole(name) && isIt(`var(${name})`) && !isOfAbsentPart(name, rules)),
  );
  return { isDark: isDarkColour, className, variable, fixed: [className ?? [], variable ?? []].flat().filter(isFixed) };
}
