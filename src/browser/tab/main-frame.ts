import { setMaxListeners } from 'node:events';
import type { CDPSession, Protocol } from 'puppeteer-core';
import { Interrupted } from '../../util/errors.js';
import { TIME } from '../../util/limits.js';
import { ifGone } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import { enableEvents } from '../record/recorder.js';
import { probeScript } from './page-scripts.js';
import { Subscriptions } from './subscriptions.js';
import { World } from './world.js';

/** Which document a tab holds now, and our scripts in it. */
export class MainFrame {
  #id = '';
  #url = '';
  #unreachable = false;
  #posted = false;
  #loading = false;
  #loadedAt = 0;
  #navigations = 0;
  #crashed = false;
  #document = new AbortController();
  #worlds = new Map<string, Promise<World>>();

  private constructor(
    readonly cdp: CDPSession,
    /** Set for a window that a page opened, which may close without anything being wrong. */
    private readonly windowId?: string,
  ) {
    this.#id = windowId ?? '';
    this.interrupt();
    let lastPost: string | undefined;
    cdp.on('Network.requestWillBeSent', ({ type, frameId, loaderId, request }) => {
      if (type === 'Document' && frameId === this.#id) lastPost = request.method === 'POST' ? loaderId : undefined;
    });
    cdp.on('Page.frameNavigated', ({ frame }) => {
      this.#worlds.delete(frame.id);
      if (frame.parentId) return;
      this.#id = frame.id;
      this.#posted = frame.loaderId === lastPost;
      this.#unreachable = frame.unreachableUrl !== undefined;
      this.#url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? '');
      this.#navigations++;
      this.interrupt();
    });
    cdp.on('Page.frameDetached', ({ frameId }) => this.#worlds.delete(frameId));
    cdp.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (frameId === this.#id) this.#url = url;
    });
    cdp.on('Page.frameStartedLoading', ({ frameId }) => (this.#loading ||= frameId === this.#id));
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => {
      if (frameId !== this.#id) return;
      this.#loading = false;
      this.#loadedAt = performance.now();
    });
    cdp.on('Inspector.targetCrashed', () => (this.#crashed = true));
  }

  /** `ready` resolves once events flow. Listeners that are added before then miss none. */
  static watch(cdp: CDPSession, isNew: boolean, windowId?: string): { main: MainFrame; ready: Promise<void> } {
    const main = new MainFrame(cdp, windowId);
    const ready = Promise.all([
      cdp.send('Page.getFrameTree'),
      cdp.send('Page.enable'),
      cdp.send('Inspector.enable'),
      // For the watchdog: this cannot be turned on once a script is stuck.
      cdp.send('Performance.enable'),
      ...enableEvents(cdp),
      cdp.send('Page.addScriptToEvaluateOnNewDocument', {
        source: probeScript(isNew),
        runImmediately: !isNew || !!windowId,
      }),
    ]).then(([{ frameTree }]) => {
      main.#id = frameTree.frame.id;
      main.#url ||= frameTree.frame.url;
    });
    return { main, ready };
  }

  get id(): string {
    return this.#id;
  }

  get url(): string {
    return this.#url;
  }

  /** The browser's error page is showing in place of `url`. */
  get unreachable(): boolean {
    return this.#unreachable;
  }

  /** The document is the answer to a POST, which a reload would send again. */
  get posted(): boolean {
    return this.#posted;
  }

  get loading(): boolean {
    return this.#loading;
  }

  get loadedAt(): number {
    return this.#loadedAt;
  }

  get navigations(): number {
    return this.#navigations;
  }

  get dead(): boolean {
    return this.#crashed || (this.cdp.detached && !this.windowId);
  }

  /** Aborts when this document goes. */
  get signal(): AbortSignal {
    return this.#document.signal;
  }

  /** Resolves once the document has begun to arrive. */
  async navigate(url: string): Promise<Protocol.Page.NavigateResponse> {
    this.#loading = true;
    const result = await this.cdp.send('Page.navigate', { url });
    // A move within the document, or one that was refused, loads nothing.
    if (!result.loaderId || result.errorText === 'net::ERR_ABORTED') this.#loading = false;
    return result;
  }

  /** Whether the renderer lives. The news of its death comes some time after the death itself. */
  async answers(): Promise<boolean> {
    if (this.dead) return false;
    const subscriptions = new Subscriptions();
    const died = new Promise((resolve) => subscriptions.on(this.cdp, 'Inspector.targetCrashed', resolve));
    const answered = this.cdp.send('Runtime.evaluate', { expression: '0' }).catch(ifGone);
    const heard = await within(TIME.target, Promise.race([answered, died])).finally(() => subscriptions.dispose());
    return heard !== undefined && !this.dead;
  }

  interrupt(): void {
    this.#document.abort(new Interrupted('The page changed while it was being read'));
    this.#document = new AbortController();
    setMaxListeners(0, this.#document.signal);
    this.#worlds.clear();
  }

  /** Our script lets go of the elements that it held. It stays, with its compiled code and its stand-ins for blocked assets. */
  forgetElements(): void {
    for (const [id, world] of this.#worlds)
      world
        .then((kept) => kept.call('tab.forgetElements', []))
        .catch(() => this.#worlds.get(id) === world && this.#worlds.delete(id));
  }

  world(frameId = this.#id): Promise<World> {
    const world = this.#worlds.get(frameId) ?? World.create(this.cdp, frameId, this.signal);
    this.#worlds.set(frameId, world);
    return world;
  }
}
