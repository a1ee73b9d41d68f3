// Scrolling moves the page under the mouse. While we scroll for a picture, the page must not notice.
import { allRoots, clientRect, isVisible, lineage, nextFrame, queryDeep } from '../../../browser/page/nodes.js';
import { type Ref, refOf } from '../../../browser/page/refs.js';
import { adopt } from '../../../browser/page/sheets.js';
import type { Point } from '../../../util/geometry.js';
import { LOAD } from '../../../util/limits.js';
import { type HoldId, onRelease, release } from './stillness.js';

const POINTER_EVENTS = ['over', 'out', 'enter', 'leave', 'move'].flatMap((name) => [`mouse${name}`, `pointer${name}`]);
const SCROLL_EVENTS = ['scroll', 'scrollend'];

/** What a hover step found before the mouse came. */
let before: { target: Element; fixed: Set<Element> } | undefined;
/** What a hover brought up with a fixed position, and where each stands from what is hovered. */
let popups = new Map<Element, { anchor: Element; offset: Point }>();
/** Whether scripts changed the page since that step began. If not, the hover is CSS's, which no scrolling ends. */
let scripted = false;
let changes: MutationObserver | undefined;
let muted: string[] = [];
let missedScrolling = false;

const isFixed = (element: Element) => getComputedStyle(element).position === 'fixed';
const fixedOnShow = () => queryDeep('*').slice(0, LOAD.measuredElements).filter(isFixed).filter(isVisible);

function offsetFrom(anchor: Element, element: Element): Point {
  const [from, to] = [clientRect(anchor), clientRect(element)];
  return { x: to.x - from.x, y: to.y - from.y };
}

function mute(event: Event): void {
  if (!muted.includes(event.type)) return;
  event.stopImmediatePropagation();
  missedScrolling ||= event.type === 'scroll';
}

/** Call before the mouse moves. Tooltips close on scrolling, and our listener must come before the one that they add. */
export function expectHover(target: Element): void {
  before = { target, fixed: new Set(fixedOnShow()) };
  scripted = false;
  changes?.disconnect();
  changes = new MutationObserver((_, observer) => {
    scripted = true;
    observer.disconnect();
  });
  for (const root of allRoots()) changes.observe(root, { subtree: true, childList: true, attributes: true });
  for (const type of SCROLL_EVENTS) addEventListener(type, mute, true);
}

/** Inside `:is()`, because in quirks mode a bare `:hover` matches only links. */
export const hovered = (): Ref[] => queryDeep(':is(:hover)').map(refOf);

/** Keeps the mouse's comings and goings from the page's scripts. After a hover that they acted on, scrolling too. */
export function muteMouse(hold: HoldId): void {
  const step = before && hovered().includes(refOf(before.target)) ? before : undefined;
  muted = step && scripted ? [...POINTER_EVENTS, ...SCROLL_EVENTS] : POINTER_EVENTS;
  missedScrolling = false;
  // Entering and leaving do not cross a shadow root.
  const listeners = [window, ...allRoots().slice(1)];
  for (const at of listeners) for (const type of muted) at.addEventListener(type, mute, true);
  if (step && !lineage(step.target).some(isFixed)) {
    const { target: anchor, fixed } = step;
    const brought = fixedOnShow().filter((element) => !fixed.has(element));
    popups = new Map(brought.map((popup) => [popup, { anchor, offset: offsetFrom(anchor, popup) }]));
  }
  onRelease(hold, () => {
    muted = [];
    popups = new Map();
    for (const at of listeners) for (const type of POINTER_EVENTS) at.removeEventListener(type, mute, true);
  });
}

/** Lets the mouse meet nothing, so that nothing else is hovered as it scrolls by. */
export function hideFromMouse(hold: HoldId): void {
  onRelease(hold, adopt('@layer { *, ::before, ::after, ::backdrop { pointer-events: none !important } }', allRoots()));
}

/** Releases `hold`, and waits while Chrome finds what is under the mouse again. Says whether scrolling went unheard. */
export async function showToMouse(hold: HoldId): Promise<boolean> {
  release(hold);
  await nextFrame();
  await nextFrame();
  return missedScrolling;
}

export const isPopup = (element: Element): boolean => popups.has(element);

/** Moves a hover's fixed popups along with what is hovered. */
export function carryPopups(hold: HoldId): void {
  for (const [popup, { anchor, offset }] of popups) {
    const { x, y } = offsetFrom(anchor, popup);
    const moved = { translate: `${offset.x - x}px ${offset.y - y}px` };
    const animation = Element.prototype.animate.call(popup, [moved, moved], { fill: 'both', composite: 'add' });
    animation.persist();
    onRelease(hold, () => animation.cancel());
  }
}
