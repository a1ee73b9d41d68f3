import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe as describeOrigin, SourceMaps } from '../../src/sources/maps.js';
import { pathOf, Project } from '../../src/sources/project.js';
import { extractedFrom, unnest } from '../../src/sources/rule.js';
import { findRule, findSameLine, findTag, unscope } from '../../src/sources/search.js';
import { isLibrary, parseFrame } from '../../src/sources/stack.js';
import { traceStacks, untraced } from '../../src/sources/text.js';
import { isViteLibrary, withoutInlineMap } from '../../src/sources/vite-libraries.js';

test.each([
  ['http://localhost:5173/src/App.jsx?t=1', 'src/App.jsx'],
  ['http://localhost:5173/src/My%20App.jsx', 'src/My App.jsx'],
  ['http://localhost:5173/100%.js', '100%.js'],
  ['http://localhost:5173/@fs/home/me/a.js', '/home/me/a.js'],
  ['file:///C:/shop/a.js', 'C:/shop/a.js'],
  ['C:\\shop\\a.js', 'C:/shop/a.js'],
  ['webpack://shop/./src/a.js', 'src/a.js'],
  ['webpack-internal:///(app-pages-browser)/./app/(shop)/page.jsx', 'app/(shop)/page.jsx'],
  ['turbopack:///[project]/app/page.jsx', 'app/page.jsx'],
])('the path of %s is %s', (source, path) => expect(pathOf(source)).toBe(path));

test.each([
  ['    at go (http://localhost/a.js:1:2)', { name: 'go', url: 'http://localhost/a.js', line: 1, column: 2 }],
  ['    at async http://localhost:80/a.js:1:2', { url: 'http://localhost:80/a.js', line: 1, column: 2 }],
  ['    at go (x:///(rsc)/a.js:1:2)', { name: 'go', url: 'x:///(rsc)/a.js', line: 1, column: 2 }],
  ['    at Array.map (<anonymous>)', undefined],
  ['    at eval (eval at go (http://localhost/a.js:1:2), <anonymous>:1:1)', undefined],
  ['Failed at 12:30:15', undefined],
])('the frame of %j', (line, frame) => expect(parseFrame(line)).toEqual(frame));

test.each([
  ['http://localhost/node_modules/.vite/deps/react.js', true],
  ['http://localhost/@vite/client', true],
  ['webpack://shop/webpack/bootstrap', true],
  ['node:internal/process', true],
  ['http://localhost/src/vite.js', false],
  ['http://localhost/_next/static/chunks/app/page.js', false],
])('%s is library code: %s', (url, expected) => expect(isLibrary(url)).toBe(expected));

test("a stack keeps its message and the first five of the app's frames", async () => {
  const own = [1, 2, 3, 4, 5, 6].map((line) => `    at go (http://localhost/a.js:${line}:1)`);
  const stack = ['Error: two', 'lines', '    at http://localhost/node_modules/b.js:1:1', ...own].join('\n');
  expect(await traceStacks(untraced, stack)).toBe(['Error: two', 'lines', ...own.slice(0, 5)].join('\n'));
});

test.each([
  ['moved down', 'new\na\nb', 'a\nb', 2, 3],
  ['with other line ends', 'a\r\nb', '\ufeffa\nb', 1, 1],
  ['repeated as often', 'x\n}\n}', '}\n}', 2, 3],
  ['repeated more often', '}\n}\n}', '}\n}', 2, undefined],
  ['changed', 'a\nc', 'a\nb', 2, undefined],
  ['blank', 'a\n\nb', 'a\n\nb', 2, undefined],
])('a line that is %s', (_, source, served, line, found) => expect(findSameLine(source, served, line)).toBe(found));

test.each([
  ['the only one', '<pre>\n<p>', {}, 1, 2],
  ['one of two alike', '<p>\n<p>', {}, 2, undefined],
  ['one of two, with one tag written', '<p>', {}, 2, undefined],
  ['told by its class', '<p class="a">\n<p class="b">', { class: 'b active' }, 1, 2],
  ['told by its fuller class list', '<p class="a">\n<p class="a b">', { class: 'a b' }, 2, 2],
  ['told by its address', '<p src="a.png">\n<p src="b.png">', { src: 'b.png' }, 2, 2],
  ['perhaps the one with a computed address', '<p src="a.png">\n<p :src="b">', { src: '/a.png' }, 1, undefined],
  ['perhaps the one with a computed class', '<p class="a">\n<p :class="b">', { class: 'a' }, 1, undefined],
  ['named, where the tag is bare', '<p>', { id: 'a' }, 1, undefined],
  ['also in a comment', '<!-- <p>\n -->\n<p>', {}, 1, 3],
  ['in capitals', '\n<P>', {}, 1, 2],
])('the tag of an element that is %s', (_, source, attributes, alike, line) =>
  expect(findTag(source, { tag: 'p', attributes }, alike)?.line).toBe(line),
);

test('a component is not taken for the element of the same name', () =>
  expect(findTag('<Button>\n  <button>', { tag: 'button', attributes: {} })).toEqual({ line: 2, column: 3 }));

test.each([
  ['.a[data-v-7a7a37b1] b[data-v-7a7a37b1-s]', '', '.a b'],
  ['ul.svelte-1n46o8q > li:where(.svelte-1n46o8q)', '', 'ul > li'],
  ['._card_1x2y3_12', '', '.card'],
  ['.basket-module__aB3-xY__card', '', '.card'],
  ['.basket_card__WU4Hy', 'app/basket.module.css', '.card'],
  ['.basket_card__title', 'app/basket.css', '.basket_card__title'],
])('%s in %j was written %s', (selector, path, written) => expect(unscope(selector, path)).toBe(written));

