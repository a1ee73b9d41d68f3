import { check, CHECK_OUT, checkElements, checkLiveEdits, checkOverlay, findingAt, warningOf } from '../check.js';
import type { App, RunningApp } from '../run.js';

const PAGE = 'src/app/app.html';
const CARD = 'src/app/card.ts';

async function checks(app: RunningApp): Promise<void> {
  const healthy = await app.look({ waitFor: 'main' });
  check('no overlay on a healthy page', healthy.overlay?.message, undefined);
  check('element', findingAt(healthy, 'banner')?.source, `${PAGE}:4:3`);
  check('rule', findingAt(healthy, 'banner')?.rule, 'src/app/app.scss:3 .banner { width: 640px }');
  check('console location', warningOf(healthy)?.location, 'src/app/app.ts:14:13');
  await checkElements(app, {
    nav: { source: `${PAGE}:1:1`, usedAt: undefined, rule: 'src/styles.css:5 nav { color: teal }' },
    '.note + .note': { source: `${PAGE}:6:3` },
    'li + li': { source: `${PAGE}:9:7`, rule: 'src/app/app.scss:7 ul > li { color: green }' },
    'app-card': { source: `${PAGE}:12:3`, rule: `${CARD}:12 :host { display: block }` },
    '.card': { source: `${CARD}:6:5`, usedAt: `${PAGE}:12:3`, rule: `${CARD}:15 .card { padding: 8px }` },
    '.card b': { source: `${CARD}:7:7` },
    '.card b + b': { source: `${PAGE}:12:25` },
    'app-badge b': { source: `${CARD}:26:14`, usedAt: `${PAGE}:13:3`, rule: `${CARD}:27 b { color: maroon }` },
    '.sale': { source: `${PAGE}:17:5` },
    'app-badge i': { source: `${PAGE}:13:50`, usedAt: undefined },
    '#raw h1': { source: undefined },
  });
  const logged = (await app.look(CHECK_OUT)).consoleLogs.find(({ level }) => level === 'error');
  check('client error: frames', logged?.text, /checkOut \(src\/app\/app.ts:18:17\)/);

  await checkLiveEdits(app, PAGE, 'Free delivery');
  await checkLiveEdits(app, 'src/app/app.ts', 'Fern');

  const live = { live: true, session: 'edit' };
  await app.look(live);
  app.edit(PAGE, 'checkOut()', 'checkIn()');
  checkOverlay('template error', await app.look({ ...live, delay: 10_000 }), /^vite [^]*checkIn/, `${PAGE}:20:20`);
}

export const apps: Record<string, App> = {
  angular: {
    fixture: 'angular',
    install: {
      name: 'angular',
      packages: {
        '@angular/build': '22.3.1',
        '@angular/cli': '22.3.1',
        '@angular/common': '22.3.4',
        '@angular/compiler': '22.3.4',
        '@angular/compiler-cli': '22.3.4',
        '@angular/core': '22.3.4',
        '@angular/platform-browser': '22.3.4',
        rxjs: '7.8.2',
        tslib: '2.9.1',
        typescript: '6.0.3',
      },
    },
    node: '^22.22.3 || >=24.15.0',
    command: '@angular/cli/bin/ng.js serve --host 127.0.0.1',
    checks,
  },
};
