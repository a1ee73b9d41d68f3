import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { isLibrary } from '../../browser/record/stack.js';
import type { Tab } from '../../browser/tab/tab.js';
import { pageApi } from '../../browser/tab/world.js';
import type { Scan } from '../../project/scan.js';
import { groupBy } from '../../util/group-by.js';
import { LOAD } from '../../util/limits.js';
import { ifMissing, ifRefused } from '../../util/swallow.js';
import type { DevServer } from './hot-messages.js';
import type * as Api from './page/api.js';
import type { Resource, Served } from './served.js';

/** So many modules are read to learn which folder Vite serves. */
const SAMPLED_MODULES = 4;

/** The root is the app's if its files hold this share of a page's phrases. The rest are data, or a library's. */
const OWN_PHRASES = 0.3;
/** So much of the project is read in the search for them. */
const SEARCHED_BYTES = 30_000_000;

/** A file that a person wrote, rather than a library, a dev tool's script, a virtual module or what a framework generates in a dot folder. */
const isAppModule = ({ exchange: { type, url }, path }: Resource) =>
  type === 'Script' && !isLibrary(url) && /\.\w+$/.test(path) && !/^\/__|\/@id\/|\/\.[\w-]+\//.test(path);

/** Whether the files that a dev server serves are those under the project root. Another checkout has the same names. */
export class RootCheck {
  /** The roots that it is known to serve. */
  #confirmed?: string;
  #sampled?: Resource;
  #searched?: { roots: string; document?: Resource; isFound: boolean };

  constructor(
    private readonly tab: Tab,
    private readonly served: Served,
  ) {}

  /** An edit there was followed by its update. */
  confirm({ roots }: Scan): void {
    this.#confirmed = roots;
  }

  /** For a page with no dev server to tell of edits: whether the scanned files are what it is made from. */
  async holdsPage(scan: Scan): Promise<boolean> {
    const [{ roots }, { document }, last] = [scan, this.served, this.#searched];
    const isKnown = last?.roots === roots && last.document === document;
    if (!isKnown) this.#searched = { roots, document, isFound: await this.#search(scan) };
    return scan.complete && !!this.#searched?.isFound;
  }

  async #search({ files }: Scan): Promise<boolean> {
    const sources = [...files.values()].filter(({ kind, size }) => kind !== 'media' && size <= LOAD.sourceBytes);
    let sought = await pageApi<typeof Api>('live')(this.tab.world()).phrases();
    if (!sought.length) return sources.some((file) => this.served.of(file).length);
    const mayLack = Math.floor(sought.length * (1 - OWN_PHRASES));
    let room = SEARCHED_BYTES;
    for (const { absolute, size } of sources.sort(
      (a, b) => Number(b.kind === 'template') - Number(a.kind === 'template'),
    )) {
      if (sought.length <= mayLack || (room -= size) < 0) break;
      const bytes = await readFile(absolute).catch(ifMissing);
      sought = sought.filter((phrase) => !bytes?.includes(phrase));
    }
    return sought.length <= mayLack;
  }

  /** How well a scan sees the page's edits. */
  async sight(scan: Scan, tool: DevServer): Promise<'sure' | 'likely' | 'none'> {
    const { document, resources } = this.served;
    const byName = groupBy(scan.files.values(), ({ path }) => posix.basename(path));
    const filesOf = (module: Resource) =>
      byName.get(posix.basename(module.path))?.filter((file) => this.served.couldBe(module, file)) ?? [];
    const modules = tool === 'vite' ? resources.filter(isAppModule) : [];
    if (!scan.complete || modules.some((module) => !filesOf(module).length)) return 'none';
    if (this.#confirmed !== scan.roots && this.#sampled !== document) {
      this.#sampled = document;
      // Vite writes a file's whole path into a stylesheet's module, and its plugins into a component's.
      for (const module of modules.filter(({ path }) => !/\.[jt]s$/.test(path)).slice(0, SAMPLED_MODULES)) {
        const got = await this.tab.cdp
          .send('Network.getResponseBody', { requestId: module.exchange.id })
          .catch(ifRefused);
        if (filesOf(module).some(({ absolute }) => got?.body.includes(`"${absolute}`))) this.confirm(scan);
      }
    }
    if (this.#confirmed === scan.roots) return 'sure';
    const isOfItsKind = {
      vite: scan.files.size > 0,
      angular: byName.has('angular.json'),
      next: scan.hasNext,
      webpack: byName.has('package.json'),
    };
    return isOfItsKind[tool] ? 'likely' : 'none';
  }
}
