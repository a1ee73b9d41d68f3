import type { Diagnostics } from '../../browser/record/diagnostics.js';
import { type FailedRequest } from '../../browser/record/exchange.js';
import type { Snapshot } from '../../compare/compare.js';
import type { KnownProblem } from '../../compare/problems.js';
import type { PageFinding } from '../../diagnose/finding.js';
import { describeSource } from '../../report/wording.js';
import type { Overlay } from '../../sources/diagnostics.js';
import type { Revision } from '../../sources/revisions.js';
import { isBlocked } from '../../util/is-blocked.js';
import type { Picture } from '../picture/picture.js';

/** An error, a warning or a failed request, or else a finding. */
export interface KeptProblem extends KnownProblem {
  finding?: PageFinding;
  request?: Pick<FailedRequest, 'method' | 'url'>;
}

/** What a later look can be compared with. */
export interface KeptLook extends Snapshot<KeptProblem> {
  /** What the pictures and the findings were narrowed or widened to. */
  readonly selector?: string;
  readonly fullPage: boolean;
  /** Steps of an earlier call have acted on the page. */
  readonly hasBeenUsed?: boolean;
  /** It had added CSS, so it shows no state that the page was ever in. */
  readonly isTrial?: boolean;
  readonly pictures: readonly Picture[];
  readonly secrets: readonly string[];
  readonly revision?: Promise<Revision | undefined>;
  /** By `Date.now()`. */
  readonly at: number;
}

const MAX_LINE = 1000;

const firstLine = (text: string) => (text.split('\n', 1)[0] ?? '').slice(0, MAX_LINE);

export function problemsToKeep(
  { messages, exceptions, failures }: Pick<Diagnostics, 'messages' | 'exceptions' | 'failures'>,
  overlay: Pick<Overlay, 'message'> | undefined,
  findings: readonly PageFinding[],
): KeptProblem[] {
  const line = (category: string, text: string) => ({ category, message: `${category}: ${firstLine(text)}` });
  return [
    ...(overlay ? [line('overlay', overlay.message)] : []),
    ...exceptions.map(([text]) => line('uncaught', text)),
    ...messages
      .filter(({ level }) => level === 'error' || level === 'warning')
      .map(({ level, text }) => line(`console ${level}`, text)),
    // What the guard stopped is no fault of the page.
    ...failures
      .filter((request) => !isBlocked(request))
      .map(({ method, url, failure }) => ({
        ...line('request', `${method} ${url.slice(0, MAX_LINE / 2)} ${failure}`),
        request: { method, url },
      })),
    ...findings.map(keptFinding),
  ];
}

export function keptFinding(finding: PageFinding): KeptProblem {
  const { kind, identity: element, source, step, sign } = finding;
  return { category: 'finding', kind, message: '', element, source: describeSource(source), step, sign, finding };
}

export const showSamePart = (a: KeptLook, b: KeptLook): boolean =>
  a.selector === b.selector && a.fullPage === b.fullPage && a.pictures.length > 0 && b.pictures.length > 0;
