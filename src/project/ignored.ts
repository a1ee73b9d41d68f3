// What a project keeps out of git. A build has made that, or it is nobody's to commit.
import ignore from 'ignore';
import { memoize } from '../util/memoize.js';
import { readInside } from './read-inside.js';
import { decodeText } from './text-file.js';

const MAX_BYTES = 100_000;

/** A test of paths in `root`, a real path, by the `.gitignore` files from there down. */
export function ignoredTest(root: string): (path: string) => Promise<boolean> {
  const rulesOf = memoize(async (folder: string) => {
    const file = await readInside(root, `${folder}.gitignore`, MAX_BYTES);
    return file && ignore({ allowRelativePaths: true }).add(decodeText(file.bytes));
  });
  return async (path) => {
    const folders = ['', ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
    const verdicts = await Promise.all(
      folders.map(async (folder) => (await rulesOf(folder))?.test(path.slice(folder.length))),
    );
    return verdicts.findLast((at) => at?.ignored === true || at?.unignored)?.ignored ?? false;
  };
}
