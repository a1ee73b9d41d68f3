export type Preset = 'desktop' | 'tablet' | 'mobile';
export type Section = 'accessibility' | 'network' | 'logs' | 'responsive' | 'changes';

export interface Step {
  action: 'click' | 'type' | 'select' | 'press' | 'hover' | 'scroll' | 'wait' | 'goto';
  target?: string;
  value?: string;
}

export interface Mock {
  /** A path or a URL; `*` matches anything. */
  url: string;
  status?: number;
  body?: string;
  contentType?: string;
}

/** What to take from a page that is already open. */
export interface CaptureOptions {
  delay?: number;
  fullPage?: boolean;
  selector?: string;
  waitFor?: string;
  include?: Section[];
  screenshot?: boolean;
  maxDomChars?: number;
}

/** The arguments of the two tools. */
export interface InspectOptions extends CaptureOptions {
  url: string;
  viewport?: Preset;
  width?: number;
  height?: number;
  colorScheme?: 'light' | 'dark';
  session?: string;
  steps?: Step[];
  mocks?: Mock[];
}
