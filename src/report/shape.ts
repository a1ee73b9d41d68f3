import type { Level } from '../browser/record/console.js';
import type { FailedRequest } from '../browser/record/exchange.js';
import type { FindingKind } from '../diagnose/rules/index.js';
import type { Overlay } from '../sources/diagnostics.js';
import type { SourceEdit } from '../sources/splice.js';
import type { Box } from '../util/geometry.js';

export interface Summary {
  /** The final URL. */
  url: string;
  pageTitle: string;
  /** For example `desktop (1920x1080)`. */
  viewport: string;
  fullPage: boolean;
  waitedMs: number;
  captureMs: number;
  consoleErrors: number;
  consoleWarnings: number;
  uncaughtPageErrors: number;
  failedRequests: number;
  domTruncated: boolean;
  /** The page's HTTP status, or 0 when it has none. */
  status: number;
  settled: boolean;
  /** How many findings there are. Absent if the page was not measured. */
  findings?: number;
}

export interface StepResult {
  action: string;
  target?: string;
  ok: boolean;
  error?: string;
  /** How many elements the target matched, when several did. */
  matches?: number;
  /** What has focus after a `press`. */
  focus?: string;
  /** An `evaluate` step's value. One too long for the reply is the start of its JSON. */
  result?: unknown;
}

export interface ConsoleEntry {
  level: Level;
  text: string;
  location?: string;
  count?: number;
}

export interface Finding {
  kind: FindingKind;
  selector: string;
  detail: string;
  box: Box;
  /** What the element reads. */
  text?: string;
  /** How many elements share the cause. */
  count?: number;
  other?: string;
  source?: string;
  /** The line that uses the component in which `source` lies, where that is in another file. */
  usedAt?: string;
  /** The declaration to blame, on whichever element it stands. */
  rule?: string;
  /** CSS that was tried in the page: added last, it removes the finding and brings no new one. */
  fix?: string;
  /** The same repair in the project's source. Each `old` stands once in its `file`. */
  edits?: SourceEdit[];
}

/** The JSON of a reply, without its sections. */
export interface BaseReport {
  summary: Summary;
  notices?: string[];
  images?: string[];
  steps?: StepResult[];
  overlay?: Omit<Overlay, 'isWholePage'>;
  consoleLogs: ConsoleEntry[];
  uncaughtPageErrors: string[];
  failedRequests: FailedRequest[];
  announcements?: string[];
  findings?: Finding[];
  simplifiedDOM: string;
}

export interface Dom {
  readonly html: string;
  /** The length before folding and thinning. */
  readonly fullLength: number;
  /** The budget that it was made to fit. */
  readonly budget?: number;
  /** On a live page, equal for two readings of an unchanged DOM. */
  readonly reading?: number;
}

export interface LastDom {
  readonly reading?: number;
  readonly suffices: boolean;
}
