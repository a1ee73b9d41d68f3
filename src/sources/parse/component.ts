import type { Node } from '@babel/types';
import type { SourceFile } from '../search.js';
import { identifierOf, nodesIn, parseScript } from './script.js';

/** A template or a stylesheet: the address of its file, or where it stands in the component's own. */
export type FilePart = string | { start: number; end: number };

/** What the decorator of an Angular component names. */
export function filePartsOf(file: SourceFile, className: string, kind: 'template' | 'style'): FilePart[] {
  const declared = nodesIn(parseScript(file).program).find(
    (node) => node.type === 'ClassDeclaration' && node.id?.name === className,
  );
  const decorators = declared?.type === 'ClassDeclaration' ? (declared.decorators ?? []) : [];
  const settings = decorators.flatMap(({ expression: call }) =>
    call.type === 'CallExpression' && call.arguments[0]?.type === 'ObjectExpression'
      ? call.arguments[0].properties
      : [],
  );
  return settings.flatMap((setting) => {
    const key = setting.type === 'ObjectProperty' && identifierOf(setting.key);
    if (!key || !key.startsWith(kind)) return [];
    const values: (Node | null)[] = setting.value.type === 'ArrayExpression' ? setting.value.elements : [setting.value];
    return values.flatMap((value): FilePart | [] => {
      if (value?.type !== 'StringLiteral' && value?.type !== 'TemplateLiteral') return [];
      const [start, end] = [(value.start ?? 0) + 1, (value.end ?? 0) - 1];
      return key.includes('Url') ? file.text.slice(start, end) : { start, end };
    });
  });
}
