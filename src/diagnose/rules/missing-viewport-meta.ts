import { px } from '../../layout/tree.js';
import { defineRule } from '../rule.js';

/** A phone lays the page out as a desktop would, and shrinks it. */
export const missingViewportMeta = defineRule({
  kind: 'missing-viewport-meta',
  category: 'layout',
  scope: 'page',
  selector: 'head',
  variesWithWidth: false,
  find({ nodes: [body], mobile, hasViewportMeta, width }) {
    if (!body?.hasContent || !mobile || hasViewportMeta) return [];
    const detail = `laid out ${px(width)} wide and shrunk to fit; add <meta name="viewport" content="width=device-width, initial-scale=1">`;
    return [{ node: body, detail, size: 1 }];
  },
});
