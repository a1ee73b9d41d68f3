import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { imageDimensionsFromData } from 'image-dimensions';
import jpeg from 'jpeg-js';
import { PNG } from 'pngjs';
import { page, useHarness, withInspector } from '../support/harness.js';

const root = mkdtempSync(join(tmpdir(), 'vibelens-flows-'));
writeFileSync(join(root, 'notes.txt'), 'hello');
afterAll(() => rmSync(root, { recursive: true }));

const h = useHarness({ root, 'allow-evaluate': true });
const click = (target) => ({ action: 'click', target });
const run = (body, steps, args = {}) => h.look(body, { steps, screenshot: false, ...args });
const script = (code) => `<p>a</p><script>${code}</script>`;
const requested = () => h.site.requests.map(({ url }) => url);

describe('upload', () => {
  const upload = (target, value = 'notes.txt') => ({ action: 'upload', target, value });
  const read = `onchange="files[0].text().then(t=>top.document.title=files[0].name+t)"`;
  test.each([
    ['a hidden input', `<input type="file" hidden ${read}>`, 'input'],
    ['a label', `<label>Attach<input type="file" hidden ${read}></label>`, 'text=Attach'],
    ['a frame', `<iframe srcdoc='<input type="file" ${read}>'></iframe>`, 'input'],
    [
      'a chooser',
      `<template id="t"><input type="file" ${read}></template><button onclick="document.importNode(t.content.firstChild).click()">Attach</button>`,
      'button',
    ],
  ])('through %s', async (_, body, target) => {
    expect((await run(body, [upload(target)])).summary.pageTitle).toBe('notes.txthello');
  });

  test('says when no chooser opens', async () => {
    expect((await run('<p>a</p>', [upload('p')])).steps[0].error).toContain('opened no file chooser');
  });

  test('a bad path is refused before the page is asked for', async () => {
    const path = h.add(page('<input type="file">'));
    await expect(h.reply(path, { steps: [upload('input', '../notes.txt')] })).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
    });
    await expect(h.reply(path, { saveTo: '../a.png' })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    expect(requested()).not.toContain(path);
  });
});

describe('drag', () => {
  const drag = { action: 'drag', target: '#card', value: '#bin' };
  const html5 = (gap) => `<p id="card" draggable="true" ondragstart="event.dataTransfer.setData('text','card')">Card</p>
    <p id="bin" style="margin-top:${gap}px" ondragover="return false" ondrop="document.title=event.dataTransfer.getData('text');return false">Bin</p>`;
  const pointer = `<p id="card">Card</p><p id="bin" style="margin-top:200px">Bin</p><script>let held;
    card.onpointerdown=()=>{const timer=setTimeout(()=>held='card',200);onpointermove=()=>clearTimeout(timer)};
    bin.onpointerup=()=>document.title=held</script>`;
  test.each([
    ['HTML5', html5(200)],
    ['HTML5, to a place off screen', html5(3000)],
    ['a pointer that must be held first', pointer],
  ])('%s', async (_, body) => {
    expect((await run(body, [drag])).summary.pageTitle).toBe('card');
  });
});

describe('reload and back', () => {
  test('reload loads the page again', async () => {
    const report = await run(script('document.title=sessionStorage.n=+(sessionStorage.n??0)+1'), [
      { action: 'reload' },
    ]);
    expect(report.summary.pageTitle).toBe('2');
  });

  test('back goes through documents and routes, and no further than the first page', async () => {
    const next = h.add(page(`<button onclick="history.pushState(0,'','#b')">b</button>`));
    const back = { action: 'back' };
    const report = await run(`<a href="${next}">First</a>`, [click('a'), click('button'), back, back, back], {
      session: 'back',
    });
    expect(report.steps.map(({ error }) => error)).toEqual([...Array(4), expect.stringContaining('no earlier page')]);
    expect(report.simplifiedDOM).toContain('First');
  });
});

