import { measuredFindings, PHONE, STYLE, WORDS } from '../support/faults.js';
import { page, useHarness } from '../support/harness.js';

const harness = useHarness();
const TOKEN = 'a'.repeat(90);
const PICTURE = `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='640' height='120'/%3E`;
const NO_SCROLL = '<style>html, body { overflow-x: hidden }</style>';
const times = (count, html) => html.repeat(count);
const findingsOf = (body, args = {}) => measuredFindings(harness, page(STYLE + body), args);

// Name, body, and the detail. The culprit is always #x, and nothing else may be named.
const FAULTY = {
  'viewport-overflow': [
    [
      'a box that widens a float, and its siblings with it',
      `<div style="float:left"><div><h2>Title</h2></div><div><p id=x style="width:640px">Wide</p></div></div>`,
      /640 px wide/,
    ],
    [
      'text cut off in the pane beside a sidebar',
      `<div class=hide style="margin-left:100px"><p id=x style="width:640px">${WORDS}</p></div>`,
      /350 px past the viewport, where it is cut off/,
    ],
    [
      'not the fixed bar that a phone stretches with it',
      `<div style="position:fixed;inset:auto 0 0;text-align:right"><button>Menu</button></div><p id=x style="width:640px">Wide</p>`,
      /250 px past/,
    ],
    [
      'a wide box',
      `<main><div id=x style="width:640px"><p>${WORDS}</p></div></main>`,
      /^640 px wide, 250 px past the viewport$/,
    ],
    ['a wide picture', `<p><img id=x src="${PICTURE}"></p>`, /640 px wide, 250 px past/],
    ['a long word', `<div><p id=x>${TOKEN}</p></div>`, /its content runs \d+ px past the viewport/],
    [
      'a row that cannot wrap',
      `<div id=x class=row>${times(4, '<p style="width:150px">Cell</p>')}</div>`,
      /210 px past/,
    ],
    [
      'a box that props its parents open',
      `<div style="display:grid"><div><p id=x style="width:640px">Wide</p></div></div>`,
      /640 px wide/,
    ],
    [
      'a wide table',
      `<table id=x class=nowrap><tr>${times(6, '<td>Quarterly total</td>')}</tr></table>`,
      /past the viewport/,
    ],
    ['100vw and padding', `<div id=x style="width:100vw;padding:0 20px">Hero</div>`, /430 px wide, 40 px past/],
    ['right to left', `<style>html{direction:rtl}</style><p id=x style="width:640px">${WORDS}</p>`, /250 px past/],
    [
      'text cut off by the page',
      `${NO_SCROLL}<div id=x style="width:640px"><p>${WORDS}</p></div>`,
      /250 px past the viewport, where it is cut off/,
    ],
    ['text cut off by a wrapper', `<div class=hide><p id=x style="width:640px">${WORDS}</p></div>`, /cut off/],
    [
      'a button cut off in a fixed bar',
      `<div style="position:fixed;inset:0 0 auto"><button id=x style="margin-left:340px;width:120px">Sign in</button></div>`,
      /70 px past/,
    ],
    [
      'a table cut off by the page',
      `${NO_SCROLL}<table id=x class=nowrap><tr>${times(6, '<td>Quarterly total</td>')}</tr></table>`,
      /cut off/,
    ],
    [
      'text cut off in an absolute app shell',
      `<div class="fill hide"><div class=fill><p id=x style="width:640px">${WORDS}</p></div></div>`,
      /cut off/,
    ],
  ],
  'container-overflow': [
    ['a wide paragraph', `<div class=card><p id=x style="width:300px">${WORDS}</p></div>`, /300 px wide/],
    [
      'a wide field',
      `<div class=card><div><input id=x style="width:300px;box-sizing:border-box"></div></div>`,
      /300 px wide, 99 px past its container's edge/,
    ],
    ['a long word', `<div class=card><p id=x>${TOKEN.slice(0, 32)}</p></div>`, /its content runs/],
    [
      'a label wider than its button',
      `<button id=x class=nowrap style="width:60px">Save all the changes</button>`,
      /its own edge/,
    ],
    [
      'a fixed height',
      `<div id=x class=card style="height:40px"><p>${WORDS}</p></div>`,
      /42 px tall, and its content runs/,
    ],
    [
      'a fixed height, with text below',
      `<div id=x class=card style="height:30px">${WORDS}</div><div>Next paragraph of the page</div>`,
      /bottom edge/,
    ],
  ],
  overlap: [
    [
      'a negative margin',
      `<div>First line of text</div><div id=x style="margin-top:-20px">Second line here</div>`,
      /drawn on each other/,
    ],
    [
      'a positioned label',
      `<div class=rel>A product with a long name<span id=x class=abs style="left:60px">$1,299.00</span></div>`,
      /drawn on each other/,
    ],
    [
      'two buttons',
      `<button style="width:100px">Save</button><button id=x style="width:100px;margin-left:-30px">Undo</button>`,
      /controls collide over 30 x/,
    ],
    [
      'two fields in a grid',
      `<div style="display:grid;grid-template-columns:100px 100px"><input id=x style="width:150px"><input style="width:80px"></div>`,
      /controls collide/,
    ],
    [
      'text that runs into the next column',
      `<div class=row><div id=x class=nowrap style="width:80px">A rather long product name</div><div>In stock today</div></div>`,
      /drawn on each other/,
    ],
    [
      'text that runs into the next block',
      `<div id=x style="height:22px">${WORDS}</div><div>Next paragraph of the page</div>`,
      /drawn on each other/,
    ],
  ],
  'clipped-text': [
    [
      'beside a menu toggle',
      `<div id=x class="hide nowrap" style="width:60px">Our little shop</div><button aria-expanded=false>Menu</button>`,
      /cut off/,
    ],
    [
      'sideways',
      `<p id=x class="hide nowrap" style="width:120px">${WORDS}</p>`,
      /120 px wide, and \d+ px of its text is cut off/,
    ],
    ['at the bottom', `<div id=x class="card hide" style="height:32px">${WORDS}</div>`, /34 px tall/],
    ['by an ancestor', `<div id=x class="card hide"><p class=nowrap><b>${WORDS}</b></p></div>`, /cut off/],
    [
      'an ellipsis that a flex box ignores',
      `<div id=x class="hide nowrap" style="display:flex;width:120px;text-overflow:ellipsis">${WORDS}</div>`,
      /cut off/,
    ],
  ],
  'covered-control': [
    [
      'a layer over a linked picture',
      `<div class=rel><a id=x href=/a><img src="${PICTURE}" width=200></a><div class=fill></div></div>`,
      /an invisible element/,
    ],
    ['an empty layer', `<div class=rel><button id=x>Buy</button><div class=fill></div></div>`, /an invisible element/],
    [
      'a transparent layer',
      `<button id=x>Buy</button><div style="position:fixed;inset:0 0 50%;opacity:0;background:#000"></div>`,
      /an invisible element/,
    ],
    [
      'a layer below the fold',
      `<p style="height:2000px">Top</p><div class=rel><a id=x href=/a>Terms</a><div class=fill></div></div>`,
      /clicks on it/,
    ],
    [
      'a fixed header over the start of the page',
      `<header style="position:fixed;inset:0 0 auto;height:60px;background:#eee">Shop</header><button id=x>Buy</button>`,
      /another element/,
    ],
    [
      'a decoration of its ancestor',
      `<style>.hero::after{content:"";position:absolute;inset:0}</style><div class="hero rel"><button id=x>Buy</button></div>`,
      /a layer of its ancestor/,
    ],
  ],
  'broken-image': [
    ['a missing file', `<p>Team</p><img id=x src=/gone.png alt=Ada width=80 height=80>`, /gone\.png did not load/],
    ['bad data', `<p>Team</p><img id=x src="data:image/png;base64,AAAA" width=80 height=80>`, /its data: URL/],
  ],
};

