import type { Rule } from './measurements.js';
import { px } from './tree.js';

export const missingViewportMeta: Rule = ({ nodes: [body], mobile, hasViewportMeta, width }) => {
  if (!body?.hasContent || !mobile || hasViewportMeta) return [];
  const detail = `laid out ${px(width)} wide and shrunk to fit; add <meta name="viewport" content="width=device-width, initial-scale=1">`;
  return [{ kind: 'missing-viewport-meta', node: body, detail, size: 1, blame: [] }];
};
