import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { REPOSITORY } from '../../scripts/lib/client.js';
import { cleaned, fromStored, toStored } from '../../src/check/baseline/elements.js';
import { parseEntry, printEntry } from '../../src/check/baseline/format.js';
import { ENTRY_FILE, keyOf, stemOf } from '../../src/check/baseline/key.js';
import { Store } from '../../src/check/baseline/store.js';
import { comparePixels } from '../../src/compare/pixels.js';
import { compareProblems } from '../../src/compare/problems.js';
import { steady } from '../../src/compare/steady.js';
import { createMasker } from '../../src/util/mask.js';

const SAMPLE = join(REPOSITORY, 'fixtures/baseline-v1/baseline');
const sampleName = readdirSync(SAMPLE).find((name) => name.endsWith('.json'));
const sample = readFileSync(join(SAMPLE, sampleName), 'utf8').replaceAll('\r', '');

test('the sample of version 1 is found by its key, and prints as it was read', () => {
  expect(`${stemOf(keyOf({ url: 'http://localhost:1/', width: 500, height: 400 }))}.json`).toBe(sampleName);
  expect(printEntry(parseEntry(sample))).toBe(sample);
});

test.each([
  [
    { url: 'http://10.0.0.1:81/a?next=http%3A%2F%2Flocalhost%3A81%2Fb&token=abc#/c' },
    '/a?next=%2Fb&token=[masked]#/c',
    'desktop',
  ],
  [{ url: 'http://localhost/', viewport: 'mobile', colorScheme: 'dark', fullPage: true }, '/', 'mobile-dark-full'],
  [{ url: 'http://localhost/', width: 1920 }, '/', 'desktop'],
])('the key of %j', (options, page, view) => expect(keyOf(options)).toEqual({ page, view }));

test('names are safe, and differ where they read alike', () => {
  const names = ['/a/b', '/a-b', '/A/B', '../../x', '日本', 'x'.repeat(999), 'CON'].map(
    (page) => `${stemOf({ page, view: 'desktop' })}.json`,
  );
  expect(new Set(names).size).toBe(names.length);
  expect(names.filter((name) => !ENTRY_FILE.test(name) || name.length > 100)).toEqual([]);
});

test.each([
  ['GET http://localhost:3000/a?t=1: HTTP 404', 'GET http://127.0.0.1:81/a?t=22: HTTP 404', true],
  ['in /assets/index-BxK3a9_Z.js:1:200', 'in /assets/index-DqWeRtYu.js:7:9', true],
  ['no ._card_1a2b3_4 or .css-1x2y3z', 'no ._card_z9y8x_7 or .css-abcdef', true],
  ['took 12 ms at 2030-01-02T03:04:05.006Z', 'took 340 ms at 2031-01-02T03:04:06.007Z', true],
  ['failed\n    at a', 'failed\n    at b', true],
  ['GET /a: HTTP 404', 'GET /a: HTTP 500', false],
  ['GET /users/1: HTTP 404', 'GET /users/2: HTTP 404', false],
  ['GET /app-settings.js', 'GET /app-checkout.js', false],
  ['React error #418', 'React error #425', false],
  ['GET http://localhost.example/a', 'GET .example/a', false],
])('%j and %j are one problem: %s', (a, b, same) => expect(steady(a) === steady(b)).toBe(same));

describe('problems', () => {
  const error = (source) => ({ category: 'errors', message: 'x is undefined', source });
  const input = (id) => ({
    category: 'accessibility',
    kind: 'label',
    message: id,
    element: { label: `#${id}`, name: id, content: id, twin: [0, 1], place: id },
  });
  const more = (unlisted) => ({ category: 'accessibility', kind: 'label', message: 'more', unlisted });
  test.each([
    ['an error that moved to another file', [error('a.js:1')], [error('b.js:2')], 0, 0],
    ['an error that comes more often', [error('a.js:1')], [error('a.js:5'), error('a.js:9')], 0, 0],
    ['the same error from a second file', [error('a.js:1')], [error('a.js:1'), error('b.js:2')], 1, 0],
    ['one element mended and another broken', [input('a')], [input('b')], 1, 1],
    ['a cut list that moved up', [input('a'), more(3)], [input('b'), more(2)], 0, 1],
    ['a cut list that grew', [input('a'), more(3)], [input('a'), more(4)], 1, 0],
  ])('%s', (_, before, after, added, gone) => {
    const compared = compareProblems(before, after);
    expect([compared.introduced.length, compared.fixed.length]).toEqual([added, gone]);
  });
});