const SLIDES = ['One', 'Two', 'Three']
  .map((name) => `<div style="width:300px">${name}: ${WORDS} <a href=/a>Go</a></div>`)
  .join('');
const BEHIND = `<p>${WORDS}</p><button>Buy now</button> <a href=/a>Read the terms</a>`;
const SOUND = [
  [
    'floats below a line that tops a footer',
    `${BEHIND}<footer style="border-top:1px solid;padding:8px"><p style="float:left">Terms</p></footer>`,
  ],
  [
    'text cut inside a closed drawer',
    `<nav class="hide nowrap" style="position:fixed;left:-250px;width:70px">${WORDS}</nav>${BEHIND}`,
  ],
  [
    'a busy card',
    `<div class="card rel">${BEHIND}<div class=fill style="background:#fffa"><svg width=20 height=20></svg></div></div>`,
  ],
  [
    'a watermark',
    `<div class=rel><b class=abs style="font-size:90px;line-height:.5;color:#eee">SALE</b><p>${WORDS}</p></div>`,
  ],
  [
    'a fade',
    `<style>.fade::after{content:"";position:absolute;inset:0;background:linear-gradient(#fff0,#fff)}</style><div class="card hide rel fade" style="height:32px">${WORDS}</div>`,
  ],
  ['a scroller', `<div style="overflow-x:auto"><p style="width:900px">${WORDS}</p></div>`],
  ['a code block', `<pre class=card style="overflow:auto;height:30px">${WORDS}\n${WORDS}\n${WORDS}</pre>`],
  ['a carousel at rest', `<div class=hide><div class=row>${SLIDES}</div></div>`],
  [
    'a carousel that has moved',
    `<div class="card hide"><div class=row style="transform:translateX(-150px)">${SLIDES}</div></div>`,
  ],
  [
    'a stack of slides',
    `<div class=rel style="height:150px">${['One', 'Two'].map((name) => `<div class=fill style="background:#eee">${name} ${BEHIND}</div>`).join('')}</div>`,
  ],
  [
    'a marquee',
    `<style>@keyframes m{to{transform:translateX(-50%)}}</style><div class=hide><p class=nowrap style="animation:m 60s infinite">${WORDS}</p></div>`,
  ],
  [
    'an ellipsis',
    `<p class="hide nowrap" style="text-overflow:ellipsis">${WORDS}</p><p class="card hide nowrap" style="text-overflow:ellipsis"><a href=/a>${WORDS}</a></p>`,
  ],
  [
    'a line clamp',
    `<p class="card hide" style="display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2">${WORDS}</p><p>Next paragraph</p>`,
  ],
  ['a "read more" teaser', `<div class="card hide" style="height:32px">${WORDS}</div><button>Read more</button>`],
  [
    'screen-reader text',
    `<span class="abs hide nowrap" style="width:1px;height:1px;clip:rect(0,0,0,0)">${WORDS}</span><a class=abs style="left:-9999px" href=#a>Skip to content</a>${BEHIND}`,
  ],
  [
    'text replaced by a logo',
    `<h1 class="card hide" style="text-indent:-9999px">Our shop</h1><h1 class="card hide nowrap" style="text-indent:100%">Our shop</h1>`,
  ],
  [
    'closed menus',
    `${['visibility:hidden', 'opacity:0;pointer-events:none', 'max-height:0;overflow:hidden', 'transform:scale(0)'].map((style) => `<div class=abs style="${style}"><a href=/a>Account settings</a></div>`).join('')}${BEHIND}`,
  ],
  ['closed details', `<details><summary>More</summary><p style="width:900px">${WORDS}</p></details>${BEHIND}`],
  [
    'closed drawers',
    `${['left:0;transform:translateX(-100%)', 'right:0;transform:translateX(100%)', 'left:-250px'].map((style) => `<nav style="position:fixed;top:0;width:250px;${style}">${BEHIND}</nav>`).join('')}${BEHIND}`,
  ],
  [
    'a drawer under the page',
    `<nav style="position:fixed;top:0;width:250px"><a href=/a>Account settings</a></nav><main class=rel style="background:#fff;min-height:100vh">${WORDS}</main>`,
  ],
  [
    'a sidebar pulled off the screen',
    `<div class=row><nav style="width:250px;margin-left:-250px">${BEHIND}</nav><main>Content</main></div>`,
  ],
  [
    'an open menu',
    `<div class="abs card" style="background:#fff;height:120px"><a href=/a>Account settings</a></div>${BEHIND}`,
  ],
  [
    'a tooltip',
    `<div class=abs role=tooltip style="top:16px;color:#fff;background:#333">Saved a moment ago</div>${BEHIND}`,
  ],
  [
    'a badge',
    `<button class=rel style="margin:20px">Inbox<span class=abs style="top:-4px;right:-12px;background:red">99+</span></button>`,
  ],
  [
    'text over a picture',
    `<div class=rel><img src="${PICTURE}" style="width:100%"><h2 class=abs style="top:0">Summer sale</h2></div>`,
  ],
  [
    'a floating label',
    `<div class=rel><input id=a placeholder=Email style="height:40px"><label for=a class=fill>Email address</label></div>`,
  ],
  [
    'a button inside a field',
    `<div class=rel style="width:200px"><input style="width:200px;height:30px"><button class=abs style="right:0;top:4px">Clear</button></div>`,
  ],
  ['joined buttons', `<button>Left</button><button style="margin-left:-1px">Right</button>`],
  [
    'a custom checkbox',
    `<label class=rel><input type=checkbox><span class=fill style="background:#ccc"></span></label> Remember me`,
  ],
  [
    'a card that is one link',
    `<div class="card rel"><a href=/b>Author</a><a class=fill href=/a aria-label=Open></a></div>`,
  ],
  [
    'a modal dialog',
    `${BEHIND}<dialog id=d style="margin-top:0">Are you sure about this? <button>Yes</button></dialog><script>d.showModal()</script>`,
  ],
  [
    'a modal without roles',
    `${BEHIND}<div style="position:fixed;inset:0;background:#0008"></div><div class=card style="position:fixed;top:0;background:#fff">Are you sure? <button>Yes</button></div>`,
  ],
  [
    'a cookie bar',
    `<p style="height:790px">Top</p><button>Buy</button><div style="position:fixed;inset:auto 0 0;height:90px;background:#eee">Cookies <button>Accept</button></div>`,
  ],
  [
    'a decoration that bleeds off the page',
    `<div class="rel hide"><img class=abs style="left:200px" src="${PICTURE}">${BEHIND}</div>`,
  ],
  [
    'a grid row with negative gutters',
    `<div class=card style="padding:0 12px"><div style="margin:0 -12px"><p style="padding:0 12px">${WORDS}</p></div></div>`,
  ],
  [
    'an avatar pulled over the edge of its card',
    `<div class=card style="margin:40px"><img src="${PICTURE}" style="width:60px;height:60px;margin-left:-30px"></div>`,
  ],
  ['tight headings', `<h1 style="line-height:.9;margin:0">Big</h1><h1 style="line-height:.9;margin:0">Bold type</h1>`],
  ['a hidden broken image, and one with no source', `<p>Team</p><img src=/gone.png hidden><img alt="">`],
  ['an image that the guard blocked', `<p>Team</p><img src="https://images.invalid/a.png" width=80 height=80>`],
  [
    'a visible child of a hidden parent',
    `<div style="visibility:hidden">No <p style="visibility:visible">Yes</p></div>`,
  ],
  ['a visible child of a hidden body', `<style>body{visibility:hidden}</style><p style="visibility:visible">Yes</p>`],
  [
    'an app in a closed shadow root',
    `<div id=a></div><script>a.attachShadow({mode:'closed'}).innerHTML='<p>Hi</p>'</script>`,
  ],
  ['a page that is one canvas', `<canvas></canvas>`],
  ['a page that is one spinner', `<div style="width:40px;height:40px;border:4px solid"></div>`],
];

