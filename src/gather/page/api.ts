import {
  attribute,
  focusedElement,
  isVisible,
  nextFrame,
  queryDeep,
  textOf,
  viewportSize,
} from '../../browser/page/nodes.js';
import { onForget } from '../../browser/page/refs.js';
import { rememberScrolls } from '../../browser/page/scroll-state.js';
import { eventsNow } from '../../layout/page/events.js';
import { isStorybookManager } from '../../sources/frameworks/storybook.js';
import { readOverlay } from '../../sources/page/overlay.js';
import { LOAD } from '../../util/limits.js';
import { finishAnimations, type HoldId, onRelease } from '../picture/page/stillness.js';

/** A page with more characters than this is there for more than one question. */
const BRIEF = 1000;

/** What a brief page puts to its visitor: its headings, and the buttons that send a password. */
function promptOf([password]: Element[]): string {
  const text = document.body?.innerText ?? '';
  if (text.length > BRIEF) return '';
  const buttons = password
    ? queryDeep('button,[type=submit]').filter((at) => at.closest('form') === password.closest('form'))
    : [];
  const parts = [...queryDeep('h1,h2'), ...buttons].filter(isVisible).map((at) => textOf(at) || attribute(at, 'value'));
  return [...parts, /\w+[- ]?in to (continue|see|view|access)/i.exec(text)?.[0]].join('\n');
}

export function facts() {
  const passwords = queryDeep('input[type="password" i]').filter(isVisible);
  const [navigation] = performance.getEntriesByType('navigation');
  return {
    url: location.href.slice(0, LOAD.rawText),
    title: document.title.slice(0, LOAD.rawText),
    status: navigation?.responseStatus ?? 0,

    asksForPassword: passwords.length === 1 && !passwords[0]?.matches('[autocomplete~=new-password]'),
    prompt: promptOf(passwords),
    overlay: readOverlay(navigation?.responseStatus ?? 0),
    isManager: isStorybookManager(),
  };
}

/** Scroll positions, and with `andFocus` the focus, come back when the hold is released. */
export function keepPlace(hold: HoldId, andFocus: boolean): void {
  const focused = andFocus ? focusedElement() : null;
  onRelease(hold, rememberScrolls().scrollBack);
  onRelease(
    hold,
    () => focused instanceof HTMLElement && focusedElement() !== focused && focused.focus({ preventScroll: true }),
  );
}

/** A resize reaches the page within so many frames. */
const RESIZE_FRAMES = 5;

export async function reachWidth(width: number): Promise<void> {
  // The frame is what runs the page's resize listeners and observers.
  await nextFrame();
  for (let tries = 0; outerWidthOf() !== width && tries < RESIZE_FRAMES; tries++) await nextFrame();
  finishAnimations();
}

/** A phone's `innerWidth` grows to fit what overflows. */
const outerWidthOf = () => Math.min(innerWidth, viewportSize().width || innerWidth);

export const isZoomedOut = (): boolean => innerWidth > outerWidthOf();

/** From here on, what moves the page is our doing. What has moved it is told in one look alone. */
export function pauseEvents(): void {
  eventsNow()?.pause();
  onForget(forgetShifts);
}

const forgetShifts = () => eventsNow()?.shifts.clear();
