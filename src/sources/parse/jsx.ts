import type { JSXElement, JSXFragment } from '@babel/types';
import type { Tag } from './markup.js';
import { oncePerText } from './once.js';
import { identifierOf, nodesIn, parseScript } from './script.js';

function tagOf(element: JSXElement | JSXFragment): Tag {
  const opening = element.type === 'JSXElement' ? element.openingElement : undefined;
  const [child, ...more] = element.children;
  const tag: Tag = {
    name: identifierOf(opening?.name) ?? '',
    offset: element.start ?? 0,
    end: opening?.end ?? element.start ?? 0,
    attributes: {},
    isComputed: false,
    text: child?.type === 'JSXText' && !more.length ? child.value : undefined,
    props: [],
  };
  for (const attribute of opening?.attributes ?? []) {
    if (attribute.type === 'JSXSpreadAttribute') Object.assign(tag, { isComputed: true, props: undefined });
    else if (attribute.name.type === 'JSXIdentifier') {
      tag.props?.push(attribute.name.name);
      const key = attribute.name.name === 'className' ? 'class' : attribute.name.name;
      if (attribute.value?.type === 'StringLiteral') tag.attributes[key] = attribute.value.value;
      else if (key === 'id' || key === 'class') tag.isComputed = true;
    }
  }
  return tag;
}

/** The opening tags in a script. */
export const parseJsx = oncePerText((file): Tag[] =>
  nodesIn(parseScript(file).program).flatMap((node) =>
    node.type === 'JSXElement' || node.type === 'JSXFragment' ? tagOf(node) : [],
  ),
);
