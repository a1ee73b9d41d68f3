// Runs in the main world, the only one that sees the properties that frameworks put on elements in development.
import { attribute, lineage, tagOf } from '../../browser/page/nodes.js';
import { isLibrary } from '../../browser/record/stack.js';
import { firstWordOf } from '../../util/text.js';
import type { Marker, StyleOwner, Unmarked, Writer } from '../frameworks/framework.js';
import { FRAMEWORKS } from '../frameworks/index.js';

/** The elements of the document that could have come from the same written tag as this one, itself included. */
function alikeOf(element: Element): Pick<Unmarked, 'alike' | 'turn'> {
  if (element.getRootNode() !== document) return { alike: Infinity };
  const isNamed = ({ id, classList }: Element) => Boolean(id || classList.length);
  const fits = (other: Element) =>
    isNamed(other) === isNamed(element) &&
    [...other.classList].every((name) => element.classList.contains(name)) &&
    [...other.attributes].every(
      ({ name, value }) => !/^(id|name|alt|data-test.*)$/.test(name) || element.getAttribute(name) === value,
    );
  const all = [...document.getElementsByTagName(element.localName)].filter(fits);
  return { alike: all.length, turn: { at: all.indexOf(element), word: firstWordOf(element.textContent) } };
}

export function markerOf(element: Element): Marker {
  for (const framework of FRAMEWORKS) {
    const marker = framework.locate?.(element);
    if (marker) return marker;
  }
  const around = lineage(element)
    .slice(1)
    .map((at) => ({
      tag: tagOf(at),
      attributes: { id: attribute(at, 'id') ?? '', class: attribute(at, 'class') ?? '' },
    }));
  return { ...alikeOf(element), around };
}

export const ownerOfRule = (selector: string): StyleOwner | undefined =>
  FRAMEWORKS.map((framework) => framework.ownerOfRule?.(selector)).find(Boolean);

/** A page with fewer elements is printed whole. */
const FEWEST_ELEMENTS = 60;
const MAX_ELEMENTS = 3000;

/** Where each of the app's components first shows, by its element's place among all of the document's. */
export function componentStarts(): { at: number; tag: string; writers: Writer[] }[] {
  const [elements, seen] = [[...document.getElementsByTagName('*')].slice(0, MAX_ELEMENTS), new Set()];
  if (elements.length < FEWEST_ELEMENTS) return [];
  return elements.flatMap((element, at) => {
    const all = FRAMEWORKS.flatMap((framework) => framework.writersOf?.(element, seen) ?? []);
    const writers = all.filter(({ file }) => file && !isLibrary(file));
    return writers.length ? { at, tag: element.localName, writers } : [];
  });
}
