import fc from 'fast-check';
import { accessibility } from '../../src/gather/accessibility/section.js';
import { network } from '../../src/gather/network/section.js';
import { toRequest } from '../../src/look/request.js';
import { maskError } from '../../src/report/draft.js';
import { writeReport } from '../../src/report/reply.js';
import { LensError } from '../../src/util/errors.js';

const COUNTS = { consoleErrors: 0, consoleWarnings: 0, uncaughtPageErrors: 0, failedRequests: 0 };
const OBSERVATION = {
  url: 'http://localhost/',
  title: 'Shop',
  status: 200,
  settled: true,
  waitedMs: 1.2,
  diagnostics: { counts: COUNTS },
};
const NOTHING = {
  steps: [],
  consoleLogs: [],
  uncaughtPageErrors: [],
  failedRequests: [],
  findings: [],
  sections: [],
  pictures: [],
  secrets: [],
};

const reply = ({ dom, ...look } = {}, args = {}, notices = []) =>
  writeReport(
    toRequest({ url: '', ...args }),
    { ...NOTHING, ...look, observation: { ...OBSERVATION, dom } },
    notices,
    9.9,
  );
const part = (section, data) => ({ key: section.name, draft: (cuts) => section.toReply(data, cuts) });
const rule = (value) => ({ selector: value, declarations: [{ name: 'content', value }] });
const finding = (selector, likeness = selector) => ({
  kind: 'overlap',
  selector,
  detail: 'wide',
  box: [0, 0, 1, 1],
  likeness,
  ref: 1,
});
const many = (count, item) => Array.from({ length: count }, (_, at) => item(at));

test('a healthy page gives the base keys alone', () =>
  expect(reply()).toEqual({
    summary: {
      ...{
        url: 'http://localhost/',
        pageTitle: 'Shop',
        viewport: 'desktop (1920x1080)',
        fullPage: false,
        waitedMs: 1,
        captureMs: 10,
      },
      ...{ ...COUNTS, domTruncated: false, status: 200, settled: true },
    },
    consoleLogs: [],
    uncaughtPageErrors: [],
    failedRequests: [],
    simplifiedDOM: '',
  }));

test('look-alikes are folded before the list is cut, and nothing private is printed', () => {
  const { findings, notices } = reply({
    findings: [...many(50, (at) => finding(`#card${at}`, 'card')), ...many(20, (at) => finding(`#a${at}`))],
  });
  expect(findings.slice(0, 2)).toEqual([
    { kind: 'overlap', selector: '#card0', detail: 'wide', box: [0, 0, 1, 1], count: 50 },
    { kind: 'overlap', selector: '#a0', detail: 'wide', box: [0, 0, 1, 1] },
  ]);
  expect([findings.length, notices]).toEqual([15, ['findings shows the worst 15 of 21.']]);
});

test('errors are kept before warnings, in the order of logging', () => {
  const { consoleLogs } = reply({
    consoleLogs: [...many(50, (at) => ({ level: 'warning', text: `w${at}` })), { level: 'error', text: 'e' }],
  });
  expect([consoleLogs.length, ...consoleLogs.slice(-2).map(({ text }) => text)]).toEqual([40, 'w38', 'e']);
});

test('a DOM over its budget ends in the closing comment', () => {
  const { simplifiedDOM, summary } = reply(
    { dom: { html: '<p>a</p>'.repeat(20), fullLength: 160 } },
    { maxDomChars: 80 },
  );
  expect(simplifiedDOM).toBe('<p>a</p><p>a<!-- VibeLens: DOM truncated at 80 characters (original 160). -->');
  expect(summary.domTruncated).toBe(true);
});

test('a secret is masked under every key, before a cut can hide its end', () => {
  const secret = 'hunter 2&2';
  const report = reply(
    {
      secrets: [secret],
      steps: [{ action: 'click', target: `text=${secret}`, ok: false, error: 'to /in?p=hunter+2%262' }],
      findings: [{ ...finding(`[title="${secret}"]`), source: { path: secret }, other: secret, rule: rule(secret) }],
      failedRequests: [
        { url: `/${'a'.repeat(281)}/hunter%202%262/b/c/d/e/f/g/h/i`, method: secret, failure: 'HTTP 500' },
      ],
      dom: { html: '<p id="hunter 2&amp;2">hunter 2&amp;2</p>', fullLength: 0 },
    },
    {},
    [`waitFor "text=${secret}" was not visible`],
  );
  expect(JSON.stringify(report)).not.toContain('hunt');
  expect(report.steps[0].error).toBe('to /in?p=[masked]');
});

