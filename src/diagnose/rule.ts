import type { Measured, MeasuredPage } from '../layout/measurements.js';
import type { Rgba } from '../util/colour.js';
import type { Box } from '../util/geometry.js';
import type { Remedy } from './fixes/remedy.js';

export interface Fault {
  /** The element to change. */
  node: Measured;
  other?: Measured;
  detail: string;
  /** Orders faults of one kind. */
  size: number;
  /** `detail` already says what `node` lacks. */
  saysWhy?: boolean;
  /** Which way `node` outgrows its place, if it does. */
  direction?: 'sideways' | 'down';
  /** `node` cuts its content at the side rather than at the bottom. */
  cutAtSide?: boolean;
  /** It crosses the screen's edge rather than `other`'s. */
  pastScreen?: boolean;
  /** The element that is out of place, where that is not `node`. */
  intruder?: Measured;
  /** Too weak a sign by itself. It counts if the same element is without it in another state: an earlier look, another width or a condition. */
  onlyIfPassing?: boolean;
  /** Layouts are meant to do this as the screen narrows, so another width is no evidence. */
  needsSameWidth?: boolean;
  /** As its rule's `askedBy`, for this sign alone. */
  askedBy?: string[];
  /** By how many px it is off. A weak fault that was there before counts when this has grown much. */
  step?: number;
  /** So many sound elements have this weak sign that it is recorded apart, and hides no other of its kind. */
  sign?: 'side';
  /** The first edition of the weak signs that has this one, if that is not 1. A baseline of an earlier one knows nothing of it. */
  edition?: number;
  /** It is a fault of the page as that was designed, and too small a thing to mind on one that a condition strains. */
  isSlight?: boolean;
  /** It never counts, and shows only that the element was not plainly sound. */
  isMild?: boolean;
  /** What cures this sign of its kind, before the rule's own remedies. */
  remedies?: () => Remedy[];
  /** For `confirm`: the URL of a picture, or the area whose pixels decide. */
  resource?: string;
  patch?: { box: Box; worthScrolling: boolean; ink?: Rgba; isOddOneOut?: boolean; isOnVivid?: boolean };
  /** Of the faults that are confirmed with the same cause, one is reported. */
  cause?: string;
}

/** What `confirm` is told of a fault. */
export type Claim = Pick<Fault, 'resource' | 'patch'>;

/** What only Node can tell about the page. */
export interface Witness {
  allows(url: string): boolean;
  showsOverlay: boolean;
  pictureIsBlank(): Promise<boolean>;
  /** The start of a picture's source, if it is an SVG. */
  svgAt(url: string): Promise<string | undefined>;
  /** The most that any pixel of the fault's patch stands out from the rest, if it could be seen. */
  contrastInPatch(): Promise<number | undefined>;
}

/** One kind of finding. `find` runs in the page, beside the measurements; `confirm` runs in Node. */
export interface Rule<Kind extends string = string> {
  kind: Kind;
  /** What `check --fail-on` calls it. */
  category: 'layout' | 'polish' | 'behaviour' | 'unknown-class';
  /** A fault of the whole page has no source line. */
  scope: 'page' | 'element';
  /** Printed in place of the element's own selector. */
  selector?: string;
  /** Whether the responsive sweep looks for it. */
  variesWithWidth: boolean;
  /** An edit of one of these properties, or of `text`, on the element or its parent, asks for what a weak fault would report. */
  askedBy?: RegExp;
  /** What an edit adds is meant to stand in this relation, as a notice is meant to lie on the page. */
  excusesNewcomers?: boolean;
  /** It is something that happened, so a live look that lacks it does not show it mended. */
  isEvent?: boolean;
  /** The same page has it in one load and not in the next, so it is news only of an element that has changed. */
  dependsOnTiming?: boolean;
  /** Rules of one group see one fault from different sides, and then only the worst speaks. */
  exclusiveGroup?: string;
  /** Whatever else its group finds inside the element follows from this fault. */
  explainsInside?: boolean;
  /** Whether it holds for an element parked beside the screen, as in a closed drawer. */
  holdsOffScreen?: boolean;
  find(page: MeasuredPage): Fault[];
  /** What might cure a fault, most idiomatic first. Undoing comes before adding, and a new scrollbar last. */
  remedies?(fault: Fault, page: MeasuredPage): Remedy[];
  /** Whether a fault's elements are sound after a trial, where the rule's silence does not show that. */
  isCured?(node: Measured, other: Measured | undefined, page: MeasuredPage): boolean;
  confirm?(fault: Claim, witness: Witness): boolean | Promise<boolean>;
}

export const defineRule = <const Kind extends string>(rule: Rule<Kind>): Rule<Kind> => rule;

/** The latest `Fault.edition`. */
export const SIGNS_EDITION = 14;

/** Of a popup's sign. A baseline before the tenth did not know every dialog that has no role. */
export const editionFor = ({ isBareDialog }: Measured, edition: number): number => (isBareDialog ? 10 : edition);

/** For a relation that a design may break, and an edit should not. `isPlain` says that it is a fault in any one look. */
export const byComparison = (
  isPlain = false,
  edition = 2,
): Pick<Fault, 'onlyIfPassing' | 'needsSameWidth' | 'edition'> =>
  isPlain ? {} : { onlyIfPassing: true, needsSameWidth: true, edition };

/** A box that is newly drawn, or no longer, moves the edges that are seen while nothing has moved. */
export const PAINTS = ['background-color', 'background-image', 'border-width', 'box-shadow'];
