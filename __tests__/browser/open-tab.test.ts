import { Tabs } from '../../src/browser/tab/tabs.js';
import { Guard } from '../../src/guard/guard.js';
import { OpenTab } from '../../src/look/open-tab.js';
import { toRequest } from '../../src/look/request.js';
import { StandIns } from '../../src/offline/stand-ins.js';
import { readSettings } from '../../src/project/settings.js';
import { Call } from '../../src/util/call.js';
import { page, status, useHarness } from '../support/harness.js';

const h = useHarness();

test('a tab serves one call after another, and what it read earlier stays as it was', async () => {
  const url = h.site.url + h.add(page(`<button onclick="console.error('clicked');this.append('!')">Go</button>`));
  const request = toRequest({ url, screenshot: false, steps: [{ action: 'click', target: 'button' }] });
  const tabs = new Tabs(readSettings({}, process.env), new Guard());
  const [first, second] = [new Call(), new Call()];
  try {
    const open = new OpenTab(await tabs.open(first, { request, standIns: new StandIns([], undefined, []) }));
    await open.goto(first, request);
    const before = await open.read({ call: first, request });
    first.end();

    await open.stay(second, request);
    await open.act({ call: second, request, roots: [] }, []);
    const after = await open.read({ call: second, request });
    await open.close();
    expect([before.dom.html, before.diagnostics.messages]).toEqual(['<body><button>Go</button></body>', []]);
    expect(after).toMatchObject({ settled: true, diagnostics: { messages: [{ text: 'clicked' }] } });
    expect(after.dom.html).toContain('>Go!<');
    expect(Object.isFrozen(before)).toBe(true);
  } finally {
    second.end();
    await tabs.close();
  }
});

test('a password in a GET form that the guard stops is in no part of the reply', async () => {
  const report = await h.look('<form action="https://off-list.invalid/in"><input name="p" type="password"></form>', {
    screenshot: false,
    steps: [
      { action: 'type', target: 'input', value: "s3cret pass!é&'" },
      { action: 'press', value: 'Enter' },
    ],
  });
  expect(report.steps[1].error).toBe(
    'It leads off the allowlist, to https://off-list.invalid/in?p=[masked], and was stopped.',
  );
  expect(JSON.stringify(report)).not.toContain('s3cret');
});

test('secrets that a page logs or is sent are masked, however they are labelled', async () => {
  h.site.routes['/xml'] = status(400, {}, '<user><password>fifth</password></user>');
  const script = `console.error('token:', 'first');console.error(new Map([['password', 'second']]));
    console.error('x-api-key: third');fetch('/xml?user[password]=fourth').then((r) => r.text())`;
  const { consoleLogs, failedRequests } = await h.look(`<p>a</p><script>${script}</script>`, { screenshot: false });
  expect(consoleLogs.map(({ text }) => text)).toEqual([
    'token: [masked]',
    "Map(1) {'password' => '[masked]'}",
    'x-api-key: [masked]',
  ]);
  expect(failedRequests).toMatchObject([
    { url: `${h.site.url}/xml?user[password]=[masked]`, body: '<user><password>[masked]</password></user>' },
  ]);
});

test('a poll that counts its rounds in its body does not keep the page unsettled', async () => {
  h.site.routes['/beat'] = 'ok';
  const script = `let n=0;setInterval(()=>fetch('/beat',{method:'POST',body:'round '+n++}),100)`;
  expect((await h.look(`<p>a</p><script>${script}</script>`, { screenshot: false })).summary.settled).toBe(true);
});
