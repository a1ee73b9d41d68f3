// The end of an `--update`: what its looks made ready is stored, and what its lists have dropped is removed.
import { plural } from '../util/text.js';
import { listsOf, withLists } from './baseline/format.js';
import { keyOf } from './baseline/key.js';
import type { Store } from './baseline/store.js';
import { keyOfJob } from './checker.js';
import type { Crawled } from './crawl/crawl.js';
import type { Job } from './jobs.js';
import type { Result } from './problems.js';

/** Errors that tell of the whole app, whose other pages may then be wrong in ways that nothing shows. */
const OF_THE_APP = /^(BLOCKED_REDIRECT|CONNECTION_REFUSED|NOT_A_PAGE)$/;

type Crawl = Crawled & { list?: string };

/** Removes the pages that their lists no longer have. Those of other lists and views are another command's. */
async function prune(store: Store, ofAllShards: Job[], crawled?: Crawl): Promise<string[]> {
  const keys = ofAllShards.flatMap((job) => keyOfJob(job) ?? []);
  const lists = new Set([crawled?.list, ...ofAllShards.map(({ list }) => list)]);
  const views = new Set(keys.map(({ view }) => view));
  // The app still links to these.
  const unvisited = new Set(crawled?.barred.map(([url]) => keyOf({ url }).page));
  const notes: string[] = [];
  for await (const entry of store.entriesBut(keys)) {
    const others = listsOf(entry).filter((list) => !lists.has(list));
    if (!views.has(entry.view) || unvisited.has(entry.page) || others.length === listsOf(entry).length) continue;
    if (others.length) await store.write({ ...entry, ...withLists(others) });
    else {
      store.remove(entry);
      notes.push(`Removed ${entry.page} (${entry.view}), which the run no longer has.`);
    }
  }
  return notes;
}

/** Gives the notes that say what it did. If it stores nothing, `results` are changed to say so. */
export async function finishUpdate(
  store: Store,
  results: Result[],
  ofAllShards: Job[],
  crawled?: Crawl,
): Promise<string[]> {
  const errors = results.flatMap(({ error }) => error ?? []);
  const ofTheApp = errors.filter(({ code }) => OF_THE_APP.test(code)).length;
  if (ofTheApp) {
    for (const { baseline } of results) if (baseline) baseline.state = 'unchanged';
    return [`Nothing was stored or removed, since the app did not show ${plural(ofTheApp, 'page')}.`];
  }
  const sawAll = !errors.length && (crawled?.complete ?? true);
  const removals = sawAll ? await prune(store, ofAllShards, crawled) : [];
  await store.commit();
  const count = (state: string) => results.filter(({ baseline }) => baseline?.state === state).length;
  return [
    `Stored ${count('stored')}, and left ${count('unchanged')} unchanged.`,
    ...(sawAll ? removals : ['Nothing was removed, since the run did not see every page.']),
  ];
}
