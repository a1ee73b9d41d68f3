import { Subscriptions } from '../browser/tab/subscriptions.js';
import type { Tab } from '../browser/tab/tab.js';
import type { Tabs, TabSetup } from '../browser/tab/tabs.js';
import { crashed } from '../browser/tab/watchdog.js';
import type { Visit } from '../look/judge.js';
import type { Observation } from '../look/observation.js';
import { OpenTab } from '../look/open-tab.js';
import { type LookRequest, stateOf } from '../look/request.js';
import { StepFailure } from '../steps/action.js';
import { navigating } from '../steps/history.js';
import type { Call } from '../util/call.js';
import { LensError } from '../util/errors.js';
import { ifRefused } from '../util/swallow.js';
import { plural } from '../util/text.js';
import { finishBuild, noticingMs } from './await-hot.js';
import { Freshness } from './freshness.js';
import { type Since, standingProblems } from './live-history.js';
import { Shortcuts } from './shortcuts.js';
import { TIME } from '../util/limits.js';
import { awaitServer } from './await-server.js';
import { latestOf, type Edit } from './edits.js';

/** A look is taken again when an update comes while it is read, but a server that never stops must not hold it up. */
const READINGS = 3;
const RESTART_POLL_MS = 200;

/** A page that stays open between calls, and that is brought up to the project's files before each. */
export class LiveTab extends OpenTab {
  readonly #subscriptions = new Subscriptions();
  readonly #freshness: Freshness;
  readonly #shortcuts = new Shortcuts();
  #setup?: TabSetup;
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
  /** This call has loaded the page or acted on it. */
  #hasSent = false;
  /** Those that this call found. */
  #edits: Edit[] = [];
  #caughtUpAt = 0;
  /** Notices of lost state, or of a page that may be stale, that no reply has carried yet. */
  #untold: string[] = [];

