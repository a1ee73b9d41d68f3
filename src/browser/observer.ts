import type { CDPSession, Page } from 'puppeteer-core';
import type { Call } from '../model/call.js';
import { TIME } from '../model/limits.js';
import { PROBE_KEY } from '../model/page-api.js';
import type { LookRequest, Viewport } from '../model/request.js';
import { ignore, within } from '../model/waiting.js';
import { capture, type Output, salvage } from './capture.js';
import { Recorder } from './recorder.js';
import type { Scene } from './scene.js';
import { settleOrRecover } from './settle.js';
import { Subscriptions } from './subscriptions.js';
import { Tab } from './tab.js';
import { Watchdog } from './watchdog.js';

/** A session of our own on a page that its caller owns and drives. It intercepts nothing. */
export class Attachment {
  private constructor(
    private readonly page: Page,
    private readonly tab: Tab,
    private readonly recorder: Recorder,
  ) {}

  static async open(given: unknown, session: unknown): Promise<Attachment> {
    const page = given as Page;
    // Through the caller's own session, whose emulation ours would fight. Changing `isMobile` would reload.
    const resize = ({ width, height }: Viewport) => page.setViewport({ ...page.viewport(), width, height });
    const screenshot = (quality: number) =>
      page.screenshot({ type: 'jpeg', quality, encoding: 'base64', captureBeyondViewport: false });
    const cookies = () => page.browserContext().cookies();
    const tab = new Tab(
      session as CDPSession,
      { page: () => Promise.resolve(page), resize, screenshot, cookies },
      false,
    );
    const recorder = new Recorder(tab, () => true);
    await tab.enable();
    return new Attachment(page, tab, recorder);
  }

  async viewport(): Promise<Viewport> {
    const { width, height, deviceScaleFactor, isMobile = false } = this.page.viewport() ?? {};
    const { clientWidth, clientHeight } = (await this.tab.cdp.send('Page.getLayoutMetrics')).cssLayoutViewport;
    return {
      name: isMobile ? 'mobile' : 'desktop',
      width: width ?? clientWidth,
      height: height ?? clientHeight,
      scale: deviceScaleFactor || 1,
      mobile: isMobile,
    };
  }

  async look(request: LookRequest, call: Call, output: Output, roots: string[]): Promise<void> {
    const { page, tab, recorder } = this;
    const subscriptions = new Subscriptions();
    const watchdog = new Watchdog(tab, call, () => recorder, subscriptions, request.delay);
    const scene: Scene = { call, request, tab, recorder, watchdog, roots, timeoutMs: TIME.navigation };
    const viewport = page.viewport();
    const work = async () => {
      const startedAt = performance.now();
      output.evidence.settled = await settleOrRecover(scene);
      await capture(scene, output, startedAt);
    };
    try {
      await call.race(work());
    } catch (error) {
      await salvage(scene, output.evidence, error);
    } finally {
      subscriptions.dispose();
      if (request.include.includes('responsive')) await within(TIME.close, page.setViewport(viewport)).catch(ignore);
    }
  }

  async close(): Promise<void> {
    this.recorder.dispose();
    const expression = `window[Symbol.for('${PROBE_KEY}')]?.remove()`;
    await within(TIME.close, Promise.all(this.page.frames().map((frame) => frame.evaluate(expression).catch(ignore))));
    await within(TIME.close, this.tab.cdp.detach()).catch(ignore);
  }
}
