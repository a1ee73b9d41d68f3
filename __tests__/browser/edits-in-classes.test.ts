// Edits of utility classes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startVite } from '../../scripts/lib/vite.js';
import { page, withInspector } from '../support/harness.js';
import { CARD, cards, linked, useProjects, UTILITIES } from '../support/projects.js';

const { project, apply, repair } = useProjects();

test.each([
  ['grid grid-cols-4', cards('border p-4 text-xl'), 'grid grid-cols-2 md:grid-cols-4'],
  [
    'grid grid-cols-4',
    `<p style="grid-column: 1 / -1">Figures</p>${cards('border p-4 text-xl')}`,
    'grid grid-cols-2 md:grid-cols-4',
  ],
  ['flex w-[700px]', 'Sale', 'flex w-full max-w-[700px]'],
  ['min-w-[420px] flex', 'Sale', 'flex'],
  ['flex gap-6', '<a href="/">Deliveries</a>'.repeat(5), 'flex flex-wrap gap-6'],
  ['ml-96 w-40 flex', 'Sale', 'md:ml-96 w-40 flex'],
  ['flex text-white', 'Shipping is free', 'flex text-foreground'],
])('%s', async (before, content, after) => {
  const html = (classes) => linked(`<h1>Shop</h1>\n<div class="${classes}">${content}</div>`, 'dist/utilities.css');
  const app = project({ 'index.html': html(before), 'dist/utilities.css': UTILITIES });
  const { fix } = await repair(app);
  expect(app.read('index.html')).toBe(html(after));
  expect(fix).not.toMatch(/^\.[\w-]+ \{/);
});

test.each([
  ['tw:grid tw:grid-cols-4', cards('tw:flex tw:border tw:p-4 tw:text-xl'), 'tw:grid tw:grid-cols-2 tw:md:grid-cols-4'],
  ['tw:flex tw:gap-6', '<a href="/">Deliveries</a>'.repeat(5), 'tw:flex tw:gap-6 tw:flex-wrap'],
])('under a prefix, %s', async (before, content, after) => {
  const html = (classes) => linked(`<h1>Shop</h1>\n<div class="${classes}">${content}</div>`, 'dist/utilities.css');
  const css = UTILITIES.replace(/\.(?=[a-z])/g, String.raw`.tw\:`).replace('--spacing', '--tw-spacing');
  const app = project({ 'index.html': html(before), 'dist/utilities.css': css });
  await repair(app);
  expect(app.read('index.html')).toBe(html(after));
});

test('a class that an edit has added is named as the rule, and taken out', async () => {
  const html = (more) => linked(`<h1>Plan</h1>\n<p class="p-4${more}">Price</p>`, 'dist/app.css');
  const app = project({ 'index.html': html(''), 'dist/app.css': UTILITIES });
  await app.look();
  app.write('index.html', html(' min-w-[420px]'));
  expect((await repair(app)).rule).toBe(String.raw`utility class .min-w-\[420px\] { min-width: 420px }`);
  expect(app.read('index.html')).toBe(html(''));
});

test.each([
  ['flex', 'flex text-xl min-w-[420px]', 'flex text-xl'],
  ['flex', 'min-w-[420px] text-xl flex', 'text-xl flex'],
])('of the utilities that one edit adds to "%s", only the one at fault is taken out', async (...classes) => {
  const [before, edited, after] = classes.map((names) =>
    linked(`<h1>Plan</h1>\n<p class="${names}">Price</p>`, 'dist/app.css'),
  );
  const app = project({ 'index.html': before, 'dist/app.css': UTILITIES });
  await app.look();
  app.write('index.html', edited);
  expect((await repair(app)).rule).toContain('min-width: 420px');
  expect(app.read('index.html')).toBe(after);
});

test('text-nowrap is taken out as whitespace-nowrap is', async () => {
  const html = (more) =>
    linked(
      `<p class="p-4${more}">Quarterly planning meeting with the platform team and its guests</p>`,
      'dist/app.css',
    );
  const app = project({
    'index.html': html(' text-nowrap'),
    'dist/app.css': `${UTILITIES} .text-nowrap { text-wrap: nowrap }`,
  });
  await repair(app);
  expect(app.read('index.html')).toBe(html(''));
});

test("a width does not come back under the wider screen's that came with its rival", async () => {
  const html = (names) => linked(`<h1>Plan</h1>\n<p class="flex ${names}">Price</p>`, 'dist/app.css');
  const css = `${UTILITIES} .w-full { width: 100% } @media (min-width: 768px) { .md\\:w-96 { width: 384px } }`;
  const app = project({ 'index.html': html('w-full'), 'dist/app.css': css });
  await app.look();
  app.write('index.html', html('w-[700px] md:w-96 text-xl'));
  await repair(app);
  expect(app.read('index.html')).not.toContain('md:w-96');
});

test('a repair that brings a broken picture to light is one still', async () => {
  const picture =
    '<div><img src="/gone.png" alt="" style="display: block; width: calc(100% - 100px); height: 40px"></div>';
  const app = project({
    'index.html': linked(
      `<div class="grid grid-cols-4">${picture}${cards('border p-4 text-xl')}</div>`,
      'dist/utilities.css',
    ),
    'dist/utilities.css': UTILITIES,
  });
  expect((await app.look()).findings.flatMap(({ edits = [] }) => edits.map((edit) => edit.new))).toEqual([
    'grid-cols-2 md:grid-cols-4',
  ]);
});

test('a breakpoint that the project has turned round holds the new class', async () => {
  const sheet = String.raw`${UTILITIES.replace(/\.md.*/s, '}')} @media (max-width: 767px) { .md\:grid-cols-2 { grid-template-columns: repeat(2, minmax(0, 1fr)) } }`;
  const html = (more) =>
    linked(`\n<div class="grid grid-cols-4${more}">${cards('border p-4 text-xl')}</div>`, 'dist/utilities.css');
  const app = project({ 'index.html': html(''), 'dist/utilities.css': sheet });
  await repair(app);
  expect(app.read('index.html')).toBe(html(' md:grid-cols-2'));
});

test('an element that no framework places is found by its classes', async () => {
  const script = (classes) => `document.body.innerHTML = '<h1>Shop</h1><div class="${classes}">Sale</div>';`;
  const app = project({
    'index.html': linked('<script src="shop.js"></script>', 'dist/utilities.css'),
    'shop.js': script('flex gap-6 text-xl w-[700px]'),
    'dist/utilities.css': UTILITIES,
  });
  await repair(app);
  expect(app.read('shop.js')).toBe(script('flex gap-6 text-xl w-full max-w-[700px]'));
});

test.each([
  ['', 'gap-6 text-xl w-full max-w-[700px]'],
  ['const other = "w-[700px]";', 'gap-6 text-xl w-[700px]'],
])('a class is found in the only string that can have given it: %s', async (more, wanted) => {
  const script = (own) =>
    `const card = (own) => '<div class="flex box wide ' + own + '">Sale</div>';\ndocument.body.innerHTML = card('${own}');\n${more}`;
  const app = project({
    'index.html': linked('<script src="shop.js"></script>', 'dist/utilities.css'),
    'shop.js': script('gap-6 text-xl w-[700px]'),
    'dist/utilities.css': UTILITIES,
  });
  apply((await app.look()).findings[0].edits ?? []);
  expect(app.read('shop.js')).toBe(script(wanted));
});

const MADE = (html) => `<script>document.querySelector('[data-in]').innerHTML = '${html}'</script>`;
const DARK_THEME = String.raw`.dark body { color: #eee; background: #112 } .dark\:p-4:is(.dark *) { padding: 16px }`;
test.each([
  [
    'a word in Markdown',
    `<p>${'long'.repeat(30)}</p>`,
    '',
    'break-words',
    '.break-words { overflow-wrap: break-word }',
  ],
  [
    'a key in Markdown',
    '<p>Press <kbd>Enter</kbd></p>',
    '@layer base { kbd { color: #fefefe } }',
    '[&_kbd]:text-foreground',
    String.raw`.\[\&_kbd\]\:text-foreground kbd { color: var(--fg) }`,
  ],
  [
    "a library's z-index over a menu",
    '<div class="lib-table"><div class="lib-head"></div></div>',
    '.lib-table { position: absolute; top: 0; left: 0 } .lib-head { position: sticky; z-index: 100; width: 300px; height: 60px; background: #ccc } [role=menu] { position: fixed; top: 20px; z-index: 50; background: #eee; display: block }',
    'isolate',
    '.isolate { isolation: isolate }',
  ],
])('%s is styled from the element around it', async (_, made, library, added, utility) => {
  const html = (more) =>
    linked(
      `\n<div data-in class="p-4 text-xl${more}"></div>\n${MADE(made)}<div hidden role="menu">Rename it</div>`,
      'dist/utilities.css',
    );
  const app = project({ 'index.html': html(''), 'dist/utilities.css': UTILITIES + library + utility });
  await repair(app);
  expect(app.read('index.html')).toBe(html(` ${added}`));
});

test("in Tailwind 3, a class beats the reset's rule for a tag", async () => {
  const sheet =
    ':root { --tw-shadow: 0 0 } h2 { white-space: nowrap } .flex { display: flex } .whitespace-normal { white-space: normal }';
  const html = (more) => linked(`\n<h2 class="flex${more}">${'Deliveries '.repeat(6)}</h2>`, 'dist/utilities.css');
  const app = project({ 'index.html': html(''), 'dist/utilities.css': sheet });
  await repair(app);
  expect(app.read('index.html')).toBe(html(' whitespace-normal'));
});

test('a pale chip in a dark theme is darkened there alone', async () => {
  const html = (more) =>
    linked(
      `<script>document.documentElement.className = 'dark'</script><h1 class="dark:p-4">Tags</h1><p>All</p>\n<p class="flex bg-gray-100${more}">Ferns</p>`,
      'dist/utilities.css',
    );
  const sheet = String.raw`${UTILITIES} ${DARK_THEME} .bg-gray-100 { background-color: #f3f4f6 } .dark\:bg-white\/10:is(.dark *) { background-color: #ffffff1a }`;
  const app = project({ 'index.html': html(''), 'dist/utilities.css': sheet });
  await repair(app);
  expect(app.read('index.html')).toBe(html(' dark:bg-white/10'));
});

test.each([
  ['text-gray-800', 'dark:text-white/90'],
  ['bg-gray-100', 'dark:bg-white/5'],
])('%s gets the dark class that it has elsewhere', async (light, dark) => {
  const html = (more) =>
    linked(
      `<script>document.documentElement.className = 'dark'</script><h1>Tags</h1><p>All</p><p>Ours</p><p class="${light} ${dark}">Moss</p>\n<p class="flex ${light}${more}">Ferns</p>`,
      'dist/utilities.css',
    );
  const sheet = String.raw`${UTILITIES} ${DARK_THEME} .bg-gray-100 { background-color: #f3f4f6 } .text-gray-800 { color: #1d2939 }
      .dark\:bg-white\/5:is(.dark *) { background-color: #ffffff0d } .dark\:text-white\/90:is(.dark *) { color: #ffffffe6 }`;
  const app = project({ 'index.html': html(''), 'dist/utilities.css': sheet });
  await repair(app);
  expect(app.read('index.html')).toBe(html(` ${dark}`));
});

test.each(['', ' class=""'])('<img%s> gets one attribute for two classes', async (attribute) => {
  const picture = `<img${attribute} height="90" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='700' height='90'/%3E" />`;
  const sheet = `${UTILITIES} .max-w-full { max-width: 100% } .h-auto { height: auto }`;
  const app = project({
    'index.html': linked(`<h1 class="flex">Shop</h1>\n${picture}`, 'dist/utilities.css'),
    'dist/utilities.css': sheet,
  });
  await repair(app);
  expect(app.read('index.html')).toContain('<img class="max-w-full h-auto" height');
});

test('all that one edit cures is one finding, in a look and in the sweep', async () => {
  const html = linked(`\n<div class="grid grid-cols-4">${cards('border p-4 text-xl')}</div>`, 'dist/utilities.css');
  const { findings, summary, responsive } = await project({
    'index.html': html,
    'dist/utilities.css': UTILITIES,
  }).look({ include: ['responsive'] });
  expect([summary.findings, findings[0].count > 2]).toEqual([1, true]);
  expect(responsive).toMatchObject([{ fromWidth: 320, edits: [{ old: 'grid-cols-4' }] }]);
});

const BOOTSTRAP = `* { box-sizing: border-box } .row { display: flex; flex-wrap: wrap } .flex-wrap { flex-wrap: wrap !important } ${CARD}
    .col-3 { flex: 0 0 auto; width: 25% } .col-6 { flex: 0 0 auto; width: 50% } @media (min-width: 768px) { .col-md-6 { width: 50% } }`;
const WIDER = '@media (min-width: 768px) { .col-md-3, .gallery .tile { flex: 0 0 auto; width: 25% } }';

test("Bootstrap's columns keep their width from its own breakpoint", async () => {
  const html = (classes) => linked(`<div class="row">${cards(`card ${classes}`)}</div>`, 'vendor/bootstrap.css');
  const app = project({ 'index.html': html('col-3'), 'vendor/bootstrap.css': BOOTSTRAP + WIDER });
  await repair(app);
  expect(app.read('index.html')).toBe(html('col-6 col-md-3'));
});

test("Bootstrap's height of a screen becomes a least one", async () => {
  const sheet = `${BOOTSTRAP} .vh-100 { height: 100vh !important } .min-vh-100 { min-height: 100vh !important } .d-flex { display: flex } .align-items-center { align-items: center }`;
  const html = (name) =>
    linked(
      `\n<section class="d-flex align-items-center ${name}"><div>${'<p>Your address</p>'.repeat(40)}</div></section>`,
      'vendor/bootstrap.css',
    );
  const app = project({ 'index.html': html('vh-100'), 'vendor/bootstrap.css': sheet });
  await repair(app);
  expect(app.read('index.html')).toBe(html('min-vh-100'));
});

test('a colour is given by no class that does more, and in no rule where it would lose', async () => {
  const sheet = `${BOOTSTRAP} .text-bg-danger { color: #fff !important; background: red !important } .text-white { color: #fff !important } p.field { color: #222; background-color: #fff }`;
  const html = (more) =>
    page(
      `\n<p class="field console${more}">docker run</p>`,
      '<link rel="stylesheet" href="vendor/bootstrap.css"><link rel="stylesheet" href="app.css">',
    );
  const app = project({
    'index.html': html(''),
    'vendor/bootstrap.css': sheet,
    'app.css': '.console { background-color: #111 !important }',
  });
  await repair(app);
  expect(app.read('index.html')).toBe(html(' text-white'));
});

test('a column that is to be as wide as on a phone needs no class to say so again', async () => {
  const html = (classes) => linked(`<div class="row">${cards(`card ${classes}`)}</div>`, 'vendor/bootstrap.css');
  const wider = '@media (min-width: 300px) { .col-sm-3 { width: 25% } .col-sm-6 { width: 50% } }';
  const app = project({ 'index.html': html('col-6 col-sm-3'), 'vendor/bootstrap.css': BOOTSTRAP + wider + WIDER });
  await repair(app);
  expect(app.read('index.html')).toBe(html('col-6 col-md-3'));
});

test('a class that was lost is put back beside the one that it overrode', async () => {
  const html = (more) => linked(`<div class="row">${cards(`card col-3${more}`)}</div>`, 'vendor/bootstrap.css');
  const app = project({ 'index.html': html(' col-6'), 'vendor/bootstrap.css': BOOTSTRAP });
  await app.look();
  // With new words on each line, no line can be taken back whole.
  app.write('index.html', html('').replace(/(\w)<\/div>/g, '$1 now</div>'));
  apply((await app.look()).findings[0].edits);
  expect(app.read('index.html').match(/card col-3 col-6/g)).toHaveLength(4);
});

test('columns that no breakpoint could give back to a desktop get no edit', async () => {
  const html = linked(`<div class="row">${cards('card col-3')}</div>`, 'vendor/bootstrap.css');
  const { findings } = await project({ 'index.html': html, 'vendor/bootstrap.css': BOOTSTRAP }).look();
  expect(findings).toMatchObject([{ fix: expect.stringContaining('width: 50%') }]);
  expect(findings[0].edits).toBeUndefined();
});

test('like columns that each hold a chart are widened, each in its own tag', async () => {
  const chart = '<canvas width="60" height="30" style="width: 100%; height: 30px; background: teal"></canvas>';
  const html = (classes) =>
    linked(
      `<div class="row">${cards(`card ${classes}`).replace(/>(\w.*)</g, `><p>$1</p>${chart}<`)}</div>`,
      'vendor/bootstrap.css',
    );
  const app = project({ 'index.html': html('col-3'), 'vendor/bootstrap.css': BOOTSTRAP + WIDER });
  apply((await app.look()).findings[0].edits);
  expect(app.read('index.html')).toBe(html('col-6 col-md-3'));
});

test('a squeezed badge keeps its width, by the class that a library like Bootstrap has for it', async () => {
  const library = `.news { display: flex; gap: 8px } .chip { overflow: hidden; white-space: nowrap; padding: 0 8px; border: 1px solid }
      @layer utilities { .flex-wrap { flex-wrap: wrap } .flex-shrink-0 { flex-shrink: 0 } @media (min-width: 960px) { .d-md-flex { display: flex } } }`;
  const html = (classes) =>
    linked(
      `<div class="news"><span class="${classes}">UNREAD</span><p>${'The night train to the coast runs again. '.repeat(4)}</p></div>`,
      'vendor/ui.css',
    );
  const app = project({ 'index.html': html('chip'), 'vendor/ui.css': library });
  await repair(app);
  expect(app.read('index.html')).toBe(html('chip flex-shrink-0'));
});

test('a text on a colour from data gets none that follows the theme', async () => {
  const html = (name) =>
    linked(
      `<h1>Tags</h1><p class="dark:p-4">All</p>\n<p class="flex ${name}" style="background-color: #fff1e6">Ferns</p>`,
      'dist/app.css',
    );
  const app = project({
    'index.html': html('text-white'),
    'dist/app.css': `${UTILITIES} ${DARK_THEME} .text-black { color: #000 }`,
  });
  await repair(app);
  expect(app.read('index.html')).toBe(html('text-black'));
});

test('a toolbar wraps, and is not stacked', async () => {
  const tools = '<button aria-label="Tool" style="flex: none; width: 60px; height: 32px"></button>'.repeat(8);
  const html = (classes) => linked(`<h1>Post</h1><div class="${classes}">${tools}</div>`, 'dist/app.css');
  const app = project({ 'index.html': html('flex'), 'dist/app.css': UTILITIES });
  await repair(app);
  expect(app.read('index.html')).toBe(html('flex flex-wrap'));
});

test('a change that a file has twice is taken back twice, though the page shows one', async () => {
  const html = (name) =>
    linked(
      `<h1>Tags</h1>\n<p class="flex ${name}">Ferns</p>\n<template>\n<b class="grid ${name}">Moss</b></template>`,
      'dist/app.css',
    );
  const app = project({ 'index.html': html('text-foreground'), 'dist/app.css': UTILITIES });
  await app.look();
  app.write('index.html', html('text-white').replace('<h1>', '<h1 title="All">'));
  await repair(app);
  expect(app.read('index.html')).toBe(html('text-foreground').replace('<h1>', '<h1 title="All">'));
});

test("a bar's title that wraps out of it is cut short", async () => {
  const css = `${UTILITIES} header { position: fixed; inset: 0 0 auto; height: 40px; background: #eee } h1 { margin: 0; font-size: 24px } main { margin-top: 48px }
      @layer utilities { .truncate { overflow: hidden; text-overflow: ellipsis; white-space: nowrap } }`;
  const html = (more) =>
    linked(
      `<header><h1 class="text-xl${more}">Napoleon Green of the Harbour Cartography Society</h1></header><main><p>Notes</p></main>`,
      'dist/app.css',
    );
  const app = project({ 'index.html': html(''), 'dist/app.css': css });
  await repair(app);
  expect(app.read('index.html')).toBe(html(' truncate'));
});

test('items that span columns are given more of them', async () => {
  const spans = (prefix, ...all) =>
    all.map((n) => `.${prefix}col-span-${n} { grid-column: span ${n} / span ${n} }`).join('');
  const css = `${UTILITIES} ${CARD} .grid-cols-12 { grid-template-columns: repeat(12, minmax(0, 1fr)) }
      @layer utilities { ${spans('', 3, 6)} @media (width >= 48rem) { ${spans('md\\:', 3)} } }`;
  const html = (classes) => linked(`<div class="grid grid-cols-12">${cards(`card ${classes}`)}</div>`, 'dist/app.css');
  const app = project({ 'index.html': html('col-span-3'), 'dist/app.css': css });
  await repair(app);
  expect(app.read('index.html')).toBe(html('col-span-6 md:col-span-3'));
});

test("in React, a class is not given to the library that uses a component of the project's", async () => {
  const vite = await startVite('vite-react', {
    'src/app.css': UTILITIES,
    'src/node_modules/prose.js': `import { createElement } from 'react';\nexport const Prose = ({ as }) => createElement(as, null, 'Deliveries'.repeat(8));`,
    'src/Row.jsx': 'export const Row = (props) => <p {...props} />;\n',
    'src/App.jsx': `import { Prose } from './node_modules/prose.js';\nimport { Row } from './Row.jsx';\nexport const App = () => <main><h1 className="flex">Shop</h1><Prose as={Row} /></main>;\n`,
  });
  await withInspector({ root: vite.root }, async (look) => {
    const { findings } = await look({ url: vite.url, width: 300, screenshot: false });
    expect(findings).toMatchObject([{ kind: 'viewport-overflow', fix: expect.any(String) }]);
    expect(JSON.stringify(findings[0].edits ?? [])).not.toContain('<Prose className');
  }).finally(() => vite.stop());
});

test('one line that makes unlike elements gets one finding, and lines that only look alike each get their own', async () => {
  const css = `${UTILITIES} .row { width: 200px; border: 1px solid } .a { font-weight: 700 } .b { color: #036 } .c { color: #360 }`;
  const link = (more) => `<p className={\`w-[700px] border ${more}\`}>Deliveries</p>`;
  const app = (row) => `export const App = () => <main>\n${row}\n</main>;\n`;
  const inRow = (name) => `<div className="row">${link(name)}</div>`;
  const vite = await startVite('vite-react', {
    'src/app.css': css,
    'src/App.jsx': app(`{['a', 'b', 'c'].map((name) => <div key={name} className="row">${link('${name}')}</div>)}`),
  });
  await withInspector({ root: vite.root }, async (look) => {
    const mend = async () => {
      const { findings } = await look({ url: vite.url, width: 900, screenshot: false });
      apply(
        findings.flatMap(({ edits }) => edits),
        vite.root,
      );
      expect((await look({ url: vite.url, width: 900 })).summary.findings).toBe(0);
      return findings.flatMap(({ edits }) => edits).length;
    };
    expect(await mend()).toBe(1);
    writeFileSync(join(vite.root, 'src/App.jsx'), app(['a', 'b', 'c'].map(inRow).join('\n')));
    expect(await mend()).toBe(3);
  }).finally(() => vite.stop());
});

test('text on a fixed shade gets a fixed colour, and not one that turns with the theme', async () => {
  const html = (more) =>
    linked(`<h1 class="text-foreground">Orders</h1><p class="p-4 bg-yellow-100 ${more}">Pending</p>`);
  const css = `${UTILITIES} .dark { --fg: #eee } @layer utilities { .bg-yellow-100 { background-color: #fef9c2 } .text-black { color: #000 } }`;
  const app = project({ 'index.html': html('text-white'), 'app.css': css });
  await repair(app);
  expect(app.read('index.html')).toBe(html('text-black'));
});

test("text on a theme's colour with an opacity gets the theme's", async () => {
  const html = (more) =>
    linked(`<h1 class="text-foreground">Orders</h1><p class="p-4 bg-muted/70 ${more}">Pending</p>`);
  const css = String.raw`${UTILITIES} .dark { --fg: #eee } @layer utilities { .bg-muted\/70 { background-color: #eeeeeeb3 } }`;
  const app = project({ 'index.html': html('text-white'), 'app.css': css });
  await repair(app);
  expect(app.read('index.html')).toBe(html('text-foreground'));
});

test("a shared button's colour is left as it is for one use that has repainted it", async () => {
  const button = `const cn = (...names) => names.join(' ').replace(/bg-blue (?=.*bg-)|text-white (?=.*text-)/g, '');
export const Button = ({ className = '' }) => <button className={cn('border p-4 bg-blue text-white ', className)}>Save</button>;\n`;
  const app = (more) => `import { Button } from './Button.jsx';
export const App = () => <main><h1 className="text-foreground">Orders</h1><Button className="bg-white${more}" /></main>;\n`;
  const css = `${UTILITIES} @layer utilities { .bg-blue { background-color: #00c } .bg-white { background-color: #fff } }`;
  const vite = await startVite('vite-react', {
    'src/app.css': css,
    'src/App.jsx': app(''),
    'src/Button.jsx': button,
  });
  await withInspector({ root: vite.root }, async (look) => {
    apply((await look({ url: vite.url, screenshot: false })).findings[0].edits, vite.root);
    expect(readFileSync(join(vite.root, 'src/App.jsx'), 'utf8')).toBe(app(' text-foreground'));
  }).finally(() => vite.stop());
});

test('in React, the shared component or the one use, by where the cause is written', async () => {
  const card = (base) =>
    `export const Card = ({ className = '', children }) => <div className={'${base} ' + className}>{children}</div>;\n`;
  const app = (classes) => `import { Card } from './Card.jsx';
export const App = () => (
  <main>
    <Card>First</Card>
    <Card className="${classes}">{[1, 2, 3, 4, 5].map((at) => <a key={at} href="/">Deliveries</a>)}</Card>
  </main>
);\n`;
  const files = { 'src/app.css': UTILITIES, 'src/App.jsx': app('flex gap-6'), 'src/Card.jsx': card('border p-4') };
  const vite = await startVite('vite-react', files);
  const read = (name) => readFileSync(join(vite.root, name), 'utf8');
  await withInspector({ root: vite.root }, async (look) => {
    const mend = async () => {
      const { findings } = await look({ url: vite.url, viewport: 'mobile', live: true, screenshot: false });
      expect(findings).toHaveLength(1);
      apply(findings[0].edits, vite.root);
      expect((await look({ url: vite.url, viewport: 'mobile', live: true })).summary.findings).toBe(0);
    };
    await mend();
    expect(read('src/App.jsx')).toBe(app('flex flex-wrap gap-6'));
    writeFileSync(join(vite.root, 'src/Card.jsx'), card('border min-w-[420px] p-4'));
    await mend();
    expect(read('src/Card.jsx')).toBe(card('border p-4'));
  }).finally(() => vite.stop());
});

test("in Vue, a part of a library's component is reached by a deep rule, and not by a class on its root", async () => {
  const app = (more) => `<script setup>
import { Pager } from './pager.min.js';
</script>
<template>
  <div class="foot"><Pager /></div>
</template>
<style scoped>
.foot {
  padding: 8px;
}${more}
</style>
`;
  const vite = await startVite('vite-vue', {
    'src/App.vue': app(''),
    'src/pager.min.css': `${UTILITIES} .lib-pages { display: flex; gap: 24px }`,
    'src/pager.min.js': `import { h } from 'vue'; import './pager.min.css';
      const pages = () => [1, 2, 3, 4, 5].map(() => h('a', { href: '/' }, 'Deliveries'));
      export const Pager = { name: 'Pager', render: () => h('nav', { class: 'grid' }, [h('div', { class: 'lib-pages' }, pages())]) };`,
  });
  await withInspector({ root: vite.root }, async (look) => {
    const args = { url: vite.url, viewport: 'mobile', live: true, screenshot: false };
    apply((await look(args)).findings[0].edits, vite.root);
    expect(readFileSync(join(vite.root, 'src/App.vue'), 'utf8')).toBe(
      app('\n\n.foot :deep(.lib-pages) {\n  flex-wrap: wrap;\n}'),
    );
    expect((await look(args)).summary.findings).toBe(0);
  }).finally(() => vite.stop());
});

test('in Vue, a class is not added to one that is given only in some state', async () => {
  const app = (more) => `<script setup>
import './utilities.min.css';
const isNew = true;
</script>
<template>
  <h1 class="p-4 flex">Feeds</h1>
  <div${more} :class="{ 'text-xl': isNew }">${'a1b2c3d4'.repeat(9)}</div>
</template>
`;
  const vite = await startVite('vite-vue', { 'src/App.vue': app(''), 'src/utilities.min.css': UTILITIES });
  await withInspector({ root: vite.root }, async (look) => {
    apply((await look({ url: vite.url, viewport: 'mobile', screenshot: false })).findings[0].edits, vite.root);
    expect(readFileSync(join(vite.root, 'src/App.vue'), 'utf8')).toBe(app(' class="break-words"'));
  }).finally(() => vite.stop());
});

test('a utility that two stylesheets define is taken out, and not overruled', async () => {
  const html = (more) =>
    linked(`<div class="p-4 border${more}">Ferns</div><link rel="stylesheet" href="dist/more.css">`, 'dist/app.css');
  const app = project({
    'index.html': html(' min-w-[420px]'),
    'dist/app.css': UTILITIES,
    'dist/more.css': `${UTILITIES} `,
  });
  await repair(app);
  expect(app.read('index.html')).toBe(html(''));
});
