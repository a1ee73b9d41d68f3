import type { Frame } from './stack.js';

/** The start of what was sent and of what came back, where they are text. */
export interface Bodies {
  requestBody?: string;
  body?: string;
}

/** One request and what came of it. Times are `performance.now()` readings. */
export interface Exchange {
  url: string;
  method: string;
  /** Chrome's resource type, such as `Script` or `Fetch`. */
  type: string;
  status: number;
  bytes: number;
  start: number;
  end?: number;
  /** From sending the request to the response's headers. */
  serverMs?: number;
  mime?: string;
  /** The response's headers, with lower-case names, for a document, a script or a stylesheet. */
  headers?: Record<string, string>;
  fromServiceWorker?: boolean;
  failure?: string;
  blocked?: boolean;
  /** For fetch and XHR: the code that sent it, innermost first. */
  sentBy?: Frame[];
  /** For fetch and XHR. */
  readBodies?: () => Promise<Bodies>;
  /** A socket's last frames. */
  frames?: readonly string[];
  /** It is the socket by which a dev server sends its updates. */
  isDevServers?: boolean;
}

/**
 * A request that a service worker passes on is answered twice, in the worker and in the page, and either may be heard
 * first. Whether `exchange` is the second of such a pair.
 */
export function isSecondAnswer(exchange: Exchange, all: readonly Exchange[]): boolean {
  const { method, url, status, fromServiceWorker } = exchange;
  const alike = all.filter((at) => at !== exchange && at.url === url && at.method === method && at.status === status);
  const onItsSide = alike.filter((at) => !at.fromServiceWorker === !fromServiceWorker).length;
  return onItsSide < alike.length - onItsSide;
}

export interface FailedRequest {
  url: string;
  method: string;
  failure: string;
  status?: number;
  body?: string;
}

export interface RecordedFailure extends FailedRequest {
  isBlockedPicture?: boolean;
}
