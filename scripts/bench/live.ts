// The rows of a page that stays open: from saving a file to a reply that shows it, and a look at an unchanged page.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Connection, textOf } from '../lib/client.js';
import { descendantsOf, megabytesOf } from '../lib/processes.js';
import { startVite } from '../lib/vite.js';
import type { Contender } from './contenders.js';

const TURNS = 2;
const LOOKS_A_TURN = 5;
const FRESH_A_TURN = 3;
const PAUSE_MS = 250;
const FRESH_LOOKS = 100;
const MODULES = 500;

interface Bench {
  /** Ours first. */
  contenders: Contender[];
  /** Where a contender waits out the others' turns, so that it gets none of their updates. */
  elsewhere: string;
  /** The small app alone, one turn, and a tenth of the looks for freshness. */
  quick?: boolean;
  record(row: string, contender: Contender, value: number): void;
  recordComplete(row: string, contender: Contender, isComplete: boolean): void;
}

const numbers = Array.from({ length: MODULES }, (_, at) => at);
const MANY_MODULES = {
  ...Object.fromEntries(
    numbers.map((at) => [`src/Part${at}.jsx`, `export function Part${at}() {\n  return <b>Part ${at} </b>;\n}\n`]),
  ),
  'src/App.jsx': `${numbers.map((at) => `import { Part${at} } from './Part${at}.jsx';\n`).join('')}
export function App() {\n  return <main>${numbers.map((at) => `<Part${at} />`).join('')}<p>Monstera</p></main>;\n}\n`,
};
/** The text that follows `after` is what each save changes. */
const APPS = [
  { name: 'Vite + React', files: {}, file: 'src/App.jsx', after: '<h1>' },
  { name: `Vite, ${MODULES} modules`, files: MANY_MODULES, file: 'src/Part250.jsx', after: '<b>' },
];
const LOADED = 'Monstera';

let saves = 0;

/** An app on its dev server. Each save changes the text that follows `after` in `file`, and `loaded` is the last text to appear. */
export interface RunningApp {
  name: string;
  url: string;
  root: string;
  file: string;
  after: string;
  loaded: string;
}

export async function measureApp(bench: Bench, app: RunningApp): Promise<string> {
  const { contenders, record, quick } = bench;
  const { name, url, root, file, after, loaded } = app;
  const path = join(root, file);
  const source = readFileSync(path, 'utf8');
  if (!source.includes(after)) throw new Error(`${file} does not hold ${JSON.stringify(after)}.`);
  const save = () => {
    const text = `Edit ${++saves} here`;
    writeFileSync(path, source.replace(after, `${after}${text} `));
    return text;
  };

  async function takeTurn(contender: Contender, connection: Connection): Promise<void> {
    const timed = async (row: string, text: string, awaited?: Parameters<Contender['lookAgain']>[2]) => {
      const start = performance.now();
      const results = await contender.lookAgain(connection, url, awaited);
      record(`${name}, ${row}, ms`, contender, performance.now() - start);
      record(`${name}, ${row}, characters`, contender, results.map(textOf).join('').length);
      if (awaited)
        bench.recordComplete(`${name}, ${row}`, contender, results.slice(-1).map(textOf).join().includes(text));
      await sleep(PAUSE_MS);
    };
    for (let round = 0; round <= FRESH_A_TURN; round++) {
      const start = performance.now();
      const results = await contender.look(connection, url, loaded);
      // The first warms up and is not counted.
      if (round) {
        record(`${name}, a fresh look, ms`, contender, performance.now() - start);
        record(`${name}, a fresh look, characters`, contender, results.map(textOf).join('').length);
      }
      await sleep(PAUSE_MS);
    }
    await contender.open(connection, url, loaded);
    // The first update warms up and is not counted.
    await contender.lookAgain(connection, url, { text: save(), polls: false });
    await sleep(PAUSE_MS);
    for (let round = 0; round < LOOKS_A_TURN; round++) {
      for (const polls of [false, true]) {
        const text = save();
        await timed(`save to reply, peers ${polls ? 'poll' : 'wait'}`, text, { text, polls });
      }
      await timed('open page, unchanged', loaded);
    }
    await contender.open(connection, bench.elsewhere);
  }

  /** Alone, because browsers that run side by side share pages of memory. Returns how many looks were fresh. */
  async function runAlone(contender: Contender, looks: number): Promise<number> {
    const connection = await contender.start(root);
    await contender.open(connection, url, loaded);
    const pictures = new Set<string>();
    let fresh = 0;
    for (let round = 1; round <= looks; round++) {
      const text = save();
      const results = await contender.lookAgain(connection, url, { text, polls: false });
      const picture = JSON.stringify(results.flatMap(({ content }) => content.filter(({ type }) => type === 'image')));
      if (results.map(textOf).join().includes(text) && !pictures.has(picture)) fresh++;
      pictures.add(picture);
      if (round !== LOOKS_A_TURN) continue;
      await sleep(1000);
      record(
        `memory with an open page, ${name}, MB`,
        contender,
        megabytesOf([connection.pid, ...descendantsOf(connection.pid)]),
      );
    }
    await connection.client.close();
    return fresh;
  }

  try {
    console.error(`Measuring: ${name}, open page`);
    const running = await Promise.all(contenders.map(async (each) => [each, await each.start(root)] as const));
    for (let turn = 0; turn < (quick ? 1 : TURNS); turn++)
      for (const [contender, connection] of running) await takeTurn(contender, connection);
    await Promise.all(running.map(([, { client }]) => client.close()));
    const looks = quick ? FRESH_LOOKS / 10 : FRESH_LOOKS;
    const fresh = [];
    for (const contender of contenders) fresh.push(await runAlone(contender, fresh.length ? LOOKS_A_TURN : looks));
    return `${name}: ${fresh[0]} of ${looks} live looks, each sent as a file was saved, showed the edit in the DOM and had a new picture.`;
  } finally {
    writeFileSync(path, source);
  }
}

/** Returns a line on freshness for each app. */
export async function measureLive(bench: Bench): Promise<string[]> {
  const lines = [];
  for (const { files, ...app } of APPS.slice(0, bench.quick ? 1 : undefined)) {
    const vite = await startVite('vite-react', files);
    lines.push(
      await measureApp(bench, { ...app, url: vite.url, root: vite.root, loaded: LOADED }).finally(() => vite.stop()),
    );
  }
  return lines;
}
