// A look's pictures and text together, within the size that hosts take.
import { Tab } from '../browser/tab/tab.js';
import { dataOf } from '../gather/gatherer.js';
import { bytesOf, fitPictures } from '../gather/picture/fit.js';
import type { Picture } from '../gather/picture/picture.js';
import { SECTIONS, sectionsFor } from '../gather/sections.js';
import type { Cuts } from '../report/draft.js';
import { textBytes, writeReport } from '../report/reply.js';
import type { BaseReport } from '../report/shape.js';
import { BUDGET } from '../util/limits.js';
import type { Look } from './judge.js';
import type { StepOutcome } from './steps/run.js';
import type { Visit } from './visit.js';

type SectionKeys = { [At in (typeof SECTIONS)[number] as At['name']]?: Parameters<At['toText']>[0] };

/** The JSON of a reply. */
export interface Report extends BaseReport, SectionKeys {}

export interface Image {
  /** Base64. */
  data: string;
  mimeType: 'image/jpeg';
}

export interface Reply {
  report: Report;
  images: Image[];
}

/** For the notices and captions that fitting the pictures may add. */
const SLACK_BYTES = 2000;

/** Scales the pictures to the room that the text leaves, and drops the last ones if that is not enough. */
export async function writeReply(
  tab: Tab,
  { call, request, uncut }: Visit,
  look: Look,
  steps: readonly StepOutcome[],
): Promise<Reply & { pictures: readonly Picture[] }> {
  const sections = sectionsFor(request, uncut).map((section) => ({ section, data: dataOf(look.gathered, section) }));
  const parts = sections.map(({ section, data }) => ({
    key: section.name,
    draft: (cuts: Cuts) => (data === undefined ? section.empty : section.toReply(data, cuts)),
  }));
  // In the order in which they were taken.
  const added = sections
    .toReversed()
    .flatMap(({ section, data }) => (data === undefined ? [] : (section.picturesOf?.(data) ?? [])));
  const all = [...look.observation.pictures, ...added];
  const write = (pictures: readonly Picture[]): Report =>
    writeReport(request, { ...look, steps, pictures, sections: parts }, call.notices, call.elapsed, uncut);

  let pictures: readonly Picture[] = all;
  if (!uncut && bytesOf(all) > BUDGET.replyBytes - BUDGET.textBytes) {
    const room = BUDGET.replyBytes - SLACK_BYTES - textBytes(write(all));
    pictures = (await call.optional('Scaling the pictures', () => fitPictures(tab, all, room))) ?? all;
  }
  for (; ; pictures = pictures.slice(0, -1)) {
    const report = write(pictures);
    if (uncut || !pictures.length || bytesOf(pictures) + textBytes(report) <= BUDGET.replyBytes)
      return { report, pictures, images: pictures.map(({ data }) => ({ data, mimeType: 'image/jpeg' })) };
    call.aside('A picture was left out to keep the reply within its size limit.');
  }
}
