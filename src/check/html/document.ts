// The HTML report: the distinct problems, then the pages. The pictures come last, so its start shows before they load.
import { createHash } from 'node:crypto';
import { groupBy } from '../../util/group-by.js';
import { plural } from '../../util/text.js';
import { markup } from '../formats.js';
import { pageOf, type Result, resultLabel, tally, viewOf } from '../problems.js';
import { type Distinct, distinctProblems, fixedProblems, STANDINGS, titleOf } from '../summary.js';
import { SCRIPT, STYLE } from './assets.js';
import { factsOf, filterable, WORDS } from './page.js';

/** Of each standing. The rest are with their pages. */
const MAX_LISTED = 300;
/** A problem on more pages than this has them folded away. */
const PAGES_ON_SHOW = 3;

function problemCard({ standing, problem, occurrences, pages }: Distinct): string {
  const places = [...groupBy(occurrences, ({ result }) => pageOf(result))].map(([page, onPage]) => {
    const views = [...new Map(onPage.map(({ index, result }) => [index, result]))].map(
      ([index, result]) => `<a href="#page-${index}">${markup(viewOf(result))}</a>`,
    );
    const { source } = onPage[0].problem;
    const elsewhere = source && source !== problem.source ? ` <code>${markup(source)}</code>` : '';
    return `<li>${markup(page)} ${views.join(' · ')}${elsewhere}</li>`;
  });
  const list = `<ul class="places">${places.join('')}</ul>`;
  const filters = filterable({
    status: [standing],
    category: [problem.category],
    view: occurrences.map(({ result }) => viewOf(result)),
  });
  return `<article class="card" ${filters}><h3><b class="${standing}">${problem.category}</b> ${markup(problem.message)}</h3>${factsOf(problem)}
${pages > PAGES_ON_SHOW ? `<details><summary>On ${pages} pages</summary>${list}</details>` : list}</article>`;
}

function section<T>(title: string, items: T[], card: (item: T) => string): string {
  if (!items.length) return '';
  const more =
    items.length > MAX_LISTED ? `<p class="note">${items.length - MAX_LISTED} more are under their pages.</p>` : '';
  return `<section><h2>${title} (${items.length})</h2>\n${items.slice(0, MAX_LISTED).map(card).join('\n')}${more}</section>`;
}

function select(label: string, name: string, options: [value: string, text: string][]): string {
  const all = [['', 'All'] as const, ...new Map(options)];
  return `<label>${label}<select name="${name}">${all.map(([value, text]) => `<option value="${markup(value)}">${markup(text)}</option>`).join('')}</select></label>`;
}

function filters(results: Result[], distinct: Distinct[], anyFixed: boolean): string {
  const plain = (value: string): [string, string] => [value, value];
  const statuses = [
    ...distinct.map(({ standing }) => [standing, titleOf(standing, results)]),
    ...(anyFixed ? [['fixed', 'Fixed']] : []),
    ...results.flatMap(({ outcome }) => (outcome === 'failed' ? [] : [[outcome, WORDS[outcome]]])),
  ] as [string, string][];
  return `<form role="search" hidden><label>Search<input type="search" name="text" placeholder="Page, element, file or words"></label>
${select('Status', 'status', statuses)}${select(
    'Kind',
    'category',
    distinct.map(({ problem }) => plain(problem.category)),
  )}${select('View', 'view', results.map(viewOf).map(plain))}
<p class="note" role="status"></p></form>`;
}

export function htmlStart(results: Result[], notes: string[]): string {
  const [counts, distinct, fixed] = [tally(results), distinctProblems(results), fixedProblems(results)];
  const totals = (['failed', 'error', 'passed'] as const)
    .filter((outcome) => counts[outcome])
    .map((outcome) => `<b class="${outcome}">${counts[outcome]} ${WORDS[outcome].toLowerCase()}</b>`);
  const [failing, ...rest] = STANDINGS.map((kind) =>
    section(
      titleOf(kind, results),
      distinct.filter(({ standing }) => standing === kind),
      problemCard,
    ),
  );
  const errors = [
    ...groupBy(
      results.filter(({ error }) => error),
      ({ error }) => error?.problem,
    ).values(),
  ];
  const errorCard = (same: [Result, ...Result[]]) =>
    `<article class="card" ${filterable({ status: ['error'], category: [], view: same.map(viewOf) })}><h3><b class="error">${same[0].error?.code}</b> ${markup(same[0].error?.problem ?? '')}</h3><p><a href="#page-${results.indexOf(same[0])}">${markup(resultLabel(same[0]))}</a>${same.length > 1 ? ` and ${same.length - 1} more` : ''}</p></article>`;
  const fixedCard = ({ message, pages }: (typeof fixed)[number]) =>
    `<article class="card" ${filterable({ status: ['fixed'], category: [], view: [] })}><h3><b class="passed">fixed</b> ${markup(message)}</h3><p class="note">Was on ${plural(pages, 'page')}</p></article>`;
  const script = createHash('sha256').update(SCRIPT).digest('base64');
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${script}'">
<title>VibeLens check</title><style>${STYLE}</style></head>
<body><header><h1>VibeLens check</h1><p>${totals.join(' · ') || 'No pages in this shard.'}${distinct.length ? ` · <a href="#pages">Skip to the pages</a>` : ''}</p>
${notes.map((note) => `<p class="note">${markup(note)}</p>`).join('')}</header>
${filters(results, distinct, fixed.length > 0)}<script>${SCRIPT}</script><main>
${[failing, section(WORDS.error, errors, errorCard), section('Fixed', fixed, fixedCard), ...rest].join('\n')}
<section><h2 id="pages">Pages (${results.length})</h2>
`;
}

export const HTML_END = '</section></main></body></html>\n';
