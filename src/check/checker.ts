import type { KnownProblem } from '../compare/problems.js';
import { steady } from '../compare/steady.js';
import { dataOf } from '../gather/gatherer.js';
import { validateLocalUrl } from '../guard/allowlist.js';
import { maskError } from '../report/draft.js';
import { Sieve } from '../report/problems.js';
import { LensError, pageDataOf } from '../util/errors.js';
import { createMasker } from '../util/mask.js';
import { Comparison } from './baseline/comparison.js';
import { type Key, keyOf, stemOf } from './baseline/key.js';
import type { Shown } from './baseline/pictures.js';
import type { Store } from './baseline/store.js';
import { closeUps } from './close-ups.js';
import { whyElsewhere, whyPartial } from './coverage.js';
import { type DeadLinks, deadLinks } from './crawl/gatherers.js';
import type { Job } from './jobs.js';
import { refuseNamesake } from './lists.js';
import type { Looker } from './looker.js';
import { whyUnfit } from './outage.js';
import type { Plan } from './plan.js';
import { type AgainstBaseline, assess, elementProblems, failedSteps, loggedProblems, type Result } from './problems.js';

export interface Checking {
  look: Looker;
  plan: Plan;
  store?: Store;
  isSignedIn: boolean;
  /** Of the addresses that the crawl went to. */
  statuses?: ReadonlyMap<string, number>;
}

type Judgement = Pick<Result, 'outcome' | 'problems' | 'ignored' | 'notices' | 'baseline'>;

/** None for a URL that will be refused. */
export function keyOfJob({ options, name }: Job): Key | undefined {
  const verdict = validateLocalUrl(options.url);
  return verdict.ok ? keyOf({ ...options, url: verdict.url }, name) : undefined;
}

/** A key holds no origin and no secret, so two pages can come to the same one. */
export function refuseSharedKeys(jobs: Job[]): void {
  const urls = new Map<string, string>();
  for (const job of jobs) {
    const [key, verdict] = [keyOfJob(job), validateLocalUrl(job.options.url)];
    if (!key || !verdict.ok) continue;
    if ((urls.get(stemOf(key)) ?? verdict.url) !== verdict.url)
      throw new LensError(
        'INVALID_ARGUMENT',
        `Two pages would be stored as ${key.page}: they differ only in their origin or in a secret.`,
        'Give each a name in --scenarios, or a --baseline folder of its own.',
      );
    urls.set(stemOf(key), verdict.url);
  }
}

async function comparisonFor(job: Job, { plan, store }: Checking): Promise<Comparison | undefined> {
  const { baseline, clock, withPictures } = plan;
  const key = store && keyOfJob(job);
  if (!store || !baseline || !key) return undefined;
  const before = await store.read(key, baseline.update);
  if (!before && !baseline.update) return undefined;
  if (before && baseline.update && job.name !== undefined) await refuseNamesake(baseline.folder, before, job.list);
  return new Comparison({ ...baseline, store, key, list: job.list, before, clock, withPictures });
}

/** Whether this job would have found a stored problem, were it still there. */
function seeking(job: Job, plan: Plan, links: DeadLinks | undefined) {
  const varied = job.options.vary?.map((name) => `vary ${name}`) ?? [];
  const checks: string[] = [
    ...(job.options.include ?? []),
    ...varied,
    'views',
    ...plan.failOn,
    ...(links ? ['crawl'] : []),
  ];
  const sieve = new Sieve(plan.ignore, createMasker([]));
  const origin = URL.parse(shownUrl(job))?.origin;
  return ({ foundBy, message, source }: KnownProblem) =>
    (!foundBy || checks.includes(foundBy)) &&
    // A pattern may hold the origin, which a stored message has lost.
    [message, message.replace(' /', ` ${origin}/`)].every(
      (form) => sieve.keep([form], () => ({ category: 'errors', message: form, source })).length,
    ) &&
    !(foundBy === 'crawl' && links?.unfollowed.some((start) => steady(message).startsWith(steady(start))));
}

