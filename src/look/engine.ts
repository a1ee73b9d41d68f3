import { Tabs, type TabSetup } from '../browser/tab/tabs.js';
import { History } from '../gather/changes/history.js';
import type { Guard } from '../guard/guard.js';
import { StandIns } from '../offline/stand-ins.js';
import type { Har } from '../project/har.js';
import type { Settings } from '../project/settings.js';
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
  readonly #history = new History();

  constructor(
    private readonly settings: Settings,
    private readonly guard: Guard,
  ) {
    this.#tabs = new Tabs(settings, guard);
    this.#live = new LivePages(this.#tabs, settings);
  }

  look(visit: Errand): Promise<Outcome> {
    return withReference(
      visit,
      (given) => this.#lookOnce(given),
      (url) => this.guard.gate(url),
    );
  }

  async #lookOnce(errand: Errand): Promise<Outcome> {
    const { call, har, roots } = errand;
    const request = errand.request.live ? { ...errand.request, mocks: this.#live.mocksFor(errand) } : errand.request;
    const standIns = new StandIns(request.mocks, har, roots, this.settings.vendorDir);
    const visit = { ...errand, request, standIns, history: this.#history };
    if (request.live) return this.#live.look(visit);
    const open = new OpenTab(await call.phase('open', () => this.#tabs.open(call, visit)));
    try {
      return await lookAt(open, visit);
    } finally {
      await call.phase('close', () => open.close());
    }
  }

  close(): Promise<void> {
    this.#live.close();
    return this.#tabs.close();
  }
}
