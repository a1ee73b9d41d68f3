import { withBase } from '../check/base-url.js';
import { listInFile } from '../check/lists.js';
import type { Page, Plan, PlannedView } from '../check/plan.js';
import type { Criteria } from '../check/problems.js';
import { scenarioList } from '../check/scenarios.js';
import { validateLocalUrl } from '../guard/allowlist.js';
import { LOOK_ARGUMENTS, readArguments } from '../look/request.js';
import type { FlagValues } from '../project/settings.js';
import { InputFile } from '../project/text-file.js';
import { URL_LIST } from '../project/url-list.js';
import { CATEGORIES } from '../report/problems.js';
import { type CommandLine, listOf, toolArguments, usageError } from './command-line.js';

const MAX_CRAWL = 5000;

function readFailOn(names: string[]): Criteria['failOn'] {
  if (!names.length) return ['errors', 'requests', 'layout', 'visual'];
  const categories = names.flatMap((given) => {
    const name = given.toLowerCase().replace(/^failed-/, '');
    const category = CATEGORIES.find((known) => known === name);
    if (!category && name !== 'none')
      throw usageError(`--fail-on takes ${CATEGORIES.join(', ')} or none, not ${JSON.stringify(given)}.`);
    return category ?? [];
  });
  return categories.length ? [...categories, 'visual'] : [];
}

function readViewports(flags: FlagValues): PlannedView[] {
  const labels = [...new Set(listOf(flags.viewport ?? 'desktop'))];
  if (!labels.length) throw usageError('--viewport needs a name or a size.');
  return labels.map((label) => {
    const [, width, height] = /^(\d+)x(\d+)$/i.exec(label) ?? [];
    const size = width ? { viewport: undefined, width, height } : { viewport: label };
    const given = { ...toolArguments(flags), ...size, colorScheme: undefined, url: '' };
    return { label, options: readArguments(LOOK_ARGUMENTS, given).options };
  });
}

function readSchemes(flags: FlagValues): Plan['schemes'] {
  const names = listOf(flags['color-scheme']).flatMap((name) => (/^both$/i.test(name) ? ['light', 'dark'] : name));
  const read = (colorScheme: string) => readArguments(LOOK_ARGUMENTS, { url: '', colorScheme }).options.colorScheme;
  return names.length ? [...new Set(names.flatMap((name) => read(name) ?? []))] : ['light'];
}

async function readPages({ flags, positionals }: CommandLine, baseline?: string): Promise<Page[]> {
  const verdict = flags['base-url'] === undefined ? undefined : validateLocalUrl(String(flags['base-url']));
  if (verdict?.ok === false) throw usageError(`Cannot use --base-url. ${verdict.reason}`);
  const base = verdict?.url;
  const pages = new Map<string, Page>();
  const add = (given: string, list?: string) => {
    const url = withBase(given, base);
    pages.set(url, { options: { url }, list });
  };
  for (const url of positionals) add(url);
  if (typeof flags.urls === 'string')
    for (const url of await new InputFile(flags.urls, URL_LIST).read())
      add(url, listInFile('urls', flags.urls, baseline, base));
  const file = typeof flags.scenarios === 'string' ? flags.scenarios : undefined;
  const scenarios = file === undefined ? [] : await new InputFile(file, scenarioList(base)).read();
  if (base && !pages.size && (flags.crawl !== undefined || !scenarios.length))
    pages.set(base, { options: { url: base } });
  if (!pages.size && !scenarios.length)
    throw usageError('check needs URLs, as arguments or in a file named by --urls or --scenarios.');
  if (!pages.size && flags.crawl !== undefined) throw usageError('--crawl needs a URL or --base-url to start from.');
  const list = file && listInFile('scenarios', file, baseline, base);
  return [...pages.values(), ...scenarios.map((one) => ({ ...one, list }))];
}

function readBaseline(flags: FlagValues): Plan['baseline'] {
  const masks = [flags.mask ?? []].flat().map(String);
  if (flags.baseline === '') throw usageError('--baseline needs a folder.');
  if (masks.some((mask) => !mask.trim())) throw usageError('--mask needs a selector.');
  if (typeof flags.baseline === 'string') return { folder: flags.baseline, update: !!flags.update, masks };
  if (flags.update) throw usageError('--update needs --baseline DIR, the folder to store in.');
  if (masks.length) throw usageError('--mask needs --baseline DIR: no other run compares pictures.');
}

function readClock({ clock }: FlagValues): number | undefined {
  if (clock === undefined) return undefined;
  const [whole, time, zone] = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d)?)?$/.exec(String(clock)) ?? [];
  // Without a zone it would be the machine's time, which differs between a laptop and CI.
  const ms = Date.parse(time && !zone ? `${whole}Z` : (whole ?? ''));
  if (Number.isNaN(ms)) throw usageError('--clock takes a time such as 2030-01-15 or 2030-01-15T12:00Z.');
  return ms;
}

/** Everything that is wrong with the command line is found here, before a browser starts. */
export async function readPlan(line: CommandLine): Promise<Plan> {
  const { flags } = line;
  const baseline = readBaseline(flags);
  const pages = await readPages(line, baseline?.folder);
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(String(flags.shard ?? '1/1'))?.map(Number) ?? [];
  if (index < 1 || index > count) throw usageError('--shard takes i/n with i from 1 to n, as in 2/4.');
  const seconds = Number(flags['wait-for-server'] ?? 0);
  if (!(seconds >= 0 && seconds <= 3600)) throw usageError('--wait-for-server takes seconds, up to 3600.');
  const ignore = [flags.ignore ?? []].flat().map(String);
  if (ignore.includes('')) throw usageError('An empty --ignore would silence everything.');
  const crawl = flags.crawl === undefined ? undefined : Number(flags.crawl);
  if (crawl !== undefined && !(Number.isInteger(crawl) && crawl >= 1 && crawl <= MAX_CRAWL))
    throw usageError(`--crawl takes a number of pages, from 1 to ${MAX_CRAWL}.`);
  return {
    pages,
    failOn: readFailOn(listOf(flags['fail-on'])),
    viewports: readViewports(flags),
    schemes: readSchemes(flags),
    shard: { index, count },
    crawl,
    baseline,
    clock: readClock(flags),
    ignore,
    withPictures: !!flags.out,
    serverWaitMs: seconds * 1000,
  };
}
