import type { BrowserContext, CDPSession } from 'puppeteer-core';
import type { Settings } from '../../project/settings.js';
import { TIME } from '../../util/limits.js';
import { Resources } from '../../util/resources.js';
import { goOnWithout, ifRefused, unattended } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import { settle } from '../settle/settle.js';
import { hostFor, setUpTab } from './blank-tab.js';
import { MainFrame } from './main-frame.js';
import { Subscriptions } from './subscriptions.js';
import { Tab } from './tab.js';
import { shareVersion } from './user-agent.js';
import type { Viewport } from './viewport.js';
import type { Follower, OpenedWindow } from './windows.js';

/** A navigation that turns into a download is cancelled up to this many ms before the download is told of. */
const DOWNLOAD_NEWS_MS = 500;

/** A window that the browser holds still until we let it run. */
export interface PausedWindow {
  cdp: CDPSession;
  id: string;
  /** False for one that its opener will write into. */
  hasUrl: boolean;
}

/** What a window takes from the tab that it came from. */
export interface Heritage {
  opener: Tab;
  viewport: Viewport;
  browser: CDPSession;
  context: BrowserContext;
  settings: Settings;
}

const isBlank = (url: string) => !url || url.startsWith('about:');

/** Resolves when the first navigation has brought a document, or has come to nothing, as a download does. */
function firstNavigation({ cdp, id }: PausedWindow, subscriptions: Subscriptions): Promise<unknown> {
  return new Promise((resolve) => {
    subscriptions.on(
      cdp,
      'Page.frameNavigated',
      ({ frame }) => frame.id === id && !isBlank(frame.url) && resolve(true),
    );
    subscriptions.on(cdp, 'Page.downloadWillBegin', resolve);
    subscriptions.on(cdp, 'Network.loadingFailed', ({ type, canceled }) => {
      if (type === 'Document' && canceled) setTimeout(resolve, DOWNLOAD_NEWS_MS).unref();
    });
  });
}

/** Makes a tab of a new window, under its opener's guard, mocks and device, and lets it run. */
export function openWindow(paused: PausedWindow, heritage: Heritage, follower: Follower): OpenedWindow {
  const { cdp, id, hasUrl } = paused;
  const { opener, viewport, browser, context, settings } = heritage;
  const { call } = follower;
  const [resources, subscriptions] = [new Resources(), new Subscriptions()];
  resources.add(() => subscriptions.dispose());
  resources.add(() => within(TIME.close, browser.send('Target.closeTarget', { targetId: id })));
  const closed = new Promise<void>((resolve) =>
    subscriptions.on(browser, 'Target.detachedFromTarget', ({ sessionId }) => sessionId === cdp.id() && resolve()),
  );

  // Nothing is awaited before the window runs: one with no renderer yet answers only then, and commands keep their order.
  const { main, ready } = MainFrame.watch(cdp, true, id);
  const asPage = async () => {
    const target = await context.waitForTarget((at) => Reflect.get(at, '_targetId') === id, { timeout: TIME.target });
    return target.asPage();
  };
  const host = hostFor({ context, target: { asPage }, main }, viewport);
  const policy = opener.interceptor && { ...opener.interceptor.policy, cacheIsOn: false };
  const tab = new Tab({ main, host, policy, timeoutMs: opener.timeoutMs, resources });
  tab.serve(call);
  shareVersion(opener.cdp, cdp);
  const navigated = firstNavigation(paused, subscriptions);
  const setUp = Promise.all([ready, setUpTab(cdp, settings), follower.prepare(tab)]);
  void unattended(setUp, ifRefused);
  void unattended(cdp.send('Runtime.runIfWaitingForDebugger'), ifRefused);

  const arrive = async () => {
    const over = Promise.race([navigated, closed]);
    // To get past pop-up blockers, a page opens a blank window at the click, and fills it or sends it on later.
    if (!hasUrl) await Promise.race([over, settle(opener, call, TIME.horizon)]);
    if (hasUrl || main.loading) await within(call.allow(tab.timeoutMs), over);
    const cameToNothing = hasUrl || tab.interceptor?.blockedNavigation || tab.recorder.network.downloads.length;
    if (cdp.detached || (isBlank(main.url) && cameToNothing)) return false;
    return (await within(TIME.target, setUp)) !== undefined;
  };
  const arrived = arrive()
    .catch(goOnWithout('new window'))
    .then((showsPage = false) => {
      const isQuiet = showsPage || cdp.detached || tab.recorder.network.downloads.length > 0;
      if (tab.interceptor?.blockedNavigation)
        call.aside('A new window led off the allowlist, and was closed; see failedRequests.');
      else if (!isQuiet) call.aside('A new window showed no page, and was closed.');
      return showsPage;
    });
  return { tab, arrived, closed };
}
