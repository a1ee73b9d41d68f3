import fc from 'fast-check';
import ipaddr from 'ipaddr.js';
import { validateLocalUrl } from '../../src/guard/allowlist.js';
import { Guard } from '../../src/guard/guard.js';
import { bypassList, launchRules } from '../../src/guard/launch-rules.js';

const words = (text) => text.trim().split(/\s+/);
const SEEDED = { seed: 1, numRuns: 500 };

test.each([
  ['localhost:3000', 'http://localhost:3000/'],
  [':5173/a', 'http://localhost:5173/a'],
  [' 5173 ', 'http://localhost:5173/'],
  ['HTTPS://App.LocalHost/A', 'https://app.localhost/A'],
  ['0.0.0.0:80', 'http://0.0.0.0/'],
  ['http://2130706433', 'http://127.0.0.1/'],
  ['0x7f.1', 'http://127.0.0.1/'],
  ['0177.0.0.1', 'http://127.0.0.1/'],
  ['[::ffff:10.0.0.1]:1', 'http://[::ffff:a00:1]:1/'],
  ['http://localhost\\@evil.example', 'http://localhost/@evil.example'],
])('%s is %s', (input, url) => expect(validateLocalUrl(input)).toEqual({ ok: true, url }));

test.each(
  words(`127.0.0.0 127.255.255.255 10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.0 192.168.255.255 [::] [::1] [fc00::]
  [fdff:ffff:ffff:ffff:ffff:ffff:ffff:ffff] [fe80::] [febf:ffff::] [::ffff:7f00:1] [::ffff:c0a8:1] [fd00:ec2::253] [fd00:ec2::255]`),
)('allows %s', (host) => expect(validateLocalUrl(`http://${host}`).ok).toBe(true));

test.each(
  words(`126.255.255.255 128.0.0.0 9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0 0.0.0.1 169.254.0.1 100.64.0.1
  [::2] [fbff::] [fe00::] [fe7f::] [fec0::] [::ffff:808:808] [::7f00:1] [64:ff9b::7f00:1] [2002:7f00:1::] [2001::1] http://134744072 0x8.8.8.8
  localhost.evil.example evillocalhost localhost. 127.0.0.1.evil.example 10.evil.example localhost@evil.example http://evil.example#@localhost
  http://user:pw@localhost ftp://localhost ws://localhost file:///etc/hosts javascript:1 data:text/html,a about:blank view-source:http://localhost http:// 99999 /a`),
)('refuses %s', (input) => expect(validateLocalUrl(input)).toEqual({ ok: false, reason: expect.any(String) }));

test.each(
  words(
    '169.254.169.254 169.254.170.2 100.100.100.200 [fd00:ec2::254] [fd00:0ec2:0::0254] [::ffff:a9fe:a9fe] 2852039166 0xa9.254.43518',
  ),
)('refuses %s as metadata', (host) => expect(validateLocalUrl(`http://${host}/`).reason).toContain('metadata'));

test('never throws, and what it allows it allows again unchanged', () =>
  fc.assert(
    fc.property(
      fc.oneof(
        fc.anything(),
        fc.webUrl(),
        fc.string().map((tail) => `localhost${tail}`),
      ),
      (input) => {
        const verdict = validateLocalUrl(input);
        if (verdict.ok) expect(validateLocalUrl(verdict.url)).toEqual(verdict);
        else expect(verdict.reason).toBeTruthy();
      },
    ),
    SEEDED,
  ));

const byte = fc.nat(255);
const ipv4 = fc.tuple(
  fc.oneof(fc.constantFrom(0, 10, 127, 169, 172, 192), byte),
  fc.oneof(fc.constantFrom(15, 16, 31, 32, 168), byte),
  byte,
  byte,
);

test('every spelling of an IPv4 address gets the verdict of plain arithmetic', () =>
  fc.assert(
    fc.property(ipv4, ([a, b, c, d]) => {
      const expected =
        a === 10 || a === 127 || (a === 172 && b >> 4 === 1) || (a === 192 && b === 168) || a + b + c + d === 0;
      const number = ((a * 256 + b) * 256 + c) * 256 + d;
      for (const host of [`${a}.${b}.${c}.${d}`, number, `0x${number.toString(16)}`, `[::ffff:${a}.${b}.${c}.${d}]`])
        expect(validateLocalUrl(`http://${host}/`).ok).toBe(expected);
    }),
    SEEDED,
  ));

test('the launch rules pass exactly the addresses that the allowlist does', () => {
  const ranges = bypassList([])
    .filter((rule) => rule.includes('/'))
    .map((rule) => ipaddr.parseCIDR(rule));
  const nearHole = fc.integer({ min: -1, max: 127 }).map((bit) =>
    ipaddr
      .parse('fd00:ec2::254')
      .toByteArray()
      .map((value, at) => (at === bit >> 3 ? value ^ (128 >> (bit & 7)) : value)),
  );
  fc.assert(
    fc.property(fc.oneof(ipv4, nearHole), (bytes) => {
      const address = ipaddr.fromByteArray(bytes);
      const passes = ranges.some(([base, bits]) => base.kind() === address.kind() && address.match(base, bits));
      expect(passes).toBe(validateLocalUrl(bytes.length === 4 ? `${address}` : `[${address}]`).ok);
    }),
    { ...SEEDED, examples: [[ipaddr.parse('fd00:ec2::254').toByteArray()]] },
  );
});

test('--only narrows both layers', () => {
  const guard = new Guard(['localhost:3000', '[::1]']);
  const urls = words(
    'ws://localhost:3000 http://[::1]:9 data:,a http://localhost:3001 http://127.0.0.1:3000 file:///a',
  );
  expect(urls.map((url) => guard.allows(url))).toEqual([true, true, true, false, false, false]);
  expect(launchRules(guard.only)).toContain('--proxy-bypass-list=<-loopback>;localhost:3000;[::1]');
});

test.each(words('example.com 8.8.8.8:53 * *.localhost a;b.localhost .localhost localhost:0 10.0.0.0/8'))(
  '--only %s cannot widen the list',
  (entry) => expect(() => new Guard([entry])).toThrow('can only narrow'),
);
