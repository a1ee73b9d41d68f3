// Runs VibeLens and its two peers over stdio on the same browser binary. Linux only, for the memory figures.
// `--quick` runs only start-up and the static page, and `--only live` only the rows of a page that stays open.
// `--app` runs those rows on an app of yours, and `--also` adds what its views cost.

import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { locateBrowser } from '../../src/browser/process/locate.js';
import { type Connection, look, textOf } from '../lib/client.js';
import { descendantsOf, megabytesOf } from '../lib/processes.js';
import { serve } from '../lib/serve.js';
import { median } from '../lib/statistics.js';
import { startVite } from '../lib/vite.js';
import { checkRows } from './check-memory.js';
import { type Contender, ours, peers } from './contenders.js';
import { costOfFiveFindings } from './fixes.js';
import { measureApp, measureLive } from './live.js';
import { ROUTES } from './pages.js';
import { costOfViews } from './views.js';

const STARTS = 5;
/** The contenders take turns at each page, so that a slow minute on the machine falls on all of them. */
const TURNS = 3;
/** An assistant edits between looks. The rows without it show what making the next context ahead costs. */
const PAUSE_MS = 250;

const text = { type: 'string' } as const;
const options = {
  quick: { type: 'boolean' },
  only: text,
  app: text,
  root: text,
  file: text,
  after: text,
  loaded: text,
  also: text,
} as const;
const { quick, app, root, file, after, loaded, also, ...rest } = parseArgs({ options }).values;
const only = app ? 'live' : rest.only;
const given = app && root && file && after && loaded ? { name: app, url: app, root, file, after, loaded } : undefined;
if (app && !given) {
  console.error('--app URL needs --root DIR, --file PATH, --after TEXT and --loaded TEXT.');
  process.exit(2);
}
if (only !== undefined && only !== 'live') {
  console.error('--only takes "live".');
  process.exit(2);
}
const browser = await locateBrowser(process.env.VIBELENS_BROWSER ?? process.env.PUPPETEER_EXECUTABLE_PATH);
const contenders = [ours(browser), ...peers(browser)];
const [site, vite] = await Promise.all([serve(ROUTES), startVite('vite-react')]);
const table = new Map<string, number[][]>();

function add<T>(rows: Map<string, T[][]>, row: string, contender: Contender, value: T): void {
  const columns = rows.get(row) ?? contenders.map(() => []);
  columns[contenders.indexOf(contender)]?.push(value);
  rows.set(row, columns);
}

const record = (row: string, contender: Contender, value: number) => add(table, row, contender, value);

async function measureStart(contender: Contender): Promise<void> {
  const start = performance.now();
  const connection = await contender.start();
  const tools = await connection.client.listTools();
  record('start to tools/list, ms', contender, performance.now() - start);
  await contender.look(connection, `${site.url}/static`);
  record('start to first reply, ms', contender, performance.now() - start);
  record('tools/list, characters', contender, JSON.stringify(tools).length);
  if (!quick) {
    await sleep(PAUSE_MS);
    const first = performance.now();
    await contender.look(connection, VITE.url, VITE.marker);
    record('Vite + React, peers wait, first look, ms', contender, performance.now() - first);
  }
  await connection.client.close();
}

interface Page {
  name: string;
  url: string;
  /** The last text to appear. */
  marker?: string;
  /** Whether the peers are told to wait for it. */
  wait?: boolean;
  pause?: number;
  /** In each turn. Close races get more. */
  looks?: number;
}

