import { judge } from '../../src/diagnose/judge.js';
import { ruleOf } from '../../src/diagnose/rules/index.js';
import { hasShapes } from '../../src/gather/picture/shapes.js';
import { contrastOf } from '../../src/util/colour.js';
import { box, measuredPage } from '../support/measured.js';

const TEXT = { text: 'Some words' };
const HIDES = { overflowX: 'hidden', overflowY: 'hidden' };
const SCROLLS = { scrollsSideways: true };
const said = (boxes, more?) =>
  judge(measuredPage(boxes, more))
    .filter(({ onlyIfPassing }) => !onlyIfPassing)
    .map(({ kind, node, detail }) => `${kind} ${node.name}: ${detail}`);

test.each([
  ['an empty body', [], {}, ['blank-page body: no text, picture or control is visible']],
  ['an empty body with generated content', [], { drawsMore: true }, []],
  ['text that fits', [box('p', [0, 0, 390, 20], TEXT)], {}, []],
  [
    'no viewport meta on a phone',
    [box('p', [0, 0, 390, 20], TEXT)],
    { hasViewportMeta: false },
    [expect.stringMatching(/^missing-viewport-meta body: laid out 390 px wide/)],
  ],
  [
    'a wide box, and not its content',
    [box('banner', [0, 0, 640, 20], { sizedBy: 'width' }, box('p', [0, 0, 640, 20], TEXT))],
    SCROLLS,
    ['viewport-overflow banner: 640 px wide, 250 px past the viewport'],
  ],
  [
    'a row that cannot wrap',
    [box('row', [0, 0, 390, 20], {}, box('a', [0, 0, 250, 20], TEXT), box('b', [250, 0, 250, 20], TEXT))],
    SCROLLS,
    ['viewport-overflow row: its content runs 110 px past the viewport'],
  ],
  [
    'a closed drawer',
    [box('p', [0, 0, 390, 20], TEXT), box('nav', [390, 0, 250, 800], { ...TEXT, position: 'absolute' })],
    SCROLLS,
    [],
  ],
  [
    'a field wider than its card',
    [box('card', [0, 0, 200, 50], { edged: true }, box('input', [0, 0, 300, 20], { role: 'field', sizedBy: 'width' }))],
    {},
    ["container-overflow input: 300 px wide, 100 px past its container's edge"],
  ],
  [
    'a field three px wider than its card',
    [box('card', [0, 0, 200, 50], { edged: true }, box('input', [0, 0, 203, 20], { role: 'field' }))],
    {},
    [],
  ],
  [
    'text that leaves its card and meets the next, which is one fault',
    [
      box('card', [0, 0, 200, 20], {
        ...TEXT,
        edged: true,
        shadowed: true,
        lines: [
          [0, 0, 200, 20],
          [0, 20, 200, 20],
        ],
      }),
      box('next', [0, 20, 200, 20], { text: 'Other words' }),
    ],
    {},
    ['container-overflow card: 20 px tall, and its content runs 16 px past its bottom edge'],
  ],
  [
    'text moved onto text',
    [box('a', [0, 0, 200, 20], TEXT), box('b', [0, 0, 100, 20], { text: 'Other words', nudge: 20 })],
    {},
    ['overlap b: its text and the other are drawn on each other over 100 x 11 px'],
  ],
  ['a text shadow made of the same words', [box('a', [0, 0, 200, 20], TEXT), box('b', [1, 1, 200, 20], TEXT)], {}, []],
  [
    'text cut by its box',
    [box('p', [0, 0, 100, 20], { ...TEXT, ...HIDES, lines: [[0, 0, 150, 20]] })],
    {},
    ['clipped-text p: 100 px wide, and 50 px of its text is cut off'],
  ],
  ['an ellipsis', [box('p', [0, 0, 100, 20], { ...TEXT, ...HIDES, elides: true, lines: [[0, 0, 150, 20]] })], {}, []],
  [
    'a box that is too wide and too low, which are two faults',
    [box('p', [0, 0, 500, 10], { ...TEXT, ...HIDES, sizedBy: 'width', lines: [[0, 0, 300, 20]] })],
    SCROLLS,
    [
      'viewport-overflow p: 500 px wide, 110 px past the viewport',
      'clipped-text p: 10 px tall, and 6 px of its text is cut off',
    ],
  ],
  [
    'an empty layer over a button',
    [
      box('buy', [0, 0, 80, 30], { role: 'button', cover: 'layer' }),
      box('layer', [0, 0, 390, 90], { position: 'absolute' }),
    ],
    {},
    ['covered-control buy: clicks on it land on an invisible element'],
  ],
  [
    'a menu over a button',
    [
      box('buy', [0, 0, 80, 30], { role: 'button', cover: 'menu' }),
      box('menu', [0, 0, 200, 90], { position: 'absolute', role: 'popup' }),
    ],
    {},
    [],
  ],
  [
    'an image that did not load',
    [box('img', [0, 0, 80, 80], { role: 'media', brokenSrc: 'http://localhost/a.png' })],
    {},
    ['broken-image img: http://localhost/a.png did not load as an image'],
  ],
])('%s', (_, boxes, more, expected) => expect(said(boxes, more)).toEqual(expected));

