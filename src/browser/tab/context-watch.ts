import type { BrowserContext, CDPSession, Protocol } from 'puppeteer-core';
import type { Settings } from '../../project/settings.js';
import { TIME } from '../../util/limits.js';
import type { Resources } from '../../util/resources.js';
import { ifRefused, unattended } from '../../util/swallow.js';
import type { Running } from '../process/launch.js';
import { openWindow } from './open-window.js';
import { Subscriptions } from './subscriptions.js';
import type { Tab } from './tab.js';
import type { Viewport } from './viewport.js';
import { Windows } from './windows.js';

const windowsByTab = new WeakMap<Tab, Windows>();
const pausing = new WeakMap<CDPSession, Promise<unknown>>();

export const windowsOf = (tab: Tab): Windows => windowsByTab.get(tab) ?? new Windows(tab);

/**
 * Has the browser pause each new page for us, so that a window's first request is seen. It begins with the first steps
 * and is never turned off, since a session that leaves a page takes the page's emulation with it.
 */
function pauseNewPages(browser: CDPSession): Promise<unknown> {
  const begin = () => {
    browser.on('Target.attachedToTarget', ({ sessionId, waitingForDebugger }) => {
      const page = waitingForDebugger ? browser.connection()?.session(sessionId) : undefined;
      // After the listener of the tab whose window it is, if there is one.
      if (page) queueMicrotask(() => void unattended(page.send('Runtime.runIfWaitingForDebugger'), ifRefused));
    });
    const filter = [{ type: 'page' }];
    return browser.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter,
    });
  };
  const begun = pausing.get(browser) ?? begin();
  pausing.set(browser, begun);
  return begun;
}

/** Shared workers and new windows belong to the context rather than the tab, so only the browser's session hears of them. */
export function watchContext(
  tab: Tab,
  { cdp }: Running,
  context: BrowserContext,
  resources: Resources,
  settings: Settings,
): void {
  const subscriptions = new Subscriptions();
  /** Whether each window that was heard of is followed. The others are closed. */
  const known = new Map<string, boolean>();
  let viewport: Viewport | undefined;
  let nextHasUrl = true;
  const windows = new Windows(tab, async () => {
    [viewport] = await Promise.all([windows.current.host.viewport(), pauseNewPages(cdp)]);
  });
  windowsByTab.set(tab, windows);
  resources.add(() => subscriptions.dispose());

  // The opener tells where a window will go just before the browser tells of the window.
  const listenTo = (opener: CDPSession) =>
    opener.on('Page.windowOpen', ({ url }) => (nextHasUrl = !/^(about:|javascript:|$)/.test(url)));
  listenTo(tab.cdp);

  // A session's context may hold another call's tab, which has no opener. Neither has a link that is opened by a shortcut.
  const isOurs = ({ type, targetId, browserContextId, openerId }: Protocol.Target.TargetInfo) =>
    type === 'page' &&
    browserContextId === context.id &&
    targetId !== tab.main.id &&
    (openerId ? openerId === tab.main.id || known.has(openerId) : windows.follower !== undefined);

  subscriptions.on(cdp, 'Target.attachedToTarget', ({ sessionId, targetInfo, waitingForDebugger }) => {
    const { follower } = windows;
    const session = cdp.connection()?.session(sessionId);
    if (!waitingForDebugger || !follower || !session || !viewport || !isOurs(targetInfo)) return;
    known.set(targetInfo.targetId, true);
    const paused = { cdp: session, id: targetInfo.targetId, hasUrl: nextHasUrl };
    nextHasUrl = true;
    listenTo(session);
    windows.add(openWindow(paused, { opener: windows.current, viewport, browser: cdp, context, settings }, follower));
  });
  resources.add(() => Promise.all(windows.all.slice(1).map((opened) => opened.close())));

  subscriptions.on(cdp, 'Target.targetDestroyed', ({ targetId }) => known.delete(targetId));
  subscriptions.on(cdp, 'Target.targetCreated', ({ targetInfo }) => {
    const { type, targetId, browserContextId } = targetInfo;
    const isWorker = type === 'shared_worker' && browserContextId === context.id;
    const attaching = isWorker ? cdp.connection()?.createSession(targetInfo) : undefined;
    if (attaching) void unattended(attaching.then((child) => tab.recorder.adopt(child, type)));
    if (!isOurs(targetInfo) || known.has(targetId)) return;
    known.set(targetId, false);
    if (!windows.follower)
      tab.call?.aside('The page opened a new window, which was closed. Inspect its URL to see it.');
    const close = () => known.get(targetId) === false && void unattended(cdp.send('Target.closeTarget', { targetId }));
    // A new window pauses its opener until Puppeteer resumes it. Closed before that, it leaves the opener paused.
    setTimeout(close, TIME.popup).unref();
  });
}
