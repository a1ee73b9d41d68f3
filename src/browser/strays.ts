import type { BrowserContext } from 'puppeteer-core';
import { TIME } from '../model/limits.js';
import { ignore } from '../model/waiting.js';
import type { Running } from './launch.js';
import type { Scene } from './scene.js';
import type { Subscriptions } from './subscriptions.js';

/** Shared workers and new windows belong to the context rather than the tab, so only the browser's session hears of them. */
export function watchStrays(
  scene: Scene,
  { cdp }: Running,
  context: BrowserContext,
  subscriptions: Subscriptions,
): void {
  subscriptions.on(cdp, 'Target.targetCreated', ({ targetInfo }) => {
    const { type, targetId, browserContextId } = targetInfo;
    if (browserContextId !== context.id || targetId === scene.tab.frameId) return;
    if (type === 'shared_worker')
      cdp
        .connection()
        ?.createSession(targetInfo)
        .then((child) => scene.recorder.adopt(child, type), ignore);
    if (type !== 'page') return;
    scene.call.notice('The page opened a new window, which was closed. Inspect its URL to see it.');
    // A new window pauses its opener until Puppeteer resumes it. Closed before that, it leaves the opener paused.
    setTimeout(() => void cdp.send('Target.closeTarget', { targetId }).catch(ignore), TIME.popup).unref();
  });
}
