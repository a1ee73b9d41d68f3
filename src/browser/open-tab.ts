import type { BrowserContext, CDPSession, Page } from 'puppeteer-core';
import { TIME } from '../model/limits.js';
import { PRESETS, type Viewport } from '../model/request.js';
import type { Settings } from '../model/settings.js';
import { ignore, within } from '../model/waiting.js';
import type { Running } from './launch.js';
import { Tab, type TabHost } from './tab.js';

export async function newContext({ browser, cdp }: Running): Promise<BrowserContext> {
  const context = await browser.createBrowserContext({ downloadBehavior: { policy: 'deny' } });
  // Granting nothing denies everything.
  await cdp.send('Browser.grantPermissions', { permissions: [], browserContextId: context.id }).catch(ignore);
  return context;
}

export const closeContext = (context: BrowserContext): Promise<void> =>
  within(TIME.close, context.close()).catch(ignore);

/** The cache would queue a page's duplicate requests behind each other, and keep a session from seeing edits. */
export const disableCache = (cdp: CDPSession, cacheDisabled = true): Promise<unknown> =>
  cdp.send('Network.setCacheDisabled', { cacheDisabled });

function emulate(cdp: CDPSession, { width, height, scale, mobile }: Viewport): Promise<unknown> {
  const size = { width, height, screenWidth: width, screenHeight: height };
  return Promise.all([
    cdp.send('Emulation.setDeviceMetricsOverride', { ...size, deviceScaleFactor: scale, mobile }),
    cdp.send('Emulation.setTouchEmulationEnabled', { enabled: mobile }),
  ]);
}

/** A blank tab, ready to navigate. Its requests pause until a call takes it. */
export async function openTab(running: Running, context: BrowserContext, settings: Settings): Promise<Tab> {
  const earlier = new Set(context.targets());
  await running.cdp.send('Target.createTarget', { url: 'about:blank', browserContextId: context.id });
  const target = await context.waitForTarget((at) => String(at.type()) === 'page' && !earlier.has(at), {
    timeout: TIME.section,
  });
  const cdp = await target.createCDPSession();
  let page: Promise<Page> | undefined;
  const host: TabHost = {
    page: () => (page ??= target.asPage()),
    cookies: () => context.cookies(),
    resize: (viewport) => emulate(cdp, viewport),
    // Puppeteer's own screenshot holds a lock, so one hung page would block every other.
    screenshot: async (quality) =>
      (await cdp.send('Page.captureScreenshot', { format: 'jpeg', quality, optimizeForSpeed: true })).data,
  };
  const tab = new Tab(cdp, host, true);
  await Promise.all([
    tab.enable(),
    emulate(cdp, PRESETS.desktop),
    cdp.send('Fetch.enable', { handleAuthRequests: true }),
    disableCache(cdp),
    cdp.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
    // These fail when a tab in the same process has already set them.
    cdp.send('Emulation.setTimezoneOverride', { timezoneId: settings.timezone }).catch(ignore),
    cdp.send('Emulation.setLocaleOverride', { locale: settings.locale }).catch(ignore),
  ]);
  return tab;
}
