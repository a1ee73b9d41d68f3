import { setTimeout as sleep } from 'node:timers/promises';
import { windowsOf } from '../../browser/tab/context-watch.js';
import type { Tab } from '../../browser/tab/tab.js';
import { LOAD, TIME } from '../../util/limits.js';
import { ifRefused, toldElsewhere, unattended } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';

/** A page that is busy for this share of so many checks in a row is spinning. */
const SPINNING = { share: 0.9, checks: 5 };

/** Watches a page between calls, so that it cannot spin a core or fill memory unnoticed. */
export class RestWatch {
  readonly #since = performance.now();
  readonly #stopped = new AbortController();
  #cpuShare = 0;

  /** `giveUp` is told why the page should be closed, or nothing if it has died. */
  constructor(
    private readonly tab: Tab,
    private readonly longestMs: number,
    giveUp: (cause?: string) => void,
  ) {
    void unattended(this.#watch().then((cause) => this.#stopped.signal.aborted || giveUp(cause)));
  }

  get ms(): number {
    return performance.now() - this.#since;
  }

  /** Of one core, workers included, over the latest check. */
  get cpuShare(): number {
    return this.#cpuShare;
  }

  stop(): void {
    this.#stopped.abort();
  }

  async #watch(): Promise<string | undefined> {
    const { signal } = this.#stopped;
    let before: Awaited<ReturnType<typeof this.measure>>;
    for (let spinning = 0; spinning < SPINNING.checks;) {
      await sleep(TIME.liveCheck, undefined, { signal, ref: false }).catch(toldElsewhere);
      if (signal.aborted || this.tab.main.dead) return undefined;
      if (this.ms > this.longestMs) return `it was not used for ${this.longestMs / 60_000} minutes`;
      const now = await this.measure();
      if (now && now.bytes > LOAD.liveHeapBytes) return `it held over ${LOAD.liveHeapBytes / 1e9} GB between calls`;
      const share = (part: 'cpu' | 'busy') => (now && before ? (now[part] - before[part]) / (now.at - before.at) : 0);
      this.#cpuShare = share('cpu');
      // On a loaded machine a loop gets little CPU time, but still leaves its thread none to spare.
      const isStuck = !now?.answers && !this.tab.main.loading;
      spinning = isStuck || Math.max(share('cpu'), share('busy')) > SPINNING.share ? spinning + 1 : 0;
      before = now;
    }
    return 'it kept a core busy between calls';
  }

  /** Times are in seconds. The metrics interrupt a script, and the heap's figures wait for its end. */
  private async measure() {
    const { cdp } = windowsOf(this.tab).current;
    const [read, heap] = await Promise.all([
      within(TIME.horizon, cdp.send('Performance.getMetrics')).catch(ifRefused),
      within(TIME.horizon, cdp.send('Runtime.getHeapUsage')).catch(ifRefused),
    ]);
    const metric = (wanted: string) => read?.metrics.find(({ name }) => name === wanted)?.value ?? 0;
    const outsideHeap = (heap?.backingStorageSize ?? 0) + (heap?.embedderHeapUsedSize ?? 0);
    return (
      read && {
        at: metric('Timestamp'),
        cpu: metric('ProcessTime'),
        busy: metric('TaskDuration'),
        bytes: metric('JSHeapUsedSize') + outsideHeap,
        answers: heap !== undefined,
      }
    );
  }
}
