import { validateLocalUrl } from '../guard/allowlist.js';
import type { Guard } from '../guard/guard.js';
import type { Har } from '../inputs/har.js';
import type { StorageState } from '../inputs/storage-state.js';
import type { Call } from '../model/call.js';
import { TIME } from '../model/limits.js';
import type { LookRequest } from '../model/request.js';
import type { Settings } from '../model/settings.js';
import { ignore, within } from '../model/waiting.js';
import { StandIns } from '../stand-ins/stand-ins.js';
import { capture, type Output, salvage } from './capture.js';
import type { Tracked } from './collectors/network.js';
import { Interceptor } from './intercept.js';
import type { Running } from './launch.js';
import { blockedRedirect, navigate } from './navigate.js';
import { closeContext, openTab } from './open-tab.js';
import { BrowserOwner, type Fresh } from './owner.js';
import { Recorder } from './recorder.js';
import type { Scene } from './scene.js';
import { type Session, Sessions } from './sessions.js';
import { horizonOf, recover, settle, settleOrRecover } from './settle.js';
import { runSteps } from './steps.js';
import { localPart, restoreState, saveState } from './storage.js';
import { watchStrays } from './strays.js';
import { Subscriptions } from './subscriptions.js';
import { endPreloading } from './warm-up.js';
import { crashed, Watchdog } from './watchdog.js';

export interface Visit {
  request: LookRequest;
  call: Call;
  output: Output;
  roots: string[];
  har?: Har;
  storageState?: StorageState;
}

/** Loads the page. A stalled script or stylesheet stops the parser, so the page is tried once more without it. */
async function load(scene: Scene, record: () => void): Promise<boolean> {
  const { call, request, interceptor, tab } = scene;
  await navigate(scene, request.url);
  const unsettled = await settle(scene, horizonOf(scene));
  const blockers = tab.loading
    ? (unsettled?.requests.filter(({ type }) => type === 'Script' || type === 'Stylesheet') ?? [])
    : [];
  if (!blockers.length || !interceptor) return recover(scene, unsettled);

  call.notice(
    'A script or stylesheet stalled, so the page was loaded again without it; see failedRequests. If the server was still compiling, call again.',
  );
  for (const { url } of blockers) interceptor.skipped.add(url);
  await tab.cdp.send('Page.navigate', { url: 'about:blank' });
  record();
  await navigate(scene, request.url);
  await settleOrRecover(scene);
  return false;
}

/** Visits pages in a browser of its own. */
export class Engine {
  readonly #owner: BrowserOwner;
  readonly #sessions = new Sessions();

  constructor(
    private readonly settings: Settings,
    private readonly guard: Guard,
  ) {
    this.#owner = new BrowserOwner(settings, guard);
  }

  visit(visit: Visit): Promise<void> {
    const { request, call } = visit;
    const run = (session?: Session) => this.#owner.use(call, (running) => this.#inTab(visit, running, session));
    return request.session === undefined ? run() : this.#sessions.use(request.session, call, run);
  }

  close(): Promise<void> {
    return this.#owner.close();
  }

  async #inTab(visit: Visit, running: Running, session: Session | undefined): Promise<void> {
    const live = session?.context?.browser() === running.browser ? session.context : undefined;
    const opening = live
      ? openTab(running, live, this.settings).then((tab) => ({ context: live, tab }))
      : this.#owner.fresh(running);
    let loaded: Tracked[] = [];
    const close = async ({ context, tab }: Fresh) => {
      if (session?.context !== context) return closeContext(context);
      await within(TIME.close, running.cdp.send('Target.closeTarget', { targetId: tab.frameId })).catch(ignore);
    };
    try {
      const fresh = await visit.call.race(opening);
      loaded = await this.#look(visit, running, fresh, session, !live);
    } catch (error) {
      throw running.browser.connected || visit.call.cancelled ? error : crashed();
    } finally {
      const libraries = running.libraries.learn(loaded, new URL(visit.request.url).origin);
      // The reply does not wait for a context to close, but a session's next call must not meet this tab.
      const closing = libraries.then(() => opening).then(close, ignore);
      if (session) await within(TIME.close, closing);
      this.#owner.prepare(running, libraries);
    }
  }

  /** Returns what the page loaded. */
  async #look(
    visit: Visit,
    running: Running,
    { tab, context, preloaded }: Fresh,
    session: Session | undefined,
    contextIsNew: boolean,
  ): Promise<Tracked[]> {
    const { request, call, output, roots, storageState } = visit;
    const { guard, settings } = this;
    const subscriptions = new Subscriptions();
    const standIns = new StandIns(request.mocks, visit.har, roots);
    // `network` must show the server's own sizes and times.
    const libraries = request.include.includes('network') ? undefined : running.libraries;
    const { origin } = new URL(request.url);
    const cacheIsOn = libraries !== undefined && preloaded === origin;
    const interceptor = new Interceptor(
      tab,
      { guard, standIns, origin, headers: settings.headers, libraries, cacheIsOn },
      subscriptions,
    );
    const newRecorder = () =>
      new Recorder(
        tab,
        (url) => guard.allows(url),
        (child) => interceptor.adopt(child),
      );
    const watchdog = new Watchdog(tab, call, () => scene.recorder, subscriptions, request.delay);
    const scene: Scene = {
      call,
      request,
      tab,
      recorder: newRecorder(),
      watchdog,
      interceptor,
      roots,
      timeoutMs: settings.timeoutMs,
    };
    const record = () => {
      scene.recorder.dispose();
      scene.recorder = newRecorder();
    };

    watchStrays(scene, running, context, subscriptions);

    const work = async () => {
      const isLocal = (url: string) => validateLocalUrl(url).ok;
      const seed = storageState && session?.seed !== storageState ? localPart(scene, storageState, isLocal) : undefined;
      await Promise.all([
        preloaded && endPreloading(tab, cacheIsOn),
        tab.host.resize(request.viewport),
        tab.cdp.send('Emulation.setEmulatedMedia', {
          features: [{ name: 'prefers-color-scheme', value: request.colorScheme }],
        }),
      ]);
      if (session || seed) {
        await restoreState(scene, session, contextIsNew, seed);
        // Only now is the context the session's: one that is half restored must not replace what was saved.
        if (session) Object.assign(session, { context, seed: storageState });
        record();
      }
      const startedAt = performance.now();
      output.evidence.settled = await load(scene, record);
      if (interceptor.blockedNavigation) throw blockedRedirect(interceptor.blockedNavigation);
      await runSteps(scene, guard, output.evidence);
      await capture(scene, output, startedAt);
    };
    try {
      await call.race(work());
    } catch (error) {
      if (tab.crashed || !running.browser.connected) call.abort(crashed());
      await salvage(scene, output.evidence, error);
    } finally {
      for (const notice of standIns.notices()) call.notice(notice);
      if (session?.context === context) await within(TIME.close / 2, saveState(scene, running, session)).catch(ignore);
      scene.recorder.dispose();
      subscriptions.dispose();
    }
    return scene.recorder.network.exchanges;
  }
}
