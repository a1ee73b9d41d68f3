import { page, status, useHarness } from '../support/harness.js';

const h = useHarness();
const dom = async (body, args = {}) => (await h.look(body, { screenshot: false, ...args })).simplifiedDOM;

test.each([
  [
    'drops what is not content',
    '<!-- c --><script>1</script><style>p{}</style><noscript>n</noscript><template>t</template><link rel=x><p>a</p>',
    '<p>a</p>',
  ],
  [
    'empties media',
    '<svg id="s"><text>x</text></svg><video><source src="data:,"></video><canvas>old</canvas>',
    '<svg id="s"></svg><video></video><canvas></canvas>',
  ],
  [
    'keeps listed attributes only',
    '<a id="a" onclick="1" data-x="1" data-testid="t" aria-label="l" href="/b" rel="x">b</a>',
    '<a id="a" data-testid="t" aria-label="l" href="/b">b</a>',
  ],
  [
    'strips data URLs',
    '<a href="data:text/plain;base64,AAAA" style="background:url(data:image/png;base64,AAAA)">a</a>',
    '<a href="data:text/plain[stripped]" style="background:url(data:image/png[stripped])">a</a>',
  ],
  ['collapses whitespace', '<p>  a \n b <b>c</b> d  </p>', '<p>a b <b>c</b> d</p>'],
  [
    'keeps text as text',
    '<p title="&quot;><x>">&lt;/p&gt; &amp;</p>',
    '<p title="&quot;&gt;&lt;x&gt;">&lt;/p&gt; &amp;</p>',
  ],
  ['removes invisible characters', '<p>a\u202eb\u200bc\u{e0041}</p>', '<p>abc</p>'],
  ['cuts long text', `<p>${'x'.repeat(200)}</p>`, `<p>${'x'.repeat(160)}…[truncated]</p>`],
  ['never splits a character', `<p>${'x'.repeat(158)}👨‍👩‍👧</p>`, `<p>${'x'.repeat(158)}…[truncated]</p>`],
  [
    'cuts long attributes',
    `<p title="${'t'.repeat(301)}" style="${'s'.repeat(121)}"></p>`,
    `<p title="${'t'.repeat(300)}…[truncated]" style="${'s'.repeat(120)}…[truncated]"></p>`,
  ],
  [
    'shows current values',
    '<input id="a" value="old"><input id="b" type="checkbox"><select id="c"><option selected>1</option><option>2</option></select><textarea id="d">old</textarea><script>a.value=d.value="new";b.checked=true;c.value=2</script>',
    '<input id="a" value="new"><input id="b" type="checkbox" checked><select id="c"><option>1</option><option selected>2</option></select><textarea id="d">new</textarea>',
  ],
  [
    'masks password and hidden values',
    '<input type="password" value="hunter22"><input type="hidden" value="x"><p>hunter22</p>',
    '<input type="password" value="[masked]"><input type="hidden" value="[masked]"><p>[masked]</p>',
  ],
  [
    'enters open shadow roots',
    '<div id="h">light</div><script>h.attachShadow({mode:"open"}).innerHTML="<b>in</b><slot></slot>"</script>',
    '<div id="h"><#shadow-root><b>in</b><slot></slot></#shadow-root>light</div>',
  ],
  [
    'shows local frames',
    '<iframe srcdoc="<p>in</p>"></iframe>',
    '<iframe></iframe><#frame><body><p>in</p></body></#frame>',
  ],
  [
    'shows state attributes',
    '<p data-state="open" data-highlighted data-side="top">a</p>',
    '<p data-state="open" data-highlighted>a</p>',
  ],
  [
    'says which popover is open and what has focus',
    '<p id="a" popover>a</p><p id="b" popover>b</p><input id="c"><script>b.showPopover();c.focus()</script>',
    '<p id="a">a</p><p id="b"><!-- popover open -->b</p><input id="c"><!-- focused -->',
  ],
  [
    'finds focus in a shadow root',
    '<p id="h"></p><script>h.attachShadow({mode:"open"}).innerHTML="<button>a</button>";h.shadowRoot.firstChild.focus()</script>',
    '<p id="h"><#shadow-root><button><!-- focused -->a</button></#shadow-root></p>',
  ],
  [
    'leaves out dev tools',
    '<p>a</p><div class="tsqd-parent-container">x</div><footer class="TanStackRouterDevtools">x</footer><astro-dev-toolbar>x</astro-dev-toolbar><div id="nuxt-devtools-container">x</div>',
    '<p>a</p>',
  ],
])('%s', async (_, body, expected) => expect(await dom(body)).toBe(`<body>${expected}</body>`));

