import type { Action } from '../action.js';
import { stepsPage } from '../in-page.js';
import { AIMED, positionIn } from '../position.js';
import { usable } from '../usable.js';

export const hover: Action<'hover'> = {
  name: 'hover',
  ...AIMED,
  async run(tab, call, step) {
    const { frame, ref, point } = await usable(tab, call, step, { mayBeDisabled: true, at: positionIn(step.value) });
    await stepsPage(frame.world).beforeHover(ref);
    await (await tab.host.page()).mouse.move(point.x, point.y);
  },
};
