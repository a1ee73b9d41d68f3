import type { MouseClickOptions } from 'puppeteer-core';
import { Tab } from '../../../browser/tab/tab.js';
import type { Point } from '../../../util/geometry.js';
import type { Action } from '../action.js';
import { AIMED, positionIn } from '../position.js';
import { usable } from '../usable.js';

export async function clickAt(tab: Tab, { x, y }: Point, options?: MouseClickOptions): Promise<void> {
  await (await tab.host.page()).mouse.click(x, y, options);
}

const clicking = <const Name extends string>(name: Name, options?: MouseClickOptions): Action<Name> => ({
  name,
  ...AIMED,
  run: async (tab, call, step) =>
    clickAt(tab, (await usable(tab, call, step, { at: positionIn(step.value) })).point, options),
});

export const click = { ...clicking('click'), valueHelp: 'optional x,y in the target' };
export const doubleClick = clicking('double-click', { count: 2 });
export const rightClick = clicking('right-click', { button: 'right' });
