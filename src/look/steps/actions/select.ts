import { type Action, StepFailure } from '../action.js';
import { stepsPage } from '../in-page.js';
import { usable } from '../usable.js';
import { clickAt } from './click.js';

export const select: Action<'select'> = {
  name: 'select',
  needs: { target: true, value: true },
  valueHelp: 'label or value',
  async run(tab, call, step) {
    const { value } = step;
    const { frame, ref, point } = await usable(tab, call, step);
    const { ok, options } = await stepsPage(frame.world).choose(ref, value);
    if (ok) return;
    if (options) throw new StepFailure(`No option has that label or value. Options: ${options.join(' | ')}`);
    // A custom drop-down is opened and its option clicked, as a person would.
    await clickAt(tab, point);
    const option = await usable(tab, call, { ...step, target: `text=${value}`, notes: {} }).catch((cause: unknown) => {
      throw new StepFailure('It is not a <select>, and clicking it showed no such option.', { cause });
    });
    await clickAt(tab, option.point);
  },
};
