// Reads styles that are written in a script, as templates or as objects.
import type { Node, ObjectExpression, TemplateLiteral } from '@babel/types';
import type { SourceFile } from '../search.js';
import { identifierOf, nodesIn, parseScript } from './script.js';
import { parseStyles, type WrittenRule } from './stylesheet.js';

/** A name in a file. With `member`, that of `S.Title`. */
export interface Reference {
  name: string;
  member?: string;
}

/** Rules whose selectors start with `&`, and the names that more of them may come from. */
export interface Styled {
  rules: WrittenRule[];
  references: Reference[];
}

/** Stands for a value that is computed. */
export const COMPUTED = '$computed';

const lineOf = (node: Node) => node.loc?.start.line ?? 1;

function fromTemplate({ quasis }: TemplateLiteral, line: number): WrittenRule[] {
  let text = '';
  for (const [at, { value, loc }] of quasis.entries()) {
    const lines = (loc?.start.line ?? 1) - (quasis[at - 1]?.loc?.end.line ?? line);
    // An expression on its own is a mixin, and one before a brace a selector.
    const isMixin = /[;{}]\s*$|^\s*$/.test(text.slice(-200)) && /^[ \t]*([;\r\n]|$)/.test(value.raw);
    text += (at === 0 || isMixin ? '' : COMPUTED) + '\n'.repeat(lines) + value.raw;
  }
  return parseStyles({ path: 'styled.scss', text: `${'\n'.repeat(line - 1)}& {${text}\n}` }).rules;
}

function fromObject({ properties }: ObjectExpression, line: number, selector = '&'): WrittenRule[] {
  const own: WrittenRule = {
    selectors: [{ text: selector, line, full: [selector] }],
    declarations: [],
    conditions: [],
  };
  const nested = properties.flatMap((property) => {
    if (property.type !== 'ObjectProperty') return [];
    const { value } = property;
    const key = (!property.computed && identifierOf(property.key)) || COMPUTED;
    if (value.type === 'ObjectExpression') {
      const inner = key.includes('&') ? key : key.startsWith(':') ? `&${key}` : `& ${key}`;
      return fromObject(value, lineOf(property), key.startsWith('@') ? selector : inner.replaceAll('&', selector));
    }
    const isLiteral = value.type === 'StringLiteral' || value.type === 'NumericLiteral';
    const name = key.replace(/[A-Z]/g, '-$&').toLowerCase();
    own.declarations.push({ name, value: isLiteral ? String(value.value) : COMPUTED });
    return [];
  });
  return [own, ...nested];
}

function referenceOf(node: Node): Reference | undefined {
  const isMember = node.type === 'MemberExpression' || node.type === 'JSXMemberExpression';
  const name = identifierOf(isMember ? node.object : node);
  return name ? { name, member: isMember ? identifierOf(node.property) : undefined } : undefined;
}

