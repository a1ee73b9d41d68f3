import * as z from 'zod';
import { groupBy } from '../util/group-by.js';
import { LOAD } from '../util/limits.js';
import { readShape } from './shape.js';
import { type Format, parseJson } from './text-file.js';

/** What a HAR kept of a request's body. With neither text nor fields, the body is unknown. */
export interface SentBody {
  type: string;
  text?: string;
  fields?: { name: string; value?: string | null; fileName?: string | null }[];
  bytes?: number;
}

export interface Recording {
  method: string;
  url: string;
  sent: SentBody;
  status: number;
  headers: { name: string; value: string }[];
  /** Absent when the response had a body that was not saved. */
  body?: string;
  base64: boolean;
}

/** Recordings by `harKeyOf`, in the order that they were made. */
export type Har = Map<string, Recording[]>;

export const harKeyOf = (method: string, url: string): string =>
  `${method.toUpperCase()} ${url.replace(/[?#].*/s, '')}`;

const headerList = z.array(z.object({ name: z.string(), value: z.string() })).nullish();
const field = z.object({ name: z.string(), value: z.string().nullish(), fileName: z.string().nullish() });
const entry = z.object({
  request: z.object({
    method: z.string(),
    url: z.string(),
    // These only refine a match, so an exporter's odd value must not cost the whole file.
    headers: headerList.catch(undefined),
    bodySize: z.number().nullish().catch(undefined),
    postData: z
      .object({
        text: z.string().nullish(),
        mimeType: z.string().nullish().catch(undefined),
        params: z.array(field).nullish().catch(undefined),
      })
      .nullish(),
  }),
  response: z
    .object({
      status: z.number().nullish(),
      headers: headerList,
      redirectURL: z.string().nullish(),
      content: z
        .object({
          size: z.number().nullish(),
          mimeType: z.string().nullish(),
          text: z.string().nullish(),
          encoding: z.string().nullish(),
        })
        .nullish(),
    })
    .nullish(),
});
const har = z.object({ log: z.object({ entries: z.array(entry) }) });

// The saved body is already decoded, and a stand-in sets no cookie and answers CORS itself.
const DROPPED_HEADER =
  /^(content-(encoding|length|type)|transfer-encoding|set-cookie|location|alt-svc|access-control-allow-.*)$/i;

type Entry = z.infer<typeof entry>;

const headerIn = (headers: z.infer<typeof headerList>, name: string) =>
  headers?.find((given) => given.name.toLowerCase() === name)?.value;

function sentBody({ headers, bodySize, postData }: Entry['request']): SentBody {
  const type = headerIn(headers, 'content-type') ?? postData?.mimeType ?? '';
  if (postData?.text) return { type, text: postData.text };
  if (postData?.params?.length) return { type, fields: postData.params };
  // Playwright leaves out binary bodies and uploads, with an empty text or a bodySize of 0.
  const declared = headerIn(headers, 'content-length');
  const bytes = Number(declared ?? bodySize);
  if (bytes > 0) return { type, bytes };
  return declared === '0' || postData?.text === '' ? { type, text: '' } : { type };
}

/** For a response with no text. Its size proves nothing by itself: Playwright's minimal mode writes -1 for all. */
function wasEmpty({ request, response }: Entry): boolean {
  if (response?.status === 304) return false;
  if (request.method.toUpperCase() === 'HEAD' || response?.status === 204 || response?.status === 205) return true;
  const { size, text } = response?.content ?? {};
  const declared = Number(headerIn(response?.headers, 'content-length'));
  // Compressed, even an empty body has a length.
  if ((size ?? 0) > 0 || (declared > 0 && !headerIn(response?.headers, 'content-encoding'))) return false;
  return text === '' || size === 0 || declared === 0;
}

function toRecording({ request, response }: Entry): Recording | undefined {
  const { mimeType, text, encoding } = response?.content ?? {};
  const header = (name: string) => headerIn(response?.headers, name);
  // Browsers save a revalidated response as a 304 with the cached body.
  const status = response?.status === 304 && text ? 200 : (response?.status ?? 0);
  const location = status >= 300 && status < 400 ? (header('location') ?? response?.redirectURL) : undefined;
  const url = URL.parse(request.url)?.href.replace(/#.*/s, '');
  if (!url || status < 200 || status > 599) return undefined;

  const base64 = encoding?.toLowerCase() === 'base64';
  const declared = header('content-type') ?? mimeType ?? '';
  const type = base64 || !declared ? declared : `${declared.split(';')[0]}; charset=utf-8`;
  const headers = [
    ...(response?.headers ?? []).filter(({ name }) => !DROPPED_HEADER.test(name)),
    { name: 'Content-Type', value: type },
    { name: 'Location', value: location ?? '' },
  ].filter(({ name, value }) => /^[\w-]+$/.test(name) && /^[\t -~]+$/.test(value));
  const body = text || (location || wasEmpty({ request, response }) ? '' : undefined);
  return { method: request.method, url, sent: sentBody(request), status, headers, body, base64 };
}

export const HAR: Format<Har> = {
  flag: '--har',
  maxBytes: LOAD.harBytes,
  nextStep:
    "Export it again from the browser's Network panel with response content, or from Playwright with content: 'embed'.",
  parse(text) {
    const { entries } = readShape(har, parseJson(text), 'a HAR').log;
    const recordings = entries.flatMap((entry) => toRecording(entry) ?? []);
    if (recordings.every(({ body }) => body === undefined)) throw new Error('it holds no response with its content');
    return groupBy(recordings, ({ method, url }) => harKeyOf(method, url));
  },
};
