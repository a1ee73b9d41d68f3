import { areaOf } from '../model/geometry.js';
import { cut } from '../model/text.js';
import type { Rule } from './measurements.js';

export const brokenImage: Rule = ({ nodes }) =>
  nodes.flatMap((node) => {
    if (node.brokenSrc === undefined) return [];
    const source = node.brokenSrc.startsWith('data:') ? 'its data: URL' : cut(node.brokenSrc, 200);
    const detail = `${source} did not load as an image`;
    return [{ kind: 'broken-image', node, detail, size: areaOf(node.rect), blame: [] }];
  });
