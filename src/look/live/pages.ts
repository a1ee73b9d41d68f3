import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Lease, Tabs, TabSetup } from '../../browser/tab/tabs.js';
import type { Mock } from '../../offline/mocks.js';
import type { Settings } from '../../project/settings.js';
import { LOAD, TIME } from '../../util/limits.js';
import { Resources } from '../../util/resources.js';
import type { Outcome } from '../pipeline.js';
import type { Visit } from '../visit.js';
import { LivePage } from './live-page.js';
import { RestWatch } from './rest-watch.js';

/** So many lost pages are remembered, to tell their next caller. */
const MAX_REMEMBERED = 100;
/** The share of a core, between calls, that is worth a notice. */
const BUSY_SHARE = 0.3;

/** A session's name, or nothing for the page that has none. */
type Key = string | undefined;

interface Page {
  open: LivePage;
  claim: Lease;
  storageState: TabSetup['storageState'];
  /** Set between calls. */
  watch?: RestWatch;
}

/** The pages that stay open between calls, least recently used first. They do not keep the browser running. */
export class LivePages {
  readonly #pages = new Map<Key, Page>();
  readonly #lost = new Map<Key, string>();
  /** They outlast a page that is lost, since test data must never turn real unasked. */
  readonly #mocks = new LRUCache<string, Mock[]>({ max: MAX_REMEMBERED });
  readonly #turns = new Map<Key, { take: LimitFunction; calls: number }>();

  constructor(
    private readonly tabs: Tabs,
    private readonly settings: Settings,
  ) {}

  /** Those of this call, or else the last that were given for its page. */
  mocksFor({ call, request: { session, mocks, givesMocks } }: Pick<Visit, 'call' | 'request'>): Mock[] {
    const key = JSON.stringify([session]);
    if (givesMocks) this.#mocks.set(key, mocks);
    const standing = this.#mocks.get(key) ?? [];
    if (!givesMocks && standing.length)
      call.aside(`An earlier call's mocks still answer. To drop them, give mocks: [] to interact_localhost_ui.`);
    return standing;
  }

  async look(visit: Visit & TabSetup): Promise<Outcome> {
    const { call, request } = visit;
    const key = request.session;
    const resources = new Resources();
    try {
      const { open, claim } = await call.phase('open', async () => {
        await this.#takeTurn(key, visit, resources);
        return this.#pageFor(key, await this.tabs.claim(call, request, resources), visit);
      });
      resources.add(() => this.#putAside(key, claim, visit));
      return await open.look(visit);
    } catch (error) {
      throw this.#pages.get(key)?.open.explain(error) ?? error;
    } finally {
      await call.phase('close', () => resources.release());
    }
  }

  close(): void {
    for (const { watch } of this.#pages.values()) watch?.stop();
    this.#pages.clear();
  }

  #takeTurn(key: Key, { call }: Visit, resources: Resources): Promise<void> {
    const turn = this.#turns.get(key) ?? { take: pLimit(1), calls: 0 };
    this.#turns.set(key, turn);
    turn.calls++;
    const released = new Promise<void>((release) => resources.add(release));
    resources.add(() => --turn.calls || this.#turns.delete(key));
    return call.race(new Promise((begin) => void turn.take(() => (begin(), released))));
  }

  async #pageFor(key: Key, claim: Lease, visit: Visit & TabSetup): Promise<Page> {
    const { call, storageState } = visit;
    const kept = this.#pages.get(key);
    kept?.watch?.stop();
    const cause = kept && this.#whyUnusable(kept, claim, visit);
    if (cause) await this.#lose(key, cause);
    else if (kept) {
      const share = kept.watch?.cpuShare ?? 0;
      if (share > BUSY_SHARE)
        call.aside(`The live page kept ${Math.round(share * 100)}% of a core busy between calls.`);
      kept.watch = undefined;
      this.#pages.delete(key);
      this.#pages.set(key, kept);
      return kept;
    }

    const tab = await this.tabs.openUnder(claim, call, visit, new Resources());
    const page = { open: new LivePage(tab, this.tabs), claim, storageState };
    this.#pages.set(key, page);
    const lost = this.#lost.get(key);
    if (lost) page.open.noticeLoss(call, `The live page had been closed, because ${lost}. It was loaded anew`);
    this.#lost.delete(key);
    for (const oldest of this.#pages.keys())
      if (this.#pages.size > LOAD.livePages && !this.#turns.has(oldest))
        void this.#lose(oldest, `only ${LOAD.livePages} stay open at a time`);
    return page;
  }

  #whyUnusable(page: Page, { running, session }: Lease, { storageState }: TabSetup): string | undefined {
    if (session !== page.claim.session) return 'its session ended';
    if (running !== page.claim.running || page.open.first.main.dead) return this.#whyDead(page);
    if (page.open.first.watchdog.stopped) return 'its scripts had to be stopped';
    return storageState === page.storageState ? undefined : 'the storage state file changed';
  }

  #whyDead({ claim, watch }: Page): string {
    const { stateIdleMs: idleMs } = this.settings;
    const wasIdle = !claim.running.browser.connected && (watch?.ms ?? 0) >= idleMs;
    return wasIdle
      ? `the browser was idle for ${idleMs / 1000} s (see --idle-timeout)`
      : 'it crashed or its session ended';
  }

  async #putAside(key: Key, claim: Lease, { call }: Visit): Promise<void> {
    const page = this.#pages.get(key);
    if (!page) return;
    const { first } = page.open;
    await this.tabs.saveSession(claim, first);
    if (first.main.dead) return this.#lose(key, 'it crashed');
    if (first.watchdog.stopped) return this.#lose(key, 'its scripts had to be stopped');
    // Steps, a sweep or a trial may have been left half done.
    if (call.signal.aborted) return this.#lose(key, 'a call on it was cancelled or ran out of time');
    page.open.rest();
    page.watch = new RestWatch(first, TIME.session, (cause) => void this.#lose(key, cause ?? this.#whyDead(page)));
  }

  async #lose(key: Key, cause: string): Promise<void> {
    const page = this.#pages.get(key);
    this.#pages.delete(key);
    page?.watch?.stop();
    this.#lost.set(key, cause);
    for (const oldest of this.#lost.keys()) if (this.#lost.size > MAX_REMEMBERED) this.#lost.delete(oldest);
    await page?.open.close();
  }
}