test('elements come back as they were stored, but for masked text', () => {
  const node = (parent, ref, text, style) => ({ parent, ref, name: 'p', text, box: [1, 2, 3, 4], style });
  const page = (ad, inAd) => ({
    nodes: [node(-1, 0, '', 0), node(0, 1, ad, 1), node(1, 2, inAd, 1), node(0, 3, 'kept', 0)],
    properties: ['color', 'gap'],
    styleSets: [
      ['red', '1px'],
      ['blue', ''],
    ],
    complete: true,
  });
  const stored = JSON.stringify(toStored(cleaned(page('ad', 'in the ad'), [1], createMasker([]))));
  const withStyles = ({ nodes, styleSets }) => nodes.map((at) => ({ ...at, style: styleSets[at.style] }));
  expect(withStyles(fromStored(JSON.parse(stored)))).toEqual(withStyles(page('', '')));
});

test.each([
  ['a card from white to near white', 20, 248, true],
  ['a rounding of one level', 20, 254, false],
  ['a full stop', 2, 0, true],
  ['one stray pixel', 1, 0, false],
])('%s is visible: %s', (_, side, level, visible) => {
  const [before, after] = [0, 1].map(() => new PNG({ width: 64, height: 64 }));
  for (const { data } of [before, after]) data.fill(255);
  for (let at = 0; at < side * side; at++) {
    const start = 4 * ((33 + Math.floor(at / side)) * 64 + 33 + (at % side));
    after.data.fill(level, start, start + 3);
  }
  expect(comparePixels(before, after).changed).toBe(visible ? side * side : 0);
});

describe('the folder', () => {
  const entry = parseEntry(sample);
  let folder;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'store-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  test.each([
    [sample.slice(0, 300), 'not valid JSON'],
    [`<<<<<<< HEAD\n${sample}`, 'merge conflict'],
    ['', 'it is empty'],
    ['[]', 'not a vibelens-baseline file'],
    [sample.replace('"screens"', '"other"'), 'at screens'],
  ])('a damaged entry %# is refused, and an update may replace it', async (text, cause) => {
    writeFileSync(join(folder, sampleName), text);
    const store = await Store.open(folder, false);
    await expect(store.read(entry, false)).rejects.toThrow(cause);
    expect(await store.read(entry, true)).toBeUndefined();
  });

  test('a newer entry is neither read, replaced nor removed', async () => {
    writeFileSync(join(folder, sampleName), sample.replace('"version": 1', '"version": 2'));
    const store = await Store.open(folder, true);
    for (const replacing of [false, true])
      await expect(store.read(entry, replacing)).rejects.toThrow('version 2, from a newer');
    expect((await store.entriesBut([]).next()).done).toBe(true);
  });

  test('only its own files are removed', async () => {
    const store = await Store.open(folder, true);
    const foreign = ['README.md', 'logo.png', 'notes_desktop_0123abcd.json', 'notes_desktop_0123abcd.png'];
    for (const name of foreign) writeFileSync(join(folder, name), '{}');
    const withScreens = (count) => ({ ...entry, screens: Array(count).fill([0, 0, 9, 9]) });
    const before = readdirSync(folder);
    await store.write(withScreens(3), [Buffer.from('a'), Buffer.from('b'), Buffer.from('c')]);
    await store.write(withScreens(2), [undefined, Buffer.from('d')]);
    expect(readdirSync(folder)).toEqual(before);
    await store.commit();
    expect([String(await store.picture(entry, 0)), String(await store.picture(entry, 1))]).toEqual(['a', 'd']);
    await expect(store.picture(entry, 2)).rejects.toThrow('missing');
    expect((await store.entriesBut([entry]).next()).done).toBe(true);
    for await (const stored of store.entriesBut([])) store.remove(stored);
    await store.commit();
    expect(readdirSync(folder).sort()).toEqual(foreign);
  });
});
