// What many views in one call cost, beside one fresh look at the same app.
import { setTimeout as sleep } from 'node:timers/promises';
import { look } from '../lib/client.js';
import { median } from '../lib/statistics.js';
import type { Contender } from './contenders.js';
import type { RunningApp } from './live.js';

const ROUNDS = 3;
const PAUSE_MS = 500;
const CONDITIONS = ['mobile', 'dark', 'rtl', 'long-text', 'large-text'];

export async function costOfViews(ours: Contender, { url, root }: RunningApp, also: string[]): Promise<string> {
  const connection = await ours.start(root);
  const kinds = [{}, { vary: CONDITIONS }, { also }].map((args) => ({ args, times: [] as number[] }));
  try {
    for (let round = 0; round <= ROUNDS; round++)
      for (const { args, times } of kinds) {
        await sleep(PAUSE_MS);
        const start = performance.now();
        const { report } = await look(connection, { url, ...args });
        const missed = report.views?.find(({ errors }) => errors?.some((error) => error.startsWith('Not looked at')));
        if (missed) throw new Error(`The view ${missed.name} was not looked at, so its time would flatter.`);
        // The first round warms up.
        if (round) times.push(performance.now() - start);
      }
  } finally {
    await connection.client.close();
  }
  const [one = NaN, ...many] = kinds.map(({ times }) => median(times));
  const [varied, others] = many.map((ms) => (ms / one).toFixed(1));
  return `${CONDITIONS.length} conditions cost ${varied} times a fresh look of ${Math.round(one)} ms, and ${also.length + 1} pages ${others} times.`;
}
