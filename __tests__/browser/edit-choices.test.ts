// Which repair is chosen, and which is refused.
import { CARD, cards, linked, useProjects, UTILITIES } from '../support/projects.js';

const { project, apply, repair } = useProjects();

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

test("a long name in a side bar's head is cut short, and the head does not grow over the tabs", async () => {
  const css = `body { margin: 0; font: 14px sans-serif }
.head { position: fixed; z-index: 2; width: 150px; height: 50px; line-height: 50px; background: #dce }
.tabs { position: fixed; left: 150px; right: 0; height: 50px; line-height: 50px; background: #eee }`;
  const body =
    '<div class="head"><span>booktown_production_replica_eu</span></div><div class="tabs">Rows and more</div>';
  const app = project({ 'index.html': linked(body), 'app.css': css });
  await repair(app);
  expect(app.read('app.css')).toMatch(/; width: 150px;.*text-overflow: ellipsis/);
});

test("a code sample that stretches a grid dialog's column is let scroll", async () => {
  const css = `.dialog { position: fixed; inset: 20% 10% auto; display: grid; overflow-y: auto; border: 1px solid; background: #fff }
.panes { display: flex }
.scope { flex: none; width: 110px }
.preview { min-width: 0 } pre { overflow: auto }`;
  const panes = `<div class="panes"><p class="scope">Scope</p><div class="preview"><pre><code>${'host '.repeat(60)}</code></pre></div></div>`;
  const app = project({
    'index.html': linked(`<div class="dialog" role="dialog"><h2>Export</h2>${panes}</div>`),
    'app.css': css,
  });
  expect(await repair(app)).toMatchObject({
    selector: '.panes',
    detail: expect.stringContaining('its dialog scrolls'),
  });
  expect(app.read('app.css')).toContain('.panes { display: flex; min-width: 0');
});

test("a background is not named by a text's or a warning's variable", async () => {
  const css = `:root { --fg-main: #fff; --warn: #fff; --parchment: #fff } body { background: #fff }
.tip { background: #111; color: #111; padding: 8px; box-shadow: 0 0 4px } .tip b { color: #121212 }`;
  const app = project({ 'index.html': linked('<p>Due</p><p class="tip">Orders <b>are due</b></p>'), 'app.css': css });
  await repair(app);
  expect(app.read('app.css')).toContain('var(--parchment)');
});

test("a field is made to fit its grid's column, and the row is not stacked", async () => {
  const css = `.colour { display: grid; grid-template-columns: 1fr 1fr min-content; gap: 8px; font-size: 20px }
.colour input { box-sizing: border-box; font: inherit }`;
  const app = project({
    'index.html': linked('<div class="colour"><b>background</b><div><input></div><button>Choose</button></div>'),
    'app.css': css,
  });
  await repair(app);
  expect(app.read('app.css')).toMatch(/^(?![^]*columns: 1fr;)[^]*width: 100%/);
});

test('the least width of a card that its layer centres is kept for wider screens', async () => {
  const css = `.layer { position: fixed; inset: 0; display: flex; justify-content: center; overflow: auto; background: #0008 }
.card { min-width: 700px; padding: 16px; overflow: auto; background: #fff }`;
  const body =
    '<p>Orders</p><div class="layer"><div class="card"><p>Thank you to all who made this release</p><button>Close</button></div></div>';
  const app = project({ 'index.html': linked(body), 'app.css': css });
  await repair(app);
  expect(app.read('app.css')).toMatch(/@media[^]*min-width/);
});

