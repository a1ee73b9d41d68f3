import type { KeyInput } from 'puppeteer-core';
import { messageOf } from '../../../util/errors.js';
import { ifGone } from '../../../util/swallow.js';
import { type Action, StepFailure } from '../action.js';
import { stepsPage } from '../in-page.js';
import { editingCommand, readChord } from '../keys.js';
import { usable } from '../usable.js';

export const press: Action<'press'> = {
  name: 'press',
  needs: { either: true },
  takesBoth: true,
  valueHelp: 'key',
  async run(tab, call, step) {
    const { target, value } = step;
    if (target && value) {
      const { frame, ref } = await usable(tab, call, step);
      await stepsPage(frame.world).focusOn(ref);
    }
    const { keyboard } = await tab.host.page();
    const down: KeyInput[] = [];
    try {
      for (const key of readChord(value || target) as KeyInput[]) {
        const command = editingCommand([...down, key]);
        await keyboard.down(key, { commands: command ? [command] : [] });
        down.unshift(key);
      }
    } catch (error) {
      if (messageOf(error).startsWith('Unknown key'))
        throw new StepFailure('That is not a key. Use a name such as Enter, ArrowDown or Control+a.');
      throw error;
    } finally {
      for (const key of down) await keyboard.up(key).catch(ifGone);
    }
  },
};
