import type { Exchange } from '../model/exchange.js';
import { LOAD, TIME } from '../model/limits.js';
import { PROBE_KEY } from '../model/page-api.js';
import { plural } from '../model/text.js';
import { ignore, until, within } from '../model/waiting.js';
import type { Scene } from './scene.js';
import { Subscriptions } from './subscriptions.js';

const POLL_MS = 10;

export interface Unsettled {
  /** What was still going on, in our own words. */
  pending: string;
  requests: Exchange[];
  keepsNavigating?: boolean;
}

/** With a `delay`, only load and the network are waited for. */
export const horizonOf = ({ request }: Scene): number => (request.delay === undefined ? TIME.horizon : 0);

/** What the page itself still has going. A page that does not answer counts as busy. */
async function pendingInPage({ tab }: Scene, horizonMs: number): Promise<string> {
  const expression = `window[Symbol.for('${PROBE_KEY}')].check(${Math.round(horizonMs)})`;
  const sent = tab.cdp.send('Runtime.evaluate', { expression, awaitPromise: true, silent: true });
  const answer = await within(TIME.horizon, until(tab.signal, sent)).catch(ignore);
  return typeof answer?.result.value === 'string' && !answer.exceptionDetails ? answer.result.value : 'rendering';
}

/** Waits until it is time to ask again, which is at once when the page finishes loading. */
async function pause({ call, tab }: Scene): Promise<void> {
  const subscriptions = new Subscriptions();
  const loaded = new Promise((resolve) => subscriptions.on(tab.cdp, 'Page.frameStoppedLoading', resolve));
  await call.race(within(POLL_MS, loaded)).finally(() => subscriptions.dispose());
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
  scene: Scene,
  horizon: number = TIME.horizon,
  bound = scene.timeoutMs,
): Promise<Unsettled | undefined> {
  const { call, tab, watchdog } = scene;
  const { traffic } = scene.recorder.network;
  const start = performance.now();
  const deadline = start + call.allow(bound);
  const navigations = tab.navigations;
  traffic.restart();

  for (;;) {
    if (watchdog.stopped && !tab.loading) return { pending: 'scripts that had to be stopped', requests: [] };
    const { lastProgress } = traffic;
    const quietSince = Math.max(start, tab.loadedAt, lastProgress);
    const left = quietSince + horizon - performance.now();
    if (!tab.loading && !traffic.awaited.length) {
      const inPage = await call.race(pendingInPage(scene, Math.max(0, left)));
      const stillQuiet = !tab.loading && traffic.lastProgress === lastProgress && tab.loadedAt <= quietSince;
      if (stillQuiet && !watchdog.stopped && (left <= 0 || (!inPage && !traffic.lingering))) {
        // A check that got no answer may mean a frozen page, which is the watchdog's to tell.
        if (inPage)
          await call.race(
            within(TIME.frozenRenderer, tab.cdp.send('Runtime.evaluate', { expression: '0' })).catch(ignore),
          );
        if (!watchdog.stopped && traffic.lastProgress === lastProgress) return undefined;
      }
    }

    const now = performance.now();
    const requests = traffic.awaited;
    if (tab.navigations - navigations > LOAD.navigations)
      return { pending: 'reloads or navigations without end', requests: [], keepsNavigating: true };
    const isCode = requests.some(({ type }) => /^(Script|Stylesheet|Document)$/.test(type));
    const isNavigating = requests.some((request) => request === scene.recorder.network.document && !request.status);
    // With nothing in flight, a page that is still loading is laying itself out.
    const patience = isNavigating
      ? Infinity
      : !requests.length
        ? TIME.frozenRenderer
        : isCode
          ? TIME.stalledCode
          : TIME.stalledRequest;
    const stalled = now - Math.max(start, traffic.lastProgress) > patience;
    const restless = !tab.loading && now - Math.max(start, tab.loadedAt) > TIME.settle;
    if (stalled || restless || now > deadline) return { pending: describe(requests), requests };
    // The page is idle while it waits, so what will read it is set up now.
    if (!tab.loading) tab.world().catch(ignore);
    await pause(scene);
  }
}

/** Frees the page from whatever `settle` gave up on, and says so. Returns whether it had settled. */
export async function recover(scene: Scene, unsettled: Unsettled | undefined): Promise<boolean> {
  const { call, tab, recorder, interceptor, watchdog } = scene;
  if (!unsettled) return true;
  if (watchdog.stopped) return false;
  const hint = unsettled.requests.length ? ' include "network" shows which.' : '';
  call.notice(
    `The page had not settled; still pending: ${unsettled.pending}.${hint} Use waitFor or delay to wait longer.`,
  );
  if (!interceptor) return false;
  if (unsettled.keepsNavigating) interceptor.holdDocument = true;
  // An open fetch may be a long poll, and a document stays unfinished while something else holds its parser.
  const isAtFault = ({ type }: Exchange) =>
    type !== 'Fetch' && type !== 'XHR' && (type !== 'Document' || unsettled.requests.length === 1);
  // A stalled stylesheet or font keeps the page from being painted at all.
  if (tab.loading || unsettled.requests.some(({ type }) => type === 'Font' || type === 'Stylesheet')) {
    for (const request of unsettled.requests.filter(isAtFault)) recorder.network.abandon(request);
    if (unsettled.requests.length) await call.race(tab.cdp.send('Page.stopLoading'));
  }
  return false;
}

/** Waits for the page, and frees it if it does not settle. Returns whether it did. */
export const settleOrRecover = async (scene: Scene, horizon = horizonOf(scene)): Promise<boolean> =>
  recover(scene, await settle(scene, horizon));
