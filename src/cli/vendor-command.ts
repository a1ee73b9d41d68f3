import { createInterface } from 'node:readline/promises';
import pLimit from 'p-limit';
import type { Inspector } from '../look/inspector.js';
import { INTERACT_ARGUMENTS } from '../look/request.js';
import type { Unanswered, Want } from '../offline/cdn/lookup.js';
import { VendorCache } from '../offline/vendor/cache.js';
import { Installer } from '../offline/vendor/install.js';
import { specLabel } from '../offline/vendor/spec.js';
import { LensError, messageOf } from '../util/errors.js';
import { groupBy } from '../util/group-by.js';
import { createMasker } from '../util/mask.js';
import { toldElsewhere } from '../util/swallow.js';
import { cut, plural } from '../util/text.js';
import { type CommandLine, toolArguments, usageError } from './command-line.js';

/** Each level of a module's dependencies takes a round. */
const MAX_ROUNDS = 15;
/** A page must not be able to fill the disk. */
const MAX_PACKAGES = 200;
const PARALLEL_INSTALLS = 4;
const MAX_LISTED = 30;
const MAX_URL = 160;
const MAX_LINE = 600;

const say = (line: string) => console.log(cut(createMasker([]).code(line), MAX_LINE));

const nameOf = (want: Want) =>
  'packages' in want
    ? Object.entries(want.packages)
        .map(([name, range]) => specLabel({ name, range }))
        .join(' ')
    : specLabel(want);

async function confirmed(): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const ended = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question('Install them? [y/N] ').catch(toldElsewhere), ended]);
  terminal.close();
  return /^y(es)?$/i.test(answer?.trim() ?? '');
}

/** Gives how many failed. */
async function install(installer: Installer, wants: Want[]): Promise<number> {
  const outcomes = await pLimit(PARALLEL_INSTALLS).map(wants, async (want) => {
    try {
      if ('packages' in want) await installer.addTool(want);
      say(`  installed ${'packages' in want ? want.id : `${want.name} ${await installer.addPackage(want)}`}`);
      return true;
    } catch (error) {
      if (error instanceof LensError) throw error;
      say(`  FAILED ${nameOf(want)}: ${messageOf(error)}`);
      return false;
    }
  });
  return outcomes.filter((ok) => !ok).length;
}

function listBlocked(blocked: ReadonlyMap<string, Unanswered>): void {
  const all = [...blocked].map(([url, { reason, wants }]) => ({
    url,
    group: (reason ?? wants) ? url : URL.parse(url)?.host,
    why: reason ?? (wants ? 'its package is not installed' : 'no npm package stands in for it'),
  }));
  // A gallery or a map asks one host for dozens of pictures.
  const lines = [...groupBy(all, ({ group }) => group).values()].map(
    ([{ url, why }, ...more]) =>
      `${cut(url, MAX_URL)}${more.length ? ` and ${more.length} more from that host` : ''}: ${why}`,
  );
  say(lines.length ? 'Still blocked:' : 'Nothing is blocked.');
  for (const line of lines.slice(0, MAX_LISTED)) say(`  ${line}`);
  if (lines.length > MAX_LISTED) say(`  and ${lines.length - MAX_LISTED} more`);
}

/** Looks and installs until the page asks for nothing new. Exits with 1 if something that it lists was not installed. */
export async function vendorCommand(inspector: Inspector, { flags, positionals }: CommandLine): Promise<number> {
  if (positionals.length !== 1) throw usageError('vendor takes one URL, as in: vibelens vendor localhost:3000');
  const cache = new VendorCache(inspector.settings.vendorDir);
  await cache.exists();
  const { steps: given, ...others } = toolArguments(flags);
  // Steps may change the app's data, so they run once, when the page has all that it needs without them.
  let steps = given ? 'later' : 'none';
  const args = { ...others, url: positionals[0], screenshot: false, maxDomChars: 0 };
  const tried = new Set<string>();
  let installer: Installer | undefined;
  let failures = 0;
  process.once('exit', (code) => {
    installer?.close();
    if (installer && code > 128) console.error('Interrupted. What was installed by then stays, and can be used.');
  });

  for (let round = 1; ; round++) {
    const { report, blocked, gaps, detour } = await inspector.look(
      INTERACT_ARGUMENTS,
      { ...args, steps: steps === 'now' ? given : undefined },
      { uncut: true },
    );
    const asked = [...blocked].flatMap(([url, { wants = [] }]) => wants.map((want) => ({ url, want })));
    const fresh = [...groupBy(asked, ({ want }) => nameOf(want))].filter(([name]) => !tried.has(name));
    const isTooMuch = fresh.length > 0 && (round > MAX_ROUNDS || tried.size + fresh.length > MAX_PACKAGES);
    if (isTooMuch) say(`Stopped: one run installs at most ${MAX_PACKAGES} packages, in ${MAX_ROUNDS} rounds.`);
    if (!fresh.length && steps === 'later') {
      steps = 'now';
      continue;
    }
    if (!fresh.length || isTooMuch) {
      if (report.summary.status >= 400) say(`The page answered HTTP ${report.summary.status}. Is the URL right?`);
      const isPartial =
        gaps.some(({ only }) => !only) || report.failedRequests.some(({ failure }) => failure.startsWith('stalled'));
      for (const notice of report.notices ?? []) if (!notice.includes('vibelens vendor')) say(notice);
      if (detour === 'sign-in') {
        say(
          `Only a sign-in page was seen, at ${report.summary.url}. Sign in with --storage-state or --steps, and run this again.`,
        );
        return 1;
      }
      listBlocked(blocked);
      if (isPartial) say('The page did not load in full, so it may need more. Run this again.');
      else if (!report.summary.settled) say('The page had not settled, so it may ask for more later.');
      return failures || isTooMuch || isPartial ? 1 : 0;
    }

    say(
      `${round > 1 ? 'Now the' : 'The'} page needs ${plural(fresh.length, 'install')} from npm, into ${cache.folder}:`,
    );
    for (const [name, [{ url, want }]] of fresh) {
      say(`  ${name}${'packages' in want ? ` (${want.purpose})` : ''}`);
      say(`    for ${cut(url, MAX_URL)}`);
      tried.add(name);
    }
    if (!flags.yes && !(process.stdin.isTTY && (await confirmed()))) {
      say('These were not installed. Run it with --yes to install them without being asked.');
      return 1;
    }
    installer ??= await Installer.open(cache);
    failures += await install(
      installer,
      fresh.map(([, [{ want }]]) => want),
    );
    if (steps === 'now') {
      say('The steps were run once. What was installed for them may need more: run this again to see.');
      return failures ? 1 : 0;
    }
  }
}
