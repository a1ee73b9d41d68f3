import { labelOf, type Viewport } from '../browser/tab/viewport.js';
import { ROUNDING } from '../util/geometry.js';
import { BUDGET } from '../util/limits.js';
import { createMasker, type Masker } from '../util/mask.js';
import { head } from '../util/text.js';
import { asCode, asShown, type Draft, upTo, writeOut } from './draft.js';
import { fitReport } from './fit.js';
import { byCause } from './fold.js';
import { type Facts, partsOf } from './parts.js';
import type { BaseReport, Dom, Summary } from './shape.js';

/** Each round of fitting the DOM keeps this share of the last. */
const DOM_SHRINK = 0.9;

function cutDom(dom: Dom, html: string, max: number): { html: string; truncated: boolean } {
  if (html.length <= max && dom.fullLength <= dom.html.length) return { html, truncated: false };
  const original = Math.max(dom.fullLength, html.length);
  const mark = `<!-- VibeLens: DOM truncated at ${max} characters (original ${original}). -->`;
  return { html: head(html, max - mark.length).replace(/<[^>]*$/, '') + mark, truncated: true };
}

/** What a text block costs on the wire, where its JSON is itself a JSON string. */
export const textBytes = (json: unknown): number => Buffer.byteLength(JSON.stringify(JSON.stringify(json)));

/** Escaping can double a character, and on the wire it costs up to four bytes, so its count alone bounds nothing. */
function fitDom(dom: Dom | undefined, budget: number, masker: Masker): { html: string; truncated: boolean } {
  if (!dom || !budget) return { html: '', truncated: false };
  const masked = masker.dom(dom.html);
  for (let max = budget; ; max = Math.floor(max * DOM_SHRINK)) {
    const fitted = cutDom(dom, masked, max);
    const fitsText = budget > BUDGET.dom || JSON.stringify(fitted.html).length <= BUDGET.domInText;
    if (fitsText && textBytes(fitted.html) <= BUDGET.domBytes) return fitted;
  }
}

function leftOutOfPictures({ pictures }: Facts): string[] {
  const { shownTo = 0, wantedTo = 0 } = pictures.findLast((picture) => picture.wantedTo !== undefined) ?? {};
  if (shownTo >= wantedTo - ROUNDING) return [];
  return [
    `The pictures leave out y ${Math.round(shownTo)} to ${Math.round(wantedTo)} px. Use selector to see a part further down.`,
  ];
}

/** The reply's JSON for a look. This is where lists are folded and cut, and where secrets are masked. */
export function writeReport(
  request: { viewport: Viewport; fullPage: boolean; maxDomChars?: number },
  look: Facts,
  callNotices: string[],
  elapsedMs: number,
  uncut = false,
): BaseReport {
  const { observation } = look;
  const masker = createMasker(look.secrets);
  const dom = fitDom(observation.dom, observation.dom?.budget ?? request.maxDomChars ?? BUDGET.dom, masker);
  const summary: Draft<Summary> = {
    url: upTo(observation.url, BUDGET.url),
    pageTitle: asShown(observation.title, BUDGET.title),
    viewport: asCode(labelOf(request.viewport)),
    fullPage: request.fullPage,
    waitedMs: Math.round(observation.waitedMs),
    captureMs: Math.round(elapsedMs),
    ...observation.diagnostics.counts,
    domTruncated: dom.truncated,
    status: observation.status,
    settled: observation.settled && !look.findings.some(({ kind }) => kind === 'request-loop'),
    findings: observation.layout && byCause(look.findings).length,
  };
  // Whoever asks for a larger DOM gets it on top.
  const room = BUDGET.wholeText - Math.min(JSON.stringify(dom.html).length, BUDGET.domInText);
  const notices = [...callNotices, ...leftOutOfPictures(look)];
  return {
    ...fitReport(writeOut<Summary>(summary, masker), notices, partsOf(look), masker, uncut ? undefined : room),
    simplifiedDOM: dom.html,
  };
}
