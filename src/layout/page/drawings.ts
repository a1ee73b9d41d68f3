// What a picture or an icon draws.
import { attribute, clientRect } from '../../browser/page/nodes.js';
import type { Rgba } from '../../util/colour.js';
import { heightOf, widthOf } from '../../util/geometry.js';
import { LOAD } from '../../util/limits.js';
import { only } from '../../util/only.js';
import type { Corner, Live, Measured } from '../measurements.js';
import { alphaAt, HIDING_ALPHA, readColour } from './paint.js';
import { contentBoxOf } from './traits.js';

const MAX_SHAPES = 8;
/** Icon sets draw on a square of up to so many units. */
const MAX_ICON_GRID = 32;

const shapesOf = (svg: Element) =>
  [...svg.querySelectorAll('path,circle,rect,line,polyline,polygon,ellipse')].slice(0, MAX_SHAPES);

export function backgroundIconColourOf(element: Element): Rgba | undefined {
  const { backgroundImage, filter } = getComputedStyle(element);
  if (filter !== 'none' || !backgroundImage.startsWith('url("data:image/svg+xml,')) return undefined;
  const paints = [...backgroundImage.matchAll(/(?:fill|stroke)=(?:'|%27)(?!none)(.*?)(?:'|%27)/g)];
  const paint = only([...new Set(paints.map(([, value = '']) => value.replace('%23', '#')))]);
  return paint && /^#|^(black|white)$/.test(paint) ? readColour(paint) : undefined;
}

export function emptyAtRightOf(element: Element): number {
  const { right, width } = clientRect(element);
  if (element instanceof HTMLImageElement) return alphaAt(element, 1, 0.5) >= HIDING_ALPHA ? 0 : width;
  const ends = shapesOf(element).map((shape) => clientRect(shape).right);
  return ends.length ? right - Math.max(...ends) : 0;
}

export function strokeColourOf(element: Element): Rgba | undefined {
  const paints = shapesOf(element)
    .map((shape) => getComputedStyle(shape))
    .flatMap(({ fill, stroke }) => [fill, stroke]);
  const paint = only([...new Set(paints)].filter((value) => value !== 'none'));
  return paint && !paint.startsWith('url') ? readColour(paint) : undefined;
}

export function stretchOf(element: Element, node: Measured): Live['stretch'] {
  const from =
    element instanceof HTMLImageElement
      ? { width: element.naturalWidth, height: element.naturalHeight }
      : element instanceof HTMLCanvasElement && (element.hasAttribute('width') || element.hasAttribute('height'))
        ? { width: element.width, height: element.height }
        : undefined;
  const { objectFit } = getComputedStyle(element);
  if (!from || (objectFit !== 'fill' && objectFit !== 'contain' && objectFit !== 'cover')) return undefined;
  const box = contentBoxOf(element, node.rect);
  const url = element instanceof HTMLImageElement ? element.currentSrc.slice(0, LOAD.rawText) : undefined;
  const [to, alt] = [{ width: widthOf(box), height: heightOf(box) }, attribute(element, 'alt') ?? ''];
  return {
    from,
    to,
    url,
    alt,
    fit: objectFit,
    heightInTag: Number(attribute(element, 'height')),
  };
}

export function paintsCorner(image: Element, corner: Corner): boolean {
  const [across, down] = [corner.endsWith('left') ? 0 : 1, corner.startsWith('top') ? 0 : 1];
  return (
    image instanceof HTMLImageElement &&
    /fill|cover/.test(getComputedStyle(image).objectFit) &&
    image.naturalWidth > 0 &&
    alphaAt(image, across, down) >= HIDING_ALPHA
  );
}

export function unsizedIconOf(svg: Element): number | undefined {
  if (!(svg instanceof SVGSVGElement) || svg.hasAttribute('width') || svg.hasAttribute('height')) return undefined;
  const [{ width, height }, styles] = [svg.viewBox.baseVal, svg.computedStyleMap()];
  const isFree = ['width', 'height'].every((name) => String(styles.get(name)) === 'auto');
  return isFree && width === height && width > 0 && width <= MAX_ICON_GRID ? width : undefined;
}
