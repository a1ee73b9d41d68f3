import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { startVite } from '../../scripts/lib/vite.js';
import { page, status, useHarness, withInspector } from '../support/harness.js';
import { writeFiles } from '../support/registry.js';

const root = mkdtempSync(join(tmpdir(), 'edits-'));
const h = useHarness({ root });
afterAll(() => rmSync(root, { recursive: true }));

let projects = 0;
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };

/** Serves files from a folder of their own, as they are on disk at each request. */
function project(files) {
  const folder = `p${++projects}`;
  writeFiles(join(root, folder), files);
  for (const name of Object.keys(files))
    h.site.routes[`/${folder}/${name}`] = (_, response) =>
      response.writeHead(200, { 'content-type': TYPES[extname(name)] }).end(readFileSync(join(root, folder, name)));
  const look = async (args = {}) =>
    (await h.reply(`/${folder}/index.html`, { viewport: 'mobile', screenshot: false, maxDomChars: 0, ...args })).report;
  const read = (name) => readFileSync(join(root, folder, name), 'utf8');
  return { look, read, write: (name, text) => writeFileSync(join(root, folder, name), text) };
}

function apply(edits, folder = root) {
  for (const edit of edits) {
    const parts = readFileSync(join(folder, edit.file), 'utf8').split(edit.old);
    expect(parts).toHaveLength(2);
    writeFileSync(join(folder, edit.file), parts.join(edit.new));
  }
}

/** Applies the one finding's edits, and sees the page sound at all three sizes. */
async function repair({ look }, args = {}) {
  const { findings } = await look(args);
  expect(findings).toMatchObject([{ edits: expect.any(Array) }]);
  apply(findings[0].edits);
  for (const viewport of ['mobile', 'tablet', 'desktop']) expect((await look({ viewport })).findings).toBeUndefined();
  return findings[0];
}

const linked = (body, sheet = 'app.css') => page(body, `\n<link rel="stylesheet" href="${sheet}">\n`);
const cards = (names) =>
  ['Total revenue', 'Subscriptions', 'Outstanding', 'Unanswered']
    .map((text) => `\n<div class="${names}">${text}</div>`)
    .join('');
const CARD = '.card { border: 1px solid; padding: 16px; font-size: 20px }';

test('a text that runs under a placed icon is given room for it', async () => {
  const css = (more) =>
    `.box { position: relative; width: 200px }\n.name {\n  overflow: hidden;\n  white-space: nowrap;\n  text-overflow: ellipsis;${more}\n}\n.box img { position: absolute; top: 0; right: 0; width: 32px; height: 32px }`;
  const icon = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z"/></svg>')}`;
  const files = project({
    'index.html': linked(
      `<div class="box"><div class="name">International streaming and other media</div><img alt="" src="${icon}"></div>`,
    ),
    'app.css': css(''),
  });
  await repair(files);
  expect(files.read('app.css')).toBe(css('\n  padding-right: 36px;'));
});

test('of two rows that could wrap, it is the one that leaves the header lower', async () => {
  const css = (more) =>
    `body { margin: 0 }\n.top {\n  display: flex;${more}\n  gap: 8px;\n}\n.brand { flex: none; width: 250px; margin: 0 }\n.tools {\n  display: flex;\n  gap: 8px;\n}\n.tools button { flex: none; width: 84px; height: 40px }`;
  const tools = ['English', 'Theme', 'Charts', 'Account'].map((name) => `<button>${name}</button>`).join('');
  const files = project({
    'index.html': linked(`<div class="top"><h1 class="brand">Tunnels</h1><div class="tools">${tools}</div></div>`),
    'app.css': css(''),
  });
  await repair(files);
  expect(files.read('app.css')).toBe(css('\n  flex-wrap: wrap;'));
});

test("a long title in an app's header is cut short, and the header does not swell", async () => {
  const title = 'Welcome to the support channel, where the latest release and all of its notes are found. ';
  const files = project({
    'index.html': linked(`<div class="head"><button>Menu</button><span class="topic">${title.repeat(3)}</span></div>`),
    'app.css':
      'body { margin: 0 }\n.head {\n  display: flex;\n  align-items: center;\n  height: 45px;\n  background: #eee;\n}\n.topic {\n  padding: 0 8px;\n}',
  });
  await repair(files);
  expect(files.read('app.css')).toMatch(/ height: 45px[^]*text-overflow: ellipsis/);
});

test('an article is told to break long words, wherever in it they stand', async () => {
  const word = 'a1b2c3d4'.repeat(9);
  const css = (more) => `.post {\n  overflow: hidden;${more}\n}`;
  const files = project({
    'index.html': linked(`<div class="post"><p>Run ${word}</p><ul><li>See ${word}</li></ul></div>`),
    'app.css': css(''),
  });
  await repair(files);
  expect(files.read('app.css')).toBe(css('\n  overflow-wrap: break-word;'));
});

test('a row that squeezes its labels on a tablet too may wrap at any width', async () => {
  const links = [
    'Simplified Chinese',
    'Traditional Chinese',
    'Brazilian Portuguese',
    'Canadian French',
    'Mexican Spanish',
    'Swiss German',
  ];
  const css = (more) => `.languages {\n  display: flex;${more}\n  gap: 16px;\n}`;
  const files = project({
    'index.html': linked(`<div class="languages">${links.map((name) => `<a href="/">${name}</a>`).join('')}</div>`),
    'app.css': css(''),
  });
  await repair(files);
  expect(files.read('app.css')).toBe(css('\n  flex-wrap: wrap;'));
});

test('a clamp is made to hide its further lines', async () => {
  const css = (more) =>
    `.entry { height: 60px; overflow: hidden }\n.summary {\n  display: -webkit-box;\n  -webkit-box-orient: vertical;\n  -webkit-line-clamp: 2;\n  line-height: 24px;${more}\n}`;
  const files = project({
    'index.html': linked(
      `<div class="entry"><div class="summary">${'Fonts that load fast are small. '.repeat(12)}</div></div>`,
    ),
    'app.css': css(''),
  });
  await repair(files);
  expect(files.read('app.css')).toBe(css('\n  overflow: hidden;'));
});

test('first lines that hang out of their box are brought in', async () => {
  const files = project({
    'index.html': linked(
      '<div class="box"><div class="item">Unread articles</div><div class="item">Two feeds</div></div>',
    ),
    'app.css': '.box { width: 300px; overflow: auto }\n.item {\n  color: #222;\n  text-indent: -24px;\n}',
  });
  await repair(files);
  expect(files.read('app.css')).not.toContain('text-indent');
});

test('a native dialog that outgrows the screen is not stretched to fill it', async () => {
  const files = project({
    'index.html': linked(
      `<dialog class="popup"><div class="body"><div class="text">${'<p>Account details</p>'.repeat(26)}</div><button>Close</button></div></dialog><script>document.querySelector('dialog').showModal()</script>`,
    ),
    'app.css':
      '.popup {\n  display: flex;\n  flex-direction: column;\n  max-height: 95vh;\n  min-height: fit-content;\n  overflow: visible;\n}\n.body { display: flex; flex-direction: column; height: 100%; overflow: hidden }\n.text { overflow: auto }',
  });
  await repair(files);
  expect(files.read('app.css')).not.toMatch(/height: auto|min-height/);
});

describe('a code sample whose colours are a pair for the light theme', () => {
  const THEME =
    ':root { --text: #111; --pale: #ccc; --page: #fff }\n:root.night { --text: #ccc; --page: #111; color-scheme: dark }\nbody { color: var(--text); background: var(--page) }\n';
  const GOOD = `${THEME}.post pre {\n  border: 1px solid;\n}\n\n.post q {\n  margin: 0;\n  padding: 0;\n}\n`;
  const BAD = `${THEME}.post pre {\n  background-color: var(--text);\n  color: var(--pale);\n}\n\n.post q {\n  margin: 0;\n  padding: 0;\n}\n\n.post pre code {\n  color: var(--pale);\n}\n`;
  const html = linked(
    '<script>document.documentElement.className = "night"</script><div class="post"><h1>Notes</h1><p>One</p><p>Two</p><pre><code>make all</code></pre></div>',
  );
  const dark = { colorScheme: 'dark' };

  test('goes back whole', async () => {
    const files = project({ 'index.html': html, 'app.css': GOOD });
    await files.look(dark);
    files.write('app.css', BAD);
    await repair(files, dark);
    expect(files.read('app.css')).toBe(GOOD);
  });

  test('is not given one new colour for both themes', async () => {
    const { findings } = await project({ 'index.html': html, 'app.css': BAD }).look(dark);
    expect(findings.map(({ kind, fix, edits }) => [kind, typeof fix, edits])).toEqual([
      ['invisible-text', 'string', undefined],
    ]);
  });
});

test('a pane that fills a column with no height is not given a number', async () => {
  const { findings } = await project({
    'index.html': linked('<main><h1>History</h1><div class="pane"><p>The first draft</p></div></main>'),
    'app.css':
      'main { display: flex; flex-direction: column }\n.pane {\n  flex: 1 auto;\n  height: 0;\n  overflow: auto;\n}',
  }).look();
  expect(findings.map(({ fix, edits }) => [fix, edits])).toEqual([['.pane { height: auto }', undefined]]);
});

test('a background goes back with the shadow that had its colour', async () => {
  const css = (colour) =>
    `:root { --dim: #234 } body { color: #ddd; background: #012 }\n.user {\n  background-color: ${colour};\n  padding: 8px;\n  margin: 8px;\n  box-shadow: 0 0 5px 5px ${colour};\n}`;
  const files = project({
    'index.html': linked('<h1>Tables</h1><p>Orders</p><p class="user">Signed in</p>'),
    'app.css': css('var(--dim)'),
  });
  await files.look();
  files.write('app.css', css('#eee'));
  await repair(files);
  expect(files.read('app.css')).toBe(css('var(--dim)'));
});

test('a picture that an edit added is not taken out again', async () => {
  const picture = `<img alt="" width="700" height="20" src="data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg"/>')}">`;
  const html = (more) => linked(`<h1>Adminer</h1>\n<div class="logo">${more}</div>\n<p>Tables</p>`);
  const files = project({ 'index.html': html(''), 'app.css': '.logo { margin: 0 }' });
  await files.look();
  files.write('index.html', html(picture));
  const { findings } = await files.look();
  apply(findings[0].edits ?? []);
  expect(files.read('index.html')).toContain('<img');
});

test('a bar that traps its menu is lifted, and keeps its blur', async () => {
  const items = ['Map', 'Calendar', 'Users'].map((name) => `<li><a href="/">${name}</a>`).join('');
  const files = project({
    'index.html': linked(`<div class="bar">Trips<ul role="menu">${items}</ul></div><div class="card"></div>`),
    'app.css':
      '.bar {\n  position: relative;\n  backdrop-filter: blur(8px);\n}\nul { position: absolute; z-index: 5; margin: 0; background: #fff }\n.card { position: relative; height: 200px; background: #cde }',
  });
  await repair(files);
  expect(files.read('app.css').split('}')[0]).toMatch(/(?=[^]*blur)[^]*z-index/);
});

test('a menu with grey text and no background takes that of the page', async () => {
  const { look } = project({
    'index.html': linked(
      `<p>${'Orders that are due today. '.repeat(9)}</p><div class="menu"><div role="menu">Search<br>All notes</div></div>`,
    ),
    'app.css': 'p { margin: 0 }\n.menu {\n  position: absolute;\n  top: 8px;\n  left: 99px;\n  color: #889;\n}',
  });
  expect((await look()).findings).toMatchObject([{ fix: expect.stringContaining('background-color: #ffffff') }]);
});

