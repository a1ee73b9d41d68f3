// What a step needs to know or do in the page before and instead of an input event.
import { intersect, isEmpty, type Point } from '../model/geometry.js';
import type { PageApi } from '../model/page-api.js';
import { collapse } from '../model/text.js';
import { coverAtPoint } from './covers.js';
import { clientRect, isVisible, lineage, matches, nextFrame, screenRect } from './dom.js';
import { elementOf } from './refs.js';
import { selectorOf } from './selector.js';

/** A field stands for itself when its label is the target, and a hidden checkbox is clicked by its label. */
const fieldOf = (element: Element) => lineage(element).find((at) => at instanceof HTMLLabelElement)?.control ?? element;

function centreOf(element: Element): Point | undefined {
  const parts = [...Element.prototype.getClientRects.call(element)].map((rect) => intersect(rect, screenRect()));
  const part = parts.find((rect) => !isEmpty(rect));
  return part && { x: (part.left + part.right) / 2, y: (part.top + part.bottom) / 2 };
}

export const aim: PageApi['aim'] = async (ref, needsEnabled) => {
  const element = elementOf(ref);
  if (!isVisible(element)) return { obstacle: 'hidden' };
  const disabled = (at: Element) =>
    matches(at, ':is(button,input,select,textarea,option):disabled,[aria-disabled="true"]');
  if (needsEnabled && [...lineage(element), fieldOf(element)].some(disabled)) return { obstacle: 'disabled' };

  let cover: Element | undefined;
  // A sticky bar may cover the target at one scroll position and not at another.
  for (const block of ['nearest', 'center', 'end', 'start'] as const) {
    Element.prototype.scrollIntoView.call(element, { block, inline: 'nearest', behavior: 'instant' });
    const before = clientRect(element);
    await nextFrame();
    const after = clientRect(element);
    if (Math.abs(before.x - after.x) + Math.abs(before.y - after.y) > 1) return { obstacle: 'moving' };
    const point = centreOf(element);
    if (!point) continue;
    const hit = coverAtPoint(element, point.x, point.y);
    // Text or an icon inside a control often lets clicks through to the control.
    const ownControl = hit && lineage(element).includes(hit) && matches(hit, 'a,button,label,summary,[role]');
    if (!hit || ownControl)
      return {
        point: { x: point.x - (visualViewport?.offsetLeft ?? 0), y: point.y - (visualViewport?.offsetTop ?? 0) },
      };
    cover ??= hit;
  }
  return cover ? { obstacle: 'covered', cover: selectorOf(cover) } : { obstacle: 'hidden' };
};

export const coverAt: PageApi['coverAt'] = (frame, { x, y }) => {
  const cover = coverAtPoint(elementOf(frame), x, y);
  return cover ? selectorOf(cover) : null;
};

function announce(field: Element): void {
  for (const type of ['input', 'change'])
    field.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
}

export const prepareField: PageApi['prepareField'] = (ref, value) => {
  const field = fieldOf(elementOf(ref));
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    if (field.readOnly || /^(checkbox|radio|file|button|submit|reset|image)$/.test(field.type)) return 'not-editable';
    field.focus();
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
  field.focus();
  getSelection()?.selectAllChildren(field);
  return 'keys';
};

/** A native drop-down opens outside the page, where input events cannot reach. */
export const choose: PageApi['choose'] = (ref, wanted) => {
  const field = fieldOf(elementOf(ref));
  if (!(field instanceof HTMLSelectElement)) return { ok: false, options: null };
  const options = [...field.options].filter((option) => !matches(option, ':disabled'));
  const label = (option: HTMLOptionElement) => collapse(option.label);
  const option =
    options.find((at) => label(at) === wanted) ??
    options.find((at) => at.value === wanted) ??
    options.find((at) => label(at).toLowerCase() === collapse(wanted).toLowerCase());
  if (!option)
    return {
      ok: false,
      options: [
        ...options.slice(0, 12).map(label),
        ...(options.length > 12 ? [`and ${options.length - 12} more`] : []),
      ],
    };
  field.focus();
  field.selectedIndex = option.index;
  announce(field);
  return { ok: true, options: null };
};

export const focus: PageApi['focus'] = (ref) => {
  const element = fieldOf(elementOf(ref));
  if (element instanceof HTMLElement) HTMLElement.prototype.focus.call(element);
};

export const scrollIntoView: PageApi['scrollIntoView'] = (ref) =>
  Element.prototype.scrollIntoView.call(elementOf(ref), { block: 'center', behavior: 'instant' });

export const scrollingStopped: PageApi['scrollingStopped'] = async () => {
  let stillFrames = 0;
  const moved = () => (stillFrames = 0);
  addEventListener('scroll', moved, true);
  for (let frames = 0; stillFrames++ < 4 && frames < 60; frames++) await nextFrame();
  removeEventListener('scroll', moved, true);
};
