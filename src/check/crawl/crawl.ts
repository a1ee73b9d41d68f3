import { LOAD } from '../../util/limits.js';
import { pageKey } from './addresses.js';
import { Frontier } from './frontier.js';
import { isDead, type Sighting } from './gatherers.js';

/** Pages are chosen a round at a time, so that the order in which they answer decides nothing. */
const ROUND = 2 * LOAD.parallelCalls;
/** Dead links, downloads and redirects to known pages take no place among the pages, but there is an end to them. */
const LEAST_SPARE_VISITS = 50;

/** `no page` is a download, and `elsewhere` a redirect off the allowlist. `unread` is a page that the check will report on. */
export type Fetcher = (url: string, isStart: boolean) => Promise<Sighting | 'no page' | 'elsewhere' | 'unread'>;

export interface Crawled {
  /** Without those that it started from. */
  found: string[];
  /** Of each address that a link led to, by its `pageKey`. */
  statuses: Map<string, number>;
  /** How many known addresses were not visited. */
  left: number;
  /** The links that it did not follow, each with why. */
  barred: [url: string, why: string][];
  /** The addresses that led to a sign-in page. */
  turnedAway: string[];
  /** The sitemaps that could not be read. */
  unread: string[];
  /** Whether every page and sitemap that it visited gave its links. */
  complete: boolean;
}

/** Finds pages by their links until there are `most`, with `starts` among them. With `staysHome`, a start that redirects to another origin leads no further. */
export async function crawl(starts: string[], most: number, visit: Fetcher, staysHome = false): Promise<Crawled> {
  const frontier = new Frontier();
  const origins = new Set(starts.map((url) => new URL(url).origin));
  const pages = new Set(starts.map(pageKey));
  const crawled: Crawled = {
    found: [],
    statuses: new Map(),
    left: 0,
    barred: [],
    turnedAway: [],
    unread: [],
    complete: true,
  };
  const follow = ({ url, links, sitemap }: Sighting, depth: number) => {
    pages.add(pageKey(url));
    frontier.visited(url);
    crawled.unread.push(...sitemap.unread);
    crawled.complete &&= !sitemap.unread.length;
    const listed = sitemap.pages.map((address) => ({ url: address, labels: [], acts: false, downloads: false }));
    frontier.add(links, depth + 1);
    frontier.add(listed, depth + 2);
  };

  for (const url of starts) frontier.visited(url);
  const withSitemap = new Set([...origins].map((origin) => starts.find((url) => new URL(url).origin === origin)));
  for (let at = 0; at < starts.length; at += ROUND)
    for (const seen of await Promise.all(starts.slice(at, at + ROUND).map((url) => visit(url, withSitemap.has(url))))) {
      if (typeof seen === 'string' || (staysHome && !origins.has(new URL(seen.url).origin))) crawled.complete = false;
      else {
        crawled.complete &&= seen.status < 400;
        origins.add(new URL(seen.url).origin);
        follow(seen, 0);
      }
    }

  const room = () => most - starts.length - crawled.found.length;
  for (let visits = most + Math.max(most, LEAST_SPARE_VISITS); visits > 0 && room() > 0;) {
    const round = frontier.take(Math.min(ROUND, room()));
    if (!round.length) break;
    visits -= round.length;
    const sightings = await Promise.all(round.map(async (next) => ({ ...next, seen: await visit(next.url, false) })));
    for (const { url, depth, seen } of sightings) {
      if (seen === 'elsewhere' || seen === 'no page') continue;
      if (seen === 'unread') {
        crawled.complete = false;
        crawled.found.push(url);
        continue;
      }
      crawled.statuses.set(pageKey(url), seen.status);
      if (seen.detour === 'sign-in') {
        crawled.turnedAway.push(url);
        continue;
      }
      const isPage = seen.status < 400 ? seen.isHtml : !isDead(seen.status);
      if (!isPage || !origins.has(new URL(seen.url).origin) || pages.has(pageKey(seen.url))) continue;
      crawled.complete &&= seen.status < 500;
      crawled.found.push(url);
      follow(seen, depth);
    }
  }
  return { ...crawled, left: frontier.waiting, barred: frontier.barred };
}
