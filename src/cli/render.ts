import { causeAndFix, type Section, under } from '../gather/section.js';
import { SECTIONS } from '../gather/sections.js';
import type { Report } from '../look/reply.js';
import { describeFinding, describeRequest } from '../report/wording.js';
import { stripInvisible } from '../util/text.js';

/** Page text in a CI log must not be read as one of the runner's commands. */
export const forTerminal = (text: string): string =>
  stripInvisible(text)
    .replace(/^(\s*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [')
    .replaceAll('##vso[', '## vso[');

/** A reply as a person would read it. */
export function renderReport(report: Report): string {
  const { summary, overlay } = report;
  const sections: Record<string, (string | undefined)[] | undefined> = {
    Notices: report.notices,
    Steps: report.steps?.map(({ action, target = '', ok, error, matches, focus, result }) =>
      under(
        `${ok ? 'ok' : 'FAILED'} ${action} ${target}${matches ? ` (${matches} matches)` : ''}`,
        error,
        focus && `focus: ${focus}`,
        JSON.stringify(result),
      ),
    ),
    'Error overlay': overlay && [under(`${overlay.tool}: ${overlay.message}`, overlay.source)],
    'Uncaught errors': report.uncaughtPageErrors,
    Console: report.consoleLogs.map(({ level, text, location, count }) =>
      under(`${level}: ${text}${count ? ` (${count} times)` : ''}`, location),
    ),
    'Failed requests': report.failedRequests.map((request) => under(describeRequest(request), request.body)),
    Announcements: report.announcements,
    Findings: report.findings?.map((finding) =>
      under(
        describeFinding(finding),
        finding.source,
        finding.usedAt && `used at ${finding.usedAt}`,
        ...causeAndFix(finding),
      ),
    ),
    ...Object.fromEntries(
      SECTIONS.flatMap(({ name, toText }: Section) => {
        const json: unknown = Reflect.get(report, name);
        return json ? Object.entries(toText(json)) : [];
      }),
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
