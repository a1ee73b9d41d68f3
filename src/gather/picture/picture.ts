import type { Ref } from '../../browser/page/refs.js';
import type { Rect } from '../../util/geometry.js';
import type { Flow } from './flow.js';

/** A JPEG in base64. */
export interface Encoded {
  readonly data: string;
  readonly width: number;
  readonly height: number;
}

export interface Picture extends Encoded {
  readonly caption: string;
  /** For a picture of the page as it is: the part shown, in CSS px. */
  readonly area?: Rect;
  /** For a tile: how far down it is painted, and how far down all the tiles were meant to reach. */
  readonly shownTo?: number;
  readonly wantedTo?: number;
}

/** A screenshot that shows `view`, and where each part of it belongs on the page. */
export interface Slice {
  shot: string;
  view: Rect;
  moves: { from: Rect; to: Rect }[];
}

/** How the page scrolls. */
export interface Scroller {
  /** What a picture of everything covers, in CSS px. */
  content: Rect;
  flow: Flow;
  /** The inner pane that scrolls in place of the page, in viewport px, and how much further it goes. */
  pane?: { ref: Ref; rect: Rect; extra: number };
  /** The page scale at which the visual viewport shows all of the layout viewport, when it does not now. */
  fitScale?: number;
  view: Rect;
  scale: number;
}