describe('on a page that a second sheet makes dark', () => {
  const chat = (theme) =>
    project({
      'index.html': linked('<p>Today</p><p class="nick">astrid</p>').replace(
        '</head>',
        '<link rel="stylesheet" href="morning.css"></head>',
      ),
      'app.css': 'body { color: var(--text) }\n.nick {\n  color: #00566e;\n}',
      'morning.css': theme,
    });
  const THEME = ':root { --text: #f3f3f3 }\nbody { background: #303e4a }\n';

  test('a coloured name keeps its hue, and the rule that the light theme needs is left alone', async () => {
    const [{ fix, edits }] = (await chat(THEME).look()).findings;
    const [red, , blue] = Buffer.from(/#(\w{6})/.exec(fix)[1], 'hex');
    expect([blue - red > 30, edits]).toEqual([true, undefined]);
  });

  test('a colour that the second sheet has lost is not written into the first', async () => {
    const rules = (scope) =>
      [...'abcdefgh']
        .map((name) => `${scope} .nick:not(.${name}) { color: #f9a9d7; top: ${name.charCodeAt(0)}px }\n`)
        .join('');
    const files = chat(THEME + rules('body'));
    await files.look();
    files.write('morning.css', THEME + rules('html'.repeat(2)));
    const [{ kind, edits = [] }] = (await files.look()).findings;
    expect([kind, edits.filter(({ file }) => file.endsWith('app.css'))]).toEqual(['invisible-text', []]);
  });
});

test('an ellipsis does not come back without the room that it had', async () => {
  const css = (layout, title) =>
    `.head {\n  display: flex;\n  ${layout};\n}\n.tools { flex: none; width: 220px }\n.title {\n  font-size: 24px;${title}\n}`;
  const good = css(
    'flex-direction: column',
    '\n  overflow: hidden;\n  text-overflow: ellipsis;\n  white-space: nowrap;',
  );
  const files = project({
    'index.html': linked(
      '<div class="head"><div class="title">Quarterly planning meeting with the whole platform team</div><div class="tools"><button>Edit</button></div></div>',
    ),
    'app.css': good,
  });
  await files.look();
  files.write('app.css', css('flex-direction: row', ''));
  apply((await files.look()).findings[0].edits);
  expect(files.read('app.css')).toBe(good);
});

test('a side bar that starts under the header is not lifted over it', async () => {
  const { look } = project({
    'index.html': linked('<nav><a href="/">Blog</a></nav><aside><h2>Sections</h2><a href="/">Tags</a></aside>'),
    'app.css':
      'body { margin: 0 }\nnav { position: fixed; inset: 0 0 auto; height: 50px; z-index: 9; background: #eee }\naside {\n  position: sticky;\n  top: 0;\n  width: 200px;\n  height: 100vh;\n  background: #fff;\n}\nh2 { margin: 0 0 40px }',
  });
  const [{ kind, fix = '' }] = (await look({ viewport: 'desktop' })).findings;
  expect([kind, fix]).toEqual(['covered-text', expect.not.stringContaining('z-index')]);
});

test('columns that have their share as a basis and a limit are widened in both', async () => {
  const { look } = project({
    'index.html': linked(`<div class="row">${cards('col').replace(/>(\w.*)</g, '><p class="card">$1</p><')}</div>`),
    'app.css': `.row { display: flex; flex-wrap: wrap }\n.col {\n  flex-basis: 25%;\n  max-width: 25%;\n}\n${CARD}`,
  });
  const { edits } = await repair({ look });
  expect(edits.map((edit) => edit.new).join()).toMatch(/@media[^]*max-width: 50%;\s+flex-basis: 50%/);
});

test('a side bar that is to turn takes along the room that is kept for it', async () => {
  const css = (inset, margin) =>
    `body { margin: 0 }\nnav {\n  position: fixed;\n  top: 0;\n  ${inset}: 0;\n  width: 150px;\n  height: 100vh;\n  background: #eee;\n}\nmain {\n  min-height: 100vh;\n  ${margin}: 150px;\n}`;
  const { look, read } = project({
    'index.html': linked('<nav><a href="/">Orders</a></nav><main>Due</main>'),
    'app.css': css('left', 'margin-left'),
  });
  const { views } = await look({ viewport: 'desktop', vary: ['rtl'] });
  apply(views[0].findings[0].edits);
  expect(read('app.css')).toBe(css('inset-inline-start', 'margin-inline-start'));
});

test('a margin that one button needs is not given to all of its kind', async () => {
  const others = ['a', 'b', 'c', 'd', 'e'].map((name) => `<p><button class="btn ${name}">Open</button></p>`).join('');
  const { look } = project({
    'index.html': linked(
      `<form><button class="btn save">Save all changes</button> <button class="btn undo">Undo all changes</button></form>${others}`,
    ),
    'app.css': 'form { width: 200px }\n.btn {\n  padding: 8px 16px;\n  border-radius: 6px;\n  border: 1px solid;\n}',
  });
  const { findings } = await look();
  expect(findings).toMatchObject([{ kind: 'crowded', fix: expect.stringContaining('margin-top') }]);
  expect(findings[0].edits).toBeUndefined();
});

test('what is crushed in a grid whose columns cannot be edited gets no edit of its own', async () => {
  const { look } = project({
    'index.html': linked(
      `<div class="grid">${cards('card').replace(/>(\w.*)</g, '><p class="pair"><b>$1</b><i>today</i></p><')}</div>`,
    ).replace('</head>', '<link rel="stylesheet" href="vendor/grid.css"></head>'),
    'vendor/grid.css': '.grid { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)) !important }',
    'app.css': `${CARD}\n.pair {\n  display: flex;\n  gap: 16px;\n}`,
  });
  const { findings } = await look();
  expect(findings).toMatchObject([{ fix: expect.stringContaining('grid-template-columns') }]);
  expect(findings[0].edits).toBeUndefined();
});

test('a comment stays beside its declaration', async () => {
  const css = (more) => `.row {\n  display: flex; /* side by side */${more}\n}\n${CARD}`;
  const files = project({ 'index.html': linked(`<div class="row">${cards('card')}</div>`), 'app.css': css('') });
  await repair(files);
  expect(files.read('app.css')).toBe(css('\n  flex-wrap: wrap;'));
});

test('a date is kept on its line, though it goes on touching its neighbour', async () => {
  const css = (more) =>
    `.row { display: flex; width: 200px }\na { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }\n.date {\n  color: #333;${more}\n}`;
  const files = project({
    'index.html': linked(
      '<div class="row"><a href="/">How the search index is built and why</a><span class="date">04-14</span></div>',
    ),
    'app.css': css(''),
  });
  await repair(files);
  expect(files.read('app.css')).toBe(css('\n  white-space: nowrap;'));
});

test('a selector that an edit widened is taken back, and not overridden', async () => {
  const css = (also) => `.note {\n  color: #111;\n}\n.dark${also} {\n  margin: 30px;\n  background-color: #111;\n}`;
  const { look, read, write } = project({
    'index.html': linked('<p>Orders</p><p class="note">Shipping is free</p>'),
    'app.css': css(''),
  });
  await look();
  write('app.css', css(', .note'));
  await repair({ look });
  expect(read('app.css')).toBe(css(''));
});

test('an edit for a condition leaves the plain page as it is', async () => {
  const editsFor = async (body, css) => {
    const { views } = await project({ 'index.html': linked(body), 'app.css': css }).look({
      viewport: 'desktop',
      vary: ['large-text'],
    });
    expect(views[0].findings).toMatchObject([{ fix: expect.any(String) }]);
    return views[0].findings[0].edits;
  };
  const grid =
    '.grid { display: grid; max-width: 700px; grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)) } @media (min-width: 760px) { .grid { grid-template-columns: repeat(4, minmax(0, 1fr)) } }';
  expect(
    await editsFor(`<div class="grid">${cards('card')}</div>`, `${grid} .card { border: 1px solid; padding: 1rem }`),
  ).toBeUndefined();
  expect(
    await editsFor('<p class="note">Ferns like shade</p>', '.note { height: 24px; overflow: hidden }'),
  ).toMatchObject([{ new: expect.stringContaining('min-height') }]);
});

describe('in a stylesheet', () => {
  test.each([
    [
      'a fixed width becomes a limit',
      '<p class="promo">Sale</p>',
      '.promo {\n  width: 700px;\n  color: red;\n}',
      '.promo {\n  max-width: 700px;\n  color: red;\n}',
    ],
    [
      'and so with CRLF and a BOM',
      '<p class="promo">Sale</p>',
      '\ufeff.a { width: 700px }\r\n.promo {\r\n  width: 700px;\r\n}',
      '\ufeff.a { width: 700px }\r\n.promo {\r\n  max-width: 700px;\r\n}',
    ],
    [
      'a fixed height becomes a least one',
      '<p class="blurb">' + 'Ferns like shade. '.repeat(9) + '</p>',
      '.blurb { height: 40px; overflow: hidden }',
      '.blurb { min-height: 40px; overflow: hidden }',
    ],
    [
      'and so does one inside it',
      '<div class="head"><div class="line">' + 'Ferns like shade. '.repeat(12) + '</div></div>',
      '.head { height: 44px; border: 1px solid }\n.line { height: 40px }',
      '.head { min-height: 44px; border: 1px solid }\n.line { min-height: 40px }',
    ],
    [
      'a table whose last columns a card cuts off scrolls',
      `<div class="card"><h2>Orders</h2><div class="body"><table>${'<tr><td>Fern<td>Due<td>Paid'.repeat(3)}</table></div></div>`,
      '.card { overflow: hidden; border: 1px solid }\n.body { padding: 0 }\ntd { min-width: 220px }',
      '.card { overflow: hidden; border: 1px solid }\n.body { padding: 0; overflow-x: auto; }\ntd { min-width: 220px }',
    ],
    [
      "a grid's pane shrinks, so that its list scrolls",
      `<div class="shell"><div class="rail"><h2>Chats</h2><div class="list">${'<p>Ann Lee</p>'.repeat(30)}</div></div></div>`,
      '.shell { display: grid; height: 400px; overflow: hidden }\n.rail { display: flex; flex-direction: column }\n.list { overflow-y: auto }',
      '.shell { display: grid; height: 400px; overflow: hidden }\n.rail { display: flex; flex-direction: column; min-height: 0; }\n.list { overflow-y: auto }',
    ],
    [
      'a group of buttons that share their borders wraps',
      `<div class="set">${'<button>Amelia_Hartley</button>'.repeat(4)}</div>`,
      '.set { display: flex; align-items: center }\nbutton { padding: 8px; font-size: 16px }\nbutton + button { margin-left: -1px }',
      '.set { display: flex; flex-wrap: wrap; align-items: center }\nbutton { padding: 8px; font-size: 16px }\nbutton + button { margin-left: -1px }',
    ],
    [
      'what is new goes to the one selector of a list that needs it',
      `<div class="post"><img alt="Hills" id="hills" width="1200" height="600"></div><script>const c = Object.assign(document.createElement('canvas'), { width: 1200, height: 600 }); c.getContext('2d').fillRect(0, 0, 900, 300); hills.src = c.toDataURL()</script>`,
      '.post iframe,\n.post img {\n  max-width: 100%;\n}',
      '.post iframe,\n.post img {\n  max-width: 100%;\n}\n\n.post img {\n  height: auto;\n}',
    ],
    [
      'a tall picture is held to its box',
      `<div class="tile"><img class="logo" alt="Logo" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='40' height='120'/%3E"></div>`,
      '.tile { height: 48px; border: 1px solid }\n.logo { display: block }',
      '.tile { height: 48px; border: 1px solid }\n.logo { display: block; max-height: 100%; }',
    ],
    [
      "a name that only looks like a utility's",
      '<p class="w-promo">Sale</p>',
      '.w-promo { color: red; margin: 0; padding: 0; border: 0; min-width: 700px; }',
      '.w-promo { color: red; margin: 0; padding: 0; border: 0; }',
    ],
    [
      'an icon takes the colour of its text',
      '<a href="/" class="tile">Ferns <svg class="leaf" width="20" height="20"><path d="M0 0h20v20z"/></svg></a>',
      '.tile { display: flex; align-items: center; color: #eee; background: #05070e }\n.leaf { margin: 0 }',
      '.tile { display: flex; align-items: center; color: #eee; background: #05070e }\n.leaf { margin: 0; fill: currentColor; }',
    ],
    [
      'a word deep in a long article is broken',
      `<article class="post">${'<p>Due</p>'.repeat(320)}<p class="key">${'fern'.repeat(20)}</p></article>`,
      '.post { margin: 24px; overflow: hidden }\n.key { margin: 0 }',
      '.post { margin: 24px; overflow: hidden; overflow-wrap: break-word; }\n.key { margin: 0 }',
    ],
    [
      'a window that outgrows the box which centres it',
      '<div class="window"><h1>Chats</h1></div>',
      'body { display: flex; align-items: center; height: 100vh; margin: 0 }\n.window { height: 90%; min-height: 1300px; }',
      'body { display: flex; align-items: center; height: 100vh; margin: 0 }\n.window { height: 90%; }',
    ],
    [
      'a declaration at fault goes',
      '<p class="promo">Sale</p>',
      '.promo {\n  color: red;\n  min-width: 700px;\n}',
      '.promo {\n  color: red;\n}',
    ],
    [
      'a missing one goes beside what it needs',
      `<nav class="bar">${'<a href="/" class="tab">Deliveries</a>'.repeat(5)}</nav>`,
      '.bar {\n  display: flex;\n  gap: 24px;\n}',
      '.bar {\n  display: flex;\n  flex-wrap: wrap;\n  gap: 24px;\n}',
    ],
    [
      'a pane of a column may shrink',
      `<div class="app"><h1>Chats</h1><div class="pane"><div class="list">${'<p>Ann</p>'.repeat(40)}</div></div></div>`,
      'body { margin: 0 }\n.app { display: flex; flex-direction: column; height: 100vh; overflow: hidden }\n.pane { height: 100% }\n.list { height: 100%; overflow: auto }',
      'body { margin: 0 }\n.app { display: flex; flex-direction: column; height: 100vh; overflow: hidden }\n.pane { height: 100%; min-height: 0; }\n.list { height: 100%; overflow: auto }',
    ],
    [
      'an element with no rule gets one under the box around it',
      `<article class="post"><p>Run</p><pre>${'npm install ferns '.repeat(4)}</pre></article>`,
      '.post {\n  padding: 8px;\n}',
      '.post {\n  padding: 8px;\n}\n\n.post pre {\n  white-space: pre-wrap;\n}',
    ],
    [
      'a long title gets an ellipsis, and the item around it may shrink',
      `<header class="bar"><div class="brand"><a href="/" class="home"><span class="title">${'Ferns of the north '.repeat(4)}</span></a></div><button>Menu</button></header>`,
      '.bar { display: flex }\n.brand { margin: 0 }\n.home { display: flex }\n.title { white-space: nowrap; }',
      '.bar { display: flex }\n.brand { margin: 0; min-width: 0; }\n.home { display: flex }\n.title { white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }',
    ],
    [
      'a code sample scrolls, and keeps its lines',
      `<pre class="sample"><code>${'npm install ferns '.repeat(4)}</code></pre>`,
      '.sample { margin: 0 }',
      '.sample { margin: 0; overflow-x: auto; }',
    ],
    [
      "an article's tag gets a rule beside the others of its prose",
      `<main class="pane"><div class="doc"><h2>Ferns</h2><dl><dd>${'fern'.repeat(20)}</dd></dl></div></main>`,
      `.pane { padding: 8px }\n${['p', 'ul', 'ol', 'h3', 'h2'].map((tag) => `.doc ${tag} {\n  margin: 0;\n}`).join('\n')}`,
      `.pane { padding: 8px }\n${['p', 'ul', 'ol', 'h3', 'h2'].map((tag) => `.doc ${tag} {\n  margin: 0;\n}`).join('\n')}\n\n.doc dd {\n  overflow-wrap: break-word;\n}`,
    ],
    [
      "a rule for all of an article's pictures is left as it is",
      `<div class="doc"><figure class="frame"><img class="face" alt="Ann" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='64' height='64'/%3E"></figure></div>`,
      '.doc img { margin: 16px 0 }\n.frame { position: relative; width: 64px; height: 64px; border-radius: 50%; box-shadow: 0 1px 4px }\n.frame .face { position: absolute; border-radius: 50% }',
      '.doc img { margin: 16px 0 }\n.frame { position: relative; width: 64px; height: 64px; border-radius: 50%; box-shadow: 0 1px 4px }\n.frame .face { position: absolute; border-radius: 50%; margin-top: 0; }',
    ],
    [
      "a table's declarations share one block, under a mobile-first sheet's own breakpoint",
      `<h1>Orders</h1><script>document.write('<tab' + 'le class="sums"><tr>${'<td>Outstanding'.repeat(6)}</table>')</script>`,
      '@media (min-width: 50em) { h1 { margin: 0 } }\n.sums {\n  width: 100%;\n}',
      '@media (min-width: 50em) { h1 { margin: 0 } }\n.sums {\n  width: 100%;\n}\n\n@media (max-width: 799px) {\n  .sums {\n    display: block;\n    max-width: 100%;\n    overflow-x: auto;\n  }\n}',
    ],
    [
      "a colour is the theme's",
      '<p>Plain</p><p class="note">Shipping is free</p>',
      ':root { --ink: #123456 }\nbody { color: var(--ink) }\n.note { color: #fefefe }',
      ':root { --ink: #123456 }\nbody { color: var(--ink) }\n.note { color: var(--ink) }',
    ],
    [
      "what a desktop needs stays, at the project's own breakpoint",
      `<div class="stats">${cards('card')}</div>`,
      `.stats {\n  display: grid;\n  grid-template-columns: repeat(4, 1fr);\n}\n${CARD}\n@media (max-width: 800px) { h1 { margin: 0 } }`,
      `.stats {\n  display: grid;\n  grid-template-columns: repeat(4, 1fr);\n}\n\n@media (max-width: 800px) {\n  .stats {\n    grid-template-columns: repeat(2, 1fr);\n  }\n}\n${CARD}\n@media (max-width: 800px) { h1 { margin: 0 } }`,
    ],
    [
      'a rule for narrow screens needs no query in its query',
      `<div class="stats">${cards('card')}</div>`,
      `.stats { display: grid; grid-template-columns: repeat(4, 1fr) }\n${CARD}\n@media (max-width: 800px) {\n  .stats { grid-template-columns: repeat(4, 1fr) }\n}`,
      `.stats { display: grid; grid-template-columns: repeat(4, 1fr) }\n${CARD}\n@media (max-width: 800px) {\n  .stats { grid-template-columns: repeat(2, 1fr) }\n}`,
    ],
  ])('%s', async (_, body, before, after) => {
    const app = project({ 'index.html': linked(body), 'app.css': before });
    await repair(app);
    expect(app.read('app.css')).toBe(after);
  });

  test.each([
    ['a library', 'vendor/ui.css', '.promo { width: 700px }'],
    ["a framework's copied sources", 'scss/bootstrap/scss/reboot.css', '.promo { width: 700px }'],
    ['a minified file', 'ui.min.css', '.promo { width: 700px }'],
    ['what a compiler made', 'app.css', '.promo { width: 700px }\n/*# sourceMappingURL=gone.map */'],
    [
      'text that masking would spoil',
      'app.css',
      '.a { width: 700px }\n.promo { --k: "sk-abcdefghijklmnopqrstuvwx"; width: 700px }',
    ],
  ])('%s is not edited, and the fix stands', async (_, name, css) => {
    const { findings } = await project({ 'index.html': linked('<p class="promo">Sale</p>', name), [name]: css }).look();
    expect(findings.map(({ fix, edits }) => [fix, edits])).toEqual([['.promo { width: auto }', undefined]]);
  });

  test('what git ignores has been built, so it is not edited, and an edit of its source is taken back', async () => {
    const styles = (width) => ({
      'theme/site.styl': `.deal\n  width ${width}\n`,
      'out-1/app.css': `.deal {\n  width: ${width};\n}\n`,
    });
    const html = linked('<p class="deal">Sale</p>', 'out-1/app.css');
    const app = project({ '.gitignore': '\ufeff# Built\r\nout-*/\r\n', 'index.html': html, ...styles('700px') });
    const save = (width) => Object.entries(styles(width)).forEach(([name, text]) => app.write(name, text));
    const [first] = (await app.look()).findings;
    expect([first.kind, first.edits]).toEqual(['viewport-overflow', undefined]);
    save('auto');
    await app.look();
    save('700px');
    expect((await app.look()).findings[0].edits).toMatchObject([
      { file: expect.stringMatching(/styl$/), new: expect.stringContaining('auto') },
    ]);
  });

  test('a panel is not moved under a side bar to bring it onto the screen', async () => {
    const body =
      '<nav class="menu"><a href="/">Home</a></nav><main><aside class="toc"><p>All that is on this page</p></aside></main>';
    const css =
      '.menu { position: fixed; inset: 0 auto 0 0; z-index: 2; width: 300px; background: #eee } main { margin-left: 900px } .toc { position: fixed; top: 60px; width: 400px; overflow: auto }';
    const { findings } = await project({ 'index.html': linked(body), 'app.css': css }).look({
      viewport: 'desktop',
      width: 1000,
    });
    expect(findings.map(({ kind, fix }) => [kind, /left: 0/.test(fix)])).toEqual([['viewport-overflow', false]]);
  });

  test.each([
    ['braces', '.tag-line {\n  width: 700px;\n}\n', ['width: 700px;', 'max-width: 700px;']],
    ['no braces', '.other\n  color: red\n\n.tag-line\n  width: 700px\n  a {\n    color: red\n  }\n', undefined],
  ])('Stylus with %s', async (_, source, expected) => {
    const name = `tag-${++projects}`;
    const { look } = project({
      '.gitignore': 'out/\n',
      'index.html': linked(`<p class="${name}">Sale</p>`, 'out/app.css'),
      'out/app.css': `.${name} {\n  width: 700px;\n}\n`,
      'theme/site.styl': source.replace('tag-line', name),
    });
    const [edit] = (await look()).findings[0].edits ?? [];
    expect(edit && [edit.old, edit.new]).toEqual(expected?.map((text) => expect.stringContaining(text)));
  });

  test.each([
    ['a week', `<div class="cells">${'<b>Wednesday</b>'.repeat(14)}</div>`, 'repeat(7, 1fr)'],
    [
      'a list of records',
      '<div class="cells"><b>Fern</b><b>2</b><b>9.00</b><b>18.00</b></div>'.repeat(2),
      '1fr 140px 140px 140px',
    ],
  ])('the columns of %s are not stacked', async (_, body, tracks) => {
    const app = project({
      'index.html': linked(body),
      'app.css': `.cells { display: grid; grid-template-columns: ${tracks} }`,
    });
    const [{ kind, fix = '', edits }] = (await app.look()).findings;
    expect([kind, fix.includes('grid-template'), edits]).toEqual(['viewport-overflow', false, undefined]);
  });

  test.each([
    ['[data-theme="dark"] body { RULES }', '[data-theme="dark"] .result {'],
    ['@media (prefers-color-scheme: dark) { body { RULES } }', '@media (prefers-color-scheme: dark) {\n  .result {'],
  ])("a tint of the light theme stays, and the dark one's colour goes where %s does", async (dark, head) => {
    const light = `${dark.replace('RULES', 'color: #e6e6e6; background: #111')}\n.result {\n  background-color: #ecf7ff;\n}`;
    const body =
      '<script>document.documentElement.dataset.theme = "dark"</script><h1>Check</h1><p>Host</p><p class="result">The rule is applied</p>';
    const app = project({ 'index.html': linked(body), 'app.css': light });
    apply((await app.look({ colorScheme: 'dark' })).findings[0].edits);
    expect(app.read('app.css').startsWith(`${light}\n\n${head}`)).toBe(true);
    expect((await app.look({ colorScheme: 'dark' })).findings).toBeUndefined();
  });

  test('tabs that share out their row wrap, and are not stacked', async () => {
    const app = project({
      'index.html': linked(`<div class="tabs">${'<a href="/">Recommendations</a>'.repeat(4)}</div>`),
      'app.css': '.tabs { display: flex; justify-content: space-between }',
    });
    await repair(app);
    expect(app.read('app.css')).toContain('flex-wrap: wrap');
  });

  test('a style that merely changed along with the cause is not blamed', async () => {
    const css = (more) => `.log { width: 200px; border: 1px solid; word-break: ${more}; }`;
    const script = "<script>addEventListener('load', () => (tall.style.height = `${log.offsetHeight}px`))</script>";
    const app = project({
      'index.html': linked(`<p class="log" id="log">${'x'.repeat(34)}</p><hr id="tall">${script}`),
      'app.css': css('break-all'),
    });
    await app.look();
    app.write('app.css', css('normal'));
    expect((await repair(app)).detail).not.toContain('height');
  });

  test('cards that span a grid of seven columns are no week', async () => {
    const card = (name) => `<div class="${name}">Outstanding_invoices_total</div>`;
    const app = project({
      'index.html': linked(`<div class="cells">${card('wide')}${card('slim')}</div>`),
      'app.css':
        '.cells { display: grid; grid-template-columns: repeat(7, minmax(0, 1fr)) }\n.cells div { height: 120px; border: 1px solid; font-size: 18px }\n.wide { grid-column: span 4 / span 4 }\n.slim { grid-column: span 3 / span 3 }',
    });
    expect((await app.look()).findings[0].fix).toContain('span 7');
  });

  test.each([
    [
      'a toolbar',
      `<div class="row"><p><b>Ann</b><b>Lee</b></p>${'<button>Download it</button>'.repeat(4)}</div>`,
      /column/,
    ],
    [
      "a list's record",
      `<div class="row"><b class="c">Netflix</b>${'<span class="c">Monthly</span>'.repeat(3)}</div>`.repeat(3),
      /column|wrap/,
    ],
  ])('%s that does not fit keeps its layout', async (_, body, unwanted) => {
    const { look } = project({
      'index.html': linked(body),
      'app.css': '.row {\n  display: flex;\n  gap: 8px;\n}\nbutton, .c {\n  flex: 0 0 110px;\n}\n',
    });
    const { findings } = await look();
    expect(findings[0].kind).toBe('viewport-overflow');
    expect(findings.map(({ fix = '' }) => fix).join()).not.toMatch(unwanted);
  });

  test('the least width of a popup that a phone cannot give is kept for wider screens', async () => {
    const files = project({
      'index.html': linked(`<div class="panel">${'Three orders are due. '.repeat(4)}</div>`),
      'app.css': '.panel {\n  position: absolute;\n  border: 1px solid;\n  min-width: 480px;\n}\n',
    });
    await repair(files);
    expect(files.read('app.css')).toMatch(/min-width: 480px;[^]*@media/);
  });

  test('a rule that hid a cell comes back, though a text has lost its room', async () => {
    const css = '.row { display: flex }\n.name { overflow: hidden }\n.cycle { flex: 0 0 374px }\n';
    const hides = '@media (max-width: 400px) {\n  .cycle { display: none }\n}\n';
    const files = project({
      'index.html': linked(
        '<div class="row"><span class="name">Netflix</span><span class="cycle">Monthly</span></div>',
      ),
      'app.css': css + hides,
    });
    await files.look();
    files.write('app.css', css);
    await repair(files);
    expect(files.read('app.css')).toBe(css + hides);
  });

  test('a colour is not named by the variable of a widget that is not on the page', async () => {
    const files = project({
      'index.html': linked('<aside><p>Orders</p><p>Stock</p></aside><main>Three are due</main>'),
      'app.css':
        ':root { --kit-toast-background: #fff }\n.toast { background: var(--kit-toast-background) }\nmain { background: #fff }\naside {\n  background-color: #000;\n}\naside p:first-child { color: #000 }\naside p:last-child { color: #111 }\n',
    });
    await repair(files);
    expect(files.read('app.css')).toMatch(/aside \{\s+background-color: #fff/);
  });

  test("a note that is only too pale takes the page's quietest colour that can be read", async () => {
    const files = project({
      'index.html': linked('<h1>Orders</h1><p>Three are due</p><small>Since May</small><footer>Version 2</footer>'),
      'app.css':
        ':root { --text: #111; --soft: #666 }\nbody { color: var(--text) }\nsmall { color: var(--soft) }\nfooter {\n  color: #dadada;\n}\n',
    });
    await repair(files);
    expect(files.read('app.css')).toMatch(/footer \{\s+color: var\(--soft\)/);
  });

  test('a box that centres a long form still fills the screen for a short one', async () => {
    const files = project({
      'index.html': linked('<main><form><h1>Sign up</h1><p style="height: 1000px">Name</p></form></main>'),
      'app.css':
        'html, body { height: 100%; margin: 0 }\nform { margin: 0 16px }\nmain {\n  display: flex;\n  align-items: center;\n  height: 100%;\n}\n',
    });
    await repair(files);
    expect(files.read('app.css')).toMatch(/center;\s+min-height: 100%/);
  });

  test('what the chosen item needs is written for every item', async () => {
    const files = project({
      'index.html': linked(`<div class="entry selected">${'nightly_export_'.repeat(6)}</div>`),
      'app.css': '.entry {\n  padding: 8px;\n}\n.entry.selected {\n  border: 1px solid;\n}\n',
    });
    await repair(files);
    expect(files.read('app.css')).toMatch(/padding: 8px;\s+overflow-wrap/);
  });

  test('a pager is not stacked', async () => {
    const app = project({
      'index.html': linked(
        `<div class="foot"><ul class="pager">${[1, 2, 3, 4].map((at) => `<li><a href="/${at}">${at}</a>`).join('')}</ul><p>Showing five of all</p></div>`,
      ),
      'app.css':
        '.foot { display: flex; align-items: center }\n.pager { display: flex; flex: none; padding: 0; list-style: none }\n.pager li { width: 90px }',
    });
    await repair(app);
    expect(app.read('app.css')).toContain(
      '.pager { display: flex; flex: none; padding: 0; list-style: none }\n.pager li',
    );
  });

  test('a column that a limit squeezes is one finding, with that limit for its cause', async () => {
    const note = '<div class="note"><p>Documentation explains configuration</p></div>';
    const app = project({
      'index.html': linked(`<article class="text">${note.repeat(20)}</article>`),
      'app.css': '.text { max-width: calc(100% - 310px) }\n.note { padding: 4px; border: 1px solid }',
    });
    expect((await repair(app)).rule).toContain('max-width');
  });

  test('a bar of a fixed height grows as it wraps', async () => {
    const app = project({
      'index.html': linked(`<header class="bar">${'<a href="/">Deliveries</a>'.repeat(5)}</header><h1>Shop</h1>`),
      'app.css': '.bar { display: flex; gap: 24px; height: 30px; background: #cde }',
    });
    await repair(app);
    expect(app.read('app.css')).toMatch(/flex-wrap: wrap/);
  });

  test('a style of Emotion is taken back, and other work stays', async () => {
    const script = (width, colour) =>
      `const styles = {\n  minWidth: '${width}',\n};\nconst ink = {\n  color: '${colour}',\n};\nconst name = 'css-' + btoa(styles.minWidth).replace(/\\W/g, '');\ndocument.write('<style>.' + name + '{min-width:' + styles.minWidth + '} h1 {color:' + ink.color + '}</style><h1>Shop</h1><p class=' + name + '>Sale</p>');`;
    const app = project({ 'index.html': page('<script src="sale.js"></script>'), 'sale.js': script('100px', '#111') });
    await app.look();
    app.write('sale.js', script('700px', '#333'));
    await repair(app);
    expect(app.read('sale.js')).toBe(script('100px', '#333'));
  });

  test('one declaration that stands in place of another is taken back whole', async () => {
    const css = (name) => `.promo {\n  ${name}: 700px;\n}`;
    const app = project({ 'index.html': linked('<p class="promo">Sale</p>'), 'app.css': css('max-width') });
    await app.look();
    app.write('app.css', css('width'));
    await repair(app);
    expect(app.read('app.css')).toBe(css('max-width'));
  });

  test('a cause that cannot be edited gets no edit for its symptom', async () => {
    const { look } = project({
      'index.html': linked('<p>Due</p><p>Paid</p><div class="finder"><p class="query">Late</p></div>').replace(
        '</head>',
        '<link rel="stylesheet" href="vendor/finder.css"></head>',
      ),
      'vendor/finder.css': '.finder { background: #eee !important }',
      'app.css': ':root { --ink: #333 }\nbody { color: #fff; background: #333 }\n.query { margin: 0 }',
    });
    const { findings } = await look();
    expect(findings).toMatchObject([{ fix: expect.stringContaining('.finder { background-color') }]);
    expect(findings[0].edits).toBeUndefined();
  });

  test("a variant that has replaced a button's background gets the colour for it", async () => {
    const css = (more) =>
      `.action { color: #fff; background: #00c }\n.action-light {\n  background: #f4f4f4;${more}\n}`;
    const app = project({
      'index.html': linked('<p>Orders</p><button class="action action-light">Save</button>'),
      'app.css': css(''),
    });
    await repair(app);
    expect(app.read('app.css')).toBe(css('\n  color: #000000;'));
  });

  test.each([
    ['', '<div style="overflow-x: auto">'],
    ['.table-scroll { overflow-x: auto }', '<div class="table-scroll">'],
  ])('a table that is written out gets a box that scrolls: %s', async (css, box) => {
    const table = `<table class="sums"><tr>${'<td>Outstanding'.repeat(6)}</table>`;
    const html = (inner) => linked(`<h1>Orders</h1>\n  ${inner}\n`);
    const app = project({ 'index.html': html(table), 'app.css': `.sums { width: 100% }\n${css}` });
    await repair(app);
    expect(app.read('index.html')).toBe(html(`${box}\n  ${table}\n  </div>`));
  });

  test("a bar that lies above a library's dialog is lowered", async () => {
    const css = (level) =>
      `.bar { position: fixed; inset: 0 0 auto; height: 50px; z-index: ${level}; background: #cde }\n.veil { position: fixed; inset: 0; z-index: 1300; background: #0008 }\n[role=dialog] { position: fixed; inset: 200px 40px auto; z-index: 1300; background: #fff }`;
    const body =
      '<header class="bar"><a href="/">Home</a></header><div class="veil"></div><div role="dialog" aria-modal="true"><p>Publish</p><button>Send</button></div>';
    const app = project({ 'index.html': linked(body), 'app.css': css(2000) });
    await repair(app);
    expect(app.read('app.css')).toBe(css(1299));
  });

  test('a row is not mended while its next item stays on the line below', async () => {
    const css = (first, second) =>
      `.row { display: flex; flex-wrap: wrap; width: 300px }\n.a { width: ${first}px }\n.b { width: 100px }\n.c { padding: 0 ${second}px }`;
    const app = project({
      'index.html': linked('<div class="row"><b class="a">Shop</b><b class="b">Find</b><b class="c">Menu</b></div>'),
      'app.css': css(100, 2),
    });
    await app.look();
    app.write('app.css', css(220, 60));
    await repair(app);
    expect(app.read('app.css')).toBe(css(100, 2));
  });

  test("one article's table scrolls, and not every table of the app", async () => {
    const table = `<h1>Drives</h1><script>document.write('<tab' + 'le><tr>${'<td>Outstanding'.repeat(6)}</table>')</script>`;
    const app = project({
      'index.html': linked(`<div class="story">${table}</div>`),
      'app.css': 'table {\n  border-collapse: collapse;\n}\n.story {\n  padding: 8px;\n}',
    });
    await repair(app);
    expect(app.read('app.css')).toMatch(
      /^table {\s+border-collapse: collapse;\s+}[^]*\.story table {\s+display: block/,
    );
  });

  test('an ellipsis in a centred column is given a limit', async () => {
    const tab = (name) => `<a class="tab" href="/"><span class="name">${name}</span></a>`;
    const css = (more) =>
      `nav { display: flex }\n.tab { display: flex; flex: 1; flex-direction: column; align-items: center; min-width: 0 }\n.name {\n  overflow: hidden;\n  white-space: nowrap;\n  text-overflow: ellipsis;${more}\n}`;
    const app = project({
      'index.html': linked(
        `<nav>${['Dashboard', 'Living room home server, long term', 'Settings'].map(tab).join('')}</nav>`,
      ),
      'app.css': css(''),
    });
    await repair(app);
    expect(app.read('app.css')).toBe(css('\n  max-width: 100%;'));
  });

  test('a background that a variable gives is replaced where it stands', async () => {
    const css = (fill) =>
      `:root { --pale: #f9fafb; --page-bg: #111 }\nbody { color: #d1d5db; background: var(--page-bg) }\n.filters {\n  ${fill};\n  padding: 8px;\n}`;
    const app = project({
      'index.html': linked('<p>Tags</p><p>All</p><div class="filters">Only unused</div>'),
      'app.css': css('background: var(--pale)'),
    });
    await repair(app);
    expect(app.read('app.css')).toBe(css('background-color: var(--page-bg)'));
  });

  test('a logo in a square box is shown whole', async () => {
    const wide = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='300' height='100' preserveAspectRatio='none'/>`;
    const css = (more) => `.tile { width: 48px; height: 48px }\n.mark {\n  width: 100%;\n  height: 48px;${more}\n}`;
    const app = project({
      'index.html': linked(`<div class="tile"><img class="mark" alt="Fern logo" src="${wide}"></div>`),
      'app.css': css(''),
    });
    await repair(app);
    expect(app.read('app.css')).toBe(css('\n  object-fit: contain;'));
  });

  test('tabs that are pulled onto their line may wrap', async () => {
    const tabs = 'macOS Ubuntu Fedora Windows FreeBSD Docker'.replace(/\w+/g, '<a href="/">$& set-up</a>');
    const css = (more) =>
      `a { margin-bottom: -2px; white-space: nowrap }\n.tabs {\n  display: flex;${more}\n  gap: 8px;\n}`;
    const app = project({ 'index.html': linked(`<div class="tabs">${tabs}</div>`), 'app.css': css('') });
    await repair(app);
    expect(app.read('app.css')).toBe(css('\n  flex-wrap: wrap;'));
  });

  test("a formula scrolls with room for its exponents, by a rule among its prose's nested ones", async () => {
    const formula = `<span class="katex-display">${'x + '.repeat(20)}y<sup>22</sup></span>`;
    const tags = ['p', 'ul', 'ol', 'h3', 'h2'].map((tag) => `  & > ${tag} {\n    margin: 0;\n  }\n`).join('');
    const app = project({
      'index.html': linked(`<div class="essay"><h2>Sums</h2>${formula}</div>`).replace(
        '</head>',
        '<link rel="stylesheet" href="vendor/katex.css"></head>',
      ),
      'vendor/katex.css':
        '.katex-display { display: block; white-space: nowrap; line-height: 1 } sup { position: relative; top: -8px; line-height: 0; vertical-align: baseline }',
      'app.css': `.essay {\n${tags}}`,
    });
    await repair(app);
    expect(app.read('app.css')).toMatch(/\n {2}& \.katex-display {\s+overflow-x: auto;\s+padding-block: 8px;/);
  });

  test('a dark row whose texts were all coloured for the light page around it is made light', async () => {
    const css = (fill) => `.name { color: #18181b }\n.host { color: #71717a }\n.entry {\n  ${fill};\n}`;
    const app = project({
      'index.html': linked(
        '<p>Networks</p><p>Two</p><div class="entry"><p class="name">Libera</p><p class="host">irc.example</p></div>',
      ),
      'app.css': css('background-color: #27272a'),
    });
    await repair(app);
    expect(app.read('app.css')).toBe(css('background-color: #ffffff'));
  });

  test("one tag's colour is not given to a rule that would take the others' from them", async () => {
    const tags = ['one', 'two', 'three'].map((name) => `<a class="${name}" href="/">Tag ${name}</a>`).join(' ');
    const { look } = project({
      'index.html': linked(`<p class="cloud">${tags}</p>`).replace(
        '</head>',
        '<link rel="stylesheet" href="vendor/tags.css"></head>',
      ),
      'vendor/tags.css': '.one { color: #f8f8f8 } .two { color: #060 } .three { color: #006 }',
      'app.css': '.cloud a {\n  margin: 10px;\n}',
    });
    const [{ kind, edits = [] }] = (await look()).findings;
    expect([kind, edits.filter((edit) => /margin: 10px;\s+color/.test(edit.new))]).toEqual(['invisible-text', []]);
  });

  test('a row that is as wide as its items gives that up to wrap', async () => {
    const tabs = 'macOS Ubuntu Fedora Windows FreeBSD Docker'.replace(/\w+/g, '<button>$& set-up</button>');
    const css = (more) => `button { white-space: nowrap }\n.tabs {\n  display: flex;${more}\n  gap: 8px;\n}`;
    const app = project({
      'index.html': linked(`<div class="tabs">${tabs}</div>`),
      'app.css': css('\n  width: max-content;'),
    });
    await repair(app);
    expect(app.read('app.css')).toMatch(/flex-wrap: wrap/);
  });

  test("a code sample's colour is for every language", async () => {
    const app = project({
      'index.html': linked(
        '<div class="sample"><pre><code class="language-python">print(total)</code></pre></div>',
      ).replace('</head>', '<link rel="stylesheet" href="vendor/code.css"></head>'),
      'vendor/code.css': 'code { color: #212121; background: #0d1117 }',
      'app.css': '.sample {\n  padding: 8px;\n}',
    });
    await repair(app);
    expect(app.read('app.css')).toContain('.sample code {');
  });

  test('a variable that counts the columns is not replaced by a number', async () => {
    const { look } = project({
      'index.html': linked(`<div class="grid">${cards('card')}</div>`),
      'app.css': `${CARD}\n.grid {\n  display: grid;\n  grid-template-columns: repeat(var(--count, 4), minmax(0, 1fr));\n}`,
    });
    const { findings } = await look();
    expect(findings).toMatchObject([{ fix: expect.stringContaining('grid-template-columns') }]);
    expect(findings[0].edits).toBeUndefined();
  });

  test('a width that is too small becomes a least one, and no limit', async () => {
    const css = (size) => `.page { ${size}: 40px; padding: 0 6px; border: 1px solid; font-size: 17px }`;
    const app = project({ 'index.html': linked('<button class="page">1000</button>'), 'app.css': css('width') });
    await repair(app);
    expect(app.read('app.css')).toBe(css('min-width'));
  });

  test('a fixed colour is written where it cannot reach the light theme', async () => {
    const body = '<div class="theme-dark"><p>Due</p><p>Paid</p><p class="tip">Late</p></div>';
    const css = (more) =>
      `.theme-dark { height: 100vh; color: #eee; background: #111 }${more}\n.tip { background: #f5f5f5 }`;
    const app = project({ 'index.html': linked(body), 'app.css': css('') });
    await repair(app);
    expect(app.read('app.css')).toBe(css('\n\n.theme-dark .tip {\n  background-color: #111111;\n}'));
  });

  test.each([
    ['--neutral: #eee', '', expect.stringContaining('@media (prefers-color-scheme: dark) {\n  .tip {')],
    ['--neutral: #111', '--neutral: #eee', 'color: var(--neutral);'],
  ])('in the dark, a variable is written for both themes only if it follows them: %s', async (light, dark, written) => {
    const css = `:root { ${light} }\n.tip { color: #151515; }\n@media (prefers-color-scheme: dark) { :root { ${dark} } body { color: #eee; background: #111 } }`;
    const app = project({ 'index.html': linked('<p>Due</p><p>Paid</p><p class="tip">Late</p>'), 'app.css': css });
    const { findings } = await app.look({ colorScheme: 'dark' });
    expect(findings.map(({ kind, edits }) => [kind, edits?.[0].new])).toEqual([['invisible-text', written]]);
  });

  test('what @apply has declared is overridden after it', async () => {
    const app = project({
      'index.html': linked('<p class="promo">Sale</p>', 'app.scss'),
      'app.scss': '.promo {\n  @apply min-w-[700px];\n}',
    });
    h.site.routes[`/p${projects}/app.scss`] = status(
      200,
      { 'content-type': 'text/css' },
      '.promo { min-width: 700px }',
    );
    apply((await app.look()).findings[0].edits);
    expect(app.read('app.scss')).toBe('.promo {\n  @apply min-w-[700px];\n  min-width: 0;\n}');
  });

  test('a finding that is new is repaired by undoing what changed', async () => {
    const css = (size) => `.price { width: 120px; border: 1px solid; font-size: ${size}px }`;
    const app = project({ 'index.html': linked('<p class="price">$1,999.00</p>'), 'app.css': css(16) });
    await app.look();
    app.write('app.css', css(40));
    expect((await repair(app)).detail).toMatch(/Cause: it has changed its font-size$/);
    expect(app.read('app.css')).toBe(css(16));
  });

  test('an undo of what only a phone had stays off a desktop', async () => {
    const html = (top) => linked(`${top}\n<div class="list">${cards('card')}</div>`);
    const app = project({
      'index.html': html('<style>@media (max-width: 600px) { .list { flex-direction: column } }</style><h1>Shop</h1>'),
      'app.css': `${CARD}\n.list {\n  display: flex;\n}\n`,
    });
    await app.look();
    app.write('index.html', html('<h1>Store</h1>'));
    await repair(app);
    expect(app.read('app.css')).toMatch(/@media \(max-width: \d+px\) \{\s+.list \{\s+flex-direction: column/);
  });

  test('an edit is taken back in its own words, and the rest of the work stays', async () => {
    const css = (size, other) =>
      `:root { --small: 16px }\n.other { font-size: ${other}px }\n\n.price {\n  width: 120px; border: 1px solid;\n  font-size: ${size};\n}\n`;
    const unrelated = (size) => `.banner { font-size: ${size}px }`;
    const app = project({
      'index.html': linked('<p class="price">$1,999.00</p>'),
      'app.css': css('var(--small)', 1),
      'next.css': unrelated(1),
    });
    await app.look();
    app.write('app.css', css('2.5rem', 1));
    app.write('next.css', unrelated(2));
    await repair(app);
    expect([app.read('app.css'), app.read('next.css')]).toEqual([css('var(--small)', 1), unrelated(2)]);
  });

  test('of two edits to one property, the one whose rule names the element is taken back', async () => {
    const css = (size, other) =>
      `:root { --small: 16px }\n.price {\n  width: 120px; border: 1px solid;\n  font-size: ${size};\n}\n.note {\n  font-size: ${other}px;\n}\n`;
    const app = project({
      'index.html': linked('<p class="price">$1,999.00</p><p class="note">Net</p>'),
      'app.css': css('var(--small)', 12),
    });
    await app.look();
    app.write('app.css', css('2.5rem', 14));
    await repair(app);
    expect(app.read('app.css')).toBe(css('var(--small)', 14));
  });

  test('each of several edits is taken back for its own finding, also where they share a class', async () => {
    const names = ['p', 'div', 'h3', 'h4', 'address'];
    const row = (tag, more) =>
      `\n<section><h2>Plan</h2><${tag} class="box${more(tag)}">Price: $1,999.00</${tag}></section>`;
    const html = (more) => linked(names.map((tag) => row(tag, more)).join(''));
    const cuts = names.map((name, at) => `.w-${name} { width: ${40 + at}px }`).join('\n');
    const app = project({
      'index.html': html(() => ''),
      'app.css': `.box { white-space: nowrap }\n.cut { overflow: hidden }\n${cuts}`,
    });
    await app.look();
    app.write(
      'index.html',
      html((name) => ` w-${name} cut`),
    );
    const { findings } = await app.look();
    expect(findings.map(({ edits }) => edits.map(({ line }) => line))).toEqual(names.map(() => [expect.any(Number)]));
    apply(findings.flatMap(({ edits }) => edits));
    expect((await app.look()).findings).toBeUndefined();
  });

  test('a breakpoint that was moved in two sheets is put back in both', async () => {
    const sheet = (width, rule) => `@media (max-width: ${width}px) {\n  ${rule}\n}\n`;
    const files = (width) => ({
      'app.css': `.promo { width: 700px }\n${sheet(width, '.promo { width: auto }')}`,
      'more.css': sheet(width, '.note { margin: 0 }'),
    });
    const html = linked('<link rel="stylesheet" href="more.css"><p class="promo">Sale</p><p class="note">Today</p>');
    const app = project({ 'index.html': html, ...files(720) });
    await app.look();
    for (const [name, text] of Object.entries(files(360))) app.write(name, text);
    await repair(app);
    expect({ 'app.css': app.read('app.css'), 'more.css': app.read('more.css') }).toEqual(files(720));
  });

  test('a variable that is all that was edited is put back', async () => {
    const css = (ink) => `:root {\n  --ink: ${ink};\n}\n.note { color: var(--ink) }`;
    const app = project({ 'index.html': linked('<p class="note">Shipping is free</p>'), 'app.css': css('navy') });
    await app.look();
    app.write('app.css', css('#fafafa'));
    await repair(app);
    expect(app.read('app.css')).toBe(css('navy'));
  });

  test("a library's class that took the place of another does not stay beside it", async () => {
    const bar = (name) => linked(`\n<nav class="bar ${name}">Shop</nav>\n<a href="/">Orders</a>`, 'vendor/kit.css');
    const files = project({
      'index.html': bar('sticky-top'),
      'vendor/kit.css':
        '.bar { height: 60px; background: #eee } .sticky-top { position: sticky; top: 0 } .fixed-top { position: fixed; top: 0; left: 0; right: 0; z-index: 9 }',
    });
    await files.look();
    files.write('index.html', bar('fixed-top').replace('<nav', '<nav title="Main"'));
    await repair(files);
    expect(files.read('index.html')).toBe(bar('sticky-top').replace('<nav', '<nav title="Main"'));
  });

  test('what an edit has added is repaired, and not taken away', async () => {
    const html = (more) => linked(`\n<h1>Shop</h1>\n${more}`);
    const app = project({ 'index.html': html(''), 'app.css': '.promo { width: 700px }' });
    await app.look();
    app.write('index.html', html('<p class="promo">Sale</p>\n'));
    await repair(app);
    expect(app.read('index.html')).toContain('Sale');
  });

  test('a rule that was compiled without a map is edited in its partial', async () => {
    const app = project({
      'index.html': linked('<main><p class="promo">Sale</p></main>', 'app.scss'),
      'app.scss': '@use "promo";',
      '_promo.scss': 'main {\n  .promo { width: 700px }\n}',
    });
    h.site.routes[`/p${projects}/app.scss`] = status(
      200,
      { 'content-type': 'text/css' },
      'main .promo { width: 700px }',
    );
    expect((await app.look()).findings[0].edits).toMatchObject([
      { file: `p${projects}/_promo.scss`, line: 2, new: expect.stringContaining('max-width: 700px') },
    ]);
  });

  test.each(['static/site.css', 'dist/css/site.css', 'public/all.min.css'])(
    'a rule that was compiled into %s is edited in its source',
    async (sheet) => {
      const name = `offer-${sheet.split('/')[0]}`;
      const app = project({
        'index.html': linked(`<main><p class="${name}">Sale</p></main>`, sheet),
        [sheet]: `main .${name} {\n  width: 700px;\n}\n`,
        'sass/site.scss': '@use "offer";',
        'sass/_offer.scss': `main {\n  .${name} { width: 700px }\n}`,
      });
      expect((await app.look()).findings).toMatchObject([{ edits: [{ file: expect.stringMatching(/_offer.scss$/) }] }]);
    },
  );

  const TICK = '<svg class="tick" width="16" height="16"><path d="M0 0h16v16z"/></svg>';
  test.each([
    ['<p class="lead">All of your orders</p>', '.lead { text-align: left }', '.lead { text-align: start }'],
    [
      `<p class="item">${TICK}<span>Free shipping</span></p>`,
      '.item { display: flex; align-items: center } .tick { margin-right: 12px }',
      '.item { display: flex; align-items: center } .tick { margin-inline-end: 12px }',
    ],
    [
      `<p class="item">${TICK}Free shipping</p>`,
      '.item { position: relative; padding-left: 24px } .tick { position: absolute; left: 0 }',
      '.item { position: relative; padding-inline-start: 24px } .tick { position: absolute; inset-inline-start: 0 }',
    ],
    [
      `<p class="item">${TICK}<span class="find">Orders</span></p>`,
      '.item { position: relative; display: grid } .tick { position: absolute; left: 4px } .find { padding-left: 24px; padding-right: 6px }',
      '.item { position: relative; display: grid } .tick { position: absolute; inset-inline-start: 4px } .find { padding-inline-start: 24px; padding-inline-end: 6px }',
    ],
  ])('a side that stays is named by the writing direction: %#', async (body, before, after) => {
    const app = project({ 'index.html': linked(body), 'app.css': before });
    apply((await app.look({ vary: ['rtl'] })).views[0].findings.flatMap(({ edits }) => edits));
    expect([app.read('app.css'), (await app.look({ vary: ['rtl'] })).views]).toEqual([after, [{ name: 'rtl' }]]);
  });

  test("a table's cells and its headings turn together", async () => {
    const rows = ['Train', 'Guest house', 'Food'].map((name) => `<tr><td>${name}<td>12.00`).join('');
    const css = (side) => `table { width: 100% }\nth { text-align: ${side} }\ntd { text-align: ${side} }`;
    const app = project({ 'index.html': linked(`<table><tr><th>Item<th>Cost${rows}</table>`), 'app.css': css('left') });
    const { findings } = (await app.look({ viewport: 'desktop', vary: ['rtl'] })).views[0];
    apply(findings[0].edits);
    expect([findings.length, app.read('app.css')]).toEqual([1, css('start')]);
  });

  test('a side that a stronger rule has changed is taken back in that rule', async () => {
    const css = (more) =>
      `.row { display: flex } .row p { margin: 0; flex: none; width: 120px }\n${more}.end { color: #111 }\n`;
    const body = '<div class="row"><p class="name">Annual_report_25</p><p>120 kB of data</p></div>';
    const app = project({ 'index.html': linked(body), 'app.css': css('') });
    await app.look();
    app.write('app.css', css('.row p.name:not(.head .name) { margin-right: -4em }\n').replace('#111', '#222'));
    await repair(app);
    expect(app.read('app.css')).not.toContain('-4em');
  });

  test('an edit of a long file is taken back too', async () => {
    const css = (width) => `${'/* a line of a long file */\n'.repeat(6000)}.lengthy { width: ${width} }`;
    const app = project({ 'index.html': linked('<p class="lengthy">Sale</p>'), 'app.css': css('calc(100% - 2rem)') });
    await app.look();
    app.write('app.css', css('700px'));
    apply((await app.look()).findings[0].edits);
    expect(app.read('app.css')).toBe(css('calc(100% - 2rem)'));
  });

  test("a theme's colours that were changed together go back together", async () => {
    const css = (fill, ink) =>
      `:root {\n  --brand: hsl(210 40% ${fill}%);\n  --on-brand: hsl(222 47% ${ink}%);\n}\nbody { color: #eee; background: #020817 }\nbutton { color: var(--on-brand); background: var(--brand) }\n.age { color: var(--on-brand) }`;
    const app = project({
      'index.html': linked('<p>History</p><p class="age">Two hours ago</p><button>Save</button>'),
      'app.css': css(30, 90),
    });
    await app.look();
    app.write('app.css', css(98, 8));
    apply((await app.look()).findings[0].edits);
    expect(app.read('app.css')).toBe(css(30, 90));
  });

  test('an inline box that is a flex item stays inline in its rule', async () => {
    const css = (display) =>
      `.bar { display: flex }\n.tool {\n  display: ${display}\n  width: 40px;\n  height: 40px;\n  border-radius: 8px;\n  background: #cde;\n}\nsvg { display: block; margin-inline: auto }`;
    const icon = '<svg width="20" height="20"><path d="M0 0h20v20z"/></svg>';
    const app = project({
      'index.html': linked(`<p>Feeds</p><div class="bar"><a class="tool" href="/">${icon}</a></div>`),
      'app.css': css('inline-block;'),
    });
    await repair(app);
    expect(app.read('app.css')).toBe(css('inline-flex;\n  align-items: center;'));
  });

  test('a page whose stylesheet has a twin for right to left is not turned without it', async () => {
    const app = project({
      'index.html': linked('<p>Due</p>', 'twinned.css'),
      'twinned.css': 'p { text-align: left }',
      'twinned.rtl.css': 'p { text-align: right }',
    });
    expect((await app.look({ vary: ['rtl'] })).views).toEqual([
      { name: 'rtl', errors: [expect.stringContaining('left to right alone')] },
    ]);
  });

  test("a shape's fill that an edit took away is put back", async () => {
    const html = (fill) =>
      linked(`<p>Battery</p><button>Charge <svg width="24" height="24"><path${fill} d="M0 0h24v24z"/></svg></button>`);
    const app = project({
      'index.html': html(' fill="currentColor"'),
      'app.css': 'body, button { color: #eee; background: #000 } svg { vertical-align: middle }',
    });
    await app.look();
    app.write('index.html', html(''));
    await repair(app);
    expect(app.read('index.html')).toBe(html(' fill="currentColor"'));
  });

  test('the cells of a row keep their columns', async () => {
    const css =
      '.row { display: grid; grid-template-columns: repeat(12, minmax(0, 1fr)); border: 1px solid }\n.name { grid-column: span 11 / span 11 }\n.edit { grid-column: span 1 / span 1 }';
    const body = '<div class="row"><div class="name">Deluge</div><a class="edit" href="/">Bearbeiten</a></div>';
    const { findings } = await project({ 'index.html': linked(body), 'app.css': css }).look();
    expect(findings.map(({ fix = '' }) => /span/.test(fix))).toEqual([false]);
  });

  test('a menu under its button is not moved to the top of the page', async () => {
    const css =
      'html { overflow: hidden }\nmain { position: relative; padding-top: 720px }\n[role=menu] { position: absolute; right: 0; background: #eee }';
    const body = `<main><button>More</button><div role="menu">${'<p role="menuitem">Export</p>'.repeat(6)}</div></main>`;
    const { findings } = await project({ 'index.html': linked(body), 'app.css': css }).look();
    expect(findings.map(({ kind, fix = '' }) => [kind, /top: 0/.test(fix)])).toEqual([['clipped-popup', false]]);
  });

  test('a long address gets no fewer columns', async () => {
    const css =
      '.grid { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)) }\n.card { overflow: hidden; border: 1px solid }\n.address { font-size: 28px }';
    const body = `<div class="grid"><div class="card"><p class="address">2001:0db8:85a3:4f21:9c3d:8a2e:0370:7334</p></div>${'<div class="card">Up</div>'.repeat(3)}</div>`;
    const { findings } = await project({ 'index.html': linked(body), 'app.css': css }).look({ viewport: 'desktop' });
    expect(findings).toMatchObject([{ edits: [{ new: expect.stringContaining('overflow-wrap') }] }]);
  });

  test('a picture that fills a box of another shape is cropped to it', async () => {
    const css = (more) => `.thumb { width: 64px; height: 64px }\n.photo { width: 100%; height: 100%${more} }`;
    const photo = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='300' height='200' preserveAspectRatio='none'><rect width='300' height='200'/></svg>`;
    const app = project({
      'index.html': linked(`<div class="thumb"><img class="photo" alt="A fern" src="${photo}"></div>`),
      'app.css': css(''),
    });
    await repair(app);
    expect(app.read('app.css')).toBe(css('; object-fit: cover;'));
  });

  test('an edit for a condition may not move the text of the plain page', async () => {
    const rows = '<tr><td>Ferns<td>12.00'.repeat(3);
    const app = project({
      'index.html': linked(`<table class="list"><tr><th><p>Name</p><th><p>Sum</p>${rows}</table>`),
      'app.css': '.list { width: 100% }\n.list th { text-align: left }',
    });
    apply([...new Set((await app.look({ vary: ['rtl'] })).views[0].findings.flatMap(({ edits }) => edits))]);
    expect(app.read('app.css')).toContain('.list th { text-align: start }');
  });

  test('a colour is named by the Sass variable that its file knows', async () => {
    const scss = (colour) => `@use 'vars' as *;\n.lead {\n  color: $ink;\n}\n.note {\n  color: ${colour};\n}\n`;
    const app = project({
      'index.html': linked(
        '<p class="lead">Orders</p><div style="color: white"><p class="note">Shipping is free</p></div>',
        'app.scss',
      ),
      'app.scss': scss('#fefefe'),
      '_vars.scss': '$ink: #234;\n',
    });
    h.site.routes[`/p${projects}/app.scss`] = status(
      200,
      { 'content-type': 'text/css' },
      '.lead { color: #234 }\n.note { color: #fefefe }',
    );
    expect((await app.look()).findings).toMatchObject([{ edits: [{ new: 'color: $ink;' }] }]);
  });

  test('a margin is taken from the element that has it, and not from those around', async () => {
    const row = (name) =>
      `\n<p class="row"><svg class="mark" width="16" height="16"><path d="M0 0h16v16z"/></svg><span>${name}</span></p>`;
    const css = (more) => `.row { display: flex; align-items: center; gap: 8px }\n.mark { flex: none;${more} }`;
    const app = project({
      'index.html': linked(['Tokyo', 'Oslo'].map(row).join('')),
      'app.css': css(' margin-bottom: 12px;'),
    });
    await repair(app);
    expect(app.read('app.css')).toBe(css(''));
  });

  test.each([
    ['', expect.any(Array)],
    ['<div class="box">Orders</div>', undefined],
  ])('a colour for the links of a box is not given to boxes of another fill: %#', async (other, expected) => {
    const body = `${other}\n<div class="box" style="background: #00c; color: #fff">Mail is late. <span></span></div><script>document.querySelector("span").innerHTML = "<a href=/>Read the report</a>"</script>`;
    const { findings } = await project({
      'index.html': linked(`<link rel="stylesheet" href="vendor/ui.css">${body}`),
      'vendor/ui.css': 'a { color: #00e }',
      'app.css': '.box {\n  padding: 8px;\n}\n',
    }).look();
    expect(findings.map(({ kind, edits }) => [kind, edits])).toEqual([['invisible-text', expected]]);
  });

  test("a table's columns may move for a cell that is given room", async () => {
    const row = (status) => `<tr><td>Water the ferns<td><div class="status"><span>${status}</span></div><td>High`;
    const css = (name) =>
      `table { width: 100% } .status { display: flex; ${name}: 60px; border: 1px solid; white-space: nowrap }`;
    const app = project({
      'index.html': linked(`<table>${row('Waiting for the gardener')}${row('Done')}</table>`),
      'app.css': css('width'),
    });
    await repair(app);
    expect(app.read('app.css')).toBe(css('min-width'));
  });

  test('a rule of a sheet that a generator has built is edited in its part', async () => {
    const app = project({
      'index.html': linked('<p class="offer">Sale</p>', 'site.4f2a.css'),
      'parts/offer.scss': '.offer {\n  width: 710px;\n}',
    });
    h.site.routes[`/p${projects}/site.4f2a.css`] = status(200, { 'content-type': 'text/css' }, '.offer{width:710px}');
    expect((await app.look()).findings[0].edits).toMatchObject([{ file: `p${projects}/parts/offer.scss`, line: 2 }]);
  });

  test('a dot that has lost its size and its flex-shrink gets back what keeps it round', async () => {
    const css = (dot) => `.row { display: flex }\n.dot {\n  ${dot}\n  border-radius: 50%;\n  background: teal;\n}\n`;
    const html = linked(
      `<div class="row"><div class="dot"></div><p>${'A deal was added to the list. '.repeat(5)}</p></div>`,
    );
    const app = project({ 'index.html': html, 'app.css': css('width: 30px; height: 30px; flex-shrink: 0;') });
    await app.look();
    app.write('app.css', css('width: 32px; height: 32px;'));
    await repair(app);
    expect(app.read('app.css')).toMatch(/flex-shrink: 0|flex: 0 0 auto/);
  });

  test('of two variables that were edited, the one whose colour was lost is put back', async () => {
    const css = (ink, line) =>
      `:root {\n  --ink: ${ink};\n  --line: ${line};\n}\n.note { color: var(--ink); border: 1px solid var(--line) }`;
    const app = project({
      'index.html': linked('<p class="note">Shipping is free</p>'),
      'app.css': css('#234', '#111'),
    });
    await app.look();
    app.write('app.css', css('#fafafa', '#26e'));
    await repair(app);
    expect(app.read('app.css')).toBe(css('#234', '#26e'));
  });

  test('a second look gives the same edits, and none that a saved file has outdated', async () => {
    const app = project({ 'index.html': linked('<p class="promo">Sale</p>'), 'app.css': '.promo { width: 700px }' });
    const editsNow = async () => (await app.look()).findings[0].edits;
    const first = await editsNow();
    expect(await editsNow()).toEqual(first);
    app.write('app.css', '.other { width: 700px }\n.promo { width: 700px }');
    expect(await editsNow()).toMatchObject([{ line: 2, old: expect.stringContaining('promo') }]);
  });

  test('a style attribute is edited in its tag', async () => {
    const app = project({ 'index.html': page('\n<p class="promo" style="color: red; width: 700px">Sale</p>\n') });
    await repair(app);
    expect(app.read('index.html')).toContain('style="color: red; width: 100%; max-width: 700px"');
  });
});

const UTILITIES = String.raw`:root { --default-font-family: serif; --spacing: 4px; --fg: #111 } body { color: var(--fg) }
@layer base { div { margin: 0 } }
@layer utilities {
.ml-96 { margin-left: 384px } .w-40 { width: 160px }
.flex { display: flex } .grid { display: grid } .gap-6 { gap: 24px } .flex-wrap { flex-wrap: wrap } .p-4 { padding: 16px } .border { border-width: 1px; border-style: solid }
.text-xl { font-size: 20px } .w-full { width: 100% } .w-\[700px\] { width: 700px } .max-w-\[700px\] { max-width: 700px } .min-w-\[420px\] { min-width: 420px }
.grid-cols-2 { grid-template-columns: repeat(2, minmax(0, 1fr)) } .grid-cols-4 { grid-template-columns: repeat(4, minmax(0, 1fr)) }
.text-white { color: #fff } .text-foreground { color: var(--fg) }
.md\:grid-cols-4 { @media (width >= 48rem) { grid-template-columns: repeat(4, minmax(0, 1fr)) } }
.md\:ml-96 { @media (width >= 48rem) { margin-left: 384px } } }`;

describe('in utility classes', () => {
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
    [
      'tw:grid tw:grid-cols-4',
      cards('tw:flex tw:border tw:p-4 tw:text-xl'),
      'tw:grid tw:grid-cols-2 tw:md:grid-cols-4',
    ],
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
    const html = (classes) =>
      linked(`<div class="grid grid-cols-12">${cards(`card ${classes}`)}</div>`, 'dist/app.css');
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

describe('in server templates', () => {
  const served = page(
    '<main class="shop"><ul class="orders"><li class="order late">Order 7</li><li class="order">Order 8</li></ul></main>',
  );
  const list = (open, late, name, close) =>
    `<ul class="orders">\n${open}\n  <li class="order ${late}">${name}</li>\n${close}\n</ul>`;

  test.each([
    ['orders.html', list('{% for o in all %}', '{% if o.n > 1 %}late{% endif %}', '{{ o.name }}', '{% endfor %}')],
    ['orders.twig', list('{# <li class="order"> #}', '{{ o.late ? "late" }}', '{{ o.name }}', '')],
    ['_orders.html.erb', list('<% all.each do |o| %>', '<%= "late" if o.n > 1 %>', '<%= o.name %>', '<% end %>')],
    ['orders.ejs', list('<% for (o of all) { %>', '<%= o.state %>', '<%- o.name %>', '<% } %>')],
    ['orders.blade.php', list('@foreach ($all as $o)', '@if ($o->n > 1) late @endif', '{{ $o->name }}', '@endforeach')],
    [
      'orders.php',
      list('<?php foreach ($all as $o): ?>', '<?= $o->state ?>', '<?= $o->name ?>', '<?php endforeach ?>'),
    ],
    ['orders.gohtml', list('{{range .All}}', '{{if .Late}}late{{end}}', '{{.Name}}', '{{end}}')],
    ['orders.hbs', list('{{#each all}}', '{{#if late}}late{{/if}}', '{{name}}', '{{/each}}')],
  ])('%s', async (name, template) => {
    const folder = join(root, 'templates');
    // Another page's template has the same tag, in another list.
    writeFiles(folder, {
      [name]: template,
      'other.twig': '<ol class="archive">\n<li class="order">{{ name }}</li></ol>',
    });
    const sourceNow = async () =>
      (await h.reply(h.add(served), { selector: '.late', screenshot: false })).report.focus.source;
    try {
      expect(await sourceNow()).toBe(`templates/${name}:3:3`);
      writeFiles(folder, { [`copy-${name}`]: template });
      expect(await sourceNow()).toBeUndefined();
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});

describe("in a script's template literal", () => {
  const script = (classes) =>
    `const item = (name) => \`<li class="order">\${name}</li>\`;\ndocument.body.innerHTML = \`<h1>Shop</h1>\n  <ul class="orders">\${['Fern', 'Moss'].map(item).join('')}</ul>\n  <div id="sale"><p class="${classes}">Sale</p></div><div class="row">Plain</div>\`;`;
  const html = linked('<script src="shop.js"></script>', 'dist/utilities.css');

  test('a tag is found and edited, unless a library could have written it too', async () => {
    const app = project({
      'index.html': html,
      'shop.js': script('flex min-w-[420px]'),
      'dist/utilities.css': UTILITIES,
    });
    expect((await app.look({ selector: '.row' })).focus.source).toBeUndefined();
    expect((await repair(app)).source).toMatch(/shop\.js:4:18$/);
    expect(app.read('shop.js')).toBe(script('flex'));
  });
});

test('of pages that are copies of one another, the one that is built to this address is the source', async () => {
  const html = page('\n<section class="entry">Welcome</section>\n');
  writeFiles(root, { 'copies/pages/sign-in.html': html, 'copies/pages/sign-up.html': html });
  h.site.routes['/pages/sign-up.html'] = `<!-- built -->\n${html}`;
  const { report } = await h.reply('/pages/sign-up.html', { selector: '.entry', screenshot: false });
  expect(report.focus.source).toBe('copies/pages/sign-up.html:2:1');
});

test("a template's own styles are edited, and a stylesheet that the server gathers from elsewhere", async () => {
  const [style, css] = ['<style>\n.offer { width: 700px }\n</style>', '.notice { width: 800px }'];
  writeFiles(root, { 'site/base.twig': `${style}{% block main %}{% endblock %}`, 'site/shop/static/shop.css': css });
  h.site.routes['/assets/shop.css'] = css;
  const served = page(
    '<p class="notice">Late</p><p class="offer">Sale</p>',
    `${style}<link rel="stylesheet" href="/assets/shop.css">`,
  );
  const { findings } = (await h.reply(h.add(served), { viewport: 'mobile' })).report;
  expect(findings.map(({ edits: [{ file, line }] }) => `${file}:${line}`)).toEqual([
    'site/shop/static/shop.css:1',
    'site/base.twig:2',
  ]);
});

test.each([
  [
    'django',
    '<div id="summary"><h1>KeyError at /</h1><pre class="exception_value">total</pre></div><div id="traceback"><li class="frame user"><code class="fname">FILE</code><ol start="7" class="context-line"></ol></li></div>',
    'KeyError: total',
  ],
  [
    'flask',
    '<div class="debugger"><p class="errormsg">KeyError: total</p><div class="traceback"><div class="frame"><h4>File "FILE", line 7</h4></div><div class="frame"><h4>File "/x/site-packages/a.py", line 1</h4></div></div></div>',
    'KeyError: total',
  ],
  [
    'rails',
    '<header><h1>KeyError in Shop#show</h1></header><div id="container"><div class="message">total</div><div id="Application-Trace-0"><a>FILE:7:in show</a></div></div>',
    'KeyError: total',
  ],
  [
    'symfony',
    '<div class="exception-summary"><h2 class="exception-hierarchy"><abbr>RuntimeError</abbr></h2><h1 class="exception-message">No total</h1></div><div id="trace-box-1"><span data-clipboard-text="/x/vendor/a.php:1"></span><span data-clipboard-text="FILE:7"></span></div>',
    'RuntimeError: No total',
  ],
  [
    'laravel',
    String.raw`<script>const markdown = '# ErrorException - Internal Server Error\n\nNo \u0022total\u0022\n\nPHP 8.3\n\n## Stack Trace\n\n0 - vendor\/a.php:1\n1 - FILE:7\n'</script>`,
    'ErrorException: No "total"',
  ],
  [
    'laravel',
    String.raw`<script>const markdown = '# NotFound - Internal Server Error\n\n\nPHP 8.3\n\n0 - FILE:7\n'</script>`,
    'NotFound',
  ],
  [
    'laravel',
    '<div class="truncate text-red-500"><span> KeyError </span></div><div>total</div><div x-show="index === 0"><p class="mb-2">vendor/a.php :1</p></div><div x-show="index === 1"><p class="mb-2">FILE <span>:7</span></p><pre><template x-if="true"></template></pre></div>',
    'KeyError: total',
  ],
  [
    'laravel',
    '<script>window.data = {"report":{"notifier":"","exception_class":"KeyError","message":"total","stacktrace":[{"file":"/x/storage/framework/views/a.php","line_number":1},{"file":"FILE","line_number":7}]}};</script>',
    'KeyError: total',
  ],
  ['php', '<br><b>Fatal error</b>: No total in <b>FILE</b> on line <b>7</b>', 'Fatal error: No total'],
  ['express', '<pre>Error: No total<br> &nbsp; &nbsp;at show (FILE:7:1)</pre>', 'Error: No total'],
])("%s's error page is an overlay, with no findings of its own", async (tool, body, message) => {
  writeFiles(root, { 'views.txt': '\n'.repeat(9) });
  const html = `<title>Error</title>${body.replace('FILE', join(root, 'views.txt'))}`;
  const { report } = await h.reply(h.add(status(500, { 'content-type': 'text/html' }, html)), { viewport: 'mobile' });
  expect([report.overlay, report.summary.findings]).toEqual([
    { tool, message, source: expect.stringMatching(/^views.txt:7/) },
    0,
  ]);
});

describe('the place of a rule', () => {
  const SALE = (name) => `.${name} {\n  width: 700px;\n}\n`;

  test('is found in the parts that a PHP script joins', async () => {
    const app = project({
      'index.html': linked('<p class="joined-offer">Sale</p>', 'css.php'),
      'css.php': '<?php echo join_sheets();',
      'parts/offer.css': SALE('joined-offer'),
    });
    h.site.routes[`/p${projects}/css.php`] = status(200, { 'content-type': 'text/css' }, '.joined-offer{width:700px}');
    expect((await app.look()).findings).toMatchObject([{ edits: [{ file: `p${projects}/parts/offer.css` }] }]);
  });

  test('is found in a component that a map names without its folder', async () => {
    const component = `<style>\n${SALE('mapped-offer')}</style>\n`;
    const map = { version: 3, sources: ['Offer.svelte'], sourcesContent: [component], mappings: 'AACA' };
    const app = project({
      'index.html': linked('<p class="mapped-offer">Sale</p>', 'static/bundle.css'),
      'static/bundle.css': `${SALE('mapped-offer')}/*# sourceMappingURL=data:application/json;base64,${btoa(JSON.stringify(map))} */`,
      'web/shop/Offer.svelte': component,
    });
    expect((await app.look()).findings).toMatchObject([{ edits: [{ file: `p${projects}/web/shop/Offer.svelte` }] }]);
  });
});

test('a rule for two tags is changed for the one that needs it', async () => {
  const css = 'code,\npre {\n  white-space: pre;\n}\n';
  const app = project({
    'index.html': linked(`<p><code><a href="/">${'the path of a file '.repeat(4)}</a></code></p>`),
    'app.css': css,
  });
  await repair(app);
  expect(app.read('app.css')).toBe(`${css}\ncode {\n  white-space: pre-wrap;\n}\n`);
});

test('a class that many unlike boxes share is given no padding for the sake of one', async () => {
  const others = ['a', 'b', 'c', 'd', 'e'].map((name) => `<div class="middle ${name}">Ready</div>`).join('');
  const app = project({
    'index.html': linked(
      `<div class="paper"><div class="middle">${'Accept all files from this device. '.repeat(4)}</div><hr><h2 style="text-align: center">Paired</h2></div>${others}`,
    ),
    'app.css':
      '.middle {\n  display: flex;\n  justify-content: center;\n}\n.paper { padding: 16px 0; border: 1px solid; border-radius: 8px }',
  });
  const [{ kind, edits = [] }] = (await app.look()).findings;
  apply(edits);
  expect([kind, app.read('app.css')]).toEqual(['crowded', expect.stringContaining('center;\n}')]);
});

test.each([
  [
    'a float deep in a card',
    `<div class="card">${'<div><b>Cat</b></div>'.repeat(8)}<div class="body"><p><span class="photo">Cat</span></p></div></div>`,
    '.card { border: 1px solid }\n.body { color: #111 }\n.photo { float: right; height: 120px; background: #cde }',
    '.body { display: flow-root }',
  ],
  [
    'a long word under the next column',
    `<div class="page"><div class="text"><p class="note">Token <code>${'a1b2c3d4'.repeat(8)}</code></p></div><div class="side">Samples</div></div>`,
    '.page { display: flex; width: 800px }\n.text { width: 50% }\n.note { color: #111 }\n.side { position: relative; z-index: 1; width: 50%; padding-top: 80px; background: #eee }',
    '.note { overflow-wrap: break-word }',
  ],
])('%s is mended where it starts', async (_, body, css, fix) => {
  const app = project({ 'index.html': linked(body), 'app.css': css });
  expect((await app.look({ viewport: 'desktop' })).findings).toMatchObject([{ fix }]);
});

test('two declarations after one with no semicolon get one between them', async () => {
  const app = project({
    'index.html': linked(`<div class="file"><b>PDF</b><div class="name">${'quarterly_report_'.repeat(4)}</div></div>`),
    'app.css': '.file { display: flex; gap: 8px }\n.name { min-width: 0; color: #111 }',
  });
  await repair(app);
  expect(app.read('app.css')).toContain('color: #111; overflow: hidden; text-overflow: ellipsis; }');
});

test("an article's pictures of several kinds, floats among them, have one finding and one edit", async () => {
  const picture = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="900" height="200"><path d="M0 0h900v200H0z"/></svg>')}`;
  const figures = ['small', 'big', 'left'].map(
    (name) =>
      `<figure class="${name}"><img class="zoom" alt="Fern" src="${picture}"><figcaption>Fern</figcaption></figure>${'<p>Ferns like shade.</p>'.repeat(5)}`,
  );
  const css = (more) =>
    `.post img {\n  display: block;${more}\n}\n.post figure { margin: 0 }\n.small { max-width: 50% }\n.big { max-width: 90% }\n.left { float: left; max-width: 50% }`;
  const app = project({ 'index.html': linked(`<div class="post">${figures.join('')}</div>`), 'app.css': css('') });
  await repair(app);
  expect(app.read('app.css')).toBe(css('\n  max-width: 100%;'));
});

test("a desktop's side bar is not stacked for the sake of one figure", async () => {
  const app = project({
    'index.html': linked(
      '<div class="app"><nav><a href="/">Assets</a></nav><main><div class="card">12.748.613.000,00</div></main></div>',
    ),
    'app.css':
      '.app { display: grid; grid-template-columns: 300px 1fr; min-height: 90vh }\n.card { width: 25%; border: 1px solid; font: 34px Liberation Sans, Arial, sans-serif }',
  });
  const [{ kind, fix = '' }] = (await app.look({ viewport: 'desktop', width: 1280, height: 800 })).findings;
  expect([kind, fix.includes('grid-template')]).toEqual(['container-overflow', false]);
});

test('a date that outgrows its limit loses the limit, and its row stays a row', async () => {
  const app = project({
    'index.html': linked('<div class="entry"><a href="/">The notice</a><div class="date">18/3/2022</div></div>'),
    'app.css': '.entry { display: flex; justify-content: space-between }\n.date { max-width: 10% }',
  });
  expect(await repair(app)).toMatchObject({ fix: '.date { max-width: none }' });
});

test('the colour of every link is not changed for the one on another ground', async () => {
  const css = 'body { color: #111; background: #c00 }\na {\n  color: #fff;\n}\n.account { background: #ff0 }';
  const app = project({
    'index.html': linked(
      `<div class="account"><a href="/">Login</a></div>${'<p><a href="/">Folder</a> of files</p>'.repeat(4)}`,
    ),
    'app.css': css,
  });
  apply((await app.look()).findings[0].edits ?? []);
  expect(app.read('app.css')).toContain('\na {\n  color: #fff;\n}');
});

test('a style that went with a class is not put back in a rule that others share', async () => {
  const body = (names) =>
    linked(
      ['Português do Brasil, Brazilian Portuguese', ...'ABCDEFG']
        .map((text) => `\n<p>\n<button class="${names}">${text}</button>\n</p>`)
        .join(''),
    );
  const css =
    '.btn {\n  width: 280px;\n  overflow: hidden;\n  white-space: nowrap;\n  font-size: 16px;\n}\n.btn.tight { font-size: 12px }';
  const app = project({ 'index.html': body('btn tight'), 'app.css': css });
  await app.look();
  app.write('index.html', body('btn'));
  apply((await app.look()).findings[0].edits ?? []);
  expect(app.read('app.css').match(/font-size: 12px/g)).toHaveLength(1);
});
