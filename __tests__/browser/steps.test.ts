import { readFileSync } from 'node:fs';
import { page, useHarness, useTimeLimits } from '../support/harness.js';

const h = useHarness();
useTimeLimits({ target: 2000 });
const run = (body, steps, args = {}) => h.look(body, { steps, screenshot: false, ...args });
const click = (target) => ({ action: 'click', target });

test.each([
  [
    'click is a trusted event',
    '<button onclick="document.title=event.isTrusted">Save</button>',
    [click('text=Save')],
    'true',
  ],
  [
    'text= prefers a whole match on a control',
    `<p>Save it</p><button onclick="document.title='b'"><span>Save</span></button>`,
    [click('text=save')],
    'b',
  ],
  [
    'click waits for the target to be enabled',
    `<button id="b" disabled onclick="document.title='b'">a</button><script>setTimeout(()=>b.disabled=false,1500)</script>`,
    [click('#b')],
    'b',
  ],
  [
    'click scrolls from under a fixed bar',
    `<div style="position:fixed;bottom:0;width:100%;height:99px"></div><button style="margin:3000px 0" onclick="document.title='b'">a</button>`,
    [click('button')],
    'b',
  ],
  ['::-p-aria', `<button aria-label="Close" onclick="document.title='b'">x</button>`, [click('::-p-aria(Close)')], 'b'],
  [
    '>>>',
    `<div id="h"></div><script>h.attachShadow({mode:'open'}).innerHTML='<button>a</button>';h.onclick=()=>document.title='b'</script>`,
    [click('#h >>> button')],
    'b',
  ],
  [
    'a frame',
    `<iframe style="margin:200px" srcdoc="<button onclick=&quot;top.document.title='b'&quot;>Pay</button>"></iframe>`,
    [click('text=Pay')],
    'b',
  ],
  ['a confirm is accepted', '<button onclick="document.title=confirm()">a</button>', [click('button')], 'true'],
  [
    'type replaces',
    '<input value="old" oninput="document.title=value">',
    [{ action: 'type', target: 'input', value: 'né 語' }],
    'né 語',
  ],
  [
    'type clears',
    `<input value="old" oninput="document.title='['+value+']'">`,
    [{ action: 'type', target: 'input', value: '' }],
    '[]',
  ],
  [
    'type by label, into a date',
    '<label>Day<input type="date" onchange="document.title=value"></label>',
    [{ action: 'type', target: 'text=Day', value: '2030-01-31' }],
    '2030-01-31',
  ],
  [
    'select by label',
    '<select onchange="document.title=value"><option>a<option value="nl">Holland</select>',
    [{ action: 'select', target: 'select', value: 'Holland' }],
    'nl',
  ],
  [
    'select by value',
    '<select onchange="document.title=value"><option>a<option value="nl">Holland</select>',
    [{ action: 'select', target: 'select', value: 'nl' }],
    'nl',
  ],
  [
    'press',
    '<input onkeydown="document.title=event.ctrlKey+event.key">',
    [{ action: 'press', target: 'input', value: 'ctrl+enter' }],
    'trueEnter',
  ],
  ['hover', `<p onmouseover="document.title='h'">a</p>`, [{ action: 'hover', target: 'p' }], 'h'],
  [
    'scroll',
    '<div style="height:5000px"></div><script>onscroll=()=>document.title=scrollY</script>',
    [{ action: 'scroll', value: '300' }],
    '300',
  ],
  [
    'scroll to the bottom',
    '<body style="margin:0"><div style="height:5080px"></div><script>onscroll=()=>document.title=scrollY</script>',
    [{ action: 'scroll', value: 'bottom' }],
    '4000',
  ],
  ['wait for ms', `<script>setTimeout(()=>document.title='w',1300)</script>`, [{ action: 'wait', value: 1400 }], 'w'],
  [
    'wait for a target',
    `<script>setTimeout(()=>document.body.append(document.title='Late'),1300)</script>`,
    [{ action: 'wait', target: 'text=Late' }],
    'Late',
  ],
])('%s', async (_, body, steps, title) => {
  const report = await run(body, steps);
  expect(report.steps.filter(({ ok }) => !ok)).toEqual([]);
  expect(report.summary.pageTitle).toBe(title);
});

