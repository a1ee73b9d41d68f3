import { compare } from '../../src/compare/compare.js';
import { compareElements } from '../../src/compare/elements.js';
import { compareProblems } from '../../src/compare/problems.js';
import { ownStyleChanges } from '../../src/compare/styles.js';
import { History } from '../../src/gather/changes/history.js';
import { problemsToKeep } from '../../src/gather/changes/kept-look.js';
import { describeChange, nameAsItWas } from '../../src/report/changes.js';

/** Rows of `[depth, name, text, y, height, style]` in a body. Style 1 is red, and style 2 has a background. */
function page(...rows) {
  const latestAt = [];
  const nodes = [[0, 'body', '', 0, 600], ...rows].map(([depth, name, text, y, height = 20, style = 0], ref) => {
    latestAt[depth] = ref;
    return { parent: latestAt[depth - 1] ?? -1, ref, name, text, box: [0, y, 800, height], style };
  });
  const clear = 'rgba(0, 0, 0, 0)';
  const styleSets = [
    ['black', clear],
    ['red', clear],
    ['black', 'grey'],
  ];
  return { nodes, properties: ['color', 'background-color'], styleSets, complete: true };
}

const told = (...both) =>
  compareElements(...both).map((at) => `${at.change} ${nameAsItWas(at.after ?? at.before)} ${describeChange(at)}`);

describe('findings', () => {
  const finding = (more = {}, kind = 'overlap') => ({
    kind,
    source: more.source,
    category: 'layout',
    message: '',
    element: { name: 'p.banner', content: 'Sale', twin: [0, 1], place: 'body > p:1', ...more },
  });

  test.each([
    ['a sibling comes before it', {}, { place: 'body > p:2' }],
    ['it is wrapped', {}, { place: 'body > div:1 > p:1' }],
    ['an identical one comes before it', {}, { place: 'body > p:2', twin: [1, 2] }],
    ['its text is edited', {}, { content: 'Sold out' }],
    ['its classes are edited', {}, { name: 'p.banner.wide' }],
    ['both are, on the same line', { source: 'a.html:3' }, { name: 'p.hero', content: 'New', source: 'a.html:3' }],
    ['everything but its id is', { label: '#a' }, { label: '#a', name: 'div', content: '', place: 'body > div:4' }],
  ])('one is the same when %s', (_, before, after) =>
    expect(compareProblems([finding(before)], [finding(after)])).toEqual({ fixed: [], introduced: [] }),
  );

  test.each([
    ['another kind', finding(), finding({}, 'clipped-text')],
    ['another card of the list', finding(), finding({ content: 'Other', place: 'body > p:2' })],
    ['the next of two identical ones', finding({ twin: [0, 2] }), finding({ twin: [1, 2], place: 'body > p:2' })],
    [
      'another row with the same test id',
      finding({ label: 'row' }),
      finding({ label: 'row', content: 'B', place: 'body > p:2' }),
    ],
  ])('%s is not', (_, before, after) =>
    expect(compareProblems([before], [after])).toEqual({ fixed: [before], introduced: [after] }),
  );
});

