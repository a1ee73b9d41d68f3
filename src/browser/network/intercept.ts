import type { CDPSession, Protocol } from 'puppeteer-core';
import type { Guard } from '../../guard/guard.js';
import type { Settings } from '../../project/settings.js';
import { withLowerCaseNames } from '../../util/headers.js';
import { LOAD, TIME } from '../../util/limits.js';
import { goOnWithout, ifRefused, unattended } from '../../util/swallow.js';
import type { Answerer } from '../answer.js';
import type { MainFrame } from '../tab/main-frame.js';
import type { Subscriptions } from '../tab/subscriptions.js';
import type { Library, LibraryCache } from './library-cache.js';

type Paused = Protocol.Fetch.RequestPausedEvent;

/** What Chrome itself sends when its cache is off. */
const NO_CACHE = { pragma: 'no-cache', 'cache-control': 'no-cache' };

const bodyOf = ({ postDataEntries = [] }: Protocol.Network.Request) =>
  Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));

/** A script that asks to be checked before each use is not, for as long as a call may take. */
const lasting = (headers: Protocol.Fetch.HeaderEntry[]) =>
  headers.map(({ name, value }) => ({
    name,
    value: /^cache-control$/i.test(name) && value === 'no-cache' ? `max-age=${TIME.otherPages / 1000}` : value,
  }));

/** A preloaded script has moved to another origin, and Chrome's question about its copy follows it. Without us there would be none. */
const isPreflightOfOurCopy = ({ resourceType }: Paused, headers: Record<string, string>) =>
  resourceType === 'Script' && headers['access-control-request-headers'] === 'if-none-match';

const allowingCopy = ({ origin = '*' }: Record<string, string>) => [
  { name: 'access-control-allow-origin', value: origin },
  { name: 'access-control-allow-credentials', value: 'true' },
  { name: 'access-control-allow-headers', value: 'if-none-match' },
];

export interface Policy {
  /** Its tab loads many pages in one call, and then closes. */
  keepsScripts?: boolean;
  guard: Guard;
  standIns: Answerer;
  /** The only origin that gets `headers`. */
  origin: string;
  headers: Settings['headers'];
  libraries?: LibraryCache;
  /** The tab's cache is on for its scripts, so other requests must be told to pass it by. */
  cacheIsOn: boolean;
}

/** Decides every request, each redirect hop included. */
export class Interceptor {
  #blockedNavigation?: string;
  #holdsDocument = false;
  #heldBack = false;
  #posted?: string;
  #answersEmpty = false;
  readonly #skipped = new Set<string>();
  readonly #leftOrigin = new Set<string>();
  /** The requests that ask the server whether a kept library has changed. */
  readonly #revalidating = new Map<string, Library>();

  constructor(
    private readonly main: MainFrame,
    public policy: Policy,
    private readonly subscriptions: Subscriptions,
  ) {
    this.#listen(main.cdp);
  }

  /** Where the main frame last tried to go off the list. */
  get blockedNavigation(): string | undefined {
    return this.#blockedNavigation;
  }

  /** Keeps the present document, so that a page that keeps navigating can be read. */
  holdDocument(): void {
    this.#holdsDocument = true;
  }

  /** Lets the page navigate again, and forgets where it was stopped from going. */
  releaseDocument(): void {
    this.#holdsDocument = false;
    this.#heldBack = false;
    this.#blockedNavigation = this.#posted = undefined;
  }

  /** Whether the page tried to navigate while its document was held. */
  get heldBack(): boolean {
    return this.#heldBack;
  }

  /** Until the document is next released, keeps the page from posting to `url` again, as a reload would. */
  refuseRepost(url: string): void {
    this.#posted = url;
  }

  /** Fails these, and no others, at once from now on, as they stalled on an earlier try. */
  skip(urls: string[]): void {
    this.#skipped.clear();
    for (const url of urls) this.#skipped.add(url);
  }

  /** Answers everything with an empty page meanwhile, so that an origin's storage can be written with no request to it. */
  async withEmptyPages(work: () => Promise<void>): Promise<void> {
    this.#answersEmpty = true;
    await this.main.cdp.send('Network.setBypassServiceWorker', { bypass: true });
    await work();
    await this.main.cdp.send('Network.setBypassServiceWorker', { bypass: false });
    this.#answersEmpty = false;
  }

  get standIns(): Answerer {
    return this.policy.standIns;
  }

  adopt(cdp: CDPSession): void {
    this.#listen(cdp);
    void unattended(cdp.send('Fetch.enable', { handleAuthRequests: true }), ifRefused);
  }

