import { LensError } from '../model/errors.js';
import type { Dom, Evidence } from '../model/evidence.js';
import { BUDGET } from '../model/limits.js';
import type { ConsoleEntry, Reply, Report } from '../model/report.js';
import { labelOf, type LookRequest } from '../model/request.js';
import { cut, head, stripInvisible } from '../model/text.js';
import { createMasker, type Masker } from './mask.js';

const STRING_CAPS: Record<string, number> = {
  url: BUDGET.url,
  location: BUDGET.url,
  source: BUDGET.url,
  pageTitle: BUDGET.title,
  text: BUDGET.consoleText,
  uncaughtPageErrors: BUDGET.pageErrorText,
  body: BUDGET.responseBody,
  message: BUDGET.overlayText,
  rule: BUDGET.rule,
  rules: BUDGET.rule,
  tree: BUDGET.accessibilityTree,
};
/** Fixed words, selectors and source paths, which a password that happens to be a common word must not garble. */
const NOT_PAGE_VALUES =
  /^(kind|level|action|change|type|method|viewport|tool|id|impact|selectors?|other|target|nearest|sources?|error)$/;
const LEVELS: ConsoleEntry['level'][] = ['error', 'warning', 'log', 'info', 'debug'];

const shapesOnly = createMasker([]);

/** Masks and caps every string in `value`, and drops keys with no value. */
function tidy<T>(value: T, masker: Masker, key = ''): T {
  if (typeof value === 'string')
    return cut((NOT_PAGE_VALUES.test(key) ? shapesOnly : masker).text(value), STRING_CAPS[key] ?? BUDGET.text) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => tidy(item, masker, key)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([name, item]) => [name, tidy(item, masker, name)])) as T;
}

/** The most severe entries that fit, in the order they were logged. */
function worstEntries(entries: ConsoleEntry[]): ConsoleEntry[] {
  const bySeverity = entries.toSorted((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  const kept = new Set(bySeverity.slice(0, BUDGET.consoleEntries));
  return entries.filter((entry) => kept.has(entry));
}

function fitDom(dom: Dom | undefined, max: number, masker: Masker): { html: string; truncated: boolean } {
  if (!dom || max === 0) return { html: '', truncated: false };
  const html = masker.dom(dom.html);
  if (html.length <= max && dom.fullLength <= dom.html.length) return { html, truncated: false };
  const original = Math.max(dom.fullLength, html.length);
  const mark = `<!-- VibeLens: DOM truncated at ${max} characters (original ${original}). -->`;
  return { html: head(html, max - mark.length).replace(/<[^>]*$/, '') + mark, truncated: true };
}

/** What a text block costs on the wire, where its JSON is itself a JSON string. */
export const textBytes = (report: Report): number => Buffer.byteLength(JSON.stringify(JSON.stringify(report)));

const unlessEmpty = <T>(list: T[] | undefined) => (list?.length ? list : undefined);

export function buildReply(request: LookRequest, evidence: Evidence, callNotices: string[], elapsedMs: number): Reply {
  const masker = createMasker(evidence.secrets);
  const notices = [...request.notices, ...callNotices];
  const capped = <T>(name: string, all: T[], kept: T[]) => {
    if (kept.length < all.length) notices.push(`${name} is cut to ${kept.length} entries; summary has the totals.`);
    return kept;
  };
  const asked = <T>(section: LookRequest['include'][number], value: T | undefined, empty: T) =>
    request.include.includes(section) ? (value ?? empty) : undefined;
  const { consoleLogs, uncaughtPageErrors, failedRequests, pictures } = evidence;
  const { shownTo = 0, wantedTo = 0 } = pictures.findLast((picture) => picture.wantedTo !== undefined) ?? {};
  if (shownTo < wantedTo - 1)
    notices.push(
      `The pictures leave out y ${Math.round(shownTo)} to ${Math.round(wantedTo)} px. Use selector to see a part further down.`,
    );

  const summary = {
    url: evidence.url,
    pageTitle: evidence.title,
    viewport: labelOf(request.viewport),
    fullPage: request.fullPage,
    waitedMs: Math.round(evidence.waitedMs),
    captureMs: Math.round(elapsedMs),
    ...evidence.counts,
    domTruncated: false,
    status: evidence.status,
    settled: evidence.settled,
  };
  const sections = {
    images: pictures.length > 1 ? pictures.map((picture) => picture.caption) : undefined,
    steps: unlessEmpty(evidence.steps),
    overlay: evidence.overlay,
    consoleLogs: capped('consoleLogs', consoleLogs, worstEntries(consoleLogs)),
    uncaughtPageErrors: capped(
      'uncaughtPageErrors',
      uncaughtPageErrors,
      uncaughtPageErrors.slice(0, BUDGET.pageErrors),
    ),
    failedRequests: capped('failedRequests', failedRequests, failedRequests.slice(0, BUDGET.failedRequests)),
    findings: unlessEmpty(evidence.findings),
    focus: evidence.focus,
    responsive: asked('responsive', evidence.responsive, []),
    changes: asked('changes', evidence.changes, { baseline: false }),
    accessibility: asked('accessibility', evidence.accessibility, { tree: '', violations: [] }),
    network: asked('network', evidence.network, []),
  };
  if (notices.length > BUDGET.notices) notices.splice(BUDGET.notices - 1, Infinity, 'Further notices were left out.');
  const report: Report = {
    summary: tidy(summary, masker),
    ...(notices.length ? { notices: notices.map((notice) => cut(stripInvisible(notice), BUDGET.text)) } : {}),
    ...tidy(sections, masker),
    simplifiedDOM: '',
  };

  // A character costs up to four bytes on the wire, so the largest DOM budget alone does not bound the text.
  for (let max = request.maxDomChars; ; max = Math.floor(max * 0.7)) {
    const dom = fitDom(evidence.dom, max, masker);
    report.simplifiedDOM = dom.html;
    report.summary.domTruncated ||= dom.truncated;
    if (max === 0 || textBytes(report) <= BUDGET.textBytes) break;
  }
  return { report, images: pictures.map(({ data }) => ({ data, mimeType: 'image/jpeg' })) };
}

/** The same error, with the page's part of it masked and capped like a reply. */
export function tidyError(error: LensError, secrets: string[]): LensError {
  if (!error.data) return error;
  return new LensError(error.code, error.message, error.nextStep, tidy(error.data, createMasker(secrets)));
}
