import { Subscriptions } from '../../browser/tab/subscriptions.js';
import type { Tab } from '../../browser/tab/tab.js';
import type { Tabs, TabSetup } from '../../browser/tab/tabs.js';
import { crashed } from '../../browser/tab/watchdog.js';
import type { Observation } from '../../gather/observation.js';
import type { Call } from '../../util/call.js';
import { LensError } from '../../util/errors.js';
import { TIME } from '../../util/limits.js';
import { ifRefused } from '../../util/swallow.js';
import { plural } from '../../util/text.js';
import { OpenTab } from '../open-tab.js';
import { lookAt, type Outcome, type StandingPage } from '../pipeline.js';
import { StepFailure } from '../steps/action.js';
import { navigating } from '../steps/history.js';
import type { Visit } from '../visit.js';
import { finishBuild, noticingMs } from './await-hot.js';
import { awaitServer } from './await-server.js';
import { type Edit, latestOf } from './edits.js';
import { Freshness } from './freshness.js';
import { liveHistory, type Since } from './live-history.js';
import { Shortcuts } from './shortcuts.js';

/** A look is taken again when an update comes while it is read, but a server that never stops must not hold it up. */
const READINGS = 3;
const RESTART_POLL_MS = 200;

/** A page that stays open between calls, and that is brought up to the project's files before each. */
export class LivePage implements StandingPage {
  readonly #open: OpenTab;
  readonly #subscriptions = new Subscriptions();
  readonly #freshness: Freshness;
  readonly #shortcuts = new Shortcuts();
  #setup?: Visit & TabSetup;
  /** The count of navigations when this call began to load its URL, if it did. */
  #loadsFrom?: number;
  /** The URLs that mean this page: the one last asked for, and the one last reported. */
  #urls: string[] = [];
  #observation?: Observation;
  #since: Since = 'loaded';
  /** The count of navigations when the page was last read. */
  #navigations = 0;
  /** From a look until the next one's steps, an error that new code follows may have been cured by it. */
  #dropsErrors = false;
  #dropped = 0;
  /** The document that should have been reloaded and could not be, by the count of navigations. */
  #stale?: { tab: Tab; navigations: number };
  #wantedToLeave = false;
  /** Steps or mocks have shaped it since a URL was last loaded. */
  #hasBeenUsed = false;
  /** This call has loaded the page or acted on it. */
  #hasSent = false;
  /** Those that this call found. */
  #edits: Edit[] = [];
  #caughtUpAt = 0;
  /** Of the DOM that the last reply held. */
  #reading?: number;
  #reminders: readonly string[] = [];
  /** Notices of lost state, or of a page that may be stale, that no reply has carried yet. */
  #untold: string[] = [];

