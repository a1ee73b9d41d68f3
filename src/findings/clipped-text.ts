import { grow, heightOf, intersect, isEmpty, widthOf } from '../model/geometry.js';
import { TEXT_BLAME } from './culprit.js';
import type { Fault, Measured, Rule } from './measurements.js';
import { chain, ink, isPageEdge, isSliding, px } from './tree.js';

const TOLERANCE = 2;

/** Text that an `overflow: hidden` box cuts through, with no ellipsis and no way to scroll. */
export const clippedText: Rule = (page) => {
  const faults: Fault[] = [];
  for (const node of page.nodes) {
    const { rect: clip, x, y } = node.innerClip;
    if ((!x && !y) || node.distorted || node.text.length < 2) continue;
    const lines = node.lines.map(ink);
    // Text with nothing showing was hidden on purpose.
    const shown = lines.filter((line) => !isEmpty(grow(intersect(line, clip), -TOLERANCE, 0)));
    if (!shown.length) continue;

    const byAccident = (clipper: Measured) =>
      !chain(node, clipper.parent).some((at) => at.elides) && !isSliding(node, clipper);
    const across = Math.max(...shown.map((line) => Math.max(line.right - clip.right, clip.left - line.left)));
    const down = Math.max(...lines.map((line) => Math.max(line.bottom - clip.bottom, clip.top - line.top)));
    const kind = 'clipped-text';
    if (x?.overflowX === 'hidden' && across > TOLERANCE && !isPageEdge(x, page.width) && byAccident(x)) {
      const detail = `${px(widthOf(x.rect))} wide, and ${px(across)} of its text is cut off`;
      const blame = [...(x.sizedBy ? [x.sizedBy] : []), 'max-width', ...TEXT_BLAME, 'overflow-x'];
      faults.push({ kind, node: x, other: x === node ? undefined : node, detail, size: across, blame });
    } else if (y?.overflowY === 'hidden' && down > TOLERANCE && heightOf(y.rect) < page.height - 1 && byAccident(y)) {
      const detail = `${px(heightOf(y.rect))} tall, and ${px(down)} of its text is cut off`;
      const blame = ['max-height', 'height', 'overflow-y'];
      faults.push({ kind, node: y, other: y === node ? undefined : node, detail, size: down, blame });
    }
  }
  return faults;
};