describe.each(Object.entries(FAULTY))('%s', (kind, cases) => {
  test.each(cases)('%s', async (_, body, detail) => {
    expect(await findingsOf(body)).toMatchObject([{ kind, selector: '#x', detail: expect.stringMatching(detail) }]);
  });
});

describe('the whole page', () => {
  test.each([
    ['an empty root', '<div id=root></div>'],
    ['only a gradient', '<style>body{background:linear-gradient(#fff,#eee)}</style>'],
    ['only a backdrop inside a margin', '<div style="margin:8px;height:100vh;background:#222"></div>'],
    [
      'only content that is not visible',
      `<div style="visibility:hidden;border:1px solid">${WORDS}<button>Go</button></div>`,
    ],
    ['only hidden content', `<div style="opacity:0">${WORDS}</div>`],
  ])('is blank with %s', async (_, body) => {
    expect(await findingsOf(body)).toMatchObject([{ kind: 'blank-page', selector: 'body' }]);
  });

  test('needs a viewport meta on a phone, and not on a desktop', async () => {
    const path = harness.add(page(WORDS).replace(/<meta name="viewport".*?>/, ''));
    expect((await harness.reply(path, PHONE)).report.findings).toMatchObject([{ kind: 'missing-viewport-meta' }]);
    expect((await harness.reply(path, { ...PHONE, viewport: 'desktop' })).report.findings).toBeUndefined();
  });
});

