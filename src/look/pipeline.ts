// The one path of every look, once it has a tab: load, act, read, judge, report.
import { allowForBlocked, blockedIn } from '../blocked/blocked.js';
import type { Tab } from '../browser/tab/tab.js';
import { addCss } from '../css/added-css.js';
import { pictureFile } from '../files/picture-file.js';
import { savePicture } from '../files/save-picture.js';
import { bytesOf, fitPictures } from '../picture/fit.js';
import type { Picture } from '../picture/picture.js';
import { maskError } from '../report/draft.js';
import { textBytes, writeReport } from '../report/reply.js';
import type { Reply } from '../report/shape.js';
import { checkSteps } from '../steps/run.js';
import type { Call, Gap } from '../util/call.js';
import { asLensError } from '../util/errors.js';
import { BUDGET } from '../util/limits.js';
import { judgeObservation, type Visit } from './judge.js';
import type { Look, Observation } from './observation.js';
import type { OpenTab } from './open-tab.js';
import { detourOf, type Detour } from './detour.js';
import { learnSecrets } from '../browser/tab/secrets.js';

/** For the notices and captions that fitting the pictures may add. */
const SLACK_BYTES = 2000;

/** A reply, with what our own adapters need beyond it. */
export interface Outcome extends Reply {
  pictures: readonly Picture[];
  /** Unmasked. */
  observation: Observation;
  detour?: Detour;
  gaps: readonly Gap[];
  ignored: number;
  blocked: ReturnType<typeof blockedIn>;
}

function noticeLogin(call: Call, { status, diagnostics }: Observation, detour?: Detour): void {
  const refused = status === 401 || diagnostics.failures.some((failure) => failure.status === 401);
  if (!refused && detour !== 'sign-in') return;
  call.aside(
    `${refused ? 'The server answered 401' : 'This may be a login page'}. To get past it, sign in with interact_localhost_ui under a session name and reuse that name, or start VibeLens with --storage-state FILE or --header.`,
  );
}

/** After a crash or the deadline, what was seen is still a reply. With nothing seen, it is the error. */
function explainEarlyEnd(call: Call, { dom, diagnostics: { messages, exceptions, failures } }: Observation): void {
  if (!call.signal.aborted) return;
  const cause = asLensError(call.signal.reason);
  if (call.cancelled || (!dom && !messages.length && !exceptions.length && !failures.length)) throw cause;
  call.gap(`${cause.message} This is what had been seen by then. ${cause.nextStep}`);
}

/** Scales the pictures to the room that the text leaves, and drops the last ones if that is not enough. */
async function writeReply(tab: Tab, { call, request, uncut }: Visit, look: Look): Promise<Outcome> {
  const write = (pictures: readonly Picture[]) =>
    writeReport(request, { ...look, pictures }, call.notices, call.elapsed, uncut);
  let { pictures } = look;
  if (!uncut && bytesOf(pictures) > BUDGET.replyBytes - BUDGET.textBytes) {
    const room = BUDGET.replyBytes - SLACK_BYTES - textBytes(write(pictures));
    pictures = (await call.optional('Scaling the pictures', () => fitPictures(tab, look.pictures, room))) ?? pictures;
  }
  for (; ; pictures = pictures.slice(0, -1)) {
    const report = write(pictures);
    if (uncut || !pictures.length || bytesOf(pictures) + textBytes(report) <= BUDGET.replyBytes) {
      const images = pictures.map(({ data }) => ({ data, mimeType: 'image/jpeg' as const }));
      const { observation, ignored } = look;
      return { report, images, pictures, observation, gaps: call.gaps, ignored, blocked: blockedIn(tab) };
    }
    call.aside('A picture was left out to keep the reply within its size limit.');
  }
}

/** `arrive` says whether to go to the request's URL, or to stay on the page that is there. Throws only LensError. */
export async function lookAt(open: OpenTab, arrive: 'goto' | 'stay', visit: Visit): Promise<Outcome> {
  const { call, request, roots } = visit;
  const removeCss = request.css ? await addCss(open.tab, call, request.css) : undefined;
  try {
    // A bad path must be refused before the page has had any effect.
    await checkSteps(request.steps, roots);
    if (request.saveTo !== undefined) await pictureFile(request.saveTo, roots);
    for (const rider of visit.riders ?? []) await rider.beforeLoad?.(open.tab);
    await call.phase('load', () => open[arrive](call, request));
    for (const rider of visit.riders ?? []) rider.beforeSteps?.(open.tab);
    const steps = await call.phase('act', () => open.act(call, request, roots));
    const observation = await call.phase('read', async () => {
      const read = await open.read(call, request);
      return allowForBlocked(open.tab, visit, read);
    });
    const { tab } = open;
    // A live page is wherever earlier calls have led it.
    const detour = arrive === 'goto' ? detourOf(request, observation) : undefined;
    noticeLogin(call, observation, detour);
    await savePicture(tab, visit, observation);
    const judged = await call.phase('judge', () => judgeObservation(tab, visit, observation));
    explainEarlyEnd(call, observation);
    for (const notice of tab.interceptor?.notices() ?? []) call.aside(notice);
    return { ...(await call.phase('report', () => writeReply(tab, visit, { ...judged, steps }))), detour };
  } catch (error) {
    // An error may quote the page before its secrets have been read.
    if (asLensError(error).data) await learnSecrets(open.tab, [open.tab.world()]);
    throw maskError(error, open.secrets);
  } finally {
    await removeCss?.(open.tab);
  }
}
