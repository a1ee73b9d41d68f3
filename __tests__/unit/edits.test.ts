import fc from 'fast-check';

import { bootstrap } from '../../src/diagnose/edits/bootstrap.js';
import { repeatsClass, replaceClass } from '../../src/diagnose/edits/in-classes.js';
import { tailwind } from '../../src/diagnose/edits/tailwind.js';
import { isConditional, runsIn, runWith, spanOfClass, wholeOf } from '../../src/sources/find-class.js';
import { findEditedLine } from '../../src/sources/search.js';
import { toEdits, toJointEdits } from '../../src/sources/splice.js';
import { inColumnProp, inSx } from '../../src/diagnose/edits/in-props.js';
import { aroundTable } from '../../src/diagnose/edits/wrap.js';

test.each([
  ['min-width', '0', 'min-w-0', 'min-w-0'],
  ['max-width', '100%', 'max-w-full', 'max-w-full'],
  ['flex-direction', 'column', 'flex-col', 'flex-col'],
  ['position', 'relative', 'relative', 'relative'],
  ['padding-top', '69px', 'pt-20', 'pt-18'],
  ['z-index', '31', 'z-40', 'z-40'],
  ['z-index', '1041', undefined, 'z-1050'],
  ['grid-column', 'span 12 / span 12', 'col-span-12', 'col-span-12'],
  ['grid-template-columns', '1fr', 'grid-cols-1', 'grid-cols-1'],
  ['height', '2em', undefined, undefined],
  ['grid-template-columns', 'repeat(2, 1fr) 4px', undefined, undefined],
])('%s: %s is %s in Tailwind 3, and %s in 4', (property, value, ...names) =>
  expect([false, true].map((hasAnySpacing) => tailwind.classFor(property, value, { hasAnySpacing })?.name)).toEqual(
    names,
  ),
);

test.each([
  ['object-fit', 'cover', ['object-fit-cover'], [], 'object-fit-cover'],
  ['object-fit', 'cover', [], [], undefined],
  ['overflow-wrap', 'anywhere', ['text-break'], [], 'text-break'],
  ['right', '0', ['end-0', 'dropdown-menu-end'], ['dropdown-menu'], 'dropdown-menu-end'],
  ['left', 'auto', ['dropdown-menu-right'], ['dropdown-menu'], 'dropdown-menu-right'],
  ['right', '0', ['end-0', 'dropdown-menu-end'], ['badge'], 'end-0'],
])('%s: %s, where Bootstrap has %j and the element %j, is %s', (property, value, classes, own, name) => {
  const utilities = { 'object-fit: cover': 'object-fit-cover', 'right: 0': 'end-0' };
  expect(bootstrap.classFor(property, value, { classes, utilities }, undefined, own)?.name).toBe(name);
});

test.each([
  ['a.tsx', `const look = cva('flex §w-96', { variants: { size: { sm: 'h-8 w-8' } } });`],
  ['a.tsx', `<p className={cn("flex", wide && "§w-96")}>Use w-96 here</p>`],
  ['a.tsx', '<p className={`flex ${a} §w-96`} />'],
  ['a.vue', `<p class="flex" :class="{ '§w-96': wide }" />`],
  ['a.svelte', `<p class="§w-96 {gap} flex" />`],
  ['a.tsx', `const a = "flex w-96", b = 'flex w-96';`],
  ['a.tsx', `const other = 'grid gap-2 p-4 w-96';`],
])('in %s, %s', (path, marked) => {
  const run = runWith('w-96', [{ file: { path, text: marked.replace('§', '') } }], ['flex', 'w-96']);
  expect(run ? spanOfClass(run, 'w-96').start : -1).toBe(marked.indexOf('§'));
});

test.each([
  [`['flex', 'w-96', 'p-2']`, `['flex', 'p-2']`],
  [`cn("flex", "w-96")`, `cn("flex")`],
  [`pick(isWide, 'w-96', 'w-8')`, `pick(isWide, '', 'w-8')`],
])('a class that is taken out of %s leaves %s', (text, expected) => {
  const run = runWith('w-96', [{ file: { path: 'a.tsx', text } }], ['flex', 'w-96']);
  const patient = { classes: ['flex', 'w-96'], values: {} };
  const change = { property: 'width', value: 'auto', without: 'revert', patient, fix: {}, theme: {} };
  const [{ start, end, text: put }] = replaceClass(change, run, 'w-96', []).write();
  expect(text.slice(0, start) + put + text.slice(end)).toBe(expected);
});