test('does not rerun constructors of custom elements', async () => {
  const report = await h.look(
    '<x-a></x-a><script>customElements.define("x-a",class extends HTMLElement{constructor(){super();console.warn("made")}})</script>',
  );
  expect(report.summary.consoleWarnings).toBe(1);
});

test('is not misled by field names or patched built-ins', async () => {
  const names =
    'children attributes firstChild nextSibling localName getAttribute shadowRoot matches id parentNode getBoundingClientRect'.split(
      ' ',
    );
  const fields = names.map((name) => `<input name="${name}">`).join('');
  const patch =
    'Array.prototype.map=Array.prototype.push=JSON.stringify=Element.prototype.getAttribute=Object.keys=()=>{throw 1};window.Promise=null';
  const report = await h.look(`<form style="width:3000px">${fields}</form><script>${patch}</script>`);
  expect(report.simplifiedDOM).toBe(`<body><form style="width:3000px">${fields}</form></body>`);
  expect(report.findings).toMatchObject([{ selector: 'form' }]);
  expect(report.uncaughtPageErrors).toEqual([]);
});

test('says when there is no body', async () =>
  expect(await dom('<script>onload=()=>document.body.remove()</script>')).toBe('<!-- no <body> found -->'));

test('works under a strict content security policy', async () => {
  const path = h.add(
    page(
      '<p>a</p>',
      `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; require-trusted-types-for 'script'">`,
    ),
  );
  const { report, images } = await h.reply(path, { viewport: 'tablet' });
  expect([report.simplifiedDOM, report.consoleLogs, images.length]).toEqual(['<body><p>a</p></body>', [], 1]);
});

test('shows a dev tool that is asked for', async () =>
  expect(await dom('<astro-dev-toolbar>x</astro-dev-toolbar>', { selector: 'astro-dev-toolbar' })).toBe(
    '<astro-dev-toolbar>x</astro-dev-toolbar>',
  ));

describe('a document that is not HTML', () => {
  const read = async (type, body, args = {}) =>
    (await h.reply(h.add(status(200, { 'content-type': type }, body)), { screenshot: false, ...args })).report;
  const json = JSON.stringify({ items: Array.from({ length: 100 }, (_, id) => ({ id })), token: 'abc' }, null, 2);

  test('SVG gives its text', async () => {
    const svg = '<svg xmlns="http://www.w3.org/2000/svg"><title>Sales</title><style/><text y="20">Q1</text></svg>';
    expect((await read('image/svg+xml', svg)).simplifiedDOM).toBe('<svg><title>Sales</title><text>Q1</text></svg>');
  });

  test('JSON gives its text, masked, up to the budget', async () => {
    const whole = await read('application/json', json);
    expect(whole.simplifiedDOM).toMatch(
      /^<body><pre>{ "items": .*"id": 99 } \], "token": "\[masked\]" }<\/pre><\/body>$/,
    );
    expect(whole.summary.domTruncated).toBe(false);
    const { simplifiedDOM } = await read('application/json', json, { maxDomChars: 600 });
    expect(simplifiedDOM).toMatch(/"id": 20 .*…\[truncated\]<\/pre><\/body><!-- VibeLens: DOM truncated at 600 /);
  });
});

