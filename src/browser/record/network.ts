import type { CDPSession, Protocol } from 'puppeteer-core';
import { withLowerCaseNames } from '../../util/headers.js';
import { BUDGET, LOAD } from '../../util/limits.js';
import { unattended } from '../../util/swallow.js';
import type { Subscriptions } from '../tab/subscriptions.js';
import { bodyReader, firstBytesOf, sentBody } from './bodies.js';
import { type Exchange, isSecondAnswer } from './exchange.js';
import { hasDevProtocol, isDevGreeting, rememberSocket, socketsOf, withFrame } from './sockets.js';
import { framesIn } from './stack.js';
import { Traffic } from './traffic.js';

export type Tracked = Exchange & { id: string; cdp: CDPSession; loaderId?: string; frameId?: string; hasBody?: true };

const BLOCKED = 'blocked: not on the local allowlist';
const SWITCHED_PROTOCOLS = 101;
const CORS_REASONS: Record<string, string> = {
  MissingAllowOriginHeader: 'the response has no Access-Control-Allow-Origin header',
  AllowOriginMismatch: 'Access-Control-Allow-Origin names another origin',
  WildcardOriginNotAllowed: 'Access-Control-Allow-Origin may not be * when credentials are sent',
  InvalidAllowCredentials: 'Access-Control-Allow-Credentials is not true',
  InvalidStatus: 'the status was not 2xx',
  MethodDisallowedByPreflightResponse: 'Access-Control-Allow-Methods leaves the method out',
  HeaderDisallowedByPreflightResponse: 'Access-Control-Allow-Headers leaves a header out',
};

const keyOf = ({ method, url }: Exchange, failure: string) => `${method} ${url} ${failure}`;

function describeFailure({ errorText, corsErrorStatus, blockedReason }: Protocol.Network.LoadingFailedEvent): string {
  if (!corsErrorStatus) return blockedReason ? `refused by the browser (${blockedReason})` : errorText;
  const { corsError, failedParameter } = corsErrorStatus;
  const code = corsError.replace(/^Preflight/, '');
  const reason = `${code === corsError ? '' : 'in the preflight, '}${CORS_REASONS[code] ?? code}`;
  return `${errorText}, CORS: ${reason}${failedParameter ? ` (${failedParameter})` : ''}`;
}

/** Every request and socket of a page, its frames and its workers. */
export class NetworkCollector {
  readonly traffic = new Traffic();
  readonly exchanges: Tracked[] = [];
  /** One of each distinct failure. */
  readonly failures = new Map<string, Tracked>();
  /** The file names of the first downloads. */
  readonly downloads: string[] = [];
  /** Chrome forgets bodies when the page navigates, so a call that wants them has them read as they come. */
  keepsBodies = false;
  failureCount = 0;
  untrustedCertificate = false;
  /** The main frame's latest request for a document. */
  document?: Tracked;

  readonly #open = new Map<string, Tracked>();
  readonly #gotHtml: Tracked[] = [];
  #bodiesKept = 0;

  constructor(
    private readonly allows: (url: string) => boolean,
    private readonly isMainFrame: (frameId?: string) => boolean,
    /** Whether a mock keeps its answer back for longer than a look waits. */
    private readonly isHeld: (exchange: Exchange) => boolean = () => false,
    private readonly onRequest?: (exchange: Tracked) => void,
  ) {}

  /** Whether distinct failures came that there was no room for. */
  get overflowed(): boolean {
    return this.failures.size >= 2 * LOAD.consoleGroups;
  }

