import { LRUCache } from 'lru-cache';
import type { Call } from '../../util/call.js';
import { LOAD, TIME } from '../../util/limits.js';
import { ifRefused, toldElsewhere } from '../../util/swallow.js';
import { plural } from '../../util/text.js';
import { until, within } from '../../util/waiting.js';
import type { Exchange } from '../record/exchange.js';
import { Subscriptions } from '../tab/subscriptions.js';
import type { Tab } from '../tab/tab.js';
import { PROBE_KEY } from './probe-names.js';

const POLL_MS = 10;
/** Long enough for the timer by which a framework batches hot updates. */
const LULL_MS = 50;

export interface Unsettled {
  /** What was still going on, in our own words. */
  pending: string;
  requests: Exchange[];
  keepsNavigating?: boolean;
}

export async function askProbe(tab: Tab, question: string): Promise<unknown> {
  const expression = `window[Symbol.for('${PROBE_KEY}')].${question}`;
  const sent = tab.cdp.send('Runtime.evaluate', { expression, awaitPromise: true, silent: true });
  const answer = await within(TIME.horizon, until(tab.main.signal, sent)).catch(ifRefused);
  return answer?.exceptionDetails ? undefined : answer?.result.value;
}

/** By page: the sites of the intervals that changed nothing in a whole wait, and that its next load need not wait for. */
const idleSites = new LRUCache<string, string[]>({ max: LOAD.historyLooks });

async function learnIdle(tab: Tab): Promise<void> {
  const sites = await askProbe(tab, 'idleSites().slice(0, 20).join("\\n")');
  if (sites && typeof sites === 'string') idleSites.set(tab.main.url, sites.split('\n'));
}

/** What the page itself still has going. A page that does not answer counts as busy. */
export async function pendingInPage(tab: Tab, horizonMs: number): Promise<string> {
  const answer = await askProbe(
    tab,
    `check(${Math.round(horizonMs)},${JSON.stringify(idleSites.get(tab.main.url) ?? [])})`,
  );
  return typeof answer === 'string' ? answer : 'rendering';
}

/** Waits briefly for a moment at which the page has no timer or task due. Returns whether one came. */
export const awaitLull = async (tab: Tab, horizonMs: number): Promise<boolean> =>
  (await askProbe(tab, `lull(${horizonMs},${LULL_MS})`)) === true;

/** Waits until it is time to ask again, which is at once when the page finishes loading. */
async function pause(tab: Tab, call: Call, ms: number): Promise<void> {
  const subscriptions = new Subscriptions();
  const loaded = new Promise((resolve) => subscriptions.on(tab.cdp, 'Page.frameStoppedLoading', resolve));
  await call.race(within(ms, loaded)).finally(() => subscriptions.dispose());
}

function describe(requests: Exchange[]): string {
  const types = requests.map(({ type }) => (type === 'XHR' ? 'fetch' : type.toLowerCase()));
  const counted = [...new Set(types)].map((type) =>
    plural(types.filter((other) => other === type).length, `${type} request`),
  );
  return counted.join(', ') || 'network activity';
}

/**
 * Waits until nothing is pending that could change the page within `horizon` ms of the network going quiet.
 * Returns what was pending if it gave up.
 */
export async function settle(
  tab: Tab,
  call: Call,
  horizon: number,
  bound = tab.timeoutMs,
): Promise<Unsettled | undefined> {
  const { main, watchdog } = tab;
  const { network } = tab.recorder;
  const { traffic } = network;
  const start = performance.now();
  const deadline = start + call.allow(bound);
  const navigations = main.navigations;
  traffic.restart();

  for (;;) {
    const nextRound = performance.now() + POLL_MS;
    if (watchdog.stopped && !main.loading) return { pending: 'scripts that had to be stopped', requests: [] };
    const { lastProgress } = traffic;
    const quietSince = Math.max(start, main.loadedAt, lastProgress);
    const left = quietSince + horizon - performance.now();
    // An image or a script that a mock holds also holds the load event back.
    const isLoaded = () => !main.loading || traffic.isHolding;
    if (isLoaded() && !traffic.awaited.length) {
      const inPage = await call.race(pendingInPage(tab, Math.max(0, left)));
      const stillQuiet = isLoaded() && traffic.lastProgress === lastProgress && main.loadedAt <= quietSince;
      if (stillQuiet && !watchdog.stopped && (left <= 0 || (!inPage && !traffic.lingering))) {
        // A check that got no answer may mean a frozen page, which is the watchdog's to tell.
        if (inPage)
          await call.race(
            within(TIME.frozenRenderer, tab.cdp.send('Runtime.evaluate', { expression: '0' })).catch(ifRefused),
          );
        if (horizon && left < horizon / 2) await call.race(learnIdle(tab));
        if (!watchdog.stopped && traffic.lastProgress === lastProgress) return undefined;
      }
    }

    if (tab.interceptor?.standIns.isWorking) traffic.excuseDelay();
    const now = performance.now();
    const requests = traffic.awaited;
    if (main.navigations - navigations > LOAD.navigations)
      return { pending: 'reloads or navigations without end', requests: [], keepsNavigating: true };
    const isCode = requests.some(({ type }) => /^(Script|Stylesheet|Document)$/.test(type));
    const isNavigating = requests.some((request) => request === network.document && !request.status);
    // With nothing in flight, a page that is still loading is laying itself out.
    const patience = isNavigating
      ? Infinity
      : !requests.length
        ? TIME.frozenRenderer
        : isCode
          ? TIME.stalledCode
          : TIME.stalledRequest;
    const stalled = now - Math.max(start, traffic.lastProgress) > patience;
    const restless = !main.loading && now - Math.max(start, main.loadedAt) > TIME.settle;
    if (stalled || restless || now > deadline) return { pending: describe(requests), requests };
    // The page is idle while it waits, so what will read it is set up now.
    if (!main.loading) tab.world().catch(toldElsewhere);
    // A check in the page has already waited for a frame.
    if (now < nextRound) await pause(tab, call, nextRound - now);
  }
}

/** Frees the page from whatever `settle` gave up on, and says so. Returns whether it had settled. */
export async function recover(tab: Tab, call: Call, unsettled: Unsettled | undefined): Promise<boolean> {
  const { main, recorder, interceptor, watchdog } = tab;
  if (!unsettled) return true;
  if (watchdog.stopped) return false;
  const hint = unsettled.requests.length ? ' include "network" shows which.' : '';
  call.aside(
    `The page had not settled; still pending: ${unsettled.pending}.${hint} Use waitFor or delay to wait longer.`,
  );
  if (!interceptor) return false;
  if (unsettled.keepsNavigating) interceptor.holdDocument();
  // An open fetch may be a long poll, and a document stays unfinished while something else holds its parser.
  const isAtFault = ({ type }: Exchange) =>
    type !== 'Fetch' && type !== 'XHR' && (type !== 'Document' || unsettled.requests.length === 1);
  // A stalled stylesheet or font keeps the page from being painted at all.
  if (main.loading || unsettled.requests.some(({ type }) => type === 'Font' || type === 'Stylesheet')) {
    for (const request of unsettled.requests.filter(isAtFault)) recorder.network.abandon(request);
    if (unsettled.requests.length) await call.race(tab.cdp.send('Page.stopLoading'));
  }
  return false;
}

/** Waits for the page, and frees it if it does not settle. Returns whether it did. */
export const settleOrRecover = async (tab: Tab, call: Call, horizon: number): Promise<boolean> =>
  recover(tab, call, await settle(tab, call, horizon));
