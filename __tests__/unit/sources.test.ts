import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isViteLibrary, withoutInlineMap } from '../../src/browser/network/vite-libraries.js';
import { isLibrary, parseFrame } from '../../src/browser/record/stack.js';
import { pathOf } from '../../src/project/paths.js';
import { describeRule } from '../../src/report/wording.js';
import { findRule, stylesheetOf } from '../../src/sources/find-rule.js';
import { unscope } from '../../src/sources/unscope.js';
import { findTag } from '../../src/sources/find-tag.js';
import { SourceMaps } from '../../src/sources/maps.js';
import { placeText } from '../../src/sources/place.js';
import { Project } from '../../src/sources/project.js';
import { extractedFrom, traceRule, writtenRule } from '../../src/sources/rule.js';
import { unnest } from '../../src/util/selectors.js';
import { findSameLine } from '../../src/sources/search.js';
import { traceStacks, untraced } from '../../src/sources/text.js';

test.each([
  ['http://localhost:5173/src/App.jsx?t=1', 'src/App.jsx'],
  ['http://localhost:5173/src/My%20App.jsx', 'src/My App.jsx'],
  ['http://localhost:5173/100%.js', '100%.js'],
  ['http://localhost:5173/@fs/home/me/a.js', '/home/me/a.js'],
  ['file:///C:/shop/a.js', 'C:/shop/a.js'],
  ['C:\\shop\\a.js', 'C:/shop/a.js'],
  ['webpack://shop/./src/a.js', 'src/a.js'],
  ['webpack-internal:///(app-pages-browser)/./app/(shop)/page.jsx', 'app/(shop)/page.jsx'],
  ['http://localhost:5173/base/@fs/C:/shop/a.js', 'C:/shop/a.js'],
  ['file://host/share/a.js', '//host/share/a.js'],
  ['/home/me/C#/100%25/a.vue?vue&type=style', '/home/me/C#/100%25/a.vue'],
  ['webpack://@plants/shop/./src/a.js', 'src/a.js'],
  ['webpack://@plants/shop/../ui/a.js', '../ui/a.js'],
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
  ['also in a script', '<script>s = "<p>"</script>\n<p>', {}, 1, 2],
  ['only in a script', '<script>s = "<p>"</script>', {}, 1, undefined],
  ['only in an attribute', '<a title="<p>">', {}, 1, undefined],
  ['only in a text area', '<textarea><p></textarea>', {}, 1, undefined],
  ['also in <noscript>', '<noscript><p></noscript>\n<p>', {}, 1, 2],
  ['in a template script', '\n<script type="text/x-template">\n<p></p></script>', {}, 1, 3],
  ['after a comment mark in an attribute', '<a title="<!--">\n<p>', {}, 1, 2],
  ['after a stray end tag', '</p>\n<p>', {}, 1, 2],
  ['after an end tag that is split over lines', '<a></a\n><p>', {}, 1, 2],
  ['told by a class without quotes', '<p class=a>\n<p CLASS = "b">', { class: 'b' }, 1, 2],
  ['told by text with an entity', '<p alt="a">\n<p alt="a &amp; b">', { alt: 'a & b' }, 1, 2],
  ['named only inside another attribute', '<p title=\'x id="a"\'>', { id: 'a' }, 1, undefined],
])('the tag of an element that is %s', async (_, text, attributes, alike, line) =>
  expect((await findTag({ path: 'a.html', text }, { tag: 'p', attributes }, { alike }))?.line).toBe(line),
);

test.each([
  ['in its turn', 2, { at: 1, word: 'Two' }, 2],
  ['in its turn, with no text', 2, { at: 0 }, 1],
  ['sorted by a script', 2, { at: 0, word: 'Two' }, undefined],
  ['one of more than are written', 3, { at: 1, word: 'Two' }, undefined],
  ['one of fewer', 1, { at: 0 }, undefined],
])('of like tags in a page, one that is %s', async (_, alike, turn, line) => {
  const text = '<div><b>One</b></div>\n<div><!-- a <i> --> &copy; <b>Two</b></div>';
  expect((await findTag({ path: 'a.html', text }, { tag: 'div', attributes: {} }, { alike, turn }))?.line).toBe(line);
});

