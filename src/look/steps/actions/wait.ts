import { TIME } from '../../../util/limits.js';
import { type Action, StepFailure } from '../action.js';
import { visible } from '../usable.js';

export const wait: Action<'wait'> = {
  name: 'wait',
  needs: { either: true },
  valueHelp: 'ms',
  async run(tab, call, step) {
    const { target, value } = step;
    const given = target || value;
    const ms = /^(\d+)\s*(ms)?$/.exec(given.trim())?.[1];
    if (ms === undefined) return void (await visible(tab, call, { ...step, target: given }, TIME.waitFor));
    if (Number(ms) > call.allow(TIME.maxWait))
      throw new StepFailure(`A wait is at most ${TIME.maxWait} ms, and must fit the call's time.`);
    await call.sleep(Number(ms));
  },
};
