import type { Call } from '../../util/call.js';
import { BUDGET } from '../../util/limits.js';
import type { Tab } from '../tab/tab.js';
import { responseBody } from './bodies.js';
import type { Message } from './console.js';
import type { Exchange, FailedRequest, RecordedFailure } from './exchange.js';
import type { NetworkCollector, Tracked } from './network.js';

/** What the page has logged, thrown and asked for, with places as they were served. */
export interface Diagnostics {
  readonly counts: Record<'consoleErrors' | 'consoleWarnings' | 'uncaughtPageErrors' | 'failedRequests', number>;
  readonly messages: readonly Readonly<Message>[];
  readonly exceptions: readonly (readonly [text: string, count: number])[];
  /** Those that the guard stopped come last. */
  readonly failures: readonly FailedRequest[];
  readonly exchanges: readonly Readonly<Exchange>[];
  readonly readAt: number;
  /** False when the page had more distinct problems than are recorded. */
  readonly complete: boolean;
}

const hasTellingBody = ({ type, status }: Tracked) => status >= 400 && (type === 'Fetch' || type === 'XHR');

function noticeNetwork(call: Call, network: NetworkCollector): void {
  const failures = [...network.failures.values()];
  const visible = failures.filter(({ blocked, type }) => blocked && /^(Script|Stylesheet|Font)$/.test(type));
  if (!visible.length && failures.some(({ blocked, type }) => blocked && /^(Fetch|XHR)$/.test(type)))
    call.aside('An API call off the allowlist was blocked. Stand in with mocks (interact_localhost_ui) or --har FILE.');
  if (network.untrustedCertificate)
    call.aside(
      "An HTTPS certificate is not trusted (self-signed, expired or for another name). It was accepted; a person's browser would warn.",
    );
  if (network.document?.failure?.includes('TOO_MANY_REDIRECTS'))
    call.aside('The URL redirects in a loop, so no page loaded. include "network" shows the hops.');
}

/** A copy of what the collectors hold now. */
export async function readDiagnostics(
  { recorder: { console, network, since } }: Tab,
  call: Call,
): Promise<Diagnostics> {
  await network.findFallbacks();
  const { error, warning, uncaught } = console.totals;
  noticeNetwork(call, network);
  const failures = [...network.failures.values()].sort((a, b) => Number(a.blocked) - Number(b.blocked));
  const describe = async (exchange: Tracked, at: number): Promise<RecordedFailure> => {
    const { url, method, failure = '', status } = exchange;
    const body = at < BUDGET.failedRequests && hasTellingBody(exchange) ? await responseBody(exchange) : undefined;
    return {
      url,
      method,
      failure,
      status: status >= 400 ? status : undefined,
      body,
      isBlockedPicture: exchange.blocked && exchange.type === 'Image',
    };
  };
  return {
    counts: {
      consoleErrors: error,
      consoleWarnings: warning,
      uncaughtPageErrors: uncaught,
      failedRequests: network.failureCount,
    },
    messages: [...console.messages.values()].map((message) => ({ ...message })),
    exceptions: [...console.exceptions],
    exchanges: network.exchanges.filter(({ end = Infinity }) => end > since).map((exchange) => ({ ...exchange })),
    readAt: performance.now(),
    complete: !console.overflowed && !network.overflowed,
    failures: await Promise.all(failures.map(describe)),
  };
}
