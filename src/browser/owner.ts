import type { BrowserContext } from 'puppeteer-core';
import type { Guard } from '../guard/guard.js';
import type { Call } from '../model/call.js';
import { TIME } from '../model/limits.js';
import type { Settings } from '../model/settings.js';
import { ignore, until, within } from '../model/waiting.js';
import { launch, type Running } from './launch.js';
import type { Library } from './library-cache.js';
import { closeContext, newContext, openTab } from './open-tab.js';
import type { Tab } from './tab.js';
import { warmUp } from './warm-up.js';

const BURST_MS = 50;

export interface Fresh {
  context: BrowserContext;
  tab: Tab;
  /** The origin whose libraries are in the tab's cache, which is on for their sake. */
  preloaded?: string;
}

/** The one owner of the browser: starts it when needed, keeps it warm, replaces it when dead, and ends it. */
export class BrowserOwner {
  readonly #lifetime = new AbortController();
  readonly #stopping = new Set<Promise<void>>();
  #running?: Promise<Running>;
  #spare?: { of: Running; fresh: Promise<Fresh | undefined>; warming: AbortController };
  #lastLibraries = Promise.resolve<Library[]>([]);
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
    spare?.warming.abort();
    const ready = spare?.of === running ? await spare.fresh : undefined;
    if (ready?.tab.crashed) void closeContext(ready.context);
    const fresh = ready && !ready.tab.crashed ? ready : await this.#make(running);
    // Between calls that come back to back there is no time to make the next, so it is made once this page has loaded.
    if (inBurst) fresh.tab.cdp.once('Page.loadEventFired', () => this.prepare(running));
    return fresh;
  }

  /** Makes the next call's context ahead, since starting its renderer is a third of a look, and warms it. */
  prepare(running: Running, libraries = this.#lastLibraries): void {
    this.#lastLibraries = libraries;
    if (this.#spare?.of === running || this.settings.idleMs === 0) return;
    const warming = new AbortController();
    const { signal } = warming;
    setTimeout(() => warming.abort(), TIME.warmUp).unref();
    const making = this.#make(running, async (tab) =>
      warmUp(tab, await until(signal, libraries).catch(() => []), signal),
    );
    const discard = () => void making.then(({ context }) => closeContext(context), ignore);
    const fresh = within(TIME.target, making).then((made) => made ?? discard(), ignore);
    this.#spare = { of: running, fresh, warming };
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await this.#stop();
  }

  async #make(running: Running, warm?: (tab: Tab) => Promise<string | undefined>): Promise<Fresh> {
    const context = await newContext(running);
    try {
      const tab = await openTab(running, context, this.settings);
      return { context, tab, preloaded: await warm?.(tab) };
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
    this.#lastLibraries = Promise.resolve([]);
    if (stopping) this.#stopping.add(stopping);
    void stopping?.finally(() => this.#stopping.delete(stopping));
    await Promise.all(this.#stopping);
  }
}
