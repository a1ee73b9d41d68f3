// The markup that a script holds in its template literals, for `innerHTML`, Lit or a server's reply.
import type { TemplateLiteral } from '@babel/types';
import { BLOT } from '../template-text.js';
import { parseHtml, type Tag } from './markup.js';
import { oncePerText } from './once.js';
import { nodesIn, parseScript } from './script.js';

function tagsIn(text: string, { quasis }: TemplateLiteral): Tag[] {
  const parts = quasis.map(({ start, end }, at) => {
    const expression = (quasis[at + 1]?.start ?? end ?? 0) - (end ?? 0);
    return text.slice(start ?? 0, end ?? 0) + BLOT.repeat(expression);
  });
  const { tags } = parseHtml(parts.join(''), undefined, quasis[0]?.start ?? 0);
  return tags.map((tag) => Object.assign(tag, { isInString: true }));
}

/** The tags of each literal. */
export const parseLiterals = oncePerText((file): Tag[][] =>
  nodesIn(parseScript(file).program).flatMap((node) =>
    node.type === 'TemplateLiteral' ? [tagsIn(file.text, node)] : [],
  ),
);
