import type { Picture } from '../model/evidence.js';
import { widthOf } from '../model/geometry.js';
import { LEAST_SCALE } from '../model/tiles.js';
import type { World } from './world.js';

const MAX_ROUNDS = 8;

export const bytesOf = (pictures: Picture[]): number => pictures.reduce((sum, { data }) => sum + data.length + 100, 0);

const isTile = (picture: Picture) => picture.wantedTo !== undefined;

/** Scales pictures down to `room` bytes. Rather than make tiles unreadable, it leaves the last ones out. */
export async function fitPictures(world: World, originals: Picture[], room: number): Promise<Picture[]> {
  const [tile] = originals.filter(isTile);
  const leastFactor = tile?.area ? Math.min(1, (LEAST_SCALE * widthOf(tile.area)) / tile.width) : 0;
  let kept = originals;
  let pictures = originals;
  for (let round = 0, factor = 1; round < MAX_ROUNDS && bytesOf(pictures) > room; round++) {
    const hasTiles = kept.filter(isTile).length > 1;
    factor = Math.max(hasTiles ? leastFactor : 0, factor * Math.sqrt(room / bytesOf(pictures)) * 0.92);
    pictures = await Promise.all(
      kept.map(async (picture) => ({ ...picture, ...(await world.call('rescale', picture.data, factor)) })),
    );
    while (factor === leastFactor && bytesOf(pictures) > room && kept.filter(isTile).length > 1) {
      const last = kept.findLastIndex(isTile);
      [kept, pictures] = [kept.toSpliced(last, 1), pictures.toSpliced(last, 1)];
    }
  }
  return pictures;
}
