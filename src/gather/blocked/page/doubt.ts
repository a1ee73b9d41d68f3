// Which findings may be there only because something was blocked.
import { classesOf, lineage, textOf } from '../../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import { rememberScrolls } from '../../../browser/page/scroll-state.js';
import { adopt } from '../../../browser/page/sheets.js';
import { allRules } from '../../../browser/page/style-rules.js';
import { judge } from '../../../diagnose/judge.js';
import { type Device, measure } from '../../../layout/page/measure.js';
import type { Missing } from '../../../offline/blocked/shape.js';
import { classesIn } from '../../../util/class-names.js';
import { LOAD } from '../../../util/limits.js';
import { fallbacks } from './fonts.js';
import { greyBox } from './grey-box.js';
import { ofUnknownSize } from './pictures.js';

export interface Suspect {
  kind: string;
  ref: Ref;
  detail: string;
}

/** What nearly every CSS framework sets, whatever the classes. */
const RESET =
  '@layer{*,::before,::after{box-sizing:border-box}body{margin:0}img,video,svg,canvas,input,textarea{max-width:100%}pre{overflow:auto}}';
const ICON_CLASS =
  /^(fa[bsrld]?|fa-.+|bi|bi-.+|material-(icons|symbols).*|(ri|mdi|bx|ph|ti|la|pi|uil|lni|icon|glyphicon)-.+)$/;
const NOT_OF_STYLE = /^(broken-image|missing-viewport-meta|broken-text|dead-page|lost-focus)$/;
/** A smaller font or picture changes nothing about these. */
const NOT_OF_SIZE = new RegExp(`${NOT_OF_STYLE.source}|^unmirrored$`);
const TEMPLATE = /^it shows (\{[{%]|\$\{|<%)/;
const MAX_DESCENDANTS = 200;
/** A page with so many uses of classes, of which this share have a rule, has not lost its framework. */
const OWN_STYLES = { uses: 200, share: 0.7 };
const WIDGET_DEPTH = 3;

const inside = (element: Element) => [...element.querySelectorAll('*')].slice(0, MAX_DESCENDANTS);
const floats = (element: Element) => /^(absolute|fixed)$/.test(getComputedStyle(element).position);
const isIcon = (element: Element) => classesOf(element).some((name) => ICON_CLASS.test(name));

/** An icon, or a box that shows nothing else. */
function isOnlyIcons(element: Element): boolean {
  const icons = [element, ...inside(element)].filter(isIcon);
  const letters = (node: Element) => textOf(node).replace(/\s/g, '').length;
  return icons.length > 0 && letters(element) <= icons.reduce((sum, icon) => sum + letters(icon), 0);
}

/** Tells whether an element, or one around or in it, has a class that no stylesheet on the page mentions. */
function unstyledTest(): (element: Element) => boolean {
  const selectors = allRules().rules.flatMap((rule) => (rule instanceof CSSStyleRule ? rule.selectorText : []));
  const known = new Set(classesIn(selectors.join()));
  const isUnknown = (name: string) => !known.has(name) && !ICON_CLASS.test(name);
  const uses = [...document.querySelectorAll('[class]')].slice(0, LOAD.measuredElements).flatMap(classesOf);
  if (uses.length < OWN_STYLES.uses || uses.filter(isUnknown).length > uses.length * (1 - OWN_STYLES.share))
    return (element) => [...lineage(element), ...inside(element)].some((at) => classesOf(at).some(isUnknown));
  // What is missing is then a widget's or a code theme's, and styles only what nothing else does.
  const isBare = (at: Element) => classesOf(at).length > 0 && classesOf(at).every(isUnknown);
  return (element) => lineage(element).slice(0, WIDGET_DEPTH).some(isBare);
}

/** Runs `work` with the page as the blocked assets might have made it. It is one task, so the page never sees that. */
function atItsSmallest<T>({ styles }: Missing, work: () => T): T {
  const { scrollBack } = rememberScrolls();
  const swap = (from: 'faces' | 'smaller', to: typeof from) => {
    for (const fallback of fallbacks.values()) {
      for (const face of fallback[from]) document.fonts.delete(face);
      for (const face of fallback[to]) document.fonts.add(face);
    }
  };
  const pictures = [...ofUnknownSize].map((selector) => `${selector}{content:${greyBox(1, 1)};aspect-ratio:100}`);
  const drop = adopt([styles ? RESET : '', ...pictures].join(''));
  swap('faces', 'smaller');
  try {
    return work();
  } finally {
    swap('smaller', 'faces');
    drop();
    scrollBack();
  }
}

/** For each finding, whether what is missing may have caused it. */
export function doubtful(missing: Missing, claims: Suspect[], device: Device): boolean[] {
  const isUnstyled = missing.styles ? unstyledTest() : () => false;
  const isExplained = ({ kind, ref, detail }: Suspect) => {
    if (missing.library && (kind === 'blank-page' || (kind === 'broken-text' && TEMPLATE.test(detail)))) return true;
    // A script may bring a sprite, and what else was blocked an icon's font.
    if (kind === 'broken-image' && !(elementOf(ref) instanceof HTMLImageElement))
      return missing.library || !(elementOf(ref) instanceof SVGElement);
    if (NOT_OF_STYLE.test(kind)) return false;
    // The text may be set over a canvas, a map or a slide that was never drawn.
    if (missing.library && kind === 'invisible-text' && lineage(elementOf(ref)).some(floats)) return true;
    // A colour may come from a variable that the missing stylesheet defines.
    if (missing.styles && (kind === 'invisible-text' || isUnstyled(elementOf(ref)))) return true;
    return missing.icons && isOnlyIcons(elementOf(ref));
  };
  const explained = claims.map(isExplained);
  const isSettled = ({ kind }: Suspect, at: number) => explained[at] || NOT_OF_SIZE.test(kind);
  if (claims.every(isSettled) || !(missing.styles || fallbacks.size || ofUnknownSize.size)) return explained;

  const remaining = atItsSmallest(missing, () => {
    const { page, elements } = measure(device);
    return judge(page, { inSweep: device === 'sweep' })
      .filter(({ onlyIfPassing }) => device === 'sweep' || !onlyIfPassing)
      .map(({ kind, node, other }) => ({
        kind,
        parties: [node, other].flatMap((party) => (party && elements[party.index]) ?? []),
      }));
  });
  return claims.map((claim, at) => {
    const { kind, ref } = claim;
    if (isSettled(claim, at)) return explained[at] ?? false;
    const element = elementOf(ref);
    const again = remaining.find((fault) => fault.kind === kind && fault.parties.includes(element));
    // What it runs into counts too, unless that is merely the box around it.
    return !again || again.parties.some((party) => !party.contains(element) && isUnstyled(party));
  });
}