test.each([
  ['a.vue', '<template><Title>\n<p class="a" /></Title></template>', 2],
  ['a.vue', '<template><textarea />\n<p class="a" /></template>', 2],
  ['a.vue', '<template>{{ a<b }}\n<p class="a" /></template>', 2],
  ['a.vue', '<script lang="tsx">\nconst s: string = "<p class=\'a\'>";\nconst p = <p class="a" /></script>', 3],
  ['a.jsx', '// <p className="a">\nconst p = <p className="a" />', 2],
  ['a.jsx', '<p className="b" />;\n<p onClick={() => go()} className="a" />', 2],
  ['a.jsx', '<Row cell={\n<p className="a" />} />', 2],
  ['a.jsx', '<p className="a" />;\n<p {...props} />', undefined],
  ['a.jsx', '<p className="a" />;\n<p className={name} />', undefined],
  ['a.jsx', 'const = <p className="a" />', undefined],
  ['a.tsx', 'const [a] = useState<p>();\nconst b = a<c ? <p className="a" /> : null', 2],
])('the tag of p.a in %s, %j', async (path, text, line) =>
  expect((await findTag({ path, text }, { tag: 'p', attributes: { class: 'a' } }))?.line).toBe(line),
);

test('a component is not taken for the element of the same name', async () => {
  const file = { path: 'a.vue', text: '<Button>\n  <button>' };
  expect(await findTag(file, { tag: 'button', attributes: {} })).toEqual({ line: 2, column: 3 });
});

test.each([
  ['.a[data-v-7a7a37b1] b[data-v-7a7a37b1-s]', '', '.a b'],
  ['ul.svelte-1n46o8q > li:where(.svelte-1n46o8q)', '', 'ul > li'],
  ['.a.s-XsEmFtvddWTw.s-XsEmFtvddWTw', 'App.svelte', '.a'],
  ['ul:where(.s-XsEmFtvddWTw)', 'App.svelte', 'ul'],
  ['.s-headerBanner', 'app.css', '.s-headerBanner'],
  ['ul[data-astro-cid-lcdefpme] > li:where(.astro-lcdefpme)', '', 'ul > li'],
  ['ul[_ngcontent-ng-c36]    > [_ngcontent-ng-c36]', '', 'ul > *'],
  ['[_nghost-ng-c36]   b[_ngcontent-ng-c36]', '', ':host b'],
  ['._card_1x2y3_12', '', '.card'],
  ['.basket-module__aB3-xY__card', '', '.card'],
  ['.basket_card__WU4Hy', 'app/basket.module.css', '.card'],
  ['.basket_card-title__WU4Hy', 'app/basket.module.css', '.card-title'],
  ['.basket_basket__WU4Hy > .basket_title__a-1Bc', 'app/basket.module.css', '.basket > .title'],
  ['.src-card-basket-module__title-DC8O1O', 'src/card/basket.module.css', '.title'],
  ['.basket-module--card--3f2a1', 'basket.module.css', '.card'],
  ['.card_src-title-basket-module', 'src/title/basket.module.css', '.card'],
  ['.card_Xy3z .card-body', 'basket.module.css', '.card .card-body'],
  ['.basket-Xy3z9a', 'basket.module.css', '.basket'],
  ['.basket_card__title', 'app/basket.css', '.basket_card__title'],
])('%s in %j was written %s', (selector, path, written) =>
  expect(unscope(selector, { path, text: '.basket, .card, .title, .card-title { top: 0 }' })).toBe(written),
);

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
  ['joined to its parent', '.a {\n &-b {\n &__c { top: 1px } } }', '.a-b__c', 3],
  ['joined to one of its parents', '.a, .b { @media print {\n &-c { top: 1px } } }', '.b-c', 2],
  ['joined to another parent', '.b { &-c { top: 1px } }', '.a-c', undefined],
  ['made with @apply', '\n.a { @apply top-px }', '.a', 2],
  ['set by a variable', '@use "sizes";\n.a { top: sizes.$hair }', '.a', 2],
  ['perhaps an imported namesake', '@import "kit";\n.a { top: 2px }', '.a', undefined],
  ['after a brace in a string', '\n.a { content: "}"; top: 1px }', '.a', 2],
  ['after a comment mark in a string', 'b { content: "/*" }\n.a { top: 1px }', '.a', 2],
  ['after a comment mark in url()', 'b { mask: url(a/*.png) }\n.a { mask: url( //a/b ); top: 1px }', '.a', 2],
  ['only in a string', 'b { content: "; .a { top: 1px }" }', '.a', undefined],
  ['declared only in a string', '.a { content: " top: 1px" }', '.a', undefined],
  ['only inside :is()', 'b:is(i, .a, u) { top: 1px }', '.a', undefined],
  ['not the compound of its parts', '.a.b { top: 1px }', '.a .b', undefined],
  ['in a list with comments', 'b, /* .a,\n */ // .a,\n.a { top: 1px }', '.a', 3],
  ['selected by a comment mark', '\n[href^="//"] { top: 1px }', '[href^="//"]', 2],
  ['declared after a nested rule', '\n.a { b { top: 2px } top: 1px }', '.a', 2],
  ['declared after an interpolation', '\n.a { left: #{$x}; top: 1px }', '.a', 2],
  ['declared under a nested @media', '\n.a { @media print { top: 1px } }', '.a', 2],
  ['declared after a fallback', '.a { top: 2px }\n.a { top: 0; top: 1px }', '.a', 2],
  ['nested with more of its selector', '.a { top: 1px }\nb { i .a { top: 1px } }', 'b i .a', 2],
  ['nested in a theme, with another value', '@import "lib";\n.dark { .a { top: $low } }', '.a', undefined],
  ['beside an @import in a string', 'b { content: "@import" }\n.a { top: 2px }', '.a', 2],
  ['after mistakes', 'b { color red } }\n.a { top: 1px', '.a', 2],
  ['above a broken source map', '\n.a { top: 1px }\n/*# sourceMappingURL=data:application/json;x,y */', '.a', 2],
])('the line of a rule that is %s', async (_, text, selector, line) =>
  expect((await findRule([{ path: 'a.scss', text }], selector, 'top', '1px'))?.line).toBe(line),
);