  listen(cdp: CDPSession, subscriptions: Subscriptions, isWorker: boolean): void {
    const on = subscriptions.on.bind(subscriptions);
    const update = (id: string, change: (exchange: Tracked) => void) => {
      const exchange = this.#open.get(id);
      if (exchange) change(exchange);
    };
    const start = (id: string, url: string, method: string, type: string, more: Partial<Tracked> = {}) => {
      const exchange: Tracked = {
        id,
        cdp,
        url: url.slice(0, LOAD.rawText),
        method,
        type,
        status: 0,
        bytes: 0,
        start: performance.now(),
        ...more,
      };
      if (this.exchanges.length < LOAD.requests) this.exchanges.push(exchange);
      if (this.#open.size < LOAD.requests) this.#open.set(id, exchange);
      return exchange;
    };

    on(
      cdp,
      'Network.requestWillBeSent',
      ({ requestId, request, type = 'Other', redirectResponse, loaderId, frameId, initiator }) => {
        update(requestId, (hop) => this.#end(Object.assign(hop, { status: redirectResponse?.status ?? 0 })));
        const isAutomaticIcon = type === 'Other' && initiator.type === 'other' && request.url.endsWith('/favicon.ico');
        if (isAutomaticIcon || /^(data|blob|chrome[\w-]*):/.test(request.url)) return;
        const exchange = start(requestId, request.url, request.method, type, { loaderId, frameId });
        if (type === 'Document' && this.isMainFrame(frameId)) this.document = exchange;
        if (!isWorker) this.onRequest?.(exchange);
        if (type === 'Fetch' || type === 'XHR')
          Object.assign(exchange, { readBodies: bodyReader(exchange, request), sentBy: framesIn(initiator.stack) });
        if (this.isHeld(exchange)) return this.traffic.held(exchange);
        // A worker's script is asked for by the page but finishes on the worker's session, which we may not have.
        this.traffic.started(exchange, sentBody(request), !isWorker && !loaderId);
      },
    );
    on(cdp, 'Network.responseReceived', ({ requestId, response }) =>
      update(requestId, (exchange) => {
        const { status, mimeType: mime, fromServiceWorker } = response;
        Object.assign(exchange, { cdp, status, mime, fromServiceWorker });
        if (/^(Document|Script|Stylesheet)$/.test(exchange.type))
          exchange.headers = withLowerCaseNames(response.headers);
        if (response.timing) exchange.serverMs = response.timing.receiveHeadersEnd - response.timing.sendEnd;
        this.untrustedCertificate ||=
          response.securityDetails !== undefined && response.securityState.startsWith('insecure');
        const isCounted = () => (isWorker || fromServiceWorker) && isSecondAnswer(exchange, this.exchanges);
        if (status >= 400 && !isCounted()) this.#fail(exchange, `HTTP ${status}`);
        const wantedFile = /^(Image|Script|Stylesheet|Font|Media)$/.test(exchange.type);
        if (wantedFile && status === 200 && mime === 'text/html' && this.#gotHtml.length < LOAD.keptBodies)
          this.#gotHtml.push(exchange);
        this.traffic.answered(exchange);
      }),
    );
    on(cdp, 'Network.dataReceived', ({ requestId, dataLength }) =>
      update(requestId, (exchange) => {
        if (dataLength) exchange.hasBody = true;
        this.traffic.received(exchange);
      }),
    );
    on(cdp, 'Network.eventSourceMessageReceived', ({ requestId }) =>
      update(requestId, (exchange) => this.traffic.ended(exchange)),
    );
    on(cdp, 'Network.loadingFinished', ({ requestId, encodedDataLength }) =>
      update(requestId, (exchange) => {
        this.#end(Object.assign(exchange, { bytes: encodedDataLength }));
        if (this.keepsBodies && exchange.readBodies && this.#bodiesKept++ < LOAD.keptBodies)
          void unattended(exchange.readBodies());
      }),
    );
    on(cdp, 'Network.loadingFailed', (event) =>
      update(event.requestId, (exchange) => {
        const byBrowser = event.blockedReason && event.blockedReason !== 'inspector';
        const byPage = event.canceled && exchange.type !== 'Document';
        if (!exchange.status && !byBrowser && !byPage && !this.allows(exchange.url)) this.#fail(exchange, BLOCKED);
        // Chrome also cancels a script or a stylesheet whose answer is of the wrong type; that is logged.
        else if (!event.canceled && event.errorText !== 'net::ERR_ABORTED')
          this.#fail(exchange, describeFailure(event));
        this.#end(exchange, event.canceled);
      }),
    );

    on(cdp, 'Network.webSocketCreated', ({ requestId, url }) => {
      const socket = start(requestId, url, 'GET', 'WebSocket', rememberSocket(cdp, requestId, url));
      if (this.allows(url)) this.traffic.started(socket, undefined, true);
      else this.#fail(socket, BLOCKED);
    });
    on(cdp, 'Network.webSocketHandshakeResponseReceived', ({ requestId, response }) =>
      update(requestId, (socket) => this.traffic.answered(Object.assign(socket, { status: response.status }))),
    );
    const markAsDevServers = (id: string) => {
      for (const socket of [socketsOf(cdp).get(id), this.#open.get(id)]) if (socket) socket.isDevServers = true;
    };
    on(cdp, 'Network.webSocketWillSendHandshakeRequest', ({ requestId, request }) => {
      if (hasDevProtocol(request.headers)) markAsDevServers(requestId);
    });
    const addFrame = (
      direction: 'sent' | 'received',
      { requestId, response }: Protocol.Network.WebSocketFrameSentEvent,
    ) => {
      // A socket that was opened before this recording gets its row with its next frame.
      const earlier =
        this.#open.has(requestId) || this.exchanges.length >= LOAD.requests ? undefined : socketsOf(cdp).get(requestId);
      if (earlier) start(requestId, earlier.url, 'GET', 'WebSocket', { ...earlier, status: SWITCHED_PROTOCOLS });
      update(requestId, (socket) => {
        if (!socket.isDevServers && socketsOf(cdp).has(requestId))
          socket.frames = withFrame(socket.frames, direction, response);
      });
    };
    on(cdp, 'Network.webSocketFrameSent', (event) => addFrame('sent', event));
    on(cdp, 'Network.webSocketFrameReceived', (event) => {
      if (isDevGreeting(event.response)) markAsDevServers(event.requestId);
      addFrame('received', event);
      update(event.requestId, (socket) => this.traffic.ended(socket));
    });
    on(cdp, 'Network.webSocketFrameError', ({ requestId, errorMessage }) =>
      update(
        requestId,
        (socket) => errorMessage.includes('closed before') || this.#fail(socket, errorMessage || 'WebSocket failed'),
      ),
    );
    on(cdp, 'Network.webSocketClosed', ({ requestId }) => {
      socketsOf(cdp).delete(requestId);
      update(requestId, (socket) => this.#end(socket));
    });
    on(cdp, 'Page.downloadWillBegin', ({ suggestedFilename }) => {
      if (this.downloads.length < BUDGET.downloads) this.downloads.push(suggestedFilename);
    });
    on(
      cdp,
      'Network.webTransportCreated',
      ({ transportId, url }) =>
        this.allows(url) || this.#fail(start(transportId, url, 'CONNECT', 'WebTransport'), BLOCKED),
    );
    on(
      cdp,
      'Page.windowOpen',
      ({ url }) => !/^https?:/.test(url) || this.allows(url) || this.#fail(start(url, url, 'GET', 'Popup'), BLOCKED),
    );

    // Chrome says nothing more of the requests of a document that has gone.
    on(
      cdp,
      'Page.frameNavigated',
      ({ frame }) =>
        frame.parentId ?? this.drop((exchange) => exchange.loaderId !== frame.loaderId && exchange !== this.document),
    );
    on(cdp, 'Page.frameDetached', ({ frameId }) => this.drop((exchange) => exchange.frameId === frameId));
  }

  drop(isGone: (exchange: Tracked) => boolean): void {
    for (const exchange of this.#open.values()) if (isGone(exchange)) this.#end(exchange);
  }

  /** A dev server answers any path with the app's page, so a missing file gets a 200. The body tells that from a wrong type. */
  async findFallbacks(): Promise<void> {
    // An empty answer to a picture is a counter's.
    const suspects = this.#gotHtml.splice(0).filter(({ type, hasBody }) => hasBody ?? type !== 'Image');
    await Promise.all(
      suspects.map(async (exchange) => {
        // Chrome keeps no body of a picture that it could not decode.
        const body = await firstBytesOf(exchange);
        if (body === undefined || /^\s*<(!doctype html|html|head|body|script|meta|!--)/i.test(body))
          this.#fail(
            exchange,
            `HTTP ${exchange.status}, but an HTML page in place of the ${exchange.type.toLowerCase()}`,
          );
      }),
    );
  }

  /** Lists a request that we gave up waiting for. */
  abandon(exchange: Exchange): void {
    const tracked = [...this.#open.values()].find((open) => open === exchange);
    if (!tracked) return;
    this.#fail(tracked, `stalled: unfinished after ${Math.round((performance.now() - tracked.start) / 1000)} s`);
    this.#end(tracked);
  }

  #end(exchange: Tracked, cancelled = false): void {
    exchange.end = performance.now();
    this.#open.delete(exchange.id);
    this.traffic.ended(exchange, cancelled);
  }

  #fail(exchange: Tracked, failure: string): void {
    // The request that a failed preflight stops is reported, with the reason.
    if (exchange.failure || exchange.type === 'Preflight') return;
    exchange.failure = failure;
    exchange.blocked = failure === BLOCKED;
    this.failureCount++;
    const key = keyOf(exchange, failure);
    // Blocked requests get half the room, so that they never crowd out real failures.
    if (!this.failures.has(key) && this.failures.size < LOAD.consoleGroups * (exchange.blocked ? 1 : 2))
      this.failures.set(key, exchange);
  }
}
