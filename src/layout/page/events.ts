// What happened to the page before it was measured. It is watched from our isolated world, from the document's start.
import {
  attribute,
  clientRect,
  focusedElement,
  isVisible,
  lineage,
  matches,
  queryDeep,
  tagOf,
} from '../../browser/page/nodes.js';
import { ROUNDING } from '../../util/geometry.js';
import { LOAD } from '../../util/limits.js';

export const EVENTS = '__vibelensEvents';

export interface Events {
  /** What grew or arrived, and how far it pushed what was below. */
  shifts: Map<Element, { by: number; hasArrived: boolean }>;
  /** The element that should have focus, if that has fallen to the body. */
  lostFocus(): { element: Element; when: 'typing' | 'closing' } | undefined;
  /** Until the next input, since whatever moves now is our doing. */
  pause(): void;
}

export const eventsNow = (): Events | undefined => Reflect.get(globalThis, EVENTS) as Events | undefined;

interface LayoutShift extends PerformanceEntry {
  value: number;
  sources: { node: Node | null; previousRect: DOMRect }[];
}

/** Nobody minds a smaller shift: in px, and as Chrome scores it. */
const LEAST = { distance: 24, score: 0.02 };
/** A shift this soon after an input was asked for, and one follows its cause by no more than the second. */
const WINDOW_MS = { input: 500, cause: 250 };
const DIALOG = 'dialog,[role=dialog],[role=alertdialog]';

interface Stirring {
  at: number;
  nodes: () => Node[];
  added?: Node[];
}

const outerHeight = (element: Element) => {
  const { marginTop, marginBottom } = getComputedStyle(element);
  return clientRect(element).height + parseFloat(marginTop) + parseFloat(marginBottom);
};

/** Of the elements that have just changed above `pushed`, the one that is most nearly as tall as the shift. */
function pusherOf(pushed: Element, by: number, changed: Element[]): Element | undefined {
  const below = clientRect(pushed);
  const isAbove = (element: Element) => {
    const { bottom, left, right } = clientRect(element);
    const precedes = element.compareDocumentPosition(pushed) === Node.DOCUMENT_POSITION_FOLLOWING;
    const isInFlow = () =>
      !lineage(element).some((at) => !at.contains(pushed) && /absolute|fixed/.test(getComputedStyle(at).position));
    return (
      precedes &&
      bottom <= below.top + ROUNDING &&
      left < below.right &&
      right > below.left &&
      outerHeight(element) >= by / 2 &&
      isInFlow()
    );
  };
  const misfit = (element: Element) => Math.round(Math.abs(outerHeight(element) - by) / LEAST.distance);
  return changed.filter(isAbove).sort((a, b) => misfit(a) - misfit(b) || lineage(b).length - lineage(a).length)[0];
}

