// Requests that repeat without pause. Pure.
import type { Exchange } from '../../browser/record/exchange.js';
import { groupBy } from '../../util/group-by.js';

/** So many in a row are no retry, and no page of results after another. */
const LEAST_ROUNDS = 10;
/** In ms. A poll rests for longer between its requests, and a long poll waits for longer in them. */
const MOST = { pause: 60, duration: 400, sinceLast: 600 };

const TIMER = { step: 50, drift: 5 };

const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Infinity;

/** A poll on a timer keeps a round period, however little of it a slow answer leaves. */
const keepsTime = (period: number, pause: number) =>
  period > TIMER.step - TIMER.drift &&
  Math.abs(period - Math.round(period / TIMER.step) * TIMER.step) < TIMER.drift &&
  Math.abs(pause) > TIMER.drift;

/** The rounds of each request that is still repeating at `now`. */
export function loopsIn(exchanges: readonly Exchange[], now: number): [Exchange, ...Exchange[]][] {
  const calls = exchanges.filter(({ sentBy, url }) => sentBy && !/\/(socket\.io|sockjs|@vite|__)/.test(url));
  // A cache buster differs from round to round, and a row's id from request to request.
  const same = groupBy(calls, ({ method, url }) => `${method} ${url.replace(/=[\d.]{10,}/g, '')}`);
  return [...same.values()].filter((rounds) => {
    const last = rounds.slice(-LEAST_ROUNDS);
    // A request whose body is never read has no end.
    const pause = median(last.slice(1).map(({ start }, at) => start - (last[at]?.end ?? last[at]?.start ?? now)));
    const [from = 0, to = 0] = [last[0]?.start, last.at(-1)?.start];
    const goesOn = now - rounds[0].start > MOST.sinceLast && now - to < MOST.sinceLast;
    return (
      rounds.length >= LEAST_ROUNDS &&
      goesOn &&
      pause < MOST.pause &&
      !keepsTime((to - from) / (LEAST_ROUNDS - 1), pause) &&
      median(last.map(({ start, end = start }) => end - start)) < MOST.duration
    );
  });
}
