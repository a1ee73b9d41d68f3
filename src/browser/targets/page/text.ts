// What an element says, and what it is called when it says nothing.
import { collapse } from '../../../util/text.js';
import { attribute, matches, rootOf, textOf } from '../../page/nodes.js';

export const NO_TEXT = 'script,style,noscript,template,head';
/** Elements that may have a name other than their text. */
export const NAMED = '[aria-label],[aria-labelledby],[alt],[title],[placeholder],svg:has(>title)';

export const normal = (text: string): string => collapse(text).toLowerCase();

export function labelTextOf(element: Element): string {
  const isButton = element instanceof HTMLInputElement && /^(button|submit|reset)$/.test(element.type);
  return collapse(isButton ? element.value : textOf(element));
}

/** In the order in which they make the accessible name. */
export function nameOf(element: Element): string {
  const labels = attribute(element, 'aria-labelledby')?.match(/\S+/g) ?? [];
  const names = [
    labels.map((id) => textOf(rootOf(element).getElementById(id) ?? new Text())).join(' '),
    attribute(element, 'aria-label'),
    attribute(element, 'alt'),
    element instanceof SVGElement ? element.querySelector(':scope>title')?.textContent : undefined,
    attribute(element, 'title'),
    attribute(element, 'placeholder'),
  ];
  return names.map((name) => collapse(name ?? '')).find(Boolean) ?? '';
}

/** A test for whether an element holds `wanted`, in any case, and not merely in a script. */
export function holdsText(wanted: string): (element: Element) => boolean {
  const needle = normal(wanted);
  return (element) => {
    if (matches(element, NO_TEXT)) return false;
    if (!normal(element instanceof HTMLInputElement ? labelTextOf(element) : element.textContent).includes(needle))
      return false;
    return !element.querySelector(NO_TEXT) || normal((element as HTMLElement).innerText ?? '').includes(needle);
  };
}
