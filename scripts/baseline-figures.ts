// How often `check --baseline` fails a page that has not changed, and how many visible changes it catches.
// Usage: tsx scripts/baseline-figures.ts [--half held-out] [--pages 20] [--reruns 20] [--changes 100] [--seed 1]
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { parseArgs } from 'node:util';
import type { Result } from '../src/check/problems.js';
import { groupBy } from '../src/util/group-by.js';
import { readMutants } from './evaluate/manifest.js';
import { describe } from './evaluate/mutation.js';
import { argumentsOf, serveTemplate, viewsOf } from './evaluate/sites.js';
import { folderOf, TEMPLATES } from './evaluate/templates.js';
import { BUILT_SERVER } from './lib/client.js';

const { values } = parseArgs({
  options: {
    half: { type: 'string', default: 'held-out' },
    pages: { type: 'string', default: '20' },
    reruns: { type: 'string', default: '20' },
    changes: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
  },
});
const folder = mkdtempSync(join(tmpdir(), 'vibelens-baseline-'));
const turnOf = (text: string) => createHash('sha256').update(`${values.seed} ${text}`).digest('hex');
const shuffled = <T>(items: T[], nameOf: (item: T) => string) =>
  items.toSorted((a, b) => turnOf(nameOf(a)).localeCompare(turnOf(nameOf(b))));

function check(baseline: string, scenarios: object[], ...flags: string[]): Promise<Result[]> {
  const file = join(folder, 'scenarios.json');
  writeFileSync(file, JSON.stringify(scenarios));
  const args = [BUILT_SERVER, 'check', '--scenarios', file, '--baseline', join(folder, baseline), '--json', ...flags];
  return new Promise((resolve, reject) =>
    execFile(process.execPath, args, { cwd: folder, maxBuffer: 1e9 }, (_, stdout, stderr) =>
      stdout ? resolve((JSON.parse(stdout) as { results: Result[] }).results) : reject(new Error(stderr)),
    ),
  );
}

function print(label: string, { name, outcome, problems, baseline, error }: Result): void {
  const [first] = problems.filter(({ fails }) => fails);
  const why =
    error?.problem ?? `${baseline?.changedPercent ?? 0}% ${first?.message.slice(0, 200) ?? ''} ${first?.rule ?? ''}`;
  console.log([label, outcome, name, why, ...(baseline?.notices ?? [])].join('\t'));
}

const count = (results: Result[], outcome: string) => results.filter((result) => result.outcome === outcome).length;

const templates = TEMPLATES.filter(({ half, version }) => half === values.half && version);
const sites = await Promise.all(
  templates.map(async (template) => {
    const mutants = readMutants(template);
    return { template, mutants, site: await serveTemplate(template, mutants) };
  }),
);

/** Pages with their own animations and randomness, which the evaluation's script would otherwise still. */
async function reruns(): Promise<void> {
  const all = sites.flatMap(({ template, site }) => {
    const folders = new Set(viewsOf(template).map(({ path }) => posix.dirname(path)));
    const paths = [...folders].flatMap((inner) =>
      readdirSync(join(folderOf(template), inner))
        .filter((file) => file.endsWith('.html'))
        .map((file) => posix.join(inner, file)),
    );
    return shuffled(paths, String).map((path, turn) => ({ name: template.name + path, url: site.url + path, turn }));
  });
  // The templates take turns, so that a large one does not fill the list.
  const pages = all
    .sort((a, b) => a.turn - b.turn)
    .slice(0, Number(values.pages))
    .map(({ name, url }, at) => ({ name, url, viewport: at % 2 ? 'mobile' : 'desktop' }));
  for (const { site } of sites) site.routes['/evaluate.js'] = 'var evaluatedSite = { start() {} };';
  const clock = ['--clock', '2030-01-15T12:00Z'];
  for (const result of await check('reruns', pages, ...clock, '--update')) print('stored', result);
  const results: Result[] = [];
  for (let run = 1; run <= Number(values.reruns); run++) {
    const ofRun = await check('reruns', pages, ...clock);
    for (const result of ofRun) if (result.outcome !== 'passed') print(`rerun ${run}`, result);
    console.log(`rerun ${run}: ${count(ofRun, 'passed')} passed`);
    results.push(...ofRun);
  }
  const compared = results.filter(({ baseline }) => baseline?.state === 'compared');
  console.log(
    `${values.reruns} reruns of ${pages.length} pages: ${compared.length} compared, ${count(results, 'failed')} false failures, ${count(results, 'error')} not inspected.`,
  );
}

/** Each is one deleted declaration or class that changed the pixels of a view, as another browser session saw it. */
async function changes(): Promise<void> {
  const all = sites.flatMap(({ template, site, mutants }) =>
    viewsOf(template).flatMap((view) =>
      mutants.filter((at) => at.view === view.name).map((mutant) => ({ site, view, mutant })),
    ),
  );
  const chosen = shuffled(all, ({ mutant }) => mutant.id).slice(0, Number(values.changes));
  const byView = [...groupBy(chosen, ({ view }) => view.name).values()];
  const untouched = byView.map(([{ site, view }]) => ({ name: view.name, ...argumentsOf(site, view) }));
  for (const result of await check('changes', untouched, '--update')) if (result.error) print('not stored', result);
  // A view that fails untouched would count every change as caught.
  const controls = await check('changes', untouched);
  for (const result of controls) if (result.outcome !== 'passed') print('control', result);
  const results: Result[] = [];
  // A scenario's name is its key, so a run holds one change to each view.
  for (let round = 0; byView.some((ofView) => ofView[round]); round++) {
    const now = byView.flatMap((ofView) => ofView[round] ?? []);
    const scenarios = now.map(({ site, view, mutant }) => ({ name: view.name, ...argumentsOf(site, view, mutant) }));
    const ofRound = await check('changes', scenarios);
    now.forEach(({ mutant }, at) => ofRound[at] && print(describe(mutant.mutation), ofRound[at]));
    results.push(...ofRound);
  }
  const steady = new Set(controls.filter(({ outcome }) => outcome === 'passed').map(({ name }) => name));
  const visual = ({ problems }: Result) => problems.filter(({ category, fails }) => fails && category === 'visual');
  const caught = results.filter((result) => steady.has(result.name) && visual(result).length);
  const named = caught.filter((result) =>
    visual(result).some(
      ({ message }) => /: [\w-]+: .* became |; [\w-]+: .* became /.test(message) && !message.includes('(away from'),
    ),
  );
  console.log(
    `${results.length} changes: ${caught.length} caught by their pixels, ${named.length} with a style named, ${count(results, 'error')} not inspected. ${steady.size} of ${controls.length} untouched views passed.`,
  );
}

try {
  if (Number(values.changes)) await changes();
  if (Number(values.reruns)) await reruns();
} finally {
  await Promise.all(sites.map(({ site }) => site.close()));
  rmSync(folder, { recursive: true });
}
