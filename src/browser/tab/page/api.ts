import type { Rect } from '../../../util/geometry.js';
import { LOAD } from '../../../util/limits.js';
import { looksGenerated, secretsInStorage } from '../../../util/secret-shapes.js';
import { clientRect, nextFrame, queryDeep } from '../../page/nodes.js';
import { elementOf, forgetRefs, type Ref } from '../../page/refs.js';
import { forgetSelectors, selectorOf } from '../../page/selector.js';

export { screenRect } from '../../page/nodes.js';
export { elementOf, refOf } from '../../page/refs.js';

/** No classic scrollbar is wider than this many px. */
const MAX_SCROLLBAR = 30;

export const selectorAt = (ref: Ref): string => selectorOf(elementOf(ref));

export function forgetElements(): void {
  forgetRefs();
  forgetSelectors();
}

/** The part of the page that a screenshot shows now. */
export function view(): Rect {
  const { pageLeft = scrollX, pageTop = scrollY, width = innerWidth, height = innerHeight } = visualViewport ?? {};
  // A classic scrollbar is in the screenshot, but not in the visual viewport.
  const bars = visualViewport?.scale === 1 && Math.max(innerWidth - width, innerHeight - height) < MAX_SCROLLBAR;
  return {
    left: pageLeft,
    top: pageTop,
    right: pageLeft + (bars ? innerWidth : width),
    bottom: pageTop + (bars ? innerHeight : height),
  };
}

/** A frame's content box as it is drawn, in viewport px. */
export function frameContent(ref: Ref): Rect {
  const frame = elementOf(ref);
  const { left, top, right, bottom, width, height } = clientRect(frame);
  const { offsetWidth, offsetHeight } = frame as HTMLElement;
  const style = getComputedStyle(frame);
  // Borders and padding are given as they were before any transform or zoom.
  const inset = (side: string, scale: number) =>
    (parseFloat(style.getPropertyValue(`border-${side}-width`)) +
      parseFloat(style.getPropertyValue(`padding-${side}`))) *
    scale;
  const [x, y] = [width / (offsetWidth || 1), height / (offsetHeight || 1)];
  return {
    left: left + inset('left', x),
    top: top + inset('top', y),
    right: right - inset('right', x),
    bottom: bottom - inset('bottom', y),
  };
}

function storedEntries(): string[][] {
  try {
    return [localStorage, sessionStorage].flatMap((storage) => Object.entries<string>(storage));
  } catch {
    return []; // A sandboxed frame has no storage.
  }
}

export function secrets(): string[] {
  const fields = queryDeep('input[type="password" i],input[type="hidden" i]').filter(
    (at) => at instanceof HTMLInputElement,
  );
  // A hidden field often holds an ordinary word, which must not be masked all over the page.
  const values = fields
    .filter(({ type, value }) => type === 'password' || looksGenerated(value))
    .map(({ value }) => value);
  return [...new Set([...values, ...secretsInStorage(storedEntries())])].map((value) => value.slice(0, LOAD.rawText));
}

/** Chrome raises this to the least zoom that the page allows, which is where one with no `initial-scale` starts. */
const FITTED = 0.01;

export async function initialScale(): Promise<number> {
  await nextFrame();
  const meta = [...document.querySelectorAll<HTMLMetaElement>('meta[name="viewport" i]')].at(-1);
  return Number(/initial-scale\s*=\s*([\d.]+)/i.exec(meta?.content ?? '')?.[1]) || FITTED;
}
