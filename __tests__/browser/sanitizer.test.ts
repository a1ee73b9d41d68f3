import { page, useHarness } from '../support/harness.js';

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

describe('over budget', () => {
  const repeat = (count, item) => Array.from({ length: count }, (_, at) => item(at)).join('');

  test('folds like siblings and keeps the end', async () => {
    const report = await h.look(
      `<ul>${repeat(3000, (at) => `<li class="row">Item ${at}</li>`)}</ul><footer>The end</footer>`,
    );
    expect(report.simplifiedDOM).toMatch(
      /Item 0<.*<!-- \d+ more like this --><li class="row">Item 2999.*The end.*<!-- VibeLens: DOM truncated at 20000 characters \(original \d+\)\. -->$/,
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

  test('0 leaves the DOM out', async () => expect(await dom('<p>a</p>', { maxDomChars: 0 })).toBe(''));
});
