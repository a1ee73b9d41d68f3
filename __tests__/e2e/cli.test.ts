import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { BUILT_SERVER, REPOSITORY } from '../../scripts/lib/client.js';
import { serve } from '../../scripts/lib/serve.js';
import { page, withInspector } from '../support/harness.js';

const SHOP = join(REPOSITORY, 'fixtures/broken-shop');
const HOSTILE = '</li><img src=x onerror="document.title=1"><script>alert(1)</script>]]>&\n::error::forged\u001b[31m';
const out = mkdtempSync(join(tmpdir(), 'cli-'));
let site;
beforeAll(async () => {
  const routes = {
    '/clean': page('<main><h1>Fine</h1></main>'),
    '/blocked': page('<main><h1>Fine</h1></main><script src="https://off-list.invalid/a.js"></script>'),
    '/warning': page(`<h1>Fine</h1><script>console.warn('careful')</script>`),
    '/unlabelled': page('<main><h1>Fine</h1><input></main>'),
    '/crowded': page(
      `<main><h1>Fine</h1>${Array.from({ length: 20 }, (_, at) => `<p class="known${at}" style="width:3000px">Wide</p>`).join('')}<p class="last" style="width:2000px">Wide</p></main>`,
    ),
    '/misspelt': page('<style>*{--tw-shadow:0 0 #0000}</style><h1 class="text-2xs">Fine</h1>'),
    '/noisy': page(`<h1>Fine</h1><script>for(let i=0;i<50;i++)console.error('known',i);console.error('last')</script>`),
    '/unlabelled-last': page(
      `<main><h1>Fine</h1>${[1, 2, 3, 4, 5].map((at) => `<input id="known${at}">`).join('')}<input id="last"></main>`,
    ),
    '/failing': page(
      `<h1>Fine</h1><script>for(let i=0;i<25;i++)fetch('/gone'+i);fetch('https://off-list.invalid/').catch(()=>{})</script>`,
    ),
    '/legacy': page(
      Array.from({ length: 120 }, (_, at) => `<p id="legacy-${at}" style="width:3000px">Wide</p>`).join(''),
    ),
    '/echo': page(
      `<h1>Fine</h1><script>console.error('refused', new URL(location).searchParams.get('token'))</script>`,
    ),
    '/hostile': page(`<p>Text</p><script>console.error(${JSON.stringify(HOSTILE).replaceAll('<', '\\x3c')})</script>`),
  };
  site = await serve(routes, { folder: SHOP });
});
afterAll(() => site.close().then(() => rmSync(out, { recursive: true })));

