// Requests that repeat without pause. Pure.
import type { Exchange } from '../../browser/record/exchange.js';
import { groupBy } from '../../util/group-by.js';

/** So many in a row are no retry, and no page of results after another. */
const LEAST_ROUNDS = 10;
/** In ms. A poll rests for longer between its requests, and a long poll waits for longer in them. */
const MOST = { pause: 60, duration: 400, sinceLast: 600 };

const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Infinity;

/** The rounds of each request that is still repeating at `now`. */
export function loopsIn(exchanges: readonly Exchange[], now: number): [Exchange, ...Exchange[]][] {
  const calls = exchanges.filter(({ sentBy, url }) => sentBy && !/\/(socket\.io|sockjs|@vite|__)/.test(url));
  // A cache buster differs from round to round, and a row's id from request to request.
  const same = groupBy(calls, ({ method, url }) => `${method} ${url.replace(/=[\d.]{10,}/g, '')}`);
  return [...same.values()].filter((rounds) => {
    const last = rounds.slice(-LEAST_ROUNDS);
    const pauses = last.slice(1).map(({ start }, at) => start - (last[at]?.end ?? now));
    const isOneAfterAnother =
      now - rounds[0].start > MOST.sinceLast && now - (last.at(-1)?.start ?? 0) < MOST.sinceLast;
    return (
      rounds.length >= LEAST_ROUNDS &&
      isOneAfterAnother &&
      median(pauses) < MOST.pause &&
      median(last.map(({ start, end = now }) => end - start)) < MOST.duration
    );
  });
}
