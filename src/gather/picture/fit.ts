import type { Tab } from '../../browser/tab/tab.js';
import { widthOf } from '../../util/geometry.js';
import { picturePage } from './in-page.js';
import type { Picture } from './picture.js';
import { LEAST_SCALE } from './tiles.js';

const MAX_ROUNDS = 8;
/** What an image block adds to its data, in bytes. */
const ENVELOPE = 100;
/** Bytes fall a little more slowly than area does, so each round aims this much lower. */
const UNDERSHOOT = 0.92;

export const bytesOf = (pictures: readonly Picture[]): number =>
  pictures.reduce((sum, { data }) => sum + data.length + ENVELOPE, 0);

const isTile = (picture: Picture) => picture.wantedTo !== undefined;

/** Scales pictures down to `room` bytes. Rather than make tiles unreadable, it leaves the last ones out. */
export async function fitPictures(tab: Tab, originals: readonly Picture[], room: number): Promise<readonly Picture[]> {
  const [tile] = originals.filter(isTile);
  const leastFactor = tile?.area ? Math.min(1, (LEAST_SCALE * widthOf(tile.area)) / tile.width) : 0;
  let kept = originals;
  let pictures = originals;
  for (let round = 0, factor = 1; round < MAX_ROUNDS && bytesOf(pictures) > room; round++) {
    const hasTiles = kept.filter(isTile).length > 1;
    factor = Math.max(hasTiles ? leastFactor : 0, factor * Math.sqrt(room / bytesOf(pictures)) * UNDERSHOOT);
    pictures = await Promise.all(
      kept.map(async (picture) => ({ ...picture, ...(await picturePage(tab.world()).rescale(picture.data, factor)) })),
    );
    while (factor === leastFactor && bytesOf(pictures) > room && kept.filter(isTile).length > 1) {
      const last = kept.findLastIndex(isTile);
      [kept, pictures] = [kept.toSpliced(last, 1), pictures.toSpliced(last, 1)];
    }
  }
  return pictures;
}
