import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { LOAD } from '../../util/limits.js';
import { type KeptLook, showSamePart } from './kept-look.js';

/** About what one element of a snapshot, one problem or one set of styles takes in memory. */
const BYTES = { element: 200, problem: 1000, styles: 1000 };

const bytesOf = ({ pictures, elements, problems }: KeptLook) =>
  pictures.reduce(
    (sum, { data }) => sum + data.length,
    1 +
      elements.nodes.length * BYTES.element +
      problems.length * BYTES.problem +
      elements.styleSets.length * BYTES.styles,
  );

/** A hash, so that typed values are not kept. */
const prefixOf = (state: unknown) => createHash('sha256').update(JSON.stringify(state)).digest('hex');

/** The latest looks at each page and state, in memory. A close-up does not replace a look at the whole page. */
export class History {
  readonly #looks = new LRUCache<string, KeptLook>({
    max: LOAD.historyLooks,
    maxSize: LOAD.historyBytes,
    // The cache would refuse a larger look, and leave the next one with nothing to compare.
    sizeCalculation: (look) => Math.min(bytesOf(look), LOAD.historyBytes),
  });

  /** The latest look at all of the page in this `state`. */
  last(state: unknown): KeptLook | undefined {
    return this.#of(prefixOf(state)).find(({ selector }) => selector === undefined);
  }

  #of(prefix: string): KeptLook[] {
    return [...this.#looks].filter(([key]) => key.startsWith(prefix)).map(([, look]) => look);
  }

  /** Keeps `now` unless it is a trial, and returns the earlier look of this `state` that has most in common with it. */
  swap(state: unknown, now: KeptLook): KeptLook | undefined {
    const prefix = prefixOf(state);
    const latestFirst = this.#of(prefix);
    if (!now.isTrial)
      this.#looks.set(prefix + JSON.stringify([now.selector, now.fullPage, now.pictures.length > 0]), now);
    return (
      latestFirst.find((look) => showSamePart(look, now)) ??
      latestFirst.find(({ selector }) => selector === now.selector) ??
      latestFirst[0]
    );
  }
}
