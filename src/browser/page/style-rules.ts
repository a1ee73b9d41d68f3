import { allRoots } from './nodes.js';

/** Every CSS rule of the page, nested and imported ones included, and whether all sheets could be read. */
export function allRules(): { rules: CSSRule[]; complete: boolean } {
  const pending = allRoots().flatMap((root): (CSSStyleSheet | CSSRule)[] => [
    ...root.styleSheets,
    ...root.adoptedStyleSheets,
  ]);
  let complete = true;
  for (const item of pending)
    try {
      const inner = item instanceof CSSImportRule ? item.styleSheet?.cssRules : 'cssRules' in item && item.cssRules;
      for (const rule of inner || []) pending.push(rule);
    } catch {
      complete = false; // A cross-origin sheet.
    }
  return { rules: pending.filter((item) => item instanceof CSSRule), complete };
}

export const isStyleRule = (rule: CSSRule): rule is CSSStyleRule => rule instanceof CSSStyleRule;
