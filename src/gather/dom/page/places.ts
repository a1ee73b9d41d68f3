// Says of each piece whether it is on screen, elsewhere on the page, or hidden. Only a DOM over budget needs this.
import { clientRect, matches, plainRect, screenRect } from '../../../browser/page/nodes.js';
import { intersect, isEmpty, type Rect } from '../../../util/geometry.js';
import { TIME } from '../../../util/limits.js';
import { type Piece, PLACE, type ScreenPlace } from './piece.js';

/** What opens over the page. It is what the user is looking at. */
const POPUP =
  'dialog[open],:popover-open,[role=dialog],[role=alertdialog],[role=alert],[role=menu],[role=listbox],[role=tooltip]';
const PAINTED = { visibilityProperty: true, opacityProperty: true };
/** A styled checkbox or select is a transparent real one, over a drawing. */
const PAINTED_FIELD = { visibilityProperty: true };

/** Few rows print shorter, so the budget bounds how many of a list's rows off screen are worth measuring. */
const ROW_LENGTH = 32;
/** In a row far off screen, these may be on screen all the same, or be part of the page's outline. */
const NOTABLE = /^<(h[12]|dialog)|fixed|role="(dialog|alert|menu|listbox|tooltip)/;

const isOrdinary = ({ tag, open, state, children }: Piece): boolean =>
  !tag || (!state && !NOTABLE.test(open) && children.every(isOrdinary));
const isDrawn = (element: Element, options?: CheckVisibilityOptions) =>
  Element.prototype.checkVisibility.call(element, options);
const touches = (a: Rect, b: Rect) => a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;
const isInside = (a: Rect, b: Rect) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

/** The part of the screen in which an element can show, its children in flow, and its absolute descendants. */
interface Clips {
  own: Rect;
  flow: Rect;
  absolute: Rect;
}

interface Scope {
  /** Absent at the top, and for what has no box. */
  element?: Element;
  parent?: Scope;
  clips?: Clips;
  inPopup: boolean;
}

/** One screen's worth of `element`, as near to the real screen as it gets. */
function screenOver(element: Element): Rect {
  const { left, top, right, bottom } = clientRect(element);
  const x = Math.max(left, Math.min(0, right - innerWidth));
  const y = Math.max(top, Math.min(0, bottom - innerHeight));
  return { left: x, top: y, right: x + innerWidth, bottom: y + innerHeight };
}

function placeAll(piece: Piece, place: ScreenPlace): void {
  piece.place = place;
  for (const child of piece.children) placeAll(child, place);
}

class Survey {
  readonly #screen: Rect;
  readonly #maxRows: number;
  readonly #range = new Range();
  readonly #deadline = performance.now() + TIME.walk;
  #seen = 0;
  #late = false;

  constructor(screen: Rect, budget: number) {
    this.#maxRows = budget / ROW_LENGTH;
    this.#screen = screen;
  }

