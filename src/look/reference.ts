// `compareWith`: a picture or another page, in place of the earlier look.
import { readDesign } from '../gather/changes/design-file.js';
import type { KeptLook } from '../gather/changes/kept-look.js';
import { validateLocalUrl } from '../guard/allowlist.js';
import { Call } from '../util/call.js';
import { asLensError, LensError } from '../util/errors.js';
import { TIME } from '../util/limits.js';
import type { Outcome } from './pipeline.js';
import type { Visit } from './visit.js';

type Plan = Omit<Visit, 'history'>;

const isAddress = (name: string) =>
  /^([a-z][\w+.-]+:\/\/|[^/\\]*:\d+([/?#]|$))/i.test(name) ||
  (!/\.(png|jpe?g|webp)$/i.test(name) && validateLocalUrl(name).ok);

/** The other page is brought to the same state, in a call of its own so that its notices are not taken for this page's. */
async function lookElsewhere<Given extends Plan>(
  visit: Given,
  url: string,
  look: (visit: Given) => Promise<Pick<Outcome, 'gaps' | 'report'>>,
): Promise<KeptLook> {
  const overdue = AbortSignal.timeout(visit.call.allow(TIME.otherPage));
  const call = new Call({ signal: AbortSignal.any([visit.call.signal, overdue]) });
  // What is asked of this page alone is left out.
  const same = Object.entries(visit.request).filter(([name]) => !/^(css|compareWith|live|saveTo)$/.test(name));
  const request = { ...Object.fromEntries(same), url, maxDomChars: 0, include: ['changes'], vary: [], also: [] };
  let kept: KeptLook | undefined;
  try {
    const { gaps, report } = await look({ ...visit, call, request, onKept: (now: KeptLook) => (kept = now) });
    for (const { text, only } of gaps) visit.call.gap(`At compareWith: ${text}`, only);
    const { steps = [], summary } = report;
    if (steps.some(({ ok }) => !ok)) visit.call.gap('At compareWith: a step failed, so that page is in another state.');
    if (summary.status >= 400) visit.call.aside(`At compareWith: the server answered ${summary.status}.`);
    if (visit.request.live)
      visit.call.aside("The page at compareWith was loaded anew, and had only this call's steps.");
    if (!kept) throw new LensError('TIMEOUT', 'The page could not be measured.', 'Look at that URL by itself.');
    return kept;
  } catch (error) {
    if (overdue.aborted)
      throw new LensError(
        'TIMEOUT',
        'The page at compareWith was not ready in time.',
        'Look at that URL by itself first.',
      );
    const { code, message, nextStep, data } = asLensError(error);
    throw new LensError(code, `At compareWith: ${message}`, nextStep, data);
  } finally {
    call.end();
  }
}

/** Runs `look` with what `compareWith` names at hand. Without `gate` there is no browser to open another page in. */
export async function withReference<Given extends Plan, Result extends Pick<Outcome, 'gaps' | 'report'>>(
  visit: Given,
  look: (visit: Given) => Promise<Result>,
  gate?: (url: string) => string,
): Promise<Result> {
  const { compareWith: name, include, screenshot } = visit.request;
  if (name === undefined) return look(visit);
  const request = { ...visit.request, include: [...include, 'changes'] };
  if (!isAddress(name.trim())) {
    if (!screenshot)
      throw new LensError('INVALID_ARGUMENT', 'A picture in compareWith needs a screenshot.', 'Leave screenshot out.');
    return look({ ...visit, request, reference: { design: await readDesign(name, visit.roots) } });
  }
  if (!gate)
    throw new LensError(
      'INVALID_ARGUMENT',
      'An observer opens no page, so compareWith must be a picture.',
      'Use inspect to compare two URLs.',
    );
  return look({ ...visit, request, reference: { before: await lookElsewhere(visit, gate(name), look) } });
}
