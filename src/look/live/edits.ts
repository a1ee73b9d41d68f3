// Which of the project's files were saved since the last look. They are compared at each look, because a watcher's news
// comes late on macOS, and not at all through some container mounts.
import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { orMissing, type Scan, type WatchedFile } from '../../project/scan.js';
import { LOAD } from '../../util/limits.js';

export interface Edit extends WatchedFile {
  /** By `Date.now()`. */
  readonly at: number;
}

/** What was saved, added or removed. A mounted folder's clock may be off, so times are kept between the two scans. */
export function editsBetween(before: Scan, now: Scan): Edit[] {
  if (before.roots !== now.roots) return [];
  const saved = [...now.files].flatMap(([name, file]) => {
    const old = before.files.get(name);
    const isSame = old
      ? old.changedAt === file.changedAt && old.size === file.size
      : file.changedAt < before.at && !before.complete;
    return isSame ? [] : { ...file, at: Math.min(now.at, Math.max(before.at, Math.floor(file.changedAt))) };
  });
  const removed = now.complete ? [...before.files].filter(([name]) => !now.files.has(name)) : [];
  return [...saved, ...removed.map(([, file]) => ({ ...file, at: before.at }))];
}

/** Tells a file that was written again as it was, as a server may do at each request, from one that has changed. */
export class SavedContents {
  readonly #hashes = new LRUCache<string, string>({ max: LOAD.liveResources });

  hasChanged({ absolute }: WatchedFile): boolean {
    const bytes = orMissing(() => (statSync(absolute).size <= LOAD.sourceBytes ? readFileSync(absolute) : undefined));
    const [before, now] = [this.#hashes.get(absolute), bytes && hash('sha1', bytes)];
    this.#hashes.set(absolute, now);
    return !now || now !== before;
  }
}

export const latestOf = (edits: readonly Edit[]): number => edits.reduce((latest, { at }) => Math.max(latest, at), 0);

/** Whether a URL's path could be this file's. Either may have more folders in front, and `public` is served as `/`. */
export function isServedAt({ path }: WatchedFile, urlPath: string): boolean {
  const served = urlPath.endsWith('/') ? `${urlPath}index.html` : urlPath;
  return path.endsWith(served) || served.endsWith(path);
}
