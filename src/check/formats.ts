import native, { type PlatformPath } from 'node:path';
import { isUrl, routeTo } from '../project/paths.js';
import type { Problem } from '../report/problems.js';
import { escapeMarkup, stripInvisible } from '../util/text.js';
import { type JudgedProblem, type Result, resultLabel, tally, viewOf } from './problems.js';

/** Of report.json. It changes only if a key is removed or changes its meaning. */
const FORMAT_VERSION = 1;

/** What a problem carries for our own use. */
const INTERNAL = /^(gist|places|element|foundBy|unlisted)$/;

export const toJson = (results: Result[]): string =>
  JSON.stringify(
    { version: FORMAT_VERSION, summary: tally(results), results },
    (key, value: unknown) => (INTERNAL.test(key) ? undefined : value),
    2,
  );

export const problemLines = ({ message, source, rule, fix }: Problem): string[] =>
  [message, source ?? [], rule ?? [], fix ? `fix: ${fix}` : []].flat();

/** Also drops the two characters that XML forbids and `stripInvisible` keeps. */
export const markup = (text: string): string => escapeMarkup(stripInvisible(text).replace(/[\ufffe\uffff]/g, ''));

export function toJUnit(results: Result[]): string {
  const { failed, error } = tally(results);
  const cases = results.map((result) => {
    const { durationMs, problems, notices, baseline, error: fault } = result;
    const text = (list: JudgedProblem[]) =>
      list.map((problem) => (problem.accepted ? 'accepted: ' : '') + problemLines(problem).join('\n  '));
    const fixed = baseline?.fixed.map(({ message }) => `fixed: ${message}`) ?? [];
    const failing = problems.filter(({ fails }) => fails);
    const [first] = failing;
    const others = [
      ...text(problems.filter(({ fails }) => !fails)),
      ...fixed,
      ...notices,
      ...(baseline?.notices ?? []),
    ];
    return [
      `    <testcase classname="${markup(viewOf(result))}" name="${markup(resultLabel(result))}" time="${durationMs / 1000}">`,
      fault && `      <error type="${fault.code}" message="${markup(fault.problem)}">${markup(fault.nextStep)}</error>`,
      first &&
        `      <failure type="${first.category}" message="${markup(first.message)}">${markup(text(failing).join('\n'))}</failure>`,
      others.length > 0 && `      <system-out>${markup(others.join('\n'))}</system-out>`,
      '    </testcase>',
    ]
      .filter(Boolean)
      .join('\n');
  });
  const counts = `name="vibelens" tests="${results.length}" failures="${failed}" errors="${error}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite ${counts}>`,
    ...cases,
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}

/** The project's folder, and the one from which GitHub reads an annotation's path. */
export interface Checkout {
  root: string;
  workspace: string;
}

export const inWorkspace = (
  file: string,
  { root, workspace }: Checkout,
  platform: PlatformPath = native,
): string | undefined => routeTo(workspace, platform.resolve(root, file), platform);

/** The first file that a problem names with a line, or else the first that it names. */
function annotatedPlace({ places = [] }: Problem, checkout?: Checkout) {
  return places
    .filter(({ path }) => !isUrl(path))
    .sort((a, b) => Number(!a.line) - Number(!b.line))
    .map(({ path, line, column }) => ({
      file: checkout ? inWorkspace(path, checkout) : path,
      line: line?.toString(),
      col: column?.toString(),
    }))
    .find(({ file }) => file);
}

/** GitHub workflow commands, at the source line where there is one. Accepted problems get none. */
export function toAnnotations(result: Result, checkout?: Checkout): string[] {
  const { problems, error } = result;
  const data = (text: string) => stripInvisible(text).replace(/[%\r\n]/g, encodeURIComponent);
  const properties = (place?: object) =>
    Object.entries({ ...place, title: resultLabel(result) })
      .filter(([, value]) => value)
      .map(([name, value]) => `${name}=${data(value).replace(/[:,]/g, encodeURIComponent)}`)
      .join();
  if (error) return [`::error ${properties()}::${data(`[${error.code}] ${error.problem} ${error.nextStep}`)}`];
  return problems
    .filter(({ accepted }) => !accepted)
    .map(
      (problem) =>
        `::${problem.fails ? 'error' : 'warning'} ${properties(annotatedPlace(problem, checkout))}::${data(problemLines(problem).join('\n'))}`,
    );
}
