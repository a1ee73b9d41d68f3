// Ways to name an element without its ancestors.
import { isStable, isUtility } from '../../util/class-names.js';
import { attribute, classesOf, tagOf } from './nodes.js';

const TEST_IDS = ['data-testid', 'data-test', 'data-cy', 'data-qa'];
const NAMING = ['name', 'aria-label', 'alt', 'href', 'for', 'placeholder', 'title', 'type'];
/** Each one tried is a search of the page. */
const MAX_CLASSES = 4;

/** Whether masking leaves it alone. */
export const isPlainText = (text: string): boolean => !/sk-|eyJ|bearer|\w{20}/i.test(text);

/** `[name="value"]`, if the value passes through masking and Puppeteer's parser unchanged. */
function byAttribute(element: Element, name: string): string[] {
  const value = attribute(element, name) ?? '';
  const isSafe = /^[\w ./#-]{1,40}$/.test(value) && isPlainText(value);
  const saysNothing = (name === 'for' && !isStable(value)) || (name === 'type' && value === 'button');
  return isSafe && !saysNothing ? [`[${name}="${value}"]`] : [];
}

/** A CSS module's class that starts with its file's path is too long to print, and its end says what it is. */
function byModule(name: string): string[] {
  const [end] = /[a-z\d]{1,24}-module__[a-z\d]{1,24}-(?=[\w-]{6}$)/i.exec(name) ?? [];
  return end && !isStable(name) ? [`[class*="${end}"]`] : [];
}

/** `[role="tab"]`, or nothing. */
export const roleOf = (element: Element): string =>
  byAttribute(element, 'role').find((role) => !/ |"(none|presentation)"/.test(role)) ?? '';

export const isAnonymous = (element: Element): boolean => /^(div|span)$/.test(tagOf(element)) && !roleOf(element);

/** Best first. `telling` names say what the element is, and `looks` only how it is styled. */
export function namesOf(element: Element): { telling: string[]; looks: string[] } {
  const tag = CSS.escape(tagOf(element));
  if (element === document.body || element === document.documentElement) return { telling: [tag], looks: [] };
  const id = attribute(element, 'id') ?? '';
  const role = roleOf(element);
  const kind = role || tag;
  const stable = classesOf(element).filter(isStable);
  const classes = stable.filter((name) => !isUtility(name)).slice(0, MAX_CLASSES);
  const utilities = stable.filter(isUtility).slice(0, MAX_CLASSES);
  const combined = (names: string[]) => (names.length > 1 ? [names.slice(0, 3).join('.')] : []);
  const telling = [
    ...(isStable(id) ? [`#${id}`] : []),
    ...TEST_IDS.flatMap((name) => byAttribute(element, name)),
    ...classes.map((name) => `.${name}`),
    ...classes.slice(0, 1).map((name) => `${tag}.${name}`),
    ...combined(classes).map((names) => `.${names}`),
    ...classesOf(element).flatMap(byModule).slice(0, MAX_CLASSES),
    ...byAttribute(element, 'data-slot'),
    ...(role ? [role] : []),
    ...NAMING.flatMap((name) => byAttribute(element, name)).map((name) => kind + name),
    tag,
  ];
  const subject = classes[0] ? `.${classes[0]}` : isAnonymous(element) ? '' : kind;
  return { telling, looks: [...utilities, ...combined(utilities)].map((names) => `${subject}.${names}`) };
}
