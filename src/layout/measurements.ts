import type { Rgb, Rgba } from '../util/colour.js';
import type { Point, Rect, Size } from '../util/geometry.js';

export type Overflow = 'visible' | 'hidden' | 'scroll';
export type Side = keyof Rect;
export type Corner = `${'top' | 'bottom'}-${'left' | 'right'}`;

/** What the ancestors that hide overflow leave visible, and the nearest one that limits each axis. */
export interface Clip {
  rect: Rect;
  x?: Measured;
  y?: Measured;
  /** The nearest scroll container. What it scrolls to counts as visible. */
  scroller?: Measured;
}

/** What an element's own and its ancestors' backgrounds come to. */
export interface Backdrop {
  colour: Rgb;
  /** The nearest element that paints one. */
  owner?: Measured;
  /** A picture or a gradient is part of it, so `colour` is only a guess. */
  pictured: boolean;
}

/** How many px can still be scrolled each way. */
export interface ScrollRoom {
  up: number;
  down: number;
}

/** What is read of every rendered element. Rectangles are in page px. */
export interface Geometry {
  index: number;
  /** The index after its last descendant. */
  end: number;
  parent?: Measured;
  children: Measured[];
  /** Tag, id and classes. */
  name: string;
  tag: string;
  rect: Rect;
  clip: Clip;
  /** The clip on its own text and in-flow children. */
  innerClip: Clip;
  display: string;
  position: string;
  inline: boolean;
  overflowX: Overflow;
  overflowY: Overflow;
  transformed: boolean;
  /** How far its author moved it with a transform, an offset or a negative margin. */
  nudge: number;
  /** Translated or endlessly animated, as a slide or a marquee is. Centring by half its own size is not moving. */
  moving: boolean;
  /** Rotated, masked or shaped, here or above, so that boxes do not tell what is drawn. */
  distorted: boolean;
  /** The nearest fixed or sticky element, itself included. */
  pinned?: Measured;
  /** With its ancestors' own. */
  opacity: number;
  /** Has a background of its own. */
  filled: boolean;
  /** That background hides what lies behind it. */
  solid: boolean;
  /** A person can see where it ends: a border, a shadow, or a background unlike the one behind it. */
  edged: boolean;
  shadowed: boolean;
  backdrop: Backdrop;
  /** Cuts its text on purpose: an ellipsis, a line clamp, a fade or a "more" toggle. */
  elides: boolean;
  role?: 'field' | 'button' | 'link' | 'media' | 'popup';
  /** A dialog by its looks alone. */
  isBareDialog?: boolean;
  /** Whether it or a descendant is a control; whether any of them draws something; whether any has text. */
  hasControl: boolean;
  hasContent: boolean;
  hasText: boolean;
  /** The start of its own text, that text's line boxes, and its colour. */
  text: string;
  lines: Rect[];
  colour?: Rgba;
  /** It sticks out sideways, or something sticks out of it. */
  strained?: boolean;
  /** It takes the whole width because its author said `vw`, which counts the scrollbar's room too. */
  ignoresScrollbar?: boolean;
  /** The URL of an image that did not load, or of an icon's lost symbol. Empty if it has none. */
  brokenSrc?: string;
  /** What takes the clicks meant for this control: `null` for nothing, and absent if it was not tested. */
  cover?: Measured | null;
}

export interface Label {
  rect: Rect;
  colour: Rgba;
  /** The fill of the shape that it lies on. */
  on?: Rgba;
}

