import type { Call } from '../model/call.js';
import { asLensError } from '../model/errors.js';
import { type Evidence, noEvidence, type Outcome } from '../model/evidence.js';
import { BUDGET } from '../model/limits.js';
import type { LookRequest } from '../model/request.js';
import { buildReply, textBytes, tidyError } from './reply.js';

/** For the notices and captions that fitting the pictures may add. */
const SLACK_BYTES = 2000;

type Gather = (output: { evidence: Evidence; roomForPictures: () => number }) => Promise<void>;

/** Lets `gather` fill in the evidence, turns that into a reply that fits, and ends the call. Throws only LensError. */
export async function answer(request: LookRequest, call: Call, gather: Gather): Promise<Outcome> {
  const evidence = noEvidence(request.url);
  const build = () => buildReply(request, evidence, [...call.notices], call.elapsed);
  try {
    await gather({ evidence, roomForPictures: () => BUDGET.replyBytes - SLACK_BYTES - textBytes(build().report) });
    for (;;) {
      const reply = build();
      const bytes = reply.images.reduce((sum, { data }) => sum + data.length, textBytes(reply.report));
      if (bytes <= BUDGET.replyBytes || !evidence.pictures.pop())
        return { ...reply, pictures: evidence.pictures, gap: call.firstGap };
      call.notice('A picture was left out to keep the reply within its size limit.');
    }
  } catch (error) {
    throw tidyError(asLensError(error), evidence.secrets);
  } finally {
    call.end();
  }
}
