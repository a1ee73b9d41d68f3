import type { Protocol } from 'puppeteer-core';
import { multipartFields } from '../../util/form.js';
import { BUDGET, LOAD } from '../../util/limits.js';
import { ifRefused } from '../../util/swallow.js';
import { collapse } from '../../util/text.js';
import { within } from '../../util/waiting.js';
import type { Bodies } from './exchange.js';
import type { Tracked } from './network.js';

/** A body that has arrived is read in a few ms; one that takes longer is still streaming. */
const BODY_MS = 300;

/** The start of a body as one line, unless it is binary. It is a copy, which lets go of the whole. */
function startOf(body: string, isBase64 = false): string | undefined {
  const text = Buffer.from(body.slice(0, LOAD.rawText), isBase64 ? 'base64' : 'utf8').toString();
  return (!text.includes('\0') && collapse(text)) || undefined;
}

/** As Latin-1, so that a binary body gives something too. */
export async function firstBytesOf({ cdp, id }: Tracked): Promise<string | undefined> {
  const got = await within(BODY_MS, cdp.send('Network.getResponseBody', { requestId: id })).catch(ifRefused);
  return got?.body
    ? Buffer.from(got.body.slice(0, BUDGET.url), got.base64Encoded ? 'base64' : 'utf8').toString('latin1')
    : undefined;
}

export async function responseBody({ cdp, id }: Tracked): Promise<string | undefined> {
  // A body that the page never read has not finished, so it can only be had as a stream.
  const streamed = async () => ({
    body: (await cdp.send('Network.streamResourceContent', { requestId: id })).bufferedData,
    base64Encoded: true,
  });
  const reading = cdp.send('Network.getResponseBody', { requestId: id }).catch(streamed);
  const response = await within(BODY_MS, reading).catch(ifRefused);
  return response && startOf(response.body, response.base64Encoded);
}

/** A multipart form as `name=value&…`. Its boundaries would fill the room, and hide a secret's name from the masking. */
async function asFields(body: string): Promise<string> {
  const fields = await multipartFields(body);
  const told = fields?.map(
    ({ name, fileName, content }) => `${name}=${fileName === undefined ? content.toString() : `(file ${fileName})`}`,
  );
  // One that cannot be read has no names to mask its secrets by.
  return told?.join('&') ?? (body.startsWith('--') ? '(a multipart form)' : body);
}

export const sentBody = ({ postDataEntries }: Protocol.Network.Request): string | undefined =>
  postDataEntries && Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'))).toString();

/** Reads an exchange's bodies from Chrome, and keeps them once it has ended. */
export function bodyReader(exchange: Tracked, request: Protocol.Network.Request): () => Promise<Bodies> {
  const { hasPostData, postDataEntries } = request;
  // Chrome tells only a short body of plain bytes unasked.
  const told = postDataEntries?.every(({ bytes }) => bytes !== undefined) ? sentBody(request) : undefined;
  const requestBody = async () => {
    if (told !== undefined || !hasPostData) return told;
    const asking = exchange.cdp.send('Network.getRequestPostData', { requestId: exchange.id });
    const answer = await within(BODY_MS, asking).catch(ifRefused);
    return answer?.base64Encoded ? Buffer.from(answer.postData, 'base64').toString() : answer?.postData;
  };
  const read = async () => {
    // The hops of a redirect share their id, and the body is the last one's.
    const hasAnswer = exchange.status > 0 && (exchange.status < 300 || exchange.status >= 400);
    const [sent, body] = await Promise.all([requestBody(), hasAnswer ? responseBody(exchange) : undefined]);
    return { requestBody: sent && startOf(await asFields(sent)), body };
  };
  let kept: Promise<Bodies> | undefined;
  return () => (exchange.end === undefined ? read() : (kept ??= read()));
}
