// Reads one element's computed style into the traits that the layout rules speak of.
import { attribute, matches, parentNodeOf, rootOf } from '../../browser/page/nodes.js';
import { heightOf, type Rect, SUBPIXEL, widthOf } from '../../util/geometry.js';
import type { Measured, Overflow } from '../measurements.js';

const ROLES: Record<string, Measured['role']> = {
  select: 'field',
  textarea: 'field',
  button: 'button',
  dialog: 'popup',
  ...Object.fromEntries(
    'img svg video canvas iframe object embed progress meter'.split(' ').map((tag) => [tag, 'media']),
  ),
};
const POPUP_ROLE = /^(dialog|alertdialog|menu|listbox|tooltip|alert|status)$/;

/** Nobody sees what is fainter than this. */
export const MIN_OPACITY = 0.05;
/** A matrix that strays less than this from a plain translation draws boxes as they are measured. */
const MIN_WARP = 0.01;
const MAX_CLASS_TEXT = 100;
/** `min-width` is what sizes a box if it is within this many px, which padding and borders may add. */
const BOX_EXTRAS = 100;

/** A translation within this many px of half an element's size centres it. */
const CENTRING_SLACK = 1;

export const isTransparent = (style: CSSStyleDeclaration): boolean => Number(style.opacity) < MIN_OPACITY;

export function shortNameOf(element: Element, tag: string): string {
  const id = attribute(element, 'id');
  const classes = attribute(element, 'class')?.trim();
  return `${tag}${id ? `#${id}` : ''}${classes ? `.${classes.slice(0, MAX_CLASS_TEXT).replace(/\s+/g, '.')}` : ''}`;
}

export function layoutRoleOf(element: Element, tag: string): Measured['role'] {
  if (element instanceof HTMLInputElement) return 'field';
  const role = attribute(element, 'role');
  if (role === 'button') return 'button';
  if ((role && POPUP_ROLE.test(role)) || attribute(element, 'popover') !== null) return 'popup';
  if (tag === 'a') return attribute(element, 'href') === null ? undefined : 'link';
  return Object.hasOwn(ROLES, tag) ? ROLES[tag] : undefined;
}

export function overflowOf(style: CSSStyleDeclaration, ignored: boolean): { x: Overflow; y: Overflow } {
  const overflow = ignored ? 'visible' : style.overflow;
  if (overflow === 'visible') return { x: overflow, y: overflow };
  const [x = overflow, y = x] = overflow.split(' ');
  const read = (value: string) => (value === 'visible' ? value : /hidden|clip/.test(value) ? 'hidden' : 'scroll');
  return { x: read(x), y: read(y) };
}

const amounts = (text: string) => text.split(' ').map((part) => parseFloat(part) || 0);

/** The `translate` property in px. Its percentages are of the element's own size. */
function translationOf(translate: string, rect: Rect): number[] {
  if (translate === 'none') return [];
  const sizes = [widthOf(rect), heightOf(rect)];
  return translate
    .split(/ (?![^(]*\))/)
    .map((part, axis) => (part.endsWith('%') ? (parseFloat(part) / 100) * (sizes[axis] ?? 0) : parseFloat(part)))
    .map((amount) => (Number.isNaN(amount) ? widthOf(rect) : amount));
}

const centres = (amount: number, size: number) => amount <= SUBPIXEL || Math.abs(amount - size / 2) <= CENTRING_SLACK;

/** A pane that scrolls may fade at its ends, and shows the rest as it is measured. */
const isShaped = ({ maskImage, overflowY }: CSSStyleDeclaration) =>
  maskImage !== 'none' && !(maskImage.startsWith('linear-gradient') && /auto|scroll/.test(overflowY));

