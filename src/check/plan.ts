// What a run of `check` is to do.
import type { InspectOptions } from '../look/request.js';
import type { Criteria } from './problems.js';

/** A URL or a scenario. */
export interface Page {
  name?: string;
  options: InspectOptions;
  /** The file or the crawl that it comes from. */
  list?: string;
  /** A link led to it, so whatever page it redirects to is the one that the link means. */
  mayRedirect?: true;
}

export interface PlannedView {
  label: string;
  options: Omit<InspectOptions, 'url'>;
}

export interface Plan extends Criteria {
  pages: Page[];
  /** Each with the arguments that the flags give to every look. */
  viewports: PlannedView[];
  schemes: ('light' | 'dark')[];
  shard: { index: number; count: number };
  crawl?: number;
  baseline?: { folder: string; update: boolean; masks: string[] };
  /** In ms since 1970. */
  clock?: number;
  withPictures: boolean;
  serverWaitMs: number;
}
