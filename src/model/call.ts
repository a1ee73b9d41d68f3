import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { LensError } from './errors.js';
import { TIME } from './limits.js';
import { until } from './waiting.js';

export interface CallOptions {
  signal?: AbortSignal;
  /** `done` rises from 0 to 1. */
  onProgress?: (done: number, message: string) => void;
}

/** One call's deadline and cancellation, and the notices that it gathers. */
export class Call {
  readonly #controller = new AbortController();
  readonly #start = performance.now();
  readonly #timer: NodeJS.Timeout;
  readonly #cancel = () => this.abort(new LensError('TIMEOUT', 'The call was cancelled.', 'Call again when needed.'));
  readonly signal = this.#controller.signal;
  readonly notices = new Set<string>();
  firstGap?: string;

  constructor(private readonly options: CallOptions = {}) {
    setMaxListeners(0, this.signal);
    const problem = `The look did not finish within ${TIME.call / 1000} s.`;
    const nextStep = 'Try again with fewer steps and sections, or on a lighter page.';
    this.#timer = setTimeout(() => this.abort(new LensError('TIMEOUT', problem, nextStep)), TIME.call);
    if (options.signal?.aborted) this.#cancel();
    options.signal?.addEventListener('abort', this.#cancel);
  }

  get cancelled(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  get elapsed(): number {
    return performance.now() - this.#start;
  }

  /** `ms`, or less when that would run into the last `reserve` ms of the call. */
  allow(ms: number, reserve: number = TIME.captureReserve): number {
    return Math.max(0, Math.min(ms, TIME.call - reserve - this.elapsed));
  }

  notice(text: string): void {
    this.notices.add(text);
  }

  /** A notice that part of what was asked for is missing, so the look cannot vouch for the page. */
  gap(text: string): void {
    this.notice(text);
    this.firstGap ??= text;
  }

  progress(done: number, message: string): void {
    this.options.onProgress?.(done, message);
  }

  race<T>(work: Promise<T>): Promise<T> {
    return until(this.signal, work);
  }

  sleep(ms: number): Promise<void> {
    return this.race(sleep(ms, undefined, { signal: this.signal }));
  }

  abort(reason: LensError): void {
    this.#controller.abort(reason);
  }

  /** Also stops whatever is still waiting on this call. */
  end(): void {
    clearTimeout(this.#timer);
    this.options.signal?.removeEventListener('abort', this.#cancel);
    this.#cancel();
  }
}
