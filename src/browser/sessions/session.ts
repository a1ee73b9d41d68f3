import type { BrowserContext } from 'puppeteer-core';
import type { Cookie, OriginStorage, StorageState } from '../../project/storage-state.js';
import type { Call } from '../../util/call.js';
import { LOAD } from '../../util/limits.js';
import type { Running } from '../process/launch.js';
import { closeContext } from '../tab/blank-tab.js';
import type { Tab } from '../tab/tab.js';
import { isFresh } from './seed.js';
import { readStoredState, seedTab, writeState } from './storage.js';

/** What calls of one name share. The copy of its state outlives the browser; IndexedDB lives only in the context. */
export class Session {
  readonly #origins = new Map<string, OriginStorage>();
  #cookies: Cookie[] = [];
  #context?: BrowserContext;
  /** The version of the storage state file that it was seeded from. */
  #seed?: StorageState;

  contextIn({ browser }: Running): BrowserContext | undefined {
    return this.#context?.browser() === browser ? this.#context : undefined;
  }

  /** Brings a new tab up to this session and to the storage state file. */
  async restore(tab: Tab, call: Call, context: BrowserContext, seed: StorageState | undefined): Promise<void> {
    const isNew = context !== this.#context;
    const saved = [...this.#origins.values()];
    if (isNew && saved.some(({ hasDatabases }) => hasDatabases)) {
      call.aside(
        "The browser was restarted since this session's last call. Its cookies and storage were restored; its IndexedDB data was lost.",
      );
      for (const origin of saved) origin.hasDatabases = false;
    }
    // A live context still has everything but session storage, which belongs to a tab.
    const origins = isNew ? saved : saved.map((origin) => ({ ...origin, local: [] }));
    await writeState(tab, call, { cookies: isNew ? this.#cookies.filter(isFresh) : [], origins });
    if (seed && seed !== this.#seed) await seedTab(tab, call, seed);
    call.signal.throwIfAborted();
    // Only now is the context the session's: one that is half restored must not replace what was saved.
    this.#context = context;
    this.#seed = seed;
  }

  async save(tab: Tab, { cdp }: Running): Promise<void> {
    const { cookies } = await cdp.send('Storage.getCookies', { browserContextId: this.#context?.id });
    this.#cookies = cookies.map(({ name, value, domain, path, expires, httpOnly, secure, sameSite }) => ({
      ...{ name, value, domain, path, httpOnly, secure, sameSite },
      expires: expires > 0 ? expires : undefined,
    }));
    const stored = await readStoredState(tab);
    if (!stored) return;
    this.#origins.delete(stored.origin);
    this.#origins.set(stored.origin, stored);
    for (const oldest of this.#origins.keys())
      if (this.#origins.size > LOAD.storedOrigins) this.#origins.delete(oldest);
  }

  end(): void {
    if (this.#context) void closeContext(this.#context);
  }
}
