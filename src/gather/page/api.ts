import { attribute, isVisible, queryDeep, textOf } from '../../browser/page/nodes.js';
import { isStorybookManager } from '../../sources/frameworks/storybook.js';
import { readOverlay } from '../../sources/page/overlay.js';
import { LOAD } from '../../util/limits.js';

/** A page with more characters than this is there for more than one question. */
const BRIEF = 1000;

/** What a brief page puts to its visitor: its headings, and the buttons that send a password. */
function promptOf([password]: Element[]): string {
  const text = document.body?.innerText ?? '';
  if (text.length > BRIEF) return '';
  const buttons = password
    ? queryDeep('button,[type=submit]').filter((at) => at.closest('form') === password.closest('form'))
    : [];
  const parts = [...queryDeep('h1,h2'), ...buttons].filter(isVisible).map((at) => textOf(at) || attribute(at, 'value'));
  return [...parts, /\w+[- ]?in to (continue|see|view|access)/i.exec(text)?.[0]].join('\n');
}

export function facts() {
  const passwords = queryDeep('input[type="password" i]').filter(isVisible);
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    url: location.href.slice(0, LOAD.rawText),
    title: document.title.slice(0, LOAD.rawText),
    status: navigation?.responseStatus ?? 0,

    asksForPassword: passwords.length === 1 && !passwords[0]?.matches('[autocomplete~=new-password]'),
    prompt: promptOf(passwords),
    overlay: readOverlay(),
    isManager: isStorybookManager(),
  };
}
