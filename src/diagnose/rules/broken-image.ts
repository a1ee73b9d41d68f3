import type { Measured } from '../../layout/measurements.js';
import { areaOf } from '../../util/geometry.js';
import { cut } from '../../util/text.js';
import { isWhole } from '../controls.js';
import { defineRule, type Fault } from '../rule.js';

const MAX_URL = 200;

function judgeGlyph(node: Measured): Fault[] {
  const glyph = node.children.length < 2 && node.role !== 'media' && isWhole(node) ? node.live.lostGlyph : undefined;
  if (!glyph) return [];
  const detail = `its fonts lack the icon \\${glyph.codePointAt(0)?.toString(16)}: the icon font is not loaded, or has it in another weight`;
  return [{ node, detail, size: 0 }];
}

/** A visible `<img>` that did not load, or an icon whose sprite or font is missing. */
export const brokenImage = defineRule({
  kind: 'broken-image',
  category: 'layout',
  scope: 'element',
  variesWithWidth: false,
  holdsOffScreen: true,
  find: ({ nodes }) =>
    nodes.flatMap((node) => {
      if (node.brokenSrc === undefined) return judgeGlyph(node);
      if (!node.brokenSrc) return [{ node, detail: 'it has no src, so its alt text shows', size: areaOf(node.rect) }];
      if (node.tag === 'svg')
        return [
          {
            node,
            detail: `it uses the symbol ${cut(node.brokenSrc, MAX_URL)}, which the page lacks`,
            size: areaOf(node.rect),
          },
        ];
      const resource = cut(node.brokenSrc, MAX_URL);
      const detail = `${resource.startsWith('data:') ? 'its data: URL' : resource} did not load as an image`;
      return [{ node, detail, size: areaOf(node.rect), resource }];
    }),
  // An image that the guard stopped is not the page's fault.
  confirm: ({ resource }, witness) => resource === undefined || witness.allows(resource),
});
