import { type Har, placeOf, type Recording } from '../inputs/har.js';
import type { Answer, Question } from './answer.js';

/** Parameters that differ on every load by design. */
const CACHE_BUSTER = /^(_|t|ts|time|timestamp|cb|cachebust\w*|nocache|rand|random)$/i;

function stableQuery(url: string): string {
  const parameters = new URLSearchParams([...new URL(url).searchParams].filter(([name]) => !CACHE_BUSTER.test(name)));
  parameters.sort();
  return parameters.toString();
}

/** The latest recording of this request. Another query or another body is another request. */
export function replay(har: Har, { method, url, postData }: Question): Answer | undefined {
  const recordings = (har.get(placeOf(method, url)) ?? []).filter(
    (recording) => stableQuery(recording.url) === stableQuery(url),
  );
  const sameBody = (recording: Recording) => (recording.postData ?? '') === (postData ?? '');
  const recording =
    recordings.findLast((at) => at.url === url && sameBody(at)) ??
    recordings.findLast(sameBody) ??
    recordings.findLast((at) => at.postData === undefined);
  if (!recording) return undefined;
  const { status, headers, body, base64 } = recording;
  return { status, headers, body: Buffer.from(body, base64 ? 'base64' : 'utf8') };
}
