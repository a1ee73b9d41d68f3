// Hosts keep only the start of a long text, so a crowded reply is made tighter, its largest part first.
import { BUDGET } from '../util/limits.js';
import type { Masker } from '../util/mask.js';
import { asCode, type Cuts, writeOut } from './draft.js';
import type { Part } from './parts.js';
import type { BaseReport, Summary } from './shape.js';

/** Shares of each text's cap and of each list's. Texts give way first, since their starts say the most. */
const TIGHTNESS = [
  { text: 1, list: 1 },
  { text: 0.5, list: 1 },
  { text: 0.25, list: 1 },
  { text: 0.25, list: 0.7 },
  { text: 0.25, list: 0.5 },
  { text: 0.2, list: 0.3 },
  { text: 0.15, list: 0.15 },
  { text: 0, list: 0 },
] as const;
/** For a reader with no limit, such as `check`. It leaves room for all that is recorded. */
const UNCUT = { text: 1, list: 30 };
/** So many findings count as the worst, which the start of a reply must hold. */
const WORST_FINDINGS = 3;

interface Written {
  part: Part;
  tightness: number;
  json: unknown;
  notices: string[];
}

function write(part: Part, masker: Masker, tightness: number): Written {
  const { text, list } = TIGHTNESS[tightness] ?? UNCUT;
  const notices: string[] = [];
  const cuts: Cuts = {
    room: (max) => Math.max(1, Math.floor(max * list)),
    notice: (notice) => void notices.push(notice),
    first(name, items, max) {
      const room = cuts.room(max);
      if (items.length > room) notices.push(`${name} shows ${room} of ${items.length}.`);
      return items.slice(0, room);
    },
  };
  return { part, tightness, json: writeOut(part.draft(cuts), masker, text), notices };
}

const lengthOf = (json: unknown) => JSON.stringify(json)?.length ?? 0;

/** The report as far as the last thing that its start must hold: the worst findings and the first error of each kind. */
function startOf(report: BaseReport): Partial<BaseReport> {
  const { summary, notices, images, steps, overlay, findings, consoleLogs, uncaughtPageErrors, failedRequests } =
    report;
  const top = { summary, notices, images, steps, overlay, findings };
  const firstError = consoleLogs.findIndex(({ level }) => level === 'error');
  if (uncaughtPageErrors.length) return { ...top, consoleLogs, uncaughtPageErrors: uncaughtPageErrors.slice(0, 1) };
  if (firstError >= 0) return { ...top, consoleLogs: consoleLogs.slice(0, firstError + 1) };
  if (failedRequests.length)
    return { ...top, consoleLogs, uncaughtPageErrors, failedRequests: failedRequests.slice(0, 1) };
  return { ...top, findings: findings?.slice(0, WORST_FINDINGS) };
}

/** The report without its DOM, in at most `room` characters, and with what matters most in its start. With no `room`, its lists are whole. */
export function fitReport(
  summary: Summary,
  notices: string[],
  parts: Part[],
  masker: Masker,
  room?: number,
): BaseReport {
  let written = parts.map((part) => write(part, masker, room === undefined ? -1 : 0));
  const noticesPart: Part = {
    key: 'notices',
    draft(cuts) {
      // These mark the cuts, so they are never cut themselves.
      const marks = written.flatMap((part) => part.notices);
      const most = Math.max(2, cuts.room(BUDGET.notices) - marks.length);
      const kept = notices.length > most ? [...notices.slice(0, most - 1), 'Further notices were left out.'] : notices;
      return kept.length || marks.length ? [...kept, ...marks].map((notice) => asCode(notice)) : undefined;
    },
  };
  for (let noticesTightness = 0; ;) {
    const all = [write(noticesPart, masker, noticesTightness), ...written];
    const entries = all.filter(({ json }) => json !== undefined).map(({ part, json }) => [part.key, json]);
    const report = { summary, ...Object.fromEntries(entries), simplifiedDOM: '' } as BaseReport;
    if (room === undefined) return report;
    const largestIn = (portion: Partial<BaseReport>, limit: number) => {
      const sizeOf = ({ part }: Written) => lengthOf(Reflect.get(portion, part.key));
      const yielding = all.filter((at) => at.tightness < TIGHTNESS.length - 1 && sizeOf(at) > 0);
      return lengthOf(portion) > limit ? yielding.sort((a, b) => sizeOf(b) - sizeOf(a))[0] : undefined;
    };
    const largest = largestIn(startOf(report), BUDGET.textStart) ?? largestIn(report, room);
    if (!largest) return report;
    if (largest.part === noticesPart) noticesTightness++;
    written = written.map((at) => (at === largest ? write(at.part, masker, at.tightness + 1) : at));
  }
}
