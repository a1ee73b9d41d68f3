// The HTML report: the causes, then the pages. The pictures come last, so its start shows before they load.
import { createHash } from 'node:crypto';
import { groupBy } from '../../util/group-by.js';
import { plural } from '../../util/text.js';
import { type Cause, causesOf, STANDINGS } from '../causes.js';
import { markup } from '../formats.js';
import { pageOf, type Result, resultLabel, tally, viewOf } from '../problems.js';
import { fixedProblems, titleOf } from '../summary.js';
import { SCRIPT, STYLE } from './assets.js';
import { factList, filterable, WORDS } from './page.js';

/** Of each standing. The rest are with their pages. */
const MAX_LISTED = 300;
/** A problem on more pages than this has them folded away. */
const PAGES_ON_SHOW = 3;

export interface AboutRun {
  date: string;
  commit?: string;
  /** `command` accepts what the run has found. */
  baseline?: { folder: string; command: string };
}

function causeCard({ standing, problem, source, effects, occurrences, pages }: Cause): string {
  const places = [...groupBy(occurrences, ({ result }) => pageOf(result))].map(([page, onPage]) => {
    const views = [...new Map(onPage.map(({ index, result }) => [index, result]))].map(
      ([index, result]) => `<a href="#page-${index}">${markup(viewOf(result))}</a>`,
    );
    return `<li>${markup(page)} ${views.join(' · ')}</li>`;
  });
  const list = `<ul class="places">${places.join('')}</ul>`;
  const also = effects.slice(0, MAX_LISTED).map(({ message }) => `<li>${markup(message)}</li>`);
  const filters = filterable({
    status: [standing],
    category: occurrences.map((at) => at.problem.category),
    view: occurrences.map(({ result }) => viewOf(result)),
    page: pages,
  });
  return `<article class="card" ${filters}><h3><b class="${standing}">${problem.category}</b> ${markup(problem.message)}</h3>${factList({ ...problem, source })}
${also.length ? `<details><summary>${plural(effects.length, 'side effect')}</summary><ul class="places">${also.join('')}</ul></details>` : ''}
${pages.length > PAGES_ON_SHOW ? `<details><summary>On ${pages.length} pages</summary>${list}</details>` : list}</article>`;
}

function aboutLines({ date, commit, baseline }: AboutRun, hasNews: boolean): string {
  const facts = [
    date,
    commit && `commit <code>${markup(commit)}</code>`,
    baseline && `baseline <code>${markup(baseline.folder)}</code>`,
  ];
  const accept =
    baseline && hasNews ? `<p>To accept all of this, run <code>${markup(baseline.command)}</code></p>` : '';
  return `<p class="note">${facts.filter(Boolean).join(' · ')}</p>${accept}`;
}

function section<T>(title: string, items: T[], card: (item: T) => string): string {
  if (!items.length) return '';
  const more =
    items.length > MAX_LISTED ? `<p class="note">${items.length - MAX_LISTED} more are under their pages.</p>` : '';
  return `<section><h2>${title} (<span>${items.length}</span>)</h2>\n${items.slice(0, MAX_LISTED).map(card).join('\n')}${more}</section>`;
}

function select(label: string, name: string, options: [value: string, text: string][]): string {
  const all = [['', 'All'] as const, ...new Map(options)];
  return `<label>${label}<select name="${name}">${all.map(([value, text]) => `<option value="${markup(value)}">${markup(text)}</option>`).join('')}</select></label>`;
}

function filters(results: Result[], causes: Cause[], anyFixed: boolean): string {
  const plain = (value: string): [string, string] => [value, value];
  const statuses = [
    ...causes.map(({ standing }) => [standing, titleOf(standing, results)]),
    ...(anyFixed ? [['fixed', 'Fixed']] : []),
    ...results.flatMap(({ outcome }) => (outcome === 'failed' ? [] : [[outcome, WORDS[outcome]]])),
  ] as [string, string][];
  return `<form role="search" hidden><label>Search<input type="search" name="text" placeholder="Page, element, file or words"></label>
${select('Status', 'status', statuses)}${select(
    'Kind',
    'category',
    results.flatMap(({ problems }) => problems.map(({ category }) => plain(category))),
  )}${select('View', 'view', results.map(viewOf).map(plain))}${select('Page', 'page', results.map(pageOf).map(plain))}
<button type="reset">Clear</button><p class="note" role="status"></p></form>`;
}

export function htmlStart(results: Result[], notes: string[], about: AboutRun): string {
  const [counts, causes, fixed] = [tally(results), causesOf(results), fixedProblems(results)];
  const totals = (['failed', 'error', 'passed'] as const)
    .filter((outcome) => counts[outcome])
    .map((outcome) => `<b class="${outcome}">${counts[outcome]} ${WORDS[outcome].toLowerCase()}</b>`);
  const [failing, ...rest] = STANDINGS.map((kind) =>
    section(
      titleOf(kind, results),
      causes.filter(({ standing }) => standing === kind),
      causeCard,
    ),
  );
  const errors = [
    ...groupBy(
      results.filter(({ error }) => error),
      ({ error }) => error?.problem,
    ).values(),
  ];
  const errorCard = (same: [Result, ...Result[]]) =>
    `<article class="card" ${filterable({ status: ['error'], category: [], view: same.map(viewOf), page: same.map(pageOf) })}><h3><b class="error">${same[0].error?.code}</b> ${markup(same[0].error?.problem ?? '')}</h3><p><a href="#page-${results.indexOf(same[0])}">${markup(resultLabel(same[0]))}</a>${same.length > 1 ? ` and ${same.length - 1} more` : ''}</p></article>`;
  const fixedCard = ({ message, pages }: (typeof fixed)[number]) =>
    `<article class="card" ${filterable({ status: ['fixed'], category: [], view: results.map(viewOf), page: pages })}><h3><b class="passed">fixed</b> ${markup(message)}</h3><p class="note">Was on ${plural(pages.length, 'page')}</p></article>`;
  const script = createHash('sha256').update(SCRIPT).digest('base64');
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${script}'">
<title>VibeLens check</title><style>${STYLE}</style></head>
<body><header><h1>VibeLens check</h1><p>${totals.join(' · ') || 'No pages in this shard.'}${causes.length ? ` · <a href="#pages">Skip to the pages</a>` : ''}</p>
${aboutLines(about, counts.failed > 0)}${notes.map((note) => `<p class="note">${markup(note)}</p>`).join('')}</header>
${filters(results, causes, fixed.length > 0)}<script>${SCRIPT}</script><main>
${[failing, section(WORDS.error, errors, errorCard), section('Fixed', fixed, fixedCard), ...rest].join('\n')}
<section><h2 id="pages">Pages (<span>${results.length}</span>)</h2>
`;
}

export const HTML_END = '</section></main></body></html>\n';
