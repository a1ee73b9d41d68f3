// On every load Vite encodes each library's source map again, and the map is most of what Chrome then reads.
import { LRUCache } from 'lru-cache';
import type { Protocol } from 'puppeteer-core';
import { LOAD, TIME } from '../../util/limits.js';
import { ifRefused } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import type { Tracked } from '../record/network.js';
import { isViteLibrary, withoutInlineMap } from './vite-libraries.js';

/** Below this, sending a script over the protocol is no faster than the server. */
const MIN_BYTES = 50_000;
const NOT_REPLAYED = /^(set-cookie|content-length|date|cache-control|expires)$/;

export interface Library {
  url: string;
  etag: string;
  headers: Protocol.Fetch.HeaderEntry[];
  /** In base64. Empty for a script that is not worth keeping, so that it is not read again. */
  body: string;
}

/** Vite's library scripts, without their maps. One may be used only when the server has just answered 304 to its ETag. */
export class LibraryCache {
  readonly #libraries = new LRUCache<string, Library>({
    max: LOAD.libraries,
    maxSize: LOAD.libraryBytes,
    sizeCalculation: ({ body }) => body.length + 1,
  });

  get(url: string): Library | undefined {
    const library = this.#libraries.get(url);
    return library?.body ? library : undefined;
  }

  /** Reads new libraries out of a tab that is still open. Returns all that are kept of those which it loaded. */
  async learn(exchanges: Tracked[], origin: string): Promise<Library[]> {
    const scripts = exchanges
      .filter(({ url, type }) => type === 'Script' && url.startsWith(`${origin}/`) && isViteLibrary(url))
      .filter(({ status }) => status === 200 || status === 304)
      .slice(0, LOAD.libraries);
    const large = scripts.filter(({ status, bytes }) => status === 200 && bytes >= MIN_BYTES);
    // What does not come in time is left for the next look.
    await within(TIME.libraries, Promise.all(large.map((script) => this.#read(script).catch(ifRefused))));
    return [...new Set(scripts.flatMap(({ url }) => this.get(url) ?? []))];
  }

  async #read({ cdp, id, url, headers = {}, fromServiceWorker }: Tracked): Promise<void> {
    const { etag } = headers;
    if (!etag || etag === this.#libraries.get(url)?.etag) return;
    // A service worker could give its own code under the server's ETag.
    if (fromServiceWorker || /no-store|private/i.test(headers['cache-control'] ?? '')) return;
    const { body: text, base64Encoded } = await cdp.send('Network.getResponseBody', { requestId: id });
    // Chrome gives decoded text. It is the bytes that were sent only if it is as long in UTF-8.
    const isAsSent = !base64Encoded && Buffer.byteLength(text) === Number(headers['content-length']);
    const replayed = Object.entries(headers).flatMap(([name, value]) =>
      NOT_REPLAYED.test(name) ? [] : value.split('\n').map((line) => ({ name, value: line })),
    );
    this.#libraries.set(url, {
      url,
      etag,
      // Chrome too must then ask the server before it reuses its copy.
      headers: [...replayed, { name: 'cache-control', value: 'no-cache' }],
      body: Buffer.from((isAsSent && withoutInlineMap(text)) || '').toString('base64'),
    });
  }
}
