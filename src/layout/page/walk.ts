import { clientRect, OVERLAYS, renderedChildren, tagOf } from '../../browser/page/nodes.js';
import {
  covers,
  EVERYWHERE,
  heightOf,
  intersect,
  isEmpty,
  type Point,
  type Rect,
  rectOf,
  ROUNDING,
  shift,
  SUBPIXEL,
  union,
  widthOf,
} from '../../util/geometry.js';
import { groupBy } from '../../util/group-by.js';
import { LOAD, TIME } from '../../util/limits.js';
import type { Backdrop, Clip, Measured, MeasuredPage, Unfinished } from '../measurements.js';
import { blockOf, isControl, isOutOfFlow, KEPT_TEXT } from '../tree.js';
import { holdsFixedChild } from './collapse.js';
import { toMeasured } from './measured-element.js';
import { paintOf, readColour, UNPAINTED } from './paint.js';
import {
  brokenSourceOf,
  elides,
  layoutRoleOf,
  lostSymbolOf,
  MIN_OPACITY,
  overflowOf,
  paddingBoxOf,
  placementOf,
  shortNameOf,
} from './traits.js';

/** What an element hands down to its children. */
interface Context {
  node?: Unfinished;
  /** A trial's CSS applies to it or to an ancestor. */
  isRestyled: boolean;
  flow: Clip;
  absolute: Clip;
  fixed: Clip;
  backdrop: Backdrop;
  depth: number;
}

const NO_CLIP: Clip = { rect: EVERYWHERE };
/** The first lines and characters of an element's own text show whatever is wrong with the rest. */
const MAX_LINES = 60;
const MAX_TEXT = 5000;

/** Line boxes cost time in proportion to the whole node, however short the range, so a longer one is not measured. */
const MAX_TEXT_NODE = 100_000;
/** Reading the clock for every element would cost more than measuring it. */
const CLOCK_EVERY = 256;
/** A narrower SVG, in px, is an icon. */
const MIN_DIAGRAM = 100;
const MAX_DIAGRAM_PARTS = 100;
/** A carousel's slides take this many times its width, or more. */
const TRACK_LENGTH = 1.2;
/** They are drawn in colours of their own. */
const ONLY_EMOJI = /^(?:\p{Emoji_Presentation}|\p{Emoji}\uFE0F|[\u200D\s])+$/u;

/** Text of mixed directions has a box for each run, of which a full stop may be one. Those that touch are one line. */
function addRun(lines: Rect[], run: Rect): void {
  const last = lines.at(-1);
  if (last?.top === run.top && widthOf(intersect(last, run)) > -SUBPIXEL) lines[lines.length - 1] = union(last, run);
  else lines.push(run);
}

/** Scrolling reaches everything but what lies before the start. A reversed box starts at its other end. */
function reachOf(element: Element, rect: Rect, style: CSSStyleDeclaration): Rect {
  if (style.direction === 'rtl' || style.flexFlow.includes('reverse')) return EVERYWHERE;
  return { ...EVERYWHERE, left: rect.left - element.scrollLeft, top: rect.top - element.scrollTop };
}

function clipInside(node: Measured, element: Element, style: CSSStyleDeclaration): Clip {
  const { clip, rect, overflowX, overflowY } = node;
  const scrolls = overflowX === 'scroll' || overflowY === 'scroll';
  const limits = {
    visible: clip.rect,
    hidden: intersect(clip.rect, paddingBoxOf(style, rect)),
    scroll: scrolls ? reachOf(element, rect, style) : EVERYWHERE,
  };
  const [across, down] = [limits[overflowX], limits[overflowY]];
  // A box that clips further out than an ancestor does is not the one that cuts.
  const cutsX = overflowX === 'scroll' || (overflowX === 'hidden' && rect.right <= clip.rect.right + ROUNDING);
  const cutsY = overflowY === 'scroll' || (overflowY === 'hidden' && rect.bottom <= clip.rect.bottom + ROUNDING);
  return {
    rect: { left: across.left, right: across.right, top: down.top, bottom: down.bottom },
    x: cutsX ? node : clip.x,
    y: cutsY ? node : clip.y,
    scroller: scrolls ? node : clip.scroller,
  };
}

