import pLimit from 'p-limit';
import { dataOf } from '../gather/gatherer.js';
import { validateLocalUrl } from '../guard/allowlist.js';
import { isWalled } from '../look/detour.js';
import { toRequest } from '../look/request.js';
import type { Settings } from '../project/settings.js';
import { asLensError } from '../util/errors.js';
import { BUDGET, LOAD } from '../util/limits.js';
import { createMasker } from '../util/mask.js';
import { cut, plural } from '../util/text.js';
import { listsOf } from './baseline/format.js';
import { keyOf } from './baseline/key.js';
import type { Store } from './baseline/store.js';
import { hasCredentials } from './coverage.js';
import { pageKey } from './crawl/addresses.js';
import { crawl, type Crawled, type Fetcher } from './crawl/crawl.js';
import { isDead, linkReader } from './crawl/gatherers.js';
import { barOf } from './crawl/off-limits.js';
import { listOfCrawl } from './lists.js';
import type { Looker } from './looker.js';
import type { Page, Plan, PlannedView } from './plan.js';

const MAX_LISTED = 100;

const widthOf = ({ options }: PlannedView) => toRequest({ ...options, url: '' }).viewport.width;

function notesOf({ barred, unread, left }: Crawled, needSignIn: string[]): string[] {
  const masker = createMasker([]);
  const leftOut = [...barred, ...needSignIn.map((url) => [url, 'leads to a sign-in page'])];
  const line = (url = '') => cut(masker.code(url), BUDGET.url);
  const more = leftOut.length - MAX_LISTED;
  return [
    ...leftOut.slice(0, MAX_LISTED).map(([url, why]) => `The crawl left out ${line(url)}, which ${why}.`),
    ...(more > 0 ? [`The crawl left out ${plural(more, 'more link')}.`] : []),
    ...unread.map((url) => `The sitemap ${line(url)} is missing, or is neither XML nor a list of URLs.`),
    ...(left ? [`The crawl left ${plural(left, 'address', 'addresses')} unvisited.`] : []),
  ];
}

/**
 * The pages that this crawl once stored, and that the app now withholds. Signed out, an app shows no link to them,
 * so that a crawl cannot tell them from pages that are gone without asking.
 */
async function withheldPages(store: Store, list: string, reached: string[], visit: Fetcher): Promise<string[]> {
  const [start = ''] = reached;
  const known = new Set(reached.map((url) => keyOf({ url }).page));
  const missing = new Set<string>();
  for await (const entry of store.entriesBut([]))
    if (listsOf(entry).includes(list) && !known.has(entry.page)) missing.add(new URL(start).origin + entry.page);
  const isWithheld = async (url: string) => {
    if (!URL.canParse(url) || barOf({ url, labels: [], acts: false, downloads: false })) return false;
    const seen = await visit(url, false);
    return typeof seen === 'string'
      ? seen !== 'no page'
      : !!seen.detour || (seen.status >= 400 && !isDead(seen.status));
  };
  return (await Promise.all([...missing].map(async (url) => ((await isWithheld(url)) ? url : [])))).flat();
}

/** The plan's pages, then those that their links lead to. Every shard finds the same. */
export async function discover(
  look: Looker,
  plan: Plan,
  most: number,
  settings: Settings,
  store?: Store,
): Promise<Crawled & { pages: Page[]; list?: string; notes: string[] }> {
  const starts = new Map<string, string>();
  const given = plan.pages.filter(({ name, options }) => {
    const verdict = validateLocalUrl(options.url);
    if (name !== undefined || !verdict.ok) return true;
    return !starts.has(pageKey(verdict.url)) && starts.set(pageKey(verdict.url), verdict.url);
  });
  // A phone's menu is often not in the page until it is opened.
  const [widest] = plan.viewports.toSorted((a, b) => widthOf(b) - widthOf(a));
  const inTurn = pLimit(LOAD.parallelCalls);
  const visit: Fetcher = (url, withSitemap) =>
    inTurn(async () => {
      const reader = linkReader(withSitemap);
      try {
        const outcome = await look({ ...widest?.options, url, screenshot: false, maxDomChars: 0 }, [reader]);
        const sighting = dataOf(outcome.look.gathered, reader);
        const detour = isWalled(outcome.look.observation) ? 'sign-in' : outcome.detour;
        return sighting ? { ...sighting, detour } : 'unread';
      } catch (error) {
        const { code } = asLensError(error);
        return code === 'NOT_A_PAGE' ? 'no page' : code === 'BLOCKED_REDIRECT' ? 'elsewhere' : 'unread';
      }
    });
  // Each look sends the user's headers to its own origin, which must then be one that the user named.
  const crawled = await crawl([...starts.values()], most, visit, settings.headers.length > 0);
  const list = listOfCrawl(most, [...starts.values()]);
  const reached = [...starts.values(), ...crawled.found];
  const withheld = store && list ? await withheldPages(store, list, reached, visit) : [];
  // For a visitor, a link to a sign-in page is as it should be. For one who is meant to be signed in, the page is missing.

  const refused = new Set([...withheld, ...(hasCredentials(settings) ? crawled.turnedAway : [])]);
  const pages: Page[] = [
    ...given,
    ...crawled.found.map((url) => ({ options: { url }, list, mayRedirect: true as const })),
    ...[...refused].map((url) => ({ options: { url }, list })),
  ];
  return {
    ...crawled,
    list,
    pages,
    notes: notesOf(
      crawled,
      crawled.turnedAway.filter((url) => !refused.has(url)),
    ),
  };
}
