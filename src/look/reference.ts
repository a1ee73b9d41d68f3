// `compareWith`: a picture or another page, in place of the earlier look.
import { readDesign } from '../gather/changes/design-file.js';
import type { KeptLook } from '../gather/changes/kept-look.js';
import { validateLocalUrl } from '../guard/allowlist.js';
import { asLensError, LensError } from '../util/errors.js';
import { lookApart, type Plan } from './apart.js';
import type { Outcome } from './pipeline.js';

const isAddress = (name: string) =>
  /^([a-z][\w+.-]+:\/\/|[^/\\]*:\d+([/?#]|$))/i.test(name) ||
  (!/\.(png|jpe?g|webp)$/i.test(name) && validateLocalUrl(name).ok);

/** The other page is brought to the same state. */
async function lookElsewhere<Given extends Plan>(
  visit: Given,
  url: string,
  look: (visit: Given) => Promise<Pick<Outcome, 'gaps' | 'report'>>,
): Promise<KeptLook> {
  try {
    const { kept, gaps, report } = await lookApart(visit, { url, include: ['changes'] }, look);
    for (const { text, only } of gaps) visit.call.gap(`At compareWith: ${text}`, only);
    const { steps = [], summary } = report;
    if (steps.some(({ ok }) => !ok)) visit.call.gap('At compareWith: a step failed, so that page is in another state.');
    if (summary.status >= 400) visit.call.aside(`At compareWith: the server answered ${summary.status}.`);
    if (visit.request.live)
      visit.call.aside("The page at compareWith was loaded anew, and had only this call's steps.");
    return kept;
  } catch (error) {
    const { code, message, nextStep, data } = asLensError(error);
    throw new LensError(code, `At compareWith: ${message}`, nextStep, data);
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
