// What is wrong with a page, a line each, as `check` lists it and `--ignore` matches it.
import type { Ref } from '../browser/page/refs.js';
import { type FailedRequest } from '../browser/record/exchange.js';
import type { KnownProblem } from '../compare/problems.js';
import type { Explanation, PageFinding } from '../diagnose/finding.js';
import { ruleOf } from '../diagnose/rules/index.js';
import { followsFromBlocked } from '../offline/blocked/errors.js';
import type { Traced, TracedMessage, TracedOverlay } from '../sources/diagnostics.js';
import type { CssRule, Place, Source } from '../sources/place.js';
import type { SourceEdit } from '../sources/splice.js';
import type { Box } from '../util/geometry.js';
import { groupBy } from '../util/group-by.js';
import { isBlocked } from '../util/is-blocked.js';
import { BUDGET } from '../util/limits.js';
import type { Masker } from '../util/mask.js';
import { matchesGlob } from '../util/text.js';
import { asCode, exactly, inFull, writeOut } from './draft.js';
import { byCause } from './fold.js';
import type { StepResult } from './shape.js';
import {
  describeFinding,
  describeRequest,
  describeRule,
  describeSource,
  describeUncaught,
  detailOf,
} from './wording.js';

/** What `--fail-on` takes. */
export const CATEGORIES = [
  'errors',
  'requests',
  'layout',
  'accessibility',
  'warnings',
  'blocked',
  'unknown-class',
  'polish',
  'behaviour',
] as const;
export type Category = (typeof CATEGORIES)[number];

export interface Problem extends KnownProblem {
  /** `steps` is a scenario's failed step, and `visual` a difference from the baseline's picture. */
  category: Category | 'steps' | 'visual';
  /** The message without what trials add, which depends on the time that they had. */
  gist?: string;
  selector?: string;
  rule?: string;
  fix?: string;
  edits?: SourceEdit[];
  box?: Box;
  /** What to do, where no fix says it. */
  advice?: string;
  /** Those that `source` and `rule` name. */
  places?: Place[];
  /** The line to edit, if one is known. */
  origin?: Place;
  /** Of `rule`. */
  ruleAt?: Place;
  /** It is what other changes on its page would bring about. */
  isSideEffect?: boolean;
  /** Its element, while the page is open. */
  ref?: Ref;
}

export function placed(source?: Source, rule?: CssRule): Pick<Problem, 'source' | 'rule' | 'places' | 'ruleAt'> {
  const places = [source ?? [], rule?.place ?? []].flat().filter((at) => 'path' in at);
  return { source: describeSource(source), rule: describeRule(rule), places, ruleAt: rule?.place };
}

const originOf = ({ edits: [edit] = [], rule }: Explanation): Place | undefined =>
  edit ? { path: edit.file, line: edit.line } : rule?.place?.line ? rule.place : undefined;

const categoryOfError = (text: string): Category => (followsFromBlocked(text) ? 'blocked' : 'errors');

export const problemOf = {
  overlay: ({ tool, message, place }: TracedOverlay): Problem => ({
    category: 'errors',
    message: `${tool} overlay: ${message}`,
    ...placed(place),
  }),
  uncaught: (error: Traced): Problem => ({
    category: categoryOfError(error.text),
    message: describeUncaught(error).split(/\n {4}at /)[0] ?? '',
    ...placed(error.place),
  }),
  console({ level, text, place }: TracedMessage): Problem | undefined {
    if (level === 'error')
      return { category: categoryOfError(text), message: `console.error: ${text}`, ...placed(place) };
    if (level === 'warning')
      return { category: 'warnings', foundBy: 'warnings', message: `console.warn: ${text}`, ...placed(place) };
  },
  step: ({ action, target, ok, error }: StepResult, at: number): Problem | undefined =>
    ok ? undefined : { category: 'steps', message: `step ${at + 1}, ${action}${target ? ` ${target}` : ''}: ${error}` },
  request: (request: FailedRequest): Problem => ({
    category: isBlocked(request) ? 'blocked' : 'requests',
    message: describeRequest(request),
  }),
  finding: (finding: Omit<PageFinding, 'box'> & { box?: Box; count?: number }): Problem => ({
    category: ruleOf(finding.kind).category,
    message: describeFinding({ ...finding, detail: detailOf(finding) }),
    gist: describeFinding({ ...finding, count: 1 }),
    kind: finding.kind,
    selector: finding.selector,
    ...placed(finding.source, finding.rule),
    fix: finding.fix,
    edits: finding.edits,
    origin: originOf(finding),
    ref: finding.frame ? undefined : finding.ref,
    box: finding.box,
    element: finding.identity,
  }),
};

/** The same problem, masked and capped as in a reply. */
export function maskProblem(problem: Problem, masker: Masker): Problem {
  const { message, gist, selector, source, rule, fix, edits, advice } = problem;
  // The selector is masked as code, where a password that is a plain word is there by chance.
  const line = (text: string) => {
    const start = selector ? text.indexOf(selector) + selector.length : 0;
    return writeOut<string[]>([asCode(text.slice(0, start)), inFull(text.slice(start), MAX_MESSAGE)], masker).join('');
  };
  const texts = {
    selector: asCode(selector),
    source: asCode(source, BUDGET.url),
    rule: asCode(rule),
    fix: asCode(fix),
    edits: edits && exactly(edits),
    advice,
  };
  return {
    ...problem,
    edits: undefined,
    ...writeOut<Partial<Problem>>(texts, masker),
    message: line(message),
    gist: gist && line(gist),
  };
}

/** An overlay's tool and message. */
const MAX_MESSAGE = BUDGET.overlayText + BUDGET.title;

/** A user may copy a pattern from a report, with the sentences that trials added to it. */
const gistOf = (pattern: string) => pattern.replace(/\. Cause: .*?(?= \(and \d+ more like it\)| \(other: |$)/, '');

/** Takes the problems that the user wants silenced out of a look's lists, before those are folded and cut. */
export class Sieve {
  #ignored = 0;

  constructor(
    private readonly patterns: readonly string[],
    private readonly masker: Masker,
  ) {}

  get isEmpty(): boolean {
    return !this.patterns.length;
  }

  get ignored(): number {
    return this.#ignored;
  }

  keep<T>(items: readonly T[], toProblem: (item: T) => Problem | undefined): T[] {
    const kept = items.filter((item) => this.isEmpty || !this.#matches(toProblem(item)));
    this.#ignored += items.length - kept.length;
    return kept;
  }

  #matches(problem: Problem | undefined): boolean {
    if (!problem) return false;
    const lines = [problem.gist ?? problem.message, ...(problem.gist ? [gistOf(problem.message)] : [])].map(
      (text) => `${text} ${problem.source ?? ''}`,
    );
    // A pattern may have been copied from a report, with its masks.
    return lines
      .flatMap((line) => [line, this.masker.text(line)])
      .some((form) =>
        this.patterns
          .flatMap((pattern) => (problem.kind ? gistOf(pattern) || [] : pattern))
          .some((pattern) => matchesGlob(`*${pattern.toLowerCase()}*`, form.toLowerCase())),
      );
  }
}

/** One problem for each cause and category, so that what fails a run is never folded into what does not. */
export const findingProblems = (findings: readonly PageFinding[]): Problem[] =>
  [...groupBy(findings, ({ kind }) => ruleOf(kind).category).values()].flatMap(byCause).map(problemOf.finding);
