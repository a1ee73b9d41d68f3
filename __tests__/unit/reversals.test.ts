import fc from 'fast-check';
import { reversalsOf } from '../../src/gather/findings/reversals.js';
import { hunksBetween } from '../../src/sources/revisions.js';

const revision = (files) => new Map(Object.entries(files).map(([path, text]) => [path, { path, text }]));
const between = (before, now) => hunksBetween(revision(before), revision(now));
const takenBack = (text, splices) =>
  splices
    .toSorted((a, b) => b.start - a.start)
    .reduce((rest, at) => rest.slice(0, at.start) + at.text + rest.slice(at.end), text);

test('taking back every hunk gives the earlier text, but for its spaces', async () => {
  const text = fc
    .array(fc.constantFrom('a', 'b;', '"c d"', ' ', '\n', '\n'), { maxLength: 30 })
    .map((parts) => parts.join(''));
  const bare = (given) => given.replace(/\s/g, '');
  await fc.assert(
    fc.asyncProperty(text, text, async (old, now) => {
      const { hunks } = await between({ 'a.ts': old }, { 'a.ts': now });
      expect(bare(takenBack(now, hunks.toReversed()))).toBe(bare(old));
    }),
  );
});

test.each([
  ['a new file', { 'a.css': 'a' }, { 'a.css': 'b', 'b.css': '' }],
  ['a deleted one', { 'a.css': 'a', 'b.css': '' }, { 'a.css': 'b' }],
  ["a library's", { 'vendor/a.css': 'a' }, { 'vendor/a.css': 'b' }],
])('with %s, the hunks are not all that was edited', async (_, before, now) =>
  expect((await between(before, now)).isAll).toBe(false),
);

const row = { name: 'main', classes: 'row page', box: [0, 0, 90, 20], children: [] };
function node(ref, classes, children = []) {
  const made = {
    ref,
    name: 'div',
    classes,
    box: [0, 0, 90, 20],
    parent: row,
    children,
    element: { content: 'Orders' },
  };
  row.children.push(made);
  return made;
}
const restyled = (ref, from, to, property = 'width') => ({
  change: 'style',
  before: node(ref, from),
  after: node(ref, to),
  styles: [{ property, before: '100%', after: '50%' }],
  alike: [],
});
const tag = (classes, text = 'Orders') => `<div class="${classes}">${text}</div>\n`;

