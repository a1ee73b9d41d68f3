// The summary for a CI job's page.
import { collapse, cut, plural, stripInvisible } from '../util/text.js';
import { type Cause, causesOf, factsOfCause, STANDINGS } from './causes.js';
import { type Result, resultLabel } from './problems.js';
import { fixedProblems, titleOf, totalsOf } from './summary.js';

/** With these, a summary stays under the 1 MiB at which GitHub drops it. */
const MOST = { entries: 30, characters: 500 };

/** Page text goes only into code spans, where no markup, link or mention is read. */
function code(text: string): string {
  const line = cut(collapse(stripInvisible(text)), MOST.characters);
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence} ${line} ${fence}`;
}

function section<T>(title: string, items: T[], write: (item: T) => string, isFolded = false): string[] {
  if (!items.length) return [];
  const more = items.length > MOST.entries ? [`- and ${items.length - MOST.entries} more`] : [];
  const list = [...items.slice(0, MOST.entries).map(write), ...more].join('\n');
  const heading = `${title} (${items.length})`;
  return [isFolded ? `<details><summary>${heading}</summary>\n\n${list}\n\n</details>` : `### ${heading}\n\n${list}`];
}

function entry(cause: Cause): string {
  const { category, message } = cause.problem;
  return [
    `- **${category}** ${code(message)}`,
    ...factsOfCause(cause).map(([label, text]) => `${label}: ${code(text)}`),
  ].join('\n  - ');
}

export function toMarkdown(results: Result[], notes: string[]): string {
  const causes = causesOf(results);
  const [failing = [], ...rest] = STANDINGS.map((kind) =>
    section(
      titleOf(kind, results),
      causes.filter((at) => at.standing === kind),
      entry,
      kind !== 'failing',
    ),
  );
  const blocks = [
    '## VibeLens check',
    totalsOf(results),
    ...notes,
    ...failing,
    ...section(
      'Not inspected',
      results.filter(({ error }) => error),
      (result) => `- ${code(resultLabel(result))}: ${code(result.error?.problem ?? '')}`,
    ),
    ...section(
      'Fixed',
      fixedProblems(results),
      ({ message, pages }) => `- ${code(message)}, on ${plural(pages.length, 'page')}`,
    ),
    ...rest.flat(),
  ];
  return `\n${blocks.join('\n\n')}\n`;
}
