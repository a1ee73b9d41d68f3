import { unescape } from 'node:querystring';
import type { Tracked } from '../../browser/record/network.js';
import type { Subscriptions } from '../../browser/tab/subscriptions.js';
import type { Tab } from '../../browser/tab/tab.js';
import { viteBaseIn } from '../../project/paths.js';
import type { WatchedFile } from '../../project/scan.js';
import { LOAD } from '../../util/limits.js';
import { type Edit, isServedAt } from './edits.js';

/** Something that the present document asked a server for. */
export interface Resource {
  readonly exchange: Readonly<Tracked>;
  /** Decoded. */
  readonly path: string;
  /** When it was asked for, by `Date.now()`. */
  readonly at: number;
}

const KEPT_TYPES = /^(Document|Script|Stylesheet|Image|Font|Fetch|XHR)$/;

/** A hot update asks for the same file under a new time. */
const keyOf = (url: string) => url.replace(/([?&])[\w-]*=?\d{10,}&?/g, '$1').replace(/[?&]$/, '');

/** What the page in a tab is made of: the latest request for each of its resources. */
export class Served {
  readonly #byUrl = new Map<string, Resource>();
  #document?: Resource;
  #viteBase?: string;

  constructor(tab: Tab, subscriptions: Subscriptions) {
    let next: Resource | undefined;
    tab.onRequest = (exchange) => {
      const { url, type, method } = exchange;
      if (!KEPT_TYPES.test(type) || !url.startsWith('http') || !tab.allows(url)) return;
      const resource = { exchange, path: unescape(new URL(url).pathname), at: Date.now() };
      this.#viteBase = viteBaseIn(resource.path)?.slice(0, -1) ?? this.#viteBase;
      if (exchange === tab.recorder.network.document) next = resource;
      else if (method === 'GET') this.#add(resource);
    };
    subscriptions.on(tab.cdp, 'Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.#document = next?.exchange.loaderId === frame.loaderId ? next : undefined;
      for (const [key, { exchange }] of this.#byUrl) if (exchange.loaderId !== frame.loaderId) this.#byUrl.delete(key);
    });
  }

  get document(): Resource | undefined {
    return this.#document;
  }

  /** When the document was asked for. */
  get loadedAt(): number {
    return this.#document?.at ?? 0;
  }

  /** The resources, the document among them, that could be this file. */
  of(file: WatchedFile): Resource[] {
    return [this.#document ?? [], this.resources].flat().filter((resource) => this.couldBe(resource, file));
  }

  /** Nuxt has Vite serve its source folder under a base of another name. */
  couldBe({ path }: Resource, file: WatchedFile): boolean {
    const base = this.#viteBase;
    return (
      isServedAt(file, path) || (!!base && path.startsWith(`${base}/`) && isServedAt(file, path.slice(base.length)))
    );
  }

  /** Whether the page has the file only from before it was saved. */
  lacks(edit: Edit): boolean {
    const resources = this.of(edit);
    return resources.length > 0 && resources.every(({ at }) => at < edit.at);
  }

  /** All but the document. */
  get resources(): Resource[] {
    return [...this.#byUrl.values()];
  }

  #add(resource: Resource): void {
    const key = keyOf(resource.exchange.url);
    this.#byUrl.delete(key);
    // Calls to an API must not crowd out the page's own files.
    if (this.#byUrl.size < LOAD.liveResources / (isFetched(resource) ? 2 : 1)) this.#byUrl.set(key, resource);
  }
}

export const isFetched = ({ exchange: { type } }: Resource): boolean => type === 'Fetch' || type === 'XHR';

/** Whether the server sends it as it is, by all appearances. */
export const isSentAsFile = ({ exchange: { type, headers } }: Resource): boolean =>
  type !== 'Document' || !!headers?.['last-modified'];
