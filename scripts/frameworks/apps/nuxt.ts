import { check, CHECK_OUT, checkElements, checkLiveEdits, checkOverlay, findingAt, warningOf } from '../check.js';
import type { App, RunningApp } from '../run.js';

const PAGE = 'app/pages/index.vue';
const CARD = 'app/components/plant/Card.vue';

async function checks(app: RunningApp): Promise<void> {
  await app.serves('/', (text) => text.includes('Free delivery'));
  // Until Vue has taken the server's markup over, no element has a source.
  const hydrated: RunningApp = { ...app, look: (args) => app.look({ waitFor: '#hydrated', ...args }) };
  await hydrated.look();
  const healthy = await hydrated.look();
  check('no overlay on a healthy page', healthy.overlay?.message, undefined);
  check('element', findingAt(healthy, 'banner')?.source, `${PAGE}:14:5`);
  check('rule', findingAt(healthy, 'banner')?.rule, `${PAGE}:25 .banner { width: 640px }`);
  check('console location', warningOf(healthy)?.location, `${PAGE}:4:11`);
  await checkElements(hydrated, {
    nav: { source: 'app/app.vue:2:3', usedAt: undefined, rule: 'app/assets/global.css:5 nav { color: teal }' },
    '.note + .note': { source: `${PAGE}:16:5` },
    'li + li': { source: `${PAGE}:17:9`, rule: `${PAGE}:28 ul > li { color: green }` },
    '.card': { source: `${CARD}:2:3`, usedAt: `${PAGE}:18:5`, rule: `${CARD}:13 .card { padding: 8px }` },
    '.card b + b': { source: `${PAGE}:18:28` },
    'main a': { source: `${PAGE}:19:5` },
  });
  check(
    'client error: frames',
    (await hydrated.look({ steps: [{ action: 'wait', target: '#hydrated' }, ...CHECK_OUT.steps] }))
      .uncaughtPageErrors[0],
    /\(app\/pages\/index.vue:7:10\)$/,
  );
  const [wilted, other] = await Promise.all([app.look({}, '/wilted'), app.look({ delay: 3000 })]);
  checkOverlay('server error', wilted, /^nuxt [^]*reading 'name'/, /^app\/pages\/wilted.vue(:3:20)?$/);
  check("one page's overlay is not another's", other.overlay?.message, undefined);
  check('no overlay on a missing page', (await app.look({}, '/gone')).overlay?.message, undefined);

  await checkLiveEdits(app, PAGE, 'Free delivery', { waitFor: '#hydrated' });

  app.edit(CARD, "['name']", "['name' 'price']");
  await app.serves('/', (text) => !text.includes('Free delivery until Sunday</p>'));
  checkOverlay(
    'syntax error',
    await app.look(),
    /Unexpected token|Expected/,
    /^app\/components\/plant\/Card.vue:9:21$/,
  );
}

const nuxt = { fixture: 'nuxt', command: 'nuxt/bin/nuxt.mjs dev --host 127.0.0.1 --no-fork', checks };

export const apps: Record<string, App> = {
  nuxt: {
    ...nuxt,
    install: { name: 'nuxt', packages: { nuxt: '4.7.1', vue: '3.5.48', 'vue-router': '5.7.6' } },
    node: '^22.22.3 || >=24.15.0',
  },
  'nuxt-3': {
    ...nuxt,
    install: { name: 'nuxt-3', packages: { nuxt: '3.21.11' } },
    node: '>=22.12',
    files: {
      'nuxt.config.ts':
        "export default { srcDir: 'app', telemetry: false, devtools: { enabled: false }, css: ['~/assets/global.css'] };",
    },
  },
};
