// What a crawl reads from an open page.
import { targetOf, topFrame } from '../../browser/tab/frames.js';
import { pageApi } from '../../browser/tab/world.js';
import type { Gatherer } from '../../gather/gatherer.js';
import type { Detour } from '../../look/detour.js';
import { maskProblem, placed, type Problem } from '../../report/problems.js';
import { fetchThroughBrowser } from '../../sources/loader.js';
import { groupBy } from '../../util/group-by.js';
import { BUDGET, TIME } from '../../util/limits.js';
import { createMasker } from '../../util/mask.js';
import { ifRefused } from '../../util/swallow.js';
import { cut } from '../../util/text.js';
import { within } from '../../util/waiting.js';
import { type Link, pageKey, withoutAnchor } from './addresses.js';
import { guardedByScript } from './confirmations.js';
import type * as Api from './page/api.js';
import { readSitemap, type Sitemap } from './sitemap.js';

const inPage = pageApi<typeof Api>('crawl');

export interface Sighting {
  /** After any redirect. */
  url: string;
  status: number;
  detour?: Detour;
  isHtml: boolean;
  links: Link[];
  sitemap: Sitemap;
}

export const linkReader = (withSitemap: boolean): Gatherer<Omit<Sighting, 'detour'>> => ({
  name: 'Reading the links',
  async read({ tab, observation: { url, status } }) {
    const world = await tab.world();
    const [{ isHtml, links }, guarded] = await Promise.all([inPage(world).links(), guardedByScript(tab, world)]);
    const load = (file: string) => within(TIME.target, fetchThroughBrowser(tab, file).catch(ifRefused));
    return {
      url,
      status,
      isHtml,
      links: links.map((link) => ({ ...link, acts: link.acts || guarded.has(link.ref) })),
      sitemap: withSitemap ? await readSitemap(new URL(url).origin, load) : { pages: [], unread: [] },
    };
  },
});

/** A page that answers with another error is a page, and is checked as one. */
export const isDead = (status?: number): boolean => status === 404 || status === 410;

export interface DeadLinks {
  problems: Problem[];
  /** How a problem would start, for each of the page's links that the crawl did not follow. */
  unfollowed: string[];
}

/** Finds a page's links to addresses that the crawl found dead. */
export const deadLinks = (statuses: ReadonlyMap<string, number>): Gatherer<DeadLinks> => ({
  name: 'Looking for dead links',
  async read({ tab, tracing }) {
    const frame = await topFrame(tab);
    const masker = createMasker(tab.secrets);
    const start = (url: string) => `dead link to ${cut(masker.text(withoutAnchor(url)), BUDGET.url)}:`;
    const links = [...groupBy((await inPage(frame.world).links()).links, ({ url }) => pageKey(url))];
    const problems: Problem[] = [];
    for (const [key, [{ url, ref }]] of links.filter(([key]) => isDead(statuses.get(key)))) {
      const [selector, source] = await Promise.all([targetOf({ frame, ref }), tracing.element({ frame, ref })]);
      const message = `${start(url)} HTTP ${statuses.get(key)}`;
      const problem = maskProblem({ category: 'requests', foundBy: 'crawl', message, ...placed(source) }, masker);
      problems.push({ ...problem, selector: masker.code(selector) });
    }
    return { problems, unfollowed: links.filter(([key]) => !statuses.has(key)).map(([, [{ url }]]) => start(url)) };
  },
});
