import {
  allRoots,
  attribute,
  childrenOf,
  classesOf,
  parentNodeOf,
  queryDeep,
  tagOf,
} from '../../browser/page/nodes.js';
import { outlastsEdits } from '../../util/class-names.js';
import { groupBy } from '../../util/group-by.js';
import { LOAD } from '../../util/limits.js';
import { memoize } from '../../util/memoize.js';
import { collapse } from '../../util/text.js';
import type { ElementIdentity } from '../elements.js';

const MAX_CONTENT = 80;
/** Finding the first words of a box full of icons must not walk all of it. */
const MAX_NODES_READ = 50;
const TEST_IDS = ['data-testid', 'data-test', 'data-cy', 'data-qa'];

function nameOf(element: Element): string {
  const classes = classesOf(element).filter(outlastsEdits);
  return [tagOf(element), ...classes.sort()].join('.');
}

function labelOf(element: Element): string | undefined {
  const id = attribute(element, 'id');
  if (id && outlastsEdits(id)) return `#${id}`;
  return TEST_IDS.map((name) => attribute(element, name)).find(Boolean) ?? undefined;
}

function contentOf(element: Element): string {
  let text = '';
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let read = 0, node; text.length < MAX_CONTENT && read < MAX_NODES_READ && (node = walker.nextNode()); read++)
    if (node instanceof Text) text += collapse(node.substringData(0, LOAD.rawText));
  const address = () => ['src', 'href', 'name'].map((name) => attribute(element, name)).find(Boolean);
  return text.slice(0, MAX_CONTENT) || (address()?.slice(-MAX_CONTENT) ?? '');
}

/** Identifies elements of the page as it is now. It remembers what it has read, so many cost no more than one pass. */
export function createIdentifier(): (element: Element) => ElementIdentity {
  const steps = memoize((parent: Node) => {
    const siblings = parent instanceof Element ? childrenOf(parent) : (parent as ParentNode).children;
    const positions = [...groupBy(siblings, tagOf)].flatMap(([tag, alike]) =>
      alike.map((sibling, at) => [sibling, `${CSS.escape(tag)}:nth-of-type(${at + 1})`] as const),
    );
    return new Map(positions);
  });
  const placeOf: (element: Element) => string = memoize((element: Element) => {
    const parent = parentNodeOf(element);
    if (!parent || parent === document) return ':root';
    const step = steps(parent).get(element);
    if (parent instanceof ShadowRoot) return `${placeOf(parent.host)} >>>> ${step}:not(* > *)`;
    return `${placeOf(parent as Element)} > ${step}`;
  });
  const roots = memoize(() => allRoots());
  const byName = memoize((tag: string) => groupBy(queryDeep(CSS.escape(tag), roots(undefined)), nameOf));
  const twins = memoize((namesakes: Element[]) => {
    const groups = [...groupBy(namesakes, contentOf).values()];
    const positions = groups.flatMap((group) =>
      group.map((twin, at): [Element, ElementIdentity['twin']] => [twin, [at, group.length]]),
    );
    return new Map(positions);
  });

  return (element) => {
    const name = nameOf(element);
    const twin = twins(byName(tagOf(element)).get(name) ?? []).get(element) ?? [0, 1];
    return { label: labelOf(element), name, content: contentOf(element), twin, place: placeOf(element) };
  };
}
