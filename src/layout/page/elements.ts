import { attribute, pageRect, textOf } from '../../browser/page/nodes.js';
import { refOf } from '../../browser/page/refs.js';
import { type Rect, toBox, widthOf } from '../../util/geometry.js';
import { LOAD } from '../../util/limits.js';
import { collapse, cut } from '../../util/text.js';
import type { ElementNode, Elements } from '../elements.js';
import type { Measured } from '../measurements.js';
import type { Measurement } from './measure.js';
import { PROPERTIES, stylesOf } from './styles.js';
import { shortNameOf } from './traits.js';

/** Enough of an element's text to see it change. */
const KEPT_TEXT = 72;
/** A chart's labels are among its first texts. */
const MAX_SVG_TEXTS = 100;
const PSEUDOS = ['::before', '::after'];

/** The walk reads nothing in a box that has been left no room, and yet its words have not changed. */
const shutText = ({ rect, overflowX, role }: Measured, element: Element) =>
  role !== 'field' && overflowX !== 'visible' && widthOf(rect) <= 1 && !element.childElementCount
    ? collapse(textOf(element))
    : '';

/** The first `most` measured elements with their styles, and the root, pseudo-elements and SVG text, which no rule judges. */
export function elementsOf({ page, elements }: Measurement, most: number): Elements {
  const nodes: ElementNode[] = [];
  const [sets, indexes] = [[] as string[][], new Map<string, number>()];
  const transitions = document
    .getAnimations()
    .filter((at) => at instanceof CSSTransition && at.playState === 'running');
  const inFlux = new Set(transitions.map(({ effect }) => (effect as KeyframeEffect | null)?.target));
  const add = (parent: number, element: Element, name: string, text: string, rect: Rect, pseudo?: string) => {
    const values = stylesOf(element, pseudo);
    const key = values.join('\n');
    const style = indexes.get(key) ?? sets.push(values) - 1;
    indexes.set(key, style);
    return (
      nodes.push({
        parent,
        ref: refOf(element),
        name,
        classes: pseudo ? undefined : (attribute(element, 'class') ?? '').slice(0, LOAD.rawText),
        text: cut(text, KEPT_TEXT),
        box: toBox(rect),
        style,
        isInFlux: inFlux.has(element),
      }) - 1
    );
  };

  const root = document.documentElement;
  const indexOf = new Map<Measured | undefined, number>();
  if (most && page.nodes.length) indexOf.set(undefined, add(-1, root, 'html', '', pageRect(root)));
  for (const node of page.nodes.slice(0, most)) {
    const element = elements[node.index] ?? root;
    const at = add(indexOf.get(node.parent) ?? 0, element, node.name, node.text || shutText(node, element), node.rect);
    indexOf.set(node, at);
    for (const pseudo of node.role === 'media' ? [] : PSEUDOS) {
      const { content } = getComputedStyle(element, pseudo);
      if (content !== 'none' && content !== 'normal') add(at, element, pseudo, content, node.rect, pseudo);
    }
    for (const text of node.tag === 'svg' ? [...element.querySelectorAll('text')].slice(0, MAX_SVG_TEXTS) : [])
      add(at, text, shortNameOf(text, 'text'), collapse(textOf(text)), pageRect(text));
  }
  return { nodes, properties: PROPERTIES, styleSets: sets, complete: page.nodes.length <= most };
}
