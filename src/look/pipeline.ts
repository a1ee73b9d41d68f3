// The one path of every look, once it has a tab: load, act, read, judge and gather, report.
import { learnSecrets } from '../browser/tab/secrets.js';
import { blockedIn } from '../gather/blocked/blocked.js';
import type { Observation } from '../gather/observation.js';
import type { Picture } from '../gather/picture/picture.js';
import type { OtherView } from '../gather/views/view.js';
import { standInsOf } from '../offline/stand-ins.js';
import { maskError } from '../report/draft.js';
import { Call, type Gap } from '../util/call.js';
import { asLensError } from '../util/errors.js';
import { type Detour, detourOf } from './detour.js';
import { judgeObservation, type Look } from './judge.js';
import { OpenTab } from './open-tab.js';
import { type Reply, writeReply } from './reply.js';
import { checkSteps } from './steps/run.js';
import { type Visit, withGatherers } from './visit.js';

/** A reply, with what our own adapters need beyond it. */
export interface Outcome extends Reply {
  /** Unmasked. */
  look: Look;
  pictures: readonly Picture[];
  detour?: Detour;
  gaps: readonly Gap[];
  blocked: ReturnType<typeof blockedIn>;
}

/** What a page that is open before the look does differently. */
export interface StandingPage {
  /** Brings the page up to date. Gives false if it is another page, so that the request's URL must be loaded. */
  refresh(visit: Visit): Promise<boolean>;
  /** The request's URL has been loaded in its place. */
  loaded?(visit: Visit): Promise<void>;
  /** Reads it until that has shown its latest state. */
  readLatest?(visit: Visit): Promise<Observation>;
}

function noticeLogin(call: Call, { status, diagnostics }: Observation, detour?: Detour): void {
  const refused = status === 401 || diagnostics.failures.some((failure) => failure.status === 401);
  if (!refused && detour !== 'sign-in') return;
  call.aside(
    `${refused ? 'The server answered 401' : 'This may be a login page'}. To get past it, sign in with interact_localhost_ui under a session name and reuse that name, or start VibeLens with --storage-state FILE or --header.`,
  );
}

/** After a crash or the deadline, what was seen is still a reply. With nothing seen, it is the error. */
function explainEarlyEnd(call: Call, { dom, layout, pictures, diagnostics }: Observation): void {
  if (!call.signal.aborted) return;
  const cause = asLensError(call.signal.reason);
  const seen = [
    dom ?? [],
    layout ?? [],
    pictures,
    diagnostics.messages,
    diagnostics.exceptions,
    diagnostics.failures,
  ].flat();
  if (call.cancelled || !seen.length) throw cause;
  call.gap(`${cause.message} This is what had been seen by then. ${cause.nextStep}`);
}

/** Throws only LensError. */
export async function lookAt(open: OpenTab, given: Visit, standing?: StandingPage): Promise<Outcome> {
  let visit = withGatherers(given);
  const { call, request, roots, gatherers = [] } = visit;
  // A step may open a window, which is then the page.
  const now = () => ({ ...visit, tab: open.tab });
  try {
    await checkSteps(request.steps, roots);
    for (const gatherer of gatherers) await gatherer.beforeLoad?.(now());

    const hasStayed = standing && (await call.phase('refresh', () => standing.refresh(visit)));
    if (!hasStayed) await call.phase('load', () => open.goto(call, request).then(() => standing?.loaded?.(visit)));

    for (const gatherer of gatherers) await gatherer.beforeSteps?.(now());
    const toured: OtherView[] = [];
    const steps = await call.phase('act', () => open.act(visit, toured));
    const isResized = steps.some(({ action, ok }) => ok && action === 'resize');
    visit = {
      ...visit,
      toured,
      request: isResized ? { ...request, viewport: await open.tab.host.viewport() } : request,
    };

    let observation = await call.phase('read', () => standing?.readLatest?.(visit) ?? open.read(visit));
    for (const gatherer of gatherers) observation = (await gatherer.amend?.(now(), observation)) ?? observation;
    const detour = hasStayed ? undefined : detourOf(request, observation);
    noticeLogin(call, observation, detour);

    const { tab } = open;
    const look = await call.phase('judge', () => judgeObservation(tab, visit, observation));
    explainEarlyEnd(call, observation);
    for (const notice of standInsOf(tab)?.notices(request.givesMocks) ?? []) call.aside(notice);

    const reply = await call.phase('report', () => writeReply(tab, visit, look, steps));
    return { ...reply, look, detour, gaps: call.gaps, blocked: blockedIn(tab) };
  } catch (error) {
    // An error may quote the page before its secrets have been read.
    if (asLensError(error).data) await learnSecrets(open.tab, [open.tab.world()]);
    throw maskError(error, open.secrets);
  } finally {
    for (const gatherer of gatherers) await gatherer.afterLook?.(now());
  }
}
