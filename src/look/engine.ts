import { Tabs, type TabSetup } from '../browser/tab/tabs.js';
import type { Guard } from '../guard/guard.js';
import type { Settings } from '../inputs/settings.js';
import { LivePages } from '../live/pages.js';
import { History } from '../sections/changes/history.js';
import { withReference } from '../sections/changes/reference.js';
import { OpenTab } from './open-tab.js';
import { lookAt, type Outcome } from './pipeline.js';
import type { Visit } from './visit.js';

type Plan = Omit<Visit, 'history'> & TabSetup;

/** Looks at pages in a browser of its own. This is the part that needs Puppeteer, so it is loaded by the first call. */
export class Engine {
  readonly #tabs: Tabs;
  readonly #live: LivePages;
  readonly #history = new History();

  constructor(
    settings: Settings,
    private readonly guard: Guard,
  ) {
    this.#tabs = new Tabs(settings, guard);
    this.#live = new LivePages(this.#tabs, settings);
  }

  look(visit: Plan): Promise<Outcome> {
    return withReference(
      visit,
      (given) => this.#lookOnce(given),
      (url) => this.guard.gate(url),
    );
  }

  async #lookOnce(visit: Plan): Promise<Outcome> {
    const { call, request } = visit;
    if (request.live) return this.#live.look({ ...visit, history: this.#history });
    const open = new OpenTab(await call.phase('open', () => this.#tabs.open(call, visit)));
    try {
      return await lookAt(open, { ...visit, history: this.#history });
    } finally {
      await call.phase('close', () => open.close());
    }
  }

  close(): Promise<void> {
    this.#live.close();
    return this.#tabs.close();
  }
}