  constructor(
    readonly first: Tab,
    private readonly tabs: Tabs,
  ) {
    super(first);
    this.#freshness = new Freshness(first, this.#subscriptions, () => this.#newCode('updated', performance.now()));
    this.#subscriptions.on(first.cdp, 'Page.frameNavigated', ({ frame }) => {
      if (!frame.parentId) this.#newCode('loaded', first.recorder.network.document?.start ?? 0);
    });
  }

  /** Starts a call, and says whether its URL means this page or another. */
  begin(visit: Visit & TabSetup): 'goto' | 'stay' {
    const { call, request } = visit;
    const pages = [this.first.main, this.tab.main];
    const isHere = [...this.#urls, ...pages.map(({ url }) => url)].includes(request.url);
    const showsPage = !this.first.main.unreachable && !this.first.main.url.startsWith('about:');
    for (const notice of this.#untold) call.aside(notice);
    if (isHere && !showsPage && this.#urls.length)
      this.noticeLoss(call, 'The live page had failed to load, so it was loaded anew');
    if (isHere && this.#setup?.request.mocks.length && !request.mocks.length)
      call.aside("The last call's mocks no longer answer. Give them with each call that needs them.");
    this.#setup = visit;
    return isHere && showsPage ? 'stay' : 'goto';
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

  override async goto(call: Call, request: LookRequest): Promise<void> {
    const { main, interceptor } = this.first;
    const { navigations } = main;
    this.#shortcuts.forget();
    this.#urls = [];
    interceptor?.skip([]);
    await this.#prepare(call, request, new URL(request.url).origin);
    this.#hasSent = true;
    await super.goto(call, request);
    this.#dropped = 0;
    this.#dropsErrors = false;
    this.#urls = [request.url];
    this.#caughtUpAt = Date.now();
    // A URL that differs only by its fragment loads nothing.
    if (main.navigations === navigations && !call.signal.aborted) return this.stay(call, request);
    this.#wantedToLeave = false;
    this.#navigations = main.navigations;
    this.#freshness.forgetEdits();
  }

  override async stay(call: Call, request: LookRequest): Promise<void> {
    const { main } = this.first;
    this.#urls = [request.url];
    await this.#prepare(call, request);
    const earlier = call.notices.length;
    const reloaded = await call.phase('catch up', () => this.#catchUp(call));
    this.#untold = [...new Set([...this.#untold, ...call.notices.slice(earlier)])];
    await this.#shortcuts.prepare(this.tab, call, request);
    await super.stay(call, request);
    if (!reloaded && main.navigations > this.#navigations)
      this.noticeLoss(call, 'The page has reloaded or navigated since the last look, as a dev server may have it do');
    if (this.#dropped)
      call.aside(`Left out: ${plural(this.#dropped, 'error')} from before the page last got new code.`);
    this.#dropsErrors = false;
    this.#navigations = main.navigations;
  }

  override read(call: Call, request: LookRequest): Promise<Observation> {
    return this.#readLatest(call, request).finally(() => (this.#navigations = this.first.main.navigations));
  }

  async #readLatest(call: Call, request: LookRequest): Promise<Observation> {
    const { hot } = this.#freshness;

    if (request.steps.length) this.#caughtUpAt = Date.now();
    this.#hasSent ||= request.steps.length > 0;
    let observation = await this.#shortcuts.read(this.tab, (taken) => super.read(call, request, taken));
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
      await super.stay(call, request);
      if (!hasReloaded && this.first.main.navigations > navigations)
        this.noticeLoss(call, 'The dev server reloaded the page');
      const again = await super.read(call, { ...request, delay: request.delay && 0 });
      observation = Object.freeze({ ...again, announcements: [...announcements, ...again.announcements] });
    }
    const { scan, root } = this.#freshness;
    if (this.#hasSent) this.#freshness.passOverAppsWrites(this.#setup?.roots ?? []);
    this.#hasSent = false;
    if (!hot.tool && !call.signal.aborted && (await root.holdsPage(scan).catch(ifRefused)) === false)
      call.gap(
        `Edits cannot be seen, since ${scan.complete ? "this page's files were not found under the project root" : 'the project has too many files to compare'}. Set --root to the app's folder, or use a reload step after each edit.`,
      );
    if (this.#stale?.tab === this.tab && this.#stale.navigations === this.tab.main.navigations)
      call.gap(
        'This look may be stale: the page is the answer to a POST, so it was not reloaded after an edit. Go through the form again.',
      );
    this.#urls.push(observation.url);
    return (this.#observation = observation);
  }

  /** Live looks at one path are compared whatever their steps and mocks were. */
  historyIn({ call, request, history }: Visit): Visit['history'] {
    return {
      swap: (_, now) => {
        const { url = '', diagnostics } = this.#observation ?? {};
        const place = url.replace(/\?[^#]*/, '').replace(/#(?!!?\/).*/, '');
        const state = stateOf({ ...request, url: place, steps: [], mocks: [] });
        const before = history.swap(state, now);
        if (!before || !diagnostics) return before;
        const standing = standingProblems(before, this.#since, diagnostics).filter(([key]) => !now.problems.has(key));
        // They are neither fixed now, nor new when they next come.
        const others = new Map(before.problems);
        for (const [key] of standing) others.delete(key);
        history.swap(state, { ...now, problems: new Map([...standing, ...now.problems]) });
        if (standing.length)
          call.aside(
            `Diagnostics cover the time since the last look. Not repeated here, and not known to be fixed: ${plural(standing.length, 'earlier error, warning or failed request', 'earlier errors, warnings or failed requests')}.`,
          );
        const isGone = (key: string) => !now.problems.has(key) && !key.startsWith('overlay: ');
        if (request.include.includes('changes') && [...others.keys()].some(isGone))
          call.aside(
            'An error under fixed has not come again since the edit. If it took a step, repeat that to be sure.',
          );
        return { ...before, problems: others };
      },
    };
  }

  /** The reply has been written, so what it holds is not reported again. */
  told(): void {
    const observation = this.#observation;
    if (observation) this.tab.recorder.forgetTold(observation.diagnostics);
    this.#observation = undefined;
    this.#untold = [];
    this.#dropped = 0;
    this.#since = 'nothing';
    if (observation && this.#setup) this.#shortcuts.keep(this.tab, this.#setup.request, observation);
  }

  /** Leaves the page to itself until the next call. */
  rest(): void {
    this.#release();
    this.#dropsErrors = true;
    for (const tab of new Set([this.first, this.tab])) tab.rest();
  }

  override close(): Promise<void> {
    this.#shortcuts.forget();
    this.#subscriptions.dispose();
    return super.close();
  }

  /** Lets the page navigate again, and notes whether it tried to while it was held for a look. */
  #release(): void {
    const { interceptor } = this.first;
    const { document } = this.#freshness.served;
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

  async #prepare(call: Call, request: LookRequest, origin?: string): Promise<void> {
    const setup = { roots: [], ...this.#setup, request };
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
    const hasChanged = await this.#freshness.catchUp(call);
    this.#caughtUpAt = Date.now();
    this.#release();
    if (this.first.main.navigations > this.#navigations) this.#wantedToLeave = false;
    if (hasChanged) return this.#reload(call, 'A file was saved, and no hot update came');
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
