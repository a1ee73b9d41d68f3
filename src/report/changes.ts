// A change of an element, in words.
import type { ElementChange } from '../compare/elements.js';
import type { StyleChange } from '../compare/styles.js';
import { tagIn, type TreeNode } from '../compare/tree.js';
import { isPseudo } from '../layout/elements.js';
import { cut, plural } from '../util/text.js';

const MAX_QUOTE = 52;
const TOLD = { properties: 4, characters: 80 };

const size = (node?: TreeNode) => `${node?.box[2]}x${node?.box[3]}`;

function describeNode(node: TreeNode): string {
  const { content } = node.element;
  return (isPseudo(node) ? '' : size(node)) + (content ? ` "${cut(content, MAX_QUOTE)}"` : '');
}

function describeStyles(changes: readonly StyleChange[]): string[] {
  const brief = (value: string) => cut(value, TOLD.characters);
  const told = changes
    .slice(0, TOLD.properties)
    .map(({ property, before, after }) => `${property}: ${brief(before)} became ${brief(after)}`);
  const rest = changes.slice(TOLD.properties).map(({ property }) => property);
  return [...told, ...(rest.length ? [`also ${rest.join(', ')}`] : [])];
}

export function describeChange({ change, before, after, by, styles, alike }: ElementChange): string {
  const node = after ?? before;
  const own = {
    added: after && describeNode(after),
    removed: before && describeNode(before),
    moved: `by ${by?.x}, ${by?.y} px`,
    resized: `from ${size(before)} to ${size(after)}`,
    text: `"${before?.text}" became "${after?.text}"`,
    style: '',
  }[change];
  const detail = [own?.trim() || [], describeStyles(styles)].flat().join('; ');
  const more = alike.length ? `, here and on at least ${plural(alike.length, 'other element')}` : '';
  return (node && isPseudo(node) ? `its ${node.name} ` : '') + detail + more;
}

/** For an element that is gone, and so has no selector. */
export function nameAsItWas({ name, element, parent }: TreeNode): string {
  if (parent && isPseudo({ name })) return nameAsItWas(parent);
  const own = element.label ?? element.name.split('.').slice(0, 3).join('.');
  return own === tagIn(name) && parent?.parent ? `${nameAsItWas(parent)} > ${own}` : own;
}
