import type { Guard } from '../../guard/guard.js';
import type { Settings } from '../../project/settings.js';
import type { Call } from '../../util/call.js';
import { TIME } from '../../util/limits.js';
import { debug } from '../../util/log.js';
import type { Resources } from '../../util/resources.js';
import { goOnWithout, ifGone, toldElsewhere } from '../../util/swallow.js';
import { until, within } from '../../util/waiting.js';
import type { Library } from '../network/library-cache.js';
import { type BlankTab, closeContext, newContext, openBlankTab } from '../tab/blank-tab.js';
import type { MainFrame } from '../tab/main-frame.js';
import { launch, type Running } from './launch.js';
import { warmUp } from './warm-up.js';

/** A call that comes within this many ms of the last one's end is a program's, and more will follow at once. */
const BURST_MS = 50;

/** The one owner of the browser: starts it when needed, keeps it warm, replaces it when dead, and ends it. */
export class BrowserOwner {
  readonly #lifetime = new AbortController();
  readonly #stopping = new Set<Promise<void>>();
  #running?: Promise<Running>;
  #spare?: { of: Running; fresh: Promise<BlankTab | undefined>; warming: AbortController };
  #lastLibraries = Promise.resolve<Library[]>([]);
  #idle?: NodeJS.Timeout;
  #users = 0;
  #lastEnd = -Infinity;
  #wantedUntil = 0;

  constructor(
    private readonly settings: Settings,
    private readonly guard: Guard,
  ) {}

  /** The browser, which keeps running until `resources` are released, and `idleMs` longer. */
  async take(call: Call, resources: Resources, idleMs: number): Promise<Running> {
    clearTimeout(this.#idle);
    this.#users++;
    let isLost = () => false;
    resources.add(async () => {
      this.#lastEnd = performance.now();
      this.#wantedUntil = Math.max(this.#wantedUntil, this.#lastEnd + idleMs);
      if (--this.#users > 0 || this.#lifetime.signal.aborted) return;
      if (idleMs === 0 || isLost()) await this.#stop();
      else this.#idle = setTimeout(() => void this.#stop(), this.#wantedUntil - this.#lastEnd).unref();
    });
    const running = await call.race(this.#alive());
    isLost = () => !running.browser.connected;
    return running;
  }

  /** A context that no call has used, with a tab in it. */
  async fresh(running: Running): Promise<BlankTab> {
    const inBurst = performance.now() - this.#lastEnd < BURST_MS;
    const spare = this.#spare;
    this.#spare = undefined;
    spare?.warming.abort();
    const ready = spare?.of === running ? await spare.fresh : undefined;
    const isUsable = await ready?.main.answers();
    if (ready && !isUsable) void closeContext(ready.context);
    const fresh = ready && isUsable ? ready : await this.#make(running);
    // Between calls that come back to back there is no time to make the next, so it is made once this page has loaded.
    if (inBurst) fresh.main.cdp.once('Page.loadEventFired', () => this.prepare(running));
    return fresh;
  }

  /** Makes the next call's context ahead, since starting its renderer is a third of a look, and warms it. */
  prepare(running: Running, libraries = this.#lastLibraries): void {
    this.#lastLibraries = libraries;
    if (this.#spare?.of === running || this.settings.idleMs === 0) return;
    const warming = new AbortController();
    const { signal } = warming;
    setTimeout(() => warming.abort(), TIME.warmUp).unref();
    const making = this.#make(running, async (main) =>
      warmUp(main, await until(signal, libraries).catch(() => []), signal),
    );
    const discard = () => void making.then(({ context }) => closeContext(context), toldElsewhere);
    const fresh = within(TIME.target, making).then((made) => made ?? discard(), goOnWithout('spare tab'));
    void fresh.then(() => debug('the next tab is ready'));
    this.#spare = { of: running, fresh, warming };
  }

  async close(): Promise<void> {
    this.#lifetime.abort();
    await this.#stop();
  }

  async #make(running: Running, warm?: (main: MainFrame) => Promise<string | undefined>): Promise<BlankTab> {
    const context = await newContext(running);
    try {
      const blank = await openBlankTab(running, context, this.settings);
      return { ...blank, preloaded: await warm?.(blank.main) };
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
      const answers = await within(TIME.target, running.cdp.send('Browser.getVersion')).catch(ifGone);
      if (answers || tries > 0) return running;
      if (this.#running === current) void this.#stop();
    }
  }

  async #stop(): Promise<void> {
    clearTimeout(this.#idle);
    const stopping = this.#running?.then((running) => running.stop(), toldElsewhere);
    this.#running = this.#spare = undefined;
    this.#lastLibraries = Promise.resolve([]);
    if (stopping) this.#stopping.add(stopping);
    void stopping?.finally(() => this.#stopping.delete(stopping));
    await Promise.all(this.#stopping);
  }
}
