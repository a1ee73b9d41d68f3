import { Subscriptions } from '../../browser/tab/subscriptions.js';
import type { Tab } from '../../browser/tab/tab.js';
import type { Call } from '../../util/call.js';
import { within } from '../../util/waiting.js';
import { StepFailure } from './action.js';

/** Sends a command that answers before its navigation has begun, and waits until that has led somewhere. */
export async function navigating(tab: Tab, call: Call, send: () => Promise<unknown>): Promise<void> {
  const { cdp, main } = tab;
  const subscriptions = new Subscriptions();
  const moved = new Promise((resolve) => {
    const ifMain = (frameId: string) => frameId === main.id && resolve(true);
    subscriptions.on(cdp, 'Page.frameNavigated', ({ frame }) => ifMain(frame.id));
    subscriptions.on(cdp, 'Page.navigatedWithinDocument', ({ frameId }) => ifMain(frameId));
    subscriptions.on(cdp, 'Page.frameStoppedLoading', ({ frameId }) => ifMain(frameId));
  });
  const arriving = within(call.allow(tab.timeoutMs), Promise.all([moved, send()]));
  if (!(await call.race(arriving).finally(() => subscriptions.dispose()))) {
    await cdp.send('Page.stopLoading');
    throw new StepFailure('The server sent no page in time. Check its log.');
  }
  if (main.unreachable && !tab.recorder.network.document?.status)
    throw new StepFailure('The page could not be loaded again; see failedRequests. Use goto.');
}
