import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { firstWidths, nextWidth, rangesOf } from '../../src/gather/responsive/widths.js';
import { thresholdsIn } from '../../src/util/media-widths.js';
import { matchesMock } from '../../src/offline/mocks.js';
import { HAR } from '../../src/project/har.js';
import { STORAGE_STATE } from '../../src/project/storage-state.js';
import { decodeText, InputFile } from '../../src/project/text-file.js';
import { URL_LIST } from '../../src/project/url-list.js';

const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['a BOM', Buffer.from('\ufeffaé\nb')],
  ['CRLF', Buffer.from('aé\r\nb')],
  ['UTF-16 LE', utf16('\ufeffaé\r\nb')],
  ['UTF-16 BE', utf16('\ufeffaé\nb').swap16()],
])('reads %s', (_, bytes) => expect(decodeText(bytes)).toBe('aé\nb'));

test.each([
  ['Windows-1252', Buffer.from('/café', 'latin1')],
  ['Windows-1252 whose only accent comes after 100 kB', Buffer.from(`${'/a\n'.repeat(35_000)}/é`, 'latin1')],
  ['UTF-16 with no BOM', utf16('/a')],
])('a file in %s is refused with the cause', async (_, bytes) => {
  const folder = mkdtempSync(join(tmpdir(), 'inputs-'));
  writeFileSync(join(folder, 'urls.txt'), bytes);
  const reading = new InputFile(join(folder, 'urls.txt'), URL_LIST)
    .read()
    .finally(() => rmSync(folder, { recursive: true }));
  await expect(reading).rejects.toThrow('save it as UTF-8');
});

test('reads a short line in any encoding that has a BOM', () => {
  const encoders = [(text) => Buffer.from(text), utf16, (text) => utf16(text).swap16()];
  const lines = fc.string({ unit: 'grapheme', maxLength: 5 }).map((rest) => `/${rest}`);
  fc.assert(
    fc.property(lines, fc.constantFrom(...encoders), (line, encode) => {
      expect(decodeText(encode(`\ufeff${line}`))).toBe(line);
    }),
    { seed: 1 },
  );
});

const COOKIE = {
  name: 'sid',
  value: 'a b',
  domain: 'localhost',
  path: '/',
  expires: 4e9,
  httpOnly: true,
  secure: false,
};

test.each([
  ['Playwright', JSON.stringify({ cookies: [COOKIE], origins: [] })],
  ['Puppeteer', JSON.stringify([{ ...COOKIE, size: 6, session: false }])],
  [
    'an extension',
    JSON.stringify([
      {
        ...COOKIE,
        domain: '.LOCALHOST',
        hostOnly: true,
        expires: undefined,
        expirationDate: 4e9,
        sameSite: 'unspecified',
      },
    ]),
  ],
  ['cookies.txt', '# Netscape HTTP Cookie File\n\n#HttpOnly_localhost\tFALSE\t/\tFALSE\t4000000000\tsid\ta b\n'],
  ['cookies.txt with spaces', '#httponly_localhost  false / false 4000000000 sid a b '],
])('reads cookies from %s', (_, text) => expect(STORAGE_STATE.parse(text).cookies).toEqual([COOKIE]));

test.each([
  ['wget', 'localhost:3000', 'localhost'],
  ['wget', '127.0.0.1:3000', '127.0.0.1'],
  ['wget', '::1:3000', '[::1]'],
  ['curl', '::1', '[::1]'],
  ['curl', 'fd00::1:2', '[fd00::1:2]'],
  ['Python', 'localhost.local', 'localhost'],
  ['Python', '[::1].local', '[::1]'],
  ['Python', 'printer.local', 'printer.local'],
  ['a person', 'http://localhost:3000/', 'localhost'],
])('reads the domain that %s writes as %s', (_, written, domain) =>
  expect(STORAGE_STATE.parse(`${written}\tFALSE\t/\tFALSE\t\ta\tb`).cookies).toMatchObject([{ domain }]),
);

test.each([
  [STORAGE_STATE, '{"cookies":[{"name":"a"}]}', 'cookies[0].value'],
  [STORAGE_STATE, '{"log":{}}', 'neither "cookies" nor "origins"'],
  [STORAGE_STATE, '{\n"cookies":[],}', 'not valid JSON (line 2)'],
  [STORAGE_STATE, '\nsid=1', 'line 2'],
  [STORAGE_STATE, 'localhost\tFALSE\t/\tFALSE\t4,000\ta\tb', 'expiry on line 1'],
  [HAR, '{"cookies":[]}', 'not a HAR'],
  [
    HAR,
    '{"log":{"entries":[{"request":{"method":"GET","url":"https://a/"},"response":{"status":200,"content":{"size":5,"_file":"a"}}}]}}',
    'no response with its content',
  ],
  [URL_LIST, '# none', 'no URL'],
])('names the cause of a bad file: %#', (format, text, cause) => expect(() => format.parse(text)).toThrow(cause));

test('a list keeps fragments and drops comments', () =>
  expect(URL_LIST.parse('# pages\n :3000/#a # home\n\n"4000"')).toEqual([':3000/#a', '4000']));

test.each([
  ['/api/a', 'http://localhost:1/api/a?b=1', true],
  ['/api/a?b=2', 'http://localhost:1/api/a?b=1', false],
  ['/api', 'http://localhost:1/api/a', false],
  ['https://cdn.example', 'https://cdn.example/', true],
  ['cdn.example/*.css', 'https://cdn.example/a/b.css', true],
  ['/café', 'http://localhost/caf%C3%A9', true],
])('the mock %s on %s: %s', (pattern, url, expected) => expect(matchesMock(pattern, url)).toBe(expected));

test('reads thresholds from width conditions only', () =>
  expect(thresholdsIn(['(min-width: 48em) and (max-height: 500px)', '(400px < width <= 991.98px)'])).toEqual([
    768, 400, 991.98,
  ]));

test('the sweep finds both edges of any fault that starts at a breakpoint', () =>
  fc.assert(
    fc.property(fc.integer({ min: 320, max: 1800 }), fc.nat(100), (from, span) => {
      const [samples, queue] = [new Map(), firstWidths([from])];
      for (let width; (width = queue.shift() ?? nextWidth(samples));)
        samples.set(width, new Set(width >= from && width <= from + span ? ['x'] : []));
      expect(rangesOf(samples, (facts) => facts.has('x'))).toEqual([[from, from + span]]);
    }),
    { seed: 1 },
  ));