/** What is asked of the page as it is now, since it is too slow to read of every element. A rule asks once it has a suspect. */
export interface Live {
  /** A computed value. Lengths keep `auto` and percentages. */
  css(property: string): string;
  /** The height of what it holds, shown or not. */
  readonly contentHeight: number;
  /** The property that fixes its width. */
  readonly sizedBy?: 'width' | 'min-width';
  /** Its author gave it the same width and height, of this many px. */
  readonly square?: number;
  readonly round: boolean;
  readonly floated: boolean;
  /** A picture, or an empty box that generated content or a font draws in. */
  readonly isPicture: boolean;
  /** An icon font's character, in its text or its `::before`, that none of its fonts has. */
  readonly lostGlyph?: string;
  /** The colour of an icon that takes its text's, unless it only marks a choice. */
  readonly iconColour?: Rgba;
  /** The px that a picture's drawing leaves empty at its right. All of an image's, unless it paints its very edge. */
  readonly emptyAtRight: number;
  /** The one colour of an SVG that is written into its background, as a close button's is. */
  readonly backgroundIconColour?: Rgba;
  /** The one colour that an SVG is drawn in. */
  readonly strokeColour?: Rgba;
  /** The texts of a chart or a diagram. */
  readonly labels: Label[];
  /** The colours of a native select's list. */
  readonly optionColours?: { text: Rgba; behind: Rgb };
  /** How far it scrolls across and down. Nothing if its author has hidden its scrollbars. */
  readonly travel?: Point;
  /** A picture's own size, and that of the box that it is scaled to. */
  readonly stretch?: {
    from: Size;
    to: Size;
    url?: string;
    alt: string;
    fit: 'fill' | 'contain' | 'cover';
    heightInTag: number;
  };
  /** For a box with no width or no height, what it would show. Nothing if its author closed it. */
  readonly withheld?: string;
  /** What a text field or a select shows, and about where. */
  readonly typed?: { text: string; rect: Rect; cut: number; isPlaceholder: boolean; colour: Rgba };
  /** How many px of its last line's box lie below its letters. */
  readonly belowLetters: number;
  /** The width and the colour of a border that shows. */
  border(side: Side): { width: number; colour: Rgba } | undefined;
  /** In px. */
  radius(corner: Corner): number;
  /** Whether a picture paints its very corner. */
  isOpaqueAt(corner: Corner): boolean;
  /** A field that is typed in or chosen from, rather than ticked or dragged. */
  readonly takesText: boolean;
  readonly hasFocus: boolean;
  /** It has the focus or the pointer. */
  readonly isInUse: boolean;
  /** Its `::before` or `::after` is a layer with a background, as some libraries draw a button. */
  readonly hasPseudoLayer: boolean;
  /** Its `::before`, if that is opaque and placed over its flow, as a gutter or a step's number is. */
  readonly marker?: { rect: Rect; level: number };
  /** Of its background's colour. 1 for a picture or a gradient. */
  readonly fillAlpha: number;
  /** The colour that it gives text, whether or not it has any. */
  readonly textColour: Rgba;
  /** An ordinary word of its own text is split over two lines. */
  readonly splitsWord: boolean;
  /** Into how many parts its children cut its own text. */
  readonly textRuns: number;
  /** The side of an SVG's own square, if nothing gives that a size. */
  readonly unsizedIcon?: number;
  /** The text of the block that its own text stands in. */
  readonly passage: string;
  readonly isCode: boolean;
  /** Disabled, or hidden from screen readers: not there to be read. */
  readonly muted: boolean;
  /** What its role says that it is. */
  readonly popup?: 'dialog' | 'menu';
  readonly modal: boolean;
  /** It has the `inert` attribute itself. */
  readonly inert: boolean;
  /** An expanded control in it says that it has opened `popup`, or does not say what. */
  controls(popup: Measured): boolean;
  /** The control before it says that it is expanded. */
  readonly opened: boolean;
  /** It opens and closes something. */
  readonly discloses: boolean;
  /** It lies in a navigation bar, a header, a footer or a toolbar. */
  readonly inBar: boolean;
  readonly classes: string[];
  readonly scrollRoom: ScrollRoom;
  /** Which of its insets its author set, and whether a script did. */
  readonly anchors: { top: boolean; bottom: boolean; left: boolean; right: boolean; scripted: boolean };
  /** For a fixed element, the ancestor that takes the screen's place. For a sticky one, the ancestor that it sticks in. */
  readonly holder?: { node: Measured; declaration: string };
}

export interface Measured extends Readonly<Geometry> {
  readonly live: Live;
}

/** A node while the walk still fills it in. */
export type Unfinished = Geometry & Pick<Measured, 'live'>;

export interface Unturned {
  rect: Rect;
  line?: Rect;
  /** Its transform, rotation and scale. */
  turn: string;
}

export interface MeasuredPage {
  /** In document order; the first is the body. */
  nodes: Measured[];
  width: number;
  height: number;
  /** What fixed elements are laid out in. A phone widens it to hold whatever overflows. */
  fixedWidth: number;
  /** Under 1 where a phone has zoomed out to show what overflows. */
  scale: number;
  /** `up` is also how far it is scrolled. */
  scrollRoom: ScrollRoom;
  /** It hides what lies below the screen, so that nobody can scroll there. */
  locked: boolean;
  scrollsSideways: boolean;
  /** With all that overflows, seen or not. */
  scrollWidth: number;
  /** The px that a desktop's scrollbar would take, which ours does not. 0 when the page would have none. */
  scrollbar: number;
  /** Its lines run downward, so it is meant to scroll sideways. */
  vertical: boolean;
  rightToLeft: boolean;
  mobile: boolean;
  hasViewportMeta: boolean;
  /** The browser or a mark on the root asks for a dark theme. */
  wantsDark: boolean;
  /** What lies behind the body. */
  canvas: Backdrop;
  /** Something is drawn that `nodes` does not hold: generated content, a backdrop image, a dev server's overlay. */
  drawsMore: boolean;
  /** It shows code samples, so it may well talk about `undefined`. */
  aboutCode: boolean;
  /** The classes that some rule mentions, if the page has a utility framework and all its rules can be read. */
  definedClasses: () => Set<string> | undefined;
  /** What grew or arrived with no input, and how many px it pushed the page. */
  shifts?: { node: Measured; by: number; hasArrived: boolean }[];
  /** The element that should have focus, if that has fallen to the body. */
  lostFocus?: { node: Measured; when: 'typing' | 'closing' };
  /** What the address's fragment names, and how far below the screen's top a jump leaves it. */
  target?: { node: Measured; room: number };
  /** How a node lay before we set the page right to left. Absent unless we have. */
  unturned?(node: Measured): Unturned | undefined;
  /** How `other` is painted against `node`, at a point of `node`. Nothing if that cannot be told. */
  layering(other: Measured, node: Measured, point: Point): 'behind' | 'tints' | 'hides' | undefined;
}
