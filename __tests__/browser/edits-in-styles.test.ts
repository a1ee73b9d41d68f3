// Edits of stylesheets and style attributes.
import { page, status } from '../support/harness.js';
import { CARD, cards, linked, useProjects } from '../support/projects.js';

const { h, project, apply, repair } = useProjects();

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
  const name = `tag-${source.length}`;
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
    'index.html': linked('<div class="row"><span class="name">Netflix</span><span class="cycle">Monthly</span></div>'),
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
  const css = (more) => `.action { color: #fff; background: #00c }\n.action-light {\n  background: #f4f4f4;${more}\n}`;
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
    'app.css': 'table {\n  border-spacing: 4px;\n}\n.story {\n  padding: 8px;\n}',
  });
  await repair(app);
  expect(app.read('app.css')).toMatch(/^table {\s+border-spacing: 4px;\s+}[^]*\.story table {\s+display: block/);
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
  h.site.routes[`/${app.folder}/app.scss`] = status(200, { 'content-type': 'text/css' }, '.promo { min-width: 700px }');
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
  h.site.routes[`/${app.folder}/app.scss`] = status(
    200,
    { 'content-type': 'text/css' },
    'main .promo { width: 700px }',
  );
  expect((await app.look()).findings[0].edits).toMatchObject([
    { file: `${app.folder}/_promo.scss`, line: 2, new: expect.stringContaining('max-width: 700px') },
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
  h.site.routes[`/${app.folder}/app.scss`] = status(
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
  h.site.routes[`/${app.folder}/site.4f2a.css`] = status(200, { 'content-type': 'text/css' }, '.offer{width:710px}');
  expect((await app.look()).findings[0].edits).toMatchObject([{ file: `${app.folder}/parts/offer.scss`, line: 2 }]);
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
