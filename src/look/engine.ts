import { Tabs, type TabSetup } from '../browser/tab/tabs.js';
import type { OtherView } from '../gather/views/view.js';
import type { Guard } from '../guard/guard.js';
import { StandIns } from '../offline/stand-ins.js';
import type { Har } from '../project/har.js';
import type { Settings } from '../project/settings.js';
import { Revisions } from '../sources/revisions.js';
import { goOnWithout } from '../util/swallow.js';
import { lookAround } from './also.js';
import { loadsAgain } from './apart.js';
import { Looks } from './history.js';
import { LivePages } from './live/pages.js';
import { OpenTab } from './open-tab.js';
import { lookAt, type Outcome } from './pipeline.js';
import { withReference } from './reference.js';
import type { Visit } from './visit.js';

type Errand = Omit<Visit, 'history'> & Pick<TabSetup, 'storageState'> & { har?: Har };

/** Looks at pages in a browser of its own. This is the part that needs Puppeteer, so it is loaded by the first call. */
export class Engine {
  readonly #tabs: Tabs;
  readonly #live: LivePages;
  readonly #history = new Looks();
  readonly #revisions = new Revisions();

  constructor(
    private readonly settings: Settings,
    private readonly guard: Guard,
  ) {
    this.#tabs = new Tabs(settings, guard);
    this.#live = new LivePages(this.#tabs, settings);
  }

  async look(given: Errand): Promise<Outcome> {
    // A reply that goes to no host is followed by no edit that we would see.
    const revision = given.uncut ? undefined : this.#revisions.read(given.roots).catch(goOnWithout('the source'));
    const errand = { ...given, revision };
    const gate = (url: string) => this.guard.gate(url);
    const elsewhere = errand.request.also.length ? this.#lookAround(errand, gate) : undefined;
    // The other pages need their turn at a session first.
    if (errand.request.session !== undefined) await elsewhere;
    const look = (each: Errand) => this.#lookOnce(each);
    return withReference({ ...errand, elsewhere, loadedOn: loadsAgain(errand, look) }, look, gate);
  }

  #lookAround(errand: Errand, gate: (url: string) => string): Promise<OtherView[]> {
    const setupOf = ({ request }: Visit) => ({
      ...errand,
      request,
      loadsMany: true,
      standIns: new StandIns(request.mocks, errand.har, errand.roots, this.settings.vendorDir),
    });
    return lookAround(errand, this.#history, {
      gate,
      open: async (visit) => new OpenTab(await this.#tabs.open(visit.call, setupOf(visit))),
      reuse: async ({ tab }, visit) => {
        tab.serve(visit.call, visit.request.delay);
        tab.interceptor?.releaseDocument();
        // The page before must say no more.
        await tab.cdp.send('Page.navigate', { url: 'about:blank' });
        await this.#tabs.reuse(tab, setupOf(visit), new URL(visit.request.url).origin);
        tab.recordAfresh();
      },
    });
  }

  async #lookOnce(errand: Errand): Promise<Outcome> {
    const { call, har, roots } = errand;
    const request = errand.request.live ? { ...errand.request, mocks: this.#live.mocksFor(errand) } : errand.request;
    const standIns = new StandIns(request.mocks, har, roots, this.settings.vendorDir);
    const visit = { ...errand, request, standIns, history: this.#history };
    if (request.live) return this.#live.look(visit);
    const open = new OpenTab(await call.phase('open', () => this.#tabs.open(call, visit)));
    try {
      // A session keeps what the page stores, which may depend on its size.
      return await lookAt(open, { ...visit, isLastUse: request.session === undefined });
    } finally {
      await call.phase('close', () => open.close());
    }
  }

  close(): Promise<void> {
    this.#live.close();
    return this.#tabs.close();
  }
}
