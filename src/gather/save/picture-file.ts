import { lstat, mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { badPath, placesOf, type ProjectPath } from '../../project/project-path.js';
import { replaceFile } from '../../util/files.js';
import { ifMissing } from '../../util/swallow.js';
import { isSigned, signed } from './signature.js';

export interface PictureFile extends ProjectPath {
  format: 'png' | 'jpeg';
}

/** More than any picture that Chrome paints. */
const MAX_BYTES = 500_000_000;

const formatOf = (name: string) => (/\.png$/i.test(name) ? 'png' : /\.jpe?g$/i.test(name) ? 'jpeg' : undefined);

/** Where a picture may be written: under a root, and in place of nothing but a picture that we saved. */
export async function pictureFile(name: string, roots: readonly string[]): Promise<PictureFile> {
  const quoted = JSON.stringify(name);
  const format = formatOf(name);
  if (!format)
    throw badPath('saveTo', `${quoted} does not end in .png or .jpg.`, 'Give a path such as shots/home.png.');
  const [place] = await placesOf('saveTo', name, roots);
  const isBlocked = await lstat(place.real).then(
    () => false,
    ({ code }: NodeJS.ErrnoException) => code === 'ENOTDIR',
  );
  if (isBlocked) throw badPath('saveTo', `${quoted} has a file where a folder would be.`, 'Give another path.');
  const existing = await lstat(place.real).catch(ifMissing);
  const mayBeOurs = existing?.isFile() && existing.size <= MAX_BYTES && formatOf(place.real) === format;
  if (existing && !(mayBeOurs && isSigned(await readFile(place.real), format)))
    throw badPath(
      'saveTo',
      `${quoted} exists, and is not a picture as VibeLens saved it, so it is not replaced.`,
      'Give another name, or delete that file first.',
    );
  return { ...place, format };
}

export async function writePicture({ real, format }: PictureFile, base64: string): Promise<void> {
  await mkdir(dirname(real), { recursive: true });
  await replaceFile(real, signed(Buffer.from(base64, 'base64'), format));
}