test('a password that is a plain word leaves selectors, paths and our own words whole', () => {
  const report = reply({
    secrets: ['admin', 'error'],
    consoleLogs: [{ level: 'error', text: 'no admin' }],
    steps: [{ action: 'click', target: '#admin', ok: false, error: 'It is covered by .admin.' }],
    findings: [{ ...finding('.admin'), source: { path: 'src/admin/Page.tsx', line: 1, column: 1 } }],
  });
  expect(report).toMatchObject({
    consoleLogs: [{ level: 'error', text: 'no [masked]' }],
    steps: [{ target: '#admin', error: 'It is covered by .admin.' }],
    findings: [{ selector: '.admin', source: 'src/admin/Page.tsx:1:1' }],
  });
});

test('an error is masked too', () =>
  expect(
    maskError(new LensError('UNKNOWN', 'at /?token=abc', 'Again', { to: '/p%40ssword' }), ['p@ssword']),
  ).toMatchObject({
    message: 'at /?token=[masked]',
    data: { to: '/[masked]' },
  }));

describe('a noisy page', () => {
  const long = (word, at) => `${word} ${at} ${'"x" '.repeat(400)}`;
  const NOISY = {
    findings: many(30, (at) => ({
      ...finding(`#${'s'.repeat(200)}${at}`),
      detail: long('detail', at),
      rule: rule(long('rule', at)),
    })),
    consoleLogs: many(100, (at) => ({
      level: at < 50 ? 'warning' : 'error',
      text: long('logged', at),
      place: { path: 'src/a.js', line: 1, column: 1 },
    })),
    uncaughtPageErrors: many(30, (at) => ({ text: long('thrown', at) })),
    failedRequests: many(30, (at) => ({
      url: long('url', at),
      method: 'GET',
      failure: 'HTTP 500',
      body: long('body', at),
    })),
    steps: many(30, (at) => ({ action: 'click', target: long('target', at), ok: true })),
    overlay: { tool: 'vite', message: long('overlay', 0) },
    sections: [
      part(accessibility, { tree: long('tree', 0).repeat(9), broken: [] }),
      part(network, {
        readAt: 0,
        exchanges: many(90, (at) => ({
          url: long('url', at),
          method: 'GET',
          type: 'Fetch',
          status: 200,
          start: 0,
          bytes: 1,
        })),
      }),
    ],
    dom: { html: '<a b="">'.repeat(2500), fullLength: 20_000 },
  };

  test("keeps the contract's order", () =>
    expect(Object.keys(reply(NOISY)).join(' ')).toBe(
      'summary notices steps overlay findings consoleLogs uncaughtPageErrors failedRequests accessibility network simplifiedDOM',
    ));

  test('stays under 40,000 characters, with the worst finding and the first errors in the first 8,000', () =>
    fc.assert(
      fc.property(fc.subarray(Object.keys(NOISY)), fc.nat(30), (keys, noticeCount) => {
        const look = Object.fromEntries(keys.map((key) => [key, NOISY[key]]));
        const text = JSON.stringify(
          reply(
            look,
            {},
            many(noticeCount, (at) => `Notice ${at} ${'n'.repeat(300)}`),
          ),
        );
        expect(text.length).toBeLessThan(40_000);
        const firsts = { findings: 'rule 0 ', consoleLogs: 'logged 50 ', uncaughtPageErrors: 'thrown 0 ' };
        for (const key of keys) expect(text.slice(0, 8000)).toContain(firsts[key] ?? 'summary');
      }),
      { seed: 1, numRuns: 25, examples: [[Object.keys(NOISY), 30]] },
    ));

  test('says what it cut', () =>
    expect(reply(NOISY).notices.join()).toMatch(/findings shows the worst \d+ of 30.*consoleLogs is cut to/));

  test('a DOM of quotation marks is cut rather than let the text grow', () => {
    const report = reply({ dom: { html: '"'.repeat(20_000), fullLength: 20_000 } });
    expect([JSON.stringify(report).length < 40_000, report.summary.domTruncated]).toEqual([true, true]);
  });
});
