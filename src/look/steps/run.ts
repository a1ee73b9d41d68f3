import type { Windows } from '../../browser/tab/windows.js';
import type { StepResult } from '../../report/shape.js';
import type { Call } from '../../util/call.js';
import { LensError, messageOf } from '../../util/errors.js';
import { TIME } from '../../util/limits.js';
import { ifGone, ifRefused } from '../../util/swallow.js';
import { PageSwitched, StepFailure, type StepInput, type StepNotes } from './action.js';
import { type ActionName, actionOf } from './actions/index.js';
import { emptyClipboard, pastes } from './clipboard.js';
import { stepsPage } from './in-page.js';

export interface Step {
  action: ActionName;
  target?: string;
  value?: string;
}

/** A step's row in the reply, with its value still as JSON. */
export type StepOutcome = Omit<StepResult, 'result'> & { result?: string };

/** Throws for a step that could never run. */
export async function checkSteps(steps: readonly Step[], roots: readonly string[]): Promise<void> {
  for (const { action, value = '' } of steps) await actionOf(action).check?.(value, roots);
}

/** Returns whether the page settled afterwards. */
async function runStep(call: Call, action: ActionName, input: StepInput): Promise<boolean> {
  const { windows } = input;
  const tab = windows.current;
  if (tab.watchdog.stopped) throw new StepFailure("The page's scripts had to be stopped.");
  if (!call.allow(1)) throw new StepFailure('The call ran out of time. Go on in another, with the same session.');
  tab.interceptor?.releaseDocument();
  const settled = await tab.watchdog.acceptingDialogs(async () => {
    try {
      await actionOf(action).run(tab, call, input);
    } catch (error) {
      if (error instanceof PageSwitched) return undefined;
      // A window that closes on a click is gone before it can acknowledge the click.
      if (tab === windows.first || !tab.cdp.detached) throw error;
      ifGone(error);
    }
    return windows.settle(call, TIME.horizon);
  });
  if (settled === undefined) {
    await windows.settle(call, TIME.horizon);
    return runStep(call, action, input);
  }
  const blocked = tab.interceptor?.blockedNavigation ?? windows.current.interceptor?.blockedNavigation;
  if (blocked) throw new StepFailure(`It leads off the allowlist, to ${blocked}, and was stopped.`);
  return settled;
}

/** Runs the steps up to the first that fails. `settled` is of the last one that did not. */
export async function runSteps(
  windows: Windows,
  call: Call,
  steps: readonly Step[],
  setting: Pick<StepInput, 'roots' | 'addView'>,
): Promise<{ results: StepOutcome[]; settled?: boolean }> {
  const results: StepOutcome[] = [];
  let settled: boolean | undefined;
  for (const { action, target, value = '' } of steps) {
    const notes: StepNotes = {};
    const record = (error?: string) => {
      const { matches = 0, focus, result } = notes;
      results.push({
        action,
        target,
        ok: error === undefined,
        error,
        matches: matches > 1 ? matches : undefined,
        focus,
        result,
      });
    };
    // The second half of the progress is the sweep's.
    call.progress(results.length / steps.length / 2, `Step ${results.length + 1}: ${action}`);
    try {
      if (!results.length && steps.some(pastes)) await call.race(emptyClipboard(windows.current));
      settled = await call.race(runStep(call, action, { ...setting, target: target ?? '', value, windows, notes }));
      if (action === 'press')
        notes.focus = await call.race(stepsPage(windows.current.world()).focusedSelector()).catch(ifRefused);
      record();
    } catch (error) {
      record(error instanceof LensError ? `[${error.code}] ${error.message} ${error.nextStep}` : messageOf(error));
      call.aside(`Step ${results.length} of ${steps.length} failed, so the run stopped there; see steps.`);
      for (const { interceptor } of windows.all) interceptor?.releaseDocument();
      break;
    }
  }
  return { results, settled };
}
