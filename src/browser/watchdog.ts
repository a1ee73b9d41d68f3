import type { Call } from '../model/call.js';
import { LensError } from '../model/errors.js';
import { LOAD, TIME } from '../model/limits.js';
import { ignore, within } from '../model/waiting.js';
import type { Recorder } from './recorder.js';
import type { Subscriptions } from './subscriptions.js';
import type { Tab } from './tab.js';

const BEAT_MS = 400;

export const crashed = (): LensError =>
  new LensError(
    'PAGE_CRASHED',
    'The page or the browser crashed, most often for lack of memory.',
    'Call again: a new one is started. If it repeats, look for runaway allocation in the page.',
  );

/** Keeps a page answering for the length of one call: dialogs, busy loops and crashes. */
export class Watchdog {
  /** The page's scripts were stopped, so nothing more will change. */
  stopped = false;
  /** Set while a long script of our own runs. */
  paused = false;
  acceptDialogs = false;
  #dialogs = 0;

  constructor(
    private readonly tab: Tab,
    private readonly call: Call,
    private readonly recorder: () => Recorder,
    subscriptions: Subscriptions,
    /** The call's `delay`: whoever waits that long for the page waits as long for one of its scripts. */
    private readonly delay = 0,
  ) {
    subscriptions.on(tab.cdp, 'Inspector.targetCrashed', () => call.abort(crashed()));
    if (tab.owned)
      subscriptions.on(tab.cdp, 'Page.javascriptDialogOpening', ({ type, defaultPrompt }) =>
        this.#dialog(type, defaultPrompt),
      );
    this.#watch().catch(ignore);
  }

  #dialog(type: string, promptText: string | undefined): void {
    const accept = this.acceptDialogs || type === 'beforeunload';
    if (++this.#dialogs === LOAD.dialogs) this.#stop('The page opened dialogs without end');
    else this.call.notice(`The page opened a dialog (${type}), which was ${accept ? 'accepted' : 'dismissed'}.`);
    this.tab.cdp.send('Page.handleJavaScriptDialog', { accept, promptText }).catch(ignore);
  }

  #stop(cause: string, advice = ''): void {
    // Both commands interrupt a running script; without the first, a timer would start the loop again.
    this.tab.cdp.send('Emulation.setScriptExecutionDisabled', { value: true }).catch(ignore);
    this.tab.cdp.send('Runtime.terminateExecution').catch(ignore);
    if (this.stopped) return;
    this.stopped = true;
    this.call.gap(`${cause}, so its scripts were stopped. This look shows what it had rendered by then.${advice}`);
    this.tab.interrupt();
  }

  async #watch(): Promise<void> {
    const { call, tab } = this;
    const patience = Math.max(TIME.frozenScript, this.delay);
    for (;;) {
      await call.sleep(BEAT_MS);
      if (tab.cdp.detached) return call.abort(crashed());
      const beat = tab.cdp.send('Runtime.evaluate', { expression: '0', silent: true }).then(
        () => true,
        () => true,
      );
      for (let since = performance.now(); !(await call.race(within(BEAT_MS / 2, beat)));) {
        const { document, traffic } = this.recorder().network;
        // Commands wait while a navigation has no answer yet.
        if (this.paused || (document && !document.status && !document.end)) since = performance.now();
        const silence = performance.now() - since;
        if (silence < patience) continue;
        // This command interrupts a script, but not layout or a synchronous request.
        const inScript = await within(BEAT_MS / 2, tab.cdp.send('Performance.getMetrics'));
        if (await within(BEAT_MS / 2, beat)) break;
        const syncRequest = inScript
          ? undefined
          : traffic.awaited.find(
              ({ type, start }) => type === 'XHR' && start < since + BEAT_MS && start > since - 2 * BEAT_MS,
            );
        if (inScript && tab.owned) {
          this.#stop(
            `The page froze: a script ran for over ${patience / 1000} s`,
            ' If it is only slow, a longer delay lets it run that long.',
          );
          since = performance.now();
        } else if (inScript || syncRequest || silence > TIME.frozenRenderer) {
          if (syncRequest) this.recorder().network.abandon(syncRequest);
          const nextStep = 'Look for an endless loop, a synchronous request or an enormous layout.';
          return call.abort(new LensError('TIMEOUT', 'The page froze and could not be read.', nextStep));
        }
      }
    }
  }
}
