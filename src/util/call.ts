import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { LensError, messageOf } from './errors.js';
import { RESERVE, TIME } from './limits.js';
import { debug } from './log.js';
import { goOnWithout } from './swallow.js';
import { until, within } from './waiting.js';

export interface CallOptions {
  signal?: AbortSignal;
  /** `done` rises from 0 to 1. */
  onProgress?: (done: number, message: string) => void;
}

/** Part of what was asked for is missing, so the look cannot vouch for the page. */
export interface Gap {
  readonly text: string;
  /** The one thing that was judged in part, where the rest is whole. */
  readonly only?: 'layout' | 'accessibility';
}

let calls = 0;

/** One call's deadline and cancellation, and the notices that it gathers. */
export class Call {
  readonly #controller = new AbortController();
  readonly #number = ++calls;
  readonly #start = performance.now();
  readonly #timer: NodeJS.Timeout;
  readonly #cancel = () => this.abort(new LensError('TIMEOUT', 'The call was cancelled.', 'Call again when needed.'));
  readonly signal = this.#controller.signal;
  readonly #notices = new Set<string>();
  readonly #reminders = new Set<string>();
  #known: readonly string[] = [];
  readonly #gaps = new Map<string, Gap>();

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

  get notices(): string[] {
    return [...this.#notices];
  }

  get gaps(): Gap[] {
    return [...this.#gaps.values()];
  }

  get elapsed(): number {
    return performance.now() - this.#start;
  }

  /** `ms`, or less when that would run into the last `reserve` ms of the call. */
  allow(ms: number, reserve: number = RESERVE.reading): number {
    return Math.max(0, Math.min(ms, TIME.call - reserve - this.elapsed));
  }

  /** A notice that takes nothing from what the look has checked. Any other is a `gap`. */
  aside(text: string): void {
    this.#notices.add(text);
  }

  /** An aside about a lasting state of the page, which is left out while the caller knows it. */
  remind(text: string): void {
    this.#reminders.add(text);
    if (!this.#known.includes(text)) this.aside(text);
  }

  /** Takes the `reminders` of the last call on the same page. */
  remember(known: readonly string[]): void {
    this.#known = known;
  }

  get reminders(): string[] {
    return [...this.#reminders];
  }

  /** A notice that something went unchecked. */
  gap(text: string, only?: Gap['only']): void {
    this.#notices.add(text);
    this.#gaps.set(text, { text, only });
  }

  progress(done: number, message: string): void {
    this.options.onProgress?.(done, message);
  }

  /** Runs one phase of the call, and tells the debug log how long it took. */
  async phase<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    const start = performance.now();
    const log = (outcome: string) =>
      debug(`call ${this.#number}: ${name} ${Math.round(performance.now() - start)} ms${outcome}`);
    try {
      const result = await work();
      log('');
      return result;
    } catch (error) {
      log(`, failed: ${messageOf(error)}`);
      throw error;
    }
  }

  /** Runs a part that the reply can stand without. If it fails or takes too long, a notice says so. */
  async optional<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
    if (this.signal.aborted) return undefined;
    const running = this.phase(name, async () => ({ value: await this.race(work()) }));
    const done = await within(this.allow(TIME.optional, RESERVE.report), running).catch(goOnWithout(name));
    if (!done && !this.signal.aborted) this.gap(`${name} could not be completed; the page may have changed meanwhile.`);
    return done?.value;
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
