import type { Action } from '../action.js';

export const look: Action<'look'> = {
  name: 'look',
  needs: {},
  takesBoth: true,
  valueHelp: 'a name for this view',
  run: (_tab, _call, { value, target, addView }) => addView(value || target),
};
