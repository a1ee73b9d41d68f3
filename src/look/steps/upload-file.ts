import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { badPath, placesOf } from '../../project/project-path.js';
import { ifMissing } from '../../util/swallow.js';
import { asList } from '../argument-types.js';

const isReadable = (path: string) => access(path, constants.R_OK).then(() => true, ifMissing);

/** The real path of a file that a page may be given. */
async function fileToUpload(name: string, roots: readonly string[]): Promise<string> {
  for (const { real } of await placesOf('upload', name, roots))
    if ((await stat(real).catch(ifMissing))?.isFile() && (await isReadable(real))) return real;
  throw badPath(
    'upload',
    `${JSON.stringify(name)} is not a file that can be read.`,
    `Give paths from ${roots.join(' or ')}, with commas between several.`,
  );
}

const MAX_FILES = 20;

/** One name, or several with commas between them or as a JSON list. A name that holds a comma itself is tried whole first. */
export async function filesToUpload(value: string, roots: readonly string[]): Promise<string[]> {
  const listed = value.startsWith('[') ? asList(value) : value.split(/[,\n]/).map((name) => name.trim());
  const names = Array.isArray(listed) ? listed.map(String).filter(Boolean) : [];
  if (names.length > MAX_FILES) throw badPath('upload', `It takes at most ${MAX_FILES} files.`, 'Give fewer.');
  return fileToUpload(value, roots).then(
    (file) => [file],
    async (error: unknown) => {
      if (!names.length || names[0] === value) throw error;
      return Promise.all(names.map((name) => fileToUpload(name, roots)));
    },
  );
}
