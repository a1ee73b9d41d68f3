import type { CDPSession, Page } from 'puppeteer-core';
import { TIME } from '../../util/limits.js';
import { Resources } from '../../util/resources.js';
import { ifGone } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import { PROBE_KEY } from '../settle/probe-names.js';
import { MainFrame } from './main-frame.js';
import { Tab, type TabHost } from './tab.js';

/** Sizes and pictures go through the caller's own session, whose emulation ours would fight. */
function callersHost(page: Page, cdp: CDPSession): TabHost {
  let own: ReturnType<Page['viewport']> | undefined;
  return {
    isShared: true,
    page: () => Promise.resolve(page),
    cookies: () => page.browserContext().cookies(),
    screenshot: (quality) =>
      page.screenshot({ type: 'jpeg', quality, encoding: 'base64', captureBeyondViewport: false }),
    async viewport() {
      const { width, height, deviceScaleFactor, isMobile = false } = page.viewport() ?? {};
      const { clientWidth, clientHeight } = (await cdp.send('Page.getLayoutMetrics')).cssLayoutViewport;
      return {
        name: isMobile ? 'mobile' : 'desktop',
        width: width ?? clientWidth,
        height: height ?? clientHeight,
        scale: deviceScaleFactor || 1,
        mobile: isMobile,
      };
    },
    async resize(viewport) {
      const before = own === undefined ? page.viewport() : own;
      const isResized = own !== undefined;
      own = viewport && before;
      // Changing `isMobile` would reload the page.
      if (viewport) await page.setViewport({ ...before, width: viewport.width, height: viewport.height });
      else if (isResized) await page.setViewport(before);
    },
  };
}

/** A tab on a page that its caller owns and drives. It intercepts nothing, and closing it only detaches. */
export async function attachTab(given: { createCDPSession(): Promise<unknown> }): Promise<Tab> {
  const page = given as Page;
  const cdp = await page.createCDPSession();
  const resources = new Resources();
  resources.add(() => within(TIME.close, cdp.detach()));
  resources.add(() => {
    const expression = `window[Symbol.for('${PROBE_KEY}')]?.remove()`;
    return within(TIME.close, Promise.all(page.frames().map((frame) => frame.evaluate(expression).catch(ifGone))));
  });
  const { main, ready } = MainFrame.watch(cdp, false);
  const tab = new Tab({ main, host: callersHost(page, cdp), timeoutMs: TIME.navigation, resources });
  await ready;
  return tab;
}
