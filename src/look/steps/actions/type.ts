import type { LocalFrame } from '../../../browser/tab/frames.js';
import type { Tab } from '../../../browser/tab/tab.js';
import { findTarget, firstVisible } from '../../../browser/targets/targets.js';
import { ifGone } from '../../../util/swallow.js';
import { type Action, StepFailure } from '../action.js';
import { stepsPage } from '../in-page.js';
import { whyLost } from '../typed.js';
import { usable } from '../usable.js';

/** Longer text goes in as one input event, since each key costs a round trip. */
const MAX_KEYED = 200;

async function readBack(tab: Tab, { world }: LocalFrame, target: string) {
  const again = await firstVisible(await findTarget(tab, target));
  return stepsPage(world).readTyping(again?.frame.world === world ? again.ref : null);
}

export const type: Action<'type'> = {
  name: 'type',
  needs: { target: true, value: true },
  valueHelp: 'text',
  async run(tab, call, step) {
    const { value } = step;
    const { frame, ref } = await usable(tab, call, step);
    const field = await stepsPage(frame.world).prepareField(ref, value);
    if (field === 'not-editable') throw new StepFailure('It is not a field that can be typed in.');
    if (field === 'rejected')
      throw new StepFailure('The field rejected the value. Use its wire format, such as 2030-01-31 for a date.');
    if (field === 'password') tab.keepSecrets([value], 'caller');
    if (field === 'set') return;
    await stepsPage(frame.world).watchTyping(ref);
    const { keyboard } = await tab.host.page();
    if (!value) await keyboard.press('Backspace');
    // Typing a tab or a line break would leave or submit the field.
    else if (value.length > MAX_KEYED || /[\t\n]/.test(value)) await keyboard.sendCharacter(value);
    else await keyboard.type(value);

    // A page that has moved on, as after the last digit of a code, has taken the text.
    const typed = await readBack(tab, frame, step.target).catch(ifGone);
    const failure = typed && whyLost(value, typed);
    if (failure) throw new StepFailure(failure);
  },
};
