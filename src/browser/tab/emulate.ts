import type { CDPSession } from 'puppeteer-core';
import { TIME } from '../../util/limits.js';
import { ifRefused } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import type * as Api from './page/api.js';
import type { Tab } from './tab.js';
import { emulateUserAgent } from './user-agent.js';
import type { Viewport } from './viewport.js';
import { pageApi } from './world.js';

const withTouch = new WeakSet<CDPSession>();

/**
 * Turning touch off, even when it is off, also takes away the mouse that the launch flags gave. Chrome applies the flags
 * again when a page's preferences change, and a screenshot beyond the viewport is what changes them.
 */
async function emulateTouch(cdp: CDPSession, enabled: boolean): Promise<void> {
  if (enabled === withTouch.has(cdp)) return;
  withTouch[enabled ? 'add' : 'delete'](cdp);
  await cdp.send('Emulation.setTouchEmulationEnabled', { enabled });
  if (enabled) return;
  const clip = { x: 0, y: 0, width: 1, height: 1, scale: 1 };
  await within(TIME.screenshot, cdp.send('Page.captureScreenshot', { captureBeyondViewport: true, clip })).catch(
    ifRefused,
  );
}

export function emulateScreen(cdp: CDPSession, { width, height, scale, mobile }: Viewport): Promise<unknown> {
  const size = { width, height, screenWidth: width, screenHeight: height };
  return Promise.all([
    cdp.send('Emulation.setDeviceMetricsOverride', { ...size, deviceScaleFactor: scale, mobile }),
    emulateTouch(cdp, mobile),
  ]);
}

/** Makes a tab the device that the call asked for. */
export interface Emulation {
  viewport: Viewport;
  colorScheme: string;
  emulate: readonly string[];
}

export function emulateMedia(
  cdp: CDPSession,
  { colorScheme, emulate: asked }: Omit<Emulation, 'viewport'>,
): Promise<unknown> {
  // An empty value takes an earlier override away.
  const features = [
    { name: 'prefers-color-scheme', value: colorScheme },
    { name: 'prefers-reduced-motion', value: asked.includes('reduced-motion') ? 'reduce' : '' },
    { name: 'forced-colors', value: asked.includes('forced-colors') ? 'active' : '' },
  ];
  return cdp.send('Emulation.setEmulatedMedia', { media: asked.includes('print') ? 'print' : '', features });
}

export function emulate(cdp: CDPSession, asked: Emulation): Promise<unknown> {
  return Promise.all([
    emulateScreen(cdp, asked.viewport),
    emulateUserAgent(cdp, asked.viewport),
    emulateMedia(cdp, asked),
  ]);
}

export async function zoomAsOnLoad(tab: Tab): Promise<void> {
  const pageScaleFactor = await pageApi<typeof Api>('tab')(tab.world()).initialScale().catch(ifRefused);
  if (pageScaleFactor) await tab.cdp.send('Emulation.setPageScaleFactor', { pageScaleFactor });
}