test.each([
  ['a.css', '\r\nb,\r\nb .a { top: 1px }', 3],
  ['a.less', "// it's\n.c-@{i} { .m(); }\n// isn't\nb { .a { .m(1; 2); top: 1px } }", 4],
  ['a.vue', '<style scoped>\nb :deep(.a) { top: 1px }', 2],
  ['a.vue', '<style>i { top: 1px }</style>\n<style lang="less">\nb { .m(); // c\n.a { top: 1px } }</style>', 4],
  ['a.vue', '\nb .a { top: 1px }', 2],
  ['a.svelte', "<Title /><p on:click={() => a < b}>it's</p>\n<style>\n:global(b) .a { top: 1px }</style>", 3],
  ['a.html', '<input accept="image/*">\n<style>b .a { top: 1px }</style >', 2],
  ['a.html', '<pre>i {} b .a { top: 1px }</pre>', undefined],
  ['a.html', '<script>s = "<style>b .a { top: 1px }</style>"</script>', undefined],
  ['a.html', '<!-- <style>b .a { top: 1px }</style> -->\n<style>b .a { top: 1px }</style>', 2],
])('the line of b .a in %s, %j', async (path, text, line) =>
  expect((await findRule([{ path, text }], 'b .a', 'top', '1px'))?.line).toBe(line),
);

test.each([
  ['a.css', '@import "b.css" print; @import url(c.css); @import url( \'d.css\' );', ['b.css', 'c.css', 'd.css']],
  ['a.css', '@import"b.css";@import url(https://example.com/c.css);', ['b.css']],
  ['a.css', '/* @import "b.css"; */ i { content: \'@import "c.css"\' }', []],
  [
    'a.scss',
    '@use "sass:math"; @use "b" with ($c: "d", $e: "f"); @forward "g"; @import "h", "i";',
    ['b', 'g', 'h', 'i'],
  ],
  ['a.less', '@import (reference, optional) "b.less"; // @import "c.less";', ['b.less']],
  ['a.vue', '<p>@import "b.css"</p><style>@import "c.css";</style>', ['c.css']],
])('the imports of %s, %j', async (path, text, imports) =>
  expect((await stylesheetOf({ path, text })).imports).toEqual(imports),
);

