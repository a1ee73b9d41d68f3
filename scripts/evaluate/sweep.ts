import { type Connection, look } from '../lib/client.js';
import { savePictures } from './output.js';
import { overSites } from './sites.js';
import type { Template } from './templates.js';

/** Prints the responsive report of each template's first page, to be read against its pictures. */
export async function sweep(server: Connection, templates: Template[]): Promise<void> {
  await overSites(templates, async ({ name, pages: [page] }, site) => {
    const { report, images } = await look(server, { url: `${site}/${page}`, include: ['responsive'], maxDomChars: 0 });
    console.log(`\n${name} ${page}: ${report.summary.captureMs} ms`);
    for (const { fromWidth, toWidth, kind, selector, detail } of report.responsive ?? [])
      console.log(`  ${fromWidth}-${toWidth} ${kind} ${selector}: ${detail}`);
    for (const notice of report.notices ?? []) console.log(`  notice: ${notice}`);
    savePictures(`sweep-${name}`, images).forEach((file, at) => console.log(`  ${file} ${report.images?.[at] ?? ''}`));
    return [];
  });
}
