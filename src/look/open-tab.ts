import { readAcrossWindows } from '../browser/record/across-windows.js';
import { load } from '../browser/settle/load.js';
import { settle } from '../browser/settle/settle.js';
import { windowsOf } from '../browser/tab/context-watch.js';
import { emulate } from '../browser/tab/emulate.js';
import { refuseIfBlocked } from '../browser/tab/navigate.js';
import { learnSecrets } from '../browser/tab/secrets.js';
import type { Tab } from '../browser/tab/tab.js';
import { crashed } from '../browser/tab/watchdog.js';
import type { Windows } from '../browser/tab/windows.js';
import { findTarget, waitForVisible } from '../browser/targets/targets.js';
import { Announcements } from '../gather/announcements/announcements.js';
import type { AtHand, Contents, Observation } from '../gather/observation.js';
import { readDocument } from '../gather/read-document.js';
import { type OtherView, readView } from '../gather/views/view.js';
import type { Call } from '../util/call.js';
import { LensError } from '../util/errors.js';
import { TIME } from '../util/limits.js';
import { secretsInUrl } from '../util/secret-shapes.js';
import { toldElsewhere } from '../util/swallow.js';
import { within } from '../util/waiting.js';
import { horizonOf, type LookRequest } from './request.js';
import { runSteps, type StepOutcome } from './steps/run.js';
import { prepareToRead, type Visit } from './visit.js';

/** A page that navigates this often while it is read is kept where it is; at twice that, the last reading stands. */
const FOLLOWED_NAVIGATIONS = 2;
/** The protocol's error can come this many ms before the news of the navigation that caused it. */
const NEWS_MS = 100;
/** When the call ends, a reading that is under way gets this many ms to hand over what it has. */
const HANDOVER_MS = 100;

/**
 * A tab with a page in it, which can be sent somewhere, acted on and read, by one call after another. A call that
 * ends early, by a crash or its deadline, makes these return with what there is, since that may still be a reply.
 */
export class OpenTab {
  readonly #windows: Windows;
  readonly #announcements = new Announcements();
  #settled = false;
  /** The call in which a step failed. */
  #failedIn?: Call;
  #since = performance.now();

  constructor(first: Tab) {
    this.#windows = windowsOf(first);
    void this.#announcements.listenTo(first, first.host.isShared);
  }

  /** The current page: the latest window that a step opened, until it closes. */
  get tab(): Tab {
    return this.#windows.current;
  }

  /** Of every window, since one may repeat what was typed in another. */
  get secrets(): string[] {
    return this.#windows.all.flatMap(({ secrets }) => secrets);
  }

