import { usualPlaces } from '../../src/browser/process/locate.js';
import { explainNetworkError } from '../../src/browser/tab/navigate.js';
import { parseCommandLine, toolArguments } from '../../src/cli/command-line.js';
import { INTERACT_ARGUMENTS, LOOK_ARGUMENTS, readArguments } from '../../src/look/request.js';
import { readSettings } from '../../src/project/settings.js';

const read = (given) => readArguments(INTERACT_ARGUMENTS, { url: 'a', ...given });

test.each([
  [
    { fullPage: 'true', screenshot: 'False' },
    { fullPage: true, screenshot: false },
  ],
  [
    { delay: '500', viewport: ' Mobile', url: 5173 },
    { delay: 500, viewport: 'mobile', url: '5173' },
  ],
  [{ include: '["Logs"]' }, { include: ['logs'] }],
  [{ include: 'logs, network' }, { include: ['logs', 'network'] }],
  [{ selector: '', delay: null, include: '', width: '' }, {}],
  [{ steps: '[{"action":"Type","target":"a","value":""}]' }, { steps: [{ action: 'type', target: 'a', value: '' }] }],
  [{ mocks: [{ url: '/a', status: '404', body: { a: 1 } }] }, { mocks: [{ url: '/a', status: 404, body: '{"a":1}' }] }],
])('reads %j', (given, meant) => expect(read(given)).toEqual({ options: { url: 'a', ...meant }, notices: [] }));

test.each([
  [{ url: undefined }, 'url: required'],
  [{ width: 199 }, 'width'],
  [{ delay: 1.5 }, 'delay'],
  [{ fullPage: 'maybe' }, 'fullPage'],
  [{ viewport: 'watch' }, '"mobile"'],
  [{ steps: [{ action: 'click' }] }, 'steps[0]: click needs a target'],
  [{ steps: [{ action: 'back', value: 'dismiss' }] }, 'back takes no value'],
  [{ steps: [{ action: 'back', value: '2' }] }, 'back takes no value'],
  [{ steps: [{ action: 'reload', target: 'iframe' }] }, 'reload takes no target'],
  [{ steps: [{ action: 'wait', target: 'a', value: 20_000 }] }, 'not both'],
  [{ steps: Array(31).fill({ action: 'scroll' }) }, '30'],
])('rejects %j', (given, problem) => expect(() => read(given)).toThrow(problem));

test('names unknown arguments', () => {
  expect(read({ full_page: true, steps: [{ action: 'scroll', by: 1 }] }).notices).toEqual([
    'Ignored unknown arguments: "full_page", "steps[].by".',
  ]);
  expect(readArguments(LOOK_ARGUMENTS, { url: 'a', steps: [] }).notices[0]).toContain('interact_localhost_ui');
});

test('a flag wins over its variable', () => {
  const env = {
    VIBELENS_TIMEOUT: '1',
    VIBELENS_NO_SANDBOX: '1',
    VIBELENS_ONLY: 'a,b',
    VIBELENS_HEADER: 'A: 1\nB: 2',
    PUPPETEER_EXECUTABLE_PATH: '/c',
  };
  expect(readSettings({ timeout: '9' }, env)).toMatchObject({
    timeoutMs: 9,
    sandbox: false,
    only: ['a', 'b'],
    headers: [{ name: 'A' }, { value: '2' }],
    browser: '/c',
    idleMs: 120_000,
    stateIdleMs: 1_800_000,
  });
});

test.each([{ timeout: 'soon' }, { timezone: 'Mars/Base' }, { locale: '!' }, { header: ['no colon'] }, { only: [''] }])(
  'rejects the setting %j',
  (flags) => expect(() => readSettings(flags, {})).toThrow(`--${Object.keys(flags)[0]}`),
);

test('reads tool arguments as flags', () => {
  const { command, flags, positionals } = parseCommandLine(
    '--timeout 5 inspect :3000 --full-page --screenshot false --wait-for #a --include logs,network'.split(' '),
  );
  expect([command, positionals, toolArguments(flags)]).toEqual([
    'inspect',
    [':3000'],
    { also: [], vary: [], emulate: [], fullPage: true, screenshot: false, waitFor: '#a', include: ['logs', 'network'] },
  ]);
});

test.each([
  ['linux', { PATH: '/opt/bin:.' }, '/opt/bin/chromium'],
  ['darwin', {}, '/Users/a/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
  ['win32', { 'PROGRAMFILES(X86)': 'C:\\P' }, 'C:\\P\\Microsoft\\Edge\\Application\\msedge.exe'],
])('looks for a browser on %s', (platform, env, path) =>
  expect(usualPlaces(platform, env, '/Users/a')).toContain(path),
);

// Chrome answers for localhost names itself, so no real page can give this.
test('a name that does not resolve', () =>
  expect(explainNetworkError('net::ERR_NAME_NOT_RESOLVED', 'http://a.localhost').code).toBe('DNS_FAILURE'));