test('edits, applied in any order, make just the changes that were meant', () => {
  const words = fc.array(fc.constantFrom('flex ', 'gap-4 ', '<div ', '\n', 'w-96 ', '">', 'x '), {
    minLength: 8,
    maxLength: 40,
  });
  let written = 0;
  const property = fc.property(
    words,
    fc.uniqueArray(fc.nat(7), { minLength: 1, maxLength: 3 }),
    fc.boolean(),
    (all, chosen, isBackwards) => {
      const file = { path: 'a.html', text: all.join('') };
      const splices = chosen.map((at) => ({
        file,
        start: all.slice(0, at).join('').length,
        end: all.slice(0, at + 1).join('').length,
        text: 'new ',
      }));
      const edits = toEdits(splices);
      if (!edits) return;
      written++;
      let { text } = file;
      for (const edit of isBackwards ? edits.toReversed() : edits) {
        expect(text.split(edit.old)).toHaveLength(2);
        text = text.replace(edit.old, edit.new);
      }
      expect(text).toBe(all.map((word, at) => (chosen.includes(at) ? 'new ' : word)).join(''));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(written).toBeGreaterThan(400);
});

test.each([
  ['an edited line', 'top\n<p class="b">\nend', 2],
  ['the same, under a new one', 'new\ntop\n<p class="b">\nend', 3],
  ['a line that is gone', 'top\nend', undefined],
  ['another in its place', 'top\n<h1>\nend', undefined],
])('%s', (_, source, line) => expect(findEditedLine(source, 'top\n<p class="a">\nend', 2)).toBe(line));

test('a splice that changes nothing is no edit', () => {
  const file = { path: 'a.css', text: 'p { margin: 0 }' };
  expect(toEdits([{ file, start: 4, end: 13, text: 'margin: 0' }])).toBeUndefined();
});

test('a line that is repeated under end tags is told by what follows it', () => {
  const card = (name) =>
    `${`${' '.repeat(90)}</div>\n`.repeat(4)}<div class="half">\n<div>\n<div>\n<div>\n<h2>${name}</h2>\n`;
  const file = { path: 'a.html', text: card('Team') + card('Progress') };
  const start = file.text.lastIndexOf('half');
  expect(toEdits([{ file, start, end: start + 4, text: 'full' }])[0].old).toMatch(
    /^<div class="half">[^]*Progress<\/h2>$/,
  );
});

test.each([
  ['a.tsx', '<table>x</table>', { framework: 'tailwind' }, '<div className="overflow-x-auto"><table>x</table></div>'],
  ['a.jsx', '<table>x</table>', {}, "<div style={{ overflowX: 'auto' }}><table>x</table></div>"],
  [
    'a.vue',
    '<table>x</table>',
    { scroller: 'table-responsive' },
    '<div class="table-responsive"><table>x</table></div>',
  ],
  ['a.vue', '<table v-else>x</table>', {}, undefined],
  ['a.html', '<table><table>x</table></table>', {}, undefined],
  ['a.php', '<table>x', {}, undefined],
])('a box around a table in %s: %s', (path, text, theme, expected) => {
  const file = { path, text };
  const tag = { file, name: 'table', span: { file, start: 0, end: text.indexOf('>') + 1 } };
  const splices = aroundTable({ ref: 1 }, tag, { set: {} }, theme)?.write();
  expect(splices && toEdits(splices).reduce((all, edit) => all.replace(edit.old, edit.new), text)).toBe(expected);
});

test('repairs whose edits meet get the same ones, and one that contradicts an earlier gets none', () => {
  const file = { path: 'a.css', text: 'a { top: 1px; left: 2px }\n\nfooter.far-away { margin: 30px }' };
  const swap = (old, text) => [{ file, start: file.text.indexOf(old), end: file.text.indexOf(old) + old.length, text }];
  const joint = toJointEdits(
    new Map([
      ['top', swap('1px', '0')],
      ['left', swap('left', 'right')],
      ['again', swap('1px', '5px')],
      ['far', swap('30px', '8px')],
    ]),
  );
  expect([...joint.keys()].sort()).toEqual(['far', 'left', 'top']);
  expect(joint.get('top')).toEqual(joint.get('left'));
  expect(['top', 'far'].map((name) => joint.get(name).map((edit) => edit.new))).toEqual([
    [expect.stringMatching(/top: 0; right/)],
    ['margin: 8px'],
  ]);
});

test.each([
  ['margin-inline-end', 'mr-2', 'me-2'],
  ['margin-inline-start', '-ml-[3px]', '-ms-[3px]'],
  ['padding-inline-start', 'pl-10', 'ps-10'],
  ['inset-inline-end', 'right-4', 'end-4'],
  ['margin-inline-end', 'space-x-2', undefined],
])('%s in place of %s keeps its spelling', (property, replacing, name) =>
  expect(tailwind.classFor(property, '8px', {}, replacing)?.name).toBe(name),
);

describe("the props of a library's component", () => {
  /** The tag once all of `set` is written in it, up to the width `below`. */
  function written(place, text, set, { classes = [], values = {}, below, ...more } = {}) {
    const tag = { file: { path: 'a.tsx', text }, start: 0, end: text.length };
    const splices = Object.entries(set).flatMap(([property, value]) => {
      const change = { patient: { classes, values }, property, value, fix: { colours: {} }, theme: {}, ...more };
      return place(change, tag)?.write(below && { width: below }) ?? [];
    });
    return splices.length ? toEdits(splices).reduce((all, edit) => all.replace(edit.old, edit.new), text) : undefined;
  }

  const A_THIRD = { 'max-width': '33.3333%', 'flex-basis': '33.3333%' };
  test.each([
    ['MuiGrid-grid-xs-4', '<Grid item xs={4} />', '50%', 1024, '<Grid item xs={6} md={4} />'],
    ['MuiGrid-grid-xs-4', '<Grid xs={4} sm={3} />', '100%', 768, '<Grid xs={12} sm={3} />'],
    ['MuiGrid-grid-xs-4', '<Grid size={4} />', '100%', 900, '<Grid size={{ xs: 12, md: 4 }} />'],
    ['MuiGrid-grid-xs-4', '<Grid xs={wide ? 8 : 4} />', '50%', 900, undefined],
    ['MuiGrid-grid-xs-4', '<Grid size={{ xs: 4, md: 2 }} />', '100%', 900, undefined],
    ['MuiGrid-grid-xs-4', '<Grid xs={4} sm={3} />', '100%', 1024, '<Grid xs={12} sm={3} />'],
    ['MuiGrid-grid-xs-4', '<Grid xs={4} sm={4} />', '100%', 1024, undefined],
    ['MuiGrid-grid-xs-6', '<Grid xs={6} md={4} />', '100%', 1280, undefined],
    ['el-col-8', '<el-col :span="8" />', '50%', 768, '<el-col :span="12" :sm="8" />'],
    ['ant-col-8', '<Col span={8} />', '100%', 1024, '<Col span={24} lg={8} />'],
    ['v-col-4', '<v-col cols="4" />', '100%', undefined, '<v-col cols="12" />'],
    ['column', '<Col span={8} />', '100%', 1024, undefined],
  ])('a column .%s, %s, gets %s below %s', (name, tag, value, below, expected) =>
    expect(
      written(
        inColumnProp,
        tag,
        { 'max-width': value, 'flex-basis': value },
        { classes: [name], values: A_THIRD, below },
      ),
    ).toBe(expected),
  );

  const ROW = { values: { 'flex-direction': 'row' }, below: 900 };
  test.each([
    ['<Box />', { overflow: 'hidden', 'min-width': '0' }, {}, "<Box sx={{ overflow: 'hidden', minWidth: '0' }} />"],
    ['<Box sx={{ p: 2 }} />', { 'flex-wrap': 'wrap' }, {}, "<Box sx={{ p: 2, flexWrap: 'wrap' }} />"],
    [
      '<Box sx={{ width: 500 }} />',
      { width: 'auto' },
      { becomes: 'max-width' },
      "<Box sx={{ width: '100%', maxWidth: 500 }} />",
    ],
    ['<Box width="40rem" />', { width: 'auto' }, { becomes: 'max-width' }, `<Box width={'100%'} maxWidth={"40rem"} />`],
    [
      "<Stack direction={'row'} />",
      { 'flex-direction': 'column' },
      ROW,
      "<Stack direction={{ xs: 'column', md: 'row' }} />",
    ],
    [
      '<Box sx={{ p: 2 }} />',
      { 'flex-direction': 'column' },
      ROW,
      "<Box sx={{ p: 2, flexDirection: { xs: 'column', md: 'row' } }} />",
    ],
    [
      "<Box sx={{ '& p': { height: 9 } }} />",
      { height: 'auto' },
      {},
      "<Box sx={{ '& p': { height: 9 }, height: 'auto' }} />",
    ],
    ['<Box sx={{ height }} />', { height: 'auto' }, {}, undefined],
    ['<Box sx={look} />', { height: 'auto' }, {}, undefined],
    ['<Box {...props} />', { height: 'auto' }, {}, undefined],
    ['<Box />', { color: '#111111' }, { fix: { colours: { color: {} } } }, undefined],
  ])('%s with %j', (tag, set, more, expected) => expect(written(inSx, tag, set, more)).toBe(expected));
});

test('classes between two expressions of a template are a run', () => {
  const text = '<p className={`${size} text-left flex ${cursor}`}>';
  const runs = runsIn(wholeOf({ path: 'Head.tsx', text }), ['text-left', 'flex']);
  expect(runs.map(({ names }) => names)).toEqual([['text-left', 'flex']]);
});

test.each([
  [['h-40', ' h-40'], true],
  [['h-40', ' shrink-0'], false],
])('an edit that writes %j in one string repeats a class: %s', (texts, repeats) => {
  const [run] = runsIn(wholeOf({ path: 'a.html', text: '<p class="max-h-8 flex">' }), ['max-h-8', 'flex']);
  const splices = texts.map((text) => ({ ...run, text }));
  expect(repeatsClass([{ run }], splices)).toBe(repeats);
});

test.each([
  ['cn("p-4 HERE")', false],
  ['cn(size ?? "HERE")', false],
  ['{ base: "HERE" }', false],
  ['cn(isNew ? "a" : "b", "HERE")', false],
  ['cn(isNew && "HERE")', true],
  ["{ 'HERE': isNew }", true],
  [`:class="at === 0 ? 'HERE' : ''"`, true],
  ['isNew\n  ? "p-4 dark:flex"\n  : "HERE"', true],
])('the classes in %j are given only in some state: %s', (text, expected) => {
  const { index: start, 0: run } = /(p-4 )?HERE/.exec(text);
  expect(isConditional({ file: { path: 'a.tsx', text }, start, end: start + run.length })).toBe(expected);
});
