// 500 mixed looks with the browser killed now and then. Fails on a wrong reply, a leftover or growing memory. Linux only.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BUILT_SERVER, connect, textOf } from './lib/client.js';
import { descendantsOf, isAlive, kill, megabytesOf } from './lib/processes.js';
import { serve } from './lib/serve.js';
import { median } from './lib/statistics.js';
import { startVite } from './lib/vite.js';

const LOOKS = 500;
const AT_ONCE = 2;
const KILL_EVERY = 50;
const ALLOWED_GROWTH = 1.2;

const site = await serve({
  '/plain': '<h1>Seen</h1><button onclick="this.remove()">Go</button>',
  '/noisy':
    '<h1>Seen</h1><img src="https://off-list.invalid/a"><script>for(let i=0;i<2000;i++)console.warn(i);alert(1);fetch("/gone");boom()</script>',
  '/tall': `<h1 style="width:3000px">Seen</h1>${'<p>Row</p>'.repeat(60)}`,
  '/frozen': '<h1>Seen</h1><script>for(;;);</script>',
});
const vite = await startVite('vite-react');
const KINDS: [path: string, args: object, expected: string][] = [
  ['/plain', {}, 'Seen'],
  ['/noisy', { viewport: 'mobile', include: ['network'] }, 'boom'],
  ['/tall', { fullPage: true, width: 800 }, 'viewport-overflow'],
  ['/plain', { steps: [{ action: 'click', target: 'button' }], session: 'soak' }, '"ok":true'],
  ['/plain', { selector: '.none' }, 'TARGET_NOT_FOUND'],
  ['/plain', { include: ['changes'] }, 'baseline'],
  ['/gone', { screenshot: false }, 'HTTP 404'],
  [vite.url, {}, 'Monstera'],
];

const temporary = mkdtempSync(join(tmpdir(), 'soak-'));
const server = await connect([BUILT_SERVER], { TMPDIR: temporary });
const seen = new Set<number>();
const problems: string[] = [];
const memory: { own: number; tree: number }[] = [];
let [kills, interrupted] = [0, 0];

async function lookOnce(index: number, mayCrash: boolean): Promise<void> {
  const [path, args, expected] =
    index % 125 === 60 ? ['/frozen', {}, 'froze'] : (KINDS[index % KINDS.length] ?? ['', {}, '']);
  const text = textOf(await server.call('interact_localhost_ui', { url: new URL(path, site.url).href, ...args }));
  if (mayCrash && text.includes('crashed')) interrupted++;
  else if (!text.includes(expected)) problems.push(`Look ${index} lacks ${expected}: ${text.slice(0, 400)}`);
}

for (let index = 0; index < LOOKS; index += AT_ONCE) {
  const killing = index % KILL_EVERY === KILL_EVERY / 2 - 1;
  const looks = Promise.all(Array.from({ length: AT_ONCE }, (_, at) => lookOnce(index + at, killing)));
  if (killing) {
    await sleep(20 + 15 * kills++);
    kill(descendantsOf(server.pid));
  }
  await looks;
  const tree = descendantsOf(server.pid);
  for (const pid of tree) seen.add(pid);
  if (index % 10 === 0) memory.push({ own: megabytesOf([server.pid]), tree: megabytesOf([server.pid, ...tree]) });
}
await server.client.close();
await Promise.all([site.close(), vite.stop()]);
await sleep(1000);

const left = [...seen, server.pid].filter(isAlive);
const files = readdirSync(temporary);
rmSync(temporary, { recursive: true, force: true });
if (left.length || files.length) problems.push(`Left behind: ${[...left, ...files].join(', ')}`);
for (const part of ['own', 'tree'] as const) {
  const fifths = [0, 1, 2, 3, 4].map((at) => median(memory.slice(at * 10, at * 10 + 10).map((sample) => sample[part])));
  console.log(`${part === 'own' ? 'Server' : 'Server and browser'}, MB in each 100 looks: ${fifths.join(', ')}`);
  // The first hundred are still warming up.
  if ((fifths[4] ?? 0) > (fifths[1] ?? 0) * ALLOWED_GROWTH) problems.push('Memory grew.');
}
console.log(
  `${LOOKS} looks, ${kills} kills, ${interrupted} looks cut short by them, ${left.length} of ${seen.size} processes left.`,
);
for (const problem of problems) console.error(problem);
process.exitCode = problems.length ? 1 : 0;
