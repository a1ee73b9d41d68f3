import { harmOf } from '../../src/diagnose/fixes/harm.js';

import { firstWidths, limitTo, widthsToRecheck } from '../../src/gather/responsive/widths.js';
import { problemOf, Sieve } from '../../src/report/problems.js';
import { createMasker } from '../../src/util/mask.js';
import { box, measuredPage } from '../support/measured.js';

test.each([
  [320, 599, '(max-width: 599px)'],
  [700, 1920, '(min-width: 700px)'],
  [700, 799, '(min-width: 700px) and (max-width: 799px)'],
  [320, 1920, ''],
])('%i to %i px is %s', (fromWidth, toWidth, query) => expect(limitTo({ fromWidth, toWidth })).toBe(query));

test('a fix is tried again at the ends of its range, beside each breakpoint, and between', () => {
  const widths = widthsToRecheck([...firstWidths([768]), 555, 556], [{ fromWidth: 320, toWidth: 555 }]);
  expect(widths).toEqual(expect.arrayContaining([320, 480, 555, 556, 767, 769, 1920]));
  expect(widths.length).toBeLessThan(20);
});

describe('harm', () => {
  const TEXT = { text: 'Some words to read', colour: [0, 0, 0, 1] };
  const pageWith = (at, traits = {}, wrapper = {}) =>
    measuredPage([
      box('changed', [0, 0, 390, 20], {}),
      box('section', [0, 100, 390, 100], wrapper, box('text', at, { ...TEXT, ...traits })),
    ]);
  const before = pageWith([0, 100, 200, 20]);
  const crushed = [0, 1, 2, 3].map((row) => [0, 100 + row * 20, 30, 20]);

  test.each([
    ['moving down with the flow', pageWith([0, 160, 200, 20]), undefined],
    ['leaving the screen', pageWith([-150, 100, 200, 20]), 'hides'],
    ['being cut', pageWith([0, 195, 200, 20], {}, { overflowX: 'hidden' }), 'hides'],
    ['losing contrast', pageWith([0, 100, 200, 20], { colour: [230, 230, 230, 1] }), 'fades'],
    ['becoming a column', pageWith([0, 100, 30, 80], { lines: crushed }), 'crushes'],
    ['jumping sideways', pageWith([100, 100, 200, 20]), 'moves'],
  ])('to other text by %s', (_, after, harm) => {
    const outcome = {
      before,
      after,
      now: ({ index }) => after.nodes[index],
      earlier: ({ index }) => before.nodes[index],
    };
    expect(harmOf(outcome, [before.nodes[1]])).toBe(harm);
  });
});

test.each([
  ['max-width', 0],
  ['past the viewport (other: .b)', 1],
  ['img: 9 px past the viewport. Cause: img has no', 1],
])('--ignore %s does not depend on what trials added', (pattern, ignored) => {
  const plain = { kind: 'viewport-overflow', selector: 'img', detail: '9 px past the viewport', other: '.b' };
  const tried = { because: 'img has no max-width' };
  const sieve = new Sieve([pattern], createMasker([]));
  sieve.keep([plain, { ...plain, ...tried }], problemOf.finding);
  expect(sieve.ignored).toBe(ignored * 2);
});
