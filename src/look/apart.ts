// A look that is made only for another to be compared with.
import type { KeptLook } from '../gather/changes/kept-look.js';
import { Call } from '../util/call.js';
import { LensError } from '../util/errors.js';
import { TIME } from '../util/limits.js';
import type { Outcome } from './pipeline.js';
import type { LookRequest } from './request.js';
import type { Visit } from './visit.js';

export type Plan = Omit<Visit, 'history'>;

/** It has a call of its own, so that its notices are not taken for this page's. */
export async function lookApart<Given extends Plan, Result extends Pick<Outcome, 'gaps' | 'report'>>(
  visit: Given,
  unlike: Partial<LookRequest>,
  look: (visit: Given) => Promise<Result>,
): Promise<Result & { kept: KeptLook }> {
  const overdue = AbortSignal.timeout(Math.floor(visit.call.allow(TIME.otherPage)));
  const call = new Call({ signal: AbortSignal.any([visit.call.signal, overdue]) });
  // What is asked of this page alone is left out.
  const same = Object.entries(visit.request).filter(([name]) => !/^(css|compareWith|live|saveTo)$/.test(name));
  const request = { ...Object.fromEntries(same), maxDomChars: 0, include: [], vary: [], also: [], ...unlike };
  const nextStep = 'Look at that URL by itself first.';
  let kept: KeptLook | undefined;
  try {
    const result = await look({ ...visit, call, request, onKept: (now: KeptLook) => (kept = now) });
    if (!kept) throw new LensError('TIMEOUT', 'The page could not be measured.', nextStep);
    return { ...result, kept };
  } catch (error) {
    throw overdue.aborted ? new LensError('TIMEOUT', 'The page was not ready in time.', nextStep) : error;
  } finally {
    call.end();
  }
}

/** The page as a device or a preference loads it. Nothing where a load would not bring it back as it is. */
export function loadsAgain<Given extends Plan>(
  visit: Given,
  look: (visit: Given) => Promise<Outcome>,
): Visit['loadedOn'] {
  const { live, steps, session, css } = visit.request;
  if (live || steps.length || session !== undefined || css) return undefined;
  return async (setting, isTold) => {
    const gatherers = isTold ? [] : [{ name: 'Confirming', explainsFindings: true }];
    const { kept, gaps, detour, report } = await lookApart(
      { ...visit, gatherers, elsewhere: undefined },
      { ...setting, selector: undefined, fullPage: false, screenshot: isTold && visit.request.screenshot },
      look,
    );
    return gaps.length || detour || report.summary.status >= 400 ? undefined : kept;
  };
}