/** Screen-reader text, collapsed panels and slides out of view. */
function isShutAway(node: Measured, element: Element, style: CSSStyleDeclaration, clips: boolean): boolean {
  if (isOutOfFlow(node) && (/^rect\((\dpx,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath)))
    return true;
  if (!clips) return false;
  // A menu that clips only for its round corners may be cut away by accident.
  const mayBeMenu = node.position === 'absolute' && node.shadowed && !node.moving;
  const seen = mayBeMenu ? node.rect : intersect(node.rect, node.clip.rect);
  const isFlat =
    (node.overflowX !== 'visible' && widthOf(seen) <= 1) || (node.overflowY !== 'visible' && heightOf(seen) <= 1);
  return isFlat && !holdsFixedChild(element);
}

/** With a transform, even one that moves nothing yet, such a row is a carousel at its first slide. */
const isTrack = ({ scrollWidth, clientWidth, childElementCount }: Element, frame?: Measured) =>
  frame?.overflowX === 'hidden' && childElementCount > 1 && scrollWidth > clientWidth * TRACK_LENGTH;

function skipsContent(element: Element, style: CSSStyleDeclaration): boolean {
  const { contentVisibility } = style;
  if (contentVisibility !== 'auto') return contentVisibility === 'hidden';
  const { top, bottom } = clientRect(element);
  return top > innerHeight || bottom < 0;
}

/** How much of the page a walk reads. */
export interface Scope {
  /** Other elements are passed over, with all that they hold. */
  only?: ReadonlySet<Element>;
  /** Since these nodes were measured, only `restyled` elements and what they hold have got other styles. */
  since?: { page: MeasuredPage; nodeOf(element: Element): Measured | undefined; restyled: ReadonlySet<Element> };
}

/** Measures the rendered elements of the body, in document order. */
export class Walk {
  readonly nodes: Unfinished[] = [];
  readonly elements: Element[] = [];
  complete = true;
  tooDeep = false;
  readonly #devTools = new Set(document.querySelectorAll(OVERLAYS));
  readonly #range = new Range();
  readonly #scroll: Point = { x: scrollX, y: scrollY };
  readonly #screen = shift(rectOf({ width: innerWidth, height: innerHeight }), this.#scroll);
  readonly #deadline = performance.now() + TIME.walk;

  /** The rules reason about lines that run across, so in `vertical` writing boxes do not tell them what is drawn. */
  constructor(
    backdrop: Backdrop,
    private readonly vertical: boolean,
    private readonly scope: Scope,
  ) {
    if (document.body)
      this.#visit(document.body, {
        flow: NO_CLIP,
        absolute: NO_CLIP,
        fixed: NO_CLIP,
        depth: 0,
        backdrop,
        isRestyled: false,
      });
  }

  #visit(element: Element, context: Context): void {
    const { only, since } = this.scope;
    if (only && !only.has(element)) return;
    const late = this.nodes.length % CLOCK_EVERY === 0 && performance.now() > this.#deadline;
    if (late || this.nodes.length >= LOAD.measuredElements) this.complete = false;
    if (context.depth > LOAD.domDepth) this.tooDeep = true;
    if (!this.complete || context.depth > LOAD.domDepth || this.#devTools.has(element)) return;
    const style = getComputedStyle(element);
    const { display } = style;
    const parent = context.node;
    const isRestyled = !since || context.isRestyled || since.restyled.has(element);
    if (parent && display === 'contents') return this.#children(element, style, parent, { ...context, isRestyled });
    const ownOpacity = display === 'none' ? 0 : Number(style.opacity);
    if (parent && ownOpacity < MIN_OPACITY) return;
    // It draws nothing, but what is inside may make itself visible again.
    const hidden = style.visibility !== 'visible';

    const tag = tagOf(element);
    // It has a display, and yet no box while scripts run.
    if (tag === 'noscript') return;
    const rect = shift(clientRect(element), this.#scroll);
    const isDiagramPart = element instanceof SVGForeignObjectElement;
    const position = isDiagramPart ? 'absolute' : style.position;
    // A fieldset is one box, whatever its display.
    const inline = (display === 'inline' && tag !== 'fieldset') || display === 'ruby';
    const opacity = ownOpacity * (parent?.opacity ?? 1);
    const earlier = isRestyled ? undefined : since.nodeOf(element);
    const same =
      earlier && widthOf(earlier.rect) === widthOf(rect) && heightOf(earlier.rect) === heightOf(rect)
        ? earlier
        : undefined;
    const placement = same ?? placementOf(style, position, rect);
    const isBare = hidden || (earlier && !earlier.filled && !earlier.edged);
    const paint = isBare ? { ...UNPAINTED, backdrop: context.backdrop } : paintOf(style, context.backdrop, opacity);
    // The body's overflow is the viewport's, which the page-wide rules deal with.
    const overflow = overflowOf(style, !parent || inline);
    const clip = position === 'fixed' ? context.fixed : position === 'absolute' ? context.absolute : context.flow;
    const node = toMeasured({
      element,
      index: this.nodes.length,
      end: this.nodes.length + 1,
      parent,
      children: [],
      name: shortNameOf(element, tag),
      tag,
      rect,
      clip,
      innerClip: clip,
      display,
      position,
      inline,
      overflowX: overflow.x,
      overflowY: overflow.y,
      transformed: placement.transformed,
      nudge: placement.nudge,
      moving: placement.moving || isDiagramPart || (placement.transformed && isTrack(element, parent)),
      distorted: placement.distorted || (parent?.distorted ?? this.vertical),
      pinned: parent?.pinned,
      opacity,
      filled: paint.filled,
      solid: paint.solid,
      // In a fixed layer, as a dialog's card is, what lies behind is not its ancestors' background.
      edged: paint.edged || (paint.solid && parent?.pinned?.position === 'fixed' && !context.backdrop.owner?.pinned),
      shadowed: paint.shadowed,
      backdrop: paint.backdrop,
      elides: false,
      role: hidden ? undefined : layoutRoleOf(element, tag),
      hasControl: false,
      hasContent: false,
      hasText: false,
      text: '',
      lines: [],
      colour: undefined,
      strained: false,
    });
    // A backdrop is made a button so that a click closes its dialog.
    if (isControl(node) && node.role !== 'field' && isOutOfFlow(node) && covers(rect, this.#screen))
      node.role = undefined;
    const clips = overflow.x !== 'visible' || overflow.y !== 'visible';
    const isShut = parent !== undefined && isShutAway(node, element, style, clips);
    if (isShut && (hidden || !node.live.withheld)) return;
    if (paint.filled) paint.backdrop.owner = node;
    if (position === 'fixed' || position === 'sticky') node.pinned = node;
    if (clips) node.innerClip = clipInside(node, element, style);
    node.elides = clips && elides(element, style);
    // An ellipsis ends the line before the padding, which may have been left for an icon.
    if (node.elides && !element.childElementCount && style.textOverflow === 'ellipsis' && style.direction === 'ltr') {
      const { rect: inner } = node.innerClip;
      const right = Math.min(inner.right, rect.right - parseFloat(style.paddingRight));
      node.innerClip = { ...node.innerClip, rect: { ...inner, right } };
    }
    if (node.role === 'field') node.colour = readColour(style.webkitTextFillColor);
    if (element instanceof HTMLImageElement) node.brokenSrc = brokenSourceOf(element);
    if (element instanceof SVGSVGElement && !isEmpty(rect)) node.brokenSrc = lostSymbolOf(element);
    this.nodes.push(node);
    this.elements.push(element);
    parent?.children.push(node);

    const opaque = node.role === 'media' || node.role === 'field';
    if (!isShut && !opaque && ownOpacity >= MIN_OPACITY && !skipsContent(element, style))
      this.#children(element, style, node, {
        node,
        flow: node.innerClip,
        absolute: position !== 'static' || placement.transformed ? node.innerClip : context.absolute,
        fixed: placement.transformed ? node.innerClip : context.fixed,
        backdrop: paint.backdrop,
        depth: context.depth + 1,
        isRestyled,
      });
    // A diagram's boxes are HTML, which its drawing places as it likes.
    if (tag === 'svg' && widthOf(rect) >= MIN_DIAGRAM && !isShut)
      for (const part of [...element.querySelectorAll('foreignObject')].slice(0, MAX_DIAGRAM_PARTS))
        this.#visit(part, {
          node,
          flow: node.innerClip,
          absolute: node.innerClip,
          fixed: node.innerClip,
          backdrop: { ...paint.backdrop, pictured: true },
          depth: context.depth + 1,
          isRestyled,
        });

    if (hidden && parent && !node.children.length) return this.#forget(parent);
    node.end = this.nodes.length;
    node.hasControl ||= isControl(node);
    node.hasText ||= node.lines.length > 0;
    node.hasContent ||= node.hasText || (!isEmpty(rect) && (opaque || node.role === 'button'));
    if (!parent) return;
    parent.hasControl ||= node.hasControl;
    parent.hasText ||= node.hasText;
    parent.hasContent ||= node.hasContent || (node.edged && !isEmpty(rect) && !covers(rect, this.#screen));
  }

  /** Takes back the node that was added last. */
  #forget(parent: Measured): void {
    for (const list of [this.nodes, this.elements, parent.children]) list.pop();
  }

  #children(element: Element, style: CSSStyleDeclaration, node: Unfinished, context: Context): void {
    const shut = element instanceof HTMLDetailsElement && !element.open;
    for (const child of renderedChildren(element)) {
      if (shut && !(child instanceof Element && tagOf(child) === 'summary')) continue;
      if (child instanceof Element) this.#visit(child, context);
      else if (child instanceof Text) this.#text(child, style, node);
    }
  }

  #text(text: Text, style: CSSStyleDeclaration, node: Unfinished): void {
    const data = text.substringData(0, MAX_TEXT).trimEnd();
    const start = data.search(/\S/);
    if (start < 0 || node.lines.length >= MAX_LINES || style.visibility !== 'visible') return;
    const colour = readColour(style.color);
    if (!colour[3] && style.backgroundClip !== 'text') return;
    if (colour[3] && !ONLY_EMOJI.test(data)) node.colour = colour;
    const words = data.slice(start, start + KEPT_TEXT).replace(/\s+/g, ' ');
    node.text = (node.text ? `${node.text} ${words}` : words).slice(0, KEPT_TEXT);
    if (text.length > MAX_TEXT_NODE) return void (node.hasContent = true);
    const lines = this.#linesOf(text, start, data.length);
    // Kept spaces hang past the end of a wrapped line, and draw nothing there.
    const block = lines.length > 1 && style.whiteSpace === 'pre-wrap' ? blockOf(node) : undefined;
    const hangs = block && lines.some((line) => line.right > block.rect.right || line.left < block.rect.left);
    // A framework leaves one line's text in several nodes.
    for (const run of (hangs ? this.#linesOfWords(text, data) : lines).slice(0, MAX_LINES - node.lines.length))
      addRun(node.lines, run);
  }

  #linesOf(text: Text, start: number, end: number): Rect[] {
    this.#range.setStart(text, start);
    this.#range.setEnd(text, end);
    const [boxes, lines]: [DOMRectList, Rect[]] = [this.#range.getClientRects(), []];
    for (let at = 0, box; lines.length < MAX_LINES && (box = boxes.item(at)); at++)
      if (box.width > 0 && box.height > 0) addRun(lines, shift(box, this.#scroll));
    return lines;
  }

  #linesOfWords(text: Text, data: string): Rect[] {
    const words = [...data.matchAll(/\S+/g)].flatMap(({ 0: word, index }) =>
      this.#linesOf(text, index, index + word.length),
    );
    return [...groupBy(words, ({ top }) => top).values()].map((line) => line.reduce(union));
  }
}