test.each([
  ['li', ['ul', 'nav'], 'nav ul li'],
  ['&:hover', ['.a, .b'], ':is(.a, .b):hover'],
  ['', ['.a'], '.a'],
])('%j nested in %j is %s', (selector, parents, whole) => expect(unnest(selector, parents)).toBe(whole));

test.each([
  ['after a longer name', '.ab { top: 1px }\n.a { top: 1px }', '.a', 2],
  ['after a descendant', 'b .a { top: 1px }\n.a { top: 1px }', '.a', 2],
  ['in a list', 'b,\n.a {\n top: 1px }', '.a', 2],
  ['spaced otherwise', '\nb>.a{top:1px}', 'b > .a', 2],
  ['told by its property', '.a { margin-top: 1px }\n.a { top: 1px }', '.a', 2],
  ['told by its value', '.a { top: 2px }\n@media print { .a { top: 1px } }', '.a', 2],
  ['written twice', '.a { top: 1px }\n.a { top: 1px }', '.a', undefined],
  ['also in comments', '/* .a { top: 1px } */\n// ; .a { top: 1px }\n.a { top: 1px }', '.a', 3],
  ['nested', 'b {\n .a { top: 1px } }', 'b .a', 2],
  ['under :deep()', '<style scoped>\nb :deep(.a) { top: 1px }', 'b .a', 2],
  ['made with @apply', '\n.a { @apply top-px }', '.a', 2],
  ['set by a variable', '@use "sizes";\n.a { top: sizes.$hair }', '.a', 2],
  ['perhaps an imported namesake', '@import "kit";\n.a { top: 2px }', '.a', undefined],
])('the line of a rule that is %s', (_, source, selector, line) =>
  expect(findRule(source, selector, 'top', '1px')).toBe(line),
);

test.each([
  [1, undefined],
  [3, './a.css'],
  [5, './b.css'],
])("line %d of webpack's extracted stylesheet is from %s", (line, file) => {
  const sheet = 'a {}\n  !*** css ./loader.js??x!./a.css ***!\nb {}\n  !*** css ./b.css (1) ***!\ni {}';
  expect(extractedFrom(sheet, line)).toBe(file);
});

test.each([
  ['is unchanged', '  go();', 'a.js:1:3'],
  ['was rewritten', '  (0, b.go)();', 'a.js:1'],
])('with a map of lines only, a place in a line that %s', async (_, served, place) => {
  const map = { version: 3, sources: ['webpack:///./a.js'], sourcesContent: ['  go();'], names: [], mappings: 'AAAA' };
  const mapUrl = `data:application/json,${encodeURIComponent(JSON.stringify(map))}`;
  const maps = new SourceMaps(async () => ({ text: served, mapUrl }), new Project([]));
  expect(describeOrigin(await maps.originOf({ url: 'http://localhost/main.js', line: 1, column: 3 }))).toBe(place);
});

describe('a project', () => {
  const workspace = mkdtempSync(join(tmpdir(), 'vibelens-project-'));
  const root = join(workspace, 'apps/shop');
  mkdirSync(join(root, 'public'), { recursive: true });
  for (const file of ['apps/shop/a.js', 'apps/shop/public/index.html', 'apps/b.js', 'apps/shop-b.js'])
    writeFileSync(join(workspace, file), 'text');
  afterAll(() => rmSync(workspace, { recursive: true }));

  test.each([
    ['http://localhost/a.js', 'a.js'],
    ['http://localhost/', 'public/index.html'],
    ['turbopack:///[project]/apps/shop/a.js', 'a.js'],
  ])('finds %s', async (source, path) =>
    expect(await new Project([root]).find(source)).toEqual({ path, text: 'text' }),
  );

  test.each(['../b.js', 'b.js', '../shop-b.js', 'http://localhost/..%2Fb.js', 'public', 'a\0.js'])(
    'does not read %j',
    async (source) => expect((await new Project([root]).find(source)).text).toBeUndefined(),
  );

  test('reads an absolute path only under the root', async () => {
    expect(await new Project([root]).find(join(root, 'a.js'))).toEqual({ path: 'a.js', text: 'text' });
    expect((await new Project([root]).find(join(workspace, 'apps/b.js'))).text).toBeUndefined();
  });
});

test.each([
  ['/node_modules/.vite/deps/react.js?v=0123abcd', true],
  ['/app/@fs/shop/node_modules/svelte/src/index.js?v=0123abcd', true],
  ['/@vite/client', true],
  ['/base/@react-refresh', true],
  ['/node_modules/jquery/dist/jquery.js', false],
  ['/node_modules/jquery/dist/jquery.js?v=3.7.1', false],
  ['/src/App.jsx?v=0123abcd', false],
])('%s is a library that Vite wrote: %s', (path, expected) =>
  expect(isViteLibrary(`http://localhost:5173${path}`)).toBe(expected),
);

const MAP = '//# sourceMappingURL=data:application/json;base64,eyJ2+/==';
test.each([
  [`a()\n${MAP}`, 'a()\n'],
  [`a()\r\n${MAP}\r\n`, 'a()\r\n'],
  [`a(\`\n${MAP}\`)\n${MAP}`, `a(\`\n${MAP}\`)\n`],
  [`a(\`\n${MAP}\`)`, undefined],
  [`a()\n${MAP}\nb`, undefined],
  ['a()\n//# sourceMappingURL=a.js.map', undefined],
  ['', undefined],
])('%j without its inline map is %j', (text, expected) => expect(withoutInlineMap(text)).toBe(expected));