describe('100vw', () => {
  const DESKTOP = { viewport: 'desktop' };
  const hero = (style = '') => `<style>#x{width:100vw;${style}}</style><div id=x><p style="width:100vw">Hero</p></div>`;
  const TALL = '<p style="height:3000px">Tall</p>';

  test.each([
    ['by itself', hero() + TALL],
    ['beside a sidebar', `<div id=x style="margin-left:200px;width:calc(100vw - 200px)">Main</div>${TALL}`],
  ])('overflows a desktop page that scrolls, %s', async (_, body) =>
    expect(await findingsOf(body, DESKTOP)).toMatchObject([
      {
        kind: 'viewport-overflow',
        selector: '#x',
        detail: expect.stringMatching(/scrollbars take room/),
        rule: expect.stringContaining('100vw'),
      },
    ]),
  );

  test.each([
    ['on a phone', hero() + TALL],
    ['on a page that does not scroll', hero()],
    ['where the page hides it', NO_SCROLL + hero() + TALL],
    ['where the page has no scrollbar', `<style>::-webkit-scrollbar{display:none}</style>${hero()}${TALL}`],
    ['on a fixed bar', hero('position:fixed;bottom:0') + TALL],
    ['with a maximum', `<p style="width:100vw;max-width:100%">Hero</p>${TALL}`],
    ['on an item that shrinks', `<div style="display:flex"><p style="width:100vw">Hero</p></div>${TALL}`],
    ['as a width that a script measured', `<p id=x>Chart</p>${TALL}<script>x.style.width=x.offsetWidth+'px'</script>`],
  ])('is no fault %s', async (name, body) =>
    expect(await findingsOf(body, name === 'on a phone' ? {} : DESKTOP)).toEqual([]),
  );
});

