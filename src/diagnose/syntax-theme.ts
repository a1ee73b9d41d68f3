// A code sample's colours are chosen together, so several that fail are one fault, which no new colour mends.
import type { Measured, MeasuredPage } from '../layout/measurements.js';
import { chain, contrastOn, perPage } from '../layout/tree.js';
import { FAINT } from '../util/colour.js';
import { memoize } from '../util/memoize.js';
import { inside } from './fixes/remedy.js';

const hasWrongTheme = perPage((page) =>
  memoize((sample: Measured) => {
    const lost = inside(page, sample).filter(
      (at) => at.text && at.colour && contrastOn(at, at.backdrop.colour) < FAINT,
    );
    return new Set(lost.map(({ colour }) => colour)).size > 1;
  }),
);

/** The code sample of which this is a token, if its syntax theme is for another background. */
export function wrongThemeAround(page: MeasuredPage, token: Measured): Measured | undefined {
  const sample = token.tag === 'span' ? chain(token).find(({ tag }) => tag === 'pre') : undefined;
  return sample && hasWrongTheme(page)(sample) ? sample : undefined;
}
