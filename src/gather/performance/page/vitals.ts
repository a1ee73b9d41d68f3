// Runs in our isolated world from a document's start, when `performance` is asked for.
import { onCLS, onINP, onLCP } from 'web-vitals/attribution';

export interface Measures {
  lcp?: { ms: number; element?: Element | null };
  cls: number;
  interaction?: { ms: number; type?: string; element?: Element | null };
  /** The longest that a frame kept input waiting. */
  blockedMs: number;
  /** Later figures would be of our own reading. */
  isOver?: boolean;
}

export const VITALS = '__vibelensVitals';

export function install(): void {
  if (window !== top || VITALS in globalThis) return;
  const measures: Measures = { cls: 0, blockedMs: 0 };
  Reflect.set(globalThis, VITALS, measures);
  const set = (figures: Partial<Measures>) => void (measures.isOver ?? Object.assign(measures, figures));
  const options = { reportAllChanges: true };
  onLCP(({ value, attribution }) => set({ lcp: { ms: value, element: attribution.lcpEntry?.element } }), options);
  onCLS(({ value }) => set({ cls: value }), options);
  onINP(
    ({ value, entries, attribution }) => {
      const element = entries.map(({ target }) => target).find((target) => target instanceof Element);
      set({ interaction: { ms: value, type: attribution.interactionType, element } });
    },
    { ...options, durationThreshold: 16 },
  );
  new PerformanceObserver((list) => {
    const waits = list.getEntries().map((frame) => Number(Reflect.get(frame, 'blockingDuration')));
    set({ blockedMs: Math.max(measures.blockedMs, ...waits) });
  }).observe({ type: 'long-animation-frame', buffered: true });
}
