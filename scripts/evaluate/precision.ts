// Compares the findings on the untouched pages with the verdicts in labels.tsv.
import { readFileSync } from 'node:fs';
import { type Connection, look } from '../lib/client.js';
import { printShares, savePictures } from './output.js';
import { overSites, pooled } from './sites.js';
import { type Preset, PRESETS, type Template } from './templates.js';

/** Verdicts by template, page, width, kind and selector. */
function readLabels(): Map<string, string | undefined> {
  const rows = readFileSync(new URL('labels.tsv', import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/)
    .slice(1);
  return new Map(rows.map((row) => row.split('\t')).map((cells) => [cells.slice(0, 5).join('\t'), cells[5]]));
}

/** Returns how many findings have no verdict yet. Each of those is printed with a picture to judge it by. */
export async function precision(server: Connection, title: string, templates: Template[]): Promise<number> {
  const labels = readLabels();
  let [looks, pictures] = [0, 0];
  const results = await overSites(templates, ({ name, pages }, site) => {
    const views = pages.flatMap((page) => (Object.keys(PRESETS) as Preset[]).map((viewport) => ({ page, viewport })));
    return pooled(views, async ({ page, viewport }) => {
      const args = { url: `${site}/${page}`, viewport, maxDomChars: 0 };
      const { findings = [] } = (await look(server, { ...args, screenshot: false })).report;
      looks++;
      const judged = [];
      for (const { kind, selector, detail, other } of findings) {
        const key = [name, page, PRESETS[viewport], kind, selector].join('\t');
        const verdict = labels.get(key);
        judged.push({ kind, verdict });
        if (verdict) continue;
        const { images } = await look(server, selector === 'head' ? args : { ...args, selector });
        const files = savePictures(`${title}-${++pictures}`, images);
        console.log(`unlabelled\t${key}\n  ${detail}${other ? ` (${other})` : ''}\n  ${files.join(' ')}`);
      }
      return judged;
    });
  });
  const unlabelled = results.filter(({ verdict }) => !verdict).length;
  const heading = `Precision, ${title}: ${looks} looks, ${unlabelled} unlabelled findings (counted as false)`;
  printShares(
    heading,
    results,
    ({ kind }) => kind,
    ({ verdict }) => verdict === 'true',
  );
  return unlabelled;
}
