import type { Protocol } from 'puppeteer-core';
import type { Tab } from '../../browser/tab/tab.js';
import type { Picture } from '../../gather/picture/picture.js';
import { BUDGET } from '../../util/limits.js';
import { ifRefused, unattended } from '../../util/swallow.js';

const START_OF_SCAN = Buffer.from([0xff, 0xda]);

/** A screenshot differs from a frame of the same pixels by the colour profile in its header. */
function hasSamePixels(frame: string, screenshot: string): boolean {
  const bytes = Buffer.from(frame, 'base64');
  const scan = bytes.subarray(Math.max(0, bytes.indexOf(START_OF_SCAN)));
  return Buffer.from(screenshot, 'base64').subarray(-scan.length).equals(scan);
}

/**
 * A look's picture, for as long as the page goes on showing just that. Chrome sends a frame when a screencast starts and
 * at each paint. The first that differs ends the screencast, so a moving page costs one frame.
 */
export class LastFrame {
  #isShown = false;
  #stopped = false;

  constructor(
    private readonly tab: Tab,
    private readonly taken: Picture,
  ) {
    tab.cdp.on('Page.screencastFrame', this.#heard);
    const starting = tab.cdp.send('Page.startScreencast', { format: 'jpeg', quality: BUDGET.imageQuality });
    void unattended(starting, ifRefused);
  }

  get picture(): Picture | undefined {
    return this.#isShown ? this.taken : undefined;
  }

  stop(): void {
    if (this.#stopped) return;
    this.#stopped = true;
    this.#isShown = false;
    this.tab.cdp.off('Page.screencastFrame', this.#heard);
    void unattended(this.tab.cdp.send('Page.stopScreencast'), ifRefused);
  }

  readonly #heard = ({ data, sessionId }: Protocol.Page.ScreencastFrameEvent): void => {
    if (!hasSamePixels(data, this.taken.data)) return this.stop();
    this.#isShown = true;
    void unattended(this.tab.cdp.send('Page.screencastFrameAck', { sessionId }), ifRefused);
  };
}