describe('evaluate', () => {
  const evaluate = (value) => ({ action: 'evaluate', value });

  test('gives values, masked and capped', async () => {
    const cases = [
      ['answer + 1', 42],
      ['null', null],
      ['undefined', undefined],
      ['false', false],
      ['NaN', 'NaN'],
      ['"a\\u202e\\u0007b"', 'ab'],
      ['{a: [1, new Set([2])], b: document.querySelector("p")}', { a: [1, [2]], b: '<p>' }],
      ['Promise.resolve(7)', 7],
      ['const n = await Promise.resolve(3); n * 2', 6],
      ['({user: "ann", token: "abc"})', { user: 'ann', token: '[masked]' }],
      ['document.cookie = "id=a1b2c3d4e5"; document.cookie', 'id=[masked]'],
      ['const loop = {n: 1}; loop.self = loop; loop', '{n: 1, self: {…}}'],
      ['"x ".repeat(1e6)', expect.stringMatching(/^[x ]{1900,2000}…\[truncated\]$/)],
    ];
    const { steps } = await run(
      script('answer = 41'),
      cases.map(([value]) => evaluate(value)),
    );
    expect(steps.map(({ result, error }) => error ?? result)).toEqual(cases.map(([, result]) => result));
  });

  test('an error, an endless loop and an endless wait fail the step and leave the page alive', async () => {
    const reports = await Promise.all(
      ['nope()', 'for(;;);', 'new Promise(()=>{})'].map((value) => run('<p>alive</p>', [evaluate(value)])),
    );
    expect(reports.map(({ steps }) => steps[0].error)).toEqual([
      'It threw ReferenceError: nope is not defined',
      ...Array(2).fill('It did not finish within 3 s.'),
    ]);
    for (const { simplifiedDOM, notices } of reports)
      expect([simplifiedDOM, notices.length]).toEqual([expect.stringContaining('alive'), 1]);
  });

  test('needs its flag', () =>
    withInspector({}, (look) =>
      expect(look({ url: h.site.url, steps: [evaluate('1')] })).rejects.toMatchObject({
        code: 'INVALID_ARGUMENT',
        nextStep: expect.stringContaining('--allow-evaluate'),
      }),
    ));
});

describe('announcements', () => {
  test('toasts that have gone, each once, and nothing that stayed hidden', async () => {
    const body = `<ol aria-live="polite" id="list"></ol><p role="alert" hidden>Never</p><p role="status"></p>
      <button onclick="const li=list.appendChild(document.createElement('li'));li.innerHTML='<b>'+texts.shift()+'</b>!';setTimeout(()=>li.remove(),300)">Save</button>
      <script>texts=['Saved','Not saved']</script>`;
    const report = await run(body, [click('button'), click('button')]);
    expect(report.announcements).toEqual(['Saved!', 'Not saved!']);
    expect(report.simplifiedDOM).not.toContain('Saved');
  });

  test('with no steps: in a shadow root, in a frame, and before a redirect', async () => {
    const next = h.add(
      page(
        `<iframe srcdoc="<p role=status>Framed</p>"></iframe><div id="h"></div><script>h.attachShadow({mode:'open'}).innerHTML='<p role=alert>Deep</p>'</script>`,
      ),
    );
    const report = await run(`<p role="alert">Signed out</p><script>onload=()=>location='${next}'</script>`, []);
    expect(report.announcements.toSorted()).toEqual(['Deep', 'Framed', 'Signed out']);
  });

  test("dialogs, the page's and the browser's", async () => {
    const body = `<button onclick="d.showModal()">Delete</button><dialog id="d"><h2>Sure?</h2><button onclick="d.close();alert('Gone')">Yes</button></dialog>`;
    expect((await run(body, [click('text=Delete'), click('text=Yes')])).announcements).toEqual(['Sure? Yes', 'Gone']);
  });

  const form = (more, button = '<button>Send</button>') =>
    `<form ${more} onsubmit="return false"><input id="email" required>${button}</form>`;
  test.each([
    ['a click', form(''), click('button'), true],
    ['Enter', form('', ''), { action: 'press', target: 'input', value: 'Enter' }, true],
    [
      'requestSubmit',
      form('', '<button type="button" onclick="form.requestSubmit()">Send</button>'),
      click('button'),
      true,
    ],
    [
      'checkValidity',
      form('', '<button type="button" onclick="form.checkValidity()">Send</button>'),
      click('button'),
      false,
    ],
    ['novalidate', form('novalidate'), click('button'), false],
  ])('validation after %s', async (_, body, step, stops) => {
    const { announcements, notices = [] } = await run(body, [step]);
    expect(announcements).toEqual(stops ? ['#email: Please fill out this field.'] : undefined);
    expect(notices.join().includes('validation stopped')).toBe(stops);
  });
});

describe('mocks', () => {
  test('by method, also behind a preflight', async () => {
    const url = 'https://api.invalid/orders';
    const code = `Promise.all(['GET','PUT'].map(method=>fetch('${url}',{method}).then(r=>r.text()))).then(all=>document.title=all)`;
    const mocks = [
      { url, method: 'put', body: 'put' },
      { url, method: 'GET', body: 'got' },
    ];
    expect((await run(script(code), [], { mocks })).summary.pageTitle).toBe('got,put');
  });

  const loading = script(
    `document.title='Loading';fetch('/orders').then(r=>r.text()).then(t=>document.body.append(document.title=t))`,
  );
  test.each([
    ['a short delay is waited for', loading, 300, {}, 'Done'],
    ['a long one holds the loading state', loading, 60_000, {}, 'Loading'],
    ['waitFor outlasts it', loading, 1200, { waitFor: 'text=Done' }, 'Done'],
    [
      'a held image does not keep the look waiting for load',
      '<p>a</p><img src="/orders" width="9" height="9">',
      60_000,
      { screenshot: true },
      'Test',
    ],
  ])('%s', async (_, body, delay, args, title) => {
    const report = await run(body, [], { mocks: [{ url: '/orders', body: 'Done', delay }], ...args });
    expect(report.summary).toMatchObject({ pageTitle: title, settled: true, failedRequests: 0 });
    expect(report.notices.join().includes('still holds')).toBe(delay === 60_000);
    expect(report.findings).toBeUndefined();
  });
});

