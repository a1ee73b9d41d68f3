import type { CDPSession } from 'puppeteer-core';
import { ignore } from '../model/waiting.js';
import { ConsoleCollector } from './collectors/console.js';
import { NetworkCollector } from './collectors/network.js';
import { probeScript } from './page-scripts.js';
import { Subscriptions } from './subscriptions.js';
import { enableEvents, type Tab } from './tab.js';

/** Points the collectors at a tab and at every frame and worker that it starts. */
export class Recorder {
  readonly console = new ConsoleCollector();
  readonly network: NetworkCollector;
  readonly #subscriptions = new Subscriptions();

  constructor(
    private readonly tab: Tab,
    readonly allows: (url: string) => boolean,
    /** Called for each child that makes its own requests, before it runs. */
    private readonly onChild?: (cdp: CDPSession) => void,
  ) {
    this.network = new NetworkCollector(allows, (frameId) => frameId === tab.frameId);
    this.#listen(tab.cdp, false);
  }

  adopt(child: CDPSession, type: string): void {
    this.#listen(child, type !== 'iframe');
    if (type !== 'worker') this.onChild?.(child);
    // Not awaited: a paused service worker answers nothing until it runs, and commands keep their order anyway.
    const sent = enableEvents(child);
    if (type === 'worker' && this.tab.owned)
      sent.push(child.send('Runtime.evaluate', { expression: probeScript(true), silent: true }));
    for (const command of [...sent, child.send('Runtime.runIfWaitingForDebugger')]) command.catch(ignore);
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
