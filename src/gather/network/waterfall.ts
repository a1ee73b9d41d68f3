import type { Bodies, Exchange } from '../../browser/record/exchange.js';
import { groupBy } from '../../util/group-by.js';
import type { NetworkRow } from './section.js';

const FOLD_FROM = 10;
const SLOW_MS = 500;
const HEAVY_BYTES = 250_000;

const isApi = ({ type }: Exchange) => /^(Document|Fetch|XHR|EventSource|WebSocket)$/.test(type);
/** Time in the browser's own queue does not make a module slow. */
const standsOut = (at: Exchange) =>
  !!at.failure || at.end === undefined || (at.serverMs ?? 0) >= SLOW_MS || at.bytes >= HEAVY_BYTES;

const rank = (at: Exchange) => Number(standsOut(at)) * 2 + Number(isApi(at));

/** Those that most deserve a row come first. A dev server's own socket gets none, unless it failed. */
export const byInterest = <T extends Exchange>(exchanges: readonly T[]): T[] =>
  exchanges.filter(({ isDevServers, failure }) => !isDevServers || failure).sort((a, b) => rank(b) - rank(a));

/** Requests in order of start, with each origin's ordinary scripts folded into one row. */
export function toWaterfall(
  exchanges: readonly (Exchange & Bodies)[],
  now: number,
  maxRows: number,
): { rows: NetworkRow[]; omitted: number } {
  const zero = exchanges[0]?.start ?? now;
  const modules = groupBy(
    exchanges.filter((at) => at.type === 'Script' && !standsOut(at)),
    ({ url }) => URL.parse(url)?.origin ?? '',
  );
  const groups = [...modules].filter(([, group]) => group.length >= FOLD_FROM);
  const folded = new Set(groups.flatMap(([, group]) => group));
  const summaries = groups.map(([origin, group]): Exchange => ({
    url: `${origin}/* (${group.length} modules)`,
    method: 'GET',
    type: 'Script',
    status: 200,
    start: Math.min(...group.map(({ start }) => start)),
    end: Math.max(...group.map(({ end = now }) => end)),
    bytes: group.reduce((sum, { bytes }) => sum + bytes, 0),
  }));
  const all: (Exchange & Bodies)[] = [...summaries, ...byInterest(exchanges.filter((at) => !folded.has(at)))];
  const rows = all
    .slice(0, maxRows)
    .sort((a, b) => a.start - b.start)
    .map(({ url, method, status, type, start, end = now, bytes, requestBody, body, frames }) => ({
      url,
      method,
      status,
      type: type.toLowerCase(),
      startMs: Math.round(start - zero),
      durationMs: Math.round(end - start),
      bytes,
      requestBody,
      body,
      frames: frames && [...frames],
    }));
  return { rows, omitted: all.length - rows.length };
}