test.each([
  [[], 'false,false,false'],
  [['print'], 'true,false,false'],
  ['forced-colors, Reduced-Motion', 'false,true,true'],
])('emulate %j', async (emulate, title) => {
  const code = `document.title=['print','(prefers-reduced-motion)','(forced-colors)'].map(query=>matchMedia(query).matches)`;
  expect((await run(script(code), [], { emulate })).summary.pageTitle).toBe(title);
});

describe('saveTo', () => {
  const sizeOf = (name) => {
    const { width, height } = imageDimensionsFromData(new Uint8Array(readFileSync(join(root, name))));
    return [width, height];
  };
  const tall =
    '<body style="margin:0"><div style="height:3000px"></div><p style="margin:0 100px;width:100px;height:50px">a</p><div style="height:950px"></div>';
  test.each([
    ['shots/tablet.png', tall, { viewport: 'tablet' }, [1640, 2360]],
    ['page.jpg', tall, { fullPage: true, width: 400 }, [400, 4000]],
    ['part.png', tall, { selector: 'p', viewport: 'mobile' }, [296, 196]],
    [
      'pane.png',
      '<body style="margin:0"><main style="height:100vh;overflow:auto"><p style="margin:0;height:2500px">a</p></main>',
      { fullPage: true, width: 400 },
      [400, 2500],
    ],
  ])('%s', async (saveTo, body, args, size) => {
    const { notices } = await run(body, [], { saveTo, ...args });
    expect([notices, sizeOf(saveTo)]).toEqual([[`The picture was saved to "${saveTo}".`], size]);
    expect((await run(body, [], { saveTo })).notices).toEqual(notices);
    const decode = saveTo.endsWith('.png') ? PNG.sync.read : jpeg.decode;
    expect(decode(readFileSync(join(root, saveTo))).width).toBe(1920);
  });
});

describe('network', () => {
  const rowsOf = ({ network }, type) => network.filter((row) => row.type === type);

  test('both bodies, masked, also from before a navigation', async () => {
    h.site.routes['/graphql'] = '{"errors":["No such order"],"token":"abc"}';
    const next = h.add(
      page(
        script(`const data=new FormData();data.set('password','hunter2');data.set('photo',new File(['x'],'a.png'));fetch('/graphql',{method:'POST',body:data});
      fetch('/graphql',{method:'PUT',body:'long '.repeat(9000)})`),
      ),
    );
    const body = `<button onclick="fetch('/graphql',{method:'POST',body:'{&quot;id&quot;:7}'}).then(r=>r.text())">a</button>`;
    const report = await run(body, [click('button'), { action: 'goto', value: next }], { include: ['network'] });
    const answer = '{"errors":["No such order"],"token":"[masked]"}';
    expect(rowsOf(report, 'fetch').map((row) => [row.requestBody, row.body])).toEqual([
      ['{"id":7}', answer],
      ['password=[masked]&photo=(file a.png)', answer],
      [expect.stringMatching(/^long long .{200,300}\[truncated\]$/), answer],
    ]);
    expect(rowsOf(report, 'document')[0].body).toBeUndefined();
  });

  test("a socket's last frames, and no row for a dev server's", async () => {
    h.site.server.on('upgrade', ({ headers, url }, socket) => {
      const accept = createHash('sha1')
        .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
        .digest('base64');
      const protocol = headers['sec-websocket-protocol'] ? 'Sec-WebSocket-Protocol: vite-hmr\r\n' : '';
      socket
        .on('error', () => {})
        .on('end', () => socket.end())
        .resume();
      socket.write(
        `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n${protocol}Sec-WebSocket-Accept: ${accept}\r\n\r\n`,
      );
      const text = url === '/ws' ? '{"type":"hot"}' : '{"token":"abc"}';
      socket.write(Buffer.concat([Buffer.from([0x81, text.length]), Buffer.from(text)]));
    });
    const code = `const to=(path,protocol)=>new WebSocket('ws://'+location.host+path,protocol);to('/','vite-hmr');to('/ws');to('/_next/webpack-hmr');
      const chat=to('/chat');chat.onopen=()=>{for(let n=0;n<9;n++)chat.send(n)};chat.onmessage=()=>{chat.send(new Uint8Array(3));document.body.append('Heard')}`;
    const report = await run(script(code), [], { include: ['network'], waitFor: 'text=Heard' });
    expect(rowsOf(report, 'websocket').map(({ frames }) => frames)).toEqual([
      ['sent: 6', 'sent: 7', 'sent: 8', 'received: {"token":"[masked]"}', 'sent: (3 bytes of binary)'],
    ]);
  });
});
