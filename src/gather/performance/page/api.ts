import { clientRect, nextFrame, scriptsStopped } from '../../../browser/page/nodes.js';
import { refOf } from '../../../browser/page/refs.js';
import { eventsNow } from '../../../layout/page/events.js';
import type { Measures } from './vitals.js';

/** As `vitals.ts` names it. To import that would bring its library into every look. */
const measuresNow = () => Reflect.get(globalThis, '__vibelensVitals') as Measures | undefined;

/** A picture with more than this many times the pixels that it needs, on each side, is too large. */
const OVERSIZED = 2;

/** A busy machine may take so long to present the frame that ends an interaction. */
const PRESENTED_MS = 1500;

const idle = () => new Promise((resolve) => requestIdleCallback(resolve, { timeout: 300 }));

/** The figures stop here, or with `false` go on. An interaction's is known only after its frame, in idle time. */
export async function setOver(isOver: boolean, hasInteracted = false): Promise<void> {
  const measures = measuresNow();
  const end = performance.now() + PRESENTED_MS;
  const isAwaited = () => hasInteracted && !!measures && !measures.interaction && performance.now() < end;
  if (isOver && !scriptsStopped())
    do await nextFrame().then(idle).then(idle);
    while (isAwaited());
  if (measures) measures.isOver = isOver || undefined;
}

const refIfThere = (element?: Element | null) => (element?.isConnected ? refOf(element) : undefined);

export function readVitals() {
  const { lcp, cls = 0, interaction, blockedMs = 0 } = measuresNow() ?? {};
  const oversized = [...document.images].flatMap((image) => {
    const { naturalWidth: width, naturalHeight: height, currentSrc: url } = image;
    const shown = clientRect(image);
    const isTooLarge =
      shown.width > 0 && Math.min(width / shown.width, height / shown.height) > OVERSIZED * devicePixelRatio;
    return isTooLarge
      ? {
          ref: refOf(image),
          url,
          size: `${width}x${height}`,
          shownAt: `${Math.round(shown.width)}x${Math.round(shown.height)}`,
        }
      : [];
  });
  return {
    lcp: lcp && { ms: lcp.ms, ref: refIfThere(lcp.element) },
    cls,
    interaction: interaction && { ms: interaction.ms, type: interaction.type, ref: refIfThere(interaction.element) },
    blockedMs,
    shifts: [...(eventsNow()?.shifts ?? [])].flatMap(([element, { by }]) =>
      element.isConnected ? { ref: refOf(element), by } : [],
    ),
    oversized,
  };
}
