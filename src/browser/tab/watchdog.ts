import type { Call } from '../../util/call.js';
import { LensError } from '../../util/errors.js';
import { LOAD, TIME } from '../../util/limits.js';
import { ifCallEnded, ifRefused, unattended } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import { Silence } from './silence.js';
import type { Subscriptions } from './subscriptions.js';
import type { Tab } from './tab.js';

const BEAT_MS = 400;
/** However little CPU time a script gets, it is stopped after this many ms, before the wait for the page runs out. */
const STARVED_MS = 25_000;

export const crashed = (): LensError =>
  new LensError(
    'PAGE_CRASHED',
    'The page or the browser crashed, most often for lack of memory.',
    'Call again: a new one is started. If it repeats, look for runaway allocation in the page.',
  );

interface DialogAnswer {
  accept: boolean;
  promptText?: string;
}

/** Keeps a tab answering: dialogs, busy loops and crashes. */
export class Watchdog {
  #stopped = false;
  #runsOwnScript = false;
  #acceptsDialogs = false;
  #dialogs = 0;
  #nextAnswer?: DialogAnswer;

  constructor(
    private readonly tab: Tab,
    subscriptions: Subscriptions,
  ) {
    subscriptions.on(tab.cdp, 'Inspector.targetCrashed', () => tab.call?.abort(crashed()));
    if (!tab.host.isShared)
      subscriptions.on(tab.cdp, 'Page.javascriptDialogOpening', ({ type, defaultPrompt }) =>
        this.#dialog(type, defaultPrompt),
      );
  }

  /** The page's scripts were stopped, so nothing more will change. */
  get stopped(): boolean {
    return this.#stopped;
  }

  /** Listens for the page's heartbeat until `call` ends. */
  watch(call: Call, patienceMs: number): void {
    this.#dialogs = 0;
    this.#nextAnswer = undefined;
    if (this.tab.main.dead) call.abort(crashed());
    void unattended(this.#watch(call, Math.max(TIME.frozenScript, patienceMs)), ifCallEnded);
  }

  /** Does not take the page for frozen while a long script of our own runs. */
  whileOursRuns<T>(work: Promise<T>): Promise<T> {
    this.#runsOwnScript = true;
    return work.finally(() => (this.#runsOwnScript = false));
  }

  acceptingDialogs<T>(work: () => Promise<T>): Promise<T> {
    this.#acceptsDialogs = true;
    return work().finally(() => (this.#acceptsDialogs = false));
  }

  /** It holds until a dialog has used it, or the call ends. */
  answerNextDialog(answer: DialogAnswer): void {
    this.#nextAnswer = answer;
  }

  #dialog(type: string, offered: string | undefined): void {
    const { accept = this.#acceptsDialogs || type === 'beforeunload', promptText = offered } = this.#nextAnswer ?? {};
    this.#nextAnswer = undefined;
    if (++this.#dialogs === LOAD.dialogs) this.#stop('The page opened dialogs without end');
    else this.tab.call?.aside(`The page opened a dialog (${type}), which was ${accept ? 'accepted' : 'dismissed'}.`);
    void unattended(this.tab.cdp.send('Page.handleJavaScriptDialog', { accept, promptText }));
  }

  #stop(cause: string, advice = ''): void {
    const { cdp, call, main } = this.tab;
    // Both commands interrupt a running script; without the first, a timer would start the loop again.
    void unattended(cdp.send('Emulation.setScriptExecutionDisabled', { value: true }));
    void unattended(cdp.send('Runtime.terminateExecution'), ifRefused);
    if (this.#stopped) return;
    this.#stopped = true;
    call?.gap(`${cause}, so its scripts were stopped. This look shows what it had rendered by then.${advice}`);
    main.interrupt();
  }

  async #watch(call: Call, patience: number): Promise<void> {
    const { tab } = this;
    for (;;) {
      await call.sleep(BEAT_MS);
      if (tab.main.dead) return call.abort(crashed());
      // A refusal is a sign of life too.
      const beat = Promise.allSettled([tab.cdp.send('Runtime.evaluate', { expression: '0', silent: true })]);
      for (let silence = new Silence(tab.cdp); !(await call.race(within(BEAT_MS / 2, beat)));) {
        const { network } = tab.recorder;
        const { document, traffic } = network;
        // Commands wait while a navigation has no answer yet.
        if (this.#runsOwnScript || (document && !document.status && !document.end)) silence = new Silence(tab.cdp);
        if (tab.interceptor?.standIns.isWorking) silence = new Silence(tab.cdp);
        const interrupted = silence.interrupt();
        if (silence.ms < patience) continue;
        const inScript = await within(BEAT_MS / 2, interrupted);
        if (await within(BEAT_MS / 2, beat)) break;
        // On a busy machine a healthy script takes long by the clock, so it is judged by the CPU time that it got.
        const isStuck = silence.cpuMs >= patience;
        const isWorking = inScript ? !isStuck : silence.deafMs < patience / 2;
        if (isWorking && silence.ms < STARVED_MS && call.allow(1)) {
          traffic.excuseDelay();
          continue;
        }
        const { since } = silence;
        const syncRequest = inScript
          ? undefined
          : traffic.awaited.find(
              ({ type, start }) => type === 'XHR' && start < since + BEAT_MS && start > since - 2 * BEAT_MS,
            );
        if (inScript && !tab.host.isShared) {
          if (isStuck)
            this.#stop(
              `The page froze: a script ran for over ${patience / 1000} s`,
              ' If it is only slow, a longer delay lets it run that long.',
            );
          else
            this.#stop(
              `The page did not answer for ${Math.round(silence.ms / 1000)} s, in which it got only ${(silence.cpuMs / 1000).toFixed(1)} s of CPU time`,
              ' The page may be healthy: call again when the machine is less busy.',
            );
          silence = new Silence(tab.cdp);
        } else if (inScript || syncRequest || silence.deafMs > TIME.frozenRenderer) {
          if (syncRequest) network.abandon(syncRequest);
          const nextStep = 'Look for an endless loop, a synchronous request or an enormous layout.';
          return call.abort(new LensError('TIMEOUT', 'The page froze and could not be read.', nextStep));
        }
      }
    }
  }
}
