import { defineRule } from '../rule.js';

const DETAILS = {
  typing:
    'it was made anew while it was typed in, so focus fell to the body. A component that is defined in another, or a changing key, does that',
  closing: 'focus fell to the body as its dialog closed, and did not come back to it',
};

/** Focus that falls to the body while typing, or as a dialog closes. */
export const lostFocus = defineRule({
  kind: 'lost-focus',
  category: 'behaviour',
  scope: 'element',
  variesWithWidth: false,
  isEvent: true,
  find: ({ lostFocus: lost }) => (lost ? [{ node: lost.node, detail: DETAILS[lost.when], size: 1 }] : []),
});
