import type { Ref } from '../../browser/page/refs.js';
import type { ClassRun } from '../../sources/find-class.js';
import type { Span, Splice } from '../../sources/splice.js';
import type { Box } from '../../util/geometry.js';
import type { Fix, Lost, Patient } from '../fixes/diagnosis.js';
import type { Declarations } from '../fixes/remedy.js';
import type { Breakpoint, Theme } from './theme.js';

/** The elements that an edit restyles, and how. */
export interface Reach {
  /** A rule's selector, or else the tag and the classes that a line gives each of its elements. */
  selector?: string;
  tagName?: string;
  classes?: string[];
  /** The line can give no more classes than those. */
  hasNoOthers?: boolean;
  /** It restyles what has this name inside those. */
  inside?: string;
  /** An element that it is known to make. */
  ref: Ref;
  set: Declarations;
  /** Elements with other values have them from something stronger. */
  where: Declarations;
  /** The box that an undo should give back to it. */
  box?: Box;
}

/** One declaration of a fix, at the place where it would be written. */
export interface Placement {
  reaches: Reach[];
  /** The string of classes that it changes. */
  run?: ClassRun;
  /** The tag whose attributes it changes, if they hold no such string. */
  tag?: Span;
  /** It needs no trial at other widths, as when it puts back what an earlier look had. */
  isForAllWidths?: true;
  /** With `below`, it holds only under that breakpoint. Nothing if it cannot be said so. */
  write(below?: Breakpoint): Splice[] | undefined;
}

/** One property of one element that is to change. */
export interface Change {
  patient: Patient;
  property: string;
  value: string;
  /** What the property comes to if its declaration is simply taken out, where that is what is wanted. */
  without?: string;
  /** The property that takes over its present value, as `max-width` does a fixed width, or `margin-inline-end` a right margin. */
  becomes?: string;
  /** It is for what has this name inside the patient. */
  inside?: string;
  fix: Fix;
  theme: Theme;
}

/** A part of the edits since an earlier look, to be taken back. */
export interface Reversal {
  splices: Splice[];
  /** What that would give back. */
  lost: Lost[];
  /** It is all that was edited, so the earlier look has shown what it leads to. */
  isAll: boolean;
  /** Each splice is one change, or only puts back what was dropped, so that no half of it is worth keeping. */
  isIndivisible: boolean;
}
