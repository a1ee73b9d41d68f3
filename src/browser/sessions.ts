import type { BrowserContext } from 'puppeteer-core';
import type { Cookie, OriginStorage, StorageState } from '../inputs/storage-state.js';
import type { Call } from '../model/call.js';
import { LOAD, TIME } from '../model/limits.js';
import { ignore } from '../model/waiting.js';
import { closeContext } from './open-tab.js';

/** What calls of one name share. The copy of its state outlives the browser; IndexedDB lives only in the context. */
export interface Session {
  context?: BrowserContext;
  cookies: Cookie[];
  origins: Map<string, OriginStorage>;
  /** The version of the storage state file that it was seeded from. */
  seed?: StorageState;
  turn: Promise<unknown>;
  users: number;
  expiry?: NodeJS.Timeout;
}

const MAX_REMEMBERED = 100;

export class Sessions {
  readonly #live = new Map<string, Session>();
  readonly #ended = new Set<string>();

  /** Calls of one session take turns, as one person's would. */
  async use<T>(name: string, call: Call, work: (session: Session) => Promise<T>): Promise<T> {
    if (this.#ended.delete(name))
      call.notice(
        `That session had ended (they last ${TIME.session / 60_000} idle minutes, ${LOAD.sessions} at a time), so its cookies and storage are lost. Sign in again.`,
      );
    const session: Session = this.#live.get(name) ?? {
      cookies: [],
      origins: new Map(),
      turn: Promise.resolve(),
      users: 0,
    };
    clearTimeout(session.expiry);
    session.users++;
    this.#live.delete(name);
    this.#live.set(name, session);
    for (const [oldest, { users }] of this.#live) if (this.#live.size > LOAD.sessions && !users) this.#end(oldest);

    const earlier = session.turn;
    const result = call.race(earlier).then(() => work(session));
    session.turn = Promise.allSettled([earlier, result]).then(ignore);
    try {
      return await result;
    } finally {
      if (--session.users === 0) session.expiry = setTimeout(() => this.#end(name), TIME.session).unref();
    }
  }

  #end(name: string): void {
    const { context, expiry } = this.#live.get(name) ?? {};
    clearTimeout(expiry);
    this.#live.delete(name);
    if (context) void closeContext(context);
    this.#ended.add(name);
    for (const oldest of this.#ended) if (this.#ended.size > MAX_REMEMBERED) this.#ended.delete(oldest);
  }
}
