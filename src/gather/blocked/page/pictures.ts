// Chrome draws a picture that did not load as its alt text, which moves everything around it.
import { attribute } from '../../../browser/page/nodes.js';
import { adopt } from '../../../browser/page/sheets.js';
import { sizeInUrl } from '../../../offline/blocked/picture-size.js';
import { greyBox } from './grey-box.js';

const MAX_PICTURES = 500;
/** The shape of most photographs, for a picture of which only one side is known. */
const USUAL_RATIO = 3 / 2;

/** The selectors of the blocked pictures whose size is not known in full. */
export const ofUnknownSize = new Set<string>();

const selectorFor = (image: Element) =>
  `img${['src', 'srcset', 'width', 'height', 'class', 'style']
    .map((name) => [name, attribute(image, name)])
    .map(([name, value]) => (typeof value === 'string' ? `[${name}="${CSS.escape(value)}"]` : ''))
    .join('')}`;

function ruleFor(image: HTMLImageElement, address: string): string {
  const inUrl = sizeInUrl(address);
  const inTag = {
    width: Number(attribute(image, 'width')) || undefined,
    height: Number(attribute(image, 'height')) || undefined,
  };
  const { width, height } = [inUrl, inTag].find((size) => size.width && size.height) ?? (inUrl.width ? inUrl : inTag);
  const style = image.computedStyleMap();
  const styledSides = ['width', 'height'].filter((side) => String(style.get(side)) !== 'auto').length;
  const selector = selectorFor(image);
  if (!(width && height) && styledSides < 2) ofUnknownSize.add(selector);
  if (!width && !height && !styledSides) return '';
  // With neither, the styles set the size, and only the shape counts.
  const tall = height ?? (width ? width / USUAL_RATIO : image.height || 1);
  return `${selector}{content:${greyBox(width ?? tall * USUAL_RATIO, tall)}}`;
}

/** Styles that give each blocked picture the size that its tag, its styles or its URL declare. */
export function pictureRules(origins: string[]): string[] {
  ofUnknownSize.clear();
  const blocked = [...document.images]
    .flatMap((image) => {
      const address = image.currentSrc || image.src;
      return !image.naturalWidth && origins.some((origin) => address.startsWith(`${origin}/`))
        ? { image, address }
        : [];
    })
    .slice(0, MAX_PICTURES);
  // Chrome drops the width and the height of a broken picture that is inline.
  const boxes = blocked.flatMap(({ image }) =>
    getComputedStyle(image).display === 'inline' ? `${selectorFor(image)}:not([hidden]){display:inline-block}` : [],
  );
  const drop = adopt(boxes.join(''));
  const rules = blocked.map(({ image, address }) => ruleFor(image, address));
  drop();
  return [...new Set([...boxes, ...rules])];
}
