import { replay } from '../../src/offline/replay.js';
import { HAR } from '../../src/project/har.js';

const url = 'https://a/q';
const FORM = 'application/x-www-form-urlencoded';
const length = (bytes) => [{ name: 'Content-Length', value: String(bytes) }];
const entry = (request, response) => ({ request: { method: 'POST', url, ...request }, response });
const other = entry({ url: 'https://a/other' }, { status: 204 });
const ask = (entries, body: string | Buffer = '', type = 'text/plain') =>
  replay(HAR.parse(JSON.stringify({ log: { entries: [other, ...entries] } })), {
    method: 'POST',
    url,
    headers: { 'content-type': type },
    body: Buffer.from(body),
  });

test.each([
  ['omitted', { content: { size: 5 } }, undefined],
  ['omitted in minimal mode', { content: { size: -1 } }, undefined],
  ['attached', { content: { size: -1, _file: 'a.txt' } }, undefined],
  ['stripped', { content: { size: 0, text: '' }, headers: length(5) }, undefined],
  ['cached and omitted', { status: 304, content: { size: 0 } }, undefined],
  ['cached', { status: 304, content: { text: 'kept' } }, '200 kept'],
  ['empty', { content: { size: 0 } }, '200 '],
  ['empty in minimal mode', { content: { size: -1, text: '' } }, '200 '],
  ['declared empty', { content: { size: -1 }, headers: length(0) }, '200 '],
  ['a 204', { status: 204, content: { size: -1 } }, '204 '],
])('a response that is %s', async (_, response, expected) => {
  const { answer } = await ask([entry({}, { status: 200, ...response })]);
  expect(answer && `${answer.status} ${answer.body}`).toBe(expected);
});

const multipart = (boundary, who, file) =>
  `--${boundary}\r\nContent-Disposition: form-data; name="who"\r\n\r\n${who}\r\n` +
  `--${boundary}\r\nContent-Disposition: form-data; name="f"; filename="a.txt"\r\n\r\n${file}\r\n--${boundary}--\r\n`;
const upload = (who, file) => [multipart('new', who, file), 'multipart/form-data; boundary=new'];
const saved = (text) => ({ postData: { text } });
const uploads = [saved(multipart('old', 'Zoë', 'one')), saved(multipart('old', 'Zoë', 'two'))];
const params = (value) => ({ postData: { params: [{ name: 'a', value }] } });

test.each([
  ['text', [saved('1'), saved('2')], ['1'], '0'],
  ['other text', [saved('1')], ['3'], undefined],
  ['a body where none was sent', [{ headers: length(0) }], ['3'], undefined],
  ['multipart', uploads, upload('Zoë', 'one'), '0'],
  ['another field', uploads, upload('Bob', 'one'), undefined],
  ['another file', uploads, upload('Zoë', 'three'), undefined],
  ['a file from disk', uploads, upload('Zoë', ''), 'perhaps 1'],
  ['a file that was left out', [saved(multipart('old', 'Zoë', ''))], upload('Zoë', 'one'), 'perhaps 0'],
  ['fields saved decoded', [params('x+ y'), params('z')], ['a=x%2B+y', FORM], '0'],
  ['fields saved encoded', [params('x%2B+y'), params('z')], ['a=x%2B+y', FORM], '0'],
  ['spoilt binary data', [saved('a\ufffd'), saved('b\ufffd')], [Buffer.of(0x61, 0xff)], 'perhaps 0'],
  ['a body of known length', [2, 3].map((n) => ({ ...saved(''), headers: length(n) })), ['12'], 'perhaps 0'],
  ['a body of which nothing is known', [{}], ['12'], 'perhaps 0'],
])('a request with %s', async (_, requests, [body, type], expected) => {
  const entries = requests.map((request, at) => entry(request, { status: 200, content: { text: String(at) } }));
  const found = await ask(entries, body, type as string);
  expect(found && `${found.certain ? '' : 'perhaps '}${found.answer.body}`).toBe(expected);
});
