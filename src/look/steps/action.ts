import type { Tab } from '../../browser/tab/tab.js';
import type { Windows } from '../../browser/tab/windows.js';
import type { Call } from '../../util/call.js';

/** The step could not be done, for a reason that its message gives to the caller. */
export class StepFailure extends Error {}

/** A window opened or closed before the step found its target, so the step belongs to another page. */
export class PageSwitched extends Error {}

/** What a step has learnt so far, which holds even if it then fails. */
export interface StepNotes {
  /** How many elements its target matched. */
  matches?: number;
  /** What has focus after a key. */
  focus?: string;
  /** The value of an expression, as JSON. */
  result?: string;
}

/** What the caller gave besides the action's name, and what the step works with. One that was left out is empty. */
export interface StepInput {
  readonly target: string;
  readonly value: string;
  /** The project's folders. */
  readonly roots: readonly string[];
  readonly windows: Windows;
  readonly notes: StepNotes;
  /** Adds the page as it is now to the reply. */
  readonly addView: (name: string) => Promise<void>;
}

/** One thing that a step can do. */
export interface Action<Name extends string = string> {
  name: Name;
  /** `either` takes its one input under whichever name the caller chose. */
  needs: { target?: true; value?: true; either?: true };
  /** It makes use of a target and a value, where it needs fewer. */
  takesBoth?: true;
  /** What `value` holds, for the tool's description. */
  valueHelp?: string;
  /** Refuses a bad `value` before any step has had its effect. */
  check?(value: string, roots: readonly string[]): Promise<unknown>;
  run(tab: Tab, call: Call, step: StepInput): Promise<void>;
}
