// The headless browser's clipboard is not the user's, but all its contexts share it. Pages may not read it, so only
// a paste could bring them what an earlier look copied.
import type { Tab } from '../../browser/tab/tab.js';
import { StepFailure } from './action.js';
import { stepsPage } from './in-page.js';
import { editingCommand, readChord } from './keys.js';
import type { Step } from './run.js';

export const pastes = ({ action, target, value }: Step): boolean =>
  action === 'press' &&
  readChord(value || target || '').some((_, at, keys) => editingCommand(keys.slice(0, at + 1))?.startsWith('paste'));

export async function emptyClipboard(tab: Tab): Promise<void> {
  // Copying needs a recent gesture.
  await tab.cdp.send('Runtime.evaluate', { expression: '0', userGesture: true });
  if (!(await stepsPage(tab.world()).copyNothing()))
    throw new StepFailure('The clipboard could not be emptied for the paste in these steps. Use type instead.');
}
