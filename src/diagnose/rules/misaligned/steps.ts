import { SUBPIXEL } from '../../../util/geometry.js';
import { byComparison, type Fault } from '../../rule.js';

/** A smaller step, in px, is rounding or an optical correction. */
export const NOTICEABLE = 4;
/** A smaller step is not seen even beside the page as it was. */
export const SLIGHT = 1.75;
/** Things that differ by more are of two sizes, or in two places, on purpose. */
export const DELIBERATE = 16;

/** `isPlain` says that nothing in the design explains it. */
export const stepOf = (
  size: number,
  isPlain = false,
  edition?: number,
): Pick<Fault, 'size' | 'step' | 'isSlight'> & ReturnType<typeof byComparison> => ({
  size,
  step: size,
  isSlight: size < 2 * NOTICEABLE,
  ...byComparison(isPlain && size >= NOTICEABLE - SUBPIXEL, edition),
});
