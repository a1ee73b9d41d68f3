// Runs before the page's own scripts, in the main world, the only one that sees timers.
import { TIME } from '../../../util/limits.js';
import { forgetFlood, limitConsole } from '../../record/page/flood.js';
import { type Pending, PROBE_KEY } from '../probe-names.js';
import { unpatch } from './patch.js';
import { beginCheck, knowIdle, outwait, shadowRoots, sitesRunningFor, watchPage } from './pending.js';
import { takeRefusals, watchRefusals } from './refusals.js';
import { hideSize, watchSize } from './size.js';

/** Each frame adds to every check, and a page may hold hundreds. */
const MAX_FRAMES = 20;

const KEY = Symbol.for(PROBE_KEY);

interface Probe {
  check(horizonMs: number, idleSites?: string[]): Promise<string>;
  /** The sites of the intervals that ran through the last wait, if the page kept still all that time. */
  idleSites(): string[];
  lull(horizonMs: number, patienceMs: number): Promise<boolean>;
  begin: typeof beginCheck;
  hideSize: typeof hideSize;
  takeRefusals: typeof takeRefusals;
  rest(): void;
  remove(): void;
}

/** The probes of same-origin frames, nested ones included. */
function probesInFrames(): Probe[] {
  const probes: Probe[] = [];
  const parents: Window[] = [window];
  for (const parent of parents)
    for (let at = 0; at < parent.length && at < MAX_FRAMES && probes.length < MAX_FRAMES; at++)
      try {
        const frame = parent[at];
        const probe = frame && (Reflect.get(frame, KEY) as Probe | undefined);
        if (!probe) continue;
        probes.push(probe);
        parents.push(frame);
      } catch {
        // A cross-origin frame.
      }
  return probes;
}

const isPlaying = ({ playState, timeline }: Animation) => playState === 'running' && timeline === document.timeline;

function createProbe(): Probe {
  const NativePromise = Promise;
  const Observer = MutationObserver;
  const frame = requestAnimationFrame.bind(window);
  const idle = requestIdleCallback.bind(window);
  const later = setTimeout.bind(window);
  const now = performance.now.bind(performance);

  /** False when the main thread found no idle time, as during a long concurrent render. */
  const idleAfterFrame = () =>
    new NativePromise<boolean>((resolve) => {
      frame(() => idle(({ didTimeout }) => resolve(!didTimeout), { timeout: 60 }));
      later(() => resolve(true), 500); // A page in the background gets no frames.
    });

  /** When the page was last seen to change, or the present wait began. */
  let stirredAt = 0;
  let waitBegan = 0;
  let isWaiting = false;
  let changes = 0;
  // It stays on between the checks of a wait, until it has something to tell.
  const observer = new Observer(() => {
    changes++;
    stirredAt = now();
    observer.disconnect();
  });

  async function check(horizonMs: number, idleSites: string[] = []): Promise<string> {
    if (idleSites.length) knowIdle(idleSites);
    const roots = [document, ...shadowRoots.flatMap((root) => root.deref() ?? [])];
    if (!isWaiting) stirredAt = waitBegan = now();
    // However often a node has changed, its next change may be the one that completes it.
    const changesBefore = changes;
    for (const root of roots)
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    const checks = [
      beginCheck(horizonMs, now() - stirredAt),
      ...probesInFrames().map((probe) => probe.begin(horizonMs)),
    ];
    const wasIdle = await idleAfterFrame();

    const pending: Pending[] = checks.flatMap((finish) => finish());
    if (changes > changesBefore || !wasIdle) pending.push('rendering');
    const ends = (animation: Animation) =>
      isPlaying(animation) && animation.effect?.getComputedTiming().endTime !== Infinity;
    if (roots.some((root) => root.getAnimations().some(ends))) pending.push('animation');

    isWaiting = horizonMs > 0 && pending.length > 0;
    if (!isWaiting) {
      observer.disconnect();
      outwait();
    }
    return pending.join();
  }

  /** Whether a moment came at which nothing was due or moving. Only a check can tell that the page stays so. */
  async function lull(horizonMs: number, patienceMs: number): Promise<boolean> {
    for (const end = now() + patienceMs; now() < end;) {
      await new NativePromise((resolve) => later(resolve, 1));
      if (!beginCheck(horizonMs)().length) return !document.getAnimations().some(isPlaying);
    }
    return false;
  }

  return {
    check,
    idleSites: () => (stirredAt === waitBegan ? sitesRunningFor(TIME.horizon / 2) : []),
    lull,
    begin: beginCheck,
    hideSize,
    takeRefusals,
    rest: forgetFlood,
    remove() {
      observer.disconnect();
      unpatch();
      Reflect.deleteProperty(globalThis, KEY);
    },
  };
}

/** `ownPage` is false on a caller's page, whose console listeners must see every call unchanged. */
export function installProbe(ownPage: boolean, inOwnWindow: () => void): void {
  if (KEY in globalThis) return;
  const inWindow = typeof document !== 'undefined';
  Object.defineProperty(globalThis, KEY, { value: inWindow && createProbe(), configurable: true });

  if (ownPage) limitConsole();
  if (ownPage && inWindow) inOwnWindow();
  if (ownPage && inWindow) watchRefusals();
  if (inWindow) watchPage();
  if (inWindow) watchSize();
}
