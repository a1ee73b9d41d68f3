// The conditions that change the page itself. Each is undone when its hold is released.
import { queryDeep } from '../../../browser/page/nodes.js';
import { adopt } from '../../../browser/page/sheets.js';
import { allRules, isStyleRule } from '../../../browser/page/style-rules.js';
import { turnOf } from '../../../diagnose/rules/unmirrored.js';
import { measure, turned } from '../../../layout/page/measure.js';
import { type HoldId, onRelease } from '../../picture/page/stillness.js';

import { THEMED_BY_SCRIPT } from './dark.js';
import { allSelectors, swapAttribute } from './marks.js';

export { darkness, hasDarkened, switchToDark } from './dark.js';
export { lengthenText } from './long-text.js';

/** These turn with the page only by a provider or a plugin. */
const TURNED_BY_SCRIPT = `${THEMED_BY_SCRIPT},[class*=MuiButtonBase-root]`;

/** Bootstrap 5 is built once for each direction, so in this build the start is always the left. A project may do the same. */
function isBuiltForOneSide(twinned: string[]): boolean {
  const hasTwin = ({ href }: CSSStyleSheet) => href && twinned.includes(new URL(href).pathname.replace(/.*\//, ''));
  const isBootstraps = (rule: CSSRule) =>
    isStyleRule(rule) && rule.selectorText === '.ms-auto' && rule.style.marginLeft;
  if (/dir[=(]"?rtl/.test(allSelectors())) return false;
  return [...document.styleSheets].some(hasTwin) || allRules().rules.some(isBootstraps);
}

/** `twinned` names the stylesheets of which the project has a second build for this direction. */
export function turnRightToLeft(hold: HoldId, twinned: string[]): 'turned' | 'already' | 'by script' | 'by stylesheet' {
  const { page, elements } = measure('frame');
  if (page.rightToLeft) return 'already';
  if (document.querySelector(TURNED_BY_SCRIPT)) return 'by script';
  if (isBuiltForOneSide(twinned)) return 'by stylesheet';
  turned.from = new Map(
    page.nodes.map((node) => [
      elements[node.index] ?? document.body,
      { rect: node.rect, line: node.lines[0], turn: node.live.isPicture ? turnOf(node) : '' },
    ]),
  );
  onRelease(hold, () => delete turned.from);
  // Component libraries repeat the page's direction on their own boxes.
  const repeaters = queryDeep('[dir=ltr]:not(input,textarea,code,pre,bdi,bdo,span,svg *)');
  for (const element of new Set([document.documentElement, ...repeaters]))
    onRelease(hold, swapAttribute(element, 'dir', 'rtl'));
  // For older browsers, Lightning CSS writes what follows the direction as rules for the languages that have it.
  if (allSelectors().includes(':lang(ar)')) onRelease(hold, swapAttribute(document.documentElement, 'lang', 'ar'));
  // Code runs left to right in any language, and these lay it out by script.
  for (const editor of queryDeep('.cm-editor,.CodeMirror,.monaco-editor,.ace_editor'))
    onRelease(hold, swapAttribute(editor, 'dir', 'ltr'));
  return 'turned';
}

export const rootFontSize = (): number => parseFloat(getComputedStyle(document.documentElement).fontSize);

export function setRootFontSize(hold: HoldId, size: number): void {
  if (rootFontSize() < size) onRelease(hold, adopt(`:root{font-size:${size}px!important}`));
}
