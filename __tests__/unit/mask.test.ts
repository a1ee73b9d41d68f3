import fc from 'fast-check';
import { createMasker, UNKNOWN_SECRETS } from '../../src/util/mask.js';
import { secretsInStorage, secretsInUrl } from '../../src/util/secret-shapes.js';
import { Secrets } from '../../src/util/secrets.js';
import { ifGone, ifMissing, ifRefused } from '../../src/util/swallow.js';
import { escapeMarkup } from '../../src/util/text.js';

test.each([
  ['Authorization: Bearer abc', 'Authorization: Bearer [masked]'],
  ['sent Bearer a1b2c3d4', 'sent Bearer [masked]'],
  ['eyJhbGciOiJIUzI1NiJ9.eyJhIjoxfQ.c2ln!', '[masked]!'],
  ['sk-proj-Abc123def456 ghp_0123456789abcdef', '[masked] [masked]'],
  ['/a?access_token=x&page=2&API_KEY=y#b', '/a?access_token=[masked]&page=2&API_KEY=[masked]#b'],
  ['{"password":"two words","a":1}', '{"password":"[masked]","a":1}'],
  ["{token: 'abc'}", "{token: '[masked]'}"],
  ['Cookie: a=1; b=2', 'Cookie: a=[masked]'],
  ['postgres://app:pw@db/x', 'postgres://app:[masked]@db/x'],
  ['tok\u200ben=abc', 'token=[masked]'],
  ['password: p4ss,w0rd;xyz, next', 'password: [masked], next'],
  ['bad token: abcdefghijklmnop', 'bad token: [masked]'],
  ['password: swordfish', 'password: [masked]'],
  ['Login failed for ann with password: swordfish', 'Login failed for ann with password: [masked]'],
  ['accept: */*\nX-Api-Key: k3y\nhost: a', 'accept: */*\nX-Api-Key: [masked]\nhost: a'],
  ['x-api-key:abc123def456', 'x-api-key:[masked]'],
  ['Using refresh token: abc123def456 now', 'Using refresh token: [masked] now'],
  ['{pin: 1, password: 123456}', '{pin: 1, password: [masked]}'],
  ["Map(2) {'user' => 'ann', 'apiKey' => 'k3y'}", "Map(2) {'user' => 'ann', 'apiKey' => '[masked]'}"],
  ['[["user","ann"],["password","pw"]]', '[["user","ann"],["password","[masked]"]]'],
  ['?user[password]=pw&user%5Btoken%5D=t&a=1', '?user[password]=[masked]&user%5Btoken%5D=[masked]&a=1'],
  ['<ws:Password type="text">a b</ws:Password>', '<ws:Password type="text">[masked]</ws:Password>'],
  ['<token><![CDATA[abc]]></token>', '<token><![CDATA[[masked]]]></token>'],
  ['&lt;password&gt;pw&lt;/password&gt;', '&lt;password&gt;[masked]&lt;/password&gt;'],
])('masks %s', (text, masked) => expect(createMasker([]).text(text)).toBe(masked));

test.each([
  'sk-fading-circle',
  'task-list-item-0123456789abcdefgh',
  "Unexpected token '<'",
  'Unexpected token: punc',
  'the bearer of news',
  'Forgot your password?',
  'We use cookies: accept them',
  'Password: must be at least 8 characters',
  '{token: undefined, password: null}',
  'token: TypeError: Failed to fetch',
  'Could not refresh the token: Network error',
  'POST /api/token: 401',
  '.token:hover, input#password:focus',
  'Unknown element <password> in form',
])('leaves "%s" alone', (text) => expect(createMasker([]).text(text)).toBe(text));

const ENCODINGS = {
  'as it is': (text) => text,
  'a component': encodeURIComponent,
  'a URL': encodeURI,
  'a form': (text) => new URLSearchParams({ a: text }).toString().slice(2),
  'lower-case hex': (text) => encodeURIComponent(text).replace(/%../g, (code) => code.toLowerCase()),
  'a form inside a URL': (text) => encodeURIComponent(new URLSearchParams({ a: text }).toString().slice(2)),
  JSON: (text) => JSON.stringify(text).slice(1, -1),
  'JSON in JSON': (text) => JSON.stringify(JSON.stringify(text).slice(1, -1)).slice(1, -1),
  HTML: escapeMarkup,
};

test.each(Object.entries(ENCODINGS))('a known secret is masked in %s', (_, encode) =>
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...' &<>"\'\\/+%=@!é語😀aZ9'), minLength: 4, maxLength: 60, size: 'max' }),
      (rest) => {
        const secret = `Qx${rest}Qx`;
        expect(createMasker([secret]).text(`( ${encode(secret)} )`)).toBe('( [masked] )');
      },
    ),
    { seed: 1, numRuns: 100 },
  ),
);

