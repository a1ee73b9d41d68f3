import { check, CHECK_OUT, checkLiveEdits, checkOverlay, findingAt, warningOf } from '../check.js';
import { NEXT, REACT_18, SHARED } from '../packages.js';
import type { App, RunningApp } from '../run.js';

async function checkNext(app: RunningApp): Promise<void> {
  const healthy = await app.look();
  const [banner, basket] = [findingAt(healthy, 'banner'), findingAt(healthy, 'basket')];
  check('no overlay on a healthy page', healthy.overlay?.message, undefined);
  check('server component', banner?.source, 'app/page.jsx:8:7');
  check('client component', basket?.source, 'app/basket.jsx:11:5');
  check('global rule', banner?.rule, 'app/globals.css:5 .banner { width: 640px }');
  check('CSS module rule', basket?.rule, 'app/basket.module.css:3 .basket { min-width: 500px }');
  check('console location', warningOf(healthy)?.location, 'app/basket.jsx:8:13');
  check("a library's element", (await app.look({ selector: 'main a' })).focus?.source, 'app/page.jsx:10:7');

  const clicked = await app.look(CHECK_OUT);
  check('client error: frames', clicked.uncaughtPageErrors[0], /function\n {4}at onClick \(app\/basket.jsx:12:37\)$/);
  checkOverlay('client error', clicked, /^next .*checkout is not a function/, 'app/basket.jsx:12:37');

  await app.serves('/wilted');
  const wilted = await app.look({}, '/wilted');
  check('server error: frames', wilted.uncaughtPageErrors[0], /'name'\)\n {4}at Page \(app\/wilted\/page.jsx:3:21\)$/);
  checkOverlay('server error', wilted, /^next .*reading 'name'/, 'app/wilted/page.jsx:3:21');

  await checkLiveEdits(app, 'app/page.jsx', 'Free delivery');

  app.edit('app/page.jsx', '<h1>Plants</h1>', '<h1>{1 +}</h1>');
  await app.serves('/', (text) => !text.includes('Free delivery until Sunday</p>'));
  checkOverlay('build error', await app.look(), /^next Build Error[^]*\{1 \+\}/, /^app\/page.jsx:7(:15)?$/);
}

/** Its React records no place, and its overlay stays folded for an error in a handler. */
async function checkNext14(app: RunningApp): Promise<void> {
  const clicked = await app.look(CHECK_OUT);
  const [banner, basket] = [findingAt(clicked, 'banner'), findingAt(clicked, 'basket')];
  check('server component', banner?.source, undefined);
  check('client component', basket?.source, 'app/basket.jsx:11:5');
  check('global rule', banner?.rule, 'app/globals.css:5 .banner { width: 640px }');
  check('CSS module rule', basket?.rule, 'app/basket.module.css:3 .basket { min-width: 500px }');
  check('client error: frames', clicked.uncaughtPageErrors[0], /\n {4}at onClick \(app\/basket.jsx:12:37\)$/);
  checkOverlay('client error', clicked, /^next /);

  await app.serves('/wilted');
  checkOverlay('server error', await app.look({}, '/wilted'), /^next .*reading 'name'/, 'app/wilted/page.jsx:3:21');
}

export const apps: Record<string, App> = {
  next: { fixture: 'next', install: SHARED, command: NEXT, checks: checkNext },
  'next-webpack': { fixture: 'next', install: SHARED, command: `${NEXT} --webpack`, checks: checkNext },
  'next-14': { fixture: 'next', install: REACT_18, command: NEXT, checks: checkNext14 },
};
