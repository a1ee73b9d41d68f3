// Runs in our isolated world from a document's start, so that what comes and goes before the picture is heard.
import { allRoots } from '../../../browser/page/nodes.js';
import { watchEvents } from '../../../layout/page/events.js';
import { type Heard, LISTENER, TELL } from '../names.js';
import { newTexts } from './regions.js';
import { onInvalid } from './validation.js';

/** The page is read this long after a change. Nobody could read a text that goes sooner. */
const PAUSE_MS = 100;
/** On a large page the pause grows with the cost of a reading, by 1 ms for so many elements. */
const ELEMENTS_PER_MS = 50;
const MAX_PAUSE_MS = 1000;

export function install(): void {
  if (LISTENER in globalThis) return;
  const tell = (heard: Heard) =>
    (Reflect.get(globalThis, TELL) as ((json: string) => void) | undefined)?.(JSON.stringify(heard));
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const invalid = onInvalid(tell);
  let pause = PAUSE_MS;
  let timer: ReturnType<typeof setTimeout> | undefined = setTimeout(read, pause);
  // It is off from the first change until the reading, so a page that is busy changing pays for no records.
  const observer = new MutationObserver(() => {
    observer.disconnect();
    timer ??= setTimeout(read, pause);
  });

  function read(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    const roots = allRoots();
    for (const text of newTexts(roots)) tell({ text });
    for (const root of roots) {
      observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
      if (root !== document) root.addEventListener('invalid', invalid, options);
    }
    const elements = Document.prototype.getElementsByTagName.call(document, '*').length;
    pause = Math.min(MAX_PAUSE_MS, Math.max(PAUSE_MS, elements / ELEMENTS_PER_MS));
  }

  function stop(): void {
    clearTimeout(timer);
    observer.disconnect();
    listening.abort();
    Reflect.deleteProperty(globalThis, LISTENER);
  }

  addEventListener('invalid', invalid, options);
  // A step may take away what has only just appeared, and so may a navigation.
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, read, { ...options, passive: true });
  (Reflect.get(globalThis, 'navigation') as EventTarget | undefined)?.addEventListener('navigate', read, options);
  // These can show a region with no change to the DOM.
  for (const type of ['toggle', 'transitionend', 'animationend'])
    addEventListener(type, () => (timer ??= setTimeout(read, pause)), options);
  watchEvents(listening.signal);
  Reflect.set(globalThis, LISTENER, { read, stop });
}
