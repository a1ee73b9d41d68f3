// Watches what the page has set going. Callbacks are never wrapped, so stacks and ordering stay the page's own.
import { TIME } from '../../../util/limits.js';
import type { Pending } from '../probe-names.js';
import { watch, wrap } from './patch.js';
import { isAwaited, isRunning, librarySite, nextDue, SLOW_LOOP_MS, type Timer } from './timers.js';

/** Fired timers are forgotten at each check, and after this many new ones on a page that nobody is checking. */
const SWEEP_EVERY = 1000;

const now = performance.now.bind(performance);
const { construct } = Reflect;

const timers = new Map<unknown, Timer & { callback?: unknown; site?: string }>();
/** The callbacks of the timeouts that were pending when a wait ended. */
const outlasting = new WeakSet<object>();
const selfScheduling = new WeakSet<object>();
const workers = new Set<unknown>();
export const shadowRoots: WeakRef<ShadowRoot>[] = [];
let timersSet = 0;
let frameRequests = 0;
let tasks = 0;

function schedulesItself(callback: unknown): boolean {
  if (typeof callback !== 'function') return false;
  if (!selfScheduling.has(callback) && isRunning(callback)) selfScheduling.add(callback);
  return selfScheduling.has(callback);
}

function watchTimers(): void {
  const delayOf = (given: unknown) => Math.max(0, Number(given) | 0);
  const remember = (id: unknown, kind: Timer['kind'], delay: number, callback?: unknown) => {
    if (++timersSet % SWEEP_EVERY === 0) forgetFired(now());
    const isOld = typeof callback === 'function' && outlasting.has(callback) && isRunning(callback);
    timers.set(id, { kind, setAt: now(), delay, callback, isOld });
  };
  watch(window, 'setTimeout', (id, [callback, given]) => {
    const delay = delayOf(given);
    if (delay > TIME.maxWait) return;
    // Reading the stack takes time, and the answer matters only for a slow timer.
    remember(id, delay >= SLOW_LOOP_MS && schedulesItself(callback) ? 'round' : 'timeout', delay, callback);
  });
  watch(window, 'setInterval', (id, [, given]) => {
    const delay = delayOf(given);
    const site = delay < SLOW_LOOP_MS ? librarySite(delay) : undefined;
    timers.set(id, { kind: 'interval', setAt: now(), delay, site });
  });
  for (const name of ['clearTimeout', 'clearInterval']) watch(window, name, (_, [id]) => void timers.delete(id));
  for (const name of ['requestAnimationFrame', 'requestIdleCallback']) watch(window, name, () => void frameRequests++);
}

function watchWorkers(): void {
  const expectReply = (port: EventTarget) => {
    if (workers.has(port)) return;
    workers.add(port);
    for (const type of ['message', 'error']) port.addEventListener(type, () => workers.delete(port), { once: true });
  };
  watch<Worker, void>(Worker.prototype, 'postMessage', (_, __, worker) => expectReply(worker));
  for (const name of ['Worker', 'SharedWorker'])
    wrap(window, name, {
      construct(target, args, newTarget) {
        const worker = construct(target, args, newTarget) as Worker | SharedWorker;
        expectReply('port' in worker ? worker.port : worker);
        return worker;
      },
    });
}

function watchTasks(): void {
  const begin = () => {
    let open = ++tasks > 0;
    return () => {
      if (open) tasks--;
      open = false;
    };
  };
  const untilEvent = (target: EventTarget) => {
    const end = begin();
    for (const type of ['success', 'complete', 'loadend', 'error', 'abort', 'blocked'])
      target.addEventListener(type, end);
  };
  watch(IDBFactory.prototype, 'open', untilEvent);
  watch(IDBDatabase.prototype, 'transaction', untilEvent);
  for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer'])
    watch<FileReader, void>(FileReader.prototype, name, (_, __, reader) => untilEvent(reader));

  const prototypeOf = (name: string) => (Reflect.get(window, name) as { prototype: object } | undefined)?.prototype;
  const promising: [object | undefined, string][] = [
    [WebAssembly, 'compile instantiate compileStreaming instantiateStreaming'],
    [window, 'createImageBitmap'],
    [prototypeOf('Blob'), 'text arrayBuffer'],
    [prototypeOf('HTMLImageElement'), 'decode'],
    [prototypeOf('SubtleCrypto'), 'digest generateKey importKey deriveKey deriveBits encrypt decrypt sign verify'],
    [prototypeOf('CacheStorage'), 'open match'],
    [prototypeOf('Cache'), 'match put'],
    [prototypeOf('Scheduler'), 'postTask'],
    [prototypeOf('ServiceWorkerContainer'), 'register'],
  ];
  // The page gets the derived promise, so a rejection that it ignores is still reported as unhandled.
  for (const [owner, names] of promising)
    for (const name of names.split(' ')) watch(owner, name, (result: Promise<unknown>) => result.finally(begin()));
}

export function watchPage(): void {
  watchTimers();
  watchWorkers();
  watchTasks();
  watch(Element.prototype, 'attachShadow', (root: ShadowRoot) => {
    if (shadowRoots.length < 2000) shadowRoots.push(new WeakRef(root));
  });
}

function forgetFired(time: number): void {
  timers.forEach((timer, id) => nextDue(timer, time) === Infinity && timers.delete(id));
}

/** Call when a wait is over. The loops that still run are taken to be endless. */
export function outwait(): void {
  timers.forEach((timer) => {
    if (timer.kind === 'interval') timer.isOld = true;
    else if (typeof timer.callback === 'function') outlasting.add(timer.callback);
  });
}

/** The sites of the library intervals that have run for `ms`. */
export const sitesRunningFor = (ms: number): string[] =>
  [...timers.values()].flatMap(({ site, setAt }) => (site && now() - setAt >= ms ? site : []));

/** Takes one interval for each of these sites to be endless, unless more of them run. */
export function knowIdle(sites: string[]): void {
  const running = sitesRunningFor(0);
  const count = (list: string[], site: string) => list.filter((at) => at === site).length;
  timers.forEach((timer) => {
    if (timer.site && count(running, timer.site) <= count(sites, timer.site)) timer.isOld = true;
  });
}

/** Starts a check. The function returned says what is still to come within `horizonMs` of this moment. */
export function beginCheck(horizonMs: number, stillMs = 0): () => Pending[] {
  const start = now();
  forgetFired(start);
  const framesBefore = frameRequests;
  return () => {
    const pending: Pending[] = [];
    let timer = false;
    timers.forEach((each) => (timer ||= isAwaited(each, start, start + horizonMs, stillMs)));
    if (timer || /^[01]\b/.test(document.querySelector('meta[http-equiv="refresh" i]')?.getAttribute('content') ?? ''))
      pending.push('timer');
    if (frameRequests !== framesBefore) pending.push('frame loop');
    if (workers.size) pending.push('worker');
    if (tasks) pending.push('storage or decoding task');
    return pending;
  };
}
