import { type Action, StepFailure } from '../action.js';
import { stepsPage } from '../in-page.js';
import { scrollTo, usable } from '../usable.js';

/** As Page Down does, keep a strip of the last screen in view. */
const SCREEN_SHARE = 0.9;
/** More px than any page has. */
const TO_THE_END = 1e6;

export const scroll: Action<'scroll'> = {
  name: 'scroll',
  needs: {},
  takesBoth: true,
  valueHelp: 'px or bottom',
  async run(tab, call, step) {
    const { target, value } = step;
    if (target && !value) return scrollTo(tab, call, step);
    const screen = (await tab.host.viewport()).height * SCREEN_SHARE;
    const named: Record<string, number> = { top: -TO_THE_END, bottom: TO_THE_END, up: -screen, down: screen };
    const deltaY = Number(named[value.trim().toLowerCase() || 'down'] ?? value.replace(/px$/, ''));
    if (!Number.isFinite(deltaY)) throw new StepFailure('Give a number of px, or top, bottom, up or down.');
    const point = target
      ? (await usable(tab, call, step, { mayBeDisabled: true })).point
      : await stepsPage(tab.world()).scrollCentre();
    const { mouse } = await tab.host.page();
    await mouse.move(point.x, point.y);
    await mouse.wheel({ deltaY });
    await stepsPage(tab.world()).scrollingStopped();
  },
};
