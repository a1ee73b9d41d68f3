import { focusedElement, lineage, matches } from '../../../browser/page/nodes.js';
import { elementOf, type Ref, refOf } from '../../../browser/page/refs.js';
import { selectorOf } from '../../../browser/page/selector.js';
import { collapse } from '../../../util/text.js';

/** So many options are listed when none fits. */
const LISTED_OPTIONS = 12;

/** A field stands for itself when its label is the target, and a hidden checkbox is clicked by its label. */
export const fieldFor = (element: Element): Element =>
  lineage(element).find((at) => at instanceof HTMLLabelElement)?.control ?? element;

function announce(field: Element): void {
  for (const type of ['input', 'change'])
    field.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
}

/** Focuses a field and selects what it holds, or sets one that takes no keys. */
export function prepareField(ref: Ref, value: string): 'keys' | 'password' | 'set' | 'rejected' | 'not-editable' {
  const field = fieldFor(elementOf(ref));
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    if (field.readOnly || /^(checkbox|radio|file|button|submit|reset|image)$/.test(field.type)) return 'not-editable';
    field.focus({ preventScroll: true });
    // Pickers take keys in an order that depends on the locale, or not at all.
    if (/^(date|datetime-local|month|week|time|color|range)$/.test(field.type)) {
      field.value = value;
      if (field.value.toLowerCase() !== value.toLowerCase()) return 'rejected';
      announce(field);
      return 'set';
    }
    field.select();
    return field.type === 'password' ? 'password' : 'keys';
  }
  if (!(field instanceof HTMLElement) || !field.isContentEditable) return 'not-editable';
  field.focus({ preventScroll: true });
  getSelection()?.selectAllChildren(field);
  return 'keys';
}

/** A native drop-down opens outside the page, where input events cannot reach. `options` is null for any other element. */
export function choose(ref: Ref, wanted: string): { ok: boolean; options: string[] | null } {
  const field = fieldFor(elementOf(ref));
  if (!(field instanceof HTMLSelectElement)) return { ok: false, options: null };
  const options = [...field.options].filter((option) => !matches(option, ':disabled'));
  const label = (option: HTMLOptionElement) => collapse(option.label);
  const option =
    options.find((at) => label(at) === wanted) ??
    options.find((at) => at.value === wanted) ??
    options.find((at) => label(at).toLowerCase() === collapse(wanted).toLowerCase());
  if (!option) {
    const more = options.length - LISTED_OPTIONS;
    const listed = options.slice(0, LISTED_OPTIONS).map(label);
    return { ok: false, options: more > 0 ? [...listed, `and ${more} more`] : listed };
  }
  field.focus({ preventScroll: true });
  field.selectedIndex = option.index;
  announce(field);
  return { ok: true, options: null };
}

/** The file input that an element is, or is the label of. */
export function fileInputFor(ref: Ref): { ref: Ref; disabled: boolean } | null {
  const field = fieldFor(elementOf(ref));
  return matches(field, 'input[type=file i]') ? { ref: refOf(field), disabled: matches(field, ':disabled') } : null;
}

export function focusOn(ref: Ref): void {
  const element = fieldFor(elementOf(ref));
  if (element instanceof HTMLElement) HTMLElement.prototype.focus.call(element, { preventScroll: true });
}

export const focusedSelector = (): string => selectorOf(focusedElement() ?? document.body ?? document.documentElement);
