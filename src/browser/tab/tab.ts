import type { CDPSession, Page } from 'puppeteer-core';
import type { Guard } from '../../guard/guard.js';
import type { Call } from '../../util/call.js';
import { TIME } from '../../util/limits.js';
import { hideFromLog } from '../../util/log.js';
import type { Resources } from '../../util/resources.js';
import { Secrets } from '../../util/secrets.js';
import { ifRefused, unattended } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import { Interceptor, type Policy } from '../network/intercept.js';
import type { Tracked } from '../record/network.js';
import { Recorder } from '../record/recorder.js';
import { PROBE_KEY } from '../settle/probe-names.js';
import { CssDomain } from './css-domain.js';
import type { MainFrame } from './main-frame.js';
import { Subscriptions } from './subscriptions.js';
import type { Viewport } from './viewport.js';
import { Watchdog } from './watchdog.js';
import type { World } from './world.js';

/** What differs between a tab of ours and a caller's page. */
export interface TabHost {
  /** The caller drives the page too, and goes on using it. We stop none of its scripts, and leave it as it was found. */
  readonly isShared: boolean;
  /** Puppeteer's page. Ours is made only for the calls that need its selectors or its keyboard. */
  page(): Promise<Page>;
  viewport(): Promise<Viewport>;
  /** Resizes the page for a while. With no argument, gives it its own size back. */
  resize(viewport?: Viewport): Promise<unknown>;
  /** Makes this the size that `resize` goes back to. Whoever calls it has emulated that size. */
  keepSize?(viewport: Viewport): void;
  /** Of the whole context, whatever their host and path. */
  cookies(): Promise<{ value: string; httpOnly?: boolean }[]>;
  /** The viewport as base64 JPEG. It must be taken on the session that emulates, or the pixel ratio resets. */
  screenshot(quality: number): Promise<string>;
}

export interface TabParts {
  main: MainFrame;
  host: TabHost;
  /** Absent on a caller's page, whose network stays the caller's. */
  policy?: Policy;
  timeoutMs: number;
  /** Released when the tab closes. */
  resources: Resources;
}

/** One page, with what records, guards and watches it. It serves one call at a time, and may serve many. */
export class Tab {
  readonly cdp: CDPSession;
  readonly main: MainFrame;
  readonly host: TabHost;
  readonly interceptor?: Interceptor;
  readonly watchdog: Watchdog;
  readonly css: CssDomain;
  /** The bound on navigation, and on each wait for the page. */
  readonly timeoutMs: number;
  /** Hears of each request that is recorded, however often the recording starts afresh. */
  onRequest?: (exchange: Tracked) => void;
  readonly #guard?: Guard;
  readonly #resources: Resources;
  readonly #secrets = new Secrets();
  #recorder: Recorder;
  #call?: Call;

  constructor({ main, host, policy, timeoutMs, resources }: TabParts) {
    const subscriptions = new Subscriptions();
    this.cdp = main.cdp;
    this.main = main;
    this.css = new CssDomain(main.cdp);
    this.host = host;
    this.timeoutMs = timeoutMs;
    this.#guard = policy?.guard;
    this.#resources = resources;
    this.interceptor = policy && new Interceptor(main, policy, subscriptions);
    this.#recorder = new Recorder(this);
    this.watchdog = new Watchdog(this, subscriptions);
    resources.add(() => {
      this.#recorder.dispose();
      subscriptions.dispose();
    });
  }

  get recorder(): Recorder {
    return this.#recorder;
  }

  /** The call that it serves now, if any. */
  get call(): Call | undefined {
    return this.#call?.signal.aborted ? undefined : this.#call;
  }

  /** Exact values to mask wherever they appear. */
  get secrets(): string[] {
    return this.#secrets.all;
  }

  /** Until `call` ends, it hears of dialogs, freezes and crashes. One script may run for `patienceMs`. */
  serve(call: Call, patienceMs = 0): void {
    if (call === this.#call) return;
    if (this.#call) {
      this.main.forgetElements();
      this.#secrets.forgetOldest();
    }
    this.#call = call;
    this.watchdog.watch(call, patienceMs);
  }

  /** For a tab that stays open: lets go of its call, and of all that was held in the page for it. */
  rest(): void {
    this.#call = undefined;
    this.#secrets.forgetOldest();
    this.main.forgetElements();
    const expression = `window[Symbol.for('${PROBE_KEY}')].rest()`;
    void unattended(this.cdp.send('Runtime.evaluate', { expression, silent: true }), ifRefused);
    void unattended(this.cdp.send('Runtime.discardConsoleEntries'), ifRefused);
  }

  /** Our own later commands come after `restoring` anyway. A caller's go through another session, so for those it is awaited. */
  async whenRestored(restoring: Promise<unknown>): Promise<void> {
    const restored = unattended(restoring);
    if (this.host.isShared) await within(TIME.close, restored);
  }

  allows(url: string): boolean {
    return this.#guard?.allows(url) ?? true;
  }

  /** The canonical URL of a page to go to. Throws `INVALID_URL`. */
  gate(url: string): string {
    return this.#guard?.gate(url) ?? url;
  }

  world(frameId?: string): Promise<World> {
    return this.main.world(frameId);
  }

  keepSecrets(values: readonly string[], from: 'caller' | 'page'): void {
    this.#secrets.add(values, from);
    hideFromLog(values, from);
  }

  /** Forgets the messages and requests so far. */
  recordAfresh(): void {
    this.#recorder.dispose();
    this.#recorder = new Recorder(this);
  }

  close(): Promise<void> {
    return this.#resources.release();
  }
}
