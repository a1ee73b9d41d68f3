// What a crawl reads from an open page.
import { targetOf, topFrame } from '../browser/tab/frames.js';
import { pageApi } from '../browser/tab/world.js';
import type { Reading, Rider } from '../look/rider.js';
import type { Problem } from '../report/problems.js';
import { fetchThroughBrowser } from '../sources/loader.js';
import { groupBy } from '../util/group-by.js';
import { BUDGET, TIME } from '../util/limits.js';
import { createMasker } from '../util/mask.js';
import { ifRefused } from '../util/swallow.js';
import { cut } from '../util/text.js';
import { within } from '../util/waiting.js';
import { type Link, pageKey, withoutAnchor } from './addresses.js';
import type * as Api from './page/api.js';
import { readSitemap, type Sitemap } from './sitemap.js';
import { detourOf, type Detour } from '../look/detour.js';
import { guardedByScript } from './confirmations.js';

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

export class LinkReader implements Rider {
  readonly name = 'Reading the links';
  sighting?: Sighting;

  constructor(private readonly withSitemap: boolean) {}

  async beforeSections({ tab, request, observation }: Reading): Promise<void> {
    const { url, status } = observation;
    const world = await tab.world();
    const [{ isHtml, links }, guarded] = await Promise.all([inPage(world).links(), guardedByScript(tab, world)]);
    const load = (file: string) => within(TIME.target, fetchThroughBrowser(tab, file).catch(ifRefused));
    this.sighting = {
      url,
      status,
      detour: detourOf(request, observation),
      isHtml,
      links: links.map((link) => ({ ...link, acts: link.acts || guarded.has(link.ref) })),
      sitemap: this.withSitemap ? await readSitemap(new URL(url).origin, load) : { pages: [], unread: [] },
    };
  }
}

/** A page that answers with another error is a page, and is checked as one. */
export const isDead = (status?: number): boolean => status === 404 || status === 410;

/** Finds a page's links to addresses that the crawl found dead. */
export class DeadLinks implements Rider {
  readonly name = 'Looking for dead links';
  problems: Problem[] = [];
  /** How a problem would start, for each of the page's links that the crawl did not follow. */
  unfollowed: () => string[] = () => [];

  constructor(private readonly statuses: ReadonlyMap<string, number>) {}

  async beforeSections({ tab, tracing }: Reading): Promise<void> {
    const frame = await topFrame(tab);
    const masker = createMasker(tab.secrets);
    const start = (url: string) => `dead link to ${cut(masker.text(withoutAnchor(url)), BUDGET.url)}:`;
    const links = [...groupBy((await inPage(frame.world).links()).links, ({ url }) => pageKey(url))];
    this.unfollowed = () => links.filter(([key]) => !this.statuses.has(key)).map(([, [{ url }]]) => start(url));
    this.problems = [];
    for (const [key, [{ url, ref }]] of links.filter(([key]) => isDead(this.statuses.get(key)))) {
      const [selector, source] = await Promise.all([targetOf({ frame, ref }), tracing.element({ frame, ref })]);
      this.problems.push({
        category: 'requests',
        message: `${start(url)} HTTP ${this.statuses.get(key)}`,
        selector: masker.code(selector),
        source: source && masker.code(source),
      });
    }
  }
}
