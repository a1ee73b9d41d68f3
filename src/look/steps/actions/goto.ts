import { navigate } from '../../../browser/tab/navigate.js';
import type { Action } from '../action.js';

export const goto: Action<'goto'> = {
  name: 'goto',
  needs: { either: true },
  valueHelp: 'URL',
  run(tab, call, { target, value }) {
    const given = (value || target).trim();
    const isRelative = /^([/?#.]|[a-z][\w-]*(\.html?)?([/?#]|$))/i.test(given) && !/^localhost\b/i.test(given);
    return navigate(tab, call, tab.gate(isRelative ? (URL.parse(given, tab.main.url)?.href ?? given) : given));
  },
};
