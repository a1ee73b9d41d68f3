import { check, CHECK_OUT, checkElements, checkLiveEdits, checkOverlay, findingAt, warningOf } from '../check.js';
import { VITE } from '../packages.js';
import type { App, RunningApp } from '../run.js';

const PAGE = 'src/routes/+page.svelte';
const CARD = 'src/lib/Card.svelte';

async function checks(app: RunningApp): Promise<void> {
  await app.look({ delay: 3000 });
  const healthy = await app.look();
  check('no overlay on a healthy page', healthy.overlay?.message, undefined);
  check('element', findingAt(healthy, 'banner')?.source, `${PAGE}:12:3`);
  check('rule', findingAt(healthy, 'banner')?.rule, `${PAGE}:21 .banner { width: 640px }`);
  check('console location', warningOf(healthy)?.location, `${PAGE}:6:13`);
  await checkElements(app, {
    nav: { source: 'src/routes/+layout.svelte:6:1', usedAt: undefined, rule: 'src/global.css:5 nav { color: teal }' },
    '.note + .note': { source: `${PAGE}:14:3`, usedAt: undefined },
    'li + li': { source: `${PAGE}:15:29`, rule: `${PAGE}:24 ul > li { color: green }` },
    '.card': { source: `${CARD}:5:1`, usedAt: `${PAGE}:16:3`, rule: `${CARD}:11 .card { padding: 8px }` },
    '.card b + b': { source: `${PAGE}:16:21` },
  });
  check('client error: frames', (await app.look(CHECK_OUT)).uncaughtPageErrors[0], /\+page.svelte:17:33\)$/);
  check('server error: status', String((await app.look({}, '/wilted')).summary.status), '500');

  await checkLiveEdits(app, PAGE, 'Free delivery');
  await checkLiveEdits(app, 'src/routes/stock/+page.server.js', 'In stock', {}, '/stock');

  app.edit(PAGE, '{/each}', '{/if}');
  await app.serves('/', (text) => !text.includes('Free delivery until Sunday</p>'));
  checkOverlay('syntax error', await app.look(), /^vite [^]*Expected/, `${PAGE}:15:46`);
}

export const apps: Record<string, App> = {
  sveltekit: {
    fixture: 'sveltekit',
    install: {
      name: 'sveltekit',
      packages: {
        '@sveltejs/kit': '3.5.3',
        '@sveltejs/vite-plugin-svelte': '7.4.0',
        svelte: '5.63.0',
        typescript: '6.0.3',
        vite: '8.4.5',
      },
    },
    node: '>=22.17',
    command: VITE,
    checks,
  },
};
