// Decides which timers are worth waiting for.
//
// Until its last tick, a countdown does just what a clock does. So a quick loop is waited for once, and is passed over
// only when it has outlasted a whole wait.
import { TIME } from '../../../util/limits.js';
import { frameText, isLibrary, parseStack } from '../../record/stack.js';
import { PROBE_URL } from '../probe-names.js';

const captureStackTrace = (
  Error as unknown as { captureStackTrace(holder: object, above: unknown): void }
).captureStackTrace.bind(Error);

/** A loop this slow ticks at most once in the wait, and is nearly always a clock or a poll. */
export const SLOW_LOOP_MS = TIME.horizon;
/** An old loop this quick may be what plays out a step's effect, and its next ticks cost little. */
const BRISK_LOOP_MS = 100;
/** A minifier gives names this short to many different functions. */
const MINIFIED_NAME_LENGTH = 2;

export interface Timer {
  /** A `round` is a timeout whose callback has been seen to schedule itself. */
  kind: 'timeout' | 'round' | 'interval';
  setAt: number;
  delay: number;
  /** It was already running when an earlier wait ended. */
  isOld?: boolean;
}

/** When the timer next fires, at `time` or later. Infinity if it never will. */
export function nextDue({ kind, setAt, delay }: Timer, time: number): number {
  const first = setAt + delay;
  if (first >= time) return first;
  if (kind !== 'interval') return Infinity;
  // Chrome keeps an interval in step with its start, however late a tick ran.
  return delay ? setAt + Math.ceil((time - setAt) / delay) * delay : time;
}

/** Whether a wait that lasts from `start` to `end` must stay for this timer. The page last changed `stillMs` ago. */
export function isAwaited(timer: Timer, start: number, end: number, stillMs = 0): boolean {
  if (timer.isOld && (timer.delay > BRISK_LOOP_MS || stillMs > 2 * timer.delay)) return false;
  const isSlowLoop = timer.kind !== 'timeout' && timer.delay >= SLOW_LOOP_MS;
  return !isSlowLoop && nextDue(timer, start) <= end;
}

/** Whether the last frame of `stack` is a plain function called `name`, and the name is long enough to go by. */
export function isOutermost(name: string, stack: string): boolean {
  return name.length > MINIFIED_NAME_LENGTH && /\n\s+at (\S+) \(.*$/.exec(stack)?.[1] === name;
}

/** Whether this function is among the callers. False where V8 cannot say, as for a bound function. */
export function isRunning(callback: { name: string }): boolean {
  // V8 keeps the frames below the function given: none if it is not running, and all if it is no plain function.
  const [whole = '', below = ''] = [undefined, callback].map((above) => {
    const holder: { stack?: unknown } = {};
    captureStackTrace(holder, above);
    return typeof holder.stack === 'string' ? holder.stack : '';
  });
  if (below === whole) return false;
  // Nor are there frames below an event handler, or an async function after its `await`: those go by name.
  return /\n\s+at /.test(below) || isOutermost(callback.name, whole);
}

/** The line of a library that is setting an interval. The app's own code may be edited, and is never known. */
export function librarySite(delay: number): string | undefined {
  const holder: { stack?: unknown } = {};
  captureStackTrace(holder, librarySite);
  const caller = parseStack(String(holder.stack)).find(({ url }) => url !== PROBE_URL);
  return caller && isLibrary(caller.url) ? `${frameText(caller)} ${delay}` : undefined;
}