test.each([
  [
    'the columns of a row go back together, and another page stays',
    { 'a.html': tag('col-12') + tag('col-12 end'), 'b.html': tag('p-2') },
    { 'a.html': tag('col-4') + tag('col-8 end'), 'b.html': tag('p-4') },
    [restyled(1, 'col-12', 'col-4'), restyled(2, 'col-12 end', 'col-8 end')],
    [['col-12', 'col-12']],
  ],
  [
    'a line whose words changed too stays',
    { 'a.html': tag('col-12') },
    { 'a.html': tag('col-4', 'All orders') },
    [{ ...restyled(1, 'col-12', 'col-4'), change: 'text' }],
    [],
  ],
  ...[
    ['of two rules that may have done it, neither goes back alone', 'a.css', '.page .card', 'card', [['1px', '2px']]],
    [
      'a rule for another element goes back only with all the rest',
      'a.css',
      '.card b',
      'card',
      [['1px'], ['1px', '2px']],
    ],
    ['a rule for another page stays', 'a.css', '.cart .card', 'card', [['1px']]],
    ["a module's rule is known by its class", 'a.module.css', '.cart', '_card_1x2y3_1', [['1px']]],
  ].map(([name, file, other, classes, expected]) => [
    name,
    { [file]: `.card {\n width: 1px;\n}\n${other} {\n width: 2px;\n}` },
    { [file]: `.card {\n width: 3px;\n}\n${other} {\n width: 4px;\n}` },
    [restyled(1, classes, classes)],
    expected,
  ]),
  [
    'a whole rule that was removed comes back',
    { 'a.css': 'b {\n top: 0;\n}\n.card {\n width: 1px;\n}\n', 'b.css': 'i { color: red }' },
    { 'a.css': 'b {\n top: 0;\n}\n', 'b.css': 'i { color: blue }' },
    [restyled(1, 'card', 'card')],
    [['.card {\n width: 1px;\n}\n']],
  ],
  [
    'a selector that was taken from a list comes back, with what is nested under it',
    { 'a.scss': '.list,\n.page,\n.grid {\n .card {\n  width: 1px;\n }\n}\n', 'b.css': 'i { color: red }' },
    { 'a.scss': '.list,\n.grid {\n .card {\n  width: 1px;\n }\n}\n', 'b.css': 'i { color: blue }' },
    [restyled(1, 'card', 'card')],
    [['.page,\n']],
  ],
  [
    'a nested rule that was removed is no change to the rule around it',
    { 'a.scss': '.card {\n top: 0;\n .note {\n  width: 1px;\n }\n}\n', 'b.css': 'i { color: red }' },
    { 'a.scss': '.card {\n top: 0;\n}\n', 'b.css': 'i { color: blue }' },
    [{ ...restyled(1, 'card', 'card'), after: node(1, 'card', [node(2, 'note')]) }],
    [],
  ],
  [
    'a rule that was written anew goes back whole',
    { 'a.css': '.card {\n top: 0;\n width: 1px;\n}\n', 'b.css': 'i { color: red }' },
    { 'a.css': '.card {\n width: 2px;\n left: 0;\n}\n', 'b.css': 'i { color: blue }' },
    [restyled(1, 'card', 'card')],
    [['top: 0;\n width: 1px']],
  ],
  [
    'a class attribute that hid a label comes back',
    { 'a.html': '<div class="hidden sm:inline">Map</div>\n', 'b.css': 'i { color: red }' },
    { 'a.html': '<div>Map</div>\n', 'b.css': 'i { color: blue }' },
    [{ change: 'added', after: node(1, ''), styles: [], alike: [] }],
    [[' class="hidden sm:inline"']],
  ],
  [
    'what was written for a layout goes back with it, and a colour stays',
    { 'a.css': '.list {\n display: grid;\n}\n.term {\n grid-column: 1;\n}\n.row {\n color: red;\n}' },
    { 'a.css': '.list {\n display: flex;\n}\n.term {\n flex: none;\n}\n.row {\n color: blue;\n}' },
    [{ ...restyled(1, 'list', 'list', 'display'), after: node(1, 'list', [node(2, 'term')]) }],
    [['grid', 'grid-column: 1']],
  ],
  [
    'an item that is no block any more goes back with its row',
    { 'a.html': tag('flex tags') + tag('m-1 chip') },
    { 'a.html': tag('tags') + tag('chip') },
    ((list, chip) => [
      { ...list, styles: [{ property: 'display', before: 'flex' }] },
      {
        ...chip,
        after: Object.assign(chip.after, { parent: list.after }),
        styles: [{ property: 'display', before: 'block' }],
      },
    ])(restyled(1, 'flex tags', 'tags'), restyled(2, 'm-1 chip', 'chip')),
    [['flex ']],
  ],
  [
    'a rule that applied utilities comes back',
    { 'a.css': '.card {\n @apply w-full;\n}\nb {\n top: 0;\n}\n', 'b.css': 'i { color: red }' },
    { 'a.css': '.card {\n}\nb {\n top: 0;\n}\n', 'b.css': 'i { color: blue }' },
    [restyled(1, 'card', 'card')],
    [[' @apply w-full;\n']],
  ],
  [
    'a row of data is no style',
    { 'a.ts': "rows = [\n'a',\n]" },
    { 'a.ts': "rows = [\n'a',\n'b',\n]" },
    [{ change: 'added', after: node(1, ''), styles: [], alike: [] }],
    [],
  ],
  [
    "a tag's style goes back with its classes",
    { 'a.vue': '<div\n class="grid fit"\n :style="narrow"\n>\n<p\n class="a"\n>' },
    { 'a.vue': '<div\n class="grid"\n :style="wide"\n>\n<p\n class="b"\n>' },
    [restyled(1, 'grid fit', 'grid')],
    [[' fit', 'narrow']],
  ],
  [
    'the props of one file go back together',
    { 'a.tsx': '<Grid xs={12} md={6}>\n<b />\n<Grid xs={12}>' },
    { 'a.tsx': '<Grid xs={6}>\n<b />\n<Grid xs={4}>' },
    [restyled(1, 'css-1', 'css-2')],
    [['xs={12} md={6}', 'xs={12}']],
  ],
  [
    'props in two files stay, since one may be for another page',
    { 'a.tsx': '<Grid xs={12} />', 'b.tsx': '<Grid xs={12} />' },
    { 'a.tsx': '<Grid xs={6} />', 'b.tsx': '<Grid xs={4} />' },
    [restyled(1, 'css-1', 'css-2')],
    [],
  ],
  [
    'a rule that was removed from both themes comes back in both',
    { 'a.css': '.card { width: 1px }\nb { top: 0 }\n.card { width: 1px }\n', 'b.css': 'i { color: red }' },
    { 'a.css': 'b { top: 0 }\n', 'b.css': 'i { color: blue }' },
    [restyled(1, 'card', 'card')],
    [['.card { width: 1px }\n', '.card { width: 1px }\n']],
  ],
  [
    'a selector goes back although a clock has ticked',
    { 'a.css': '.card:not(.wide) {\n width: 1px;\n}' },
    { 'a.css': '.card {\n width: 1px;\n}' },
    [restyled(1, 'card', 'card'), { change: 'text', before: node(2, ''), after: node(2, ''), styles: [], alike: [] }],
    [['.card:not(.wide)']],
  ],
  [
    'a class that moved from a component to its use moves back',
    { 'use.vue': '<Icon class="middle" />', 'icon.vue': '<img class="icon inline">', 'b.css': 'i { color: red }' },
    { 'use.vue': '<Icon class="low inline" />', 'icon.vue': '<img class="icon">', 'b.css': 'i { color: blue }' },
    [restyled(1, 'icon inline middle', 'icon inline low')],
    [['middle', ' inline']],
  ],
  [
    'a rule comes back with the class that it needs',
    {
      'a.css': 'b { top: 0 }\n.card.code { width: 1px }\n',
      'a.html': '<p class="card {{ if .code }}code{{ end }}">',
      'b.css': 'i { color: red }',
    },
    { 'a.css': 'b { top: 0 }\n', 'a.html': '<p class="card ">', 'b.css': 'i { color: blue }' },
    [restyled(1, 'card code', 'card')],
    [['.card.code { width: 1px }\n', '{{ if .code }}code{{ end }}']],
  ],
  [
    'boxes that were given one padding get theirs back together',
    { 'a.css': '.card {\n padding: 0 15px;\n}\n.page {\n padding: 0 15px;\n}', 'b.css': 'i { color: red }' },
    { 'a.css': '.card {\n padding: 0 40px;\n}\n.page {\n padding: 0 40px;\n}', 'b.css': 'i { color: blue }' },
    [restyled(1, 'card', 'card', 'padding')],
    [['15px', '15px']],
  ],
  [
    'what was dropped beside the fault comes back with it, and what was written there stays',
    { 'a.html': tag('min-w-0 name') + tag('truncate title') + tag('date') },
    { 'a.html': tag('name') + tag('title') + tag('date p-2') },
    [
      restyled(1, 'min-w-0 name', 'name', 'min-width'),
      restyled(2, 'truncate title', 'title', 'white-space'),
      restyled(3, 'date', 'date p-2', 'padding'),
    ],
    [
      ['min-w-0 ', 'truncate '],
      ['min-w-0 ', 'truncate ', ''],
    ],
  ],
  [
    'a colour that was dropped beside it stays away',
    { 'a.html': tag('name') + tag('bg-red title') },
    { 'a.html': tag('name w-96') + tag('title') },
    [restyled(1, 'name', 'name w-96'), restyled(2, 'bg-red title', 'title', 'background-color')],
    [[''], ['bg-red '], ['', 'bg-red ']],
  ],
  [
    'a bar goes back with the room that an attribute made for it',
    { 'a.html': '<main class="row page">\n', 'b.html': tag('bar sticky') },
    { 'a.html': '<main class="row page" style="padding-top: 3rem">\n', 'b.html': tag('bar fixed') },
    [
      restyled(1, 'bar sticky', 'bar fixed', 'position'),
      { ...restyled(2, '', '', 'padding'), before: row, after: row },
    ],
    [[''], ['', 'sticky']],
  ],
  [
    'a style that moved from one component to another moves back',
    { 'a.jsx': '<Box sx={{\n maxWidth: 400,\n}} />', 'b.jsx': 'styled(Box)`\n color: red;\n`' },
    { 'a.jsx': '<Box sx={{\n}} />', 'b.jsx': 'styled(Box)`\n max-width: 90vw;\n color: red;\n`' },
    [restyled(1, 'css-1', 'css-2', 'max-width'), restyled(2, 'css-3', 'css-4', 'max-width')],
    [[' maxWidth: 400,\n', '']],
  ],
  [
    'the class that hid what has come is put back',
    { 'a.html': tag('tag hidden-xs') + tag('tag hidden-xs', 'Due') },
    { 'a.html': tag('tag') + tag('tag', 'Due') },
    [1, 2].map((ref) => ({ change: 'added', after: node(ref, 'tag'), styles: [], alike: [] })),
    [[' hidden-xs', ' hidden-xs']],
  ],
  [
    'the changes to a sheet that has no braces go back together',
    { 'a.styl': '.card\n  max-width: 380px\n', 'var.styl': '$card-width = 80%\n' },
    { 'a.styl': '.card\n', 'var.styl': '$card-width = 300px\n' },
    [restyled(1, 'card', 'card')],
    [['  max-width: 380px\n', '80%']],
  ],
  [
    'an element that is taken for its former wrapper gives no hunk the credit',
    { 'a.html': tag('flex cut'), 'b.html': '<div class="grow cut">\n<Avatar />\n</div>\n' },
    { 'a.html': tag('flex'), 'b.html': '<Avatar />\n' },
    [restyled(1, 'grow cut', 'flex', 'display')],
    [],
  ],
  [
    'one that names nothing that has changed here may be for another page',
    { 'a.styl': '.card\n  max-width: 380px\n', 'b.styl': '.cart\n  top: 0\n' },
    { 'a.styl': '.card\n', 'b.styl': '.cart\n  top: 9px\n' },
    [restyled(1, 'card', 'card')],
    [],
  ],
  [
    'a variable goes back with the rule that uses it',
    { 'a.css': '.card { color: var(--ink) }\n', 'b.css': ':root {\n  --ink: #111;\n  --gap: 0;\n}\n' },
    { 'a.css': '.card { color: gray }\n', 'b.css': ':root {\n  --gap: 0;\n}\n' },
    [restyled(1, 'card', 'card', 'color')],
    [['var(--ink)', expect.stringContaining('--ink: #111;')]],
  ],
  [
    'a class goes back with its nested rule',
    {
      'a.html': '<p class="card card--wide">\n',
      'b.scss': '.card {\n  top: 0;\n  &--wide {\n    overflow-wrap: anywhere;\n  }\n}\n',
    },
    { 'a.html': '<p class="card">\n', 'b.scss': '.card {\n  top: 0;\n}\n' },
    [restyled(1, 'card card--wide', 'card', 'color')],
    [[expect.stringContaining('card--wide'), expect.stringContaining('&--wide')]],
  ],
  [
    'a state goes back with the rule that hides it',
    { 'a.css': '.card {\n  width: 100%;\n}\n.a { top: 0 }\n.card.open { left: 0 }\n.b { top: 0 }\n' },
    { 'a.css': '.a { top: 0 }\n.b { top: 0 }\n' },
    [restyled(1, 'card', 'card')],
    [[expect.stringContaining('width'), expect.stringContaining('.card.open')]],
  ],
  [
    'a declaration that has moved goes back to its rule',
    { 'a.css': '.card {\n  top: 0;\n}\n.code {\n  width: 50%;\n  top: 0;\n}\n' },
    { 'a.css': '.card {\n  top: 0;\n  width: 50%;\n}\n.code {\n  top: 0;\n}\n' },
    [restyled(1, 'card', 'card')],
    [['', '  width: 50%;\n']],
  ],
  [
    'a scrollbar does not go back alone',
    { 'a.css': '.card { overflow: auto }\n.a { top: 0 }\n.card { width: 100% }\n' },
    { 'a.css': '.card { overflow: hidden }\n.a { top: 0 }\n.card { width: 50% }\n' },
    [
      {
        ...restyled(1, 'card', 'card'),
        styles: ['overflow', 'width'].map((property) => ({ property, before: 'auto' })),
      },
    ],
    [['100%'], ['auto', '100%']],
  ],
  [
    'a column goes back with its row, though a comment went with its classes',
    { 'a.html': `<!-- Two by two -->\n${tag('col-6')}<hr>\n${tag('col-6 end')}` },
    { 'a.html': `${tag('col-3')}<hr>\n${tag('col-3 end')}` },
    [restyled(1, 'col-6', 'col-3'), restyled(2, 'col-6 end', 'col-3 end')],
    [[expect.stringContaining('Two by two'), 'col-6']],
  ],
  ...['nav', 'Button'].map((name) => [
    `a style on a line of its own in <${name}> goes back, beside other edits`,
    { 'a.jsx': `<${name}\n  className="bar"\n  style={{\n    width: WIDE,\n  }}\n/>\n`, 'b.ts': 'a = 1' },
    { 'a.jsx': `<${name}\n  className="bar"\n  style={{\n    width: 20,\n  }}\n/>\n`, 'b.ts': 'a = 2' },
    [{ ...restyled(1, 'bar', 'bar'), after: { ...node(1, 'bar'), name: 'nav' } }],
    [['WIDE,']],
  ]),
  ['an edit that changed nothing here stays', { 'a.ts': 'a = 1' }, { 'a.ts': 'a = 2' }, [], []],
  [
    'a prop that is all that was edited goes back',
    { 'a.vue': '<Grid cols="1" />' },
    { 'a.vue': '<Grid cols="3" />' },
    [restyled(1, 'g', 'g')],
    [['1']],
  ],
])('%s', async (_, before, now, changes, expected) => {
  const reversals = reversalsOf(await between(before, now), changes);
  expect(reversals.map(({ splices }) => splices.map(({ text }) => text))).toEqual(expected);
});

test.each([
  ['goes back with its start', '', 1],
  ['that has brought words stays, and so does its start', 'Read the terms', 0],
])('an end tag %s', async (_, words, count) => {
  const lines = '<b>One</b>\n<b>Two</b>\n<b>Three</b>\n<b>Four</b>\n';
  const [old, now] = [
    `<div class="wide"><div>\n${lines}</div></div>\n`,
    `<div class="narrow"><p>\n${lines}${words}</p></div>\n`,
  ];
  const reversals = reversalsOf(await between({ 'a.html': old }, { 'a.html': now }), [
    restyled(1, 'wide div', 'narrow p'),
  ]);
  expect(reversals.map(({ splices }) => takenBack(now, splices))).toEqual(Array(count).fill(old));
});

test('with other data on the page too, taking the whole edit back must be tried', async () => {
  const edit = await between({ 'a.html': tag('col-12') }, { 'a.html': tag('col-4') });
  const [style, data] = [
    restyled(1, 'col-12', 'col-4'),
    { change: 'added', after: node(2, 'order'), styles: [], alike: [] },
  ];
  expect([[style], [style, data]].map((changes) => reversalsOf(edit, changes).map(({ isAll }) => isAll))).toEqual([
    [true],
    [false],
  ]);
});
