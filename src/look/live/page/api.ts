import { attribute, textOf } from '../../../browser/page/nodes.js';
import { collapse } from '../../../util/text.js';

const LENGTH = { least: 4, most: 80 };
const MAX_ELEMENTS = 2000;
const OF_EACH = 12;

/** What someone most likely typed into a source file: the longest labels, lines of code, class lists, ids and addresses. */
export function phrases(): string[] {
  const all = (selector: string) => [...document.querySelectorAll(selector)].slice(0, MAX_ELEMENTS);
  const longest = (texts: (string | null)[]) =>
    [...new Set(texts.map((text) => collapse(text ?? '')))]
      .filter(({ length }) => length >= LENGTH.least && length <= LENGTH.most)
      .sort((a, b) => b.length - a.length)
      .slice(0, OF_EACH);
  return [
    ...longest(all('title,h1,h2,button,label,th,nav a').map(textOf)),
    ...longest(all('script,style').flatMap((code) => textOf(code).split(/[\n;]/))).slice(0, OF_EACH / 4),
    ...['class', 'id', 'src'].flatMap((name) => longest(all(`[${name}]`).map((element) => attribute(element, name)))),
  ];
}
