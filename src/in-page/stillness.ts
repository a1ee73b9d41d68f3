// Holds the page still for its picture. Everything here goes through Web Animations, which leave the DOM untouched.
import type { PageApi } from '../model/page-api.js';
import { allRoots, isVisible, nextFrame, pageRect, queryDeep, scriptsStopped, shadowOf } from './dom.js';
import { measuredElements } from './layout.js';

const RESTLESS_MS = 300;
const SELF_ANIMATED =
  'video,marquee,progress:not([value]),img[src*=".gif" i],img[src^="data:image/gif"],svg:has(animate,animateTransform,animateMotion)';

const undo: (() => void)[] = [];

export const onRelease = (action: () => void): void => void undo.push(action);

export const release: PageApi['release'] = () => {
  for (const action of undo.splice(0).reverse()) action();
};

/** Overrides styles until `release`. */
export function override(element: Element, styles: Keyframe): void {
  const animation = Element.prototype.animate.call(element, [styles, styles], { fill: 'both' });
  // Chrome would otherwise drop it as replaceable.
  animation.persist();
  onRelease(() => animation.cancel());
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

export const hold: PageApi['hold'] = () => {
  let focused = document.activeElement;
  for (let inner; focused && (inner = shadowOf(focused)?.activeElement);) focused = inner;
  if (focused && focused !== document.body) override(focused, { caretColor: 'transparent' });

  for (const { animation, endless } of running()) {
    if (!endless) continue;
    const { currentTime, playbackRate } = animation;
    const cycle = Number(animation.effect?.getComputedTiming().duration);
    // A rate of 0 rather than pause(), which would detach a CSS animation from its style for good.
    animation.playbackRate = 0;
    // A short cycle is often invisible at its start; a long one is a slideshow, best shown from its start.
    animation.currentTime = cycle <= 3000 ? cycle / 4 : 0;
    onRelease(() => Object.assign(animation, { playbackRate, currentTime }));
  }
};

/** Skips to the end of transitions that our own scrolling or resizing set off. */
export function finishAnimations(): boolean {
  const finite = running().filter(({ endless }) => !endless);
  for (const { animation } of finite) animation.finish();
  return finite.length > 0;
}

export const finishMotion: PageApi['finishMotion'] = async () => {
  // Intersection observers are told in a task that may come after the first frame's end.
  await nextFrame();
  await nextFrame();
  if (finishAnimations()) await nextFrame();
};

/** What changes by itself in ways that `hold` cannot stop. */
export const restless: PageApi['restless'] = async () => {
  const roots = allRoots();
  const moving = new Set(queryDeep(SELF_ANIMATED, roots));
  const canvases = queryDeep('canvas', roots)
    .filter((canvas) => canvas instanceof HTMLCanvasElement)
    .slice(0, 5);
  const pixels = (canvas: HTMLCanvasElement) => {
    try {
      return canvas.toDataURL();
    } catch {
      return ''; // Tainted.
    }
  };
  const before = canvases.map(pixels);
  const observer = new MutationObserver((records) => {
    for (const { target } of records) {
      const element = target instanceof Element ? target : target.parentElement;
      if (element && element !== document.body && element !== document.documentElement) moving.add(element);
    }
  });
  for (const root of roots)
    observer.observe(root, { subtree: true, attributes: true, childList: true, characterData: true });
  if (!scriptsStopped()) await new Promise((resolve) => setTimeout(resolve, RESTLESS_MS));
  observer.disconnect();
  canvases.forEach((canvas, at) => pixels(canvas) === before[at] || moving.add(canvas));

  const shown = [...moving].filter(isVisible).slice(0, 100);
  return { areas: shown.map(pageRect), snapshotIndexes: shown.map((element) => measuredElements().indexOf(element)) };
};
