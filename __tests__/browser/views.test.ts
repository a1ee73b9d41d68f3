import { page, status, useHarness } from '../support/harness.js';

const h = useHarness({ 'allow-evaluate': true });
const SIZE = { width: 900, height: 600, maxDomChars: 0 };
const ALL = ['mobile', 'dark', 'rtl', 'long-text', 'large-text'];
const DARK = '@media (prefers-color-scheme: dark) { body { color: #eee; background: #111 } }';
const site = (body, css = '') => h.add(page(body, `<style>${css}</style>`));
const brief = (views) =>
  views.map(({ name, findings = [], errors = [] }) =>
    [name, ...findings.map(({ kind, selector }) => `${kind} ${selector}`), ...errors].join(': '),
  );

describe('vary', () => {
  test.each([
    [
      'a joined field and button',
      '<div><input><button>Search</button></div>',
      'div { display: flex } input, button { height: 32px; box-sizing: border-box; border: 1px solid; border-radius: 6px 0 0 6px } button { border-radius: 0 6px 6px 0 }',
    ],
    [
      'an icon with room of its own',
      '<p><svg width="28" height="28"><path d="M6 6h16v16H6z"/></svg><span>Ferns</span></p>',
      'p { display: flex; align-items: center } svg { margin-right: 8px }',
    ],
    [
      'a side bar beside a padded pane',
      '<div><nav>Lists</nav><main>Orders</main></div>',
      'div { display: flex } nav, main { height: 400px; padding: 24px; background: #eee } nav { width: 200px } main { flex: 1; margin-left: 8px }',
    ],
    [
      "a badge on a picture's corner",
      '<div><svg width="96" height="96"></svg><button aria-label="Remove"></button></div>',
      'div { position: relative; width: 96px; margin: 20px } button { position: absolute; top: -8px; right: -8px; width: 24px; height: 24px }',
    ],
    [
      'a skip link that waits as a sliver',
      '<div class="bar"><button class="skip">Layers list</button><p>Editor</p></div>',
      '.bar { position: relative; height: 42px } .skip { position: absolute; left: 0; top: 0; width: 0; height: 42px; padding: 0; border: 1px solid; overflow: hidden }',
    ],
  ])('%s is neither crowded nor unmirrored under rtl', async (_, body, css) => {
    const { report } = await h.reply(site(`<h1>Orders</h1>${body}`, css), { ...SIZE, vary: ['rtl'] });
    expect(brief(report.views)).toEqual(['rtl']);
  });

  test('a sound view is its name alone, with no picture', async () => {
    const { report, images } = await h.reply(
      site('<h1>Orders</h1><p>None are due.</p><button>Refresh</button>', DARK),
      { ...SIZE, vary: ALL },
    );
    expect([report.views, images.length]).toEqual([ALL.map((name) => ({ name })), 1]);
  });

  const people = `<ul>${['Ann Lee', 'Bo Ray', 'Cy Orr'].map((name, at) => `<li class="card"><span id="n${at}">${name}</span></li>`).join('')}</ul>`;
  test.each([
    ['mobile', '<p id="x">Sale</p>', '#x { width: 600px }', 'viewport-overflow #x'],
    ['dark', '<p>Due</p><p>Paid</p><p id="x">Late</p>', `${DARK} #x { color: #151515 }`, 'invisible-text #x'],
    [
      'dark',
      '<p>Due</p><p>Paid</p><p id="x">Late</p>',
      '.dark body { color: #eee; background: #111 } #x { color: #444 }',
      'lost-contrast #x',
    ],
    [
      'dark',
      '<p>Due</p><p>Paid</p><p id="x">Late</p>',
      '[data-theme="dark"] { color: #eee; background: #111 } #x { color: #444 }',
      'lost-contrast #x',
    ],
    [
      'rtl',
      '<div class="box">Orders<button id="x">Close</button></div>',
      '.box { position: relative } #x { position: absolute; top: 30px; right: 0 }',
      'unmirrored #x',
    ],
    ['rtl', '<p id="x">All of your orders</p>', '#x { text-align: left }', 'unmirrored #x'],
    [
      'rtl',
      '<div class="highlight"><pre id="x"><b>1</b><span>print(total)</span></pre></div>',
      'b { display: inline-block; margin-right: 12px; border: 1px solid }',
      'unmirrored #x',
    ],
    ['rtl', '<div id="x"><h2>Orders</h2><p>None are due</p></div>', '#x { text-align: left }', 'unmirrored #x'],
    [
      'long-text',
      '<button id="x">Save changes</button>',
      '#x { width: 104px; white-space: nowrap; padding: 0 }',
      'container-overflow #x',
    ],
    ['long-text', people, '.card { width: 120px; border: 1px solid; white-space: nowrap }', 'container-overflow #n0'],
    [
      'large-text',
      '<p id="x">All of your orders</p>',
      ':root { font-size: 16px } #x { width: 160px; height: 22px; overflow: hidden }',
      'clipped-text #x',
    ],
  ])('%s, row %#', async (name, body, css, fault) => {
    const { report, images } = await h.reply(site(body, css), { ...SIZE, vary: [name] });
    expect([report.summary.findings, brief(report.views)]).toEqual([0, [`${name}: ${fault}`]]);
    expect([images.length, report.images[1]]).toEqual([2, `view ${name}`]);
  });

  test.each([
    ['[data-side="dark"] nav { color: #eee }', /^dark$/],
    ['[data-side="night"] nav { color: #eee }', /^dark: The page has no dark theme that can be turned on/],
  ])('a dark theme is not turned on by half: %s', async (other, view) => {
    const body =
      '<script>document.documentElement.dataset.side = "light"</script><nav>Orders</nav><p>Due</p><p>Paid</p>';
    const css = `.dark body { color: #eee; background: #111 } [data-side="light"] nav { color: #111 } ${other}`;
    const { report } = await h.reply(site(body, css), { ...SIZE, vary: ['dark'] });
    expect(brief(report.views)).toEqual([expect.stringMatching(view)]);
  });

  test.each([
    [
      'dark',
      '<script>for (const name of "abc") document.documentElement.style.setProperty(`--${name}`, "#123")</script>',
      /^dark: The page has no dark theme/,
    ],
    ['rtl', '<button class="MuiButtonBase-root">Save</button>', /^rtl: .* takes its direction from a script/],
    ['rtl', '<style>.ms-auto { margin-left: auto }</style>', /^rtl: .* built for left to right alone/],
    ['rtl', '<style>.ms-auto { margin-inline-start: auto }</style>', /^rtl: unmirrored/],
    [
      'rtl',
      '<style>.ms-auto { margin-left: auto } [dir=rtl] .ms-auto { margin: 0 auto 0 0 }</style>',
      /^rtl: unmirrored/,
    ],
  ])('%s is not tried where the app would complete it: %#', async (name, mark, view) => {
    const css = '.dark body { color: #eee; background: #111 } p { text-align: left }';
    const { report } = await h.reply(site(`<p>Orders</p>${mark}`, css), { ...SIZE, vary: [name] });
    expect(brief(report.views)).toEqual([expect.stringMatching(view)]);
  });

  test("a label that wraps behind a phone's open drawer is not met", async () => {
    const body =
      '<div class="row"><p>Version 12 of the app</p><button id="x">Check now</button><button>x</button></div><aside><a href="/">Home</a></aside><div class="veil"></div>';
    const css = '.row { display: flex; align-items: start } .row p { flex: 0 0 290px } aside, .veil { display: none }';
    const open =
      '@media (max-width: 500px) { aside, .veil { display: block; position: fixed; inset: 0 } aside { right: 40px; z-index: 1; background: #fff } .veil { background: #0007 } }';
    const views = async (more) =>
      brief((await h.reply(site(body, css + more), { ...SIZE, vary: ['mobile'] })).report.views);
    expect([await views(''), await views(open)]).toEqual([['mobile: wrapped-label #x'], ['mobile']]);
  });

  test.each([
    ['', 'rtl: unmirrored #x'],
    ['aria-expanded="false"', 'rtl'],
  ])("an arrow must turn, unless it is an expander's: %s", async (mark, view) => {
    const body = `<button ${mark}>More <svg id="x" class="chevron-right" width="16" height="16"><path d="M0 0l16 8L0 16z"/></svg></button>`;
    expect(brief((await h.reply(site(body), { ...SIZE, vary: ['rtl'] })).report.views)).toEqual([view]);
  });

  test('an arrow that stays at its side of the screen need not turn', async () => {
    const body = `<p>Notes</p><button style="position: fixed; top: 0; right: 0"><svg class="chevron-right" width="16" height="16"><path d="M0 0l16 8L0 16z"/></svg></button>`;
    expect(brief((await h.reply(site(body), { ...SIZE, vary: ['rtl'] })).report.views)).toEqual(['rtl']);
  });

  test.each([
    ['style="left: 0; top: 40px"', 'large-text'],
    ['', expect.stringMatching(/^large-text: overlap/)],
  ])('cards that a script has placed are not said to meet under large text: %s', async (style, view) => {
    const body = `<script></script><main><p>${'Ferns like shade. '.repeat(3)}</p><p id="x" ${style}>Roses like sun</p></main>`;
    const css =
      'main { position: relative; width: 420px } p { margin: 0 } #x { position: absolute; left: 0; top: 40px }';
    expect(brief((await h.reply(site(body, css), { ...SIZE, vary: ['large-text'] })).report.views)).toEqual([view]);
  });

  const ARROW = (side) =>
    `<button class="${side}" aria-label="${side}"><svg class="chevron-${side}" width="16" height="16"><path d="M0 0l16 8L0 16z"/></svg></button>`;
  const buttons = ['Submit the form', 'Edit the form', 'Delete the form']
    .map((label) => `<button>${label}</button>`)
    .join('');
  const statuses = ['In Progress', 'In Progress', 'In Progress']
    .map((text) => `<li><span>${text}</span></li>`)
    .join('');
  test.each([
    [
      'a pane whose padding alone is cut',
      'large-text',
      '<div class="app"><header>Shelf</header><main><p>Ferns</p></main></div>',
      'body { margin: 0 } .app { height: 100vh; overflow: hidden } header { height: 4rem } main { height: calc(100% - 64px); overflow: auto; background: #eee }',
    ],
    [
      "a card's tag",
      'rtl',
      '<main><b>Sale</b><p>Ferns</p></main>',
      'main { position: relative; padding-top: 40px } b { position: absolute; top: 0; left: 0; background: #fc0 }',
    ],
    [
      "a link in a table's cell",
      'mobile',
      '<header><table><tr><td><a href="/">Default field for new notes</a></td><td><input size="30"></td></tr></table></header>',
      '',
    ],
    [
      'a row of links',
      'mobile',
      `<header>${'<a href="/">Documents</a>'.repeat(3)}</header>`,
      'header { display: flex; flex-wrap: wrap } a { width: 150px }',
    ],
    [
      "a carousel's two arrows",
      'rtl',
      `<main>Ferns${ARROW('left')}${ARROW('right')}</main>`,
      'main { position: relative; height: 200px } button { position: absolute; top: 90px } .left { left: 0 } .right { right: 0 }',
    ],
    [
      'an ornament in a corner',
      'rtl',
      '<main>Ferns<svg width="50" height="50"><path d="M0 0h50v50z"/></svg></main>',
      'main { position: relative; height: 200px } svg { position: absolute; bottom: 0; right: 0 }',
    ],
    [
      'buttons that flow onto the next line',
      'mobile',
      `<div>${buttons}</div>`,
      'div { display: flex; flex-wrap: wrap; gap: 8px } button { width: 150px }',
    ],
    [
      "a footer's links",
      'mobile',
      '<footer><a href="/">Contact</a><a href="/">Pricing</a><a href="/">Privacy</a></footer>',
      'footer { display: flex; flex-wrap: wrap } a { width: 150px }',
    ],
    [
      'a list that is given a least width to scroll',
      'mobile',
      '<main><div><p>Ferns</p><p>Roses</p></div></main>',
      'main { height: 600px; overflow: auto } div { min-width: 640px } p { border: 1px solid }',
    ],
    [
      'a lone button that grows with its label',
      'mobile',
      '<div><p>Version 12 of the app</p><button>Check now</button></div>',
      'div { display: flex } p { flex: 0 0 315px }',
    ],
    [
      'a few px of an enlarged text past its card',
      'large-text',
      '<p><span></span></p>',
      'p { width: 120px; border: 1px solid } span { display: block; width: 4rem; height: 20px; background: #888 }',
    ],
    [
      'a dot that is squeezed',
      'large-text',
      '<p><i></i><span>Online</span></p>',
      'p { display: flex; width: 100px } span { flex: 0 0 2.8rem; overflow: hidden; font-size: 10px } i { width: 0.5rem; height: 0.5rem; border-radius: 50%; background: green }',
    ],
    [
      'a faint arrow beside a label',
      'dark',
      '<p>Due</p><p>Paid</p><button>More <svg width="16" height="16"><path d="M0 0l16 8L0 16z"/></svg></button>',
      `${DARK} button { background: none; color: inherit } svg { fill: #484848 }`,
    ],
    [
      'a side that is written for the languages which run right to left',
      'rtl',
      '<p>All of your orders</p>',
      'p { text-align: left } p:lang(ar) { text-align: right }',
    ],
    [
      'a player that floats in a corner',
      'rtl',
      '<p>Orders</p><aside><div>Now playing <button>Stop</button></div></aside>',
      'aside { position: fixed; left: 16px; bottom: 16px; width: 100px } aside div { position: absolute; left: 0; bottom: 0; width: 240px }',
    ],
    [
      'a side bar that becomes a drawer',
      'large-text',
      '<nav><a href="/">Orders</a></nav><p>Due</p>',
      '@media (max-width: 30em) { nav { position: fixed; top: 0; left: -8em; width: 8em; height: 100vh } }',
    ],
    [
      'a row of buttons that grow alike',
      'mobile',
      `<div>${buttons}</div>`,
      'div { display: grid; grid-template-columns: repeat(3, 1fr); gap: 8px } button { padding: 0 20px }',
    ],
    [
      'a status that looks like a name',
      'long-text',
      `<ul>${statuses}</ul>`,
      'li { width: 120px; border: 1px solid; white-space: nowrap }',
    ],
    [
      'a footer that shows once it is scrolled to',
      'dark',
      '<section><p>Due</p><p>Paid</p><p>Late</p></section><footer>Shop</footer>',
      '@media (prefers-color-scheme: dark) { section { color: #eee; background: #111 } } body { margin: 0 } section { height: 1500px } footer { height: 400px; visibility: hidden }',
    ],
    [
      'a button that loses a few px of its padding',
      'large-text',
      '<div><button>Go</button></div>',
      'div { height: 38px; overflow: hidden } button { display: block; height: calc(1rem + 12px); padding: 0 20px; font-size: 12px }',
    ],
  ])('%s: sound under %s', async (_, name, body, css) => {
    expect(brief((await h.reply(site(body, css), { ...SIZE, vary: [name] })).report.views)).toEqual([name]);
  });

  test('a fixed side bar must turn, though the box around it has', async () => {
    const body = '<main><div><nav id="x"><a href="/">Orders</a></nav></div><p>Due</p></main>';
    const css =
      'main { display: flex } div { width: 200px } nav { position: fixed; inset: 0 auto 0 0; width: 200px; background: #eee }';
    expect(brief((await h.reply(site(body, css), { ...SIZE, vary: ['rtl'] })).report.views)).toEqual([
      'rtl: unmirrored #x',
    ]);
  });

  test('what comes of turning the page gets no fix that would not turn with it', async () => {
    const css =
      'button { width: 44px; height: 24px; padding: 0; border: 0; background: #46c; text-align: start } i { display: block; width: 20px; height: 20px; background: #fc0; translate: 22px }';
    const { report } = await h.reply(site('<button aria-label="Mail"><i></i></button>', css), {
      ...SIZE,
      vary: ['rtl'],
    });
    expect(report.views[0].findings.map(({ kind, fix }) => [kind, fix])).toEqual([['container-overflow', undefined]]);
  });

  test.each([
    ['<input>', 'right', 'rtl'],
    ['<input>', 'left', 'rtl'],
    ['<p>Orders</p>', 'right', 'rtl: overlap #x'],
    ['<canvas></canvas>', 'left', 'rtl'],
  ])('an icon on %s that stays at the %s gives "%s"', async (thing, side, view) => {
    const body = `<div>${thing}<svg id="x" width="16" height="16"><path d="M0 0h16v16z"/></svg></div>`;
    const css = `div { position: relative; width: 300px } input, canvas { display: block; box-sizing: border-box; width: 100%; height: 40px } #x { position: absolute; top: 8px; ${side}: 8px }`;
    expect(brief((await h.reply(site(body, css), { ...SIZE, vary: ['rtl'] })).report.views)).toEqual([view]);
  });

  test("a field's hint must turn if it would lie on the text", async () => {
    const css =
      'div { position: relative; width: 300px } input { box-sizing: border-box; width: 100% } #x { position: absolute; top: 0; right: 4px; background: #ddd }';
    const url = site('<div><input placeholder="Filter the queues"><kbd id="x">Ctrl K</kbd></div>', css);
    expect(brief((await h.reply(url, { ...SIZE, vary: ['rtl'] })).report.views)).toEqual(['rtl: unmirrored #x']);
  });

  test('no condition is tried on a page whose scripts were stopped', async () => {
    const url = site('<h1>Orders</h1><script>setTimeout(() => { for (;;); })</script>');
    const { views } = (await h.reply(url, { ...SIZE, delay: 200, vary: ['mobile'] })).report;
    expect(views).toEqual([{ name: 'mobile', errors: [expect.stringMatching(/scripts were stopped/)] }]);
  });

  test('a toast and a floating button may stay in their corner', async () => {
    const body = '<p>Orders</p><div class="toast">Saved</div><button class="toast">Up</button>';
    const css = '.toast { position: fixed; right: 20px; bottom: 20px } button.toast { bottom: 60px }';
    expect(brief((await h.reply(site(body, css), { ...SIZE, vary: ['rtl'] })).report.views)).toEqual(['rtl']);
  });

  test('a dark class goes on the root that has the light one', async () => {
    const body =
      '<script>document.body.className = "light"</script><h1>Orders</h1><p>Due</p><p>Paid</p><main>Late</main>';
    const css = 'body { color: #222 } .dark { color: #eee; background: #111 } .dark p, .dark h1 { color: #eee }';
    expect(brief((await h.reply(site(body, css), { ...SIZE, vary: ['dark'] })).report.views)).toEqual(['dark']);
  });

  test('lengths that a script has written on the root are no theme of its own', async () => {
    const script = `for (const side of ['top', 'right', 'left']) document.documentElement.style.setProperty('--safe-' + side, 'env(safe-area-inset-' + side + ', 0px)')`;
    const url = site(`<h1>Orders</h1><script>${script}</script>`, '.dark body { color: #eee; background: #111 }');
    expect(brief((await h.reply(url, { ...SIZE, vary: ['dark'] })).report.views)).toEqual(['dark']);
  });

  test('a dark theme is on, though it has left most text on a white card', async () => {
    const css = '.dark body { color: #fff; background: #111 } main { background: #fff }';
    const url = site('<h1>Orders</h1><main><p>Due</p><p>Paid</p></main>', css);
    const { views } = (await h.reply(url, { ...SIZE, vary: ['dark'] })).report;
    expect(views).toMatchObject([{ findings: [{ kind: 'invisible-text' }] }]);
  });

  test.each([
    ['.section-dark { background: #212529 }', expect.stringMatching(/^dark: The page has no dark theme/)],
    ['.site-dark { background: #212529 } .site-dark p { color: #eee }', 'dark'],
  ])('a class that only paints a band is no dark theme: %s', async (css, view) => {
    const url = site('<p>Orders</p><p>Due</p><p>Paid</p>', `p { color: #32325d } ${css}`);
    expect(brief((await h.reply(url, { ...SIZE, vary: ['dark'] })).report.views)).toEqual([view]);
  });

  test('what one rule has done to unlike elements is one finding', async () => {
    const cells = ['name', 'mail', 'role'].map(
      (name) => `<div class="cell of-${name}" style="width:${name.charCodeAt(0) * 2}px">Its ${name}</div>`,
    );
    const url = site(`<main>${cells.join('')}</main>`, 'main > .cell { text-align: left }');
    const [{ findings }] = (await h.reply(url, { ...SIZE, vary: ['rtl'] })).report.views;
    expect(findings).toMatchObject([{ count: 3, fix: 'main > .cell { text-align: start }' }]);
  });

  test('a headline may have a word or two on each line', async () => {
    const body = '<main><h1>Plants will make your whole life better</h1><p>Ferns</p></main>';
    const css = 'main { display: flex } h1 { font-size: 48px; width: 150px }';
    expect((await h.reply(site(body, css), SIZE)).report.findings).toBeUndefined();
  });

  test('a dark class for each part is no theme to turn on', async () => {
    const css =
      '.dark-mode { color: #eee; background: #111 } .dark-menu, .dark-card, .dark-title { color: #eee } h1 { color: #000 }';
    const { report } = await h.reply(site('<h1>Orders</h1><p>Due</p><p>Paid</p>', css), { ...SIZE, vary: ['dark'] });
    expect(brief(report.views)).toEqual([expect.stringMatching(/^dark: The page has no dark theme/)]);
  });

  test("code that scrolls, and a list's entry that wraps, are sound on a phone", async () => {
    const body = `<pre><code><span>${'water(ferns); '.repeat(5)}</span></code></pre><ul><li><div><a href="/">How to water a fern</a></div></ul>`;
    const css =
      'pre { overflow: auto } code { display: flex } li { width: 30vw } a { display: block; background: #cde }';
    expect(brief((await h.reply(site(body, css), { ...SIZE, vary: ['mobile'] })).report.views)).toEqual(['mobile']);
  });

  test('large text may leave an icon off its middle, and a code editor stays left to right', async () => {
    const body =
      '<p><svg width="18" height="18"><path d="M0 0h18v18z"/></svg>Orders</p><div style="position: relative"><pre>due()</pre><b style="position: absolute; top: 0; right: 0">ts</b></div><div class="cm-editor"><div>let due = orders.length</div></div>';
    const css = 'p { display: flex; gap: 8px } .cm-editor { text-align: left }';
    const { report } = await h.reply(site(body, css), { ...SIZE, vary: ['large-text', 'rtl'] });
    expect(brief(report.views)).toEqual(['large-text', 'rtl']);
  });

  test.each([
    ['is sound as a phone loads it', '', 'mobile'],
    ['has another fault as a phone loads it', 'y.style.width = "700px"', 'mobile: viewport-overflow #y'],
  ])('an app that picks its layout at load, and %s', async (_, more, view) => {
    const path = site(
      `<p id="x" style="width: 600px">Sale</p><h2 id="y">Ferns</h2><script>if (innerWidth < 800 || /Mobile/.test(navigator.userAgent)) { x.remove(); ${more} }</script>`,
    );
    const { report, images } = await h.reply(path, { ...SIZE, vary: ['mobile'] });
    expect([brief(report.views), images.length]).toEqual([[view], more ? 2 : 1]);
  });

  test('a script that reads innerWidth hears the width of the phone', async () => {
    const path = site(
      `<p id="x">Sale</p><script>(onresize = () => (x.style.width = innerWidth > 500 ? '700px' : ''))()</script>`,
    );
    const steps = [{ action: 'hover', target: '#x' }];
    const { report } = await h.reply(path, { ...SIZE, steps, vary: ['mobile'] });
    const resized = await h.reply(path, { ...SIZE, steps: [{ action: 'resize', value: 'mobile' }] });
    expect([report.views, resized.report.findings]).toEqual([[{ name: 'mobile' }], undefined]);
  });

  test('a colour that a script picks at load is judged as a dark load has it', async () => {
    const path = site(
      `<p>Due</p><p>Paid</p><p id="x">Late</p><script>x.style.color = matchMedia('(prefers-color-scheme: dark)').matches ? '#eee' : '#111'</script>`,
      DARK,
    );
    expect((await h.reply(path, { ...SIZE, vary: ['dark'] })).report.views).toEqual([{ name: 'dark' }]);
  });

  test('rows with one fault and no selector of their own are one finding', async () => {
    const rows = ['Ann', 'Bo', 'Cy', 'Di'].map((name) => `<tr><td>${name}<td>Owner`).join('');
    const css = `${DARK} table { width: 400px } tr:not(:last-child) { color: #111 }`;
    const { report } = await h.reply(site(`<table>${rows}</table>`, css), { ...SIZE, vary: ['dark'] });
    expect(report.views[0].findings).toMatchObject([{ kind: 'invisible-text', fix: expect.any(String) }]);
  });

  test('large text may leave a box that nobody sees, unless it meets something', async () => {
    const under = async (beside) => {
      const body = `<footer style="display: flex; padding: 8px; background: #eee"><div style="width: 140px; flex: none; font-size: 1rem; white-space: nowrap">Volume 80 of 100</div>${beside}</footer>`;
      return (await h.reply(site(body, ''), { ...SIZE, vary: ['large-text'] })).report.views[0].findings;
    };
    expect(await under('')).toBeUndefined();
    expect(await under('<b>Queue</b>')).toHaveLength(1);
  });

  test('an auto margin that keeps its side is a margin', async () => {
    const body = '<p><i></i><span>Ferns</span></p>';
    const css = 'p { display: flex } i { width: 20px; background: #26e; margin-right: auto }';
    expect(brief((await h.reply(site(body, css), { ...SIZE, vary: ['rtl'] })).report.views)).toEqual([
      'rtl: unmirrored i',
    ]);
  });

  test("the buttons of a table's cell may wrap on a tablet, and those of a box may not", async () => {
    const under = async (open) => {
      const body = `${open}<div style="display: flex; flex-wrap: wrap">${'<button style="width: 210px">Edit</button>'.repeat(4)}</div>`;
      const { views } = (await h.reply(site(body), { ...SIZE, vary: ['tablet'] })).report;
      return views[0].findings?.map(({ kind }) => kind);
    };
    expect([await under('<table><tr><td>'), await under('<div>')]).toEqual([undefined, ['stray-wrap']]);
  });

  test('a logo with a clear margin of its own does not touch its name', async () => {
    const under = async (inset) => {
      const logo = `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M${inset} 0h${40 - 2 * inset}v40H${inset}z"/></svg>`)}`;
      const body = `<div style="display: flex; align-items: center"><img alt="" src="${logo}" style="margin-right: 12px"><span>Ferns</span></div>`;
      return (await h.reply(site(body, ''), { ...SIZE, vary: ['rtl'] })).report.views[0].findings;
    };
    expect(await under(0)).toMatchObject([{ kind: 'unmirrored' }]);
    expect(await under(8)).toBeUndefined();
  });

  test('the knobs of like switches that leave their tracks are one finding', async () => {
    const css =
      '.track { display: flex; align-items: center; width: 44px; height: 24px; margin: 12px 60px; background: #26e } .knob { width: 16px; height: 16px; background: #ccc; transform: translateX(24px) }';
    const body = `<h1>Filters</h1>${'<div class="track"><div class="knob"></div></div>'.repeat(3)}`;
    const { report } = await h.reply(site(body, css), { ...SIZE, vary: ['rtl'] });
    expect(report.views[0].findings).toMatchObject([{ kind: 'container-overflow', count: 3 }]);
  });

  test('a session keeps what the page stores at its own size', async () => {
    const path = site(
      '<p>Orders</p><script>document.title = localStorage.menu; onresize = () => (localStorage.menu = innerWidth < 500 ? "shut" : "open")</script>',
    );
    const args = { ...SIZE, session: 'sizes', screenshot: false };
    await h.reply(path, { ...args, vary: ['mobile'] });
    expect((await h.reply(path, args)).report.summary.pageTitle).toBe('open');
  });

  test('lists only what the plain page lacks, and says when it has no dark theme', async () => {
    const { report } = await h.reply(site('<p style="width: 2000px">Wide</p>'), { ...SIZE, vary: ['tablet', 'dark'] });
    expect([report.summary.findings, ...brief(report.views)]).toEqual([
      1,
      'tablet',
      expect.stringMatching(/^dark: The page has no dark theme/),
    ]);
  });

  test('tries the page as it was reached, and leaves a live one as it was', async () => {
    const path = site(
      `<button onclick="d.showModal()">Open orders</button><dialog id="d"><p id="x">The details of this order, and of all that were placed along with it</p><input></dialog>
      <script>onresize = () => d.close()</script>`,
      '.dark { color: #eee; background: #111 } dialog { overflow: hidden } p { white-space: nowrap }',
    );
    const state = {
      action: 'evaluate',
      value:
        '[document.documentElement.outerHTML, d.open, d.lastChild.value, innerWidth, getComputedStyle(x).font, matchMedia("(prefers-color-scheme: dark)").matches].join()',
    };
    const look = async (args) => (await h.reply(path, { ...SIZE, live: true, ...args })).report;
    const steps = [{ action: 'click', target: 'button' }, { action: 'type', target: 'input', value: 'kept' }, state];
    const first = await look({ steps, vary: ALL });
    expect(brief(first.views)[0]).toBe('mobile: viewport-overflow #x');
    const again = await look({ steps: [state] });
    expect([again.steps[0].result, again.changes.elements]).toEqual([first.steps[2].result, []]);
  });
});

describe('also', () => {
  test('each page is a view, and one that fails leaves the rest', async () => {
    const [sound, wide, noisy] = [
      site('Sound'),
      site('<p id="x" style="width: 2000px">Wide</p>'),
      site('Text<script>null.x</script>'),
    ];
    const gone = h.add(status(500, { 'content-type': 'text/html' }, page('Down')));
    const { report, images } = await h.reply(site('Home'), {
      ...SIZE,
      also: [noisy, wide, sound, gone, 'http://off-list.invalid/', h.site.url + sound + '?b'],
    });
    expect(brief(report.views)).toEqual([
      expect.stringMatching(/: uncaught: TypeError/),
      `${wide}: viewport-overflow #x`,
      sound,
      expect.stringMatching(/HTTP 500$/),
      expect.stringContaining('Not looked at: [INVALID_URL]'),
      `${h.site.url}${sound}?b`,
    ]);
    expect(images).toHaveLength(4);
  });

  test.each(['max-age=600', 'no-cache'])('a script with %s is read anew by the next call', async (caching) => {
    const script = (text) => (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/javascript', 'cache-control': caching })
        .end(`console.error('${text}')`);
    const also = ['One', 'Two', 'Three'].map((name) => site(`<h1>${name}</h1><script src="/kept.js"></script>`));
    const main = site('<h1>Home</h1>');
    for (const text of ['first', 'second']) {
      h.site.routes['/kept.js'] = script(text);
      const { views } = (await h.reply(main, { ...SIZE, also })).report;
      expect(views.map(({ errors }) => errors)).toEqual(also.map(() => [expect.stringContaining(text)]));
    }
  });

  test('recent says what an edit broke elsewhere, and replays no step', async () => {
    const session = 'recent';
    const linked = (body) => h.add(page(body, '<link rel="stylesheet" href="/shared.css">'));
    const [home, orders, about] = [
      linked('<h1>Home</h1>'),
      linked('<p class="card">Order</p>'),
      linked('<p>About</p>'),
    ];
    const form = linked("<button onclick=\"fetch('/sent', { method: 'POST' })\">Send</button>");
    Object.assign(h.site.routes, { '/shared.css': '.card { min-width: 0 }', '/sent': 'ok' });
    await h.reply(orders, { viewport: 'mobile', session, live: true });
    await h.reply(about, { ...SIZE, session });
    await h.reply(form, { ...SIZE, session, steps: [{ action: 'click', target: 'button' }] });
    h.site.routes['/shared.css'] = '.card { min-width: 500px }';
    const { views } = (await h.reply(home, { ...SIZE, session, also: ['recent'] })).report;
    expect(views).toMatchObject([
      { name: about },
      {
        name: `${orders} mobile (390x844)`,
        changes: { introduced: [expect.stringMatching(/^viewport-overflow: .card/)] },
      },
    ]);
    expect([Object.keys(views[0]), h.site.requests.filter(({ url }) => url === '/sent').length]).toEqual([['name'], 1]);
  });
});

test('look and resize steps make a tour', async () => {
  const path = site(
    '<button onclick="x.hidden = false">Open</button><p id="x" style="width: 600px" hidden>Details</p>',
  );
  const steps = [
    { action: 'look', value: 'closed' },
    { action: 'click', target: 'button' },
    { action: 'resize', value: 'Mobile' },
    { action: 'look', value: 'open on a phone' },
    { action: 'resize', value: '1024x900' },
  ];
  const { report, images } = await h.reply(path, { ...SIZE, steps });
  expect(brief(report.views)).toEqual(['closed', 'open on a phone: viewport-overflow #x']);
  expect([images.length, report.summary.viewport, report.summary.findings]).toEqual([
    3,
    expect.stringContaining('(1024x900)'),
    0,
  ]);
  await expect(h.reply(path, { steps: [{ action: 'resize', value: '9x9' }] })).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
  });
});