  constructor(
    readonly first: Tab,
    private readonly tabs: Tabs,
  ) {
    this.#open = new OpenTab(first);
    this.#freshness = new Freshness(first, this.#subscriptions, () => this.#newCode('updated', performance.now()));
    this.#subscriptions.on(first.cdp, 'Page.frameNavigated', ({ frame }) => {
      if (!frame.parentId) this.#newCode('loaded', first.recorder.network.document?.start ?? 0);
    });
  }

  get tab(): Tab {
    return this.#open.tab;
  }

  async look(visit: Visit & TabSetup): Promise<Outcome> {
    const { call, request } = visit;
    for (const notice of this.#untold) call.aside(notice);
    call.remember(this.#reminders);
    this.#setup = visit;
    const history = liveHistory(visit, () => {
      this.#hasBeenUsed ||= request.steps.length > 0 || request.mocks.length > 0;
      return { since: this.#since, hasBeenUsed: this.#hasBeenUsed };
    });
    // After scrolling, an abridged DOM would hold other parts.
    const suffices = request.maxDomChars === undefined && !request.steps.some(({ action }) => action === 'scroll');
    const lastDom = { reading: this.#reading, suffices };
    const outcome = await lookAt(this.#open, { ...visit, request: { ...request, lastDom }, history }, this);
    this.#reading = outcome.look.observation.dom?.reading ?? this.#reading;
    this.#reminders = call.reminders;
    this.#told(outcome.look.observation, outcome.look.findings.length > 0);
    return outcome;
  }

  noticeLoss(call: Call, what: string): void {
    const notice = `${what}, so its state (dialogs, input, what steps had done) is lost.`;
    this.#untold = [...new Set([...this.#untold, notice])];
    call.aside(notice);
  }

  /** An error has no notices, and lost state may well be its cause. */
  explain(error: unknown): unknown {
    if (!(error instanceof LensError)) return error;
    if (error.code === 'UNKNOWN' && this.first.main.dead) return crashed();
    if (!this.#untold.length) return error;
    return new LensError(error.code, [error.message, ...this.#untold].join(' '), error.nextStep, error.data);
  }

  async refresh(visit: Visit): Promise<boolean> {
    const { call, request } = visit;
    const { main } = this.first;
    const isHere = this.#isAt(request.url);
    const showsPage = !main.unreachable && !main.url.startsWith('about:');
    if (isHere && !showsPage && this.#urls.length)
      this.noticeLoss(call, 'The live page had failed to load, so it was loaded anew');
    if (isHere && showsPage) return this.#update(visit).then(() => true);

    this.#shortcuts.forget();
    this.#urls = [];
    this.#hasBeenUsed = false;
    this.first.interceptor?.skip([]);
    await this.#prepare(new URL(request.url).origin);
    this.#hasSent = true;
    this.#loadsFrom = main.navigations;
    return false;
  }

  async loaded(visit: Visit): Promise<void> {
    const { main } = this.first;
    this.#dropped = 0;
    this.#dropsErrors = false;
    this.#urls = [visit.request.url];
    this.#caughtUpAt = Date.now();
    // A URL that differs only by its fragment loads nothing.
    if (main.navigations === this.#loadsFrom && !visit.call.signal.aborted) return this.#update(visit);
    this.#wantedToLeave = false;
    this.#navigations = main.navigations;
    this.#freshness.forgetEdits();
  }

  readLatest(visit: Visit): Promise<Observation> {
    return this.#readLatest(visit).finally(() => (this.#navigations = this.first.main.navigations));
  }

  #isAt(url: string): boolean {
    return [...this.#urls, this.first.main.url, this.tab.main.url].includes(url);
  }

  async #update(visit: Visit): Promise<void> {
    const { call, request } = visit;
    const { main } = this.first;
    this.#urls = [request.url];
    await this.#prepare();
    const earlier = call.notices.length;
    const reloaded = await call.phase('catch up', () => this.#catchUp(call));
    this.#untold = [...new Set([...this.#untold, ...call.notices.slice(earlier)])];
    await this.#shortcuts.prepare(this.tab, visit);
    await this.#open.stay(call, request);
    if (!reloaded && main.navigations > this.#navigations)
      this.noticeLoss(call, 'The page has reloaded or navigated since the last look, as a dev server may have it do');
    if (this.#dropped)
      call.aside(`Left out: ${plural(this.#dropped, 'error')} from before the page last got new code.`);
    this.#dropsErrors = false;
    this.#navigations = main.navigations;
  }

  async #readLatest(visit: Visit): Promise<Observation> {
    const { call, request } = visit;
    const { hot } = this.#freshness;

    if (request.steps.length) this.#caughtUpAt = Date.now();
    this.#hasSent ||= request.steps.length > 0;
    let observation = await this.#shortcuts.read(this.tab, (atHand) => this.#open.read(visit, atHand));
    const isOvertaken = () => !call.signal.aborted && Math.max(hot.updatedAt, hot.buildingSince) > this.#caughtUpAt;
    for (let readings = 1; isOvertaken(); readings++) {
      if (readings === READINGS) {
        call.gap('The dev server kept sending updates, so this look may not show the latest. Call again.');
        break;
      }
      const { announcements } = observation;
      const { navigations } = this.first.main;
      this.#shortcuts.forget();
      this.#release();
      await finishBuild(this.#freshness, call);
      this.#caughtUpAt = Date.now();
      const hasReloaded =
        (this.#wantedToLeave || hot.isAdrift) && (await this.#reload(call, 'The page could not take a hot update'));
      await this.#open.stay(call, request);
      if (!hasReloaded && this.first.main.navigations > navigations)
        this.noticeLoss(call, 'The dev server reloaded the page');
      const again = await this.#open.read({ ...visit, request: { ...request, delay: request.delay && 0 } });
      observation = Object.freeze({ ...again, announcements: [...announcements, ...again.announcements] });
    }
    if (this.#hasSent) this.#freshness.passOverAppsWrites(visit.roots);
    this.#hasSent = false;
    await this.#noticeIfStale(call);
    this.#urls.push(observation.url);
    return (this.#observation = observation);
  }

  async #noticeIfStale(call: Call): Promise<void> {
    const { hot, scan, root } = this.#freshness;
    if (!hot.tool && !call.signal.aborted && (await root.holdsPage(scan).catch(ifRefused)) === false)
      call.gap(
        `Edits cannot be seen, since ${scan.complete ? "this page's files were not found under the project root" : 'the project has too many files to compare'}. Set --root to the app's folder, or use a reload step after each edit.`,
      );
    if (this.#stale?.tab === this.tab && this.#stale.navigations === this.tab.main.navigations)
      call.gap(
        'This look may be stale: the page is the answer to a POST, so it was not reloaded after an edit. Go through the form again.',
      );
  }

  /** The reply has been written, so what it holds is not reported again. */
  #told(observation: Observation, hasFindings: boolean): void {
    this.tab.recorder.forgetTold(this.#observation?.diagnostics ?? observation.diagnostics);
    this.#observation = undefined;
    this.#untold = [];
    this.#dropped = 0;
    this.#since = 'nothing';
    if (this.#setup) this.#shortcuts.keep(this.tab, this.#setup, observation, hasFindings);
  }

  /** Leaves the page to itself until the next call. */
  rest(): void {
    this.#release();
    this.#dropsErrors = true;
    for (const tab of new Set([this.first, this.tab])) tab.rest();
  }

  close(): Promise<void> {
    this.#shortcuts.forget();
    this.#subscriptions.dispose();
    return this.#open.close();
  }

  /** Lets the page navigate again, and notes whether it tried to while it was held for a look. */
  #release(): void {
    const { interceptor } = this.first;
    const document = this.#freshness.served.document?.exchange;
    this.#wantedToLeave ||= interceptor?.heldBack ?? false;
    for (const tab of [this.first, this.tab]) tab.interceptor?.releaseDocument();
    if (document?.method === 'POST') interceptor?.refuseRepost(document.url);
  }

  #newCode(since: Since, time: number): void {
    const { recorder } = this.first;
    if (this.#since !== 'loaded') this.#since = since;
    this.#shortcuts.forget();
    if (!this.#dropsErrors) return;
    const { error, uncaught } = recorder.console.totals;
    const failures = recorder.network.failureCount;
    // A request is not made again for a hot update, so its failure stands.
    if (since === 'loaded') recorder.forgetUntil(time);
    else recorder.console.forget();
    this.#dropped += error + uncaught + failures - recorder.network.failureCount;
  }

  async #prepare(origin?: string): Promise<void> {
    const setup = this.#setup;
    if (!setup) return;
    const { call, request } = setup;
    const tabs = [...new Set([this.first, this.tab])];
    for (const tab of tabs) tab.serve(call, request.delay);
    if (tabs.some(({ interceptor }) => interceptor?.blockedNavigation))
      call.aside('Between calls the page tried to go to an address off the allowlist, and was stopped.');
    this.#release();
    const reusing = Promise.all(tabs.map((tab) => this.tabs.reuse(tab, setup, origin)));
    this.#edits = this.#freshness.lookForEdits(setup.roots);
    if (this.#edits.length) this.#shortcuts.forget();
    await call.race(reusing);
  }

  /** Returns whether it reloaded the page. */
  async #catchUp(call: Call): Promise<boolean> {
    this.#caughtUpAt = Date.now();
    if (this.tab !== this.first) return this.#catchUpWindow(call);
    const needsReload = await this.#freshness.catchUp(call);
    this.#caughtUpAt = Date.now();
    this.#release();
    if (this.first.main.navigations > this.#navigations) this.#wantedToLeave = false;
    if (needsReload) return this.#reload(call, 'A file was saved, and no hot update came');
    return this.#wantedToLeave && this.#reload(call, 'The page tried to navigate or reload while it was last read');
  }

  /** A window that a step opened has the same dev server as its opener, or none. The opener's turn comes when it closes. */
  async #catchUpWindow(call: Call): Promise<boolean> {
    const [{ hot, served }, edits] = [this.#freshness, this.#edits];
    if (hot.tool) await call.sleep(call.allow(latestOf(edits) + noticingMs(hot.tool) - Date.now()));
    return !hot.tool && (await awaitServer(served, call, edits)) && this.#reload(call, 'A file was saved');
  }

  async #reload(call: Call, cause: string): Promise<boolean> {
    const { tab } = this;
    this.#wantedToLeave = false;
    if (tab.main.posted) {
      this.#stale = { tab, navigations: tab.main.navigations };
      return false;
    }
    this.#hasSent = true;
    tab.interceptor?.skip([]);
    this.noticeLoss(call, `${cause}. It was reloaded`);
    // A request that met no server was not made, so it is tried again while the server restarts.
    for (const deadline = Date.now() + call.allow(TIME.stalledCode); ; await call.sleep(RESTART_POLL_MS)) {
      const failure = await navigating(tab, call, () => tab.cdp.send('Page.reload')).catch((error: unknown) => {
        if (error instanceof StepFailure) return error;
        throw error;
      });
      if (tab.recorder.network.document?.failure?.includes('CONNECTION_REFUSED') && Date.now() < deadline) continue;
      if (failure) call.gap('The reload brought no page. Check the server, and call again.');
      return true;
    }
  }
}
