import { isVisible, queryDeep } from '../../dom/page/nodes.js';
import { isStorybookManager } from '../../sources/frameworks/storybook.js';
import { readOverlay } from '../../sources/page/overlay.js';
import { LOAD } from '../../util/limits.js';

export function facts() {
  const passwords = queryDeep('input[type="password" i]').filter(isVisible);
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    url: location.href.slice(0, LOAD.rawText),
    title: document.title.slice(0, LOAD.rawText),
    status: navigation?.responseStatus ?? 0,

    asksForPassword: passwords.length === 1 && !passwords[0]?.matches('[autocomplete~=new-password]'),
    overlay: readOverlay(),
    isManager: isStorybookManager(),
  };
}
