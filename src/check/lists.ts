// The names by which a baseline knows which file or crawl a page came from.
import { stat } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { LensError } from '../util/errors.js';
import { ifMissing } from '../util/swallow.js';
import { type Entry, listsOf } from './baseline/format.js';
import { keyOf, shortHash } from './baseline/key.js';

/**
 * A file's path from the baseline's folder, which is the same in every checkout and from any working directory. It
 * always has a slash, so it is never taken for the bare name that an entry may hold, which could be any such file's.
 */
export function listInFile(kind: 'urls' | 'scenarios', file: string, baseline = '.', baseUrl?: string): string {
  const path = relative(baseline, file).replaceAll(sep, '/');
  const under = baseUrl && keyOf({ url: baseUrl }).page.replace(/\/$/, '');
  return `${kind} ${path.startsWith('../') ? '' : './'}${path}${under ? ` under ${under}` : ''}`;
}

export function listOfCrawl(most: number, starts: string[]): string | undefined {
  const [first, ...others] = starts.map((url) => keyOf({ url }).page);
  const more = others.length ? ` and ${others.length} more (${shortHash(others.sort().join())})` : '';
  return first && `crawl ${most} from ${first}${more}`;
}

/** A scenario is stored under its name, so one of another file would be lost. A file that is gone has been moved. */
export async function refuseNamesake(baseline: string, entry: Entry, list?: string): Promise<void> {
  const fileOf = (name = '') => /^scenarios (\.\.?\/.+?)( under \/.*)?$/s.exec(name)?.[1];
  for (const file of listsOf(entry).flatMap((name) => fileOf(name) ?? []))
    if (file !== fileOf(list) && (await stat(resolve(baseline, file)).catch(ifMissing)))
      throw new LensError(
        'INVALID_ARGUMENT',
        `The scenario was not stored: the baseline has one of that name from ${relative('.', resolve(baseline, file))}.`,
        'Rename one of them, or give each file a --baseline folder of its own. If it has moved, update from that file first.',
      );
}
