import type { Call } from '../../util/call.js';
import { LOAD } from '../../util/limits.js';
import { recover, settle } from '../settle/settle.js';
import type { Tab } from './tab.js';

/** A window that a page opened, guarded and recorded from its first request. */
export interface OpenedWindow {
  readonly tab: Tab;
  /** Resolves with whether it came to show a page. */
  readonly arrived: Promise<boolean>;
  readonly closed: Promise<void>;
}

/** What the steps under way want done with a new window. */
export interface Follower {
  readonly call: Call;
  /** Runs before the window does, and must send its commands at once. */
  prepare(tab: Tab): Promise<unknown>;
}

/** A tab and the windows that steps opened from it. The latest that is still open is the current page. */
export class Windows {
  readonly #open: OpenedWindow[] = [];
  readonly #arriving = new Set<Promise<void>>();
  readonly #waiting = new Set<() => void>();
  #closed: Tab[] = [];
  #follower?: Follower;

  /** `watch` starts the news of windows. A caller's page has none: its windows are the caller's. */
  constructor(
    readonly first: Tab,
    private readonly watch?: () => Promise<unknown>,
  ) {}

  get current(): Tab {
    return this.#open.findLast(({ tab }) => !tab.cdp.detached)?.tab ?? this.first;
  }

  /** Every page with something on record, closed or not. */
  get all(): Tab[] {
    return [this.first, ...this.#closed, ...this.#open.map(({ tab }) => tab)];
  }

  /** Set while steps run and there is room for another window. */
  get follower(): Follower | undefined {
    return this.all.length + this.#arriving.size <= LOAD.windows ? this.#follower : undefined;
  }

  async following<T>(follower: Follower, work: () => Promise<T>): Promise<T> {
    await this.watch?.();
    this.#follower = follower;
    return work().finally(() => (this.#follower = undefined));
  }

  add(opened: OpenedWindow): void {
    const { tab, arrived, closed } = opened;
    const arriving = arrived.then((showsPage) => {
      this.#arriving.delete(arriving);
      if (showsPage && !tab.cdp.detached) this.#open.push(opened);
      else this.#retire(tab);
    });
    this.#arriving.add(arriving);
    void Promise.all([closed, arriving]).then(() => this.#remove(opened));
    this.#wake();
  }

  /** Closes the current window, unless it is the first. */
  async closeCurrent(): Promise<boolean> {
    const opened = this.#open.at(-1);
    if (!opened) return false;
    const closing = opened.tab.close();
    this.#remove(opened);
    await closing;
    return true;
  }

  /** Waits for the current page, whichever that comes to be. Returns whether it settled. */
  async settle(call: Call, horizon: number): Promise<boolean> {
    for (;;) {
      while (this.#arriving.size) await call.race(Promise.all(this.#arriving));
      const tab = this.current;
      const changed = new Promise<'changed'>((resolve) => this.#waiting.add(() => resolve('changed')));
      const unsettled = await Promise.race([settle(tab, call, horizon), changed]).finally(() => this.#waiting.clear());
      if (unsettled !== 'changed' && tab === this.current) return recover(tab, call, unsettled);
    }
  }

  /** Forgets what the pages other than the current one have recorded. */
  forgetOthers(): void {
    this.#closed = [];
    for (const tab of this.all) if (tab !== this.current) tab.recordAfresh();
  }

  #remove(opened: OpenedWindow): void {
    if (!this.#open.includes(opened)) return;
    this.#open.splice(this.#open.indexOf(opened), 1);
    this.#retire(opened.tab);
    this.#wake();
  }

  #retire(tab: Tab): void {
    this.#closed.push(tab);
    // A password that was typed in a sign-in window may show up in its opener.
    this.first.keepSecrets(tab.secrets, 'caller');
    void tab.close();
  }

  #wake(): void {
    for (const wake of this.#waiting) wake();
  }
}
