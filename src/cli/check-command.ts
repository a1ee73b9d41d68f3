import { appendFile, realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { Store } from '../check/baseline/store.js';
import { check, refuseSharedKeys } from '../check/checker.js';
import { hasCredentials } from '../check/coverage.js';
import { discover } from '../check/discover.js';
import { ReportFiles } from '../check/files.js';
import { type Checkout, toAnnotations, toJson } from '../check/formats.js';
import { chainsOf, jobsFor } from '../check/jobs.js';
import { createLooker } from '../check/looker.js';
import { toMarkdown } from '../check/markdown.js';
import { type Result, tally } from '../check/problems.js';
import { baselineNotes } from '../check/summary.js';
import { finishUpdate } from '../check/update.js';
import type { Inspector } from '../look/inspector.js';
import { outputFolder } from '../project/output.js';
import { messageOf } from '../util/errors.js';
import { LOAD } from '../util/limits.js';
import { warn } from '../util/log.js';
import { ifMissing } from '../util/swallow.js';
import { plural } from '../util/text.js';
import { aboutRun } from './about-run.js';
import { readPlan } from './check-flags.js';
import { Printer } from './check-printer.js';
import type { CommandLine } from './command-line.js';

async function checkoutOf(root = '.'): Promise<Checkout | undefined> {
  const workspace = process.env.GITHUB_WORKSPACE;
  const real = async (folder: string) => (await realpath(folder).catch(ifMissing)) ?? resolve(folder);
  return workspace ? { root: await real(root), workspace: await real(workspace) } : undefined;
}

/** A summary that cannot be written changes no verdict. */
async function writeStepSummary(results: Result[], notes: string[]): Promise<void> {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  await appendFile(file, toMarkdown(results, notes)).catch((error: unknown) =>
    warn(`GITHUB_STEP_SUMMARY could not be written: ${messageOf(error)}`),
  );
}

export async function checkCommand(inspector: Inspector, line: CommandLine): Promise<number> {
  const { flags } = line;
  const plan = await readPlan(line);
  const { baseline, crawl, shard } = plan;
  const store = baseline && (await Store.open(baseline.folder, baseline.update));
  const folder = await outputFolder(flags);
  const stream = flags.json ? process.stderr : process.stdout;
  const annotate = flags.annotations || process.env.GITHUB_ACTIONS === 'true';
  const checkout = await checkoutOf(inspector.settings.root);
  const look = createLooker(inspector, plan);

  if (crawl) stream.write(`Crawling for up to ${plural(crawl, 'page')}…\n`);
  const crawled = crawl ? await discover(look, plan, crawl, inspector.settings, store) : undefined;
  const ofAllShards = jobsFor(crawled?.pages ?? plan.pages, plan);
  if (store) refuseSharedKeys(ofAllShards);
  const jobs = ofAllShards.filter((job) => job.shard === shard.index);
  const files = folder ? await ReportFiles.create(folder) : undefined;
  const printer = new Printer(stream, jobs.length);

  const print = (result: Result) => printer.result(result);
  const checking = { look, plan, store, statuses: crawled?.statuses, isSignedIn: hasCredentials(inspector.settings) };
  const results: Result[] = [];
  await pLimit(LOAD.parallelCalls).map(chainsOf(jobs), async (chain, pass) => {
    for (const job of chain) {
      const options = { ...job.options, session: job.options.session && `pass ${pass}` };
      const [result, pictures] = await check({ ...job, options }, checking);
      const index = jobs.indexOf(job);
      results[index] = result;
      await files?.add(index, result, pictures);
      printer.count();
      // Whether a page is stored is known only at the end.
      if (!baseline?.update) print(result);
    }
  });

  // An interrupted run has seen too little to store or report.
  if (inspector.closed) return 2;
  const updated = store && baseline.update ? await finishUpdate(store, results, ofAllShards, crawled) : [];
  if (baseline?.update) results.forEach(print);

  const { failed, error } = tally(results);
  const notes = [...(crawled?.notes ?? []), ...updated, ...baselineNotes(results)];
  await writeStepSummary(results, notes);
  const report = await files?.finish(results, notes, await aboutRun(plan, inspector.settings.root));
  printer.finish(results, notes, report, annotate ? toAnnotations(results, checkout) : []);
  if (flags.json) console.log(toJson(results));
  return error ? 2 : failed ? 1 : 0;
}
