import type { Subscriptions } from '../../browser/tab/subscriptions.js';
import type { Tab } from '../../browser/tab/tab.js';
import { withLowerCaseNames } from '../../util/headers.js';
import { type DevServer, type HotMessage, readMessage, toolOf } from './hot-messages.js';

/** A dev server names itself within so many frames. */
const GREETING_FRAMES = 10;

interface Socket {
  url: string;
  protocol: string;
  frames: number;
  tool?: DevServer;
}

/** Follows a dev server's hot updates, by listening to its socket in the page. Times are by `Date.now()`. */
export class Hot {
  /** When the build began that the page last heard the end of. It has every edit that the server knew of by then. */
  builtFrom = 0;
  /** When the server last sent new code or an error. */
  updatedAt = 0;
  failedAt = 0;
  /** When Vite's client last logged that it had applied an update, or had failed to. */
  appliedAt = 0;
  /** Since when a build has been under way, or 0. */
  buildingSince = 0;
  /** Since when the page has known of a webpack build that it has not asked for, or 0. */
  behindSince = 0;
  /** When the socket closed under the present document, or 0. */
  lostAt = 0;
  /** Next on webpack drops a page's client modules in a failed build, and later updates of them no longer run. */
  isAdrift = false;
  readonly #sockets = new Map<string, Socket>();
  #hash?: string;
  #isAngular = false;
  #hasFailed = false;

  /** `onNewCode` is told before the page runs it. */
  constructor(
    tab: Tab,
    subscriptions: Subscriptions,
    private readonly onNewCode: () => void,
  ) {
    const { cdp } = tab;
    subscriptions.on(cdp, 'Network.webSocketCreated', ({ requestId, url }) =>
      this.#sockets.set(requestId, { url, protocol: '', frames: 0 }),
    );
    subscriptions.on(cdp, 'Network.webSocketHandshakeResponseReceived', ({ requestId, response }) => {
      const socket = this.#sockets.get(requestId);
      if (socket) socket.protocol = withLowerCaseNames(response.headers)['sec-websocket-protocol'] ?? '';
    });
    subscriptions.on(cdp, 'Network.webSocketFrameReceived', ({ requestId, response: { opcode, payloadData } }) => {
      const socket = this.#sockets.get(requestId);
      if (!socket || opcode !== 1) return;
      if (!socket.tool && socket.frames++ < GREETING_FRAMES)
        socket.tool = toolOf(socket.url, socket.protocol, payloadData);
      const message = socket.tool && readMessage(socket.tool, payloadData);
      if (socket.tool) this.lostAt = 0;
      if (message) this.#heard(message);
    });
    subscriptions.on(cdp, 'Network.webSocketClosed', ({ requestId }) => {
      const wasOurs = this.#sockets.get(requestId)?.tool;
      this.#sockets.delete(requestId);
      if (wasOurs && !this.tool) Object.assign(this, { lostAt: Date.now(), buildingSince: 0, behindSince: 0 });
    });
    subscriptions.on(cdp, 'Network.requestWillBeSent', ({ type, request, frameId }) => {
      if (type === 'Document' || request.url.includes('hot-update')) this.behindSince = 0;
      if (type === 'Document') this.#isAngular &&= frameId !== tab.main.id;
      this.#isAngular ||= request.url.includes('/@ng/component?');
    });
    subscriptions.on(cdp, 'Runtime.consoleAPICalled', ({ args: [first] }) => {
      if (String(first?.value).startsWith('[vite]')) this.appliedAt = Date.now();
    });
    subscriptions.on(cdp, 'Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.#sockets.clear();
      this.#hash = undefined;
      this.isAdrift = this.#hasFailed = false;
      this.lostAt = this.buildingSince = this.behindSince = 0;
    });
  }

  /** The dev server that the page is connected to now. */
  get tool(): DevServer | undefined {
    const tool = [...this.#sockets.values()].find((socket) => socket.tool)?.tool;
    return tool === 'vite' && this.#isAngular ? 'angular' : tool;
  }

  #heard({ meaning, hash }: HotMessage): void {
    const now = Date.now();
    if (meaning === 'building') return void (this.buildingSince ||= now);
    const isNewBuild = hash !== undefined && this.#hash !== undefined && hash !== this.#hash;
    this.#hash = hash ?? this.#hash;
    this.#hasFailed ||= meaning === 'failed';
    this.isAdrift ||= this.#hasFailed && hash !== undefined && this.tool === 'next';
    const isNews = isNewBuild || meaning !== 'unchanged';
    if (this.buildingSince || isNews) this.builtFrom = Math.max(this.builtFrom, this.buildingSince || now);
    if (meaning === 'unchanged' || meaning === 'failed') this.buildingSince = 0;
    if (isNews) this.updatedAt = now;
    if (isNewBuild) this.behindSince ||= now;
    if (meaning === 'failed') Object.assign(this, { failedAt: now, behindSince: 0 });
    if (isNewBuild || meaning === 'updated') this.onNewCode();
  }
}
