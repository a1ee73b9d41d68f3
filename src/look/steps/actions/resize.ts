import { zoomAsOnLoad } from '../../../browser/tab/emulate.js';
import { PRESETS, type Viewport } from '../../../browser/tab/viewport.js';
import { becomeDevice } from '../../../gather/other-sizes.js';
import { LensError } from '../../../util/errors.js';
import type { Action } from '../action.js';

const SIDE = { least: 200, most: 3840 };

function sizeNamed(given: string, now: Viewport = PRESETS.desktop): Viewport {
  const name = given.trim().toLowerCase();
  if (Object.hasOwn(PRESETS, name)) return PRESETS[name as keyof typeof PRESETS];
  const [width = 0, height = 0] = /^(\d+) ?[x×] ?(\d+)$/.exec(name)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) >= SIDE.least && Math.max(width, height) <= SIDE.most) return { ...now, width, height };
  throw new LensError(
    'INVALID_ARGUMENT',
    `resize takes ${Object.keys(PRESETS).join(', ')} or a size with sides from ${SIDE.least} to ${SIDE.most}.`,
    'Give a value such as mobile or 1024x900.',
  );
}

export const resize: Action<'resize'> = {
  name: 'resize',
  needs: { value: true },
  valueHelp: 'mobile or 1024x900',
  check: async (value) => Promise.resolve(sizeNamed(value)),
  async run(tab, call, { value }) {
    const viewport = sizeNamed(value, await tab.host.viewport());
    await becomeDevice(tab, call, viewport);
    tab.host.keepSize?.(viewport);
    if (viewport.mobile) await zoomAsOnLoad(tab);
  },
};
