import { matches } from '../../browser/page/nodes.js';
import { cut } from '../../util/text.js';

const MAX_VALUE = 200;

interface Subject {
  element: Element;
  /** What the groups before gave. */
  read: (name: string) => string;
}

/** Every read costs, so a property is read only where it can matter. */
const GROUPS: [names: string, applies?: (subject: Subject) => boolean][] = [
  ['display position color background-color background-image opacity visibility box-shadow border-radius'],
  ['font-family font-size font-weight font-style line-height letter-spacing text-align text-transform'],
  ['text-decoration-line text-shadow white-space overflow-wrap word-break pointer-events'],
  ['width height min-width max-width min-height max-height margin padding box-sizing flex overflow z-index'],
  ['text-indent vertical-align float align-self aspect-ratio'],
  ['border-width outline-style transform translate rotate scale filter'],
  ['border-style border-color', ({ read }) => read('border-width') !== '0px'],
  ['outline-color outline-width', ({ read }) => read('outline-style') !== 'none'],
  ['background-size background-position', ({ read }) => read('background-image') !== 'none'],
  ['inset', ({ read }) => read('position') !== 'static'],
  ['text-overflow', ({ read }) => read('overflow') !== 'visible'],
  ['gap justify-content align-items', ({ read }) => /flex|grid/.test(read('display'))],
  ['flex-direction flex-wrap', ({ read }) => read('display').includes('flex')],
  ['grid-template-columns', ({ read }) => read('display').includes('grid')],
  ['list-style-type', ({ element }) => matches(element, 'ul,ol,li')],
  ['object-fit', ({ element }) => element instanceof HTMLImageElement || element instanceof HTMLVideoElement],
  ['fill stroke stroke-width text-anchor', ({ element }) => element instanceof SVGElement],
];
/** getComputedStyle gives these as layout left them, so they would change with everything around the element. */
const LAID_OUT = /^(width|height|min-width|min-height|margin|padding|inset|transform|grid-template-columns)$/;

const READS = GROUPS.map(([names, applies]) => ({
  applies,
  properties: names.split(' ').map((name) => ({ name, isLaidOut: LAID_OUT.test(name) })),
}));
export const PROPERTIES = READS.flatMap(({ properties }) => properties.map(({ name }) => name));

/** Another port, another load's blob or a dev server's timestamp is no change. */
const withSteadyUrls = (value: string) =>
  value
    .replace(/blob:[^"]*/g, 'blob:')
    .replaceAll(`"${location.origin}/`, '"/')
    .replace(/\?t=\d+/g, '');

/** In the order of `PROPERTIES`. Of a pseudo-element, sizes can be had only as layout left them, so they are left out. */
export function stylesOf(element: Element, pseudo?: string): string[] {
  const style = getComputedStyle(element, pseudo);
  const declared = pseudo
    ? new Map([['transform', style.transform]])
    : Element.prototype.computedStyleMap.call(element);
  const values: string[] = [];
  const subject = { element, read: (name: string) => values[PROPERTIES.indexOf(name)] ?? '' };
  for (const { applies, properties } of READS) {
    const isRead = applies?.(subject) ?? true;
    for (const { name, isLaidOut } of properties) {
      const value = !isRead ? '' : isLaidOut ? String(declared.get(name) ?? '') : style.getPropertyValue(name);
      const steady = value.includes('url(') ? withSteadyUrls(value) : value;
      values.push(steady.length > MAX_VALUE ? cut(steady, MAX_VALUE) : steady);
    }
  }
  return values;
}
