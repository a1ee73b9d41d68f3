import { focusedElement } from '../../../browser/page/nodes.js';
import { selectorOf } from '../../../browser/page/selector.js';
import { LOAD } from '../../../util/limits.js';
import type { Heard } from '../names.js';

/** Of a form's invalid fields, so many are named. */
const MAX_FIELDS = 3;

/**
 * A listener for `invalid`, which tells of the fields with which the browser stopped a form. A script that only asks
 * `checkValidity()` raises the same event, but then a script is running, and the focus stays where it was.
 */
export function onInvalid(tell: (heard: Heard) => void): (event: Event) => void {
  let events: { event: Event; field: HTMLInputElement; byBrowser: boolean }[] = [];
  const conclude = (focusedBefore: Element | null) => {
    const shown = events.filter(({ event }) => !event.defaultPrevented);
    events = [];
    const tookFocus = (field: Element) => field !== focusedBefore && field === focusedElement();
    if (!shown.some(({ field, byBrowser }) => byBrowser || (tookFocus(field) && !field.form?.noValidate))) return;
    for (const { field } of shown.slice(0, MAX_FIELDS))
      tell({
        text: `${selectorOf(field)}: ${field.validationMessage ?? 'invalid'}`.slice(0, LOAD.rawText),
        invalid: true,
      });
  };
  return (event) => {
    if (!event.isTrusted) return;
    if (!events.length) setTimeout(conclude, 0, focusedElement());
    const entry = { event, field: event.target as HTMLInputElement, byBrowser: false };
    events.push(entry);
    // With no script running, a microtask comes while the event is still on its way.
    queueMicrotask(() => (entry.byBrowser = event.eventPhase !== Event.NONE));
  };
}