const VITE = { url: vite.url, marker: 'Monstera' };
const PAGES: Page[] = [
  { name: 'static', url: `${site.url}/static`, looks: 5 },
  { name: 'static, no pause', url: `${site.url}/static`, looks: 5, pause: 0 },
  { name: 'late data', url: `${site.url}/late` },
  { name: 'Vite + React', ...VITE },
  { name: 'Vite + React, peers wait', ...VITE, wait: true, looks: 7 },
  { name: 'Vite + React, peers wait, no pause', ...VITE, wait: true, looks: 5, pause: 0 },
  { name: '500 modules', url: `${site.url}/modules` },
  { name: '2,000 nodes', url: `${site.url}/2000` },
  { name: '20,000 nodes', url: `${site.url}/20000` },
].slice(0, quick ? 2 : undefined);
const complete = new Map<string, boolean[][]>();

async function takeTurn(contender: Contender, connection: Connection, page: Page): Promise<void> {
  const { name, url, marker = 'Finished', wait, pause = PAUSE_MS, looks = 2 } = page;
  // Lets the one before finish what it does between looks.
  await sleep(PAUSE_MS);
  // The first look warms up and is not counted.
  await contender.look(connection, url, wait ? marker : undefined);
  for (let round = 0; round < looks; round++) {
    await sleep(pause);
    const start = performance.now();
    const results = await contender.look(connection, url, wait ? marker : undefined);
    record(`${name}, ms`, contender, performance.now() - start);
    if (name === 'static' || name === '20,000 nodes')
      record(`${name}, reply characters`, contender, results.map(textOf).join('').length);
    add(complete, name, contender, results.slice(-1).map(textOf).join().includes(marker));
  }
}

async function measureLooks(): Promise<void> {
  const running = await Promise.all(contenders.map(async (contender) => [contender, await contender.start()] as const));
  for (const page of PAGES) {
    console.error(`Measuring: ${page.name}`);
    for (let turn = 0; turn < TURNS; turn++)
      for (const [contender, connection] of running) await takeTurn(contender, connection, page);
  }
  await Promise.all(running.map(([, { client }]) => client.close()));
}

/** Alone, because browsers that run side by side share pages of memory. */
async function measureMemory(contender: Contender): Promise<void> {
  const connection = await contender.start();
  for (const { name, url } of PAGES.filter(({ name }) => name === 'static' || name === 'Vite + React')) {
    for (let round = 0; round < 8; round++) await contender.look(connection, url).then(() => sleep(PAUSE_MS));
    await sleep(1000);
    record(
      `memory while warm, ${name}, MB`,
      contender,
      megabytesOf([connection.pid, ...descendantsOf(connection.pid)]),
    );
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
  if (!only) {
    for (let round = 0; round < STARTS; round++) for (const contender of contenders) await measureStart(contender);
    await measureLooks();
    for (const contender of contenders) await measureMemory(contender);
  }
  const recordComplete = (row: string, contender: Contender, is: boolean) => add(complete, row, contender, is);
  const bench = { contenders, elsewhere: `${site.url}/static`, quick, record, recordComplete };
  const freshness = given ? [await measureApp(bench, given)] : only || !quick ? await measureLive(bench) : [];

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
  for (const [name, columns] of complete) {
    const counts = columns.map((looks) => `${looks.filter(Boolean).length} of ${looks.length}`);
    if (columns.flat().includes(false)) console.log(`| ${name}, complete looks | ${counts.join(' | ')} | |`);
  }
  console.log('\nEvery look at a page with no "complete looks" row was complete.');
  for (const line of freshness) console.log(line);
  if (given && also) console.log(await costOfViews(ours(browser), given, also.split(',')));
  if (!quick && !only) {
    const own = (row: string) => median(table.get(row)?.[0] ?? []);
    console.log(
      `Ten times the nodes costs ${(own('20,000 nodes, ms') / own('2,000 nodes, ms')).toFixed(1)} times the time.`,
    );
    console.log(`A responsive sweep of an ordinary page takes ${await measureSweep()} ms.`);
    console.log(`Five findings with their fixes add ${Math.round(await costOfFiveFindings())} ms to a look.`);
    console.log(await checkRows(`${site.url}/ordinary`, browser));
  }
} finally {
  await Promise.all([site.close(), vite.stop()]);
}
