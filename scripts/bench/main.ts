// Runs VibeLens and its two peers over stdio on the same browser binary. Linux only, for the memory figures.
// `--quick` runs only start-up and the static page.
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { locateBrowser } from '../../src/browser/locate.js';
import { look, textOf } from '../lib/client.js';
import { descendantsOf, megabytesOf } from '../lib/processes.js';
import { serve } from '../lib/serve.js';
import { median } from '../lib/statistics.js';
import { startVite } from '../lib/vite.js';
import { checkMemory } from './check-memory.js';
import { type Contender, ours, peers } from './contenders.js';
import { ROUTES } from './pages.js';

const STARTS = 5;
const LOOKS = 7;
/** An assistant edits between looks. The row without it shows what making the next context ahead costs. */
const PAUSE_MS = 250;

const quick = process.argv.includes('--quick');
const browser = await locateBrowser(process.env.VIBELENS_BROWSER ?? process.env.PUPPETEER_EXECUTABLE_PATH);
const contenders = [ours(browser), ...peers(browser)];
const [site, vite] = await Promise.all([serve(ROUTES), startVite('vite-react')]);
const table = new Map<string, number[][]>();

function record(row: string, contender: Contender, value: number): void {
  const columns = table.get(row) ?? contenders.map(() => []);
  columns[contenders.indexOf(contender)]?.push(value);
  table.set(row, columns);
}

async function measureStart(contender: Contender): Promise<void> {
  const start = performance.now();
  const connection = await contender.start();
  const tools = await connection.client.listTools();
  record('start to tools/list, ms', contender, performance.now() - start);
  await contender.look(connection, `${site.url}/static`);
  record('start to first reply, ms', contender, performance.now() - start);
  record('tools/list, characters', contender, JSON.stringify(tools).length);
  await connection.client.close();
}

const PAGES = [
  { name: 'static', url: `${site.url}/static` },
  { name: 'static, no pause', url: `${site.url}/static`, pause: 0 },
  { name: 'late data', url: `${site.url}/late` },
  { name: 'Vite + React', url: vite.url, marker: 'Monstera' },
  { name: 'Vite + React, peers wait', url: vite.url, marker: 'Monstera', wait: true },
  { name: '500 modules', url: `${site.url}/modules` },
  { name: '2,000 nodes', url: `${site.url}/2000` },
  { name: '20,000 nodes', url: `${site.url}/20000` },
].slice(0, quick ? 2 : undefined);
const complete = new Map<string, number[]>();

async function measureLooks(contender: Contender): Promise<void> {
  const connection = await contender.start();
  for (const { name, url, marker = 'Finished', wait, pause = PAUSE_MS } of PAGES) {
    let found = 0;
    // The first look warms up and is not counted.
    for (let round = 0; round <= LOOKS; round++) {
      await sleep(pause);
      const start = performance.now();
      const results = await contender.look(connection, url, wait ? marker : undefined);
      if (!round) continue;
      record(`${name}, ms`, contender, performance.now() - start);
      if (results.slice(-1).map(textOf).join().includes(marker)) found++;
      if (name === 'static' || name === '20,000 nodes')
        record(`${name}, reply characters`, contender, results.map(textOf).join('').length);
    }
    complete.set(name, [...(complete.get(name) ?? []), found]);
    if (name !== 'static') continue;
    await sleep(1000);
    record('memory while warm, MB', contender, megabytesOf([connection.pid, ...descendantsOf(connection.pid)]));
  }
  await connection.client.close();
}

async function measureSweep(): Promise<number> {
  const connection = await ours(browser).start();
  const times = [];
  for (let round = 0; round < 3; round++)
    times.push(
      (await look(connection, { url: `${site.url}/ordinary`, include: ['responsive'] })).report.summary.captureMs,
    );
  await connection.client.close();
  return median(times);
}

try {
  for (let round = 0; round < STARTS; round++) for (const contender of contenders) await measureStart(contender);
  for (const contender of contenders) await measureLooks(contender);

  console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, ${browser}\n`);
  console.log(
    `| median | ${contenders.map(({ name }) => name).join(' | ')} | ours over the better peer |\n|---|---|---|---|---|`,
  );
  for (const [row, columns] of table) {
    const [own = NaN, ...others] = columns.map(median);
    console.log(
      `| ${row} | ${[own, ...others].map(Math.round).join(' | ')} | ${(own / Math.min(...others)).toFixed(2)} |`,
    );
  }
  for (const [name, counts] of complete)
    if (counts.some((count) => count < LOOKS))
      console.log(`| ${name}, complete looks | ${counts.map((count) => `${count} of ${LOOKS}`).join(' | ')} | |`);
  console.log('\nEvery look at a page with no "complete looks" row was complete.');
  if (!quick) {
    const own = (row: string) => median(table.get(row)?.[0] ?? []);
    console.log(
      `Ten times the nodes costs ${(own('20,000 nodes, ms') / own('2,000 nodes, ms')).toFixed(1)} times the time.`,
    );
    console.log(`A responsive sweep of an ordinary page takes ${await measureSweep()} ms.`);
    console.log(
      `check over 200 pages, MB by quarter: ${(await checkMemory(`${site.url}/ordinary`, browser)).join(', ')}`,
    );
  }
} finally {
  await Promise.all([site.close(), vite.stop()]);
}
