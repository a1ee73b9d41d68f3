import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { REPOSITORY } from '../../scripts/lib/client.js';
import { serve } from '../../scripts/lib/serve.js';
import { locateBrowser } from '../../src/browser/process/locate.js';
import { failing, runCheck } from '../support/cli.js';
import { page } from '../support/harness.js';

const SLOW = 180_000;
const folder = mkdtempSync(join(tmpdir(), 'baseline-'));
const write = (name, text) => writeFileSync(join(folder, name), text);
const filesIn = (name) => readdirSync(join(folder, name)).map((file) => join(folder, name, file));
const stamps = (name) => filesIn(name).map((file) => [file, statSync(file).mtimeMs]);
afterAll(() => rmSync(folder, { recursive: true }));

/** Each run has a server of its own, and so another port. */
async function run(routes, ...flags) {
  const site = await serve(routes, { folder });
  try {
    return await runCheck(['--base-url', site.url, '--viewport', '500x400', ...flags], folder);
  } finally {
    await site.close();
  }
}

describe('an app with faults', () => {
  const shop = ({ hash = 'a1b2c', lines = 0, wide = 5, colour = 'navy', script = '' } = {}) => {
    write('shop.css', `${'\n'.repeat(lines)}._row_${hash}_1 { width: 900px }\n.buy { color: ${colour} }\n`);
    const rows = ['A', 'B', 'C', 'D', 'E', 'F'].map(
      (text, at) => `<p class="${at < wide ? `_row_${hash}_1` : ''}">${text}</p>`,
    );
    const body = `<main><h1 class="buy">Buy</h1>${rows.join('')}<input type="password" aria-label="Key" value="hunter2-9x"></main>
      ${'\n'.repeat(lines)}<script>console.error('refused hunter2-9x at', Date.now(), location.href); fetch('/api?t=' + Math.random()); ${script}</script>`;
    for (const name of ['a.html', 'b.html']) write(name, page(body, '<link rel="stylesheet" href="shop.css">'));
    return {};
  };
  const against = (routes, ...flags) => run(routes, '--baseline', 'shop', ...flags);

  test(
    'is stored by shards, without secrets or origins',
    async () => {
      const shards = await Promise.all(
        ['1/2', '2/2'].map((shard, at) =>
          against(at ? {} : shop(), 'a.html?token=abc123def456', 'b.html', '--update', '--shard', shard),
        ),
      );
      expect(shards.map(({ code }) => code)).toEqual([0, 0]);
      expect(filesIn('shop')).toHaveLength(4);
      const text = filesIn('shop').map((file) => file + (file.endsWith('.json') ? readFileSync(file, 'utf8') : ''));
      expect(text.join()).toContain('console.error: refused [masked]');
      expect(text.join()).not.toMatch(/hunter2|abc123def456|localhost/);
    },
    SLOW,
  );

  test(
    'shifted lines, new hashed names, another port and another token are no news, and rewrite nothing',
    async () => {
      const [before, urls] = [stamps('shop'), ['a.html?token=zzz999yyy888', 'b.html']];
      const { code, results } = await against(shop({ hash: 'z9y8x', lines: 7 }), ...urls);
      expect(results.map(({ baseline }) => baseline)).toEqual(
        Array(2).fill({ state: 'compared', changedPercent: 0, fixed: [], notices: [] }),
      );
      expect(results[0].problems.map(({ category, accepted }) => `${category} ${accepted}`)).toEqual(
        expect.arrayContaining(['errors true', 'requests true', 'layout true']),
      );
      expect(code).toBe(0);
      await against({}, ...urls, '--update');
      expect(stamps('shop')).toEqual(before);
    },
    SLOW,
  );

  test(
    'one more of an accepted fault is new, as is an error',
    async () => {
      const { code, results } = await against(shop({ wide: 6, script: 'null.x' }), 'b.html');
      expect(failing(results[0])).toEqual([
        expect.stringContaining('TypeError'),
        expect.stringContaining('viewport-overflow'),
      ]);
      expect(results[0].problems[1].rule).toBe('shop.css:1 .row { width: 900px }');
      expect(code).toBe(1);
    },
    SLOW,
  );

  test(
    'a visible change names its element, style and rule, and what was fixed is listed',
    async () => {
      write('summary.md', 'earlier\n');
      const site = await serve(shop({ wide: 4, colour: 'maroon' }), { folder });
      const flags = ['--base-url', site.url, '--viewport=500x400', '--baseline=shop', '--out=report', '--annotations'];
      const { results, log } = await runCheck(['a.html?token=abc123def456', 'b.html', 'a.html', ...flags], folder, {
        GITHUB_STEP_SUMMARY: 'summary.md',
      });
      await site.close();
      expect(results[1].problems.filter(({ fails }) => fails)).toMatchObject([
        {
          category: 'visual',
          message: 'visible change .buy: color: rgb(0, 0, 128) became rgb(128, 0, 0)',
          rule: 'shop.css:2 .buy { color: maroon }',
        },
      ]);
      expect(results[1].baseline.fixed).toMatchObject([{ message: expect.stringContaining('viewport-overflow') }]);
      expect(results[2]).toMatchObject({ outcome: 'failed', baseline: { state: 'absent' } });
      expect(log).toMatch(/^::error file=shop.css,line=2,.*visible change/m);
      const summary = readFileSync(join(folder, 'summary.md'), 'utf8');
      expect(summary).toMatch(/^earlier\n[^]*### New[^]*on 2 pages[^]*### Fixed[^]*Accepted/);
      expect(summary.match(/visible change/g)).toHaveLength(1);
    },
    SLOW,
  );

  test(
    'its report works by keyboard, and passes our own check',
    async () => {
      const site = await serve({}, { folder });
      const url = `${site.url}/report/report.html`;
      const browser = await puppeteer.launch({
        executablePath: await locateBrowser(process.env.VIBELENS_BROWSER),
        args: ['--no-sandbox'],
      });
      try {
        const tab = await browser.newPage();
        await tab.goto(url);
        const shown = (selector, read) =>
          tab.$$eval(selector, (all, name) => all.filter((at) => at.checkVisibility()).map((at) => at[name]), read);
        const press = async (...keys) => {
          for (const key of keys) await tab.keyboard.press(key);
        };
        expect((await shown('h2', 'textContent')).map((title) => title.split(' ')[0])).toEqual([
          'New',
          'Fixed',
          'Accepted',
          'Pages',
        ]);
        await press('Tab', 'Tab');
        await tab.keyboard.type('maroon');
        expect(await shown('article h3', 'textContent')).toEqual([expect.stringContaining('visible change .buy')]);
        await press(...Array(6).fill('Tab'), 'Enter');
        await tab.waitForSelector('#page-0 summary:focus');
        const views = [await shown('#page-0 img', 'className')];
        await press('Tab', 'Tab', 'Tab', 'ArrowRight');
        views.push(await shown('#page-0 img', 'className'));
        await press('ArrowRight');
        views.push(await shown('#page-0 img', 'className'));
        expect(views).toEqual([['after'], ['after', 'marks'], ['before']]);
        await tab.select('[name=status]', 'accepted');
        expect(await shown('article', 'id')).toEqual([]);

        const own = await runCheck(
          [url, '--viewport=mobile', '--color-scheme=both', '--fail-on=errors,layout,accessibility'],
          folder,
        );
        expect(own.results.map(failing)).toEqual([[], []]);
        expect(own.code).toBe(0);
      } finally {
        await Promise.all([browser.close(), site.close()]);
      }
    },
    SLOW,
  );

  test(
    'a damaged picture is exit 2, until an update replaces it',
    async () => {
      const [picture] = filesIn('shop').filter((file) => /b-html.*png$/.test(file));
      const sound = readFileSync(picture);
      writeFileSync(picture, sound.subarray(0, 200));
      const { code, results } = await against(shop(), 'b.html');
      expect([code, results[0].error.problem]).toEqual([2, expect.stringContaining('.png: it is not a sound PNG')]);
      await against({}, 'b.html', '--update');
      expect(readFileSync(picture).equals(sound)).toBe(true);
    },
    SLOW,
  );
});

test(
  '--clock and --mask still a page, and --full-page sees below the fold',
  async () => {
    const routes = (word, footer) => ({
      '/': page(`<p id="now"></p><p id="spinner"></p><p class="ad" style="height:20px">${word}</p><p style="margin-top:900px">${footer}</p><script>
      now.textContent = [new Date().toISOString(), Date.now(), Math.random(), crypto.randomUUID(), new Intl.DateTimeFormat('en').format()].join(' ');
      const start = Date.now();
      (function spin() { spinner.textContent = Date.now() - start; requestAnimationFrame(spin) })();
      setTimeout(() => { for (const from = new Date(); new Date() - from < 20; ); });
      (function fade() { Date.now() - start < 400 ? requestAnimationFrame(fade) : now.after('Faded in') })();
    </script>`),
    });
    const flags = ['/', '--baseline=still', '--clock=2031-02-03T04:05', '--mask=.ad', '--full-page'];
    await run(routes('Tea', 'End'), ...flags, '--update');
    const stored = readFileSync(
      filesIn('still').find((file) => file.endsWith('.json')),
      'utf8',
    );
    expect(stored).toMatch(/Faded in[^]*2031-02-03T04:05:00.000Z 1927857900000 0\.\d/);
    expect(stored).not.toContain('Tea');
    const { results } = await run(routes('Coffee', 'Fin'), ...flags);
    expect(failing(results[0])).toEqual([expect.stringMatching(/text "End" became "Fin"$/)]);
  },
  SLOW,
);

test(
  'a baseline of version 1 is still read, and says that it is from another browser and other fonts',
  async () => {
    cpSync(join(REPOSITORY, 'fixtures/baseline-v1'), join(folder, 'v1'), { recursive: true });
    const [entry] = filesIn('v1/baseline').filter((file) => file.endsWith('.json'));
    const json = JSON.parse(readFileSync(entry, 'utf8'));
    writeFileSync(entry, JSON.stringify({ ...json, browser: 'Chrome 1 on linux x64', fonts: { serif: 1 } }));
    const routes = { '/': readFileSync(join(folder, 'v1/index.html')) };
    const { code, results } = await run(
      routes,
      '/',
      '--baseline=v1/baseline',
      '--fail-on=errors,requests,layout,accessibility',
    );
    expect(results[0].baseline).toEqual({
      state: 'compared',
      changedPercent: 0,
      fixed: [],
      notices: [expect.stringContaining('made with Chrome 1 on'), expect.stringContaining('fonts differ')],
    });
    expect(new Set(results[0].problems.map(({ category }) => category))).toEqual(
      new Set(['errors', 'requests', 'layout', 'accessibility']),
    );
    expect(code).toBe(0);
  },
  SLOW,
);

test(
  'a change below the last picture of a long page fails too',
  async () => {
    const routes = (footer) => ({ '/': page(`<p>Top</p><p style="margin-top:6000px">${footer}</p>`) });
    const flags = ['/', '--baseline=long', '--full-page'];
    await run(routes('End'), ...flags, '--update');
    expect((await run(routes('End'), ...flags)).code).toBe(0);
    expect(failing((await run(routes('Fin'), ...flags)).results[0])).toEqual([
      expect.stringMatching(/"End" became "Fin"$/),
    ]);
  },
  SLOW,
);

test(
  'a relation that held in the baseline counts, unless the baseline is older than its sign',
  async () => {
    const shop = (css) => ({
      '/': page(
        '<h1>Orders</h1><p id="x">Three are due</p><p id="y">None is late</p>',
        `<style>h1, #x { border: 1px solid; padding: 8px } ${css}</style>`,
      ),
    });
    const kinds = async (css) => {
      const { results } = await run(shop(css), '/', '--baseline', 'signs');
      return results[0].problems.flatMap(({ category, kind }) => (category === 'polish' ? kind : [])).sort();
    };
    const BROKEN = 'h1 { margin-left: 24px } #y { color: #bbb }';
    await run(shop(''), '/', '--baseline', 'signs', '--update');
    expect(await kinds(BROKEN)).toEqual(['lost-contrast', 'misaligned']);

    const file = filesIn('signs').find((name) => name.endsWith('.json'));
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), signs: undefined }));
    expect(await kinds(BROKEN)).toEqual(['lost-contrast']);

    await run(shop('h1 { margin-left: 24px }'), '/', '--baseline', 'signs', '--update');
    expect(await kinds(BROKEN)).toEqual(['lost-contrast']);
  },
  SLOW,
);

test(
  'a stored fault fails again once it is far worse, unless the baseline does not know its size',
  async () => {
    const check = (width, ...flags) =>
      run(
        { '/': page(`<p style="width: ${width}px; border: 1px solid">Files</p>`) },
        '/',
        '--baseline',
        'sizes',
        ...flags,
      );
    const isAccepted = async (width) =>
      (await check(width)).results[0].problems.find(({ kind }) => kind === 'viewport-overflow').accepted === true;
    await check(500, '--update');
    expect([await isAccepted(510), await isAccepted(800)]).toEqual([true, false]);

    const file = filesIn('sizes').find((name) => name.endsWith('.json'));
    writeFileSync(
      file,
      JSON.stringify(JSON.parse(readFileSync(file, 'utf8')), (key, value) => (key === 'step' ? undefined : value)),
    );
    expect(await isAccepted(800)).toBe(true);
  },
  SLOW,
);
