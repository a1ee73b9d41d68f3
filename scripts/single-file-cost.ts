// Times each vendored page of fixtures/single-file against the same page with local files, in interleaved looks.
//   npx tsx scripts/single-file-cost.ts --vendor-dir DIR [--runs N] [NAME…]
// DIR is a cache that scripts/single-file.ts has filled.
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Cdn } from '../src/offline/cdn/cdn.js';
import { routeOf } from '../src/offline/cdn/routes.js';
import { BUILT_SERVER, connect, look, REPOSITORY } from './lib/client.js';
import { type Route, serve } from './lib/serve.js';
import { median } from './lib/statistics.js';

const { values, positionals } = parseArgs({
  options: { 'vendor-dir': { type: 'string' }, runs: { type: 'string', default: '7' } },
  allowPositionals: true,
});
const vendorDir = values['vendor-dir'];
if (!vendorDir) throw new Error('Give --vendor-dir DIR.');
const folder = join(REPOSITORY, 'fixtures/single-file');
const names = positionals.length ? positionals : readdirSync(folder).map((file) => file.replace(/\.html$/, ''));
const site = await serve({}, { folder });
const root = mkdtempSync(join(tmpdir(), 'vibelens-single-file-'));
const server = await connect([BUILT_SERVER, '--root', root, '--vendor-dir', vendorDir]);

/** A local path has the CDN's host as its first folder, so relative imports still resolve. */
const localised = (text: string) =>
  text.replace(/https:\/\/([^\s"'`)\\]+)/g, (url, rest: string) =>
    routeOf(url) ? `/cdn/${rest.replace(/^[^/?]+(?=\?|$)/, '$&/')}` : url,
  );

/** The local page's files: what the stand-ins answer, made once and then served from memory. */
const cdn = new Cdn([], vendorDir);
const files = new Map<string, { status: number; headers: Record<string, string>; body: Buffer }>();
const localFile: Route = async ({ url: path = '' }, response) => {
  if (!files.has(path)) {
    const url = path.replace('/cdn/', 'https://');
    const { answer } = (await cdn.answer({ url, method: 'GET', headers: {}, body: Buffer.alloc(0) })) ?? {};
    const headers = Object.fromEntries((answer?.headers ?? []).map(({ name, value }) => [name, localised(value)]));
    const hasLinks = /^(module|fonts)$/.test(routeOf(url)?.kind ?? '');
    const body = hasLinks ? Buffer.from(localised(String(answer?.body))) : (answer?.body ?? Buffer.alloc(0));
    files.set(path, { status: answer?.status ?? 404, headers, body });
  }
  const { status = 404, headers, body } = files.get(path) ?? {};
  response.writeHead(status, headers).end(body);
};
site.server.prependListener('request', ({ url = '' }) => {
  if (url.startsWith('/cdn/')) site.routes[new URL(url, site.url).pathname] = localFile;
});

/** With local files, Tailwind 3 is a stylesheet that was built beforehand: here, the one that the vendored page ends with. */
async function builtTailwind(name: string, html: string): Promise<string> {
  const send = `<script>onload = () => setTimeout(() => fetch('/built', { method: 'POST', body: [...document.querySelectorAll('style')].findLast((style) => style.textContent.includes('--tw-')).textContent }), 800)</script>`;
  const css: Buffer[] = [];
  site.routes['/built'] = (request, response) =>
    request.on('data', (chunk: Buffer) => css.push(chunk)).on('end', () => response.end());
  site.routes['/builder'] = html + send;
  const { report } = await look(server, { url: `${site.url}/builder`, delay: 1500, screenshot: false });
  if (!css.length) throw new Error(`${name} gave no Tailwind styles. ${report.notices?.join(' ')}`);
  site.routes[`/${name}.css`] = Buffer.concat(css);
  return html
    .replace(/<script src="https:\/\/cdn\.tailwindcss\.com[^>]*><\/script>/, '')
    .replace(/tailwind\.config = /, 'const unused = () => window.config = ')
    .replace('</head>', `<link rel="stylesheet" href="/${name}.css"></head>`);
}

async function timed(path: string): Promise<number> {
  const start = performance.now();
  const { report } = await look(server, { url: site.url + path });
  const ms = performance.now() - start;
  const failed = report.failedRequests.filter(({ url }) => url.startsWith(site.url) || routeOf(url));
  if (failed.length || report.uncaughtPageErrors.length)
    console.log(`  ${path} had errors: ${failed[0]?.url ?? report.uncaughtPageErrors[0]}`);
  return ms;
}

try {
  const ratios: number[] = [];
  for (const name of names) {
    const html = readFileSync(join(folder, `${name}.html`), 'utf8');
    const built = html.includes('cdn.tailwindcss.com') ? await builtTailwind(name, html) : html;
    site.routes[`/local-${name}.html`] = localised(built).replace(/ integrity="[^"]*"/g, '');
    const [vendored, local] = [`/${name}.html`, `/local-${name}.html`];
    const times: Record<string, number[]> = { [vendored]: [], [local]: [] };
    // Run 0 warms both up. They take turns at going first.
    for (let run = 0; run <= Number(values.runs); run++)
      for (const path of run % 2 ? [vendored, local] : [local, vendored]) {
        const ms = await timed(path);
        times[path]?.push(ms);
      }
    const [slow = 0, fast = 0] = [vendored, local].map((path) => median(times[path]?.slice(1) ?? []));
    ratios.push(slow / fast);
    console.log(
      `${name.padEnd(20)}vendored ${slow.toFixed(0)} ms, local ${fast.toFixed(0)} ms: ${(slow / fast).toFixed(2)} (first looks ${[vendored, local].map((path) => times[path]?.[0]?.toFixed(0)).join(' and ')} ms)`,
    );
  }
  console.log(`Median ratio ${median(ratios).toFixed(2)}, highest ${Math.max(...ratios).toFixed(2)}.`);
} finally {
  await Promise.all([server.client.close(), site.close()]);
}
