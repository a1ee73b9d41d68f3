// Follows typed text to wherever it lands.
import { clientRect, focusedElement, lineage, nextFrame } from '../../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import { LOAD } from '../../../util/limits.js';
import type { Typed } from '../typed.js';
import { fieldFor } from './fields.js';

/** A field's chips lie within so many levels of it. */
const CHIP_DEPTH = 4;
/** A narrower field, in px, only takes the keys for an editor that draws its own text. */
const MIN_SHOWING = 8;

const isField = (at: unknown) => at instanceof HTMLInputElement || at instanceof HTMLTextAreaElement;
const contentOf = (at: Element) =>
  isField(at) ? at.value : at instanceof HTMLElement && at.isContentEditable ? at.innerText : '';
const surroundingsOf = (field: Element) =>
  (
    lineage(field)
      .slice(0, CHIP_DEPTH + 1)
      .at(-1)?.textContent ?? ''
  ).slice(0, LOAD.typedChars);

let watched: { fields: Set<Element>; keys: string; before: string; around: string; stop: AbortController } | undefined;

export function watchTyping(ref: Ref): void {
  const field = fieldFor(elementOf(ref));
  watched?.stop.abort();
  const now = (watched = {
    fields: new Set([field]),
    keys: '',
    before: contentOf(field),
    around: surroundingsOf(field),
    stop: new AbortController(),
  });
  const note = (event: Event) => {
    const [target] = event.composedPath();
    if (target instanceof Element) now.fields.add(target);
    if (event.isTrusted && event instanceof InputEvent) now.keys += event.data ?? '';
  };
  addEventListener('input', note, { capture: true, signal: now.stop.signal });
}

/** What came of the typing. `again` is what the step's target matches now. */
export async function readTyping(again: Ref | null): Promise<Typed | null> {
  if (!watched) return null;
  const { fields, keys, before, around, stop } = watched;
  watched = undefined;
  await nextFrame();
  stop.abort();
  const [first = document.body] = fields;
  const successor = first.isConnected ? undefined : again === null ? focusedElement() : fieldFor(elementOf(again));
  const shown = [...new Set([...fields, successor ?? []].flat())].filter((at) => at.isConnected);
  const isProxy =
    first.isConnected && (clientRect(first).width < MIN_SHOWING || !first.checkVisibility({ opacityProperty: true }));
  const surroundings = surroundingsOf(shown[0] ?? first);
  return {
    before,
    held: shown.map(contentOf).join(''),
    keys,
    isUnseen: isProxy || !shown.length,
    beside: surroundings === around ? '' : surroundings,
    wasReplaced: !first.isConnected,
    isNumber: first instanceof HTMLInputElement && first.type === 'number',
    maxLength: isField(first) && fields.size === 1 && first.maxLength >= 0 ? first.maxLength : undefined,
  };
}
