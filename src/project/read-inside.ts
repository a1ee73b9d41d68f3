import { readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { ifMissing } from '../util/swallow.js';
import { routeTo, routeWithin } from './paths.js';

/** A file that lies in `folder`, a real path, both as it is named and once links are followed. */
export async function readInside(
  folder: string,
  name: string,
  maxBytes: number,
): Promise<{ path: string; bytes: Buffer } | undefined> {
  const route = routeWithin([folder], name);
  const real = route && (await realpath(join(folder, route)).catch(ifMissing));
  const path = real && routeTo(folder, real);
  if (!path) return undefined;
  const stats = await stat(real).catch(ifMissing);
  const bytes = stats?.isFile() && stats.size <= maxBytes ? await readFile(real).catch(ifMissing) : undefined;
  return bytes && { path, bytes };
}
