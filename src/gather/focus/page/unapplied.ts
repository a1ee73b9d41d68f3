// Rules that name an element and that Chrome does not list for it: under a condition, or for a pseudo-element.
import list from 'postcss/lib/list';
import { lineage, matches, rootOf } from '../../../browser/page/nodes.js';
import { elementOf, type Ref, refOf } from '../../../browser/page/refs.js';
import type { Declaration } from '../../../sources/place.js';
import { longhandsOf } from './declarations.js';

interface Condition {
  text: string;
  /** No script can ask whether a container query holds. */
  isContainer?: boolean;
}

interface Surroundings {
  /** Those that fail, and all container queries. */
  conditions: Condition[];
  layers: string[];
  /** The style rules around it, innermost first. */
  parents: CSSStyleRule[];
}

export interface Unapplied extends Pick<Surroundings, 'conditions' | 'layers'> {
  selector: string;
  parents: string[];
  /** Each with the first longhand that it sets. */
  declarations: (Declaration & { longhand?: string })[];
  /** The pseudo-element that it styles, or `:visited`. */
  pseudo?: string;
  /** It styles a `::before` or an `::after` that has no `content`. */
  lacksContent?: boolean;
  sheet: { url?: string; owner?: Ref };
  /** Its place among the rules of the sheet that have this selector. */
  at: number;
  count: number;
}

const PSEUDO = /(::[\w-]+(\([^()]*\))?|:visited)$/;
const MAX_RULES = 200;

function rulesIn(parent: CSSStyleSheet | CSSRule): CSSRule[] {
  try {
    return 'cssRules' in parent ? [...parent.cssRules] : [];
  } catch {
    return []; // A cross-origin sheet.
  }
}

const failing = ({ mediaText }: MediaList): Condition[] =>
  !mediaText || matchMedia(mediaText).matches ? [] : [{ text: `@media ${mediaText}` }];

function conditionsOf(rule: CSSRule): Condition[] {
  if (rule instanceof CSSMediaRule || rule instanceof CSSImportRule) return failing(rule.media);
  if (rule instanceof CSSContainerRule) return [{ text: `@container ${rule.conditionText}`, isContainer: true }];
  const isUnsupported = rule instanceof CSSSupportsRule && !CSS.supports(rule.conditionText);
  return isUnsupported ? [{ text: `@supports ${rule.conditionText}` }] : [];
}

/** Chrome writes `&` into every nested selector. An escaped one is part of a class name. */
const inFull = (selector: string, parents: CSSStyleRule[]): string =>
  parents.reduce((inner, { selectorText }) => inner.replace(/(?<!\\)&/g, () => `:is(${selectorText})`), selector);

function fits(element: Element, selector: string): boolean {
  try {
    return matches(element, selector);
  } catch {
    return false; // It has a namespace.
  }
}

function selectorFor(element: Element, rule: CSSStyleRule, parents: CSSStyleRule[], hasCondition: boolean) {
  const selectors = list.comma(rule.selectorText);
  const direct = selectors.find((at) => fits(element, inFull(at, parents)));
  if (direct) return hasCondition ? { selector: direct } : undefined;
  for (const selector of hasCondition ? [] : selectors) {
    const [pseudo] = PSEUDO.exec(selector) ?? [];
    const host = pseudo && selector.slice(0, -pseudo.length) + (pseudo === ':visited' ? ':any-link' : '');
    // A reset for the pseudo-elements of everything is no news.
    if (host && !/(^|\s)\*?$/.test(host) && fits(element, inFull(host, parents))) return { selector, pseudo };
  }
}

const declarationsOf = ({ cssText }: CSSStyleDeclaration): Unapplied['declarations'] =>
  list.split(cssText, [';'], false).map((text) => {
    const name = text.slice(0, text.indexOf(':'));
    return {
      name,
      value: text.slice(name.length + 1).trim(),
      longhand: longhandsOf({ name, value: 'initial' })[0]?.[0],
    };
  });

/** In the order of the sheets. */
export function unapplied(ref: Ref): { rules: Unapplied[]; hasContainer: boolean } {
  const element = elementOf(ref);
  const styleRules = new Map<CSSStyleSheet | null, [CSSRule, string][]>();
  const found: [CSSStyleRule, Omit<Unapplied, 'sheet' | 'at' | 'count'>][] = [];

  function note(style: CSSStyleDeclaration, [own, ...parents]: CSSStyleRule[], { conditions, layers }: Surroundings) {
    const match =
      own && style.length && found.length < MAX_RULES && selectorFor(element, own, parents, conditions.length > 0);
    if (!match) return;
    const lacksContent =
      /^::(before|after)$/.test(match.pseudo ?? '') && getComputedStyle(element, match.pseudo).content === 'none';
    const around = parents.map(({ selectorText }) => selectorText);
    found.push([
      own,
      { ...match, parents: around, declarations: declarationsOf(style), conditions, layers, lacksContent },
    ]);
  }

  function visit(rule: CSSRule, around: Surroundings, isScoped: boolean): void {
    const inside = {
      conditions: [...around.conditions, ...conditionsOf(rule)],
      layers: rule instanceof CSSLayerBlockRule ? [...around.layers, rule.name] : around.layers,
      parents: rule instanceof CSSStyleRule ? [rule, ...around.parents] : around.parents,
    };
    const [own] = inside.parents;
    // Declarations that stand in a nested at-rule are a rule too, with the selector of the one around them.
    if (own && 'style' in rule) {
      const { selectorText, parentStyleSheet: sheet } = own;
      if (!styleRules.get(sheet)?.push([rule, selectorText])) styleRules.set(sheet, [[rule, selectorText]]);
      const mayApply = around.conditions.length > 0 || /::|:visited/.test(selectorText);
      if (mayApply && !isScoped) note(rule.style as CSSStyleDeclaration, inside.parents, around);
    }
    const children = rulesIn(rule instanceof CSSImportRule ? (rule.styleSheet ?? rule) : rule);
    // `matches` knows nothing of a scope's limits, and a starting style never applies for long.
    const hides = rule instanceof CSSScopeRule || rule.constructor.name === 'CSSStartingStyleRule';
    for (const child of children) visit(child, inside, isScoped || hides);
  }

  const { styleSheets, adoptedStyleSheets } = rootOf(element);
  for (const sheet of [...styleSheets, ...adoptedStyleSheets].filter(({ disabled }) => !disabled))
    for (const rule of rulesIn(sheet))
      visit(rule, { conditions: failing(sheet.media), layers: [], parents: [] }, false);

  const rules = found.map(([rule, traits]): Unapplied => {
    const { parentStyleSheet: sheet } = rule;
    const alike = (styleRules.get(sheet) ?? []).filter(
      ([, text]) => text.includes(traits.selector) && list.comma(text).includes(traits.selector),
    );
    const owner = sheet?.ownerNode instanceof Element ? refOf(sheet.ownerNode) : undefined;
    const at = alike.findIndex(([other]) => other === rule);
    return { ...traits, sheet: { url: sheet?.href ?? undefined, owner }, at, count: alike.length };
  });
  const hasContainer = lineage(element).some((at) => at !== element && getComputedStyle(at).containerType !== 'normal');
  return { rules, hasContainer };
}