  /** `whole` is the place of the parent, if all of it is in one place. */
  visit(piece: Piece, parent: Scope, whole?: ScreenPlace): void {
    if (++this.#seen % 1024 === 0) this.#late = performance.now() > this.#deadline;
    if (this.#late) return;
    const { node } = piece;
    if (node instanceof Element) return this.#element(piece, node, parent);
    if (node) piece.place = whole ?? this.#placeOfText(node, parent);
    for (const child of piece.children) this.visit(child, parent, whole);
  }

  #element(piece: Piece, element: Element, parent: Scope): void {
    const isField = piece.tag === 'input' || piece.tag === 'select';
    const scope: Scope = { element, parent, inPopup: parent.inPopup };
    let whole: ScreenPlace | undefined;
    if (isDrawn(element, isField ? PAINTED_FIELD : PAINTED)) {
      const rect = clientRect(element);
      const mayShow = touches(rect, this.#screen);
      scope.inPopup ||= mayShow && matches(element, POPUP);
      const clip = mayShow ? this.#clips(scope).own : this.#screen;
      piece.place = this.#placeOf(rect, clip, scope);
      // Text may spill from a box with no height.
      if (rect.height && (!mayShow || isInside(rect, clip))) whole = piece.place;
    } else if (isDrawn(element)) {
      // A child can be visible in a parent that is not.
      whole = piece.place = PLACE.hidden;
    } else if (getComputedStyle(element).display === 'contents') {
      scope.element = undefined;
      if (parent.element && !isDrawn(parent.element, PAINTED)) whole = piece.place = PLACE.hidden;
    } else return placeAll(piece, PLACE.hidden);

    if (element instanceof HTMLSelectElement)
      return this.#options(piece, piece.place, element.size > 1 || element.multiple);
    let offScreen = 0;
    for (const child of piece.children) {
      if (offScreen > this.#maxRows && child !== piece.children.at(-1) && this.#isOutOfSight(child)) child.isFar = true;
      else this.visit(child, scope, whole);
      if (child.place === PLACE.page) offScreen++;
    }
  }

  #isOutOfSight(piece: Piece): boolean {
    if (this.#late || !(piece.node instanceof Element)) return false;
    const rect = clientRect(piece.node);
    return rect.height > 0 && !touches(rect, this.#screen) && isOrdinary(piece);
  }

  /** A closed select shows its chosen option, though no option has a box. */
  #options(piece: Piece, place: ScreenPlace, showsAll: boolean): void {
    for (const child of piece.children) {
      const shows = showsAll || (child.node instanceof HTMLOptionElement && child.node.selected);
      placeAll(child, shows || place === PLACE.hidden ? place : PLACE.page);
      if (child.tag === 'optgroup') this.#options(child, place, showsAll);
    }
  }

  #placeOfText(text: Node, parent: Scope): ScreenPlace {
    this.#range.selectNodeContents(text);
    const rect = this.#range.getBoundingClientRect();
    if (isEmpty(rect)) return PLACE.hidden;
    return touches(rect, this.#screen) ? this.#placeOf(rect, this.#clips(parent).flow, parent) : PLACE.page;
  }

  #placeOf(rect: Rect, clip: Rect, { inPopup }: Scope): ScreenPlace {
    // Nothing can be scrolled into a clip with no area, such as a collapsed panel.
    if (clip.left === clip.right || clip.top === clip.bottom) return PLACE.hidden;
    if (isEmpty(clip) || !touches(rect, clip)) return PLACE.page;
    return inPopup ? PLACE.popup : PLACE.screen;
  }

  /** Styles are slow to read, so this is worked out only for what may be on screen, and for its ancestors. */
  #clips(scope: Scope): Clips {
    if (scope.clips) return scope.clips;
    const screen = this.#screen;
    const outer = scope.parent ? this.#clips(scope.parent) : { own: screen, flow: screen, absolute: screen };
    const { element } = scope;
    // The body's overflow is the viewport's.
    if (!element || element === document.body || element === document.documentElement)
      return (scope.clips = { ...outer, own: outer.flow });
    const { position, overflowX, overflowY, display } = getComputedStyle(element);
    const escapes = position === 'fixed' || (position === 'absolute' && matches(element, ':popover-open,:modal'));
    const own = escapes ? screen : position === 'absolute' ? outer.absolute : outer.flow;
    let flow = own;
    if (display !== 'inline' && (overflowX !== 'visible' || overflowY !== 'visible')) {
      const box = plainRect(clientRect(element));
      if (overflowX === 'visible') Object.assign(box, { left: own.left, right: own.right });
      if (overflowY === 'visible') Object.assign(box, { top: own.top, bottom: own.bottom });
      flow = intersect(own, box);
    }
    return (scope.clips = { own, flow, absolute: position === 'static' ? outer.absolute : flow });
  }
}

/** Sets `place` throughout `top`. A close-up of `subject` has a screen of its own, wherever the page is scrolled to. */
export function findPlaces(top: Piece, budget: number, subject?: Element): void {
  new Survey(subject ? screenOver(subject) : screenRect(), budget).visit(top, { inPopup: false });
}
