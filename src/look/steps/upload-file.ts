import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { badPath, placesOf } from '../../project/project-path.js';
import { ifMissing } from '../../util/swallow.js';

const isReadable = (path: string) => access(path, constants.R_OK).then(() => true, ifMissing);

/** The real path of a file that a page may be given. */
export async function fileToUpload(name: string, roots: readonly string[]): Promise<string> {
  for (const { real } of await placesOf('upload', name, roots))
    if ((await stat(real).catch(ifMissing))?.isFile() && (await isReadable(real))) return real;
  throw badPath(
    'upload',
    `${JSON.stringify(name)} is not a file that can be read.`,
    `Give the path of one file, from ${roots.join(' or ')}.`,
  );
}
