import type { Tab } from '../../../browser/tab/tab.js';
import type { Point } from '../../../util/geometry.js';
import type { Action } from '../action.js';
import { usable } from '../usable.js';

export async function clickAt(tab: Tab, { x, y }: Point): Promise<void> {
  await (await tab.host.page()).mouse.click(x, y);
}

export const click: Action<'click'> = {
  name: 'click',
  needs: { target: true },
  run: async (tab, call, step) => clickAt(tab, (await usable(tab, call, step)).point),
};
