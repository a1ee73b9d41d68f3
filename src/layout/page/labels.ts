// The texts of an SVG, which the walk does not enter.
import { pageRect } from '../../browser/page/nodes.js';
import type { Rgba } from '../../util/colour.js';
import { areaOf, intersect, type Rect } from '../../util/geometry.js';
import { isClear, readColour } from './paint.js';

const MAX_LABELS = 40;
/** With more shapes, what lies behind a label is not worked out. */
const MAX_SHAPES = 400;

function fillOf(element: Element): Rgba | undefined {
  const { fill, fillOpacity, stroke } = getComputedStyle(element);
  const isShown = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  // An outline shows a letter in any fill.
  if (!isShown || fill === 'none' || fill.startsWith('url') || stroke !== 'none') return undefined;
  const [red, green, blue, alpha] = readColour(fill);
  return alpha && Number(fillOpacity) ? [red, green, blue, alpha] : undefined;
}

export function bareLabels(svg: Element, isWanted: (colour: Rgba) => boolean): { rect: Rect; colour: Rgba }[] {
  const labels = [...svg.querySelectorAll('text')].slice(0, MAX_LABELS).flatMap((text) => {
    const colour = text.textContent.trim() ? fillOf(text.querySelector('tspan') ?? text) : undefined;
    return colour && isWanted(colour) ? { rect: pageRect(text), colour } : [];
  });
  const shapes = labels.length ? [...svg.querySelectorAll('path,rect,circle,ellipse,polygon,image,use')] : [];
  if (shapes.length > MAX_SHAPES) return [];
  const isPainted = (shape: Element) => {
    const { fill } = getComputedStyle(shape);
    return fill !== 'none' && !isClear(fill) && !shape.closest('defs,clipPath,mask');
  };
  const painted = shapes.filter(isPainted).map(pageRect);
  return labels.filter(({ rect }) => !painted.some((shape) => areaOf(intersect(shape, rect)) > areaOf(rect) / 2));
}
