// Requests that repeat without pause. Pure.
import type { Exchange } from '../../browser/record/exchange.js';
import { groupBy, median } from '../../util/group-by.js';

/** So many in a row are no retry, and no page of results after another. */
const LEAST_ROUNDS = 10;
/** In ms. A poll has a longer period and rests for longer between its requests, and a long poll waits for longer in them. */
const MOST = { period: 70, pause: 15, duration: 400, sinceLast: 600 };

/** The rounds of each request that is still repeating at `now`. */
export function loopsIn(exchanges: readonly Exchange[], now: number): [Exchange, ...Exchange[]][] {
  const calls = exchanges.filter(({ sentBy, url }) => sentBy && !/\/(socket\.io|sockjs|@vite|__)/.test(url));
  // A cache buster differs from round to round, and a row's id from request to request.
  const same = groupBy(calls, ({ method, url }) => `${method} ${url.replace(/=[\d.]{10,}/g, '')}`);
  return [...same.values()].filter((rounds) => {
    const last = rounds.slice(-LEAST_ROUNDS);
    // A request whose body is never read has no end.
    const pauses = last.slice(1).map(({ start }, at) => start - (last[at]?.end ?? last[at]?.start ?? now));
    const [from, to = 0] = [rounds[0].start, last.at(-1)?.start];
    const period = (to - from) / (rounds.length - 1);
    // On a busy machine single times are far off, so a slow round counts only if every pause is short.
    const isUnbroken =
      pauses.every((pause) => pause >= 0 && pause < MOST.pause) &&
      median(last.map(({ start, end = start }) => end - start)) < MOST.duration;
    return (
      rounds.length >= LEAST_ROUNDS &&
      now - from > MOST.sinceLast &&
      now - to < MOST.sinceLast &&
      (period < MOST.period || isUnbroken)
    );
  });
}
