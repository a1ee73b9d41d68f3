import type { Rect } from './geometry.js';
import type { Reply, Report, Summary } from './report.js';

export interface Picture {
  /** Base64 JPEG. */
  data: string;
  width: number;
  height: number;
  caption: string;
  /** For a picture of the page as it is: the part shown, in CSS px. */
  area?: Rect;
  /** For a tile: how far down it is painted, and how far down all the tiles were meant to reach. */
  shownTo?: number;
  wantedTo?: number;
}

export interface Dom {
  html: string;
  /** The length before folding and thinning. */
  fullLength: number;
}

type Sections = Omit<Report, 'summary' | 'notices' | 'images' | 'simplifiedDOM'>;
type Counts = Pick<Summary, 'consoleErrors' | 'consoleWarnings' | 'uncaughtPageErrors' | 'failedRequests'>;

/** What the browser saw: plain data, not yet masked or cut to the reply's budgets. */
export interface Evidence extends Sections {
  url: string;
  title: string;
  status: number;
  waitedMs: number;
  settled: boolean;
  counts: Counts;
  pictures: Picture[];
  dom?: Dom;
  /** Exact values to mask wherever they appear. */
  secrets: string[];
}

/** A reply, with what our own adapters need beyond it. */
export interface Outcome extends Reply {
  pictures: Picture[];
  gap?: string;
}

export function noEvidence(url: string): Evidence {
  return {
    url,
    title: '',
    status: 0,
    waitedMs: 0,
    settled: false,
    counts: { consoleErrors: 0, consoleWarnings: 0, uncaughtPageErrors: 0, failedRequests: 0 },
    consoleLogs: [],
    uncaughtPageErrors: [],
    failedRequests: [],
    pictures: [],
    secrets: [],
  };
}
