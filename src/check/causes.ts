// A run's problems by their causes: each thing to edit or accept once, however many pages show it.
import { steady } from '../compare/steady.js';
import type { Problem } from '../report/problems.js';
import { describeEdit } from '../report/wording.js';
import { placeText } from '../sources/place.js';
import { plural } from '../util/text.js';
import { type JudgedProblem, pageOf, type Result } from './problems.js';

export interface Occurrence {
  /** Of the result. */
  index: number;
  result: Result;
  problem: JudgedProblem;
}

export type Standing = 'failing' | 'reported' | 'accepted';

export interface Cause {
  standing: Standing;
  /** The problem that says most. */
  problem: JudgedProblem;
  /** The line to edit, or else where the problem's element or error is. */
  source?: string;
  /** What else it brings about, each once. */
  effects: JudgedProblem[];
  occurrences: Occurrence[];
  pages: string[];
}

export const STANDINGS: Standing[] = ['failing', 'reported', 'accepted'];
/** What is broken comes before what has only changed. */
const WORST_FIRST: Problem['category'][] = ['steps', 'errors', 'requests', 'layout', 'behaviour', 'accessibility'];

export const standing = ({ fails, accepted }: JudgedProblem): Standing =>
  fails ? 'failing' : accepted ? 'accepted' : 'reported';

const rankOf = ({ category, isSideEffect }: JudgedProblem) =>
  (WORST_FIRST.includes(category) ? WORST_FIRST.indexOf(category) : WORST_FIRST.length) + Number(!!isSideEffect);

/** Problems that share one of these are the same. A measure in the message differs by viewport, and a selector by page. */
function likenessesOf(problem: JudgedProblem): string[] {
  const { category, kind, selector, message, source = '', rule = '' } = problem;
  const start = `${standing(problem)} ${category} ${kind}`;
  if (!kind || !selector) return [`${start} ${steady(message)} ${selector ? '' : steady(source)}`];
  if (category === 'visual' && rule) return [`${standing(problem)} ${category} ${rule} ${problem.origin?.path}`];
  const detail = category === 'visual' ? message.replace(selector, '').replace(/-?\d+/g, '') : '';
  const cause = `${rule} ${detail}`;
  return [
    `${start} ${selector} ${cause}`,
    ...(source && problem.places?.[0]?.line ? [`${start} ${source} ${cause}`] : []),
  ];
}

function grouped(occurrences: Occurrence[], keysOf: (problem: JudgedProblem) => string[]): Occurrence[][] {
  const groups = new Map<string, Occurrence[]>();
  for (const occurrence of occurrences) {
    const keys = keysOf(occurrence.problem);
    const group = keys.map((key) => groups.get(key)).find(Boolean) ?? [];
    group.push(occurrence);
    for (const key of keys) if (!groups.has(key)) groups.set(key, group);
  }
  return [...new Set(groups.values())];
}

const causeKeysOf = (problem: JudgedProblem) => [
  ...[problem.origin, problem.ruleAt].flatMap((place) =>
    place?.line ? `${standing(problem)} ${place.path}:${place.line}` : [],
  ),
  ...likenessesOf(problem),
];

/** The change of style on the same page that a side effect most likely follows from: the last one to start above it. */
function leadOf({ problem, result }: Occurrence): JudgedProblem | undefined {
  const leads = result.problems.filter(
    (at) => at.category === 'visual' && !at.isSideEffect && standing(at) === standing(problem),
  );
  const above = leads.filter(({ box }) => box && problem.box && box[1] <= problem.box[1] + problem.box[3]);
  return problem.isSideEffect
    ? (above.find(({ message }) => /width|height|padding|margin|size|gap/.test(message)) ?? leads[0])
    : undefined;
}

function causeOf(occurrences: Occurrence[]): Cause[] {
  const saysMore = ({ problem: a }: Occurrence, { problem: b }: Occurrence) =>
    rankOf(a) - rankOf(b) || Number(!a.edits) - Number(!b.edits) || Number(!a.fix) - Number(!b.fix);
  const [problem, ...effects] = grouped(occurrences.toSorted(saysMore), likenessesOf).flatMap(
    ([first]) => first?.problem ?? [],
  );
  if (!problem) return [];
  const source = problem.origin ? placeText({ ...problem.origin, column: undefined }) : problem.source;
  const pages = [...new Set(occurrences.map(({ result }) => pageOf(result)))];
  return [{ standing: standing(problem), problem, source, effects, occurrences, pages }];
}

/** Failing first, then breakage, then those on the most pages. */
export function causesOf(results: Result[]): Cause[] {
  const all = results.flatMap((result, index) => result.problems.map((problem) => ({ index, result, problem })));
  const leads = new Map(all.map((occurrence) => [occurrence.problem, leadOf(occurrence)]));
  return grouped(all, (problem) => causeKeysOf(leads.get(problem) ?? problem))
    .flatMap(causeOf)
    .sort(
      (a, b) =>
        STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) ||
        rankOf(a.problem) - rankOf(b.problem) ||
        b.pages.length - a.pages.length,
    );
}

/** So many of a cause's effects and pages are named where room is short. */
const NAMED = 3;

const someOf = (items: string[]) => [
  ...items.slice(0, NAMED),
  ...(items.length > NAMED ? [`and ${items.length - NAMED} more`] : []),
];

/** What is known of a cause beside its message, each with its label. Its pages come last. */
export function factsOfCause({ problem, source, effects, pages }: Cause): [label: string, text: string][] {
  return [
    ...factsOf({ ...problem, source }),
    ...someOf(effects.map(({ message }) => message)).map((message): [string, string] => ['also', message]),
    [`on ${plural(pages.length, 'page')}`, someOf(pages).join(', ')],
  ];
}

/** An edit says all that its fix does. */
export function factsOf({ source, rule, fix, edits, advice }: Problem): [label: string, text: string][] {
  const repairs = edits?.map((edit) => ['edit', describeEdit(edit)] as const) ?? [['fix', fix] as const];
  const facts = [['source', source] as const, ['rule', rule] as const, ...repairs, ['to do', advice] as const];
  const isSaid = (label: string) => label === 'source' && !!rule?.startsWith(`${source} `);
  return facts.flatMap(([label, text]) => (text && !isSaid(label) ? [[label, text]] : []));
}
