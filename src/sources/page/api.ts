import { attribute, attributeNames, childrenOf, lineage, tagOf } from '../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../browser/page/refs.js';
import { BUDGET } from '../../util/limits.js';
import type { TagIdentity } from '../frameworks/framework.js';

const MAX_NAMES = 60;

function nameOf(element: Element): Pick<TagIdentity, 'tag' | 'attributes'> {
  const names = attributeNames(element).filter((name) => /^(id|class|src|href|name|alt|data-test.*)$/.test(name));
  const attributes = names.map((name) => [name, attribute(element, name)?.slice(0, BUDGET.attribute) ?? ''] as const);
  return { tag: tagOf(element), attributes: Object.fromEntries(attributes) };
}

export function readTag(ref: Ref): TagIdentity & { documentUrl: string } {
  const element = elementOf(ref);
  const parent = lineage(element)[1];
  const isAlike = (other: Element) =>
    tagOf(other) === tagOf(element) && attribute(other, 'class') === attribute(element, 'class');
  const alike = parent ? [...childrenOf(parent)].filter(isAlike) : [];
  return {
    ...nameOf(element),
    parent: parent && nameOf(parent),
    among: { at: alike.indexOf(element), count: alike.length },
    names: attributeNames(element).slice(0, MAX_NAMES),
    text: element.children.length ? undefined : element.textContent.slice(0, BUDGET.attribute),
    documentUrl: document.URL.replace(/#.*/s, ''),
  };
}
