import { groupBy } from '../../util/group-by.js';
import { folderOf, type Link, pageKey, shapeOf, withoutAnchor } from './addresses.js';
import { type Bar, barOf } from './off-limits.js';

const MAX_KNOWN = 20_000;
/** A folder with this many pages holds articles or products, whose names say nothing of their template. */
const CROWDED_FOLDER = 8;

export interface Candidate {
  url: string;
  /** How many links it is from a page that was given. */
  depth: number;
}

interface Known extends Candidate {
  shape: string;
  folder?: string;
  state: 'waiting' | 'taken' | Bar;
}

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

/** The pages that a crawl knows of. Its choices depend on which links it was given, never on their order in a page. */
export class Frontier {
  readonly #known = new Map<string, Known>();

  get waiting(): number {
    return [...this.#known.values()].filter(({ state }) => state === 'waiting').length;
  }

  /** The links that were not followed, downloads aside, and why. */
  get barred(): [url: string, why: string][] {
    return [...this.#known.values()]
      .filter(({ state }) => state === 'signs out' || state === 'may change data')
      .map(({ url, state }) => [url, state]);
  }

  add(links: readonly Link[], depth: number): void {
    for (const link of links.toSorted((a, b) => compare(a.url, b.url))) {
      if (this.#known.size >= MAX_KNOWN) return;
      const page = this.#entry(link.url, depth);
      // One link that says "Sign out" is enough, whatever the others to that address say.
      if (page.state === 'waiting') page.state = barOf(link) ?? 'waiting';
    }
  }

  /** For a page that was reached without `take`. */
  visited(url: string): void {
    this.#entry(url, 0).state = 'taken';
  }

  /** Up to `most` pages to visit next: of the kinds seen least, one of each, the nearest first. */
  take(most: number): Candidate[] {
    const all = [...this.#known.values()].filter(({ state }) => state === 'waiting' || state === 'taken');
    const folders = groupBy(all, ({ folder }) => folder);
    const kindOf = ({ shape, folder }: Known) =>
      folder && (folders.get(folder)?.length ?? 0) >= CROWDED_FOLDER && !shape.endsWith('*') ? `${folder}/` : shape;
    const ranked = [...groupBy(all, kindOf).values()].flatMap((alike) => {
      const waiting = alike.filter(({ state }) => state === 'waiting').sort(nearestFirst);
      return waiting.slice(0, most).map((page, at) => ({ page, rank: alike.length - waiting.length + at }));
    });
    ranked.sort((a, b) => a.rank - b.rank || nearestFirst(a.page, b.page));
    // A page of a new kind may link to more of them, so no look-alike goes with it.
    const chosen = ranked.filter(({ rank }) => !rank || ranked[0]?.rank).slice(0, most);
    for (const { page } of chosen) page.state = 'taken';
    return chosen.map(({ page: { url, depth } }) => ({ url, depth }));
  }

  #entry(url: string, depth: number): Known {
    const key = pageKey(url);
    const shape = shapeOf(key);
    const page = this.#known.get(key) ?? {
      url: withoutAnchor(url),
      depth,
      shape,
      folder: folderOf(shape),
      state: 'waiting',
    };
    this.#known.set(key, page);
    return page;
  }
}

function nearestFirst(a: Known, b: Known): number {
  return a.depth - b.depth || a.url.length - b.url.length || compare(a.url, b.url);
}