async function judge(job: Job, checking: Checking): Promise<[Judgement, readonly Shown[]]> {
  const { look, plan, store, statuses } = checking;
  const comparison = await comparisonFor(job, checking);
  const linkCheck = statuses && deadLinks(statuses);
  // A comparison takes pictures of its own.
  const options = { ...job.options, screenshot: job.options.screenshot && !comparison };
  const outcome = await look(
    options,
    [linkCheck ?? [], comparison?.gatherers ?? [], options.screenshot ? closeUps : []].flat(),
  );
  const { report, pictures } = outcome;
  const { gathered, ignored } = outcome.look;
  const links = linkCheck && dataOf(gathered, linkCheck);
  const elsewhere = whyElsewhere(job, outcome, checking.isSignedIn);
  if (elsewhere) throw elsewhere;
  const partial = whyPartial(job, outcome, plan);

  // The look has matched whole lines. A pattern that was copied from a report may also hold the mark of a cut or a fold.
  const sieve = new Sieve(plan.ignore, createMasker([]));
  const lines = sieve.keep([...loggedProblems(outcome.look, plan), ...(links?.problems ?? [])], (problem) => problem);
  const steps = failedSteps(report);
  const [step] = steps;
  const update = plan.baseline?.update;
  if (update && step)
    throw new LensError(
      'TARGET_NOT_FOUND',
      `The scenario was not stored, since it failed at ${step.message}`,
      'Mend the step.',
    );
  if (update && partial)
    throw new LensError(partial.code, `The page was not stored. ${partial.message}`, partial.nextStep);

  const verdict = await comparison?.conclude(gathered, lines, seeking(job, plan, links));
  const unfit = update && verdict && whyUnfit(job, outcome, verdict);
  if (unfit) throw unfit;
  // After a failed step the page is in another state than the stored one, and the step is the news.
  const found = verdict && step ? [] : (verdict?.problems ?? [...lines, ...elementProblems(outcome.look)]);
  const assessed = assess([...steps, ...found], plan, sieve);
  // A page that was not read whole must not pass for lack of evidence.
  if (assessed.outcome === 'passed' && partial) throw partial;

  const baseline: AgainstBaseline | undefined = store && {
    state: !verdict ? 'absent' : !update ? 'compared' : verdict.wrote ? 'stored' : 'unchanged',
    changedPercent: verdict?.changedPercent,
    fixed: step || partial ? [] : (verdict?.fixed.map(({ message, source }) => ({ message, source })) ?? []),
    notices: verdict?.notices ?? [],
  };
  const judgement = { ...assessed, ignored: ignored + sieve.ignored, notices: report.notices ?? [], baseline };
  return [judgement, verdict?.pictures ?? [...pictures, ...(dataOf(gathered, closeUps) ?? [])]];
}

function shownUrl({ options: { url } }: Job): string {
  const gated = validateLocalUrl(url);
  return createMasker([]).code(gated.ok ? gated.url : url.replace(/[^/@]*@/, ''));
}

/** Looks at one page in one view, and judges it. Whatever goes wrong is in the result. */
export async function check(job: Job, checking: Checking): Promise<[Result, readonly Shown[]]> {
  const start = performance.now();
  const { name, viewport, colorScheme } = job;
  const base = () => ({
    url: shownUrl(job),
    name,
    viewport,
    colorScheme,
    durationMs: Math.round(performance.now() - start),
  });
  try {
    const [judgement, pictures] = await judge(job, checking);
    return [{ ...base(), ...judgement }, pictures];
  } catch (error) {
    const failure = maskError(error);
    const { code, nextStep } = failure;
    const problem = [failure.message, ...pageDataOf(failure)].join(' ');
    return [
      { ...base(), outcome: 'error', problems: [], ignored: 0, notices: [], error: { code, problem, nextStep } },
      [],
    ];
  }
}
