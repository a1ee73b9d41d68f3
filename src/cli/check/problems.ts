import type { Box, Report } from '../../model/report.js';
import { matchesGlob } from '../../model/text.js';
import { describeFinding, describeRequest } from '../render.js';

export const CATEGORIES = ['errors', 'requests', 'layout', 'accessibility', 'blocked'] as const;
export type Category = (typeof CATEGORIES)[number];

export interface Problem {
  category: Category;
  message: string;
  source?: string;
  rule?: string;
  box?: Box;
  /** Whether `--fail-on` covers it. */
  fails: boolean;
}

/** One page at one viewport. */
export interface Result {
  url: string;
  viewport: string;
  outcome: 'passed' | 'failed' | 'error';
  durationMs: number;
  problems: Problem[];
  ignored: number;
  notices: string[];
  error?: { code: string; problem: string; nextStep: string };
}

export interface Criteria {
  failOn: Category[];
  ignore: string[];
}

function problemsIn(report: Report): Omit<Problem, 'fails'>[] {
  const { overlay, uncaughtPageErrors, consoleLogs, failedRequests, findings = [], accessibility } = report;
  const error = (message: string, source?: string) => ({ category: 'errors' as const, message, source });
  return [
    ...(overlay ? [error(`${overlay.tool} overlay: ${overlay.message}`, overlay.source)] : []),
    ...uncaughtPageErrors.map((text) =>
      error(text.split(/\n {4}at /)[0] ?? '', /\n {4}at (?:.* \()?(.*:\d+:\d+)/.exec(text)?.[1]),
    ),
    ...consoleLogs
      .filter(({ level }) => level === 'error')
      .map(({ text, location }) => error(`console.error: ${text}`, location)),
    ...failedRequests.map((request) => ({
      category: request.failure.startsWith('blocked') ? ('blocked' as const) : ('requests' as const),
      message: describeRequest(request),
    })),
    ...findings.map((finding) => ({
      category: 'layout' as const,
      message: describeFinding(finding),
      source: finding.source,
      rule: finding.rule,
      box: finding.box,
    })),
    ...(accessibility?.violations ?? []).flatMap(({ id, help, selectors, sources }) =>
      selectors.map((selector, at) => ({
        category: 'accessibility' as const,
        message: `${id} ${selector}: ${help}`,
        source: sources?.[at] ?? undefined,
      })),
    ),
  ];
}

export function assess(
  report: Report,
  { failOn, ignore }: Criteria,
): Pick<Result, 'outcome' | 'problems' | 'ignored' | 'notices'> {
  const all = problemsIn(report);
  const isIgnored = ({ message, source = '' }: (typeof all)[number]) =>
    ignore.some((pattern) => matchesGlob(`*${pattern.toLowerCase()}*`, `${message} ${source}`.toLowerCase()));
  const problems = all
    .filter((problem) => !isIgnored(problem))
    .map((problem) => ({ ...problem, fails: failOn.includes(problem.category) }));
  const outcome = problems.some(({ fails }) => fails) ? 'failed' : 'passed';
  return { outcome, problems, ignored: all.length - problems.length, notices: report.notices ?? [] };
}

export function tally(results: Pick<Result, 'outcome'>[]): Record<Result['outcome'], number> {
  const count = (outcome: Result['outcome']) => results.filter((result) => result.outcome === outcome).length;
  return { passed: count('passed'), failed: count('failed'), error: count('error') };
}