/** `@` stands for the site. */
const run = (line, onStderr?) =>
  new Promise((resolve) => {
    const args = line.replaceAll('@', site.url).split(' ');
    const child = execFile(
      process.execPath,
      [BUILT_SERVER, ...args],
      { cwd: SHOP, env: { ...process.env, GITHUB_ACTIONS: '', GITHUB_WORKSPACE: '', GITHUB_STEP_SUMMARY: '' } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    if (onStderr) child.stderr.on('data', onStderr);
  });

test.each([
  ['--help', 0, 'vibelens check URL'],
  ['--version', 0, /^\d+\.\d+\.\d+\n$/],
  ['doctor', 0, /Capture +ok.*mcpServers/s],
  ['doctor --browser /none', 1, '[BROWSER_NOT_INSTALLED]'],
  ['inspect @ --viewport mobile', 0, /viewport-overflow \.banner.*shop\.css:7/s],
  ['inspect example.com', 2, '[INVALID_URL]'],
  ['inspect @ --nope', 2, "Unknown option '--nope'"],
  ['nope', 2, 'no command "nope"'],
  ['check', 2, 'needs URLs'],
  ['check @ --shard 3/2', 2, '--shard'],
  ['check @ --fail-on typos', 2, '--fail-on'],
  ['check @/clean --viewport mobile,1280x720', 0, '2 passed, 0 failed'],
  ['check clean --base-url @ --color-scheme light,dark', 0, /clean \(desktop, dark, [^]*2 passed/],
  ['check @/clean --color-scheme sepia', 2, 'colorScheme'],
  ['check /clean --base-url example.com', 2, '--base-url'],
  ['check @ --crawl 0', 2, '--crawl takes'],
  ['check @ --update', 2, '--update needs --baseline'],
  ['check @ --baseline nowhere', 2, 'there is no such folder'],
  ['check @ --baseline .', 2, 'it holds no stored page'],
  ['check @ --clock noon', 2, '--clock takes'],
  ['check @/warning', 0, /PASS.*\n\nChecked/],
  ['check @/warning --fail-on warnings', 1, 'warnings: console.warn: careful'],
  ['check @/blocked', 0, 'blocked: GET'],
  ['check @/blocked --fail-on blocked', 1, 'FAIL'],
  ['check @/failing --fail-on blocked', 1, /Failing: 1 cause\n +blocked: GET[^]*Not failing[^]*gone24/],
  ['check @/legacy --ignore #legacy', 0, 'PASS'],
  ['check @/misspelt', 0, 'unknown-class: unknown-class h1'],
  ['check @/misspelt --fail-on unknown-class', 1, 'FAIL'],
  ['check @/unlabelled --fail-on accessibility', 1, 'accessibility: label input'],
  ['check @ --fail-on layout --ignore clipped-*.blurb --ignore MONSTERA', 0, 'PASS'],
  ['check @/clean example.com @', 2, '1 passed, 1 failed, 1 not inspected'],
  ['check @ @/clean --shard 2/2', 0, 'Checked 1:'],
  ['check @/clean --wait-for #missing --timeout 1500', 2, 'was not visible'],
  ['check @ --viewport mobile --annotations', 1, /^::error file=shop.css,line=7,title=http%3A.*::viewport-overflow/m],
])('vibelens %s', async (line, code, output) => {
  const result = await run(line);
  expect(result.stdout + result.stderr).toMatch(output);
  expect(result.code).toBe(code);
});

test('inspect --json prints the reply, and --out saves the picture', async () => {
  const { stdout } = await run(`inspect @/clean --json --max-dom-chars 0 --out ${out}/look`);
  expect(JSON.parse(stdout)).toMatchObject({ summary: { status: 200 }, simplifiedDOM: '' });
  expect(readdirSync(`${out}/look`)).toEqual(['screenshot.jpg']);
});

test('check waits for a server that is still starting', async () => {
  const { port, close } = await serve({});
  await close();
  let late;
  const startWhenRefused = (text) =>
    /Nothing is listening/.test(text) && (late ??= serve({ '/': page('<p>Up</p>') }, { port }));
  const { code } = await run(`check ${port} --wait-for-server 30 --debug`, startWhenRefused);
  await (await late).close();
  expect(code).toBe(0);
});

test('--ignore sees the problems that a reply has no room for', async () => {
  const line = 'check @/crowded @/noisy @/unlabelled-last --ignore known --fail-on errors,layout,accessibility --json';
  const { results } = JSON.parse((await run(line)).stdout);
  const named = ({ problems }) => problems.map(({ message }) => message).filter((message) => message.includes('last'));
  expect(results.map(({ outcome, ignored }) => [outcome, ignored])).toEqual([
    ['failed', 20],
    ['failed', 50],
    ['failed', 5],
  ]);
  expect(results.map(named)).toEqual([
    ['viewport-overflow .last: 2000 px wide, 88 px past the viewport'],
    ['console.error: last'],
    ['label #last: Form elements must have labels'],
  ]);
});

test("a URL's token is in no output, and --debug logs each phase", async () => {
  const urls = '@/echo?token=abc123def456 example.com/?token=abc123def456';
  const { stdout, stderr } = await run(`check ${urls} --annotations --debug --out ${out}/secret`);
  const files = readdirSync(`${out}/secret`).map((name) => readFileSync(`${out}/secret/${name}`, 'utf8'));
  for (const text of [stdout, ...files]) expect(text).toMatch(/token=\[masked\][^]*refused \[masked\]/);
  expect([stdout, stderr, ...files].join()).not.toContain('abc123def456');
  const phases = [...stderr.matchAll(/^vibelens: call 1: (\w+) \d+ ms$/gm)].map(([, phase]) => phase);
  expect(phases).toEqual(['gate', 'open', 'load', 'act', 'read', 'findings', 'judge', 'report', 'close']);
});

test('the reports keep hostile page text as text, and the HTML one passes our own check', async () => {
  writeFileSync(
    `${out}/urls.txt`,
    `\ufeff${site.url}/\r\n${site.url}/hostile\r\n${site.url}/clean\r\nexample.com\r\n`,
    'utf16le',
  );
  const { stdout } = await run(`check --urls ${out}/urls.txt --viewport mobile --out ${out}/report`);
  expect(stdout).not.toMatch(/^\s*::error/m);
  expect(stdout).not.toContain('\u001b');
  expect(readdirSync(`${out}/report`).sort()).toEqual(['junit.xml', 'report.html', 'report.json']);
  expect(JSON.parse(readFileSync(`${out}/report/report.json`, 'utf8'))).toMatchObject({
    version: 1,
    summary: { passed: 1, failed: 2, error: 1 },
  });

  const xml = readFileSync(`${out}/report/junit.xml`, 'utf8');
  expect(XMLValidator.validate(xml)).toBe(true);
  expect(new XMLParser().parse(xml).testsuites.testsuite.testcase[1].failure).toContain(HOSTILE.slice(0, -5));

  const reports = await serve({}, { folder: `${out}/report` });
  const { summary, simplifiedDOM } = await withInspector({}, (look) => look({ url: `${reports.url}/report.html` }));
  const verdict = await run(
    `check ${reports.url}/report.html --viewport mobile,desktop --color-scheme both --fail-on errors,requests,layout,accessibility,blocked`,
  );
  await reports.close();
  expect(summary.pageTitle).toBe('VibeLens check');
  expect(simplifiedDOM).toContain('&lt;script&gt;alert(1)');
  expect(simplifiedDOM.match(/class="box"/g)).toHaveLength(3);
  expect(verdict.stdout).toContain('4 passed');
});
