import type { Diagnostics } from '../browser/record/diagnostics.js';
import type { ElementRef } from '../browser/tab/frames.js';
import type { Dom } from '../dom/read.js';
import type { Frames, Layout, PageFinding } from '../findings/finding.js';
import type { Picture } from '../picture/picture.js';
import type { FailedRequest, Overlay } from '../report/shape.js';
import type { StyleSnapshot } from '../sections/changes/styles.js';
import type { Section } from '../sections/section.js';
import type { Logged } from '../sources/diagnostics.js';
import type { StepOutcome } from '../steps/run.js';

/** What one document showed. */
export interface Contents {
  readonly url: string;
  readonly title: string;
  readonly status: number;
  readonly overlay?: Overlay;
  /** It shows one password field, as a sign-in form does. A form that sets a password has more, or says so. */
  readonly asksForPassword: boolean;
  readonly pictures: readonly Picture[];
  readonly dom?: Dom;
  /** The first match of `selector`. The DOM, the pictures and the findings are then of it. */
  readonly focus?: ElementRef & { readonly matches: number };
  readonly frames?: Frames;
  /** Absent when the call ended before the page was measured. */
  readonly layout?: Layout;
  /** Of the elements in the layout's snapshot. */
  readonly styles?: StyleSnapshot;
}

/** What a tab saw at one moment: whole, unmasked, and with places as they were served. */
export interface Observation extends Contents {
  readonly settled: boolean;
  readonly waitedMs: number;
  readonly diagnostics: Diagnostics;
  readonly announcements: readonly string[];
}

/** An observation with its places traced to the project and its sections gathered: all that a reply is written from. */
export interface Look extends Logged {
  readonly observation: Observation;
  readonly steps: readonly StepOutcome[];
  readonly overlay?: Overlay;
  readonly failedRequests: readonly FailedRequest[];
  readonly findings: readonly PageFinding[];
  readonly sections: readonly { section: Section; data: unknown }[];
  readonly pictures: readonly Picture[];
  /** Exact values to mask wherever they appear. */
  readonly secrets: readonly string[];
  /** How many problems `ignore` took out. */
  readonly ignored: number;
}
