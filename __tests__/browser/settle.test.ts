import { WebSocketServer } from 'ws';
import { PROBE_KEY } from '../../src/browser/settle/probe-names.js';
import { never, page, slow, useHarness } from '../support/harness.js';

const h = useHarness();
const run = (script, args = {}) =>
  h.look(`<p id="o">Loading</p><script>const done=()=>{o.textContent='Ready'};${script}</script>`, {
    screenshot: false,
    ...args,
  });

beforeAll(() => {
  const events = (ms) => (_, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    setTimeout(() => response.write('data: a\n\n'), ms);
  };
  Object.assign(h.site.routes, {
    '/slow': slow(1500, 'a'),
    '/medium': slow(400, 'a'),
    '/quick': 'a',
    '/never': never,
    '/events': events(300),
    '/late.js': slow(300, 'export default 1', 'text/javascript'),
    '/worker.js': 'setTimeout(()=>postMessage(1),300)',
    '/inner': page(`<script>setTimeout(()=>top.o.textContent='Ready',500)</script>`),
    '/outer': page('<iframe src="/inner"></iframe>'),
    '/font.woff2': slow(400, 'a'),
    '/ready': page('<p id="o">Ready</p>'),
  });
  new WebSocketServer({ server: h.site.server }).on(
    'connection',
    (socket, { url }) => url === '/greet' && socket.send('a'),
  );
});

// First, so that the other cases run during its ten seconds.
test.concurrent('waitFor waits past the horizon, and a miss is a notice', async () => {
  expect((await run('setTimeout(done,1600)', { waitFor: 'text=Ready' })).simplifiedDOM).toContain('Ready');
  expect((await run('', { waitFor: '#never' })).notices.join()).toContain('was not visible');
});

test.concurrent.each([
  ['a slow fetch', `fetch('/slow').then(done)`],
  ['chained fetches', `fetch('/medium?1').then(()=>fetch('/medium?2')).then(()=>fetch('/medium?3')).then(done)`],
  [
    'a fetch that is cancelled and made again',
    `const c=new AbortController();fetch('/slow',{signal:c.signal}).catch(()=>setTimeout(()=>fetch('/slow').then(done),50));setTimeout(()=>c.abort(),50)`,
  ],
  ['a timer', 'setTimeout(done,700)'],
  ['a timer, then a slow fetch', `setTimeout(()=>fetch('/slow').then(done),400)`],
  ['a chain of timers', 'let n=0;(function next(){++n>8?done():setTimeout(next,40)})()'],
  ['a short interval', 'let n=0;const id=setInterval(()=>{if(++n>8){clearInterval(id);done()}},50)'],
  ['an interval that delegates', 'let n=0;function step(){++n>8?done():o.textContent=n}setInterval(()=>step(),50)'],
  [
    'a poll that ends',
    `let n=0;async function poll(){await fetch('/quick');if(++n>3)done();else setTimeout(poll,80)}poll()`,
  ],
  ['a frame loop', 'const t=Date.now();(function f(){Date.now()-t>400?done():requestAnimationFrame(f)})()'],
  ['a finite animation', 'o.animate({opacity:[0,1]},500).finished.then(done)'],
  ['a dynamic import', `import('/late.js').then(done)`],
  ['a worker reply', `new Worker('/worker.js').onmessage=done`],
  ['a first server event', `new EventSource('/events').onmessage=done`],
  ['a first socket message', `new WebSocket('ws://'+location.host+'/greet').onmessage=done`],
  ['a font', `onload=()=>new FontFace('f','url(/font.woff2)').load().catch(done)`],
  ['IndexedDB', `indexedDB.open('a').onsuccess=done`],
  [
    'sliced rendering',
    'const c=new MessageChannel();let n=0;c.port1.onmessage=()=>{for(const t=Date.now();Date.now()-t<5;);++n>60?done():c.port2.postMessage(0)};onload=()=>c.port2.postMessage(0)',
  ],
  ['a timer of a full second', 'setTimeout(done,1000)'],
  ['a bound timer of a full second', 'setTimeout(done.bind(null),1000)'],
  ['a timer in a nested frame', `document.write('<iframe src="/outer"></iframe>')`],
  ['text typed by an interval', `let n=0;setInterval(()=>{o.textContent='Ready'.slice(0,++n)},60)`],
  ['text typed by timeouts', `let n=0;(function t(){o.textContent='Ready'.slice(0,n++);setTimeout(t,60)})()`],
  [
    'text typed by frames',
    `const s=Date.now();(function f(){o.textContent='Ready'.slice(0,(Date.now()-s)/80);requestAnimationFrame(f)})()`,
  ],
  [
    'a countdown that reads the clock',
    `const end=Date.now()+500;setInterval(()=>{o.textContent=['Ready',end-Date.now()][+(Date.now()<end)]},50)`,
  ],
  ['an interval that is silent for eight ticks', 'let n=0;setInterval(()=>++n==9&&done(),50)'],
  ['a chain of idle callbacks', 'const t=Date.now();(function f(){Date.now()-t>400?done():requestIdleCallback(f)})()'],
  [
    'a node that changes in every frame with no timer',
    `let n=0;new ResizeObserver(()=>++n>15?done():o.style.width=200+n+'px').observe(o)`,
  ],
  ['a late navigation', `setTimeout(()=>location='/ready',300)`],
])('catches %s', async (_, script) => {
  const report = await run(script);
  expect(report.simplifiedDOM).toContain('>Ready<');
  expect(report.summary.settled).toBe(true);
});