  goto(call: Call, request: LookRequest): Promise<void> {
    return this.#arrive(call, request, async () => {
      while (await this.#windows.closeCurrent());
      const settled = await load(this.tab, call, request.url, horizonOf(request));
      refuseIfBlocked(this.tab);
      return settled;
    });
  }

  /** In place of `goto`, waits for the page that is there. */
  stay(call: Call, request: LookRequest): Promise<void> {
    return this.#arrive(call, request, () => this.#windows.settle(call, horizonOf(request)));
  }

  /** `toured` is given what each `look` step sees. */
  async act(visit: Visit, toured: OtherView[]): Promise<StepOutcome[]> {
    const { call, request, roots } = visit;
    const { steps, selector, waitFor } = request;
    if (!steps.length) return [];
    // A malformed target must be refused before any step has had its effect.
    for (const target of [selector, waitFor])
      if (target) await this.#unlessEnded(call, () => findTarget(this.tab, target));
    if (call.signal.aborted) return [];
    const prepare = (tab: Tab) => {
      tab.recorder.network.keepsBodies = request.include.includes('network');
      return Promise.all([emulate(tab.cdp, request), this.#announcements.listenTo(tab, true)]);
    };
    const addView = async (given: string) => {
      const [{ tab }, name] = [this, given || `step view ${toured.length + 1}`];
      await prepareToRead(tab, visit, false);
      const view = await readView(
        { ...visit, tab },
        { name, viewport: await tab.host.viewport(), isPicturedIfSound: true },
      );
      toured.push({ ...view, url: tab.main.url === request.url ? undefined : tab.main.url });
    };
    const run = () => runSteps(this.#windows, call, steps, { roots, addView });
    const { results, settled = this.#settled } = await this.#windows.following({ call, prepare }, run);
    this.#settled = settled;
    if (results.some(({ ok }) => !ok)) this.#failedIn = call;
    return results;
  }

  async read(visit: Visit, atHand?: AtHand): Promise<Observation> {
    const { call, request } = visit;
    await this.#unlessEnded(call, () => this.#waitAsAsked(call, request));
    const waited = performance.now() - this.#since;
    const onlyDelay = request.waitFor || request.steps.length ? undefined : request.delay;
    const contents = await this.#unlessEnded(call, () => this.#readSteadily(visit, atHand), HANDOVER_MS);
    const { tab } = this;
    const { all } = this.#windows;
    tab.interceptor?.holdDocument();
    const worlds = contents?.frames?.map(({ world }) => world) ?? [];
    await Promise.all([learnSecrets(tab, worlds), this.#announcements.catchUp(worlds)]);
    tab.keepSecrets(
      all.flatMap((other) => (other === tab ? [] : other.secrets)),
      'page',
    );
    const diagnostics = await readAcrossWindows(all, call);
    this.#noticeWindows(call);
    this.#windows.forgetOthers();
    const { texts: announcements, stoppedForm } = this.#announcements.take();
    if (stoppedForm)
      call.aside(
        "The browser's own validation stopped a form from being submitted. announcements has the field and its message.",
      );
    return Object.freeze({
      ...(contents ?? { ...this.#address(request), title: '', asksForPassword: false, prompt: '', pictures: [] }),
      settled: this.#settled && !call.signal.aborted,
      waitedMs: Math.min(waited, onlyDelay ?? waited),
      diagnostics,
      announcements,
    });
  }

  async close(): Promise<void> {
    const { first } = this.#windows;
    await this.#announcements.dispose(first);
    await first.close();
  }

  #noticeWindows(call: Call): void {
    const { current, first, all } = this.#windows;
    if (current !== first)
      call.aside('This look is of a window that a step opened. From its first page, a back step closes it.');
    else if (all.some((tab) => tab !== first && /^(http|blob)/.test(tab.main.url)))
      call.aside('A window that a step opened has closed, so this look is of its opener.');
  }

  async #arrive(call: Call, request: LookRequest, work: () => Promise<boolean>): Promise<void> {
    for (const tab of this.#windows.all) {
      tab.serve(call, request.delay);
      tab.recorder.network.keepsBodies = request.include.includes('network');
    }
    this.tab.keepSecrets(secretsInUrl(request.url), 'caller');
    this.#since = performance.now();

    this.#settled = (await this.#unlessEnded(call, work)) ?? false;
  }

  async #unlessEnded<T>(call: Call, work: () => Promise<T>, handoverMs = 0): Promise<T | undefined> {
    const running = call.signal.aborted ? Promise.resolve(undefined) : work();
    try {
      return await call.race(running);
    } catch (error) {
      if (this.tab.main.dead) call.abort(crashed());
      if (!call.signal.aborted || call.cancelled) throw error;
      return within(handoverMs, running).catch(toldElsewhere);
    }
  }

  async #waitAsAsked(call: Call, request: LookRequest): Promise<void> {
    const { waitFor, delay } = request;
    const start = performance.now();
    if (waitFor && !(await waitForVisible(() => this.tab, call, waitFor, Math.min(TIME.waitFor, this.tab.timeoutMs)))) {
      const seconds = Math.round((performance.now() - start) / 1000);
      call.gap(`waitFor ${JSON.stringify(waitFor)} was not visible after ${seconds} s. This is the page without it.`);
      this.#settled = false;
    } else if (waitFor && this.#settled) this.#settled = await this.#windows.settle(call, horizonOf(request));
    if (!delay) return;
    const allowed = call.allow(delay);
    if (allowed < delay) call.gap(`delay was cut to ${Math.round(allowed)} ms, to answer in time.`);
    await call.sleep(allowed);
  }

  /** Where the page is, by the browser's word. Our own blank page stands for the last one that was asked for. */
  #address({ url }: LookRequest): Pick<Contents, 'url' | 'status'> {
    const { main, recorder } = this.tab;
    const { document } = recorder.network;
    const isBlank = main.url.startsWith('about:');
    const isOurs = !this.tab.host.isShared && (this.tab === this.#windows.first || document !== undefined);
    if (isBlank && !isOurs) return { url: main.url, status: 0 };
    return { url: isBlank ? (document?.url ?? url) : main.url, status: document?.status ?? 0 };
  }

  /** Follows a page that navigates while it is read; on the last tries, keeps it where it is. */
  async #readSteadily(visit: Visit, atHand?: AtHand): Promise<Contents> {
    const { call, request } = visit;
    for (let tries = 1; ; tries++) {
      const { tab } = this;
      const { main, interceptor } = tab;
      refuseIfBlocked(tab);
      const address = this.#address(request);
      if (main.unreachable && !tab.host.isShared) {
        call.aside('The server sent no page to show (see status and failedRequests), so the picture is blank.');
        await tab.cdp.send('Page.navigate', { url: 'about:blank' });
        await settle(tab, call, 0);
      }
      const { signal, navigations } = main;
      const isLast = tries === 2 * FOLLOWED_NAVIGATIONS;
      try {
        await prepareToRead(tab, visit);
        // What went wrong before is the news, and its evidence must not be lost to an error about `selector`.
        const isOffCourse = call.gaps.some(({ only }) => !only);
        const focusIsOptional = this.#failedIn === call || isOffCourse;
        const contents = await readDocument({ ...visit, tab }, focusIsOptional, tries === 1 ? atHand : undefined);
        const own = contents.url.startsWith('http') ? { status: address.status || contents.status } : address;
        if ((!signal.aborted && tab === this.tab) || isLast) return { ...contents, ...own };
      } catch (error) {
        if (!(error instanceof LensError)) await call.sleep(NEWS_MS);
        if (isLast || (!signal.aborted && !main.loading && tab === this.tab)) throw error;
      }
      if (main.navigations > navigations)
        call.aside('The page navigated or reloaded during the capture; this look is of the later one.');
      if (tries >= FOLLOWED_NAVIGATIONS) interceptor?.holdDocument();
      this.#settled = (await this.#windows.settle(call, horizonOf(request))) && tries < FOLLOWED_NAVIGATIONS;
    }
  }
}
