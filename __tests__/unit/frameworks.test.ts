import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findAstroTag } from '../../src/sources/find-astro-tag.js';
import { findInStyles, findInTemplate } from '../../src/sources/find-in-component.js';
import { findByProps, findMovedTag } from '../../src/sources/find-jsx-tag.js';
import { findWithImports } from '../../src/sources/find-rule.js';
import { findStyledAt } from '../../src/sources/find-styled.js';
import { findTag, tagsOf } from '../../src/sources/find-tag.js';
import { isOtherPage } from '../../src/sources/frameworks/astro.js';
import { errorInPayload } from '../../src/sources/frameworks/nuxt.js';
import { vitePlace } from '../../src/sources/frameworks/vite.js';
import { namedPlace } from '../../src/sources/named-place.js';
import { placeText } from '../../src/sources/place.js';
import { Project } from '../../src/sources/project.js';

const folder = mkdtempSync(join(tmpdir(), 'vibelens-frameworks-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

function projectOf(files, options) {
  const root = mkdtempSync(join(folder, 'app-'));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  return new Project([root], options);
}
const shown = (origin) => origin && placeText(origin);
const at = (place) => ({ line: Number(place.split(':')[0]), column: Number(place.split(':')[1]) });

test.each([
  ['text', '<p>a</p>\n<p>b</p>', '2:4', false, '2:1'],
  ['nothing', '<p>a</p><p></p>', '1:10', false, '1:9'],
  ['text, below its attributes', '<p\n title="a > b"\n>c</p>', '3:2', false, '1:1'],
  ['an element of its name', '<p><p></p></p>', '1:5', true, '1:1'],
  ['nothing, in an element of its name', '<p><p></p></p>', '1:5', false, '1:4'],
  ['a comment', '<p><!-- a --></p>', '1:8', false, '1:1'],
  ['text, after an emoji and CRLF', '\r\n🌱<p>a</p>', '2:6', false, '2:3'],
  ['what has since moved', '<p>a</p>\n<b>c</b>', '2:4', false, undefined],
  ['what has since gone', '<p>a</p>', '9:4', false, undefined],
])('the tag of an Astro element that holds %s', (_, text, place, hasElements, expected) =>
  expect(findAstroTag(text, 'p', at(place), hasElements)).toEqual(expected && at(expected)),
);

test.each([
  ['/shop/src/pages/a.astro:3:1', '/a/', false],
  ['/shop/src/pages/a.astro:3:1', '/base/a', false],
  ['/shop/src/pages/a/index.astro', '/a', false],
  ['C:\\shop\\src\\pages\\a.astro', '/b', true],
  ['/shop/src/pages/[id].astro', '/b', false],
  ['/shop/src/pages/_part.astro', '/b', false],
  ['/shop/src/components/A.astro', '/b', false],
])("Astro's error in %s is not that of %s: %s", (stack, path, expected) =>
  expect(isOtherPage(stack, path)).toBe(expected),
);

const VUE_ERROR = '[vue/compiler-sfc] Unexpected token (2:5)\n\n/shop/a.vue';
test.each([
  ['[plugin:vite:vue]', '/shop/a.vue:2:5', VUE_ERROR, '/shop/a.vue?script:2:6'],
  ['', 'unknown file:2:5', VUE_ERROR, '/shop/a.vue?script:2:6'],
  ['', 'unknown file:2:5', 'Unexpected token', undefined],
  [
    '[plugin:vite-plugin-svelte]',
    '+page.svelte:2:5',
    '/my shop/+page.svelte:2:5 Expected',
    '/my shop/+page.svelte:2:6',
  ],
  ['', '/shop/app.html:20:19', "TS2339: Property 'a' does not exist", '/shop/app.html:20:20'],
  ['[plugin:vite:css]', '/shop/a.css:2:5', '/shop/b.css is wrong', '/shop/a.css:2:5'],
  ['[plugin:vite:oxc]', '/shop/a.jsx', '╭─[ a.jsx:2:17 ]', '/shop/a.jsx:2:17'],
  ['', '', 'Failed', undefined],
])("the place in Vite's overlay for %j at %j", (plugin, file, message, place) =>
  expect(vitePlace(plugin, file, message)).toBe(place),
);

test.each([
  ['<template>\n</template>\n<script setup>\ngo(1 2)</script>', 'a.vue:4:6'],
  ['<script></script>\n<script setup>\ngo(1 2)</script>', 'a.vue'],
])('a syntax error on the second line of a script in %j is at %s', async (text, place) =>
  expect(placeText(await namedPlace(projectOf({ 'a.vue': text }), 'a.vue?script:2:6'))).toBe(place),
);

describe('Nuxt', () => {
  const stack = 'Dry\nat go (/shop/node_modules/h3/a.js:1:1)\nat setup (/shop/pages/a.vue:12:20)';
  const listed = ['null', 'url', 2, 'statusCode', 3, 'message', 4, 'stack', 5];
  const payload = (error, status = 500) => JSON.stringify([{ error: 1 }, error, '/a?b', status, 'Dry', stack]);
  const overlay = { tool: 'nuxt', message: 'Dry', source: '/shop/pages/a.vue' };

  test.each([
    ['a listed error', payload(listed), '/a', overlay],
    ['a plain error', payload({ url: 2, statusCode: 3, message: 4, stack: 5 }), '/a', overlay],
    ['a missing page', payload(listed, 404), '/a', undefined],
    ['the error of the page before', payload(listed), '/b', undefined],
    ["the app's own data", payload({ message: 4, stack: 5 }), '/a', undefined],
    ['broken JSON', '[{"stack"', '/a', undefined],
  ])('a payload with %s', (_, text, path, expected) => expect(errorInPayload(text, path)).toEqual(expected));

  test.each(['app/pages/a.vue', 'pages/a.vue'])('a served file is found at %s', async (file) => {
    const project = projectOf({ [file]: 'text' }, { bases: () => ['http://localhost/_nuxt/'] });
    expect((await project.find('http://localhost/_nuxt/pages/a.vue')).path).toBe(file);
  });
});

test.each([
  ['<p>a</p>\n<p> b\n c </p>', 2],
  ['<p>b c</p>\n<p>b c</p>', undefined],
  ['<p>{{ a }}</p>\n<p>b c</p>', undefined],
  ['<p v-text="a"></p>\n<p>b c</p>', undefined],
  ['<p>a</p>\n<p>d</p>', undefined],
])('of the tags in %j, that with the text "b c" is on line %s', async (text, line) =>
  expect((await findTag({ path: 'a.vue', text }, { tag: 'p', attributes: {}, text: 'b c' }))?.line).toBe(line),
);

describe('React 18', () => {
  const file = { path: 'a.jsx', text: '<main>\n  <p>{a}</p>\n  <p>{b}</p>\n  <Kit.Row />\n</main>' };
  const peers = (moved) => ['1:1', '2:3', '3:3', '4:3'].map(at).map((to) => ({ ...to, line: to.line + moved }));

  test.each([0, 1, 19])('a tag is told from its like when lines are moved by %d', async (moved) => {
    const find = (tag, index) => findMovedTag(file, { tag, attributes: {} }, peers(moved)[index], peers(moved));
    expect([await find('p', 1), await find('p', 2), await find('Row', 3)]).toEqual(['2:3', '3:3', '4:3'].map(at));
  });

  test('where lines are seldom moved, a tag that fits its place stays there', async () =>
    expect(await findMovedTag(file, { tag: 'p', attributes: {} }, at('3:3'), [at('3:3')], true)).toEqual(at('3:3')));

  test('with nothing to tell the move by, it is not', async () =>
    expect(await findMovedTag(file, { tag: 'p', attributes: {} }, at('3:3'), [at('3:3')])).toBeUndefined());

  test.each([
    ['<p />;\n<p title={a} key="b" />', 'a.jsx:2:1'],
    ['<p title="b" />;\n<p title="a" />', 'a.jsx:2:1'],
    ['<p {...rest} />;\n<p title="a" />', 'a.jsx'],
    ['<p title="a" hidden />', undefined],
    ['<Text title="a" />', undefined],
  ])('with no place recorded, <p title="a"> in %j is at %s', async (text, place) => {
    const written = { tag: 'p', attributes: { title: 'a' } };
    expect(shown(await findByProps({ path: 'a.jsx', text }, written, ['title', 'children']))).toBe(place);
  });
});

describe('Angular', () => {
  const text = [
    "@Component({ template: '<p></p>', styles: ['p { top: 1px }'] }) class A {}",
    '@Component({ template: `',
    '  <p></p>`, styles: `',
    '  p { top: 1px }` }) export class B { size = <number>1 }',
    "@Component({ templateUrl: './c.html', styleUrls: ['c.scss'] }) class C {}",
  ].join('\n');
  const file = { path: 'src/a.ts', text };

  test.each([
    ['A', 'src/a.ts:1:25', 'src/a.ts:1'],
    ['B', 'src/a.ts:3:3', 'src/a.ts:4'],
    ['C', 'src/c.html:2:1', 'src/c.scss:3'],
    ['D', 'src/a.ts', undefined],
  ])('the tag and the rule of component %s', async (className, ...places) => {
    const project = projectOf({ [file.path]: text, 'src/c.html': '\n<p></p>', 'src/c.scss': '\n\np { top: 1px }' });
    const tag = await findInTemplate(project, file, className, { tag: 'p', attributes: {} });
    const rule = await findInStyles(project, { file: file.path, className }, 'p', { name: 'top', value: '1px' });
    expect([shown(tag), shown(rule)]).toEqual(places);
  });

  test.each([
    ['<p class="b"></p>\n<p class="a"></p>', 2],
    ['<p class="a"></p>\n<p [ngClass]="b"></p>', undefined],
    ['<p class="a"></p>\n<p [class.a]="b"></p>', undefined],
    ['<p class="a"></p>\n<p class="{{ b }}"></p>', undefined],
    ['@if (a<b) {<p class="a"></p>}\n<p class="a"></p>', undefined],
    ['\n<p fancy></p>', 2],
  ])('p.a in %j is on line %s', async (template, line) => {
    const element = { tag: 'p', attributes: { class: 'a' } };
    expect((await findInTemplate(projectOf({ 'src/c.html': template }), file, 'C', element)).line).toBe(line);
  });
});

test.each([
  ['behind an alias', '@import url("@/parts/card.scss") layer(base);', 'parts/_card.scss:2'],
  ['behind an index', '@use "parts";', 'parts/_card.scss:2'],
  ['with an interpolated name', '@use "sizes";\n.#{$name} { top: 1px }', 'a.scss'],
  ['perhaps in a package', '@use "kit";\n.#{$name} { top: 1px }', undefined],
])('a Sass rule %s', async (_, text, place) => {
  const project = projectOf({
    'parts/_index.scss': '@forward "card";',
    'parts/_card.scss': '\n.a { top: 1px }',
    '_sizes.scss': '$name: a;',
  });
  expect(shown(await findWithImports(project, [{ path: 'a.scss', text }], '.a', 'top', '1px'))).toBe(place);
});

test("a component's rule is found in the file that its style tag names", async () => {
  const component = { path: 'Card.svelte', text: '<p class="a"></p>\n<style src="./Card.scss"></style>' };
  const project = projectOf({ 'Card.scss': '\n.a { top: 1px }' });
  expect(shown(await findWithImports(project, [component], '.a', 'top', '1px'))).toBe('Card.scss:2');
});

const KIT = {
  'src/kit/index.ts': "export * from './box';\nexport { default as Named } from './box';",
  'src/kit/box.ts':
    'const Other = styled.p`top: 1px;`;\nexport const Box = styled.p`top: 1px;`;\nexport default Other;',
};
test.each([
  ['a template', '<A />;\nconst B = styled.p`top: 1px;`;\nconst A = styled.p`\ntop: 1px;`', '&', 'src/a.jsx:3'],
  ['an object', '<A />;\nconst A = styled.p({ top: 1 })', '&', 'src/a.jsx:2'],
  ['a nested object', '<A />;\nconst A = styled.p({ top: 1,\n":hover": { top: 1 } })', '&:hover', 'src/a.jsx:3'],
  [
    'a nested rule',
    '<A />;\nconst A = styled.p`\n${(p) =>\np.mixin}\ntop: 1px;\nb { top: 1px }`',
    '& b',
    'src/a.jsx:6',
  ],
  ['a computed value', '<A />;\nconst A = styled.p`top: ${(p) => p.top}px;`', '&', 'src/a.jsx:2'],
  ['a mixin', '<A />;\nconst m = css`top: 1px;`;\nconst A = styled.p`${m}; left: 0;`', '&', 'src/a.jsx:2'],
  ['what is extended', '<A />;\nconst B = styled.p`top: 1px;`;\nconst A = styled(B)`left: 0;`', '&', 'src/a.jsx:2'],
  ['a prop', '<p\nsx={{ top: 1 }} />', '&', 'src/a.jsx:2'],
  ['an index file', '<Box />;\nimport { Box } from "./kit"', '&', 'src/kit/box.ts:2'],
  ['a namespace and an alias', '<S.Box />;\nimport * as S from "@/kit/box"', '&', 'src/kit/box.ts:2'],
  ['a default export', '<A />;\nimport { Named as A } from "./kit"', '&', 'src/kit/box.ts:1'],
  ['either of two', '<A />;\nconst B = styled.p`top: 1px;`;\nconst A = styled(B)`top: 1px;`', '&', 'src/a.jsx'],
  ['a library', '<Box />;\nimport { Box } from "kit"', '&', undefined],
  ['none with its value', '<A />;\nconst A = styled.p`top: 2px;`', '&', undefined],
  ['props that are no style', '<A />;\nconst A = styled.p.attrs({ top: 1 })``', '&', undefined],
  [
    'a component in a selector',
    '<A />;\nconst B = styled.p`top: 1px;`;\nconst A = styled.p`${B} { left: 0 }`',
    '&',
    undefined,
  ],
  ['names that go round', '<A />;\nconst A = B, B = A', '&', undefined],
])('a CSS-in-JS rule from %s', async (_, text, selector, place) => {
  const tag = { path: 'src/a.jsx', text, line: 1, column: 1 };
  expect(shown(await findStyledAt(projectOf(KIT), tag, selector, { name: 'top', value: '1px' }))).toBe(place);
});

const CELL = '\n<th class="cell"><b>Sum</b></th>';
test.each([
  ['by its place among its siblings', `<tr>${CELL.repeat(3)}</tr>`, { at: 1, count: 3 }, 3],
  ['not if the page has more of them', `<tr>${CELL.repeat(3)}</tr>`, { at: 1, count: 4 }, undefined],
  [
    'not if one is conditional',
    `<tr>${CELL}${CELL.replace('<th', '<th v-if="due"')}</tr>`,
    { at: 1, count: 2 },
    undefined,
  ],
  [
    'not if one is the other branch',
    `<tr>${CELL}${CELL.replace('<th', '<th v-else')}</tr>`,
    { at: 1, count: 2 },
    undefined,
  ],
  ['by its parent', `<tr class="foot">${CELL}</tr><tr class="head">${CELL}</tr>`, { at: 0, count: 1 }, 3],
  [
    'not if a component holds another',
    `<Row>${CELL}</Row><tr class="head">${CELL}</tr>`,
    { at: 0, count: 1 },
    undefined,
  ],
])('one of like tags in a Vue template is told %s', async (_, body, among, line) => {
  const identity = {
    tag: 'th',
    attributes: { class: 'cell' },
    parent: { tag: 'tr', attributes: { class: 'head' } },
    among,
  };
  expect((await findTag({ path: 'a.vue', text: `<template>${body}</template>` }, identity))?.line).toBe(line);
});

test.each(['svelte', 'astro'])('in %s, an expression in braces does not end its tag', async (kind) => {
  const text = `<p onclick={() => save({ all: true })} class={['card', isOpen && 'open']}>Due</p>`;
  expect(await tagsOf({ path: `Card.${kind}`, text })).toMatchObject([
    { end: text.indexOf('Due'), attributes: {}, isComputed: true },
  ]);
});
