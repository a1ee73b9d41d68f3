// Answers a tab's requests to CDNs from npm packages. It is loaded by the first request that is off the list.
import type { Question } from '../../browser/answer.js';
import { asLensError } from '../../util/errors.js';
import { LOAD } from '../../util/limits.js';
import { plural } from '../../util/text.js';
import { Packages } from '../packages.js';
import { VendorCache } from '../vendor/cache.js';
import { fromCopy, fromMirror } from './files.js';
import type { Answered, Lookup, Unanswered } from './lookup.js';
import { type Route, routeOf, TAILWIND_COMPILE } from './routes.js';

export class Cdn {
  /** Why each CDN URL that stayed blocked did. */
  readonly unanswered = new Map<string, Unanswered>();
  readonly #cache: VendorCache;
  readonly #notices = new Set<string>();
  readonly #packages: Packages;
  #working = 0;

  constructor(
    roots: string[],
    private readonly vendorDir?: string,
  ) {
    this.#packages = new Packages(roots);
    this.#cache = new VendorCache(vendorDir);
  }

  /** The cache's folder, if a setting chose it. */
  get chosenFolder(): string | undefined {
    return this.vendorDir && this.#cache.folder;
  }

  get isWorking(): boolean {
    return this.#working > 0;
  }

  async answer(question: Question): Promise<Answered | undefined> {
    const { method, url } = question;
    const route = method === (url.startsWith(TAILWIND_COMPILE) ? 'POST' : 'GET') ? routeOf(url) : undefined;
    if (!route) return undefined;
    // A page may stay open while the cache is made.
    this.#packages.cache ??= await this.#usableCache();
    this.#working++;
    const lookup = await this.#lookUp(this.#packages, route, question).finally(() => this.#working--);
    this.unanswered.delete(url);
    if (lookup.notice) this.#notices.add(lookup.notice);
    if (!('answer' in lookup)) {
      if (this.unanswered.size < LOAD.requests) this.unanswered.set(url, lookup);
      return undefined;
    }
    return lookup;
  }

  notices(): string[] {
    const { damaged, folder } = this.#cache;
    const damage = `The vendor cache ${folder} has ${plural(damaged.size, 'damaged package')} (package.json is missing or unreadable). Vendoring again repairs that.`;
    return [...this.#notices, ...(damaged.size ? [damage] : [])];
  }

  async #usableCache(): Promise<VendorCache | undefined> {
    const exists = await this.#cache.exists().catch((error) => {
      const { message, nextStep } = asLensError(error);
      this.#notices.add(`${message} ${nextStep}`);
    });
    return exists ? this.#cache : undefined;
  }

  async #lookUp(packages: Packages, route: Route, question: Question): Promise<Lookup> {
    switch (route.kind) {
      case 'unknown':
        return { reason: route.reason };
      case 'mirror':
        return fromMirror(packages, route, question.url);
      case 'copy':
        return fromCopy(packages, route);
      case 'module':
        return (await import('./modules.js')).fromModule(packages, route);
      case 'fonts':
        return (await import('./google-fonts.js')).fromFontsource(packages, route.families);
      case 'tailwind':
        return (await import('./tailwind.js')).fromTailwind(packages, route.plugins, question);
    }
  }
}