describe('silence', () => {
  test.each(['vertical-rl', 'vertical-lr'])('a page in %s', async (mode) =>
    expect(await findingsOf(`<style>html{writing-mode:${mode}}</style>${times(30, `<p>${WORDS}</p>`)}`)).toEqual([]),
  );

  test.each(SOUND)('%s', async (_, body) => {
    expect(await findingsOf(body)).toEqual([]);
  });

  test.each(['sticky', 'fixed'])('a %s header over scrolled content', async (position) => {
    const header = `<header style="position:${position};top:0;width:100%;height:200px;background:#eee">${WORDS}</header>`;
    const body = `${header}<main style="padding-top:200px">${times(30, BEHIND)}</main>`;
    expect(await findingsOf(`${body}<script>scrollTo(0, 600)</script>`)).toEqual([]);
  });
});

describe('naming', () => {
  test('three separate overflowing elements are all named, worst first', async () => {
    const body = `<main><div id=a style="width:500px">Banner</div><p><img id=b src="${PICTURE}"></p><pre id=c>${TOKEN}</pre></main>`;
    expect((await findingsOf(body)).map(({ selector }) => selector)).toEqual(['#c', '#b', '#a']);
  });

  test('a long run of look-alikes is folded', async () => {
    const findings = await findingsOf(times(50, '<p style="width:640px">Wide</p>'));
    expect(findings).toMatchObject([{ count: 50 }]);
  });

  test('blocked images leave room for a broken one of their class', async () => {
    const image = (src) => `<img class=photo src="${src}" width=80 height=80>`;
    const blocked = [1, 2, 3].map((at) => image(`https://images.invalid/${at}.png`)).join('');
    expect(await findingsOf(`<p>${blocked}${image('/gone.png')}</p>`)).toMatchObject([
      { kind: 'broken-image', detail: expect.stringMatching(/gone\.png did not load as an image$/) },
    ]);
  });

  test('an element may have two different faults', async () => {
    const findings = await findingsOf(`<p id=x class=hide style="width:500px;height:32px">${WORDS}</p>`);
    expect(findings.map(({ kind, selector }) => `${kind} ${selector}`)).toEqual([
      'viewport-overflow #x',
      'clipped-text #x',
    ]);
  });

  test('every printed selector matches that one element', async () => {
    const wide = (width, attributes = '') => `<p ${attributes} style="width:${width}px">Wide</p>`;
    const body = `${STYLE}
      <section>${wide(500)}${wide(510)}</section><section>${wide(520, 'id=twin')}${wide(530, 'id=twin')}</section>
      ${wide(540, 'class="md:w-1/2 w-[540px]" id="1:a"')}
      <x-card style="display:block"><template shadowrootmode=open>${wide(550)}<slot></slot></template>${wide(560)}</x-card>
      <div class=rel><button>Buy</button><div class=fill></div></div>`;
    const path = harness.add(page(body));
    const { findings } = (await harness.reply(path, PHONE)).report;
    const focusOn = async (selector) => (await harness.reply(path, { ...PHONE, selector })).report.focus;
    expect(findings).toHaveLength(8);
    for (const { selector, box } of findings) expect(await focusOn(selector)).toMatchObject({ matches: 1, box });
    expect(await focusOn(findings.at(-1).other)).toMatchObject({ matches: 1, selector: '.fill' });
  });
});
