// Measurements written as literals, for the rules.
import { EVERYWHERE, toRect } from '../../src/util/geometry.js';

/** `at` is `[x, y, width, height]`. `text` fills one line of that box, unless `lines` gives boxes of its own. */
export const box = (name, at, traits = {}, ...children) => ({ name, at, traits, children });

/** A phone's page with these boxes in its body. `cover` names the box that takes a control's clicks. */
export function measuredPage(boxes, more = {}) {
  const nodes = [];
  (function add({ name, at, traits, children }, parent) {
    const rect = toRect(at);
    const clip = parent?.innerClip ?? { rect: EVERYWHERE };
    const node = {
      ...{
        index: nodes.length,
        parent,
        children: [],
        name,
        tag: 'div',
        rect,
        clip,
        innerClip: clip,
        position: 'static',
      },
      ...{ overflowX: 'visible', overflowY: 'visible', nudge: 0, text: '', pinned: parent?.pinned },
      ...{
        display: 'block',
        opacity: 1,
        backdrop: { colour: [255, 255, 255] },
        anchors: {},
        classes: [],
        css: () => '',
        passage: traits.text,
      },
      ...traits,
      lines: traits.lines?.map(toRect) ?? (traits.text ? [rect] : []),
    };
    node.live = Object.assign(node, { border: () => undefined, radius: () => 0 });
    if (node.overflowX === 'hidden') node.innerClip = { rect, x: node, y: node };
    if (node.position === 'fixed') node.pinned = node;
    nodes.push(node);
    parent?.children.push(node);
    for (const child of children) add(child, node);
    node.end = nodes.length;
    node.strained = node.children.some((child) => child.rect.right > rect.right);
    node.hasText = Boolean(node.text || node.children.some((child) => child.hasText));
    node.hasControl = Boolean(/field|button|link/.test(node.role) || node.children.some((child) => child.hasControl));
    node.hasContent = Boolean(node.text || node.role || node.children.some((child) => child.hasContent));
  })(box('body', [0, 0, 390, 800], {}, ...boxes));
  for (const node of nodes) node.cover = nodes.find(({ name }) => name === node.cover);
  return {
    ...{
      nodes,
      width: 390,
      height: 800,
      fixedWidth: 390,
      scrollRoom: { up: 0, down: 0 },
      mobile: true,
      hasViewportMeta: true,
    },
    definedClasses: () => undefined,
    // What is positioned or comes later is painted later.
    layering: (other, node) =>
      other.index < node.index && other.position === 'static' ? 'behind' : other.solid ? 'hides' : 'tints',
    ...more,
  };
}
