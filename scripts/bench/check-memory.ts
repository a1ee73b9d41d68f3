import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUILT_SERVER } from '../lib/client.js';
import { descendantsOf, megabytesOf } from '../lib/processes.js';
import { median } from '../lib/statistics.js';

const PAGES = 200;

/** The median memory of `vibelens check` and its browser in each quarter of a run that writes reports. */
export async function checkMemory(url: string, browser: string): Promise<number[]> {
  const out = mkdtempSync(join(tmpdir(), 'vibelens-bench-'));
  const urls = Array.from({ length: PAGES }, (_, at) => `${url}?${at}`);
  const child = spawn(process.execPath, [BUILT_SERVER, 'check', ...urls, '--out', out, '--browser', browser], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const quarters: number[][] = [[], [], [], []];
  const { pid = 0 } = child;
  let done = 0;
  child.stdout.on('data', (chunk: Buffer) => {
    done += String(chunk).match(/^(PASS|FAIL)/gm)?.length ?? 0;
    quarters[Math.floor((4 * done) / PAGES)]?.push(megabytesOf([pid, ...descendantsOf(pid)]));
  });
  await once(child, 'close');
  rmSync(out, { recursive: true });
  if (done !== PAGES) throw new Error(`check inspected ${done} of ${PAGES} pages`);
  return quarters.map(median);
}
