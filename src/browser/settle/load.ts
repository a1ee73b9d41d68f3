import type { Call } from '../../util/call.js';
import { navigate } from '../tab/navigate.js';
import type { Tab } from '../tab/tab.js';
import { recover, settle, settleOrRecover } from './settle.js';

/**
 * Goes to `url` and waits for the page. Returns whether it settled.
 * A stalled script or stylesheet stops the parser, so the page is tried once more without it.
 */
export async function load(tab: Tab, call: Call, url: string, horizon: number): Promise<boolean> {
  await navigate(tab, call, url);
  const unsettled = await settle(tab, call, horizon);
  const stalled = tab.main.loading ? (unsettled?.requests ?? []) : [];
  const blockers = stalled.filter(({ type }) => type === 'Script' || type === 'Stylesheet');
  if (!blockers.length || !tab.interceptor) return recover(tab, call, unsettled);

  call.aside(
    'A script or stylesheet stalled, so the page was loaded again without it; see failedRequests. If the server was still compiling, call again.',
  );
  tab.interceptor.skip(blockers.map((request) => request.url));
  await tab.cdp.send('Page.navigate', { url: 'about:blank' });
  tab.recordAfresh();
  await navigate(tab, call, url);
  await settleOrRecover(tab, call, horizon);
  return false;
}
