import type { Rule } from './measurements.js';

export const blankPage: Rule = ({ nodes: [body], drawsMore }) => {
  if (!body || body.hasContent || drawsMore) return [];
  return [{ kind: 'blank-page', node: body, detail: 'no text, picture or control is visible', size: 1, blame: [] }];
};
