// The layers that an element's `::before` and `::after` paint.
import type { Live, Measured } from '../measurements.js';
import { chain } from '../tree.js';
import { HIDING_ALPHA, isClear, readColour } from './paint.js';
import { elementBehind } from './traits.js';

export function hasPseudoLayer(element: Element): boolean {
  return ['::before', '::after'].some((pseudo) => {
    const { content, position, backgroundColor, backgroundImage } = getComputedStyle(element, pseudo);
    return content !== 'none' && position === 'absolute' && (!isClear(backgroundColor) || backgroundImage !== 'none');
  });
}

export function markerOf(element: Element, node: Measured): Live['marker'] {
  const style = getComputedStyle(element, '::before');
  if (style.content === 'none' || style.position !== 'absolute' || style.display === 'none') return undefined;
  const isPlain = [style.transform, style.translate, style.scale, style.rotate, style.maskImage, style.clipPath].every(
    (value) => value === 'none',
  );
  const isOpaque =
    readColour(style.backgroundColor)[3] * Number(style.opacity) >= HIDING_ALPHA &&
    style.visibility === 'visible' &&
    style.mixBlendMode === 'normal';
  const [holder, level] = [
    chain(node).find((at) => at.position !== 'static' || at.transformed),
    Number(style.zIndex) || 0,
  ];
  if (!isPlain || !isOpaque || !holder || holder.inline || level < 0) return undefined;
  const sum = (...names: string[]) =>
    names.reduce((total, name) => total + parseFloat(style.getPropertyValue(name)), 0);
  const around = (...sides: string[]) =>
    style.boxSizing === 'border-box' ? 0 : sum(...sides.flatMap((side) => [`padding-${side}`, `border-${side}-width`]));
  const { clientLeft, clientTop, scrollLeft, scrollTop } = elementBehind(holder);
  const left = holder.rect.left + clientLeft - scrollLeft + sum('left', 'margin-left');
  const top = holder.rect.top + clientTop - scrollTop + sum('top', 'margin-top');
  return {
    rect: {
      left,
      top,
      right: left + sum('width') + around('left', 'right'),
      bottom: top + sum('height') + around('top', 'bottom'),
    },
    level,
  };
}
