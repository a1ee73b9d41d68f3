import type { Ref } from '../browser/page/refs.js';
import type { Frame } from '../browser/record/stack.js';
import type { LocalFrame } from '../browser/tab/frames.js';
import type { ElementIdentity, Elements } from '../layout/elements.js';
import type { CssRule, ElementSource } from '../sources/place.js';
import type { SourceEdit } from '../sources/splice.js';
import type { Box } from '../util/geometry.js';
import type { Fault } from './rule.js';
import type { FindingKind } from './rules/index.js';

/** The main frame, then the local frames below it. */
export type Frames = readonly [LocalFrame, ...LocalFrame[]];

/** What tracing and trials have found out about a fault. */
export interface Explanation extends ElementSource {
  /** The declaration to blame, on whichever element it stands. */
  rule?: CssRule;
  /** What is missing, where no declaration tells it. */
  because?: string;
  /** CSS that was tried in the page. */
  fix?: string;
  /** The same repair in the project's source. */
  edits?: SourceEdit[];
  /** Equal for the findings that one repair cures. */
  curedBy?: string;
}

/** A finding as the page gives it. */
export interface PageFinding
  extends
    Explanation,
    Pick<
      Fault,
      | 'detail'
      | 'resource'
      | 'patch'
      | 'cause'
      | 'onlyIfPassing'
      | 'needsSameWidth'
      | 'isMild'
      | 'isSlight'
      | 'askedBy'
      | 'step'
      | 'sign'
      | 'edition'
    > {
  readonly kind: FindingKind;
  readonly selector: string;
  readonly other?: string;
  readonly box: Box;
  /** The start of what the element reads. */
  readonly text?: string;
  readonly ref: Ref;
  readonly otherRef?: Ref;
  readonly identity: ElementIdentity;
  /** Equal for the same fault on each item of a list. */
  readonly likeness: string;
  /** For a request, the code that sent it. */
  readonly sentBy?: Frame[];
  /** Set once it has been tried. See `basisOf`. */
  readonly basis?: string;
  /** An open dialog shuts it out, so it is not what the look is about. */
  readonly isBehindModal?: boolean;
  /** Which of the look's frames it is in. The main one is 0. */
  readonly frame?: number;
}

/** What one frame's measurements came to. */
export interface Layout {
  /** Worst first, and all of them. */
  readonly findings: readonly PageFinding[];
  /** The faults that count only by comparison. Absent unless it has them all. */
  readonly weak?: readonly PageFinding[];
  /** None for a frame. */
  readonly elements: Elements;

  /** False when measuring stopped before the end of the page. */
  readonly complete: boolean;
}

/** A finding's identity within one document, where a script may make an element again but no one edits it. */
export const identityInDocument = ({ kind, identity }: Pick<PageFinding, 'kind' | 'identity'>): string =>
  `${kind} ${identity.place}`;
