import { awaitLull, pendingInPage } from '../../browser/settle/settle.js';
import type { Tab } from '../../browser/tab/tab.js';
import { whileStill } from '../../gather/picture/hold.js';
import type { Picture } from '../../gather/picture/picture.js';
import { shootViewport } from '../../gather/picture/screenshot.js';
import { toldElsewhere } from '../../util/swallow.js';
import { horizonOf } from '../request.js';
import { prepareToRead, type Visit } from '../visit.js';

/** A page that took this many ms longer to settle was waiting for something that the picture's own check did not see. */
const MAX_AGE_MS = 40;

/** Call once the page has settled. Gives the picture, which may be under way or fail, if it shows that page. */
export type EarlyPicture = () => Promise<{ picture: Promise<Picture | undefined> } | undefined>;

/**
 * Proving that a page has settled takes a frame or two, which its picture need not wait for. This starts both at once,
 * and gives the picture only if the proof holds.
 */
export async function shootEarly(tab: Tab, visit: Visit): Promise<EarlyPicture | undefined> {
  const { call, request } = visit;
  const { main } = tab;
  const { traffic } = tab.recorder.network;
  const horizon = horizonOf(request);
  await prepareToRead(tab, visit);
  if (!(await awaitLull(tab, horizon))) return undefined;

  const [{ lastProgress }, { signal }] = [traffic, main];
  const isQuiet = () =>
    traffic.lastProgress === lastProgress &&
    !(traffic.awaited.length || traffic.lingering || main.loading || signal.aborted);
  if (!isQuiet()) return undefined;
  const proving = pendingInPage(tab, horizon).then(
    (pending) => (pending ? undefined : performance.now()),
    toldElsewhere,
  );
  const picture = whileStill(tab, () => shootViewport(tab, call, request.viewport)).catch(toldElsewhere);
  return async () => {
    const provedAt = await proving;
    return provedAt && performance.now() - provedAt < MAX_AGE_MS && isQuiet() ? { picture } : undefined;
  };
}
