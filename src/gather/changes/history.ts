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

/** The latest looks at each page and state, in memory. A close-up does not replace a look at the whole page. */
export class History {
  readonly #looks = new LRUCache<string, KeptLook>({
    max: LOAD.historyLooks,
    maxSize: LOAD.historyBytes,
    // The cache would refuse a larger look, and leave the next one with nothing to compare.
    sizeCalculation: (look) => Math.min(bytesOf(look), LOAD.historyBytes),
  });

  /** Keeps `now` unless it is a trial, and returns the earlier look of this `state` that has most in common with it. */
  swap(state: unknown, now: KeptLook): KeptLook | undefined {
    // A hash, so that typed values are not kept.
    const prefix = createHash('sha256').update(JSON.stringify(state)).digest('hex');
    const latestFirst = [...this.#looks].filter(([key]) => key.startsWith(prefix)).map(([, look]) => look);
    if (!now.isTrial)
      this.#looks.set(prefix + JSON.stringify([now.selector, now.fullPage, now.pictures.length > 0]), now);
    return (
      latestFirst.find((look) => showSamePart(look, now)) ??
      latestFirst.find(({ selector }) => selector === now.selector) ??
      latestFirst[0]
    );
  }
}
