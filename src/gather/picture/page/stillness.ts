// Holds the page still for its picture. Everything here goes through Web Animations, which leave the DOM untouched.
import { allRoots, focusedElement, nextFrame } from '../../../browser/page/nodes.js';

/** Names a set of changes that `release` undoes. */
export type HoldId = number;

/** An endless animation with a shorter cycle, in ms, is a spinner or a pulse. A longer one is a slideshow. */
const SHORT_CYCLE = 3000;

const holds = new Map<HoldId, (() => void)[]>();

export function onRelease(hold: HoldId, undo: () => void): void {
  if (!holds.get(hold)?.push(undo)) holds.set(hold, [undo]);
}

export function release(hold: HoldId): void {
  for (const undo of holds.get(hold)?.reverse() ?? []) undo();
  holds.delete(hold);
}

export function override(hold: HoldId, element: Element, styles: Keyframe): void {
  const animation = Element.prototype.animate.call(element, [styles, styles], { fill: 'both' });
  // Chrome would otherwise drop it as replaceable.
  animation.persist();
  onRelease(hold, () => animation.cancel());
}

function running(): { animation: Animation; endless: boolean }[] {
  return allRoots()
    .flatMap((root) => root.getAnimations())
    .filter(
      (animation) =>
        animation.playState === 'running' && animation.timeline === document.timeline && animation.playbackRate,
    )
    .map((animation) => ({ animation, endless: animation.effect?.getComputedTiming().endTime === Infinity }));
}

export function freeze(hold: HoldId): void {
  const focused = focusedElement();
  if (focused) override(hold, focused, { caretColor: 'transparent' });

  for (const { animation, endless } of running()) {
    if (!endless) continue;
    const { currentTime, playbackRate } = animation;
    const cycle = Number(animation.effect?.getComputedTiming().duration);
    // A rate of 0 rather than pause(), which would detach a CSS animation from its style for good.
    animation.playbackRate = 0;
    // A short cycle is often invisible at its start; a slideshow is best shown from its start.
    animation.currentTime = cycle <= SHORT_CYCLE ? cycle / 4 : 0;
    onRelease(hold, () => Object.assign(animation, { playbackRate, currentTime }));
  }
}

/** Skips to the end of transitions that our own scrolling or resizing set off. */
export function finishAnimations(): boolean {
  const finite = running().filter(({ endless }) => !endless);
  for (const { animation } of finite) animation.finish();
  return finite.length > 0;
}

export async function finishMotion(): Promise<void> {
  // Intersection observers are told in a task that may come after the first frame's end.
  await nextFrame();
  await nextFrame();
  if (finishAnimations()) await nextFrame();
}
