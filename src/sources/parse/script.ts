import { parse, type ParserPlugin } from '@babel/parser';
import type { Node, Program } from '@babel/types';
import { oncePerText } from './once.js';

/** A script's tree. One that does not parse has none. */
export const parseScript = oncePerText(({ path, text }): { program?: Program } => {
  const plugins: ParserPlugin[] = ['decorators-legacy', /\.[cm]?tsx?$/.test(path) ? 'typescript' : 'flow'];
  // In a .ts file, <T> is a type.
  if (!/\.[cm]?ts$/.test(path)) plugins.push('jsx');
  try {
    return {
      program: parse(text, { sourceType: 'module', errorRecovery: true, attachComment: false, plugins }).program,
    };
  } catch {
    return {};
  }
});

/** `top` and all that it holds. */
export function nodesIn(top: Node | undefined): Node[] {
  const nodes = top ? [top] : [];
  for (const node of nodes)
    for (const child of Object.values(node).flat() as (Node | null | undefined)[]) if (child?.type) nodes.push(child);
  return nodes;
}

/** A name, whether it is written bare or in quotes. */
export const identifierOf = (node?: Node | null): string | undefined =>
  node?.type === 'Identifier' || node?.type === 'JSXIdentifier'
    ? node.name
    : node?.type === 'StringLiteral'
      ? node.value
      : undefined;
