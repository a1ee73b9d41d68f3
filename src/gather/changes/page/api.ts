import { allRoots, isVisible, pageRect, queryDeep, scriptsStopped } from '../../../browser/page/nodes.js';
import { elementOf, type Ref, refOf } from '../../../browser/page/refs.js';
import { type Box, type Rect, toBox } from '../../../util/geometry.js';

export { diffPicture, holdDesign, releaseDesign } from './diff.js';

/** Long enough for a spinner's next frame, in ms. */
const WATCH_MS = 300;
/** Reading a canvas back is slow. */
const MAX_CANVASES = 5;
const MAX_MOVING = 100;
const SELF_ANIMATED =
  'video,marquee,progress:not([value]),img[src*=".gif" i],img[src^="data:image/gif"],svg:has(animate,animateTransform,animateMotion)';

export const boxOf = (ref: Ref): Box => toBox(pageRect(elementOf(ref)));

function pixelsOf(canvas: HTMLCanvasElement): string {
  try {
    return canvas.toDataURL();
  } catch {
    return ''; // Tainted.
  }
}

/** What changes by itself in ways that holding the page still cannot stop. */
export async function findMoving(): Promise<{ areas: Rect[]; refs: Ref[] }> {
  const roots = allRoots();
  const moving = new Set(queryDeep(SELF_ANIMATED, roots));
  const canvases = queryDeep('canvas', roots)
    .filter((canvas) => canvas instanceof HTMLCanvasElement)
    .slice(0, MAX_CANVASES);
  const before = canvases.map(pixelsOf);
  const observer = new MutationObserver((records) => {
    for (const { target } of records) {
      const element = target instanceof Element ? target : target.parentElement;
      if (element && element !== document.body && element !== document.documentElement) moving.add(element);
    }
  });
  for (const root of roots)
    observer.observe(root, { subtree: true, attributes: true, childList: true, characterData: true });
  if (!scriptsStopped()) await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
  observer.disconnect();
  canvases.forEach((canvas, at) => pixelsOf(canvas) === before[at] || moving.add(canvas));

  const shown = [...moving].filter(isVisible).slice(0, MAX_MOVING);
  return { areas: shown.map(pageRect), refs: shown.map(refOf) };
}