describe('elements', () => {
  const [TITLE, AD, END] = [
    [1, 'h1', 'Title', 0],
    [1, 'p.ad', 'Ad', 20],
    [1, 'p', 'End', 40],
  ];
  const BEFORE = page(TITLE, AD, END);

  test.each([
    [
      'a paragraph comes',
      [TITLE, [1, 'p', 'New', 20], [1, 'p.ad', 'Ad', 40], [1, 'p', 'End', 60]],
      ['added p 800x20 "New"'],
    ],
    ['one goes', [TITLE, [1, 'p', 'End', 20]], ['removed p.ad 800x20 "Ad"']],
    [
      'one grows',
      [
        [1, 'h1', 'Title', 0, 50],
        [1, 'p.ad', 'Ad', 50],
        [1, 'p', 'End', 70],
      ],
      ['resized h1 from 800x20 to 800x50'],
    ],
    ['one moves', [TITLE, [1, 'p.ad', 'Ad', 90], [1, 'p', 'End', 110]], ['moved p.ad by 0, 70 px']],
    ['text is edited', [[1, 'h1', 'Name', 0], AD, END], ['text h1 "Title" became "Name"']],
    [
      'a size is rounded',
      [
        [1, 'h1', 'Title', 0, 21],
        [1, 'p.ad', 'Ad', 21],
        [1, 'p', 'End', 41],
      ],
      [],
    ],
    ['one is wrapped', [[1, 'div', '', 0], [2, 'h1', 'Title', 0], AD, END], []],
    ['one is wrapped twice', [[1, 'div', '', 0], [2, 'header', '', 0], [3, 'h1', 'Title', 0], AD, END], []],
    ['its wrapper shows', [[1, 'div', '', 0, 20, 2], [2, 'h1', 'Title', 0], AD, END], ['added div 800x20 "Title"']],
    ['class and text are edited', [TITLE, [1, 'p.offer', 'Sale', 20], END], ['text p.offer "Ad" became "Sale"']],
    ['an id is generated', [TITLE, [1, 'p#radix-_r_1a_.ad', 'Ad', 20], END], []],
  ])('names the cause and not what it pushed, when %s', (_, after, expected) =>
    expect(told(BEFORE, page(...after))).toEqual(expected),
  );

  test('what is faded out in both is not compared', () => {
    const bar = (width, opacity) => ({
      nodes: [
        { parent: -1, ref: 0, name: 'body', text: '', box: [0, 0, 800, 600], style: 0 },
        { parent: 0, ref: 1, name: 'div', text: '', box: [0, 0, width, 2], style: 1 },
      ],
      properties: ['opacity'],
      styleSets: [['1'], [opacity]],
    });
    expect([told(bar(80, '0'), bar(800, '0')), told(bar(80, '1'), bar(800, '1'))]).toEqual([
      [],
      ['resized div from 80x2 to 800x2'],
    ]);
  });

  test('an item that leaves one end of a list is not the one that comes at the other', () => {
    const list = (...texts) => page(...texts.map((text, at) => [1, 'li', text, 20 * at]));
    expect(told(list('Size', 'Peers', 'Tags'), list('Name', 'Size', 'Peers'))).toEqual([
      'removed li 800x20 "Tags"',
      'added li 800x20 "Name"',
    ]);
  });

  test('a wrapper that goes is no change', () =>
    expect(told(page([1, 'div', '', 0], [2, 'h1', 'Title', 0], AD, END), BEFORE)).toEqual([]));

  test('nor is it taken for the element that it held, when that has other classes too', () => {
    const parts = (depth) => [
      [depth, 'img', '', 0],
      [depth, 'h2', 'Ada', 0],
    ];
    const wrapped = page([1, 'div.grow.cut', '', 0, 20, 1], [2, 'div.flex.centred.cut', '', 0], ...parts(3));
    const bare = page([1, 'div.flex.centred', '', 0], ...parts(2));
    expect([told(wrapped, bare), told(bare, wrapped)]).toEqual([[], []]);
  });

  test('a box whose classes have all changed is no wrapper of a child that has one of them', () => {
    const inside = [
      [2, 'div.flex.bar', '', 0],
      [3, 'h2', 'Ada', 0],
      [3, 'p', 'Admin', 0],
    ];
    const changes = compareElements(
      page([1, 'div.flex', '', 0], ...inside),
      page([1, 'div.grid', '', 0, 20, 1], ...inside),
    );
    expect(changes.filter(({ change }) => change !== 'style')).toEqual([]);
    expect(changes[0].after.name).toBe('div.grid');
  });

  test.each([
    ['p.text-[#333]', 'p.text-[#333]'],
    ['p#ad.text-[#333]', '#ad'],
  ])('%s, once gone, is called %s', (name, called) =>
    expect(told(page([1, name, 'Ad', 0]), page())).toEqual([`removed ${called} 800x20 "Ad"`]),
  );

  test('what moves by itself is left out', () =>
    expect(told(BEFORE, page([1, 'h1', '12:01', 0], AD, END), [1])).toEqual([]));
});