test('a rule is found in a very long Less file', async () => {
  const text = `${'i { left: 0 }\n'.repeat(10_000)}b { .m(); }\n// c\n.a { top: 1px }`;
  expect(await findRule([{ path: 'a.less', text }], '.a', 'top', '1px')).toEqual({ path: 'a.less', line: 10_003 });
});

test('a text is parsed once, and again after an edit', async () => {
  const sheet = await stylesheetOf({ path: 'a.css', text: 'a {}' });
  expect(await stylesheetOf({ path: 'a.css', text: 'a {}' })).toBe(sheet);
  expect((await stylesheetOf({ path: 'a.css', text: 'b {}' })).rules[0]?.selectors).toMatchObject([
    { text: 'b', line: 1 },
  ]);
});

test.each([
  [1, undefined],
  [3, './a.css'],
  [5, './b.css'],
])("line %d of webpack's extracted stylesheet is from %s", (line, file) => {
  const sheet = 'a {}\n  !*** css ./loader.js??x!./a.css ***!\nb {}\n  !*** css ./b.css (1) ***!\ni {}';
  expect(extractedFrom(sheet, line)).toBe(file);
});

test.each([
  ['is unchanged', '  go();', 'webpack:///./a.js:1:3'],
  ['was rewritten', '  (0, b.go)();', 'webpack:///./a.js:1'],
])('with a map of lines only, a place in a line that %s', async (_, served, place) => {
  const map = { version: 3, sources: ['webpack:///./a.js'], sourcesContent: ['  go();'], names: [], mappings: 'AAAA' };
  const mapUrl = `data:application/json,${encodeURIComponent(JSON.stringify(map))}`;
  const maps = new SourceMaps(async () => ({ text: served, mapUrl }), new Project([]));
  expect(placeText(await maps.originOf({ url: 'http://localhost/main.js', line: 1, column: 3 }))).toBe(place);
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
    ['webpack://public/index.html', 'public/index.html'],
  ])('finds %s', async (source, path) =>
    expect(await new Project([root]).find(source)).toEqual({ path, text: 'text' }),
  );

  test.each(['../b.js', 'b.js', '../shop-b.js', 'http://localhost/..%2Fb.js', 'public', 'a\0.js'])(
    'does not read %j',
    async (source) => expect((await new Project([root]).find(source)).text).toBeUndefined(),
  );

  test.each([
    ['.a', 'main.scss:3 .a { top: 1px }'],
    ['.b', '_part.scss:2 .b { top: 1px }'],
    ['.c', 'plain.css:1 .c { top: 1px }'],
    ['.d', '.d { top: 1px }'],
  ])('traces %s through the imports of a sheet that Vite serves', async (selector, described) => {
    writeFileSync(join(root, 'main.scss'), '@use "part";\n@import url(plain.css); // @import "old";\n.a { top: 1px }');
    writeFileSync(join(root, '_part.scss'), '\n.b { top: 1px }');
    writeFileSync(join(root, '_old.scss'), '.d { top: 1px }');
    writeFileSync(join(root, 'plain.css'), '.c { top: 1px }');
    const maps = new SourceMaps(async () => undefined, new Project([root]));
    const sheet = { text: '', url: '', file: join(root, 'main.scss') };
    const declarations = [{ name: 'top', value: '1px' }];
    const rule = { selector, parents: [], declarations, layers: [], line: 1, column: 1, sheet };
    expect(describeRule(await traceRule(maps, rule))).toBe(described);
  });

  test("gives a declaration's own range, of the one that counts", async () => {
    const text = '.a {\n  top: 0;\n  left: 0; top: 1px;\n}';
    writeFileSync(join(root, 'range.css'), text);
    const rule = {
      place: { path: 'range.css', line: 1 },
      selector: '.a',
      declarations: [{ name: 'top', value: '1px' }],
    };
    const { start, end } = (await writtenRule(new Project([root]), rule)).declaration;
    expect(text.slice(start, end)).toBe('top: 1px;');
  });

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
