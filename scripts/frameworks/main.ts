// Checks source tracing on the dev servers that are too heavy for the test run. `npm run frameworks -- next` runs one.
import semver from 'semver';
import { apps as angular } from './apps/angular.js';
import { apps as astro } from './apps/astro.js';
import { apps as next } from './apps/next.js';
import { apps as nuxt } from './apps/nuxt.js';
import { apps as reactKit } from './apps/react-kit.js';
import { apps as reactRouter } from './apps/react-router.js';
import { apps as reactStyles } from './apps/react-styles.js';
import { apps as storybook } from './apps/storybook.js';
import { apps as svelte } from './apps/svelte.js';
import { apps as sveltekit } from './apps/sveltekit.js';
import { apps as tailwind } from './apps/tailwind.js';
import { apps as webpack } from './apps/webpack.js';
import { tally } from './check.js';
import { run } from './run.js';

const APPS = {
  ...next,
  ...webpack,
  ...tailwind,
  ...reactKit,
  ...reactRouter,
  ...svelte,
  ...sveltekit,
  ...astro,
  ...nuxt,
  ...angular,
  ...storybook,
  ...reactStyles,
};

const wanted = process.argv.slice(2);
if (wanted.some((name) => !Object.hasOwn(APPS, name))) {
  console.error(`Choose from: ${Object.keys(APPS).join(', ')}`);
  process.exit(2);
}
const skipped: string[] = [];
for (const [name, app] of Object.entries(APPS)) {
  if (wanted.length && !wanted.includes(name)) continue;
  if (app.node && !semver.satisfies(process.version, app.node)) {
    skipped.push(`${name} was not run: it needs Node ${app.node}.`);
    continue;
  }
  console.log(name);
  await run(app);
}
console.log([...skipped, `${tally.checks - tally.misses} of ${tally.checks} checks passed.`].join('\n'));
process.exitCode = tally.misses || (wanted.length && skipped.length) ? 1 : 0;