test('a click lands on a phone page with no viewport meta', async () => {
  const { report } = await h.reply(
    h.add(`<button style="margin:1500px 0 0 800px" onclick="document.title='b'">a</button>`),
    { viewport: 'mobile', steps: [click('button')] },
  );
  expect(report.summary.pageTitle).toBe('b');
});

test('a modal opens, and then names itself as the cover', async () => {
  const body = '<button id="opener" onclick="d.showModal()">Open</button><dialog id="d"><p>Sure?</p></dialog>';
  const report = await run(body, [click('#opener'), click('#opener'), click('text=Sure')]);
  expect(report.steps).toEqual([
    { ...click('#opener'), ok: true },
    { ...click('#opener'), ok: false, error: 'It is covered by #d.' },
  ]);
  expect(report.simplifiedDOM).toContain('<dialog id="d" open>');
});

test.each([
  [click('.save-btn'), 'Nearest: .save-button ("Save")'],
  [click('a'), 'off the allowlist'],
  [{ action: 'goto', value: 'https://off-list.invalid' }, 'INVALID_URL'],
  [{ action: 'select', target: 'select', value: 'z' }, 'Options: one'],
  [{ action: 'type', target: 'a', value: 'z' }, 'not a field'],
  [{ action: 'press', value: 'Nope' }, 'not a key'],
])('%j fails, and the look is of that moment', async (step, error) => {
  const report = await run(
    '<button class="save-button">Save</button><a href="https://off-list.invalid">out</a><select><option>one</select>',
    [step],
  );
  expect(report.steps).toMatchObject([{ ok: false, error: expect.stringContaining(error) }]);
  expect(report.simplifiedDOM).toContain('save-button');
});

test('diagnostics cover the whole run, and a typed password is never echoed', async () => {
  const next = h.add(page('<script>console.error("second")</script>'));
  const report = await run('<input type="password" oninput="value.length>8&&console.error(value)">', [
    { action: 'type', target: 'input', value: 'swordfish' },
    { action: 'goto', value: next },
  ]);
  expect(report.consoleLogs.map(({ text }) => text)).toEqual(['[masked]', 'second']);
  expect(report.summary.url).toBe(h.site.url + next);
  expect(JSON.stringify(report)).not.toContain('swordfish');
});

test('a confirm outside a step is dismissed', async () => {
  const report = await run('<script>setTimeout(()=>document.title=confirm(),1200)</script>', [], { delay: 1500 });
  expect(report.summary.pageTitle).toBe('false');
});

test('a failed step is reported even when selector then matches nothing', async () => {
  const report = await run('<a href="https://off-list.invalid">a</a>', [click('a')], { selector: 'dialog' });
  expect([report.steps[0].ok, report.notices.join()]).toEqual([
    false,
    expect.stringContaining('selector matched nothing'),
  ]);
});

test('a malformed selector is refused before any step runs', async () => {
  await expect(
    run(`<button onclick="fetch('/deleted')">a</button>`, [click('button')], { selector: 'p[' }),
  ).rejects.toThrow('not a valid target');
  expect(h.site.requests.map(({ url }) => url)).not.toContain('/deleted');
});

test('a password that is a common word leaves targets whole', async () => {
  const report = await run('<input id="password" type="password">', [
    { action: 'type', target: '#password', value: 'password' },
  ]);
  expect(report.steps[0].target).toBe('#password');
});

