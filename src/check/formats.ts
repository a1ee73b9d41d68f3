import native, { type PlatformPath } from 'node:path';
import { isUrl, routeTo } from '../project/paths.js';
import type { Problem } from '../report/problems.js';
import { escapeMarkup, plural, stripInvisible } from '../util/text.js';
import { type Cause, causesOf, factsOf, factsOfCause, type Standing } from './causes.js';
import { type JudgedProblem, type Result, resultLabel, tally, viewOf } from './problems.js';

/** Of report.json. It changes only if a key is removed or changes its meaning. */
const FORMAT_VERSION = 1;

/** What a problem carries for our own use. */
const INTERNAL = /^(gist|places|element|foundBy|unlisted|origin|ruleAt|isSideEffect|ref)$/;

const toStoredCause = ({ problem: { message, fails, edits }, source, pages }: Cause) => ({
  summary: message,
  source,
  pages,
  fails,
  edits,
});

export const toJson = (results: Result[]): string =>
  JSON.stringify(
    { version: FORMAT_VERSION, summary: tally(results), causes: causesOf(results).map(toStoredCause), results },
    (key, value: unknown) => (INTERNAL.test(key) ? undefined : value),
    2,
  );

export const linesWith = (message: string, facts: [label: string, text: string][]): string[] => [
  message,
  ...facts.map(([label, text]) => (label === 'source' || label === 'rule' ? text : `${label}: ${text}`)),
];

/** Also drops the two characters that XML forbids and `stripInvisible` keeps. */
export const markup = (text: string): string => escapeMarkup(stripInvisible(text).replace(/[\ufffe\uffff]/g, ''));

export function toJUnit(results: Result[]): string {
  const { failed, error } = tally(results);
  const cases = results.map((result) => {
    const { durationMs, problems, notices, baseline, error: fault } = result;
    const text = (list: JudgedProblem[]) =>
      list.map(
        (problem) => (problem.accepted ? 'accepted: ' : '') + linesWith(problem.message, factsOf(problem)).join('\n  '),
      );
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
function annotatedPlace({ origin, places = [] }: Problem, checkout?: Checkout) {
  return [origin ?? [], places]
    .flat()
    .filter(({ path }) => !isUrl(path))
    .sort((a, b) => Number(!a.line) - Number(!b.line))
    .map(({ path, line, column }) => ({
      file: checkout ? inWorkspace(path, checkout) : path,
      line: line?.toString(),
      col: column?.toString(),
    }))
    .find(({ file }) => file);
}

/** GitHub shows no more of each level for one step. */
const MAX_ANNOTATIONS = 10;

/** GitHub workflow commands: one for each cause, at its line where it has one. Accepted ones get none. */
export function toAnnotations(results: Result[], checkout?: Checkout): string[] {
  const data = (text: string) => stripInvisible(text).replace(/[%\r\n]/g, encodeURIComponent);
  const command = (level: string, lines: string[], title: string, place?: object) => {
    const properties = Object.entries({ ...place, title }).filter(([, value]) => value);
    return `::${level} ${properties.map(([name, value]) => `${name}=${data(value).replace(/[:,]/g, encodeURIComponent)}`).join()}::${data(lines.join('\n'))}`;
  };
  const causes = causesOf(results);
  const annotate = (level: string, wanted: Standing) =>
    causes
      .filter((cause) => cause.standing === wanted)
      .map((cause) => {
        const {
          problem,
          occurrences: [first],
          pages,
        } = cause;
        const title = pages.length > 1 || !first ? plural(pages.length, 'page') : resultLabel(first.result);
        return command(
          level,
          linesWith(problem.message, factsOfCause(cause)),
          title,
          annotatedPlace(problem, checkout),
        );
      });
  const unseen = results.flatMap((result) =>
    result.error
      ? command(
          'error',
          [`[${result.error.code}] ${result.error.problem} ${result.error.nextStep}`],
          resultLabel(result),
        )
      : [],
  );
  const within = (level: string, all: string[]) =>
    all.length > MAX_ANNOTATIONS
      ? [
          ...all.slice(0, MAX_ANNOTATIONS - 1),
          command(level, [`${all.length - MAX_ANNOTATIONS + 1} more are in the job's summary.`], 'VibeLens'),
        ]
      : all;
  return [
    ...within('error', [...annotate('error', 'failing'), ...unseen]),
    ...within('warning', annotate('warning', 'reported')),
  ];
}