test('a box whose text is all positioned is not given a number', async () => {
  const css = '.meta { position: relative; overflow: hidden } .meta p { position: absolute }';
  const app = project({
    'index.html': linked('<h1>Notes</h1><div class="meta"><p>Maya, maintainer</p></div>'),
    'app.css': css,
  });
  const [{ kind, fix, edits }] = (await app.look()).findings;
  expect([kind, fix, edits]).toEqual(['collapsed', expect.stringContaining('height'), undefined]);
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

test('a rule goes with its only declaration', async () => {
  const css = (more) => `body {\n  margin: 0;\n}${more}\n\np {\n  color: #111;\n}\n`;
  const app = project({
    'index.html': linked('<p>Rename</p><div id="name" style="border: 1px solid">Ferns</div>'),
    'app.css': css('\n\n#name {\n  min-width: 500px;\n}'),
  });
  await repair(app);
  expect(app.read('app.css')).toBe(css(''));
});

test('a line height does not come back to a title that still wraps', async () => {
  const css = (line, wrap) =>
    `.head { display: flex; min-height: 44px; line-height: 10px; border-bottom: 1px solid }\n.head a { line-height: 42px; padding: 0 8px }\n.title {\n  max-width: 40%;\n  font-size: 20px;\n  ${line};\n  flex-shrink: 1;\n  text-align: left;\n  ${wrap};\n}`;
  const app = project({
    'index.html': linked(
      '<div class="head"><div class="title">#plugin-development-and-support-room</div><div><a href="/">Join</a><a href="/">Leave</a></div></div>',
    ),
    'app.css': css('line-height: 42px', 'overflow: hidden;\n  text-overflow: ellipsis;\n  white-space: nowrap'),
  });
  await app.look();
  app.write('app.css', css('line-height: normal;\n  padding: 0.5em 0', 'word-break: break-all'));
  apply((await app.look()).findings[0].edits);
  expect(app.read('app.css')).toContain('white-space: nowrap');
});

describe('a long name', () => {
  const NAME = 'billing_subscription_renewal_notifications_for_enterprise';
  const ELLIPSIS = '\n  overflow: hidden;\n  text-overflow: ellipsis;';

  test('that is a link is cut short', async () => {
    const css = (more) =>
      `.card { display: flex; width: 260px; border: 1px solid }\n.name {\n  white-space: nowrap;${more}\n}`;
    const app = project({
      'index.html': linked(`<div class="card"><a class="name" href="/">${NAME}</a><button>More</button></div>`),
      'app.css': css(''),
    });
    await repair(app, { viewport: 'desktop' });
    expect(app.read('app.css')).toBe(css(ELLIPSIS));
  });

  test('with no class is cut short as the child of its box, which keeps its width', async () => {
    const css = '.logo {\n  display: flex;\n  width: 260px;\n  white-space: nowrap;\n  background: #eee;\n}';
    const app = project({ 'index.html': linked(`<a class="logo" href="/"><span>${NAME}</span></a>`), 'app.css': css });
    await repair(app, { viewport: 'desktop' });
    expect(app.read('app.css')).toBe(`${css}\n\n.logo > span {${ELLIPSIS}\n}`);
  });

  test("does not widen a grid's columns", async () => {
    const tiles = ['The Curious Case of the Missing Semicolon in Production', 'Primes', 'Hashes', 'Logs'].map(
      (name) => `\n<div class="tile"><p class="title">${name}</p></div>`,
    );
    const css = (more) =>
      `.tiles { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)) }\n.tile { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; border: 1px solid }\n.title {\n  margin: 0;${more}\n}`;
    const app = project({ 'index.html': linked(`<div class="tiles">${tiles.join('')}</div>`), 'app.css': css('') });
    apply((await app.look({ viewport: 'desktop', width: 1200, height: 800 })).findings[0].edits);
    expect(app.read('app.css')).toBe(css(ELLIPSIS));
  });

  test('is not cut short in one theme alone', async () => {
    const css =
      '.card { width: 260px; border: 1px solid }\n.name {\n  white-space: nowrap;\n}\n[data-theme="light"] .card .name {\n  color: #111;\n}';
    const app = project({
      'index.html': linked(`<main data-theme="light"><div class="card"><p class="name">${NAME}</p></div></main>`),
      'app.css': css,
    });
    await repair(app, { viewport: 'desktop' });
    expect(app.read('app.css')).toContain(`nowrap;${ELLIPSIS}`);
  });

  test('that runs out of a dialog is broken', async () => {
    const css = (more) =>
      `.box { position: fixed; inset: 40px 16px auto; background: #eee }\n.title {\n  margin: 8px;${more}\n}`;
    const app = project({
      'index.html': linked(`<p>Board</p><div class="box" role="dialog"><h2 class="title">${NAME}</h2></div>`),
      'app.css': css(''),
    });
    expect((await repair(app)).kind).toBe('clipped-popup');
    expect(app.read('app.css')).toBe(css('\n  overflow-wrap: break-word;'));
  });
});

test('like rows that each hide their text are one finding, with a fix for all', async () => {
  const rows = ['Report', 'Notes', 'Budget', 'Plan', 'Logo', 'Map']
    .map((text) => `<li><a href="/">${text}</a></li>`)
    .join('');
  const app = project({
    'index.html': linked(
      `<h1>Files</h1>${'<p>Shared with all teams, and the newest first</p>'.repeat(6)}<ul id="found">${rows}</ul>`,
      'dist/app.min.css',
    ),
    'dist/app.min.css':
      'body { color: #dee2e6; background: #212529 } a { color: #f3daa6 } ul#found li:nth-child(odd) { background: #f9f9f9cc } li:nth-child(even) { background: #fc0 } li:nth-child(even) a { color: #111 }',
  });
  const { findings } = await app.look({ colorScheme: 'dark' });
  expect(findings).toHaveLength(1);
  expect((await app.look({ colorScheme: 'dark', css: findings[0].fix })).findings).toBeUndefined();
});

describe("a CSS module whose classes start with its file's path", () => {
  const scoped = (name) => `src-components-cards-Card-module__${name}-DC8O1O`;
  const served = (css) => {
    const map = { version: 3, sources: ['../src/cards/Card.module.css'], sourcesContent: [css], mappings: 'AAAA' };
    return `${css.replace(/\.([a-z]+) /g, (_, name) => `.${scoped(name)} `)}\n/*# sourceMappingURL=data:application/json;base64,${btoa(JSON.stringify(map))} */`;
  };

  test('gives a short selector, its own name for the rule, and an edit', async () => {
    const css = '.offer {\n  border: 1px solid;\n  width: 700px;\n}';
    const app = project({
      'index.html': linked(`<div><div>Shop</div><div class="${scoped('offer')}">Sale</div></div>`, 'dist/app.css'),
      'dist/app.css': served(css),
      'src/cards/Card.module.css': css,
    });
    expect((await app.look()).findings).toMatchObject([
      {
        selector: '[class*="Card-module__offer-"]',
        rule: expect.stringContaining('Card.module.css:1 .offer {'),
        edits: [{ file: `${app.folder}/src/cards/Card.module.css` }],
      },
    ]);
  });

  test('has none of them written into the source', async () => {
    const page = linked(
      `<div id="x" class="p-4 border w-[700px]">Sale</div><script src="dist/app.js"></script>`,
      'dist/app.css',
    );
    const app = project({
      'index.html': page,
      'dist/app.js': `x.classList.add('${scoped('fits')}')`,
      'dist/app.css': `${UTILITIES} .${scoped('fits')} { max-width: 300px }`,
    });
    await app.look();
    app.write('dist/app.js', '');
    const [{ edits = [] }] = (await app.look()).findings;
    expect(JSON.stringify(edits)).not.toContain('-module__');
  });
});

test('a variable that the dark theme lacks is given to it', async () => {
  const css = (more) =>
    `:root {\n  --bg-page: #fff;\n  --bg-head: #fafafa;\n  --text: #222;\n}\n@media (prefers-color-scheme: dark) {\n  :root {\n    --bg-page: #000;${more}\n    --text: #fff;\n  }\n}\nbody {\n  color: var(--text);\n  background: var(--bg-page);\n}\n.head {\n  background-color: var(--bg-head);\n}`;
  const app = project({
    'index.html': linked('<div class="head">Documents</div><p>Budget</p><p>Minutes</p><p>Plans</p>'),
    'app.css': css(''),
  });
  await repair(app, { colorScheme: 'dark' });
  expect(app.read('app.css')).toBe(css('\n    --bg-head: #1a1a1a;'));
});

test("a theme that a script sets on the body lends its variable, and is no data's background", async () => {
  const app = project({
    'index.html': linked('<h1>Settings</h1><p>Search</p><p>Weather</p><label class="name">Latitude</label>').replace(
      '<body',
      '<body style="--color-background: #242b33; --color-primary: #effbff"',
    ),
    'app.css': 'body {\n  background: var(--color-background);\n}\nh1, p {\n  color: var(--color-primary);\n}',
  });
  await repair(app);
  expect(app.read('app.css')).not.toContain('#');
});

test('no room is measured for a bar that is taller on a phone', async () => {
  const app = project({
    'index.html': linked(
      `<header>${'Documents and reports / '.repeat(8)}</header><main><p>Budget for the year</p><p>Minutes</p></main>`,
    ),
    'app.css':
      'body { margin: 0 }\nheader { position: fixed; inset: 0 0 auto; padding: 8px; background: #eee }\nmain {\n  padding-top: 4px;\n}',
  });
  const [{ fix, edits }] = (await app.look({ viewport: 'desktop', width: 1000, height: 800 })).findings;
  expect([/-top/.test(fix), edits]).toEqual([true, undefined]);
});

test('twin cards that hold their deck wide both lose their least width on a phone', async () => {
  const cards = ['Log in', 'Create'].map((text) => `\n<div class="card">${text}</div>`).join('');
  const app = project({
    'index.html': linked(`<main><div class="deck">${cards}</div></main>`),
    'app.css':
      'main { display: flex }\n.deck { display: flex; flex-direction: column; margin: auto }\n.card {\n  min-width: 420px;\n  border: 1px solid;\n}',
  });
  await repair(app);
  expect(app.read('app.css')).toMatch(/@media[^]*\.card {\s+min-width: 0;/);
});

test("a limit that a dialog's body has outgrown goes, and the dialog gets no scrollbar", async () => {
  const css = (more) => `.box { border: 1px solid }\n.form {\n  padding: 8px;${more}\n}`;
  const app = project({
    'index.html': linked(
      `<div class="box"><h2>Add a bill</h2><div class="form">${'<p>Amount</p>'.repeat(9)}</div></div>`,
    ),
    'app.css': css('\n  max-height: 200px;'),
  });
  await repair(app);
  expect(app.read('app.css')).toBe(css(''));
});

test('a column keeps its width, and the long word that runs over the next is broken', async () => {
  const column = (text) => `\n<div class="facet"><p>${text}</p></div>`;
  const app = project({
    'index.html': linked(
      `<div class="facets">${column('permits_export_2026_final_version_with_corrections')}${column('Approved permits of this year')}</div>`,
    ),
    'app.css': '.facets { display: flex; flex-wrap: wrap }\n.facet {\n  width: 250px;\n}',
  });
  await repair(app, { viewport: 'desktop' });
  expect(app.read('app.css')).toMatch(/width: 250px;[^]*overflow-wrap/);
});

test.each([
  ['--head-background', true],
  ['--paper', false],
])('%s, which the dark theme lacks, is given to it only if its name says what it is for', async (name, isGiven) => {
  const css = `:root {\n  --grey: #fafafa;\n  ${name}: var(--grey);\n}\n:root.dark {\n  --page: #000;\n}\nbody {\n  color: #fff;\n  background: var(--page);\n}\n.head {\n  background-color: var(${name});\n}`;
  const body =
    '<script>document.documentElement.className = "dark"</script><div class="head">Documents</div><p>Budget</p><p>Minutes</p><p>Plans</p>';
  const app = project({ 'index.html': linked(body), 'app.css': css });
  apply((await app.look()).findings[0].edits ?? []);
  expect(app.read('app.css').includes(`--page: #000;\n  ${name}: #1a1a1a;`)).toBe(isGiven);
});
