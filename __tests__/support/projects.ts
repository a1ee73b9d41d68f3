// Small projects on disk, whose edits a test applies.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { page, useHarness } from './harness.js';
import { writeFiles } from './registry.js';

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };

export const linked = (body, sheet = 'app.css') => page(body, `\n<link rel="stylesheet" href="${sheet}">\n`);
export const cards = (names) =>
  ['Total revenue', 'Subscriptions', 'Outstanding', 'Unanswered']
    .map((text) => `\n<div class="${names}">${text}</div>`)
    .join('');
export const CARD = '.card { border: 1px solid; padding: 16px; font-size: 20px }';

export const UTILITIES = String.raw`:root { --default-font-family: serif; --spacing: 4px; --fg: #111 } body { color: var(--fg) }
@layer base { div { margin: 0 } }
@layer utilities {
.ml-96 { margin-left: 384px } .w-40 { width: 160px }
.flex { display: flex } .grid { display: grid } .gap-6 { gap: 24px } .flex-wrap { flex-wrap: wrap } .p-4 { padding: 16px } .border { border-width: 1px; border-style: solid }
.text-xl { font-size: 20px } .w-full { width: 100% } .w-\[700px\] { width: 700px } .max-w-\[700px\] { max-width: 700px } .min-w-\[420px\] { min-width: 420px }
.grid-cols-2 { grid-template-columns: repeat(2, minmax(0, 1fr)) } .grid-cols-4 { grid-template-columns: repeat(4, minmax(0, 1fr)) }
.text-white { color: #fff } .text-foreground { color: var(--fg) }
.md\:grid-cols-4 { @media (width >= 48rem) { grid-template-columns: repeat(4, minmax(0, 1fr)) } }
.md\:ml-96 { @media (width >= 48rem) { margin-left: 384px } } }`;

export function useProjects() {
  const root = mkdtempSync(join(tmpdir(), 'edits-'));
  const h = useHarness({ root });
  afterAll(() => rmSync(root, { recursive: true }));

  let projects = 0;

  /** Serves files from a folder of their own, as they are on disk at each request. */
  function project(files) {
    const folder = `p${++projects}`;
    writeFiles(join(root, folder), files);
    for (const name of Object.keys(files))
      h.site.routes[`/${folder}/${name}`] = (_, response) =>
        response.writeHead(200, { 'content-type': TYPES[extname(name)] }).end(readFileSync(join(root, folder, name)));
    const look = async (args = {}) =>
      (await h.reply(`/${folder}/index.html`, { viewport: 'mobile', screenshot: false, maxDomChars: 0, ...args }))
        .report;
    const read = (name) => readFileSync(join(root, folder, name), 'utf8');
    return {
      folder,
      look,
      read,
      write: (name, text) => writeFileSync(join(root, folder, name), text),
    };
  }

  function apply(edits, folder = root) {
    for (const edit of edits) {
      const parts = readFileSync(join(folder, edit.file), 'utf8').split(edit.old);
      expect(parts).toHaveLength(2);
      writeFileSync(join(folder, edit.file), parts.join(edit.new));
    }
  }

  /** Applies the one finding's edits, and sees the page sound at all three sizes. */
  async function repair({ look }, args = {}) {
    const { findings } = await look(args);
    expect(findings).toMatchObject([{ edits: expect.any(Array) }]);
    apply(findings[0].edits);
    for (const viewport of ['mobile', 'tablet', 'desktop']) expect((await look({ viewport })).findings).toBeUndefined();
    return findings[0];
  }

  return { h, root, project, apply, repair };
}
