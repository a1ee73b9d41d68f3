// The texts of an SVG, which the walk does not enter.
import { pageRect } from '../../browser/page/nodes.js';
import type { Rgba } from '../../util/colour.js';
import { areaOf, intersect } from '../../util/geometry.js';
import type { Label } from '../measurements.js';
import { isClear, readColour } from './paint.js';

const MAX_LABELS = 40;
/** With more shapes, what lies behind a label is not worked out. */
const MAX_SHAPES = 400;

function plainFillOf(element: Element): Rgba | undefined {
  const { fill, fillOpacity, opacity } = getComputedStyle(element);
  const isShown = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  if (!isShown || fill === 'none' || fill.startsWith('url')) return undefined;
  const [red, green, blue, alpha] = readColour(fill);
  return alpha && Number(fillOpacity) ? [red, green, blue, alpha * Number(fillOpacity) * Number(opacity)] : undefined;
}

/** An outline shows a letter in any fill. */
const fillOf = (text: Element) => (getComputedStyle(text).stroke === 'none' ? plainFillOf(text) : undefined);

/** Those that lie on the drawing's background, or on one shape with a plain fill. */
export function labelsOf(svg: Element): Label[] {
  const texts = [...svg.querySelectorAll('text')].slice(0, MAX_LABELS);
  const shapes = texts.length ? [...svg.querySelectorAll('path,rect,circle,ellipse,polygon,image,use')] : [];
  if (shapes.length > MAX_SHAPES) return [];
  const boxes = shapes.map((shape) => ({ shape, box: pageRect(shape) }));
  const isPainted = (shape: Element) => {
    const { fill } = getComputedStyle(shape);
    return fill !== 'none' && !isClear(fill) && !shape.closest('defs,clipPath,mask');
  };
  return texts.flatMap((text): Label | [] => {
    const [rect, colour] = [pageRect(text), text.textContent.trim() && fillOf(text.querySelector('tspan') ?? text)];
    if (!colour) return [];
    const { shape } =
      boxes.findLast(({ shape, box }) => areaOf(intersect(box, rect)) > areaOf(rect) / 2 && isPainted(shape)) ?? {};
    if (!shape) return { rect, colour };
    const isBehind = shape.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_FOLLOWING;
    // Any other shape fills only a part of its box.
    const on = shape instanceof SVGRectElement && isBehind ? plainFillOf(shape) : undefined;
    return on ? { rect, colour, on } : [];
  });
}