  #listen(cdp: CDPSession): void {
    this.subscriptions.on(cdp, 'Fetch.requestPaused', (event) => {
      const { requestId } = event;
      const isAnswered = event.responseStatusCode !== undefined || event.responseErrorReason !== undefined;
      const deciding = isAnswered ? this.#revalidated(cdp, event) : this.#decide(cdp, event);
      // A request that is left paused would stall the page.
      const fail = (error: unknown) => {
        goOnWithout('answer to a request')(error);
        return cdp.send('Fetch.failRequest', { requestId, errorReason: 'Failed' });
      };
      void unattended(deciding.catch(fail), ifRefused);
    });
    // Declining shows the 401 itself, where Chrome would wait on a prompt.
    this.subscriptions.on(cdp, 'Fetch.authRequired', ({ requestId }) => {
      const authChallengeResponse = { response: 'CancelAuth' } as const;
      void unattended(cdp.send('Fetch.continueWithAuth', { requestId, authChallengeResponse }));
    });
  }

  async #decide(cdp: CDPSession, event: Paused): Promise<unknown> {
    const { requestId, request, resourceType, frameId } = event;
    const { url, method } = request;
    const fail = (errorReason: Protocol.Network.ErrorReason) =>
      cdp.send('Fetch.failRequest', { requestId, errorReason });
    if (this.#answersEmpty)
      return cdp.send('Fetch.fulfillRequest', {
        requestId,
        responseCode: 200,
        responseHeaders: [{ name: 'Content-Type', value: 'text/html' }],
        body: '',
      });

    const onList = this.policy.guard.allows(url);
    const isHeld = this.#holdsDocument || (method === 'POST' && url === this.#posted);
    if (resourceType === 'Document' && frameId === this.main.id && (!onList || isHeld)) {
      if (onList) this.#heldBack = true;
      else this.#blockedNavigation = url;
      // Unlike any other reason, this leaves the page in place instead of an error page.
      return fail('Aborted');
    }
    if (this.#skipped.has(url)) return fail('TimedOut');

    const headers = withLowerCaseNames(request.headers);
    const answer = await this.policy.standIns.answer({ url, method, headers, body: bodyOf(request) }, onList);
    if (answer) {
      const { status, headers: responseHeaders, body } = answer;
      // Chrome refuses a status that it has no phrase for.
      return cdp.send('Fetch.fulfillRequest', {
        requestId,
        responseCode: status,
        responsePhrase: 'Stand-in',
        responseHeaders,
        body: body.toString('base64'),
      });
    }
    if (!onList) return fail('BlockedByClient');
    if (isPreflightOfOurCopy(event, headers))
      return cdp.send('Fetch.fulfillRequest', { requestId, responseCode: 204, responseHeaders: allowingCopy(headers) });
    return this.#passOn(cdp, event, headers);
  }

  #passOn(cdp: CDPSession, event: Paused, headers: Record<string, string>): Promise<unknown> {
    const { requestId, request, resourceType } = event;
    const { libraries, cacheIsOn, keepsScripts } = this.policy;
    const chromeHasCopy = resourceType === 'Script' && 'if-none-match' in headers;
    // CORS headers must come from the server.
    const needsCors = 'origin' in headers && !request.url.startsWith(`${headers.origin}/`);
    const library = resourceType === 'Script' && !chromeHasCopy && !needsCors ? libraries?.get(request.url) : undefined;
    if (library) this.#revalidating.set(requestId, library);
    const added = {
      ...(cacheIsOn && !chromeHasCopy && request.method === 'GET' && NO_CACHE),
      ...this.#ownHeaders(event),
      ...(library && { 'if-none-match': library.etag }),
    };
    // Chrome keeps the referrer apart. Given as a header, it would follow a redirect to any origin whole.
    const all = Object.entries({ ...headers, ...added }).filter(([name]) => name !== 'referer' || name in added);
    return cdp.send('Fetch.continueRequest', {
      requestId,
      interceptResponse: library !== undefined || (keepsScripts && resourceType === 'Script'),
      headers: Object.keys(added).length ? all.map(([name, value]) => ({ name, value })) : undefined,
    });
  }

  #revalidated(cdp: CDPSession, { requestId, responseStatusCode, responseHeaders = [] }: Paused): Promise<unknown> {
    const { keepsScripts } = this.policy;
    const library = this.#revalidating.get(requestId);
    this.#revalidating.delete(requestId);
    if (library && responseStatusCode === 304) {
      const { headers, body } = library;
      return cdp.send('Fetch.fulfillRequest', {
        requestId,
        responseCode: 200,
        responseHeaders: keepsScripts ? lasting(headers) : headers,
        body,
      });
    }
    return keepsScripts && responseStatusCode === 200
      ? cdp.send('Fetch.continueResponse', { requestId, responseCode: 200, responseHeaders: lasting(responseHeaders) })
      : cdp.send('Fetch.continueRequest', { requestId });
  }

  /** Chrome applies an override to one hop only. A chain that has left the origin never gets it again. */
  #ownHeaders({ request, networkId, requestId }: Paused): Record<string, string> | undefined {
    const { headers, origin } = this.policy;
    if (!headers.length) return undefined;
    const chain = networkId ?? requestId;
    const elsewhere = new URL(request.url).origin !== origin;
    if (elsewhere && this.#leftOrigin.size < 10 * LOAD.requests) this.#leftOrigin.add(chain);
    if (elsewhere || this.#leftOrigin.has(chain)) return undefined;
    return Object.fromEntries(headers.map(({ name, value }) => [name.toLowerCase(), value]));
  }
}
