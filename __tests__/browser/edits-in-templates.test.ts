// Finding a tag or a rule in what a server or a script renders.
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { page, status } from '../support/harness.js';
import { linked, useProjects, UTILITIES } from '../support/projects.js';
import { writeFiles } from '../support/registry.js';

const { h, root, project, repair } = useProjects();

describe('in server templates', () => {
  const served = page(
    '<main class="shop"><ul class="orders"><li class="order late">Order 7</li><li class="order">Order 8</li></ul></main>',
  );
  const list = (open, late, name, close) =>
    `<ul class="orders">\n${open}\n  <li class="order ${late}">${name}</li>\n${close}\n</ul>`;

  test.each([
    ['orders.html', list('{% for o in all %}', '{% if o.n > 1 %}late{% endif %}', '{{ o.name }}', '{% endfor %}')],
    ['orders.twig', list('{# <li class="order"> #}', '{{ o.late ? "late" }}', '{{ o.name }}', '')],
    ['_orders.html.erb', list('<% all.each do |o| %>', '<%= "late" if o.n > 1 %>', '<%= o.name %>', '<% end %>')],
    ['orders.ejs', list('<% for (o of all) { %>', '<%= o.state %>', '<%- o.name %>', '<% } %>')],
    ['orders.blade.php', list('@foreach ($all as $o)', '@if ($o->n > 1) late @endif', '{{ $o->name }}', '@endforeach')],
    [
      'orders.php',
      list('<?php foreach ($all as $o): ?>', '<?= $o->state ?>', '<?= $o->name ?>', '<?php endforeach ?>'),
    ],
    ['orders.gohtml', list('{{range .All}}', '{{if .Late}}late{{end}}', '{{.Name}}', '{{end}}')],
    ['orders.hbs', list('{{#each all}}', '{{#if late}}late{{/if}}', '{{name}}', '{{/each}}')],
  ])('%s', async (name, template) => {
    const folder = join(root, 'templates');
    // Another page's template has the same tag, in another list.
    writeFiles(folder, {
      [name]: template,
      'other.twig': '<ol class="archive">\n<li class="order">{{ name }}</li></ol>',
    });
    const sourceNow = async () =>
      (await h.reply(h.add(served), { selector: '.late', screenshot: false })).report.focus.source;
    try {
      expect(await sourceNow()).toBe(`templates/${name}:3:3`);
      writeFiles(folder, { [`copy-${name}`]: template });
      expect(await sourceNow()).toBeUndefined();
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});

describe("in a script's template literal", () => {
  const script = (classes) =>
    `const item = (name) => \`<li class="order">\${name}</li>\`;\ndocument.body.innerHTML = \`<h1>Shop</h1>\n  <ul class="orders">\${['Fern', 'Moss'].map(item).join('')}</ul>\n  <div id="sale"><p class="${classes}">Sale</p></div><div class="row">Plain</div>\`;`;
  const html = linked('<script src="shop.js"></script>', 'dist/utilities.css');

  test('a tag is found and edited, unless a library could have written it too', async () => {
    const app = project({
      'index.html': html,
      'shop.js': script('flex min-w-[420px]'),
      'dist/utilities.css': UTILITIES,
    });
    expect((await app.look({ selector: '.row' })).focus.source).toBeUndefined();
    expect((await repair(app)).source).toMatch(/shop\.js:4:18$/);
    expect(app.read('shop.js')).toBe(script('flex'));
  });
});

test('of pages that are copies of one another, the one that is built to this address is the source', async () => {
  const html = page('\n<section class="entry">Welcome</section>\n');
  writeFiles(root, { 'copies/pages/sign-in.html': html, 'copies/pages/sign-up.html': html });
  h.site.routes['/pages/sign-up.html'] = `<!-- built -->\n${html}`;
  const { report } = await h.reply('/pages/sign-up.html', { selector: '.entry', screenshot: false });
  expect(report.focus.source).toBe('copies/pages/sign-up.html:2:1');
});

test("a template's own styles are edited, and a stylesheet that the server gathers from elsewhere", async () => {
  const [style, css] = ['<style>\n.offer { width: 700px }\n</style>', '.notice { width: 800px }'];
  writeFiles(root, { 'site/base.twig': `${style}{% block main %}{% endblock %}`, 'site/shop/static/shop.css': css });
  h.site.routes['/assets/shop.css'] = css;
  const served = page(
    '<p class="notice">Late</p><p class="offer">Sale</p>',
    `${style}<link rel="stylesheet" href="/assets/shop.css">`,
  );
  const { findings } = (await h.reply(h.add(served), { viewport: 'mobile' })).report;
  expect(findings.map(({ edits: [{ file, line }] }) => `${file}:${line}`)).toEqual([
    'site/shop/static/shop.css:1',
    'site/base.twig:2',
  ]);
});

test.each([
  [
    'django',
    '<div id="summary"><h1>KeyError at /</h1><pre class="exception_value">total</pre></div><div id="traceback"><li class="frame user"><code class="fname">FILE</code><ol start="7" class="context-line"></ol></li></div>',
    'KeyError: total',
  ],
  [
    'flask',
    '<div class="debugger"><p class="errormsg">KeyError: total</p><div class="traceback"><div class="frame"><h4>File "FILE", line 7</h4></div><div class="frame"><h4>File "/x/site-packages/a.py", line 1</h4></div></div></div>',
    'KeyError: total',
  ],
  [
    'rails',
    '<header><h1>KeyError in Shop#show</h1></header><div id="container"><div class="message">total</div><div id="Application-Trace-0"><a>FILE:7:in show</a></div></div>',
    'KeyError: total',
  ],
  [
    'symfony',
    '<div class="exception-summary"><h2 class="exception-hierarchy"><abbr>RuntimeError</abbr></h2><h1 class="exception-message">No total</h1></div><div id="trace-box-1"><span data-clipboard-text="/x/vendor/a.php:1"></span><span data-clipboard-text="FILE:7"></span></div>',
    'RuntimeError: No total',
  ],
  [
    'laravel',
    String.raw`<script>const markdown = '# ErrorException - Internal Server Error\n\nNo \u0022total\u0022\n\nPHP 8.3\n\n## Stack Trace\n\n0 - vendor\/a.php:1\n1 - FILE:7\n'</script>`,
    'ErrorException: No "total"',
  ],
  [
    'laravel',
    String.raw`<script>const markdown = '# NotFound - Internal Server Error\n\n\nPHP 8.3\n\n0 - FILE:7\n'</script>`,
    'NotFound',
  ],
  [
    'laravel',
    '<div class="truncate text-red-500"><span> KeyError </span></div><div>total</div><div x-show="index === 0"><p class="mb-2">vendor/a.php :1</p></div><div x-show="index === 1"><p class="mb-2">FILE <span>:7</span></p><pre><template x-if="true"></template></pre></div>',
    'KeyError: total',
  ],
  [
    'laravel',
    '<script>window.data = {"report":{"notifier":"","exception_class":"KeyError","message":"total","stacktrace":[{"file":"/x/storage/framework/views/a.php","line_number":1},{"file":"FILE","line_number":7}]}};</script>',
    'KeyError: total',
  ],
  ['php', '<br><b>Fatal error</b>: No total in <b>FILE</b> on line <b>7</b>', 'Fatal error: No total'],
  ['express', '<pre>Error: No total<br> &nbsp; &nbsp;at show (FILE:7:1)</pre>', 'Error: No total'],
])("%s's error page is an overlay, with no findings of its own", async (tool, body, message) => {
  writeFiles(root, { 'views.txt': '\n'.repeat(9) });
  const html = `<title>Error</title>${body.replace('FILE', join(root, 'views.txt'))}`;
  const { report } = await h.reply(h.add(status(500, { 'content-type': 'text/html' }, html)), { viewport: 'mobile' });
  expect([report.overlay, report.summary.findings]).toEqual([
    { tool, message, source: expect.stringMatching(/^views.txt:7/) },
    0,
  ]);
});

describe('the place of a rule', () => {
  const SALE = (name) => `.${name} {\n  width: 700px;\n}\n`;

  test('is found in a part that a link leads to as well', async () => {
    const rule = '.linked-banner { width: 700px; border: 1px solid }';
    const app = project({
      'index.html': linked('<p class="linked-banner">Sale</p>', '/joined.css'),
      'parts/banner.css': rule,
    });
    symlinkSync(join(root, app.folder, 'parts/banner.css'), join(root, app.folder, 'theme.css'));
    h.site.routes['/joined.css'] = status(200, { 'content-type': 'text/css' }, `body { margin: 8px }\n${rule}`);
    expect((await app.look()).findings[0].edits).toMatchObject([{ file: expect.stringMatching(/parts\/banner.css$/) }]);
  });

  test('is found in the parts that a PHP script joins', async () => {
    const app = project({
      'index.html': linked('<p class="joined-offer">Sale</p>', 'css.php'),
      'css.php': '<?php echo join_sheets();',
      'parts/offer.css': SALE('joined-offer'),
    });
    h.site.routes[`/${app.folder}/css.php`] = status(200, { 'content-type': 'text/css' }, '.joined-offer{width:700px}');
    expect((await app.look()).findings).toMatchObject([{ edits: [{ file: `${app.folder}/parts/offer.css` }] }]);
  });

  test('is found in a component that a map names without its folder', async () => {
    const component = `<style>\n${SALE('mapped-offer')}</style>\n`;
    const map = { version: 3, sources: ['Offer.svelte'], sourcesContent: [component], mappings: 'AACA' };
    const app = project({
      'index.html': linked('<p class="mapped-offer">Sale</p>', 'static/bundle.css'),
      'static/bundle.css': `${SALE('mapped-offer')}/*# sourceMappingURL=data:application/json;base64,${btoa(JSON.stringify(map))} */`,
      'web/shop/Offer.svelte': component,
    });
    expect((await app.look()).findings).toMatchObject([{ edits: [{ file: `${app.folder}/web/shop/Offer.svelte` }] }]);
  });
});

test('a dialog that a script has filled in is not taken for the one that came with the page', async () => {
  const notice = '<div class="modal"><div class="modal-body"><p>Note</p></div></div>';
  const folder = join(root, 'dialogs');
  writeFiles(folder, { 'notice.twig': `{# notice #}\n${notice}` });
  const fill = `document.querySelector('#task').innerHTML = ['<div class="modal-body">', '<p>Primes</p></div>'].join('')`;
  const path = h.add(
    page(
      `${notice}<div class="modal" id="task"></div><template><div class="modal-body"></div></template><script>${fill}</script>`,
    ),
  );
  const sourceOf = async (selector) => (await h.reply(path, { selector, screenshot: false })).report.focus.source;
  try {
    expect([await sourceOf('#task > div'), await sourceOf('.modal-body')]).toEqual([
      undefined,
      'dialogs/notice.twig:2:20',
    ]);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test('a table is given a scroller of its own where the box around it cannot be traced', async () => {
  const table = `<table id="scores"><tr>${'<td>Submissions'.repeat(9)}</table>`;
  const script =
    '<script>const box = document.createElement("div"); scores.replaceWith(box); box.append(window.held)</script>';
  const app = project({
    'index.html': page(`<h1>Scores</h1>\n${table}\n<script>window.held = scores</script>${script}`),
  });
  await repair(app);
  expect(app.read('index.html')).toContain(`<div style="overflow-x: auto">\n${table}\n</div>`);
});
