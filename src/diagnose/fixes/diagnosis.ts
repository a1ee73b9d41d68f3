import type { Ref } from '../../browser/page/refs.js';
import type { FindingKind } from '../rules/index.js';
import type { Declarations } from './remedy.js';

/** A finding, as the page can find it again. */
export interface Subject {
  kind: FindingKind;
  ref: Ref;
}

/** CSS that cured a finding in a trial. */
export interface Fix {
  css: string;
  selector: string;
  set: Declarations;
  important: boolean;
  /** The elements that it was written for. */
  refs: Ref[];
}

/** What trials showed about one finding. */
export interface Diagnosis {
  blames?: { ref: Ref; property: string };
  /** A sentence that names what is missing. */
  because?: string;
  fix?: Fix;
}
