import type { Action } from '../action.js';

export const dialog: Action<'dialog'> = {
  name: 'dialog',
  needs: { value: true },
  valueHelp: "dismiss, accept or a prompt's answer, for the next one",
  run(tab, _call, { value }) {
    const word = value.trim().toLowerCase();
    tab.watchdog.answerNextDialog({
      accept: word !== 'dismiss',
      promptText: /^(accept|dismiss)$/.test(word) ? undefined : value,
    });
    return Promise.resolve();
  },
};
