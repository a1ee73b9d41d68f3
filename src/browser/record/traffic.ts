import { LOAD, TIME } from '../../util/limits.js';
import type { Exchange } from './exchange.js';

const NEVER_AWAITED = /^(Ping|CSPViolationReport|Prefetch|Manifest|Preflight)$/;
/** Rounds after which a path counts as polled, whatever its query says. */
const POLL_ROUNDS = 5;
const MAX_KEY = 1000;

interface Flight {
  keys: [request: string, path: string];
  isPoll: boolean;
  /** Worth waiting for until the horizon, but not beyond. */
  soft: boolean;
  until: number;
}

/** Which requests could still change the page. */
export class Traffic {
  /** When a request that is not a poll last made progress. */
  lastProgress = 0;
  readonly #flights = new Map<Exchange, Flight>();
  readonly #held = new Set<Exchange>();
  readonly #rounds = new Map<string, number>();

  /** After a step, asking again for the same thing is a refresh rather than a poll. */
  restart(): void {
    this.#rounds.clear();
  }

  started(exchange: Exchange, body: string | undefined, soft: boolean): void {
    if (NEVER_AWAITED.test(exchange.type) || this.#flights.size >= LOAD.requests) return;
    const { method, url } = exchange;
    const request = `${method} ${url} ${body ?? ''}`.slice(0, MAX_KEY).replace(/\d{10,}/g, '');
    // A poll may count its rounds in its query or its body. Other words in a body, as in GraphQL, ask for something else.
    const path = `at ${url.replace(/\?.*/s, '')} ${body?.replace(/\d+/g, '') ?? ''}`.slice(0, MAX_KEY);
    const repeats = this.#rounds.has(request) || (this.#rounds.get(path) ?? 0) >= POLL_ROUNDS;
    const isPoll = repeats && /^(Fetch|XHR|Image|EventSource|WebSocket)$/.test(exchange.type);
    const flight: Flight = {
      keys: [request, path],
      isPoll,
      soft: soft || isPoll || /^(EventSource|Media)$/.test(exchange.type),
      until: Infinity,
    };
    this.#flights.set(exchange, flight);
    this.#progress(flight);
  }

  /** A request that a mock keeps waiting, so that the page can be seen while it loads. */
  held(exchange: Exchange): void {
    if (this.#held.size < LOAD.requests) this.#held.add(exchange);
  }

  answered(exchange: Exchange): void {
    // From here on it is like any other.
    if (this.#held.delete(exchange)) this.started(exchange, undefined, false);
    const flight = this.#flights.get(exchange);
    if (!flight) return;
    this.#progress(flight);
    // A fetch whose body is never read never finishes, and neither does a stream.
    flight.soft ||= exchange.type === 'Fetch' || /event-stream|x-mixed-replace/.test(exchange.mime ?? '');
    if (/^(WebSocket|Media)$/.test(exchange.type)) flight.until = performance.now() + TIME.socketGrace;
  }

  received(exchange: Exchange): void {
    const flight = this.#flights.get(exchange);
    if (exchange.type === 'Fetch' && exchange.mime === 'text/event-stream') this.ended(exchange);
    else if (flight && !/event-stream|x-mixed-replace/.test(exchange.mime ?? '') && exchange.type !== 'Media')
      this.#progress(flight);
  }

  ended(exchange: Exchange, cancelled = false): void {
    this.#held.delete(exchange);
    const flight = this.#flights.get(exchange);
    if (!flight) return;
    this.#flights.delete(exchange);
    this.#progress(flight);
    // Asking again after a cancelled or failed request is a retry, until it has happened a few times.
    const succeeded = exchange.status > 0 && exchange.status < 400 && !cancelled;
    const [request, path] = flight.keys;
    if (this.#rounds.size < LOAD.requests)
      for (const key of succeeded ? [request, path] : [path]) this.#rounds.set(key, (this.#rounds.get(key) ?? 0) + 1);
  }

  /** A page that is busy with a script cannot take its answers in, so its requests are not stalling meanwhile. */
  excuseDelay(): void {
    this.lastProgress = performance.now();
  }

  /** What must finish before the page is done. */
  get awaited(): Exchange[] {
    return [...this.#flights].filter(([, { soft }]) => !soft).map(([exchange]) => exchange);
  }

  get isHolding(): boolean {
    return this.#held.size > 0;
  }

  get lingering(): boolean {
    const now = performance.now();
    return [...this.#flights.values()].some(({ until }) => until > now);
  }

  #progress({ isPoll }: Flight): void {
    if (!isPoll) this.lastProgress = performance.now();
  }
}
