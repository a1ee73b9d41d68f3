import { setMaxListeners } from 'node:events';
import type { CDPSession, Page } from 'puppeteer-core';
import { LOAD } from '../model/limits.js';
import type { Viewport } from '../model/request.js';
import { probeScript } from './page-scripts.js';
import { World } from './world.js';

export interface TabHost {
  /** Puppeteer's page. Ours is made only for the calls that need its selectors or its keyboard. */
  page(): Promise<Page>;
  resize(viewport: Viewport): Promise<unknown>;
  /** Of the whole context, whatever their host and path. */
  cookies(): Promise<{ value: string; httpOnly?: boolean }[]>;
  /** The viewport as base64 JPEG. It must be taken on the session that emulates, or the pixel ratio resets. */
  screenshot(quality: number): Promise<string>;
}

/** The document that was being read is gone, or its scripts were stopped. */
export class Interrupted extends Error {}

/** One page, and which document it holds now. */
export class Tab {
  frameId = '';
  url = '';
  /** The browser's error page is showing in place of `url`. */
  unreachable = false;
  loading = false;
  loadedAt = 0;
  navigations = 0;
  crashed = false;
  #document = new AbortController();
  #worlds = new Map<string, Promise<World>>();

  constructor(
    readonly cdp: CDPSession,
    readonly host: TabHost,
    /** False for a caller's page, which must be left as it was found. */
    readonly owned: boolean,
  ) {
    this.interrupt();
    cdp.on('Page.frameNavigated', ({ frame }) => {
      this.#worlds.delete(frame.id);
      if (frame.parentId) return;
      this.frameId = frame.id;
      this.unreachable = frame.unreachableUrl !== undefined;
      this.url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? '');
      this.navigations++;
      this.interrupt();
    });
    cdp.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (frameId === this.frameId) this.url = url;
    });
    cdp.on('Page.frameStartedLoading', ({ frameId }) => (this.loading ||= frameId === this.frameId));
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => {
      if (frameId !== this.frameId) return;
      this.loading = false;
      this.loadedAt = performance.now();
    });
    cdp.on('Inspector.targetCrashed', () => (this.crashed = true));
  }

  /** Aborts when this document goes. */
  get signal(): AbortSignal {
    return this.#document.signal;
  }

  async enable(): Promise<void> {
    const { cdp } = this;
    const [{ frameTree }] = await Promise.all([
      cdp.send('Page.getFrameTree'),
      cdp.send('Page.enable'),
      cdp.send('Inspector.enable'),
      ...enableEvents(cdp),
      cdp.send('Page.addScriptToEvaluateOnNewDocument', {
        source: probeScript(this.owned),
        runImmediately: !this.owned,
      }),
    ]);
    this.frameId = frameTree.frame.id;
    this.url ||= frameTree.frame.url;
  }

  interrupt(): void {
    this.#document.abort(new Interrupted('The page changed while it was being read'));
    this.#document = new AbortController();
    setMaxListeners(0, this.#document.signal);
    this.#worlds = new Map();
  }

  world(frameId = this.frameId): Promise<World> {
    const world = this.#worlds.get(frameId) ?? World.create(this.cdp, frameId, this.signal);
    this.#worlds.set(frameId, world);
    return world;
  }
}

/** What the collectors need from a page, a frame or a worker. */
export function enableEvents(cdp: CDPSession): Promise<unknown>[] {
  return [
    cdp.send('Runtime.enable'),
    // React logs its warnings under a task that starts at the element in question.
    cdp.send('Runtime.setAsyncCallStackDepth', { maxDepth: 1 }),
    cdp.send('Log.enable'),
    cdp.send('Network.enable', {
      maxResourceBufferSize: LOAD.sourceBytes,
      maxTotalBufferSize: 5 * LOAD.sourceBytes,
      maxPostDataSize: 2000,
    }),
    cdp.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }),
  ];
}