test.each([
  ['blank-page', { showsOverlay: false, pictureIsBlank: async () => true }, true],
  ['blank-page', { showsOverlay: false, pictureIsBlank: async () => false }, false],
  ['blank-page', { showsOverlay: true, pictureIsBlank: async () => true }, false],
  ['broken-image', { allows: () => true }, true],
  ['broken-image', { allows: () => false }, false],
])('confirming %s: %#', async (kind, witness, stands) =>
  expect(await ruleOf(kind).confirm(kind === 'broken-image' ? { resource: '/a.png' } : {}, witness)).toBe(stands),
);

test.each([
  ['one colour', () => 255, false],
  ['a gradient', (x, y) => x + y, false],
  ['two panes', (x) => (x < 30 ? 0 : 255), false],
  ['a dot', (x, y) => (x > 50 && x < 58 && y > 50 && y < 58 ? 0 : 255), true],
  ['a dot in a pane', (x, y) => (x < 30 || (x > 70 && x < 78 && y > 50 && y < 58) ? 0 : 255), true],
  ['stripes', (_, y) => (y % 20 < 10 ? 220 : 255), true],
])('a picture of %s has shapes: %#', (_, grey, expected) => {
  const data = Array.from({ length: 4 * 120 * 120 }, (_, at) => grey((at >> 2) % 120, Math.floor(at / 480)));
  expect(hasShapes({ data, width: 120, height: 120 })).toBe(expected);
});

const FIXED = { position: 'fixed', solid: true, filled: true };
const WHITE = { colour: [255, 255, 255, 1] };
const words = (text, more = {}) => [box('p', [0, 0, 390, 20], { text, ...more })];
const header = box('header', [0, 0, 390, 60], FIXED, box('logo', [0, 0, 50, 20], { text: 'Shop' }));
const photo = (to) => [
  box('img', [0, 0, ...to], {
    role: 'media',
    stretch: { from: { width: 200, height: 100 }, to: { width: to[0], height: to[1] } },
  }),
];

test.each([
  [
    'a title that starts under a header',
    [header, box('h1', [60, 30, 200, 20], TEXT)],
    { scrollRoom: { up: 0, down: 900 } },
    'covered-text h1: 200 px of its text lies behind a bar, at every scroll position',
  ],
  [
    'a title that was scrolled under it',
    [
      box('header', [0, 100, 390, 60], FIXED, box('logo', [0, 100, 50, 20], { text: 'Shop' })),
      box('h1', [60, 130, 200, 20], TEXT),
    ],
    { scrollRoom: { up: 100, down: 900 } },
    undefined,
  ],
  [
    'a menu cut by its card',
    [
      box(
        'card',
        [0, 0, 200, 50],
        HIDES,
        box('menu', [0, 20, 100, 60], {
          role: 'popup',
          popup: 'menu',
          position: 'absolute',
          ...TEXT,
          lines: [[0, 50, 80, 20]],
        }),
      ),
    ],
    {},
    'clipped-popup menu: an ancestor that clips its overflow cuts off its content by 16 px at the bottom',
  ],
  ['white on white', words('Some words', WHITE), {}, 'invisible-text p: its text is #ffffff on #ffffff'],
  ['a pale dash', words('—', WHITE), {}, undefined],
  [
    'a photo a quarter too tall',
    photo([200, 125]),
    {},
    'distorted-image img: a 200 x 100 picture is drawn at 200 x 125 px',
  ],
  ['a photo at half its size', photo([100, 50]), {}, undefined],
  [
    'a map with no height',
    [...words('Shops'), box('map', [0, 20, 390, 0], { withheld: 'a canvas' })],
    {},
    'collapsed map: it has no height, so a canvas in it does not show',
  ],
  [
    'a price',
    words('Total: $NaN'),
    {},
    'broken-text p: it shows NaN, in "Total: $NaN". Cause: a sum or a conversion was given something that is no number',
  ],
  [
    'a width',
    words('NaNpx'),
    {},
    'broken-text p: it shows NaN, in "NaNpx". Cause: a sum or a conversion was given something that is no number',
  ],
  ['a name', words('NaNoWriMo'), {}, undefined],
  ['undefined behaviour', words('This has undefined behaviour'), {}, undefined],
  [
    'a class with no rule',
    words('Late', {
      classes: ['p-2', 'hover:bg-red-200', 'js-late', 'font-regular', 'leading-1', 'text-md', 'tw:px-0'],
    }),
    { definedClasses: () => new Set(['p-2']) },
    expect.stringMatching(/^unknown-class p: no rule exists for hover:bg-red-200:/),
  ],
])('%s', (_, boxes, more, expected) => expect(said(boxes, more)).toEqual(expected ? [expected] : []));

test.each([
  [[255, 255, 255], [255, 255, 255], 1],
  [[255, 255, 255], [204, 204, 204], 1.61],
  [[33, 37, 41], [0, 0, 0], 1.2],
  [[119, 119, 136], [220, 53, 69], 1.03],
  [[238, 0, 0], [0, 136, 0], Infinity],
])('the contrast of %j and %j', (a, b, ratio) => expect(contrastOf(a, b)).toBeCloseTo(ratio));

test.each([
  ['a paler tint', [248, 163, 6], [215, 175, 110]],
  ["a JPEG's ringing", [234, 170, 7], [244, 150, 100]],
])('%s is no other hue', (_, a, b) => expect(contrastOf(a, b)).toBeLessThan(1.3));