describe('targets that people write', () => {
  const row = (id) =>
    `<tr><td>Order ${id}<script>'Order 7'</script><td><button onclick="document.title=${id}">Delete</button>`;
  const orders = `<table>${[5, 6, 7].map(row).join('')}</table>`;
  const named = (attributes, inside = '×') =>
    `<button onclick="document.title='named'" ${attributes}>${inside}</button>`;
  test.each([
    ['text=Delete', orders, '5', 3],
    ['tr:has-text("Order 7") button', orders, '7'],
    ["tr:not(:has-text('order  5')) > td > button:has-text(Delete)", orders, '6', 2],
    ['tr:has(td:has-text("Order 6")) :has-text("Delete")', orders, '6'],
    [':has-text("a \\"b\\" (c)")', named('', 'a "b" (c)'), 'named'],
    ['[title=":has-text(a)"]', named('title=":has-text(a)"'), 'named'],
    [
      'p:has-text("Deep") button',
      `<div id="h"></div><script>h.attachShadow({mode:'open'}).innerHTML=\`<p>a<button>b</button><p>Deep${named('')}\`</script>`,
      'named',
    ],
    ['text=Close', `<p hidden>Close</p>${named('aria-label="Close"')}`, 'named'],
    ['text=Close', named('', '<svg width="9" height="9"><title>Close</title></svg>'), 'named'],
    ['text=Close', `<p hidden id="l">Close</p>${named('aria-labelledby="l"')}`, 'named'],
    [
      'text=Close',
      `${named('title="Close"')}<iframe srcdoc="<p onclick=top.document.title='text'>Close"></iframe>`,
      'text',
    ],
  ])('%s', async (target, body, title, matches = undefined) => {
    const report = await run(body, [click(target)]);
    expect([report.summary.pageTitle, report.steps]).toEqual([title, [{ ...click(target), ok: true, matches }]]);
  });

  test('a text that thousands of elements hold', async () => {
    const target = 'p:has-text("Order 2999"):has(b:has-text("Delete"))';
    const rows = Array.from({ length: 3000 }, (_, at) => `<p hidden id="r${at}">Order ${at} <b>Delete</b></p>`);
    expect((await run(rows.join(''), [], { selector: target })).focus).toMatchObject({
      selector: '#r2999',
      matches: 1,
    });
  });

  test('the nearest come with their text', async () => {
    await expect(
      run(`<button id="a">Save draft</button>`, [], { selector: 'button:has-text("Save drafts")' }),
    ).rejects.toMatchObject({
      data: { nearest: ['#a'], texts: ['Save draft'] },
    });
  });
});

describe('type', () => {
  const on = (script, more = '') => `<input id="q" ${more} oninput="${script}">`;
  test.each([
    ['maxlength cuts it', on('', 'maxlength=5'), 'basil!', /5 characters for the 6 typed.*maxlength is 5/],
    ['a number field refuses it', on('', 'type=number'), '1,5', /only a number/],
    ['the field is replaced', readFileSync('fixtures/faults/field-loses-focus.html', 'utf8'), 'basil', /replaced/],
    ['its decimal mark is dropped', on("value=value.replace('.','')"), '12.50', /a script/],
    ['its sign is dropped', on("value=value.replace('-','')"), '-5', /a script/],
    ['its @ is dropped', on("value=value.replace('@','')"), 'a@b.test', /a script/],
    ['each key counts twice', on('value+=event.data'), 'abc', /a script/],
    ['a number is clamped', on('value=Math.min(value,10)', 'type=number'), '25', /a script/],
    ['a script refuses it', on("value=''"), 'basil', /a script/],
    ['a script puts the old text back', on("value='old'", 'value=old'), '', /not cleared/],
    [
      'an editor cuts it',
      '<p id="q" contenteditable onbeforeinput="return textContent.length<3">a</p>',
      'basil',
      /a script/,
    ],
  ])('fails when %s', async (_, body, value, error) =>
    expect((await run(body, [{ action: 'type', target: '#q', value }])).steps).toMatchObject([
      { ok: false, error: expect.stringMatching(error) },
    ]),
  );

  test.each([
    ['a mask formats it', on("value=value.replace(/-/g,'').replace(/(...)(?=.)/g,'$1-')"), '5551234'],
    ['a code replaces its zero', on("value=value.replace(/^0/,'+44 ')"), '07700900123'],
    ['a script shows bullets', on("value='•'.repeat(value.length)"), '1234'],
    ['it is put in capitals', on('value=value.toUpperCase()'), 'ab-é1'],
    ['a number is written another way', on('', 'type=number'), '007.50'],
    ['it fills the boxes of a code', on('nextSibling.focus()', 'maxlength=1') + '<input maxlength=1>', '42'],
    ['it becomes a chip', `<div>${on("if(value.endsWith(',')){before(value.slice(0,-1));value=''}")}</div>`, 'red,bl'],
    ['the page moves on after it', on("value.length==2&&replaceWith('Done')"), '42'],
    [
      'the field is replaced, and keeps its focus',
      on('const n=cloneNode();replaceWith(n);n.focus();n.selectionStart=9'),
      'basil',
    ],
  ])('is sound when %s', async (_, body, value) =>
    expect((await run(body, [{ action: 'type', target: '#q', value }])).steps).toEqual([
      { action: 'type', target: '#q', ok: true },
    ]),
  );
});

