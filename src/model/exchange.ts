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
  mapUrl?: string;
  failure?: string;
  blocked?: boolean;
}
