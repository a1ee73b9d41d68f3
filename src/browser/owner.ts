import type { BrowserContext } from 'puppeteer-core';
import type { Guard } from '../guard/guard.js';
import type { Call } from '../model/call.js';
import { TIME } from '../model/limits.js';
import type { Settings } from '../model/settings.js';
import { ignore, within } from '../model/waiting.js';
import { launch, type Running } from './launch.js';
import { closeContext, newContext, openTab } from './open-tab.js';
import type { Tab } from './tab.js';

const BURST_MS = 50;

export interface Fresh {
  context: BrowserContext;
  tab: Tab;
}

/** The one owner of the browser: starts it when needed, keeps it warm, replaces it when dead, and ends it. */
export class BrowserOwner {
  readonly #lifetime = new AbortController();
  readonly #stopping = new Set<Promise<void>>();
  #running?: Promise<Running>;
  #spare?: { of: Running; fresh: Promise<Fresh | undefined> };
  #idle?: NodeJS.Timeout;
  #users = 0;
  #lastEnd = -Infinity;

  constructor(
    private readonly settings: Settings,
    private readonly guard: Guard,
  ) {}

  async use<T>(call: Call, work: (running: Running) => Promise<T>): Promise<T> {
    clearTimeout(this.#idle);
    this.#users++;
    let running: Running | undefined;
    try {
      running = await call.race(this.#alive());
      return await work(running);
    } finally {
      this.#lastEnd = performance.now();
      if (--this.#users === 0 && !this.#lifetime.signal.aborted) {
        if (this.settings.idleMs === 0 || running?.browser.connected === false) await this.#stop();
        else this.#idle = setTimeout(() => void this.#stop(), this.settings.idleMs).unref();
      }
    }
  }

  /** A context that no call has used, with a tab in it. */
  async fresh(running: Running): Promise<Fresh> {
    const inBurst = performance.now() - this.#lastEnd < BURST_MS;
    const spare = this.#spare;
    this.#spare = undefined;
    const ready = spare?.of === running ? await spare.fresh : undefined;
    // Between calls that come back to back there is no time to make the next, so it is made during this one.
    if (inBurst) this.prepare(running);
    if (ready && !ready.tab.crashed) return ready;
    if (ready) void closeContext(ready.context);
    return this.#make(running);
  }

  /** Makes the next call's context ahead, since starting its renderer is a third of a look. */
  prepare(running: Running): void {
    if (this.#spare?.of === running || this.settings.idleMs === 0) return;
    this.#spare = { of: running, fresh: within(TIME.target, this.#make(running)).catch(ignore) };
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await this.#stop();
  }

  async #make(running: Running): Promise<Fresh> {
    const context = await newContext(running);
    try {
      return { context, tab: await openTab(running, context, this.settings) };
    } catch (error) {
      void closeContext(context);
      throw error;
    }
  }

  async #alive(): Promise<Running> {
    for (let tries = 0; ; tries++) {
      const current = (this.#running ??= launch(this.settings, this.guard, this.#lifetime.signal));
      const running = await current.catch((error: unknown) => {
        if (this.#running === current) this.#running = undefined;
        throw error;
      });
      // A browser that was just killed or stopped still counts as connected.
      const answers = await within(TIME.target, running.cdp.send('Browser.getVersion')).catch(ignore);
      if (answers || tries > 0) return running;
      if (this.#running === current) void this.#stop();
    }
  }

  async #stop(): Promise<void> {
    clearTimeout(this.#idle);
    const stopping = this.#running?.then((running) => running.stop(), ignore);
    this.#running = this.#spare = undefined;
    if (stopping) this.#stopping.add(stopping);
    void stopping?.finally(() => this.#stopping.delete(stopping));
    await Promise.all(this.#stopping);
  }
}
