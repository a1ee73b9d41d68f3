import { LOAD } from '../model/limits.js';
import type { PageApi } from '../model/page-api.js';
import { isVisible, queryDeep } from './dom.js';
import { readOverlay } from './overlay.js';

export const facts: PageApi['facts'] = () => {
  const fields = queryDeep('input[type="password" i],input[type="hidden" i]').filter(
    (field) => field instanceof HTMLInputElement,
  );
  // A hidden field often holds an ordinary word, which must not be masked all over the page.
  const secrets = fields.filter(
    ({ type, value }) => type === 'password' || /^(?=.*\d)(?=.*[a-z])\S{8,}$|^\S{24,}$/i.test(value.slice(0, 200)),
  );
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    url: location.href.slice(0, LOAD.rawText),
    title: document.title.slice(0, LOAD.rawText),
    status: navigation?.responseStatus ?? 0,
    secrets: secrets.slice(0, LOAD.secrets).map(({ value }) => value.slice(0, LOAD.rawText)),
    hasPasswordField: fields.some((field) => field.type === 'password' && isVisible(field)),
    overlay: readOverlay(),
  };
};
