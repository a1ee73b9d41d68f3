// Turns on a page's dark theme, where a class or an attribute names it.
import { classesOf } from '../../../browser/page/nodes.js';
import { measure } from '../../../layout/page/measure.js';
import { contrastOn, isMostlyDark } from '../../../layout/tree.js';
import { isDark } from '../../../util/colour.js';
import { groupBy } from '../../../util/group-by.js';
import { finishAnimations, type HoldId, onRelease } from '../../picture/page/stillness.js';
import { allSelectors, swapAttribute } from './marks.js';

/** Whether most text lies on something dark, and whether the page's own background is dark. */
export function darkness(): Darkness {
  finishAnimations();
  const { page } = measure('frame');
  return {
    isMostly: isMostlyDark(page),
    isBehind: page.nodes.slice(0, 1).some(({ backdrop }) => isDark(backdrop.colour)),
  };
}

interface Darkness {
  isMostly: boolean;
  isBehind: boolean;
}

/** A dark theme that has left a large card white is on all the same. */
export function hasDarkened(before: Darkness): boolean {
  const { isMostly, isBehind } = darkness();
  return isMostly || (isBehind && !before.isBehind);
}

const DARK_CLASS = /\.((?:[a-z]+[-_]+)?dark(?:[-_]?(?:mode|theme))?)(?![\w\\-])/gi;
const DARK_PART = /\.dark-(?!(?:mode|theme)(?![\w-]))[\w-]+/g;
const DARK_ATTRIBUTE = /\[([\w-]+)[~*]?="?(dark)"?\]/g;
/** These colour one thing, and not the page. */
const ONE_THING = /^(bg|text|btn|navbar|table|border|link|alert|badge|outline|card|menu|sidebar)[-_]/;
/** These name nothing but a theme. Any other may be a band's or a button's. */
const NAMES_THEME = /^((theme|mode|skin|scheme|is|app)[-_]+)?dark([-_]?(mode|theme))?$/i;
const [LEGIBLE, MOST] = [3, 2 / 3];
/** Naive UI, Ant Design and Vuetify take their colours from a script, so a class would darken half of the page. */
export const THEMED_BY_SCRIPT = 'style[cssr-id],style[data-css-hash],.v-application';
/** A script that writes so many colours on the root writes others for its dark theme. */
const SCRIPTED_COLOURS = 3;
const MAX_SWITCHES = 4;

/** A theme brings its own colours for text, where a dark band's class only paints what lies behind. */
function hasLightText(): boolean {
  const texts = measure('frame').page.nodes.filter(({ lines, backdrop }) => lines.length && isDark(backdrop.colour));
  const plain = texts.filter(({ backdrop }) => !backdrop.pictured && !backdrop.owner?.parent);
  return plain.filter((text) => contrastOn(text, text.backdrop.colour) >= LEGIBLE).length >= plain.length * MOST;
}

function isThemedByScript(): boolean {
  const { style } = document.documentElement;
  // What holds a variable passes for a value of any kind.
  const isColour = (value: string) => CSS.supports('color', value) && !CSS.supports('width', value);
  const colours = [...style].filter((name) => name.startsWith('--') && isColour(style.getPropertyValue(name)));
  return colours.length >= SCRIPTED_COLOURS || !!document.querySelector(THEMED_BY_SCRIPT);
}

/** The attributes that the styles know as `light`. One with no value has no `dark` beside it, so only the app knows its other state. */
function twinsOfLightMarks(selectors: string): { root: Element; name: string; value: string }[] {
  const isStyled = (name: string, value: string) => selectors.includes(`[${name}="${value}"]`);
  return [document.documentElement, document.body].flatMap((root) =>
    [...root.attributes]
      .filter(({ name, value }) => value === 'light' && isStyled(name, value))
      .map(({ name }) => ({ root, name, value: isStyled(name, 'dark') ? 'dark' : '' })),
  );
}

/** Turns on the class or the attribute by which the stylesheets name a dark theme. Returns whether one did. */
export function switchToDark(hold: HoldId, before: Darkness): boolean {
  if (isThemedByScript()) return false;
  const selectors = allSelectors();
  const found = [
    ...[...selectors.matchAll(DARK_CLASS)].flatMap(([, name = '']) => (ONE_THING.test(name) ? [] : `class=${name}`)),
    ...[...selectors.matchAll(DARK_ATTRIBUTE)].map(([, name, value]) => `${name}=${value}`),
  ];
  const commonest = [...groupBy(found, (at) => at)].sort(([, a], [, b]) => b.length - a.length).slice(0, MAX_SWITCHES);
  // A script gives each part of the page a dark class of its own, of which the root's would be one.
  const parts = selectors.match(DARK_PART) ?? [];
  const isOneOfMany = (uses: number) => new Set(parts).size > 2 && parts.length > uses;
  // The app switches the root that it has marked as light. On the other, half of its rules may miss.
  const roots = [document.documentElement, document.body];
  if (classesOf(document.body).some((name) => /light/.test(name))) roots.reverse();
  for (const [written] of commonest.filter(([, { length }]) => !isOneOfMany(length)))
    for (const root of roots) {
      const [name = '', value = ''] = written.split('=');
      const others = classesOf(root).filter((at) => !/light/.test(at));
      const wanted = name === 'class' ? [...others, value].join(' ') : value;
      const marks = [
        { root, name, value: wanted },
        ...twinsOfLightMarks(selectors).filter((at) => at.root !== root || at.name !== name),
      ];
      if (marks.some(({ value }) => !value)) continue;
      const undo = marks.map((mark) => swapAttribute(mark.root, mark.name, mark.value));
      const isOn = hasDarkened(before) && (NAMES_THEME.test(value) || hasLightText());
      for (const each of undo)
        if (isOn) onRelease(hold, each);
        else each();
      if (isOn) return true;
    }
  return false;
}