test.each(['', 'a:', 'ann:', 'anna:'])('a known secret is masked in base64 after %j', (user) =>
  expect(createMasker(['correct horse']).text(btoa(`${user}correct horse`))).toMatch(/^\w{0,8}\[masked\]$/),
);

test('a password that is a common word does not garble markup', () =>
  expect(createMasker(['password', 'input']).dom('<input type="password" title="password">')).toBe(
    '<input type="password" title="[masked]">',
  ));

test("a URL's secret values are known, but not its words", () =>
  expect(
    secretsInUrl('http://localhost/?token=abc123def456&id=abc123def457&secret=expired#access_token=z9y8x7w6'),
  ).toEqual(['abc123def456', 'z9y8x7w6']));

test.each([
  [ifGone, new Error('Protocol error (Page.enable): Target closed'), true],
  [ifGone, new Error('Protocol error (Page.enable): Invalid parameters'), false],
  [ifRefused, new Error('Protocol error (Network.getResponseBody): No data found'), true],
  [ifRefused, new TypeError('a is undefined'), false],
  [ifMissing, Object.assign(new Error('no'), { code: 'ENOENT' }), true],
  [ifMissing, Object.assign(new Error('no'), { code: 'EMFILE' }), false],
])('only an expected error is swallowed: %#', async (handler, error, swallowed) => {
  const [{ status }] = await Promise.allSettled([Promise.reject(error).catch(handler)]);
  expect(status).toBe(swallowed ? 'fulfilled' : 'rejected');
});

test('what a page shows under a label is masked only if it looks generated', () =>
  expect(
    createMasker([]).dom('<p title="Token: USDC">Password: Minimum 8 characters</p><p>API_KEY: a1b2c3d4e5</p>'),
  ).toBe('<p title="Token: USDC">Password: Minimum 8 characters</p><p>API_KEY: [masked]</p>'));

test('the start of a secret is masked where a cut took its end', () =>
  expect(createMasker(['9f8e7d6c5b4a39281706']).text('as 9f8e7d6c5b4…[truncated], as 9f8e7d6cXX…[truncated]')).toBe(
    'as [masked]…[truncated], as 9f8e7d6cXX…[truncated]',
  ));

test("a hidden field's value that is also an id leaves selectors whole", () =>
  expect(createMasker(['product-12']).code('#product-12 > p')).toBe('#product-12 > p'));

test.each([
  ['100%ab12cd34ef', 'ab12cd34ef', '100%[masked]'],
  ['p%E4ss-w%F6rd', 'päss-wörd', '[masked]'],
  ['%26%2335486%3Bsecret-1', '語secret-1', '[masked]'],
  ['one-secret-1-secret-2.', 'secret-1-secret-2', 'one-[masked].'],
])('%s is masked for %s', (text, secret, masked) => expect(createMasker([secret]).text(text)).toBe(masked));

test('each of many secrets is masked, and what the caller gave is never forgotten', () => {
  const secrets = new Secrets();
  const tokens = Array.from({ length: 6000 }, (_, at) => `csrf-${at}-9f8e7d`);
  secrets.add(['correct horse'], 'caller');
  secrets.add(tokens, 'page');
  expect(createMasker(secrets.all).text(tokens.join())).toBe(tokens.map(() => '[masked]').join());
  secrets.forgetOldest();
  expect([secrets.all.length, secrets.all[0]]).toEqual([5001, 'correct horse']);
});

test('when the secrets are unknown, whatever could be one is masked', () =>
  expect(createMasker([UNKNOWN_SECRETS]).text('Welcome back, sid a1b2c3d4e5')).toBe('Welcome back, sid [masked]'));

test.each([
  ['token', 'opaque-value', ['opaque-value']],
  ['auth', '"Bearer a1b2c3d4"', ['a1b2c3d4']],
  ['app', 'f3a9c1d27b6e4f08', ['f3a9c1d27b6e4f08']],
  [
    'persist:root',
    JSON.stringify({ user: JSON.stringify({ email: 'ann1@app.localhost', refreshToken: 'r3fr3sh-me' }) }),
    ['r3fr3sh-me'],
  ],
  ['cart', JSON.stringify([{ id: 'f47ac10b-58cc-4372-a567-0e02b2c3d479', at: '2030-01-15T12:00:00.000Z' }]), []],
  ['theme', 'solarized-dark', []],
  ['token_expires_at', '1893456000', []],
])('in storage, %s = %s holds %j', (name, value, secrets) =>
  expect(secretsInStorage([[name, value]])).toEqual(secrets),
);