describe('styles', () => {
  const [BLACK, RED] = ['rgb(0, 0, 0)', 'rgb(255, 0, 0)'];
  const pair = (changes) => [0, 1].map((at) => Object.fromEntries(changes.map(([name, ...both]) => [name, both[at]])));
  const reddened = ['color', BLACK, RED];
  const enlarged = ['font-size', '16px', '20px'];

  test.each([
    ['an inherited colour', [reddened], [reddened], []],
    [
      'a background like that of its parent',
      [['background-color', BLACK, RED]],
      [['background-color', BLACK, RED]],
      ['background-color'],
    ],
    ['a border in currentcolor', [reddened, ['border-color', BLACK, RED]], [], ['color']],
    [
      'lengths in em',
      [enlarged, ['margin', '8px 0px', '10px 0px'], ['padding', '8px', '9px']],
      [],
      ['font-size', 'padding'],
    ],
    ['a font size in em', [['font-size', '32px', '40px']], [enlarged], []],
    [
      'a property that did not apply',
      [
        ['position', 'static', 'fixed'],
        ['inset', '', '0px'],
      ],
      [],
      ['position'],
    ],
  ])('only causes are named, with %s', (_, own, parent, expected) =>
    expect(ownStyleChanges(pair(own), pair(parent)).map(({ property }) => property)).toEqual(expected),
  );

  test('one edit is one row', () => {
    const list = (style) => page(...['a', 'b', 'c'].map((text, at) => [1, 'li', text, 20 * at, 20, style]));
    expect(told(list(0), list(1))).toEqual(['style li color: black became red, here and on at least 2 other elements']);
  });
});

const look = (more = {}) => ({
  fullPage: false,
  pictures: [{ data: 'a' }],
  elements: page(),
  problems: [],
  hasAll: { lines: true, faults: true },
  ...more,
});

describe('problems', () => {
  const seeing = (seen, more?) =>
    look({ problems: problemsToKeep({ messages: [], exceptions: [], failures: [], ...seen }, undefined, []), ...more });
  const logging = (text, more?) => seeing({ messages: [{ level: 'error', text }] }, more);
  const lines = (before, now) => {
    const { fixed, introduced } = compare(before, now);
    return [fixed, introduced].map((side) => side.map(({ message }) => message));
  };

  test('a new time or line is no news', () =>
    expect(lines(logging('12:00:01 bad\n at a.js:1'), logging('12:00:09 bad\n at a.js:2'))).toEqual([[], []]));

  test('nor is a new id in a request', () => {
    const cart = (id) => seeing({ failures: [{ method: 'GET', url: `/api/cart/${id}`, failure: 'HTTP 500' }] });
    expect(lines(cart('3f2a9c1e-7b4d-4e8a-9c21-5d6f7a8b9c0d'), cart('a1b2c3d4-e5f6-4a7b-8c9d-0e1f2a3b4c5d'))).toEqual([
      [],
      [],
    ]);
  });

  test('another message is', () =>
    expect(lines(logging('a'), logging('b'))).toEqual([['console error: a'], ['console error: b']]));

  test('nothing is called fixed by a look that could not record everything', () =>
    expect(lines(logging('a'), logging('b', { hasAll: { lines: false } }))).toEqual([[], ['console error: b']]));
});

describe('the history', () => {
  test('gives the latest look that shows the same part, or else the nearest', () => {
    const history = new History();
    const [whole, closeUp, blind] = [look(), look({ selector: 'p' }), look({ pictures: [] })];
    expect(history.swap('a', whole)).toBeUndefined();
    expect(history.swap('a', closeUp)).toBe(whole);
    expect(history.swap('a', blind)).toBe(whole);
    expect(history.swap('a', look({ selector: 'p' }))).toBe(closeUp);
    expect(history.swap('a', look())).toBe(whole);
    expect(history.swap('b', look())).toBeUndefined();
  });

  test('keeps 40 looks, and the latest however large', () => {
    const history = new History();
    for (let state = 0; state <= 40; state++) history.swap(state, look());
    expect([history.swap(1, look()) !== undefined, history.swap(0, look())]).toEqual([true, undefined]);
    const huge = look({ pictures: [{ data: 'x'.repeat(25_000_000) }] });
    history.swap('huge', huge);
    expect(history.swap('huge', look()) === huge).toBe(true);
  });
});
