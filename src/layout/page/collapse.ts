// Tells a box that lost its size from one that its author closed.
import { childrenOf, clientRect, lineage, tagOf } from '../../browser/page/nodes.js';
import { ROUNDING } from '../../util/geometry.js';

const SIZES = { width: ['width', 'max-width'], height: ['height', 'max-height'] } as const;
/** A smaller picture, in px, is a spacer or a tracking pixel. */
const MIN_PICTURE = 8;
const MAX_SEARCHED = 50;

type Axis = keyof typeof SIZES;

/** For such an item, a size of nothing says that it takes what room there is. */
function growsAlong(element: Element, axis: Axis): boolean {
  const { display, flexDirection } = getComputedStyle(lineage(element)[1] ?? element);
  const isAlong = display.includes('flex') && flexDirection.startsWith(axis === 'width' ? 'row' : 'column');
  return isAlong && getComputedStyle(element).flexGrow !== '0';
}

function isSetToZero(element: Element, axis: Axis): boolean {
  const declared = Element.prototype.computedStyleMap.call(element);
  const isNothing = (value?: CSSStyleValue) =>
    value instanceof CSSUnitValue && value.value <= (value.unit === 'px' ? ROUNDING : 0);
  const [size, limit] = SIZES[axis];
  if (isNothing(declared.get(limit)) || (isNothing(declared.get(size)) && !growsAlong(element, axis))) return true;
  // A grid closes a panel with a track of `0fr`, and a flex row with a basis of nothing that may not grow.
  const tracks = String(declared.get(axis === 'width' ? 'grid-template-columns' : 'grid-template-rows'));
  const { flexGrow, flexBasis, transform, scale } = getComputedStyle(element);
  const isScaledAway = transform !== 'none' || scale !== 'none';
  return /(^|[ (,])0(fr|px)(?!,)/.test(tracks) || (flexGrow === '0' && parseFloat(flexBasis) === 0) || isScaledAway;
}

function pictureIn(element: Element): string | undefined {
  if (element instanceof HTMLImageElement)
    return Math.min(element.naturalWidth, element.naturalHeight) >= MIN_PICTURE ? 'a picture' : undefined;
  if (element instanceof SVGSVGElement)
    return element.querySelector(':scope > :not(defs,symbol,filter,clipPath,mask,style,title)')
      ? 'a drawing'
      : undefined;
  if (element instanceof HTMLCanvasElement || element instanceof HTMLVideoElement) return `a ${tagOf(element)}`;
  if (element instanceof HTMLIFrameElement) return /^https?:/.test(element.src) ? 'a frame' : undefined;
  return getComputedStyle(element).backgroundImage.includes('url(') ? 'a background picture' : undefined;
}

/** No box clips a fixed child, so this one only keeps that child's place. */
export const holdsFixedChild = (element: Element): boolean =>
  [...childrenOf(element)].slice(0, MAX_SEARCHED).some((child) => getComputedStyle(child).position === 'fixed');

/** A table's first row gives each column its width. */
function withColumnHead(element: Element): Element[] {
  const head = element instanceof HTMLTableCellElement && element.closest('table')?.rows[0]?.cells[element.cellIndex];
  return head ? [element, head] : [element];
}

/** What a box with no extent along `axis` would show, unless it or a box around it was closed on purpose. */
export function withheldBy(element: Element, axis: Axis, clips: boolean): string | undefined {
  const inside = clips ? [...Element.prototype.querySelectorAll.call(element, '*')].slice(0, MAX_SEARCHED) : [];
  const shown = [element, ...inside].filter((at) =>
    Element.prototype.checkVisibility.call(at, { visibilityProperty: true, opacityProperty: true }),
  );
  const hasText = clips && element instanceof HTMLElement && /\S/.test(element.innerText);
  const content = hasText ? 'text' : shown.map(pictureIn).find(Boolean);
  if (
    !content ||
    holdsFixedChild(element) ||
    Element.prototype.closest.call(element, '[inert],[hidden],[aria-hidden="true"]:not(svg)')
  )
    return undefined;
  const path = lineage(element);
  const firstOpen = path.findIndex((at) => at !== element && clientRect(at)[axis] > ROUNDING);
  // The first box that has room may be the grid whose track is closed.
  const closers = path.slice(0, firstOpen < 0 ? undefined : firstOpen + 1).flatMap(withColumnHead);
  return closers.some((at) => isSetToZero(at, axis)) ? undefined : content;
}