function watchShifts(signal: AbortSignal): Pick<Events, 'shifts' | 'pause'> {
  const shifts: Events['shifts'] = new Map();
  let [stirrings, inputAt, isPaused] = [[] as Stirring[], -Infinity, false];
  const note = (nodes: Stirring['nodes'], added?: Node[]) => {
    const at = performance.now();
    stirrings = [...stirrings.filter((old) => old.at > at - 2 * WINDOW_MS.cause), { at, nodes, added }];
  };
  const mutations = new MutationObserver((records) => {
    const added = records.slice(0, LOAD.shiftCauses).flatMap(({ addedNodes }) => [...addedNodes]);
    note(() => [...added, ...records.slice(0, LOAD.shiftCauses).map(({ target }) => target)], added);
  });
  const observe = () =>
    mutations.observe(document, {
      subtree: true,
      childList: true,
      attributeFilter: ['class', 'style', 'hidden', 'src'],
    });

  function blame({ startTime, value, sources }: LayoutShift): void {
    if (isPaused || value < LEAST.score || (startTime >= inputAt && startTime - inputAt < WINDOW_MS.input)) return;
    const recent = stirrings.filter(({ at }) => at > startTime - WINDOW_MS.cause);
    const loading = [...document.images].filter(({ complete }) => !complete);
    const changed = [...new Set([...recent.flatMap(({ nodes }) => nodes()), ...loading])].filter(
      (node) => node instanceof Element,
    );
    // A dev server adds a module's styles only as the module runs.
    if (changed.some((element) => matches(element, 'style,link'))) return;
    const [first] = sources
      .flatMap(({ node, previousRect: { top } }) =>
        node instanceof Element && node.isConnected ? { node, top, by: clientRect(node).top - top } : [],
      )
      .filter(({ by }) => by >= LEAST.distance)
      .sort((a, b) => a.top - b.top);
    const pusher =
      first &&
      pusherOf(
        first.node,
        first.by,
        changed.filter(({ isConnected }) => isConnected),
      );
    if (!pusher || shifts.size >= LOAD.shiftCauses) return;
    const hasArrived = recent.some(({ added }) => added?.some((node) => node.contains(pusher)));
    shifts.set(pusher, { hasArrived, ...shifts.get(pusher), by: first.by + (shifts.get(pusher)?.by ?? 0) });
  }

  const entries = new PerformanceObserver((list) => (list.getEntries() as LayoutShift[]).forEach(blame));
  entries.observe({ type: 'layout-shift' });
  const options = { capture: true, passive: true, signal };
  const onInput = () => {
    inputAt = performance.now();
    if (isPaused) observe();
    isPaused = false;
  };
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, onInput, options);
  // Chrome lays a phone's page out once more as it starts, which is no input.
  addEventListener('resize', () => document.readyState === 'complete' && (inputAt = performance.now()), options);
  document.addEventListener('load', ({ target }) => note(() => [target as Node]), options);
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', observe, options);
  else observe();
  signal.addEventListener('abort', () => [mutations, entries].forEach((observer) => observer.disconnect()));
  return {
    shifts,
    pause() {
      (entries.takeRecords() as LayoutShift[]).forEach(blame);
      mutations.disconnect();
      [isPaused, stirrings] = [true, []];
    },
  };
}

function watchFocus(signal: AbortSignal): Events['lostFocus'] {
  let [focused, opener, typedIn]: (Element | undefined)[] = [];
  const options = { capture: true, passive: true, signal };
  const isInDialog = (element?: Element) => !!element && lineage(element).some((at) => matches(at, DIALOG));
  let wasInDialog = false;
  addEventListener(
    'focusin',
    () => {
      const now = focusedElement() ?? undefined;
      if (isInDialog(now) && !wasInDialog) opener = focused;
      [focused, wasInDialog] = [now, isInDialog(now)];
    },
    options,
  );
  addEventListener('input', ({ isTrusted }) => (typedIn = isTrusted ? focused : undefined), options);
  addEventListener('keydown', ({ key }) => key.length > 1 && (typedIn = undefined), options);
  // Whoever clicks on nothing means to give focus up.
  addEventListener(
    'pointerdown',
    () => {
      typedIn = undefined;
      if (!focused || !isVisible(focused)) opener = undefined;
    },
    options,
  );
  const isTwinOf = (old: Element) => (other: Element) =>
    ['id', 'name', 'placeholder', 'type', 'class'].every((name) => attribute(other, name) === attribute(old, name));
  return () => {
    if (focusedElement() || !focused || isVisible(focused)) return undefined;
    const twin = typedIn && !typedIn.isConnected && queryDeep(tagOf(typedIn)).find(isTwinOf(typedIn));
    if (twin) return { element: twin, when: 'typing' };
    const hasClosed = wasInDialog && !queryDeep(DIALOG).some(isVisible);
    return hasClosed && opener && isVisible(opener) ? { element: opener, when: 'closing' } : undefined;
  };
}

export function watchEvents(signal: AbortSignal): void {
  if (window !== top) return;
  Reflect.set(globalThis, EVENTS, { ...watchShifts(signal), lostFocus: watchFocus(signal) } satisfies Events);
  signal.addEventListener('abort', () => Reflect.deleteProperty(globalThis, EVENTS));
}
