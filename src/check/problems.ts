import { sectionProblems } from '../gather/sections.js';
import type { Look } from '../look/judge.js';
import type { Report } from '../look/reply.js';
import { findingProblems, maskProblem, type Problem, problemOf, type Sieve } from '../report/problems.js';
import { BUDGET } from '../util/limits.js';
import { createMasker } from '../util/mask.js';
import { cut } from '../util/text.js';

export interface JudgedProblem extends Problem {
  /** Whether it fails the page: `--fail-on` covers it, and the baseline does not. */
  fails: boolean;
  /** The baseline has it. */
  accepted?: true;
}

export interface AgainstBaseline {
  /** `stored` and `unchanged` are what `--update` did. */
  state: 'compared' | 'absent' | 'stored' | 'unchanged';
  changedPercent?: number;
  fixed: Pick<Problem, 'message' | 'source'>[];
  /** Why pictures may differ for no fault of the app's. */
  notices: string[];
}

/** One page or scenario, at one viewport and in one colour scheme. */
export interface Result {
  url: string;
  /** A scenario's. */
  name?: string;
  viewport: string;
  /** Where it tells results apart. */
  colorScheme?: string;
  outcome: 'passed' | 'failed' | 'error';
  durationMs: number;
  problems: JudgedProblem[];
  ignored: number;
  notices: string[];
  baseline?: AgainstBaseline;
  error?: { code: string; problem: string; nextStep: string };
}

export interface Criteria {
  failOn: Problem['category'][];
  ignore: string[];
}

export const viewOf = ({ viewport, colorScheme }: Result): string =>
  colorScheme ? `${viewport}, ${colorScheme}` : viewport;
export const pageOf = ({ name, url }: Result): string => (name ? `${name}: ${url}` : url);
export const resultLabel = (result: Result): string => `${pageOf(result)} (${viewOf(result)})`;

export const failedSteps = ({ steps = [] }: Report): Problem[] =>
  steps.flatMap((step, at) => problemOf.step(step, at) ?? []);

/** What the page threw, logged and failed to load. */
export function loggedProblems(look: Look, { failOn }: Criteria): Problem[] {
  const { overlay, uncaughtPageErrors, consoleLogs, failedRequests } = look;
  const masker = createMasker(look.secrets);
  const told = (text: string, max: number) => cut(masker.text(text), max);
  return [
    ...(overlay ? [problemOf.overlay({ ...overlay, message: told(overlay.message, BUDGET.overlayText) })] : []),
    ...uncaughtPageErrors.map((error) =>
      problemOf.uncaught({ ...error, text: told(error.text, BUDGET.pageErrorText) }),
    ),
    ...consoleLogs.flatMap(
      (entry) => problemOf.console({ ...entry, text: told(entry.text, BUDGET.consoleText) }) ?? [],
    ),
    ...failedRequests.map((request) => problemOf.request({ ...request, url: told(request.url, BUDGET.url) })),
  ]
    .filter(({ category }) => category !== 'warnings' || failOn.includes(category))
    .map((problem) => ({ ...problem, source: problem.source && cut(masker.code(problem.source), BUDGET.url) }));
}

export function elementProblems({ findings, gathered, secrets }: Look): Problem[] {
  const masker = createMasker(secrets);
  return [...findingProblems(findings), ...sectionProblems(gathered)].map((at) => maskProblem(at, masker));
}

/** A failed step fails whatever the criteria: the rest is then not of the state that was asked for. */
export function assess(
  found: (Problem & Pick<JudgedProblem, 'accepted'>)[],
  { failOn }: Criteria,
  sieve: Sieve,
): Pick<Result, 'outcome' | 'problems'> {
  const problems = sieve
    .keep(found, (problem) => (problem.category === 'steps' ? undefined : problem))
    .map((problem) => ({
      ...problem,
      fails: problem.category === 'steps' || (!problem.accepted && failOn.includes(problem.category)),
    }))
    .sort((a, b) => Number(b.fails) - Number(a.fails) || Number(!!a.accepted) - Number(!!b.accepted));
  return { outcome: problems.some(({ fails }) => fails) ? 'failed' : 'passed', problems };
}

export function tally(results: Pick<Result, 'outcome'>[]): Record<Result['outcome'], number> {
  const count = (outcome: Result['outcome']) => results.filter((result) => result.outcome === outcome).length;
  return { passed: count('passed'), failed: count('failed'), error: count('error') };
}