/** The parts of an expression that may hold styles. */
function partsOf(node: Node): (Node | null | undefined)[] {
  switch (node.type) {
    case 'TaggedTemplateExpression':
      return [node.tag, node.quasi];
    case 'TemplateLiteral':
      // One that is a value or a selector is not a style.
      return node.expressions.filter(
        (_, at) =>
          !/:[^;{}]*$/.test(node.quasis[at]?.value.raw.slice(-200) ?? '') &&
          !/^[^;\n]*\{/.test(node.quasis[at + 1]?.value.raw ?? ''),
      );
    case 'CallExpression':
      // What `attrs` is given are props.
      return node.callee.type === 'MemberExpression' && identifierOf(node.callee.property) === 'attrs'
        ? [node.callee]
        : [node.callee, ...node.arguments];
    case 'MemberExpression':
      return node.object.type === 'Identifier' ? [] : [node.object];
    case 'ObjectExpression':
      return node.properties.map((property) => (property.type === 'SpreadElement' ? property.argument : undefined));
    case 'ArrowFunctionExpression':
      return [node.body];
    case 'LogicalExpression':
      return [node.right];
    case 'ConditionalExpression':
      return [node.consequent, node.alternate];
    case 'ArrayExpression':
      return node.elements;
    case 'JSXExpressionContainer':
    case 'TSAsExpression':
      return [node.expression];
    default:
      return [];
  }
}

function stylesIn(top: Node): Styled {
  const styled: Styled = { rules: [], references: [] };
  const nodes = [top];
  for (const node of nodes) {
    if (node.type === 'TemplateLiteral') styled.rules.push(...fromTemplate(node, lineOf(node)));
    if (node.type === 'ObjectExpression') styled.rules.push(...fromObject(node, lineOf(node)));
    const reference = node.type === 'StringLiteral' ? undefined : referenceOf(node);
    if (reference) styled.references.push(reference);
    nodes.push(...partsOf(node).flatMap((part) => part ?? []));
  }
  return styled;
}

/** The styles in the `css` and `sx` props of the tag at a place, and the name of its component. */
export function stylesOfTag(file: SourceFile, line: number, column?: number): Styled | undefined {
  const [tag, other] = nodesIn(parseScript(file).program).filter(
    (node) =>
      node.type === 'JSXOpeningElement' && lineOf(node) === line && (!column || node.loc?.start.column === column - 1),
  );
  if (other || tag?.type !== 'JSXOpeningElement') return undefined;
  const given = tag.attributes.flatMap((attribute) =>
    attribute.type === 'JSXAttribute' && attribute.value && /^(css|sx)$/.test(identifierOf(attribute.name) ?? '')
      ? stylesIn(attribute.value)
      : [],
  );
  const component = referenceOf(tag.name);
  const isElement = !component || (!component.member && /^[a-z]/.test(component.name));
  return {
    rules: given.flatMap(({ rules }) => rules),
    references: [...(isElement ? [] : [component]), ...given.flatMap(({ references }) => references)],
  };
}

export type Binding = Styled | { from: string; reference: Reference };

/** What a name stands for in a file: styles, or a name in each of the files that it may come from. */
export function bindingsOf(file: SourceFile, { name, member }: Reference): Binding[] {
  const nodes = nodesIn(parseScript(file).program);
  const own = nodes.flatMap((node): Binding | Binding[] => {
    if (node.type === 'VariableDeclarator' && identifierOf(node.id) === name && node.init) return valueOf(node.init);
    if (node.type === 'ExportDefaultDeclaration' && name === 'default') return valueOf(node.declaration);
    if (node.type === 'ImportDeclaration')
      return node.specifiers.flatMap((specifier) => {
        if (specifier.local.name !== name) return [];
        const from = node.source.value;
        if (specifier.type === 'ImportNamespaceSpecifier') return member ? { from, reference: { name: member } } : [];
        const imported = specifier.type === 'ImportSpecifier' ? (identifierOf(specifier.imported) ?? '') : 'default';
        return { from, reference: { name: imported, member } };
      });
    if (node.type !== 'ExportNamedDeclaration') return [];
    return node.specifiers.flatMap((specifier): Binding | [] => {
      if (specifier.type !== 'ExportSpecifier' || identifierOf(specifier.exported) !== name) return [];
      const reference = { name: specifier.local.name, member };
      if (node.source) return { from: node.source.value, reference };
      return reference.name === name ? [] : { rules: [], references: [reference] };
    });
  });
  // A name that is declared twice, in two scopes, may be either.
  if (own.length) return own.length === 1 ? own : [];
  return nodes.flatMap((node) =>
    node.type === 'ExportAllDeclaration' ? { from: node.source.value, reference: { name, member } } : [],
  );

  function valueOf(value: Node): Styled {
    if (!member || value.type !== 'ObjectExpression') return stylesIn(value);
    const property = value.properties.find((at) => at.type === 'ObjectProperty' && identifierOf(at.key) === member);
    return property?.type === 'ObjectProperty' ? stylesIn(property.value) : { rules: [], references: [] };
  }
}
