import type { BrowserContext, CDPSession, Page, Target } from 'puppeteer-core';
import type { Settings } from '../../project/settings.js';
import { TIME } from '../../util/limits.js';
import { ifRefused, unattended } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import type { Running } from '../process/launch.js';
import { emulateScreen } from './emulate.js';
import { MainFrame } from './main-frame.js';
import { setPermissions } from './permissions.js';
import type { TabHost } from './tab.js';
import { learnVersion } from './user-agent.js';
import { PRESETS, type Viewport } from './viewport.js';

/** A tab that no call has used, ready to navigate. Its requests pause until a call takes it. */
export interface BlankTab {
  context: BrowserContext;
  target: Pick<Target, 'asPage'>;
  main: MainFrame;
  /** The origin whose libraries are in the tab's cache, which is on for their sake. */
  preloaded?: string;
}

export async function newContext({ browser, cdp }: Running): Promise<BrowserContext> {
  const context = await browser.createBrowserContext({ downloadBehavior: { policy: 'deny' } });
  await setPermissions(cdp, context.id);
  return context;
}

export const closeContext = (context: BrowserContext): Promise<void> => unattended(within(TIME.close, context.close()));

/** The cache would queue a page's duplicate requests behind each other, and keep a session from seeing edits. */
export const disableCache = (cdp: CDPSession, cacheDisabled = true): Promise<unknown> =>
  cdp.send('Network.setCacheDisabled', { cacheDisabled });

export async function openBlankTab(running: Running, context: BrowserContext, settings: Settings): Promise<BlankTab> {
  const earlier = new Set(context.targets());
  await running.cdp.send('Target.createTarget', { url: 'about:blank', browserContextId: context.id });
  const target = await context.waitForTarget((at) => String(at.type()) === 'page' && !earlier.has(at), {
    timeout: TIME.section,
  });
  const cdp = await target.createCDPSession();
  const { main, ready } = MainFrame.watch(cdp, true);
  await Promise.all([ready, learnVersion(cdp), emulateScreen(cdp, PRESETS.desktop), setUpTab(cdp, settings)]);
  return { context, target, main };
}

/** What every tab of ours needs before its first request. */
export function setUpTab(cdp: CDPSession, settings: Settings): Promise<unknown> {
  return Promise.all([
    cdp.send('Fetch.enable', { handleAuthRequests: true }),
    disableCache(cdp),
    cdp.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
    // These fail when a tab in the same process has already set them.
    cdp.send('Emulation.setTimezoneOverride', { timezoneId: settings.timezone }).catch(ifRefused),
    cdp.send('Emulation.setLocaleOverride', { locale: settings.locale }).catch(ifRefused),
  ]);
}

export function hostFor({ context, target, main: { cdp } }: BlankTab, own: Viewport): TabHost {
  let page: Promise<Page> | undefined;
  let current = own;
  return {
    isShared: false,
    page: () => (page ??= target.asPage()),
    cookies: () => context.cookies(),
    viewport: () => Promise.resolve(current),
    async resize(viewport = own) {
      if (viewport !== current) await emulateScreen(cdp, (current = viewport));
    },
    keepSize: (viewport) => void (own = current = viewport),
    // Puppeteer's own screenshot holds a lock, so one hung page would block every other.
    screenshot: async (quality) =>
      (await cdp.send('Page.captureScreenshot', { format: 'jpeg', quality, optimizeForSpeed: true })).data,
  };
}
