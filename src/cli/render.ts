import type { FailedRequest, Finding, Report } from '../model/report.js';
import { stripInvisible } from '../model/text.js';

const under = (...parts: (string | undefined)[]) => parts.filter(Boolean).join('\n').replaceAll('\n', '\n    ');
const pairs = (styles: Record<string, string>) =>
  Object.entries(styles)
    .map(([name, value]) => `${name}: ${value}`)
    .join('; ');

export const describeFinding = ({
  kind,
  selector,
  detail,
  other,
}: Pick<Finding, 'selector' | 'detail' | 'other'> & { kind: string }): string =>
  `${kind} ${selector}: ${detail}${other ? ` (other: ${other})` : ''}`;

export const describeRequest = ({ method, url, failure }: FailedRequest): string => `${method} ${url}: ${failure}`;

/** Page text in a CI log must not be read as one of the runner's commands. */
export const forTerminal = (text: string): string =>
  stripInvisible(text)
    .replace(/^(\s*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [')
    .replaceAll('##vso[', '## vso[');

/** A reply as a person would read it. */
export function renderReport(report: Report): string {
  const { summary, overlay, focus, changes, accessibility } = report;
  const sections: Record<string, (string | undefined)[] | undefined> = {
    Notices: report.notices,
    Steps: report.steps?.map(({ action, target = '', ok, error }) =>
      under(`${ok ? 'ok' : 'FAILED'} ${action} ${target}`, error),
    ),
    'Error overlay': overlay && [under(`${overlay.tool}: ${overlay.message}`, overlay.source)],
    'Uncaught errors': report.uncaughtPageErrors,
    Console: report.consoleLogs.map(({ level, text, location, count }) =>
      under(`${level}: ${text}${count ? ` (${count} times)` : ''}`, location),
    ),
    'Failed requests': report.failedRequests.map((request) => under(describeRequest(request), request.body)),
    Findings: report.findings?.map((finding) => under(describeFinding(finding), finding.source, finding.rule)),
    Focus: focus && [
      under(
        `${focus.selector} at [${focus.box.join(', ')}], the first of ${focus.matches}`,
        focus.source,
        pairs(focus.styles),
        ...focus.rules,
      ),
      ...focus.ancestors.map(({ selector, box, styles }) => `in ${selector} [${box.join(', ')}] ${pairs(styles)}`),
    ],
    Responsive: report.responsive?.map((row) =>
      under(`${row.fromWidth}-${row.toWidth} px ${describeFinding(row)}`, row.source),
    ),
    Changes: changes && [JSON.stringify(changes)],
    'Accessibility violations': accessibility?.violations.map(({ id, impact, help, selectors }) =>
      under(`${impact} ${id}: ${help}`, ...selectors),
    ),
    'Accessibility tree': accessibility?.tree.split('\n'),
    Network: report.network?.map(
      (row) =>
        `${String(row.startMs).padStart(5)} +${row.durationMs} ms ${row.status} ${row.method} ${row.url} (${row.type}, ${row.bytes} B)`,
    ),
    DOM: report.simplifiedDOM ? [report.simplifiedDOM] : [],
  };
  const heading = [
    `${summary.pageTitle || '(no title)'}  ${summary.url}`,
    `HTTP ${summary.status}, ${summary.viewport}, ${summary.captureMs} ms${summary.settled ? '' : ', not settled'}`,
  ];
  const body = Object.entries(sections).flatMap(([title, lines]) =>
    lines?.length ? [`\n${title}`, ...lines.map((line) => `  ${line}`)] : [],
  );
  return forTerminal([...heading, ...body].join('\n'));
}
