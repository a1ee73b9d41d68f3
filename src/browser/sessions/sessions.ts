import type { Call } from '../../util/call.js';
import { LOAD, TIME } from '../../util/limits.js';
import type { Resources } from '../../util/resources.js';
import { Session } from './session.js';

/** So many names are remembered, to tell a caller that its session has ended. */
const MAX_REMEMBERED = 100;

interface Entry {
  session: Session;
  turn: Promise<unknown>;
  users: number;
  expiry?: NodeJS.Timeout;
}

/** The named sessions, least recently used first. */
export class Sessions {
  readonly #live = new Map<string, Entry>();
  readonly #ended = new Set<string>();

  /** Calls of one session take turns, as one person's would. The turn lasts until `resources` are released. */
  async take(name: string, call: Call, resources: Resources): Promise<Session> {
    if (this.#ended.delete(name))
      call.aside(
        `That session had ended (they last ${TIME.session / 60_000} idle minutes, ${LOAD.sessions} at a time), so its cookies and storage are lost. Sign in again.`,
      );
    const entry: Entry = this.#live.get(name) ?? { session: new Session(), turn: Promise.resolve(), users: 0 };
    clearTimeout(entry.expiry);
    entry.users++;
    this.#live.delete(name);
    this.#live.set(name, entry);
    for (const [oldest, { users }] of this.#live) if (this.#live.size > LOAD.sessions && !users) this.#end(oldest);

    const earlier = entry.turn;
    const released = new Promise<void>((release) => resources.add(release));
    entry.turn = earlier.then(() => released);
    resources.add(() => {
      if (--entry.users === 0) entry.expiry = setTimeout(() => this.#end(name), TIME.session).unref();
    });
    await call.race(earlier);
    return entry.session;
  }

  #end(name: string): void {
    const { session, expiry } = this.#live.get(name) ?? {};
    clearTimeout(expiry);
    this.#live.delete(name);
    session?.end();
    this.#ended.add(name);
    for (const oldest of this.#ended) if (this.#ended.size > MAX_REMEMBERED) this.#ended.delete(oldest);
  }
}
