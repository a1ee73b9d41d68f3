import type { CDPSession } from 'puppeteer-core';
import { isWaivedHash } from '../../util/cdn-hosts.js';
import { LOAD } from '../../util/limits.js';
import { ifRefused, unattended } from '../../util/swallow.js';
import { probeScript } from '../tab/page-scripts.js';
import { Subscriptions } from '../tab/subscriptions.js';
import type { Tab } from '../tab/tab.js';
import { passOnUserAgent } from '../tab/user-agent.js';
import { ConsoleCollector } from './console.js';
import type { Diagnostics } from './diagnostics.js';
import { NetworkCollector, type Tracked } from './network.js';

/** What the collectors need from a page, a frame or a worker. */
export function enableEvents(cdp: CDPSession): Promise<unknown>[] {
  return [
    cdp.send('Runtime.enable'),
    // React logs its warnings under a task that starts at the element in question.
    cdp.send('Runtime.setAsyncCallStackDepth', { maxDepth: 1 }),
    cdp.send('Log.enable'),
    cdp.send('Network.enable', {
      maxResourceBufferSize: LOAD.sourceBytes,
      maxTotalBufferSize: 5 * LOAD.sourceBytes,
      maxPostDataSize: 2000,
    }),
    cdp.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }),
  ];
}

/** Points the collectors at a tab and at every frame and worker that it starts. */
export class Recorder {
  readonly console = new ConsoleCollector((text) => !!this.tab.interceptor && isWaivedHash(text));
  readonly network: NetworkCollector;
  readonly #subscriptions = new Subscriptions();
  #since = 0;

  constructor(private readonly tab: Tab) {
    this.network = new NetworkCollector(
      (url) => tab.allows(url),
      (frameId) => frameId === tab.main.id,
      (exchange) => tab.interceptor?.standIns.holds(exchange) ?? false,
      (exchange) => tab.onRequest?.(exchange),
    );
    this.#listen(tab.cdp, false);
  }

  adopt(child: CDPSession, type: string): void {
    this.#listen(child, type !== 'iframe');
    // A dedicated worker's requests go through its page.
    if (type !== 'worker') this.tab.interceptor?.adopt(child);
    // Not awaited: a paused service worker answers nothing until it runs, and commands keep their order anyway.
    const sent = [...enableEvents(child), passOnUserAgent(this.tab.cdp, child)];
    if (type === 'worker' && !this.tab.host.isShared)
      sent.push(child.send('Runtime.evaluate', { expression: probeScript(true), silent: true }));
    for (const command of [...sent, child.send('Runtime.runIfWaitingForDebugger')]) void unattended(command, ifRefused);
  }

  /** Requests that had ended by this reading of `performance.now()` are no longer reported. */
  get since(): number {
    return this.#since;
  }

  /** Forgets what a look has reported. Requests under way are still followed. */
  forgetTold(told: Diagnostics): void {
    const listed = new Set(told.failures.map(({ method, url, failure }) => `${method} ${url} ${failure}`));
    this.console.forget(told);
    this.#forgetRequests(told.readAt, ({ method, url, failure }) => listed.has(`${method} ${url} ${failure}`));
    this.network.downloads.length = 0;
  }

  /** Forgets the messages so far, and the requests from before `time`. */
  forgetUntil(time: number): void {
    this.console.forget();
    this.#forgetRequests(time, ({ start }) => start < time);
  }

  #forgetRequests(time: number, isOld: (failure: Tracked) => boolean): void {
    const { network } = this;
    const { exchanges, failures, document } = network;
    this.#since = time;
    for (const [key, failure] of failures) if (isOld(failure)) failures.delete(key);
    network.failureCount = failures.size;
    // Tracing reads the page's code back from these, so the latest version of each file stays.
    const isCode = ({ type, start }: Tracked) =>
      /^(Script|Stylesheet|Document)$/.test(type) && start >= (document?.start ?? 0);
    const fileOf = ({ url }: Tracked) => url.replace(/[?&]t=\d+/, '');
    const code = new Set(
      [...new Map(exchanges.filter(isCode).map((at) => [fileOf(at), at])).values()].slice(0, LOAD.requests / 2),
    );
    const kept = exchanges.filter((exchange) => (exchange.end ?? Infinity) > time || code.has(exchange));
    exchanges.splice(0, Infinity, ...kept);
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }

  #listen(cdp: CDPSession, isWorker: boolean): void {
    this.console.listen(cdp, this.#subscriptions);
    this.network.listen(cdp, this.#subscriptions, isWorker);
    this.#subscriptions.on(cdp, 'Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      const child = cdp.connection()?.session(sessionId);
      if (child) this.adopt(child, targetInfo.type);
    });
    this.#subscriptions.on(cdp, 'Target.detachedFromTarget', ({ sessionId }) =>
      this.network.drop((exchange) => exchange.cdp.id() === sessionId),
    );
  }
}
