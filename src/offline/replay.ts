import type { Answer, Question } from '../browser/answer.js';
import { type Har, harKeyOf } from '../project/har.js';
import { bodyMatcher, MATCH } from './body-match.js';

/** Parameters that differ on every load by design. */
const CACHE_BUSTER = /^(_|t|ts|time|timestamp|cb|cachebust\w*|nocache|rand|random)$/i;

function stableQuery(url: string): string {
  const parameters = new URLSearchParams([...new URL(url).searchParams].filter(([name]) => !CACHE_BUSTER.test(name)));
  parameters.sort();
  return parameters.toString();
}

export interface Replay {
  /** Absent when the response was saved without its body. */
  answer?: Answer;
  /** Whether the whole of the request's body could be compared. */
  certain: boolean;
}

/** The latest of the recordings that fit this request best. Another query or another body is another request. */
export async function replay(har: Har, question: Question): Promise<Replay | undefined> {
  const { method, url } = question;
  const recordings = (har.get(harKeyOf(method, url)) ?? []).filter(
    (recording) => stableQuery(recording.url) === stableQuery(url),
  );
  if (!recordings.length) return undefined;
  const matchOf = await bodyMatcher(question);
  const rated = await Promise.all(
    recordings.map(async (recording) => ({ recording, match: await matchOf(recording.sent) })),
  );
  const closest = rated.reduce((best, { match }) => Math.max(best, match), MATCH.none);
  if (closest === MATCH.none) return undefined;
  const saved = rated.flatMap(({ recording, match }) =>
    match === closest && recording.body !== undefined ? [recording] : [],
  );
  const certain = closest === MATCH.whole;
  const recording = saved.findLast((at) => at.url === url) ?? saved.at(-1);
  if (!recording) return { certain };
  const { status, headers, body = '', base64 } = recording;
  return { certain, answer: { status, headers, body: Buffer.from(body, base64 ? 'base64' : 'utf8') } };
}
