import { defineRule } from '../rule.js';

/** One request that repeats without pause. It is found in the recorded traffic, and not in the page. */
export const requestLoop = defineRule({
  kind: 'request-loop',
  category: 'behaviour',
  scope: 'page',
  selector: 'html',
  variesWithWidth: false,
  isEvent: true,
  find: () => [],
});