const CLOCK = 'o.title=Date.now()';

// The page asks the probe itself, and again while the answer is that it is busy rendering.
test.concurrent.each([
  ['a still page', '', ''],
  ['a slow interval', `setInterval(()=>{${CLOCK}},1000)`, ''],
  ['a slow chain of timeouts', `(function tick(){'use strict';${CLOCK};setTimeout(tick,1000)})()`, ''],
  ['a slow async loop', `(async function tick(){await 0;${CLOCK};setTimeout(tick,1000)})()`, ''],
  ['a distant timer', 'setTimeout(done,15000)', ''],
  ['a cleared interval', 'clearInterval(setInterval(done,50))', ''],
  ['a CSS spinner', `o.animate({rotate:['0deg','360deg']},{duration:500,iterations:Infinity})`, ''],
  ['a quick clock', `setInterval(()=>{${CLOCK}},200)`, 'timer'],
  ['a frame loop', '(function f(){requestAnimationFrame(f)})()', 'frame loop'],
])('what is pending on %s', async (_, script, pending) => {
  // The loop starts after our own wait, which it would otherwise outlast. A timer may fire a little before the probe has it due.
  const ask = `onload=async()=>{await new Promise(r=>setTimeout(r,300));for(const t=Date.now()+50;Date.now()<t;);{${script}};let answer;
    do answer=await window[Symbol.for('${PROBE_KEY}')].check(1000);while(answer.includes('rendering'));
    document.title='pending:'+answer;o.className='asked'}`;
  const report = await run(ask, { delay: 0, waitFor: '.asked' });
  expect(report.summary.pageTitle).toBe(`pending:${pending}`);
});

test.concurrent.each([
  ['polling', `setInterval(()=>fetch('/quick'),100)`],
  ['an open socket', `new WebSocket('ws://'+location.host+'/silent')`],
  ['a scripted spinner', `(function spin(){o.style.rotate=Date.now()%360+'deg';requestAnimationFrame(spin)})()`],
])('a page with %s settles', async (_, script) => {
  expect((await run(script)).summary.settled).toBe(true);
});

test.each([
  ["a library's idle interval is not waited for at the next load", '/node_modules/idle.js', '', false],
  ["the app's own is", '/idle.js', '', true],
  ['and so is one that changes the page', '/node_modules/clock.js', CLOCK, true],
])('%s', async (_, script, tick, isAwaited) => {
  h.site.routes[script] = `setInterval(() => { ${tick} }, 200)`;
  // The probe's answers tell what a wait stayed for, however fast the machine is.
  const spy = `const probe = window[Symbol.for('${PROBE_KEY}')], { check } = probe;
    probe.check = (...args) => check(...args).then((answer) => (answer.includes('timer') && console.warn('timer'), answer))`;
  const path = h.add(page(`<p id="o">Text</p><script src="${script}"></script><script>${spy}</script>`));
  const stays = async () => (await h.reply(path, { screenshot: false })).report.consoleLogs.length > 0;
  expect([await stays(), await stays()]).toEqual([true, isAwaited]);
});

test('says what was pending when it gives up', async () => {
  const report = await run(`fetch('/never')`);
  expect(report.summary.settled).toBe(false);
  expect(report.notices.join()).toContain('1 fetch request');
});

test('a given delay is waited in full', async () => {
  const report = await run('setTimeout(done,1300)', { delay: 1600 });
  expect([report.simplifiedDOM.includes('Ready'), report.summary.waitedMs]).toEqual([true, 1600]);
});

test('watching does not change how the page behaves', async () => {
  const report =
    await run(`const seen=[setTimeout.name,setTimeout.length,/native code/.test(setTimeout),Object.keys(window).some(k=>/vibe|bundle/.test(k))];
    clearTimeout(setTimeout(()=>seen.push('cancelled')));setTimeout(function(a){seen.push(a,this===window,new Error().stack.split('\\n').length);document.title=seen},0,'arg');
    class W extends Worker{};seen.push(new W('/worker.js') instanceof W);createImageBitmap(new Blob())`);
  expect(report.summary.pageTitle).toBe('setTimeout,1,true,false,true,arg,true,2');
  expect(report.uncaughtPageErrors).toHaveLength(1);
});
