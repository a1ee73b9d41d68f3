// The picture that `compareWith` names.
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { imageDimensionsFromData } from 'image-dimensions';
import { routeTo, routeWithin } from '../../project/paths.js';
import { LensError } from '../../util/errors.js';
import { LOAD } from '../../util/limits.js';
import { only } from '../../util/only.js';
import { ifMissing } from '../../util/swallow.js';

const refusal = (problem: string, nextStep: string) =>
  new LensError('INVALID_ARGUMENT', `compareWith ${problem}.`, nextStep);

/** macOS puts a narrow space in a screenshot's name, which nobody can type. */
async function asNamedOnDisk(path: string): Promise<string> {
  const plain = (name: string) => name.normalize('NFKC');
  const names = (await readdir(dirname(path)).catch(ifMissing)) ?? [];
  const alike = names.includes(basename(path))
    ? undefined
    : only(names.filter((name) => plain(name) === plain(basename(path))));
  return alike === undefined ? path : join(dirname(path), alike);
}

/** Its real path. The error does not tell whether a file outside the project exists. */
async function locate(name: string, roots: readonly string[]): Promise<string> {
  if (!roots.length)
    throw refusal(
      'names a file, and no project folder is known',
      'Start VibeLens with --root DIR, or set VIBELENS_ROOT.',
    );
  let isOutside = true;
  for (const root of roots) {
    const folder = await realpath(root).catch(ifMissing);
    const route = folder && routeWithin([root, folder], name);
    if (!folder || !route) continue;
    const real = await realpath(await asNamedOnDisk(resolve(folder, route))).catch(ifMissing);
    if (real && routeTo(folder, real)) return real;
    isOutside &&= real !== undefined;
  }
  if (isOutside)
    throw refusal(
      'lies outside the project root, or is a link that leads out of it',
      'Copy the picture into the project.',
    );
  throw refusal(
    'names no file in the project',
    'Give a path from the project root, or a local URL such as http://localhost:3001.',
  );
}

/** In base64. Throws `INVALID_ARGUMENT`. */
export async function readDesign(name: string, roots: readonly string[]): Promise<string> {
  const path = await locate(name, roots);
  const tooLarge = () =>
    refusal(
      `is too large: the limits are ${LOAD.designBytes / 1e6} MB and ${LOAD.designPixels / 1e6} million pixels`,
      'Export it at 1x, or only the part to compare.',
    );
  const stats = await stat(path).catch(ifMissing);
  if (stats && stats.size > LOAD.designBytes) throw tooLarge();
  const bytes = stats?.isFile() ? await readFile(path).catch(ifMissing) : undefined;
  const image = bytes && imageDimensionsFromData(new Uint8Array(bytes));
  if (!image || !['png', 'jpeg', 'webp'].includes(image.type))
    throw refusal('is not a PNG, JPEG or WebP picture that can be read', 'Export the design in one of those formats.');
  if (image.width * image.height > LOAD.designPixels) throw tooLarge();
  return bytes.toString('base64');
}
