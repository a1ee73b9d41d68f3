import type { Subscriptions } from '../../browser/tab/subscriptions.js';
import type { Tab } from '../../browser/tab/tab.js';
import { scan, type Scan } from '../../project/scan.js';
import type { Call } from '../../util/call.js';
import { LOAD } from '../../util/limits.js';
import { awaitHot, awaitReconnection } from './await-hot.js';
import { awaitServer } from './await-server.js';
import { type Edit, editsBetween, SavedContents } from './edits.js';
import { Hot } from './hot.js';
import { RootCheck } from './root-check.js';
import { Served } from './served.js';

/** Brings an open page up to the project's files, or says why it cannot vouch for that. */
export class Freshness {
  readonly hot: Hot;
  readonly served: Served;

  readonly root: RootCheck;
  #scan?: Scan;
  /** Those that no look has dealt with yet. */
  #edits: Edit[] = [];
  readonly #contents = new SavedContents();

  constructor(
    readonly tab: Tab,
    subscriptions: Subscriptions,
    onNewCode: () => void,
  ) {
    this.hot = new Hot(tab, subscriptions, onNewCode);
    this.served = new Served(tab, subscriptions);

    this.root = new RootCheck(tab, this.served);
  }

  get scan(): Scan {
    return this.#scan ?? scan([]);
  }

  /** Notes what was saved since the last time, and gives it. */
  lookForEdits(roots: readonly string[], counts: (edit: Edit) => boolean = () => true): Edit[] {
    const [before, now] = [this.#scan, scan(roots)];
    this.#scan = now;
    const saved = before ? editsBetween(before, now).slice(-LOAD.liveResources).filter(counts) : [];
    // A dev server answers every save, whatever it changed.
    const fresh = this.hot.tool ? saved : saved.filter((edit) => this.#contents.hasChanged(edit));
    this.#edits = [...this.#edits, ...fresh].slice(-LOAD.liveResources);
    return fresh;
  }

  /** Data and pictures that were written during a load or a step are the app's doing, as its database is. */
  passOverAppsWrites(roots: readonly string[]): void {
    this.lookForEdits(roots, ({ kind }) => kind !== 'content' && kind !== 'media');
  }

  /** A page that is loaded anew has every edit so far. */
  forgetEdits(): void {
    this.#edits = [];
  }

  /** Waits for the hot updates that are due. Returns whether the page must be reloaded instead. */
  async catchUp(call: Call): Promise<boolean> {
    const edits = this.#edits;
    const { tool } = this.hot;
    const byHot = tool && (await awaitHot(this, call, tool, edits));
    if (byHot === undefined) await awaitReconnection(this.hot, call);
    const hasChanged = byHot ?? (await awaitServer(this.served, call, edits));
    this.#edits = [];
    return hasChanged;
  }
}
