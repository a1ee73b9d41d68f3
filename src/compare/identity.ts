// What makes an element in one state of a page the same as one in another. The printed selector is no part of it: that
// depends on what else is in the page.
import type { ElementIdentity } from '../layout/elements.js';
import { pairUp } from '../util/pair-up.js';

export interface Identified {
  element: ElementIdentity;
  /** Only those of one kind are paired. */
  kind?: string;
  /** What shows it to be the same when nothing but its place is, such as the line that wrote it. */
  source?: string;
}

/** Each gives equal keys for one element, or none. From the surest to the loosest, with the edit that it survives. */
const RECOGNISERS: ((item: Identified, twinsChanged: boolean) => string | undefined)[] = [
  // Any edit that keeps the label. A test id repeats in a list, so the text is tried with it first.
  ({ element: { label, content, twin } }) => label && `${label} ${content} ${twin.join()}`,
  ({ element: { label, place } }) => label && `${label} ${place}`,
  ({ element: { label } }) => (label?.startsWith('#') ? label : undefined),
  // A move, or an edit elsewhere. Among twins only the position tells, unless one came or went.
  ({ element: { name, content, twin } }, twinsChanged) => `${name} ${content} ${twinsChanged || twin[0]}`,
  // New classes, new text, or both.
  ({ element: { place, content } }) => `${place} ${content}`,
  ({ element: { place, name } }) => `${place} ${name}`,
  ({ element: { place }, source }) => source && `${place} ${source}`,
];

const twinKey = ({ element }: Identified) => `${element.name} ${element.content}`;

export const areTwins = (a: ElementIdentity, b: ElementIdentity): boolean =>
  a.name === b.name && a.content === b.content;

/** For each of `after` that was there before, what it was then. */
export function pairElements<T extends Identified>(before: readonly T[], after: readonly T[]): Map<T, T> {
  const [old, now] = [before, after].map((list) => new Map(list.map((at) => [twinKey(at), at.element.twin[1]])));
  return pairUp(
    before,
    after,
    RECOGNISERS.map((recognise) => (item: T) => {
      const key = recognise(item, old?.get(twinKey(item)) !== now?.get(twinKey(item)));
      return key && `${item.kind} ${key}`;
    }),
  );
}
