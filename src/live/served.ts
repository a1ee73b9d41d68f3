import type { Subscriptions } from '../browser/tab/subscriptions.js';
import type { Tab } from '../browser/tab/tab.js';
import { withLowerCaseNames } from '../util/headers.js';
import { LOAD } from '../util/limits.js';
import { type Edit, isServedAt, type ProjectFile } from './edits.js';

/** Something that the present document asked a server for. */
export interface Resource {
  readonly id: string;
  readonly url: string;
  /** Decoded. */
  readonly path: string;
  readonly type: string;
  readonly method: string;
  readonly loaderId: string;
  /** When it was asked for, by `Date.now()`. */
  readonly at: number;
  /** The server sends it as it is, by all appearances. */
  isFile: boolean;
}

const KEPT_TYPES = /^(Document|Script|Stylesheet|Image|Font|Fetch|XHR)$/;

/** A hot update asks for the same file under a new time. */
const keyOf = (url: string) => url.replace(/([?&])[\w-]*=?\d{10,}&?/g, '$1').replace(/[?&]$/, '');

function pathOf(url: string): string {
  const { pathname } = new URL(url);
  try {
    return decodeURIComponent(pathname);
  } catch {
    return pathname;
  }
}

/** What the page in a tab is made of: the latest request for each of its resources. */
export class Served {
  readonly #byUrl = new Map<string, Resource>();
  readonly #byId = new Map<string, Resource>();

  #next?: Resource;
  #document?: Resource;

  constructor(tab: Tab, subscriptions: Subscriptions) {
    const { cdp } = tab;
    subscriptions.on(cdp, 'Network.requestWillBeSent', ({ requestId: id, request, type = '', loaderId, frameId }) => {
      const { url, method } = request;
      this.#remove(this.#byId.get(id));
      const isMain = type === 'Document' && frameId === tab.main.id;
      if (!KEPT_TYPES.test(type) || !url.startsWith('http') || !tab.allows(url)) return;
      if (method !== 'GET' && !isMain) return;
      this.#add(
        { id, url, type, method, loaderId, path: pathOf(url), at: Date.now(), isFile: type !== 'Document' },
        isMain,
      );
    });
    subscriptions.on(cdp, 'Network.responseReceived', ({ requestId, response }) => {
      const resource = this.#byId.get(requestId);
      if (resource) resource.isFile ||= 'last-modified' in withLowerCaseNames(response.headers);
    });
    subscriptions.on(cdp, 'Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.#document = this.#next?.loaderId === frame.loaderId ? this.#next : undefined;

      for (const resource of this.#byId.values()) if (resource.loaderId !== frame.loaderId) this.#remove(resource);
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
  of(file: ProjectFile): Resource[] {
    return [this.#document ?? [], this.resources].flat().filter(({ path }) => isServedAt(file, path));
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

  #add(resource: Resource, isMain: boolean): void {
    if (isMain) this.#next = resource;
    else {
      const key = keyOf(resource.url);
      this.#remove(this.#byUrl.get(key));
      // Calls to an API must not crowd out the page's own files.
      if (this.#byUrl.size >= LOAD.liveResources / (isFetched(resource) ? 2 : 1)) return;
      this.#byUrl.set(key, resource);
    }
    this.#byId.set(resource.id, resource);
  }

  #remove(resource: Resource | undefined): void {
    if (!resource) return;
    this.#byId.delete(resource.id);
    if (this.#byUrl.get(keyOf(resource.url)) === resource) this.#byUrl.delete(keyOf(resource.url));
  }
}

export const isFetched = ({ type }: Resource): boolean => type === 'Fetch' || type === 'XHR';
