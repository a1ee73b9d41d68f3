// Requests that waited for each other. Pure.
import type { Exchange } from '../../browser/record/exchange.js';

/** A request that starts within so many ms of another's end was most likely waiting for it. */
const HANDOVER_MS = 60;
/** A chain that loses less than this by not running side by side is no matter. */
const LEAST_LOSS_MS = 100;

const spanOf = (chain: Exchange[]) => (chain.at(-1)?.end ?? 0) - (chain[0]?.start ?? 0);

/** Longest first. Each request is in one at most. */
export function chainsIn(exchanges: readonly Exchange[]): { requests: Exchange[]; ms: number }[] {
  const chains: Exchange[][] = [];
  for (const request of exchanges.filter(({ sentBy, end }) => sentBy && end !== undefined)) {
    const isAwaited = (chain: Exchange[]) => {
      const { end = Infinity } = chain.at(-1) ?? {};
      return request.start >= end && request.start - end < HANDOVER_MS && !chain.some(({ url }) => url === request.url);
    };
    const chain = chains.findLast(isAwaited);
    if (chain) chain.push(request);
    else chains.push([request]);
  }
  const lossOf = (chain: Exchange[]) => spanOf(chain) - Math.max(...chain.map((request) => spanOf([request])));
  return chains
    .filter((chain) => lossOf(chain) >= LEAST_LOSS_MS)
    .map((requests) => ({ requests, ms: spanOf(requests) }))
    .sort((a, b) => b.ms - a.ms);
}