describe('a box that hides its overflow', () => {
  const list = (more = '') =>
    `<div id="list" style="height:99px;overflow:hidden" ${more}><p style="height:500px">a</p><button onclick="document.title='b'">End</button></div>`;

  test.concurrent.each([
    ['click', list(), '#list'],
    ['scroll', list(), '#list'],
    ['hover', '<style>body{overflow:hidden}</style><p style="height:2000px">a</p><button>End</button>', 'html'],
  ])('is not scrolled by %s', async (action, body, box) => {
    const { steps, summary } = await run(
      `${body}<script>onscroll = list.onscroll = ({ target }) => document.title = (target.scrollTop ?? scrollY) || 'Test'</script>`,
      [{ action, target: 'button' }],
    );
    expect([steps[0].error, summary.pageTitle]).toEqual([expect.stringContaining(`cut off by ${box},`), 'Test']);
  });

  test.each([
    ['shows a scrollbar under the mouse', `<style>#list:hover{overflow:auto!important}</style>${list()}`],
    [
      'snaps to its slides',
      `<style>#row{display:flex;width:300px;overflow:auto hidden;scroll-snap-type:x mandatory;scroll-behavior:smooth}#row>*{flex:0 0 300px;scroll-snap-align:start}</style><div id="row">${'<p>a</p>'.repeat(9)}<p><button onclick="document.title='b'">End</button></p></div>`,
    ],
  ])('is no obstacle if it %s', async (_, body) =>
    expect((await run(body, [click('button')])).summary.pageTitle).toBe('b'),
  );

  test('is scrolled by the wheel, where a script sees to that', async () =>
    expect((await run(list('onwheel="scrollTop+=event.deltaY"'), [click('button')])).summary.pageTitle).toBe('b'));
});

test.each([[[{ action: 'reload' }]], [[click('a'), { action: 'back' }, { action: 'reload' }]]])(
  'a POST is not sent again by %j',
  async (steps) => {
    const done = h.add(page(`<a href="${h.add(page('Other'))}">Next</a>`));
    const report = await run(`<form method="post" action="${done}"><button>Buy</button></form>`, [
      click('button'),
      ...steps,
    ]);
    expect([report.steps.at(-1).ok, h.site.requests.filter(({ url }) => url === done).length]).toEqual([false, 1]);
  },
);

test('a click is not guessed at in a mirrored frame', async () => {
  const frame = `<iframe style="transform:scaleX(-1)" srcdoc="<button>Keep</button>"></iframe>`;
  expect((await run(frame, [click('text=Keep')])).steps[0].error).toContain('mirrored');
});

test('a wrapper with no size is waited for and clicked by what it holds', async () => {
  const html = page(
    '<div class="shape"><p style="position: absolute" onclick="document.title = \'Picked\'">Star</p></div>',
  );
  const steps = ['wait', 'click'].map((action) => ({ action, target: '.shape' }));
  const { report } = await h.reply(h.add(html), { steps, screenshot: false });
  expect([report.steps.map(({ ok }) => ok), report.summary.pageTitle]).toEqual([[true, true], 'Picked']);
});
