// A change of an element, in words.
import type { Region } from '../compare/design.js';
import type { ElementChange } from '../compare/elements.js';
import type { StyleChange } from '../compare/styles.js';
import { tagIn, type TreeNode } from '../compare/tree.js';
import { isPseudo } from '../layout/elements.js';
import { toHex } from '../util/colour.js';
import { toBox } from '../util/geometry.js';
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

/** How an element differs from the design. */
export function describeRegions([first, ...others]: [Region, ...Region[]]): string {
  const { unlike = { kind: 'shape' } } = first;
  if (unlike.kind === 'shift')
    return unlike.by
      ? `${Math.abs(unlike.by)} px ${unlike.by > 0 ? 'lower' : 'higher'} than in the design, from here down`
      : 'level with the design again, from here down';
  const what =
    unlike.kind === 'colour'
      ? `${toHex(unlike.design)} in the design, about ${toHex(unlike.page)} here`
      : {
          'only in design': 'something is only in the design',
          'only on page': 'not in the design',
          shape: 'other text, size or shape than in the design',
        }[unlike.kind];
  return `${what}, in [${toBox(first).join(', ')}]${others.length ? ` and ${others.length} more` : ''}`;
}
