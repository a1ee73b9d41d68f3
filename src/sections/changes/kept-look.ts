import type { Layout } from '../../findings/finding.js';
import type { Picture } from '../../picture/picture.js';
import type { StyleSnapshot } from './styles.js';

/** What a later look can be compared with. */
export interface KeptLook {
  /** What the pictures and the findings were narrowed or widened to. */
  readonly selector?: string;
  readonly fullPage: boolean;
  /** It had added CSS, so it shows no state that the page was ever in. */
  readonly isTrial?: boolean;
  readonly pictures: readonly Picture[];
  readonly layout: Layout;
  readonly styles?: StyleSnapshot;
  /** Errors, warnings and failed requests, by what stays the same when lines and times move. */
  readonly problems: ReadonlyMap<string, string>;
  readonly problemsComplete: boolean;
  readonly secrets: readonly string[];
}

export const showSamePart = (a: KeptLook, b: KeptLook): boolean =>
  a.selector === b.selector && a.fullPage === b.fullPage && a.pictures.length > 0 && b.pictures.length > 0;
