import { defineRule } from '../rule.js';

/** Nothing is visible. */
export const blankPage = defineRule({
  kind: 'blank-page',
  category: 'layout',
  scope: 'page',
  variesWithWidth: false,
  find({ nodes: [body], drawsMore }) {
    if (!body || body.hasContent || drawsMore) return [];
    return [{ node: body, detail: 'no text, picture or control is visible', size: 1 }];
  },
  // An error overlay explains a blank page better, and the picture shows what no script can reach, as in a closed shadow root.
  confirm: async (_, witness) => !witness.showsOverlay && (await witness.pictureIsBlank()),
});
