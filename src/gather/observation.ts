import type { Diagnostics } from '../browser/record/diagnostics.js';
import type { ElementRef } from '../browser/tab/frames.js';
import type { Frames, Layout } from '../diagnose/finding.js';
import type { Dom } from '../report/shape.js';
import type { Overlay } from '../sources/diagnostics.js';
import type { Picture } from './picture/picture.js';

/** What one document showed. */
/** What is already known of the page as it is now. */
export interface AtHand {
  picture?: Promise<Picture | undefined>;
  layout?: Layout;
}

export interface Contents {
  readonly url: string;
  readonly title: string;
  readonly status: number;
  readonly overlay?: Overlay;
  /** It shows one password field, as a sign-in form does. A form that sets a password has more, or says so. */
  readonly asksForPassword: boolean;
  /** The headings of a brief page, and what its password form's buttons say. */
  readonly prompt: string;
  readonly pictures: readonly Picture[];
  readonly dom?: Dom;
  /** The first match of `selector`. The DOM, the pictures and the findings are then of it. */
  readonly focus?: ElementRef & { readonly matches: number };
  readonly frames?: Frames;
  /** Absent when the call ended before the page was measured. */
  readonly layout?: Layout;
}

/** What a tab saw at one moment: whole, unmasked, and with places as they were served. */
export interface Observation extends Contents {
  readonly settled: boolean;
  readonly waitedMs: number;
  readonly diagnostics: Diagnostics;
  readonly announcements: readonly string[];
}
