import { withBase } from '../../src/check/base-url.js';
import { toAnnotations, toJson, toJUnit } from '../../src/check/formats.js';
import { htmlStart } from '../../src/check/html/document.js';
import { jobsFor } from '../../src/check/jobs.js';
import { toMarkdown } from '../../src/check/markdown.js';
import { scenarioList } from '../../src/check/scenarios.js';
import { causesOf } from '../../src/check/causes.js';
import { Printer } from '../../src/cli/check-printer.js';
import { responsive } from '../../src/gather/responsive/section.js';
import { placed, problemOf } from '../../src/report/problems.js';

const result = (problems, url = 'u', viewport = 'desktop') => ({
  ...{ url, viewport, outcome: 'failed', durationMs: 1, ignored: 0, notices: [] },
  problems: problems.map((problem) => ({ category: 'layout', message: 'm', fails: true, ...problem })),
});

test.each([
  ['/cart', 'http://localhost:1/', 'http://localhost:1/cart'],
  ['/cart?a=b:c', 'http://localhost:1/app/', 'http://localhost:1/app/cart?a=b:c'],
  ['about.html', 'http://localhost:1/app', 'http://localhost:1/app/about.html'],
  ['./a/b.c', 'http://localhost:1/', 'http://localhost:1/a/b.c'],
  ['/cart', 'http://localhost:1/#/', 'http://localhost:1/#/cart'],
  ...['5173', ':5173/a', 'localhost/a', '10.0.0.1', 'example.com/a', '//example.com', 'https://a'].map((url) => [
    url,
    'http://localhost:1/',
    url,
  ]),
])('%s on %s', (given, base, url) => expect(withBase(given, base)).toBe(url));

test.each([
  [{}, 'it is not a list'],
  [[], 'no scenario'],
  [[3], 'entry 1: it is not an object'],
  [[{ url: '1' }], 'entry 1: it needs a name'],
  [[{ name: 'a' }], 'entry 1 ("a"): url: required'],
  [[{ name: 'a', url: '/' }], 'needs --base-url'],
  [[{ name: 'a', url: 'example.com' }], 'Only localhost'],
  [[{ name: 'a', url: '1', steps: [{ action: 'click' }] }], 'steps[0]: click needs a target'],
  [
    [
      { name: 'a', url: '1' },
      { name: 'a', url: '2' },
    ],
    'entry 2 ("a"): an earlier entry',
  ],
])('scenarios %j', (json, cause) => expect(() => scenarioList().parse(JSON.stringify(json))).toThrow(cause));

test("a scenario's own view wins, and a session stays in one shard", () => {
  const pages = [{ session: 's' }, { viewport: 'tablet', colorScheme: 'dark' }, { session: 's' }, { width: 300 }].map(
    (options) => ({ options }),
  );
  const plan = {
    failOn: [],
    schemes: ['light'],
    shard: { count: 3 },
    viewports: [{ label: 'mobile', options: { viewport: 'mobile' } }],
  };
  expect(
    jobsFor(pages, plan).map(({ viewport, options, shard }) => `${viewport} ${options.colorScheme} ${shard}`),
  ).toEqual(['mobile light 1', 'tablet dark 2', 'mobile light 1', '300x1080 light 3']);
});

test.each([
  [{ path: 'src/App.vue' }, undefined, 'file=src/App.vue,'],
  [{ path: 'src/App.vue' }, { path: 'a.css', line: 3 }, 'file=a.css,line=3,'],
  [{ component: 'Card' }, { path: 'src/my styles.scss' }, 'file=src/my styles.scss,'],
  [undefined, undefined, ''],
  [{ path: 'http://localhost:3000/a.js', line: 1, column: 2 }, undefined, ''],
])('the annotation of an element at %j with a rule at %j', (source, place, expected) =>
  expect(
    toAnnotations([result([placed(source, { place, selector: 'a.less', declarations: [] })])])[0].split('title=')[0],
  ).toBe(`::error ${expected}`),
);

test('every output has the rule and the fix, of a finding and of a responsive row', () => {
  const finding = {
    kind: 'overlap',
    selector: '.a',
    detail: 'd',
    rule: { place: { path: 'a.css', line: 1 }, selector: '.a', declarations: [{ name: 'top', value: '9px' }] },
    fix: '.a { top: 0 }',
  };
  for (const problem of [
    problemOf.finding(finding),
    ...responsive.toProblems({ faults: [{ ...finding, fromWidth: 320, toWidth: 400 }] }),
  ]) {
    const results = [result([problem])];
    let terminal = '';
    new Printer({ write: (text) => (terminal += text) }, 1).finish(results, [], undefined, []);
    const outputs = [
      terminal,
      toJson(results),
      toJUnit(results),
      toAnnotations(results)[0],
      htmlStart(results, [], { date: '' }),
      toMarkdown(results, []),
    ];
    for (const output of outputs)
      expect(['a.css:1 .a { top: 9px }', finding.fix].filter((text) => !output.includes(text))).toEqual([]);
  }
});

test('one fault is told once, whatever its size and its selector on each page', () => {
  const header = (selector, message, path = 'Header.tsx') => ({
    kind: 'viewport-overflow',
    selector,
    message,
    ...placed({ path, line: 3 }),
  });
  const distinct = causesOf([
    result([{ kind: 'overlap', selector: 'p', fails: false, accepted: true }, header('nav', '90 px')], 'a', 'mobile'),
    result([header('nav', '10 px')], 'a'),
    result([header('header nav', '10 px'), header('table', '5 px', 'Table.tsx')], 'b'),
  ]);
  expect(
    distinct.map(({ standing, problem, pages, occurrences }) => [
      standing,
      problem.selector,
      pages.length,
      occurrences.length,
    ]),
  ).toEqual([
    ['failing', 'nav', 2, 3],
    ['failing', 'table', 1, 1],
    ['accepted', 'p', 1, 1],
  ]);
});

test('page text stays in one code span of the summary, which has a bound', () => {
  const message = '`` </details>\n# [x](http://a) @team';
  expect(toMarkdown([result([{ message }])], [])).toContain(
    '- **layout** ``` `` </details> # [x](http://a) @team ```\n',
  );
  const many = Array.from({ length: 2000 }, (_, at) => result([{ message: `${at} ${'語'.repeat(900)}` }], `u${at}`));
  expect(Buffer.byteLength(toMarkdown(many, []))).toBeLessThan(1e6);
});
