import type { Tab } from '../browser/tab/tab.js';
import type { PageFinding } from '../findings/finding.js';
import type { Tracing } from '../sources/tracing.js';
import type { Call } from '../util/call.js';
import type { Look, Observation } from './observation.js';
import type { LookRequest } from './request.js';

/** A page that has been read, and is still open. */
export interface Reading {
  readonly tab: Tab;
  readonly call: Call;
  readonly request: LookRequest;
  readonly observation: Observation;
  readonly tracing: Tracing;
}

export interface Judged extends Reading, Pick<Look, 'findings' | 'sections'> {
  /** Looks up the source and the cause, which only the first of `findings` have. */
  readonly explain: (findings: readonly PageFinding[]) => Promise<PageFinding[]>;
}

/** Work that `check` does in a look's tab, and that is no part of the reply. It keeps what it finds. */
export interface Rider {
  /** For the notice that it could not be completed. */
  readonly name: string;
  beforeLoad?(tab: Tab): Promise<unknown>;
  /** The page has loaded. To throw here ends the look before it has done anything. */
  beforeSteps?(tab: Tab): void;
  /** The page is as it was read. A section may resize it. */
  beforeSections?(reading: Reading): Promise<void>;
  afterSections?(judged: Judged): Promise<void>;
}