describe('over budget', () => {
  const repeat = (count, item) => Array.from({ length: count }, (_, at) => item(at)).join('');

  test('folds like siblings and keeps the end', async () => {
    const report = await h.look(
      `<ul>${repeat(3000, (at) => `<li class="row">Item ${at}</li>`)}</ul><footer>The end</footer>`,
    );
    expect(report.simplifiedDOM).toMatch(
      /Item 0<.*<!-- \d+ more like this --><li class="row">Item 2999.*The end.*<!-- VibeLens: DOM truncated at 10000 characters \(original \d+\)\. -->$/,
    );
    expect(report.summary.domTruncated).toBe(true);
  });

  test('thins deep parts and keeps every heading', async () => {
    const detail = (at) => repeat(30, (part) => `<div class="c${part}"><p>Words of part ${part} in ${at}</p></div>`);
    const html = await dom(
      repeat(
        20,
        (at) =>
          `<section>${'<div class="wrapper">'.repeat(12)}<h2>Title ${at}</h2>${detail(at)}${'</div>'.repeat(12)}</section>`,
      ),
      { maxDomChars: 5000 },
    );
    expect(html.length).toBeLessThanOrEqual(5000);
    expect(html.match(/<h2>Title \d+<\/h2>/g)).toHaveLength(20);
    expect(html).toContain(' cut -->');
  });

  const rows = repeat(600, (at) => `<p id="r${at}" style="height:50px;margin:0">Row ${at}</p>`);
  const rowsIn = (html) => [...html.matchAll(/>Row (\d+)</g)].map(([, at]) => Number(at));
  const range = (from, count) => expect.arrayContaining(Array.from({ length: count }, (_, at) => from + at));

  test.each([
    ['the page', rows, 21],
    ['a panel', `<div style="height:500px;overflow:auto">${rows}</div>`, 10],
  ])('keeps the rows that %s is scrolled to, and a late dialog', async (_, list, count) => {
    const portal =
      '<div style="height:0;overflow:hidden"><div role="dialog" style="position:fixed;top:0"><button>Delete</button></div></div>';
    const html = await dom(`${list}${portal}<script>r300.scrollIntoView()</script>`, { maxDomChars: 400 + count * 16 });
    expect(rowsIn(html)).toEqual(range(300, count));
    expect(html).toMatch(/<div role="dialog"[^>]*><button>Delete</);
  });

  test('finds a heading and a fixed bar in rows far down a list', async () => {
    const late = '<div><h2>Late</h2></div><div>a<p style="position:fixed;top:0">Saved</p></div>';
    expect(await dom(rows + late + rows, { maxDomChars: 2000 })).toMatch(/>Late<.*>Saved</);
  });

  test('a close-up keeps the start of its subject, wherever that is', async () => {
    const html = await dom(`<div style="height:3000px"></div><main>${rows}</main>`, {
      selector: 'main',
      maxDomChars: 700,
    });
    expect(rowsIn(html)).toEqual(range(0, 21));
  });

  test.each(['display:none', 'visibility:hidden', 'opacity:0', 'height:0;overflow:hidden'])(
    'spends nothing on %s while the page has more to show',
    async (style) => {
      const html = await dom(`<div style="${style}"><button>Closed</button></div>${rows}`, { maxDomChars: 5000 });
      expect(html).not.toContain('Closed');
      expect(html).toMatch(/<!-- 1 cut -->.*<p id="r0"/);
    },
  );

  test('sees text through slots and boxless wrappers, and the chosen option', async () => {
    const options = repeat(200, (at) => `<option${at === 150 ? ' selected' : ''}>Choice ${at}</option>`);
    const html = await dom(
      `<div style="display:contents">Boxless</div><p id="h">Slotted</p><select>${options}</select>${rows}` +
        '<script>h.attachShadow({mode:"open"}).innerHTML="<slot></slot>"</script>',
      { maxDomChars: 800 },
    );
    expect(html).toMatch(/Boxless.*Slotted.*<option selected>Choice 150</);
  });

  test('0 leaves the DOM out', async () => expect(await dom('<p>a</p>', { maxDomChars: 0 })).toBe(''));
});