export function placementOf(style: CSSStyleDeclaration, position: string, rect: Rect) {
  const { transform, translate, margin } = style;
  const matrix = transform === 'none' ? undefined : new DOMMatrix(transform);
  const own = translationOf(translate, rect);
  const x = Math.abs((matrix?.e ?? 0) + (own[0] ?? 0));
  const y = Math.abs((matrix?.f ?? 0) + (own[1] ?? 0));
  const isCentred = position !== 'static' && centres(x, widthOf(rect)) && centres(y, heightOf(rect));
  const pulled = margin.includes('-') ? -Math.min(...amounts(margin)) : 0;
  const offset = position === 'relative' ? Math.max(...amounts(style.inset).map(Math.abs)) : 0;
  const growth = matrix && matrix.a > 1 ? Math.max(widthOf(rect), heightOf(rect)) * (1 - 1 / matrix.a) : 0;
  const turned = matrix && Math.abs(matrix.b) + Math.abs(matrix.c) > MIN_WARP;
  return {
    transformed: matrix !== undefined || translate !== 'none',
    nudge: pulled + offset + Math.max(x, y) + growth,
    moving: (Math.max(x, y) > SUBPIXEL && !isCentred) || style.animationIterationCount.includes('infinite'),
    distorted: !!turned || style.rotate !== 'none' || style.clipPath !== 'none' || isShaped(style),
  };
}

export function drawsPseudo(element: Element): boolean {
  return ['::before', '::after'].some((pseudo) => !/^(none|normal)$/.test(getComputedStyle(element, pseudo).content));
}

export function elides(element: Element, style: CSSStyleDeclaration): boolean {
  // A flex or grid box draws no ellipsis, whatever it asks for.
  if (style.textOverflow !== 'clip' && !/flex|grid/.test(style.display)) return true;
  if (style.webkitLineClamp !== 'none') return true;
  const fade = getComputedStyle(element, '::after');
  const fades = /…|\.\.\./.test(fade.content) || fade.backgroundImage !== 'none' || fade.boxShadow !== 'none';
  if (fade.content !== 'none' && fades) return true;
  // A toggle unfolds a box downward; beside a box cut sideways it belongs to something else.
  if (element.scrollHeight <= element.clientHeight + 2) return false;
  const next = element instanceof HTMLFormElement ? null : element.nextElementSibling;
  const parent = parentNodeOf(element);
  const saysMore = (at: Element) =>
    /\b(more|expand|show all)\b/i.test([at.textContent, attribute(at, 'class'), attribute(at, 'aria-label')].join(' '));
  if (next && matches(next, 'a,button,label') && saysMore(next)) return true;
  return [element, next, parent].some(
    (near) => near instanceof Element && matches(near, '[aria-expanded=false],.collapsed:has(button)'),
  );
}

export function sizedBy(element: Element, rect: Rect): Measured['live']['sizedBy'] {
  const styles = Element.prototype.computedStyleMap.call(element);
  const pixels = (name: string) => {
    const value = styles.get(name);
    return value instanceof CSSUnitValue && value.unit === 'px' ? value.value : 0;
  };
  const least = pixels('min-width');
  if (least > pixels('width') && least >= widthOf(rect) - BOX_EXTRAS) return 'min-width';
  return pixels('width') ? 'width' : undefined;
}

/** Empty for one that shows its `alt` for want of a source. A lazy loader keeps the source in another attribute until then. */
export function brokenSourceOf(image: HTMLImageElement): string | undefined {
  if (!image.complete || image.naturalWidth) return undefined;
  const isAwaited = [...image.attributes].some(({ name, value }) => /src|lazy|original|url/.test(name) && value);
  return image.currentSrc || (image.alt && !isAwaited ? '' : undefined);
}

/** The `#id` of the symbol that is all of an icon, if the page lacks that. */
export function lostSymbolOf({ children }: SVGSVGElement): string | undefined {
  const [use] = children;
  const href = children.length === 1 && use instanceof SVGUseElement ? use.href.baseVal : '';
  return /^#[\w-]+$/.test(href) && use && !rootOf(use).getElementById(href.slice(1)) ? href : undefined;
}

/** An element's box without its border, or without its padding too. */
function without(layers: string[], style: CSSStyleDeclaration, { left, top, right, bottom }: Rect): Rect {
  const edge = (side: string) =>
    layers.reduce((sum, layer) => sum + parseFloat(style.getPropertyValue(layer.replace('*', side))), 0);
  return {
    left: left + edge('left'),
    top: top + edge('top'),
    right: right - edge('right'),
    bottom: bottom - edge('bottom'),
  };
}

export const paddingBoxOf = (style: CSSStyleDeclaration, rect: Rect): Rect =>
  style.borderWidth === '0px' ? rect : without(['border-*-width'], style, rect);

export const contentBoxOf = (element: Element, rect: Rect): Rect =>
  without(['border-*-width', 'padding-*'], getComputedStyle(element), rect);

export const elementBehind = (node: Measured): Element => (node as Measured & { element: Element }).element;
